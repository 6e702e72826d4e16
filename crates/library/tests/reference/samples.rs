//! Files that other programs wrote, from the reference's `samples/`, and the reference itself as an import.

#[path = "../import/game.rs"]
mod game;

use std::path::{Path, PathBuf};

use rollwright_library::{builtin, import};
use rollwright_rules::content::{Content, Creature, Item, Spell};
use rollwright_rules::words::{Edition, Id};
use rollwright_rules::{Life, Table};
use serde_json::json;

use self::game::{assert_reads_back, play_every_action, table_with, who};

fn path(file: &str) -> PathBuf {
    Path::new(&std::env::var("ROLLWRIGHT_REFERENCE").expect("ROLLWRIGHT_REFERENCE is set"))
        .join(file)
}

fn sample(file: &str) -> Vec<u8> {
    std::fs::read(path("samples").join(file)).expect("the sample")
}

/// A file, how many creatures it holds, and one's name, AC, hit points and number of actions.
const CREATURES: [(&str, usize, &str, i32, i32, usize); 17] = [
    ("5e-database/monsters-2024.json", 3, "Aboleth", 17, 150, 5),
    ("campaign-builder/library-customized.json", 1, "Goblin", 15, 7, 1),
    ("fight-club/compendium.xml", 2, "Adult White Dragon", 18, 200, 8),
    ("improved-initiative/adult-red-dragon.json", 1, "Adult Red Dragon", 19, 256, 11),
    ("improved-initiative/export-legacy.json", 1, "Adult White Dragon", 18, 200, 8),
    ("improved-initiative/goblin.json", 1, "Goblin", 15, 7, 2),
    ("improved-initiative/mage.json", 1, "Mage", 12, 40, 1),
    ("markdown/legacy-centaur.md", 1, "Centaur", 12, 45, 3),
    ("markdown/v3-centaur.md", 1, "Centaur", 12, 45, 3),
    ("open5e/v1-page.json", 10, "Aboleth", 17, 135, 6),
    ("open5e/v2-creature-set.json", 9, "Camel", 9, 15, 1),
    ("open5e/v2-goblin.json", 1, "Goblin", 15, 7, 2),
    ("text/loose-homebrew-theral.txt", 1, "Theral", 12, 6, 1),
    ("text/pdf-srd-bugbear.txt", 1, "Bugbear", 16, 27, 2),
    ("text/pdf-srd-earthelemental.txt", 1, "Earth Elemental", 17, 126, 1),
    ("text/pdf-srd-lich.txt", 1, "Lich", 17, 135, 5),
    ("text/web-srd-adult-green-dragon.txt", 1, "Adult Green Dragon", 19, 207, 8),
];

#[test]
fn every_sample_creature_arrives_plays_and_reads_back() {
    for (file, count, name, ac, hp, actions) in CREATURES {
        let table = table_with(sample(file));
        let all: Vec<_> = table.homebrew().entries().filter_map(Creature::of).collect();
        let one = all.iter().find(|it| it.name == name).expect(file);
        assert_eq!(
            (all.len(), one.ac, one.hp, one.actions.len()),
            (count, ac, hp, actions),
            "{file}"
        );
        assert!(play_every_action(&table) >= count);
        assert_reads_back(&table);
    }
}

#[test]
fn the_truncated_sample_is_refused() {
    let refusal = import::read(&sample("text/truncated-goblin.txt"), &Table::new());
    assert!(refusal.is_err_and(|it| it.to_string().contains("stops at line 9")));
}

#[test]
fn the_characters_have_their_armor_class_and_hit_points() {
    for (file, hp) in [("bare-fighter", 24), ("enveloped-sorcerer", 7), ("wrapped-sorcerer", 18)] {
        let table = table_with(sample(&format!("dndbeyond/{file}.json")));
        let character = &table.combatants()[0];
        assert_eq!((character.armor_class().total, character.max_hp()), (16, hp), "{file}");
        assert_reads_back(&table);
    }
}

#[test]
fn the_campaign_arrives_in_the_middle_of_its_fight() {
    let table = table_with(sample("campaign-builder/midfight-campaign.json"));
    let aldric = who(&table, "Ser Aldric");
    assert_eq!(
        (aldric.life, aldric.armor_class().total),
        (Life::Dying { successes: 1, failures: 0 }, 19)
    );
    assert!(who(&table, "Wren").concentration.as_ref().is_some_and(|it| it.spell == "Hold Person"));
    assert_reads_back(&table);
}

#[test]
fn every_creature_plays_from_its_prose_alone() {
    let mut played = 0;
    for mut monster in crate::reference("Monsters") {
        monster["name"] = json!(format!("Other {}", monster["name"]));
        played += play_every_action(&table_with(monster.to_string()));
    }
    assert!(played > 750, "{played}");
}

#[test]
fn importing_the_reference_keeps_every_built_in_rule() {
    fn rules<T: Content + serde::Serialize>(file: &str) {
        let table =
            table_with(std::fs::read(path(&format!("srd/5e-SRD-{file}.json"))).expect("the file"));
        let bare = |entry: &T| {
            let mut fields = json!(entry);
            ["name", "aliases", "description"].iter().for_each(|key| drop(fields[key].take()));
            fields
        };
        let changed = table.homebrew().entries().filter(|entry| {
            let known = builtin().shelves().without_others().get::<T>(&Id::new(entry.name()));
            known.is_some_and(|known| T::of(entry).map(|it| bare(it)) != Some(bare(known)))
        });
        assert_eq!(changed.map(|it| it.name().as_str()).collect::<Vec<_>>(), [""; 0]);
        assert!(table.homebrew().len() > 200);
    }
    rules::<Creature>("Monsters");
    rules::<Spell>("Spells");
    rules::<Item>("Equipment");
    rules::<Item>("Magic-Items");
}

#[test]
fn the_2024_sheet_comes_in_on_its_own_rules_in_either_campaign() {
    for campaign in [Edition::Of2014, Edition::Of2024] {
        let mut table = game::table_of(campaign);
        let import = game::store(&mut table, sample("dndbeyond/2024-sorcerer.json"));
        let report = import.report(false).join("\n");
        assert!(report.contains(": a 2024 character."), "{report}");
        let seated = &table.combatants()[0];
        assert_eq!((seated.armor_class().total, seated.max_hp()), (16, 38));
        let sheet = seated.character().expect("a character");
        assert_eq!(
            json!([sheet.edition, sheet.race, sheet.background, sheet.features, sheet.unprepared]),
            json!([
                Edition::Of2024,
                "Infernal Tiefling",
                "Charlatan",
                ["careful-spell", "empowered-spell", "fire-affinity", "medium-size", "skilled"],
                [],
            ])
        );
        let shelves = table.shelves(builtin()).for_edition(Edition::Of2024);
        let open = rollwright_library::builder::pending(shelves, sheet);
        assert!(open.is_empty(), "{open:?}");
        assert_reads_back(&table);
    }
}
