//! Purses, loot and handing things over, for a sheet and for the party's stash.

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::content::{Item, Kind, Shelves};
use rollwright_rules::words::{Coin, Side, Word};
use rollwright_rules::{Combatant, Command, Holder, Inventory, Stack};

use super::control::Control;
use super::kit::{self, at, button, icon};
use super::{Visit, lookup, own_entries};

/// Whether the seat may add to what it holds, and take from it.
fn keeps(visit: &Visit, holder: Holder) -> bool {
    holder.combatant().map_or(visit.is_gm(), |id| visit.view.keeps(id))
}

/// Whom the seat may hand its things to, as the options of `to`.
fn receivers(visit: &Visit, from: Holder) -> Vec<(String, &str)> {
    let is_open = |it: &&Combatant| match from {
        Holder::Combatant(own) => visit.view.keeps(own) && it.id != own,
        Holder::Stash => visit.keeps(it),
    };
    let party =
        visit.party().filter(|it| it.side == Side::Party && visit.knows(it) && !it.life.is_dead());
    let stash =
        (from != Holder::Stash && keeps(visit, from)).then(|| ("stash".to_owned(), "The stash"));
    party.filter(is_open).map(|it| (at(it), it.name.as_str())).chain(stash).collect()
}

pub(super) fn purse(visit: &Visit, holder: Holder, inventory: &Inventory) -> Markup {
    let receivers = receivers(visit, holder);
    let is_shown =
        |coin: &&Coin| inventory.coins[**coin] > 0 || !matches!(coin, Coin::Ep | Coin::Pp);
    html! {
        div.stack #purse {
            div.row.coins {
                @for coin in Coin::ALL.iter().rev().filter(is_shown) {
                    span.stat title=(coin.label()) { span.caption { (coin.key()) } " " b { (kit::grouped(inventory.coins[*coin].into())) } }
                }
                @if holder == Holder::Stash && visit.is_gm() {
                    (button(visit, Command::Split, "Share among the party").disabled(inventory.coins.is_empty()))
                }
            }
            @if keeps(visit, holder) || !receivers.is_empty() {
                form.row.bottom method="post" action=(visit.url("/do", &[])) aria-label="Coins" {
                    label.field.grow { span { "Coins" } input name="coins" required autocomplete="off" autocapitalize="none" placeholder="25gp 3sp"; }
                    @if keeps(visit, holder) {
                        (kit::submit(visit, Control::Gain(holder), "Gain")) (kit::submit(visit, Control::Pay(holder), "Pay"))
                    }
                    @if !receivers.is_empty() {
                        span.row {
                            (kit::submit(visit, Control::PassCoins(holder), "Hand to"))
                            select name="to" aria-label="Who gets the coins" { @for (to, name) in &receivers { option value=(to) { (name) } } }
                        }
                    }
                    (kit::error_slot())
                }
            }
        }
    }
}

pub(super) fn giving(visit: &Visit, holder: Holder, shelves: Shelves<'_>) -> Markup {
    let fields = html! {
        div.row.bottom {
            (kit::library_field("item", "Add an item", &lookup::suggest_url(visit, shelves, Kind::Item), shelves.all::<Item>().map(|item| &item.name)))
            label.field { span { "How many" } input.number name="count" inputmode="numeric" autocomplete="off" placeholder="1"; }
            button { "Give" }
        }
        (own_entries::text_field(html! {}))
    };
    html! { @if keeps(visit, holder) { (kit::form(visit, "stack", Control::GiveTo(holder), fields)) } }
}

pub(super) fn stepper(visit: &Visit, holder: Holder, stack: &Stack) -> Markup {
    let step = |command, symbol, does: &str| {
        button(visit, command, icon(symbol))
            .class("step")
            .label(format!("{}: {does} one", stack.name))
            .repeats()
    };
    html! {
        @if keeps(visit, holder) {
            span.stepper {
                (step(Command::take(holder, stack.item.clone(), 1), lu::LuMinus, "take"))
                (step(Command::give(holder, stack.item.clone(), 1), lu::LuPlus, "give"))
            }
        }
    }
}

/// Handing some or all of a stack over, or taking it away.
pub(super) fn handing(visit: &Visit, from: Holder, stack: &Stack) -> Markup {
    let receivers = receivers(visit, from);
    let fields = html! {
        @if stack.count > 1 {
            label.field {
                span { "How many" }
                input.number name="count" type="number" min="1" max=(stack.count) value=(stack.count) required;
            }
        }
        @for (to, name) in &receivers { button.small name="to" value=(to) { "Hand to " (name.replace("The stash", "the stash")) } }
    };
    html! {
        div.row.bottom {
            @if !receivers.is_empty() { (kit::form(visit, "row bottom", Control::Pass(from, stack.item.clone()), fields)) }
            @if keeps(visit, from) {
                (button(visit, Command::take(from, stack.item.clone(), stack.count), if stack.count > 1 { "Take all" } else { "Take away" }).class("small quiet"))
            }
        }
    }
}
