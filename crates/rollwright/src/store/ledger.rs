//! A campaign's file as a [`Journal`]: every write is one transaction, on disk when it returns.

use std::sync::Arc;

use rollwright_library::pictures::Pictures;
use rollwright_rules::stored::{FromTree, ToJson};
use rollwright_rules::{Change, Journal, Paused, Played, Record, Viewer};
use rusqlite::{Connection, OptionalExtension, params};
use serde::{Deserialize, Serialize};
use serde_json::{from_str, to_string};

use super::amends::Passage;
use super::log::{self, LogEntry, Recent};
use super::transaction::Transaction;
use super::{Notebook, StoreError, format, pictures};

/// How many commands can be undone.
const DEPTH: i64 = 1_000;
/// How many request ids are remembered.
const TICKETS: i64 = 10_000;

/// What came of a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// The command is finished.
    Done,
    /// The command waits for an answer.
    Waiting,
    /// The command that waited was dropped.
    Cancelled,
    /// A command was taken back.
    Undone,
    /// A command was repeated.
    Redone,
    /// Something was only read.
    Read,
}

/// The open file of a campaign.
#[derive(Debug)]
pub struct Ledger {
    pub(super) db: Connection,
    pub(super) pictures: Arc<Pictures>,
    head: i64,
    recent: Recent,
    last_events: String,
    pub(crate) notebook: Notebook,
    /// Names the request that is being served. It is stored with whatever that request writes, so
    /// a crash cannot keep one without the other.
    pub ticket: Option<String>,
}

impl Ledger {
    /// Reads a file that is of the present version.
    pub(super) fn read(db: Connection) -> Result<(Self, Vec<Record>, Option<Paused>), StoreError> {
        let (head, paused): (i64, Option<String>) =
            db.query_row("SELECT head, paused FROM campaign", [], |row| row.try_into())?;
        let paused = paused.as_deref().map(Paused::from_json).transpose()?;
        let (records, recent) = (records(&db)?, Recent::default().at(&db, head)?);
        let (notebook, pictures) = (Notebook::read(&db)?, pictures::read(&db)?.into());
        format::name(&db)?;
        format::stamp(&db)?;
        Ok((
            Self { db, pictures, head, recent, last_events: String::new(), notebook, ticket: None },
            records,
            paused,
        ))
    }

    /// The end of the log.
    pub fn recent(&self) -> &Recent {
        &self.recent
    }

    /// The events of the command that has just been added, as they were stored.
    pub(crate) fn last_events(&self) -> &str {
        &self.last_events
    }

    /// The GM's whole log, oldest first.
    pub fn whole_log(&self) -> Result<Vec<Passage>, StoreError> {
        log::whole(&self.db, self.head)
    }

    /// What came of the request with this ticket, if it has been served, and its entry in the log.
    pub fn served(
        &self,
        ticket: &str,
        viewer: &Viewer,
    ) -> Result<Option<(Status, Option<LogEntry>)>, StoreError> {
        let found: Option<(String, Option<i64>)> = self
            .db
            .prepare_cached("SELECT status, step FROM tickets WHERE ticket = ?1")?
            .query_row([ticket], |row| row.try_into())
            .optional()?;
        let Some((status, step)) = found else { return Ok(None) };
        let entry = match step {
            Some(step) => Recent::only(&self.db, step)?.told_to(viewer).get(&step).cloned(),
            None => None,
        };
        Ok(Some((from_str(&status)?, entry)))
    }

    /// The campaign's name.
    pub fn name(&self) -> Result<String, StoreError> {
        format::name(&self.db)
    }

    /// Changes the campaign's name.
    pub fn rename(&mut self, name: &str) -> Result<(), StoreError> {
        self.db.execute("UPDATE campaign SET name = ?1, stamp = random() | 1", [name])?;
        Ok(())
    }

    /// Moves all of the write-ahead log into the file itself.
    pub(crate) fn merge(&self) -> Result<(), StoreError> {
        Ok(self.db.query_row("PRAGMA main.wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?)
    }

    /// From its next reading on, the campaign gives out only ids above this one. A campaign that
    /// goes back in time keeps its seats, and none may come to play whoever gets a later id.
    pub(super) fn skip_ids(&self, last: u64) -> Result<(), StoreError> {
        let raise = "INSERT INTO records VALUES (?1, ?2) ON CONFLICT DO UPDATE
            SET record = excluded.record WHERE record ->> 'issued' < excluded.record ->> 'issued'";
        let record = Record::Issued(last);
        self.db.execute(raise, [record.key().to_string(), record.to_json()])?;
        Ok(())
    }

    /// Keeps the file from growing, as a full disk does, or lets it grow again.
    #[cfg(test)]
    pub(crate) fn fill_disk(&self, full: bool) {
        self.db.pragma_update(None, "max_page_count", if full { 1 } else { i32::MAX }).unwrap();
    }

    /// Runs `work`, moves to `head` and stores the ticket, all or nothing.
    fn write<T>(
        &mut self,
        status: Status,
        head: i64,
        paused: Option<&Paused>,
        work: impl FnOnce(&Connection) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let tx = Transaction::begin(&self.db)?;
        let result = work(&tx)?;
        tx.prepare_cached("UPDATE campaign SET head = ?1, paused = ?2, stamp = random() | 1")?
            .execute(params![head, paused.map(Paused::to_json)])?;
        if let Some(ticket) = &self.ticket {
            let step = (status == Status::Done).then_some(head);
            let serial = tx
                .prepare_cached("INSERT INTO tickets (ticket, status, step) VALUES (?1, ?2, ?3)")?
                .insert(params![ticket, to_string(&status)?, step])?;
            tx.prepare_cached("DELETE FROM tickets WHERE serial <= ?1")?
                .execute([serial - TICKETS])?;
        }
        tx.commit()?;
        self.head = head;
        Ok(result)
    }

    /// One transaction that is no step of the history.
    pub(super) fn write_beside<T>(
        &mut self,
        work: impl FnOnce(&Connection) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let tx = Transaction::begin(&self.db)?;
        let result = work(&tx)?;
        tx.execute("UPDATE campaign SET stamp = random() | 1", [])?;
        tx.commit()?;
        Ok(result)
    }

    /// Tells the GM of something that is no command, under the last one.
    pub(crate) fn remark(&mut self, lines: Vec<rollwright_script::Line>) -> Result<(), StoreError> {
        self.recent.remark(&self.db, lines)
    }

    fn stored(&self, step: i64) -> Result<Option<(Played, Vec<Change>)>, StoreError> {
        let query = "SELECT command, events, secret, ifnull(replay, 'null'), changes FROM history WHERE step = ?1";
        let stored: Option<(String, String, bool, String, String)> =
            self.db.prepare_cached(query)?.query_row([step], |row| row.try_into()).optional()?;
        let Some((command, events, secret, replay, changes)) = stored else { return Ok(None) };
        let played = format!(
            r#"{{"command":{command},"events":{events},"secret":{secret},"replay":{replay}}}"#
        );
        Ok(Some((Played::from_json(&played)?, Vec::from_json(&changes)?)))
    }

    /// Writes the changes of the step that an undo or a redo is for, and moves the head past it.
    fn travel(
        &mut self,
        status: Status,
        paused: Option<&Paused>,
    ) -> Result<Option<(Played, Vec<Change>)>, StoreError> {
        let (step, head, turn): (_, _, fn(Change) -> Option<Change>) = match status {
            Status::Undone => (self.head, self.head - 1, Change::reversed),
            _ => (self.head + 1, self.head + 1, Change::repeated),
        };
        let Some((played, changes)) = self.stored(step)? else { return Ok(None) };
        let changes: Vec<_> = changes.into_iter().filter_map(turn).collect();
        let recent = self.recent.clone();
        self.recent = self.write(status, head, paused, |tx| {
            apply(tx, &changes)?;
            recent.at(tx, head)
        })?;
        Ok(Some((played, changes)))
    }

    fn add(
        &mut self,
        played: &Played,
        changes: &[Change],
        paused: Option<&Paused>,
    ) -> Result<(), StoreError> {
        let step = self.head + 1;
        let (events, command) = (played.events.to_json(), played.command.to_json());
        let replay = played.replay.as_ref().map(|it| it.to_json());
        let history = (step, &events, played.secret, command, changes.to_json(), replay);
        let (notebook, has_undone) = (self.notebook.clone(), self.recent.redo.is_some());
        let (logged, notebook) = self.write(Status::Done, step, paused, |tx| {
            if has_undone {
                tx.execute("DELETE FROM log WHERE step >= ?1", [step])?;
                tx.execute("DELETE FROM history WHERE step >= ?1", [step])?;
                tx.execute("DELETE FROM chronicle WHERE step >= ?1", [step])?;
                tx.execute("UPDATE tickets SET step = NULL WHERE step >= ?1", [step])?;
            }
            tx.prepare_cached("DELETE FROM history WHERE step <= ?1")?.execute([step - DEPTH])?;
            let logged = Recent::write(tx, step, played)?;
            tx.prepare_cached("INSERT INTO history VALUES (?1, ?2, ?3, ?4, ?5, ?6)")?
                .execute(history)?;
            apply(tx, changes)?;
            Ok((logged, notebook.record(tx, step, played, changes)?))
        })?;
        (self.notebook, self.last_events) = (notebook, events);
        self.recent.push(logged);
        Ok(())
    }
}

impl Journal for Ledger {
    type Error = StoreError;

    fn record(&mut self, played: &Played, changes: Vec<Change>) -> Result<(), StoreError> {
        self.add(played, &changes, None)
    }

    fn record_beside(
        &mut self,
        played: &Played,
        changes: Vec<Change>,
        paused: &Paused,
    ) -> Result<(), StoreError> {
        self.add(played, &changes, Some(paused))
    }

    fn hold(&mut self, paused: Option<&Paused>) -> Result<(), StoreError> {
        let status = if paused.is_some() { Status::Waiting } else { Status::Cancelled };
        self.write(status, self.head, paused, |_| Ok(()))
    }

    fn undo(&mut self) -> Result<Option<(Played, Vec<Change>)>, StoreError> {
        self.travel(Status::Undone, None)
    }

    fn undo_beside(
        &mut self,
        paused: &Paused,
    ) -> Result<Option<(Played, Vec<Change>)>, StoreError> {
        self.travel(Status::Undone, Some(paused))
    }

    fn redo(&mut self) -> Result<Option<(Played, Vec<Change>)>, StoreError> {
        self.travel(Status::Redone, None)
    }

    fn step_back(&self, steps: usize) -> Result<Option<(Played, Vec<Change>)>, StoreError> {
        self.stored(self.head + 1 - i64::try_from(steps).unwrap_or(i64::MAX))
    }
}

fn apply(tx: &Connection, changes: &[Change]) -> Result<(), StoreError> {
    let mut put = tx.prepare_cached(
        "INSERT INTO records VALUES (?1, ?2) ON CONFLICT DO UPDATE SET record = excluded.record",
    )?;
    let mut delete = tx.prepare_cached("DELETE FROM records WHERE key = ?1")?;
    for Change { key, after, .. } in changes {
        match after {
            Some(record) => put.execute([key.to_string(), record.to_json()])?,
            None => delete.execute([key.to_string()])?,
        };
    }
    Ok(())
}

pub(super) fn records(db: &Connection) -> Result<Vec<Record>, StoreError> {
    db.prepare("SELECT record FROM records")?
        .query_and_then([], |row| Ok(Record::from_json(&row.get::<_, String>(0)?)?))?
        .collect()
}
