//! Exact odds and forecasts, on tables that scripts set up.

mod every_face;
mod odds;
mod planning;
mod runs;
mod series;
mod tactics;

use std::sync::Arc;

use rollwright_forecast::{Forecast, Forecaster, Progress, Settings, Tactics};
use rollwright_library::builtin;
use rollwright_rules::Table;
use rollwright_script::Game;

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
