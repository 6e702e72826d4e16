//! The settling step, which ends every command so that no procedure can forget what follows from it.

use crate::combatant::{Chip, Combatant, CombatantId, Life, TempHp};
use crate::content::Rule;
use crate::event::{Ending, Event};
use crate::play::{At, Done, Play};

impl Play<'_> {
    /// Brings the table to rest. Those at 0 hit points lose their spells before anyone saves.
    #[inline(always)]
    pub(in crate::play) fn settle(&mut self) -> Done {
        if self.unsettled || !self.hurt.is_empty() { self.settle_all() } else { Ok(()) }
    }

    #[inline(never)]
    fn settle_all(&mut self) -> Done {
        while self.unsettled || !self.hurt.is_empty() {
            if std::mem::take(&mut self.unsettled) {
                for at in self.everyone() {
                    self.settle_one(at)?;
                }
            } else {
                self.save_concentration()?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn settle_one(&mut self, at: At) -> Done {
        let it = &self[at];
        let is_bound = it.concentration.is_some() || it.form.is_some() || it.bond.is_some();
        if is_bound || !it.chips.is_empty() || it.temp_hp.cast.is_some() {
            self.end_what_has_lapsed(at)?;
        }
        if self[at].life == Life::Stable || self[at].wakes_in.is_some() {
            self.time_waking(at)?;
        }
        self.cap_hp(at);
        Ok(())
    }

    fn end_what_has_lapsed(&mut self, at: At) -> Done {
        let it = &self[at];
        if it.concentration.is_some()
            && (!it.can_act() || it.follows(Rule::NoSpells) || self.is_leaving(it.id))
        {
            self.end_concentration(at, Ending::Helpless)?;
        }
        while let Some((id, why)) =
            self[at].chips.iter().find_map(|chip| Some((chip.id, self.orphaned(at, chip)?)))
        {
            self.end_chip(at, id, why)?;
        }
        let holds = |cast| self[at].chips.iter().any(|chip| chip.cast == cast);
        let form_ends = self[at].form.as_ref().is_some_and(|form| !holds(form.cast));
        if self[at].temp_hp.cast.is_some_and(|cast| !holds(cast)) {
            self.change(at).temp_hp = TempHp::default();
        }
        if form_ends {
            self.revert(at)?;
        }
        let sustained_by = self[at].bond.as_ref().and_then(|bond| bond.sustained_by);
        // A conjured creature vanishes with its spell, or at 0 hit points.
        let is_over = |cast| self[at].life.is_dead() || self.table.concentrating_on(cast).is_none();
        if sustained_by.is_some_and(is_over) {
            self.dismiss(at);
        }
        Ok(())
    }

    #[inline]
    fn cap_hp(&mut self, at: At) {
        if self[at].hp() > 1 && self[at].hp() > self[at].max_hp() {
            let hp = self[at].max_hp();
            match &mut self.change(at).life {
                Life::Dead { hp: at_death, .. } => *at_death = hp.unsigned_abs(),
                life => *life = Life::with_hp(hp),
            }
        }
    }

    /// Why a chip can no longer stand.
    fn orphaned(&self, at: At, chip: &Chip) -> Option<Ending> {
        let condition = chip.effect.conditions.first();
        let is_held = chip.effect.held || condition.is_some_and(|it| self[at].rules_of(*it).held);
        let holds = |id| {
            !self.is_leaving(id) && self.table.combatant(id).is_some_and(|source| source.can_act())
        };
        if chip.sustained && self.table.concentrating_on(chip.cast).is_none() {
            Some(Ending::SpellEnded)
        } else if is_held && chip.source.is_some_and(|source| !holds(source)) {
            Some(Ending::SourceGone)
        } else {
            condition
                .is_some_and(|it| self[at].immunities().contains(*it))
                .then_some(Ending::Immune)
        }
    }

    pub(in crate::play) fn is_leaving(&self, id: CombatantId) -> bool {
        self.leaving.contains(&id)
    }

    /// Marks a combatant to leave the table when the command ends.
    pub(in crate::play) fn dismiss(&mut self, at: At) {
        if !self.is_leaving(self[at].id) {
            self.leaving.push(self[at].id);
            self.unsettled = true;
            self.tell(|play| Event::Left { who: play.who(at) });
        }
    }

    /// Takes those who are leaving off the table, after passing the turn on if it is theirs.
    pub(in crate::play) fn see_off(&mut self) -> Done {
        self.pass_turn_of_absent()?;
        let leaving = std::mem::take(&mut self.leaving);
        let gone = self.table.combatants.iter().filter(|it| leaving.contains(&it.id));
        let xp = gone.map(Combatant::xp_owed).fold(0, u32::saturating_add);
        self.table.scene.fight.iter_mut().for_each(|fight| fight.xp = fight.xp.saturating_add(xp));
        self.table.combatants.retain(|it| !leaving.contains(&it.id));
        self.leave_order(&leaving)
    }
}
