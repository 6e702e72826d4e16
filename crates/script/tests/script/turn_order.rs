//! However the order is changed, a round has one turn for each.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rollwright_library::builtin;
use rollwright_rules::{CombatantId, Command, Event, Memory, Place, Purpose, Session};
use rollwright_script::Game;

const ROUNDS: u32 = 5;

/// Each creature is blinded with no hope, so that the end of its turn shows as a repeated save.
fn blind_fight(seed: u64) -> (Game, Vec<Event>) {
    let mut game = Game::seeded(seed);
    let setup = "character Seer wizard:20 int=30 hp=9000 spells=blindness-deafness; \
                 add goblin count=4; add wolf count=2; add ogre; \
                 cast Seer blindness-deafness foes level=8; fight start grouped";
    let told = setup.split(';').map(|line| game.play(line).expect(line)).last();
    (game, told.expect("a line").events)
}

fn any_line(game: &Game, random: &mut Xoshiro256PlusPlus) -> String {
    let table = game.session().table();
    let mut anyone = || table.combatants().choose(random).expect("someone").id.0;
    let (who, other, third) = (anyone(), anyone(), anyone());
    let active = table.active().expect("a fight").id.0;
    let side = ["after", "before"].choose(random).expect("a side");
    match random.random_range(0..12) {
        0..2 => format!("order @{who} {side}=@{other}"),
        2 => format!("order @{active} {side}=@{other}"),
        3 => format!("order @{who},@{third},@{active} {side}=@{other}"),
        4 => format!("order goblins {side}=@{other}"),
        5 => format!("set @{who} initiative={}", random.random_range(0..25)),
        6 => format!("set @{active} initiative={}", random.random_range(0..25)),
        7..9 => format!("use @{who} dash"),
        9 => "next group".to_owned(),
        _ => "next".to_owned(),
    }
}

#[test]
fn everyone_starts_and_ends_one_turn_in_each_round() {
    let (mut resumed, mut deferred) = (0, 0);
    for seed in 0..40 {
        let (mut game, mut events) = blind_fight(seed);
        let (mut random, mut lines) = (Xoshiro256PlusPlus::seed_from_u64(seed), Vec::new());
        while let Some(fight) = game.session().table().fight().filter(|it| it.round <= ROUNDS) {
            let is_ranked = |order: &[Place]| order.is_sorted_by(|a, b| a.count() >= b.count());
            assert!(is_ranked(&fight.order) && is_ranked(fight.next_order()), "{lines:?}");
            lines.push(any_line(&game, &mut random));
            events.extend(game.play(&lines[lines.len() - 1]).into_iter().flat_map(|it| it.events));
        }
        let expected: BTreeMap<CombatantId, String> = (game.session().table().combatants().iter())
            .map(|it| {
                (it.id, if it.character().is_some() { "start " } else { "start end " }.into())
            })
            .collect();
        let rounds = events.split(|event| matches!(event, Event::RoundStarted { .. }));
        for round in rounds.take(ROUNDS as usize) {
            let mut edges = BTreeMap::<CombatantId, String>::new();
            for event in round {
                let (who, edge) = match event {
                    Event::TurnStarted { who, .. } => (who, "start "),
                    Event::Tested { who, roll, .. } if matches!(roll.purpose, Purpose::Save(_)) => {
                        (who, "end ")
                    }
                    _ => continue,
                };
                edges.entry(who.id).or_default().push_str(edge);
            }
            assert_eq!(edges, expected, "seed {seed}: {lines:?}");
        }
        resumed += events.iter().filter(|it| matches!(it, Event::TurnResumed { .. })).count();
        deferred +=
            events.iter().filter(|it| matches!(it, Event::Moved { next_round: true, .. })).count();
    }
    assert!(resumed > 100 && deferred > 100, "{resumed} turns went on, {deferred} moves waited");
}

#[test]
fn an_imported_place_stands_on_the_count_of_the_same_combatant() {
    let played = |script: &str| {
        let mut game = Game::seeded(1);
        script.split(';').for_each(|line| drop(game.play(line).expect(line)));
        game.session().table().clone()
    };
    let moved = played(
        "character Rook fighter:1; add ogre; add wolf; fight start Rook=20 Ogre=12 Wolf=5; order Rook after=Ogre",
    );
    let mut session = Session::resume(
        Arc::clone(builtin()),
        played("add goblin count=4"),
        None,
        Memory::default(),
    );
    session.submit(Command::Import(moved.records().collect()), &mut |_| Some(1)).expect("it fits");
    let table = session.table();
    let counts =
        table.fight().expect("the fight comes too").order.iter().filter_map(|it| it.count_of);
    let names: Vec<_> = counts.map(|id| table.combatant(id).map(|it| it.name.as_str())).collect();
    assert_eq!(names, [Some("Ogre")]);
}
