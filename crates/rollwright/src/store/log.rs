//! The log: each command's lines, worded for the GM, for the players, and for any who are hidden.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use imbl::OrdMap;
use rollwright_rules::stored::FromTree;
use rollwright_rules::{Command, Event, Played, Viewer};
use rollwright_script::{Line, Tone, lines_for};
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::StoreError;
use super::amends::{self, Amends, Passage};
use super::own_lines::OwnLines;

/// How many commands a page shows.
const TAIL: usize = 100;

/// What one command wrote in the log.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LogEntry<T = Arc<[Line]>> {
    /// The lines, worded for whoever reads this entry.
    pub lines: T,
    /// The events, with every secret in them. Empty once the command is too old to undo.
    pub events: Arc<[Event]>,
}

impl LogEntry {
    /// What a viewer is told of a command, if anything.
    pub fn of(played: &Played, viewer: &Viewer) -> Option<Self> {
        Some(Self { lines: told(played, viewer)?, events: played.events.as_slice().into() })
    }
}

fn told(played: &Played, viewer: &Viewer) -> Option<Arc<[Line]>> {
    let lines: Arc<[Line]> = lines_for(played, viewer).into();
    (!lines.is_empty()).then_some(lines)
}

/// The last entries of one column of the log, by step. Every snapshot has a copy, which shares
/// its parts.
type Tail<T> = OrdMap<i64, LogEntry<T>>;

/// The end of the log, and what undo and redo would do.
#[derive(Clone, Debug, Default)]
pub struct Recent {
    // Kept apart, so that secret commands do not push the players' lines out.
    gm: Tail<Arc<[Line]>>,
    players: Tail<Arc<[Line]>>,
    own: Tail<Arc<OwnLines>>,
    amends: Tail<Arc<Amends>>,
    /// How many commands stand.
    pub head: i64,
    /// The label of the command that undo takes back.
    pub undo: Option<String>,
    /// The label of the command that redo repeats.
    pub redo: Option<String>,
}

impl Recent {
    /// The last entries for a viewer, oldest first, each in its passages.
    pub fn passages(&self, viewer: &Viewer) -> Vec<Vec<Passage>> {
        let amends = self.amends.iter().map(|(step, entry)| (*step, &*entry.lines)).collect();
        let told = self.told_to(viewer);
        let entries = told.iter().map(|(step, entry)| (*step, Arc::clone(&entry.lines)));
        amends::cut(entries, &amends, self.head, viewer.is_gm())
    }

    /// The last step that a viewer was told of.
    pub fn last_told_to(&self, viewer: &Viewer) -> Option<i64> {
        self.told_to(viewer).get_max().map(|(step, _)| *step)
    }

    /// The GM's lines of the last step.
    pub fn last_lines(&self) -> Vec<Line> {
        self.gm.get(&self.head).map(|entry| entry.lines.to_vec()).unwrap_or_default()
    }

    /// All that a viewer is told of the command that has just been added. The GM's lines are not
    /// worded again, unless the log left some out.
    pub(crate) fn receipt(&self, played: &Played, viewer: &Viewer) -> Option<LogEntry> {
        let is_whole = viewer.is_gm() && !played.events.iter().any(is_prep);
        let logged = self.gm.get(&self.head).filter(|_| is_whole);
        logged.cloned().or_else(|| LogEntry::of(played, viewer))
    }

    /// Adds to those.
    pub(super) fn remark(&mut self, db: &Connection, more: Vec<Line>) -> Result<(), StoreError> {
        let mut entry = self.gm.get(&self.head).cloned().unwrap_or_default();
        entry.lines = entry.lines.iter().cloned().chain(more).collect();
        let lines = serde_json::to_string(&entry.lines)?;
        db.execute("UPDATE log SET gm = ?2 WHERE step = ?1", params![self.head, lines])?;
        self.gm.insert(self.head, entry);
        Ok(())
    }

    /// The last entries for a viewer, by step.
    pub fn told_to(&self, viewer: &Viewer) -> Cow<'_, Tail<Arc<[Line]>>> {
        if viewer.is_gm() {
            return Cow::Borrowed(&self.gm);
        }
        let mut all = Cow::Borrowed(&self.players);
        for (step, LogEntry { lines, events }) in &self.own {
            let lines = lines.told_to(viewer);
            if !lines.is_empty() {
                let entry = LogEntry { lines: lines.into(), events: Arc::clone(events) };
                all.to_mut().insert(*step, entry);
                trim(all.to_mut());
            }
        }
        all
    }

    /// The end of the log at another step. Only the entries that this lacks are read.
    pub(super) fn at(&self, db: &Connection, head: i64) -> Result<Self, StoreError> {
        let mut label =
            db.prepare_cached("SELECT label FROM log JOIN history USING (step) WHERE step = ?1")?;
        let mut label = |step: i64| label.query_row([step], |row| row.get(0)).optional();
        Ok(Self {
            gm: moved(db, "gm", &self.gm, head)?,
            players: moved(db, "players", &self.players, head)?,
            own: moved(db, "own", &self.own, head)?,
            amends: moved(db, "amends", &self.amends, head)?,
            head,
            undo: label(head)?,
            redo: label(head + 1)?,
        })
    }

    /// The log of one step alone.
    pub(super) fn only(db: &Connection, step: i64) -> Result<Self, StoreError> {
        Ok(Self {
            gm: read(db, "gm", step..=step, 1)?,
            players: read(db, "players", step..=step, 1)?,
            own: read(db, "own", step..=step, 1)?,
            ..Self::default()
        })
    }

    /// Words a command and stores its row. Gives the log of that step alone.
    pub(super) fn write(db: &Connection, step: i64, played: &Played) -> Result<Self, StoreError> {
        fn json(value: Option<&impl Serialize>) -> serde_json::Result<Option<String>> {
            value.map(serde_json::to_string).transpose()
        }
        fn tail<T: Clone>(step: i64, lines: Option<T>, events: &Arc<[Event]>) -> Tail<T> {
            let entry = |lines| (step, LogEntry { lines, events: Arc::clone(events) });
            lines.into_iter().map(entry).collect()
        }
        let only_keeps = matches!(&played.command, Command::Improvise(it) if it.targets.is_empty());
        let is_play =
            !only_keeps && (!played.events.iter().all(is_prep) || played.events.is_empty());
        let story = story(played);
        let [gm, players] =
            [Viewer::GM, Viewer::SPECTATOR].map(|viewer| told(&story, &viewer).filter(|_| is_play));
        let amends = Amends::of(step, played).map(Arc::new);
        let (own, label) = (OwnLines::of(played).map(Arc::new), rollwright_script::label(played));
        db.prepare_cached("INSERT INTO log VALUES (?1, ?2, ?3, ?4, ?5, ?6)")?.execute(params![
            step,
            label,
            json(gm.as_ref())?,
            json(players.as_ref())?,
            json(own.as_ref())?,
            json(amends.as_ref())?
        ])?;
        let events = played.events.as_slice().into();
        Ok(Self {
            gm: tail(step, gm, &events),
            players: tail(step, players, &events),
            own: tail(step, own, &events),
            amends: tail(step, amends, &events),
            head: step,
            undo: Some(label),
            redo: None,
        })
    }

    /// Adds the log of the next step.
    pub(super) fn push(&mut self, Self { gm, players, own, amends, head, undo, redo }: Self) {
        self.gm.extend(gm);
        self.players.extend(players);
        self.own.extend(own);
        trim(&mut self.gm);
        trim(&mut self.players);
        trim(&mut self.own);
        self.amends.extend(amends);
        trim(&mut self.amends);
        (self.head, self.undo, self.redo) = (head, undo, redo);
    }
}

/// The GM's whole log up to a step, oldest first. A line stands in for a row that is damaged.
pub(super) fn whole(db: &Connection, head: i64) -> Result<Vec<Passage>, StoreError> {
    fn cell<T: DeserializeOwned>(row: &Row<'_>, at: usize) -> Option<Option<LogEntry<T>>> {
        let Some(text) = row.get::<_, Option<String>>(at).ok()? else { return Some(None) };
        Some(Some(LogEntry { lines: serde_json::from_str(&text).ok()?, events: Arc::default() }))
    }
    let mut all = Recent { head, ..Recent::default() };
    let mut query = db.prepare("SELECT step, gm, amends FROM log WHERE step <= ?1")?;
    let mut rows = query.query([head])?;
    while let Some(row) = rows.next()? {
        let step: i64 = row.get(0)?;
        let (gm, amends) = cell(row, 1).zip(cell(row, 2)).unwrap_or_else(|| {
            (Some(LogEntry { lines: [gap(step)].into(), events: Arc::default() }), None)
        });
        all.gm.extend(gm.map(|it| (step, it)));
        all.amends.extend(amends.map(|it| (step, it)));
    }
    Ok(all.passages(&Viewer::GM).concat())
}

fn gap(step: i64) -> Line {
    Line::new(Tone::Note, format!("The log of command {step} is damaged."))
}

/// Work on the library is no part of the story, and stays out of the log.
fn is_prep(event: &Event) -> bool {
    matches!(
        event,
        Event::EntrySaved { .. }
            | Event::EntryDeleted { .. }
            | Event::EntriesImported { .. }
            | Event::Outdated { .. }
    )
}

/// A command without the new entries that it saved on the way.
fn story(played: &Played) -> Cow<'_, Played> {
    let is_new = |event: &Event| matches!(event, Event::EntrySaved { replaced: None, .. });
    let mut story = Cow::Borrowed(played);
    if played.events.iter().any(is_new) {
        story.to_mut().events.retain(|event| !is_new(event));
    }
    story
}

fn trim<T: Clone>(tail: &mut Tail<T>) {
    while let Some(&(first, _)) = tail.get_min().filter(|_| tail.len() > TAIL) {
        tail.remove(&first);
    }
}

/// A tail that ends at `head`.
fn moved<T: Clone + DeserializeOwned>(
    db: &Connection,
    column: &str,
    tail: &Tail<T>,
    head: i64,
) -> Result<Tail<T>, StoreError> {
    let mut tail = tail.clone();
    while let Some(&(last, _)) = tail.get_max().filter(|(step, _)| *step > head) {
        tail.remove(&last);
    }
    let before = tail.get_min().map_or(-1, |(step, _)| step - 1);
    let after = tail.get_max().map_or(0, |(step, _)| step + 1);
    tail.extend(read(db, column, after..=head, TAIL)?);
    tail.extend(read(db, column, 0..=before, TAIL.saturating_sub(tail.len()))?);
    trim(&mut tail);
    Ok(tail)
}

/// The last `most` entries among some steps. One that is damaged is left out, and the GM is told.
fn read<T: Clone + DeserializeOwned>(
    db: &Connection,
    column: &str,
    steps: RangeInclusive<i64>,
    most: usize,
) -> Result<Tail<T>, StoreError> {
    let entry = |row: &Row<'_>| -> Result<_, StoreError> {
        let (step, text): (i64, _) = (row.get(2)?, |at| row.get::<_, String>(at).ok());
        let lines = text(0).and_then(|it| serde_json::from_str(&it).ok()).or_else(|| {
            let gap = serde_json::to_string(&[gap(step)]).ok().filter(|_| column == "gm")?;
            serde_json::from_str(&gap).ok()
        });
        let events = text(1).and_then(|it| Vec::from_json(&it).ok()).unwrap_or_default().into();
        Ok(lines.map(|lines| (step, LogEntry { lines, events })))
    };
    db.prepare_cached(&format!(
        "SELECT {column}, events, step FROM log LEFT JOIN history USING (step)
         WHERE step BETWEEN ?1 AND ?2 AND {column} IS NOT NULL ORDER BY step DESC"
    ))?
    .query_and_then([steps.start(), steps.end()], entry)?
    .filter_map(Result::transpose)
    .take(most)
    .collect()
}
