//! Summons, forms, metamagic, escapes, cures, homebrew patterns and lairs.

use rollwright_forecast::Tactics::{Careless, Ruthless, Sensible};
use rollwright_library::{builtin, patterns, text};
use rollwright_rules::Table;
use rollwright_rules::content::Entry;

use super::{always_opens, ever, game, logs, table};

/// The table of a script that is played once these entries are saved.
fn with_homebrew(entries: Vec<Entry>, script: &str) -> Table {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("made.toml"), text::write(&entries)).unwrap();
    let mut game = game("").in_folder(folder.path());
    for line in ["import made.toml"].into_iter().chain(script.split([';', '\n'])) {
        game.play(line).unwrap_or_else(|error| panic!("{line}: {error}"));
    }
    game.session().table().clone()
}

/// The logs of some fights in which a pattern is filled in as `Knack`.
fn with_pattern(key: &str, blanks: &[(&str, &str)], script: &str) -> String {
    let values =
        blanks.iter().chain(&[("name", "Knack")]).map(|(k, v)| (k.to_string(), v.to_string()));
    let filled = patterns::find(key).unwrap().fill(builtin().shelves(), None, &values.collect());
    logs(&with_homebrew(vec![filled.entry.unwrap()], script), Ruthless).concat().join("\n")
}

#[track_caller]
fn all_of(script: &str, words: &[&str]) {
    let log = logs(&table(script), Ruthless).concat().join("\n");
    words.iter().for_each(|words| assert!(log.contains(words), "{words} in {log:.1500}"));
}

#[test]
fn the_summoned_fight_and_are_fought() {
    let fight =
        "character Ivy druid:5 wis=18 spells=produce-flame,conjure-animals; add ogre count=2";
    let log = logs(&table(fight), Sensible).concat();
    let joined = log.iter().find_map(|line| line.strip_suffix(" joins the table, summoned by Ivy"));
    let beast = joined.expect("a summoning");
    assert!(log.iter().any(|line| line.starts_with(&format!("{beast} attacks Ogre"))));
    assert!(log.iter().any(|line| line.contains(&format!("attacks {beast}"))));
    all_of(
        "edition 2024; character Wren wizard:9 int=20 spells=fire-bolt,summon-dragon; give Wren dragon-engraving-500gp; add ogre count=3",
        &["Draconic Spirit attacks Ogre"],
    );
}

#[test]
fn a_summoning_that_waits_on_the_gm_is_not_made() {
    assert!(!ever("example; add wraith", Ruthless, "Create Specter"));
}

#[test]
fn a_better_form_is_taken_and_fought_in() {
    all_of(
        "character Wren wizard:8 int=18 spells=fire-bolt,polymorph; add hill-giant count=2",
        &["Wren casts Polymorph", "Wren attacks Hill Giant"],
    );
    let spent = "build Ivy druid:4; set Ivy slots.1=0 slots.2=0; add ogre; fight start Ivy=30";
    always_opens(spent, Sensible, "Wild Shape");
    all_of("edition 2024; build Rook fighter:5; add werewolf", &["Shape-Shift", "with Bite"]);
}

#[test]
fn a_worse_form_is_left() {
    let fight =
        "build Ivy druid:9; use Ivy wild-shape summon=rat; add ogre count=3; fight start Ivy=30";
    always_opens(fight, Sensible, "Leave Wild Shape");
    let casts_at_once = |log: &Vec<String>| {
        log.iter()
            .take_while(|line| !line.ends_with("'s turn"))
            .any(|it| it.starts_with("Ivy casts"))
    };
    assert!(logs(&table(fight), Sensible).iter().all(casts_at_once));
}

#[test]
fn metamagic_is_spent_on_the_spells_that_it_helps() {
    let sorcerer = |edition, option, spells| {
        format!("edition {edition}; character Sol sorcerer:9 cha=20 hp=200 feats={option} spells={spells}
            add ogre count=4; fight start Sol=30")
    };
    for log in logs(&table(&sorcerer("2014", "quickened-spell", "fire-bolt,fireball")), Ruthless) {
        let turn = log.iter().take_while(|line| !line.ends_with("'s turn"));
        assert_eq!(turn.filter(|line| line.starts_with("Sol casts")).count(), 2, "{log:#?}");
    }
    for edition in ["2014", "2024"] {
        assert!(ever(&sorcerer(edition, "quickened-spell", "fire-bolt"), Ruthless, "Quickened"));
        assert!(ever(&sorcerer(edition, "heightened-spell", "blight"), Ruthless, "Heightened"));
        assert!(!ever(&sorcerer(edition, "heightened-spell", "fire-bolt"), Ruthless, "Heightened"));
        assert!(!ever(&sorcerer(edition, "extended-spell", "fireball"), Ruthless, "Extended"));
    }
    all_of(&sorcerer("2014", "twinned-spell", "fire-bolt"), &["Twinned Spell", " and Ogre "]);
    assert!(!ever(&sorcerer("2024", "twinned-spell", "fire-bolt"), Ruthless, "Twinned"));
}

#[test]
fn a_hold_is_escaped_when_it_costs_more_than_an_action() {
    let held = |foe: &str, attack| {
        format!("character Rook fighter:3 str=18 hp=90; equip Rook plate-armor,longsword; add {foe} as=Foe
            attack Foe Rook {attack} d20=19; fight start Rook=30")
    };
    let webbed = held("giant-spider", "web");
    always_opens(&webbed, Sensible, "Rook uses Escape");
    always_opens(&webbed, Careless, "Rook attacks");
    always_opens(&held("giant-crab", "claw"), Sensible, "Rook attacks");
}

#[test]
fn the_helpless_are_brought_round() {
    let asleep =
        "build Rook fighter:8; character Mira cleric:5 spells=sacred-flame,lesser-restoration
        character Foe wizard:9 spells=fire-bolt,sleep,hold-person; set Foe side=foes";
    let after = |cast| format!("{asleep}; {cast}; fight start Mira=30");
    always_opens(&after("set Rook hp=5; cast Foe sleep Rook"), Sensible, "Wake on Rook");
    let held = after("cast Foe hold-person Rook d20=1");
    always_opens(&held, Ruthless, "Lesser Restoration");
    assert!(logs(&table(&held), Ruthless).iter().all(|log| log[1].contains("ends on Rook")));
}

#[test]
fn a_worm_swallows_whom_it_holds() {
    assert!(ever(
        "edition 2024; build Vex rogue:15; build Bo rogue:15; add purple-worm",
        Sensible,
        "Swallowed"
    ));
}

#[test]
fn to_hit_is_traded_for_damage_only_against_a_low_ac() {
    let against = |ac| {
        let script = format!(
            "character Kes fighter:5 str=18 feats=knack; equip Kes greataxe; add ogre; set Ogre base-ac={ac}"
        );
        let log = with_pattern("power-attack", &[], &script);
        // A greataxe deals at most 16 with no trade and no critical hit.
        log.lines().zip(log.lines().skip(1)).any(|(attack, damage)| {
            let dealt = damage
                .strip_prefix("Ogre takes ")
                .and_then(|it| it.split(' ').next()?.parse().ok());
            attack.ends_with(", hit") && dealt.is_some_and(|dealt: i32| dealt > 16)
        })
    };
    assert!(against(8) && !against(22));
}

#[test]
fn what_patterns_make_is_played() {
    let fighter = "character Kes fighter:5 str=18 cha=16 hp=90 feats=knack; equip Kes greataxe; add ogre count=2";
    let mage = "character Kes wizard:5 str=18 hp=90 spells=knack; equip Kes quarterstaff; add ogre count=2";
    for (key, blanks, script, words) in [
        ("dice-pool", &[][..], fighter, "Knock Down"),
        ("dice-pool", &[("picked", "ticked")], fighter, "Unnerve"),
        ("curse", &[], fighter, "Kes uses Knack on Ogre"),
        ("bonus-attack", &[], fighter, "Kes uses Knack on Ogre"),
        ("bonus-attack", &[("after", "critical")], fighter, "Kes uses Knack on Ogre"),
        ("first-round", &[], fighter, "Kes uses Knack on Ogre"),
        ("reaction", &[], fighter, "Kes uses Knack"),
        ("temp-hp-aura", &[("cost", "bonus action")], fighter, "temporary"),
        ("weapon-cantrip", &[], mage, "Kes casts Knack"),
        ("weapon-cantrip", &[("rider", "leaps")], mage, "uses Knack (leap) on Ogre"),
    ] {
        let log = with_pattern(key, blanks, script);
        assert!(log.contains(words), "{key} {blanks:?}: no {words} in {log:.1500}");
    }
}

#[test]
fn a_mark_moves_on_and_a_second_blow_needs_a_second_foe() {
    let against = |foes| {
        format!("character Ann ranger:5 str=18 hp=200 subclass=hunter feats=horde-breaker spells=hunters-mark
            equip Ann longsword; add {foes}")
    };
    all_of(&against("ogre count=3"), &["Ann uses Horde Breaker", "Ann uses Hunter's Mark"]);
    assert!(!ever(&against("ogre"), Ruthless, "Horde Breaker"));
}

#[test]
fn a_lair_acts_and_never_the_same_way_twice_running() {
    let lair = r#"[[creature]]
        name = "Hermit"
        hp = 90
        actions = [
          { name = "Cane", steps = [{ attack = { bonus = 0, damage = "1 bludgeoning" } }] },
          { name = "Rockfall", cost = "lair", steps = [{ damage = "3 bludgeoning" }] },
          { name = "Draft", cost = "lair", steps = [{ damage = "1 cold" }] },
        ]"#;
    let table = with_homebrew(text::read(lair).unwrap(), "build Rook fighter:3; add hermit");
    for log in logs(&table, Sensible) {
        let deeds: Vec<_> =
            log.iter().filter_map(|line| line.strip_prefix("Hermit uses ")).collect();
        assert!(deeds.len() > 2 && deeds[0].starts_with("Rockfall"), "{log:#?}");
        assert!(deeds.windows(2).all(|pair| pair[0] != pair[1]), "{deeds:?}");
    }
}
