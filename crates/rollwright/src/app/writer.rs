//! The one writer: the open campaign and the folder that it is in.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rollwright_rules::stored::ToJson;
use rollwright_rules::{Input, Paused, Reply, Request, SessionError};
use rollwright_script::{Line, Tone};

use super::authors::{Authored, Authors};
use super::backing_up::Rota;
use super::made_for::{Tally, stamp};
use super::{Denial, Seat, SeatId, Snapshot, Status, View, authority, keeping};
use crate::store::{Campaign, Folder, LogEntry, StoreError};

/// Characters in a request's id.
const ID: usize = 200;
/// Opens the GM's line about a player's undo.
const REMARK: &str = "The player of";

/// What came of a request, for the seat that made it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Receipt {
    /// What came of it.
    pub status: Status,
    /// Whether its id had been seen, so that it was not applied again.
    pub repeated: bool,
    /// What it wrote in the log, or what was read.
    pub log: Vec<String>,
    /// The engine's events, as a JSON list. They hold secrets, so only the GM gets them.
    pub events: String,
}

impl Receipt {
    pub(super) fn saying(status: Status, log: Vec<String>) -> Self {
        Self { status, repeated: false, log, events: "[]".into() }
    }

    /// `json` is that of the entry's events, where the store has just written it.
    fn of(status: Status, entry: Option<LogEntry>, json: Option<&str>, seat: &Seat) -> Self {
        let Some(entry) = entry else { return Self::saying(status, Vec::new()) };
        let mut receipt = Self::saying(status, entry.lines.iter().map(Line::to_string).collect());
        if seat.is_gm() {
            receipt.events = json.map_or_else(|| entry.events.to_json(), str::to_owned);
        }
        receipt
    }
}

pub(super) struct Writer {
    // Declared before the folder, so that the file closes before the lock is let go.
    pub(super) campaign: Campaign,
    pub(super) folder: Folder,
    name: String,
    dice: Xoshiro256PlusPlus,
    pub(super) rota: Rota,
    pub(super) news: bool,
    tally: Tally,
    authors: Authors,
}

impl Writer {
    pub(super) fn open(mut folder: Folder, seed: Option<u64>) -> Result<Self, StoreError> {
        let campaign = folder.resume()?;
        let seed = seed.unwrap_or_else(|| getrandom::u64().expect("the system has randomness"));
        let (name, dice) = (campaign.journal().name()?, Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut writer = Self {
            campaign,
            folder,
            name,
            dice,
            rota: Rota::default(),
            news: false,
            tally: Tally::default(),
            authors: Authors::default(),
        };
        writer.start_backup();
        Ok(writer)
    }

    /// Runs a job. After a panic, memory is read again from the disk, so that the two agree.
    pub(super) fn guarded(&mut self, job: &mut dyn FnMut(&mut Self)) -> Result<(), Denial> {
        catch_unwind(AssertUnwindSafe(|| job(self))).or_else(|_| {
            self.campaign.journal_mut().ticket = None;
            self.campaign = self.folder.read(self.folder.open_id())?;
            self.changed()?;
            Err(Denial::Fault)
        })
    }

    /// Notes that something other than a command has changed the campaign or the settings.
    pub(super) fn changed(&mut self) -> Result<(), StoreError> {
        (self.news, self.authors) = (true, Authors::default());
        self.name = self.campaign.journal().name()?;
        Ok(())
    }

    pub(super) fn has_news(&self) -> bool {
        self.news
    }

    pub(super) fn snapshot(&mut self) -> Arc<Snapshot> {
        self.news = false;
        let (paused, settings) = (self.campaign.paused(), self.folder.settings());
        let recent = Arc::new(self.campaign.journal().recent().clone());
        Arc::new(Snapshot {
            library: Arc::clone(self.campaign.library()),
            table: self.campaign.shared_table(),
            pictures: Arc::clone(self.campaign.journal().pictures()),
            paused: paused.cloned(),
            campaign: self.name.clone(),
            campaign_stamp: stamp(self.folder.open_id()),
            undo: paused
                .and_then(Paused::next_to_cancel)
                .map(rollwright_script::label)
                .or_else(|| recent.undo.clone()),
            redo: recent.redo.clone().filter(|_| paused.is_none()),
            trouble: settings.trouble().cloned(),
            views: Default::default(),
            recent,
            notebook: self.campaign.journal().notebook.clone(),
            tally: self.tally.clone(),
            authors: self.authors.clone(),
            settings: Arc::clone(settings),
        })
    }

    /// Serves a seat's request, unless one with the same id has been served.
    pub(super) fn once(
        &mut self,
        seat: SeatId,
        id: Option<String>,
        serve: impl FnOnce(&mut Self, &Seat) -> Result<Receipt, Denial>,
    ) -> Result<Receipt, Denial> {
        // Looked up again, because the GM may have changed the seat while the request waited.
        let seat = Seat::find(self.folder.settings(), seat).ok_or(Denial::Unseated)?;
        let id = id.filter(|id| !id.is_empty());
        if id.as_ref().is_some_and(|id| id.chars().count() > ID) {
            return Err(Denial::Mistake(format!("an id has at most {ID} characters")));
        }
        let ticket = id.map(|id| format!("{}/{id}", seat.id));
        if let Some(ticket) = &ticket
            && let Some((status, entry)) =
                self.campaign.journal().served(ticket, &seat.viewer(self.campaign.table()))?
        {
            return Ok(Receipt { repeated: true, ..Receipt::of(status, entry, None, &seat) });
        }
        self.campaign.journal_mut().ticket = ticket;
        let result = serve(self, &seat);
        self.campaign.journal_mut().ticket = None;
        result
    }

    pub(super) fn submit(
        &mut self,
        seat: &Seat,
        view: &View,
        request: Request,
    ) -> Result<Receipt, Denial> {
        let asked = authority::authorize(seat, view, request)?;
        // A player is refused for the reasons that their own table gives, and for no other.
        let refused = |campaign: &Campaign| {
            let refusal =
                view.viewer.refusal(&view.library, &view.table, campaign.paused(), &asked);
            authority::explain(seat, refusal)
        };
        let mut request = asked.clone();
        if let (Input::Command(command), false) = (&mut request.input, seat.is_gm()) {
            let meant = view.viewer.command(self.campaign.table(), &view.table, command);
            let meant =
                meant.filter(|it| !keeping::names_a_secret(self.campaign.table(), view, it));
            *command = meant.ok_or_else(|| refused(&self.campaign))?;
        }
        let taken_back = match (&asked.input, seat.is_gm()) {
            (Input::Undo, false) => Some(self.last_of(view)?),
            _ => None,
        };
        let was_paused = self.campaign.paused().is_some();
        let was_fighting = self.campaign.table().fight().is_some();
        // What the GM was told under a command outlasts it.
        let mut remarks = match taken_back {
            Some(_) => self.campaign.journal().recent().last_lines(),
            None => Vec::new(),
        };
        remarks.retain(|line| line.text.starts_with(REMARK));
        let mut tally = self.tally.clone();
        tally.count(&request.input, self.campaign.paused());
        let mut roller = |sides: u16| Some(self.dice.random_range(1..=sides.max(1)));
        let reply = self.campaign.submit(request, &mut roller).map_err(|error| match error {
            SessionError::Refused(refusal) if seat.is_gm() => refusal.into(),
            SessionError::Refused(_) => refused(&self.campaign),
            SessionError::Journal(error) => error.into(),
        })?;
        (self.news, self.tally) = (true, tally);
        if was_fighting && self.campaign.table().fight().is_none() {
            self.rota.due = Instant::now();
        }
        let viewer = seat.viewer(self.campaign.table());
        self.note_author(seat, &asked.input, was_paused, &reply);
        if let Some(label) = taken_back {
            let Reply::Undone(played) = &reply else {
                return Ok(Receipt::saying(Status::Cancelled, vec![format!("Cancelled: {label}")]));
            };
            let players = seat.characters().iter().filter_map(|id| view.table.combatant(*id));
            let player = players.map(|it| it.name.as_str()).collect::<Vec<_>>().join(" and ");
            let text =
                format!("{REMARK} {player} takes back: {}", rollwright_script::label(played));
            remarks.push(Line::new(Tone::Note, text));
            self.campaign.journal_mut().remark(remarks)?;
            return Ok(Receipt::saying(Status::Undone, vec![format!("Undone: {label}")]));
        }
        let named = |status, verb, played| {
            Receipt::saying(status, vec![format!("{verb}: {}", rollwright_script::label(played))])
        };
        Ok(match (&reply, self.campaign.paused()) {
            (Reply::Waiting, Some(paused)) => {
                let mut receipt =
                    Receipt::of(Status::Waiting, LogEntry::of(&paused.played, &viewer), None, seat);
                let questions = viewer.questions(paused);
                receipt.log.extend(questions.iter().map(rollwright_script::ask));
                receipt
            }
            (Reply::Done(played, _), _) => Receipt::of(
                Status::Done,
                self.campaign.journal().recent().receipt(played, &viewer),
                Some(self.campaign.journal().last_events()),
                seat,
            ),
            (Reply::Cancelled(played), _) => named(Status::Cancelled, "Cancelled", played),
            (Reply::Undone(played), _) => named(Status::Undone, "Undone", played),
            (Reply::Redone(played), _) => named(Status::Redone, "Redone", played),
            _ => Receipt::saying(Status::Done, Vec::new()),
        })
    }

    /// The label of what undo would take back, if that is this player's.
    fn last_of(&self, view: &View) -> Result<String, Denial> {
        let head = self.campaign.journal().recent().head;
        let last = match self.campaign.paused() {
            Some(_) => self.authors.waiting_of(&view.viewer),
            None => self
                .authors
                .standing_of(&view.viewer, head)
                .next()
                .filter(|it| it.0 == head)
                .map(|it| it.1),
        };
        let late = Denial::Forbidden(
            "you can undo only your own command, while it is the last; ask the GM",
        );
        last.map(|it| it.label.clone()).ok_or(late)
    }

    fn note_author(&mut self, seat: &Seat, input: &Input, was_paused: bool, reply: &Reply) {
        let (viewer, head) =
            (seat.viewer(self.campaign.table()), self.campaign.journal().recent().head);
        let played = match reply {
            Reply::Done(played, _) => Some(played),
            _ => self.campaign.paused().map(|paused| &paused.played),
        };
        let earlier = self.authors.waiting.take();
        let author = match (input, played) {
            (Input::Answer { .. }, _) => earlier,
            (Input::Command(command), Some(played)) if !was_paused && !seat.is_gm() => {
                let mut seen = played.clone();
                (seen.command, seen.events) =
                    (command.clone(), viewer.witness(played).into_iter().flatten().collect());
                Authored::by(seat, rollwright_script::label(&seen))
            }
            _ => None,
        };
        match reply {
            Reply::Waiting => self.authors.waiting = author,
            Reply::Done(..) | Reply::Redone(_) => self.authors.note(head, author),
            _ => {}
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.put_away();
    }
}
