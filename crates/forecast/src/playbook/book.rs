//! The plays of each kind of combatant, in the order in which they are considered.

use rollwright_rules::words::{Id, Name, Side};
use rollwright_rules::{Combatant, CombatantId, Table};

use super::play::{Phase, Play};

/// The plays of one kind of combatant. Like creatures in the same state are one kind.
#[derive(Clone, Debug, Default)]
pub(crate) struct Playbook {
    pub(super) side: Option<Side>,
    /// The name of its stat block.
    pub(super) block: Option<Name>,
    pub(crate) plays: Vec<Play>,
    /// The plays of each phase that can gain anything, the most promising first.
    pub(super) menus: [Vec<usize>; Phase::COUNT],
    /// Its best at-will attack.
    pub(super) mainstay: Option<usize>,
    /// Its most damaging limited action, if that beats the mainstay.
    pub(super) signature: Option<usize>,
    /// The damage of the mainstay's routine.
    pub(super) at_will: f32,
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

    pub(super) fn write_menus(&mut self) {
        let plays = &self.plays;
        let mut order: Vec<_> = (0..plays.len()).filter(|it| plays[*it].ceiling > 0.0).collect();
        order.sort_by(|a, b| plays[*b].ceiling.total_cmp(&plays[*a].ceiling));
        order.into_iter().for_each(|it| self.menus[plays[it].phase as usize].push(it));
    }
}

impl Playbooks {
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
    pub(super) fn danger(&self, table: &Table) -> f32 {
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
