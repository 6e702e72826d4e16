//! Playing commands again, after one of them has been corrected.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::playback::run;
use super::tape::{Rollers, Tape};
use super::{Journal, Played, Question, Replay, Request, Roller, SessionError};
use crate::amendment::Amendment;
use crate::command::Command;
use crate::content::Library;
use crate::dice::Faces;
use crate::limits;
use crate::refusal::Refusal;
use crate::table::{Change, Key, Table};
use crate::words::Id;

/// A command that an amendment played again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Replayed {
    /// How many steps of the journal before the amendment it was first played.
    pub steps_back: usize,
    /// What it came to before.
    pub before: Played,
    /// What it comes to now, unless it is struck out.
    pub after: Option<Played>,
    /// Why the rules now refuse it.
    pub refusal: Option<String>,
    changes: Vec<Change>,
}

/// A command as it stands after any amendments, with the changes that it then made.
pub(super) struct Version {
    steps_back: usize,
    pub(super) played: Played,
    changes: Vec<Change>,
}

/// The last `count` commands that stand, oldest first.
pub(super) fn standing<J: Journal>(
    journal: &J,
    count: usize,
) -> Result<Vec<Version>, SessionError<J::Error>> {
    if !(1..=limits::AMEND).contains(&count) {
        return Err(
            Refusal::Limit { what: "commands back for an amendment", most: limits::AMEND }.into()
        );
    }
    let (mut found, mut amended, mut steps_back) = (Vec::new(), BTreeMap::new(), 0);
    while found.len() < count {
        steps_back += 1;
        let step = journal.step_back(steps_back).map_err(SessionError::Journal)?;
        let (played, changes) = step.ok_or(Refusal::Table("there is no command that far back"))?;
        if let Command::Amend(_) = played.command {
            for Replayed { steps_back: further, after, changes, .. } in played.replayed() {
                let version = || Some((after.clone()?, changes.clone()));
                amended.entry(steps_back + further).or_insert_with(version);
            }
        } else if let Some((played, changes)) =
            amended.remove(&steps_back).unwrap_or(Some((played, changes)))
        {
            found.push(Version { steps_back, played, changes });
        }
    }
    found.reverse();
    Ok(found)
}

/// An amendment under way: the commands to play, with their tapes so far.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Rewrite {
    /// `None` for the one that is struck out.
    commands: Vec<Option<(Command, Tape)>>,
    /// Faces that came with the amendment, for whichever command needs them first.
    pub(super) faces: Faces,
    /// The command that asks.
    waiting: usize,
    /// Whether the GM has yet to say yes.
    pub(super) previews: bool,
}

/// How far an amendment has come.
#[expect(clippy::large_enum_variant, reason = "one is made for each amendment, and used at once")]
pub(super) enum Rewritten {
    Done(Table, Vec<Replayed>),
    /// The questions, and whether they are those of a secret command.
    Waiting(Vec<Question>, bool),
}

impl Rewrite {
    pub(super) fn new(
        amendment: &Amendment,
        history: &[Version],
        request: &Request,
    ) -> Result<Self, Refusal> {
        let taped = |it: &Version| {
            Some((it.played.command.clone(), it.played.replay.as_ref()?.tape.clone()))
        };
        let mut commands: Vec<_> = history.iter().map(taped).collect();
        let (false, Some(first @ Some(_))) = (commands.contains(&None), commands.first_mut())
        else {
            return Err(Refusal::Table(
                "that command was stored by an earlier release, which kept no dice; undo it, or correct it by hand",
            ));
        };
        let mut faces = request.faces.clone();
        let change = Amendment { back: 0, preview: false, ..amendment.clone() };
        first.take_if(|_| change.never);
        match first {
            None if change == (Amendment { never: true, ..Amendment::default() }) => {}
            None => return Err(Refusal::Table("what never happened takes no other change")),
            Some((_, tape)) if change == Amendment::default() => tape.replace_faces(&mut faces),
            Some((command, tape)) => {
                let mut called = amendment.called.clone();
                *command = amendment.applied_to(command, &mut called)?;
                tape.amend(amendment, called)?;
            }
        }
        Ok(Self { commands, faces, waiting: 0, previews: amendment.preview })
    }

    /// The tape that an answer goes on.
    pub(super) fn waiting_tape(&mut self) -> Option<&mut Tape> {
        self.commands.get_mut(self.waiting)?.as_mut().map(|(_, tape)| tape)
    }

    /// Plays every command from the table as it was before the first.
    pub(super) fn play(
        &mut self,
        library: &Library,
        now: &Table,
        history: Vec<Version>,
        roller: Roller<'_>,
    ) -> Result<Rewritten, Refusal> {
        let mut table = now.clone();
        let undone = history
            .iter()
            .rev()
            .flat_map(|it| it.changes.iter().cloned().filter_map(Change::reversed));
        table.put(library, undone.map(|change| (change.key, change.after)));
        // New ids come after all that an earlier try gave out, so that no two commands share one.
        let tapes = self.commands.iter().flatten().flat_map(|(_, tape)| &tape.ids);
        table.issued = tapes.map(|(_, last)| *last).fold(table.issued, u64::max);
        let mut replayed = Vec::new();
        for (index, (old, new)) in history.into_iter().zip(&mut self.commands).enumerate() {
            let (before, steps_back) = (Played { replay: None, ..old.played }, old.steps_back);
            let mut step =
                Replayed { steps_back, before, after: None, refusal: None, changes: Vec::new() };
            if let Some((command, tape)) = new {
                let (mut next, command) = (table.clone(), command.clone().on(&table));
                let mut tried = tape.clone();
                tried.supplies.insert(0, (Rollers::None, self.faces.clone()));
                next.reissue(&tried.ids);
                let result =
                    run(library, &mut next, (&command, step.before.secret), &mut tried, roller, 1);
                next.end_reissue(table.issued, &mut tried.ids);
                match result {
                    Ok(run) => {
                        (self.faces, *tape) = (tried.supplies.remove(0).1, tried);
                        if !run.questions.is_empty() {
                            self.waiting = index;
                            return Ok(Rewritten::Waiting(run.questions, step.before.secret));
                        }
                        step.changes = next.changes_since(&table);
                        step.changes.retain(|change| change.key != Key::Issued);
                        let replay =
                            Some(Box::new(Replay { tape: tape.clone(), replayed: Vec::new() }));
                        step.after = Some(Played {
                            command,
                            events: run.events,
                            secret: step.before.secret,
                            replay,
                        });
                        table = next;
                    }
                    Err(refusal) if index == 0 => return Err(refusal),
                    Err(refusal) => step.refusal = Some(reason(&refusal)),
                }
            }
            replayed.push(step);
        }
        Ok(Rewritten::Done(table, replayed))
    }
}

/// A name that was right once is no slip of the pen.
fn reason(refusal: &Refusal) -> String {
    match refusal {
        Refusal::Unknown(unknown) => {
            format!("there is no longer any {}", Id::new(&unknown.name).title())
        }
        refusal => refusal.reason(),
    }
}

impl Command {
    /// A chip that an amendment has given another number is found by its name.
    fn on(mut self, table: &Table) -> Self {
        if let Self::RemoveChip { who, chip, .. } = &mut self {
            let holders = || who.iter().filter_map(|id| table.combatant(*id));
            chip.take_if(|id| holders().all(|holder| holder.chip(Some(*id)).is_none()));
        }
        self
    }
}
