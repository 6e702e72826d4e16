//! The table: everything that a campaign stores.

mod fight;
mod groups;
mod records;
mod roster;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use fight::{Fight, Place, Stage};
pub(crate) use fight::{Timer, own_place};
pub use records::{Change, Key, Record};
pub(crate) use roster::CombatantMut;
use roster::Roster;

use crate::combatant::{Charges, Chip, Combatant, CombatantId, Inventory, Serial};
use crate::content::{Library, Procedures, Shelves, Tag};
use crate::derived::Situation;
use crate::notation::is_default;
pub use crate::words::TableRule;
use crate::words::{Edition, Id, Set};

/// The state of a game. It changes only inside [`execute`](crate::execute), and is stored as its
/// [`records`](Self::records).
///
/// Two tables are equal when they hold the same game, whichever ids they have given out.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub(crate) combatants: Roster,
    pub(crate) scene: Scene,
    homebrew: Arc<Library>,
    /// The last id or serial that was given out.
    pub(crate) issued: u64,
    /// While a command is played again: where the counter jumps from and to, the next jump last.
    pub(crate) jumps: Vec<(u64, u64)>,
}

/// What is true of the whole table.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Scene {
    /// The fight that is running.
    pub fight: Option<Fight>,
    /// Game time in rounds of six seconds.
    pub clock: u64,
    /// The edition that the campaign plays.
    pub edition: Edition,
    /// The table rules that are not at their [usual default](TableRule::is_on_by_default).
    pub flipped: Set<TableRule>,
    /// The party's common purse and inventory.
    pub stash: Inventory,
    /// The charges of items that were taken from someone, until they are given on or a night passes.
    pub(crate) in_passing: Vec<(Id, Charges)>,
}

impl Table {
    /// An empty table.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn with_homebrew(homebrew: Library) -> Self {
        Self { homebrew: Arc::new(homebrew), ..Self::default() }
    }

    /// Makes this table a copy of `other`, reusing what they share. A forecast does this before
    /// every fight, and a plain clone would have its threads contend for the shared content.
    pub fn reset_to(&mut self, other: &Self) {
        let Self { combatants, scene, homebrew, issued, jumps: _ } = other;
        self.combatants.reset_to(combatants);
        if !Arc::ptr_eq(&self.homebrew, homebrew) {
            self.homebrew = Arc::clone(homebrew);
        }
        (self.scene, self.issued) = (scene.clone(), *issued);
    }

    /// A copy of `other`, for which only the combatants that differ are cloned.
    pub(crate) fn into_copy_of(self, other: &Self) -> Self {
        Self {
            combatants: self.combatants.into_copy_of(&other.combatants),
            scene: other.scene.clone(),
            homebrew: Arc::clone(&other.homebrew),
            issued: other.issued,
            jumps: other.jumps.clone(),
        }
    }

    /// Seats copies of those at `other`, a table with the same entries, who have an id above all
    /// that this one has given out. A forecast does this between fights, since it compiles nobody.
    pub fn seat_newer_of(&mut self, library: &Library, other: &Self) {
        let issued = self.issued;
        for newcomer in other.combatants.iter().filter(|it| it.id.0 > issued) {
            self.seat(library, newcomer.clone());
        }
        self.issued = issued.max(other.issued);
    }

    /// A table with these rules and this homebrew, no fight, and only `combatants`. It is for trying
    /// something out on a few, at a cost that does not grow with the rest.
    pub fn with_only(
        &self,
        library: &Library,
        combatants: impl IntoIterator<Item = Combatant>,
    ) -> Self {
        let Scene { clock, edition, flipped, .. } = self.scene;
        let scene = Scene { clock, edition, flipped, ..Scene::default() };
        let homebrew = Arc::clone(&self.homebrew);
        let mut table = Self { scene, homebrew, issued: self.issued, ..Self::default() };
        for it in combatants {
            let ids = it.chips.iter().map(|chip| chip.id.0).chain([it.id.0]);
            table.issued = ids.fold(table.issued, u64::max);
            table.seat(library, it);
        }
        table
    }

    /// Everyone at the table, in the order in which they were added.
    pub fn combatants(&self) -> &[Combatant] {
        &self.combatants
    }

    /// The combatant with this id.
    #[inline]
    pub fn combatant(&self, id: CombatantId) -> Option<&Combatant> {
        self.index_of(id).map(|index| &self.combatants[index])
    }

    /// The fight that is running.
    pub fn fight(&self) -> Option<&Fight> {
        self.scene.fight.as_ref()
    }

    /// Whose turn it is.
    pub fn active(&self) -> Option<&Combatant> {
        self.combatant(self.active_place()?.who)
    }

    #[inline]
    pub(crate) fn active_place(&self) -> Option<&Place> {
        self.fight()?.active()
    }

    /// Whether the turn is a combatant's own or its lair's.
    #[inline]
    pub(crate) fn is_active(&self, who: CombatantId) -> bool {
        self.active().is_some_and(|active| active.id == who)
    }

    /// Game time in rounds of six seconds.
    pub fn clock(&self) -> u64 {
        self.scene.clock
    }

    /// The party's common purse and inventory.
    pub fn stash(&self) -> &Inventory {
        &self.scene.stash
    }

    /// The edition that the campaign plays.
    pub fn edition(&self) -> Edition {
        self.scene.edition
    }

    #[inline]
    pub(crate) fn procedures(&self) -> &'static Procedures {
        self.scene.edition.procedures()
    }

    /// Whether a table rule is on.
    pub fn rule(&self, rule: TableRule) -> bool {
        rule.is_on_by_default() != self.scene.flipped.contains(rule)
    }

    /// Whether the rules that have a printed value are all as printed, or all at their defaults.
    /// `None` if they are mixed.
    pub fn is_as_printed(&self) -> Option<bool> {
        let all = || TableRule::all_printed();
        let is_printed = all().all(|(rule, printed)| self.rule(rule) == printed);
        let is_default = all().all(|(rule, _)| self.rule(rule) == rule.is_on_in(self.edition()));
        (is_printed || is_default).then_some(is_printed)
    }

    /// The campaign's own entries.
    pub fn homebrew(&self) -> &Library {
        &self.homebrew
    }

    /// The campaign's own entries over the built-in ones.
    pub fn shelves<'a>(&'a self, library: &'a Library) -> Shelves<'a> {
        Shelves::new(library, &self.homebrew).in_campaign(self.scene.edition)
    }

    /// Rounds until a chip ends by itself or with its spell's duration.
    pub fn rounds_left(&self, chip: &Chip) -> Option<u32> {
        let spell = chip.sustained.then(|| self.concentrating_on(chip.cast)).flatten();
        let spell =
            spell.and_then(|caster| self.combatants[caster].concentration.as_ref()?.rounds_left);
        chip.rounds_left.into_iter().chain(spell).min()
    }

    /// Whether a combatant concentrates on a spell that has no chip or summon left.
    pub fn concentrates_in_vain(&self, caster: &Combatant) -> bool {
        caster.concentration.as_ref().is_some_and(|spell| {
            !spell.by_hand
                && !self.combatants.iter().any(|other| {
                    other.chips.iter().any(|chip| chip.cast == spell.cast)
                        || other
                            .bond
                            .as_ref()
                            .is_some_and(|bond| bond.sustained_by == Some(spell.cast))
                })
        })
    }

    #[inline]
    pub(crate) fn index_of(&self, id: CombatantId) -> Option<usize> {
        // Ids mostly run on with no gap, and a forecast asks this on every command.
        let guess = usize::try_from(id.0.checked_sub(self.combatants.first()?.id.0)?).ok()?;
        if self.combatants.get(guess).is_some_and(|combatant| combatant.id == id) {
            return Some(guess);
        }
        self.combatants.binary_search_by_key(&id, |combatant| combatant.id).ok()
    }

    pub(crate) fn concentrating_on(&self, cast: Serial) -> Option<usize> {
        self.combatants
            .iter()
            .position(|it| it.concentration.as_ref().is_some_and(|spell| spell.cast == cast))
    }

    /// Lends out a combatant to be changed.
    #[inline]
    pub(crate) fn change<'a>(&'a mut self, library: &'a Library, at: usize) -> CombatantMut<'a> {
        self.combatants
            .change(Shelves::new(library, &self.homebrew).in_campaign(self.scene.edition), at)
    }

    /// Seats a combatant, and says where.
    pub(crate) fn seat(&mut self, library: &Library, combatant: Combatant) -> usize {
        self.combatants
            .put(Shelves::new(library, &self.homebrew).in_campaign(self.scene.edition), combatant)
    }

    /// Changes the campaign's own entries, and then compiles everyone from them. After an error
    /// they may be unsound, so nothing is compiled and the table must be given up.
    pub(crate) fn change_homebrew<E>(
        &mut self,
        library: &Library,
        change: impl FnOnce(&mut Library) -> Result<(), E>,
    ) -> Result<(), E> {
        change(Arc::make_mut(&mut self.homebrew))?;
        self.combatants
            .recompile(Shelves::new(library, &self.homebrew).in_campaign(self.scene.edition));
        Ok(())
    }

    /// Changes the campaign's edition, and compiles everyone under it.
    pub(crate) fn change_edition(&mut self, library: &Library, edition: Edition) {
        self.scene.edition = edition;
        self.combatants.recompile(Shelves::new(library, &self.homebrew).in_campaign(edition));
    }

    pub(crate) fn issue(&mut self) -> Serial {
        while let Some((_, to)) = self.jumps.pop_if(|(from, _)| *from == self.issued) {
            self.issued = to;
        }
        self.issued += 1;
        Serial(self.issued)
    }

    /// Gives out the ids in `runs` again before any new one, so that later commands still name
    /// the same combatants and chips. Each run is the counter before and after it.
    pub(crate) fn reissue(&mut self, runs: &[(u64, u64)]) {
        for &(before, after) in runs.iter().rev() {
            self.jumps.push((after, std::mem::replace(&mut self.issued, before)));
        }
    }

    /// Ends that, and adds a run for the new ids, which are those above `highest`.
    pub(crate) fn end_reissue(&mut self, highest: u64, runs: &mut Vec<(u64, u64)>) {
        self.jumps.clear();
        runs.extend((self.issued > highest).then_some((highest, self.issued)));
        self.issued = self.issued.max(highest);
    }

    #[inline]
    pub(crate) fn is_first_round(&self) -> bool {
        self.fight().is_some_and(|fight| fight.round == 1)
    }

    /// The facts that hold for anything done now.
    #[inline]
    pub(crate) fn situation(&self) -> Situation<'static> {
        Situation {
            turn: self.active_place().map(|place| place.who),
            tags: if self.is_first_round() { Set::only(Tag::FirstRound) } else { Set::empty() },
            flipped: self.scene.flipped,
            ..Situation::default()
        }
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.combatants() == other.combatants()
            && self.scene == other.scene
            && self.homebrew == other.homebrew
    }
}

impl Eq for Table {}
