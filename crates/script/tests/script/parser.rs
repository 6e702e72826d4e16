//! Reading lines: spelling, quoting, and errors that help.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rollwright_script::{Error, Game, VERBS, decode, parse, scenario};

fn table() -> Game {
    let mut game = Game::seeded(1);
    let lines = [
        "character Rook fighter:1",
        "character Rookie cleric:3 spells=cure-wounds,bless",
        "character \"Old Mother Élan\" wizard:1",
        "character D'Arcy rogue:1",
        "add goblin count=2",
        "equip Rook longsword",
    ];
    lines.iter().for_each(|line| drop(game.play(line).expect(line)));
    game
}

#[test]
fn spellings_of_one_line_read_alike() {
    let game = table();
    let alike = [
        ("cast Rookie cure-wounds Rook level=2", "CAST rookie \"Cure Wounds\" ROOK Level=2"),
        ("cast Rookie cure-wounds Rook", "cast Rookie “Cure Wounds” Rook"),
        ("cast Rookie cure-wounds Rook", "cast Rookie 'Cure Wounds' Rook"),
        ("cast Rookie bless Rook,Rookie", "cast Rookie bless Rook, Rookie"),
        ("heal Rook 3", "\u{feff}heal\tRook   3\r"),
        ("heal Rook 3", "heal Rook 3 # was \"4"),
        ("heal old-mother-élan 3", "heal \"OLD MOTHER ÉLAN\" 3"),
        ("heal old-mother-élan 3", "heal ol 3"),
        ("heal D'Arcy 3", "heal d’arcy 3"),
        ("heal goblin-2 3", "heal \"Goblin 2\" 3"),
        ("save Rook dex d20=3,4 adv", "save Rook Dexterity ADV D20=3 d20=4"),
        (
            "attack Rook goblin-1 longsword two-handed",
            "attack Rook goblin-1 Longsword \"Two Handed\"",
        ),
        ("wait 10m", "WAIT 10 Minutes"),
        ("deathsave Rook", "death-save Rook"),
    ];
    for (plain, other) in alike {
        let wanted = parse(plain, &game.context()).expect(plain);
        assert_eq!(parse(other, &game.context()), Ok(wanted), "{other}");
    }
}

#[test]
fn a_mistake_says_what_is_wrong_and_changes_nothing() {
    let mistakes = [
        ("atack Rook goblin-1 longsword", "nearest: attack"),
        ("attack Ruok goblin-1 longsword", "nearest: Rook"),
        ("attack Roo goblin-1 longsword", "could be Rook or Rookie"),
        ("attack Rook goblin-1 lonsword", "nearest: Longsword"),
        ("attack Rook goblin-1 longsword two-hand", "nearest: two-handed"),
        ("attack Rook goblin-1 longsword cover=halve", "nearest: half"),
        ("attack Rook goblin-1 longsword adv dis", "only one of"),
        ("attack Rook goblin-1", "attack WHO TARGET WEAPON"),
        ("cast Rookie bles", "nearest: Bless"),
        ("cast Rookie bless Rook levl=2", "nearest: level"),
        ("cast Rookie bless Rook level=1 level=2", "twice"),
        ("check Rook stelth", "nearest: stealth"),
        ("damage Rook 5 fier", "nearest: fire"),
        ("damage Rook -5", "negative"),
        ("heal Rook -5", "negative"),
        ("add gobblin", "nearest: Goblin"),
        ("give Rook arows", "nearest: Arrows"),
        ("character Bran figter:1", "nearest: Fighter"),
        ("character Bran fighter:1 subclass=life-domain", "subclass of cleric"),
        ("rule waking-eases-exaustion on", "nearest: waking-eases-exhaustion"),
        ("roll 2d6 d6=7", "a d6 has no face 7"),
        ("save Rook dex d20=0", "a d20 has no face 0"),
        ("save Rook dex dc=hard", "whole number"),
        ("heal \"Rook 3", "not closed"),
        ("wait 10", "no length of time"),
        ("item Club2 damage=\"1d6 healing\"", "unknown damage type"),
        ("item Lid type=shield ac=0", "at least 1"),
        ("answer roll bonus=3", "only one of"),
        ("amend after=Rook before=Rookie", "only one of"),
        ("creature Thing type=fiend,undead", "only one type"),
        ("expect Rook hp=10", "unknown command"),
    ];
    let mut game = table();
    let before = game.session().table().clone();
    for (line, says) in mistakes {
        let error = game.play(line).expect_err(line);
        assert!(matches!(&error, Error::Mistake(why) if why.contains(says)), "{line}: {error:?}");
        assert!(*game.session().table() == before, "{line}");
    }
}

#[test]
fn a_scenario_reads_with_any_line_ends_and_byte_order_mark() {
    let text = "\u{feff}Scenario “curly”\r\n\r\nadd goblin\r\nEXPECT goblin HP=7\r\nexpect goblin ac=1\r\n";
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide] {
        let text = decode(bytes).expect("text");
        let [only] = &scenario::read(&text)[..] else { panic!("not one scenario") };
        let failures: Vec<_> = only.check(".".as_ref()).iter().map(ToString::to_string).collect();
        assert_eq!(
            (&*only.title, &failures[..]),
            ("curly", &["5: expected Goblin ac=1, found 15".to_owned()][..])
        );
    }
    assert!(decode(b"next\nheal \xff 3").expect_err("not text").to_string().contains("line 2"));
}

#[test]
fn a_scenario_fails_for_each_kind_of_fault() {
    let faults = [
        ("save Goblin dex", "a die is missing"),
        ("save Goblin dex d20=3,4", "d20=4 is left over"),
        ("refused save Goblin dex", "a die is missing"),
        ("refused save Goblin dex d20=3", "found the command accepted"),
        ("refused drop Ogre", "unknown combatant"),
        ("refused dorp Goblin", "unknown command"),
        ("drop Goblin", "found it refused"),
        ("expect Goblin hitpoints=7", "unknown key"),
        ("expect Goblin has=prone", "expected Goblin has=prone"),
        ("expect Goblin items.arows=0", "unknown item"),
        ("expect roll total=3", "made 0 d20 tests"),
        ("expect log \"joins\" count=2", "found 1"),
    ];
    for (line, says) in faults {
        let failures = scenario::read(&format!("add goblin\n{line}"))[0].check(".".as_ref());
        assert!(
            matches!(&failures[..], [only] if only.line == 2 && only.message.contains(says)),
            "{line}: {failures:?}"
        );
    }
}

fn any_line() -> impl Strategy<Value = String> {
    let options = VERBS.iter().flat_map(|verb| verb.options.split(' '));
    let number = "(-|\\+)?(0|1|9|255|256|65535|1000000|2147483647|2147483648|99999999999999999999)";
    let word = prop_oneof![
        3 => "Rook|Rookie|goblin-1|party|longsword|bless|dex|start|short|fighter:20|\\+prone|[0-9]{1,4}d[0-9]{1,4}",
        3 => (proptest::sample::select(options.collect::<Vec<_>>()), number)
            .prop_map(|(key, number)| if key.ends_with('=') { format!("{key}{number}") } else { key.to_owned() }),
        1 => number,
        1 => "[\"'“”,=#@:.é𝄞a-d0-9-]{0,6}",
    ];
    (proptest::sample::select(VERBS), proptest::collection::vec(word, 0..4))
        .prop_map(|(verb, words)| format!("{} {}", verb.name, words.join(" ")))
}

#[test]
fn no_line_panics_and_an_error_changes_nothing() {
    let game = table();
    let config = Config {
        cases: 3_000,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    };
    proptest!(config, |(line in any_line())| {
        prop_assume!(!line.starts_with("import"));
        let mut copy = game.clone();
        if copy.play(&line).is_err() {
            prop_assert!(copy.session().table() == game.session().table());
        }
    });
}

#[test]
fn a_ruling_that_does_not_add_up_says_what_it_lacks() {
    let mut game = rollwright_script::Game::strict();
    game.play("character Rook fighter:1").expect("a character");
    for (options, lack) in [
        ("name=Nothing", "needs a save, damage or a condition"),
        ("save=dex damage=3", "needs both `save=` and `dc=`"),
        ("condition=prone repeat-save", "needs a save and a condition"),
        ("condition=prone concentration", "needs someone to keep it"),
        ("damage=3 until=turn-end", "needs a condition"),
        ("name=Blast damage=\"2d6 fire\" half keep", "needs a save, to be kept"),
        ("condition=prone keep", "is needed to keep it"),
    ] {
        let error = game.play(&format!("improvise Rook {options}")).expect_err(options);
        assert!(error.to_string().contains(lack), "{options}: {error}");
    }
}
