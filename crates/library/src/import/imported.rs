//! What the readers have brought in so far, and the checks that end every import.

use std::collections::BTreeMap;
use std::sync::Arc;

use rollwright_rules::content::{
    Band, Class, Encounter, Entry, Kind, Library, Problem, Shelves, Spell,
};
use rollwright_rules::words::{Edition, Id, Name, Word};
use rollwright_rules::{Character, Combatant, CombatantId, Life, Scene, Sheet, Table, limits};

use super::error::{ImportError, MOST_ENTRIES, Remark};
use super::format::Format;
use super::pattern::{self, capture, pattern};
use super::preview::Import;
use super::reading::Reading;
use super::{editions, namesakes};
use crate::pictures::Pictures;

/// Each fault costs a search of the library for the name that was meant, so a file with more
/// unsound entries than this is refused.
const MOST_UNSOUND: usize = 500;
/// How long a chain of entries can be stranded by one unsound entry.
const MOST_PASSES: usize = 16;

pub(super) struct Imported<'a> {
    table: &'a Table,
    /// The built-in entries alone, in the campaign's edition.
    library: Shelves<'a>,
    /// The edition of what is being read.
    edition: Edition,
    /// The campaign's homebrew with the imported entries over it.
    staged: Library,
    /// The imported entries, in the order of the file.
    order: Vec<(Kind, Id)>,
    /// For each imported name, how many different entries have had it.
    namesakes: BTreeMap<(Kind, Id), usize>,
    counted: usize,
    pub combatants: Vec<Combatant>,
    pub pictures: Pictures,
    /// Given for a whole campaign.
    pub scene: Option<Scene>,
    pub name: Option<String>,
    pub journal: Vec<crate::journal::Evening>,
    repairs: Vec<Remark>,
    skipped: Vec<Remark>,
}

impl<'a> Imported<'a> {
    pub fn new(table: &'a Table, library: &'a Library) -> Self {
        Self {
            table,
            library: library.shelves().in_campaign(table.edition()),
            edition: table.edition(),
            staged: table.homebrew().clone(),
            order: Vec::new(),
            namesakes: BTreeMap::new(),
            counted: 0,
            combatants: Vec::new(),
            pictures: Pictures::new(),
            scene: None,
            name: None,
            journal: Vec::new(),
            repairs: Vec::new(),
            skipped: Vec::new(),
        }
    }

    /// The edition of the campaign that the import goes into.
    pub fn campaign(&self) -> Edition {
        self.library.campaign()
    }

    /// The edition of what is being read.
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// What follows is of this edition.
    pub fn read_as(&mut self, edition: Edition) {
        self.edition = edition;
    }

    /// The file is a campaign of this edition, which an empty table takes as its own.
    pub fn bring_campaign_of(&mut self, edition: Edition) {
        if self.table.combatants().is_empty() {
            self.library = self.library.in_campaign(edition);
        }
    }

    /// The built-in entries of the edition that is being read, with no homebrew over them.
    pub fn built_in(&self) -> Shelves<'a> {
        self.library.for_edition(self.edition).without_others()
    }

    /// Where the file's names are looked up. A 2014 file in a 2014 campaign never means a later
    /// entry. In a later campaign it may, since a stand-in would hide that entry from everyone.
    pub fn shelves(&self) -> Shelves<'_> {
        let shelves = self.at_table().for_edition(self.edition);
        if shelves.stated_edition().is_some() { shelves } else { shelves.without_others() }
    }

    /// The library as it will be once the import is stored.
    fn at_table(&self) -> Shelves<'_> {
        self.library.with_homebrew(&self.staged)
    }

    /// Counts entries before any of them is read, so that too many are refused at once.
    pub fn count(&mut self, count: usize) -> Result<(), ImportError> {
        self.counted += count;
        if self.counted > MOST_ENTRIES { Err(ImportError::TooMany) } else { Ok(()) }
    }

    pub fn repair(&mut self, subject: &str, message: impl Into<String>) {
        self.repairs.push(remark(subject, message.into()));
    }

    pub fn skip(&mut self, subject: &str, message: impl Into<String>) {
        self.skipped.push(remark(subject, message.into()));
    }

    /// As much of a text as an entry can hold. If that is not all, says so.
    pub fn description(&mut self, name: &str, text: &str) -> String {
        if text.trim().chars().nth(limits::TEXT).is_some() {
            self.repair(
                name,
                format!("only the first {} characters of its text are kept", limits::TEXT),
            );
        }
        pattern::clip(text)
    }

    /// Whether the rules accept what was read from an entry's text. If not, says so.
    pub fn is_playable(&mut self, entry: &Entry) -> bool {
        // A weapon's guards name the weapon, which is not on the shelves yet.
        let problems = self.shelves().problems(entry);
        let Some(problem) = problems.iter().find(|it| !it.field.ends_with("when.weapon")) else {
            return true;
        };
        self.repair(
            entry.name(),
            format!("its text is left to the GM: a value {}", problem.message),
        );
        false
    }

    /// The imported entry with exactly this id.
    pub fn entry(&self, kind: Kind, id: &Id) -> Option<&Entry> {
        self.staged.entry(kind, id).filter(|_| self.namesakes.contains_key(&(kind, id.clone())))
    }

    /// Takes an entry and gives its id. A second, different entry of one name gets a number.
    pub fn add(&mut self, entry: impl Into<Entry>) -> Id {
        let mut entry = entry.into();
        if self.edition != self.campaign() {
            editions::mark_entry(&mut entry, self.edition);
        }
        let (kind, name, first) = (entry.kind(), entry.name().clone(), entry.id());
        let mut tries = 0;
        while let Some(earlier) = self.entry(kind, &entry.id()).filter(|it| !it.is_only_named()) {
            if *earlier == entry || tries > MOST_ENTRIES {
                return entry.id();
            }
            // The first few numbers are compared, and then the search jumps to a free one.
            tries += 1;
            let number =
                if tries < 8 { tries } else { tries + self.namesakes[&(kind, first.clone())] };
            entry.set_name(format!("{name} ({})", number + 1).into());
        }
        let id = entry.id();
        if id != first {
            self.repair(
                &name,
                format!(
                    "the file has another {kind} of this name, so this one is {}",
                    entry.name()
                ),
            );
            self.namesakes.entry((kind, first)).and_modify(|count| *count += 1);
        }
        if self.namesakes.insert((kind, id.clone()), 1).is_none() {
            self.order.push((kind, id.clone()));
        }
        self.staged.insert(entry);
        id
    }

    pub fn has_class(&self, id: &Id) -> bool {
        self.shelves().get::<Class>(id).is_some()
    }

    pub fn has_spell(&self, id: &Id) -> bool {
        self.known_spell(id).is_some()
    }

    /// The library's spell of this name. The books put a wizard's name before some of the SRD's.
    pub fn known_spell(&self, id: &Id) -> Option<Id> {
        let owned = pattern!(
            "^(?:melfs|tashas|bigbys|evards|leomunds|mordenkainens|nystuls|otilukes|ottos|rarys|tensers|drawmijs)-(.*)"
        );
        let plain = capture(owned, id.as_str());
        let others = plain.into_iter().flat_map(|plain| {
            [
                Id::new(plain),
                Id::new(&format!("arcane {plain}")),
                Id::new(&format!("arcanists {plain}")),
            ]
        });
        std::iter::once(id.clone())
            .chain(others)
            .find_map(|id| Some(Id::new(&self.shelves().get::<Spell>(&id)?.name)))
    }

    /// The spell of this name. One that the library lacks is kept by name, so that it can be cast.
    pub fn spell(&mut self, name: &str, level: Option<u8>) -> Option<Id> {
        let known = self.known_spell(&Id::new(name));
        if known.is_some() || Id::new(name).is_empty() || self.order.len() > 2 * MOST_ENTRIES {
            return known;
        }
        let name = pattern::name(name);
        self.repair(&name, "the library lacks this spell, so it is kept by name");
        let mut entry = Entry::only_named(Kind::Spell, name, "")?;
        if let (Entry::Spell(spell), Some(level)) = (&mut entry, level) {
            let spell = Arc::make_mut(spell);
            (spell.level, spell.unlevelled) = (level.min(9), false);
        }
        Some(self.add(entry))
    }

    /// Reports each subclass, feat and class of a sheet that its edition lacks.
    pub fn note_lacking(&mut self, name: &str, sheet: &Character) {
        for (kind, id) in sheet.references() {
            let title = pattern::name(&id.title().to_lowercase());
            let message = match self.at_table().for_edition(self.edition).edition_of(kind, id) {
                Some(edition) if edition == self.edition => continue,
                Some(other) => format!(
                    "the library has only the {} {kind} {title}, so that one is played",
                    other.key()
                ),
                None => format!("the library lacks the {kind} {title}, so it is kept by name"),
            };
            self.repair(name, message);
        }
    }

    /// A combatant at full health, with the next id of the import.
    pub fn combatant(&self, name: Name, mut sheet: Sheet) -> Combatant {
        editions::mark_sheet(&mut sheet, self.edition);
        Combatant::new(self.shelves(), CombatantId(self.combatants.len() as u64 + 1), name, sheet)
    }

    /// Whether the table has room for one more. If not, says so.
    pub fn has_seat_for(&mut self, name: &str) -> bool {
        let has = self.table.combatants().len() + self.combatants.len() < limits::COMBATANTS;
        if !has {
            self.skip(name, format!("a table holds at most {} combatants", limits::COMBATANTS));
        }
        has
    }

    pub fn finish(mut self, format: Format) -> Result<Import, ImportError> {
        self.drop_unsound_entries()?;
        self.settle_combatants();
        let entries: Vec<Entry> = self
            .order
            .iter()
            .filter_map(|(kind, id)| self.staged.entry(*kind, id))
            .cloned()
            .collect();
        for entry in &entries {
            for idle in entry.idle_guards() {
                self.repair(entry.name(), format!("a guard will not work as written: {idle}"));
            }
        }
        let own = |entry: &Entry| {
            self.table
                .homebrew()
                .entry(entry.kind(), &entry.id())
                .filter(|own| *own != entry && !own.is_only_named())
        };
        let clashes = entries.iter().filter_map(own).cloned().collect();
        if entries.is_empty()
            && self.combatants.is_empty()
            && self.scene.is_none()
            && !self.skipped.is_empty()
        {
            return Err(ImportError::Nothing(self.skipped.swap_remove(0)));
        }
        let namesake = |entry: &Entry| {
            self.library.built_in(entry.kind(), &entry.id()).filter(|known| *known != entry)
        };
        let built_in = entries.iter().filter_map(namesake).cloned().collect();
        // Nothing but the report tells a player which rules a sheet of D&D Beyond was found to be on.
        let editions = editions::remarks(&entries, &self.combatants, |edition| {
            edition == self.campaign()
                && (format != Format::DndBeyond || edition == Edition::default())
        });
        let is_read = !matches!(format, Format::Export | Format::ContentFile);
        let sheets = self.combatants.iter().filter_map(Combatant::character);
        let features = sheets.flat_map(|it| &it.own_features);
        let features = features.map(|it| Entry::Feature(Arc::clone(&it.effect)));
        let seated = self.combatants.iter().filter_map(|it| match &it.sheet {
            Sheet::Creature(block) => Some(Entry::Creature(Arc::clone(block))),
            Sheet::Character(_) => None,
        });
        let all = entries.iter().cloned().chain(features).chain(seated).filter(|_| is_read);
        let mut readings: Vec<_> = all.filter_map(|it| Reading::of(&it, self.built_in())).collect();
        readings.dedup();
        let namesakes = namesakes::remarks(self.table, &self.combatants);
        let Self { combatants, scene, journal, repairs, skipped, .. } = self;
        Ok(Import {
            format,
            is_campaign: scene.is_some(),
            entries,
            combatants,
            name: self.name,
            pictures: self.pictures,
            scene,
            journal,
            repairs,
            skipped,
            clashes,
            built_in,
            editions,
            readings,
            namesakes,
            update: false,
        })
    }

    /// Leaving one entry out can strand another that names it, so this runs until none is left out.
    fn drop_unsound_entries(&mut self) -> Result<(), ImportError> {
        let earlier = self.skipped.len();
        for _ in 0..MOST_PASSES {
            let before = self.order.len();
            for (kind, id) in std::mem::take(&mut self.order) {
                let Some(entry) = self.staged.entry(kind, &id) else { continue };
                let (name, problems) = (entry.name().clone(), self.at_table().problems(entry));
                if problems.is_empty() {
                    self.order.push((kind, id));
                    continue;
                }
                self.skip(&name, listed(&problems));
                if self.skipped.len() - earlier > MOST_UNSOUND {
                    return Err(ImportError::TooBroken(self.skipped.swap_remove(earlier)));
                }
                match self.table.homebrew().entry(kind, &id) {
                    Some(own) => self.staged.insert(own.clone()),
                    None => self.staged.remove(kind, &id),
                };
            }
            if self.order.len() == before {
                return Ok(());
            }
        }
        Err(ImportError::TooBroken(self.skipped.swap_remove(earlier)))
    }

    fn settle_combatants(&mut self) {
        for mut combatant in std::mem::take(&mut self.combatants) {
            let problems = combatant.problems(self.at_table());
            if !problems.is_empty() {
                self.skip(&combatant.name, listed(&problems));
                continue;
            }
            combatant.derive(self.at_table());
            if combatant.life.is_up() && combatant.hp() > combatant.max_hp() {
                self.repair(
                    &combatant.name,
                    format!(
                        "{} hit points are above the maximum of {}",
                        combatant.hp(),
                        combatant.max_hp()
                    ),
                );
                combatant.life = Life::with_hp(combatant.max_hp());
            }
            self.combatants.push(combatant);
        }
        let Some(scene) = &mut self.scene else { return };
        if let Some(fight) = &mut scene.fight {
            let is_here = |who| self.combatants.iter().any(|it| it.id == who);
            let turn =
                fight.order.iter().take(fight.turn).filter(|place| is_here(place.who)).count();
            fight.order.retain(|place| is_here(place.who));
            fight.turn = if turn < fight.order.len() { turn } else { 0 };
        }
        scene.fight.take_if(|fight| fight.order.is_empty());
        if scene.fight.take_if(|_| self.table.fight().is_some()).is_some() {
            self.skip("the file's fight", "another is running at this table");
        }
    }
}

fn remark(subject: &str, message: String) -> Remark {
    let subject = if subject.trim().is_empty() { "an entry with no name" } else { subject };
    Remark { subject: format!("{subject:.120}"), message }
}

fn listed(problems: &[Problem]) -> String {
    let each =
        problems.iter().take(3).map(|it| format!("{} {}", it.field, it.message).trim().to_owned());
    each.collect::<Vec<_>>().join("; ")
}

/// Adds one creature to an encounter, in a band with those like it.
pub(super) fn add_to_encounter(encounter: &mut Encounter, one: Band) {
    let is_like = |band: &&mut Band| {
        (&band.creature, &band.name, band.side, band.hidden)
            == (&one.creature, &one.name, one.side, one.hidden)
    };
    match encounter.creatures.iter_mut().take(limits::LIST).find(is_like) {
        Some(band) => band.count += 1,
        None => encounter.creatures.push(one),
    }
}
