//! Steps that heal, restore, or leave a chip.

use std::sync::Arc;

use super::act::{Act, Aim, Aims};
use crate::combatant::{Chip, Power};
use crate::content::{Effect, Formula, Modifier, Moment, Restore, Rule, Tag};
use crate::derived::{Breakdown, Concern, DamageRoll};
use crate::event::{Amount, Event, Spared};
use crate::play::vitals::heal_barred;
use crate::play::{At, Done, Play};
use crate::table::Table;
use crate::words::{Condition, Name};

impl Play<'_> {
    /// A heal on several targets rolls once, and not at all if none of them can be healed.
    pub(super) fn heal_step(&mut self, act: &mut Act<'_>, formula: &Formula, aims: &[Aim]) -> Done {
        let mut rolled: Option<Amount> = None;
        let patients = self.healable(act, aims);
        for &Aim { at, .. } in &patients {
            let roll = act.plain(self.table, formula, self.listens);
            let amount = match (&rolled, act.heals_most(self.table, at)) {
                (_, true) => self.roll_plain(act.credit, roll, "healing", true)?,
                (Some(amount), _) => amount.clone(),
                (None, _) => {
                    rolled.insert(self.roll_plain(act.credit, roll, "healing", false)?).clone()
                }
            };
            let extras = act.extra_healing(self.table, formula, at, self.listens);
            self.heal(at, act.name, &amount, extras, act.situation)?;
        }
        match patients.iter().find(|aim| aim.at != act.actor) {
            Some(other) if act.situation.tags.contains(Tag::Spell) => {
                self.fire(act.actor, &act.cue(Moment::Heals, Some(other.at))).map(drop)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn heal_to_half(
        &mut self,
        act: &mut Act<'_>,
        formula: &Formula,
        aims: &[Aim],
    ) -> Done {
        let mut patients = self.healable(act, aims);
        patients.sort_by_key(|aim| self[aim.at].hp());
        let mut left = self.roll_for(act, formula)?.max(0);
        for Aim { at, .. } in patients {
            let share = (self[at].max_hp() / 2 - self[at].hp()).clamp(0, left);
            left -= share;
            let amount = self.roll_plain(
                act.credit,
                act.plain(self.table, &share.into(), self.listens),
                "",
                false,
            )?;
            self.heal(at, act.name, &amount, Breakdown::default(), act.situation)?;
        }
        Ok(())
    }

    fn healable(&mut self, act: &Act<'_>, aims: &[Aim]) -> Aims {
        let can_be = |aim: &Aim| {
            heal_barred(&self[aim.at]).map(|why| self.spare(aim.at, act.name, why)).is_none()
        };
        aims.iter().copied().filter(can_be).collect()
    }

    /// Leaves the target at exactly the hit points that the step gives.
    pub(super) fn revive(&mut self, act: &Act<'_>, formula: &Formula, at: At) -> Done {
        if !self[at].life.is_dead() {
            self.spare(at, act.name, Spared::Living);
            return Ok(());
        }
        let mut roll = DamageRoll::new(false);
        roll.add(&act.scope(self.table).with_body(Some(&self[at])), formula, None);
        let hp = self.roll_plain(act.credit, roll, act.name, false)?.total;
        // A troll that gets up by itself was never dead.
        self.rise(at, hp, at != act.actor)
    }

    pub(super) fn temp_hp_step(&mut self, act: &Act<'_>, formula: &Formula, aims: &[Aim]) -> Done {
        let living: Aims =
            aims.iter().copied().filter(|aim| !self[aim.at].life.is_dead()).collect();
        if living.is_empty() {
            return Ok(());
        }
        let amount = self.roll_plain(
            act.credit,
            act.plain(self.table, formula, self.listens),
            act.name,
            false,
        )?;
        for Aim { at, .. } in living {
            let cast = act.cast.filter(|cast| self[at].chips.iter().any(|chip| chip.cast == *cast));
            self.grant_temp_hp(at, act.name, &amount, cast);
        }
        Ok(())
    }

    pub(super) fn exhaust(&mut self, act: &Act<'_>, levels: i8, at: At) -> Done {
        if levels > 0 && self[at].immunities().contains(Condition::Exhaustion) {
            self.spare(at, act.name, Spared::Immune(Name::default()));
        } else if levels > 0 || self[at].exhaustion > 0 {
            self.set_exhaustion(at, i32::from(self[at].exhaustion) + i32::from(levels))?;
        }
        Ok(())
    }

    pub(super) fn restore(&mut self, act: &Act<'_>, restore: &Restore, at: At) -> Done {
        let amount = u16::try_from(self.roll_for(act, &restore.amount)?.max(0)).unwrap_or(u16::MAX);
        let holder = &mut self[at];
        let (pool, amount) = match &restore.pool {
            Some(id) => {
                let uses = holder.uses(id);
                holder.set_uses_left(id, uses.left.saturating_add(amount));
                (
                    Some(
                        holder.profile().pool(id).map_or_else(|| id.title(), |it| it.name.clone()),
                    ),
                    holder.uses(id).left - uses.left,
                )
            }
            None => {
                let level = u8::try_from(amount).unwrap_or(0);
                let slots = holder.slots(level);
                if slots.left < slots.most {
                    holder.regain_slot(level);
                } else if restore.creates {
                    holder.create_slot(level);
                } else {
                    return Err(crate::refusal::Refusal::rule(
                        &holder.name,
                        "has spent no slot of that level",
                    )
                    .into());
                }
                (None, amount)
            }
        };
        self.tell(|play| Event::Restored { who: play.who(at), pool, amount });
        Ok(())
    }

    /// Leaves a chip that lasts as long as the action's duration, unless its effect says otherwise.
    pub(in crate::play) fn apply(
        &mut self,
        act: &mut Act<'_>,
        effect: &Arc<Effect>,
        at: At,
    ) -> Done {
        if self[at].life.is_dead() && at != act.actor {
            if act.is_first_test {
                self.spare(at, act.name, Spared::Dead);
            }
            return Ok(());
        }
        if **effect == **Condition::Prone.chip()
            && !self[at].immunities().contains(Condition::Prone)
        {
            return self.knock_prone(at);
        }
        act.read_dealt(Some(at));
        let mut chip = Chip {
            id: self.table.issue(),
            name: effect.chip_name(act.name),
            effect: self.with_rolled_max_hp(act, effect)?,
            origin: act.origin.clone(),
            source: Some(self[act.credit].id),
            cast: act.cast(self.table),
            sustained: act.sustained && effect.lasts.is_none(),
            tags: act.situation.tags & (Tag::Spell | Tag::Cantrip | Tag::Magical),
            power: act.power,
            choice: act.choice.cloned(),
            save: act.save,
            rounds_left: effect
                .lasts
                .map_or(act.rounds.filter(|_| !act.sustained), |span| span.rounds()),
            until: None,
            used: 0,
        };
        if act.is_instant && effect.lasts.is_none() && effect.until.is_none() {
            // What an instant spell leaves behind is no longer a spell, and cannot be dispelled.
            chip.tags -= Tag::Spell;
        }
        self.bind_to_turn(&mut chip, at);
        self.add_chip(at, chip)
    }

    /// A chip rolls the dice of a change to the maximum once, and keeps the number.
    fn with_rolled_max_hp(&mut self, act: &Act<'_>, effect: &Arc<Effect>) -> Done<Arc<Effect>> {
        let mut effect = Arc::clone(effect);
        for index in 0..effect.modifiers.len() {
            if let Modifier::MaxHp(amount) = &effect.modifiers[index].what
                && amount.has_dice()
            {
                let rolled = self.roll_for(act, amount)?;
                Arc::make_mut(&mut effect).modifiers[index].what = Modifier::MaxHp(rolled.into());
            }
        }
        Ok(effect)
    }
}

impl Act<'_> {
    pub(super) fn heals_most(&self, table: &Table, at: At) -> bool {
        let by_spell = self.situation.tags.contains(Tag::Spell)
            && table.combatants[self.credit].follows(Rule::HealsMost);
        by_spell || table.combatants[at].follows(Rule::HealedMost)
    }

    /// What the caster's features add for one target of a healing spell.
    pub(super) fn extra_healing(
        &self,
        table: &Table,
        formula: &Formula,
        at: At,
        explains: bool,
    ) -> Breakdown {
        let (mut extras, caster, mut situation) =
            (Breakdown::new(explains), &table.combatants[self.credit], self.situation);
        situation.tags.extend(formula.has_dice().then_some(Tag::Dice));
        if situation.tags.contains(Tag::Spell) {
            caster.fold(
                Concern::Healing,
                &situation,
                Some(&table.combatants[at]),
                |held, modifier| {
                    if let Modifier::Healing(amount) = modifier {
                        extras.add(
                            held.name,
                            caster
                                .scope(&Power { slot: self.power.slot, ..*held.power })
                                .fixed(amount),
                        );
                    }
                },
            );
        }
        extras
    }
}
