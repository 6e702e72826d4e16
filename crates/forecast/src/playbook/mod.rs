//! What each combatant can do and what it is worth, worked out once before the fights.
//!
//! Worth is measured, in hit points: damage from the exact odds, and a lasting effect by playing
//! it on a copy of the table and seeing how the odds move.

mod appraise;
mod lasting;
mod play;
mod sequels;
mod shape;
mod survey;

pub(crate) use lasting::HORIZON;
pub(crate) use play::{Aim, Need, Phase, Play, Worth};
use rollwright_rules::content::{Library, Modifier, Moment, Rule};
use rollwright_rules::words::{Id, Name, Set, Side};
use rollwright_rules::{Chip, Combatant, CombatantId, Table};

use crate::tactics::MOST_ROUNDS;
pub(crate) use shape::lingers;

/// The plays of one kind of combatant. Like creatures in the same state are one kind.
#[derive(Clone, Debug, Default)]
pub(crate) struct Playbook {
    side: Option<Side>,
    /// The name of its stat block.
    block: Option<Name>,
    pub(crate) plays: Vec<Play>,
    /// The plays of each phase that can gain anything, the most promising first.
    menus: [Vec<usize>; Phase::COUNT],
    /// Its best at-will attack.
    mainstay: Option<usize>,
    /// Its most damaging limited action, if that beats the mainstay.
    signature: Option<usize>,
    /// The damage of the mainstay's routine.
    at_will: f32,
    /// The damage that it deals in a round, between the mainstay and the signature.
    pub(crate) threat: f32,
    pub(crate) in_front: bool,
    pub(crate) heals: bool,
    /// The boxes that it ticks while an ally is in the front rank.
    pub(crate) flanking: Vec<Id>,
    /// The boxes that it ticks in the first round.
    pub(crate) charging: Vec<Id>,
    /// Everything that it could have used, for the list of what the forecast did not.
    pub(crate) abilities: Vec<Name>,
}

/// Everyone's playbooks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Playbooks {
    pub(crate) books: Vec<Playbook>,
    /// One combatant of each kind.
    pub(crate) examples: Vec<CombatantId>,
    /// Each combatant's kind, in the order of the table.
    pub(crate) kinds: Vec<(CombatantId, usize)>,
    /// The share of its hit points that the party would lose by trading at-will attacks.
    pub(crate) danger: f32,
}

impl Playbook {
    pub(crate) fn menu(&self, phase: Phase) -> impl ExactSizeIterator<Item = &Play> {
        self.menus[phase as usize].iter().map(|index| &self.plays[*index])
    }

    pub(crate) fn mainstay(&self) -> Option<&Play> {
        self.mainstay.map(|index| &self.plays[index])
    }

    fn write_menus(&mut self) {
        let plays = &self.plays;
        let mut order: Vec<_> = (0..plays.len()).filter(|it| plays[*it].ceiling > 0.0).collect();
        order.sort_by(|a, b| plays[*b].ceiling.total_cmp(&plays[*a].ceiling));
        order.into_iter().for_each(|it| self.menus[plays[it].phase as usize].push(it));
    }
}

impl Playbooks {
    pub(crate) fn draw_up(library: &Library, table: &Table) -> Self {
        let mut all = Self::default();
        for it in table.combatants() {
            let is_like =
                |id: &CombatantId| table.combatant(*id).is_some_and(|other| are_alike(it, other));
            let kind = all.examples.iter().position(is_like).unwrap_or_else(|| {
                all.examples.push(it.id);
                all.examples.len() - 1
            });
            all.kinds.push((it.id, kind));
        }
        all.books = appraise::appraise(library, &lasting::rested(library, table), &all.examples);
        all.books.iter_mut().for_each(Playbook::write_menus);
        let plays = all.books.iter_mut().flat_map(|book| &mut book.plays);
        plays.enumerate().for_each(|(number, play)| play.number = number);
        all.danger = all.danger(table);
        all
    }

    /// Everyone's plays, in the order of their numbers.
    pub(crate) fn plays(&self) -> impl Iterator<Item = &Play> {
        self.books.iter().flat_map(|book| &book.plays)
    }

    /// The kind of the combatant at an index of the table.
    #[inline]
    pub(crate) fn kind(&self, index: usize, it: &Combatant) -> usize {
        match self.kinds.get(index) {
            Some(&(id, kind)) if id == it.id => kind,
            _ => self.kind_of(it.id).unwrap_or_else(|| self.nearest_kind(it)),
        }
    }

    #[cold]
    pub(crate) fn kind_of(&self, id: CombatantId) -> Option<usize> {
        self.kinds.iter().find(|it| it.0 == id).map(|it| it.1)
    }

    /// One that joins during a fight is taken for an ally with its stat block, or else any ally.
    fn nearest_kind(&self, it: &Combatant) -> usize {
        let block = it.stat_block().map(|block| &block.name);
        let likeness = |book: &Playbook| (book.side == Some(it.side), book.block.as_ref() == block);
        (0..self.books.len()).max_by_key(|kind| likeness(&self.books[*kind])).unwrap_or(0)
    }

    /// The foes thin out as the fight goes on, so on average half of them attack.
    fn danger(&self, table: &Table) -> f32 {
        let sum = |party: bool, of: fn(&Combatant, &Playbook) -> f32| {
            let all = table.combatants().iter().zip(&self.kinds);
            let side = all.filter(|(it, _)| (it.side == Side::Party) == party && it.life.is_up());
            side.map(|(it, (_, kind))| of(it, &self.books[*kind])).sum::<f32>().max(0.1)
        };
        let hp = |party| sum(party, |it, _| it.hp() as f32);
        let rounds = hp(false) / sum(true, |_, book| book.at_will);
        sum(false, |_, book| book.threat) * (rounds + 1.0) / 2.0 / hp(true)
    }
}

fn are_alike(one: &Combatant, other: &Combatant) -> bool {
    let is_plain = |it: &Combatant| it.chips.is_empty() && it.form.is_none() && !it.life.is_dead();
    is_plain(one)
        && is_plain(other)
        && (one.side, one.exhaustion) == (other.side, other.exhaustion)
        && (&one.sheet, &one.inventory, &one.spent)
            == (&other.sheet, &other.inventory, &other.spent)
}

/// Whether someone is out of the fight only until it is hurt: asleep, entranced or turned.
#[inline]
pub(crate) fn is_lulled(it: &Combatant) -> bool {
    it.chips.iter().any(|chip| chip.effect.ends_on.contains(Moment::Damaged))
        && (!it.can_act() || it.follows(Rule::NoAttacks))
}

/// Whether a chip has taken someone out of everyone's reach, as Banishment does.
pub(crate) fn is_away(it: &Combatant) -> bool {
    it.chips.iter().any(takes_away)
}

/// Whether someone is away for longer than any fight, and no caster can bring it back sooner.
pub(crate) fn is_gone(it: &Combatant) -> bool {
    let lasts = |chip: &Chip| chip.rounds_left.is_none_or(|left| left > MOST_ROUNDS);
    it.chips.iter().any(|chip| !chip.sustained && lasts(chip) && takes_away(chip))
}

fn takes_away(chip: &Chip) -> bool {
    chip.until.is_none()
        && chip.effect.modifiers.iter().any(|it| {
            it.when.is_empty() && matches!(it.what, Modifier::Immune(types) if types == Set::all())
        })
}
