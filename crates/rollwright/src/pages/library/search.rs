//! Finding entries by name and by filter.

use rollwright_library::rule_text;
use rollwright_rules::content::{Automation, Entry, Kind, Shelves};
use rollwright_rules::words::{Challenge, Id, Word, nearest};
use rollwright_script::search::search;
use serde::Deserialize;

/// A search, as the page's query gives it. A blank filter lets everything through.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Search {
    /// Words of the name, of an alias or of the summary.
    pub q: String,
    pub kind: String,
    pub min_challenge: String,
    pub max_challenge: String,
    /// A creature's or an item's type, a spell's school, or a feature's group.
    #[serde(rename = "type")]
    pub sort: String,
    pub level: String,
    pub class: String,
    /// `homebrew` or `built-in`.
    pub source: String,
    pub automation: String,
    /// The edition to list, if not the campaign's.
    pub edition: String,
    /// Lists every result, unless it is blank.
    pub all: String,
    /// The entry that is open beside the results.
    pub open: String,
}

impl Search {
    /// The words and the filters, as the query of an address.
    pub fn query(&self) -> [(&str, &str); 10] {
        [
            ("q", &self.q),
            ("kind", &self.kind),
            ("type", &self.sort),
            ("min-challenge", &self.min_challenge),
            ("max-challenge", &self.max_challenge),
            ("level", &self.level),
            ("class", &self.class),
            ("source", &self.source),
            ("automation", &self.automation),
            ("edition", &self.edition),
        ]
    }

    /// The kind that is searched, if it is only one.
    pub fn kind(&self) -> Option<Kind> {
        Kind::read(&self.kind).ok()
    }

    /// That kind, or else every one.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        let only = self.kind();
        Kind::ALL.iter().copied().filter(move |kind| only.is_none_or(|only| only == *kind))
    }

    /// The entries that pass, the best match first, then by kind and name.
    pub fn run<'a>(&self, shelves: Shelves<'a>) -> Vec<&'a Entry> {
        // A spell's private chip is found only by its name.
        let is_listed = |entry: &Entry| {
            !rule_text::is_private_chip(entry, shelves) || entry.id() == Id::new(&self.q)
        };
        let mut passing: Vec<_> = self
            .candidates(shelves)
            .filter(|it| self.passes(it, shelves) && is_listed(it))
            .collect();
        passing.sort_by_cached_key(|it| (it.kind(), it.id()));
        search(&self.q, passing, |it| (*it).into())
    }

    /// Names that look like the words, for a search that found nothing.
    pub fn suggestions(&self, shelves: Shelves<'_>) -> Vec<String> {
        let wanted: String = self.q.trim().chars().take(rollwright_rules::limits::NAME).collect();
        let passing =
            self.candidates(shelves).filter(|it| !wanted.is_empty() && self.passes(it, shelves));
        nearest(&wanted, passing.map(|entry| entry.name().as_str()))
    }

    fn candidates<'a>(&self, shelves: Shelves<'a>) -> impl Iterator<Item = &'a Entry> {
        self.kinds().flat_map(move |kind| shelves.entries(kind))
    }

    fn passes(&self, entry: &Entry, shelves: Shelves<'_>) -> bool {
        let allows = |filter: &str, value: &str| filter.is_empty() || filter == value;
        let is_own = shelves.is_homebrew(entry.kind(), &entry.id());
        let of_kind = match entry {
            _ if self.kind.is_empty() => true,
            Entry::Creature(it) => {
                allows(&self.sort, it.kind.map_or("none", Word::key))
                    && self.min_challenge.parse().ok().is_none_or(|least: Challenge| it.cr >= least)
                    && self.max_challenge.parse().ok().is_none_or(|most: Challenge| it.cr <= most)
            }
            Entry::Spell(it) => {
                allows(&self.sort, it.school.key())
                    && allows(&self.level, &it.level.to_string())
                    && (self.level.is_empty() || !it.unlevelled)
                    && (self.class.is_empty() || it.classes.contains(&Id::new(&self.class)))
            }
            Entry::Item(it) => allows(&self.sort, it.kind.key()),
            Entry::Feature(it) => allows(&self.sort, it.group.key()),
            _ => true,
        };
        of_kind
            && allows(&self.source, if is_own { "homebrew" } else { "built-in" })
            && (self.automation.is_empty()
                || self.automation.parse::<Automation>() == Ok(shelves.automation(entry)))
    }
}

#[cfg(test)]
mod tests {
    use rollwright_library::builtin;
    use rollwright_rules::content::{Creature, Library};
    use serde_json::{Value, json};

    use super::*;

    fn names(search: Value) -> Vec<String> {
        let homebrew: Library = [Creature::named("Wolf Spirit").into()].into_iter().collect();
        let found = Search::deserialize(search).unwrap().run(Shelves::new(builtin(), &homebrew));
        found.iter().map(|entry| entry.name().to_string()).collect()
    }

    #[test]
    fn the_closest_name_comes_first() {
        assert_eq!(names(json!({ "q": "WOLF" }))[..3], ["Wolf", "Wolf Spirit", "Dire Wolf"]);
        assert_eq!(names(json!({}))[0], "Aboleth");
        assert_eq!(names(json!({ "q": "red adult" }))[0], "Adult Red Dragon");
        assert_eq!(names(json!({ "q": "healing potion" }))[0], "Potion of Healing");
    }

    #[test]
    fn filters_narrow_together() {
        let undead = json!({ "kind": "creature", "type": "undead", "min-challenge": "15", "max-challenge": "21", "q": "l" });
        assert_eq!(names(undead)[..2], ["Lich", "Mummy Lord"]);
        let ninth =
            json!({ "kind": "spell", "level": "9", "class": "cleric", "type": "necromancy" });
        assert_eq!(names(ninth), ["Astral Projection", "True Resurrection"]);
        assert_eq!(names(json!({ "source": "homebrew" })), ["Wolf Spirit"]);
        let manual = names(json!({ "kind": "spell", "automation": "manual" }));
        assert!(manual.contains(&"Sending".into()) && !manual.contains(&"Fireball".into()));
    }

    #[test]
    fn a_spells_private_chip_is_no_condition_to_list() {
        let conditions = names(json!({ "kind": "condition" }));
        assert!(
            conditions.contains(&"Restrained".into()) && !conditions.contains(&"Indigo Ray".into())
        );
        assert_eq!(names(json!({ "q": "indigo ray" })), ["Indigo Ray"]);
    }

    #[test]
    fn a_typo_is_forgiven_and_a_worse_one_gets_a_suggestion() {
        assert_eq!(names(json!({ "q": "firebal1" }))[0], "Fireball");
        let search = Search { q: "firebbbball1".into(), ..Search::default() };
        assert_eq!(search.run(builtin().shelves()).len(), 0);
        assert_eq!(search.suggestions(builtin().shelves())[0], "Fireball");
    }
}
