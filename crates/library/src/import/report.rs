//! An import in words, and as a list.

use rollwright_rules::Combatant;
use rollwright_rules::content::{Entry, Kind};
use rollwright_rules::words::Word;
use serde::Serialize;
use serde_json::{Value, json};

use super::preview::Import;

impl Import {
    /// Sentences for a log or a terminal: what comes in, then each repair, skip and clash,
    /// and the built-in entries that give way.
    pub fn report(&self, replace: bool) -> Vec<String> {
        let (characters, others): (Vec<_>, Vec<_>) =
            self.combatants.iter().partition(|it| is_character(it));
        let entries = Kind::ALL
            .iter()
            .map(|kind| (self.taken(replace).filter(|it| it.kind() == *kind).count(), kind.key()));
        let counts = [(characters.len(), "character"), (others.len(), "other combatant")]
            .into_iter()
            .chain(entries);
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
        std::iter::once(format!("Imported {brought} from {}.", self.format))
            .chain(self.repairs.iter().map(|repair| format!("Repaired {repair}.")))
            .chain(self.skipped.iter().map(|skipped| format!("Skipped {skipped}.")))
            .chain(self.clashes.iter().map(clash))
            .chain(Kind::ALL.iter().filter_map(|kind| self.in_place_of_built_in(*kind, replace)))
            .collect()
    }

    fn in_place_of_built_in(&self, kind: Kind, replace: bool) -> Option<String> {
        let entries = self.taken(replace).filter(|entry| entry.kind() == kind);
        let names: Vec<_> = entries.filter_map(built_in_namesake).collect();
        let names = (!names.is_empty()).then(|| names.join(", "))?;
        Some(format!("Replaced the built-in {kind} in this campaign: {names}."))
    }

    /// The names and main numbers of everything in it, as `rollwright import --json` prints them.
    ///
    /// `creatures` are those of the library, and `combatants` those that come to the table.
    pub fn listing(&self) -> impl Serialize + use<> {
        let shelves = crate::builtin().shelves();
        let row = |entry: &Entry| match entry {
            Entry::Creature(it) => {
                json!({ "name": it.name, "ac": it.ac, "hp": it.hp, "cr": it.cr, "automation": shelves.automation(entry) })
            }
            Entry::Spell(it) => {
                json!({ "name": it.name, "level": it.level, "automation": shelves.automation(entry) })
            }
            Entry::Item(it) => json!({ "name": it.name, "type": it.kind }),
            _ => json!({ "name": entry.name(), "kind": entry.kind() }),
        };
        let entries = |fits: fn(Kind) -> bool| -> Value {
            self.entries.iter().filter(|it| fits(it.kind())).map(row).collect()
        };
        let combatants = |characters: bool| -> Value {
            let row = |it: &Combatant| json!({ "name": it.name, "ac": it.armor_class().total, "hp": it.max_hp(), "current_hp": it.hp() });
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
            "replaces_built_in": self.entries.iter().filter_map(built_in_namesake).collect::<Value>(),
            "clashes": self.clashes.iter().map(|it| it.name().as_str()).collect::<Value>(),
        })
    }
}

/// The name of the different built-in entry whose place this one takes.
fn built_in_namesake(entry: &Entry) -> Option<&'static str> {
    let built_in = crate::builtin().shelves().built_in(entry.kind(), &entry.id());
    built_in.filter(|built_in| *built_in != entry).map(|built_in| built_in.name().as_str())
}

/// A player's character that came as a stat block still rolls death saves.
fn is_character(combatant: &Combatant) -> bool {
    combatant.character().is_some() || combatant.death_saves
}
