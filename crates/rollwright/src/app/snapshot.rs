//! The table at one moment, for pages to be drawn from.

use std::sync::Arc;

use rollwright_rules::content::{Library, Moment, Shelves};
use rollwright_rules::words::{Name, Side};
use rollwright_rules::{Asking, Combatant, Paused, Question, Table};
use subtle::ConstantTimeEq;

use super::made_for::Tally;
use super::{LogEntry, Seat, Trouble};
use crate::store::{Recent, Settings};

/// Everything that pages show. Its fields hold every secret; its methods take a seat and hold
/// none that the seat may not see.
#[non_exhaustive]
pub struct Snapshot {
    /// The built-in library.
    pub library: Arc<Library>,
    /// The table after the last finished command.
    pub table: Table,
    /// The command that waits for answers.
    pub paused: Option<Paused>,
    /// The campaign's name.
    pub campaign: String,
    /// Stands for the campaign, whatever it is called.
    pub campaign_stamp: String,
    /// The label of the command that undo takes back, or cancels.
    pub undo: Option<String>,
    /// The label of the command that redo repeats.
    pub redo: Option<String>,
    /// What is wrong with the campaign's file.
    pub trouble: Option<Trouble>,
    /// Grows with every change, secret ones too.
    pub version: u64,
    pub(super) recent: Recent,
    pub(super) tally: Tally,
    pub(super) settings: Arc<Settings>,
}

impl Snapshot {
    /// The campaign's own entries over the built-in ones.
    pub fn shelves(&self) -> Shelves<'_> {
        self.table.shelves(&self.library)
    }

    /// The end of the log, oldest first.
    pub fn log(&self, seat: &Seat) -> &[Arc<LogEntry>] {
        self.recent.entries(seat.audience())
    }

    /// What has happened so far in the command that waits.
    pub fn pending(&self, seat: &Seat) -> Option<LogEntry> {
        LogEntry::of(&self.paused.as_ref()?.played, seat.audience())
    }

    /// The open questions that a seat may answer.
    pub fn questions(&self, seat: &Seat) -> Vec<Question> {
        questions(seat, &self.table, self.paused.as_ref())
    }

    /// Who is being waited for.
    pub fn awaited(&self, seat: &Seat) -> Vec<Name> {
        awaited(seat, self.paused.as_ref())
    }

    /// Whose turn it is, if the seat can see them.
    pub fn active(&self, seat: &Seat) -> Option<&Combatant> {
        self.table.active().filter(|it| seat.sees(it))
    }

    /// The seat that a key opens. Every key is compared, each in constant time.
    pub fn seat_for(&self, key: &str) -> Option<Seat> {
        let opens = |own: &str| bool::from(own.as_bytes().ct_eq(key.as_bytes()));
        let gm = opens(&self.settings.gm_key).then_some(Seat::GM);
        self.settings.open_seats().fold(gm, |found, it| opens(&it.key).then(|| it.into()).or(found))
    }
}

pub(super) fn questions(seat: &Seat, table: &Table, paused: Option<&Paused>) -> Vec<Question> {
    let open = known_questions(seat, paused).iter();
    if seat.is_gm() {
        return open.cloned().collect();
    }
    let is_own = |it: &&Question| it.who.as_ref().is_some_and(|who| seat.controls(table, who.id));
    open.filter(|it| !it.is_for_gm()).filter(is_own).cloned().map(without_secrets).collect()
}

pub(super) fn awaited(seat: &Seat, paused: Option<&Paused>) -> Vec<Name> {
    let mut names = Vec::new();
    for question in known_questions(seat, paused) {
        let who = question
            .who
            .as_ref()
            .filter(|who| seat.audience().knows(who) && (seat.is_gm() || !question.is_for_gm()));
        let name = who.map_or(Name::new_static("the GM"), |who| who.name.clone());
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

fn known_questions<'a>(seat: &Seat, paused: Option<&'a Paused>) -> &'a [Question] {
    paused.filter(|it| seat.is_gm() || !it.played.secret).map_or(&[], |it| &it.questions)
}

fn without_secrets(mut question: Question) -> Question {
    if let Asking::Choice { moment, other, cause, total, .. } = &mut question.asking {
        // The total of a foe's roll gives away its bonus.
        if matches!(moment, Some(Moment::Hit | Moment::SeesSuccess))
            && other.as_ref().is_some_and(|it| it.hidden || it.side != Side::Party)
        {
            *total = None;
        }
        if other.take_if(|it| it.hidden).is_some() {
            *cause = Name::default();
        }
    }
    question
}
