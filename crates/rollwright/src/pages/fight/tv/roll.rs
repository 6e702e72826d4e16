//! The last roll, large.

use maud::{Markup, html};
use rollwright_rules::Outcome;
use rollwright_rules::words::Word;
use rollwright_script::Tone;

use crate::app::{LastRoll, RollResult};
use crate::pages::{Visit, tray};

/// More results than this, with the damage as one, are counted, and not drawn one by one.
const RESULTS: usize = 4;
const FACES: usize = 8;
/// One more than there is room for, so that a longer story is seen to be cut short.
const LINES: usize = 5;

pub(super) fn render(visit: &Visit) -> Markup {
    html! {
        section #last-roll aria-label="The last roll" aria-live="polite" {
            @match &visit.view.last_roll {
                Some(roll) => { (figures(roll)) (story(roll)) }
                None => p.muted.unrolled { "The dice fall here." },
            }
        }
    }
}

fn figures(roll: &LastRoll) -> Markup {
    let damage = html! {
        @if let Some(total) = roll.damage { p.outcome { b { (total) } " " span.verdict { "damage" } } }
    };
    html! {
        @match &roll.results[..] {
            [] => div.figures.faces {
                @for face in roll.faces.iter().take(FACES) { (tray::die(face)) }
                @if roll.faces.len() > FACES { span.muted { "+" (roll.faces.len() - FACES) " more" } }
            },
            [only] => div.figures.one { (result(only, false)) },
            all if all.len() + usize::from(roll.damage.is_some()) <= RESULTS => div.figures { @for it in all { (result(it, true)) } (damage) },
            all => div.figures {
                @for outcome in Outcome::ALL {
                    @let count = all.iter().filter(|it| it.outcome == *outcome).count();
                    @if count > 0 {
                        p.outcome.(outcome.key()) {
                            b { (count) "×" } " "
                            span.verdict { @if *outcome == Outcome::None { "rolled" } @else { (outcome.label()) } }
                        }
                    }
                }
                (damage)
            },
        }
    }
}

fn result(it: &RollResult, is_one_of_several: bool) -> Markup {
    html! {
        p.outcome.(it.outcome.key()) {
            @if let Some(who) = it.who.as_ref().filter(|_| is_one_of_several) { span.name { (who) } " " }
            @if let Some(natural) = it.natural.filter(|_| !is_one_of_several) {
                span.die.d20.best[natural == 20] title="The d20" { (natural) } " "
            }
            @if let Some(total) = it.total { b { (total) } " " }
            span.verdict { (it.outcome.label()) }
        }
    }
}

/// Its first lines in the log, without those that several results have said already.
fn story(roll: &LastRoll) -> Markup {
    let is_said = |tone| match tone {
        Tone::Turn | Tone::Heading | Tone::Note => true,
        Tone::Success | Tone::Failure | Tone::Critical => roll.results.len() > 1,
        _ => false,
    };
    let lines = roll.lines.iter().filter(|line| !is_said(line.tone)).take(LINES);
    html! { div.story { @for line in lines { p { (line.text) } } } }
}
