//! Steps that deal damage.

use smallvec::SmallVec;

use crate::content::{Darts, Formula, Rule, Tag};
use crate::derived::{DamageRoll, Situation};
use crate::event::Spared;
use crate::play::acting::context::{ActionContext, Target};
use crate::play::rolls::Amounts;
use crate::play::vitals::DamageSource;
use crate::play::{At, Done, Play};
use crate::table::Table;
use crate::words::Name;

impl Play<'_> {
    pub(super) fn damage_step(
        &mut self,
        context: &mut ActionContext<'_>,
        damage: &Formula,
        targets: &[Target],
    ) -> Done {
        let situation = context.situation;
        let roll = context.spell_damage(self.table, damage, &situation, self.listens);
        let hits: SmallVec<[_; 4]> = targets
            .iter()
            .map(|target| (target.at, context.damage_source(&situation, 0)))
            .collect();
        self.deal(context, &roll, &hits)
    }

    /// Each dart is rolled by itself, and all those on one target land as one hit.
    pub(super) fn darts_step(
        &mut self,
        context: &mut ActionContext<'_>,
        darts: &Darts,
        targets: &[Target],
    ) -> Done {
        let situation = context.situation;
        let source = context.damage_source(&situation, 0);
        let mut hits: SmallVec<[(At, Amounts); 2]> = SmallVec::new();
        for Target { at, .. } in
            context.deal_out(context.scope(self.table).count(&darts.count), targets)
        {
            let roll = context.spell_damage(self.table, &darts.damage, &situation, self.listens);
            if self.is_past_harm(at) {
                continue;
            }
            let amounts = self.roll_damage(context, &roll)?;
            let Some((_, earlier)) = hits.iter_mut().find(|(hit, _)| *hit == at) else {
                hits.push((at, amounts));
                continue;
            };
            for ((_, sum), (_, dart)) in earlier.iter_mut().zip(amounts) {
                sum.include(dart);
            }
        }
        context.dealt.clear();
        hits.iter().try_for_each(|(at, amounts)| self.land_damage(context, *at, amounts, &source))
    }

    /// Rolls damage once for all its targets. Damage that nobody would take is not rolled.
    #[inline(always)]
    pub(super) fn deal(
        &mut self,
        context: &mut ActionContext<'_>,
        roll: &DamageRoll,
        hits: &[(At, DamageSource<'_>)],
    ) -> Done {
        context.dealt.clear();
        context.power.dealt = 0;
        if !hits.iter().any(|(at, source)| self.could_take(*at, roll, source)) {
            for (at, _) in hits.iter().filter(|_| !roll.groups.is_empty()) {
                let why = if self.is_past_harm(*at) {
                    Spared::Dead
                } else {
                    Spared::Immune(Name::default())
                };
                self.spare(*at, context.name, why);
            }
            return Ok(());
        }
        let amounts = self.roll_damage(context, roll)?;
        for (at, source) in hits {
            self.land_damage(context, *at, &amounts, source)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn roll_damage(&mut self, context: &mut ActionContext<'_>, roll: &DamageRoll) -> Done<Amounts> {
        context.empowers = false;
        let most = context.deals_most(self.table);
        self.roll_groups(context.credit, roll, "damage", most)
    }

    #[inline(always)]
    fn land_damage(
        &mut self,
        context: &mut ActionContext<'_>,
        at: At,
        amounts: &Amounts,
        source: &DamageSource<'_>,
    ) -> Done {
        for &(kind, part) in &self.damage(at, amounts, source)? {
            context.dealt.push((at, kind, part));
        }
        Ok(())
    }
}

impl<'a> ActionContext<'a> {
    /// Whether its damage dice show their highest face.
    #[inline]
    pub(in crate::play) fn deals_most(&self, table: &Table) -> bool {
        self.situation.tags.contains(Tag::Spell)
            && table.combatants[self.credit].follows(Rule::MaxSpellDamage)
    }

    pub(in crate::play) fn damage_source<'s>(
        &self,
        situation: &'s Situation<'s>,
        halved: u8,
    ) -> DamageSource<'s>
    where
        'a: 's,
    {
        DamageSource { by: Some(self.credit), cause: self.name, situation, halved }
    }

    /// Damage that no attack roll carries. Inside a critical hit its dice double too.
    pub(in crate::play) fn spell_damage(
        &self,
        table: &Table,
        damage: &Formula,
        situation: &Situation<'_>,
        explains: bool,
    ) -> DamageRoll {
        let mut roll = self.plain(table, damage, explains);
        self.empower(table, &mut roll, situation);
        if situation.tags.contains(Tag::Critical) {
            roll.multiply_dice(2);
        }
        roll
    }
}
