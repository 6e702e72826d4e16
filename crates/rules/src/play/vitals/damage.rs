//! Taking damage.

use smallvec::{SmallVec, smallvec};

use crate::combatant::{Life, TempHp};
use crate::content::{Effect, Formula, Moment, Tag};
use crate::derived::{Concern, DamageRoll, Defense, Situation};
use crate::dice::Dice;
use crate::event::{Amount, Death, Event, LifeChange, Spared, Wound};
use crate::play::effects::{Cue, TriggerResult};
use crate::play::rolls::Amounts;
use crate::play::{At, Done, Play};
use crate::table::{Table, TableRule};
use crate::words::{DamageType, Name, Set};

/// Damage by type, as it was taken.
pub(in crate::play) type Dealt = SmallVec<[(Option<DamageType>, i32); 2]>;

/// Where damage comes from.
#[derive(Clone, Copy)]
pub(in crate::play) struct DamageSource<'a> {
    pub(in crate::play) by: Option<At>,
    pub(in crate::play) cause: &'a str,
    pub(in crate::play) situation: &'a Situation<'a>,
    /// How often it is halved before resistance.
    pub(in crate::play) halved: u8,
}

/// All that one attack or spell has done to one target. It is one concentration save, and at most
/// one mark on the death save tracker.
pub(in crate::play) struct Hurt {
    pub(in crate::play) at: At,
    pub(in crate::play) taken: i32,
}

impl DamageSource<'_> {
    #[inline(always)]
    pub(in crate::play) fn defense(
        &self,
        table: &Table,
        at: At,
        kind: Option<DamageType>,
    ) -> Defense {
        if !table.combatants[at].derived.status.concerns.contains(Concern::Defense) {
            return Defense { halved: self.halved, ..Defense::default() };
        }
        let by = self.by.map(|by| &table.combatants[by]);
        let mut situation = *self.situation;
        // A weapon's damage with no hit meets the defenses against attacks, and sets off no reaction.
        situation.tags.extend(situation.tags.contains(Tag::Weapon).then_some(Tag::Attack));
        Defense { halved: self.halved, ..table.combatants[at].defense(kind, &situation, by) }
    }
}

impl Play<'_> {
    pub(in crate::play) fn gm_damage(
        &mut self,
        all: &[At],
        dice: &Dice,
        kind: Option<DamageType>,
        [critical, magical, halved]: [bool; 3],
    ) -> Done {
        use DamageType::{Bludgeoning, Piercing, Slashing};
        let amounts: Amounts = smallvec![(kind, self.gm_amount(dice, "damage")?)];
        let mut situation = self.table.situation();
        let physical = matches!(kind, Some(Bludgeoning | Piercing | Slashing));
        for (tag, holds) in
            [(Tag::Critical, critical), (Tag::Magical, magical), (Tag::Weapon, physical)]
        {
            situation.tags.extend(holds.then_some(tag));
        }
        let source =
            DamageSource { by: None, cause: "", situation: &situation, halved: halved.into() };
        all.iter().try_for_each(|&at| {
            if self.is_past_harm(at) {
                self.spare(at, "Damage", Spared::Dead);
            }
            self.damage(at, &amounts, &source).map(drop)
        })
    }

    /// Whether a target is immune to all of some damage, and to the chip that comes with it.
    pub(in crate::play) fn is_immune_to(
        &self,
        at: At,
        damage: &Formula,
        source: &DamageSource<'_>,
        chip: Option<&Effect>,
    ) -> bool {
        let is_barred = |effect: &Effect| {
            effect.conditions.first().is_some_and(|it| self[at].immunities().contains(*it))
        };
        (!damage.is_empty() || chip.is_some())
            && damage.all_terms().all(|term| source.defense(self.table, at, term.damage).immune)
            && chip.is_none_or(is_barred)
    }

    /// Whether damage means nothing to it any more.
    #[inline]
    pub(in crate::play) fn is_past_harm(&self, at: At) -> bool {
        self[at].is_past_harm()
    }

    /// Whether this damage is worth rolling for a target: it could take some, or has a
    /// trigger that reads it.
    #[inline]
    pub(in crate::play) fn could_take(
        &self,
        at: At,
        roll: &DamageRoll,
        source: &DamageSource<'_>,
    ) -> bool {
        !self.is_past_harm(at)
            && !roll.groups.is_empty()
            && (!self[at].derived.status.concerns.contains(Concern::Defense)
                || self.awaits(at, Moment::TakingDamage)
                || roll.groups.iter().any(|it| !source.defense(self.table, at, it.kind).immune))
    }

    pub(in crate::play) fn damage(
        &mut self,
        at: At,
        amounts: &Amounts,
        source: &DamageSource<'_>,
    ) -> Done<Dealt> {
        let mut dealt = Dealt::new();
        if !self.is_past_harm(at) {
            dealt.extend(amounts.iter().map(|(kind, amount)| (*kind, amount.total)));
            self.take_damage(at, &mut dealt, amounts, source)?;
        }
        Ok(dealt)
    }

    /// Turns what was rolled into what is `dealt`, and takes it. The `amounts` are for the report.
    pub(in crate::play) fn take_damage(
        &mut self,
        at: At,
        dealt: &mut Dealt,
        amounts: &[(Option<DamageType>, Amount)],
        source: &DamageSource<'_>,
    ) -> Done {
        let (mut halved, mut reduced) = (0, 0);
        if self.awaits(at, Moment::TakingDamage) {
            let rolled: Dealt =
                dealt.iter().map(|(kind, total)| (*kind, total >> source.halved)).collect();
            let triggered = self.fire_on_damage(at, Moment::TakingDamage, source, &rolled)?;
            if let Some(name) = triggered.cancelled {
                self.spare(at, source.cause, Spared::Blocked(name));
                dealt.clear();
                return Ok(());
            }
            (halved, reduced) = (triggered.halved, triggered.reduced);
        }

        let (mut wounds, mut taken) = (Vec::new(), 0_i32);
        for (index, (kind, part)) in dealt.iter_mut().enumerate() {
            let mut defense = source.defense(self.table, at, *kind);
            defense.halved = defense.halved.saturating_add(halved);
            let off = reduced.min(*part);
            reduced -= off;
            *part = defense.apply(*part - off);
            taken = taken.saturating_add(*part);
            if let Some((_, amount)) = amounts.get(index).filter(|_| self.listens) {
                let amount = amount.clone();
                wounds.push(Wound { kind: *kind, amount, reduced: off, defense, taken: *part });
            }
        }
        let absorbed = taken.min(self[at].temp_hp.amount);
        if absorbed > 0 {
            let temp = &mut self.change(at).temp_hp;
            *temp = if temp.amount > absorbed {
                TempHp { amount: temp.amount - absorbed, ..*temp }
            } else {
                TempHp::default()
            };
        }
        self.tell(|play| {
            let left = play[at].hp() - (taken - absorbed);
            let behind = play[at].form.as_ref().and_then(|form| form.own_hp).filter(|_| left <= 0);
            Event::Damaged {
                who: play.who(at),
                by: source.by.map(|by| play.who(by)),
                cause: source.cause.into(),
                wounds,
                taken,
                absorbed,
                overflow: behind.map(|_| -left),
                hp: (left + behind.unwrap_or(0)).max(0),
            }
        });
        if taken == 0 {
            return Ok(());
        }

        let earlier = self.hurt.iter_mut().find(|hurt| hurt.at == at);
        let is_first = earlier.map(|hurt| hurt.taken = hurt.taken.saturating_add(taken)).is_none();
        if is_first {
            self.hurt.push(Hurt { at, taken });
        }
        if !self[at].budget.was_hurt && self.table.fight().is_some() {
            self.change_budget(at, |budget| budget.was_hurt = true);
        }
        self.lose_hp(at, taken - absorbed, is_first, source, dealt)?;
        if self.awaits(at, Moment::Damaged) {
            self.fire_on_damage(at, Moment::Damaged, source, dealt)?;
        }
        if let Some(by) = source.by.filter(|by| *by != at && self.awaits(*by, Moment::Hurts)) {
            self.fire_on_damage(
                by,
                Moment::Hurts,
                &DamageSource { by: Some(at), ..*source },
                dealt,
            )?;
        }
        Ok(())
    }

    fn lose_hp(
        &mut self,
        at: At,
        mut loss: i32,
        is_first: bool,
        source: &DamageSource<'_>,
        dealt: &Dealt,
    ) -> Done {
        if loss >= self[at].hp() && self[at].form.as_ref().is_some_and(|form| form.own_hp.is_some())
        {
            loss -= self[at].hp();
            self.revert(at)?;
            // One whom the end of its form drops is not then hit again by the same blow.
            if !self[at].life.is_up() {
                return Ok(());
            }
        }
        let (life, hp) = (self[at].life, self[at].hp());
        if life.is_up() && loss < hp {
            self.set_life(at, Life::with_hp(hp - loss));
            return Ok(());
        }
        let massive = self[at].death_saves && loss - hp >= self[at].max_hp();
        match life {
            Life::Dead { .. } => return Ok(()),
            _ if massive => {
                // What only staves off a fall is no help here, but a ward against death is.
                let cue = Cue::new(Moment::Slain, source.by, *source.situation);
                if life.is_up() && self.fire(at, &cue)?.cancelled.is_some() {
                    self.survive(at, 1);
                    return Ok(());
                }
                self.die_of(at, Some(Death::MassiveDamage))?;
            }
            Life::Up { .. } => {
                if self.awaits(at, Moment::Drops)
                    && let Some(hp) =
                        self.fire_on_damage(at, Moment::Drops, source, dealt)?.survives
                {
                    self.survive(at, hp.clamp(1, self[at].max_hp()));
                    return Ok(());
                }
                self.fall(at)?;
            }
            Life::Dying { .. } | Life::Stable if is_first => {
                let tags = source.situation.tags;
                let counts =
                    !tags.contains(Tag::Spell) || self.table.rule(TableRule::SpellCritsCountTwice);
                self.mark_death_saves(at, 0, 1 + u8::from(tags.contains(Tag::Critical) && counts))?;
            }
            Life::Dying { .. } | Life::Stable => {}
        }
        match source.by {
            Some(by) if life.is_up() && self.awaits(by, Moment::Fells) => {
                self.fire(by, &Cue::new(Moment::Fells, Some(at), *source.situation)).map(drop)
            }
            _ => Ok(()),
        }
    }

    fn survive(&mut self, at: At, hp: i32) {
        self.set_life(at, Life::with_hp(hp));
        self.tell_life(
            at,
            if hp > 1 { LifeChange::SurvivesWith(hp) } else { LifeChange::Survives },
        );
    }

    fn fire_on_damage(
        &mut self,
        at: At,
        moment: Moment,
        source: &DamageSource<'_>,
        dealt: &Dealt,
    ) -> Done<TriggerResult> {
        let damage: Set<DamageType> =
            dealt.iter().filter(|(_, part)| *part > 0).filter_map(|(kind, _)| *kind).collect();
        let amount = dealt.iter().fold(0, |sum: i32, (_, part)| sum.saturating_add(*part));
        let cue = Cue::new(moment, source.by, Situation { damage, amount, ..*source.situation });
        self.fire(at, &Cue { cause: source.cause, total: Some(amount), dealt, ..cue })
    }

    /// Reports that something did nothing.
    pub(in crate::play) fn spare(&mut self, at: At, by: &str, why: Spared) {
        self.tell(|play| Event::Unaffected { who: play.who(at), by: Name::from(by), why });
    }
}
