//! What a paused command asks, shown over every page.

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::{
    Answer, AskedRoll, Asking, CombatantId, Input, Outcome, Purpose, Question, RollKind, SpellCost,
};
use rollwright_script::{Line, Tone, ask};

use super::control::{COUNT, Control};
use super::kit::{self, button, icon};
use super::results::{self, OF_ATTACKS, OF_SAVES};
use super::{Visit, log};

pub(super) fn open(visit: &Visit) -> Markup {
    let (questions, awaited) = (&visit.view.questions, &visit.view.awaited);
    let is_preview = questions.iter().any(|(question, _)| question.asking == Asking::Amend);
    html! {
        section #questions aria-label="Open questions" aria-live="assertive" {
            @if !questions.is_empty() {
                div.asking.several[questions.len() > 1] {
                    @for asked in grouped(questions) {
                        @match asked[..] {
                            [(first, _), ..] if called_roll(first).is_some() => (roll_call(visit, &asked)),
                            [(only, stamp)] => (framed(only, stamp, one(visit, only))),
                            _ => (framed(&asked[0].0, &asked[0].1, several(visit, asked.iter().map(|(question, _)| question)))),
                        }
                    }
                    @if let (Some(label), false) = (&visit.view.undo, is_preview) {
                        footer { (button(visit, Input::Undo, format!("Take back: {label}")).class("quiet")) }
                    }
                }
            } @else if !awaited.is_empty() {
                p.asking.waiting { "Waiting for " (awaited.join(", ")) "…" }
            }
        }
    }
}

/// A question with its stamp.
type Open = (Question, String);

/// Together stand those who call the same roll, and the things that one combatant is offered.
fn grouped(questions: &[Open]) -> Vec<Vec<&Open>> {
    let belong = |one: &Question, other: &Question| match (called_roll(one), called_roll(other)) {
        (Some(one), Some(other)) => {
            (one.kind, &one.cause, one.dc) == (other.kind, &other.cause, other.dc)
        }
        (None, None) => whose(one) == whose(other),
        _ => false,
    };
    let mut groups: Vec<Vec<&Open>> = Vec::new();
    for open in questions {
        match groups.iter_mut().find(|group| belong(&group[0].0, &open.0)) {
            Some(group) => group.push(open),
            None => groups.push(vec![open]),
        }
    }
    groups
}

/// A new question is a new element, so that nothing typed for the last one is left in it.
fn framed(question: &Question, stamp: &str, content: Markup) -> Markup {
    let asks =
        matches!(question.asking, Asking::Total | Asking::Dice { .. } | Asking::SaveBonus(_));
    html! { div.question id={ "question-" (stamp) } data-asks[asks] { (content) } }
}

/// The save, check or initiative whose total it asks for.
fn called_roll(question: &Question) -> Option<&AskedRoll> {
    let roll = question.roll.as_ref().filter(|_| question.asking == Asking::Total)?;
    (matches!(roll.kind, RollKind::Test(_)) && !roll.kind.is_attack()).then_some(roll)
}

/// A row for each, so that a whole party fits. The last one left is drawn alike, and keeps its field.
fn roll_call(visit: &Visit, asked: &[&Open]) -> Markup {
    let row = |question: &Question| {
        let (who, roll) = question.who.as_ref().zip(question.roll.as_ref())?;
        let roll_for_them = Input::Answer { who: Some(who.id), answer: Answer::Roll };
        Some(kit::form(
            visit,
            "row",
            Control::Answer(Some(who.id)),
            html! {
                span.name title=(who.name) { (who.name) }
                input name="total" placeholder="Total" aria-label={ "Total of " (who.name) } autocomplete="off" inputmode="decimal" data-digits;
                // Enter sends the total, and not the first outcome. A phone's number pad may have no Enter.
                button.quiet aria-label={ "Enter the total of " (who.name) } { (icon(lu::LuCheck)) }
                (outcomes(roll))
                @if !roll.dice.is_empty() {
                    (button(visit, roll_for_them, icon(lu::LuDices)).class("quiet").label(format!("Roll {} for {}", dice(roll), who.name)))
                }
            },
        ))
    };
    let (first, _) = asked[0];
    let cause = first.roll.as_ref().map_or("", |roll| &roll.cause);
    html! {
        div.callers data-id={ (first.about) " " (cause) } {
            p { "Call the " (first.about) @if !cause.is_empty() { ": " (cause) } (dc(first)) }
            @for (question, stamp) in asked { (framed(question, stamp, row(question).unwrap_or_default())) }
        }
    }
}

fn dc(question: &Question) -> Markup {
    html! { @if let Some(dc) = question.roll.as_ref().and_then(|roll| roll.dc) { " " span.tag { "DC " (dc) } } }
}

fn whose(question: &Question) -> Option<CombatantId> {
    question.who.as_ref().map(|who| who.id)
}

fn one(visit: &Visit, question: &Question) -> Markup {
    let who = whose(question);
    let answer = |answer, label: &str| button(visit, Input::Answer { who, answer }, label);
    let typed = |fields| kit::form(visit, "row bottom", Control::Answer(who), fields);
    let (roll, roll_for_me) =
        (question.roll.as_ref(), answer(Answer::Roll, "Roll for me").class("quiet"));
    html! {
        p { (ask(question)) (dc(question)) }
        @match &question.asking {
            Asking::Choice { levels, .. } if !levels.is_empty() && is_free(visit, question) => div.row {
                (answer(Answer::Yes(None), &format!("Use {} with no slot", question.about)).class("primary"))
                @for level in levels { (answer(Answer::Yes(Some(*level)), &format!("Level {level} slot"))) }
                (answer(Answer::No, "No"))
            },
            Asking::Choice { levels, .. } => div.row {
                (answer(Answer::Yes(None), &format!("Use {}", question.about)).class("primary"))
                @for level in levels.iter().skip(1) { (answer(Answer::Yes(Some(*level)), &format!("At level {level}"))) }
                (answer(Answer::No, "No"))
            },
            Asking::Dice { count, sides, .. } => (typed(html! {
                (kit::hidden(&format!("{COUNT}d{sides}"), &count.to_string()))
                (results::faces(None, *count, *sides, ""))
                @if let Some(roll) = roll { (total(roll, "Or the total")) }
                button.primary { "Enter" } (roll_for_me)
            })),
            Asking::Total => @if let Some(roll) = roll {
                (typed(html! {
                    (total(roll, "Total"))
                    @if roll.kind.is_attack() { (results::damage("Damage total")) }
                    @if roll.kind == RollKind::Damage && roll.dice.is_empty() { (results::damage_type()) }
                    button.primary { "Enter" } (outcomes(roll))
                    @if !roll.dice.is_empty() { (roll_for_me.title(dice(roll))) }
                }))
            },
            Asking::Confirm { roll: made, .. } => {
                div.row { (answer(Answer::Yes(None), "It stands").class("primary")) }
                (typed(html! {
                    (results::damage("Other damage")) button { "Enter" }
                    (results::outcome_buttons(OF_ATTACKS, Some(made.outcome)))
                }))
            }
            Asking::Target { dropped, others, .. } => div.row {
                @let (down, standing): (Vec<_>, Vec<_>) = others.iter().partition(|it| it.id == dropped.id);
                @for other in standing { (answer(Answer::Target(other.id), &other.name)) }
                @for other in down { (answer(Answer::Target(other.id), &format!("{} again", other.name)).class("quiet")) }
                (answer(Answer::No, "Stop").class("quiet"))
            },
            Asking::Amend => {
                div.entry { (differences(visit)) }
                div.row { (answer(Answer::Yes(None), "Confirm").class("primary")) (answer(Answer::No, "Leave it as it was")) }
            }
            Asking::SaveBonus(_) => (typed(html! {
                input.faces type="number" name="bonus" required aria-label="Save bonus" placeholder="+0" data-digits;
                button.primary { "Enter" }
            })),
            _ => div.row { (answer(Answer::Yes(None), "Yes").class("primary")) (answer(Answer::No, "No")) },
        }
    }
}

/// Whether a plain yes casts the offered spell with no slot, so that its levels are the other way.
fn is_free(visit: &Visit, question: &Question) -> bool {
    let is_limited = matches!(question.asking, Asking::Choice { uses: Some(_), .. });
    let caster = whose(question).and_then(|id| visit.table().combatant(id));
    let mut spells = caster.into_iter().flat_map(|it| &it.profile().spells);
    spells.any(|known| {
        known.spell.name == question.about
            && (known.cost == SpellCost::Nothing || (is_limited && known.cost != SpellCost::Slot))
    })
}

fn total(roll: &AskedRoll, label: &str) -> Markup {
    match roll.kind {
        RollKind::Damage => results::damage(label),
        _ => results::total("total", label),
    }
}

fn outcomes(roll: &AskedRoll) -> Markup {
    let outcomes = match roll.kind {
        RollKind::Test(Purpose::Attack) => OF_ATTACKS,
        RollKind::Test(Purpose::DeathSave) => {
            &[OF_SAVES[0], OF_SAVES[1], (Outcome::Critical, "Natural 20")]
        }
        RollKind::Test(Purpose::Check(_)) if roll.takes_outcome => {
            &[(Outcome::Success, "Passed"), OF_SAVES[1]]
        }
        _ if roll.takes_outcome => OF_SAVES,
        _ => &[],
    };
    results::outcome_buttons(outcomes, None)
}

/// What the app would roll, from the sheet that it has.
fn dice(roll: &AskedRoll) -> String {
    let dice: Vec<_> = roll.dice.iter().map(|(count, sides)| format!("{count}d{sides}")).collect();
    format!("{} {}", dice.join(" + "), kit::signed(roll.bonus))
}

/// What the amendment strikes out and changes. Its other lines are in the log.
fn differences(visit: &Visit) -> Markup {
    let lines = visit.view.pending.iter().flat_map(|lines| lines.iter());
    let notes: Vec<Line> = lines.filter(|line| line.tone == Tone::Note).cloned().collect();
    html! { (log::lines(&notes)) @if notes.len() < 2 { p { "Nobody stands otherwise for it." } } }
}

/// The optional features of one hit.
fn several<'a>(visit: &Visit, offers: impl Iterator<Item = &'a Question> + Clone) -> Markup {
    let Some((first, who)) = offers.clone().find_map(|it| Some((it, it.who.as_ref()?))) else {
        return html! {};
    };
    let scene = ask(first);
    html! {
        p { (scene.rsplit_once(" Does ").map_or("", |(scene, _)| scene)) " What does " (who.name) " add?" }
        (kit::form(visit, "stack", Control::Pick(who.id), html! {
            @for offer in offers {
                div.row {
                    (results::tick("pick", &offer.about, &offer.about, false))
                    @if let Asking::Choice { levels, uses, .. } = &offer.asking {
                        @if let Some((left, most)) = uses { span.muted { (left) " of " (most) " left" } }
                        @let is_free = is_free(visit, offer);
                        @if levels.len() + usize::from(is_free) > 1 {
                            select name={ "level-" (offer.about) } aria-label={ "Slot for " (offer.about) } {
                                @if is_free { option value="" { "No slot" } }
                                @for level in levels { option value=(level) { "Level " (level) } }
                            }
                        }
                    }
                }
            }
            div.row { button.primary { "Go on" } }
        }))
    }
}
