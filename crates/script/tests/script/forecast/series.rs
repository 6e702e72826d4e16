//! The odds of a whole Multiattack and of a mob, against playing every face.

use std::sync::Arc;

use rollwright_forecast::{MOST_WAYS, odds, outlooks};
use rollwright_library::builtin;
use rollwright_rules::content::Creature;
use rollwright_rules::words::{Edition, Id, Side, Word};
use rollwright_rules::{Command, Refusal, Session, Table};
use serde_json::{Value, json};

use super::odds::{command, compare};
use super::table;

/// A table with the creature `Beast` in the library, after `setup`.
fn with_beast(mut beast: Value, setup: &str) -> Table {
    (beast["name"], beast["ac"], beast["hp"]) = (json!("Beast"), json!(10), json!(10));
    let creature: Creature = serde_json::from_value(beast).expect("a sound stat block");
    let mut session = Session::new(Arc::clone(builtin()));
    let dice = &mut |sides: u16| Some(sides.min(19));
    session.submit(Command::SaveEntry(creature.into()), dice).expect("a sound entry");
    for line in setup.split(';').filter(|line| !line.trim().is_empty()) {
        session.submit(command(session.table(), line), dice).expect(line);
    }
    session.table().clone()
}

fn attack(name: &str, damage: &str, hit: Value) -> Value {
    let attack = json!({ "kind": "melee", "bonus": 3, "damage": damage, "hit": hit });
    json!({ "name": name, "steps": [{ "attack": attack }] })
}

fn snare() -> Value {
    json!([{ "save": { "ability": "str", "dc": 12, "fail": [{ "apply": "restrained" }] } }])
}

/// Two claws and a bite. `traits` and what a claw's hit does are given.
fn mauler(traits: Value, claw: Value) -> Value {
    json!({
        "multiattack": ["2 claw, bite"],
        "traits": traits,
        "actions": [attack("Claw", "2 slashing", claw), attack("Bite", "1d2 piercing", json!([]))],
    })
}

#[test]
fn a_claw_that_restrains_helps_the_attacks_after_it() {
    for (hp, targets) in [(100, "One"), (5, "One"), (100, "One,Two"), (3, "Two,One")] {
        let setup = format!("add beast; creature One ac=13 hp={hp}; creature Two ac=9 hp=2");
        let table = with_beast(mauler(json!([]), snare()), &setup);
        compare(&table, &format!("use Beast multiattack {targets}"), false);
    }
}

#[test]
fn what_works_once_counts_for_one_attack_of_them_all() {
    let aim = json!([{ "name": "Aim", "once-per-turn": true, "modifiers": [{ "damage": "3" }] }]);
    for (setup, targets) in [
        ("", "One"),
        ("fight start Beast=30", "One"),
        ("fight start Beast=30", "Two,One"),
        ("character Mira cleric:1 spells=guiding-bolt; cast Mira guiding-bolt Two", "One,Two"),
    ] {
        let setup =
            format!("add beast; creature One ac=13 hp=7; creature Two ac=9 hp=100; {setup}");
        let table = with_beast(mauler(aim.clone(), json!([])), &setup);
        compare(&table, &format!("use Beast multiattack {targets}"), false);
    }
}

#[test]
fn an_attack_reads_the_wounds_of_those_before_it() {
    let finisher = json!({ "name": "Finisher", "modifiers": [{ "damage": "4", "when": { "other": { "bloodied": true } } }] });
    for (traits, target) in [
        (json!(["blood-frenzy"]), "creature Foe hp=6"),
        (json!(["blood-frenzy"]), "creature Foe hp=6; temp Foe 3"),
        (json!([finisher]), "creature Foe hp=8"),
        (json!([]), "add zombie as=Foe; set Foe hp=3"),
        (json!([]), "add boar as=Foe; set Foe hp=3"),
    ] {
        let table = with_beast(mauler(traits, json!([])), &format!("add beast; {target}"));
        compare(&table, "attack Beast Foe multiattack", false);
    }
}

#[test]
fn a_mob_passes_on_from_those_who_drop() {
    let beast = json!({ "actions": [attack("Bite", "1d2 piercing", snare())] });
    for (hp, fight) in [(100, ""), (2, ""), (2, "fight start grouped beast-1=30")] {
        let setup =
            format!("add beast count=3; creature One hp={hp}; creature Two ac=14 hp=3; {fight}");
        let table = with_beast(beast.clone(), &setup);
        compare(&table, "attack beast-1,beast-2,beast-3 One,Two bite", false);
    }
}

#[test]
fn a_mob_makes_whole_multiattacks_but_for_those_who_cannot_act() {
    let beast =
        json!({ "multiattack": ["2 claw"], "actions": [attack("Claw", "2 slashing", json!([]))] });
    let setup =
        "add beast count=3; creature One hp=2; creature Two hp=5; condition beast-2 +stunned";
    compare(&with_beast(beast, setup), "attack beast-1,beast-2,beast-3 One,Two multiattack", false);
}

#[test]
fn darts_are_shared_as_they_are_named() {
    let table =
        table("character Wren wizard:3 spells=magic-missile; creature One hp=6; creature Two hp=4");
    for targets in ["One,One,Two", "Two,One", "One,Two,Two,Two level=2"] {
        compare(&table, &format!("cast Wren magic-missile {targets}"), false);
    }
}

#[test]
fn a_multiattack_that_would_be_refused_has_no_odds() {
    let table = table("add owlbear; character Rook fighter:5; fight start Rook=30");
    let refusal = odds(builtin(), &table, &command(&table, "attack owlbear Rook multiattack"));
    assert!(matches!(refusal, Err(Refusal::OutOfTurn { .. })), "{refusal:?}");
}

#[test]
fn a_large_mob_has_odds_and_a_vast_one_is_refused() {
    let mob = |count: usize, targets: &str| {
        let party = "ABCDEFGH".chars().map(|name| format!("creature {name} hp=9 side=party;"));
        let table = table(&format!("{} add wolf count={count}", party.collect::<String>()));
        let who: Vec<_> = (1..=count).map(|number| format!("wolf-{number}")).collect();
        odds(
            builtin(),
            &table,
            &command(&table, &format!("attack {} {targets} bite", who.join(","))),
        )
    };
    let nine = mob(9, "A,B,C").expect("it has odds");
    assert!(nine.iter().all(|it| (0.7..1.0).contains(&it.drop)), "{nine:?}");
    let vast = mob(40, "A,B,C,D,E,F,G,H");
    assert!(matches!(vast, Err(Refusal::Limit { most: MOST_WAYS, .. })), "{vast:?}");
}

#[test]
fn every_built_in_multiattack_has_odds() {
    for edition in Edition::ALL {
        let creatures = builtin().shelves().in_campaign(*edition).all::<Creature>();
        for creature in creatures.filter(|it| !it.multiattack.is_empty()) {
            let mut session = Session::new(Arc::clone(builtin()));
            let seat = Command::Creature {
                creature: Arc::clone(creature),
                side: Side::Foes,
                hidden: false,
            };
            for command in [
                Command::Edition(*edition),
                command(session.table(), "creature Foe ac=12 hp=60 side=party"),
                seat,
            ] {
                session.submit(command, &mut |_| Some(1)).expect("a sound table");
            }
            let (table, name) = (session.table(), &creature.name);
            let [foe, it] = table.combatants() else { panic!("two are seated") };
            if it.multiattack(None).is_ok() {
                let (weapon, options) = (Id::new("multiattack"), Default::default());
                let whole = Command::Attack { who: it.id, target: foe.id, weapon, options };
                let all = outlooks(builtin(), table, &whole)
                    .unwrap_or_else(|why| panic!("{name}: {why}"));
                assert!(
                    all[0].odds.damage > 0.0 && all[0].odds.drop <= 1.0 + 1e-9,
                    "{name}: {all:?}"
                );
            }
        }
    }
}
