//! A creature against the lines of a stat block, from its size down to its challenge rating.

use std::collections::{BTreeMap, BTreeSet};

use rollwright_rules::content::Creature;
use rollwright_rules::words::{Ability, Condition, DamageType, Id, Word};

use super::blocks::Block;
use super::faults::Faults;
use super::source::{number, numbers, open5e, plain, tables};

/// Those of a kind of word that a line has.
fn named<W: Word>(line: &str) -> BTreeSet<&'static str> {
    let words = line.split(|letter: char| !letter.is_alphabetic());
    words.filter_map(|word| W::ALL.iter().map(|it| it.key()).find(|key| *key == word)).collect()
}

/// Blocks whose table of scores is garbled in the Markdown, so that Open5e's stands in for it.
const GARBLED: [&str; 4] = ["Ancient Red Dragon", "Remorhaz", "Will-o'-Wisp", "Young White Dragon"];

fn scores_and_saves(block: &Block) -> Vec<[i32; 2]> {
    if GARBLED.contains(&block.name.as_str()) {
        let record =
            open5e("Creature").into_iter().find(|it| it["name"] == block.name).expect("a record");
        let cell = |key: String| record[key.to_lowercase()].as_i64().expect("a number") as i32;
        let pair = |it: &Ability| {
            ["ability_score", "saving_throw"].map(|key| cell(format!("{key}_{}", it.label())))
        };
        return Ability::ALL.iter().map(pair).collect();
    }
    let cells = numbers(&tables(&block.header)[0].concat().join(" "));
    assert_eq!(cells.len(), 18, "{}", block.name);
    cells.chunks(3).map(|it| [it[0], it[2]]).collect()
}

/// AC, hit points and their dice, speeds, scores, saves, skills, challenge rating and XP.
pub fn compare_numbers(ours: &Creature, block: &Block, faults: &mut Faults) {
    faults.same("ac", ours.ac, numbers(&block.line("AC"))[0]);
    let hp = block.line("HP").replace(['−', '–'], "-");
    faults.same("hp", ours.hp, numbers(&hp)[0]);
    let dice = hp.split(['(', ')']).nth(1).and_then(|dice| dice.parse().ok());
    faults.same("hit dice", &ours.hit_dice, &dice);

    let mut speeds = BTreeMap::from([("walk", i32::from(ours.speed.unwrap_or(30)))]);
    speeds.extend(ours.speeds.iter().map(|(way, feet)| (way.key(), i32::from(*feet))));
    let line = block.line("Speed");
    // The speed of another form comes with that form.
    let own = line.split(", ").filter(|it| !it.contains("form only"));
    let printed = own.map(|it| {
        let ways = ["hover", "burrow", "climb", "fly", "swim"];
        (ways.into_iter().find(|way| it.contains(way)).unwrap_or("walk"), numbers(it)[0])
    });
    faults.same("speeds", speeds, printed.collect());

    let scores = ours.scores.unwrap_or_default();
    for (&ability, printed) in Ability::ALL.iter().zip(scores_and_saves(block)) {
        faults.same(ability.key(), i32::from(scores[ability]), printed[0]);
        let save = ours.saves.get(&ability).copied().unwrap_or(scores.modifier(ability));
        faults.same(&format!("{} save", ability.key()), save, printed[1]);
    }
    let line = block.line("Skills");
    let printed = pattern!(r"([a-z][a-z ]+) ([-+−]\d+)").captures_iter(&line);
    faults.same::<BTreeMap<_, _>>(
        "skills",
        ours.skills.iter().map(|(skill, bonus)| (Id::new(skill.key()), *bonus)).collect(),
        printed.map(|it| (Id::new(&it[1]), numbers(&it[2])[0])).collect(),
    );
    let line = block.line("CR");
    let (rating, xp) = line.split_once(' ').expect("a rating");
    faults.same("cr", Some(ours.cr), rating.parse().ok());
    faults.same("xp", i64::from(ours.xp()), numbers(xp)[0].into());
}

/// The lines that only the 2024 layout has.
pub fn compare_initiative_and_gear(ours: &Creature, block: &Block, faults: &mut Faults) {
    faults.same("initiative", ours.initiative, numbers(&block.line("Initiative")).first().copied());
    faults.same("gear", ours.gear.to_lowercase(), block.line("Gear"));
}

/// Size, type, alignment, defenses, senses, legendary uses and the lair's numbers.
pub fn compare_the_rest(ours: &Creature, block: &Block, faults: &mut Faults) {
    let kind = plain(block.header.lines().next().unwrap_or_default()).to_lowercase();
    let (kind, alignment) = kind.rsplit_once(", ").expect("an alignment");
    faults.same("size", Some(ours.size.key()), kind.split(' ').next());
    faults.same("type", ours.kind.is_some_and(|it| kind.contains(it.key())), true);
    faults.same("swarm", ours.kin.contains(&Id::new("swarm")), kind.contains("swarm"));
    faults.same("alignment", ours.alignment.as_str(), alignment);

    for (label, held) in [
        ("Resistances", ours.resist),
        ("Immunities", ours.immune),
        ("Vulnerabilities", ours.vulnerable),
    ] {
        let printed = named::<DamageType>(&block.line(label));
        faults.same(label, held.iter().map(Word::key).collect(), printed);
    }
    let printed = named::<Condition>(&block.line("Immunities"));
    faults.same("conditions", ours.immune_to.iter().map(Word::key).collect(), printed);
    let ranges = |line: &str| -> BTreeSet<_> {
        pattern!(r"\w+ \d+ ft").find_iter(line).map(|it| it.as_str().to_owned()).collect()
    };
    faults.same("senses", ranges(&ours.senses.to_lowercase()), ranges(&block.line("Senses")));

    let uses = number(pattern!(r"Action Uses: (\d)"), &block.legendary);
    faults.same("legendary uses", i32::from(ours.legendary), uses.unwrap_or(0));
    let lair = serde_json::json!(ours)["lair"].take();
    let printed = number(pattern!(r"(\d) in Lair"), &block.legendary);
    faults.same("uses in its lair", lair["legendary"].as_i64(), printed.map(i64::from));
    let printed = number(pattern!(r"([\d,]+) in lair"), &block.line("CR"));
    faults.same("xp in its lair", lair["xp"].as_i64(), printed.map(i64::from));
}
