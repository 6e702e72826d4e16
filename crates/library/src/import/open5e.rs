//! Open5e's creatures and spells, in version 1 and version 2 of its API.
//!
//! Version 2 has fields for an attack's damage, but they are mostly wrong: only `desc` is read.

use rollwright_rules::words::{Ability, Word};

use super::imported::Imported;
use super::json::Json;
use super::pattern::{number, pattern, tidy};
use super::spell::SpellText;
use super::stat_block::{Label, Section, StatBlock};

/// The keys of a creature, here and in 5e-database, that are read or that carry no rule. One that
/// ends in `*` stands for all that start so.
const CREATURE_KEYS: &str = "name desc size type subtype alignment armor_* hit_* speed* strength* dexterity* constitution* \
    intelligence* wisdom* charisma* ability_scores modifiers saving_throws* skill* perception stealth passive_perception \
    proficienc* initiative_bonus senses blindsight_range darkvision_range tremorsense_range truesight_range \
    normal_sight_range damage_vulnerabilities damage_resistances damage_immunities condition_immunities \
    resistances_and_immunities languages challenge_rating* cr xp xp_in_lair experience_points gear special_abilities \
    traits actions bonus_actions reactions legendary_actions legendary_desc lair_actions spell_list forms index slug key \
    id url route page_no group category subcategory environments creaturesets crossreferences document* img* image* \
    illustration created_at updated_at weight size_rating v2_*";

/// A page is one of many, and no address in it is followed.
pub(super) fn note_other_pages(page: Json<'_>, read: usize, imported: &mut Imported<'_>) {
    let all = page.at("count").whole::<usize>().filter(|all| *all > read);
    if all.is_some() || page.has("next") {
        let all = all.map_or("its".to_owned(), |all| all.to_string());
        imported.skip(
            "the other pages",
            format!(
                "this file is partial, with {read} of {all} results; save and import each page"
            ),
        );
    }
}

pub(super) fn creature(record: Json<'_>, imported: &mut Imported<'_>) {
    let mut block = block(record);
    let mut saves = pairs(record.at("saving_throws"));
    for ability in Ability::ALL {
        let bonus = record.at(&format!("{}_save", ability.label())).whole::<i32>();
        saves.extend(bonus.map(|bonus| format!("{ability} {bonus}")));
    }
    let mut skills = pairs(record.at("skills").or(record.at("skill_bonuses")));
    // A book that has a field for Stealth gives both as passive scores.
    let base = if record.has("stealth") { 10 } else { 0 };
    let own = ["perception", "stealth"].into_iter().filter_map(|key| {
        Some(format!("{key} {}", i32::from(record.at(key).whole::<i16>()?) - base))
    });
    skills.splice(0..0, own);
    let dexterity =
        block.scores[Ability::Dex as usize].map(|score| score.saturating_sub(10).div_euclid(2));
    let initiative =
        record.at("initiative_bonus").whole::<i64>().filter(|it| Some(*it) != dexterity);
    block.lines.extend(initiative.map(|it| (Label::Initiative, format!("{it:+}"))));
    let ranges =
        ["blindsight", "darkvision", "tremorsense", "truesight"].into_iter().filter_map(|sense| {
            Some(format!(
                "{sense} {} ft.",
                record.at(&format!("{sense}_range")).whole::<u32>().filter(|feet| *feet > 0)?
            ))
        });
    let armor = record.at("armor_desc").or(record.at("armor_detail")).text();
    block.lines.extend([
        (
            Label::ArmorClass,
            format!("{} ({})", record.at("armor_class").text(), armor.trim_matches(['(', ')'])),
        ),
        (Label::Saves, saves.join(", ")),
        (Label::Skills, skills.join(", ")),
        (Label::Senses, ranges.chain([record.at("senses").text()]).collect::<Vec<_>>().join(", ")),
    ]);
    if let Some(creature) = block.creature(imported) {
        imported.add(creature);
    }
}

/// `{"stealth": 6}` as `stealth 6`.
pub(super) fn pairs(object: Json<'_>) -> Vec<String> {
    let given = object.fields().map(|(key, value)| (key.replace('_', " "), value.text()));
    given
        .filter(|(_, value)| value.contains(|it: char| it.is_ascii_digit()))
        .map(|(key, value)| format!("{key} {value}"))
        .collect()
}

/// The fields that Open5e and 5e-database share.
pub(super) fn block(record: Json<'_>) -> StatBlock {
    let text = |key| record.at(key).text();
    let defense = |key: &str| {
        let newer = record.at("resistances_and_immunities");
        let shown = newer.at(&format!("{key}_display")).text();
        if shown.is_empty() { record.at(key).or(newer.at(key)).joined("; ") } else { shown }
    };
    let hovers = if record.at("speed.hover").is_true() { " (hover)" } else { "" };
    let mut speeds = pairs(record.at("speed"));
    speeds.retain(|it| !it.starts_with("notes"));
    let xp = record.at("xp").or(record.at("experience_points")).whole::<u32>();
    let in_lair = record
        .at("xp_in_lair")
        .whole::<u32>()
        .map(|xp| format!(", or {xp} in lair"))
        .unwrap_or_default();
    let score = |ability: Ability| {
        record.at(ability.label()).or(record.at("ability_scores").at(ability.label())).whole()
    };
    let mut block = StatBlock::new(text("name"), score);
    block.lines.extend([
        (
            Label::Kind,
            format!(
                "{} {} ({}), {}",
                text("size"),
                text("type"),
                text("subtype"),
                text("alignment")
            ),
        ),
        (
            Label::HitPoints,
            format!(
                "{} ({})",
                text("hit_points"),
                record.at("hit_points_roll").or(record.at("hit_dice")).text()
            ),
        ),
        (
            Label::Speed,
            format!("{}{}{hovers} {}", text("speed"), speeds.join(", "), text("speed.notes")),
        ),
        (Label::Vulnerable, defense("damage_vulnerabilities")),
        (Label::Resist, defense("damage_resistances")),
        (Label::Immune, defense("damage_immunities")),
        (Label::Conditions, defense("condition_immunities")),
        (
            Label::Languages,
            record.at("languages.as_string").or(record.at("languages")).joined(", "),
        ),
        (
            Label::Challenge,
            format!(
                "{} {}",
                ["challenge_rating", "challenge_rating_decimal", "cr"]
                    .map(text)
                    .into_iter()
                    .find(|it| !it.is_empty())
                    .unwrap_or_default(),
                xp.map(|xp| format!("({xp} XP{in_lair})")).unwrap_or_default(),
            ),
        ),
    ]);
    block.lines.insert(Label::Gear, record.at("gear").joined(", "));
    block.unread = record.other_fields(CREATURE_KEYS);
    block.passage(Section::Description, "", record.at("desc").joined("\n"));
    block.passage(Section::Legendary, "", text("legendary_desc"));
    let lists = [
        ("special_abilities", Section::Traits),
        ("traits", Section::Traits),
        ("actions", Section::Actions),
        ("bonus_actions", Section::Bonus),
        ("reactions", Section::Reactions),
        ("legendary_actions", Section::Legendary),
        ("lair_actions", Section::Lair),
    ];
    for (key, section) in lists {
        let mut list: Vec<_> = record.at(key).items().collect();
        list.sort_by_key(|it| it.at("order_in_statblock").whole::<i64>());
        for passage in list {
            let section = match passage.at("action_type").lower().as_str() {
                "bonus_action" => Section::Bonus,
                "reaction" => Section::Reactions,
                "legendary_action" => Section::Legendary,
                "lair_action" => Section::Lair,
                _ => section,
            };
            block.passage(
                section,
                heading(passage),
                format!("{}{}", with_commas(passage.at("desc")), spell_list(passage)),
            );
        }
    }
    block
}

/// A text, with the commas back that one book has two spaces for.
fn with_commas(text: Json<'_>) -> String {
    match text.0.as_str().filter(|it| it.contains("  ")) {
        Some(text) => tidy(&pattern!(r"([a-z0-9)])  ([a-z])").replace_all(text, "$1, $2")),
        None => text.joined("\n"),
    }
}

/// A name with its limits after it, as a stat block prints them.
fn heading(passage: Json<'_>) -> String {
    let usage = passage.at("usage").or(passage.at("usage_limits"));
    let amount = usage.at("times").or(usage.at("min_value")).or(usage.at("param")).text();
    let limit = match usage.at("type").lower().replace('_', " ").as_str() {
        "per day" => format!("{amount}/Day"),
        "recharge on roll" | "recharge" => format!("Recharge {amount}"),
        "recharge after rest"
            if usage.has("rest_types")
                && !usage.at("rest_types").joined(" ").to_lowercase().contains("short") =>
        {
            "1/Day".to_owned()
        }
        "recharge after rest" => "Recharges after a short rest".to_owned(),
        _ => String::new(),
    };
    let costs = passage.at("legendary_action_cost").whole::<u8>().filter(|costs| *costs > 1);
    let costs = costs.map(|costs| format!("Costs {costs} Actions")).unwrap_or_default();
    format!(
        "{} ({limit}; {costs}; {})",
        passage.at("name").text(),
        passage.at("limited_to_form").text()
    )
}

/// The 2024 files end the prose at its colon, and list the spells in fields.
fn spell_list(passage: Json<'_>) -> String {
    let spells = passage
        .at("spellcasting.spells")
        .items()
        .filter(|_| passage.at("desc").text().ends_with(':'));
    let line = |spell: Json<'_>| match spell.at("usage.times").whole::<u8>() {
        Some(times) => format!("\n{times}/day: {}", spell.text()),
        None => format!("\nAt will: {}", spell.text()),
    };
    spells.map(line).collect()
}

/// A spell, whose fields 5e-database names alike.
pub(super) fn spell(record: Json<'_>, imported: &mut Imported<'_>) {
    let is_set = |key| record.at(key).is_true() || record.at(key).lower() == "yes";
    let flagged = [("verbal", "V"), ("somatic", "S"), ("material", "M")]
        .into_iter()
        .filter(|(key, _)| record.at(key).is_true());
    let material = record.at("material_specified").or(record.at("material")).text();
    let prose = [record.at("desc").or(record.at("description")), record.at("higher_level")]
        .map(|it| it.joined("\n"));
    SpellText {
        name: record.at("name").text(),
        level: number(&record.at("level_int").or(record.at("level")).text()).unwrap_or(0),
        school: record.at("school").text(),
        classes: record
            .at("classes")
            .or(record.at("dnd_class"))
            .joined(",")
            .split(',')
            .map(str::to_owned)
            .collect(),
        time: [record.at("casting_time").text(), record.at("reaction_condition").text()]
            .join(" ")
            .trim()
            .to_owned(),
        range: record.at("range_text").or(record.at("range")).text(),
        components: flagged.fold(
            format!("{} ({material})", record.at("components").joined(",")),
            |all, (_, letter)| format!("{letter},{all}"),
        ),
        duration: record.at("duration").text(),
        concentration: is_set("concentration") || is_set("requires_concentration"),
        ritual: is_set("ritual"),
        description: prose.join("\n"),
    }
    .add(imported);
}
