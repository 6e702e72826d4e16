//! Hit points, dying and exhaustion.

mod damage;
mod dying;
mod healing;

pub(super) use damage::{Dealt, Hurt, Strike};
pub(super) use healing::heal_barred;
