//! What holds after every command of long, random, seeded games.
//!
//! `ROLLWRIGHT_GAMES=500` plays more of them, and `--nocapture` shows how far they reach.

mod amending;
mod dealer;

use std::collections::BTreeMap;

use dealer::Dealer;
use rollwright_rules::content::{Rule, Shelves};
use rollwright_rules::words::{Ability, Check, Condition, Skill, Word};
use rollwright_rules::{
    Breakdown, Combatant, Command, Event, Host, Input, Life, Place, Played, Record, Session, Table,
    Throw, execute,
};
use rollwright_script::{Audience, Game, Statement, lines, parse};

const GAMES: u64 = 18;
const LINES: usize = 250;
const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scenarios/files");

#[test]
fn random_games_keep_every_invariant() {
    let games = std::env::var("ROLLWRIGHT_GAMES").map_or(GAMES, |it| it.parse().expect("a number"));
    let mut reach = BTreeMap::new();
    for seed in 0..games {
        let mut record = Transcript { seed, lines: Vec::new() };
        play(&mut record, &mut |what| *reach.entry(what).or_insert(0_u64) += 1);
    }
    let share = 100 * reach["accepted"] / (games * LINES as u64);
    println!("{share}% of lines accepted; {reach:?}");
    assert!(share >= 75, "only {share}% of the lines were accepted");
    for state in [
        "refused",
        "undone",
        "paused",
        "dying",
        "dead",
        "sustained",
        "summoned",
        "transformed",
        "removed",
        "guard turned",
    ] {
        assert!(reach.contains_key(state), "no game reached the state: {state}");
    }
}

/// Prints a failed game as a script for `rollwright run`.
struct Transcript {
    seed: u64,
    lines: Vec<String>,
}

impl Drop for Transcript {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("# --seed {}\n{}", self.seed, self.lines.join("\n"));
        }
    }
}

fn play(record: &mut Transcript, reach: &mut dyn FnMut(&'static str)) {
    let (mut game, mut dealer) =
        (Game::seeded(record.seed).in_folder(FILES), Dealer::new(record.seed));
    let (mut done, mut undone) = (Vec::<Table>::new(), Vec::<Table>::new());
    let mut afresh = Table::new();
    for _ in 0..LINES {
        let line = dealer.line(&game);
        record.lines.push(line.clone());
        let (before, paused) = (game.session().table().clone(), game.session().paused().cloned());
        let input = match parse(&line, &game.context()) {
            Ok(Statement::Request(request)) => Some(request.input),
            Ok(Statement::Import { .. } | Statement::Reimport { .. }) => None,
            other => panic!("the line is no command: {other:?}"),
        };
        if let Some(Input::Command(command)) = &input {
            a_silent_twin_plays_alike(game.session(), &afresh, command);
        }
        let result = game.play(&line);
        let (session, table) = (game.session(), game.session().table());
        let Ok(told) = result else {
            assert!(
                *table == before && session.paused() == paused.as_ref(),
                "a refusal changed something"
            );
            record.lines.pop();
            record.lines.push(format!("# refused: {line}"));
            reach("refused");
            continue;
        };
        reach("accepted");
        is_sound(table, &before, session.shelves(), reach);
        afresh = Table::from_records(session.library(), table.records());
        nothing_is_stale(table, &afresh);
        if has_a_guard_turned(&before, table) {
            reach("guard turned");
        }
        match input {
            _ if session.paused().is_some() => {
                assert!(*table == before, "a paused command changed the table");
                reach("paused");
            }
            Some(Input::Undo) if paused.is_some() => {
                assert!(*table == before, "cancelling changed the table")
            }
            Some(Input::Undo) => {
                assert!(is_same(table, &done.pop().expect("something done")), "undo is not exact");
                undone.push(before);
                reach("undone");
            }
            Some(Input::Redo) => {
                assert!(
                    is_same(table, &undone.pop().expect("something undone")),
                    "redo is not exact"
                );
                done.push(before);
            }
            input => {
                if let Some(Input::Command(Command::Remove(_) | Command::Damage { .. })) = input {
                    other_effects_outlast_their_source(&before, table, &told.events);
                    reach("removed");
                }
                done.push(before);
                undone.clear();
            }
        }
        told.events.iter().for_each(explains_itself);
        if table.combatants().iter().any(|it| it.hidden) {
            players_hear_of_no_lurker(told.events);
        }
    }
    let table = game.session().table();
    let saved = serde_json::to_string(&table.records().collect::<Vec<_>>()).expect("it serializes");
    let records: Vec<Record> = serde_json::from_str(&saved).expect("it reads back");
    let loaded = Table::from_records(game.session().library(), records);
    assert!(loaded == *table, "the table is not what was saved");
    nothing_is_stale(table, &loaded);
}

fn nothing_is_stale(table: &Table, afresh: &Table) {
    let status = |it: &Combatant| (rules(it), it.conditions(), it.immunities(), it.scores());
    for (kept, afresh) in table.combatants().iter().zip(afresh.combatants()) {
        assert!(kept.profile() == afresh.profile(), "{} has a stale profile", kept.name);
        assert_eq!(status(kept), status(afresh), "{} has a stale status", kept.name);
        assert_eq!(numbers(kept), numbers(afresh), "{} has stale numbers", kept.name);
    }
}

fn rules(it: &Combatant) -> Vec<Rule> {
    Rule::ALL.iter().copied().filter(|rule| it.follows(*rule)).collect()
}

/// Whether someone's rules have changed although its chips and features have not.
fn has_a_guard_turned(before: &Table, after: &Table) -> bool {
    let pairs = after.combatants().iter().filter_map(|new| Some((before.combatant(new.id)?, new)));
    pairs.filter(|(old, new)| old.life.is_up() && new.life.is_up()).any(|(old, new)| {
        (&old.chips, old.exhaustion) == (&new.chips, new.exhaustion)
            && rules(old) != rules(new)
            && old.profile() == new.profile()
    })
}

/// The id counter is left out, since undo never gives an id back.
fn is_same(one: &Table, other: &Table) -> bool {
    let state = |table: &Table| {
        table.records().filter(|it| !matches!(it, Record::Issued(_))).collect::<Vec<_>>()
    };
    state(one) == state(other)
}

fn is_sound(
    table: &Table,
    before: &Table,
    shelves: Shelves<'_>,
    reach: &mut dyn FnMut(&'static str),
) {
    let all = table.combatants();
    let is_held = |cast| {
        all.iter().any(|it| it.concentration.as_ref().is_some_and(|spell| spell.cast == cast))
    };
    for it in all {
        let name = &it.name;
        assert!(
            (0..=it.max_hp()).contains(&it.hp()),
            "{name} has {} of {} HP",
            it.hp(),
            it.max_hp()
        );
        if matches!(it.life, Life::Dying { .. } | Life::Stable) {
            assert!(
                it.hp() == 0 && it.conditions().contains(Condition::Unconscious),
                "{name} is dying and awake"
            );
            reach("dying");
        }
        assert!(it.concentration.is_none() || it.can_act(), "{name} concentrates and cannot act");
        for chip in it.chips.iter().filter(|chip| chip.sustained) {
            assert!(is_held(chip.cast), "{} on {name} outlives its concentration", chip.name);
            reach("sustained");
        }
        if let Some(cast) = it.bond.as_ref().and_then(|bond| bond.sustained_by) {
            assert!(is_held(cast), "{name} outlives its summoning");
            reach("summoned");
        }
        for cast in it.temp_hp.cast.into_iter().chain(it.form.as_ref().map(|form| form.cast)) {
            assert!(
                it.chips.iter().any(|chip| chip.cast == cast),
                "{name} keeps what a lost chip gave"
            );
        }
        for chip in &it.chips {
            let waits_for = chip.until.as_ref().map(|until| until.turn_of);
            let will_come = |id| table.fight().is_some_and(|fight| fight.initiative(id).is_some());
            assert!(
                waits_for.is_none_or(will_come),
                "{} on {name} waits for a turn that never comes",
                chip.name
            );
        }
        assert!(
            table.fight().is_none_or(|fight| fight.initiative(it.id).is_some() != it.away),
            "{name} has no turn, or has one while away"
        );
        if before.combatant(it.id) != Some(it) {
            assert_eq!(it.problems(shelves), [], "{name} could not be loaded from a file");
            numbers(it).iter().for_each(adds_up);
        }
        it.life.is_dead().then(|| reach("dead"));
        it.form.is_some().then(|| reach("transformed"));
    }
    if let Some(fight) = table.fight() {
        let (now, next) = (&fight.order, fight.next_order());
        let is_kept = |place: &Place| next.iter().any(|other| other.is(place));
        assert!(now.len() == next.len() && now.iter().all(is_kept), "a round has other places");
    }
    assert_eq!(table.fight().is_some(), table.active().is_some(), "a fight has nobody's turn");
}

fn numbers(it: &Combatant) -> Vec<Breakdown> {
    let mut numbers =
        vec![it.armor_class(), it.speed(), it.max_hp_breakdown(), it.passive(Skill::Perception)];
    numbers.extend(Ability::ALL.iter().map(|ability| it.save(*ability).bonus));
    numbers.extend(
        [Skill::Stealth, Skill::Athletics].map(|skill| it.check(Check::Skill(skill)).bonus),
    );
    assert_eq!(it.max_hp(), numbers[2].total);
    numbers
}

fn adds_up(number: &Breakdown) {
    let sum: i32 = number.parts.iter().filter(|part| part.counts).map(|part| part.value).sum();
    assert_eq!(sum, number.total, "{number:?}");
}

fn explains_itself(event: &Event) {
    match event {
        Event::Tested { roll, .. } => {
            [&roll.test.bonus, &roll.adjusted].into_iter().chain(&roll.dc).for_each(adds_up);
            let riders = roll.test.riders.iter().zip(&roll.riders);
            let riders: i32 = riders
                .map(|(rider, faces)| rider.count.signum() * i32::from(faces.iter().sum::<u16>()))
                .sum();
            let added = roll.test.bonus.total + riders + roll.adjusted.total;
            let total = roll.natural.map(|natural| roll.test.counted(natural) + added);
            assert!(total == roll.total || (roll.called && total.is_none()), "{roll:?}");
        }
        Event::Damaged { wounds, taken, .. } => {
            wounds.iter().for_each(|wound| adds_up(&wound.amount.bonus));
            assert_eq!(wounds.iter().map(|wound| wound.taken).sum::<i32>(), *taken);
        }
        Event::Healed { amount, extras, .. } => {
            [&amount.bonus, extras].into_iter().for_each(adds_up)
        }
        _ => {}
    }
}

/// A timed chip that needs no concentration and no grip keeps its time when its source falls or
/// leaves, unless its own holder was hurt or a turn passed.
fn other_effects_outlast_their_source(before: &Table, after: &Table, events: &[Event]) {
    if before.active().map(|it| it.id) != after.active().map(|it| it.id)
        || before.clock() != after.clock()
    {
        return;
    }
    for old in before.combatants() {
        let is_hurt =
            events.iter().any(|it| matches!(it, Event::Damaged { who, .. } if who.id == old.id));
        let Some(new) = after.combatant(old.id).filter(|_| !is_hurt) else { continue };
        for chip in &old.chips {
            let is_gripped =
                chip.effect.held || chip.effect.conditions.contains(&Condition::Grappled);
            if chip.rounds_left.is_some() && !chip.sustained && !is_gripped {
                assert!(new.chips.contains(chip), "{} lost {}", old.name, chip.name);
            }
        }
    }
}

fn players_hear_of_no_lurker(events: Vec<Event>) {
    let played = serde_json::json!({ "command": Command::Next, "events": events, "secret": false });
    let played: Played = serde_json::from_value(played).expect("events read back");
    for line in lines(&played, Audience::Players) {
        assert!(!line.to_string().contains("Lurker"), "the players are told: {line}");
    }
}

/// Rolls a fixed run of faces, and declines every offer.
struct Counter {
    next: u16,
    listens: bool,
}

impl Host for Counter {
    fn roll(&mut self, throw: &Throw<'_>, faces: &mut [u16]) -> Option<()> {
        faces.fill_with(|| {
            self.next = self.next.wrapping_add(7);
            1 + self.next % throw.sides
        });
        Some(())
    }

    fn listens(&self) -> bool {
        self.listens
    }
}

/// A forecast builds no explanations, and a table that is just loaded has nothing kept at hand.
/// Neither may change how a command goes.
fn a_silent_twin_plays_alike(session: &Session, afresh: &Table, command: &Command) {
    let [loud, quiet] = [(session.table(), true), (afresh, false)].map(|(table, listens)| {
        let (mut table, mut host) = (table.clone(), Counter { next: 9, listens });
        execute(session.library(), &mut table, command, &mut host).map(|()| (table, host.next))
    });
    assert!(loud == quiet, "a silent host on a fresh table gets another result");
}
