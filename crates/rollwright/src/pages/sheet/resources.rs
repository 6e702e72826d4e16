//! Spell slots, limited uses and hit dice.

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::content::Recovery;
use rollwright_rules::words::Id;
use rollwright_rules::{Combatant, Command, Edit, PoolSize, Uses};

use crate::pages::control::Control;
use crate::pages::kit::{self, button, edit_button, icon};
use crate::pages::{Visit, own_entries};

/// A pool with more than this is typed, and not stepped.
const MOST_STEPPED: u16 = 10;

pub(super) fn render(visit: &Visit, it: &Combatant) -> Markup {
    let levels: Vec<u8> = (1..=9).filter(|level| it.slots(*level).most > 0).collect();
    let pools: Vec<_> = it.profile().pools.iter().filter(|pool| pool.most > 0).collect();
    html! {
        @if visit.keeps(it) || !levels.is_empty() || !pools.is_empty() || it.hit_dice().next().is_some() {
            section.panel #resources aria-labelledby="resources-title" {
                h2.caption #resources-title { "Slots and uses" }
                ul.lines {
                    @for level in levels { (slots(visit, it, level)) }
                    @for held in pools { (pool(visit, it, held)) }
                    (hit_dice(visit, it))
                }
                @if visit.keeps(it) { (counters(visit, it)) }
            }
        }
    }
}

fn slots(visit: &Visit, it: &Combatant, level: u8) -> Markup {
    let name = format!("Level {level} slots");
    let pact = it.pact_slots(level).most;
    html! {
        li {
            span.grow { (name) @if pact > 0 { small.muted { (pact) " back on a short rest" } } }
            (stepper(visit, it, &name, it.slots(level), |left| Edit::Slots(level, left)))
        }
    }
}

fn pool(visit: &Visit, it: &Combatant, pool: &PoolSize) -> Markup {
    let uses = it.uses(&pool.id);
    html! {
        li data-id=(pool.id) {
            span.grow { (pool.name) @if pool.recovers != Recovery::Never { small.muted { @if !pool.regains.is_empty() { (pool.regains) " on a " } (pool.recovers) } } }
            @if visit.keeps(it) && uses.most > MOST_STEPPED {
                form.row method="post" action=(visit.url("/do", &[])) data-auto {
                    (kit::control(visit, Control::Uses(it.id, pool.id.clone())))
                    input.faces type="number" name="left" min="0" max=(uses.most) value=(uses.left) required aria-label={ (pool.name) " left" };
                    "/" (uses.most)
                    // Enter is a change already, and this keeps it from sending the form twice.
                    button hidden disabled { "Set" }
                }
            } @else {
                (stepper(visit, it, &pool.name, uses, |left| Edit::Uses(pool.id.clone(), left)))
            }
        }
    }
}

fn stepper(
    visit: &Visit,
    it: &Combatant,
    name: &str,
    uses: Uses,
    set: impl Fn(u16) -> Edit,
) -> Markup {
    let step = |left, symbol, does: &str| {
        let button = edit_button(visit, it, set(left), icon(symbol)).class("step");
        button.label(format!("{name}: {does} one")).disabled(left == uses.left)
    };
    html! {
        span.stepper {
            @if visit.keeps(it) { (step(uses.left.saturating_sub(1), lu::LuMinus, "spend")) }
            (kit::pips(uses))
            @if visit.keeps(it) { (step(uses.left.saturating_add(1).min(uses.most), lu::LuPlus, "regain")) }
        }
    }
}

/// The largest die that is left is the one that is spent, so only its row has the button.
fn hit_dice(visit: &Visit, it: &Combatant) -> Markup {
    let can_spend = visit.controls(it) && visit.table().fight().is_none() && !it.life.is_dead();
    let next = it.hit_dice().find(|(_, dice)| dice.left > 0).map(|(sides, _)| sides);
    let spent = it.hit_dice().find(|(_, dice)| dice.left < dice.most).map(|(sides, _)| sides);
    let left: u16 = it.hit_dice().map(|(_, dice)| dice.left).sum();
    html! {
        @for (sides, dice) in it.hit_dice() {
            li {
                span.grow { "Hit dice, d" (sides) }
                span.stepper {
                    (kit::pips(dice))
                    @if visit.is_gm() && spent == Some(sides) {
                        (edit_button(visit, it, Edit::HitDice(left + 1), icon(lu::LuPlus)).class("step").label("Give back a hit die"))
                    }
                }
                @if can_spend && next == Some(sides) {
                    (button(visit, Command::HitDice { who: it.id, count: 1 }, "Spend").class("small").label("Spend a hit die").rolls())
                }
            }
        }
    }
}

/// Counters of one's own: changing each, and adding one.
fn counters(visit: &Visit, it: &Combatant) -> Markup {
    let form = |fields| kit::form(visit, "row bottom", Control::Counter(it.id), fields);
    html! {
        details.fold #counters {
            summary { "Counters of your own" }
            div.stack {
                @for counter in &it.counters {
                    div data-id=(Id::new(&counter.name)) {
                        p.name { (counter.name) }
                        (form(html! {
                            (kit::hidden("name", &counter.name)) (own_entries::counter_fields(Some(counter)))
                            button.small aria-label={ "Save " (counter.name) } { "Save" }
                            (edit_button(visit, it, Edit::NoCounter(Id::new(&counter.name)), "Remove").class("small quiet").label(format!("Remove {}", counter.name)))
                        }))
                    }
                }
                div #new-counter {
                    (form(html! {
                        label.field.grow { span { "A new counter" } input name="name" required autocomplete="off" placeholder="Its name"; }
                        (own_entries::counter_fields(None)) button.small { "Add the counter" }
                    }))
                }
            }
        }
    }
}
