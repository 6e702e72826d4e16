//! Whether each reaction asks first, and who rolls the dice.

use maud::{Markup, html};
use rollwright_rules::content::{Cost, Moment};
use rollwright_rules::words::Word;
use rollwright_rules::{Combatant, Command, Edit, Move, Policy};

use crate::pages::Visit;
use crate::pages::kit::{button, edit_button};

/// Each reaction and optional feature with its setting, and whether the player rolls real dice.
pub(in crate::pages) fn reactions(visit: &Visit, it: &Combatant) -> Markup {
    let is_optional = |trigger: &&Move| trigger.action().ask || trigger.cost == Cost::Reaction;
    let features = it
        .profile()
        .triggers
        .iter()
        .filter(is_optional)
        .map(|it| (&it.id, &it.name, it.action().on));
    let spells =
        it.profile().spells.iter().filter(|known| known.prepared && !known.spell.on.is_empty());
    let mut asked: Vec<_> =
        features.chain(spells.map(|known| (&known.id, &known.name, known.spell.on))).collect();
    asked.sort_by_key(|(id, ..)| *id);
    asked.dedup_by_key(|(id, ..)| *id);
    let pressed = |is: bool| if is { "small pressed" } else { "small" };
    // Calling lifts the rules of a turn, so it is for the GM to set.
    let way = |own_dice, calls: bool, label| {
        let is_set = it.calls == calls && (calls || it.own_dice == own_dice);
        let edits = [
            Some(Edit::OwnDice(own_dice)).filter(|_| !calls),
            (it.calls != calls).then_some(Edit::Calls(calls)),
        ];
        let command = Command::Set { who: it.id, edits: edits.into_iter().flatten().collect() };
        button(visit, command, label)
            .class(pressed(is_set))
            .disabled(is_set || (it.calls && !visit.is_gm()))
    };
    html! {
        details.fold id={ "reactions-" (it.id.0) } {
            summary { "Reactions and dice" }
            ul.settings {
                @for (id, name, moments) in asked {
                    li.spread {
                        span { (name) " " span.muted { (moments.iter().map(Moment::label).collect::<Vec<_>>().join(", or ")) } }
                        span.segments {
                            @for &policy in Policy::ALL {
                                @let is_set = it.policy(id) == policy;
                                (edit_button(visit, it, Edit::Policy(id.clone(), policy), policy.label()).class(pressed(is_set)).disabled(is_set))
                            }
                        }
                    }
                }
                li.spread {
                    span { "Dice" }
                    span.segments {
                        (way(false, false, "The app rolls")) (way(true, false, "I roll my own dice"))
                        @if visit.is_gm() || it.calls { (way(it.own_dice, true, "I call totals")) }
                    }
                }
            }
        }
    }
}
