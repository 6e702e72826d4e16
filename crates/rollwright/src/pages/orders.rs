//! `/do`, where buttons and forms become commands, and the command bar's completions.
//!
//! A form's fields are the words of a line, so that one parser reads both:
//!
//! | Field | Meaning |
//! |---|---|
//! | `line` | The start of the line, or all of it |
//! | `1`, `2`, `3` | Words after that, in this order. Several of one name make a list |
//! | `flag` | A flag |
//! | `count-d6` | How many d6 are rolled, so that `d6` can hold their total |
//! | `share-@3` | How often a combatant stands in word `2`, in place of the ticked ones |
//! | `input` | An [`Input`] as JSON, in place of all of the above |
//! | `then` | The page to go to afterwards, below the seat's base |
//! | any other | An option, unless it is empty |

use std::collections::BTreeMap;

use axum::extract::Query;
use axum::routing::{get, post};
use axum::{Form, Json, Router};
use rollwright_rules::Input;
use rollwright_script::{Completion, Error, Words};

use super::Visit;
use super::outcome::Outcome;
use crate::app::App;

/// Starts the name of a field that says how many dice of a size are rolled together.
pub(super) const COUNT: &str = "count-";
/// Starts the name of a field that says how many darts or rays a combatant gets.
pub(super) const SHARE: &str = "share-";

/// A form or a query, in order.
pub(super) type Fields = Vec<(String, String)>;

pub(super) fn routes() -> Router<App> {
    Router::new().route("/do", post(order)).route("/complete", get(complete))
}

/// The first value of a field, or nothing.
pub(super) fn field<'a>(fields: &'a [(String, String)], name: &str) -> &'a str {
    fields.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value)
}

async fn order(visit: Visit, Form(fields): Form<Fields>) -> Outcome {
    let outcome = match (field(&fields, "input"), words(field(&fields, "line"), &fields)) {
        ("", Ok(words)) => {
            visit.app.run_words(&visit.seat, words, visit.request_id.clone()).await.into()
        }
        ("", Err(error)) => Outcome::error(error),
        (json, _) => match serde_json::from_str::<Input>(json) {
            Ok(input) => visit.submit(input).await,
            Err(_) => Outcome::error("this page is out of date; load it again"),
        },
    };
    match field(&fields, "then") {
        path if path.starts_with('/') => outcome.then(visit.seat.url(path)),
        _ => outcome,
    }
}

/// A line with a form's other fields after it.
pub(super) fn words(line: &str, fields: &[(String, String)]) -> Result<Words, Error> {
    let mut words: Words = line.parse()?;
    let mut named: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (name, value) in fields.iter().filter(|(_, value)| !value.trim().is_empty()) {
        named.entry(name).or_default().push(value.trim().to_owned());
    }
    let shares = fields.iter().filter_map(|(name, count)| {
        Some(std::iter::repeat_n(
            name.strip_prefix(SHARE)?.to_owned(),
            count.parse::<u8>().ok()?.into(),
        ))
    });
    let shares: Vec<_> = shares.flatten().collect();
    if !shares.is_empty() {
        named.insert("2", shares);
    }
    // Digits sort before letters, so the words come before the flags.
    for (name, values) in named {
        match name {
            "line" | "then" | "input" => {}
            "1" | "2" | "3" => words.push(values),
            "flag" => values.into_iter().for_each(|flag| words.push(vec![flag])),
            _ if name.starts_with(COUNT) || name.starts_with(SHARE) => {}
            _ if is_die(name) => {
                let count = field(fields, &format!("{COUNT}{name}")).parse().unwrap_or(1);
                words.set(name, values.iter().map(|typed| faces(typed, count)).collect());
            }
            _ => words.set(name, values),
        }
    }
    Ok(words)
}

/// People call out the total of several dice, so one number that is at least `count` is dealt out
/// evenly among them.
fn faces(typed: &str, count: u16) -> String {
    match typed.parse::<u16>() {
        Ok(total) if (2..=total).contains(&count) => {
            let face = |index| total / count + u16::from(index < total % count);
            (0..count).map(|index| face(index).to_string()).collect::<Vec<_>>().join(",")
        }
        // A phone's number pad has no space, and may have no comma.
        _ => typed.replace('.', ","),
    }
}

/// Whether a field holds the faces of a die, as `d20` does.
pub(super) fn is_die(name: &str) -> bool {
    name.strip_prefix('d').is_some_and(|sides| sides.parse::<u16>().is_ok())
}

async fn complete(visit: Visit, Query(fields): Query<Fields>) -> Json<Vec<Completion>> {
    Json(visit.reading(|context| rollwright_script::complete(field(&fields, "line"), context)))
}
