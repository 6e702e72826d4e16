//! The numbers of a stat block that has been made tougher or weaker.

use rollwright_rules::content::{Action, Creature, Effect, Formula, Shelves};
use rollwright_rules::{Combatant, Serial};

use super::phrase::given;
use super::wording::Wording;

/// What one of a combatant's actions does, with the numbers that it is played with. `chip` is the
/// one that grants it.
pub fn own_action(
    of: &Combatant,
    action: &Action,
    chip: Option<Serial>,
    shelves: Shelves<'_>,
) -> String {
    let source = of.chips.iter().find(|it| Some(it.id) == chip).map(|chip| chip.source);
    let is_own = source.is_none_or(|source| source == Some(of.id));
    let adjusted = if is_own { of.profile().adjustment } else { Default::default() };
    Wording { adjusted, ..Wording::new(shelves) }.action(action)
}

/// What a chip does, as [`effect`](super::effect) tells it, with the numbers of its source.
pub fn chip_from(
    source: Option<&Combatant>,
    holder: &Combatant,
    chip: &Effect,
    shelves: Shelves<'_>,
) -> Vec<String> {
    let adjusted = source.map(|it| it.profile().adjustment).unwrap_or_default();
    let in_chip = source.is_some_and(|it| it.id != holder.id);
    Wording { adjusted, in_chip, ..Wording::new(shelves) }.effect(chip)
}

/// What has been done to a stat block, or nothing.
pub(super) fn how(creature: &Creature) -> String {
    let printed = creature.xp.unwrap_or(creature.cr.xp());
    let worth = format!("Its XP is an estimate, from {printed} as printed.");
    given(!creature.adjusted.is_empty(), format!("{}. {worth}", creature.adjusted))
}

impl Wording<'_> {
    /// Whether the adjusted creature does this to itself.
    pub fn is_on_itself(self) -> bool {
        self.names_target && self.target == self.actor && !self.in_chip
    }

    /// Damage that whoever acts deals.
    pub fn dealt(self, printed: &Formula) -> String {
        if printed.is_empty() || self.is_on_itself() || !self.adjusted.reaches(printed) {
            return self.amount(printed);
        }
        match self.adjusted.damage_of(printed) {
            Some(damage) => self.amount(&damage),
            None => format!("{} ({:+}%)", self.amount(printed), self.adjusted.damage),
        }
    }

    /// A DC that whoever acts sets.
    pub fn dc(self, printed: i32) -> i32 {
        printed.saturating_add(self.adjusted.dc)
    }

    /// The same, where it may be a formula or left out.
    pub fn dc_of(self, printed: &Formula) -> String {
        match (printed.as_number(), self.adjusted.dc) {
            (_, 0) => self.amount(printed),
            (Some((dc, _)), _) => self.dc(dc).to_string(),
            (None, _) if printed.is_empty() => String::new(),
            (None, by) => format!("{} {by:+}", self.amount(printed)),
        }
    }

    /// An attack bonus of whoever acts.
    pub fn to_hit(self, printed: i32) -> i32 {
        printed.saturating_add(self.adjusted.to_hit)
    }
}
