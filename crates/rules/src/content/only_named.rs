//! What a table brings from a book that the library lacks, and keeps by its name.

use std::sync::Arc;

use super::{
    Background, Effect, Entry, Group, Item, Kind, Race, Shelves, Spell, Step, Subclass, Targets,
};
use crate::words::{Id, Name};

const BY_NAME: &str = "This spell is known only by its name. Its effect is the GM's to apply.";

impl Spell {
    /// Whether it is no more than a name, and perhaps a level. Its school is then not known.
    pub fn is_only_named(&self) -> bool {
        matches!(&self.steps[..], [step] if matches!(&step.what, Step::Note(note) if note == BY_NAME))
    }
}

impl Entry {
    /// A feature, a spell, an item, a race or a background with no rules, and with `text` as its summary.
    pub fn only_named(kind: Kind, name: impl Into<Name>, text: &str) -> Option<Self> {
        let (name, summary) = (name.into(), text.to_owned());
        Some(match kind {
            Kind::Feature => {
                Effect { name, summary, group: Group::Feat, ..Effect::default() }.into()
            }
            Kind::Item => Item { name, summary, ..Item::default() }.into(),
            Kind::Background => Background { name, summary, ..Background::default() }.into(),
            Kind::Race => Race { name, summary, ..Race::default() }.into(),
            Kind::Spell => {
                let (steps, targets) =
                    (vec![Step::Note(BY_NAME.to_owned()).into()], Some(Targets::Any));
                Spell { name, summary, unlevelled: true, steps, targets, ..Spell::default() }.into()
            }
            _ => return None,
        })
    }

    /// The same for a subclass of a class.
    pub fn only_named_subclass(name: impl Into<Name>, class: Id, text: &str) -> Self {
        Subclass { name: name.into(), summary: text.to_owned(), class, ..Subclass::default() }
            .into()
    }

    /// The same entry with another summary.
    #[must_use]
    pub fn with_summary(mut self, text: String) -> Self {
        *match &mut self {
            Self::Creature(it) => &mut Arc::make_mut(it).summary,
            Self::Spell(it) => &mut Arc::make_mut(it).summary,
            Self::Item(it) => &mut Arc::make_mut(it).summary,
            Self::Class(it) => &mut Arc::make_mut(it).summary,
            Self::Subclass(it) => &mut Arc::make_mut(it).summary,
            Self::Race(it) => &mut Arc::make_mut(it).summary,
            Self::Background(it) => &mut Arc::make_mut(it).summary,
            Self::Feature(it) | Self::Condition(it) => &mut Arc::make_mut(it).summary,
            Self::Day(it) => &mut Arc::make_mut(it).summary,
            Self::Encounter(it) => &mut Arc::make_mut(it).summary,
        } = text;
        self
    }

    /// Whether it has nothing but a name, a summary, and what says where it belongs.
    pub fn is_only_named(&self) -> bool {
        let (name, text) = (self.name().clone(), self.summary());
        match self {
            Self::Spell(spell) => spell.is_only_named(),
            Self::Subclass(it) => *self == Self::only_named_subclass(name, it.class.clone(), text),
            Self::Race(it) if it.parent.is_some() => {
                **it == Race {
                    name,
                    summary: text.to_owned(),
                    parent: it.parent.clone(),
                    ..Race::default()
                }
            }
            _ => Self::only_named(self.kind(), name, text).is_some_and(|bare| bare == *self),
        }
    }
}

impl<'a> Shelves<'a> {
    /// The race of a name, and then its parent. One that the library lacks, or has only by name,
    /// has as its parent the race that a word of it names: a Sea Elf is an Elf.
    pub fn lineage(self, name: &str) -> impl Iterator<Item = &'a Race> + Clone + use<'a> {
        let id = Id::new(name);
        let race = self.get::<Race>(&id);
        let by_word = || {
            let is_lacking = self.entry(Kind::Race, &id).is_none_or(Entry::is_only_named);
            let mut words = id.as_str().rsplit('-');
            let is_whole = words.clone().all(|word| word != "half" && word != id.as_str());
            words.find_map(|word| self.get::<Race>(&word.into()).filter(|_| is_lacking && is_whole))
        };
        let parent = |race: &'a Race| self.get::<Race>(race.parent.as_ref()?);
        let elder = race.and_then(|race| parent(race)).or_else(by_word);
        let eldest = elder
            .filter(|_| race.is_none_or(|race| race.parent.is_none()))
            .and_then(|it| parent(it));
        [race, elder, eldest].into_iter().flatten().map(|race| &**race)
    }
}
