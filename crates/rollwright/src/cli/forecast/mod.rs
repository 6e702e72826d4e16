//! `rollwright forecast`.

mod report;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use rollwright_forecast::{
    ASSUMPTIONS, ForecastError, Forecaster, MOST_RUNS, Progress, Settings, Tactics,
};
use rollwright_script::{Audience, Game, Line, event_line};
use serde_json::{Value, json};

use super::scripts::Script;

/// The most fights that each pairing of tactics gets in the range.
const RANGE_RUNS: u64 = 500;

/// Play the fight that a script sets up many times, and say how it tends to go
#[derive(Args)]
#[command(after_help = "Examples:
  rollwright forecast fight.rw
  rollwright forecast fight.rw --foe-tactics ruthless --sample
  rollwright forecast fight.rw --runs 1000000 --json")]
pub(super) struct Forecast {
    /// A file of commands that seats both sides. A running fight goes on from where it stands
    file: PathBuf,
    /// How many fights to play
    #[arg(long, value_name = "N", default_value_t = Settings::default().runs)]
    #[arg(value_parser = value_parser!(u64).range(1..=MOST_RUNS))]
    runs: u64,
    /// The same seed gives the same forecast on any number of threads
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// How both sides fight
    #[arg(long, value_name = "NAME", default_value = "sensible", value_parser = tactics())]
    tactics: Tactics,
    /// How the foes fight, if not as the party does
    #[arg(long, value_name = "NAME", value_parser = tactics(), hide_possible_values = true)]
    foe_tactics: Option<Tactics>,
    /// Leave out the range across tactics
    #[arg(long)]
    no_range: bool,
    /// Also print the log of the first fight
    #[arg(long)]
    sample: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// All that is printed.
struct Findings {
    forecast: rollwright_forecast::Forecast,
    /// How long that forecast's fights took.
    seconds: f64,
    /// A shorter forecast for each of the party's tactics against each of the foes'.
    range: Vec<rollwright_forecast::Forecast>,
    sample: Vec<Line>,
}

fn tactics() -> impl TypedValueParser<Value = Tactics> {
    let names = Tactics::ALL.iter().map(|it| PossibleValue::new(it.name()).help(it.summary()));
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

impl Forecast {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let game = set_up(&Script::read(&self.file)?, self.seed)?;
        let session = game.session();
        let forecaster = Forecaster::new(Arc::clone(session.library()), session.table())?;
        let findings = self.find(&forecaster)?;
        let mut out = std::io::BufWriter::new(std::io::stdout().lock());
        if self.json {
            writeln!(out, "{:#}", findings.json())?;
        } else {
            report::write(&mut out, &findings)?;
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }

    fn find(&self, forecaster: &Forecaster) -> Result<Findings, ForecastError> {
        let settings = |runs, party, foes| {
            let mut it = Settings::default();
            (it.runs, it.seed, it.threads) = (runs, self.seed, self.threads.unwrap_or(0));
            (it.party, it.foes) = (party, foes);
            it
        };
        let asked = settings(self.runs, self.tactics, self.foe_tactics.unwrap_or(self.tactics));
        let all = if self.no_range { &[] } else { Tactics::ALL };
        let pairings: Vec<_> = (all.iter())
            .flat_map(|party| all.iter().map(move |foes| (*party, *foes)))
            .map(|(party, foes)| settings(self.runs.min(RANGE_RUNS), party, foes))
            .collect();
        let fights = asked.runs + pairings.iter().map(|it| it.runs).sum::<u64>();
        with_bar(fights, |progress| {
            let started = Instant::now();
            let forecast = forecaster.run(&asked, progress)?;
            let seconds = started.elapsed().as_secs_f64();
            let range = pairings.iter().map(|it| forecaster.run(it, progress));
            let sample = if self.sample { forecaster.sample(&asked, 0) } else { Vec::new() };
            let sample = sample.iter().filter_map(|it| event_line(it, Audience::Gm)).collect();
            Ok(Findings { forecast, seconds, range: range.collect::<Result<_, _>>()?, sample })
        })
    }
}

/// Plays the script, whose every line must go through.
fn set_up(script: &Script, seed: u64) -> anyhow::Result<Game> {
    let mut game = Game::seeded(seed).in_folder(script.folder());
    for (number, line) in (1..).zip(script.text.lines()) {
        game.play(line).with_context(|| format!("{}:{number}", script.name))?;
    }
    if let Some(question) = game.questions().next() {
        bail!("{} ends with a question open: {}", script.name, rollwright_script::ask(question));
    }
    Ok(game)
}

/// Runs `work` beside a progress bar, which shows only on a terminal.
fn with_bar<T>(fights: u64, work: impl FnOnce(&Progress) -> T) -> T {
    let style = ProgressStyle::with_template("{bar:40} {human_pos}/{human_len} fights, {eta} left");
    let bar = ProgressBar::new(fights).with_style(style.unwrap_or(ProgressStyle::default_bar()));
    let progress = &Progress::default();
    std::thread::scope(|scope| {
        let (_working, done) = channel::<()>();
        scope.spawn(move || {
            while done.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(progress.played());
            }
            bar.finish_and_clear();
        });
        work(progress)
    })
}

impl Findings {
    fn json(&self) -> Value {
        let pairing = |it: &rollwright_forecast::Forecast| {
            json!({
                "party_tactics": it.party_tactics,
                "foe_tactics": it.foe_tactics,
                "runs": it.runs,
                "wins": it.wins,
                "anyone_drops": it.anyone_drops,
                "anyone_dies": it.anyone_dies,
                "rounds": it.rounds,
            })
        };
        let mut json = json!(self.forecast);
        json["party_wins"] = json!(self.forecast.wins.value);
        json["mean_rounds"] = json!(self.forecast.rounds.value);
        json["seconds"] = json!(self.seconds);
        json["range"] = self.range.iter().map(pairing).collect();
        json["assumptions"] = json!(ASSUMPTIONS);
        json["sample"] = json!(self.sample);
        json
    }
}
