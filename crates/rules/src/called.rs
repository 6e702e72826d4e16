//! Results that people call out, in place of dice that the app would add up.

use serde::{Deserialize, Serialize};

use crate::combatant::CombatantId;
use crate::content::Formula;
use crate::event::{Outcome, Purpose};
use crate::notation::is_default;

/// What is called for a whole command, or in answer to a question. A called number is final: the
/// app adds nothing to it, and rerolls nothing.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Called {
    /// Totals for the command's own d20 tests, in order. Any further tests are rolled.
    pub totals: Vec<i32>,
    /// The total of one combatant's first such test.
    pub totals_of: Vec<(CombatantId, i32)>,
    /// How each attack comes out. In an answer, how the roll that is asked for does.
    pub outcome: Option<Outcome>,
    /// Those who make their first save.
    pub saved: Vec<CombatantId>,
    /// Those who fail their first save.
    pub failed: Vec<CombatantId>,
    /// All the damage of each hit, of the spell, or of one target's darts, before saves and
    /// defenses. With no type it takes the action's first.
    pub damage: Option<Formula>,
    /// All that a heal restores.
    pub healing: Option<i32>,
}

impl Called {
    /// Whether nothing is called.
    pub fn is_empty(&self) -> bool {
        is_default(self)
    }
}

/// What is called for one roll. The default leaves it to the dice.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Call {
    /// The total of a d20 test.
    pub total: Option<i32>,
    /// The outcome of a d20 test, whatever its total. A critical death save is a natural 20.
    pub outcome: Option<Outcome>,
    /// Whether that outcome stands even where a hit would be critical, or could not be.
    pub is_ruling: bool,
    /// What any other roll comes to.
    pub amount: Option<Formula>,
    /// Whether the damage of a hit also holds all that a save after it would bring.
    pub is_whole: bool,
}

impl Call {
    /// Whether it settles a d20 test.
    pub(crate) fn settles_test(&self) -> bool {
        self.total.is_some() || self.outcome.is_some()
    }
}

/// What a roll decides, and so what can be called for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RollKind {
    /// A d20 test.
    Test(Purpose),
    /// Damage.
    Damage,
    /// Healing.
    Healing,
    /// Any other number, such as a recharge or the hit points of Sleep.
    Number,
}

impl RollKind {
    /// Whether it is a saving throw of any kind.
    pub fn is_save(self) -> bool {
        matches!(self, Self::Test(Purpose::Save(_) | Purpose::Concentration | Purpose::DeathSave))
    }

    /// Whether it is an attack roll.
    pub fn is_attack(self) -> bool {
        self == Self::Test(Purpose::Attack)
    }
}
