//! The table as one seat may know it. Nothing gets here but through [`Seat::sees`] and
//! [`Seat::knows`].

use rollwright_rules::words::Word;
use rollwright_rules::{Asking, Combatant, Question, Table};
use serde::Serialize;
use utoipa::ToSchema;

use crate::app::{Seat, Snapshot};

/// How many commands' lines a view holds.
const LOG: usize = 20;

/// What a key may see of the table.
#[derive(Serialize, ToSchema)]
pub(super) struct TableView {
    /// The campaign's name.
    campaign: String,
    stamps: Stamps,
    /// In turn order during a fight.
    combatants: Vec<CombatantView>,
    /// Absent outside a fight.
    #[serde(skip_serializing_if = "Option::is_none")]
    fight: Option<FightView>,
    /// The open questions that this key may answer.
    questions: Vec<QuestionView>,
    /// Who a paused command waits for.
    waiting_for: Vec<String>,
    /// The lines of the last 20 commands and of one that is paused, oldest first.
    log: Vec<String>,
    /// What `undo` would take back. Only for the GM.
    #[serde(skip_serializing_if = "Option::is_none")]
    undo: Option<String>,
    /// What `redo` would repeat. Only for the GM.
    #[serde(skip_serializing_if = "Option::is_none")]
    redo: Option<String>,
    /// What is wrong with the campaign's file. Only for the GM.
    #[serde(skip_serializing_if = "Option::is_none")]
    trouble: Option<String>,
}

/// Opaque texts that a command can send back, to be refused if what they stand for has moved on.
#[derive(Serialize, ToSchema)]
struct Stamps {
    campaign: String,
    /// The turn or, outside a fight, the time.
    turn: String,
    /// What `undo` and `redo` would do. Only for the GM.
    #[serde(skip_serializing_if = "Option::is_none")]
    history: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct FightView {
    round: u32,
    /// Whose turn it is.
    turn: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct CombatantView {
    name: String,
    /// `party`, `foes` or `neutral`.
    side: &'static str,
    /// Whether it sits out.
    away: bool,
    /// Whether this key acts for it.
    yours: bool,
    /// `unhurt`, `hurt`, `bloodied` or `down`.
    health: &'static str,
    /// Its conditions and effects.
    chips: Vec<String>,
    /// Absent where they are secret.
    #[serde(flatten)]
    numbers: Option<Numbers>,
}

#[derive(Serialize, ToSchema)]
struct Numbers {
    hp: i32,
    max_hp: i32,
    temp_hp: i32,
    ac: i32,
    /// `up`, `dying`, `stable`, `dead` or `defeated`.
    state: &'static str,
    /// Death saves made.
    successes: u8,
    /// Death saves failed.
    failures: u8,
    exhaustion: u8,
    initiative: Option<i32>,
    /// Whether players cannot see it.
    hidden: bool,
}

#[derive(Serialize, ToSchema)]
struct QuestionView {
    /// Whose choice or dice it is.
    who: Option<String>,
    /// The spell, feature or roll.
    about: String,
    /// `choice` or `ruling` (answer yes or no), `dice` (faces, or roll) or `bonus` (a number).
    kind: &'static str,
    /// The question as a sentence.
    text: String,
    /// An opaque text that an answer can send back as `question`.
    stamp: String,
}

impl TableView {
    pub(super) fn of(snapshot: &Snapshot, seat: &Seat) -> Self {
        let table = &snapshot.table;
        let mut seen: Vec<_> = table.combatants().iter().filter(|it| seat.sees(it)).collect();
        if let Some(fight) = table.fight() {
            let place =
                |it: &Combatant| fight.order.iter().position(|at| at.who == it.id && !at.lair);
            seen.sort_by_cached_key(|it| place(it).unwrap_or(usize::MAX));
        }
        let (log, pending) = (snapshot.log(seat), snapshot.pending(seat));
        let entries =
            log[log.len().saturating_sub(LOG)..].iter().map(AsRef::as_ref).chain(&pending);
        Self {
            campaign: snapshot.campaign.clone(),
            stamps: Stamps {
                campaign: snapshot.campaign_stamp.clone(),
                turn: snapshot.turn_stamp(seat),
                history: seat.is_gm().then(|| snapshot.history_stamp()),
            },
            combatants: seen.into_iter().map(|it| CombatantView::of(it, table, seat)).collect(),
            fight: table.fight().map(|fight| FightView {
                round: fight.round,
                turn: snapshot.active(seat).map(|it| it.name.to_string()),
            }),
            questions: snapshot
                .questions(seat)
                .iter()
                .map(|question| QuestionView::of(question, snapshot.question_stamp(seat, question)))
                .collect(),
            waiting_for: snapshot.awaited(seat).iter().map(ToString::to_string).collect(),
            log: entries.flat_map(|entry| &entry.lines).map(ToString::to_string).collect(),
            undo: snapshot.undo.clone().filter(|_| seat.is_gm()),
            trouble: snapshot.trouble.as_ref().filter(|_| seat.is_gm()).map(ToString::to_string),
            redo: snapshot.redo.clone().filter(|_| seat.is_gm()),
        }
    }
}

impl CombatantView {
    fn of(it: &Combatant, table: &Table, seat: &Seat) -> Self {
        Self {
            name: it.name.to_string(),
            side: it.side.key(),
            away: it.away,
            yours: seat.controls(table, it.id),
            health: it.health().key(),
            chips: it.chips.iter().map(|chip| chip.name.to_string()).collect(),
            numbers: seat.knows(it).then(|| Numbers::of(it, table)),
        }
    }
}

impl Numbers {
    fn of(it: &Combatant, table: &Table) -> Self {
        let (successes, failures) = if it.death_saves { it.life.pips() } else { (0, 0) };
        Self {
            hp: it.hp(),
            max_hp: it.max_hp(),
            temp_hp: it.temp_hp.amount,
            ac: it.armor_class().total,
            state: rollwright_script::state(it),
            successes,
            failures,
            exhaustion: it.exhaustion,
            initiative: table.fight().and_then(|fight| fight.initiative(it.id)),
            hidden: it.hidden,
        }
    }
}

impl QuestionView {
    fn of(question: &Question, stamp: String) -> Self {
        let kind = match question.asking {
            Asking::Ruling(_) => "ruling",
            Asking::Dice { .. } => "dice",
            Asking::SaveBonus(_) => "bonus",
            _ => "choice",
        };
        let who = question.who.as_ref().map(|who| who.name.to_string());
        Self {
            who,
            about: question.about.to_string(),
            kind,
            stamp,
            text: rollwright_script::ask(question),
        }
    }
}
