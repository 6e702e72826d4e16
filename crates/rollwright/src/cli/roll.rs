//! `rollwright roll`: free dice.

use std::io::Write;
use std::process::ExitCode;

use clap::Args;

use super::scripts;

/// Roll dice
#[derive(Args)]
#[command(
    after_help = "Examples:\n  rollwright roll 2d6+3\n  rollwright roll 4d6kh3\n  rollwright roll 1d20+5 adv"
)]
pub(super) struct Roll {
    /// The dice, then `adv` or `dis` if wanted
    #[arg(required = true, value_name = "EXPR", allow_negative_numbers = true)]
    words: Vec<String>,
    /// Make the dice repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Roll {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        for line in scripts::game(self.seed)?.play(&format!("roll {}", self.words.join(" ")))?.lines
        {
            writeln!(std::io::stdout(), "{}", line.text.trim_start_matches("The GM rolls "))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
