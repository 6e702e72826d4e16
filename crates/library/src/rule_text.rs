//! The built-in rules in prose: enough to run a spell, a feature or a condition from, and short
//! pages on the rules that come up. An edition's texts are read when one is first asked for.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use rollwright_rules::content::{
    Class, Content, Effect, Entry, Kind, Race, Shelves, Spell, Subclass,
};
use rollwright_rules::words::{Edition, Id, Name, Word};
use serde::Deserialize;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/text");

/// A page on one of the rules, such as cover.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Page {
    /// The title.
    pub name: Name,
    /// What else someone might search for.
    #[serde(default)]
    pub aliases: Vec<Name>,
    /// One paragraph to a line. An item of a list opens with `- `.
    pub text: String,
}

/// `true` stands for the text of the default edition.
#[derive(Deserialize)]
#[serde(untagged)]
enum Written {
    Out(String),
    AsBefore(bool),
}

type ByName<T> = BTreeMap<Name, T>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    spell: ByName<Written>,
    condition: ByName<Written>,
    feature: ByName<Written>,
    class: ByName<ByName<Written>>,
    subclass: ByName<ByName<Written>>,
    race: ByName<ByName<Written>>,
    page: Vec<Page>,
}

/// An entry, and for a class, a subclass or a race one of its features.
type Key = (Kind, Id, Option<Id>);

#[derive(Default)]
struct Texts {
    by_key: BTreeMap<Key, String>,
    /// The features of classes, subclasses and races, by their ids.
    features: BTreeMap<Id, Vec<(Arc<Effect>, Key)>>,
    pages: Vec<Page>,
}

fn texts(edition: Edition) -> &'static Texts {
    static OF_2014: LazyLock<Texts> = LazyLock::new(|| read(Edition::Of2014));
    static OF_2024: LazyLock<Texts> = LazyLock::new(|| read(Edition::Of2024));
    if edition == Edition::default() { &OF_2014 } else { &OF_2024 }
}

fn read(edition: Edition) -> Texts {
    let mut all = Texts::default();
    for file in FILES.get_dir(edition.key()).into_iter().flat_map(Dir::files) {
        // The files are part of the program, and its tests read them all.
        let File { spell, condition, feature, class, subclass, race, page } =
            toml::from_slice(file.contents())
                .unwrap_or_else(|error| panic!("{}: {error}", file.path().display()));
        let mut add = |key: Key, written| {
            let text = match written {
                Written::Out(text) => Some(text),
                Written::AsBefore(is) => {
                    texts(Edition::default()).by_key.get(&key).filter(|_| is).cloned()
                }
            };
            all.by_key.extend(text.map(|text| (key, text)));
        };
        for (kind, entries) in
            [(Kind::Spell, spell), (Kind::Condition, condition), (Kind::Feature, feature)]
        {
            entries.into_iter().for_each(|(name, text)| add((kind, Id::new(&name), None), text));
        }
        for (kind, owners) in [(Kind::Class, class), (Kind::Subclass, subclass), (Kind::Race, race)]
        {
            for (owner, features) in owners {
                features.into_iter().for_each(|(name, text)| {
                    add((kind, Id::new(&owner), Some(Id::new(&name))), text)
                });
            }
        }
        all.pages.extend(page);
    }
    for (owner, feature) in owned_features(crate::builtin().shelves().in_campaign(edition)) {
        let id = Id::new(&feature.name);
        let key = (owner.kind(), owner.id(), Some(id.clone()));
        all.features.entry(id).or_default().push((Arc::clone(feature), key));
    }
    all
}

/// Each feature of a class, a subclass or a race, with that entry.
pub fn owned_features(shelves: Shelves<'_>) -> impl Iterator<Item = (&Entry, &Arc<Effect>)> {
    let owners = [Kind::Class, Kind::Subclass, Kind::Race]
        .into_iter()
        .flat_map(move |kind| shelves.entries(kind));
    owners.flat_map(|owner| {
        let features = (Class::of(owner).map(|it| &it.features))
            .or(Subclass::of(owner).map(|it| &it.features))
            .or(Race::of(owner).map(|it| &it.features));
        features.into_iter().flatten().map(move |feature| (owner, feature))
    })
}

/// The text of the built-in entry that a name stands for, if `is_it`.
fn of_entry(
    shelves: Shelves<'_>,
    kind: Kind,
    name: &str,
    is_it: impl Fn(&Entry) -> bool,
) -> Option<&'static str> {
    let id = Id::new(name);
    let edition = shelves.edition_of(kind, &id)?;
    shelves.for_edition(edition).built_in(kind, &id).filter(|entry| is_it(entry))?;
    texts(edition).by_key.get(&(kind, id, None)).map(String::as_str)
}

/// The text of a built-in spell. One that has been changed has none.
pub fn of_spell(spell: &Spell, shelves: Shelves<'_>) -> Option<&'static str> {
    of_entry(shelves, Kind::Spell, &spell.name, |entry| {
        Spell::of(entry).is_some_and(|it| **it == *spell)
    })
}

/// The same for a feature, whoever gives it, or a condition.
pub fn of_effect(effect: &Effect, shelves: Shelves<'_>) -> Option<&'static str> {
    let own = texts(shelves.edition());
    let mut namesakes = own.features.get(&Id::new(&effect.name)).into_iter().flatten();
    // Two classes can have like features, and each has its own words for it.
    let same = namesakes
        .clone()
        .find(|it| std::ptr::eq(&*it.0, effect))
        .or_else(|| namesakes.find(|it| *it.0 == *effect));
    if let Some((_, key)) = same {
        return own.by_key.get(key).map(String::as_str);
    }
    let is_it = |entry: &Entry| matches!(entry, Entry::Feature(it) | Entry::Condition(it) if **it == *effect);
    let kinds = [Kind::Condition, Kind::Feature].into_iter();
    kinds.filter_map(|kind| of_entry(shelves.without_others(), kind, &effect.name, is_it)).next()
}

/// Whether an entry is only the chip of some built-in spell or creature, and no condition to list.
pub fn is_private_chip(entry: &Entry, shelves: Shelves<'_>) -> bool {
    let key = (Kind::Condition, entry.id(), None);
    entry.kind() == Kind::Condition
        && !shelves.is_homebrew(Kind::Condition, &key.1)
        && !texts(shelves.edition()).by_key.contains_key(&key)
}

/// An edition's pages on the rules.
pub fn pages(edition: Edition) -> &'static [Page] {
    &texts(edition).pages
}
