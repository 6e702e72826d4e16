//! The log's sentences.

use rollwright_rules::Played;

/// A line of the log.
pub type Line = String;

/// Who reads the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// The GM.
    Gm,
    /// Everyone else.
    Players,
}

pub fn lines(played: &Played, audience: Audience) -> Vec<Line> {
    played.events.iter().filter(|_| audience == Audience::Gm).map(|it| format!("{it:?}")).collect()
}

pub fn label(played: &Played) -> String {
    format!("{:?}", played.command).chars().take_while(|it| it.is_alphabetic()).collect()
}
