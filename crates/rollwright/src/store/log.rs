//! The log: each command's lines, worded once for the GM and once for the players.

use std::sync::Arc;

use rollwright_rules::{Event, Played};
use rollwright_script::{Audience, Line};
use rusqlite::{Connection, OptionalExtension, Row};

use super::StoreError;

/// How many commands a page shows.
const TAIL: usize = 100;

/// What one command wrote in the log.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LogEntry {
    /// The lines, worded for whoever reads this entry.
    pub lines: Vec<Line>,
    /// The events, with every secret in them. Empty once the command is too old to undo.
    pub events: Vec<Event>,
    /// Its place in the history, once it has one.
    step: i64,
}

impl LogEntry {
    /// What an audience is told of a command, if anything.
    pub fn of(played: &Played, audience: Audience) -> Option<Self> {
        let lines = rollwright_script::lines(played, audience);
        (!lines.is_empty()).then(|| Self { lines, events: played.events.clone(), step: 0 })
    }

    fn from_row(row: &Row<'_>) -> Result<Self, StoreError> {
        let events: Option<String> = row.get(1)?;
        Ok(Self {
            step: row.get(2)?,
            lines: serde_json::from_str(&row.get::<_, String>(0)?)?,
            events: events.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default(),
        })
    }
}

/// The end of the log, and what undo and redo would do.
#[derive(Clone, Debug, Default)]
pub struct Recent {
    // Kept apart, so that secret commands do not push the players' lines out.
    gm: Vec<Arc<LogEntry>>,
    players: Vec<Arc<LogEntry>>,
    /// How many commands stand.
    pub head: i64,
    /// The label of the command that undo takes back.
    pub undo: Option<String>,
    /// The label of the command that redo repeats.
    pub redo: Option<String>,
}

impl Recent {
    /// The last entries for an audience, oldest first.
    pub fn entries(&self, audience: Audience) -> &[Arc<LogEntry>] {
        if audience == Audience::Gm { &self.gm } else { &self.players }
    }

    /// The end of the log at another step. Only the entries that this lacks are read.
    pub(super) fn at(&self, db: &Connection, head: i64) -> Result<Self, StoreError> {
        let tail = |audience| -> Result<Vec<_>, StoreError> {
            let mut kept = self.entries(audience).to_vec();
            kept.retain(|entry| entry.step <= head);
            let after = kept.last().map_or(0, |entry| entry.step + 1);
            let newer = entries(db, audience, after..=head, TAIL)?;
            let before = kept.first().map_or(-1, |entry| entry.step - 1);
            let older =
                entries(db, audience, 0..=before, TAIL.saturating_sub(kept.len() + newer.len()))?;
            let forward = |entries: Vec<LogEntry>| entries.into_iter().rev().map(Arc::new);
            let mut tail: Vec<_> = forward(older).chain(kept).chain(forward(newer)).collect();
            tail.drain(..tail.len().saturating_sub(TAIL));
            Ok(tail)
        };
        let mut label =
            db.prepare_cached("SELECT label FROM log JOIN history USING (step) WHERE step = ?1")?;
        let mut label = |step: i64| label.query_row([step], |row| row.get(0)).optional();
        Ok(Self {
            gm: tail(Audience::Gm)?,
            players: tail(Audience::Players)?,
            head,
            undo: label(head)?,
            redo: label(head + 1)?,
        })
    }

    pub(super) fn push(
        &mut self,
        step: i64,
        label: String,
        gm: Option<LogEntry>,
        players: Option<LogEntry>,
    ) {
        for (tail, entry) in [(&mut self.gm, gm), (&mut self.players, players)] {
            tail.extend(entry.map(|entry| Arc::new(LogEntry { step, ..entry })));
            tail.drain(..tail.len().saturating_sub(TAIL));
        }
        (self.head, self.undo, self.redo) = (step, Some(label), None);
    }
}

/// The last `most` entries among some steps, newest first.
pub(super) fn entries(
    db: &Connection,
    audience: Audience,
    steps: std::ops::RangeInclusive<i64>,
    most: usize,
) -> Result<Vec<LogEntry>, StoreError> {
    let lines = if audience == Audience::Gm { "gm" } else { "players" };
    db.prepare_cached(&format!(
        "SELECT {lines}, events, step FROM log LEFT JOIN history USING (step)
         WHERE step BETWEEN ?1 AND ?2 AND {lines} IS NOT NULL ORDER BY step DESC"
    ))?
    .query_and_then([steps.start(), steps.end()], LogEntry::from_row)?
    .take(most)
    .collect()
}
