//! Measuring what each play is worth.

use rollwright_rules::content::{Cost, Due, Library, Rule};
use rollwright_rules::{Combatant, CombatantId, Command, Edit, Host, Table, Throw, execute};

use super::survey::{Shape, Survey};
use super::{Aim, Play, Playbook, Worth};
use crate::odds::{Odds, odds};

/// The most rounds that a lasting effect is counted for.
pub(crate) const HORIZON: f32 = 3.0;
/// Temporary hit points that keep a probe's damage from hiding its lasting effect.
const PADDING: i32 = 10_000;

/// Dice for trying a play out: the user's d20s succeed, others' fail, and the rest are average.
pub(super) struct Rigged(Option<CombatantId>);

impl Rigged {
    pub(super) fn for_user(user: Option<CombatantId>) -> Self {
        Self(user)
    }
}

impl Host for Rigged {
    fn roll(&mut self, throw: &Throw<'_>, faces: &mut [u16]) -> Option<()> {
        faces.fill(match throw.sides {
            20 if throw.roller.map(|roller| roller.id) == self.0 => 19,
            20 => 2,
            sides => sides.div_ceil(2),
        });
        Some(())
    }

    fn listens(&self) -> bool {
        false
    }
}

struct Appraiser<'a> {
    library: &'a Library,
    table: &'a Table,
    examples: Vec<&'a Combatant>,
    books: Vec<Playbook>,
}

/// The playbook of each of `examples`.
pub(super) fn appraise(
    library: &Library,
    table: &Table,
    examples: &[CombatantId],
) -> Vec<Playbook> {
    let examples: Vec<_> = examples.iter().filter_map(|id| table.combatant(*id)).collect();
    let mut appraiser = Appraiser { library, table, examples, books: Vec::new() };
    let kinds = 0..appraiser.examples.len();
    // Lasting effects are measured on everyone's attacks, so those come first.
    let shapes: Vec<_> = kinds.clone().map(|kind| appraiser.open_book(kind)).collect();
    for (kind, shapes) in kinds.clone().zip(shapes) {
        for (index, _) in shapes.iter().enumerate().filter(|(_, shape)| shape.lingers) {
            appraiser.weigh_lasting(kind, index);
        }
    }
    appraiser.books.into_iter().map(trimmed).collect()
}

impl<'a> Appraiser<'a> {
    fn open_book(&mut self, kind: usize) -> Vec<Shape> {
        let survey = Survey { library: self.library, table: self.table, user: self.examples[kind] };
        let (mut plays, shapes): (Vec<Play>, Vec<Shape>) = survey.plays().into_iter().unzip();
        let mut book = Playbook {
            ticks: survey.ticks(),
            abilities: survey.abilities(),
            ..Playbook::default()
        };
        for play in &mut plays {
            if let Some(options) = play.point(survey.user.id, &[survey.user.id]) {
                options.ticks.clone_from(&book.ticks.0);
            }
            self.weigh(self.table, kind, play);
        }
        let alone: Vec<Vec<Worth>> = plays.iter().map(|play| play.worth.clone()).collect();
        let means: Vec<f32> = alone.iter().map(|worth| self.mean_damage(kind, worth)).collect();
        for index in 0..plays.len() {
            plays[index].follow_ups = follow_ups(survey.user, &plays, &means, index);
            for follow_up in plays[index].follow_ups.clone() {
                plays[index]
                    .worth
                    .iter_mut()
                    .zip(&alone[follow_up])
                    .for_each(|(sum, more)| sum.damage += more.damage);
            }
        }
        let damage = |play: &Play| self.mean_damage(kind, &play.worth);
        let at_will =
            plays.iter().enumerate().filter(|(_, play)| play.needs.is_empty() && play.is_action());
        let mainstay = at_will
            .rev()
            .max_by(|a, b| damage(a.1).total_cmp(&damage(b.1)))
            .filter(|it| damage(it.1) > 0.0);
        let burst = plays
            .iter()
            .map(|play| damage(play) * play.reach.min(3) as f32 / 3.0)
            .fold(0.0, f32::max);
        book.threat = mainstay.map_or(0.0, |(_, play)| damage(play)).max(burst).max(0.5);
        book.in_front = mainstay.is_some_and(|(_, play)| play.melee);
        book.heals = plays
            .iter()
            .any(|play| play.aim == Aim::Allies && play.worth.iter().any(|it| it.healing > 0.0));
        book.mainstay = mainstay.map(|(index, _)| index);
        self.books.push(Playbook { plays, ..book });
        shapes
    }

    /// The kinds that a play of `kind` can be aimed at.
    fn marks(&self, kind: usize, aim: Aim) -> impl Iterator<Item = usize> + use<'a, '_> {
        (0..self.examples.len()).filter(move |other| {
            let (user, it) = (self.examples[kind], self.examples[*other]);
            !it.life.is_dead()
                && match aim {
                    Aim::Own => *other == kind,
                    Aim::Allies => it.side == user.side,
                    Aim::Foes => it.side != user.side,
                }
        })
    }

    fn mean_damage(&self, kind: usize, worth: &[Worth]) -> f32 {
        let foes = || self.marks(kind, Aim::Foes);
        foes().map(|foe| worth[foe].damage).sum::<f32>() / foes().count().max(1) as f32
    }

    fn odds_on(&self, table: &Table, play: &Play, user: usize, target: usize) -> Option<Odds> {
        let mut play = play.clone();
        play.point(self.examples[user].id, &[self.examples[target].id])?.free = true;
        odds(self.library, table, &play.command).ok()?.first().copied()
    }

    /// Fills in the damage and healing of one use.
    fn weigh(&self, table: &Table, kind: usize, play: &mut Play) {
        play.worth = vec![Worth::default(); self.examples.len()];
        for target in self.marks(kind, play.aim) {
            if let Some(odds) = self.odds_on(table, play, kind, target) {
                let damage = if play.aim == Aim::Foes { odds.damage as f32 } else { 0.0 };
                play.worth[target] =
                    Worth { damage, healing: odds.healing as f32, ..Worth::default() };
            }
        }
    }

    /// The damage of one kind's mainstay on another in a round, on some table.
    fn offense(&self, table: &Table, attacker: usize, target: usize) -> f32 {
        let book = &self.books[attacker];
        let Some(play) = book.mainstay.map(|index| &book.plays[index]) else { return 0.0 };
        let hasted = table
            .combatant(self.examples[attacker].id)
            .is_some_and(|it| it.follows(Rule::ExtraSwing));
        let swings = 1 + play.follow_ups.len() + usize::from(hasted && play.cost == Cost::Attack);
        self.odds_on(table, play, attacker, target)
            .map_or(0.0, |odds| odds.damage as f32 * swings as f32)
    }

    /// Plays it on each kind of target, and measures how that one's exchange with a foe changes.
    fn weigh_lasting(&mut self, kind: usize, index: usize) {
        let mut play = self.books[kind].plays[index].clone();
        let user = self.examples[kind].id;
        if play.cost == Cost::Attack {
            return;
        }
        for target in self.marks(kind, play.aim).collect::<Vec<_>>() {
            let it = self.examples[target];
            let by_threat =
                |a: &usize, b: &usize| self.books[*a].threat.total_cmp(&self.books[*b].threat);
            let rival = if play.aim == Aim::Foes {
                Some(kind)
            } else {
                self.marks(target, Aim::Foes).max_by(by_threat)
            };
            let (Some(rival), Some(odds)) = (rival, self.odds_on(self.table, &play, kind, target))
            else {
                continue;
            };
            let mut after = self.table.clone();
            let padding = Command::Set { who: it.id, edits: vec![Edit::TempHp(PADDING)] };
            let mut trial = play.clone();
            trial.point(user, &[it.id]).into_iter().for_each(|options| options.free = true);
            let commands =
                (play.aim == Aim::Foes).then_some(&padding).into_iter().chain([&trial.command]);
            let mut host = Rigged::for_user(Some(user));
            if commands
                .map(|command| execute(self.library, &mut after, command, &mut host))
                .any(|it| it.is_err())
            {
                continue;
            }
            let Some(changed) = after.combatant(it.id) else { continue };

            let dealt = self.offense(self.table, target, rival);
            let kept = if dealt > 0.0 { self.offense(&after, target, rival) / dealt } else { 1.0 };
            let kept =
                if changed.can_act() && !changed.follows(Rule::LosesTurn) { kept } else { 0.0 };
            let exposed =
                self.offense(&after, rival, target) - self.offense(self.table, rival, target);
            let gain = (kept - 1.0) * self.books[target].threat - exposed;
            let lands = odds.success.map(|saves| 1.0 - saves).or(odds.hit).unwrap_or(1.0) as f32;
            let chips = || changed.chips.iter().filter(|chip| chip.origin == play.name);
            let worth = &mut play.worth[target];
            worth.rounds = match () {
                () if chips().any(|chip| {
                    chip.effect.until.is_some() || chip.effect.once || chip.rounds_left == Some(1)
                }) =>
                {
                    1.0
                }
                () if chips().any(|chip| !chip.effect.ends_on.is_empty())
                    || chips().next().is_none() =>
                {
                    1.5
                }
                () if chips().any(|chip| !chip.effect.repeat_save.is_empty()) => {
                    (1.0 / (1.0 - lands)).min(HORIZON)
                }
                () => HORIZON,
            };
            let cushion = (changed.max_hp() - it.max_hp() + changed.temp_hp.amount
                - it.temp_hp.amount) as f32;
            worth.lasting = if play.aim == Aim::Foes {
                -gain * lands
            } else {
                gain + cushion / (2.0 * HORIZON)
            };
            let granted = self.take_granted(kind, &after) / play.reach as f32;
            if granted > 0.0 {
                (play.worth[target].lasting, play.worth[target].rounds) =
                    (play.worth[target].lasting + granted, HORIZON);
            }
        }
        self.books[kind].plays[index] = play;
    }

    /// Adds the plays that a spell has just granted, and gives what they add to a round.
    fn take_granted(&mut self, kind: usize, after: &Table) -> f32 {
        let Some(user) = after.combatant(self.examples[kind].id) else { return 0.0 };
        let had = |play: &Play| self.examples[kind].granted_moves().any(|it| it.name == play.name);
        let (mut best, mut found) = (0.0_f32, Vec::new());
        for (mut play, _) in (Survey { library: self.library, table: after, user })
            .granted()
            .filter(|it| !had(&it.0))
        {
            self.weigh(after, kind, &mut play);
            let caught = play
                .reach
                .min(self.table.combatants().iter().filter(|it| it.side != user.side).count());
            let in_place_of = if play.is_action() { self.books[kind].threat } else { 0.0 };
            best = best.max(self.mean_damage(kind, &play.worth) * caught as f32 - in_place_of);
            found.push(play);
        }
        let plays = &mut self.books[kind].plays;
        found.retain(|new| !plays.iter().any(|old| old.name == new.name && old.spell.is_none()));
        plays.extend(found);
        best
    }
}

/// The best attacks that the engine lets follow an opening one.
fn follow_ups(user: &Combatant, plays: &[Play], means: &[f32], opener: usize) -> Vec<usize> {
    let move_of = |play: &Play| {
        let is_move = play.spell.is_none() && play.is_action();
        user.profile().moves.iter().find(|it| is_move && it.name == play.name)
    };
    let (mut user, mut chosen) = (user.clone(), Vec::new());
    user.budget.swings = move_of(&plays[opener]).map(|it| it.id.clone()).into_iter().collect();
    loop {
        let fits = |index: &usize| {
            plays[*index].needs.is_empty()
                && move_of(&plays[*index]).is_some_and(|it| user.can_go_on_with(it))
        };
        let Some(best) =
            (0..plays.len()).rev().filter(fits).max_by(|a, b| means[*a].total_cmp(&means[*b]))
        else {
            return chosen;
        };
        user.budget.swings.extend(move_of(&plays[best]).map(|it| it.id.clone()));
        chosen.push(best);
    }
}

/// Sets each play's ceiling, and gives none to a play that the mainstay beats on every target.
fn trimmed(mut book: Playbook) -> Playbook {
    let mainstay = book.mainstay.map(|index| book.plays[index].clone());
    for (index, play) in book.plays.iter_mut().enumerate() {
        let best = |worth: &Worth| worth.damage + worth.lasting.max(0.0) * worth.rounds;
        let heals = play.worth.iter().any(|worth| worth.healing > 0.0);
        let is_outdone = mainstay.as_ref().is_some_and(|mainstay| {
            let alike =
                play.is_action() && play.reach <= mainstay.reach && book.mainstay != Some(index);
            alike
                && play
                    .worth
                    .iter()
                    .zip(&mainstay.worth)
                    .all(|(own, theirs)| best(own) <= theirs.damage)
        });
        play.ceiling = match () {
            () if heals || play.surges || play.due == Some(Due::Death) => f32::INFINITY,
            () if is_outdone => 0.0,
            () => play.worth.iter().map(best).fold(0.0, f32::max) * play.reach as f32,
        };
    }
    book
}
