//! Why a command did not go through.

use crate::content::{Cost, Problem};
use crate::words::{Name, Unknown};

/// Why a command changed nothing. The message says why, and names the override if there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what its fields are")]
pub enum Refusal {
    /// A name that fits nothing.
    #[error(transparent)]
    Unknown(#[from] Unknown),
    /// Values out of range, each with its field.
    #[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("; "))]
    Invalid(Vec<Problem>),
    #[error("that combatant is no longer at the table")]
    Gone,
    #[error("someone at the table is already called {0}")]
    NameTaken(Name),
    #[error("there can be at most {most} {what}")]
    Limit { what: &'static str, most: usize },
    #[error("waiting for {}; answer, or undo to cancel", .0.join(", "))]
    Waiting(Vec<Name>),
    #[error("{who} cannot act ({why})")]
    CannotAct { who: Name, why: Name },
    #[error("it is not {who}'s turn; add `reaction` or `free`")]
    OutOfTurn { who: Name },
    #[error("{who} has no {cost} left; add `free`")]
    Spent { who: Name, cost: Cost },
    /// Another limit of the turn, which `free` lifts.
    #[error("{who} {rule}; add `free`")]
    NotNow { who: Name, rule: &'static str },
    #[error("{who} has no use of {what} left")]
    NoUses { who: Name, what: Name },
    #[error("{who} has no level {level} slot left{}", higher.map(|it| format!("; add `level={it}`")).unwrap_or_default())]
    NoSlot { who: Name, level: u8, higher: Option<u8> },
    #[error(
        "{who} is not trained in the armor or shield worn, and cannot cast; add `ignore-armor`"
    )]
    UntrainedArmor { who: Name },
    #[error("{spell} needs {item}, which {who} does not carry; add `ignore-components`")]
    NoComponent { who: Name, spell: Name, item: Name },
    #[error("{who} does not have {what}")]
    Lacks { who: Name, what: Name },
    #[error("{what} takes at most {most} {}", if *most == 1 { "target" } else { "targets" })]
    TooManyTargets { what: Name, most: u16 },
    /// Anything else that the rules do not allow of a combatant, an item or a spell.
    #[error("{subject} {rule}")]
    Rule { subject: Name, rule: &'static str },
    /// Something that the state of the table does not allow.
    #[error("{0}")]
    Table(&'static str),
}

/// The option that gets a command past its [`Refusal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Override {
    /// [`Options::free`](crate::Options::free).
    Free,
    /// [`Options::ignore_armor`](crate::Options::ignore_armor).
    IgnoreArmor,
    /// [`Options::ignore_components`](crate::Options::ignore_components).
    IgnoreComponents,
    /// [`Options::level`](crate::Options::level).
    Level(u8),
}

impl Refusal {
    /// Whether the command itself is at fault, and not what the rules allow: it names something
    /// unknown, or has a value out of range.
    pub fn is_mistake(&self) -> bool {
        matches!(self, Self::Unknown(_) | Self::Invalid(_))
    }

    /// The option that would get the command past this.
    pub fn overridden_by(&self) -> Option<Override> {
        match self {
            Self::OutOfTurn { .. } | Self::Spent { .. } | Self::NotNow { .. } => {
                Some(Override::Free)
            }
            Self::UntrainedArmor { .. } => Some(Override::IgnoreArmor),
            Self::NoComponent { .. } => Some(Override::IgnoreComponents),
            Self::NoSlot { higher, .. } => higher.map(Override::Level),
            _ => None,
        }
    }

    pub(crate) fn rule(subject: &Name, rule: &'static str) -> Self {
        Self::Rule { subject: subject.clone(), rule }
    }

    pub(crate) fn unless_sound(mut problems: Vec<Problem>) -> Result<(), Self> {
        problems.dedup();
        if problems.is_empty() { Ok(()) } else { Err(Self::Invalid(problems)) }
    }
}

/// Why [`execute`](crate::execute) stopped before the end of a command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    /// The host lacks an answer. Run the command again from the same state once it has one.
    #[error("waiting for an answer")]
    Waiting,
    /// The command is refused.
    #[error(transparent)]
    Refused(Box<Refusal>),
}

impl<T: Into<Refusal>> From<T> for Halt {
    #[cold]
    fn from(refusal: T) -> Self {
        Self::Refused(Box::new(refusal.into()))
    }
}
