//! Working out an attack before it is rolled: its facts, its test, the AC and the damage.

mod damage;

use smallvec::SmallVec;

use super::context::ActionContext;
use crate::combatant::{Combatant, CombatantId, Power, Serial};
use crate::content::{
    AttackKind, AttackStep, Hindrance, Modifier, Roll, Rule, Share, Tag, Way, Wield,
};
use crate::derived::{Breakdown, Concern, Held, Situation, Test, ToHit};
use crate::event::Purpose;
use crate::play::At;
use crate::play::rolls::D20Roll;
use crate::table::Table;
use crate::words::{Ability, Challenge, Cover, DamageType, Id, Mode, Name, Set};

/// One attack on one target.
#[derive(Clone, Copy)]
pub(super) struct AttackPlan<'a> {
    attacker: At,
    pub(super) target: At,
    pub(super) situation: Situation<'a>,
    /// The ability that a carried weapon is wielded with, and its modifier.
    wield: Option<(Ability, i32)>,
    /// A die that a feature offers in place of the weapon's.
    die: Option<(i32, u16)>,
    /// Whether that die counts even if it is smaller.
    is_die_forced: bool,
    /// A type of damage that a feature gives it in place of its own.
    kind: Option<DamageType>,
}

/// What the extra damage of a hit uses up.
#[derive(Default)]
pub(super) struct SpentOnHit {
    /// Effects that work once in a turn.
    pub(super) marks: SmallVec<[Id; 1]>,
    /// One-shot chips, each with its holder.
    pub(super) chips: SmallVec<[(CombatantId, Serial); 1]>,
}

impl SpentOnHit {
    /// Whether an effect can still join the hit. If so, what that uses up is noted.
    fn take(&mut self, attacker: &Combatant, holder: &Combatant, held: Held<'_>) -> bool {
        let mark = held.effect.once_per_turn.then(|| mark_of(holder, held));
        if mark.as_ref().is_some_and(|mark| attacker.budget.once.contains(mark)) {
            return false;
        }
        self.marks.extend(mark);
        self.chips
            .extend(held.chip.filter(|chip| chip.effect.once).map(|chip| (holder.id, chip.id)));
        true
    }
}

impl Wield {
    /// The ability that it offers, with its modifier.
    fn ability_for(&self, wielder: &Combatant, power: &Power) -> Option<(Ability, i32)> {
        let named = self.ability.map(|ability| (ability, wielder.scores().modifier(ability)));
        named
            .or(power.ability.map(|ability| (ability, power.modifier)))
            .filter(|_| !self.keeps_ability)
    }
}

impl<'a> ActionContext<'a> {
    /// The attack, whose roll it plans in a new `test`. `hindered` names a reaction that gave it disadvantage.
    #[inline]
    pub(super) fn plan_attack(
        &self,
        table: &Table,
        step: &AttackStep,
        target: At,
        hindered: Option<&Name>,
        test: &mut Test,
    ) -> AttackPlan<'a> {
        let (attacker, defender) = (&table.combatants[self.actor], &table.combatants[target]);
        let mut situation = Situation { tags: self.attack_tags(step), ..self.situation };
        attacker.fold(Concern::AttackIs, &{ situation }, Some(defender), |_, modifier| {
            if let Modifier::AttackIs(tags) = modifier {
                situation.tags |= *tags;
            }
        });
        let mut attack = AttackPlan {
            attacker: self.actor,
            target,
            situation,
            wield: None,
            die: None,
            is_die_forced: false,
            kind: None,
        };
        if let Some(arms) = self.arms {
            attack.situation.tags |= arms.mastery_tags(&self.options.ticks);
            self.pick_grip(table, &mut attack);
        } else if let Some(bonus) = step.bonus.filter(|_| situation.tags.contains(Tag::Weapon)) {
            attack.situation.ability = Some(printed_ability(attacker, step.kind, bonus));
        }
        let to_hit =
            ToHit { printed: step.bonus, arms: self.arms, power: &self.power, wield: attack.wield };
        attacker.attack_test(to_hit, &attack.situation, defender, test);
        if self.options.long && !attack.situation.tags.contains(Tag::IgnoresRange) {
            test.slant("long range", Mode::Disadvantage, false);
        }
        if let Some(name) = hindered {
            test.slant(name, Mode::Disadvantage, true);
        }
        if step.advantage.as_ref().is_some_and(|when| self.admits(table, when, Some(target.into())))
        {
            test.slant(self.name, Mode::Advantage, false);
        }
        test.add_ruled(attacker, &self.options.plus);
        test.pick(self.options.mode);
        match test.mode {
            Mode::Advantage => attack.situation.tags |= Tag::Advantage,
            Mode::Disadvantage => attack.situation.tags |= Tag::Disadvantage,
            Mode::Normal => {}
        }
        attack
    }

    #[inline]
    fn attack_tags(&self, step: &AttackStep) -> Set<Tag> {
        let options = self.options;
        let mut tags = self.situation.tags | step.tags | Tag::Attack;
        let thrown = options.thrown || options.long || options.near == Some(false);
        let ranged = step.kind == AttackKind::Ranged || (step.kind == AttackKind::Either && thrown);
        tags |= if ranged { Tag::Ranged } else { Tag::Melee };
        tags |= if tags.contains(Tag::Spell) { Tag::Magical } else { Tag::Weapon };
        let mut add = |tag, holds: bool| {
            if holds {
                tags |= tag;
            }
        };
        add(Tag::Near, options.near.unwrap_or(!ranged));
        add(Tag::OffHand, options.off_hand);
        add(Tag::TwoHanded, options.two_handed);
        add(Tag::Trained, self.arms.is_none_or(|arms| arms.proficient));
        add(
            Tag::RangedWeapon,
            step.kind == AttackKind::Ranged && !self.situation.tags.contains(Tag::Spell),
        );
        if tags.contains(Tag::TwoHanded) { tags - Tag::Alone } else { tags }
    }

    /// DEX for a ranged weapon, the better score for a finesse one, STR for the rest; then whatever
    /// a feature offers, if it is better.
    #[inline]
    fn pick_grip(&self, table: &Table, attack: &mut AttackPlan<'_>) {
        let attacker = &table.combatants[self.actor];
        let of = |ability| (ability, attacker.scores().modifier(ability));
        let (tags, strength, dexterity) =
            (attack.situation.tags, of(Ability::Str), of(Ability::Dex));
        let nimble = if tags.contains(Tag::Finesse) {
            dexterity.1 > strength.1
        } else {
            tags.contains(Tag::RangedWeapon)
        };
        let (mut wield, mut magical) = (if nimble { dexterity } else { strength }, false);
        let mut forced = None;
        attacker.fold(
            Concern::Wield,
            &attack.situation,
            Some(&table.combatants[attack.target]),
            |held, modifier| {
                let Modifier::Wield(offer) = modifier else { return };
                let ability = offer.ability_for(attacker, held.power);
                wield = ability.filter(|ability| ability.1 > wield.1).unwrap_or(wield);
                forced = forced.or(ability.filter(|_| offer.forced));
                attack.kind = offer.kind.or(attack.kind);
                magical |= offer.magical;
                let scope = attacker.scope(held.power);
                let dice = scope.terms(&offer.die).map(|(term, count)| (count, term.sides));
                let forces_die = offer.forced && !offer.die.is_empty();
                if forces_die || !attack.is_die_forced {
                    let rival = attack.die.filter(|_| !forces_die);
                    attack.die = dice.chain(rival).max_by_key(|die| twice_mean(*die));
                    attack.is_die_forced = forces_die;
                }
            },
        );
        attack.situation.tags.extend(magical.then_some(Tag::Magical));
        let wield = forced.unwrap_or(wield);
        (attack.wield, attack.situation.ability) = (Some(wield), Some(wield.0));
    }

    /// Sets the DC of a grapple or a shove by the best ability that a feature offers for it.
    #[cold]
    pub(super) fn use_best_grip(&mut self, actor: &Combatant) {
        let mut best = None;
        actor.fold(Concern::Wield, &self.situation, None, |held, modifier| {
            if let Modifier::Wield(offer) = modifier {
                best = best
                    .into_iter()
                    .chain(offer.ability_for(actor, held.power))
                    .max_by_key(|it| it.1);
            }
        });
        if let Some(better) = best.filter(|best| best.1 > self.power.modifier) {
            self.act_with(better);
        }
    }

    /// Lets the steps of a mastery property read the ability that its attack is made with.
    #[inline]
    pub(super) fn heed_mastery(&mut self, attack: &AttackPlan<'_>) {
        if let Some(wield) =
            attack.wield.filter(|_| self.arms.is_some_and(|it| it.mastery.is_some()))
        {
            self.act_with(wield);
        }
    }

    fn act_with(&mut self, (ability, modifier): (Ability, i32)) {
        if self.options.dc.is_none() {
            self.power.dc += modifier - self.power.modifier;
        }
        (self.power.ability, self.power.modifier) = (Some(ability), modifier);
    }

    /// The facts that the steps of a miss read. What a weapon still deals meets defenses as its hit does.
    pub(super) fn on_miss(&self, attack: &AttackPlan<'_>) -> Situation<'a> {
        let of_weapon =
            Tag::Weapon | Tag::Magical | Tag::Silvered | Tag::Adamantine | Tag::Unresisted;
        let tags =
            if self.arms.is_some() { attack.situation.tags & of_weapon } else { Set::empty() };
        Situation { tags: self.situation.tags | tags, ..self.situation }
    }

    #[inline]
    pub(super) fn attack_roll<'r>(
        &'r self,
        table: &Table,
        attack: &'r AttackPlan<'r>,
        dc: &'r dyn Fn(&Table, bool) -> Option<Breakdown>,
    ) -> D20Roll<'r> {
        D20Roll {
            roller: self.actor,
            purpose: Purpose::Attack,
            about: self.name,
            other: Some(attack.target),
            situation: &attack.situation,
            dc,
            critical: attack.critical(table),
            is_own: true,
            must_be_called: self.must_be_called,
            is_harmless: false,
            is_at_decoy: false,
        }
    }

    #[inline]
    pub(super) fn armor_class(
        &self,
        table: &Table,
        attack: &AttackPlan<'_>,
        explains: bool,
    ) -> Breakdown {
        let attacker = Some(&table.combatants[self.actor]);
        let tags = attack.situation.tags;
        let is_ignored = |cover: Cover| {
            tags.contains(Tag::IgnoresCover)
                || (cover == Cover::Half && tags.contains(Tag::IgnoresHalfCover))
        };
        let cover = self.options.cover.filter(|cover| !is_ignored(*cover));
        let target = &table.combatants[attack.target];
        target.armor_class_against(&attack.situation, attacker, cover, explains)
    }
}

impl AttackPlan<'_> {
    /// Whether any hit is critical (`true`), or none is (`false`).
    #[inline]
    pub(super) fn critical(&self, table: &Table) -> Option<bool> {
        let (attacker, target) = (&table.combatants[self.attacker], &table.combatants[self.target]);
        let makes = |holder: &Combatant, other, roll| {
            let fits = |it: &Modifier| matches!(it, Modifier::Critical(on) if on.contains(roll));
            holder.has_modifier(Concern::Critical, &self.situation, other, fits)
        };
        if target.follows(Rule::NoCriticals) {
            return Some(false);
        }
        (makes(attacker, target, Roll::Attack) || makes(target, attacker, Roll::Attacked))
            .then_some(true)
    }

    /// How often the damage is halved: once for the attacker's effects, and once for the target's.
    #[inline]
    pub(super) fn halvings(&self, table: &Table) -> u8 {
        let (attacker, target) = (&table.combatants[self.attacker], &table.combatants[self.target]);
        let halves = |holder: &Combatant, other, way| {
            let fits =
                |it: &Modifier| matches!(it, Modifier::HalfDamage(ways) if ways.contains(way));
            u8::from(holder.has_modifier(Concern::HalfDamage, &self.situation, other, fits))
        };
        halves(attacker, target, Way::Given) + halves(target, attacker, Way::Taken)
    }

    /// How often the damage of a miss is halved, if a miss deals any.
    #[inline]
    pub(super) fn halvings_on_miss(&self, table: &Table, step: &AttackStep) -> Option<u8> {
        let (attacker, target) = (&table.combatants[self.attacker], &table.combatants[self.target]);
        let mut share = if step.half { Share::Half } else { Share::None };
        attacker.fold(Concern::MissDamage, &self.situation, Some(target), |_, modifier| {
            if let Modifier::MissDamage(more) = modifier {
                share = share.max(*more);
            }
        });
        share.halvings()
    }

    /// The dice that an effect's extra damage goes without.
    fn dice_forgone(&self, table: &Table, holder: &Combatant, held: Held<'_>) -> i32 {
        let mut forgone = 0;
        holder.fold(
            Concern::FewerDice,
            &self.situation,
            Some(&table.combatants[self.target]),
            |_, modifier| {
                if let Modifier::FewerDice(fewer) = modifier
                    && fewer.of.is_of(held.name)
                {
                    forgone += i32::from(fewer.count);
                }
            },
        );
        forgone
    }

    #[inline]
    fn ignores(&self, table: &Table, hindrance: Hindrance) -> bool {
        let target = Some(&table.combatants[self.target]);
        table.combatants[self.attacker].ignores(hindrance, &self.situation, target).is_some()
    }
}

/// A stat block does not say which ability an attack uses. It is the one that comes nearer to the
/// printed bonus, or else the usual one.
#[inline]
fn printed_ability(attacker: &Combatant, kind: AttackKind, bonus: i32) -> Ability {
    let profile = attacker.profile();
    let proficiency = profile.challenge.map_or(profile.proficiency, Challenge::proficiency);
    let gap = |ability| (proficiency + profile.scores.modifier(ability)).abs_diff(bonus);
    let (usual, other) = match kind {
        AttackKind::Ranged => (Ability::Dex, Ability::Str),
        _ => (Ability::Str, Ability::Dex),
    };
    if gap(other) < gap(usual) { other } else { usual }
}

/// The id under which an effect's one use in a turn is marked.
fn mark_of(holder: &Combatant, held: Held<'_>) -> Id {
    let feature = holder
        .profile()
        .features
        .iter()
        .find(|feature| std::ptr::eq(&*feature.effect, held.effect));
    feature.map_or_else(|| Id::new(held.name), |feature| feature.id.clone())
}

fn twice_mean((count, sides): (i32, u16)) -> i32 {
    count.saturating_mul(if sides == 0 { 2 } else { i32::from(sides) + 1 })
}
