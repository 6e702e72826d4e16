//! The table rules, one by one and all together.

use maud::{Markup, html};
use rollwright_rules::words::Word;
use rollwright_rules::{Command, TableRule};

use crate::pages::Visit;
use crate::pages::kit::button;

pub(super) fn panel(visit: &Visit) -> Markup {
    let is_as_printed = visit.table().is_as_printed();
    let state = match is_as_printed {
        Some(true) => "All as printed",
        Some(false) => "All at their defaults",
        None => "Mixed: some as printed, some not",
    };
    let (printed, others): (Vec<_>, Vec<_>) =
        TableRule::ALL.iter().copied().partition(|rule| rule.printed().is_some());
    let edition = visit.table().edition();
    let differing = printed.iter().filter(|it| it.printed() != Some(it.is_on_in(edition))).count();
    html! {
        section #rules.panel {
            h2 { "Table rules" }
            p.muted { "The defaults for the " (edition.label()) " differ from the printed rules in " (differing) " ways. Each campaign has its own." }
            div #as-printed.row {
                b.grow { (state) }
                @if is_as_printed != Some(true) { (button(visit, Command::as_printed_in(edition, true), "Play as printed")) }
                @if is_as_printed != Some(false) { (button(visit, Command::as_printed_in(edition, false), "Use the defaults")) }
            }
            ul.settings { @for rule in printed.into_iter().chain(others) { (row(visit, rule)) } }
        }
    }
}

fn row(visit: &Visit, rule: TableRule) -> Markup {
    let is_on = visit.table().rule(rule);
    html! {
        li.spread data-id=(rule.key()) {
            div.grow {
                b { (rule.label()) }
                @for ((on, word), meaning) in [(true, "On"), (false, "Off")].into_iter().zip(meaning(rule)) {
                    p.muted[on != is_on] {
                        (word)
                        @if on == rule.is_on_in(visit.table().edition()) { " (the default)" }
                        @if Some(on) == rule.printed() { " (as printed)" }
                        ": " (meaning)
                    }
                }
            }
            (button(visit, Command::Rule { rule, on: !is_on }, if is_on { "On" } else { "Off" })
                .class(if is_on { "switch on" } else { "switch" })
                .label(format!("{}: {}", rule.label(), if is_on { "on" } else { "off" })))
        }
    }
}

/// What a rule does when it is on, and when it is off.
fn meaning(rule: TableRule) -> [&'static str; 2] {
    match rule {
        TableRule::WakingEasesExhaustion => [
            "any return from 0 HP, by healing or a natural 20, removes a level of exhaustion.",
            "only a return from death does.",
        ],
        TableRule::SpellCritsCountTwice => [
            "it counts as a weapon's critical hit does.",
            "it is one failed death save, like any other hit.",
        ],
        TableRule::DurationsRunFromTheTurn => [
            "a round has passed when the turn of the casting comes up again.",
            "every duration counts a round when the round wraps.",
        ],
        TableRule::EmptyConcentrationEnds => [
            "it ends once every target has saved, shaken it off or died.",
            "it goes on until it is dropped.",
        ],
        TableRule::DiscipleBoostsEveryHeal => {
            ["Heal and Goodberry gain it too.", "only a heal that rolls dice gains it."]
        }
        TableRule::GuidanceAsksFirst => [
            "they are asked after each roll that the d4 could join.",
            "the first roll that it fits spends it.",
        ],
        TableRule::StableCharactersWake => {
            ["they regain 1 HP when that time has passed.", "they stay at 0 HP until healed."]
        }
        TableRule::GmConfirms => [
            "it waits for you before a player is asked or shown anything.",
            "it is played at once.",
        ],
        TableRule::PlayersKeepSheets => [
            "they change their own hit points, conditions, slots, prepared spells, coins and loot, and your log shows each.",
            "they act and roll, and you make every other change.",
        ],
        _ => ["it applies.", "it does not apply."],
    }
}
