//! Exact odds against playing every face.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use rollwright_forecast::{MOST_PIPS, odds, outlooks};
use rollwright_library::builtin;
use rollwright_rules::words::Side;
use rollwright_rules::{Command, Input, Refusal, Session, Table};
use rollwright_script::{Context, Statement, parse};
use serde_json::json;

use super::{every_face, game, table};

pub(super) fn command(table: &Table, line: &str) -> Command {
    match parse(line, &Context::new(table, table.shelves(builtin()))) {
        Ok(Statement::Request(request)) if let Input::Command(command) = request.input.clone() => {
            command
        }
        other => panic!("{line}: {other:?}"),
    }
}

/// The mean counts every ray as if its target stayed up, so `falls_early` leaves the mean out.
pub(super) fn compare(table: &Table, line: &str, falls_early: bool) {
    let command = command(table, line);
    let all = outlooks(builtin(), table, &command).expect("it has odds");
    let targets: Vec<_> = all.iter().map(|it| it.odds.target).collect();
    assert!(!targets.is_empty());
    for (outlook, played) in all.iter().zip(every_face::count(table, &command, &targets)) {
        let exact = outlook.odds;
        let pairs = [
            (exact.hit.or(exact.success).unwrap_or(0.0), played.success),
            (exact.critical.unwrap_or(0.0), played.critical),
            (exact.drop, played.drop),
            if falls_early { (0.0, 0.0) } else { (exact.damage, played.damage) },
        ];
        assert!(pairs.iter().all(|(a, b)| (a - b).abs() < 1e-9), "{line}: {exact:?} {played:?}");
        if exact.drop == 0.0 {
            assert_eq!(outlook.effects.len(), played.chips.len(), "{line}: {outlook:?} {played:?}");
            for (name, chance) in &outlook.effects {
                assert!(
                    (chance - played.chips[name]).abs() < 1e-9,
                    "{line}: {outlook:?} {played:?}"
                );
            }
        }
    }
}

/// An archer whose three darts carry a once-a-turn extra, on its turn after `setup`.
fn volley(setup: &str) -> Table {
    let archer = json!({
        "name": "Archer", "ac": 10, "hp": 10,
        "traits": [{ "name": "Aim", "once-per-turn": true, "modifiers": [{ "damage": "1d2+2" }] }],
        "actions": [{ "name": "Darts", "targets": 2, "steps": [
            { "attack": { "kind": "ranged", "bonus": 3, "count": 3, "damage": "1 piercing" } },
        ] }, { "name": "Wild Dart", "steps": [
            { "attack": { "kind": "ranged", "bonus": 3, "damage": "1 piercing", "hit": [
                { "table": { "roll": "2d3", "rows": [
                    { "up-to": 2, "steps": [{ "damage": "1d4 fire" }] },
                    { "up-to": 4, "steps": [{ "save": { "ability": "con", "dc": 12, "fail": [{ "apply": "poisoned" }] } }] },
                    { "up-to": 5, "steps": [{ "apply": "poisoned" }, { "apply": "blinded" }] },
                ] } },
            ] } },
        ] }],
    });
    let creature = Arc::new(serde_json::from_value(archer).expect("a sound stat block"));
    let mut session = Session::new(Arc::clone(builtin()));
    let dice = &mut |sides: u16| Some(sides.min(19));
    let seat = Command::Creature { creature, side: Side::Party, hidden: false };
    session.submit(seat, dice).expect("a free name");
    for line in setup.split(';').filter(|line| !line.trim().is_empty()) {
        session.submit(command(session.table(), line), dice).expect(line);
    }
    session.table().clone()
}

fn one_of(words: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
    select(words)
}

const DEFENSES: &[&str] =
    &["", "resist=piercing", "vulnerable=fire", "immune=fire", "resist=fire vulnerable=fire"];
const BLESS: &str = "character Mira cleric:1 spells=bless,bane,guiding-bolt";

proptest! {
    #![proptest_config(Config {
        cases: 24,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_weapon_attack(
        hero in one_of(&[
            "rogue:1 dex=16",
            "rogue:1 race=lightfoot-halfling dex=6 str=6",
            "fighter:3 subclass=champion str=14",
            "fighter:1 race=half-orc",
        ]),
        (ac, hp, defense) in (5..26, 1..14, one_of(DEFENSES)),
        own in one_of(&["", "cast Mira bless Hero", "cast Mira bane Hero d20=1", "condition Hero +poisoned"]),
        theirs in one_of(&["", "temp Foe 3", "condition Foe +paralyzed", "condition Foe +prone"]),
        option in one_of(&["", "sneak", "cover=half", "thrown", "adv"]),
    ) {
        let table = table(&format!(
            "{BLESS}; character Hero {hero}; creature Foe ac={ac} hp={hp} {defense}
            item Ember from=dagger damage=\"1d2 piercing + 1d2 fire\"; equip Hero ember
            {own}; {theirs}"
        ));
        compare(&table, &format!("attack Hero Foe ember {option}"), false);
    }

    #[test]
    fn a_spell_with_a_save(
        spell in one_of(&["burning-hands Foe,Rogue", "sacred-flame Foe", "magic-missile Foe,Rogue"]),
        (dex, hp, defense) in (3..21, 1..16, one_of(DEFENSES)),
        theirs in one_of(&["", "cast Mira bless Foe", "condition Foe +restrained", "condition Foe +stunned"]),
    ) {
        let table = table(&format!(
            "{BLESS}; character Hero wizard:1 int=16 spells=burning-hands,sacred-flame,magic-missile
            creature Foe dex={dex} hp={hp} {defense}; character Rogue rogue:7 hp=8; {theirs}"
        ));
        compare(&table, &format!("cast Hero {spell}"), false);
    }

    #[test]
    fn a_save_or_a_check(
        hero in one_of(&["rogue:11 skills=stealth", "fighter:1 race=lightfoot-halfling", "bard:2"]),
        own in one_of(&["", "cast Mira bless Hero", "exhaustion Hero 3", "condition Hero +stunned"]),
        roll in one_of(&["save Hero dex", "check Hero stealth", "check Hero str adv"]),
        dc in 1..28,
    ) {
        let table = table(&format!("{BLESS}; character Hero {hero}; {own}"));
        compare(&table, &format!("{roll} dc={dc}"), false);
    }

    #[test]
    fn several_rays_with_what_works_only_once(
        (ac, hp) in (8..22, select(&[2, 5, 7, 100][..])),
        chip in one_of(&["", "use Mira help Archer free", "cast Mira guiding-bolt Two free"]),
        fight in one_of(&["", "fight start Archer=30"]),
        targets in one_of(&["One", "One,Two", "Two,One"]),
    ) {
        let table = volley(&format!(
            "{BLESS}; creature One ac={ac} hp={hp}; creature Two ac=12 hp=100; {fight}; {chip}"
        ));
        compare(&table, &format!("use Archer darts {targets}"), hp < 100);
    }
}

#[test]
fn guiding_bolt_helps_only_the_first_beam() {
    let table = table(&format!(
        "{BLESS}; character Hex warlock:5 spells=eldritch-blast; creature Foe ac=14 hp=100
        cast Mira guiding-bolt Foe d20=19"
    ));
    let beams = odds(builtin(), &table, &command(&table, "cast Hex eldritch-blast Foe")).unwrap();
    // With advantage 75% hit and 9.75% are critical; without, 50% and 5%.
    assert!((beams[0].damage - 5.5 * (0.75 + 0.0975 + 0.5 + 0.05)).abs() < 1e-9);
}

#[test]
fn a_save_that_follows_a_hit_is_counted() {
    let table = table("add giant-wolf-spider as=Spider; creature Foe ac=9 hp=100 side=party");
    compare(&table, "attack Spider Foe bite", false);
}

#[test]
fn a_table_of_outcomes_is_counted() {
    for hp in [6, 100] {
        compare(&volley(&format!("creature Foe hp={hp}")), "use Archer wild-dart Foe", hp < 100);
    }
}

#[test]
fn sleep_reaches_the_weakest_first() {
    let table = table(
        "character Wren wizard:1 spells=sleep; creature Big hp=14; creature Small hp=5
        creature Twin hp=5; creature Bones hp=1 type=undead; creature Huge hp=41",
    );
    compare(&table, "cast Wren sleep Big,Twin,Bones,Small,Huge", false);
}

#[test]
fn what_keeps_its_holder_at_1_hit_point_is_counted() {
    let hunter = "character Rook fighter:1 str=16; equip Rook dagger; give Rook greataxe
        character Mira cleric:7 spells=death-ward,sacred-flame,bless";
    for target in [
        "add zombie as=Foe; set Foe hp=3",
        "add zombie as=Foe; set Foe hp=3; temp Foe 2; cast Mira bless Foe",
        "add boar as=Foe; set Foe hp=5",
        "character Foe fighter:1 race=half-orc hp=6; set Foe hp=2",
        "creature Foe hp=5; cast Mira death-ward Foe",
    ] {
        let table = table(&format!("{hunter}; {target}"));
        for line in
            ["attack Rook Foe dagger", "attack Rook Foe greataxe", "cast Mira sacred-flame Foe"]
        {
            compare(&table, line, false);
        }
    }
}

#[test]
fn a_reprieve_is_followed_from_ray_to_ray() {
    for target in ["add zombie as=Foe", "add boar as=Foe"] {
        let table = volley(&format!("{target}; set Foe hp=4; fight start Archer=30"));
        compare(&table, "use Archer darts Foe", true);
    }
}

#[track_caller]
fn says(setup: &str, line: &str, wanted: &str) {
    let told = game(setup).play(&format!("odds {line}")).expect("it has odds");
    let lines: Vec<_> = told.lines.iter().map(ToString::to_string).collect();
    assert_eq!(lines.join("\n"), wanted);
}

const WREN: &str = "character Wren wizard:17 int=16 \
    spells=sleep,prismatic-spray,hold-monster,power-word-kill,fire-bolt,false-life,disintegrate";

#[test]
fn prismatic_spray_has_odds() {
    // A DEX save of +0 makes DC 17 one time in five. Each color comes 1/8 + 2/56 times on average,
    // five of them deal 10d6, whose half has a mean of 17.25, and two leave a chip.
    let table = table(&format!("{WREN}; creature Foe hp=500"));
    let spray = command(&table, "cast Wren prismatic-spray Foe");
    let outlook = &outlooks(builtin(), &table, &spray).expect("it has odds")[0];
    let damage = 5.0 * (1.0 / 8.0 + 2.0 / 56.0) * (0.8 * 35.0 + 0.2 * 17.25);
    let chip = (0.8 + 1.0 - (1.0 - 0.8 / 7.0_f64).powi(2)) / 8.0;
    assert!((outlook.odds.damage - damage).abs() < 1e-9, "{outlook:?}");
    assert_eq!(outlook.effects.len(), 2);
    assert!(outlook.effects.iter().all(|(_, it)| (it - chip).abs() < 1e-9), "{outlook:?}");
}

#[test]
fn effects_have_their_chance() {
    let setup = format!("{WREN}; creature Foe hp=23");
    says(&setup, "cast Wren sleep Foe", "Foe: Unconscious 50.00%");
    says(&setup, "cast Wren hold-monster Foe", "Foe: success 20.00%, Paralyzed 80.00%");
    says(&setup, "cast Wren power-word-kill Foe", "Foe: drop 100.00%, Slain 100.00%");
}

#[test]
fn dice_that_show_their_highest_face_are_counted_so() {
    let setup = "character Mira cleric:5 wis=16 spells=beacon-of-hope,cure-wounds
        cast Mira beacon-of-hope Mira";
    says(setup, "cast Mira cure-wounds Mira", "Mira: mean healing 11.00");
}

#[test]
fn what_is_not_counted_is_named() {
    let dragon = format!("{WREN}; add adult-red-dragon as=Foe");
    let (hold, figures) = ("cast Wren hold-monster Foe", "Foe: success 55.00%, Paralyzed 45.00%");
    says(&dragon, hold, &format!("{figures}; left out: Legendary Resistance"));
    says(&dragon, "save Foe wis dc=17", "Foe: success 55.00%; left out: Legendary Resistance");
    says(&format!("{dragon}; set Foe uses.legendary-resistance=0"), hold, figures);
    says(&format!("{dragon}; set Foe never=legendary-resistance"), hold, figures);

    let setup = format!("{WREN}; creature Foe hp=500; add mage");
    says(&setup, "use Wren grapple Foe", "Foe: left out: the contest and what hangs on it");
    says(
        &setup,
        "cast Wren false-life",
        "Wren: False Life 100.00%; left out: Mage's Counterspell and the temporary hit points",
    );
    says(
        &format!("{WREN}; creature Foe hp=500"),
        "cast Wren disintegrate Foe",
        "Foe: success 20.00%, mean damage 60.00, drop 0.00%; left out: what depends on the damage dealt",
    );
}

#[test]
fn too_many_dice_are_refused() {
    let table = table(
        "item Maul2 from=maul damage=\"900d100 fire\"; character Hero fighter:1; equip Hero maul2
        add goblin",
    );
    let refusal = odds(builtin(), &table, &command(&table, "attack Hero goblin maul2"));
    assert!(matches!(refusal, Err(Refusal::Limit { most: MOST_PIPS, .. })), "{refusal:?}");
}

#[test]
fn the_2024_ways_of_rolling_damage_are_counted() {
    for (sheet, weapon) in [
        ("style=great-weapon-fighting", "greatsword"),
        ("feats=savage-attacker", "dagger"),
        ("masteries=greatsword", "greatsword"),
        ("masteries=rapier", "rapier"),
        ("masteries=mace", "mace"),
    ] {
        for hp in [3, 8, 100] {
            let table = table(&format!(
                "edition 2024; character Hero fighter:1 str=16 {sheet}; equip Hero {weapon}
                creature Foe ac=14 hp={hp}"
            ));
            compare(&table, &format!("attack Hero Foe {weapon}"), false);
        }
    }
}

#[test]
fn each_dart_of_an_adjusted_creature_is_adjusted() {
    let mut game = super::game("character Ann hp=50 ac=10; add mage; adjust Mage much-weaker");
    let told = game.play("odds cast Mage magic-missile Ann").unwrap();
    assert!(format!("{told:?}").contains("mean damage 4.50"), "{told:?}");
}

#[test]
fn what_joins_every_damage_roll_joins_each_dart() {
    let mut game = game(
        "edition 2024; character Mage wizard:1 spells=magic-missile; creature Post hp=50; \
         character Hexer wizard:3 spells=ray-of-enfeeblement; cast Hexer ray-of-enfeeblement Mage d20=1",
    );
    let table = game.session().table();
    let cast = command(table, "cast Mage magic-missile Post");
    let preview = rollwright_rules::preview(builtin(), table, &cast).unwrap();
    let dice = preview.prospects[0].trials[0].lands.damage.groups.iter().flat_map(|it| &it.dice);
    assert_eq!(dice.filter(|it| it.sides == 8).map(|it| it.count).sum::<i32>(), -3);
    let told = game.play("odds cast Mage magic-missile Post").unwrap();
    assert!(told.lines[0].to_string().contains("no dart deals less than 0"), "{:?}", told.lines);
}
