//! Commands: the only way in which a table changes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::amendment::Amendment;
use crate::combatant::{Character, CombatantId, Inventory, Policy, Serial};
use crate::content::{Adjustment, Band, Creature, Entry, Formula, Kind, Pool};
use crate::dice::Dice;
use crate::notation::is_default;
use crate::ruling::{Lasts, Ruling};
use crate::table::{Record, TableRule};
use crate::words::{
    Ability, Check, Coins, Cover, DamageType, Edition, Id, Mode, Name, Set, Side, Skill, Slot,
};

/// One thing done at the table. Lines, buttons and forms all build these.
///
/// In every variant, `who` is the combatant that acts or that is changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", rename_all_fields = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc says what its fields are")]
pub enum Command {
    /// Seats a party character, with the gear that it starts with.
    Character { name: Name, sheet: Arc<Character>, inventory: Inventory },
    /// Seats a party character whose player [calls](crate::Combatant::calls) totals from paper.
    PaperCharacter { name: Name, sheet: Arc<Character> },
    /// Seats a creature that is made on the spot.
    Creature { creature: Arc<Creature>, side: Side, hidden: bool },
    /// Seats creatures from the library. In a fight they roll initiative and join.
    Add(Band),
    /// Seats the creatures of a saved encounter.
    Encounter(Id),
    /// Takes combatants off the table.
    Remove(Vec<CombatantId>),
    /// Saves a homebrew entry, in place of any of its kind and name.
    SaveEntry(Entry),
    /// Deletes a homebrew entry.
    DeleteEntry { kind: Kind, id: Id },
    /// Brings in records from elsewhere, after checking them. Combatants get new ids, and keep
    /// their ties to one another; a scene's fight is taken only if none is running.
    Import(Vec<Record>),
    /// As `Import`, but a player's character takes the place of one of its name. That one keeps its
    /// id, its wounds, its chips and what it has spent, and gets the new sheet and inventory.
    Reimport(Vec<Record>),
    /// Several commands as one, named `label` for undo.
    Batch { label: Name, commands: Vec<Command> },
    /// Adds `count` of an item to an inventory.
    Give { who: CombatantId, item: Id, count: u32 },
    /// Takes `count` of an item from an inventory.
    Take { who: CombatantId, item: Id, count: u32 },
    /// Wears or wields items, in their usual slots unless `slot` says. With `give`, an item that
    /// is not carried is given first.
    Equip { who: CombatantId, items: Vec<Id>, slot: Option<Slot>, give: bool },
    /// Stops wearing or wielding an item.
    Unequip { who: CombatantId, item: Id },
    /// The GM's overrides, in order.
    Set { who: CombatantId, edits: Vec<Edit> },
    /// One level in a class.
    LevelUp { who: CombatantId, class: Id },
    /// Turns a table rule on or off.
    Rule { rule: TableRule, on: bool },

    /// Free dice, rolled by `who` if anyone.
    Roll { who: Option<CombatantId>, dice: Dice },
    /// A saving throw by each of `who`.
    Save { who: Vec<CombatantId>, ability: Ability, dc: Option<i32>, options: Options },
    /// An ability check by each of `who`.
    Check { who: Vec<CombatantId>, check: Check, dc: Option<i32>, options: Options },
    /// One swing with a carried weapon or a stat block's attack. With an empty `weapon`, its
    /// result and its damage are called.
    Attack { who: CombatantId, target: CombatantId, weapon: Id, options: Options },
    /// One attack by each of `who`, dealt to the targets in turn.
    MobAttack { who: Vec<CombatantId>, targets: Vec<CombatantId>, weapon: Id, options: Options },
    /// Casts a spell. With no target, one that can target its caster does.
    Cast { who: CombatantId, spell: Id, targets: Vec<CombatantId>, options: Options },
    /// Uses a feature, a standard action, a creature's other action, or one that a chip grants.
    Use { who: CombatantId, action: Id, targets: Vec<CombatantId>, options: Options },
    /// Uses one consumable from the stack of `who`, on `to` if that is someone else.
    Drink { who: CombatantId, item: Id, to: Option<CombatantId>, options: Options },
    /// The GM's damage, rolled once for all. `magical` gets past resistance to plain weapons.
    Damage {
        who: Vec<CombatantId>,
        amount: Dice,
        kind: Option<DamageType>,
        critical: bool,
        magical: bool,
    },
    /// The same, halved as for a save before any defense.
    HalfDamage {
        who: Vec<CombatantId>,
        amount: Dice,
        kind: Option<DamageType>,
        critical: bool,
        magical: bool,
    },
    /// A trap, a hazard, or a spell that the library lacks.
    Improvise(Box<Ruling>),
    /// Corrects an earlier command. Only a [`Session`](crate::Session) can play it.
    Amend(Box<Amendment>),
    /// The GM's healing, which also brings back a defeated creature.
    Heal { who: Vec<CombatantId>, amount: Dice },
    /// The GM's temporary hit points.
    TempHp { who: Vec<CombatantId>, amount: Dice },
    /// Adds a chip by hand. Any name will do; a known condition brings its rules.
    AddChip { who: Vec<CombatantId>, name: Name, rounds: Option<u32> },
    /// The same, for as long as it `lasts`.
    AddChipUntil { who: Vec<CombatantId>, name: Name, lasts: Lasts },
    /// Concentration on something that the app does not know.
    Concentrate { who: CombatantId, name: Name, rounds: Option<u32> },
    /// Removes the chips of a name, or only the one with the id `chip`.
    RemoveChip { who: Vec<CombatantId>, name: Name, chip: Option<Serial> },
    /// Sets the exhaustion level, limited to those of the ladder.
    Exhaustion { who: CombatantId, level: i32 },
    /// Rolls a death save.
    DeathSave { who: CombatantId, options: Options },
    /// Stabilizes someone who is dying.
    Stabilize { who: CombatantId },
    /// Ends concentration.
    Drop { who: CombatantId },
    /// Starts a fight with everyone at the table.
    StartFight(FightStart),
    /// Ends the turn.
    Next,
    /// Ends the turn, and those of the like creatures that follow in the order.
    NextGroup,
    /// Makes it the turn of `who` in this round, and runs nothing for those in between.
    Turn { who: CombatantId },
    /// Moves `who` to just `after` the `other` in the order, or else to just before. Nobody loses
    /// or gains a turn by it.
    Order { who: Vec<CombatantId>, other: CombatantId, after: bool },
    /// Ends the fight. With `award`, the party shares the experience for the defeated foes; with
    /// `clear`, those foes leave the table.
    EndFight { award: bool, clear: bool },
    /// Shares experience points among the party's living characters.
    AwardXp(u32),
    /// A short rest for everyone, with the hit dice that each spends.
    ShortRest { hit_dice: Vec<(CombatantId, u8)> },
    /// A long rest for everyone.
    LongRest,
    /// Spends hit dice with no time passing, as at the end of a short rest.
    HitDice { who: CombatantId, count: u8 },
    /// Moves the clock by this many rounds.
    Wait(u32),
    /// Sets the campaign's edition, and puts the table rules in which the editions differ at its
    /// defaults. Whoever is seated keeps their own.
    Edition(Edition),
    /// A short rest in which each spends up to that many hit dice, and none once they are unhurt.
    ShortRestAsNeeded { hit_dice: Vec<(CombatantId, u8)> },

    /// Puts coins in a purse, and then pays from it, making change where it must.
    Coins { holder: Holder, gained: Coins, paid: Coins },
    /// Adds `count` of an item to the party's stash.
    GiveToStash { item: Id, count: u32 },
    /// Takes `count` of an item from the stash.
    TakeFromStash { item: Id, count: u32 },
    /// Hands `count` of an item over, with its charges.
    Pass { from: Holder, to: Holder, item: Id, count: u32 },
    /// Hands coins over.
    PassCoins { from: Holder, to: Holder, coins: Coins },
    /// Shares the stash's coins among the party's living characters, each kind by itself.
    Split,

    /// Saves a homebrew entry in place of the one with the id `from`, and gives it its new name
    /// wherever it is named.
    RenameEntry { from: Id, entry: Entry },
    /// Gives stat blocks and chips the rules that their entries have now, for one `entry` or for
    /// all. Wounds, spent uses, time left and the GM's overrides stay.
    Update { who: Vec<CombatantId>, entry: Option<(Kind, Id)> },
}

/// Who has a purse and an inventory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Holder {
    /// Someone at the table.
    Combatant(CombatantId),
    /// The party as a whole.
    Stash,
}

impl Holder {
    /// The combatant, unless it is the stash.
    pub fn combatant(self) -> Option<CombatantId> {
        match self {
            Self::Combatant(id) => Some(id),
            Self::Stash => None,
        }
    }
}

/// How an attack, a cast or a roll is made. The default is the plain way.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Options {
    /// The GM's pick of the final mode: for the attack roll, or else for the saves or the check.
    pub mode: Option<Mode>,
    /// Ticked boxes, such as `sneak`, `pack` and `charge`.
    pub ticks: Vec<Id>,
    /// Wields a versatile weapon in two hands.
    pub two_handed: bool,
    /// Makes the bonus attack of two-weapon fighting.
    pub off_hand: bool,
    /// Throws the weapon.
    pub thrown: bool,
    /// The target is beyond normal range.
    pub long: bool,
    /// Whether the target is within 5 feet. By default it is for a melee attack only.
    pub near: Option<bool>,
    /// The target's cover.
    pub cover: Option<Cover>,
    /// Spends the reaction, as for an opportunity attack or a readied action.
    pub reaction: bool,
    /// Spends nothing of the turn, and goes ahead `anyway`. Slots, uses and ammunition are still spent.
    pub free: bool,
    /// Lifts the limits on what an action is for and whom it reaches. It costs what it always does.
    pub anyway: bool,
    /// The level of the slot.
    pub level: Option<u8>,
    /// Casts as a ritual, with no slot.
    pub ritual: bool,
    /// Casts in spite of untrained armor.
    pub ignore_armor: bool,
    /// Casts without a priced component.
    pub ignore_components: bool,
    /// The creature to summon or to turn into.
    pub summon: Option<Id>,
    /// One of the action's `choices`.
    pub choice: Option<Id>,
    /// The weapon that is to hold a chip such as Magic Weapon, if not the one in hand.
    pub weapon: Option<Id>,
    /// How much to spend from a pool such as Lay on Hands.
    pub amount: Option<u16>,
    /// The save bonus of targets that have none.
    pub bonus: Option<i32>,
    /// The DC of the action's saves, in place of its own.
    pub dc: Option<i32>,
    /// Joins the attack roll, the save or the check. Its dice come after those of chips.
    pub plus: Formula,
    /// Joins the damage of a hit. A critical hit doubles its dice.
    pub extra: Formula,
    /// Gets past defenses against plain weapons.
    pub magical: bool,
    /// Also gives the verdict of the group, which succeeds if at least half do.
    pub group: bool,
    /// Makes the second attack of Cleave.
    pub cleave: bool,
    /// The name of the tool that a plain ability check is made with.
    pub tool: Option<Name>,
}

impl Options {
    #[inline]
    pub(crate) fn lifts_limits(&self) -> bool {
        self.free || self.anyway
    }
}

/// How a fight starts.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct FightStart {
    /// Initiative totals rolled at the table. Everyone else rolls, in the order they were added.
    pub totals: Vec<(CombatantId, i32)>,
    /// Who is surprised.
    pub surprised: Vec<CombatantId>,
    /// The side that sneaks up. Each of them rolls Stealth, and whoever on the other side has a
    /// passive Perception above none of the rolls is surprised.
    pub sneaking: Option<Side>,
    /// Whether like creatures share one initiative roll.
    pub grouped: bool,
}

/// One override of a combatant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", rename_all_fields = "kebab-case")]
#[non_exhaustive]
pub enum Edit {
    /// The base of the hit point maximum.
    MaxHp(i32),
    /// Current hit points, without damage or healing. 0 starts the dying tracker, and more ends it.
    Hp(i32),
    /// Temporary hit points, which then belong to no spell.
    TempHp(i32),
    /// A character's AC before DEX with no armor, or a creature's printed AC.
    BaseAc(i32),
    /// An ability score.
    Score(Ability, u8),
    /// The trained skills.
    Skills(Set<Skill>),
    /// The skills with expertise, which must be trained.
    Expertise(Set<Skill>),
    /// The whole character sheet.
    Sheet(Arc<Character>),
    /// The whole stat block.
    StatBlock(Arc<Creature>),
    /// The name.
    Name(Name),
    /// The side.
    Side(Side),
    /// Whether the players cannot see it.
    Hidden(bool),
    /// Whether its player is asked for every die.
    OwnDice(bool),
    /// Whether its player calls totals. See [`Combatant::calls`](crate::Combatant::calls).
    Calls(bool),
    /// Whether it rolls death saves at 0 hit points.
    DeathSaves(bool),
    /// What it does when a reaction or an optional feature could be used.
    Policy(Id, Policy),
    /// Its initiative total in the running fight.
    Initiative(i32),
    /// Slots left of a level.
    Slots(u8, u16),
    /// Uses left of a pool.
    Uses(Id, u16),
    /// Whether a known spell is prepared.
    Prepared(Id, bool),
    /// The class that gave a known spell. With none, it is worked out from the classes' lists.
    SpellClass(Id, Option<Id>),
    /// Whether it is attuned to a carried item.
    Attuned(Id, bool),
    /// Whether it sits out.
    Away(bool),
    /// The kinds of weapon whose mastery property it uses.
    Masteries(Vec<Id>),
    /// Whether it has Inspiration.
    Inspiration(bool),
    /// Whether a feat or another feature is on the sheet.
    Feature(Id, bool),
    /// Whether a spell is.
    Spell(Id, bool),
    /// The subclass of one of its classes.
    Subclass(Id),
    /// Its [rolled maximum](Character::set_rolled_max_hp).
    RolledHp(i32),
    /// The tools that it is trained with.
    Tools(Vec<Id>),
    /// Hit dice left, of all sizes together. The largest come back first.
    HitDice(u16),
    /// One of its [`counters`](crate::Combatant::counters), in place of any of that name.
    Counter(Pool),
    /// Takes a counter away.
    NoCounter(Id),
    /// The player's notes on the sheet.
    Notes(String),
    /// The GM's [`note`](crate::Combatant::note).
    GmNote(String),
    /// How far a creature is from its printed stat block. It keeps its wounds.
    Adjust(Adjustment),
}
