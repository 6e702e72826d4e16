//! The command line: one file for each subcommand.

mod check;
mod completions;
mod export;
mod forecast;
mod import;
mod library;
mod roll;
mod run;
mod scripts;
mod serve;
mod signals;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::{Args, Parser, Subcommand};
use directories::ProjectDirs;

const EXAMPLES: &str = "\
Examples:
  rollwright                      Open the table in your browser
  rollwright --lan                The same, and let players join from their phones
  rollwright roll 4d6kh3          Roll dice
  rollwright run fight.rw         Play a file of commands and print the log
  rollwright forecast fight.rw    See how that fight tends to go
  rollwright library goblin       Search the library
  rollwright import monster.json  Add a file to the open campaign";

/// A D&D 5e table for the GM's laptop and the players' phones
#[derive(Parser)]
#[command(name = "rollwright", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Serve,
}

#[derive(Subcommand)]
enum Command {
    Serve(serve::Serve),
    Run(run::Run),
    Check(check::Check),
    Roll(roll::Roll),
    Forecast(forecast::Forecast),
    Import(import::Import),
    Export(export::Export),
    Library(library::Library),
    Completions(completions::Completions),
}

/// Runs the program with the arguments that it was started with.
pub fn main() -> ExitCode {
    let Cli { command, serve } = Cli::parse();
    let result = match command.unwrap_or(Command::Serve(serve)) {
        Command::Serve(it) => it.run(),
        Command::Run(it) => it.run(),
        Command::Check(it) => it.run(),
        Command::Roll(it) => it.run(),
        Command::Forecast(it) => it.run(),
        Command::Import(it) => it.run(),
        Command::Export(it) => it.run(),
        Command::Library(it) => it.run(),
        Command::Completions(it) => it.run(),
    };
    result.unwrap_or_else(|error| {
        // Whoever reads the output, such as `head`, has all that it wants.
        if error
            .downcast_ref()
            .is_some_and(|it: &std::io::Error| it.kind() == ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

/// The option that picks a data folder.
#[derive(Args)]
struct Data {
    /// The folder that campaigns are kept in [default: your system's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl Data {
    fn path(&self) -> anyhow::Result<PathBuf> {
        let usual = || Some(ProjectDirs::from("", "", "Rollwright")?.data_local_dir().to_owned());
        self.data.clone().or_else(usual).context("you have no home folder; name one with --data")
    }
}
