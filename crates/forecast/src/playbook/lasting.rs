//! Measuring what lasts, by playing it on a trial's table and seeing how the odds move.

use rollwright_rules::content::{Cost, Moment, Rule};
use rollwright_rules::words::Condition;
use rollwright_rules::{Chip, Combatant, Command, FightStart, Table, execute};

use super::appraiser::Appraiser;
use super::out_of_play::{is_away, is_lulled};
use super::play::{MeantFor, Phase, Play, Worth};
use super::survey::Survey;
use super::trials::RiggedDice;

/// The most rounds that a lasting effect is counted for.
pub(crate) const HORIZON: f32 = 3.0;

/// What some more hit points are worth in each round: half of them will be needed.
pub(super) fn cushion(hp: i32) -> f32 {
    hp as f32 / (2.0 * HORIZON)
}

impl Appraiser<'_> {
    pub(super) fn weigh_all_lasting(&mut self, kind: usize) {
        for index in 0..self.books[kind].plays.len() {
            let plays = &self.books[kind].plays;
            let play = &plays[index];
            if !play.shape.lingers || play.conjures() || play.phase == Phase::Metamagic {
                continue;
            }
            if plays[..index].last().is_some_and(|lower| play.upcasts(lower)) {
                self.weigh_upcast(kind, index);
            } else {
                self.weigh_lasting(kind, index);
            }
        }
    }

    /// Plays it on each kind of target.
    pub(super) fn weigh_lasting(&mut self, kind: usize, index: usize) {
        let mut play = self.books[kind].plays[index].clone();
        let known = self.books[kind].plays.len();
        for target in self.tried(kind, play.meant_for) {
            play.worth[target] = self.lasting(kind, &play, target).unwrap_or(play.worth[target]);
        }
        self.spread(kind, &mut play);
        // A granted action that does no damage gives the same again, as moving a mark does.
        let repeats = |it: &&mut Play| {
            it.shape.lingers && it.meant_for == play.meant_for && !it.hurts() && !it.heals()
        };
        for granted in self.books[kind].plays[known..].iter_mut().filter(repeats) {
            granted.worth = play.worth.iter().map(|it| Worth { damage: 0.0, ..*it }).collect();
        }
        self.books[kind].plays[index] = play;
    }

    /// A higher slot is tried on one target, and is taken to do as much more to the others.
    fn weigh_upcast(&mut self, kind: usize, index: usize) {
        let mut play = self.books[kind].plays[index].clone();
        let lower = self.books[kind].plays[index - 1].worth.clone();
        let tried = self.tried(kind, play.meant_for).into_iter();
        let probe = tried.max_by(|a, b| lower[*a].lasting.total_cmp(&lower[*b].lasting));
        let scale = probe.filter(|probe| lower[*probe].lasting > 0.0).and_then(|probe| {
            Some(self.lasting(kind, &play, probe)?.lasting / lower[probe].lasting)
        });
        for (worth, lower) in play.worth.iter_mut().zip(lower) {
            let (Worth { damage, healing, .. }, lasting) = (*worth, lower.lasting);
            *worth = Worth { damage, healing, lasting: lasting * scale.unwrap_or(1.0), ..lower };
        }
        self.books[kind].plays[index] = play;
    }

    /// A play's worth on one target, with what lasts of it.
    fn lasting(&mut self, kind: usize, play: &Play, target: usize) -> Option<Worth> {
        let (after, holds) = self.try_out(play, kind, target, false)?;
        let it = self.example(target);
        let changed = after.combatant(it.id)?;
        let mut worth = Worth { rounds: rounds(it, changed, holds), ..play.worth[target] };
        if play.meant_for != MeantFor::Foes {
            let hp = |it: &Combatant| it.max_hp() + it.temp_hp.amount;
            let foe = self.strongest(kind, MeantFor::Foes);
            worth.lasting = self.change_in_output(&after, target, foe)
                - self.exposure(&after, foe, target)
                + cushion(hp(changed) - hp(it));
        } else if changed.life.is_up() {
            let ally = self.strongest(kind, MeantFor::Allies);
            // Not every ally goes for the same target.
            let allies = self.headcount(kind, MeantFor::Allies).saturating_sub(1) as f32 / 2.0;
            let hampers = -self.change_in_output(&after, target, ally.or(Some(kind)));
            let gain = self.exposure(&after, Some(kind), target)
                + self.exposure(&after, ally, target) * allies / play.reach as f32
                + self.ongoing_damage(&after, changed)
                + hampers;
            (worth.lasting, worth.banishes) = (gain * holds, is_away(&after, changed));
            self.note_holds(&after, target, gain, hampers, play.cost == Cost::Attack);
        } else {
            worth.slays = holds;
        }
        let granted = self.take_granted(kind, play, target, &after) / play.reach as f32;
        if granted > 0.0 {
            (worth.lasting, worth.rounds) = (worth.lasting + granted, worth.rounds.max(1.0));
        }
        // One who faces several alone draws every blow, and does not concentrate for long.
        let [allies, foes] = [MeantFor::Allies, MeantFor::Foes].map(|it| self.headcount(kind, it));
        if play.concentration && allies == 1 && foes > 1 {
            worth.rounds = worth.rounds.min(1.5);
        }
        Some(worth)
    }

    /// The damage that a target's chips deal it in the first round of a fight.
    pub(super) fn ongoing_damage(&self, after: &Table, it: &Combatant) -> f32 {
        if it.chips.iter().all(|chip| chip.effect.triggers.is_empty()) {
            return 0.0;
        }
        let (mut later, turns) = (after.clone(), after.combatants().iter().map(|_| Command::Next));
        for command in [Command::StartFight(FightStart::default())].into_iter().chain(turns) {
            execute(self.library, &mut later, &command, &mut RiggedDice::favoring(None)).ok();
        }
        let left = |it: &Combatant| it.hp() + it.temp_hp.amount;
        later.combatant(it.id).map_or(0, |now| left(it) - left(now)).max(0) as f32
    }

    /// How much more damage a kind deals in a round than it did, judged on one rival.
    pub(super) fn change_in_output(&self, after: &Table, kind: usize, rival: Option<usize>) -> f32 {
        let Some(rival) = rival else { return 0.0 };
        let barred = [Rule::LosesTurn, Rule::LosesAction, Rule::NoAttacks];
        let acts = after
            .combatant(self.example(kind).id)
            .is_some_and(|it| it.can_act() && !barred.iter().any(|rule| it.follows(*rule)));
        let kept = match self.usual(kind, rival) {
            _ if !acts => 0.0,
            0.0 => return self.offense(after, kind, rival),
            before => self.offense(after, kind, rival) / before,
        };
        (kept - 1.0) * self.books[kind].threat
    }

    /// How much more damage a target takes from an attacker in a round than it did. One who is out
    /// of the fight is left alone.
    pub(super) fn exposure(&self, after: &Table, attacker: Option<usize>, target: usize) -> f32 {
        let is_lulled = after
            .combatant(self.example(target).id)
            .is_some_and(|it| is_lulled(it) || is_away(after, it) || it.is_apart());
        attacker
            .filter(|_| !is_lulled)
            .map_or(0.0, |it| self.offense(after, it, target) - self.usual(it, target))
    }

    fn usual(&self, attacker: usize, target: usize) -> f32 {
        let measure = || self.offense(&self.stage([attacker, target]), attacker, target);
        *self.usual.borrow_mut().entry((attacker, target)).or_insert_with(measure)
    }

    /// The damage of one kind on another in a round, between its mainstay and its signature.
    fn offense(&self, table: &Table, attacker: usize, target: usize) -> f32 {
        let (book, it) = (&self.books[attacker], table.combatant(self.example(attacker).id));
        let follows = |rule| it.is_some_and(|it| it.follows(rule));
        let damage = |index: usize| {
            let play = &book.plays[index];
            let swings = if follows(Rule::Slowed) { 1 } else { play.routine.len() }
                + usize::from(follows(Rule::ExtraSwing) && play.cost == Cost::Attack);
            self.damage(table, play, attacker, target) * swings as f32
        };
        let at_will = book.mainstay.map_or(0.0, damage);
        book.signature.map_or(at_will, |it| at_will.midpoint(damage(it)))
    }

    /// Adds the plays that another has just granted, and gives what they add to a round.
    fn take_granted(&mut self, kind: usize, giver: &Play, target: usize, after: &Table) -> f32 {
        let before = self.example(kind);
        let gained =
            |user: &&Combatant| new_chips(before, user).any(|chip| !chip.effect.actions.is_empty());
        let Some(user) = after.combatant(before.id).filter(gained) else { return 0.0 };
        let survey = Survey { library: self.library, table: after, user };
        let had = |play: &Play| before.granted_moves().any(|it| it.name == play.name);
        let (granted, mut best): (Vec<_>, f32) =
            (survey.granted().filter(|it| !had(it)).collect(), 0.0);
        for mut play in granted {
            let plays = &self.books[kind].plays;
            let known = plays.iter().position(|old| old.is_granted && old.is_like(&play));
            play.worth = vec![Worth::default(); self.kinds.len()];
            // What a play on a foe grants may work only on that foe.
            let is_tied = giver.meant_for == MeantFor::Foes && play.meant_for == MeantFor::Foes;
            let damage = if is_tied {
                play.worth[target].damage = self.damage(after, &play, kind, target);
                play.worth[target].damage
                    * play.reach.min(self.headcount(kind, MeantFor::Foes)) as f32
            } else {
                self.weigh(user, kind, &mut [&mut play]);
                self.on_foes(kind, &play, |it| it.damage)
            };
            best = best.max(damage - self.books[kind].in_place_of(&play));
            match known {
                Some(index) if is_tied => {
                    let mut known = self.books[kind].plays[index].clone();
                    known.worth[target].damage = play.worth[target].damage;
                    self.spread(kind, &mut known);
                    self.books[kind].plays[index] = known;
                }
                Some(_) => {}
                None => self.books[kind].plays.push(play),
            }
        }
        best
    }
}

fn new_chips<'a>(before: &Combatant, after: &'a Combatant) -> impl Iterator<Item = &'a Chip> {
    after.chips.iter().filter(|chip| before.chips.iter().all(|old| old.id != chip.id))
}

/// How long the chips that someone has just gained are likely to last.
fn rounds(before: &Combatant, after: &Combatant, holds: f32) -> f32 {
    let lasts = |chip: &Chip| match &*chip.effect {
        it if it.conditions == [Condition::Prone] => 0.25,
        it if it.once || it.ends_on.contains(Moment::Attacks) => 0.5,
        it if it.until.is_some() || chip.rounds_left == Some(1) => 1.0,
        it if !it.repeat_save.is_empty() => (1.0 / (1.0 - holds)).min(HORIZON),
        it if !it.ends_on.is_empty() || it.escape.is_some() => 2.0,
        _ => HORIZON,
    };
    new_chips(before, after).map(lasts).reduce(f32::max).unwrap_or(HORIZON)
}
