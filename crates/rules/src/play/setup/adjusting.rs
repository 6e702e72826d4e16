//! Making a seated creature tougher or weaker.

use std::sync::Arc;

use crate::combatant::{Combatant, Life, Sheet};
use crate::content::{Adjustment, Problem};
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;

impl Play<'_> {
    pub(super) fn adjust(&mut self, at: At, by: Adjustment) -> Done {
        let it = &self[at];
        let Sheet::Creature(old) = &it.sheet else {
            return Err(Refusal::rule(&it.name, "is a character; edit the sheet").into());
        };
        if it.form.as_ref().is_some_and(|form| form.own_hp.is_some()) {
            return Err(Refusal::rule(&it.name, "has another creature's numbers for now").into());
        }
        let block = Arc::new(old.adjusted_by(by));
        if block.hp < 1 {
            let problem = Problem::new("hp", "would leave it with no hit points");
            return Err(Refusal::Invalid(vec![problem]).into());
        }
        self.validate_block(&block)?;
        self.change_keeping_wounds(at, |it| it.sheet = Sheet::Creature(block));
        Ok(())
    }

    /// Makes a change that may move the maximum. It keeps its wounds, but for those that would now
    /// drop it.
    pub(super) fn change_keeping_wounds(&mut self, at: At, change: impl FnOnce(&mut Combatant)) {
        let wounds = self[at].max_hp().saturating_sub(self[at].hp());
        change(&mut self.change(at));
        if self[at].life.is_up() {
            self.set_life(at, Life::with_hp(self[at].max_hp().saturating_sub(wounds).max(1)));
        }
    }
}
