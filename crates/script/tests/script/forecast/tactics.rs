//! What each tactic does in a fight.

use rollwright_forecast::Tactics::{self, Careless, Ruthless, Sensible};
use rollwright_library::{builder, builtin};
use rollwright_rules::content::Class;
use rollwright_rules::words::Id;
use rollwright_rules::{Command, Session, Table};

use super::{always_opens, ever, forecast, game, table};

const FIGHTER: &str = "character Rook fighter:5 str=18 con=14; equip Rook splint-armor,longsword";
const WIZARD: &str = "character Wren wizard:5 int=18 spells=fire-bolt,fireball";
const CLERIC: &str = "character Mira cleric:5 wis=18 spells=sacred-flame,healing-word";

fn with(script: &str, command: Command) -> Table {
    let mut session: Session = game(script).session().clone();
    session.submit(command, &mut |sides: u16| Some(sides)).expect("it is allowed");
    session.table().clone()
}

#[test]
fn a_dragon_breathes_on_a_party_unless_it_is_careless() {
    let fight = format!(
        "{FIGHTER}; {WIZARD}; {CLERIC}; add adult-red-dragon as=Dragon; fight start Dragon=30"
    );
    always_opens(&fight, Sensible, "Fire Breath");
    always_opens(&fight, Careless, "attacks");
}

#[test]
fn slots_are_kept_from_a_trivial_fight_and_spent_on_a_hard_one() {
    let against = |foes| format!("{FIGHTER}; {WIZARD}; {CLERIC}; {foes}; fight start Wren=30");
    always_opens(&against("add kobold count=2"), Sensible, "Fire Bolt");
    always_opens(&against("add kobold count=2"), Ruthless, "Fireball");
    always_opens(&against("add orc count=8"), Sensible, "Fireball");
    assert_eq!(forecast(&table(&against("add orc count=8")), 20, Careless).slots_spent.high, 0.0);
}

#[test]
fn the_fallen_are_healed_and_only_the_ruthless_finish_them() {
    let fight = format!("{FIGHTER}; {CLERIC}; add ogre; set Rook hp=0");
    let cleric_first = format!("{fight}; fight start Mira=30");
    always_opens(&cleric_first, Sensible, "Healing Word at level 1 on Rook");
    let ogre_first = format!("{fight}; fight start Ogre=30");
    always_opens(&ogre_first, Sensible, "attacks Mira");
    always_opens(&ogre_first, Ruthless, "attacks Rook");
}

#[test]
fn the_front_rank_holds_back_only_the_sensible() {
    let fight = format!("{FIGHTER}; {WIZARD}; add brown-bear as=Bear; fight start Bear=30");
    always_opens(&fight, Sensible, "attacks Rook");
    always_opens(&fight, Ruthless, "attacks Wren");
}

#[test]
fn what_disables_a_foe_counts_as_well_as_damage() {
    let ghoul = format!("{FIGHTER}; add ghoul count=3; fight start Ghoul-1=30");
    always_opens(&ghoul, Sensible, "Claws");
    let sleep = "character Wren wizard:1 int=16 spells=fire-bolt,sleep";
    always_opens(&format!("{sleep}; add goblin count=3; fight start Wren=30"), Sensible, "Sleep");
    always_opens(&format!("{sleep}; add ogre; fight start Wren=30"), Sensible, "Fire Bolt");
}

#[test]
fn a_sleeper_is_left_for_last() {
    let fight = format!(
        "{FIGHTER}; character Wren wizard:1 spells=sleep; add goblin count=2
        cast Wren sleep Goblin-1 d8=8,8; fight start Rook=30"
    );
    always_opens(&fight, Ruthless, "attacks Goblin 2");
}

#[test]
fn legendary_resistance_is_not_spent_on_a_cantrip() {
    let against = |spells| {
        format!("character Mira cleric:20 wis=30 hp=400 spells={spells}; add adult-white-dragon")
    };
    assert!(!ever(&against("sacred-flame"), Sensible, "Legendary Resistance"));
    assert!(ever(&against("harm"), Sensible, "Legendary Resistance"));
}

#[test]
fn a_free_action_that_waits_on_the_gm_is_never_taken() {
    let fight = "character Ash monk:5 dex=18 subclass=way-of-the-open-hand; character Mira wizard:5; equip Mira club; add zombie count=3";
    let unused = forecast(&table(fight), 10, Ruthless).unused;
    assert!(unused[1].abilities.contains(&"Arcane Recovery".into()), "{unused:?}");
    assert!(!unused[0].abilities.contains(&"Flurry of Blows".into()), "{unused:?}");
}

#[test]
fn a_turn_under_way_keeps_the_attack_that_is_left() {
    let fight = format!("{FIGHTER}; add ogre; fight start Rook=30; attack Rook Ogre longsword");
    for tactics in Tactics::ALL {
        always_opens(&fight, *tactics, "Rook attacks Ogre");
    }
}

#[test]
fn every_class_beats_what_it_should_at_every_tier() {
    let shelves = builtin().shelves();
    for class in shelves.all::<Class>() {
        for (level, foe) in [(1, "add rat"), (7, "add orc count=2"), (20, "add ogre count=2")] {
            let built = builder::build(shelves, &Id::new(&class.name), level, &"human".into());
            let table = with(foe, built.unwrap().seat("Hero"));
            let wins = forecast(&table, 10, Sensible).wins.value;
            assert!(wins >= 0.7, "{} {level}: {wins}", class.name);
        }
    }
}

#[test]
fn whoever_is_sent_away_for_good_is_out_of_the_fight() {
    let fight = format!("{FIGHTER}; add ogre; add goblin; condition Ogre +on-another-plane");
    assert!(!ever(&fight, Sensible, "to Ogre"));
    assert_eq!(forecast(&table(&fight), 10, Sensible).wins.value, 1.0);
}

#[test]
fn a_charge_decides_the_first_attack_and_opens_the_way_to_another() {
    let against = |foe| {
        format!(
            "character Wren wizard:5 str=3 hp=90 spells=fire-bolt; add {foe}; fight start {foe}=30"
        )
    };
    always_opens(&against("minotaur-skeleton"), Sensible, "Gore");
    always_opens(&against("lion"), Sensible, "Claw");
    assert!(ever(&against("lion"), Sensible, "uses Pounce"));
}

#[test]
fn someone_who_drops_and_is_healed_has_still_dropped() {
    let fight = format!("{FIGHTER}; {CLERIC}; add wolf; fight start Mira=30; set Rook hp=0");
    let forecast = forecast(&table(&fight), 10, Sensible);
    assert_eq!((forecast.party[0].name.as_str(), forecast.party[0].drops.value), ("Rook", 1.0));
}

#[test]
fn the_last_foe_is_not_banished_and_a_banished_one_is_called_back() {
    let cleric = "character Mira cleric:7 wis=20 spells=sacred-flame,banishment; add ogre";
    assert!(!ever(cleric, Ruthless, "Banishment"));
    let away = format!("{cleric}; cast Mira banishment Ogre d20=1; fight start Mira=30");
    always_opens(&away, Sensible, "Mira stops concentrating");
}

#[test]
fn an_attack_with_a_limit_keeps_its_place_in_a_multiattack() {
    let against = |foe| {
        format!(
            "character Rook fighter:8 hp=400; character Vex fighter:8 hp=400; equip Rook club; equip Vex club; add {foe}"
        )
    };
    assert!(ever(&against("tyrannosaurus-rex"), Sensible, "Tail"));
    assert!(ever(&against("grick"), Sensible, "Beak"));
    assert!(ever(&against("crocodile"), Careless, "Bite"));
}

#[test]
fn a_kiss_waits_for_the_charm_that_allows_it() {
    let fight = "character Rook fighter:8 wis=3 hp=200; add succubus; fight start Succubus=30";
    always_opens(fight, Ruthless, "Charm");
    assert!(ever(fight, Ruthless, "Draining Kiss"));
}

#[test]
fn masteries_are_played() {
    let fighter = |weapons: &str| {
        format!(
            "edition 2024; character Rook fighter:5 str=18 dex=18 masteries={weapons}
            equip Rook {weapons}; add ogre count=2"
        )
    };
    assert!(ever(&fighter("longsword"), Sensible, "Sap"));
    let cleaves = forecast(&table(&fighter("greataxe")), 400, Sensible);
    let plain = fighter("greataxe") + "; set Rook masteries=none";
    assert!(cleaves.wins.value > forecast(&table(&plain), 400, Sensible).wins.value);
}

#[test]
fn each_editions_example_party_beats_its_first_encounter() {
    for edition in ["2014", "2024"] {
        let table = table(&format!("edition {edition}; example; encounter the-toll-bridge"));
        assert!(forecast(&table, 100, Sensible).wins.value > 0.8, "{edition}");
    }
}
