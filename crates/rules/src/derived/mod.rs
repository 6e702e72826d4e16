//! Numbers that are computed and never stored. Each is one fold over a combatant's effects, which
//! gives the number and, when asked, its parts.

mod breakdown;
mod conditions;
mod d20;
mod damage;
mod defense;
mod effects;
mod guard;
mod reach;
mod scale;
mod scope;
mod status;
mod steady;
mod ticks;

pub use breakdown::{Breakdown, Part};
pub(crate) use conditions::ConditionRules;
pub(crate) use d20::{RULED, TestKind, ToHit};
pub use d20::{Rider, Slant, Test};
pub use damage::{DamageDice, DamageGroup, DamageRoll, Defense};
pub(crate) use effects::{Concern, Held};
pub(crate) use guard::{Situation, Viewpoint};
use scale::Scale;
pub(crate) use scope::Scope;
pub(crate) use status::{Status, changed_scores};
