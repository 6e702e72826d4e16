//! What a request was made for. People tap late, and twice, and on a page that is a moment old: if
//! what they saw has moved on, the request is refused.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use rollwright_rules::{CombatantId, Input, Key, Paused, Prompt, Question, Table, prompts};
use serde::{Deserialize, Serialize};

use super::{Denial, Seat, Snapshot};

/// What the sender of a request saw. Each stamp is an opaque text from the [`Snapshot`], and one
/// that is left out is not checked.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MadeFor {
    /// From [`Snapshot::campaign_stamp`].
    pub campaign: Option<String>,
    /// From [`Snapshot::turn_stamp`].
    pub turn: Option<String>,
    /// From [`Snapshot::question_stamp`].
    pub question: Option<String>,
    /// From [`Snapshot::history_stamp`].
    pub history: Option<String>,
    /// From [`Snapshot::version_of`].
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
    pub(super) fn check(&self, now: &Snapshot, seat: &Seat) -> Result<(), Denial> {
        if self.turn.as_ref().is_some_and(|turn| *turn != now.turn_stamp(seat)) {
            return match (now.table.fight(), now.active(seat)) {
                (_, Some(it)) => moved_on(&format!("the turn has passed to {}", it.name)),
                (Some(_), None) => moved_on("the turn has passed"),
                (None, None) => moved_on("time has passed since"),
            };
        }
        if let Some(question) = &self.question
            && !now.questions(seat).iter().any(|open| now.question_stamp(seat, open) == *question)
        {
            return moved_on("that question is no longer open");
        }
        if seat.is_gm() && self.history.as_ref().is_some_and(|it| *it != now.history_stamp()) {
            return moved_on("something else has happened since");
        }
        if let Some((key, version)) = &self.version
            && *version != now.version_of(seat, key)
        {
            return moved_on("it has just been changed somewhere else");
        }
        if let Some(prompt) = &self.prompt
            && !now.prompts(seat).contains(prompt)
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
        for question in &paused.questions {
            let asked = asked(paused, question);
            let is_closed = match input {
                Input::Answer { who, .. } => who.is_none() || *who == asked.0,
                _ => true,
            };
            *self.questions.entry(asked).or_default() += u64::from(is_closed);
        }
    }
}

fn asked(paused: &Paused, question: &Question) -> (Option<CombatantId>, bool) {
    (question.who.as_ref().map(|who| who.id), paused.played.secret || question.is_for_gm())
}

impl Snapshot {
    /// Stands for the present turn as a seat knows it or, outside a fight, for the time.
    pub fn turn_stamp(&self, seat: &Seat) -> String {
        let fight = self.table.fight();
        let is_lair = seat.is_gm() && fight.and_then(|it| it.active()).is_some_and(|it| it.lair);
        let active = self.active(seat).map(|it| it.id);
        stamp((self.table.clock(), fight.map(|it| it.round), active, is_lair))
    }

    /// Stands for one of a seat's open questions, for as long as it is open.
    pub fn question_stamp(&self, seat: &Seat, question: &Question) -> String {
        let asked = self.paused.as_ref().map(|paused| asked(paused, question));
        let before = asked.and_then(|asked| self.tally.questions.get(&asked)).unwrap_or(&0);
        stamp((asked, before, rollwright_script::ask(question), self.turn_stamp(seat)))
    }

    /// Stands for what undo and redo would do. Only for the GM.
    pub fn history_stamp(&self) -> String {
        let waiting = serde_json::to_string(&self.paused).ok();
        stamp((self.recent.head, &self.undo, &self.redo, waiting))
    }

    /// Stands for a homebrew entry, or a combatant's name and sheet, as it is now.
    pub fn version_of(&self, seat: &Seat, key: &Key) -> String {
        stamp(stored(&self.table, seat, key))
    }

    /// What is due from those whom a seat controls.
    pub fn prompts(&self, seat: &Seat) -> Vec<Prompt> {
        let is_seen = |id| self.table.combatant(id).is_some_and(|it| seat.sees(it));
        let mut prompts = prompts(&self.library, &self.table);
        prompts.retain(|prompt| match prompt {
            Prompt::Action { on: Some(on), .. } if !is_seen(*on) => false,
            _ => seat.controls(&self.table, prompt.who()),
        });
        prompts
    }
}

fn stored(table: &Table, seat: &Seat, key: &Key) -> Option<String> {
    match key {
        Key::Entry(kind, id) if seat.is_gm() => {
            serde_json::to_string(table.homebrew().entry(*kind, id)?).ok()
        }
        Key::Combatant(id) => {
            let it = table.combatant(*id).filter(|it| seat.knows(it))?;
            serde_json::to_string(&(&it.name, &it.sheet)).ok()
        }
        _ => None,
    }
}

pub(super) fn stamp(of: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    of.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}
