//! What is checked as an entry is saved: the names that it mentions, and a summary gone stale.

use std::sync::Arc;

use super::{Effect, Entry, Item, Problem, Shelves};
use crate::shape::{Key, Shaped};
use crate::words::{Id, Name};

impl Shelves<'_> {
    /// What would have an entry do less than it says: [idle guards](Entry::idle_guards), and names
    /// that stand for nothing. As with those guards, one that is stored or imported still plays.
    pub fn idle_parts(self, entry: &Entry) -> Vec<Problem> {
        let (mut found, named) = (entry.idle_guards(), self.problems(entry));
        entry.clone().each_id(&Key::WHEN, &mut |key, id| {
            if let [kind] = *key.names
                && self.entry(kind, id).is_none()
            {
                let message = self.unknown(kind, id).to_string();
                let is_new = !named.iter().chain(&found).any(|it| it.message == message);
                found.extend(is_new.then(|| Problem::new(key.name, message)));
            }
        });
        let base = base_of(entry).and_then(|base| self.misnamed_base(base));
        found.extend(base.map(|message| Problem::new("weapon.base", message)));
        found
    }

    /// Training names plain weapons by their own names, so no other name gives proficiency.
    fn misnamed_base(self, base: &Id) -> Option<String> {
        let item = self.get::<Item>(base)?;
        let Some(weapon) = &item.weapon else { return Some(format!("{} is no weapon", item.name)) };
        let plain = weapon.plain_id(item);
        (plain != *base).then(|| format!("must be the plain weapon, {}", plain.title()))
    }

    /// A condition in place of a built-in one loses each summary that still tells the old rules.
    /// Its workings are then shown.
    pub fn without_stale_summary(self, entry: &Entry) -> Entry {
        let mut entry = entry.clone();
        if let (Some(Entry::Condition(old)), Entry::Condition(new)) =
            (self.built_in(entry.kind(), &entry.id()), &mut entry)
        {
            drop_stale_summary(old, Arc::make_mut(new));
        }
        entry
    }
}

fn drop_stale_summary(old: &Effect, new: &mut Effect) {
    let unnamed = |it: &Effect| Effect { name: Name::default(), aliases: Vec::new(), ..it.clone() };
    if new.summary == old.summary && unnamed(new) != unnamed(old) {
        new.summary.clear();
    }
    for new in &mut new.levels {
        if let Some(old) = old.levels.iter().find(|old| old.summary == new.summary) {
            drop_stale_summary(old, Arc::make_mut(new));
        }
    }
}

fn base_of(entry: &Entry) -> Option<&Id> {
    let Entry::Item(item) = entry else { return None };
    item.weapon.as_ref()?.base.as_ref()
}
