//! `rollwright run`: lines on a table in memory.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::anyhow;
use clap::Args;
use rollwright_rules::stored::ToJson;
use rollwright_script::{Game, Told, VERBS};
use rustyline::error::ReadlineError;
use serde_json::json;

use super::scripts::{self, Script};

/// Play lines on a table in memory, and print the log
#[derive(Args)]
#[command(
    after_help = "Examples:\n  rollwright run fight.rw --seed 7\n  rollwright run -    A prompt; `help` lists the commands"
)]
pub(super) struct Run {
    /// A file of commands, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Make the dice repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print one JSON object for each command, with its log and events
    #[arg(long)]
    json: bool,
}

impl Run {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let mut game = scripts::game(self.seed)?;
        if self.file.as_os_str() == "-" && std::io::stdin().is_terminal() {
            return self.prompt(game);
        }
        let script = Script::read(&self.file)?;
        game = game.in_folder(script.folder());
        for (number, line) in (1..).zip(script.text.lines()) {
            let told =
                game.play(line).map_err(|error| anyhow!("{}:{number}: {error}", script.name))?;
            self.print(line, &told)?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn prompt(&self, mut game: Game) -> anyhow::Result<ExitCode> {
        let mut editor = rustyline::DefaultEditor::new()?;
        println!(
            "Try `example`, `add 4 goblins` and `fight start`. `help` lists the commands, and `quit` leaves."
        );
        loop {
            let line = match editor.readline("> ") {
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => {
                    return Ok(ExitCode::SUCCESS);
                }
                line => line?,
            };
            editor.add_history_entry(&line)?;
            match line.trim().to_lowercase().as_str() {
                "quit" | "exit" => return Ok(ExitCode::SUCCESS),
                "help" | "?" => {
                    for verb in VERBS {
                        println!("{:32} {}", format!("{} {}", verb.name, verb.usage), verb.summary);
                    }
                }
                _ => match game.play(&line) {
                    Ok(told) => self.print(&line, &told)?,
                    Err(error) => eprintln!("{error}"),
                },
            }
        }
    }

    fn print(&self, line: &str, told: &Told) -> std::io::Result<()> {
        let mut out = std::io::stdout().lock();
        let log: Vec<_> = told.lines.iter().map(ToString::to_string).collect();
        match self.json {
            _ if log.is_empty() && told.events.is_empty() => Ok(()),
            true => writeln!(
                out,
                "{}",
                json!({ "line": line.trim(), "log": log, "events": told.events.to_value() })
            ),
            false => log.iter().skip(told.retold).try_for_each(|line| writeln!(out, "{line}")),
        }
    }
}
