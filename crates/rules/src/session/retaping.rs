//! What an amendment changes on the tape of its command.

use super::tape::{Tape, TapedRoll};
use crate::amendment::Amendment;
use crate::called::{Call, Called, RollKind};
use crate::dice::Faces;
use crate::refusal::Refusal;

impl Tape {
    /// Makes way for what an amendment calls.
    pub(super) fn amend(&mut self, amendment: &Amendment, new: Called) -> Result<(), Refusal> {
        // Each total is on the tape with its roll.
        let old = &mut self.called;
        (old.totals, old.totals_of, self.caller) = (Vec::new(), Vec::new(), None);
        let is_dropped = |id: &_| amendment.without.contains(id);
        let is_stale = |id: &_| new.saved.contains(id) || new.failed.contains(id) || is_dropped(id);
        old.saved.retain(|id| !is_stale(id));
        old.failed.retain(|id| !is_stale(id));
        old.saved.extend(&new.saved);
        old.failed.extend(&new.failed);
        old.healing = new.healing.or(old.healing);
        // The darts that were meant for someone else go to whoever takes them now.
        for roll in
            self.rolls.iter_mut().filter(|it| it.kind == RollKind::Damage && it.attack.is_none())
        {
            if roll
                .other
                .is_some_and(|id| is_dropped(&id) || amendment.target.is_some_and(|it| it != id))
            {
                let mut typed = Faces::default();
                for (sides, face, is_typed) in roll.dice.drain(..) {
                    if !is_typed || typed.push(sides, face).is_err() {
                        self.dice.push((roll.roller, sides, face));
                    }
                }
                self.supplies.push((roll.roller.map(|roller| vec![roller]), typed));
            }
        }
        let is_tested = new.outcome.is_some() || !new.totals.is_empty();
        if let Some(nth) = amendment.attack {
            let index = nth.checked_sub(1).and_then(|nth| self.attacks.get(nth));
            let attack = index.and_then(|index| self.rolls.get_mut(*index));
            let ruled =
                &mut attack.ok_or(Refusal::Table("that command made no such attack"))?.ruled;
            if is_tested {
                (ruled.total, ruled.outcome) = (new.totals.first().copied(), new.outcome);
            }
            ruled.amount = new.damage.or(ruled.amount.take());
            return Ok(());
        }
        for Call { total, outcome, amount, .. } in self.rolls.iter_mut().map(|roll| &mut roll.ruled)
        {
            total.take_if(|_| is_tested);
            outcome.take_if(|_| is_tested);
            amount.take_if(|_| new.damage.is_some());
        }
        if is_tested {
            (old.totals, old.outcome) = (new.totals, new.outcome);
        }
        (old.totals_of, old.damage) = (new.totals_of, new.damage.or(old.damage.take()));
        Ok(())
    }

    /// Puts faces in place of the first dice of their sizes, as for one that was mistyped. They
    /// are the newest word, so whatever was called for those rolls gives way.
    pub(super) fn replace_faces(&mut self, faces: &mut Faces) {
        let called = &mut self.called;
        (called.totals, called.totals_of) = Default::default();
        let mut attacks = Vec::new();
        for TapedRoll { kind, roller, attack, dice, said, ruled, .. } in &mut self.rolls {
            let before = faces.clone();
            dice.iter_mut()
                .for_each(|die| *die = faces.take(die.0).map_or(*die, |face| (die.0, face, true)));
            if *faces == before {
                continue;
            }
            (said.total, said.outcome, ruled.total, ruled.outcome) = Default::default();
            match kind {
                RollKind::Test(_) => {
                    called.outcome.take_if(|_| kind.is_attack());
                    called.saved.retain(|id| Some(*id) != *roller);
                    called.failed.retain(|id| Some(*id) != *roller);
                }
                RollKind::Damage => {
                    (called.damage, said.amount) = (None, None);
                    attacks.extend(*attack);
                }
                RollKind::Healing => (called.healing, said.amount) = (None, None),
                RollKind::Number => said.amount = None,
            }
        }
        for index in attacks {
            (self.rolls[index].said.amount, self.rolls[index].ruled.amount) = (None, None);
        }
    }
}
