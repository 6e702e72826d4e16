//! The host of a session: it plays a tape back, lengthens it with new dice, and turns what it lacks
//! into questions.

use std::collections::{BTreeMap, BTreeSet};

use super::calls::Heard;
use super::tape::{Tape, TapedRoll, covers};
use super::{Answer, AskedRoll, Asking, Question, Roller};
use crate::called::{Call, Called, RollKind};
use crate::combatant::{Combatant, CombatantId};
use crate::command::Command;
use crate::content::Library;
use crate::event::{Event, Purpose, Unused, Who};
use crate::host::{Decision, Host, Need, NextTarget, Offer, PendingAttack, PendingRoll, Throw};
use crate::play::{Secrets, execute_keeping};
use crate::refusal::{Halt, Refusal};
use crate::table::Table;
use crate::words::Ability;

/// How far a command has come.
pub(super) struct Run {
    pub(super) events: Vec<Event>,
    /// With none, the command is done.
    pub(super) questions: Vec<Question>,
}

/// Plays a command with a tape, which it lengthens. The first `lent` lots of its typed faces are
/// not its own, so it does not name them if they are left over.
pub(super) fn run(
    library: &Library,
    table: &mut Table,
    (command, secret): (&Command, bool),
    tape: &mut Tape,
    roller: Roller<'_>,
    lent: usize,
) -> Result<Run, Refusal> {
    let actor = command.actor().and_then(|id| table.combatant(id)).map(Who::from);
    let unplayed = (0..tape.rolls.len()).collect();
    let progress = Progress { unplayed, heard: Heard::of(command), ..Progress::default() };
    tape.open.clear();
    let (events, questions, mut secrets) = (Vec::new(), Vec::new(), Secrets::new(secret));
    let mut host =
        Playback { tape, roller, events, questions, progress, rehearsed_from: None, earlier: 0 };
    let played = host.catch_up(library, table, command);
    match played.and_then(|()| execute_keeping(&mut secrets, library, table, command, &mut host)) {
        Ok(()) => host.own_up(table, actor, lent),
        Err(Halt::Waiting) if host.questions.is_empty() => {
            return Err(Refusal::Table("a roll has gone astray"));
        }
        Err(Halt::Waiting) => host.questions.iter_mut().for_each(|it| it.veil(table, &secrets)),
        Err(Halt::Refused(refusal)) => return Err(*refusal),
    }
    Ok(Run { events: host.events, questions: host.questions })
}

struct Playback<'a, 'r> {
    tape: &'a mut Tape,
    roller: Roller<'r>,
    events: Vec<Event>,
    questions: Vec<Question>,
    progress: Progress,
    /// Where to go back to, once the GM has confirmed an attack.
    rehearsed_from: Option<Progress>,
    /// The rolls of turns that were passed before the command, which the engine numbers anew.
    earlier: u32,
}

/// How much of the tape has been played.
#[derive(Clone, Default)]
struct Progress {
    /// By the engine's number for each.
    rolls: BTreeMap<u32, Begun>,
    /// The indices of the tape's rolls that have not come up.
    unplayed: BTreeSet<usize>,
    /// The index of the latest attack roll.
    attack: Option<usize>,
    decisions: Vec<usize>,
    /// The indices of the answers that follow no roll, as far as they are used.
    answers: Vec<usize>,
    heard: Heard,
}

/// A roll that is under way or made.
#[derive(Clone)]
struct Begun {
    /// Its place on the tape.
    index: usize,
    roller: Option<Who>,
    asked: AskedRoll,
    /// The places of its dice that have been played.
    dice: Vec<usize>,
}

impl Begun {
    /// Whether one list of typed faces stands for both: they are one roll, or two attack rolls, or
    /// two rolls of damage by one attacker.
    fn goes_with(&self, other: &Self) -> bool {
        let id = |it: &Self| it.roller.as_ref().map(|who| who.id);
        let both = |kind| self.asked.kind == kind && other.asked.kind == kind;
        self.index == other.index
            || both(RollKind::Test(Purpose::Attack))
            || (both(RollKind::Damage) && id(self) == id(other))
    }
}

impl Playback<'_, '_> {
    /// Passes the turns that an amendment has put before a command's own. It cannot end a turn
    /// that no longer comes.
    fn catch_up(
        &mut self,
        library: &Library,
        table: &mut Table,
        command: &Command,
    ) -> Result<(), Halt> {
        let Some(turn) = self.tape.turn else { return Ok(()) };
        while turn.reached_by(command, table).is_lt() {
            let why = "the amendment came too late for it".into();
            self.events.extend(table.active().map(|it| Event::TurnSkipped { who: it.into(), why }));
            crate::execute(library, table, &Command::Next, self)?;
            self.earlier = self.progress.rolls.keys().last().copied().unwrap_or(0);
        }
        match command {
            Command::Next | Command::NextGroup if turn.reached_by(command, table).is_gt() => {
                Err(Refusal::Table("the turn that it ended no longer comes").into())
            }
            _ => Ok(()),
        }
    }

    /// Finds a roll on the tape, or adds it. An attack keeps its dice when its target changes, and
    /// what follows an attack stays with it.
    fn find(&mut self, roll: &PendingRoll<'_>) -> usize {
        let (roller, other) = (roll.roller.map(|it| it.id), roll.other.map(|it| it.id));
        let is_attack = roll.kind.is_attack();
        let attack = self.progress.attack.filter(|_| !is_attack);
        let waiting =
            || self.progress.unplayed.iter().map(|index| (*index, &self.tape.rolls[*index]));
        let fits = |(_, taped): &(usize, &TapedRoll)| {
            (taped.kind, taped.roller, taped.attack) == (roll.kind, roller, attack)
                && taped.about == roll.about
                && (is_attack || taped.cause == roll.cause)
                && (is_attack || attack.is_some() || taped.other == other)
        };
        let unlike =
            |(_, taped): &(_, &TapedRoll)| (taped.cause != roll.cause, taped.other != other);
        let found = waiting().find(|it| fits(it) && unlike(it) == (false, false));
        let found = found.or_else(|| waiting().filter(fits).min_by_key(unlike));
        let index = found.map_or(self.tape.rolls.len(), |(index, _)| index);
        self.progress.unplayed.remove(&index);
        if index == self.tape.rolls.len() {
            self.tape.rolls.push(TapedRoll {
                kind: roll.kind,
                roller,
                about: roll.about.into(),
                cause: roll.cause.into(),
                other,
                attack,
                dice: Vec::new(),
                said: Call::default(),
                ruled: Call::default(),
                by_app: false,
                confirmed: false,
            });
        }
        index
    }

    /// One question at a time for each, since a later one may depend on the first. `index` is the
    /// roll that it is for, or the attack that it follows.
    fn ask(&mut self, question: Question, index: Option<usize>, joins: bool) {
        let is_asked = |open: &Question| open.id() == question.id();
        if !self
            .questions
            .iter()
            .any(|open| is_asked(open) && (!joins || open.about == question.about))
        {
            self.tape.open.extend(index.map(|index| (question.id(), index)));
            self.questions.push(question);
        }
    }

    fn ask_for(&mut self, number: u32, about: &str, asking: Asking, reroll: u16) {
        let Some(begun) = self.progress.rolls.get(&number).cloned() else { return };
        let roll = Some(AskedRoll { reroll, ..begun.asked });
        let question = Question { roll, ..Question::new(begun.roller, about, asking) };
        self.ask(question, Some(begun.index), false);
    }

    /// The answer on the tape. One that is asked for `early` is left for when its time comes.
    fn answer(
        &mut self,
        who: &Combatant,
        about: &str,
        early: bool,
        asking: impl FnOnce() -> Asking,
    ) -> Option<Answer> {
        let Progress { attack, decisions, answers, .. } = &mut self.progress;
        let old = self.tape.answers.iter().map(|(by, to, answer)| (*by, to, *attack, *answer));
        let new = self.tape.decisions.iter().map(|it| (it.who, &it.about, it.attack, it.answer));
        for (used, taped) in [(answers, old.collect::<Vec<_>>()), (decisions, new.collect())] {
            let found = taped.into_iter().enumerate().find(|(index, (by, to, after, _))| {
                (*by, to.as_str(), *after) == (who.id, about, *attack) && !used.contains(index)
            });
            if let Some((index, (.., answer))) = found {
                used.extend((!early).then_some(index));
                return Some(answer);
            }
        }
        let attack = *attack;
        self.ask(Question::new(Some(who.into()), about, asking()), attack, early);
        None
    }

    /// Says where the app's dice joined typed ones, and what was given and never used.
    fn own_up(&mut self, table: &Table, actor: Option<Who>, lent: usize) {
        let begun = self.progress.rolls.values().filter(|begun| begun.asked.kind.is_attack());
        self.tape.attacks = begun.map(|begun| begun.index).collect();
        let dice_of = |begun: &Begun, is_typed: bool| -> Vec<(u16, u16)> {
            let dice = begun.dice.iter().map(|at| self.tape.rolls[begun.index].dice[*at]);
            dice.filter(|die| die.2 == is_typed).map(|(sides, face, _)| (sides, face)).collect()
        };
        let rolls = self.progress.rolls.values();
        let typed: Vec<_> = rolls.clone().filter(|it| !dice_of(it, true).is_empty()).collect();
        for begun in rolls.filter(|begun| typed.iter().any(|typed| typed.goes_with(begun))) {
            let (faces, about) =
                (dice_of(begun, false), self.tape.rolls[begun.index].about.clone());
            if !faces.is_empty() {
                self.events.push(Event::AppRolled { who: begun.roller.clone(), about, faces });
            }
        }
        let mut unused = self.progress.heard.unused(&self.tape.called, table);
        let idle = self.tape.attacks.iter().filter(|index| !self.progress.heard.has_dealt(**index));
        let idle = idle.map(|index| &self.tape.rolls[*index]);
        unused.extend(
            idle.filter_map(|it| it.ruled.amount.clone().or(it.said.amount.clone()))
                .map(Unused::Damage),
        );
        let faces = self.tape.supplies.iter().skip(lent).flat_map(|(_, faces)| faces.iter());
        unused.extend(faces.map(|(sides, face)| Unused::Face(sides, face)));
        let decisions = self.tape.decisions.iter().enumerate();
        let idle = decisions.filter(|(index, it)| {
            matches!(it.answer, Answer::Yes(_)) && !self.progress.decisions.contains(index)
        });
        unused.extend(idle.map(|(_, it)| Unused::Option(it.about.clone())));
        match self.events.last_mut() {
            _ if unused.is_empty() => {}
            Some(Event::Unused { what, .. }) => what.extend(unused),
            _ => self.events.push(Event::Unused { who: actor, what: unused }),
        }
    }
}

impl Host for Playback<'_, '_> {
    fn call(&mut self, roll: &PendingRoll<'_>) -> Option<Call> {
        if roll.is_rehearsed {
            self.rehearsed_from.get_or_insert_with(|| self.progress.clone());
        }
        let (index, roller) = (self.find(roll), roll.roller.map(Who::from));
        let begun = Begun { index, roller, asked: AskedRoll::of(roll), dice: Vec::new() };
        let number = self.earlier + roll.number;
        self.progress.rolls.insert(number, begun);
        self.progress.attack = roll.kind.is_attack().then_some(index).or(self.progress.attack);
        let call = self.progress.heard.call(self.tape, roll, index);
        let is_settled = match roll.kind {
            RollKind::Test(_) => call.settles_test(),
            _ => call.amount.is_some(),
        };
        let taped = &self.tape.rolls[index];
        let is_typed = |(_, sides): &(i32, u16)| self.tape.has_face(taped.roller, *sides);
        let has_dice =
            taped.by_app || !taped.dice.is_empty() || roll.dice.first().is_some_and(is_typed);
        let asks = match roll.need {
            Need::Nothing => false,
            Need::Dice => roll.roller.is_some_and(|roller| roller.calls) && !has_dice,
            Need::Call => true,
        };
        if asks && !is_settled {
            self.ask_for(number, roll.about, Asking::Total, 0);
            return None;
        }
        Some(call)
    }

    fn roll(&mut self, throw: &Throw<'_>, faces: &mut [u16]) -> Option<()> {
        let (who, sides, wanted) = (throw.roller.map(|roller| roller.id), throw.sides, faces.len());
        let number = self.earlier + throw.roll;
        for (count, slot) in faces.iter_mut().enumerate() {
            let Begun { index, dice: played, .. } = self.progress.rolls.get_mut(&number)?;
            let taped = &self.tape.rolls[*index];
            let is_of_size = |at: &usize| taped.dice[*at].0 == sides;
            let after = played.iter().copied().rfind(is_of_size).map_or(0, |last| last + 1);
            let at = (after..taped.dice.len()).find(is_of_size).unwrap_or(taped.dice.len());
            if at == taped.dice.len() {
                let is_half_typed = taped.dice.iter().any(|die| die.0 == sides && die.2);
                let by_hand = |it: &Combatant| it.own_dice || (it.calls && !taped.by_app);
                let asks = throw.roller.is_some_and(by_hand) || (self.tape.guided && is_half_typed);
                let rolled = || Some((sides, (!asks).then(|| (self.roller)(sides))??, false));
                let Some(die) = self.tape.take_face(who, sides).or_else(rolled) else {
                    let asking = Asking::Dice { count: wanted - count, sides };
                    self.ask_for(number, throw.about, asking, throw.reroll);
                    return None;
                };
                self.tape.rolls[*index].dice.push(die);
            }
            played.push(at);
            *slot = self.tape.rolls[*index].dice[at].1;
        }
        Some(())
    }

    fn decide(&mut self, _: &Table, offer: &Offer<'_>) -> Option<Decision> {
        let asking = || match offer.question {
            Some(question) => Asking::Ruling(question.to_owned()),
            None => Asking::Choice {
                moment: offer.moment,
                other: offer.other.map(Who::from),
                cause: offer.cause.into(),
                total: offer.total,
                critical: offer.critical,
                levels: offer.levels.to_vec(),
                uses: offer.uses.map(|uses| (uses.left, uses.most)),
            },
        };
        Some(match self.answer(offer.who, offer.about, offer.is_early, asking)? {
            Answer::Yes(level) => level.map_or(Decision::Yes, Decision::WithSlot),
            _ => Decision::No,
        })
    }

    fn save_bonus(&mut self, who: &Combatant, ability: Ability, about: &str) -> Option<i32> {
        let about = if about.is_empty() { Purpose::Save(ability).label() } else { about };
        match self.answer(who, about, false, || Asking::SaveBonus(ability))? {
            Answer::Bonus(bonus) => Some(bonus),
            _ => Some(0),
        }
    }

    fn calls_save_of(&self, who: &Combatant) -> bool {
        let Called { saved, failed, .. } = &self.tape.called;
        covers(&self.tape.caller, Some(who.id))
            && (saved.contains(&who.id) || failed.contains(&who.id))
    }

    fn is_guided(&self) -> bool {
        self.tape.guided
    }

    fn next_target(&mut self, choice: &NextTarget<'_>) -> Option<Option<CombatantId>> {
        let asking = || Asking::Target {
            dropped: choice.dropped.into(),
            others: choice.others.iter().map(|it| Who::from(*it)).collect(),
            attacks: choice.attacks,
        };
        Some(match self.answer(choice.attacker, "Multiattack", false, asking)? {
            Answer::Target(id) => Some(id),
            _ => None,
        })
    }

    fn confirms_attacks(&self) -> bool {
        true
    }

    fn confirm(&mut self, attack: &PendingAttack<'_>) -> Option<()> {
        let index = self.progress.attack?;
        if self.tape.rolls[index].confirmed {
            let rehearsed = std::mem::replace(&mut self.progress, self.rehearsed_from.take()?);
            let ahead = rehearsed
                .rolls
                .iter()
                .filter(|(number, _)| !self.progress.rolls.contains_key(number));
            self.progress.unplayed.extend(ahead.map(|(_, begun)| begun.index));
            return Some(());
        }
        let number = self.progress.rolls.iter().find(|(_, begun)| begun.index == index)?.0;
        let (roll, damage) = (Box::new(attack.roll.clone()), attack.damage.to_vec());
        self.ask_for(*number, "confirm", Asking::Confirm { roll, damage }, 0);
        None
    }

    fn report(&mut self, event: Event) {
        self.events.push(event);
    }
}
