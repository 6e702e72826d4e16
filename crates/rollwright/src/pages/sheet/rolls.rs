//! Abilities, saves and skills. Each is a button for whoever may roll it.

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::content::Item;
use rollwright_rules::words::{Ability, Check, Mode, Skill, Word};
use rollwright_rules::{Combatant, Command, Options, Test};

use super::tools;
use crate::pages::kit::{self, icon, signed};
use crate::pages::{Visit, ticks};

pub(super) fn render(visit: &Visit, it: &Combatant) -> Markup {
    let (who, options) = (|| vec![it.id], Options::default);
    let check = |check| Command::Check { who: who(), check, dc: None, options: options() };
    let save = |ability| Command::Save { who: who(), ability, dc: None, options: options() };
    let tools = tools::at_hand(visit, it);
    let with_tool = |tool: &Item, ability| {
        let mut options = options();
        options.tool = Some(tool.name.clone());
        Command::Check { who: who(), check: Check::Ability(ability), dc: None, options }
    };
    let roll = |class: &'static str, command: Command, test: &Test, content: Markup| {
        html! {
            @if visit.controls(it) {
                (kit::button(visit, command, content).class(class).title(reasons(test)).rolls())
            } @else {
                div class=(class) title=(reasons(test)) { (content) }
            }
        }
    };
    html! {
            section.panel.rolls aria-label="Abilities, saves and skills" {
                @if visit.controls(it) { (ticks::inspiration(it)) }
                div.abilities {
                    @for &ability in Ability::ALL {
                        @let test = it.check(Check::Ability(ability));
                        (roll("ability", check(Check::Ability(ability)), &test, html! {
                            span.caption { (ability.short()) } " "
                            b { (signed(it.scores().modifier(ability))) } " "
                            span.muted { (it.scores()[ability]) }
                        }))
                    }
                }
                h2.caption { "Saving throws" }
                div.tests #saves {
                    @for &ability in Ability::ALL {
                        @let test = it.save(ability);
                        (roll("test", save(ability), &test, row(ability.label(), it.is_trained_in_save(ability), false, &test)))
                    }
                }
                h2.caption { "Skills" }
                div.tests #skills {
                    @for &skill in Skill::ALL {
                        @let test = it.check(Check::Skill(skill));
                        @let is_expert = it.profile().expertise.contains(skill);
                        (roll("test", check(Check::Skill(skill)), &test, row(skill.label(), it.is_trained_in(skill), is_expert, &test)))
                    }
                }
                @if !tools.is_empty() {
                    h2.caption { "Tools" }
                    div.tests #tool-checks {
                        @for (id, tool, ability) in tools.iter().filter_map(|(id, tool)| Some((id, tool, tool.tool?))) {
                            @let test = it.tool_check(id, ability);
                            @let is_trained = it.profile().training.tools.contains(id);
                            @let is_expert = it.character().is_some_and(|sheet| sheet.tool_expertise.contains(id));
                            @let name = format!("{} ({})", tool.name, ability.short());
                            (roll("test", with_tool(tool, ability), &test, row(&name, is_trained, is_expert, &test)))
                        }
                    }
                    @if visit.controls(it) { (tools::with_any_ability(visit, it, &tools)) }
                }
    @if visit.controls(it) { (ticks::for_tests(it)) }
                div.senses {
                    (kit::explained("passive-perception", "Passive Perception", &it.passive(Skill::Perception)))
                    @let initiative = it.initiative();
                    span.stat #initiative title=(reasons(&initiative)) {
                        span.caption { "Initiative" } " " b { (signed(initiative.bonus.total)) (marker(&initiative)) }
                    }
                    (kit::stat("Proficiency", signed(it.profile().proficiency)))
                }
            }
        }
}

fn row(name: &str, is_trained: bool, is_expert: bool, test: &Test) -> Markup {
    let training = match (is_trained, is_expert) {
        (true, true) => "expertise",
        (true, false) => "proficient",
        (false, _) => "untrained",
    };
    html! {
        i class={ "dot " (training) } role="img" aria-label=(training) {}
        span.grow { (name) }
        (marker(test)) " "
        b { (signed(test.bonus.total)) }
    }
}

/// Marks a roll that is not a plain d20, such as Stealth in noisy armor.
fn marker(test: &Test) -> Markup {
    let (symbol, class, says) = match (&test.fails, test.mode) {
        (Some(why), _) => (lu::LuBan, "bad", format!("Fails: {why}")),
        (_, Mode::Normal) => return html! {},
        (_, mode) => {
            let pulling = test.slants.iter().filter(|slant| slant.mode == mode);
            let why: Vec<_> = pulling.map(|slant| slant.name.as_str()).collect();
            let says = format!("{}: {}", mode.label(), why.join(", "));
            if mode == Mode::Advantage {
                (lu::LuChevronsUp, "good", says)
            } else {
                (lu::LuChevronsDown, "bad", says)
            }
        }
    };
    html! { span class={ "slant " (class) } role="img" aria-label=(says) title=(says) { (icon(symbol)) } }
}

/// Every part of a roll: `DEX +2, proficiency +3, Bless +1d4`.
fn reasons(test: &Test) -> String {
    let counted = test.bonus.parts.iter().filter(|part| part.counts);
    let parts = counted.map(|part| format!("{} {}", part.label, signed(part.value)));
    let riders =
        test.riders.iter().map(|it| format!("{} {}d{}", it.name, signed(it.count), it.sides));
    let slants = test.slants.iter().map(|it| format!("{} from {}", it.mode.key(), it.name));
    parts.chain(riders).chain(slants).collect::<Vec<_>>().join(", ")
}
