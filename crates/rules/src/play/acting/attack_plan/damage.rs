//! The damage of a hit, before it is rolled.

use super::{AttackPlan, SpentOnHit, twice_mean};
use crate::content::{AttackStep, Hindrance, Modifier, Tag};
use crate::derived::{Breakdown, Concern, DamageDice, DamageRoll, RULED, Situation};
use crate::play::acting::context::ActionContext;
use crate::play::effects::TriggerResult;
use crate::table::Table;

impl ActionContext<'_> {
    /// The weapon's or spell's own damage, with the ability modifier on its first type.
    #[inline]
    pub(in crate::play::acting) fn own_damage(
        &self,
        table: &Table,
        step: &AttackStep,
        attack: &AttackPlan<'_>,
        explains: bool,
    ) -> DamageRoll {
        let tags = attack.situation.tags;
        let formula = match () {
            () if tags.contains(Tag::Ranged) && !step.thrown.is_empty() => &step.thrown,
            () if tags.is_superset(Tag::TwoHanded | Tag::Melee) && !step.two_handed.is_empty() => {
                &step.two_handed
            }
            () => &step.damage,
        };
        let mut roll = self.plain(table, formula, explains);
        let (Some((ability, modifier)), Some(arms), Some(group)) =
            (attack.wield, self.arms, roll.groups.first_mut())
        else {
            return roll;
        };
        group.kind = attack.kind.or(group.kind);
        let own =
            group.dice.first().map_or((group.bonus.total, 0), |dice| (dice.count, dice.sides));
        if let Some((count, sides)) = attack
            .die
            .filter(|die| die.1 > 0 && (attack.is_die_forced || twice_mean(*die) > twice_mean(own)))
        {
            if group.dice.is_empty() {
                group.bonus = Breakdown::new(explains);
            } else {
                group.dice.remove(0);
            }
            group.dice.insert(0, DamageDice::new(count, sides));
        }
        let is_off_hand = tags.contains(Tag::OffHand) && !attack.ignores(table, Hindrance::OffHand);
        match (is_off_hand, self.options.cleave) {
            (true, _) if modifier >= 0 => group.bonus.pass_over("off hand", modifier),
            (_, true) if modifier >= 0 => group.bonus.pass_over("cleave", modifier),
            _ if tags.contains(Tag::Fixed) && group.dice.is_empty() => {
                group.bonus.pass_over("fixed damage", modifier)
            }
            _ => group.bonus.add(ability.short(), modifier),
        }
        if arms.bonus != 0 {
            group.bonus.add("weapon", arms.bonus);
        }
        roll
    }

    /// All the damage of a hit. A critical hit doubles every die and no bonus.
    #[inline]
    pub(in crate::play::acting) fn hit_damage(
        &self,
        table: &Table,
        step: &AttackStep,
        attack: &AttackPlan<'_>,
        triggered: Option<&TriggerResult>,
        explains: bool,
    ) -> (DamageRoll, SpentOnHit) {
        let (attacker, defender) =
            (&table.combatants[self.actor], &table.combatants[attack.target]);
        let (mut roll, mut extras) =
            (self.own_damage(table, step, attack, explains), SpentOnHit::default());
        if roll.groups.is_empty() {
            roll.add(&self.scope(table), &self.options.extra, Some(&RULED));
            return (roll, extras);
        }
        let weapon_dice = roll.groups[0].dice.len();
        let (mut crit_dice, mut floor) = (0, 0);
        for (holder, other, concern) in
            [(attacker, defender, Concern::Damage), (defender, attacker, Concern::DamageTaken)]
        {
            holder.fold(concern, &attack.situation, Some(other), |held, modifier| match modifier {
                Modifier::Damage(extra) | Modifier::DamageTaken(extra)
                    if extras.take(attacker, holder, held) =>
                {
                    let fewer = attack.dice_forgone(table, holder, held);
                    roll.add_without(&holder.scope(held.power), extra, Some(held.name), fewer);
                }
                Modifier::BestDamage(true)
                    if weapon_dice > 0 && extras.take(attacker, holder, held) =>
                {
                    roll.groups[0].dice[..weapon_dice]
                        .iter_mut()
                        .for_each(|dice| dice.twice = true);
                }
                Modifier::MinDie(face) => floor = floor.max(*face),
                Modifier::RerollDamage(face) => {
                    roll.groups[0].dice[..weapon_dice]
                        .iter_mut()
                        .for_each(|dice| dice.reroll = dice.reroll.max(*face));
                }
                Modifier::CritDice(count) => {
                    crit_dice += i32::from(holder.scope(held.power).count(count).min(100))
                }
                _ => {}
            });
        }
        for (name, extra, power) in triggered.iter().flat_map(|triggered| &triggered.extra_damage) {
            roll.add(&attacker.scope(power), extra, Some(name));
        }
        self.adjust_damage(table, &mut roll);
        if !self.options.extra.is_empty() {
            roll.add(&self.scope(table), &self.options.extra, Some(&RULED));
        }
        self.empower(table, &mut roll, &attack.situation);
        if floor > 0 {
            roll.groups
                .iter_mut()
                .flat_map(|group| &mut group.dice)
                .for_each(|dice| dice.floor = floor);
        }
        if attack.situation.tags.contains(Tag::Critical) {
            roll.multiply_dice(2);
            if let Some(dice) = roll.groups[0].dice[..weapon_dice].first_mut() {
                dice.count += crit_dice;
            }
        }
        self.add_to_any_damage(table, &mut roll, &attack.situation);
        (roll, extras)
    }

    /// Adds what joins every damage roll of whoever deals it.
    #[inline]
    pub(in crate::play::acting) fn add_to_any_damage(
        &self,
        table: &Table,
        roll: &mut DamageRoll,
        situation: &Situation<'_>,
    ) {
        let dealer = &table.combatants[self.dealer];
        dealer.fold(Concern::AllDamage, situation, None, |held, modifier| {
            if let Modifier::AllDamage(extra) = modifier
                && roll.groups.iter().any(|group| !group.dice.is_empty())
            {
                roll.add(&dealer.scope(held.power), extra, Some(held.name));
            }
        });
    }

    /// Adds what the caster's features give to one damage roll of a spell.
    #[inline]
    pub(in crate::play::acting) fn empower(
        &self,
        table: &Table,
        roll: &mut DamageRoll,
        situation: &Situation<'_>,
    ) {
        if self.empowers && !roll.groups.is_empty() {
            let caster = &table.combatants[self.actor];
            caster.fold(
                Concern::SpellDamage,
                &Situation { damage: roll.types(), ..*situation },
                None,
                |held, modifier| {
                    if let Modifier::SpellDamage(extra) = modifier {
                        roll.add(&caster.scope(held.power), extra, Some(held.name));
                    }
                },
            );
        }
    }
}
