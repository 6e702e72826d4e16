//! Measuring each play's damage and healing, and what those make of its user.

use std::cell::RefCell;
use std::collections::BTreeMap;

use rollwright_rules::content::{Assumption, Cost, Library};
use rollwright_rules::{Combatant, Table};

use super::book::Playbook;
use super::kinds::{Kind, PANEL, camp};
use super::play::{MeantFor, Phase, Play, Worth};
use super::survey::Survey;
use crate::Progress;

pub(super) struct Appraiser<'a> {
    pub(super) library: &'a Library,
    pub(super) table: &'a Table,
    progress: &'a Progress,
    pub(super) kinds: Vec<Kind>,
    /// The playbook of each kind.
    pub(super) books: Vec<Playbook>,
    /// Whether each camp has more kinds than a panel holds.
    pub(super) crowded: [bool; 2],
    /// How many of each camp stand.
    standing: [usize; 2],
    /// The two most dangerous kinds of each camp.
    champions: [Vec<usize>; 2],
    /// The damage of one kind on another in a round, for the pairs that have been asked about.
    pub(super) usual: RefCell<BTreeMap<(usize, usize), f32>>,
}

impl<'a> Appraiser<'a> {
    pub(super) fn new(
        library: &'a Library,
        table: &'a Table,
        progress: &'a Progress,
        kinds: Vec<Kind>,
    ) -> Self {
        let present = kinds.iter().filter(|kind| kind.count > 0);
        let crowded = [0, 1]
            .map(|side| present.clone().filter(|it| camp(&it.example) == side).count() > PANEL);
        let up = table.combatants().iter().filter(|it| it.life.is_up());
        let standing = [0, 1].map(|side| up.clone().filter(|it| camp(it) == side).count());
        let (books, champions, usual) = Default::default();
        Self { library, table, progress, kinds, books, crowded, standing, champions, usual }
    }

    /// Takes one step for each kind, those that it adds included. `None` if it was cancelled.
    pub(super) fn for_each_kind(&mut self, step: impl Fn(&mut Self, usize)) -> Option<()> {
        let mut kind = 0;
        while kind < self.kinds.len() && !self.progress.is_cancelled() {
            step(self, kind);
            kind += 1;
        }
        (!self.progress.is_cancelled()).then_some(())
    }

    pub(super) fn example(&self, kind: usize) -> &Combatant {
        &self.kinds[kind].example
    }

    /// Lists the plays of the next kind.
    pub(super) fn open_book(&mut self, kind: usize) {
        let table = &self.stage([kind]);
        let survey = Survey { library: self.library, table, user: self.example(kind) };
        let book = Playbook {
            side: Some(survey.user.side),
            block: survey.user.stat_block().map(|block| block.name.clone()),
            form_of: self.kinds[kind].form_of,
            plays: survey.plays(),
            escape: survey.escape(),
            flanking: survey.ticks(Assumption::AllyInFront),
            charging: survey.ticks(Assumption::FirstRound),
            abilities: survey.abilities(),
            ..Playbook::default()
        };
        self.books.push(book);
    }

    /// Weighs damage and healing, and picks the attacks by which the kind is judged.
    pub(super) fn weigh_attacks(&mut self, kind: usize) {
        let mut plays = std::mem::take(&mut self.books[kind].plays);
        plays.iter_mut().for_each(|play| play.worth = vec![Worth::default(); self.kinds.len()]);
        for meant_for in [MeantFor::Foes, MeantFor::Allies, MeantFor::Own] {
            let counts = |play: &&mut Play| {
                (play.meant_for == meant_for && play.cures.is_empty())
                    && !(play.conjures() || play.phase == Phase::Metamagic)
            };
            let mut plays: Vec<_> = plays.iter_mut().filter(counts).collect();
            if !plays.is_empty() {
                self.weigh(self.example(kind), kind, &mut plays);
            }
        }
        self.books[kind].plays = plays;
        self.plan_routines(kind);

        let plays = &self.books[kind].plays;
        let best = |fits: &dyn Fn(&Play) -> bool| {
            let actions = (0..plays.len()).filter(|it| plays[*it].phase == Phase::Action);
            let scored =
                actions.filter(|it| fits(&plays[*it])).map(|it| (it, self.output(kind, it)));
            scored.rev().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, damage)| *damage > 0.0)
        };
        let mainstay = best(&|play| {
            play.needs.is_empty() && play.hurts() && (!play.conditional || play.shape.guarded)
        });
        // One whose blows every foe shrugs off still holds the line, and a spell may yet change that.
        let mainstay =
            mainstay.or_else(|| Some((plays.iter().position(Play::is_plain_attack)?, 0.0)));
        let at_will = mainstay.map_or(0.0, |(_, damage)| damage);
        let signature = best(&|play| !play.needs.is_empty()).filter(|it| it.1 > at_will);
        let in_front = mainstay.is_some_and(|(index, _)| plays[index].melee);
        let heals = plays.iter().any(|play| play.meant_for == MeantFor::Allies && play.heals());
        let besides = self.output_besides(kind);
        let book = &mut self.books[kind];
        (book.mainstay, book.signature) = (mainstay.map(|it| it.0), signature.map(|it| it.0));
        (book.at_will, book.in_front, book.heals) = (at_will, in_front, heals);
        book.threat = at_will.midpoint(signature.map_or(at_will, |it| it.1)).max(0.5) + besides;
    }

    /// Fills in the damage and healing of one use of some plays that are all meant for the same side.
    pub(super) fn weigh(&self, user: &Combatant, kind: usize, plays: &mut [&mut Play]) {
        let Some(meant_for) = plays.first().map(|play| play.meant_for) else { return };
        let tried = self.tried(kind, meant_for);
        // Against a crowd, a higher slot is tried on one and is taken to do as much more to the rest.
        let is_many = meant_for == MeantFor::Foes && tried.len() > PANEL;
        let is_scaled =
            |index: usize| is_many && index > 0 && plays[index].upcasts(plays[index - 1]);
        let (scaled, direct): (Vec<_>, Vec<_>) = (0..plays.len()).partition(|it| is_scaled(*it));
        for &target in &tried {
            let table = self.stage_of([user, self.example(target)]);
            for &index in &direct {
                let odds = self.odds(&table, &self.trial(plays[index], kind, target));
                let worth = &mut plays[index].worth[target];
                match meant_for {
                    MeantFor::Foes => worth.damage = worth.damage.max(odds.damage as f32),
                    MeantFor::Allies | MeantFor::Own => worth.healing = odds.healing as f32,
                }
            }
        }
        for index in scaled {
            let lower: Vec<_> = plays[index - 1].worth.iter().map(|it| it.damage).collect();
            let probe = tried.iter().copied().max_by(|a, b| lower[*a].total_cmp(&lower[*b]));
            let Some(probe) = probe.filter(|probe| lower[*probe] > 0.0) else { continue };
            let table = self.stage_of([user, self.example(probe)]);
            let scale = self.damage(&table, plays[index], kind, probe) / lower[probe];
            plays[index]
                .worth
                .iter_mut()
                .zip(lower)
                .for_each(|(it, lower)| it.damage = lower * scale);
        }
        plays.iter_mut().for_each(|play| self.spread(kind, play));
    }

    /// The kinds that a play of `kind` can be aimed at.
    fn possible_targets(&self, kind: usize, meant_for: MeantFor) -> impl Iterator<Item = usize> {
        (0..self.kinds.len()).filter(move |other| {
            let (user, it) = (self.example(kind), self.example(*other));
            !it.is_past_harm()
                && match meant_for {
                    _ if it.id == user.id => *other == kind && meant_for != MeantFor::Foes,
                    MeantFor::Own => false,
                    MeantFor::Allies => it.side == user.side,
                    MeantFor::Foes => it.side != user.side,
                }
        })
    }

    /// The kind whose figures `kind` takes for those of `target`, if it is not tried on that one.
    fn proxy(&self, kind: usize, target: usize) -> Option<usize> {
        let is_crowded = self.crowded[camp(self.example(kind))];
        self.kinds[target].proxy.filter(|_| is_crowded && target != kind)
    }

    /// The kinds that a play of `kind` is tried on. There are none after a cancel.
    pub(super) fn tried(&self, kind: usize, meant_for: MeantFor) -> Vec<usize> {
        let all = self.possible_targets(kind, meant_for).filter(|_| !self.progress.is_cancelled());
        all.filter(|target| self.proxy(kind, *target).is_none()).collect()
    }

    /// Gives the kinds that a play was not tried on the figures of their proxies.
    pub(super) fn spread(&self, kind: usize, play: &mut Play) {
        for target in self.possible_targets(kind, play.meant_for) {
            if let Some(proxy) = self.proxy(kind, target) {
                play.worth[target] = play.worth[proxy];
            }
        }
    }

    /// The camp of `kind`, or that of its foes.
    fn camp_of(&self, kind: usize, meant_for: MeantFor) -> usize {
        camp(self.example(kind)) ^ usize::from(meant_for == MeantFor::Foes)
    }

    /// How many stand with `kind`, or against it.
    pub(super) fn headcount(&self, kind: usize, meant_for: MeantFor) -> usize {
        self.standing[self.camp_of(kind, meant_for)]
    }

    pub(super) fn pick_champions(&mut self) {
        let mut all: Vec<_> =
            (0..self.kinds.len()).filter(|it| self.kinds[*it].count > 0).collect();
        all.sort_by(|a, b| self.books[*b].threat.total_cmp(&self.books[*a].threat));
        self.champions = [0, 1].map(|side| {
            all.iter().copied().filter(|kind| camp(self.example(*kind)) == side).take(2).collect()
        });
    }

    /// The most dangerous other kind on its own side, or on the other.
    pub(super) fn strongest(&self, kind: usize, meant_for: MeantFor) -> Option<usize> {
        self.champions[self.camp_of(kind, meant_for)]
            .iter()
            .copied()
            .find(|it| self.example(*it).id != self.example(kind).id)
    }

    /// One figure of a play's worth, on the average foe and summed over all that it catches.
    pub(super) fn on_foes(&self, kind: usize, play: &Play, figure: fn(&Worth) -> f32) -> f32 {
        if play.meant_for != MeantFor::Foes {
            return 0.0;
        }
        let (side, mut sum, mut count) = (self.example(kind).side, 0.0, 0);
        for (foe, worth) in self.kinds.iter().zip(&play.worth) {
            if foe.example.side != side {
                (sum, count) = (sum + figure(worth) * foe.count as f32, count + foe.count);
            }
        }
        sum * play.reach.min(self.headcount(kind, MeantFor::Foes)) as f32 / count.max(1) as f32
    }

    /// A play's damage and all that lasts of it, with the damage of the rest of its routine.
    pub(super) fn whole_on_foes(&self, kind: usize, play: &Play) -> f32 {
        self.on_foes(kind, play, Worth::whole) + play.rest
    }

    /// The damage of a play's whole routine.
    fn output(&self, kind: usize, index: usize) -> f32 {
        let play = &self.books[kind].plays[index];
        self.on_foes(kind, play, |it| it.damage) + play.rest
    }

    /// The at-will damage of a round that takes no action: a bonus action's, and legendary actions'.
    fn output_besides(&self, kind: usize) -> f32 {
        let best = |phase: Phase| {
            let plays =
                self.books[kind].plays.iter().filter(|it| it.phase == phase && it.needs.is_empty());
            let for_each_use = |play: &Play| match play.cost {
                Cost::Legendary(count) => {
                    self.on_foes(kind, play, |it| it.damage) / f32::from(count.max(1))
                }
                _ => self.on_foes(kind, play, |it| it.damage),
            };
            plays.map(for_each_use).fold(0.0, f32::max)
        };
        let turns = self.headcount(kind, MeantFor::Foes).min(self.example(kind).legendary().into());
        best(Phase::LateBonus) + best(Phase::Legendary) * turns as f32
    }

    /// Notes how much more than its plain damage a kind's best action and its zones are worth.
    pub(super) fn weigh_menace(&mut self, kind: usize) {
        let book = &self.books[kind];
        let values = |phase: Phase| {
            let plays = book.plays.iter().filter(move |it| it.phase == phase && !it.is_granted);
            plays.map(|play| self.whole_on_foes(kind, play))
        };
        let best = values(Phase::Action).fold(book.at_will, f32::max);
        let menace =
            book.threat.max(book.at_will.midpoint(best)) + values(Phase::Zone).sum::<f32>();
        self.books[kind].menace = menace;
    }

    /// A play that the mainstay beats on every target gets no ceiling, and so is never considered.
    pub(super) fn set_ceilings(&mut self, kind: usize) {
        let book = &self.books[kind];
        let ceiling = |(index, play): (usize, &Play)| {
            let is_outdone = book.mainstay.filter(|it| *it != index).is_some_and(|it| {
                let mainstay = &book.plays[it];
                let is_less = |(own, theirs): (&Worth, &Worth)| {
                    own.whole() <= theirs.damage && own.slays == 0.0
                };
                // It may yet be needed: for the back rank, or once the arrows have run out.
                let is_spare =
                    play.needs.is_empty() && play.hurts() && play.melee != mainstay.melee;
                (play.phase == Phase::Action && play.reach <= mainstay.reach)
                    && !(mainstay.conditional || is_spare || !play.boosts.is_empty())
                    && play.rest + play.run_up <= mainstay.rest + 0.01
                    && play.worth.iter().zip(&mainstay.worth).all(is_less)
            });
            let most = |(target, worth): (usize, &Worth)| {
                let kill =
                    if worth.damage + worth.slays > 0.0 { self.books[target].threat } else { 0.0 };
                worth.whole() + worth.slays * self.example(target).hp() as f32 + kill
            };
            let most = play.worth.iter().enumerate().map(most).fold(0.0, f32::max);
            match play.phase {
                Phase::Surge | Phase::Death => f32::INFINITY,
                Phase::Zone if play.meant_for == MeantFor::Foes => f32::INFINITY,
                _ if play.heals() || !play.cures.is_empty() => f32::INFINITY,
                _ if is_outdone || most == 0.0 => 0.0,
                _ => most * play.reach as f32 + play.rest + play.run_up,
            }
        };
        let ceilings: Vec<f32> = book.plays.iter().enumerate().map(ceiling).collect();
        self.books[kind].plays.iter_mut().zip(ceilings).for_each(|(play, it)| play.ceiling = it);
    }
}
