//! An import in words, and as a list.

use std::collections::BTreeSet;

use rollwright_rules::Combatant;
use rollwright_rules::content::{Entry, Kind, Library, Shelves};
use rollwright_rules::words::Word;
use serde::Serialize;
use serde_json::{Value, json};

use super::error::Remark;
use super::preview::Import;

impl Import {
    /// Sentences for a log or a terminal: what comes in, then each repair, skip, reading and
    /// clash, and the built-in entries that give way.
    pub fn report(&self, replace: bool) -> Vec<String> {
        let (characters, others): (Vec<_>, Vec<_>) =
            self.combatants.iter().partition(|it| is_character(it));
        let entries = Kind::ALL
            .iter()
            .map(|kind| (self.taken(replace).filter(|it| it.kind() == *kind).count(), kind.key()));
        let counts = [(characters.len(), "character"), (others.len(), "other combatant")]
            .into_iter()
            .chain(entries)
            .chain([(self.pictures.len(), "picture")]);
        let mut parts: Vec<String> = counts
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| match count {
                1 => format!("1 {what}"),
                _ if what.ends_with('s') => format!("{count} {what}es"),
                _ => format!("{count} {what}s"),
            })
            .collect();
        let fight = self.scene.iter().flat_map(|scene| &scene.fight);
        parts.extend(fight.map(|fight| format!("a fight in round {}", fight.round)));
        let brought = match parts.pop() {
            None => "nothing".to_owned(),
            Some(last) if parts.is_empty() => last,
            Some(last) => format!("{} and {last}", parts.join(", ")),
        };
        let clash = |own: &Entry| match replace {
            true => format!("Replaced your own {} {}.", own.kind(), own.name()),
            false => format!(
                "Kept your own {} {}; import with replace to overwrite it.",
                own.kind(),
                own.name()
            ),
        };
        let namesake = |it: &Remark| match self.update {
            true => format!("Updated {it}."),
            false => format!(
                "{} is already at the table, so this is a second one; import with update to keep only one.",
                it.subject
            ),
        };
        std::iter::once(format!("Imported {brought} from {}.", self.format))
            .chain(self.namesakes.iter().map(namesake))
            .chain(self.editions.iter().map(|edition| format!("{edition}.")))
            .chain(self.repairs.iter().map(|repair| format!("Repaired {repair}.")))
            .chain(self.skipped.iter().map(|skipped| format!("Skipped {skipped}.")))
            .chain(self.readings.iter().map(ToString::to_string))
            .chain(self.clashes.iter().map(clash))
            .chain(Kind::ALL.iter().filter_map(|kind| self.in_place_of_built_in(*kind, replace)))
            .collect()
    }

    fn in_place_of_built_in(&self, kind: Kind, replace: bool) -> Option<String> {
        let taken: BTreeSet<_> =
            self.taken(replace).filter(|it| it.kind() == kind).map(Entry::id).collect();
        let replaced =
            self.built_in.iter().filter(|it| it.kind() == kind && taken.contains(&it.id()));
        let names: Vec<_> = replaced.map(|it| it.name().as_str()).collect();
        let names = (!names.is_empty()).then(|| names.join(", "))?;
        Some(format!("Replaced the built-in {kind} in this campaign: {names}."))
    }

    /// The names and main numbers of everything in it, as `rollwright import --json` prints them.
    ///
    /// `creatures` are those of the library, and `combatants` those that come to the table.
    pub fn listing(&self) -> impl Serialize + use<> {
        self.listing_in(crate::builtin().shelves())
    }

    /// As [`listing`](Self::listing), for the campaign with these shelves.
    pub fn listing_in(&self, shelves: Shelves<'_>) -> impl Serialize + use<> {
        let none = Library::new();
        let shelves = shelves.with_homebrew(&none);
        let row = |entry: &Entry| match entry {
            Entry::Creature(it) => {
                let edition = it.edition.unwrap_or(shelves.edition());
                let automation = shelves.for_edition(edition).automation(entry);
                json!({ "name": it.name, "ac": it.ac, "hp": it.hp, "cr": it.cr, "automation": automation, "edition": edition })
            }
            Entry::Spell(it) => {
                json!({ "name": it.name, "level": (!it.unlevelled).then_some(it.level), "automation": shelves.automation(entry) })
            }
            Entry::Item(it) => json!({ "name": it.name, "type": it.kind }),
            _ => json!({ "name": entry.name(), "kind": entry.kind() }),
        };
        let entries = |fits: fn(Kind) -> bool| -> Value {
            self.entries.iter().filter(|it| fits(it.kind())).map(row).collect()
        };
        let combatants = |characters: bool| -> Value {
            let row = |it: &Combatant| json!({ "name": it.name, "ac": it.armor_class().total, "hp": it.max_hp(), "current_hp": it.hp(), "edition": it.edition() });
            self.combatants.iter().filter(|it| is_character(it) == characters).map(row).collect()
        };
        json!({
            "format": self.format.to_string(),
            "campaign": self.is_campaign,
            "creatures": entries(|kind| kind == Kind::Creature),
            "spells": entries(|kind| kind == Kind::Spell),
            "items": entries(|kind| kind == Kind::Item),
            "others": entries(|kind| !matches!(kind, Kind::Creature | Kind::Spell | Kind::Item)),
            "characters": combatants(true),
            "combatants": combatants(false),
            "repairs": self.repairs.iter().map(ToString::to_string).collect::<Value>(),
            "skipped": self.skipped.iter().map(ToString::to_string).collect::<Value>(),
            "readings": self.readings,
            "replaces_built_in": self.built_in.iter().map(|it| it.name().as_str()).collect::<Value>(),
            "at_the_table": self.namesakes.iter().map(|it| it.subject.as_str()).collect::<Value>(),
            "clashes": self.clashes.iter().map(|it| it.name().as_str()).collect::<Value>(),
        })
    }
}

/// A player's character that came as a stat block still rolls death saves.
fn is_character(combatant: &Combatant) -> bool {
    combatant.character().is_some() || combatant.death_saves
}
