//! Rollwright's command language: lines into commands, events into sentences, and scenario files.
//!
//! ```
//! use rollwright_script::Game;
//!
//! let mut game = Game::seeded(7);
//! game.play("character Rook fighter:1 str=16")?;
//! game.play("equip Rook longsword")?;
//! game.play("add goblin")?;
//! let told = game.play("attack Rook goblin longsword d20=17 d8=2")?;
//! assert!(told.lines[1].text.starts_with("Goblin takes 5 slashing [2 +3]"));
//! # Ok::<(), rollwright_script::Error>(())
//! ```

pub mod adjusting;
mod complete;
pub mod describe;
mod error;
mod game;
mod log;
mod odds;
mod parse;
mod plural;
pub mod scenario;
pub mod search;
mod show;
mod verbs;
mod words;

pub use complete::{Completion, complete};
pub use error::Error;
pub use game::{Game, Told, decode};
pub use log::{
    Audience, Line, Passage, Tone, ask, event_line, label, lines, lines_by_event, lines_for,
    listed, parts, passages, slants, spared,
};
pub use odds::{left_out, odds_lines, outlook_line};
pub use parse::{Context, Statement, parse, parse_band, parse_damage, parse_options, parse_words};
pub use plural::plural;
pub use show::{chip_state, duration, percent, show, state};
pub use verbs::{VERBS, Verb};
pub use words::{MOST_CHARS, Words};
