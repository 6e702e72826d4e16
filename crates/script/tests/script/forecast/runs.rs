//! Many fights: their statistics, seeds, limits and ends.

use std::collections::HashMap;
use std::sync::Arc;

use rollwright_forecast::{
    ForecastError, Forecaster, MOST_ROUNDS, MOST_RUNS, MOST_THREADS, Progress, Tactics,
};
use rollwright_library::builtin;
use rollwright_rules::Event;
use rollwright_rules::words::Side;

use super::{forecast, forecaster, settings, table};

const FULL_FIGHT: &str = include_str!("../../../../../bench/full-fight.rw");

/// Someone with a club, worked out here by the book and not by the engine.
#[derive(Clone, Copy)]
struct Duellist {
    ac: i32,
    hp: i32,
    strength: i32,
}

impl Duellist {
    fn seat(self, name: &str, side: &str) -> String {
        let (Self { ac, hp, .. }, score) = (self, 10 + 2 * self.strength);
        format!("creature {name} side={side} ac={ac} hp={hp} str={score}; equip {name} club")
    }

    /// Each amount that a hit can deal, with its chance.
    fn hits(self, foe: Self) -> Vec<(i32, f64)> {
        let plain = (2..20).filter(|d20| d20 + 2 + self.strength >= foe.ac).count() as f64 / 20.0;
        let once = (1..=4).map(|d4| (d4, plain / 4.0));
        let twice = (1..=4).flat_map(|one| (1..=4).map(move |two| (one + two, 0.05 / 16.0)));
        once.chain(twice).map(|(dice, chance)| (dice + self.strength, chance)).collect()
    }
}

/// That the hero wins when it moves first, and when the foe does.
fn wins(hero: Duellist, foe: Duellist, known: &mut HashMap<(i32, i32), [f64; 2]>) -> [f64; 2] {
    if hero.hp <= 0 || foe.hp <= 0 {
        return [f64::from(hero.hp > 0); 2];
    }
    if let Some(chances) = known.get(&(hero.hp, foe.hp)) {
        return *chances;
    }
    let (mut by_own, mut own_miss, mut by_theirs, mut their_miss) = (0.0, 1.0, 0.0, 1.0);
    for (damage, chance) in hero.hits(foe) {
        by_own += chance * wins(hero, Duellist { hp: foe.hp - damage, ..foe }, known)[1];
        own_miss -= chance;
    }
    for (damage, chance) in foe.hits(hero) {
        by_theirs += chance * wins(Duellist { hp: hero.hp - damage, ..hero }, foe, known)[0];
        their_miss -= chance;
    }
    let first = (by_own + own_miss * by_theirs) / (1.0 - own_miss * their_miss);
    *known.entry((hero.hp, foe.hp)).or_insert([first, by_theirs + their_miss * first])
}

#[test]
fn duels_match_their_exact_chances() {
    let duellist = |(ac, hp, strength)| Duellist { ac, hp, strength };
    let duels = [[(12, 6, 1), (12, 6, 1)], [(17, 5, 0), (9, 11, 2)], [(10, 1, 3), (25, 1, 0)]];
    for ([hero, foe], tactics) in duels.map(|it| it.map(duellist)).into_iter().zip(Tactics::ALL) {
        let [first, second] = wins(hero, foe, &mut HashMap::new());
        let seated = format!("{}; {}", hero.seat("Hero", "party"), foe.seat("Foe", "foes"));
        // Whoever was added first wins a tie, so the hero starts in 210 of 400 initiatives.
        for (start, exact) in
            [("", 0.525 * first + 0.475 * second), ("fight start Hero=1 Foe=2", second)]
        {
            let wins = forecast(&table(&format!("{seated}; {start}")), 3_000, *tactics).wins;
            let error = (exact * (1.0 - exact) / 3_000.0).sqrt();
            assert!((wins.value - exact).abs() < 3.5 * error, "{wins:?} against {exact}");
            assert!(((wins.high - wins.low) / (2.0 * 1.96 * error) - 1.0).abs() < 0.1, "{wins:?}");
        }
    }
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    // The dragon's first blow falls on another's turn, before it has chosen anyone.
    for script in [FULL_FIGHT, "example; add adult-black-dragon; fight start Rook=30"] {
        let forecaster = forecaster(&table(script));
        let run = |seed, threads| {
            let mut settings = settings(150, Tactics::Sensible);
            (settings.seed, settings.threads) = (seed, threads);
            forecaster.run(&settings, &Progress::default()).unwrap()
        };
        let alone = run(3, 1);
        assert_eq!(alone, run(3, 2));
        assert_eq!(alone, run(3, 5));
        assert_ne!(alone.rounds, run(4, 1).rounds);
    }
}

#[test]
fn the_samples_are_the_fights_that_were_counted() {
    let (table, settings) = (table(FULL_FIGHT), settings(20, Tactics::Ruthless));
    let forecaster = forecaster(&table);
    let events = (0..20).flat_map(|run| forecaster.sample(&settings, run));
    let turns = events.filter(|event| matches!(event, Event::TurnStarted { .. })).count();
    assert_eq!(turns as u64, forecaster.run(&settings, &Progress::default()).unwrap().turns);
}

#[test]
fn a_fight_that_nobody_can_win_is_a_stalemate() {
    let ghost =
        |name, side| format!("creature {name} side={side} immune=bludgeoning; equip {name} club");
    let table = table(&format!("{}; {}", ghost("One", "party"), ghost("Two", "foes")));
    for tactics in Tactics::ALL {
        let forecast = forecast(&table, 5, *tactics);
        assert_eq!((forecast.stalemate.value, forecast.wins.value), (1.0, 0.0));
        assert_eq!((forecast.wipe.value, forecast.rounds.value), (0.0, MOST_ROUNDS.into()));
    }
}

#[test]
fn a_running_fight_goes_on_from_its_wounds() {
    let fight = "character Rook fighter:3 str=16; equip Rook chain-mail,longsword; add ogre
        fight start Rook=20 Ogre=1";
    let wins = |wound| forecast(&table(&format!("{fight}; {wound}")), 200, Tactics::Sensible).wins;
    assert!(wins("set Ogre hp=1").low > 0.9);
    assert!(wins("set Rook hp=1").high < 0.2);
}

#[test]
fn settings_out_of_range_and_an_empty_side_are_refused() {
    let forecaster = forecaster(&table(FULL_FIGHT));
    for (runs, threads, error) in [
        (0, 1, ForecastError::Runs),
        (MOST_RUNS + 1, 1, ForecastError::Runs),
        (1, MOST_THREADS + 1, ForecastError::Threads),
    ] {
        let mut settings = settings(runs, Tactics::Careless);
        settings.threads = threads;
        assert_eq!(forecaster.run(&settings, &Progress::default()), Err(error));
    }
    for (script, side) in [
        ("add goblin", Side::Party),
        ("character Rook fighter:1; add goblin; damage goblin 9", Side::Foes),
    ] {
        let error = Forecaster::new(Arc::clone(builtin()), &table(script)).err();
        assert_eq!(error, Some(ForecastError::EmptySide(side)));
    }
}

#[test]
fn a_cancelled_forecast_reports_what_it_played() {
    let (forecaster, progress) = (forecaster(&table(FULL_FIGHT)), Progress::default());
    let mut settings = settings(MOST_RUNS, Tactics::Sensible);
    settings.threads = 2;
    let forecast = std::thread::scope(|scope| {
        let running = scope.spawn(|| forecaster.run(&settings, &progress).unwrap());
        while progress.played() == 0 && !running.is_finished() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        progress.cancel();
        running.join().unwrap()
    });
    assert!((1..MOST_RUNS).contains(&forecast.runs));
    assert_eq!(forecast.runs, progress.played());
    assert_eq!(forecast.ended_in_round.iter().sum::<u64>(), forecast.runs);
}

#[test]
fn the_neutral_and_those_who_are_away_change_no_forecast() {
    let duel = "build Rook fighter:3; add ogre";
    let crowd = format!("{duel}; add lich side=neutral; build Vex rogue:20; set Vex away=on");
    let [alone, watched] = [duel, &crowd].map(|it| forecast(&table(it), 50, Tactics::Sensible));
    assert_eq!(alone, watched);
}
