//! What someone says that they do, where the app has no button for it: an attack, a spell that is
//! not on their sheet, concentration.

use maud::{Markup, html};
use rollwright_rules::Combatant;
use rollwright_rules::content::{Kind, Spell};
use rollwright_rules::words::{Id, Word};

use crate::pages::control::{Control, Verb};
use crate::pages::focus::{improvise_url, turn};
use crate::pages::kit::{self, at};
use crate::pages::results::{self, tick};
use crate::pages::{Visit, card, lookup, mobs};

/// In the open for one who calls totals, and folded away for anyone else.
pub(super) fn calling(visit: &Visit, it: &Combatant) -> Markup {
    html! {
        @if it.calls {
            div.calling { (spell(visit, it)) (attack(visit, it)) (more(visit, it, None)) }
        } @else {
            (more(visit, it, Some(attack(visit, it))))
        }
    }
}

fn attack(visit: &Visit, it: &Combatant) -> Markup {
    let control = Control::Act { verb: Verb::Attack, who: it.id, with: Id::default(), asks: true };
    let targets = visit.present().filter(|other| other.id != it.id);
    let (allies, foes): (Vec<_>, Vec<_>) = targets.partition(|other| other.side == it.side);
    let buttons = |all: &[&Combatant]| {
        html! {
            div.victims {
                @for group in mobs::fold(visit, all, |it| it, |_| ()) {
                    @if let [other] = group[..] {
                        button.victim.(other.side.key()) name="target" value=(at(other)) { span.name { (other.name) } (card::health(visit, other)) }
                    } @else {
                        div.mob-of {
                            span.name { (mobs::name(group[0])) }
                            @for other in group { button.member name="target" value=(at(other)) { (mobs::member(visit, other)) } }
                        }
                    }
                }
            }
        }
    };
    html! {
        form.stack id={ "called-attack-" (it.id.0) } method="post" action=(visit.url("/do", &[])) {
            // Enter in a field must not fire at the first target.
            button hidden disabled { "Attack" }
            (kit::control(visit, control))
            div.row.bottom {
                (results::total("total", "Attack total")) (results::damage("Damage total")) (results::damage_type())
                (results::outcome(results::OF_ATTACKS))
                (tick("flag", "magical", "Magical", false)) (tick("flag", "far", "Ranged", false))
            }
            (kit::error_slot())
            h3.caption { "Attack whom?" }
            (buttons(&foes))
            @if !allies.is_empty() { details.fold id={ "allies-" (it.id.0) } { summary { "An ally" } (buttons(&allies)) } }
        }
    }
}

fn spell(visit: &Visit, it: &Combatant) -> Markup {
    html! {
        form.row.bottom id={ "any-spell-" (it.id.0) } method="get" action=(visit.url("/", &[])) {
            (kit::hidden("who", &it.id.0.to_string())) (kit::hidden("turn", &turn(visit))) (kit::hidden("do", "cast"))
            label.field.grow { span { "Any spell" } input name="with" list="all-spells" data-suggest=(lookup::suggest_url(visit, visit.shelves_of(it), Kind::Spell)) required autocomplete="off"; }
            button { "Cast…" }
            datalist #all-spells { @for spell in visit.shelves_of(it).all::<Spell>() { option value=(spell.name) {} } }
        }
    }
}

fn more(visit: &Visit, it: &Combatant, attack: Option<Markup>) -> Markup {
    html! {
        details.fold id={ "calling-" (it.id.0) } {
            summary { @if attack.is_some() { "Call an attack, or something else" } @else { "Something else" } }
            div.stack {
                @if let Some(attack) = attack { (attack) }
                (kit::form(visit, "row bottom", Control::Concentrate(it.id), html! {
                    label.field.grow { span { "Concentrate on" } input name="name" required autocomplete="off"; }
                    label.field { span { "Rounds" } input.number name="rounds" type="number" min="1"; }
                    button { "Concentrate" }
                }))
                @if visit.is_gm() {
                    div.row { a.button href=(improvise_url(visit, &[("by", &at(it))])) { "Improvise an action…" } }
                }
            }
        }
    }
}
