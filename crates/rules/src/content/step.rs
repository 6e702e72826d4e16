//! The steps that an action is made of.

use serde::{Deserialize, Serialize};

use super::{EffectRef, Formula, Guarded, Modifier, Range, Tag, When};
use crate::notation::is_default;
use crate::shape::Shaped;
use crate::words::{Ability, Check, Condition, CreatureType, Id, Movement, Set, Word, words};

/// Steps in the order in which they run.
pub type Steps = Vec<Guarded<Step>>;

/// One thing that an action does. It acts on each current target that passes its guard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Step {
    /// An attack roll against each target.
    Attack(Box<AttackStep>),
    /// A saving throw by each target, then damage rolled once for all.
    Save(Box<SaveStep>),
    /// An ability check by whoever acts, against a DC or against each target.
    Check(Box<CheckStep>),
    /// Damage with no roll to avoid it, rolled once for all. Without a type, no defense stops it.
    Damage(Formula),
    /// Projectiles that always hit, dealt out to the targets in turn.
    Darts(Darts),
    /// Restores hit points to the living, rolled once for all.
    Heal(Formula),
    /// Shares this many hit points among the targets, the worst hurt first, raising none above
    /// half its maximum.
    HealToHalf(Formula),
    /// Brings the dead back with exactly this many hit points. `maximum` is the target's.
    Revive(Formula),
    /// Grants temporary hit points. They leave with a chip that the same action gave the target.
    TempHp(Formula),
    /// Adds levels of exhaustion, or removes them if negative.
    Exhaust(i8),
    /// Puts a chip on the target: a condition by name, or an effect written in place.
    #[names(Condition)]
    Apply(EffectRef),
    /// Takes off the target's chips of these names or conditions.
    #[names(Condition, Spell, Feature, Item)]
    Remove(Vec<Id>),
    /// Brings creatures to the table, on the side of whoever acts, until the spell ends.
    Summon(Box<Forms>),
    /// Gives the target another creature's stat block until its hit points or the spell run out.
    Transform(Box<Forms>),
    /// Gives back uses of a pool or a spell slot.
    Restore(Restore),
    /// Gives the target one of an item.
    #[names(Item)]
    Give(Id),
    /// Destroys the one of an item that the target has in use.
    #[names(Item)]
    Destroy(Id),
    /// Uses another of the actor's attacks or actions on the targets, costing no action.
    /// `weapon` stands for the wielded weapon, `melee-weapon` for it unless it is ranged, and
    /// `ranged-weapon` for the one in the ranged slot.
    #[names(Spell, Feature, Item, Condition)]
    Use(Id),
    /// Rolls a total of hit points, and runs steps on the weakest targets that it covers.
    HpBudget(Box<HpBudget>),
    /// Rolls on a table for each target.
    Table(Box<RollTable>),
    /// Asks the GM a question about what the app does not know, such as a distance.
    Ask(Box<Ask>),
    /// Runs several steps under one guard.
    Steps(Steps),
    /// Runs steps on each target in turn, so that each gets its own damage roll.
    Each(Steps),
    /// Runs steps on whoever acts; in a trigger, on its holder.
    ToSelf(Steps),
    /// In a trigger, runs steps on the other party: the attacker, the one hit or the caster.
    ToOther(Steps),
    /// Runs steps on whoever gave the chip.
    ToSource(Steps),
    /// In a `rolls`, `fails` or `sees-success` trigger, adds to the d20 test's total.
    Adjust(Formula),
    /// In a `hitting` trigger, adds to the hit's damage. A critical hit doubles its dice.
    ExtraDamage(Formula),
    /// In a `taking-damage` trigger, takes this off the damage.
    Reduce(Formula),
    /// A step that needs no details.
    Do(Deed),
    /// What is left to the GM, shown when the step is reached.
    Note(String),
    /// Ends one affliction that answers to one of these names. Of several, a `choice` can name it.
    #[names(Condition, Spell, Feature, Item)]
    Cure(Vec<Id>),
    /// Changes a count on the chip that this trigger or action belongs to.
    Tally(Tally),
    /// In a `targeted` trigger, the attack is rolled against this AC and does nothing to the
    /// holder. A hit sets off `decoy-hit`.
    Decoy(Formula),
    /// Runs steps on everyone at the table who passes their guards.
    ToAll(Steps),
    /// As `remove`, but only the chips that whoever acts gave; in a chip, that its source gave.
    #[names(Condition, Spell, Feature, Item)]
    RemoveMine(Vec<Id>),
    /// In a `drops` trigger, the holder is left at this many hit points.
    Survive(Formula),
}

impl Step {
    /// Whether it is aimed at a foe: it attacks, forces a save, hurts or hinders its target.
    pub fn is_harmful(&self) -> bool {
        match self {
            Self::Attack(_)
            | Self::Damage(_)
            | Self::Darts(_)
            | Self::HpBudget(_)
            | Self::Use(_) => true,
            Self::Do(deed) => matches!(deed, Deed::Kill | Deed::Fell),
            Self::Save(save) => !save.unwilling,
            Self::Check(check) if !check.against.is_empty() => true,
            Self::Apply(EffectRef::Named(id)) => id.as_str() != Condition::Invisible.key(),
            Self::Apply(EffectRef::Inline(effect)) => {
                effect.conditions.first().is_some_and(|it| *it != Condition::Invisible)
                    || effect.modifiers.iter().any(|it| matches!(it.what, Modifier::DamageTaken(_)))
            }
            Self::ToSelf(_) | Self::ToOther(_) | Self::ToSource(_) | Self::ToAll(_) => false,
            _ => self.branches().flatten().any(|step| step.what.is_harmful()),
        }
    }
}

words! {
    /// A step that needs no details, written `{ do = "stabilize" }`.
    Deed: "deed" {
        Stabilize = "stabilize" "stabilizes the target if it is dying",
        /// Kills without damage, through temporary hit points.
        Kill = "kill" "kills the target",
        /// Takes the target to 0 hit points without damage.
        Fell = "fell" "drops the target to 0 hit points",
        /// Ends the chip that this trigger or action belongs to.
        End = "end" "ends this effect",
        /// Ends the whole spell that this trigger or action belongs to.
        EndSpell = "end-spell" "ends the spell",
        BreakConcentration = "break-concentration" "ends the target's concentration",
        /// Ends the target's spells: outright up to the slot's level, with a check above it.
        Dispel = "dispel" "ends spells on the target, with a check for those above the slot's level",
        /// Rolls to be free of each of the target's chips that has an `escape`.
        Escape = "escape" "tries to break free",
        /// Gives the target one more action on this turn.
        ExtraAction = "extra-action" "grants one more action this turn",
        /// Short for a [`Restore`] of all the target's pact magic slots.
        RegainPactSlots = "regain-pact-slots" "restores the target's pact magic slots",
        /// Takes the target off the table.
        Dismiss = "dismiss" "removes the target from the table",
        /// In `sees-cast`: stops the spell outright up to the slot's level, with a check above it.
        Counter = "counter" "stops the spell, with a check if it is above the slot's level",
        /// In `targeted`, `hit`, `taking-damage` or `slain`: it does nothing to the holder.
        Cancel = "cancel" "makes it come to nothing",
        /// In `fails`: the test succeeds.
        Succeed = "succeed" "turns the failure into a success",
        /// In `fails`, `hit` or `sees-success`: a new d20 takes the place of the old.
        Reroll = "reroll" "rolls the d20 again",
        /// In `targeted` or `sees-attack`: the attack roll has disadvantage.
        Hinder = "hinder" "gives the attack disadvantage",
        /// In `hitting`: the hit is critical.
        Critical = "critical" "makes the hit critical",
        /// In `taking-damage`: the damage is halved.
        Halve = "halve" "halves the damage",
        /// In `drops`: the holder is left at 1 hit point.
        Survive = "survive" "leaves it at 1 hit point",
        /// As `reroll`, but with the test's advantage or disadvantage.
        Retry = "retry" "makes the whole roll again",
        /// In `sees-cast`: the spell comes to nothing, and its slot is not spent.
        Foil = "foil" "stops the spell, which keeps its slot",
        /// Whoever acts and the target trade places in the order.
        SwapInitiative = "swap-initiative" "swaps initiative with the target",
    }
}

words! {
    /// How an attack reaches its target.
    #[derive(Default)]
    AttackKind: "kind of attack" {
        #[default]
        Melee = "melee" "Melee",
        Ranged = "ranged" "Ranged",
        /// Melee, or ranged when it is thrown.
        Either = "either" "Melee or Ranged",
    }
}

/// An attack roll and what follows from it.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct AttackStep {
    /// Melee, ranged or either.
    pub kind: AttackKind,
    /// The printed bonus. Without one, it is the spell attack bonus, or `prof + mod`.
    pub bonus: Option<i32>,
    /// The reach in feet, if it is not 5.
    pub reach: Option<u16>,
    /// The range of a ranged or thrown attack.
    pub range: Option<Range>,
    /// Facts about the attack, such as `magical`. Outside a spell it is a weapon attack unless
    /// this has `spell`.
    pub tags: Set<Tag>,
    /// The damage of a hit.
    pub damage: Formula,
    /// The damage with two hands, if that differs.
    pub two_handed: Formula,
    /// The damage when thrown, if that differs.
    pub thrown: Formula,
    /// Whether a miss still deals half the damage.
    pub half: bool,
    /// How many rays there are, dealt out to the targets in turn. Without it, one for each target.
    pub count: Formula,
    /// When the roll has advantage, read for each target.
    pub advantage: Option<When>,
    /// What else a hit does.
    pub hit: Steps,
    /// What a miss does.
    pub miss: Steps,
}

/// A saving throw and what follows from it.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct SaveStep {
    /// The ability that is rolled.
    #[serde_with(skip_apply)]
    pub ability: Ability,
    /// A second ability. The target rolls the better of the two.
    pub or: Option<Ability>,
    /// The DC. Without one, it is the spell save DC, or `8 + prof + mod`.
    pub dc: Formula,
    /// Whether an ally of whoever acts goes along with it and rolls nothing.
    pub unwilling: bool,
    /// Facts about the effect, such as `magical`.
    pub tags: Set<Tag>,
    /// Conditions that it counts as a save against, besides those that a failure imposes.
    pub against: Set<Condition>,
    /// When a target rolls with advantage.
    pub advantage: Option<When>,
    /// When a target rolls at disadvantage.
    pub disadvantage: Option<When>,
    /// When a target succeeds with no roll.
    pub succeeds: Option<When>,
    /// When a target fails with no roll.
    pub fails: Option<When>,
    /// The damage on a failure.
    pub damage: Formula,
    /// Whether a success takes half the damage and not none.
    pub half: bool,
    /// What else a failure does.
    pub fail: Steps,
    /// What a success does.
    pub success: Steps,
}

/// An ability check by whoever acts, and what follows for the targets.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct CheckStep {
    /// What is rolled: the best of these, or the spellcasting ability if there is none.
    pub with: Vec<Check>,
    /// The DC, if it is not a contest.
    pub dc: Formula,
    /// What each target rolls against it: the best of these. A tie is a failure.
    pub against: Vec<Check>,
    /// Whether the contest is a melee attack, as a grapple is, for whatever answers attacks.
    pub is_attack: bool,
    /// What a success does.
    pub success: Steps,
    /// What a failure does.
    pub fail: Steps,
}

/// Projectiles that always hit. All those on one target are one hit.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Darts {
    /// How many there are.
    pub count: Formula,
    /// The damage of each.
    pub damage: Formula,
}

/// The creatures that a summoning or a transformation offers. The user picks one with `summon=`.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Forms {
    /// These creatures; the first is the default. If empty, any that passes the limits below.
    #[names(Creature)]
    pub creatures: Vec<Id>,
    /// The creature must be of one of these types.
    #[serde(rename = "type")]
    pub types: Set<CreatureType>,
    /// Creatures with one of these tags are offered only by name. See [`passes_over`](Self::passes_over).
    pub not_kin: Option<Vec<Id>>,
    /// The highest challenge rating, in eighths: 16 is a rating of 2. For a transformation with
    /// none, the limit is the target's own rating or level.
    pub eighths: Formula,
    /// How many are summoned. Without it, as many as share the highest rating between them, with
    /// a quarter as the least share, times `times`.
    pub count: Formula,
    /// What that shared count is multiplied by.
    pub times: Formula,
    /// Whether a transformed target keeps its mental scores, features and skills.
    pub keeps_mind: bool,
    /// Those of its features that it does not keep all the same.
    pub loses: Set<Origin>,
    /// Whether it can still cast its own spells.
    pub keeps_spells: bool,
    /// Whether it keeps its own hit points, as a shapechanger does.
    pub keeps_hp: bool,
    /// Whether it keeps them and gains the form's as temporary ones. Without `keeps_hp`, the form ends
    /// when those run out.
    pub lends_hp: bool,
    /// Whether it keeps its creature type.
    pub keeps_type: bool,
    /// Whether the summoned take their turns right after their summoner's, with no roll.
    pub follows: bool,
    /// Ways of moving that the creature must not have.
    pub without: Set<Movement>,
    /// How many hours a transformation lasts, if not the action's duration.
    pub hours: Formula,
}

impl Forms {
    /// What `not-kin` is when it is left out: a swarm is many creatures, and not one.
    const USUAL_NOT_KIN: &str = "swarm";

    /// Whether the limits leave out a creature with this tag.
    pub fn passes_over(&self, kin: &Id) -> bool {
        self.not_kin.as_ref().map_or(kin.as_str() == Self::USUAL_NOT_KIN, |all| all.contains(kin))
    }
}

/// Uses that come back.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Restore {
    /// The pool. Without one, a spell slot whose level is the amount.
    #[names(Feature, Item, Condition)]
    pub pool: Option<Id>,
    /// How many uses.
    pub amount: Formula,
    /// Whether a new slot is made when none of that level is spent.
    pub creates: bool,
    /// Whether it is pact magic slots that come back: this many, or all without an amount.
    pub pact: bool,
    /// Whether the amount is what the pool is raised to, and not what is added.
    pub up_to: bool,
}

impl Restore {
    /// What [`Deed::RegainPactSlots`] is short for.
    pub(crate) fn all_pact_slots() -> Self {
        Self { pact: true, ..Self::default() }
    }
}

/// A rolled total of hit points, spent on the targets from the weakest up, as Sleep's is.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct HpBudget {
    /// The total.
    pub roll: Formula,
    /// What happens to those that it covers.
    pub steps: Steps,
}

/// A table of outcomes.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct RollTable {
    /// The dice.
    pub roll: Formula,
    /// The rows, lowest first. The first that reaches the total is used.
    pub rows: Vec<Row>,
}

/// A row of a [`RollTable`].
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Row {
    /// The highest total of this row.
    pub up_to: i32,
    /// What the row does.
    pub steps: Steps,
}

/// A yes-or-no question about each target.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Ask {
    /// The question.
    pub question: String,
    /// What a yes does.
    pub yes: Steps,
    /// What a no does.
    pub no: Steps,
}

/// A change to one of a chip's counts, which never falls below 0.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Tally {
    /// The count.
    pub name: Id,
    /// What it is set to first.
    pub set: Option<u8>,
    /// What is added.
    pub add: Formula,
}

words! {
    /// Where a combatant's feature comes from.
    Origin: "origin" {
        Race = "race" "species traits",
        Class = "class" "class features",
        Feat = "feats" "feats",
        StatBlock = "traits" "traits",
    }
}
