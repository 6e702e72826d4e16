//! `/do`, where controls and the command bar post, and the bar's completions.

use axum::extract::Query;
use axum::routing::{get, post};
use axum::{Json, Router};
use rollwright_rules::{Command, Input};
use rollwright_script::Completion;

use super::{Form, Stamped, request};
use crate::app::App;
use crate::pages::Visit;
use crate::pages::fields::{Fields, field};
use crate::pages::reply::{FormReply, Read};

pub(in crate::pages) fn routes() -> Router<App> {
    Router::new().route("/do", post(act)).route("/complete", get(complete))
}

/// `then`, in the form or the query, is the page to go to afterwards, below the seat's base.
async fn act(
    visit: Visit,
    Query(query): Query<Fields>,
    axum::Form(fields): axum::Form<Fields>,
) -> FormReply {
    let mut form = Form::new([query, fields].concat());
    let then = form.take("then").filter(|path| path.starts_with('/'));
    let outcome = match form.take("control") {
        Some(control) => follow(&visit, &control, form).await.unwrap_or_else(|refused| *refused),
        None => run_line(&visit, form).await,
    };
    match then {
        Some(path) => outcome.then(visit.seat.url(&path)),
        None => outcome,
    }
}

async fn follow(visit: &Visit, control: &str, form: Form) -> Read<FormReply> {
    let Stamped { control, made_for } = serde_json::from_str(control)
        .map_err(|_| FormReply::error("this page is out of date; load it again"))?;
    let request = request::read(visit, control, form)?;
    // The page itself shows whose turn it is.
    let is_shown = request.input == Input::Command(Command::Next);
    let outcome = visit.submit_for(request, made_for).await;
    Ok(if is_shown { outcome.quietly() } else { outcome })
}

/// An override's button adds its field to the line.
async fn run_line(visit: &Visit, mut form: Form) -> FormReply {
    match form.take("line").unwrap_or_default().parse() {
        Ok(words) => {
            let words = form.rest_onto(words);
            visit.app.run_words(&visit.seat, words, visit.request_id.clone()).await.into()
        }
        Err(error) => FormReply::error(error),
    }
}

async fn complete(visit: Visit, Query(fields): Query<Fields>) -> Json<Vec<Completion>> {
    Json(visit.reading(|context| rollwright_script::complete(field(&fields, "line"), context)))
}
