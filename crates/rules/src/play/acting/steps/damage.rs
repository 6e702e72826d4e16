//! Steps that deal damage.

use smallvec::SmallVec;

use crate::content::{Darts, Formula, Tag};
use crate::derived::{DamageRoll, Situation};
use crate::event::{Event, Spared};
use crate::host::Need;
use crate::play::acting::context::{ActionContext, Target};
use crate::play::rolls::{Amounts, RollFor};
use crate::play::vitals::DamageSource;
use crate::play::{At, Done, Play};
use crate::table::Table;
use crate::words::{DamageType, Name, Set};

impl Play<'_> {
    pub(super) fn damage_step(
        &mut self,
        context: &mut ActionContext<'_>,
        damage: &Formula,
        targets: &[Target],
    ) -> Done {
        // What is called is all of it, but for what a further save brings.
        let is_called = |target: &Target| context.called_on.contains(&target.at);
        if !context.called_on.is_empty()
            && targets.iter().all(is_called)
            && !(context.has_hit && context.save.is_some())
        {
            return Ok(());
        }
        let situation = context.situation;
        // A tougher creature does not hurt itself the more.
        let adjusts = targets.iter().any(|target| target.at != context.dealer);
        let roll = context.damage_roll(self.table, (damage, adjusts), &situation, self.listens);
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
        let dealt = context.deal_out(context.scope(self.table).count(&darts.count), targets);
        // Each target's darts are one roll, whose dice fall in turn with the others'.
        let mut rolls: SmallVec<[(At, u32, Option<DamageRoll>); 2]> = SmallVec::new();
        for &Target { at, .. } in if self.listens { &dealt[..] } else { &[] } {
            if !self.is_past_harm(at) && rolls.iter().all(|roll| roll.0 != at) {
                let mut all = DamageRoll::new(true);
                for _ in dealt.iter().filter(|dart| dart.at == at) {
                    all.add(&context.scope(self.table), &darts.damage, None);
                }
                let what = RollFor { other: Some(at), ..context.damage_for(&[at]) };
                let called = self.called_for(what, &all)?;
                rolls.push((at, self.rolling.current, called));
            }
        }
        for Target { at, .. } in dealt {
            let mut roll =
                context.spell_damage(self.table, &darts.damage, &situation, self.listens);
            if self.is_past_harm(at) {
                continue;
            }
            if let Some((_, number, called)) = rolls.iter().find(|roll| roll.0 == at) {
                if called.is_some() && hits.iter().any(|(hit, _)| *hit == at) {
                    continue;
                }
                (self.rolling.current, roll) = (*number, called.clone().unwrap_or(roll));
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
    #[inline]
    pub(super) fn deal(
        &mut self,
        context: &mut ActionContext<'_>,
        roll: &DamageRoll,
        hits: &[(At, DamageSource<'_>)],
    ) -> Done {
        context.dealt.clear();
        context.power.dealt = 0;
        let called = if self.listens || context.must_be_called {
            self.called_damage(context, roll, hits)?
        } else {
            None
        };
        let roll = called.as_ref().unwrap_or(roll);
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

    #[cold]
    fn called_damage(
        &mut self,
        context: &mut ActionContext<'_>,
        roll: &DamageRoll,
        hits: &[(At, DamageSource<'_>)],
    ) -> Done<Option<DamageRoll>> {
        let targets: Vec<_> = hits.iter().map(|(at, _)| *at).collect();
        if targets.is_empty() {
            return Ok(None);
        }
        if let Some(held) = context.held_back.as_mut().filter(|_| context.has_hit) {
            let held = held.split_off(Set::all());
            if held.groups.is_empty() {
                self.note(
                    context.actor,
                    context.name,
                    "the damage that was called is all of it, so the save deals none",
                );
            }
            return Ok(Some(held));
        }
        let mut what = context.damage_for(&targets);
        if context.changes.most_damage
            || !hits.iter().any(|(at, source)| self.could_take(*at, roll, source))
        {
            what.need = Need::Nothing;
        }
        let Some(mut called) = self.called_for(what, roll)? else { return Ok(None) };
        if !context.has_hit && context.save.is_none() && !context.after_save.is_empty() {
            let held = called.split_off(context.after_save - roll.types());
            context.held_back =
                (called.is_whole || !held.groups.is_empty()).then(|| Box::new(held));
        }
        context.called_on.extend(targets);
        for (at, source) in hits.iter().filter(|_| called.groups.iter().any(|it| it.kind.is_none()))
        {
            let meets_any = |kind: &DamageType| {
                source.defense(self.table, *at, Some(*kind))
                    != source.defense(self.table, *at, None)
            };
            if [DamageType::Bludgeoning, DamageType::Piercing, DamageType::Slashing]
                .iter()
                .any(meets_any)
            {
                self.tell(|play| Event::Untyped { who: play.who(*at) });
            }
        }
        Ok(Some(called))
    }

    pub(in crate::play) fn note(&mut self, at: At, about: &Name, text: &str) {
        self.tell(|play| Event::Note {
            who: play.who(at),
            about: about.clone(),
            text: text.into(),
            targets: Vec::new(),
        });
    }

    #[inline]
    fn roll_damage(&mut self, context: &mut ActionContext<'_>, roll: &DamageRoll) -> Done<Amounts> {
        context.empowers = false;
        self.rolling.rerolls = std::mem::take(&mut context.changes.rerolls);
        let amounts =
            self.roll_groups(Some(context.credit), roll, "damage", context.changes.most_damage);
        self.rolling.rerolls = 0;
        amounts
    }

    #[inline]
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
    /// The roll of its damage to some targets. What it does to its own user is not what is called.
    pub(super) fn damage_for(&self, targets: &[At]) -> RollFor<'a> {
        let is_more = |at: &At| {
            self.called_on.contains(at) || (*at == self.actor && !self.named.contains(at))
        };
        RollFor {
            is_own: !self.has_hit && !targets.iter().all(is_more),
            need: if self.must_be_called && !self.situation.tags.contains(Tag::Spell) {
                Need::Call
            } else {
                Need::Dice
            },
            ..RollFor::damage(self.credit, self.name)
        }
    }

    pub(in crate::play) fn damage_source<'s>(
        &self,
        situation: &'s Situation<'s>,
        halved: u8,
    ) -> DamageSource<'s>
    where
        'a: 's,
    {
        DamageSource { by: Some(self.dealer), cause: self.name, situation, halved }
    }

    /// Damage that no attack roll carries. Inside a critical hit its dice double too.
    pub(in crate::play) fn spell_damage(
        &self,
        table: &Table,
        damage: &Formula,
        situation: &Situation<'_>,
        explains: bool,
    ) -> DamageRoll {
        self.damage_roll(table, (damage, true), situation, explains)
    }

    fn damage_roll(
        &self,
        table: &Table,
        (damage, adjusts): (&Formula, bool),
        situation: &Situation<'_>,
        explains: bool,
    ) -> DamageRoll {
        let mut roll = self.plain(table, damage, explains);
        if adjusts && table.combatants[self.dealer].profile().adjustment.reaches(damage) {
            self.adjust_damage(table, &mut roll);
        }
        self.empower(table, &mut roll, situation);
        if situation.tags.contains(Tag::Critical) {
            roll.multiply_dice(2);
        }
        self.add_unless_in_hit(table, &mut roll, situation);
        roll
    }

    /// Adds what joins every damage roll. What merely follows a hit is part of the hit's roll.
    #[inline]
    pub(in crate::play::acting) fn add_unless_in_hit(
        &self,
        table: &Table,
        roll: &mut DamageRoll,
        situation: &Situation<'_>,
    ) {
        if !self.has_hit || situation.tags.contains(Tag::Save) {
            self.add_to_any_damage(table, roll, situation);
        }
    }
}
