//! The top of a content file: entries under `[[creature]]`, `[[spell]]` and so on.

use std::sync::Arc;

use serde::Deserialize;

use crate::content::{
    Background, Class, Creature, Day, Effect, Encounter, Entry, Item, Race, Spell, Subclass,
};

/// The lists of a content file.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ContentFile {
    creature: Vec<Arc<Creature>>,
    spell: Vec<Arc<Spell>>,
    item: Vec<Arc<Item>>,
    class: Vec<Arc<Class>>,
    subclass: Vec<Arc<Subclass>>,
    race: Vec<Arc<Race>>,
    feature: Vec<Arc<Effect>>,
    condition: Vec<Arc<Effect>>,
    encounter: Vec<Arc<Encounter>>,
    background: Vec<Arc<Background>>,
    day: Vec<Arc<Day>>,
}

impl ContentFile {
    /// Its entries, sorted by kind.
    pub fn entries(self) -> Vec<Entry> {
        let mut all = Vec::new();
        all.extend(self.creature.into_iter().map(Entry::Creature));
        all.extend(self.spell.into_iter().map(Entry::Spell));
        all.extend(self.item.into_iter().map(Entry::Item));
        all.extend(self.class.into_iter().map(Entry::Class));
        all.extend(self.subclass.into_iter().map(Entry::Subclass));
        all.extend(self.race.into_iter().map(Entry::Race));
        all.extend(self.feature.into_iter().map(Entry::Feature));
        all.extend(self.condition.into_iter().map(Entry::Condition));
        all.extend(self.encounter.into_iter().map(Entry::Encounter));
        all.extend(self.background.into_iter().map(Entry::Background));
        all.extend(self.day.into_iter().map(Entry::Day));
        all
    }
}
