//! The dice tray: the last faces that fell, free dice, and what the next roll is made with.

use maud::{Markup, html};
use rollwright_rules::Command;
use rollwright_rules::dice::Face;

use crate::pages::Visit;
use crate::pages::control::Control;
use crate::pages::kit::{self, button};

/// Faces in the tray at once.
const MOST: usize = 18;

/// Any button that [`rolls`](kit::Button::rolls) takes the tray's mode and typed faces with it.
pub(super) fn render(visit: &Visit) -> Markup {
    let faces = &*visit.view.dice;
    html! {
        div.tray {
            div.fallen role="group" aria-label="The last dice" {
                @for face in faces.iter().take(MOST) { (die(face)) }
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
                    p.muted { "The next roll takes these faces, one for each die. Any that are left are cleared." }
                    div.choices {
                        @for sides in [20, 12, 10, 8, 6, 4] {
                            input name={ "d" (sides) } placeholder={ "d" (sides) " faces" } aria-label={ "Next faces of a d" (sides) } autocomplete="off" inputmode="decimal";
                        }
                    }
                }))
                @if visit.is_gm() { label.check { input type="checkbox" name="flag" value="secret"; "Secret" } }
            }
        }
    }
}

/// A face, in the shape of its die.
pub(super) fn die(face: &Face) -> Markup {
    html! {
        span class={ "die d" (face.sides) @if !face.kept { " dropped" } @if face.sides == 20 && face.value == 20 { " best" } }
            title={ "d" (face.sides) @if !face.kept { ", not counted" } } { (face.value) }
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
