//! One combatant for characters and creatures: what is stored about it.

mod budget;
mod chip;
mod inventory;
mod life;
mod outdated;
mod renaming;
mod resources;
mod sheet;
mod soundness;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use budget::Budget;
pub(crate) use chip::INSPIRATION;
pub use chip::{Bond, Chip, Concentration, Form, Power, Secrecy, Until};
pub(crate) use inventory::Charges;
pub use inventory::{Inventory, Stack};
pub use life::{Health, Life, TempHp};
use outdated::Outdated;
pub use resources::{Spent, Uses};
pub use sheet::{Character, ClassLevel, OwnFeature, Sheet};

use crate::content::{Creature, Pool, Rule, Shelves};
use crate::derived::Status;
use crate::notation::is_default;
use crate::profile::Profile;
use crate::words::{Edition, Id, Name, Side, words};

/// A number that a table gives out once and never again, for a cast or a chip.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Serial(pub u64);

/// Names a combatant for good: an id is never reused, even after an undo.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct CombatantId(pub u64);

words! {
    /// What a combatant does when one of its reactions or optional features could be used.
    #[derive(Default)]
    Policy: "reaction setting" {
        #[default]
        Ask = "ask" "Ask",
        Always = "always" "Always",
        Never = "never" "Never",
    }
}

/// A character or a creature at the table.
///
/// The fields are what is stored. AC, speed, bonuses and the hit point maximum are methods,
/// computed from them. A table lends out its combatants only to be read.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Combatant {
    /// The id.
    #[serde_with(skip_apply)]
    pub id: CombatantId,
    /// The name, unique at the table.
    pub name: Name,
    /// Whom it fights for.
    #[serde_with(skip_apply)]
    pub side: Side,
    /// Its character sheet or stat block.
    #[serde_with(skip_apply)]
    pub sheet: Sheet,
    /// Whether it is up, and with how many hit points.
    #[serde_with(skip_apply)]
    pub life: Life,
    /// Whether it is dying at 0 hit points, and not defeated.
    pub death_saves: bool,
    /// Rounds until it wakes by itself, while it is stable at a table that plays so.
    pub wakes_in: Option<u32>,
    /// Whether the party has had the experience for its defeat.
    pub(crate) is_awarded: bool,
    /// Whether, if it is dead, it was killed outright and not only defeated.
    pub(crate) slain: bool,
    /// Temporary hit points.
    pub temp_hp: TempHp,
    /// The exhaustion level, from 0 to the top of the ladder.
    pub exhaustion: u8,
    /// Conditions and effects, in the order in which they arrived.
    pub chips: Vec<Chip>,
    /// The spell that it concentrates on.
    pub concentration: Option<Concentration>,
    /// What it carries.
    pub inventory: Inventory,
    /// Slots, uses and hit dice that it has spent.
    pub spent: Spent,
    /// The entries that have changed since its stat block or chips were copied from them.
    pub(crate) outdated: Vec<Outdated>,
    /// What it has spent of its turn.
    pub budget: Budget,
    /// The creature that it has been turned into.
    pub form: Option<Form>,
    /// Who summoned it.
    pub bond: Option<Bond>,
    /// Whether the players cannot see it.
    pub hidden: bool,
    /// Whether it sits out: it joins no fight, rest or award.
    pub away: bool,
    /// Whether its player rolls physical dice, and is asked for each.
    pub own_dice: bool,
    /// Whether its player calls totals. The app never rolls for it, does not hold it to what is
    /// left of its turn, and lets it cast any spell.
    pub calls: bool,
    /// Reactions and optional features that are not set to ask.
    pub policies: BTreeMap<Id, Policy>,
    /// Pools of its own, for whatever the library does not know. Each is also a free action.
    pub counters: Vec<Pool>,
    /// The GM's note, which no other [`Viewer`](crate::Viewer) is given.
    pub note: String,
    #[serde_with(skip_apply)]
    #[serde(skip)]
    pub(crate) derived: Derived,
}

/// What is computed from the stored fields and kept at hand. It is never stored or compared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Derived {
    pub(crate) profile: Arc<Profile>,
    pub(crate) status: Status,
}

impl PartialEq for Derived {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Derived {}

impl Combatant {
    /// A combatant at full health with nothing else. A character is in the party and rolls death
    /// saves; a creature is a foe.
    pub fn new(shelves: Shelves<'_>, id: CombatantId, name: impl Into<Name>, sheet: Sheet) -> Self {
        let is_character = matches!(sheet, Sheet::Character(_));
        let mut combatant = Self {
            id,
            name: name.into(),
            side: if is_character { Side::Party } else { Side::Foes },
            sheet,
            life: Life::with_hp(1),
            death_saves: is_character,
            wakes_in: None,
            is_awarded: false,
            slain: false,
            temp_hp: TempHp::default(),
            exhaustion: 0,
            chips: Vec::new(),
            concentration: None,
            inventory: Inventory::default(),
            spent: Spent::default(),
            outdated: Vec::new(),
            budget: Budget::default(),
            form: None,
            bond: None,
            hidden: false,
            away: false,
            own_dice: false,
            calls: false,
            policies: BTreeMap::new(),
            counters: Vec::new(),
            note: String::new(),
            derived: Derived::default(),
        };
        combatant.derive(shelves);
        combatant.life = Life::with_hp(combatant.max_hp());
        combatant
    }

    /// Computes the derived numbers afresh. A table does this for its own combatants; call it
    /// after changing the fields of one that is not at a table.
    pub fn derive(&mut self, shelves: Shelves<'_>) {
        self.derived.profile = Arc::new(Profile::compile(shelves, self));
        self.refresh();
    }

    /// Copies only what a fight changes, if nothing else differs.
    pub(crate) fn reset_to(&mut self, other: &Self) {
        let Self { id, name, side, death_saves, hidden, own_dice, policies, derived, .. } = other;
        // A change of sheet, gear or form compiles a new profile, and so does not pass this.
        let is_same = Arc::ptr_eq(&self.derived.profile, &derived.profile)
            && (self.id, self.side, self.death_saves) == (*id, *side, *death_saves)
            && (self.hidden, self.away, self.own_dice) == (*hidden, other.away, *own_dice)
            && (&self.name, &self.policies, &self.bond) == (name, policies, &other.bond);
        // `memcmp` takes a slow path for the dangling pointers of two empty strings.
        if !is_same || self.calls != other.calls || !self.note.bytes().eq(other.note.bytes()) {
            return *self = other.clone();
        }
        (self.life, self.temp_hp, self.exhaustion) =
            (other.life, other.temp_hp.clone(), other.exhaustion);
        (self.wakes_in, self.is_awarded) = (other.wakes_in, other.is_awarded);
        (self.derived.status, self.slain) = (derived.status, other.slain);
        self.chips.clone_from(&other.chips);
        self.concentration.clone_from(&other.concentration);
        self.budget.reset_to(&other.budget);
        if self.spent != other.spent {
            self.spent = other.spent.clone();
        }
        if self.inventory != other.inventory {
            self.inventory = other.inventory.clone();
        }
    }

    /// What its sheet or stat block and its gear come to.
    pub fn profile(&self) -> &Profile {
        &self.derived.profile
    }

    /// The edition of its stat block or classes, and of its spells and items.
    #[inline]
    pub fn edition(&self) -> Edition {
        self.sheet.edition()
    }

    /// Whether it has Inspiration.
    pub fn is_inspired(&self) -> bool {
        self.chips.iter().any(Chip::is_inspiration)
    }

    /// The character sheet, if it is a character.
    pub fn character(&self) -> Option<&Character> {
        match &self.sheet {
            Sheet::Character(character) => Some(character),
            Sheet::Creature(_) => None,
        }
    }

    /// The stat block in use: that of its present form, or its own if it is a creature.
    pub fn stat_block(&self) -> Option<&Arc<Creature>> {
        match (&self.form, &self.sheet) {
            (Some(form), _) => Some(&form.creature),
            (None, Sheet::Creature(creature)) => Some(creature),
            (None, Sheet::Character(_)) => None,
        }
    }

    /// Whether its bonuses are on paper, so that the app's for it are only placeholders.
    pub fn rolls_from_paper(&self) -> bool {
        self.calls
            && self.form.is_none()
            && self.character().is_some_and(|it| it.classes.is_empty())
    }

    /// Whether it is dead or defeated, with no rising again by itself.
    #[inline]
    pub fn is_past_harm(&self) -> bool {
        self.life.is_dead() && (self.slain || !self.follows(Rule::Lingers))
    }

    /// Current hit points, without temporary ones.
    pub fn hp(&self) -> i32 {
        self.life.hp()
    }

    /// What it does when the reaction or optional feature with this id could be used.
    pub fn policy(&self, id: &Id) -> Policy {
        self.policies.get(id).copied().unwrap_or_default()
    }
}
