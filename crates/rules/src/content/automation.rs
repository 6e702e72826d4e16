//! How much of an entry the table plays by itself.

use super::{Effect, EffectRef, Entry, Node, Shelves, Step};
use crate::words::words;

words! {
    /// How much of an entry the table plays by itself. It is computed, never declared.
    Automation: "automation" {
        /// No note is left to the GM.
        Full = "full" "Full",
        /// Some steps are applied, and some are notes.
        Partial = "partial" "Partial",
        /// There are only notes, or nothing at all.
        Manual = "manual" "Manual",
    }
}

impl<'a> Shelves<'a> {
    /// The notes that an entry leaves to the GM, those of its shared traits included.
    pub fn notes(self, entry: &'a Entry) -> Vec<&'a str> {
        let mut notes = Vec::new();
        self.walk_whole(entry, &mut |node| {
            if let Node::Step(step) = node
                && let Step::Note(note) = &step.what
            {
                notes.push(note.as_str());
            }
        });
        notes
    }

    /// How much of an entry the table plays by itself.
    pub fn automation(self, entry: &'a Entry) -> Automation {
        let mut applies = false;
        self.walk_whole(entry, &mut |node| applies |= is_applied(node));
        match (self.notes(entry).is_empty(), applies) {
            (true, false) if matches!(entry, Entry::Spell(_)) => Automation::Manual,
            (true, _) => Automation::Full,
            (false, true) => Automation::Partial,
            (false, false) => Automation::Manual,
        }
    }

    fn walk_whole(self, entry: &'a Entry, visit: &mut impl FnMut(Node<'a>)) {
        entry.walk(visit);
        let Entry::Creature(creature) = entry else { return };
        for shared in &creature.traits {
            if let EffectRef::Named(id) = shared
                && let Some(effect) = self.get::<Effect>(id)
            {
                Node::Effect(effect).walk(visit);
            }
        }
    }
}

/// Whether a part rolls or changes something. A chip that only marks the time does not.
fn is_applied(node: Node<'_>) -> bool {
    match node {
        Node::Modifier(_) => true,
        Node::Effect(effect) => !effect.conditions.is_empty(),
        Node::Action(_) => false,
        Node::Step(step) => !matches!(
            step.what,
            Step::Note(_)
                | Step::Apply(EffectRef::Inline(_))
                | Step::Ask(_)
                | Step::Steps(_)
                | Step::Each(_)
                | Step::ToSelf(_)
                | Step::ToOther(_)
                | Step::ToSource(_)
                | Step::ToAll(_)
                | Step::Tally(_)
        ),
    }
}
