//! Guards: the circumstances in which a modifier, a step or a trigger holds.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Formula, guarded};
use crate::notation::is_default;
use crate::shape::Shaped;
use crate::words::{
    Ability, ArmorKind, Challenge, Condition, CreatureType, DamageType, Id, School, Set, Size,
    Skill, TableRule, words,
};

words! {
    /// A fact about the roll, hit or spell at hand.
    Tag: "tag" {
        /// An attack roll, or the damage of its hit.
        Attack = "attack" "an attack",
        /// A saving throw, or the damage that it was rolled against.
        Save = "save" "a saving throw",
        Check = "check" "an ability check",
        Initiative = "initiative" "initiative",
        DeathSave = "death-save" "a death save",
        Concentration = "concentration" "a concentration save",
        /// The roll already adds the proficiency bonus.
        Trained = "trained" "proficient",
        Melee = "melee" "melee",
        /// A ranged attack, a thrown weapon's included.
        Ranged = "ranged" "ranged",
        /// Made from within 5 feet.
        Near = "near" "within 5 feet",
        /// A weapon attack, an unarmed strike's or a natural weapon's included.
        Weapon = "weapon" "a weapon attack",
        /// Made with a bow, a crossbow or another ranged weapon.
        RangedWeapon = "ranged-weapon" "with a ranged weapon",
        Unarmed = "unarmed" "unarmed",
        Finesse = "finesse" "with a finesse weapon",
        /// Made with an unarmed strike, a simple melee weapon that is neither heavy nor two-handed,
        /// or a weapon that has this tag or is based on one that has.
        MonkWeapon = "monk-weapon" "with a monk weapon",
        /// The weapon is held in both hands.
        TwoHanded = "two-handed" "with two hands",
        /// The weapon is held in one hand, with no weapon in the other.
        Alone = "alone" "with one weapon in one hand",
        OffHand = "off-hand" "with the off hand",
        Spell = "spell" "a spell",
        Cantrip = "cantrip" "a cantrip",
        /// A spell, a magic weapon or another magical effect.
        Magical = "magical" "magical",
        /// The spell or action has an `area`, or is a zone.
        Area = "area" "an area effect",
        /// Cover adds nothing to the save or the AC.
        IgnoresCover = "ignores-cover" "unhindered by cover",
        IgnoresHalfCover = "ignores-half-cover" "unhindered by half cover",
        /// Long range gives no disadvantage.
        IgnoresRange = "ignores-range" "unhindered by long range",
        /// Its bludgeoning, piercing and slashing damage is not resisted.
        Unresisted = "unresisted" "unhindered by resistance to weapons",
        Silvered = "silvered" "silvered",
        Adamantine = "adamantine" "adamantine",
        /// The d20 is rolled with advantage. Not known yet while slants are gathered.
        Advantage = "advantage" "with advantage",
        Disadvantage = "disadvantage" "with disadvantage",
        Critical = "critical" "a critical hit",
        /// The attack has hit.
        Landed = "landed" "on a hit",
        /// The attack's d20 shows a 20.
        NaturalTwenty = "natural-20" "on a natural 20",
        /// The amount is rolled and not fixed.
        Dice = "dice" "rolled",
        /// It is the holder's own turn, or there is no fight.
        OwnTurn = "own-turn" "on its own turn",
        /// It is the first round of a fight.
        FirstRound = "first-round" "in the first round",
        /// A fight is under way.
        InFight = "in-fight" "in a fight",
        /// The roll already adds the proficiency bonus twice.
        Expertise = "expertise" "with expertise",
        Verbal = "verbal" "spoken",
        /// The hit has dealt damage.
        Hurt = "hurt" "dealing damage",
        /// A melee hit allows the second attack of Cleave.
        Cleaves = "cleaves" "able to cleave",
        /// As the off-hand attack, it is part of the Attack action.
        Nicks = "nicks" "part of the Attack action in the off hand",
        /// With no die to roll, the weapon adds no ability modifier to its damage.
        Fixed = "fixed" "of fixed damage",
        Heavy = "heavy" "with a heavy weapon",
        Light = "light" "with a light weapon",
        Reach = "reach" "with a reach weapon",
    }
}

/// A guard, written as a table of [`Clause`]s that must all hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct When(pub Vec<Clause>);

/// One key of a [`When`]. A list of words holds when any one of them does, except in `is`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Shaped)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Clause {
    /// All of these tags hold.
    Is(Set<Tag>),
    /// At least one of these tags holds.
    IsAny(Set<Tag>),
    /// None of these tags holds.
    IsNot(Set<Tag>),
    /// The roll is made with one of these abilities.
    Ability(Set<Ability>),
    /// The check is made with one of these skills.
    Skill(Set<Skill>),
    /// The save is against one of these conditions.
    Against(Set<Condition>),
    /// The damage, or the damage that the save is against, has one of these types.
    Damage(Set<DamageType>),
    /// That damage is no more than this.
    DamageAtMost(i32),
    /// The spell or action at hand is one of these.
    #[names(Spell, Feature, Item, Condition)]
    Named(Vec<Id>),
    /// The attack is made with one of these weapons, or with a magic one based on it.
    #[names(Item)]
    Weapon(Vec<Id>),
    /// The attack is made with the weapon that this chip or feature is bound to.
    #[names(Condition, Spell, Feature, Item)]
    WeaponHolds(Id),
    /// The spell is of one of these schools.
    School(Set<School>),
    /// The spell at hand was cast at this level or higher.
    SlotAtLeast(u8),
    /// The feature's [`Stat::Level`](super::Stat::Level) is this or higher.
    LevelAtLeast(u8),
    /// The user picked this one of the action's `choices`. A chip remembers the pick.
    Choice(Id),
    /// The GM ticked this box for the roll, such as `pack`, `charge` or `sunlight`. Naming a
    /// tick here is what makes the dialog offer it.
    Tick(Id),
    /// This table rule is on. Outside a roll, a step or a trigger, it reads as its default.
    TableRule(TableRule),
    /// Moving the total or the number to beat by this much could change the roll's outcome.
    /// Dice count as their highest face.
    Within(Formula),
    /// The save or check was failed by this much or more.
    FailedBy(i32),
    /// The holder of the effect, or whoever acts, is like this.
    #[serde(rename = "self")]
    Own(Box<Traits>),
    /// The other party is like this: a step's target, the target of the holder's attack, or
    /// whoever attacks, damages or forces a save on the holder.
    #[serde(alias = "target")]
    Other(Box<Traits>),
    /// At least one of these guards holds.
    Any(Vec<When>),
    /// This guard does not hold.
    Not(When),
    /// Someone else at the table is like this. A modifier cannot ask that.
    Anyone(Box<Traits>),
    /// Each of these counts of the chip is at least this.
    Tally(BTreeMap<Id, u8>),
    /// Whether the roll's skill or ability, or the damage's type, is the option that was picked.
    Chosen(bool),
    /// After a hit, the once-a-turn damage of one of these features was in it.
    #[names(Condition, Spell, Feature, Item)]
    Joined(Vec<Id>),
    /// The spell is cast as a spell of one of these classes.
    #[names(Class)]
    CastAs(Vec<Id>),
}

/// What a combatant is like. Every key that is given must hold.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Traits {
    /// Is of one of these types. A creature with no type passes in `affects` and in the guard on
    /// using an action, and fails elsewhere.
    #[serde(rename = "type")]
    pub types: Set<CreatureType>,
    /// Is of none of these types.
    pub not_type: Set<CreatureType>,
    /// Has one of these tags or races: `elf`, `shapechanger`.
    #[names(Race, Creature)]
    pub kin: Vec<Id>,
    /// Has none of these tags or races.
    #[names(Race, Creature)]
    pub not_kin: Vec<Id>,
    /// Is this size or smaller.
    pub size_at_most: Option<Size>,
    /// Has this challenge rating or a lower one. One that is unrated does not.
    pub cr_at_most: Option<Challenge>,
    /// Has one of these chips, conditions or features.
    #[names(Condition, Spell, Feature, Item)]
    pub has: Vec<Id>,
    /// Has none of these chips, conditions or features.
    #[names(Condition, Spell, Feature, Item)]
    pub lacks: Vec<Id>,
    /// Has one of these chips from the combatant on the other side of the guard.
    #[names(Condition, Spell, Feature, Item)]
    pub has_mine: Vec<Id>,
    /// Has none of these chips from the combatant on the other side of the guard.
    #[names(Condition, Spell, Feature, Item)]
    pub lacks_mine: Vec<Id>,
    /// Is immune to none of these conditions.
    pub not_immune: Set<Condition>,
    /// Has this many hit points or fewer. Temporary hit points do not count.
    pub hp_at_most: Option<i32>,
    /// Has an Intelligence score of at least this.
    pub int_at_least: Option<u8>,
    /// Has no use left of this pool.
    #[names(Feature, Item, Condition)]
    pub lacks_uses: Option<Id>,
    /// Has spent a use of this pool.
    #[names(Feature, Item, Condition)]
    pub has_spent: Option<Id>,
    /// Is below the hit point maximum.
    pub hurt: Option<bool>,
    /// Is at half the maximum or less.
    pub bloodied: Option<bool>,
    /// Is at 0 hit points or dead.
    pub down: Option<bool>,
    /// Wears one of these kinds of armor.
    pub wears: Set<ArmorKind>,
    /// Wears none of these kinds of armor.
    pub wears_no: Set<ArmorKind>,
    /// Is the one who gave the chip.
    pub source: Option<bool>,
    /// Is on the same side as the combatant on the other side of the guard.
    pub ally: Option<bool>,
    /// Has already had a turn in this fight.
    pub has_acted: Option<bool>,
    /// Has taken the Attack action on this turn. Always holds outside a fight.
    pub attacked: Option<bool>,
    /// Is at most this many sizes larger than the combatant on the other side of the guard.
    pub larger_by_at_most: Option<i8>,
    /// Can be seen by the combatant on the other side of the guard, as far as their states say.
    pub seen: Option<bool>,
    /// Can see that combatant, likewise.
    pub sees: Option<bool>,
    /// Has made an attack with one of these tags in its Attack action. Always holds outside a fight.
    pub attacked_with: Set<Tag>,
    /// Is on the side of whoever gave the chip, or is that one. A modifier cannot ask that.
    pub ally_of_source: Option<bool>,
    /// Has nothing that takes its speed to 0.
    pub can_move: Option<bool>,
    /// Has taken damage in this fight since its last turn ended.
    pub newly_hurt: Option<bool>,
    /// Is dead or defeated.
    pub dead: Option<bool>,
}

impl When {
    /// Whether the guard has no clause, and so always holds.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Calls `visit` on every clause, those inside `any` and `not` included.
    pub fn each_clause<'a>(&'a self, visit: &mut impl FnMut(&'a Clause)) {
        for clause in &self.0 {
            visit(clause);
            match clause {
                Clause::Any(guards) => guards.iter().for_each(|guard| guard.each_clause(visit)),
                Clause::Not(guard) => guard.each_clause(visit),
                _ => {}
            }
        }
    }
}

impl From<Clause> for When {
    fn from(clause: Clause) -> Self {
        Self(vec![clause])
    }
}

impl Serialize for When {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(Some(self.0.len()))?;
        for clause in &self.0 {
            match clause {
                Clause::Is(value) => map.serialize_entry("is", value),
                Clause::IsAny(value) => map.serialize_entry("is-any", value),
                Clause::IsNot(value) => map.serialize_entry("is-not", value),
                Clause::Ability(value) => map.serialize_entry("ability", value),
                Clause::Skill(value) => map.serialize_entry("skill", value),
                Clause::Against(value) => map.serialize_entry("against", value),
                Clause::Damage(value) => map.serialize_entry("damage", value),
                Clause::DamageAtMost(value) => map.serialize_entry("damage-at-most", value),
                Clause::Named(value) => map.serialize_entry("named", value),
                Clause::Weapon(value) => map.serialize_entry("weapon", value),
                Clause::WeaponHolds(value) => map.serialize_entry("weapon-holds", value),
                Clause::School(value) => map.serialize_entry("school", value),
                Clause::SlotAtLeast(value) => map.serialize_entry("slot-at-least", value),
                Clause::LevelAtLeast(value) => map.serialize_entry("level-at-least", value),
                Clause::Choice(value) => map.serialize_entry("choice", value),
                Clause::Tick(value) => map.serialize_entry("tick", value),
                Clause::TableRule(value) => map.serialize_entry("table-rule", value),
                Clause::Within(value) => map.serialize_entry("within", value),
                Clause::FailedBy(value) => map.serialize_entry("failed-by", value),
                Clause::Own(value) => map.serialize_entry("self", value),
                Clause::Other(value) => map.serialize_entry("other", value),
                Clause::Any(value) => map.serialize_entry("any", value),
                Clause::Not(value) => map.serialize_entry("not", value),
                Clause::Anyone(value) => map.serialize_entry("anyone", value),
                Clause::Tally(value) => map.serialize_entry("tally", value),
                Clause::Chosen(value) => map.serialize_entry("chosen", value),
                Clause::Joined(value) => map.serialize_entry("joined", value),
                Clause::CastAs(value) => map.serialize_entry("cast-as", value),
            }?;
        }
        map.end()
    }
}

struct WhenVisitor;

impl<'de> Visitor<'de> for WhenVisitor {
    type Value = When;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of clauses, such as { is = [\"melee\"] }")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<When, A::Error> {
        let mut clauses = Vec::new();
        while let Some(key) = map.next_key::<String>()? {
            clauses.push(guarded::variant(&key, &mut map)?);
        }
        Ok(When(clauses))
    }
}

impl<'de> Deserialize<'de> for When {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(WhenVisitor)
    }
}
