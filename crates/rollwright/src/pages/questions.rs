//! What a paused command asks, shown over every page.

use maud::{Markup, html};
use rollwright_rules::{Answer, Asking, Input, Question};

use super::Visit;
use super::control::{COUNT, Control};
use super::kit::{self, button};

pub(super) fn open(visit: &Visit) -> Markup {
    let (questions, awaited) = (&visit.view.questions, &visit.view.awaited);
    html! {
        section #questions aria-label="Open questions" aria-live="assertive" {
            @if !questions.is_empty() {
                div.asking {
                    @for (question, stamp) in questions { (one(visit, question, stamp)) }
                    @if visit.is_gm() {
                        footer.spread {
                            span.muted { "The table waits for this." }
                            (button(visit, Input::Undo, "Cancel the command").class("quiet"))
                        }
                    }
                }
            } @else if !awaited.is_empty() {
                p.asking.waiting { "Waiting for " (awaited.join(", ")) "…" }
            }
        }
    }
}

fn one(visit: &Visit, question: &Question, stamp: &str) -> Markup {
    let who = question.who.as_ref().map(|who| who.id);
    let answer = |answer, label: &str| button(visit, Input::Answer { who, answer }, label);
    let typed = |fields| kit::form(visit, "row", Control::Answer(who), fields);
    html! {
        // A new question is a new element, so that nothing typed for the last one is left in it.
        div.question id={ "question-" (stamp) } {
            p { (rollwright_script::ask(question)) }
            div.row {
                @match &question.asking {
                    Asking::Choice { levels, .. } => {
                        (answer(Answer::Yes(None), &format!("Use {}", question.about)).class("primary"))
                        @for level in levels.iter().skip(1) {
                            (answer(Answer::Yes(Some(*level)), &format!("At level {level}")))
                        }
                        (answer(Answer::No, "No"))
                    }
                    Asking::Dice { count, sides , .. } => {
                        (typed(html! {
                            @if *sides != 20 { (kit::hidden(&format!("{COUNT}d{sides}"), &count.to_string())) }
                            input.faces name={ "d" (sides) } required autocomplete="off" data-digits
                                inputmode="decimal"
                                aria-label={ "Faces or total of " (count) "d" (sides) }
                                placeholder=(if *count == 1 { format!("d{sides}") } else { format!("{count}d{sides}") });
                            button.primary { "Enter" }
                        }))
                        (answer(Answer::Roll, "Roll for me"))
                    }
                    Asking::SaveBonus(_) => (typed(html! {
                        input.faces type="number" name="bonus" required aria-label="Save bonus" placeholder="+0" data-digits;
                        button.primary { "Enter" }
                    })),
                    _ => { (answer(Answer::Yes(None), "Yes").class("primary")) (answer(Answer::No, "No")) }
                }
            }
        }
    }
}
