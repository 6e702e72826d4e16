//! The speed of forecasts and of exact odds: `cargo bench -p rollwright-script --bench forecast`.
//!
//! Each figure is the best of several laps, since other work on the machine only ever slows one.

use std::error::Error;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use rollwright_forecast::{Forecaster, Progress, Settings, Tactics, odds};
use rollwright_library::builtin;
use rollwright_script::{Game, Statement, parse};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const PLAIN_FIGHT: &str = include_str!("../../../bench/plain-fight.rw");
const FULL_FIGHT: &str = include_str!("../../../bench/full-fight.rw");
const LAPS: usize = 9;
const RUNS: u64 = 20_000;

fn main() -> Result {
    // `cargo test --all-targets` runs this too, unoptimized and without the flag.
    if !std::env::args().any(|it| it == "--bench") {
        return Ok(());
    }
    if std::env::args().any(|it| it == "--lap") {
        return lap();
    }
    let (plain, full) = (forecaster(PLAIN_FIGHT)?, forecaster(FULL_FIGHT)?);
    memory(&full)?;
    let base = speed("plain fight, careless", &plain, Tactics::Careless, 1)?;
    let two = speed("plain fight, 2 threads", &plain, Tactics::Careless, 2)?;
    speed("plain fight, sensible", &plain, Tactics::Sensible, 1)?;
    let one_full = speed("full fight, sensible", &full, Tactics::Sensible, 1)?;
    let two_full = speed("full fight, 2 threads", &full, Tactics::Sensible, 2)?;
    println!("full against plain: {:.2}", one_full / base);
    println!("2 threads against 1: {:.2} plain, {:.2} full", two / base, two_full / one_full);

    let table = play(FULL_FIGHT)?.session().table().clone();
    let seconds = best(|| Ok(Forecaster::new(Arc::clone(builtin()), &table)?))?;
    println!("weighing the full fight's actions: {:.1} ms", seconds * 1e3);
    exact_odds()
}

/// One lap of the plain fight as JSON, for `bench/compare.sh`.
fn lap() -> Result {
    let (plain, started) = (forecaster(PLAIN_FIGHT)?, Instant::now());
    let it = plain.run(&settings(RUNS, Tactics::Careless, 1), &Progress::default())?;
    let rate = RUNS as f64 / started.elapsed().as_secs_f64();
    println!(
        "{}",
        serde_json::json!({ "rate": rate, "rounds": it.rounds.value, "wins": it.wins.value })
    );
    Ok(())
}

fn play(script: &str) -> Result<Game> {
    let mut game = Game::seeded(0);
    script.lines().try_for_each(|line| game.play(line).map(drop))?;
    Ok(game)
}

fn forecaster(script: &str) -> Result<Forecaster> {
    Ok(Forecaster::new(Arc::clone(builtin()), play(script)?.session().table())?)
}

fn settings(runs: u64, tactics: Tactics, threads: usize) -> Settings {
    let mut it = Settings::default();
    (it.runs, it.party, it.foes, it.threads) = (runs, tactics, tactics, threads);
    it
}

/// The seconds of the fastest lap.
fn best<T>(mut lap: impl FnMut() -> Result<T>) -> Result<f64> {
    (0..LAPS).try_fold(f64::INFINITY, |best, _| {
        let started = Instant::now();
        black_box(lap()?);
        Ok(best.min(started.elapsed().as_secs_f64()))
    })
}

/// Prints and returns fights a second.
fn speed(name: &str, forecaster: &Forecaster, tactics: Tactics, threads: usize) -> Result<f64> {
    let run = || Ok(forecaster.run(&settings(RUNS, tactics, threads), &Progress::default())?);
    let (rate, forecast) = (RUNS as f64 / best(run)?, run()?);
    let (rounds, turns) = (forecast.rounds.value, forecast.turns as f64 / RUNS as f64);
    println!("{name}: {rate:.0} fights a second, {rounds:.2} rounds, {turns:.1} turns");
    Ok(rate)
}

/// The peak of resident memory after more and more runs, where Linux tells it.
fn memory(forecaster: &Forecaster) -> Result {
    for runs in [2_000, 20_000, 200_000] {
        forecaster.run(&settings(runs, Tactics::Sensible, 2), &Progress::default())?;
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        println!("peak memory after {runs} full fights: {}", peak.map_or("unknown", str::trim));
    }
    Ok(())
}

fn exact_odds() -> Result {
    let game = play(
        "character Vex rogue:20 dex=20 race=lightfoot-halfling
        character Wren wizard:20 int=20 spells=bless,fireball,scorching-ray,meteor-swarm
        equip Vex rapier
        add tarrasque
        add ogre
        cast Wren bless Vex,Wren",
    )?;
    for line in [
        "save Vex dex dc=15",
        "attack Vex ogre rapier adv",
        "cast Wren fireball ogre",
        "cast Wren scorching-ray ogre level=9",
        "cast Wren meteor-swarm tarrasque",
    ] {
        let Statement::Odds(command) = parse(&format!("odds {line}"), &game.context())? else {
            return Err(format!("{line} has no odds").into());
        };
        let once = || odds(builtin(), game.session().table(), black_box(&command));
        let seconds =
            best(|| Ok((0..100).map(|_| once()).collect::<std::result::Result<Vec<_>, _>>()?))?;
        println!("odds {line}: {:.0} µs", seconds * 1e4);
    }
    Ok(())
}
