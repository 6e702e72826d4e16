//! What a request was made for. People tap late, and twice, and on a page that is a moment old: if
//! what they saw has moved on, the request is refused.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use rollwright_rules::stored::ToJson;
use rollwright_rules::{CombatantId, Input, Key, Paused, Prompt, Question, Table, Viewer, prompts};
use serde::{Deserialize, Serialize};

use super::{Denial, Snapshot, View};

/// What the sender of a request saw. Each stamp is an opaque text from a [`View`], and one
/// that is left out is not checked.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MadeFor {
    /// From [`View::campaign_stamp`].
    pub campaign: Option<String>,
    /// From [`View::turn_stamp`].
    pub turn: Option<String>,
    /// From [`View::questions`].
    pub question: Option<String>,
    /// From [`View::history_stamp`].
    pub history: Option<String>,
    /// From [`View::version_of`].
    pub version: Option<(Key, String)>,
    /// The prompt that it follows.
    pub prompt: Option<Prompt>,
}

impl MadeFor {
    /// For the entry or the sheet as it was when `version` was taken.
    pub fn version(key: Key, version: impl Into<String>) -> Self {
        Self { version: Some((key, version.into())), ..Self::default() }
    }

    /// Refuses anything at all that was meant for another campaign.
    pub(super) fn check_campaign(&self, now: &Snapshot) -> Result<(), Denial> {
        if self.campaign.as_ref().is_some_and(|campaign| *campaign != now.campaign_stamp) {
            return moved_on("that was meant for another campaign");
        }
        Ok(())
    }

    /// Refuses a command whose sender saw something other than `now`.
    pub(super) fn check(&self, now: &View) -> Result<(), Denial> {
        if self.turn.as_ref().is_some_and(|turn| *turn != now.turn_stamp) {
            return match (now.table.fight(), now.table.active()) {
                (_, Some(it)) => moved_on(&format!("the turn has passed to {}", it.name)),
                (Some(_), None) => moved_on("the turn has passed"),
                (None, None) => moved_on("time has passed since"),
            };
        }
        if let Some(question) = &self.question
            && !now.questions.iter().any(|(_, open)| open == question)
        {
            return moved_on("that question is no longer open");
        }
        if self
            .history
            .as_ref()
            .zip(now.history_stamp.as_ref())
            .is_some_and(|(then, now)| then != now)
        {
            return moved_on("something else has happened since");
        }
        if let Some((key, version)) = &self.version
            && *version != now.version_of(key)
        {
            return moved_on("it has just been changed somewhere else");
        }
        if let Some(prompt) = &self.prompt
            && !now.prompts().contains(prompt)
        {
            return moved_on("that is no longer due");
        }
        Ok(())
    }
}

fn moved_on(why: &str) -> Result<(), Denial> {
    Err(Denial::MovedOn(format!("{why}, so nothing was done")))
}

/// Counts what has been settled, so that two questions that read alike stamp apart.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    /// By whom each was about, and whether only the GM saw it: a player's stamp tells of no secret.
    questions: BTreeMap<(Option<CombatantId>, bool), u64>,
}

impl Tally {
    /// Notes a request that went through while `paused` was waiting.
    pub(super) fn count(&mut self, input: &Input, paused: Option<&Paused>) {
        let Some(paused) = paused else { return };
        let asked =
            paused.all().flat_map(|it| it.questions.iter().map(|question| asked(it, question)));
        for asked in asked {
            let is_closed = match input {
                Input::Answer { who, .. } => who.is_none() || *who == asked.0,
                Input::Undo => paused.next_to_cancel().is_some(),
                _ => false,
            };
            *self.questions.entry(asked).or_default() += u64::from(is_closed);
        }
    }
}

fn asked(paused: &Paused, question: &Question) -> (Option<CombatantId>, bool) {
    (question.who.as_ref().map(|who| who.id), paused.played.secret || question.is_for_gm())
}

/// `table` is the viewer's. To a player, a lair's turn is its owner's.
pub(super) fn turn_stamp(viewer: &Viewer, table: &Table) -> String {
    let fight = table.fight();
    let is_lair = viewer.is_gm() && fight.and_then(|it| it.active()).is_some_and(|it| it.lair);
    stamp((table.clock(), fight.map(|it| it.round), table.active().map(|it| it.id), is_lair))
}

impl Snapshot {
    /// Stands for an open question, as its viewer has it, for as long as it is open.
    pub(super) fn question_stamp(&self, question: &Question, turn_stamp: &str) -> String {
        let id = |question: &Question| question.who.as_ref().map(|who| who.id);
        let mut waiting = self.paused.iter().flat_map(Paused::all);
        let asking =
            waiting.find(|paused| paused.questions.iter().any(|it| id(it) == id(question)));
        let asked = asking.map(|paused| asked(paused, question));
        let before = asked.and_then(|asked| self.tally.questions.get(&asked)).unwrap_or(&0);
        stamp((asked, before, rollwright_script::ask(question), turn_stamp))
    }

    pub(super) fn history_stamp(&self) -> String {
        let waiting = self.paused.as_ref().map(Paused::to_json);
        stamp((self.recent.head, &self.undo, &self.redo, waiting))
    }
}

impl View {
    /// Stands for a homebrew entry, or a combatant's name and sheet, as it is now.
    pub fn version_of(&self, key: &Key) -> String {
        stamp(stored(&self.table, key))
    }

    /// What is due from those whom it acts for.
    pub fn prompts(&self) -> Vec<Prompt> {
        let mut prompts = prompts(&self.library, &self.table);
        prompts.retain(|prompt| self.viewer.controls(prompt.who()));
        prompts
    }
}

fn stored(table: &Table, key: &Key) -> Option<String> {
    match key {
        Key::Entry(kind, id) => Some(table.homebrew().entry(*kind, id)?.to_json()),
        Key::Combatant(id) => {
            let it = table.combatant(*id)?;
            Some(it.sheet.to_json() + &it.name)
        }
        _ => None,
    }
}

pub(super) fn stamp(of: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    of.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}
