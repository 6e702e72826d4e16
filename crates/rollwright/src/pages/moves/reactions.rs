//! Whether each reaction asks first, and who rolls the dice.

use maud::{Markup, html};
use rollwright_rules::content::{Cost, Moment};
use rollwright_rules::words::Word;
use rollwright_rules::{Combatant, Edit, Move, Policy};

use crate::pages::Visit;
use crate::pages::kit::edit_button;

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
    let mut asked: Vec<_> = features
        .chain(spells.map(|known| (&known.id, &known.spell.name, known.spell.on)))
        .collect();
    asked.sort_by_key(|(id, ..)| *id);
    asked.dedup_by_key(|(id, ..)| *id);
    let pressed = |is: bool| if is { "small pressed" } else { "small" };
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
                        (edit_button(visit, it, Edit::OwnDice(false), "The app rolls").class(pressed(!it.own_dice)).disabled(!it.own_dice))
                        (edit_button(visit, it, Edit::OwnDice(true), "I roll my own dice").class(pressed(it.own_dice)).disabled(it.own_dice))
                    }
                }
            }
        }
    }
}
