//! A seat's view as JSON.

use rollwright_rules::words::Word;
use rollwright_rules::{Asking, Combatant, Question, Table, TableRule};
use serde::Serialize;
use utoipa::ToSchema;

use crate::app::View;

/// How many commands' lines a view holds.
const LOG: usize = 20;

/// What a key may see of the table.
#[derive(Serialize, ToSchema)]
pub(super) struct TableView {
    /// The campaign's name.
    campaign: String,
    /// The campaign's rules: `2014` or `2024`.
    edition: &'static str,
    stamps: Stamps,
    /// In turn order during a fight.
    combatants: Vec<CombatantView>,
    /// Absent outside a fight.
    #[serde(skip_serializing_if = "Option::is_none")]
    fight: Option<FightView>,
    /// The table rules that are on.
    rules: Vec<&'static str>,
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
    /// Its own rules: `2014` or `2024`. Absent where its numbers are secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    edition: Option<&'static str>,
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
    /// `choice` or `ruling` (answer yes or no), `dice` or `total` (faces, a called result, or
    /// roll), `bonus` (a number), `confirm` (yes, or a called result) or `target` (a target, or no).
    kind: &'static str,
    /// The question as a sentence.
    text: String,
    /// An opaque text that an answer can send back as `question`.
    stamp: String,
}

impl TableView {
    pub(super) fn of(view: &View) -> Self {
        let table = &view.table;
        let mut seen: Vec<_> = table.combatants().iter().collect();
        if let Some(fight) = table.fight() {
            let place =
                |it: &Combatant| fight.order.iter().position(|at| at.who == it.id && !at.lair);
            seen.sort_by_cached_key(|it| place(it).unwrap_or(usize::MAX));
        }
        let (log, pending) = (&view.log, &view.pending);
        let passages = log[log.len().saturating_sub(LOG)..].iter().flatten();
        let pending = pending.iter().flat_map(|lines| lines.iter()).map(ToString::to_string);
        Self {
            campaign: view.campaign.clone(),
            edition: table.edition().key(),
            stamps: Stamps {
                campaign: view.campaign_stamp.clone(),
                turn: view.turn_stamp.clone(),
                history: view.history_stamp.clone(),
            },
            combatants: seen.into_iter().map(|it| CombatantView::of(it, view)).collect(),
            fight: table.fight().map(|fight| FightView {
                round: fight.round,
                turn: table.active().map(|it| it.name.to_string()),
            }),
            rules: TableRule::ALL.iter().filter(|it| table.rule(**it)).map(|it| it.key()).collect(),
            questions: view
                .questions
                .iter()
                .map(|(question, stamp)| QuestionView::of(question, stamp.clone()))
                .collect(),
            waiting_for: view.awaited.iter().map(ToString::to_string).collect(),
            log: passages.flat_map(|passage| passage.texts(str::to_owned)).chain(pending).collect(),
            undo: view.undo.clone(),
            trouble: view.trouble.as_ref().map(ToString::to_string),
            redo: view.redo.clone(),
        }
    }
}

impl CombatantView {
    fn of(it: &Combatant, view: &View) -> Self {
        Self {
            name: it.name.to_string(),
            side: it.side.key(),
            away: it.away,
            yours: view.viewer.controls(it.id),
            health: it.health().key(),
            chips: it.chips.iter().map(|chip| chip.name.to_string()).collect(),
            edition: view.knows(it).then(|| it.edition().key()),
            numbers: view.knows(it).then(|| Numbers::of(it, &view.table)),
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
            Asking::Ruling(_) | Asking::Amend => "ruling",
            Asking::Total => "total",
            Asking::Confirm { .. } => "confirm",
            Asking::Target { .. } => "target",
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
