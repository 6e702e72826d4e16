//! Hit points, dying and exhaustion.

mod damage;
mod dying;
mod healing;

pub(super) use damage::{DamageSource, Dealt, Hurt};
pub(super) use healing::heal_barred;
