//! Measuring each play's damage and healing, and putting attacks together into routines.

use rollwright_rules::content::{Assumption, Library};
use rollwright_rules::{Combatant, Command, Prospect, Table, preview};

use super::book::Playbook;
use super::play::{MeantFor, Need, Phase, Play, Worth};
use super::shape::Shape;
use super::survey::Survey;
use crate::odds::Odds;

pub(super) struct Appraiser<'a> {
    pub(super) library: &'a Library,
    pub(super) table: &'a Table,
    /// One combatant of each kind.
    pub(super) examples: Vec<&'a Combatant>,
    pub(super) books: Vec<Playbook>,
    /// The damage of each kind on each other in a round, as the table stands.
    pub(super) usual: Vec<Vec<f32>>,
}

impl<'a> Appraiser<'a> {
    pub(super) fn open_book(&mut self, kind: usize) -> Vec<Shape> {
        let survey = Survey { library: self.library, table: self.table, user: self.examples[kind] };
        let (mut plays, shapes): (Vec<Play>, Vec<Shape>) = survey.plays().into_iter().unzip();
        self.books.push(Playbook {
            side: Some(survey.user.side),
            block: survey.user.stat_block().map(|block| block.name.clone()),
            flanking: survey.ticks(Assumption::AllyInFront),
            charging: survey.ticks(Assumption::FirstRound),
            abilities: survey.abilities(),
            ..Playbook::default()
        });
        plays.iter_mut().for_each(|play| self.weigh(self.table, kind, play));
        self.books[kind].plays = plays;
        self.plan_routines(kind, &shapes);

        let plays = &self.books[kind].plays;
        let best = |fits: &dyn Fn(&Play, Shape) -> bool| {
            let actions = (0..plays.len()).filter(|it| plays[*it].phase == Phase::Action);
            let scored = actions
                .filter(|it| fits(&plays[*it], shapes[*it]))
                .map(|it| (it, self.output(kind, it)));
            scored.rev().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, damage)| *damage > 0.0)
        };
        let mainstay = best(&|play, shape| {
            play.needs.is_empty() && play.hurts() && (!play.conditional || shape.guarded)
        });
        let at_will = mainstay.map_or(0.0, |(_, damage)| damage);
        let signature = best(&|play, _| !play.needs.is_empty()).filter(|it| it.1 > at_will);
        let in_front = mainstay.is_some_and(|(index, _)| plays[index].melee);
        let heals = plays.iter().any(|play| play.meant_for == MeantFor::Allies && play.heals());
        let book = &mut self.books[kind];
        (book.mainstay, book.signature) = (mainstay.map(|it| it.0), signature.map(|it| it.0));
        (book.at_will, book.in_front, book.heals) = (at_will, in_front, heals);
        book.threat = at_will.midpoint(signature.map_or(at_will, |it| it.1)).max(0.5);
        shapes
    }

    /// The kinds that a play of `kind` can be aimed at.
    pub(super) fn possible_targets(
        &self,
        kind: usize,
        meant_for: MeantFor,
    ) -> impl Iterator<Item = usize> + use<'a, '_> {
        (0..self.examples.len()).filter(move |other| {
            let (user, it) = (self.examples[kind], self.examples[*other]);
            !it.is_past_harm()
                && match meant_for {
                    MeantFor::Own => *other == kind,
                    MeantFor::Allies => it.side == user.side,
                    MeantFor::Foes => it.side != user.side,
                }
        })
    }

    /// How many stand with `kind`, or against it.
    pub(super) fn headcount(&self, kind: usize, meant_for: MeantFor) -> usize {
        let is_ally = |it: &Combatant| it.side == self.examples[kind].side;
        let standing = self.table.combatants().iter().filter(|it| it.life.is_up());
        standing.filter(|it| is_ally(it) != (meant_for == MeantFor::Foes)).count()
    }

    /// One figure of a play's worth, on the average foe and summed over all that it catches.
    pub(super) fn on_foes(&self, kind: usize, play: &Play, figure: fn(&Worth) -> f32) -> f32 {
        let foes = || self.possible_targets(kind, MeantFor::Foes);
        let sum: f32 = foes().map(|foe| figure(&play.worth[foe])).sum();
        let caught = play.reach.min(self.headcount(kind, MeantFor::Foes));
        sum * caught as f32 / foes().count().max(1) as f32
    }

    /// The damage of a play's whole routine.
    fn output(&self, kind: usize, index: usize) -> f32 {
        let plays = &self.books[kind].plays;
        plays[index].routine.iter().map(|it| self.on_foes(kind, &plays[*it], |it| it.damage)).sum()
    }

    /// A play's command as one kind would use it on another, outside the action budget.
    pub(super) fn trial(&self, play: &Play, user: usize, target: usize) -> Command {
        let (mut command, at) = (play.command.clone(), [self.examples[target].id]);
        if let Some(options) = play.point(&mut command, self.examples[user].id, &at) {
            // A requirement is heeded, unless a chip's action waits for a turn that no trial has.
            let is_granted = play.needs.iter().any(|need| matches!(need, Need::Chip(_)));
            options.free = !play.conditional || play.meant_for != MeantFor::Foes || is_granted;
            options.ticks.clone_from(&self.books[user].flanking);
        }
        command
    }

    pub(super) fn prospect(&self, table: &Table, command: &Command) -> Option<Prospect> {
        preview(self.library, table, command).ok()?.prospects.into_iter().next()
    }

    pub(super) fn odds(&self, table: &Table, command: &Command) -> Odds {
        let of = |it: Prospect| Odds::means(&it);
        self.prospect(table, command).and_then(of).unwrap_or_default()
    }

    /// Fills in the damage and healing of one use.
    pub(super) fn weigh(&self, table: &Table, kind: usize, play: &mut Play) {
        play.worth = vec![Worth::default(); self.examples.len()];
        for target in self.possible_targets(kind, play.meant_for) {
            let odds = self.odds(table, &self.trial(play, kind, target));
            let worth = &mut play.worth[target];
            match play.meant_for {
                MeantFor::Foes => worth.damage = odds.damage as f32,
                MeantFor::Allies | MeantFor::Own => worth.healing = odds.healing as f32,
            }
        }
    }

    pub(super) fn plan_routines(&mut self, kind: usize, shapes: &[Shape]) {
        let plays = &self.books[kind].plays;
        let values: Vec<f32> =
            plays.iter().map(|it| self.on_foes(kind, it, Worth::whole)).collect();
        let damages: Vec<f32> =
            plays.iter().map(|it| self.on_foes(kind, it, |it| it.damage)).collect();
        let follows_up = |index: usize| index >= shapes.len() || plays[index].follows_up;
        // A follow-up takes only a place that no other could.
        let rank = |index: usize| {
            let is_free = plays[index].needs.is_empty() && values[index] > 0.0;
            is_free.then(|| (!follows_up(index), values[index]))
        };
        let routine = |opener| {
            let mut routine = routine(self.examples[kind], plays, opener, rank);
            // What hinders a foe goes before what only hurts it, and what may need that goes last.
            let hurts = |it: &usize| damages[*it] / values[*it].max(f32::MIN_POSITIVE);
            let waits = |it: &usize| *it != opener && follows_up(*it);
            routine.sort_by(|a, b| waits(a).cmp(&waits(b)).then(hurts(a).total_cmp(&hurts(b))));
            routine
        };
        let routines: Vec<_> = (0..plays.len()).map(routine).collect();
        for (index, (play, routine)) in self.books[kind].plays.iter_mut().zip(routines).enumerate()
        {
            play.rest = routine.iter().map(|it| damages[*it]).sum::<f32>() - damages[index];
            play.routine = routine;
        }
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
                (play.phase == Phase::Action
                    && play.reach <= mainstay.reach
                    && !mainstay.conditional)
                    && play.rest + play.run_up <= mainstay.rest + 0.01
                    && play.worth.iter().zip(&mainstay.worth).all(is_less)
            });
            let most = |(target, worth): (usize, &Worth)| {
                let (it, threat) = (self.examples[target], self.books[target].threat);
                let kill = if worth.damage + worth.slays > 0.0 { threat } else { 0.0 };
                worth.whole() + worth.slays * it.max_hp() as f32 + kill
            };
            let most = play.worth.iter().enumerate().map(most).fold(0.0, f32::max);
            match play.phase {
                Phase::Surge | Phase::Death => f32::INFINITY,
                Phase::Zone if play.meant_for == MeantFor::Foes => f32::INFINITY,
                _ if play.heals() => f32::INFINITY,
                _ if is_outdone || most == 0.0 => 0.0,
                _ => most * play.reach as f32 + play.rest + play.run_up,
            }
        };
        let ceilings: Vec<f32> = book.plays.iter().enumerate().map(ceiling).collect();
        self.books[kind].plays.iter_mut().zip(ceilings).for_each(|(play, it)| play.ceiling = it);
    }
}

/// An opening play with the attacks of the highest rank that the engine lets follow it.
fn routine(
    user: &Combatant,
    plays: &[Play],
    opener: usize,
    rank: impl Fn(usize) -> Option<(bool, f32)>,
) -> Vec<usize> {
    let move_of = |index: usize| {
        let play = &plays[index];
        let is_move = play.spell.is_none() && play.phase == Phase::Action;
        user.profile().moves.iter().find(|it| is_move && it.name == play.name)
    };
    let (mut user, mut routine, mut next) = (user.clone(), Vec::new(), Some(opener));
    while let Some(index) = next {
        routine.push(index);
        user.budget.swings.extend(move_of(index).map(|it| it.id.clone()));
        let fits = |it: &usize| move_of(*it).is_some_and(|it| user.can_go_on_with(it));
        let ranked = (0..plays.len()).rev().filter(fits).filter_map(|it| Some((it, rank(it)?)));
        next =
            ranked.max_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|it| it.0);
    }
    routine
}
