//! Which passages are about an entry: those of its name, unless `places.toml` says otherwise.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rollwright_rules::content::{Effect, Entry, Group, ItemType};
use rollwright_rules::words::Edition;
use serde::Deserialize;

use super::passage::{Passage, Shelf, bare, key};

/// Something built in that an SRD may speak of.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// A page on the rules, by its name.
    Rule(&'a str),
    /// An entry. For a class, a subclass or a race, each of its features.
    Entry(&'a Entry),
    /// A feature, with the class, subclass or race that gives it.
    Feature(&'a Effect, &'a Entry),
}

/// Names, which may hold a `*`, and where each is written of.
type Places = BTreeMap<Shelf, BTreeMap<String, Vec<String>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Exceptions {
    both: Places,
    #[serde(rename = "2014")]
    of_2014: Places,
    #[serde(rename = "2024")]
    of_2024: Places,
}

impl Exceptions {
    /// Those of one edition alone.
    fn of(&self, edition: Edition) -> &Places {
        if edition == Edition::Of2014 { &self.of_2014 } else { &self.of_2024 }
    }
}

static EXCEPTIONS: LazyLock<Exceptions> = LazyLock::new(|| {
    toml::from_str(include_str!("places.toml")).expect("the built-in places are sound")
});

pub(super) fn about<'p>(
    all: &'p [Passage],
    edition: Edition,
    subject: Subject<'_>,
) -> Vec<&'p Passage> {
    let book = Book { all, edition };
    let found = match subject {
        Subject::Rule(name) => book.named(Shelf::Rule, name),
        Subject::Entry(entry) => book.entry(entry),
        Subject::Feature(feature, owner) => book.feature(feature, owner),
    };
    // A feature that grows is printed once for each step.
    let mut distinct: Vec<&Passage> = Vec::new();
    for passage in found {
        if distinct.iter().all(|earlier| !earlier.text.contains(&passage.text)) {
            distinct.push(passage);
        }
    }
    distinct
}

struct Book<'p> {
    all: &'p [Passage],
    edition: Edition,
}

impl<'p> Book<'p> {
    fn entry(&self, entry: &Entry) -> Vec<&'p Passage> {
        let name = entry.name().as_str();
        let features = match entry {
            Entry::Class(it) => &it.features,
            Entry::Subclass(it) => &it.features,
            Entry::Race(it) => &it.features,
            Entry::Spell(_) => return self.named(Shelf::Spell, name),
            Entry::Creature(_) => return self.named(Shelf::Creature, name),
            Entry::Item(it) => return self.item(name, it.kind),
            Entry::Condition(_) => return self.named(Shelf::Rule, name),
            Entry::Background(_) => return self.named(Shelf::Feature, name),
            Entry::Feature(it) => {
                let shelf = match it.group {
                    Group::Trait => Shelf::Trait,
                    Group::Standard => Shelf::Rule,
                    Group::Mastery => {
                        return Vec::from_iter(self.best(
                            Shelf::Rule,
                            Some(&key("Mastery Properties")),
                            name,
                        ));
                    }
                    _ => Shelf::Feature,
                };
                return self.named(shelf, name);
            }
            _ => return Vec::new(),
        };
        features.iter().flat_map(|feature| self.feature(feature, entry)).collect()
    }

    /// A Longsword +1 is written of as a magic weapon, and as a longsword.
    fn item(&self, name: &str, kind: ItemType) -> Vec<&'p Passage> {
        let Some((base, bonus)) = name.rsplit_once(" +") else {
            return self.named(Shelf::Item, name);
        };
        let family = match kind {
            ItemType::Weapon => "Weapon",
            ItemType::Armor => "Armor",
            _ => base,
        };
        let titles = [format!("{family}, +{bonus}"), format!("{family}, +1, +2, or +3")];
        let magic = titles.iter().find_map(|title| self.best(Shelf::Item, None, title));
        magic
            .into_iter()
            .flat_map(|magic| [magic].into_iter().chain(self.named(Shelf::Item, base)))
            .collect()
    }

    fn feature(&self, feature: &Effect, owner: &Entry) -> Vec<&'p Passage> {
        if let Some(found) =
            self.excepted(Shelf::Feature, &format!("{} > {}", owner.name(), feature.name))
        {
            return found;
        }
        // A subclass is printed in its class, and a Hill Dwarf under Dwarf.
        let (own, wanted) = (owner.name().as_str(), key(bare(&feature.name)));
        let wider = match owner {
            Entry::Subclass(it) => it.class.as_str(),
            _ => own.rsplit(' ').next().unwrap_or(own),
        };
        let owners = [own, wider].map(key);
        let is_it = |it: &&Passage| {
            it.shelf == Shelf::Feature
                && it.fit(&wanted).is_some()
                && owners.iter().any(|key| it.is_under(key))
        };
        let mut found: Vec<_> = self.all.iter().filter(is_it).collect();
        if found.iter().any(|it| !it.is_minor) {
            found.retain(|it| !it.is_minor);
        }
        found
    }

    fn named(&self, shelf: Shelf, name: &str) -> Vec<&'p Passage> {
        self.excepted(shelf, name).unwrap_or_else(|| {
            let on = |shelf| {
                [name, bare(name)].into_iter().find_map(|name| self.best(shelf, None, name))
            };
            on(shelf)
                .into_iter()
                .chain((shelf == Shelf::Item).then(|| on(Shelf::Row)).flatten())
                .collect()
        })
    }

    /// What the exception for a name lists. Of several that fit, the longest counts.
    fn excepted(&self, shelf: Shelf, name: &str) -> Option<Vec<&'p Passage>> {
        let own = EXCEPTIONS.of(self.edition);
        let all = [&EXCEPTIONS.both, own].into_iter().filter_map(|it| it.get(&shelf)).flatten();
        let fitting = all.filter_map(|(pattern, places)| {
            let starred = match pattern.split_once('*') {
                Some((start, end)) => name.strip_prefix(start)?.strip_suffix(end)?,
                None => (pattern == name).then_some("")?,
            };
            Some((pattern.len(), starred, places))
        });
        let (_, starred, places) = fitting.max_by_key(|(length, ..)| *length)?;
        Some(
            places
                .iter()
                .filter_map(|place| self.at(shelf, &place.replace('*', starred)))
                .collect(),
        )
    }

    /// The passage at a place, which is written `shelf/Heading above > Title`, or only the title.
    fn at(&self, own: Shelf, place: &str) -> Option<&'p Passage> {
        let others = [("rule/", Shelf::Rule), ("feature/", Shelf::Feature)];
        let other =
            others.iter().find_map(|(start, shelf)| Some((*shelf, place.strip_prefix(start)?)));
        let (shelf, place) = other.unwrap_or((own, place));
        match place.split_once(" > ") {
            Some((above, title)) => self.best(shelf, Some(&key(above)), title),
            None if shelf == Shelf::Item => {
                self.best(shelf, None, place).or_else(|| self.best(Shelf::Row, None, place))
            }
            None => self.best(shelf, None, place),
        }
    }

    fn best(&self, shelf: Shelf, above: Option<&str>, title: &str) -> Option<&'p Passage> {
        let wanted = key(title);
        let shelved = self
            .all
            .iter()
            .filter(|it| it.shelf == shelf && above.is_none_or(|key| it.is_under(key)));
        let fitting = shelved.filter_map(|it| Some(((it.is_minor, it.fit(&wanted)?), it)));
        fitting.min_by_key(|(rank, _)| *rank).map(|(_, it)| it)
    }
}

/// The places of the exceptions that name no passage.
pub(super) fn dangling(all: &[Passage], edition: Edition) -> Vec<String> {
    let own = EXCEPTIONS.of(edition);
    let places =
        own.iter().flat_map(|(shelf, names)| names.values().flatten().map(move |it| (*shelf, it)));
    let lost = places
        .filter(|(shelf, it)| !it.contains('*') && Book { all, edition }.at(*shelf, it).is_none());
    lost.map(|(_, place)| place.clone()).collect()
}
