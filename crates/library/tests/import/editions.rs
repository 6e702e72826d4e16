//! Files of one edition in a campaign of either.

use rollwright_library::export;
use rollwright_rules::content::{Band, Content, Creature, Kind};
use rollwright_rules::words::Edition::{self, Of2014, Of2024};
use rollwright_rules::words::Id;
use rollwright_rules::{Command, Table};
use serde_json::json;

use crate::game::{assert_reads_back, run, store, table_of, who};
use crate::{BEYOND, CAMPAIGN, DATABASE, OPEN5E_V1, OPEN5E_V2, TEXT, assert_has, assert_reports};

const BEYOND_2024: &str = include_str!("files/dndbeyond-2024.json");

/// The edition of everyone at the table, once one of each of its own creatures has been added.
fn editions(table: &Table) -> Vec<Edition> {
    let mut all = table.clone();
    for creature in table.homebrew().entries().filter_map(Creature::of) {
        run(&mut all, Command::Add(Band::new(creature.name.as_str(), 1)), 10).expect("seated");
    }
    let mut editions: Vec<_> = all.combatants().iter().map(|it| it.edition()).collect();
    editions.dedup();
    editions
}

#[test]
fn a_2014_format_stays_2014_in_a_2024_campaign() {
    for file in [CAMPAIGN, DATABASE, OPEN5E_V1, OPEN5E_V2, BEYOND] {
        let mut table = table_of(Of2024);
        assert_reports(&store(&mut table, file), "2014 c");
        assert_eq!((table.edition(), editions(&table)), (Of2024, vec![Of2014]));
        assert_reads_back(&table);
    }
}

#[test]
fn text_and_the_databases_2024_records_follow_the_campaign() {
    let rat = json!({ "index": "x", "url": "/api/2024/x", "name": "X", "armor_class": 9, "hit_points": 1 });
    for (file, edition) in
        [TEXT, &rat.to_string()].into_iter().flat_map(|it| [(it, Of2014), (it, Of2024)])
    {
        let mut table = table_of(edition);
        assert_eq!(store(&mut table, file).editions, []);
        assert_eq!(editions(&table), [edition]);
    }
}

#[test]
fn a_2024_name_is_built_in_only_for_a_2024_campaign_or_sheet() {
    let file = BEYOND.replace("Reed Lash", "Hex");
    for (edition, is_own) in [(Of2014, true), (Of2024, false)] {
        let mut table = table_of(edition);
        store(&mut table, &file);
        assert_eq!(table.homebrew().entry(Kind::Spell, &Id::new("hex")).is_some(), is_own);
    }
}

#[test]
fn the_report_names_the_built_in_entries_of_the_campaigns_edition() {
    let file = "[[spell]]\nname = \"Hex\"\nlevel = 1\nsteps = [{ note = \"Bad luck.\" }]";
    assert_eq!(store(&mut table_of(Of2014), file).built_in, []);
    assert_reports(&store(&mut table_of(Of2024), file), "built-in spell in this campaign: Hex.");
}

#[test]
fn a_2024_sheet_keeps_its_rules_in_either_campaign() {
    for campaign in [Of2014, Of2024] {
        let mut table = table_of(campaign);
        let import = store(&mut table, BEYOND_2024);
        assert_reports(&import, "Orla: a 2024 character.");
        assert_reports(&import, "the mastery vex-eel-spear, so it is left out");
        assert_eq!((import.entries.len(), table.edition()), (0, campaign));
        let orla = who(&table, "Orla");
        let wanted = json!({
            "edition": Of2024, "race": "Wood Elf", "background": "Acolyte",
            "scores": [16, 12, 13, 8, 10, 16], "improvements": 2, "traded": ["grappler"],
            "features": ["defense", "grappler", "magic-initiate-cleric"],
            "masteries": ["longsword", "light-crossbow"], "unprepared": ["bless"],
        });
        assert_has(&json!(orla.character()), wanted);
        assert!(orla.is_inspired());
        let spell = |name: &str| orla.profile().spells.iter().find(|it| it.name == name);
        assert!(json!(spell("Cure Wounds").expect("known").spell).to_string().contains("2d8"));
        assert_eq!(orla.spent.pools.values().collect::<Vec<_>>(), [&1], "the free Healing Word");
        assert_reads_back(&table);
    }
}

#[test]
fn exports_keep_their_editions_in_a_campaign_of_the_other() {
    for (from, to) in [(Of2014, Of2024), (Of2024, Of2014)] {
        let mut home = table_of(from);
        store(&mut home, TEXT);
        let mut away = table_of(to);
        store(&mut away, export::homebrew(&home));
        assert_eq!((away.edition(), editions(&away)), (to, vec![from]));

        // A table with someone at it keeps its own edition.
        let mut away = table_of(to);
        run(&mut away, Command::Add(Band::new("ogre", 1)), 10).expect("seated");
        store(&mut away, export::campaign(&home));
        assert_eq!((away.edition(), editions(&away)), (to, vec![to, from]));
    }
}
