//! The settling step, which ends every command so that no procedure can forget what follows from it.

use crate::combatant::{Chip, Combatant, CombatantId, Life, Power, TempHp};
use crate::content::Rule;
use crate::derived::Viewpoint;
use crate::event::{Ending, Event};
use crate::play::{At, Done, Play};
use crate::words::Condition;

impl Combatant {
    #[inline]
    fn may_be_unsettled(&self) -> bool {
        let is_bound = self.concentration.is_some() || self.form.is_some() || self.bond.is_some();
        is_bound
            || !self.chips.is_empty()
            || self.temp_hp.cast.is_some()
            || matches!(self.life, Life::Stable)
            || self.wakes_in.is_some()
            || self.is_over_max_hp()
    }
}

impl Play<'_> {
    /// Brings the table to rest. Those at 0 hit points lose their spells before anyone saves.
    #[inline]
    pub(in crate::play) fn settle(&mut self) -> Done {
        if let (false, [only]) = (self.unsettled, &self.hurt[..])
            && self[only.at].concentration.is_none()
        {
            self.hurt.clear();
        }
        if self.unsettled || !self.hurt.is_empty() { self.settle_all() } else { Ok(()) }
    }

    #[inline(never)]
    fn settle_all(&mut self) -> Done {
        while self.unsettled || !self.hurt.is_empty() {
            if std::mem::take(&mut self.unsettled) {
                // Chips can be written to suspend and wake one another without end.
                self.count_steps(1)?;
                let mut next = 0;
                while let Some(past) =
                    self.table.combatants[next..].iter().position(Combatant::may_be_unsettled)
                {
                    self.settle_one(next + past)?;
                    next += past + 1;
                }
            } else {
                self.save_concentration()?;
            }
        }
        Ok(())
    }

    fn settle_one(&mut self, at: At) -> Done {
        self.end_what_has_lapsed(at)?;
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
        (0..self[at].chips.len()).for_each(|index| self.bring_up_to_date(at, index));
        let holds = |cast| self[at].chips.iter().any(|chip| chip.cast == cast);
        let form_ends = self[at].form.as_ref().is_some_and(|form| {
            !holds(form.cast) || (form.lends_hp && self[at].temp_hp.amount == 0)
        });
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
        if self[at].is_over_max_hp() {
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
        let is_held = (chip.effect.held && !chip.effect.aura)
            || condition.is_some_and(|it| self[at].rules_of(*it).held);
        let holds = |id| {
            !self.is_leaving(id) && self.table.combatant(id).is_some_and(|source| source.can_act())
        };
        let (effect, status) = (&chip.effect, &self[at].derived.status);
        let has_lapsed = || {
            let viewpoint = Viewpoint::of(&self[at], self.source_of(chip), &chip.power, Some(chip));
            !viewpoint
                .among(&self.table.combatants)
                .holds(&effect.so_long_as, &self.table.situation())
        };
        let is_deserted = || self.source_of(chip).is_none_or(|it| it.life.is_dead());
        if chip.sustained && self.table.concentrating_on(chip.cast).is_none() {
            Some(Ending::SpellEnded)
        } else if chip
            .source
            .is_some_and(|id| (is_held && !holds(id)) || (effect.aura && is_deserted()))
        {
            Some(Ending::SourceGone)
        } else if !effect.so_long_as.is_empty() && has_lapsed() {
            Some(Ending::Lapsed)
        } else if self.lacks_item_for(at, chip) {
            Some(Ending::ItemGone)
        } else {
            condition
                .is_some_and(|it| (status.immune_to - status.suspends).contains(*it))
                .then_some(Ending::Immune)
        }
    }

    fn source_of(&self, chip: &Chip) -> Option<&Combatant> {
        self.table.combatant(chip.source.filter(|id| !self.is_leaving(*id))?)
    }

    /// Suspends a chip or wakes it, and gives an aura its source's present modifier.
    fn bring_up_to_date(&mut self, at: At, index: usize) {
        let chip = &self[at].chips[index];
        let source = chip.effect.aura.then(|| self.source_of(chip)).flatten();
        let modifier = (source.zip(chip.power.ability))
            .map_or(chip.power.modifier, |(source, ability)| source.scores().modifier(ability));
        let suspends = self[at].derived.status.suspends;
        let suspended = chip.effect.conditions.first().is_some_and(|it| suspends.contains(*it))
            || source.is_some_and(|it| {
                it.away
                    || it.conditions().contains(Condition::Unconscious)
                    || (chip.effect.held && !it.can_act())
            });
        if (modifier, suspended) == (chip.power.modifier, chip.suspended) {
            return;
        }
        let before = chip.clone();
        self.change(at).chips[index] =
            Chip { suspended, power: Power { modifier, ..before.power }, ..before.clone() };
        if suspended != before.suspended {
            self.note_chip(at, &before);
            self.tell(|play| Event::ChipSuspended {
                who: play.holder_of(at, &before),
                chip: before.full_name(),
                suspended,
            });
        }
    }

    /// Whether the weapon that a chip is on has been parted with, or the item that it needs is off.
    fn lacks_item_for(&self, at: At, chip: &Chip) -> bool {
        let is_off = |item| {
            let source = chip.source.and_then(|id| self.table.combatant(id));
            source.is_some_and(|it| it.inventory.slots_of(item).next().is_none())
        };
        chip.weapon.as_ref().is_some_and(|it| !self[at].has_weapon(it))
            || chip.effect.while_equipped.as_ref().is_some_and(is_off)
    }

    pub(in crate::play) fn is_leaving(&self, id: CombatantId) -> bool {
        self.leaving.contains(&id)
    }

    /// Whether it is past harm, or leaving.
    #[inline]
    pub(in crate::play) fn is_gone(&self, at: At) -> bool {
        self.is_past_harm(at) || self.is_leaving(self[at].id)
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
