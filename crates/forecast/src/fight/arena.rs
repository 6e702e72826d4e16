//! One thread's table, and the loop that plays a fight on it.

use rollwright_rules::content::Library;
use rollwright_rules::words::{Id, Name, Side};
use rollwright_rules::{
    Combatant, CombatantId, Command, Event, FightStart, KeptAttack, Options, Table, execute,
};

use super::host::Tactician;
use crate::playbook::{Playbooks, is_gone};
use crate::tactics::{MOST_ROUNDS, Tactics};
use crate::tally::{Ending, Tally};

/// One thread's own table and commands, so that it shares nothing that it writes.
pub(crate) struct Arena<'a> {
    pub(super) library: &'a Library,
    start: Table,
    pub(super) table: Table,
    pub(super) playbooks: &'a Playbooks,
    /// The command of each play, by its number.
    pub(super) commands: Vec<Command>,
    /// The same, with the engine's plans of those that are plain attacks.
    pub(super) kept: Vec<KeptAttack>,
    /// The boxes that are ticked for the play at hand.
    pub(super) ticks: Vec<Id>,
    pub(super) host: Tactician,
    /// Whether anyone acts outside its own turn.
    pub(super) has_off_turn_plays: bool,
    /// Which plays were made in any fight so far.
    pub(super) used: Vec<bool>,
    /// Those whose death burst has gone off in this fight.
    pub(super) burst: Vec<CombatantId>,
    /// How much danger the party felt at the last of its turns.
    pub(super) danger: f32,
    /// The foe that the last action went for.
    pub(super) last_target: Option<CombatantId>,
    /// Each lair's last action, which it does not repeat.
    pub(super) last_in_lair: Vec<(CombatantId, Name)>,
    /// Those of the party who have been at 0 hit points in this fight.
    dropped: Vec<CombatantId>,
    /// The index of someone in the party who stood at the last look, and of such a foe.
    standing: [usize; 2],
}

impl<'a> Arena<'a> {
    pub(crate) fn new(
        library: &'a Library,
        table: &Table,
        playbooks: &'a Playbooks,
        party: Tactics,
        foes: Tactics,
    ) -> Self {
        // Deriving afresh gives this thread profiles of its own.
        let start = Table::from_records(library, table.records());
        let has_off_turn_plays = (playbooks.books.iter())
            .any(|book| Self::OFF_TURN.iter().any(|phase| book.menu(*phase).len() > 0));
        Self {
            library,
            table: start.clone(),
            start,
            playbooks,
            commands: playbooks.plays().map(|play| play.command.clone()).collect(),
            kept: playbooks.plays().map(|play| KeptAttack::new(play.command.clone())).collect(),
            ticks: Vec::new(),
            used: playbooks.plays().map(|_| false).collect(),
            host: Tactician::new(party, foes),
            has_off_turn_plays,
            burst: Vec::new(),
            danger: playbooks.danger,
            last_target: None,
            last_in_lair: Vec::new(),
            dropped: Vec::new(),
            standing: [0; 2],
        }
    }

    /// Plays the fight numbered `run` of a seed, and adds it to `tally`.
    pub(crate) fn fight(&mut self, seed: u64, run: u64, tally: &mut Tally) {
        self.table.reset_to(&self.start);
        self.host.seed(seed, run);
        self.burst.clear();
        if self.has_off_turn_plays {
            let dead = self.table.combatants().iter().filter(|it| it.life.is_dead());
            self.burst.extend(dead.map(|it| it.id));
        }
        self.dropped.clear();
        self.last_in_lair.clear();
        self.last_target = None;
        self.danger = self.playbooks.danger;

        if self.table.fight().is_none() {
            self.execute(&Command::StartFight(FightStart::default()));
        }
        let first_round = self.table.fight().map_or(1, |fight| fight.round);
        let (mut rounds, mut turns) = (1, 0);
        let ending = loop {
            if let Some(ending) = self.look_around() {
                break ending;
            }
            let Some((round, place)) =
                self.table.fight().and_then(|fight| Some((fight.round, fight.active()?)))
            else {
                break Ending::Stalemate;
            };
            if round - first_round >= MOST_ROUNDS {
                break Ending::Stalemate;
            }
            let (who, lair) = (place.who, place.lair);
            (rounds, turns) = (round - first_round + 1, turns + 1);
            self.take_turn(who, lair);
            if self.has_off_turn_plays && self.look_around().is_none_or(|it| it == Ending::Win) {
                self.after_turn(who);
            }
            if let Some(ending) = self.look_around() {
                break ending;
            }
            // One who has left the table has passed the turn on already.
            if self.table.combatant(who).is_some() && !self.execute(&Command::Next) {
                break Ending::Stalemate;
            }
        };
        self.note_dropped();
        if ending == Ending::Wipe {
            self.bleed_out();
        }
        tally.add(ending, rounds, turns, &self.start, &self.table, &self.dropped);
    }

    /// Plays a fight from a table with the same combatants in another state, and leaves it as the
    /// fight does.
    pub(crate) fn fight_on(&mut self, table: &mut Table, seed: u64, run: u64, tally: &mut Tally) {
        std::mem::swap(&mut self.start, table);
        self.fight(seed, run, tally);
        std::mem::swap(&mut self.start, table);
        std::mem::swap(&mut self.table, table);
    }

    /// The same fight, with its events.
    pub(crate) fn narrate(&mut self, seed: u64, run: u64) -> Vec<Event> {
        self.host.log = Some(Vec::new());
        self.fight(seed, run, &mut Tally::new(&self.start));
        self.host.log.take().unwrap_or_default()
    }

    /// Notes in `tally` what has been used in any fight so far.
    pub(crate) fn note_used(&self, tally: &mut Tally) {
        for (kind, book) in self.playbooks.books.iter().enumerate() {
            let kind = book.form_of.unwrap_or(kind);
            let used = book.plays.iter().filter(|play| self.used[play.number]);
            let names = used.flat_map(|play| play.through.iter().chain([&play.name]));
            tally.used.extend(names.map(|name| (kind, name.clone())));
        }
        for (who, name) in &self.host.taken {
            tally.used.extend(self.playbooks.kind_of(*who).map(|kind| (kind, name.clone())));
        }
    }

    #[inline]
    pub(super) fn execute(&mut self, command: &Command) -> bool {
        execute(self.library, &mut self.table, command, &mut self.host).is_ok()
    }

    /// Says whether the fight is over. Those who stood at the last look mostly still do.
    #[inline]
    fn look_around(&mut self) -> Option<Ending> {
        let (table, [hero, foe]) = (&self.table, &mut self.standing);
        let all = table.combatants();
        let stands = |seen: &mut usize, in_party: bool| {
            let fits = |it: &Combatant| {
                it.life.is_up() && (it.side == Side::Party) == in_party && !is_gone(table, it)
            };
            all.get(*seen).is_some_and(fits)
                || all.iter().position(fits).map(|at| *seen = at).is_some()
        };
        Ending::of(stands(hero, true), stands(foe, false))
    }

    /// Call before anything that could wake someone, and at the end.
    pub(super) fn note_dropped(&mut self) {
        for it in self.table.combatants() {
            if it.side == Side::Party && !it.life.is_up() && !self.dropped.contains(&it.id) {
                self.dropped.push(it.id);
            }
        }
    }

    fn bleed_out(&mut self) {
        let dying =
            |table: &Table| table.combatants().iter().find(|it| it.life.is_dying()).map(|it| it.id);
        while let Some(who) = dying(&self.table) {
            if !self.execute(&Command::DeathSave { who, options: Options::default() }) {
                break;
            }
        }
    }
}
