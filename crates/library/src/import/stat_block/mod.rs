//! A stat block as it is printed. Every creature format is brought to this shape, so that one
//! reader gives all of them the same meaning.

mod action_text;
mod header;
mod options;
mod parts;
mod passages;
mod unplayable;

use rollwright_rules::content::Creature;
use rollwright_rules::words::Id;

pub(super) use self::parts::{Label, Section, StatBlock};
use super::imported::Imported;
use super::pattern;

impl StatBlock {
    /// The creature, or nothing if the block lacks a name, an armor class or hit points.
    pub fn creature(&self, imported: &mut Imported<'_>) -> Option<Creature> {
        let mut creature = Creature::named(pattern::name(&self.name));
        let read = match Id::new(&creature.name).is_empty() {
            true => Err("name"),
            false => header::read(self, &mut creature, imported),
        };
        if let Err(missing) = read {
            imported.skip(&creature.name, format!("the stat block has no readable {missing}"));
            return None;
        }
        passages::read(&self.passages, &mut creature, imported);
        unplayable::keep_as_text(&mut creature, &self.passages, imported);
        Some(creature)
    }
}
