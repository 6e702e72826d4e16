//! What a paused command asks, shown over every page.

use maud::{Markup, html};
use rollwright_rules::{Asking, Question};

use super::Visit;
use super::kit::{self, button};
use super::orders::COUNT;

pub(super) fn open(visit: &Visit) -> Markup {
    let (questions, awaited) =
        (visit.snapshot.questions(&visit.seat), visit.snapshot.awaited(&visit.seat));
    html! {
        section #questions aria-label="Open questions" aria-live="assertive" {
            @if !questions.is_empty() {
                div.asking {
                    @for question in &questions { (one(visit, question)) }
                    @if visit.is_gm() {
                        footer.spread {
                            span.muted { "The table waits for this." }
                            (button("undo", "Cancel the command").class("quiet"))
                        }
                    }
                }
            } @else if !awaited.is_empty() {
                p.asking.waiting { "Waiting for " (awaited.join(", ")) "…" }
            }
        }
    }
}

fn one(visit: &Visit, question: &Question) -> Markup {
    let who = question.who.as_ref().map(|who| format!("@{}", who.id.0)).unwrap_or_default();
    let answer =
        |words: &str, label: &str| button(format!("answer {who} {words}"), label.to_owned());
    let typed = |fields| kit::order_form(visit, "row", &format!("answer {who}"), fields);
    html! {
        div.question id={ "question-" (who) "-" (rollwright_rules::words::Id::new(&question.about)) } {
            p { (rollwright_script::ask(question)) }
            div.row {
                @match &question.asking {
                    Asking::Choice { levels, .. } => {
                        (answer("yes", &format!("Use {}", question.about)).class("primary"))
                        @for level in levels.iter().skip(1) {
                            (answer(&format!("yes level={level}"), &format!("At level {level}")))
                        }
                        (answer("no", "No"))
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
                        (answer("roll", "Roll for me"))
                    }
                    Asking::SaveBonus(_) => (typed(html! {
                        input.faces type="number" name="bonus" required aria-label="Save bonus" placeholder="+0" data-digits;
                        button.primary { "Enter" }
                    })),
                    _ => { (answer("yes", "Yes").class("primary")) (answer("no", "No")) }
                }
            }
        }
    }
}
