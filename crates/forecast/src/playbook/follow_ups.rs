//! Attacks that are worth more after something else: a run-up, a grapple, a knock-down.

use rollwright_rules::content::Cost;
use rollwright_rules::{Command, Table};

use super::appraiser::Appraiser;
use super::play::{MeantFor, Phase, Play};
use super::shape::Shape;

impl Appraiser<'_> {
    /// Weighs what works only on a foe that another attack has seized or knocked down.
    pub(super) fn weigh_follow_ups(&mut self, kind: usize, shapes: &[Shape]) {
        let mut plays = self.books[kind].plays.clone();
        let openers = self.books[kind].plays.iter().zip(shapes);
        let openers = openers.filter(|(play, shape)| shape.lingers && play.cost == Cost::Attack);
        for follow_up in plays
            .iter_mut()
            .filter(|it| it.conditional && it.meant_for == MeantFor::Foes && !it.hurts())
        {
            for target in self.possible_targets(kind, MeantFor::Foes) {
                let tables =
                    openers.clone().filter_map(|(it, _)| self.try_out(it, kind, target, true));
                let damages = tables.map(|(after, _)| self.damage(&after, follow_up, kind, target));
                follow_up.worth[target].damage = damages.fold(0.0, f32::max);
            }
        }
        self.books[kind].plays = plays;
    }

    /// Weighs what a charge adds to each attack: damage, or a bonus attack on the fallen.
    pub(super) fn weigh_run_ups(&mut self, kind: usize) {
        let book = &self.books[kind];
        let Some(target) =
            self.strongest(kind, MeantFor::Foes).filter(|_| !book.charging.is_empty())
        else {
            return;
        };
        let value = |play: &Play, charges: bool| {
            let follow_up =
                self.try_out(play, kind, target, charges).map_or(0.0, |(after, holds)| {
                    let follow_ups = book.plays.iter().filter(|it| it.phase == Phase::LateBonus);
                    holds
                        * follow_ups
                            .map(|it| self.damage(&after, it, kind, target))
                            .fold(0.0, f32::max)
                });
            self.odds(self.table, &self.run_up(play, kind, target, charges)).damage as f32
                + follow_up
        };
        let run_up = |play: &Play| match play.cost {
            Cost::Attack => (value(play, true) - value(play, false)).max(0.0),
            _ => 0.0,
        };
        let run_ups: Vec<f32> = book.plays.iter().map(run_up).collect();
        self.books[kind].plays.iter_mut().zip(run_ups).for_each(|(play, it)| play.run_up = it);
    }

    /// A play's trial, with or without a charge.
    pub(super) fn run_up(&self, play: &Play, kind: usize, target: usize, charges: bool) -> Command {
        let mut command = self.trial(play, kind, target);
        if charges && let Command::Attack { options, .. } = &mut command {
            options.ticks.extend_from_slice(&self.books[kind].charging);
        }
        command
    }

    fn damage(&self, table: &Table, play: &Play, kind: usize, target: usize) -> f32 {
        self.odds(table, &self.trial(play, kind, target)).damage as f32
    }
}
