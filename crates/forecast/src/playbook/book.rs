//! The plays of each kind of combatant, in the order in which they are considered.

use rollwright_rules::words::{Id, Name, Side};
use rollwright_rules::{Chip, Combatant, CombatantId, Command, Options, Table};

use super::play::{Phase, Play};

/// The plays of one kind of combatant. Like creatures in the same state are one kind.
#[derive(Clone, Debug, Default)]
pub(crate) struct Playbook {
    pub(super) side: Option<Side>,
    /// The name of its stat block.
    pub(super) block: Option<Name>,
    /// The kind that it is another form of.
    pub(crate) form_of: Option<usize>,
    pub(crate) plays: Vec<Play>,
    /// The plays of each phase that can gain anything, the most promising first.
    pub(super) menus: [Vec<usize>; Phase::COUNT],
    /// Its best at-will attack.
    pub(super) mainstay: Option<usize>,
    /// Its most damaging limited action, if that beats the mainstay.
    pub(super) signature: Option<usize>,
    /// The limited action that is worth the most, and that worth.
    pub(super) peak: Option<(usize, f32)>,
    /// The action with which it breaks free.
    pub(super) escape: Option<Id>,
    /// What it may be caught in.
    pub(crate) holds: Vec<Hold>,
    /// The damage of the mainstay's routine.
    pub(super) at_will: f32,
    /// The damage that it deals in a round, between the mainstay and the signature.
    pub(crate) threat: f32,
    /// The same with its holds, follow-ups and zones, by which the party judges its danger.
    pub(super) menace: f32,
    pub(crate) in_front: bool,
    pub(crate) heals: bool,
    /// The boxes that it ticks while an ally is in the front rank.
    pub(crate) flanking: Vec<Id>,
    /// The boxes that it ticks in the first round.
    pub(crate) charging: Vec<Id>,
    /// Everything that it could have used, for the list of what the forecast did not.
    pub(crate) abilities: Vec<Name>,
}

/// A chip that can be escaped.
#[derive(Clone, Debug)]
pub(crate) struct Hold {
    pub(super) name: Name,
    pub(super) origin: Name,
    /// What one try at escaping is worth.
    pub(crate) gain: f32,
    /// The share of its damage that the held still deals.
    pub(crate) kept: f32,
}

impl Hold {
    pub(crate) fn is(&self, chip: &Chip) -> bool {
        self.name == chip.name && self.origin == chip.origin
    }
}

/// Everyone's playbooks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Playbooks {
    pub(crate) books: Vec<Playbook>,
    /// One combatant of each kind that is at the table. Forms and summons come after those.
    pub(crate) examples: Vec<CombatantId>,
    /// Each combatant's kind in its own form, in the order of the table.
    pub(crate) kinds: Vec<(CombatantId, usize)>,
    /// The share of its hit points that the party would lose by trading at-will attacks.
    pub(crate) danger: f32,
    /// Whether both sides have so many kinds that attacks were tried on only some.
    pub(crate) is_sampled: bool,
}

impl Playbook {
    pub(crate) fn menu(&self, phase: Phase) -> impl ExactSizeIterator<Item = &Play> {
        self.menus[phase as usize].iter().map(|index| &self.plays[*index])
    }

    pub(crate) fn mainstay(&self) -> Option<&Play> {
        self.mainstay.map(|index| &self.plays[index])
    }

    /// The damage that it gives up in order to make a play.
    pub(super) fn in_place_of(&self, play: &Play) -> f32 {
        if play.phase == Phase::Action { self.at_will } else { 0.0 }
    }

    /// What it would be worth in a round to someone with these uses left.
    pub(crate) fn prowess(&self, it: &Combatant) -> f32 {
        let peak = self.peak.filter(|(index, _)| {
            let play = &self.plays[*index];
            play.is_affordable(it) && !(play.concentration && it.concentration.is_some())
        });
        peak.map_or(self.at_will, |(_, peak)| self.at_will.midpoint(peak))
    }

    /// The command for a try at escaping the hold of this name.
    pub(crate) fn escaping(&self, who: CombatantId, hold: Id) -> Option<Command> {
        let mut options = Options::default();
        options.choice = Some(hold);
        Some(Command::Use { who, action: self.escape.clone()?, targets: Vec::new(), options })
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
            Some(&(id, kind)) if id == it.id && it.form.is_none() => kind,
            _ => self.search_kind(it),
        }
    }

    #[cold]
    fn search_kind(&self, it: &Combatant) -> usize {
        let own = self.kind_of(it.id).unwrap_or_else(|| self.nearest_kind(it));
        let Some(form) = &it.form else { return own };
        let is_form = |book: &Playbook| {
            book.form_of == Some(own) && book.block.as_ref() == Some(&form.creature.name)
        };
        self.books.iter().position(is_form).unwrap_or(own)
    }

    pub(crate) fn kind_of(&self, id: CombatantId) -> Option<usize> {
        self.kinds.binary_search_by_key(&id, |it| it.0).ok().map(|at| self.kinds[at].1)
    }

    /// One that joins during a fight is taken for an ally with its stat block, or else any ally.
    fn nearest_kind(&self, it: &Combatant) -> usize {
        let block = it.stat_block().map(|block| &block.name);
        let likeness = |book: &Playbook| {
            (book.form_of.is_none(), book.side == Some(it.side), book.block.as_ref() == block)
        };
        (0..self.books.len()).max_by_key(|kind| likeness(&self.books[*kind])).unwrap_or(0)
    }

    /// The foes thin out as the fight goes on, so on average half of them attack.
    pub(super) fn danger(&self, table: &Table) -> f32 {
        let sum = |party: bool, of: fn(&Combatant, &Playbook) -> f32| {
            let all = table.combatants().iter().enumerate();
            let side = all.filter(|(_, it)| (it.side == Side::Party) == party && it.life.is_up());
            side.map(|(at, it)| of(it, &self.books[self.kind(at, it)])).sum::<f32>().max(0.1)
        };
        let hp = |party| sum(party, |it, _| it.hp() as f32);
        let rounds = hp(false) / sum(true, |_, book| book.at_will);
        sum(false, |_, book| book.menace) * (rounds + 1.0) / 2.0 / hp(true)
    }
}
