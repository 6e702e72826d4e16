//! An open question in words.

use rollwright_rules::content::Moment;
use rollwright_rules::{Amount, Asking, Purpose, Question, RollKind};

use super::{clause, counted, listed, rolls};
use rollwright_rules::words::{DamageType, Word};

/// What a question asks, as a sentence that names who is asked.
pub fn ask(question: &Question) -> String {
    let (name, about) = (question.who.as_ref().map_or("The GM", |who| &who.name), &question.about);
    match &question.asking {
        Asking::Choice { moment, other, cause, total, critical, uses, .. } => {
            let other = other.as_ref().map_or("Someone", |who| &who.name);
            let (with, total) =
                (clause("with", cause), total.map(|it| it.to_string()).unwrap_or_default());
            let at = if total.is_empty() { String::new() } else { format!(" on {}", a(&total)) };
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
                Some(Moment::Rolls) if total.is_empty() => format!("{name} would fail. "),
                Some(Moment::Rolls) => {
                    format!("{name} rolls {total}{}. ", clause("against", cause))
                }
                Some(Moment::Fails) => {
                    format!("{name} would fail the roll{}{at}. ", clause("for", cause))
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
            let left =
                uses.map(|(left, most)| format!(" ({left} of {most} left)")).unwrap_or_default();
            format!("{scene}Does {name} use {about}?{left}")
        }
        Asking::Ruling(text) => format!("{about}, {name}: {text}"),
        Asking::Dice { count, sides, .. } => {
            let why = match question.roll.as_ref().map_or(0, |roll| roll.reroll) {
                0 => String::new(),
                1 => ", since a 1 is rolled again".to_owned(),
                face => format!(", since {} or less is rolled again", a(&face.to_string())),
            };
            format!("{name} rolls {count}d{sides}{}{why}.", clause("for", about))
        }
        Asking::Total => {
            let scene = question.roll.as_ref().map(|roll| {
                let other = roll.other.as_ref().map_or("", |other| &other.name);
                match roll.kind {
                    kind if kind.is_attack() => clause("on", other) + &clause("with", &roll.cause),
                    RollKind::Test(Purpose::Save(_)) => clause("against", &roll.cause),
                    RollKind::Damage => clause("to", other) + &clause("with", &roll.cause),
                    _ => clause("for", &roll.cause),
                }
            });
            let what = match question.roll.as_ref().filter(|roll| roll.kind == RollKind::Number) {
                Some(roll) if roll.dice.is_empty() => "",
                Some(_) if about.starts_with(char::is_uppercase) => "total for ",
                _ => "total for the ",
            };
            format!("What is {name}'s {what}{about}{}?", scene.unwrap_or_default())
        }
        Asking::Confirm { roll, damage, .. } => {
            let target = roll.other.as_ref().map_or("", |other| &other.name);
            let ac = roll.dc.as_ref().map_or(0, |dc| dc.total);
            let total =
                roll.total.map(|total| format!("{total} against AC {ac} ({}), ", rolls::sum(roll)));
            let dealt = |(kind, amount): &(Option<DamageType>, Amount)| {
                format!(
                    "{} {}{}",
                    amount.total,
                    kind.map_or("damage", Word::key),
                    rolls::dice(amount)
                )
            };
            let damage = clause("for", &listed(&damage.iter().map(dealt).collect::<Vec<_>>()));
            let (with, total, outcome) =
                (clause("with", &roll.about), total.unwrap_or_default(), roll.outcome.label());
            format!("{name} attacks {target}{with}: {total}{outcome}{damage}. Does it stand?")
        }
        Asking::Target { dropped, attacks, .. } => {
            let left = counted(attacks, "attack");
            format!("{} is down, and {name} has {left} left. Who is next?", dropped.name)
        }
        Asking::Amend => "Does the amendment stand?".to_owned(),
        Asking::SaveBonus(ability) => {
            let save = Purpose::Save(*ability).label();
            let against = clause("against", if about == save { "" } else { about });
            format!("What is {name}'s {save} bonus{against}?")
        }
        _ => format!("{name} is asked about {about}."),
    }
}

/// A number with the article that it takes when spoken: `a 7`, `an 11`.
fn a(number: &str) -> String {
    let has_vowel = number.starts_with('8') || matches!(number, "11" | "18");
    format!("{} {number}", if has_vowel { "an" } else { "a" })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_number_takes_the_article_that_it_is_spoken_with() {
        let said = ["1", "8", "11", "12", "18", "83"].map(super::a);
        assert_eq!(said, ["a 1", "an 8", "an 11", "a 12", "an 18", "an 83"]);
    }
}
