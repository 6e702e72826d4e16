//! Events into sentences, for the GM or for the players.

mod amended;
mod given;
mod label;
mod mobs;
mod question;
mod rolls;
mod sheets;
mod states;
mod table;
mod wounds;

use std::fmt;

use rollwright_rules::{Command, Edit, Event, Played, Viewer, Who};
use serde::{Deserialize, Serialize};

pub use amended::{Passage, passages};
pub use label::label;
pub use question::ask;
pub use rolls::{parts, slants};
pub use states::spared;

/// Whom a sentence is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Audience {
    /// Hears everything.
    Gm,
    /// Hear none of a foe's numbers, and nothing of a hidden creature or a secret command.
    Players,
}

impl Audience {
    /// Who judges what it hears.
    fn viewer(self) -> Viewer {
        match self {
            Self::Gm => Viewer::GM,
            Self::Players => Viewer::SPECTATOR,
        }
    }

    /// Whether a combatant exists for this audience.
    pub fn sees(self, who: &Who) -> bool {
        self.viewer().sees(who)
    }

    /// Whether it may hear a combatant's numbers.
    pub fn knows(self, who: &Who) -> bool {
        self.viewer().knows(who)
    }
}

/// One line of the log.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// What kind of news it is.
    pub tone: Tone,
    /// What happened.
    pub text: String,
    /// The parts of its numbers. May be empty.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
}

/// The kinds of [`Line`], for a page to tell apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Tone {
    /// Anything else.
    #[default]
    Plain,
    /// A hit or a success.
    Success,
    /// A miss or a failure.
    Failure,
    /// A critical hit.
    Critical,
    /// Damage.
    Harm,
    /// Healing.
    Healing,
    /// Someone falls or dies.
    Grave,
    /// Something that is left to the GM.
    Note,
    /// A turn starts.
    Turn,
    /// A fight, a round or a rest starts or ends.
    Heading,
}

impl Line {
    /// A line with no detail.
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { tone, text: text.into(), detail: String::new() }
    }

    pub(crate) fn plain(text: impl Into<String>) -> Self {
        Self::new(Tone::Plain, text)
    }

    fn with(self, details: impl IntoIterator<Item = String>) -> Self {
        let details: Vec<_> = details.into_iter().filter(|it| !it.is_empty()).collect();
        Self { detail: details.join("; "), ..self }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        if self.detail.is_empty() { Ok(()) } else { write!(f, " ({})", self.detail) }
    }
}

/// What an audience is told of a command.
pub fn lines(played: &Played, audience: Audience) -> Vec<Line> {
    lines_for(played, &audience.viewer())
}

/// What a viewer is told of a command. An amendment opens with one line, and goes on with its
/// [`passages`].
pub fn lines_for(played: &Played, viewer: &Viewer) -> Vec<Line> {
    if played.secret && !viewer.is_gm() {
        return Vec::new();
    }
    let again = passages(played, viewer).into_iter().flat_map(|passage| passage.lines);
    amended::heading(played, viewer)
        .into_iter()
        .chain(again)
        .chain(own_lines(played, viewer))
        .collect()
}

fn own_lines(played: &Played, viewer: &Viewer) -> Vec<Line> {
    lines_by_event(played, viewer).into_iter().flatten().collect()
}

/// What a viewer is told of each event of a command, if anything. Unlike the [`Audience::Players`],
/// a player hears of their own characters while those are hidden.
pub fn lines_by_event(played: &Played, viewer: &Viewer) -> Vec<Option<Line>> {
    let mut events = viewer.witness(played);
    fold_turns(played, &mut events);
    leave_out_keeping(played, &mut events);
    let mut lines: Vec<_> = events.iter().map(|event| word(event.as_ref()?, viewer)).collect();
    mobs::fold_comings(&events, &mut lines);
    lines
}

/// A mob's turns are one to the reader, so only the turn that follows them is told.
fn fold_turns(played: &Played, witnessed: &mut [Option<Event>]) {
    let told = match played.command {
        Command::MobAttack { .. } => 0,
        Command::NextGroup => 1,
        _ => return,
    };
    let turns = (played.events.iter().zip(witnessed)).filter(|(event, _)| {
        matches!(event, Event::TurnStarted { .. } | Event::TurnResumed { .. })
    });
    turns.rev().skip(told).for_each(|(_, event)| *event = None);
}

/// That a ruling was also kept is no part of the story, unless it took another entry's place.
fn leave_out_keeping(played: &Played, witnessed: &mut [Option<Event>]) {
    if !matches!(&played.command, Command::Improvise(ruling) if !ruling.targets.is_empty()) {
        return;
    }
    for event in witnessed {
        event.take_if(|event| {
            matches!(
                event,
                Event::EntrySaved { replaced: None, .. }
                    | Event::Edited { edit: Edit::Sheet(_) | Edit::StatBlock(_), .. }
            )
        });
    }
}

/// What an audience is told of one event, such as one of a forecast's sample fight.
pub fn event_line(event: &Event, audience: Audience) -> Option<Line> {
    let viewer = audience.viewer();
    word(&viewer.events(std::slice::from_ref(event)).pop()??, &viewer)
}

/// The event holds no secret by now. The viewer only tells which of its numbers are blanks.
fn word(event: &Event, viewer: &Viewer) -> Option<Line> {
    rolls::line(event)
        .or_else(|| wounds::line(event, viewer))
        .or_else(|| states::line(event))
        .or_else(|| given::line(event))
        .or_else(|| amended::line(event))
        .or_else(|| table::line(event, viewer))
}

/// `A, B and C`, with each named once.
fn names<'a>(those: impl IntoIterator<Item = &'a Who>) -> String {
    let mut names: Vec<&str> = Vec::new();
    for who in those {
        if !names.contains(&who.name.as_str()) {
            names.push(&who.name);
        }
    }
    listed(&names)
}

/// `A, B and C`.
pub fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// ` from Bless`, or nothing if there is no name.
fn clause(word: &str, name: &str) -> String {
    if name.is_empty() { String::new() } else { format!(" {word} {name}") }
}

/// `1 round`, `2 rounds`.
pub(crate) fn counted(count: impl fmt::Display, what: &str) -> String {
    let count = count.to_string();
    format!("{count} {what}{}", if count == "1" { "" } else { "s" })
}
