//! The table as one seat may know it: all that its pages, its JSON and its commands are read from.

use std::sync::{Arc, LazyLock};

use rollwright_library::pictures::Pictures;
use rollwright_rules::content::{Library, Shelves};
use rollwright_rules::dice::Face;
use rollwright_rules::words::Name;
use rollwright_rules::{Combatant, Event, Paused, Purpose, Question, Table, TableRule, Viewer};
use rollwright_script::{Context, Line};

use super::made_for::turn_stamp;
use super::{LastRoll, Snapshot, Trouble, pictures};
use crate::store::{LogEntry, Notes, Passage, Recent};

type Lazy<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send>>;

/// One moment of the game, with nothing in it that its viewer may not know.
#[non_exhaustive]
pub struct View {
    /// Whose it is.
    pub viewer: Viewer,
    /// The built-in library.
    pub library: Arc<Library>,
    /// The [viewer's table](Viewer::table) after the last finished command.
    pub table: Arc<Table>,
    /// The pictures on the tokens of that table. The GM has all of the campaign's.
    pub pictures: Arc<Pictures>,
    /// The campaign's name.
    pub campaign: String,
    /// Stands for the campaign, whatever it is called.
    pub campaign_stamp: String,
    /// Stands for the present turn or, outside a fight, for the time.
    pub turn_stamp: String,
    /// The passages of each of the last commands, oldest first. A view that only reads a command
    /// never cuts them.
    pub log: Lazy<Vec<Vec<Passage>>>,
    /// What has happened so far in each command that waits.
    pub pending: Vec<Arc<[Line]>>,
    /// The faces of the last command that rolled any.
    pub dice: Lazy<Vec<Face>>,
    /// For a spectator, the last command that rolled something.
    pub last_roll: Option<LastRoll>,
    /// The open questions that it may answer, each with a stamp that stands for it.
    pub questions: Vec<(Question, String)>,
    /// Who is being waited for.
    pub awaited: Vec<Name>,
    /// The label of the command that undo takes back, or cancels. A player has only their own.
    pub undo: Option<String>,
    /// For the GM, the label of the command that redo repeats.
    pub redo: Option<String>,
    /// A stamp that stands for what undo and redo would do.
    pub history_stamp: Option<String>,
    /// For the GM, what is wrong with the campaign's file.
    pub trouble: Option<Trouble>,
    /// For the GM, what has been typed about combatants and encounters.
    pub notes: Lazy<Notes>,
}

impl View {
    /// `table` is the viewer's.
    pub(super) fn new(snapshot: &Snapshot, viewer: Viewer, table: Arc<Table>) -> Self {
        let (paused, for_gm) = (snapshot.paused.as_ref(), viewer.is_gm().then_some(snapshot));
        let entries = snapshot.recent.told_to(&viewer);
        let waiting = paused.into_iter().flat_map(Paused::all);
        let pending: Vec<_> =
            waiting.filter_map(|paused| LogEntry::of(&paused.played, &viewer)).collect();
        let newest_first = pending.iter().chain(entries.values().rev());
        let mut rolls = newest_first.take_while(|_| viewer == Viewer::SPECTATOR);
        let last_roll = rolls.find_map(|entry| LastRoll::of(entry, &viewer));
        let turn_stamp = turn_stamp(&viewer, &table);
        let questions = paused.iter().flat_map(|paused| viewer.questions(paused)).map(|question| {
            let stamp = snapshot.question_stamp(&question, &turn_stamp);
            (question, stamp)
        });
        let (undo, history_stamp) = match for_gm {
            Some(all) => (all.undo.clone(), Some(all.history_stamp())),
            None if table.rule(TableRule::PlayersKeepSheets) => snapshot.undo_of(&viewer).unzip(),
            None => (None, None),
        };
        let (notebook, head) =
            (for_gm.map(|all| all.notebook.clone()).unwrap_or_default(), snapshot.recent.head);
        let (recent, reader) = (Arc::clone(&snapshot.recent), viewer.clone());
        Self {
            library: Arc::clone(&snapshot.library),
            pictures: pictures::seen(&snapshot.pictures, &viewer, &table),
            last_roll,
            campaign: snapshot.campaign.clone(),
            campaign_stamp: snapshot.campaign_stamp.clone(),
            dice: last_faces(Arc::clone(&recent), pending.clone(), viewer.clone()),
            log: LazyLock::new(Box::new(move || recent.passages(&reader))),
            pending: pending.into_iter().rev().map(|entry| entry.lines).collect(),
            questions: questions.collect(),
            awaited: paused.map(|paused| viewer.awaited(paused)).unwrap_or_default(),
            undo,
            redo: for_gm.and_then(|all| all.redo.clone()),
            history_stamp,
            trouble: for_gm.and_then(|all| all.trouble.clone()),
            notes: LazyLock::new(Box::new(move || notebook.at(head))),
            turn_stamp,
            viewer,
            table,
        }
    }

    /// The campaign's entries that it may know, over the built-in ones.
    pub fn shelves(&self) -> Shelves<'_> {
        self.table.shelves(&self.library)
    }

    /// Whether a combatant's numbers are real. The others are stand-ins, whose numbers mean nothing.
    pub fn knows(&self, combatant: &Combatant) -> bool {
        self.viewer.knows(combatant)
    }

    /// What the names in a line stand for.
    pub fn context(&self) -> Context<'_> {
        Context::new(&self.table, self.shelves()).for_viewer(&self.viewer)
    }
}

fn last_faces(recent: Arc<Recent>, pending: Vec<LogEntry>, viewer: Viewer) -> Lazy<Vec<Face>> {
    LazyLock::new(Box::new(move || {
        let entries = recent.told_to(&viewer);
        let newest_first = pending.iter().chain(entries.values().rev());
        let mut dice = newest_first.map(|entry| faces(&viewer, &entry.events));
        dice.find(|faces| !faces.is_empty()).unwrap_or_default()
    }))
}

/// The faces of one command. Nobody asked for initiative or a recharge, so they stay in the log.
pub(super) fn faces(viewer: &Viewer, events: &[Event]) -> Vec<Face> {
    let of_event = |event: Event| match event {
        Event::Tested { roll, .. } if roll.purpose != Purpose::Initiative => roll.d20s,
        Event::Rolled { who, rolled, .. } if who.is_some() || viewer.is_gm() => {
            rolled.terms.into_iter().flat_map(|term| term.faces).collect()
        }
        Event::Damaged { by: Some(_), wounds, .. } => {
            wounds.into_iter().flat_map(|wound| wound.amount.faces).collect()
        }
        Event::Healed { amount, .. } | Event::RolledFor { amount, .. } => amount.faces,
        _ => Vec::new(),
    };
    // One roll of damage or healing is reported for each target.
    let mut lots: Vec<Vec<Face>> = Vec::new();
    for lot in viewer.events(events).into_iter().flatten().map(of_event) {
        if lot.first().is_some_and(|face| face.sides == 20) || !lots.contains(&lot) {
            lots.push(lot);
        }
    }
    lots.concat()
}
