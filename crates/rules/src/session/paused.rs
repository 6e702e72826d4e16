//! Commands that wait for answers, and what the GM may do meanwhile.

use serde::{Deserialize, Serialize};

use super::amending::Rewrite;
use super::tape::Tape;
use super::{Answer, Asking, Played, Question, Request};
use crate::combatant::CombatantId;
use crate::command::Command;
use crate::notation::is_default;
use crate::refusal::Refusal;
use crate::table::Table;

/// A command that waits for answers. The table is as it was before the command, but for what the
/// GM has done to others since.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Paused {
    /// The command, with what has happened so far. It is secret until the GM has confirmed it.
    pub played: Played,
    /// What is asked, first question first.
    pub questions: Vec<Question>,
    pub(super) tape: Tape,
    /// For an amendment, the commands that it plays again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) rewrite: Option<Box<Rewrite>>,
    /// Whether it is secret only while the GM is asked.
    #[serde(default, skip_serializing_if = "is_default")]
    withheld: bool,
    /// How many commands have been finished since it paused.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) since: usize,
    /// Other commands that wait, each about other combatants.
    #[serde(default, skip_serializing_if = "is_default")]
    others: Vec<Paused>,
}

impl Paused {
    pub(super) fn new(mut played: Played, questions: Vec<Question>, tape: Tape) -> Self {
        let confirms = |it: &Question| matches!(it.asking, Asking::Confirm { .. } | Asking::Amend);
        let withheld = !played.secret && questions.iter().any(confirms);
        played.secret |= withheld;
        Self { played, questions, tape, rewrite: None, withheld, since: 0, others: Vec::new() }
    }

    /// This command, and any others that wait beside it.
    pub fn all(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::once(self).chain(&self.others)
    }

    /// The command that an undo would cancel. With none, it takes back one that was played since.
    pub fn next_to_cancel(&self) -> Option<&Played> {
        self.all().find(|it| it.since == 0).map(|it| &it.played)
    }

    /// Whether the command was given as a secret.
    pub(super) fn is_secret(&self) -> bool {
        self.played.secret && !self.withheld
    }

    pub(super) fn listed(paused: Option<&Self>) -> Vec<Self> {
        let all = paused.into_iter().flat_map(Self::all);
        all.map(|it| Self { others: Vec::new(), ..it.clone() }).collect()
    }

    pub(super) fn joined(mut list: Vec<Self>) -> Option<Self> {
        let first = (!list.is_empty()).then(|| list.remove(0))?;
        Some(Self { others: list, ..first })
    }

    pub(super) fn refusal(&self) -> Refusal {
        let mut names: Vec<_> =
            self.all().flat_map(|it| &it.questions).map(Question::awaited).collect();
        names.dedup();
        Refusal::Waiting(names)
    }

    /// The place among [`all`](Self::all) of the command that asks `who`, and what it asks them.
    pub(super) fn asking(
        &self,
        who: Option<CombatantId>,
    ) -> Result<(usize, Vec<&Question>), Refusal> {
        let mut asked = self.all().flat_map(|it| &it.questions).map(Question::id);
        let who = match (who, asked.next()) {
            (None, Some(only)) if asked.all(|id| id == only) => only,
            (None, _) => return Err(Refusal::Table("several questions are open; say who answers")),
            (who, _) => who,
        };
        let theirs = self.all().map(|it| it.questions.iter().filter(|it| it.id() == who).collect());
        let found = theirs.enumerate().find(|(_, open): &(_, Vec<_>)| !open.is_empty());
        found.ok_or(Refusal::Table("that combatant has no open question"))
    }

    /// Why an answer is refused, if it does not fit what `who` is asked.
    pub(crate) fn misfit(
        &self,
        who: Option<CombatantId>,
        answer: Answer,
        request: &Request,
    ) -> Option<Refusal> {
        let tried = self.asking(who).and_then(|(index, open)| {
            let mut asking = self.all().nth(index).cloned().unwrap_or_else(|| self.clone());
            let replayed = asking.rewrite.as_mut().and_then(|rewrite| rewrite.waiting_tape());
            replayed.unwrap_or(&mut asking.tape).answer(&open, answer, request, &mut Some)
        });
        tried.err()
    }

    /// Whether a command may be tried while this waits.
    pub(super) fn lets_try(&self, command: &Command) -> bool {
        let involved = self.involved();
        self.all().all(|it| it.rewrite.is_none())
            && !command.moves_on()
            && command.combatants().iter().all(|id| !involved.contains(id))
    }

    /// Whether a command that was tried has left alone the turn, and everyone who is involved.
    pub(super) fn is_untouched(&self, before: &Table, after: &Table, asked: &[Question]) -> bool {
        let turn = |table: &Table| table.active_place().map(|it| (it.who, it.lair));
        turn(before) == turn(after)
            && self.involved().into_iter().all(|id| {
                before.combatant(id) == after.combatant(id)
                    && asked.iter().all(|it| it.id() != Some(id))
            })
    }

    /// Actors, targets, and whoever is asked or has had a part so far.
    fn involved(&self) -> Vec<CombatantId> {
        let of = |it: &Self| {
            let parts = it.played.events.iter().filter_map(|event| event.who().map(|who| who.id));
            let asked = it.questions.iter().filter_map(Question::id);
            it.played.command.combatants().into_iter().chain(parts).chain(asked).collect::<Vec<_>>()
        };
        self.all().flat_map(of).collect()
    }
}
