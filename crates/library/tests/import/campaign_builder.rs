//! Campaigns of Campaign Builder. The scenarios of the script crate cover the repairs of its libraries.

use rollwright_rules::{Command, Life};
use serde_json::json;

use crate::game::{run, table_with, who};
use crate::{CAMPAIGN, assert_has, assert_reports, entry, read};

#[test]
fn a_running_fight_goes_on_where_it_stood() {
    let table = table_with(CAMPAIGN);
    let (bryn, isk, poacher) = (who(&table, "Bryn"), who(&table, "Isk"), who(&table, "Poacher"));
    assert_eq!(bryn.life, Life::Dying { successes: 2, failures: 1 });
    assert_eq!((bryn.armor_class().total, bryn.exhaustion, bryn.chips.len()), (17, 1, 0));
    assert_eq!((poacher.armor_class().total, poacher.hp(), poacher.max_hp()), (13, 6, 11));
    assert_eq!((isk.spent.slots[1], isk.budget.actions), (1, 1));
    assert_eq!(table.active().map(|it| it.id), Some(isk.id));
    assert_eq!(table.fight().map(|it| (it.round, it.order.len())), Some((3, 3)));
    assert_eq!(table.clock(), (24 + 4) * 600);
}

#[test]
fn a_chip_ends_with_the_concentration_that_holds_it() {
    let mut table = table_with(CAMPAIGN);
    assert_eq!(who(&table, "Poacher").chips[0].name, "Paralyzed");
    let isk = who(&table, "Isk").id;
    run(&mut table, Command::Drop { who: isk }, 10).expect("Isk concentrates");
    assert_eq!(who(&table, "Poacher").chips, []);
}

#[test]
fn creatures_on_a_map_become_an_encounter() {
    let import = read(CAMPAIGN);
    let band = &entry(&import, "Heron (The Fen 4,2)")["creatures"][0];
    assert_has(band, json!({ "creature": "heron", "count": 2 }));
    assert_reports(&import, "maps are not imported");
}

#[test]
fn every_repair_is_reported() {
    let import = read(CAMPAIGN);
    for repair in [
        r#"Eel Mail: a Strength of "strong" reads as absent"#,
        r#"Barrel Lid: an AC bonus of "big" reads as 2"#,
        r#"Gaff: the damage type "pointy" reads as slashing"#,
        r#"Gaff: a dice count of "two" reads as 1"#,
        "Bryn: its Exhaustion chip comes off",
    ] {
        assert_reports(&import, repair);
    }
}

#[test]
fn an_older_campaign_has_encounters_and_npcs() {
    let file = json!({
        "version": 5,
        "encounters": [{ "name": "Eel", "maxHP": 9, "statBlock": { "AC": 13 } }],
        "npcs": [{ "name": "Miller", "disposition": "friendly", "maxHP": 6 }],
    });
    let table = table_with(file.to_string());
    assert_eq!(who(&table, "Eel").armor_class().total, 13);
    assert_eq!(
        json!([who(&table, "Eel").side, who(&table, "Miller").side]),
        json!(["foes", "party"])
    );
}
