//! Tables on which a forecast could be sure of itself and wrong, and what it says of its own limits.

use std::sync::Arc;

use rollwright_forecast::Tactics::{self, Ruthless, Sensible};
use rollwright_forecast::{ForecastError, Forecaster, Progress};
use rollwright_library::builtin;
use rollwright_rules::content::Creature;
use rollwright_rules::words::Id;

use super::{ever, forecast, logs, table};

const PAPER: &str = "character Ann level=5 hp=27 ac=12; character Bo level=5 hp=49 ac=18
    character Cy level=5 hp=38 ac=18; character Di level=5 hp=33 ac=15; set Ann calls=on";

fn caveats(script: &str) -> String {
    forecast(&table(script), 1, Sensible).caveats.join("\n")
}

#[track_caller]
fn says(script: &str, words: &str) {
    let said = caveats(script);
    assert!(said.contains(words), "{said}");
}

#[test]
fn paper_sheets_are_played_by_stand_ins_with_their_own_numbers() {
    for edition in ["2014", "2024"] {
        let fight = format!("edition {edition}; {PAPER}; add ogre count=2");
        let forecast = forecast(&table(&fight), 20, Sensible);
        assert!(forecast.wins.value > 0.9, "{forecast:?}");
        let said = &forecast.caveats[0];
        assert!(said.contains("Ann as a level-5 wizard (27 HP, AC 12)"), "{said}");
        assert!(said.contains("Bo as a level-5 fighter (49 HP, AC 18)"), "{said}");
    }
}

#[test]
fn a_stand_in_keeps_its_class_and_its_wounds() {
    let fight = "character Ann paladin:3 hp=31 ac=17; damage Ann 30; add ogre; fight start Ogre=30";
    says(fight, "Ann as a level-3 paladin (31 HP, AC 17)");
    assert!(forecast(&table(fight), 20, Sensible).party[0].hp_lost.value <= 1.0);
}

#[test]
fn whoever_has_a_known_attack_plays_itself() {
    let party =
        "character Ash monk:5; character Wren wizard:5 spells=fire-bolt; build Rook fighter:5";
    assert_eq!(caveats(&format!("{party}; add ogre; add frog")), "");
    says("character Pam level=5; equip Pam longsword; add ogre", "no class, and fight with only");
}

#[test]
fn a_foe_of_two_numbers_fights_as_a_creature_of_that_size() {
    let against = |foe| format!("build Rook fighter:3; creature Boss bare {foe}");
    says(&against("hp=120 ac=16"), "Boss with the attacks of the library's");
    let wins = |foe| forecast(&table(&against(foe)), 20, Sensible).wins.value;
    assert!(wins("hp=120 ac=16") < 0.1 && wins("hp=9 ac=12") > 0.9);
}

#[test]
fn what_the_table_has_no_rules_for_is_named() {
    says("build Rook fighter:3; add ogre; condition Ogre +in-its-lair", "These lairs do nothing");
    says("character Wren wizard:3 spells=fire-bolt,moth-swarm new; add ogre", "Wren's Moth Swarm");
    says("build Rook fighter:3; add ogre count=2; condition Ogre-1 +stunned", "Ogre 1 (Stunned)");
    says("character Wren wizard:3; equip Wren dagger; add ogre", "list no spell: Wren");
    says(
        "build Rook fighter:3; add ghost; add aboleth",
        "Ghost's Possession and Aboleth's Enslave",
    );
    says("build Rook fighter:3; add vampire", "Vampire's Children of the Night");
    says("build Rook fighter:3; add basilisk", "Basilisk's Petrifying Gaze (\"looks away\")");
}

#[test]
fn only_the_charmed_are_kissed_and_only_the_held_are_bitten() {
    for (foe, deed, allowed_by) in [
        ("succubus", "Succubus uses Draining Kiss on ", &["Charmed"][..]),
        ("vampire-spawn count=2", " with Bite", &["Grappled", "Restrained", "dying"][..]),
    ] {
        for tactics in Tactics::ALL {
            for log in logs(&table(&format!("example; add {foe}")), *tactics) {
                for (at, line) in log.iter().enumerate().filter(|(_, line)| line.contains(deed)) {
                    let mut party = ["Rook", "Vex", "Mira", "Wren"].into_iter();
                    let victim = party.find(|name| line.contains(name)).unwrap();
                    let allows = |it: &String| {
                        it.starts_with(victim) && allowed_by.iter().any(|state| it.contains(state))
                    };
                    assert!(log[..at].iter().any(allows), "{line}");
                }
            }
        }
    }
}

#[test]
fn the_charmed_spare_their_charmer() {
    let fight = "build Rook fighter:8; add succubus; add zombie; use Succubus charm Rook d20=1
        fight start Rook=30";
    for tactics in Tactics::ALL {
        super::always_opens(fight, *tactics, "Rook attacks Zombie");
    }
}

#[test]
fn a_volley_takes_the_place_of_every_attack_and_so_is_for_crowds() {
    let against = |foes| {
        format!(
            "character Ann ranger:11 dex=20 subclass=hunter feats=volley; equip Ann longbow
            give Ann arrow count=60; add {foes}; fight start Ann=30"
        )
    };
    assert!(!ever(&against("hill-giant"), Sensible, "Volley"));
    let first_turn = |log: &Vec<String>| {
        let turn = log.iter().take_while(|line| !line.ends_with("'s turn"));
        turn.filter(|line| line.starts_with("Ann attacks")).count()
    };
    assert!(
        logs(&table(&against("ogre count=4")), Sensible).iter().all(|log| first_turn(log) == 2)
    );
}

#[test]
fn a_druid_in_a_beast_shape_does_no_worse_than_in_its_own() {
    let fight = "build Ivy druid:5; build Rook fighter:5; add ogre count=3";
    let shaped = format!("{fight}; use Ivy wild-shape");
    let [own, beast] = [fight, &shaped].map(|it| forecast(&table(it), 30, Sensible));
    assert!(beast.wins.high >= own.wins.value && beast.slots_spent.value > 1.0, "{beast:?}");
}

#[test]
fn the_petrified_are_lost_and_left_alone() {
    let fight = table("example; add medusa count=2");
    let forecast = forecast(&fight, 20, Sensible);
    assert!(forecast.anyone_out.value > 0.8 && forecast.wipe.value > 0.3, "{forecast:?}");
    assert!(forecast.party[0].out.value > 0.5 && forecast.party[0].drops.value > 0.5);
    assert_eq!(forecast.out_by, ["Petrified"]);
    for log in logs(&fight, Ruthless) {
        for (at, line) in log.iter().enumerate() {
            if let Some((statue, _)) = line.split_once(" gains Petrified") {
                assert!(log[at..].iter().all(|it| !it.contains(&format!("attacks {statue}"))));
            }
        }
    }
}

#[test]
fn whoever_is_made_a_monster_is_lost() {
    let fight = "edition 2024; character Ann fighter:1 con=1 hp=30; equip Ann club; add werewolf";
    let forecast = forecast(&table(fight), 20, Sensible);
    assert!(forecast.anyone_out.value > 0.3 && forecast.wins.value == 0.0, "{forecast:?}");
}

#[test]
fn an_ally_is_counted_apart() {
    let forecast =
        forecast(&table("build Rook fighter:9; add guard side=party; add ogre"), 40, Ruthless);
    assert_eq!((forecast.party.len(), forecast.allies[0].name.as_str()), (1, "Guard"));
    assert!(forecast.allies[0].dies.value > 0.1, "{forecast:?}");
    assert_eq!((forecast.anyone_dies.value, forecast.anyone_drops.value), (0.0, 0.0));
    assert_eq!(forecast.hp_lost, forecast.party[0].hp_lost);
}

#[test]
fn a_cancel_stops_the_weighing() {
    let (table, progress) = (table("example; add ogre"), Progress::default());
    progress.cancel();
    let error = Forecaster::cancellable(Arc::clone(builtin()), &table, &progress).err();
    assert_eq!(error, Some(ForecastError::Cancelled));
}

#[test]
fn two_crowds_of_many_kinds_are_weighed_on_a_few_and_say_so() {
    let shelves = builtin().shelves().without_others();
    let small = shelves.all::<Creature>().filter(|it| (10..40).contains(&it.hp)).take(30);
    let seat = |(it, side): (&Arc<Creature>, _)| format!("add {} side={side}", Id::new(&it.name));
    let lines: Vec<_> = small.zip(["party", "foes"].into_iter().cycle()).map(seat).collect();
    let forecast = forecast(&table(&lines.join("\n")), 2, Sensible);
    assert!(forecast.caveats.iter().any(|it| it.contains("over 12 kinds")), "{forecast:?}");
    assert_eq!(forecast.stalemate.value, 0.0);
}

#[test]
fn a_weapon_is_made_magical_for_a_foe_that_needs_it() {
    let paladins = "build Dax paladin:9; build Eli paladin:9; add flesh-golem";
    assert!(forecast(&table(paladins), 20, Sensible).wins.value > 0.8);
    let wizard = "character Wren wizard:5 int=16 spells=magic-weapon,fire-bolt
        build Rook fighter:5; add werewolf";
    assert!(super::ever(wizard, Sensible, "casts Magic Weapon"));
    says(wizard, "unless a spell changes that: Rook (Werewolf).");
}

#[test]
fn a_creature_that_leaves_rules_to_the_gm_is_named() {
    says("example; add hydra; add ogre", "those are not played: Hydra.");
}

#[test]
fn a_bare_foe_hits_harder_with_each_challenge() {
    let lost = |cr| {
        let fight = format!("example; creature Boss hp=150 ac=17 cr={cr} type=fiend");
        forecast(&table(&fight), 30, Sensible).hp_lost.value
    };
    assert!(lost(24) > 1.5 * lost(10));
}

#[test]
fn nobody_hides() {
    let fight = "edition 2024; build Vex rogue:2; build Rook fighter:2; add shadow; add ogre";
    assert!(!super::ever(fight, Sensible, "Stealth"));
}
