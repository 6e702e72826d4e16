//! What the browser is told after it posts a form.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use rollwright_rules::Override;
use serde::Serialize;

use crate::app::{Denial, Receipt, Status};

/// The answer to a form. After an error the browser keeps what was typed.
#[derive(Debug, Default, Serialize)]
pub(super) struct FormReply {
    #[serde(skip)]
    status: StatusCode,
    /// Shown in the form's `.error`, or else in a toast.
    error: Option<String>,
    /// Each field's name and what is wrong with it, shown beside the field.
    fields: Vec<(String, String)>,
    /// A button's label, and the field that it adds to send the form again.
    retry: Option<[String; 3]>,
    /// Shown in a toast when the log is out of sight.
    log: Vec<String>,
    /// Shown in a toast.
    said: Vec<String>,
    /// The page to go to.
    go: Option<String>,
}

/// What was read from a form, or the reply that says why it could not be.
pub(super) type Read<T> = Result<T, Box<FormReply>>;

/// A [`FormReply::error`] for a [`Read`].
pub(super) fn mistake(message: impl ToString) -> Box<FormReply> {
    FormReply::error(message).into()
}

impl FormReply {
    /// Something wrong with the form as a whole.
    pub(super) fn error(message: impl ToString) -> Self {
        let error = Some(message.to_string());
        Self { status: StatusCode::BAD_REQUEST, error, ..Self::default() }
    }

    /// Bad values, each with the name of its field.
    pub(super) fn invalid(fields: Vec<(String, String)>) -> Self {
        Self { fields, ..Self::error("nothing was changed; see what is marked.") }
    }

    /// Offers a button that sends the form again with a box ticked.
    pub(super) fn unless(self, label: &str, field: &str) -> Self {
        Self { retry: Some([label, field, "on"].map(str::to_owned)), ..self }
    }

    /// A success with several things to say.
    pub(super) fn listing(said: Vec<String>) -> Self {
        Self { said, ..Self::default() }
    }

    /// How something that is not a command went.
    pub(super) fn of<T>(result: Result<T, Denial>) -> Self {
        result.map_or_else(Self::from, |_| Self::default())
    }

    /// Leaves out the log, where the page itself shows what was done.
    pub(super) fn quietly(self) -> Self {
        Self { log: Vec::new(), ..self }
    }

    /// Says this in place of the log, unless the form failed.
    pub(super) fn saying(self, text: impl Into<String>) -> Self {
        Self { said: self.error.is_none().then(|| text.into()).into_iter().collect(), ..self }
    }

    /// Goes to a page, unless the form failed.
    pub(super) fn then(self, url: String) -> Self {
        Self { go: self.error.is_none().then_some(url), ..self }
    }
}

impl From<Denial> for FormReply {
    fn from(denial: Denial) -> Self {
        let retry = denial.overridden_by().and_then(override_field);
        Self { status: denial.status(), retry, ..Self::error(denial.reason()) }
    }
}

impl From<Result<Receipt, Denial>> for FormReply {
    fn from(result: Result<Receipt, Denial>) -> Self {
        match result {
            Ok(receipt) if receipt.status == Status::Waiting => Self::default(),
            Ok(receipt) if receipt.status == Status::Done => {
                Self { log: receipt.log, ..Self::default() }
            }
            Ok(receipt) => Self { said: receipt.log, ..Self::default() },
            Err(denial) => denial.into(),
        }
    }
}

impl IntoResponse for FormReply {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}

/// An override's label, and its field's name and value in a form for `/do`.
pub(super) fn override_field(by: Override) -> Option<[String; 3]> {
    let flag = |label: &str, flag: &str| Some([label, "flag", flag].map(str::to_owned));
    match by {
        Override::Free => flag("Do it anyway", "free"),
        Override::Anyway => flag("Do it anyway", "anyway"),
        Override::IgnoreArmor => flag("Ignore armor", "ignore-armor"),
        Override::IgnoreComponents => flag("Ignore components", "ignore-components"),
        Override::Level(level) => {
            Some([format!("Use a level {level} slot"), "level".into(), level.to_string()])
        }
        _ => None,
    }
}
