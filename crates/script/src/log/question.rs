//! An open question in words.

use rollwright_rules::content::Moment;
use rollwright_rules::{Asking, Purpose, Question};

use super::clause;

/// What a question asks, as a sentence that names who is asked.
pub fn ask(question: &Question) -> String {
    let (name, about) = (question.who.as_ref().map_or("The GM", |who| &who.name), &question.about);
    match &question.asking {
        Asking::Choice { moment, other, cause, total, critical, .. } => {
            let other = other.as_ref().map_or("Someone", |who| &who.name);
            let (with, total) =
                (clause("with", cause), total.map(|it| it.to_string()).unwrap_or_default());
            let at = clause("on a", &total);
            let scene = match moment {
                Some(Moment::Hit) => format!("{other} would hit {name}{with}{at}. "),
                Some(Moment::Targeted) => format!("{other} targets {name}{with}. "),
                Some(Moment::Hitting | Moment::HasHit) => {
                    let hits = if *critical { "scores a critical hit on" } else { "hits" };
                    format!("{name} {hits} {other}{with}. ")
                }
                Some(Moment::Struck | Moment::Damaged) => {
                    format!("{other} has hurt {name}{with}. ")
                }
                Some(Moment::Fails) => {
                    format!("{name} would fail{}{at}. ", clause("against", cause))
                }
                Some(Moment::TakingDamage) => {
                    format!("{name} would take {total} damage{}. ", clause("from", cause))
                }
                Some(Moment::Drops) => format!("{name} would drop to 0 HP. "),
                Some(Moment::SeesCast) => {
                    format!("{other} casts {}. ", if cause.is_empty() { "a spell" } else { cause })
                }
                Some(Moment::SeesAttack) => format!("{other} attacks{with}. "),
                Some(Moment::SeesSuccess) => format!("{other} would succeed{with}{at}. "),
                _ => String::new(),
            };
            format!("{scene}Does {name} use {about}?")
        }
        Asking::Ruling(text) => format!("{about}, {name}: {text}"),
        Asking::Dice { count, sides, .. } => {
            format!("{name} rolls {count}d{sides}{}.", clause("for", about))
        }
        Asking::SaveBonus(ability) => {
            let save = Purpose::Save(*ability).label();
            let against = clause("against", if about == save { "" } else { about });
            format!("What is {name}'s {save} bonus{against}?")
        }
        _ => format!("{name} is asked about {about}."),
    }
}
