//! Measuring what lasts, by playing it on a copy of the table and seeing how the odds move.

use rollwright_rules::content::{Cost, Library, Moment, Recovery, Rule};
use rollwright_rules::words::Condition;
use rollwright_rules::{
    Chip, Combatant, CombatantId, Command, Edit, FightStart, Host, Table, Throw, execute,
};

use super::appraiser::Appraiser;
use super::out_of_play::{is_away, is_lulled};
use super::play::{MeantFor, Phase, Play, Worth};
use super::survey::Survey;
use crate::odds::takes_hold;

/// The most rounds that a lasting effect is counted for.
pub(crate) const HORIZON: f32 = 3.0;
/// Temporary hit points that keep a trial's damage from hiding its lasting effect.
const PADDING: i32 = 10_000;

/// Dice for trying a play out: this user's d20s succeed, others' fail, and the rest are average.
struct RiggedDice(Option<CombatantId>);

impl Host for RiggedDice {
    fn roll(&mut self, throw: &Throw<'_>, faces: &mut [u16]) -> Option<()> {
        faces.fill(match throw.sides {
            20 if throw.roller.map(|roller| roller.id) == self.0 => 19,
            20 => 1,
            sides => sides.div_ceil(2),
        });
        Some(())
    }

    fn listens(&self) -> bool {
        false
    }
}

/// The table with no fight and everyone alive able to act, so that all they could do later on can
/// be tried now.
pub(super) fn rested(library: &Library, table: &Table) -> Table {
    let mut commands = vec![Command::EndFight { award: false, clear: false }];
    for it in table.combatants().iter().filter(|it| !it.life.is_dead()) {
        let pools = it.profile().pools.iter();
        let refills = pools
            .filter(|pool| matches!(pool.recovers, Recovery::Recharge(_)))
            .map(|pool| Edit::Uses(pool.id.clone(), pool.most));
        let edits = refills.chain([Edit::Hp(it.max_hp())]).collect();
        commands.push(Command::Set { who: it.id, edits });
        let hinders =
            |chip: &&Chip| !chip.effect.conditions.is_empty() || it.follows(Rule::LosesTurn);
        commands.extend(it.chips.iter().filter(hinders).map(|chip| Command::RemoveChip {
            who: vec![it.id],
            name: chip.name.clone(),
            chip: Some(chip.id),
        }));
    }
    let mut rested = table.clone();
    for command in commands {
        // What does not apply, such as ending a fight that is not running, is refused and skipped.
        execute(library, &mut rested, &command, &mut RiggedDice(None)).ok();
    }
    rested
}

impl Appraiser<'_> {
    pub(super) fn measure_usual(&mut self) {
        let kinds = 0..self.examples.len();
        let row = |attacker| {
            let mut row = vec![0.0; kinds.len()];
            self.possible_targets(attacker, MeantFor::Foes)
                .for_each(|it| row[it] = self.offense(self.table, attacker, it));
            row
        };
        self.usual = kinds.clone().map(row).collect();
    }

    /// Plays it on each kind of target.
    pub(super) fn weigh_lasting(&mut self, kind: usize, index: usize) {
        let mut play = self.books[kind].plays[index].clone();
        for target in self.possible_targets(kind, play.meant_for).collect::<Vec<_>>() {
            let Some((after, holds)) = self.try_out(&play, kind, target, false) else { continue };
            let it = self.examples[target];
            let Some(changed) = after.combatant(it.id) else { continue };
            let mut worth = Worth { rounds: rounds(it, changed, holds), ..play.worth[target] };
            if play.meant_for != MeantFor::Foes {
                let cushion = |it: &Combatant| (it.max_hp() + it.temp_hp.amount) as f32;
                worth.lasting = self.change_in_output(&after, target)
                    - self.exposure(&after, self.strongest(target, MeantFor::Foes), target)
                    + (cushion(changed) - cushion(it)) / (2.0 * HORIZON);
            } else if changed.life.is_up() {
                let ally = self.strongest(kind, MeantFor::Allies);
                // Not every ally goes for the same target.
                let allies = self.headcount(kind, MeantFor::Allies).saturating_sub(1) as f32 / 2.0;
                let gain = self.exposure(&after, Some(kind), target)
                    + self.exposure(&after, ally, target) * allies / play.reach as f32
                    + self.ongoing_damage(&after, changed)
                    - self.change_in_output(&after, target);
                (worth.lasting, worth.banishes) = (gain * holds, is_away(changed));
            } else {
                worth.slays = holds;
            }
            let granted = self.take_granted(kind, &after) / play.reach as f32;
            if granted > 0.0 {
                (worth.lasting, worth.rounds) = (worth.lasting + granted, HORIZON);
            }
            play.worth[target] = worth;
        }
        self.books[kind].plays[index] = play;
    }

    /// The damage that a target's chips deal it in the first round of a fight.
    fn ongoing_damage(&self, after: &Table, it: &Combatant) -> f32 {
        if it.chips.iter().all(|chip| chip.effect.triggers.is_empty()) {
            return 0.0;
        }
        let (mut later, turns) = (after.clone(), after.combatants().iter().map(|_| Command::Next));
        for command in [Command::StartFight(FightStart::default())].into_iter().chain(turns) {
            execute(self.library, &mut later, &command, &mut RiggedDice(None)).ok();
        }
        let lost = |now: &Combatant| it.temp_hp.amount - now.temp_hp.amount;
        later.combatant(it.id).map_or(0, lost) as f32
    }

    /// The table once the play has taken hold of a target, and the chance that it does.
    pub(super) fn try_out(
        &self,
        play: &Play,
        kind: usize,
        target: usize,
        charges: bool,
    ) -> Option<(Table, f32)> {
        let (mut after, host) = (self.table.clone(), &mut RiggedDice(Some(self.examples[kind].id)));
        if play.meant_for == MeantFor::Foes {
            let weak_enough = play.hp_limit.map(|_| Edit::Hp(1));
            let edits = weak_enough.into_iter().chain([Edit::TempHp(PADDING)]).collect();
            let ready = Command::Set { who: self.examples[target].id, edits };
            execute(self.library, &mut after, &ready, host).ok()?;
        }
        let command = self.run_up(play, kind, target, charges);
        let prospect = self.prospect(&after, &command).filter(|it| it.spared.is_none())?;
        execute(self.library, &mut after, &command, host).ok()?;
        Some((after, takes_hold(&prospect.trials) as f32))
    }

    /// The most dangerous other kind on its own side, or on the other.
    pub(super) fn strongest(&self, kind: usize, meant_for: MeantFor) -> Option<usize> {
        let threat = |kind: &usize| self.books[*kind].threat;
        let others = self.possible_targets(kind, meant_for).filter(|it| *it != kind);
        others.max_by(|a, b| threat(a).total_cmp(&threat(b)))
    }

    /// How much more damage a kind deals in a round than it did.
    fn change_in_output(&self, after: &Table, kind: usize) -> f32 {
        let Some(rival) = self.strongest(kind, MeantFor::Foes) else { return 0.0 };
        let barred = [Rule::LosesTurn, Rule::LosesAction, Rule::NoAttacks];
        let acts = after
            .combatant(self.examples[kind].id)
            .is_some_and(|it| it.can_act() && !barred.iter().any(|rule| it.follows(*rule)));
        let kept = match self.usual[kind][rival] {
            _ if !acts => 0.0,
            0.0 => 1.0,
            before => self.offense(after, kind, rival) / before,
        };
        (kept - 1.0) * self.books[kind].threat
    }

    /// How much more damage a target takes from an attacker in a round than it did. One who is out
    /// of the fight is left alone.
    fn exposure(&self, after: &Table, attacker: Option<usize>, target: usize) -> f32 {
        let is_lulled = after
            .combatant(self.examples[target].id)
            .is_some_and(|it| is_lulled(it) || is_away(it));
        attacker
            .filter(|_| !is_lulled)
            .map_or(0.0, |it| self.offense(after, it, target) - self.usual[it][target])
    }

    /// The damage of one kind on another in a round, between its mainstay and its signature.
    fn offense(&self, table: &Table, attacker: usize, target: usize) -> f32 {
        let (book, it) = (&self.books[attacker], table.combatant(self.examples[attacker].id));
        let follows = |rule| it.is_some_and(|it| it.follows(rule));
        let damage = |index: usize| {
            let play = &book.plays[index];
            let swings = if follows(Rule::Slowed) { 1 } else { play.routine.len() }
                + usize::from(follows(Rule::ExtraSwing) && play.cost == Cost::Attack);
            self.odds(table, &self.trial(play, attacker, target)).damage as f32 * swings as f32
        };
        let at_will = book.mainstay.map_or(0.0, damage);
        book.signature.map_or(at_will, |it| at_will.midpoint(damage(it)))
    }

    /// Adds the plays that a spell has just granted, and gives what they add to a round.
    fn take_granted(&mut self, kind: usize, after: &Table) -> f32 {
        let Some(user) = after.combatant(self.examples[kind].id) else { return 0.0 };
        let had = |play: &Play| self.examples[kind].granted_moves().any(|it| it.name == play.name);
        let survey = Survey { library: self.library, table: after, user };
        let mut best = 0.0_f32;
        for (mut play, _) in survey.granted().filter(|(play, _)| !had(play)) {
            self.weigh(after, kind, &mut play);
            let in_place_of =
                if play.phase == Phase::Action { self.books[kind].at_will } else { 0.0 };
            best = best.max(self.on_foes(kind, &play, |it| it.damage) - in_place_of);
            let plays = &mut self.books[kind].plays;
            if !plays.iter().any(|old| old.name == play.name && old.spell.is_none()) {
                plays.push(play);
            }
        }
        best
    }
}

/// How long the chips that someone has just gained are likely to last.
fn rounds(before: &Combatant, after: &Combatant, holds: f32) -> f32 {
    let is_new = |chip: &&Chip| before.chips.iter().all(|old| old.id != chip.id);
    let lasts = |chip: &Chip| match &*chip.effect {
        it if it.conditions == [Condition::Prone] => 0.25,
        it if it.ends_on.contains(Moment::Attacks) => 0.5,
        it if it.until.is_some() || it.once || chip.rounds_left == Some(1) => 1.0,
        it if !it.repeat_save.is_empty() => (1.0 / (1.0 - holds)).min(HORIZON),
        it if !it.ends_on.is_empty() || it.escape.is_some() => 2.0,
        _ => HORIZON,
    };
    after.chips.iter().filter(is_new).map(lasts).reduce(f32::max).unwrap_or(HORIZON)
}
