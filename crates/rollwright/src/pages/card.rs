//! How a combatant is doing: hit points, death saves, exhaustion, concentration and chips. The fight
//! and the sheet both show these.

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::content::Kind;
use rollwright_rules::dice::Dice;
use rollwright_rules::words::{Condition, Id, Side, Word};
use rollwright_rules::{Chip, Combatant, Command, Edit, Lasts, Life, Options, Secrecy, Uses};
use rollwright_script::{chip_state, describe, duration};

use super::Visit;
use super::control::Control;
use super::kit::{self, at, button, icon};
use super::{edition, results, ticks};

/// Hit points as a bar with figures, or only a band where they are secret.
pub(super) fn health(visit: &Visit, it: &Combatant) -> Markup {
    let band = it.health();
    html! {
        span class={ "health " (band.key()) } {
            @if visit.knows(it) {
                span.hp {
                    b { (it.hp()) } "/" (it.max_hp())
                    @if it.temp_hp.amount > 0 { " " span.temp title="Temporary HP" { "+" (it.temp_hp.amount) } }
                    span.unseen { " HP" }
                }
                progress max=(it.max_hp()) value=(it.hp()) aria-hidden="true" {}
            } @else {
                span.band { (band.label()) }
            }
        }
    }
}

/// Everything that lasts on a combatant, as a row of small labels.
pub(super) fn tags(visit: &Visit, it: &Combatant) -> Markup {
    html! { @for tag in each_tag(visit, it) { (tag) } }
}

/// The [`tags`] one by one.
pub(super) fn each_tag(visit: &Visit, it: &Combatant) -> impl Iterator<Item = Markup> {
    let held = it.concentration.as_ref().map(|held| held.spell.as_str());
    let mut shown: Vec<&str> = Vec::new();
    for name in it.chips.iter().filter(|chip| !it.life.is_dead() && !chip.suspended).flat_map(names)
    {
        if !shown.contains(&name) && held != Some(name) {
            shown.push(name);
        }
    }
    let states = [
        html! { @if visit.knows(it) { (state(it)) } },
        edition::mark_of(visit, it),
        super::notes::mark(visit, it),
        html! { @if let Some(block) = it.stat_block() { (super::adjusting::tag(block)) } },
        html! { @if it.away { span.tag { "Away" } } },
        html! { @if it.side == Side::Neutral { span.tag { "Neutral" } } },
        html! { @if it.hidden { span.tag { (icon(lu::LuEyeOff)) "Hidden" } } },
        html! { @if let Some(form) = &it.form { span.tag { "As " (form.creature.name) } } },
        html! {
            @if let Some(spell) = held {
                span.tag.focus title={ "Concentrating on " (spell) } { (icon(lu::LuBrain)) span.unseen { "Concentrating on " } (spell) }
            }
        },
        html! { @if it.exhaustion > 0 { span.tag { "Exhaustion " (it.exhaustion) } } },
    ];
    let chips = shown.into_iter().map(|name| html! { span.tag { (name) } });
    states.into_iter().filter(|tag| !tag.0.is_empty()).chain(chips)
}

/// Dying, Stable, Dead or Defeated, with the tracker's pips.
pub(super) fn state(it: &Combatant) -> Markup {
    let (successes, failures) = it.life.pips();
    let pips = |left: u8| {
        let mut uses = Uses::default();
        (uses.left, uses.most) = (left.into(), 3);
        kit::pips(uses)
    };
    html! {
        @match it.life {
            Life::Up { .. } => {}
            Life::Dying { .. } => span.tag.grave {
                "Dying "
                span.saved { span aria-hidden="true" { "✓" } span.unseen { "successes" } (pips(successes)) }
                span.failed { span aria-hidden="true" { "✕" } span.unseen { "failures" } (pips(failures)) }
            },
            Life::Stable => span.tag {
                "Stable" @if let Some(rounds @ 1..) = it.wakes_in { ", wakes in " (duration(rounds)) }
            },
            _ if it.death_saves => span.tag.grave { (icon(lu::LuSkull)) "Dead " span.failed { (pips(failures)) } },
            _ => span.tag { "Defeated" },
        }
    }
}

/// Hit points with their steppers, and AC, speed and the maximum, each opening to its parts. Only
/// for a seat that knows the combatant.
pub(super) fn vitals(visit: &Visit, it: &Combatant) -> Markup {
    let (who, id) = (it.id, it.id.0);
    let step = |command, symbol, label: &str| {
        button(visit, command, icon(symbol)).class("step").label(label).repeats()
    };
    let one = || Dice::from(1);
    let damage = Command::Damage {
        who: vec![who],
        amount: one(),
        kind: None,
        critical: false,
        magical: false,
    };
    let tire = |by: i32| Command::Exhaustion { who, level: i32::from(it.exhaustion) + by };
    html! {
        div.vitals {
            div.stepper {
                @if visit.keeps(it) { (step(damage, lu::LuMinus, "1 damage")) }
                (health(visit, it))
                @if visit.keeps(it) { (step(Command::Heal { who: vec![who], amount: one() }, lu::LuPlus, "Heal 1")) }
            }
            (kit::explained(&format!("ac-{id}"), "AC", &it.armor_class()))
            (kit::explained(&format!("speed-{id}"), "Speed", &it.speed()))
            (kit::explained(&format!("max-{id}"), "Max HP", &it.max_hp_breakdown()))
            @if visit.is_gm() {
                div.stepper {
                    (step(tire(-1), lu::LuMinus, "Less exhaustion").disabled(it.exhaustion == 0))
                    (kit::stat("Exhaustion", it.exhaustion))
                    (step(tire(1), lu::LuPlus, "More exhaustion").disabled(it.exhaustion >= it.rules_of(Condition::Exhaustion).top_level()))
                }
            } @else if it.exhaustion > 0 {
                (kit::stat("Exhaustion", it.exhaustion))
            }
        }
    }
}

/// The GM's button that gives a character Inspiration, or takes it away.
pub(super) fn inspiration(visit: &Visit, it: &Combatant, is_worded: bool) -> Markup {
    let chip = visit.shelves().condition(&Id::new("inspiration"));
    html! {
        @if let Some(chip) = chip.filter(|_| visit.is_gm() && it.character().is_some()) {
            @let content = html! { (icon(lu::LuStar)) span.unseen[!is_worded] { (chip.name) } };
            (kit::edit_button(visit, it, Edit::Inspiration(!it.is_inspired()), content)
                .class(if is_worded { "inspiration" } else { "inspiration symbol" }).pressed(it.is_inspired())
                .title(format!("{} {}", if it.is_inspired() { "Take away" } else { "Give" }, chip.name)))
        }
    }
}

/// The tracker of someone at 0 hit points, with the death save when it can be rolled.
pub(super) fn death_saves(visit: &Visit, it: &Combatant) -> Markup {
    let (who, prompt) = (it.id, visit.table().death_save_due(it));
    let is_due = visit.table().fight().is_none() || prompt.is_some();
    let roll = |label| {
        button(visit, Command::DeathSave { who, options: Options::default() }, label).rolls()
    };
    html! {
        @if !it.life.is_up() {
            div.prompt.due[it.life.is_dying() && is_due] {
                (state(it))
                @if it.life.is_dying() && visit.controls(it) && (is_due || visit.is_gm()) {
                    span.row {
                        (ticks::inspiration(it))
                        @if is_due { (roll("Roll a death save").class("primary").prompted(prompt)) }
                        @if visit.is_gm() { (button(visit, Command::Stabilize { who }, "Stabilize")) }
                        @if !is_due {
                            (roll("Extra death save").class("quiet").asking(Some(format!("No death save is due from {}. Roll one anyway?", it.name))))
                        }
                    }
                }
            }
        }
    }
}

/// Concentration with Drop, and each chip with its source, its time left and what it does. Only
/// for a seat that knows the combatant.
pub(super) fn chips(visit: &Visit, it: &Combatant) -> Markup {
    html! {
        @if it.concentration.is_some() || !it.chips.is_empty() {
            ul.chips {
                @if let Some(held) = &it.concentration {
                    li {
                        div {
                            span.tag.focus { (icon(lu::LuBrain)) "Concentrating" } " " (held.spell)
                            span.muted {
                                @if let Some(rounds) = held.rounds_left { " · " (duration(rounds)) " left" }
                                @if visit.is_gm() && visit.table().concentrates_in_vain(it) { " · no longer on anyone" }
                            }
                        }
                        @if visit.controls(it) { (button(visit, Command::Drop { who: it.id }, "Drop").class("small")) }
                    }
                }
                @for held in &it.chips { (chip(visit, it, held)) }
            }
        }
    }
}

/// A chip's name, and any other condition that it brings.
fn names(chip: &Chip) -> impl Iterator<Item = &str> {
    let conditions = chip.effect.conditions.iter().map(|it| it.label());
    std::iter::once(chip.name.as_str()).chain(conditions.filter(|name| *name != chip.name))
}

fn chip(visit: &Visit, holder: &Combatant, chip: &Chip) -> Markup {
    let seen = |id| visit.table().combatant(id);
    let mut facts = Vec::new();
    facts.extend(chip.weapon.as_ref().map(|weapon| format!("on the {weapon}")));
    facts.extend(
        (!chip.origin.is_empty() && chip.origin != chip.name).then(|| chip.origin.to_string()),
    );
    facts.extend(
        chip.source
            .and_then(seen)
            .filter(|it| it.id != holder.id)
            .map(|it| format!("from {}", it.name)),
    );
    let rounds = visit.table().rounds_left(chip).filter(|_| chip.until.is_none());
    facts.extend(rounds.map(|rounds| format!("{} left", duration(rounds))));
    facts.extend(chip.until.as_ref().and_then(|until| {
        Some(format!(
            "until {}'s turn {}",
            seen(until.turn_of)?.name,
            if until.at_end { "ends" } else { "starts" }
        ))
    }));
    facts.extend(chip_state(chip));
    facts.extend((!holder.counts(chip) && !chip.suspended).then(|| "a like one counts".to_owned()));
    facts.extend(match chip.secrecy {
        Secrecy::Secret => Some("secret from the players".to_owned()),
        Secrecy::Veiled if visit.is_gm() => Some("the players do not see its name".to_owned()),
        _ => None,
    });
    // Of any other chip the seat has only an outline.
    let does = if visit.view.viewer.knows_chip(visit.table(), chip) {
        let source = chip.source.and_then(seen).filter(|it| visit.knows(it));
        describe::chip_from(
            source,
            holder,
            &chip.effect,
            visit.shelves_of(source.unwrap_or(holder)),
        )
    } else {
        chip.effect.conditions.iter().map(|it| describe::condition(*it, visit.shelves())).collect()
    };
    let remove =
        Command::RemoveChip { who: vec![holder.id], name: chip.name.clone(), chip: Some(chip.id) };
    html! {
        li {
            div {
                @for name in names(chip) { span.tag { (name) } " " }
                span.muted { (facts.join(" · ")) }
                @if does.concat().len() > 110 {
                    details.does data-id=(chip.id.0) { summary { (does.join(" ")) } }
                } @else {
                    p.does { (does.join(" ")) }
                }
            }
            @if visit.keeps(holder) {
                (button(visit, remove, icon(lu::LuX)).class("quiet").label(format!("Remove {}", chip.name)))
            }
        }
    }
}

/// Buttons that put a condition on `holder`, or on the selection if there is none.
pub(super) fn condition_form(visit: &Visit, holder: Option<&Combatant>) -> Markup {
    let standard = Condition::ALL.iter().map(|it| it.label());
    let own = visit
        .shelves()
        .entries(Kind::Condition)
        .filter(|it| it.standard_condition().is_none())
        .filter(|it| visit.shelves().is_homebrew(Kind::Condition, &it.id()));
    html! {
        form.stack method="post" action=(visit.url("/do", &[])) data-selection=[holder.is_none().then_some("who")] {
            (kit::control(visit, Control::AddChip))
            @if let Some(holder) = holder { (kit::hidden("who", &at(holder))) }
            div.row {
                input.grow name="name" aria-label="Any other chip" placeholder="Any other name" autocomplete="off";
                button { "Add" }
            }
            div.row.bottom { (lasts_fields(visit, None)) }
            div.choices {
                @for name in standard.chain(own.map(|it| it.name().as_str())) {
                    button name="name" value=(name) { (name) }
                }
            }
            (kit::error_slot())
        }
    }
}

/// How long a chip is to last: some rounds, or until a turn or a rest.
pub(super) fn lasts_fields(visit: &Visit, lasts: Option<Lasts>) -> Markup {
    let ends = [
        ("", "Removed"),
        ("turn-start", "A turn starts"),
        ("turn-end", "A turn ends"),
        ("short-rest", "A short rest"),
        ("long-rest", "A long rest"),
    ];
    let (rounds, end) = match lasts {
        Some(Lasts::Rounds(rounds)) => (Some(rounds), 0),
        Some(Lasts::TurnStart(_)) => (None, 1),
        Some(Lasts::TurnEnd(_)) => (None, 2),
        Some(Lasts::ShortRest) => (None, 3),
        Some(_) => (None, 4),
        None => (None, 0),
    };
    let others = visit
        .combatants()
        .filter(|it| !it.life.is_dead())
        .map(|it| (at(it), format!("{}'s next", it.name)));
    html! {
        label.field { span { "Rounds" } input.number name="rounds" type="number" min="1" value=[rounds]; }
        (results::select("until", "Or until", ends, ends[end].0))
        (results::select("of", "Whose turn", [(String::new(), "Its own next".to_owned())].into_iter().chain(others), ""))
    }
}

/// Damage, Heal and Temp HP, for a form with `who` and an `amount`.
pub(super) fn amount_buttons(visit: &Visit) -> Markup {
    html! {
        (kit::submit(visit, Control::Damage, "Damage"))
        (kit::submit(visit, Control::Heal, "Heal"))
        (kit::submit(visit, Control::TempHp, "Temp HP"))
    }
}
