//! Why a request changed nothing, in words that are safe for whoever sent it.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use rollwright_rules::{Override, Refusal};
use serde::Serialize;

use crate::store::StoreError;

/// Why a request changed nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Denial {
    /// It came with no key, or with one that opens no seat.
    #[error(
        "this link opens no seat at the table; scan your code again, or ask the GM for a new one"
    )]
    Unseated,
    /// The seat may not do it.
    #[error("{0}")]
    Forbidden(&'static str),
    /// It is malformed, names something unknown, or has a value out of range.
    #[error("{0}")]
    Mistake(String),
    /// The rules do not allow it.
    #[error(transparent)]
    Refused(Refusal),
    /// It cannot be done, and nothing that the seat could add would change that.
    #[error("{0}")]
    Barred(String),
    /// The table is no longer as its sender saw it.
    #[error("{0}")]
    MovedOn(String),
    /// No page or route has this path.
    #[error("there is no such page")]
    NotFound,
    /// Its body has more than this many bytes.
    #[error("a request can be at most {} KiB", .0 >> 10)]
    TooLarge(usize),
    /// There have been too many.
    #[error("{0}")]
    TooMany(&'static str),
    /// The data folder failed.
    #[error("nothing was changed: {0}")]
    Store(StoreError),
    /// The program failed.
    #[error("Rollwright hit a fault of its own and went back to what is saved; please report this")]
    Fault,
}

/// The body of every error from the API.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Reason {
    /// What went wrong, as a sentence for a person.
    #[schema(example = "it is not Rook's turn; add `reaction` or `free`")]
    pub error: String,
}

impl Denial {
    pub(crate) const GM_ONLY: Self = Self::Forbidden("only the GM can do that");

    /// The HTTP status that stands for it.
    pub fn status(&self) -> StatusCode {
        match self {
            Self::Unseated => StatusCode::UNAUTHORIZED,
            Self::Forbidden(_) => StatusCode::FORBIDDEN,
            Self::Mistake(_) => StatusCode::BAD_REQUEST,
            Self::Refused(_)
            | Self::Barred(_)
            | Self::MovedOn(_)
            | Self::Store(StoreError::Newer { .. }) => StatusCode::CONFLICT,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooMany(_) => StatusCode::TOO_MANY_REQUESTS,
            Self::Store(_) => StatusCode::INSUFFICIENT_STORAGE,
            Self::Fault => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }

    /// The option that would get the command through, if the seat may use it.
    pub fn overridden_by(&self) -> Option<Override> {
        if let Self::Refused(refusal) = self { refusal.overridden_by() } else { None }
    }

    /// What went wrong, without the command words that would get past it.
    pub fn reason(&self) -> String {
        if let Self::Refused(refusal) = self { refusal.reason() } else { self.to_string() }
    }
}

/// A refusal as the GM hears it.
impl From<Refusal> for Denial {
    fn from(refusal: Refusal) -> Self {
        if refusal.is_mistake() {
            Self::Mistake(refusal.to_string())
        } else {
            Self::Refused(refusal)
        }
    }
}

impl From<StoreError> for Denial {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Missing { .. } | StoreError::Namesakes(..) | StoreError::Open => {
                Self::Mistake(error.to_string())
            }
            _ => Self::Store(error),
        }
    }
}

impl IntoResponse for Denial {
    fn into_response(self) -> Response {
        let challenge =
            matches!(self, Self::Unseated).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        let reason = Reason { error: self.to_string() };
        // The extension lets a browser be given a page in its place.
        (self.status(), challenge, Extension(reason.clone()), Json(reason)).into_response()
    }
}
