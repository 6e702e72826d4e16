//! A combatant keeps its own copy of its stat block and of each chip. These are the copies whose
//! entries have changed since, and what they would be now.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Chip, Combatant, Serial, Sheet};
use crate::content::{Creature, Effect, EffectRef, Entry, Guarded, Modifier, Node, Shelves, Step};
use crate::limits;
use crate::words::Id;

/// An entry as it was when copies were made of it. What differs from it in them is the GM's doing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Outdated {
    pub(crate) was: Entry,
    /// Whether the combatant's stat block or form is one of them.
    block: bool,
    chips: Vec<Serial>,
}

impl Outdated {
    pub(crate) fn is_of(&self, entry: &Entry) -> bool {
        (self.was.kind(), self.was.id()) == (entry.kind(), entry.id())
    }
}

impl Combatant {
    /// Whether [`Command::Update`](crate::Command::Update) would change it for this entry, because
    /// its stat block or a chip is from before an edit.
    pub fn is_behind(&self, shelves: Shelves<'_>, entry: &Entry) -> bool {
        self.outdated.iter().any(|it| it.is_of(entry) && self.updated(shelves, it).is_some())
    }

    /// Notes the copies that it has of an entry which is about to change.
    pub(crate) fn note_copies_of(&mut self, was: &Entry) {
        let holds = |id: &Serial| self.chips.iter().any(|chip| chip.id == *id);
        self.outdated.retain(|it| it.block || it.chips.iter().any(holds));
        let earlier = || self.outdated.iter().filter(|it| it.is_of(was));
        let is_copy = |block: &Arc<Creature>| was.id().is_of(&block.name);
        let own = if let Sheet::Creature(own) = &self.sheet { Some(own) } else { None };
        let block = matches!(was, Entry::Creature(_))
            && own.into_iter().chain(self.stat_block()).any(is_copy)
            && !earlier().any(|it| it.block);
        let is_new = |chip: &&Chip| !earlier().any(|it| it.chips.contains(&chip.id));
        let chips = self.chips.iter().filter(is_new).filter(|it| it.place_in(was).is_some());
        let chips: Vec<_> = chips.map(|chip| chip.id).collect();
        if block || !chips.is_empty() {
            self.outdated.push(Outdated { was: was.clone(), block, chips });
        }
    }

    /// Itself with these copies made afresh, if that is any different. A chip that the entry no
    /// longer leaves is left out.
    pub(crate) fn updated(&self, shelves: Shelves<'_>, copies: &Outdated) -> Option<Self> {
        let shelves = shelves.for_edition(self.edition());
        let now = shelves.entry(copies.was.kind(), &copies.was.id())?;
        let mut new = self.clone();
        if let (Entry::Creature(was), Entry::Creature(now), true) = (&copies.was, now, copies.block)
        {
            let own = if let Sheet::Creature(own) = &mut new.sheet { Some(own) } else { None };
            let blocks = own.into_iter().chain(new.form.as_mut().map(|form| &mut form.creature));
            for block in blocks.filter(|it| Id::new(&it.name).is_of(&was.name)) {
                *block = Arc::new(block.updated(was, now));
            }
        }
        new.chips.retain_mut(|it| !copies.chips.contains(&it.id) || it.update(&copies.was, now));
        (new != *self).then_some(new)
    }
}

/// Keeps in `$new` each field in which the copy differs from what it was made from.
macro_rules! keep_own {
    ($new:ident, $copy:expr, $was:expr; $($field:ident)+) => {$(
        if $copy.$field != $was.$field {
            $new.$field.clone_from(&$copy.$field);
        }
    )+};
}

impl Creature {
    /// Rolled or typed hit points move by as much as the entry's have.
    fn updated(&self, was: &Self, now: &Self) -> Self {
        let mut new = now.clone();
        keep_own!(new, self, was; ac speed scores saves skills training resist immune vulnerable immune_to adjusted);
        let change = now.hp.saturating_sub(was.hp);
        (new.hp, new.edition) =
            (self.hp.saturating_add(change).clamp(1, limits::AMOUNT), self.edition);
        let printed = || was.actions.iter().chain(&now.actions);
        let kept = self.actions.iter().filter(|own| printed().all(|it| it.name != own.name));
        new.actions.extend(kept.cloned());
        new
    }
}

impl Entry {
    /// The chips that it is or leaves.
    fn chips(&self) -> Vec<&Arc<Effect>> {
        let mut chips =
            Vec::from_iter(if let Self::Condition(it) = self { Some(it) } else { None });
        self.walk(&mut |node| {
            if let Node::Step(Guarded { what: Step::Apply(EffectRef::Inline(chip)), .. }) = node {
                chips.push(chip);
            }
        });
        chips
    }
}

fn is_max_hp(modifier: &Guarded<Modifier>) -> bool {
    matches!(modifier.what, Modifier::MaxHp(_))
}

impl Chip {
    /// Which of an entry's chips it is a copy of.
    pub(crate) fn place_in(&self, entry: &Entry) -> Option<usize> {
        if matches!(entry, Entry::Condition(_)) && entry.id().is_of(&self.effect.name) {
            return Some(0);
        }
        let origin = Id::new(&self.origin);
        let is_left = origin == entry.id() || (!origin.is_empty() && entry.has_part(&origin));
        // A chip holds what was rolled for the maximum, and not the dice.
        let unrolled = |it: &Effect| {
            let modifiers = it.modifiers.iter().filter(|it| !is_max_hp(it)).cloned().collect();
            Effect { modifiers, ..it.clone() }
        };
        let fits = |it: &&Arc<Effect>| unrolled(it) == unrolled(&self.effect);
        is_left.then(|| entry.chips().iter().position(fits)).flatten()
    }

    /// Takes its rules from the entry as it is now, and keeps its time, its counts and what was
    /// rolled for it. Says whether the entry still has such a chip.
    fn update(&mut self, was: &Entry, now: &Entry) -> bool {
        let Some(place) = self.place_in(was) else { return true };
        let (before, after) = (was.chips(), now.chips());
        let old = before[place];
        let is_namesake = |it: &&Arc<Effect>| it.name == old.name;
        let rank = before[..place].iter().copied().filter(is_namesake).count();
        let same = after.iter().copied().find(|it| *it == old);
        let namesake = after.iter().copied().filter(is_namesake).nth(rank);
        let in_its_place = after.get(place).copied().filter(|_| before.len() == after.len());
        let Some(heir) = same.or(namesake).or(in_its_place) else { return false };
        let mut new = Effect::clone(heir);
        keep_own!(new, self.effect, old; lasts until ends_on repeat_save);
        let rolled = self.effect.modifiers.iter().filter(|it| is_max_hp(it));
        for (modifier, rolled) in new.modifiers.iter_mut().filter(|it| is_max_hp(it)).zip(rolled) {
            if matches!(&modifier.what, Modifier::MaxHp(amount) if amount.has_dice()) {
                modifier.clone_from(rolled);
            }
        }
        self.name = new.chip_name(&self.name);
        self.power.dc = new.dc.unwrap_or(self.power.dc);
        self.effect = Arc::new(new);
        true
    }
}
