//! The part of a campaign's own entries that the players have come across.

use std::sync::Arc;

use super::Viewer;
use crate::combatant::{Combatant, Sheet};
use crate::content::{Entry, Group, Kind, Library, Node, Shelves, Validator};
use crate::table::Table;
use crate::words::Id;

impl Viewer {
    /// The standard conditions, what the known combatants hold, what their classes offer, and
    /// whatever those entries name.
    pub(super) fn homebrew(&self, library: &Library, table: &Table) -> Library {
        let (shelves, mut shown) = (table.shelves(library), Library::new());
        if table.homebrew().is_empty() {
            return shown;
        }
        let known = || table.combatants.iter().filter(|it| self.knows(*it));
        let mut references = Validator::noting_references(shelves);
        known().for_each(|it| self.note_held(table, shelves, it, &mut references));
        table.stash().stacks.iter().for_each(|stack| references.note(Kind::Item, &stack.item));
        let mut wanted = references.take_references();

        let sheets = known().filter_map(Combatant::character);
        let classes: Vec<&Id> = sheets.flat_map(|it| &it.classes).map(|it| &it.class).collect();
        let is_offered = |entry: &&Entry| match entry {
            Entry::Subclass(subclass) => classes.contains(&&subclass.class),
            Entry::Spell(spell) => spell.classes.iter().any(|class| classes.contains(&class)),
            Entry::Feature(feature) => match feature.group {
                Group::Standard => true,
                Group::Trait => false,
                _ => !classes.is_empty(),
            },
            _ => entry.standard_condition().is_some(),
        };
        wanted.extend(table.homebrew().entries().filter(is_offered).map(|it| (it.kind(), it.id())));

        while let Some((kind, id)) = wanted.pop() {
            let Some(entry) = shelves.entry(kind, &id) else { continue };
            if shelves.is_homebrew(kind, &entry.id()) && shown.insert(entry.clone()).is_none() {
                references.entry(entry);
                wanted.extend(references.take_references());
            }
        }
        shown
    }

    fn note_held(
        &self,
        table: &Table,
        shelves: Shelves<'_>,
        it: &Combatant,
        references: &mut Validator<'_>,
    ) {
        if let Sheet::Character(sheet) = &it.sheet {
            sheet.references().for_each(|(kind, id)| references.note(kind, id));
            shelves
                .for_edition(it.edition())
                .lineage(&sheet.race)
                .for_each(|race| references.note(Kind::Race, &Id::new(&race.name)));
            references.note(Kind::Background, &Id::new(&sheet.background));
        }
        if let Some(block) = it.stat_block() {
            references.entry(&Entry::Creature(Arc::clone(block)));
        }
        it.inventory.stacks.iter().for_each(|stack| references.note(Kind::Item, &stack.item));
        it.profile().spells.iter().for_each(|known| references.note(Kind::Spell, &known.spell_id));
        for chip in it.chips.iter().filter(|chip| self.knows_chip(table, chip)) {
            references.node(Node::Effect(&chip.effect), 0);
        }
    }
}
