//! Actions, reactions and triggers: what they cost, and when they can happen.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::{Formula, Step, Steps, Traits, When};
use crate::notation::{is_default, text_or_number};
use crate::shape::Shaped;
use crate::words::{BadText, Id, Name, Set, Span, words};

/// Something that a combatant can do, or, with `on`, something that happens at a [`Moment`].
///
/// A trigger's steps start with its holder as the target. It runs by itself, unless it costs a
/// reaction or has `ask`: then its holder is asked.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Action {
    /// The name. Inside an effect it defaults to the effect's.
    pub name: Name,
    /// Other names that commands accept.
    pub aliases: Vec<Name>,
    /// One line on what it is, for whatever the steps do not say.
    pub summary: String,
    /// What it takes from the turn. The default is `free` for a trigger, `attack` for a lone
    /// attack step, and otherwise `action`.
    pub cost: Option<Cost>,
    /// The moments that set it off.
    pub on: Set<Moment>,
    /// What must hold for it to be used or set off.
    pub when: When,
    /// What `when` asks for, in the words that follow "needs" in a refusal.
    pub needs: String,
    /// How many it can hold. While that many bear its chips, it can target only them.
    pub holds: u8,
    /// Whether the extra action of Haste can be spent on it, as it can on one attack.
    pub quick: bool,
    /// Whether it only records what befalls its holder, and so can be used in any state.
    pub passive: bool,
    /// Whether the holder is asked first, although it costs no reaction.
    pub ask: bool,
    /// Whether it happens at most once in a turn.
    pub once_per_turn: bool,
    /// Whether it is one of its holder's triggers of which only one answers any one moment.
    pub exclusive: bool,
    /// In a `fails` trigger, whether what it spends of a pool comes back if the roll still fails.
    pub refunds: bool,
    /// When the page prompts for it, since only the GM knows who is in reach.
    pub due: Option<Due>,
    /// How often it can be used before it recovers.
    pub uses: Formula,
    /// When those uses come back. A recharge needs no `uses`.
    pub recovers: Recovery,
    /// What it draws from a shared pool or a spell slot.
    pub spend: Option<Spend>,
    /// How many it can target. The default is `any` with an `area`, and otherwise 1.
    pub targets: Option<Targets>,
    /// The shape that it fills, such as `30-foot cone`. The GM ticks who is inside.
    pub area: String,
    /// Whom it works on. Other targets are passed over, and the log says so.
    pub affects: Option<Box<Traits>>,
    /// Options that the user picks from with `choice=`. The first is the default.
    pub choices: Vec<Id>,
    /// Whether it is magical.
    pub magical: bool,
    /// How long its chips last unless they say otherwise.
    pub duration: Span,
    /// Whether its user concentrates on it as on a spell.
    pub concentration: bool,
    /// What it does.
    pub steps: Steps,
}

impl Action {
    /// What it takes from the turn, with the default filled in.
    pub fn cost(&self) -> Cost {
        match (self.cost, self.steps.first().map(|step| &step.what)) {
            (Some(cost), _) => cost,
            _ if !self.on.is_empty() || self.due.is_some() => Cost::Free,
            (_, Some(Step::Attack(_))) => Cost::Attack,
            _ => Cost::Action,
        }
    }

    /// Whether it has a limited number of uses of its own.
    pub fn is_limited(&self) -> bool {
        !self.uses.is_empty() || matches!(self.recovers, Recovery::Recharge(_))
    }
}

words! {
    /// A moment at which a trigger can run. "The other" is who `other` and `to-other` mean.
    Moment: "moment" {
        FightStart = "fight-start" "when a fight starts",
        TurnStart = "turn-start" "at the start of its turn",
        TurnEnd = "turn-end" "at the end of its turn",
        /// For a chip: the turn of whoever gave it starts.
        SourceTurnStart = "source-turn-start" "at the start of its source's turn",
        SourceTurnEnd = "source-turn-end" "at the end of its source's turn",
        /// The other aims an attack or a harmful spell at the holder. Nothing is rolled yet.
        Targeted = "targeted" "when it is targeted",
        /// The other's attack roll would hit the holder. AC is read again afterwards.
        Hit = "hit" "when an attack would hit it",
        /// The other's attack has hit the holder and dealt its damage.
        Struck = "struck" "after an attack hits it",
        /// The holder's attack hits the other. Damage is not rolled yet.
        Hitting = "hitting" "when it hits",
        /// The holder's attack has hit the other and dealt its damage.
        HasHit = "has-hit" "after it hits",
        /// The holder has attacked the other, hit or miss. A grapple or a shove counts.
        Attacks = "attacks" "after it attacks",
        /// The holder has cast a spell. The other is the first foe that it reached, if any.
        Casts = "casts" "after it casts a spell",
        /// The holder has rolled a d20 test, and knows its total but not its outcome.
        Rolls = "rolls" "after it rolls a d20",
        /// The holder's attack, save or check would fail.
        Fails = "fails" "when it would fail a roll",
        /// Damage is about to reach the holder's defenses.
        TakingDamage = "taking-damage" "when it would take damage",
        /// The holder has taken damage.
        Damaged = "damaged" "after it takes damage",
        /// The holder has been healed.
        Healed = "healed" "after it is healed",
        /// The holder's spell has healed the other.
        Heals = "heals" "after it heals another",
        /// Damage would drop the holder to 0 hit points.
        Drops = "drops" "when it would drop to 0 hit points",
        /// The holder has died or been defeated.
        Dies = "dies" "when it dies",
        /// The holder has dropped the other to 0 hit points.
        Fells = "fells" "when it drops a creature to 0 hit points",
        /// A foe, the other, starts to cast a spell.
        SeesCast = "sees-cast" "when a foe casts a spell",
        /// A foe, the other, attacks someone else. Nothing is rolled yet.
        SeesAttack = "sees-attack" "when a foe attacks an ally",
        /// The attack or check of a foe, the other, would succeed.
        SeesSuccess = "sees-success" "when a foe's attack or check would succeed",
        /// For a chip: it has ended.
        Ends = "ends" "when it ends",
        /// For a chip: it has lasted its whole time. `ends` follows.
        Expires = "expires" "when its time runs out",
        /// The holder is about to be killed outright, without damage.
        Slain = "slain" "when it would be killed outright",
        /// The holder has spent the last use of the pool or limited action that `named` reads.
        Empties = "empties" "when its last use is spent",
        ShortRest = "short-rest" "after a short rest",
        LongRest = "long-rest" "after a long rest",
        /// The other's attack has hit a `decoy` of the holder.
        DecoyHit = "decoy-hit" "when an attack hits its decoy",
        /// The holder has dealt damage to the other, who is someone else.
        Hurts = "hurts" "after it damages another",
        /// The holder's attack has missed the other.
        Misses = "misses" "after it misses",
        /// The other's attack has missed the holder.
        Missed = "missed" "after an attack misses it",
        /// The holder has made the other roll a saving throw.
        ForcesSave = "forces-save" "after it forces a save",
        /// The save or check of an ally, the other, would fail.
        AllyFails = "ally-fails" "when an ally would fail a save or a check",
    }
}

impl Moment {
    pub(crate) fn answers_failure(self) -> bool {
        matches!(self, Self::Fails | Self::AllyFails)
    }
}

words! {
    /// When the page prompts for an action that depends on who is in reach.
    Due: "prompt" {
        /// On the holder's turn, as for an aura of fire.
        OwnTurn = "own-turn" "on its turn",
        /// On anyone else's turn, as for a stench or a zone.
        OtherTurn = "other-turn" "on another's turn",
        /// Once the holder is dead, as for a death burst. It can be used only then.
        Death = "death" "when it dies",
        /// On the holder's turn and on each ally's, as for an aura that shelters.
        AllyTurn = "ally-turn" "on its own or an ally's turn",
    }
}

/// What an action takes from a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
#[non_exhaustive]
pub enum Cost {
    /// `action`.
    #[default]
    Action,
    /// `attack`: one of the attacks of the Attack action or of a Multiattack.
    Attack,
    /// `bonus action`.
    Bonus,
    /// `reaction`.
    Reaction,
    /// `free`: nothing, on anyone's turn.
    Free,
    /// `legendary`, or `legendary 2` for two legendary actions.
    Legendary(u8),
    /// `lair`: the lair's turn at initiative 20.
    Lair,
    /// Longer than a turn, such as `10 minutes`. In a fight it takes the action.
    Long(Span),
}

impl FromStr for Cost {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let id = Id::new(text);
        let legendary = id.as_str().strip_prefix("legendary-").and_then(|count| count.parse().ok());
        Ok(match (id.as_str(), legendary, text.parse()) {
            ("action" | "1-action", ..) => Self::Action,
            ("attack", ..) => Self::Attack,
            ("bonus-action" | "bonus" | "1-bonus-action", ..) => Self::Bonus,
            ("reaction" | "1-reaction", ..) => Self::Reaction,
            ("free", ..) => Self::Free,
            ("legendary", ..) => Self::Legendary(1),
            ("lair", ..) => Self::Lair,
            (_, Some(count), _) => Self::Legendary(count),
            (.., Ok(span @ Span::Timed(..))) => Self::Long(span),
            _ => {
                return Err(BadText(format!(
                    "\"{text}\" is no cost: give action, attack, bonus action, reaction, free, \
                     legendary, lair or a length of time"
                )));
            }
        })
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Action => f.write_str("action"),
            Self::Attack => f.write_str("attack"),
            Self::Bonus => f.write_str("bonus action"),
            Self::Reaction => f.write_str("reaction"),
            Self::Free => f.write_str("free"),
            Self::Legendary(1) => f.write_str("legendary"),
            Self::Legendary(count) => write!(f, "legendary {count}"),
            Self::Lair => f.write_str("lair"),
            Self::Long(span) => span.fmt(f),
        }
    }
}

/// When spent uses come back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
#[non_exhaustive]
pub enum Recovery {
    /// `long rest`, which also stands for "a day".
    #[default]
    LongRest,
    /// `short rest`: after either rest.
    ShortRest,
    /// `short rest from level 5`: after a long rest, and from that level on after either.
    ShortRestFrom(u8),
    /// `recharge 5`: on a d6 of this or more, rolled at the start of the holder's turn.
    Recharge(u8),
    /// `never`. The uses of a chip's action start afresh with each chip.
    Never,
    /// `turn`: at the start of the holder's next turn.
    Turn,
    /// `one per short rest`: one use after a short rest, and all after a long one.
    OnePerShortRest,
}

impl FromStr for Recovery {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let id = Id::new(text);
        let after =
            |prefix| id.as_str().strip_prefix(prefix)?.split('-').next()?.parse::<u8>().ok();
        Ok(match (id.as_str(), after("recharge-"), after("short-rest-from-level-")) {
            ("long-rest" | "day", ..) => Self::LongRest,
            ("short-rest", ..) => Self::ShortRest,
            ("never", ..) => Self::Never,
            ("turn", ..) => Self::Turn,
            ("one-per-short-rest", ..) => Self::OnePerShortRest,
            (_, Some(face @ 1..=6), _) => Self::Recharge(face),
            (.., Some(level)) => Self::ShortRestFrom(level),
            _ => {
                return Err(BadText(format!(
                    "\"{text}\" is no recovery: give long rest, short rest, one per short rest, turn, \
                     recharge 1 to 6, or never"
                )));
            }
        })
    }
}

impl fmt::Display for Recovery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LongRest => f.write_str("long rest"),
            Self::ShortRest => f.write_str("short rest"),
            Self::ShortRestFrom(level) => write!(f, "short rest from level {level}"),
            Self::Recharge(face) => write!(f, "recharge {face}"),
            Self::Never => f.write_str("never"),
            Self::Turn => f.write_str("turn"),
            Self::OnePerShortRest => f.write_str("one per short rest"),
        }
    }
}

/// How many an action can target.
#[derive(Clone, Debug, PartialEq, Eq, SerializeDisplay)]
#[non_exhaustive]
pub enum Targets {
    /// `self`: only its user.
    Own,
    /// `any`: whoever is ticked, or nobody.
    Any,
    /// Up to this many, such as `3 + upcast`.
    UpTo(Formula),
}

impl FromStr for Targets {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        match Id::new(text).as_str() {
            "self" => Ok(Self::Own),
            "any" => Ok(Self::Any),
            _ => text.parse().map(Self::UpTo),
        }
    }
}

impl fmt::Display for Targets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own => f.write_str("self"),
            Self::Any => f.write_str("any"),
            Self::UpTo(count) => count.fmt(f),
        }
    }
}

text_or_number!(Targets, "\"self\", \"any\" or a number of targets");

/// Uses that several actions share, such as ki. Of two pools with one name, the larger counts.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Pool {
    /// The name.
    pub name: Name,
    /// How many uses it holds.
    pub uses: Formula,
    /// When they come back.
    pub recovers: Recovery,
    /// For an item's pool, how many come back then, if not all: `1d6 + 1`.
    pub regains: Formula,
}

/// What an action draws from a [`Pool`], or a spell slot.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Spend {
    /// The pool. Without one, a spell slot is spent, and the steps read its level as `slot`.
    #[names(Feature, Item, Condition)]
    pub pool: Option<Id>,
    /// How many uses, if not 1.
    pub amount: Option<u16>,
    /// Whether the user picks the amount with `amount=`. The steps read it as `spent`.
    pub any: bool,
    /// The most that the user can pick.
    pub at_most: Option<u16>,
}
