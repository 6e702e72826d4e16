//! The dice tray: the last faces that fell, free dice, and what the next roll is made with.

use maud::{Markup, html};
use rollwright_rules::dice::Face;
use rollwright_rules::{Command, Event, Purpose, Who};

use crate::pages::Visit;
use crate::pages::control::Control;
use crate::pages::kit::{self, button};

/// Faces in the tray at once.
const MOST: usize = 18;

/// Any button that [`rolls`](kit::Button::rolls) takes the tray's mode and typed faces with it.
pub(super) fn render(visit: &Visit) -> Markup {
    let faces = last_faces(visit);
    html! {
        div.tray {
            div.fallen role="group" aria-label="The last dice" {
                @for face in faces.iter().take(MOST) {
                    span class={ "die d" (face.sides) @if !face.kept { " dropped" } @if face.sides == 20 && face.value == 20 { " best" } }
                        title={ "d" (face.sides) @if !face.kept { ", not counted" } } { (face.value) }
                }
                @if faces.len() > MOST { span.muted { "+" (faces.len() - MOST) } }
                @if faces.is_empty() { span.muted { "The dice fall here." } }
            }
            div.free {
                @for sides in [4, 6, 8, 10, 12, 20] {
                    @if let Ok(dice) = format!("1d{sides}").parse() {
                        @let die = button(visit, Command::Roll { who: None, dice }, format!("d{sides}")).class("small").repeats();
                        (if sides == 20 { die.rolls() } else { die })
                    }
                }
                form method="post" action=(visit.url("/do", &[])) data-dice data-repeat {
                    (kit::control(visit, Control::Roll))
                    input name="dice" required autocomplete="off" aria-label="Dice to roll" placeholder="2d6+3";
                }
            }
            form #tray.row data-inert aria-label="The next roll" {
                (modes(|_| false))
                (kit::menu("typed-faces", "Real dice", html! {
                    p.muted { "The next roll takes these faces." }
                    div.choices {
                        @for sides in [20, 12, 10, 8, 6, 4] {
                            input name={ "d" (sides) } placeholder={ "d" (sides) } aria-label={ "Next faces of a d" (sides) } autocomplete="off" inputmode="decimal";
                        }
                    }
                }))
                @if visit.is_gm() { label.check { input type="checkbox" name="flag" value="secret"; "Secret" } }
            }
        }
    }
}

/// The pick of a roll's mode. `Auto` leaves it to the chips.
pub(super) fn modes(is_set: impl Fn(&str) -> bool) -> Markup {
    let modes = [
        ("adv", "Adv", "Advantage"),
        ("dis", "Dis", "Disadvantage"),
        ("normal", "Flat", "Neither"),
    ];
    html! {
        span.segments role="radiogroup" aria-label="Advantage" {
            label title="As the conditions say" { input type="radio" name="flag" value="" checked[!modes.iter().any(|it| is_set(it.0))]; "Auto" }
            @for (flag, label, title) in modes {
                label title=(title) { input type="radio" name="flag" value=(flag) checked[is_set(flag)]; (label) }
            }
        }
    }
}

/// The faces of the last command that rolled any for this seat to see. Nobody asked for initiative
/// or a recharge, so they stay in the log.
fn last_faces(visit: &Visit) -> Vec<Face> {
    let audience = visit.seat.audience();
    let (is_open, is_seen) = (|who: &Who| audience.knows(who), |who: &Who| audience.sees(who));
    let faces = |event: &Event| match event {
        Event::Tested { who, roll, .. }
            if is_open(who)
                && roll.other.iter().all(is_seen)
                && roll.purpose != Purpose::Initiative =>
        {
            roll.d20s.clone()
        }
        Event::Rolled { who, rolled, .. } if who.as_ref().map_or(visit.is_gm(), is_open) => {
            rolled.terms.iter().flat_map(|term| term.faces.clone()).collect()
        }
        Event::Damaged { who, by: Some(by), wounds, .. } if is_open(by) && is_seen(who) => {
            wounds.iter().flat_map(|it| it.amount.faces.clone()).collect()
        }
        Event::Healed { who, amount, .. } | Event::RolledFor { who, amount, .. }
            if is_open(who) =>
        {
            amount.faces.clone()
        }
        _ => Vec::new(),
    };
    let of_command = |events: &[Event]| {
        // One roll of damage or healing is reported for each target.
        let mut lots: Vec<Vec<Face>> = Vec::new();
        for lot in events.iter().map(faces) {
            if lot.first().is_some_and(|face| face.sides == 20) || !lots.contains(&lot) {
                lots.push(lot);
            }
        }
        lots.concat()
    };
    let pending = visit.snapshot.pending(&visit.seat).map(|entry| of_command(&entry.events));
    let earlier =
        visit.snapshot.log(&visit.seat).iter().rev().map(|entry| of_command(&entry.events));
    pending.into_iter().chain(earlier).find(|faces| !faces.is_empty()).unwrap_or_default()
}
