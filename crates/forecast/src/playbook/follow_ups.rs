//! Attacks that are worth more after something else: a run-up, a grapple, a knock-down.

use rollwright_rules::content::Cost;
use rollwright_rules::{Command, Table};

use super::appraiser::Appraiser;
use super::play::{MeantFor, Phase, Play};
use super::shape::Shape;

impl Appraiser<'_> {
    /// Weighs what works only on a foe that another play has seized, knocked down or charmed. An
    /// action that does no more than open the way is worth what it then gains.
    pub(super) fn weigh_follow_ups(&mut self, kind: usize, shapes: &[Shape]) {
        let book = &self.books[kind];
        let is_at_foes = |index: &usize| book.plays[*index].meant_for == MeantFor::Foes;
        let openers: Vec<_> = (0..shapes.len())
            .filter(is_at_foes)
            .filter(|it| shapes[*it].lingers && book.plays[*it].phase == Phase::Action)
            .filter(|it| book.plays[*it].cost == Cost::Attack || book.plays[*it].spell.is_none())
            .collect();
        let mut plays = book.plays.clone();
        for index in (0..plays.len()).filter(is_at_foes) {
            let follow_up = &book.plays[index];
            if !follow_up.conditional || follow_up.hurts() {
                continue;
            }
            for target in self.possible_targets(kind, MeantFor::Foes) {
                for &opener in &openers {
                    let Some((after, holds)) =
                        self.try_out(&book.plays[opener], kind, target, true)
                    else {
                        continue;
                    };
                    let damage = self.damage(&after, follow_up, kind, target);
                    plays[index].worth[target].damage =
                        plays[index].worth[target].damage.max(damage);
                    if !book.plays[opener].hurts() && damage > book.at_will {
                        let worth = &mut plays[opener].worth[target];
                        worth.lasting = worth.lasting.max(holds * (damage - book.at_will));
                    }
                }
            }
            plays[index].follows_up = plays[index].hurts();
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
