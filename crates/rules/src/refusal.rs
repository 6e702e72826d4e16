//! Why a command did not go through.

use crate::content::{Cost, Problem};
use crate::words::{Name, Unknown};

/// Why a command changed nothing.
///
/// The message is for someone who types commands: it says why, and names the override if there is
/// one. [`reason`](Self::reason) and [`overridden_by`](Self::overridden_by) give the two apart.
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
    #[error("{}; answer, or undo to cancel", self.reason())]
    Waiting(Vec<Name>),
    #[error("{who} cannot act ({why})")]
    CannotAct { who: Name, why: Name },
    #[error("{}; add `reaction` or `free`", self.reason())]
    OutOfTurn { who: Name },
    #[error("{}; add `free`", self.reason())]
    Spent { who: Name, cost: Cost },
    /// Another limit of the turn, which `free` lifts.
    #[error("{}; add `free`", self.reason())]
    NotNow { who: Name, rule: &'static str },
    #[error("{who} has no use of {what} left")]
    NoUses { who: Name, what: Name },
    #[error("{}{}", self.reason(), higher.map(|it| format!("; add `level={it}`")).unwrap_or_default())]
    NoSlot { who: Name, level: u8, higher: Option<u8> },
    #[error("{}; add `ignore-armor`", self.reason())]
    UntrainedArmor { who: Name },
    #[error("{}; add `ignore-components`", self.reason())]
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
    /// A limit on what an action is for or whom it reaches, which `anyway` lifts.
    #[error("{0}; add `anyway`")]
    Limited(String),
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
    /// [`Options::anyway`](crate::Options::anyway).
    Anyway,
}

impl Refusal {
    /// Whether the command itself is at fault, and not what the rules allow: it names something
    /// unknown, or has a value out of range.
    pub fn is_mistake(&self) -> bool {
        matches!(self, Self::Unknown(_) | Self::Invalid(_))
    }

    /// Why, with no advice on what to type: for a page, which offers the override as a button.
    pub fn reason(&self) -> String {
        match self {
            Self::Waiting(who) => format!("waiting for {}", who.join(", ")),
            Self::OutOfTurn { who } => format!("it is not {who}'s turn"),
            Self::Spent { who, cost } => format!("{who} has no {cost} left"),
            Self::NotNow { who, rule } => format!("{who} {rule}"),
            Self::Limited(reason) => reason.clone(),
            Self::NoSlot { who, level, .. } => format!("{who} has no level {level} slot left"),
            Self::UntrainedArmor { who } => {
                format!("{who} is not trained in the armor or shield worn, and cannot cast")
            }
            Self::NoComponent { who, spell, item } => {
                format!("{spell} needs {item}, which {who} does not carry")
            }
            _ => self.to_string(),
        }
    }

    /// The option that would get the command past this.
    pub fn overridden_by(&self) -> Option<Override> {
        match self {
            Self::OutOfTurn { .. } | Self::Spent { .. } | Self::NotNow { .. } => {
                Some(Override::Free)
            }
            Self::Limited(_) => Some(Override::Anyway),
            Self::UntrainedArmor { .. } => Some(Override::IgnoreArmor),
            Self::NoComponent { .. } => Some(Override::IgnoreComponents),
            Self::NoSlot { higher, .. } => higher.map(Override::Level),
            _ => None,
        }
    }

    pub(crate) fn rule(subject: &Name, rule: &'static str) -> Self {
        Self::Rule { subject: subject.clone(), rule }
    }

    pub(crate) fn away(who: &Name) -> Self {
        Self::rule(who, "is away")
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reason_is_the_message_without_its_advice() {
        // A name may itself look like advice.
        let who = || Name::new("Rook; add salt");
        let (spell, item) = (Name::new("Revivify"), Name::new("Diamond"));
        let cases = [
            (Refusal::Waiting(vec![who()]), "; answer, or undo to cancel"),
            (Refusal::OutOfTurn { who: who() }, "; add `reaction` or `free`"),
            (Refusal::Spent { who: who(), cost: Cost::Action }, "; add `free`"),
            (Refusal::NotNow { who: who(), rule: "has moved" }, "; add `free`"),
            (Refusal::Limited(who().into()), "; add `anyway`"),
            (Refusal::NoSlot { who: who(), level: 1, higher: Some(2) }, "; add `level=2`"),
            (Refusal::NoSlot { who: who(), level: 1, higher: None }, ""),
            (Refusal::UntrainedArmor { who: who() }, "; add `ignore-armor`"),
            (Refusal::NoComponent { who: who(), spell, item }, "; add `ignore-components`"),
            (Refusal::NameTaken(who()), ""),
        ];
        for (refusal, advice) in cases {
            let reason = refusal.reason();
            assert!(reason.contains("Rook; add salt") && !reason.contains('`'), "{reason}");
            assert_eq!(refusal.to_string(), reason + advice);
        }
    }
}
