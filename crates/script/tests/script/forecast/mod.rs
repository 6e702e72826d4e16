//! Exact odds and forecasts, on tables that scripts set up.

mod every_face;
mod odds;
mod planning;
mod repertoire;
mod runs;
mod series;
mod sweeps;
mod tactics;
mod weak_spots;

use std::sync::Arc;

use rollwright_forecast::{Forecast, Forecaster, Progress, Settings, Tactics};
use rollwright_library::builtin;
use rollwright_rules::{Event, Table};
use rollwright_script::{Audience, Game, event_line};

/// The game after some lines, which `;` also separates.
fn game(script: &str) -> Game {
    let mut game = Game::seeded(1);
    for line in script.lines().filter(|it| !it.starts_with('#')).flat_map(|it| it.split(';')) {
        game.play(line).unwrap_or_else(|error| panic!("{line}: {error}"));
    }
    game
}

fn table(script: &str) -> Table {
    game(script).session().table().clone()
}

fn forecaster(table: &Table) -> Forecaster {
    Forecaster::new(Arc::clone(builtin()), table).expect("both sides stand")
}

fn settings(runs: u64, tactics: Tactics) -> Settings {
    let mut settings = Settings::default();
    (settings.runs, settings.threads, settings.party, settings.foes) = (runs, 1, tactics, tactics);
    settings
}

fn forecast(table: &Table, runs: u64, tactics: Tactics) -> Forecast {
    let forecast = forecaster(table).run(&settings(runs, tactics), &Progress::default());
    forecast.expect("the settings are in range")
}

/// The logs of the first few fights.
fn logs(table: &Table, tactics: Tactics) -> Vec<Vec<String>> {
    let forecaster = forecaster(table);
    let text = |event: &Event| Some(event_line(event, Audience::Gm)?.text);
    let log = |run| forecaster.sample(&settings(1, tactics), run).iter().filter_map(text).collect();
    (0..8).map(log).collect()
}

#[track_caller]
fn always_opens(script: &str, tactics: Tactics, words: &str) {
    let openings: Vec<_> =
        logs(&table(script), tactics).into_iter().map(|log| log[0].clone()).collect();
    assert!(openings.iter().all(|it| it.contains(words)), "{openings:#?}");
}

fn ever(script: &str, tactics: Tactics, words: &str) -> bool {
    logs(&table(script), tactics).concat().iter().any(|line| line.contains(words))
}
