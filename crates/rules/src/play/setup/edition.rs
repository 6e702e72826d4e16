//! Changing the campaign's edition, and Inspiration, which each edition plays its own way.

use crate::combatant::{Chip, INSPIRATION};
use crate::content::Group;
use crate::event::{Ending, Event};
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::words::{Edition, Id, TableRule, Word};

impl Play<'_> {
    pub(in crate::play) fn set_edition(&mut self, edition: Edition) -> Done {
        let before = self.table.edition();
        if edition != before && self.table.fight().is_some() {
            return Err(Refusal::Table("the edition cannot change during a fight").into());
        }
        self.tell(|_| Event::EditionSet { edition });
        for &rule in TableRule::ALL {
            let on = rule.is_on_in(edition);
            if on != rule.is_on_in(before) && on != self.table.rule(rule) {
                self.set_rule(rule, on)?;
            }
        }
        self.table.change_edition(self.library, edition);
        self.everyone().for_each(|at| self.renew_standard_chips(at));
        self.unsettled = true;
        self.fit_to_ladder()
    }

    /// A chip keeps its own copy of its rules, but these follow the campaign.
    pub(super) fn renew_standard_chips(&mut self, at: At) {
        for index in 0..self[at].chips.len() {
            let chip = &self[at].chips[index];
            let renewed = (chip.effect.group == Group::Standard)
                .then(|| self.shelves().condition(&Id::new(&chip.name)).cloned());
            if let Some(effect) = renewed.flatten() {
                let chip = &mut self.change(at).chips[index];
                (chip.name, chip.effect) = (effect.name.clone(), effect);
            }
        }
    }

    pub(super) fn set_inspiration(&mut self, at: At, on: bool) -> Done {
        if !on {
            return self.end_chips(at, Ending::Removed, Chip::is_inspiration).map(drop);
        }

        let effect = self.condition_named(at, &Id::new(INSPIRATION))?;
        let chip = Chip::new(self.table.issue(), "", effect);
        self.add_chip(at, chip)
    }
}
