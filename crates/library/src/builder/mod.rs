//! Making a character, and the choices that a sheet still has open.
//!
//! A sheet records what was picked and not why, so what is [`pending`] is worked out afresh from its
//! classes and race. After a level-up, or after a spell is struck off, the choice simply appears.
//!
//! ```
//! use rollwright_library::{builder, builtin};
//!
//! let shelves = builtin().shelves();
//! let mut sheet = builder::build(shelves, &"fighter".into(), 2, &"hill-dwarf".into())?.sheet;
//! assert!(builder::pending(shelves, &sheet).is_empty());
//!
//! sheet.classes[0].level += 1;
//! let subclass = &builder::pending(shelves, &sheet)[0];
//! let sheet = builder::pick(shelves, &sheet, &subclass.key, &subclass.suggested)?;
//! assert_eq!(sheet.classes[0].subclass, Some("champion".into()));
//! # Ok::<(), builder::BuildError>(())
//! ```

mod choices;
mod entitlements;
mod gear;
mod matching;
mod options;
mod shedding;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rollwright_rules::content::{Background, Class, Race, Shelves};
use rollwright_rules::words::{Id, Name, Unknown};
use rollwright_rules::{Character, ClassLevel, Command, Inventory, limits};

pub use choices::Choices;
use entitlements::Entitlements;
pub use shedding::shed;

/// The scores that a new character deals out, best first.
const STANDARD_ARRAY: [u8; 6] = [15, 14, 13, 12, 10, 8];
/// What a background adds to the two of its scores that the class values most.
const BACKGROUND_RAISES: [u8; 2] = [2, 1];

/// The score that no improvement goes past.
const SCORE_CAP: u8 = 20;
/// The points of improvement that a feat takes.
const FEAT_POINTS: u8 = 2;
/// The experience at which each level starts, from the first.
const XP: [u32; limits::LEVEL as usize] = [
    0, 300, 900, 2_700, 6_500, 14_000, 23_000, 34_000, 48_000, 64_000, 85_000, 100_000, 120_000,
    140_000, 165_000, 195_000, 225_000, 265_000, 305_000, 355_000,
];

/// Why a character cannot be built, or a pick cannot be taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The library has no such class or race.
    #[error(transparent)]
    Unknown(#[from] Unknown),
    /// The level is out of range.
    #[error("a level is from 1 to {}", limits::LEVEL)]
    Level,
    /// The sheet has no open choice with that key.
    #[error("that choice has already been made")]
    NotPending,
    /// The pick is not among the options, or was picked twice.
    #[error("{0} cannot be picked here")]
    NotOffered(Name),
    /// The picks come to more than the choice has left.
    #[error("that is too many: {0} can be picked")]
    TooMany(u8),
}

/// A new character and its gear.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Built {
    /// The sheet, with every choice made.
    pub sheet: Character,
    /// What it wears, wields and carries.
    pub inventory: Inventory,
}

impl Built {
    /// The command that seats the character.
    pub fn seat(self, name: impl Into<Name>) -> Command {
        let Self { sheet, inventory } = self;
        Command::Character { name: name.into(), sheet: Arc::new(sheet), inventory }
    }
}

/// What a [`Pending`] choice picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PickKind {
    /// A subclass.
    Subclass,
    /// Points for ability scores. An ability can be picked more than once, and a feat takes two.
    Scores,
    /// Skills.
    Skills,
    /// Expertise in trained skills.
    Expertise,
    /// Fighting styles, invocations and the like.
    Features,
    /// Spells that a feature gives. All of them are taken, so there is nothing to weigh.
    Granted,
    /// Cantrips.
    Cantrips,
    /// Spells to learn.
    Spells,
    /// Spells to prepare.
    Prepared,
    /// Kinds of weapon to master.
    Masteries,
    /// A background.
    Background,
}

/// A choice that a sheet has yet to make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pending {
    /// What [`pick`] knows it by.
    pub key: Id,
    /// What is picked.
    pub kind: PickKind,
    /// What it is called: `Fighting Style`.
    pub title: Name,
    /// The class, subclass or race that it comes from.
    pub from: Name,
    /// How many picks are left. Fewer can be made at a time.
    pub count: u8,
    /// What can be picked.
    pub offers: Vec<Offer>,
    /// Sensible picks that make up the count.
    pub suggested: Vec<Id>,
}

/// One option of a [`Pending`] choice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// What [`pick`] knows it by.
    pub id: Id,
    /// The name.
    pub name: Name,
    /// One line on what it is, if the library has one.
    pub summary: String,
    /// The level of a spell.
    pub spell_level: Option<u8>,
    /// How much of the count it takes: 2 for a feat, and otherwise 1.
    pub cost: u8,
}

/// How many spells a class has prepared. Cantrips and spells that are always prepared do not count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preparation {
    /// The class.
    pub class: Name,
    /// How many are prepared.
    pub prepared: usize,
    /// How many may be.
    pub most: usize,
}

/// A legal, equipped character of the shelves' edition: the standard array raised by the race or the
/// class's usual background, and the suggested pick for every choice, made level by level.
pub fn build(shelves: Shelves<'_>, class: &Id, level: u8, race: &Id) -> Result<Built, BuildError> {
    build_with(shelves, class, level, race, None)
}

/// The same, with a background of one's own choosing.
pub fn build_with(
    shelves: Shelves<'_>,
    class: &Id,
    level: u8,
    race: &Id,
    background: Option<&Id>,
) -> Result<Built, BuildError> {
    let (class, race) = (shelves.find::<Class>(class)?, shelves.find::<Race>(race)?);
    let background = background.or(class.kit.background.as_ref());
    let background = background.map(|id| shelves.find::<Background>(id)).transpose()?;
    let mut sheet = Character::default();
    sheet.xp = xp_for(level).ok_or(BuildError::Level)?;
    (sheet.race, sheet.edition) = (race.name.clone(), shelves.stated_edition());
    sheet.background = background.map(|it| it.name.clone()).unwrap_or_default();
    for (ability, score) in options::abilities(Some(class)).into_iter().zip(STANDARD_ARRAY) {
        sheet.scores[ability] = score;
    }
    let lineage = shelves.lineage(&sheet.race).collect::<Vec<_>>();
    let mut raises: Vec<_> = lineage.iter().flat_map(|race| race.scores.clone()).collect();
    // Scores are raised by the race or by the background, and never by both.
    if let Some(background) = background.filter(|_| raises.is_empty()) {
        let valued = options::abilities(Some(class)).into_iter();
        raises
            .extend(valued.filter(|it| background.abilities.contains(*it)).zip(BACKGROUND_RAISES));
    }
    for (ability, raise) in raises {
        sheet.scores[ability] = sheet.scores[ability].saturating_add(raise).min(SCORE_CAP);
    }
    sheet.classes.push(ClassLevel::new(class.name.as_str(), 0));
    for reached in 1..=level {
        sheet.classes[0].level = reached;
        // Spells are prepared last, so that the newest have their share.
        sheet = Choices::of_sheet(shelves, &sheet)
            .settled(|kind| kind != PickKind::Prepared || reached == level);
    }
    let size = lineage.iter().find_map(|race| race.size).unwrap_or_default();
    let mut inventory = gear::outfit(shelves, &class.kit, level, size);
    background.iter().for_each(|it| gear::pack(shelves, &it.carried, &mut inventory));
    Ok(Built { inventory, sheet })
}

/// The experience at which a level starts, if there is such a level.
///
/// ```
/// use rollwright_library::builder::xp_for;
///
/// assert_eq!([0, 1, 5, 21].map(xp_for), [None, Some(0), Some(6_500), None]);
/// ```
pub fn xp_for(level: u8) -> Option<u32> {
    XP.get(usize::from(level).checked_sub(1)?).copied()
}

/// The choices that a sheet has open, in the order in which they are best made. A pick can open
/// more, as a subclass does.
pub fn pending(shelves: Shelves<'_>, sheet: &Character) -> Vec<Pending> {
    Choices::of_sheet(shelves, sheet).pending()
}

/// The sheet with `picks` taken for the open choice that has this key.
pub fn pick(
    shelves: Shelves<'_>,
    sheet: &Character,
    key: &Id,
    picks: &[Id],
) -> Result<Character, BuildError> {
    Choices::of_sheet(shelves, sheet).pick(key, picks)
}

/// The sheet with the suggested picks taken for every open choice.
pub fn complete(shelves: Shelves<'_>, sheet: &Character) -> Character {
    Choices::of_sheet(shelves, sheet).complete()
}

/// The count of prepared spells for each class that prepares them.
pub fn preparation(shelves: Shelves<'_>, sheet: &Character) -> Vec<Preparation> {
    Choices::of_sheet(shelves, sheet).preparation()
}

/// The points of ability score improvement that a sheet has earned. One whose scores are already
/// final holds this as its `improvements`, so that it is not asked for them again.
pub fn improvements_earned(shelves: Shelves<'_>, sheet: &Character) -> u8 {
    let entitlements = Entitlements::of(shelves, sheet);
    let earning =
        entitlements.all.iter().filter(|it| it.kind == PickKind::Scores && it.giver.is_none());
    u8::try_from(earning.map(|entitlement| entitlement.count).sum::<usize>()).unwrap_or(u8::MAX)
}

/// Marks every raise to a score as taken, for a sheet whose scores were typed as they stand.
pub fn take_scores_as_final(shelves: Shelves<'_>, sheet: &mut Character) {
    let all = Entitlements::of(shelves, sheet).all.into_iter();
    let raises = all.filter(|it| it.kind == PickKind::Scores);
    sheet.raised_by =
        raises.flat_map(|it| std::iter::repeat_n(it.giver, it.count).flatten()).collect();
    sheet.improvements = improvements_earned(shelves, sheet);
}
