//! Forecasting an encounter, tuning it, and a day of several.

use std::cell::Cell;
use std::sync::Arc;

use rollwright_forecast::{
    DayForecast, DayForecaster, Forecaster, Goal, Progress, Tactics, Tuning, tune,
};
use rollwright_library::builtin;
use rollwright_rules::Table;
use rollwright_rules::content::Band;
use rollwright_rules::words::Side;

use super::{settings, table};

const PAIR: &str = "character Rook fighter:3 str=16; equip Rook longsword,chain-mail
    character Wren wizard:3 int=16 spells=fire-bolt,magic-missile,scorching-ray";

fn encounter(table: &Table, bands: &[Band]) -> Forecaster {
    Forecaster::of_encounter(Arc::clone(builtin()), table, bands, &Progress::default())
        .expect("both sides stand")
}

fn tuned(bands: &[Band], goal: Goal) -> Tuning {
    let settings = settings(200, Tactics::Sensible);
    tune(builtin(), &table(PAIR), bands, goal, &settings, &Progress::default(), |_| {})
        .expect("it can be tuned")
}

fn day(table: &Table, fights: &[(&str, u32, bool)], threads: usize) -> DayForecast {
    let mut day = DayForecaster::new(Arc::clone(builtin()), table).expect("a party");
    for (creature, count, rests) in fights {
        day.add(&[Band::new(*creature, *count)], *rests, &Progress::default())
            .expect("both sides stand");
    }
    let mut settings = settings(150, Tactics::Sensible);
    settings.threads = threads;
    day.run(&settings, &Progress::default()).expect("the settings are in range")
}

#[test]
fn an_ally_that_is_at_the_table_counts_once() {
    let mut bands = [Band::new("ogre", 2), Band::new("guard", 2)];
    bands[1].side = Side::Party;
    let guards = |setup: &str| {
        let sample = encounter(&table(&format!("{PAIR}; {setup}")), &bands)
            .sample(&settings(1, Tactics::Sensible), 0);
        let log = format!("{sample:?}");
        (1..=5).filter(|number| log.contains(&format!("Guard {number}\""))).count()
    };
    assert_eq!(guards(""), 2);
    assert_eq!(guards("add guard count=2 side=party"), 2);
    assert_eq!(guards("add guard count=3 side=party"), 3);
    assert_eq!(guards("add guard count=2 side=party as=Hired; add guard count=2"), 2);
}

#[test]
fn what_is_offered_meets_the_goal_in_a_forecast_of_its_own() {
    let goal = Goal::new(0.5, 0.45).expect("both are chances");
    let mut guard = Band::new("guard", 1);
    guard.side = Side::Neutral;
    for start in [Band::new("goblin", 1), Band::new("orc", 9)] {
        let tuning = tuned(&[start, guard.clone()], goal);
        assert!(!tuning.offers.is_empty() && !tuning.is_met_already, "{tuning:?}");
        for offer in &tuning.offers {
            let own = encounter(&table(PAIR), &offer.bands)
                .run(&settings(200, Tactics::Sensible), &Progress::default());
            assert_eq!(own.as_ref(), Ok(&offer.forecast));
            assert!((0.4..=0.6).contains(&offer.forecast.anyone_drops.value), "{offer:?}");
            assert!(offer.forecast.wipe.value <= 0.45 && offer.bands.contains(&guard), "{offer:?}");
        }
    }
}

#[test]
fn a_goal_that_cannot_be_met_gets_the_nearest() {
    let goal = Goal::new(1.0, 0.0).expect("both are chances");
    let tuning = tuned(&[Band::new("wolf", 2)], goal);
    assert!(!tuning.offers.is_empty());
    assert!(
        tuning.offers.iter().all(|it| !goal.is_met_by(&it.forecast) && it.forecast.runs == 200)
    );
    assert_eq!([f64::NAN, -0.1, 1.1].map(|drops| Goal::new(drops, 0.0)), [None; 3]);
}

#[test]
fn a_cancelled_search_plays_nothing_more() {
    let (progress, goal) = (Progress::default(), Goal::new(0.5, 0.1).expect("both are chances"));
    let (settings, played) = (settings(200, Tactics::Sensible), Cell::new(None));
    let cancel = |_| {
        played.set(played.get().or(Some(progress.played())));
        progress.cancel();
    };
    let bands = [Band::new("wolf", 2)];
    let tuning = tune(builtin(), &table(PAIR), &bands, goal, &settings, &progress, cancel);
    assert!(tuning.expect("it had begun").offers.is_empty());
    assert_eq!(played.get(), Some(progress.played()));
}

#[test]
fn a_day_of_one_fight_is_that_fight() {
    let table = table(PAIR);
    let day = day(&table, &[("orc", 3, false)], 1);
    let alone = encounter(&table, &[Band::new("orc", 3)])
        .run(&settings(150, Tactics::Sensible), &Progress::default());
    let alone = alone.expect("the settings are in range");
    assert_eq!(day.fights[0].forecast, alone);
    assert_eq!(
        (day.wins, day.wipe, day.anyone_drops),
        (alone.wins, alone.wipe, alone.anyone_drops)
    );
}

#[test]
fn wounds_and_slots_are_carried_over_and_a_short_rest_gives_some_back() {
    let table = table(PAIR);
    let [tired, rested] =
        [false, true].map(|rests| day(&table, &[("orc", 2, false), ("orc", 2, rests)], 1));
    let ([first, second], [_, after_rest]) = (&tired.fights[..], &rested.fights[..]) else {
        panic!("two fights")
    };
    let (fresh, worn, mended) = (first.starts_with, second.starts_with, after_rest.starts_with);
    assert!(worn.hp < mended.hp && mended.hp < fresh.hp, "{fresh:?} {worn:?} {mended:?}");
    // Arcane Recovery.
    assert!(worn.slots < mended.slots && mended.slots <= fresh.slots, "{worn:?} {mended:?}");
    assert!(worn.hit_dice > mended.hit_dice, "{worn:?} {mended:?}");
    assert!(
        second.forecast.wipe.value > first.forecast.wipe.value
            && rested.wins.value > tired.wins.value
    );
    assert_eq!(second.reached, first.forecast.wins);
}

#[test]
fn a_death_is_counted_in_its_own_fight_and_lasts_the_day() {
    let table = table(
        "character Rook fighter:20 str=20; equip Rook greatsword,plate
        character Tim wizard:1 hp=1",
    );
    let day = day(&table, &[("mage", 2, false), ("frog", 1, true)], 1);
    let [first, second] = &day.fights[..] else { panic!("two fights") };
    assert!(first.forecast.anyone_dies.value > 0.3, "{day:?}");
    assert_eq!(second.forecast.anyone_dies.value, 0.0);
    assert_eq!(day.anyone_dies, first.forecast.anyone_dies);
    let survives = (1.0 - day.anyone_dies.value) / first.forecast.wins.value;
    assert!(second.starts_with.slots < 2.0 * survives + 1e-9, "{day:?}");
}

#[test]
fn a_day_is_the_same_on_any_number_of_threads() {
    let (table, fights) =
        (table(PAIR), [("wolf", 2, false), ("orc", 2, true), ("goblin", 3, false)]);
    assert_eq!(day(&table, &fights, 1), day(&table, &fights, 3));
}

#[test]
fn whoever_is_turned_to_stone_stays_so_and_is_lost_once() {
    let day = day(
        &table(&format!("{PAIR}; character Ace fighter:12 str=20; equip Ace greatsword")),
        &[("medusa", 1, false), ("frog", 1, true)],
        1,
    );
    let [first, second] = &day.fights[..] else { panic!("two fights") };
    assert!(first.forecast.anyone_out.value > 0.1, "{day:?}");
    assert_eq!(
        (day.anyone_out, second.forecast.anyone_out.value),
        (first.forecast.anyone_out, 0.0)
    );
    assert!(second.forecast.party.iter().any(|it| it.out.value > 0.0), "{day:?}");
}
