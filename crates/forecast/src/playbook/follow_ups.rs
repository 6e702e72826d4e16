//! Plays that are worth more after something else: a run-up, a grapple, a critical hit.

use rollwright_rules::content::Cost;
use rollwright_rules::{Table, preview};

use super::appraiser::Appraiser;
use super::lasting::HORIZON;
use super::play::{MeantFor, Phase, Play, Worth};

impl Appraiser<'_> {
    /// Weighs what cannot be used as the table stands as if it could, since a fight asks the engine
    /// each time. An action that does no more than open the way is worth what it then gains.
    pub(super) fn weigh_follow_ups(&mut self, kind: usize) {
        let is_barred = |play: &Play, target: usize| {
            let prospect =
                self.prospect(&self.stage([kind, target]), &self.trial(play, kind, target));
            prospect.is_none_or(|it| it.spared.is_some())
        };
        let waits = |play: &Play| {
            (play.conditional && play.meant_for == MeantFor::Foes && !play.is_granted)
                && self.tried(kind, MeantFor::Foes).into_iter().all(|it| is_barred(play, it))
        };
        let plays = &self.books[kind].plays;
        let waiting: Vec<_> = (0..plays.len()).filter(|it| waits(&plays[*it])).collect();
        for index in waiting {
            let mut play = self.books[kind].plays[index].clone();
            if play.spell.is_none() {
                self.credit_openers(kind, &mut play);
            }
            play.follows_up = true;
            self.weigh(self.example(kind), kind, &mut [&mut play]);
            let lingers = play.shape.lingers;
            self.books[kind].plays[index] = play;
            if lingers {
                self.weigh_lasting(kind, index);
            }
        }
        self.credit_stances(kind);
    }

    /// Tries a follow-up on a foe that each other play has seized, knocked down or charmed.
    fn credit_openers(&mut self, kind: usize, follow_up: &mut Play) {
        let in_place_of = self.books[kind].in_place_of(follow_up);
        for index in 0..self.books[kind].plays.len() {
            let opener = &self.books[kind].plays[index];
            let opens = (opener.meant_for, opener.phase) == (MeantFor::Foes, Phase::Action)
                && (opener.shape.lingers && !opener.follows_up)
                && (opener.spell.is_none() || opener.needs.is_empty())
                && opener.name != follow_up.name;
            if !opens {
                continue;
            }
            let mut opener = opener.clone();
            for target in self.tried(kind, MeantFor::Foes) {
                let Some((after, holds)) = self.try_out(&opener, kind, target, true) else {
                    continue;
                };
                let damage = self.damage(&after, follow_up, kind, target);
                follow_up.worth[target].damage = follow_up.worth[target].damage.max(damage);
                let gain = damage + follow_up.rest - in_place_of;
                if !opener.hurts() && gain > 0.0 {
                    let worth = &mut opener.worth[target];
                    worth.lasting = worth.lasting.max(holds * gain);
                }
                self.note_holds(&after, target, gain, 0.0, opener.cost == Cost::Attack);
            }
            self.spread(kind, &mut opener);
            self.books[kind].plays[index] = opener;
        }
    }

    /// What only opens other plays to its user, as an aura or a wolf's shape does, is worth those.
    fn credit_stances(&mut self, kind: usize) {
        let Some(foe) = self.strongest(kind, MeantFor::Foes) else { return };
        let (book, before) = (&self.books[kind], self.stage([kind, foe]));
        let is_allowed = |table: &Table, play: &Play| {
            let target = if play.meant_for == MeantFor::Foes { foe } else { kind };
            preview(self.library, table, &self.attempt(play, kind, target)).is_ok()
        };
        let is_locked = |play: &&Play| {
            let shelters = (play.phase, play.meant_for) == (Phase::Closing, MeantFor::Allies);
            (play.follows_up || (shelters && play.conditional)) && !is_allowed(&before, play)
        };
        let locked: Vec<_> = book.plays.iter().filter(is_locked).collect();
        let gain = |play: &Play| match play.meant_for {
            MeantFor::Foes => self.whole_on_foes(kind, play) - book.in_place_of(play),
            // Not every ally is hurt in every round.
            _ => {
                let allies = play.reach.min(self.headcount(kind, MeantFor::Allies));
                play.worth[kind].whole() * allies as f32 / 2.0
            }
        };
        let credit = |stance: &Play| {
            let opens =
                stance.meant_for == MeantFor::Own && stance.shape.lingers && !stance.conjures();
            let (after, _) = (opens && !locked.is_empty())
                .then(|| self.try_out(stance, kind, kind, false))??;
            let opened = locked.iter().filter(|play| is_allowed(&after, play));
            opened.map(|play| gain(play)).filter(|gain| *gain > 0.0).reduce(f32::max)
        };
        let credits: Vec<_> = book.plays.iter().map(credit).collect();
        for (play, credit) in self.books[kind].plays.iter_mut().zip(credits) {
            if let (Some(credit), worth) = (credit, &mut play.worth[kind]) {
                *worth = Worth { lasting: worth.lasting + credit, rounds: HORIZON, ..*worth };
            }
        }
    }

    /// Weighs what a charge adds to each attack: damage, or a bonus attack on the fallen.
    pub(super) fn weigh_run_ups(&mut self, kind: usize) {
        let book = &self.books[kind];
        let Some(target) =
            self.strongest(kind, MeantFor::Foes).filter(|_| !book.charging.is_empty())
        else {
            return;
        };
        let table = self.stage([kind, target]);
        let opened = |after: &Table, follow_up: &Play| {
            self.odds(after, &self.attempt(follow_up, kind, target)).damage as f32
        };
        let value = |play: &Play, charges: bool| {
            let follow_up =
                self.try_out(play, kind, target, charges).map_or(0.0, |(after, holds)| {
                    let follow_ups = book.plays.iter().filter(|it| it.phase == Phase::LateBonus);
                    holds * follow_ups.map(|it| opened(&after, it)).fold(0.0, f32::max)
                });
            self.odds(&table, &self.run_up(play, kind, target, charges)).damage as f32 + follow_up
        };
        let run_up = |play: &Play| match play.cost {
            Cost::Attack => (value(play, true) - value(play, false)).max(0.0),
            _ => 0.0,
        };
        let run_ups: Vec<f32> = book.plays.iter().map(run_up).collect();
        self.books[kind].plays.iter_mut().zip(run_ups).for_each(|(play, it)| play.run_up = it);
    }
}
