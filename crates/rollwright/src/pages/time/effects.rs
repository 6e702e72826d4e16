//! Everything that lasts on anyone, with what ends soonest first.

use maud::{Markup, html};
use rollwright_rules::{Combatant, Command, Table};
use rollwright_script::duration;

use crate::pages::Visit;
use crate::pages::kit::button;

struct Running<'a> {
    name: String,
    holder: &'a Combatant,
    rounds: Option<u32>,
    end: Command,
}

pub(super) fn running(visit: &Visit) -> Markup {
    let table = visit.table();
    let living = table.combatants().iter().filter(|it| !it.life.is_dead());
    let mut all: Vec<_> = living.flat_map(|it| on(table, it)).collect();
    all.sort_by_key(|it| it.rounds.unwrap_or(u32::MAX));
    html! {
        section.panel #effects aria-labelledby="effects-title" {
            h2 #effects-title { "Running effects" }
            @if all.is_empty() {
                p.muted { "Nothing is running. Spells and conditions show here with their time left." }
            } @else {
                ul.lines {
                    @for it in all {
                        li {
                            span.grow { span.name { (it.name) } " " span.muted { (it.holder.name) } }
                            span { (it.rounds.map_or("until ended".to_owned(), |left| duration(left) + " left")) }
                            (button(visit, it.end, "End").class("small").label(format!("End {}: {}", it.name, it.holder.name)))
                        }
                    }
                }
            }
        }
    }
}

fn on<'a>(table: &Table, holder: &'a Combatant) -> Vec<Running<'a>> {
    let who = holder.id;
    let held = holder.concentration.iter().map(|held| Running {
        name: format!("Concentration on {}", held.spell),
        holder,
        rounds: held.rounds_left,
        end: Command::Drop { who },
    });
    let summoned = holder.bond.iter().filter_map(|bond| bond.rounds_left).map(|left| Running {
        name: "Summoned".to_owned(),
        holder,
        rounds: Some(left),
        end: Command::Remove(vec![who]),
    });
    let chips = holder.chips.iter().map(|chip| Running {
        name: chip
            .weapon
            .as_ref()
            .map_or(chip.name.to_string(), |it| format!("{} ({it})", chip.name)),
        holder,
        // What waits for a turn is over within a round.
        rounds: chip.until.as_ref().map(|_| 1).or(table.rounds_left(chip)),
        end: Command::RemoveChip { who: vec![who], name: chip.name.clone(), chip: Some(chip.id) },
    });
    held.chain(summoned).chain(chips).collect()
}
