//! Steps that heal, revive, or grant temporary hit points.

use crate::combatant::Power;
use crate::content::{Formula, Modifier, Moment, Rule, Tag, Way};
use crate::derived::{Breakdown, Concern, DamageRoll};
use crate::event::{Amount, Spared};
use crate::play::acting::context::{ActionContext, StepTargets, Target};
use crate::play::rolls::RollFor;
use crate::play::vitals::heal_barred;
use crate::play::{At, Done, Play};
use crate::table::Table;

impl Play<'_> {
    /// A heal on several targets rolls once, and not at all if none of them can be healed.
    pub(super) fn heal_step(
        &mut self,
        context: &mut ActionContext<'_>,
        formula: &Formula,
        targets: &[Target],
    ) -> Done {
        let (what, mut rolled) = (RollFor::healing(context.credit, context.name), None::<Amount>);
        let patients = self.healable(context, targets);
        for &Target { at, .. } in &patients {
            let roll = context.plain(self.table, formula, self.listens);
            let amount = match (&rolled, context.heals_most(self.table, at)) {
                (_, true) => self.roll_plain(what, roll, true)?,
                (Some(amount), _) => amount.clone(),
                (None, _) => rolled.insert(self.roll_plain(what, roll, false)?).clone(),
            };
            let extras = match amount.called {
                true => Breakdown::default(),
                false => context.extra_healing(self.table, formula, at, self.listens),
            };
            self.heal(at, context.name, &amount, extras, context.situation)?;
        }
        match patients.iter().find(|target| target.at != context.actor) {
            Some(other) if context.situation.tags.contains(Tag::Spell) => {
                self.fire(context.actor, &context.cue(Moment::Heals, Some(other.at))).map(drop)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn heal_to_half(
        &mut self,
        context: &mut ActionContext<'_>,
        formula: &Formula,
        targets: &[Target],
    ) -> Done {
        let mut patients = self.healable(context, targets);
        patients.sort_by_key(|target| self[target.at].hp());
        let mut left = self.roll_for(context, formula)?.max(0);
        for Target { at, .. } in patients {
            let share = (self[at].max_hp() / 2 - self[at].hp()).clamp(0, left);
            left -= share;
            let amount = self.roll_plain(
                RollFor::number(context.credit, ""),
                context.plain(self.table, &share.into(), self.listens),
                false,
            )?;
            self.heal(at, context.name, &amount, Breakdown::default(), context.situation)?;
        }
        Ok(())
    }

    fn healable(&mut self, context: &ActionContext<'_>, targets: &[Target]) -> StepTargets {
        let can_be = |target: &Target| {
            heal_barred(&self[target.at])
                .map(|why| self.spare(target.at, context.name, why))
                .is_none()
        };
        targets.iter().copied().filter(can_be).collect()
    }

    /// Leaves the target at exactly the hit points that the step gives.
    pub(super) fn revive(
        &mut self,
        context: &ActionContext<'_>,
        formula: &Formula,
        at: At,
    ) -> Done {
        if !self[at].life.is_dead() {
            self.spare(at, context.name, Spared::Living);
            return Ok(());
        }
        // To get up by itself is to regain hit points.
        if let Some(why) = self[at].reason_for(Rule::NoHealing).filter(|_| at == context.actor) {
            self.spare(at, context.name, Spared::Blocked(why));
            return Ok(());
        }
        let mut roll = DamageRoll::new(false);
        roll.add(&context.scope(self.table).with_body(Some(&self[at])), formula, None);
        let hp = self.roll_plain(RollFor::number(context.credit, context.name), roll, false)?.total;
        // A troll that gets up by itself was never dead.
        self.rise(at, hp, at != context.actor)
    }

    pub(super) fn temp_hp_step(
        &mut self,
        context: &ActionContext<'_>,
        formula: &Formula,
        targets: &[Target],
    ) -> Done {
        let living: StepTargets =
            targets.iter().copied().filter(|target| !self[target.at].life.is_dead()).collect();
        if living.is_empty() {
            return Ok(());
        }
        let mut amount = self.roll_plain(
            RollFor { is_own: true, ..RollFor::number(context.credit, context.name) },
            context.plain(self.table, formula, self.listens),
            false,
        )?;
        amount.total = amount.total.max(0);
        for Target { at, .. } in living {
            let cast =
                context.cast.filter(|cast| self[at].chips.iter().any(|chip| chip.cast == *cast));
            self.grant_temp_hp(at, context.name, &amount, cast);
        }
        Ok(())
    }
}

impl ActionContext<'_> {
    pub(in crate::play) fn heals_most(&self, table: &Table, at: At) -> bool {
        let (healer, target) = (&table.combatants[self.credit], &table.combatants[at]);
        [(healer, target, Way::Given), (target, healer, Way::Taken)].into_iter().any(
            |(holder, other, way)| {
                let fits =
                    |it: &Modifier| matches!(it, Modifier::BestHealing(ways) if ways.contains(way));
                holder.has_modifier(Concern::BestHealing, &self.situation, other, fits)
            },
        )
    }

    /// What the caster's features add for one target of a healing spell.
    pub(in crate::play) fn extra_healing(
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
