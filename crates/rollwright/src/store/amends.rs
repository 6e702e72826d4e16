//! Which lines of the log an amendment has replaced, and which can still be amended.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rollwright_rules::{Command, Played, Viewer, limits};
use rollwright_script::{Line, passages};
use serde::{Deserialize, Serialize};

/// Lines of the log that stand or fall together: one command's, or an amendment's own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Passage {
    /// The lines.
    pub lines: Arc<[Line]>,
    /// Whether an amendment has replaced them.
    pub is_struck: bool,
    /// For the GM, if their command can be amended: the step at which it was first played, and how
    /// many commands back it is now.
    pub amendable: Option<(i64, usize)>,
}

impl Passage {
    /// Its lines as text. Those that are struck out stand between tildes, as in Markdown.
    pub fn texts(&self, escape: impl Fn(&str) -> String) -> impl Iterator<Item = String> {
        let mark = if self.is_struck { "~~" } else { "" };
        self.lines.iter().map(move |line| format!("{mark}{}{mark}", escape(&line.to_string())))
    }
}

/// The commands that an amendment tells again, in the order of its lines after the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Amends {
    gm: Vec<Retold>,
    players: Vec<Retold>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Retold {
    /// The step at which it was first played.
    step: i64,
    lines: usize,
    struck: bool,
}

impl Amends {
    pub(super) fn of(step: i64, played: &Played) -> Option<Self> {
        let told_to = |viewer: &Viewer| {
            let retold = |it: rollwright_script::Passage| Retold {
                step: step - i64::try_from(it.steps_back).unwrap_or(step),
                lines: it.lines.len(),
                struck: it.is_struck,
            };
            passages(played, viewer).into_iter().map(retold).collect()
        };
        let both = || Self { gm: told_to(&Viewer::GM), players: told_to(&Viewer::SPECTATOR) };
        matches!(played.command, Command::Amend(_)).then(both)
    }
}

/// Cuts each of a viewer's entries, oldest first, into passages.
pub(super) fn cut(
    entries: impl DoubleEndedIterator<Item = (i64, Arc<[Line]>)>,
    amends: &BTreeMap<i64, &Amends>,
    head: i64,
    is_gm: bool,
) -> Vec<Vec<Passage>> {
    let gone = amends.values().flat_map(|it| &it.gm).filter(|it| it.struck).map(|it| it.step);
    let gone: BTreeSet<_> = gone.chain(amends.keys().copied()).collect();
    let standing = (1..=head).rev().filter(|step| !gone.contains(step));
    let backs: BTreeMap<_, _> = standing.zip(1..=limits::AMEND).filter(|_| is_gm).collect();
    let mut replaced = BTreeSet::new();
    let mut cut_one = |(step, lines): (i64, Arc<[Line]>)| {
        let mut passage = |step, lines| {
            let is_struck = !replaced.insert(step);
            let amendable = backs.get(&step).filter(|_| !is_struck).map(|back| (step, *back));
            Passage { lines, is_struck, amendable }
        };
        let Some(amends) = amends.get(&step) else { return vec![passage(step, lines)] };
        let mut rest = lines.iter().cloned();
        let own = |lines| Passage { lines, is_struck: false, amendable: None };
        let mut all = vec![own(rest.by_ref().take(1).collect())];
        for retold in if is_gm { &amends.gm } else { &amends.players } {
            all.push(passage(retold.step, rest.by_ref().take(retold.lines).collect()));
        }
        all.push(own(rest.collect()));
        all.retain(|passage| !passage.lines.is_empty());
        all
    };
    let mut all: Vec<_> = entries.rev().map(&mut cut_one).collect();
    all.reverse();
    all
}
