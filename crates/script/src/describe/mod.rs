//! Content as short English that a GM can run from.
//!
//! ```
//! use rollwright_rules::content::Creature;
//! use rollwright_script::describe;
//!
//! let shelves = rollwright_library::builtin().shelves();
//! let wolf = shelves.find::<Creature>(&"wolf".into())?;
//! assert_eq!(
//!     describe::action(&wolf.actions[0], shelves),
//!     "+4 to hit, reach 5 ft. Hit: 2d4+2 piercing; DC 11 STR save or Prone."
//! );
//! # Ok::<(), rollwright_rules::words::Unknown>(())
//! ```

mod actions;
mod adjusted;
mod amounts;
mod characters;
mod creatures;
mod description;
mod effects;
mod guards;
mod items;
mod modifiers;
mod phrase;
mod rolls;
mod spells;
mod steps;
#[cfg(test)]
mod tests;
mod traits;
mod wording;

use rollwright_library::rule_text;
use rollwright_rules::content::{Action, Creature, Effect, Entry, Item, Shelves, Spell};
use rollwright_rules::words::{Condition, Word};

pub use adjusted::{chip_from, own_action};
pub use description::{Description, Paragraph, Section};
use wording::Wording;

/// What a chip, a trait, a feature or an item's effect does, one line for each part: its summary,
/// conditions, modifiers, triggers and actions, and how it ends.
pub fn effect(effect: &Effect, shelves: Shelves<'_>) -> Vec<String> {
    Wording::new(shelves).effect(effect)
}

/// A built-in feature's rule in prose, a paragraph to a line.
pub fn feature_text(feature: &Effect, shelves: Shelves<'_>) -> Option<String> {
    let lines = rule_text::of_effect(feature, shelves)?.lines().map(str::trim);
    Some(lines.collect::<Vec<_>>().join("\n"))
}

/// The card of a feature that a class, a subclass or a race gives.
pub fn feature(feature: &Effect, owner: &Entry, shelves: Shelves<'_>) -> Description {
    Wording::new(shelves).feature(feature, format!("{} feature", owner.name()))
}

/// A page on one of the rules.
pub fn page(page: &rule_text::Page, shelves: Shelves<'_>) -> Description {
    let mut card = Description::new(&page.name, shelves.edition().label().to_owned(), "");
    card.rule_text(Some(&page.text));
    card
}

/// What a standard condition does, in a line.
pub fn condition(condition: Condition, shelves: Shelves<'_>) -> String {
    phrase::sentence(Wording::new(shelves).condition_rules(condition))
}

/// What an action or a trigger does. Its name, cost and uses are in [`usage`].
pub fn action(action: &Action, shelves: Shelves<'_>) -> String {
    Wording::new(shelves).action(action)
}

/// What an action costs and how often it can be used, such as `bonus action, 1 per short rest`.
/// It is empty for a plain action or attack with no limit.
pub fn usage(action: &Action, shelves: Shelves<'_>) -> String {
    Wording::new(shelves).usage(action, false)
}

/// A spell's card.
pub fn spell(spell: &Spell, shelves: Shelves<'_>) -> Description {
    Wording::new(shelves).spell(spell)
}

/// An item's card.
pub fn item(item: &Item, shelves: Shelves<'_>) -> Description {
    Wording::new(shelves).item(item)
}

/// A stat block.
pub fn creature(creature: &Creature, shelves: Shelves<'_>) -> Description {
    Wording::new(shelves).creature(creature)
}

/// An entry of any kind.
pub fn entry(entry: &Entry, shelves: Shelves<'_>) -> Description {
    let wording = Wording::new(shelves);
    match entry {
        Entry::Creature(creature) => wording.creature(creature),
        Entry::Spell(spell) => wording.spell(spell),
        Entry::Item(item) => wording.item(item),
        Entry::Class(class) => wording.class(class),
        Entry::Subclass(subclass) => wording.subclass(subclass),
        Entry::Race(race) => wording.race(race),
        Entry::Feature(effect) | Entry::Condition(effect) => {
            wording.feature(effect, subtitle(entry))
        }
        Entry::Background(background) => wording.background(background),
        Entry::Encounter(encounter) => wording.encounter(encounter),
        Entry::Day(day) => wording.day(day),
        _ => Description::new(entry.name(), subtitle(entry), entry.summary()),
    }
}

/// The line under an entry's name, such as `3rd-level evocation`. It is quick enough for lists.
pub fn subtitle(entry: &Entry) -> String {
    match entry {
        Entry::Creature(creature) => creatures::subtitle(creature),
        Entry::Spell(spell) => spells::subtitle(spell),
        Entry::Item(item) => items::subtitle(item),
        Entry::Feature(feature) => feature.group.label().to_owned(),
        Entry::Subclass(subclass) => format!("{} subclass", subclass.class.title()),
        _ => entry.kind().label().to_owned(),
    }
}
