//! What an effect changes about its holder for as long as it lasts.

use serde::{Deserialize, Serialize};

use super::{Cost, Formula, Item, Tag};
use crate::notation::is_default;
use crate::shape::Shaped;
use crate::words::{
    Ability, ArmorKind, Category, Condition, DamageType, Id, Property, Set, Skill, words,
};

words! {
    /// A kind of d20 test that a modifier applies to. A guard narrows it further.
    Roll: "kind of roll" {
        /// The holder's attack rolls.
        Attack = "attack" "attack rolls",
        /// Attack rolls against the holder.
        Attacked = "attacked" "attack rolls against it",
        /// Saving throws, death saves and concentration saves included.
        Save = "save" "saving throws",
        /// Ability checks, initiative included.
        Check = "check" "ability checks",
    }
}

words! {
    /// A rule that is either on or off for a combatant. Its guard can read only `self`. Some are
    /// only short for a general modifier: see [`Rule::longhand`].
    Rule: "rule" {
        /// Cannot act or react, and loses concentration.
        Incapacitated = "incapacitated" "can't take actions or reactions",
        /// Loses its turn, but keeps concentration and reactions.
        LosesTurn = "loses-turn" "loses its turn",
        /// Has no action on its turn, and keeps the rest.
        LosesAction = "loses-action" "loses its action",
        NoReactions = "no-reactions" "can't take reactions",
        NoAttacks = "no-attacks" "can't attack",
        /// Cannot cast or concentrate.
        NoSpells = "no-spells" "can't cast or concentrate on spells",
        NoHealing = "no-healing" "can't regain hit points",
        NoTempHp = "no-temp-hp" "can't gain temporary hit points",
        /// An action or a bonus action but not both, and one attack at most.
        Slowed = "slowed" "takes an action or a bonus action, and attacks only once",
        /// One more weapon attack on each turn.
        ExtraSwing = "extra-swing" "makes one more weapon attack each turn",
        /// Has a reaction on every turn.
        Reactive = "reactive" "has a reaction on every turn",
        SpeedZero = "speed-zero" "has a speed of 0",
        SpeedHalved = "speed-halved" "has half speed",
        SpeedDoubled = "speed-doubled" "has double speed",
        MaxHpHalved = "max-hp-halved" "has half its hit point maximum",
        /// A hit from within 5 feet is critical.
        Helpless = "helpless" "is critically hit by any hit from within 5 feet",
        /// A critical hit on the holder is a plain hit.
        NoCriticals = "no-criticals" "takes critical hits as plain hits",
        /// A Dexterity save for half damage means none on a success and half on a failure.
        Evasion = "evasion" "takes no damage on a successful DEX save for half, and half on a failure",
        /// No attack has advantage against the holder while it can act.
        Elusive = "elusive" "grants no attacker advantage while it can act",
        /// A natural 1 on a d20 test is rolled once more.
        RerollOnes = "reroll-ones" "rerolls a natural 1 on a d20",
        MagicalAttacks = "magical-attacks" "makes magical weapon attacks",
        MagicalFists = "magical-fists" "makes magical unarmed strikes",
        /// Strength-based weapon damage is halved.
        Enfeebled = "enfeebled" "deals half damage with Strength-based weapon attacks",
        IgnoresLoading = "ignores-loading" "ignores the loading property",
        /// A foe within 5 feet gives no disadvantage on ranged attacks.
        ShootsInMelee = "shoots-in-melee" "shoots beside a foe with no disadvantage",
        IgnoresArmorStrength = "ignores-armor-strength" "is not slowed by heavy armor",
        /// The off-hand attack adds the ability modifier to its damage.
        OffHandModifier = "off-hand-modifier" "adds its ability modifier to off-hand damage",
        /// The holder's healing dice show their highest face.
        HealsMost = "heals-most" "heals for the most that its dice allow",
        /// Healing dice rolled for the holder show their highest face.
        HealedMost = "healed-most" "is healed for the most that the dice allow",
        /// A successful save against the holder's cantrip still takes half its damage.
        PotentCantrip = "potent-cantrip" "deals half cantrip damage on a successful save",
        /// A spell with one target can have two.
        Twinned = "twinned" "aims a one-target spell at two",
        /// Nobody can react to the holder's casting.
        Subtle = "subtle" "casts unnoticed",
        /// A spell of a minute or more lasts twice as long, up to a day.
        Extended = "extended" "doubles a spell's duration",
        /// A spell of one action takes the bonus action.
        Quickened = "quickened" "casts a one-action spell as a bonus action",
        /// The damage dice of the holder's spells show their highest face.
        MaxSpellDamage = "max-spell-damage" "deals the most damage that a spell's dice allow",
        /// Being invisible helps nobody against the holder.
        SeesInvisible = "sees-invisible" "sees the invisible",
        /// The holder gains nothing from being invisible.
        Revealed = "revealed" "gains nothing from being invisible",
        NeverSurprised = "never-surprised" "can't be surprised",
        /// The holder's turn triggers still run while it is defeated, unless it was killed outright.
        Lingers = "lingers" "may rise again from 0 hit points",
        /// Fails the guard `seen`, without being invisible.
        Unseen = "unseen" "can't be seen",
        /// Has the numbers of its stat block's `lair`.
        InLair = "in-lair" "is in its lair",
    }
}

/// One change that an effect makes. Dice are allowed only where the amount is rolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Modifier {
    /// Adds to AC.
    Ac(Formula),
    /// Offers an AC to a holder with no body armor, such as `13 + dex`. The highest offer wins.
    /// A feature's offer also needs an empty chest slot and a base AC of at least 10.
    BaseAc(Formula),
    /// A floor under the finished AC.
    MinAc(i32),
    /// Adds feet to the walking speed.
    Speed(Formula),
    /// Moves the hit point maximum. A chip that raises it raises current hit points as much, and
    /// one that takes it to 0 kills. A chip rolls any dice once, as it is applied.
    MaxHp(Formula),
    /// Adds to a base maximum that the GM has not typed, as Dwarven Toughness does.
    Toughness(Formula),
    /// Changes an ability score.
    Score(ScoreChange),
    /// Grants proficiencies. Only an item, a feature or a trait can, and not a chip.
    Training(Box<Training>),
    /// Adds a number or a rider die to d20 tests.
    Bonus(Bonus),
    /// Adds to the DC of the holder's spells.
    SpellDc(i32),
    /// Gives advantage on these rolls.
    Advantage(Set<Roll>),
    /// Gives disadvantage on these rolls.
    Disadvantage(Set<Roll>),
    /// Fails these saves or checks with no roll.
    Fail(Set<Roll>),
    /// A d20 below this counts as this.
    MinRoll(u8),
    /// An attack is critical from this natural roll up.
    CritOn(u8),
    /// Extra weapon dice on a critical hit.
    CritDice(Formula),
    /// Extra damage when the holder hits with an attack.
    Damage(Formula),
    /// Extra damage when an attack hits the holder, as from a mark.
    DamageTaken(Formula),
    /// Extra damage on one damage roll of a spell that the holder casts.
    SpellDamage(Formula),
    /// The weapon's damage dice are rolled once more when they show this or less.
    RerollDamage(u8),
    /// Offers another ability or die for a weapon attack. The better one is used.
    Wield(Wield),
    /// Gives the holder's attacks these tags, such as `magical`.
    AttackIs(Set<Tag>),
    /// Attacks in one Attack action. The highest counts.
    Swings(Formula),
    /// Extra hit points for each target that the holder heals with a spell.
    Healing(Formula),
    /// Halves damage of these types.
    Resist(Set<DamageType>),
    /// Takes no damage of these types.
    Immune(Set<DamageType>),
    /// Doubles damage of these types.
    Vulnerable(Set<DamageType>),
    /// Cannot have these conditions. A chip that gives this also ends them.
    ImmuneTo(Set<Condition>),
    /// Is untouched by these spells; by every spell that passes the guard if the list is empty.
    #[names(Spell)]
    Blocks(Vec<Id>),
    /// Turns these rules on.
    Rule(Set<Rule>),
    /// Cannot gain these conditions, and a chip that already imposes one waits until this is over.
    Suspends(Set<Condition>),
    /// Cannot be given a chip that answers to one of these names, such as `diseased`. The guard's
    /// `other` is the chip's source.
    #[names(Condition, Spell, Feature, Item)]
    ProofAgainst(Vec<Id>),
    /// Can spend its action only on these.
    #[names(Spell, Feature, Item, Condition)]
    OnlyActions(Vec<Id>),
    /// Is out of everyone's reach, and they are out of its own.
    Apart(Apart),
    /// Grows by this many sizes, or shrinks.
    Size(i8),
    /// Changes the holder's spells as they are cast.
    Casting(Box<SpellChange>),
    /// Scales the finished speed. Of several, the highest above 100 and the lowest below it count.
    SpeedPercent(u16),
    /// Scales the hit point maximum in the same way.
    MaxHpPercent(u16),
    /// Makes any hit critical: the holder's own for `attack`, and those on it for `attacked`.
    Critical(Set<Roll>),
    /// A d20 that shows this or less is rolled once more. Of two d20s, only the lower is.
    RerollD20(u8),
    /// Halves the damage of the holder's hits, or of hits on it.
    HalfDamage(Set<Way>),
    /// Healing dice show their highest face, when the holder heals or is healed.
    BestHealing(Set<Way>),
    /// Changes how much of its damage each outcome of a save lets through.
    SaveDamage(SaveDamage),
    /// Is not held back by these.
    Ignores(Set<Hindrance>),
    /// A damage die of the holder's hit that shows less than this counts as this.
    MinDie(u8),
    /// The weapon's damage dice are rolled twice, and the better roll counts.
    BestDamage(bool),
    /// The holder's attacks that miss still deal this share of their damage.
    MissDamage(Share),
    /// These rolls cannot have advantage.
    NoAdvantage(Set<Roll>),
    /// Takes dice from the extra damage of one of the holder's features.
    FewerDice(FewerDice),
    /// The total of a save or a check is at least this score.
    MinTotal(Ability),
    /// Succeeds on these saves or checks with no roll.
    Succeed(Set<Roll>),
    /// A death save counts as a 20 from this natural roll up.
    RisesOn(u8),
    /// Cannot do these.
    Cannot(Set<Activity>),
    /// Joins each of the holder's damage rolls, with or without an attack. No critical hit doubles it.
    AllDamage(Formula),
    /// The holder's d20 is not rolled, and shows this, whatever its advantage or disadvantage.
    SetD20(Formula),
}

impl Modifier {
    pub(crate) fn moves_max_hp(&self) -> bool {
        match self {
            Self::Rule(rules) => rules.contains(Rule::MaxHpHalved),
            _ => matches!(self, Self::MaxHp(_) | Self::MaxHpPercent(_)),
        }
    }
}

words! {
    /// Whether damage or healing comes from the holder of an effect, or to it.
    #[derive(Default)]
    Way: "way" {
        Given = "given" "Given",
        #[default]
        Taken = "taken" "Taken",
    }
}

words! {
    /// How much of some damage is taken, from least to most.
    Share: "share" {
        None = "none" "no damage",
        Half = "half" "half damage",
        Full = "full" "full damage",
    }
}

impl Share {
    /// How often it halves damage, or `None` if none is taken.
    #[inline]
    pub(crate) fn halvings(self) -> Option<u8> {
        match self {
            Self::None => None,
            Self::Half => Some(1),
            Self::Full => Some(0),
        }
    }
}

words! {
    /// Something that an effect can keep its holder from.
    Activity: "activity" {
        BonusAction = "bonus-action" "take a bonus action",
        BothActions = "both-actions" "take both an action and a bonus action in a turn",
        /// An attack that is made with `reaction`.
        OpportunityAttack = "opportunity-attack" "make opportunity attacks",
        /// Concentration goes on. A guard can narrow this to some spells.
        Cast = "cast" "cast spells",
        ShortRest = "short-rest" "gain anything from a short rest",
        LongRest = "long-rest" "gain anything from a long rest",
        /// A chip that would lower the maximum is not given.
        BeDrained = "be-drained" "have its hit point maximum lowered",
    }
}

words! {
    /// Something that holds a combatant back, unless it ignores it.
    Hindrance: "hindrance" {
        Loading = "loading" "the loading property",
        CloseFoes = "close-foes" "a foe beside it when it shoots",
        /// So that the off-hand attack adds the ability modifier to its damage.
        OffHand = "off-hand" "the off hand's loss of its damage modifier",
        ArmorStrength = "armor-strength" "the Strength that armor needs",
        FoeAdvantage = "foe-advantage" "an attacker's advantage while it can act",
    }
}

/// What the outcomes of a save let through. An outcome that is left out stays as it is.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct SaveDamage {
    /// `taken` lowers the shares of the holder's own saves for half damage. `given` raises those of
    /// the saves that it forces.
    pub way: Way,
    /// The share on a success.
    pub success: Option<Share>,
    /// The share on a failure.
    pub fail: Option<Share>,
}

/// Dice that a feature's extra damage goes without.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct FewerDice {
    /// The feature.
    #[names(Feature, Item, Condition)]
    pub of: Id,
    /// How many.
    pub count: u8,
}

/// A number or a rider die on d20 tests.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Bonus {
    /// The rolls that it joins.
    pub to: Set<Roll>,
    /// What it adds. `-1d4` subtracts.
    pub amount: Formula,
    /// Of several bonuses of one kind, only the highest counts. Dice always do.
    pub kind: Option<Id>,
}

words! {
    /// Where someone is whom others cannot reach. Those in one place reach one another.
    Apart: "place" {
        /// Inside the chip's source, which it can reach.
        Inside = "inside" "is inside its source, and reaches nothing else",
        /// Somewhere by itself.
        Alone = "alone" "is out of everyone's reach",
        Ethereal = "ethereal" "is on the Ethereal Plane",
    }
}

/// A change to a spell, as Metamagic makes.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct SpellChange {
    /// What a spell of one action takes instead.
    pub time: Option<Cost>,
    /// How many a spell for one target can have, unless its range is its caster.
    pub targets: u8,
    /// The pool that those targets cost the spell's level from, less what the chip has `spent`.
    #[names(Feature, Item, Condition)]
    pub paid_from: Option<Id>,
    /// What a duration of a minute or more is multiplied by, up to a day.
    pub duration_times: u8,
    /// Whether nobody can react to the casting.
    pub unseen: bool,
    /// Whether its damage dice show their highest face.
    pub most_damage: bool,
    /// How many dice of its first damage roll are rolled again: the lowest of those below average.
    pub rerolls: Formula,
}

/// A change to an ability score.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct ScoreChange {
    /// The score.
    #[serde_with(skip_apply)]
    pub ability: Ability,
    /// What is added to it.
    pub add: i8,
    /// The addition does not take the score past this.
    pub up_to: Option<u8>,
    /// The score is at least this.
    pub at_least: u8,
}

/// What someone is proficient with.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Training {
    /// Saving throws.
    pub saves: Set<Ability>,
    /// Skills.
    pub skills: Set<Skill>,
    /// Kinds of armor.
    pub armor: Set<ArmorKind>,
    /// Whole categories of weapons.
    pub categories: Set<Category>,
    /// Single weapons.
    #[names(Item)]
    pub weapons: Vec<Id>,
    /// The martial weapons that have one of these properties.
    pub martial_with: Set<Property>,
    /// Tools, by their items.
    #[names(Item)]
    pub tools: Vec<Id>,
}

impl Training {
    /// Whether it includes a weapon. Everyone is proficient with a natural one.
    pub fn covers(&self, item: &Item) -> bool {
        let Some(weapon) = &item.weapon else { return false };
        let names = |name: &Id| {
            name.is_of(&item.name)
                || weapon.base.as_ref() == Some(name)
                || item.aliases.iter().any(|alias| name.is_of(alias))
        };
        weapon.category == Category::Natural
            || self.categories.contains(weapon.category)
            || (weapon.category == Category::Martial
                && !weapon.properties.is_disjoint(self.martial_with))
            || self.weapons.iter().any(names)
    }

    /// Adds everything that `other` has.
    pub fn include(&mut self, other: &Self) {
        self.saves |= other.saves;
        self.skills |= other.skills;
        self.armor |= other.armor;
        self.categories |= other.categories;
        self.martial_with |= other.martial_with;
        for weapon in &other.weapons {
            self.weapons.extend((!self.weapons.contains(weapon)).then(|| weapon.clone()));
        }
        for tool in &other.tools {
            self.tools.extend((!self.tools.contains(tool)).then(|| tool.clone()));
        }
    }
}

/// Another way to use a weapon, as Martial Arts and Shillelagh give.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Wield {
    /// The ability for the attack and its damage. Without one, the effect's `mod` is offered.
    pub ability: Option<Ability>,
    /// The die that replaces the weapon's own.
    pub die: Formula,
    /// Whether the attack becomes magical.
    pub magical: bool,
    /// The type of damage that the weapon deals in place of its own.
    #[serde(rename = "type")]
    pub kind: Option<DamageType>,
    /// Whether its ability and its die are used even if others are better.
    pub forced: bool,
    /// Whether it offers no ability at all, and only changes the die or the type.
    pub keeps_ability: bool,
}
