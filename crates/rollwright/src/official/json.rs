//! The records of 5e-database as passages. What they hold as numbers is written out as a book would.

use rollwright_rules::words::{Ability, Word};
use serde_json::Value;

use super::passage::{Passage, Shelf};
use super::{File, markdown};

pub(super) fn passages(file: &'static File, folder: &str, records: &[Value]) -> Vec<Passage> {
    let mut all = Vec::new();
    for record in records {
        let Some(name) = record["name"].as_str() else { continue };
        let passage = |shelf, text: String| Passage::new(file, shelf, name, &text);
        let said = paragraphs(&record["desc"]);
        match folder {
            "spells" => all.push(passage(Shelf::Spell, spell(record))),
            "magic-items" => all.push(passage(Shelf::Item, said)),
            "equipment" => all.push(passage(Shelf::Item, gear(record))),
            "conditions" => all.push(passage(Shelf::Rule, said)),
            "weapon-properties" => {
                all.push(passage(Shelf::Rule, said).under(["Weapon Properties"]))
            }
            "rule-sections" => {
                all.extend(markdown::outline(file, Shelf::Rule, &said));
                if name == "Poisons" {
                    all.extend(markdown::outline(file, Shelf::Item, &said));
                }
            }
            "monsters" => {
                all.push(passage(Shelf::Creature, creature(record)));
                all.extend(list(&record["special_abilities"]).map(|it| {
                    let (title, text) = (plain(&it["name"]), plain(&it["desc"]));
                    Passage::new(file, Shelf::Trait, &title, &text)
                        .shown_as(format!("{name}: {title}"))
                }));
            }
            _ => {
                let owners = list(&record["races"]).chain(list(&record["subraces"]));
                let owners = owners.chain([&record["class"]]).filter_map(|it| it["name"].as_str());
                let title = if name.starts_with("Spellcasting: ") { "Spellcasting" } else { name };
                let text = prerequisites(record) + "\n\n" + &said;
                all.push(Passage::new(file, Shelf::Feature, title, &text).under(owners));
            }
        }
    }
    all.retain(|it| !it.text.is_empty());
    all
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// A text, a number, the name of a record, an amount with its unit, or a list of those.
fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(number) => number.to_string(),
        Value::Array(all) => joined(all.iter().map(plain), ", "),
        Value::Object(it) if it.contains_key("name") => plain(&value["name"]),
        Value::Object(_) => joined([plain(&value["quantity"]), plain(&value["unit"])], " "),
        _ => String::new(),
    }
}

fn joined(parts: impl IntoIterator<Item = String>, gap: &str) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(gap)
}

/// A value between two texts, or nothing if there is none.
fn between(before: &str, value: &str, after: &str) -> String {
    if value.is_empty() { String::new() } else { format!("{before}{value}{after}") }
}

/// A paragraph for each text of a list, in which a table's rows stay together.
fn paragraphs(value: &Value) -> String {
    let Value::Array(lines) = value else { return plain(value) };
    let lines: Vec<_> = lines.iter().map(plain).collect();
    let runs = lines.chunk_by(|one, next| one.starts_with('|') && next.starts_with('|'));
    joined(runs.map(|run| run.join("\n")), "\n\n")
}

fn facts<const N: usize>(facts: [(&str, String); N]) -> String {
    joined(facts.map(|(label, value)| between(&format!("**{label}** "), &value, "")), "\n")
}

fn if_set(flag: &Value, text: &str) -> String {
    if *flag == true { text.to_owned() } else { String::new() }
}

fn prerequisites(record: &Value) -> String {
    let each = list(&record["prerequisites"]).map(|it| {
        let named = [&it["spell"], &it["feature"]].into_iter().find_map(Value::as_str);
        let named = named.and_then(|address| address.rsplit('/').next()).unwrap_or_default();
        let score =
            between(&format!("{} ", plain(&it["ability_score"])), &plain(&it["minimum_score"]), "");
        between("level ", &plain(&it["level"]), "") + &score + &named.replace('-', " ")
    });
    facts([("Prerequisite", joined(each, ", "))])
}

fn spell(it: &Value) -> String {
    let (level, school) = (plain(&it["level"]), plain(&it["school"]));
    let kind = if level == "0" {
        format!("{school} cantrip")
    } else {
        between("Level ", &level, " ") + &school
    };
    let facts = facts([
        ("Casting Time", plain(&it["casting_time"])),
        ("Range", plain(&it["range"])),
        ("Components", plain(&it["components"]) + &between(" (", &plain(&it["material"]), ")")),
        (
            "Duration",
            joined([if_set(&it["concentration"], "Concentration"), plain(&it["duration"])], ", "),
        ),
    ]);
    let higher = between("**At Higher Levels.** ", &paragraphs(&it["higher_level"]), "");
    let kind = between("_", (kind + &if_set(&it["ritual"], " (ritual)")).trim(), "_");
    joined([kind, facts, paragraphs(&it["desc"]), higher], "\n\n")
}

fn gear(it: &Value) -> String {
    let damage = |it: &Value| joined([plain(&it["damage_dice"]), plain(&it["damage_type"])], " ");
    let range =
        |it: &Value| between(&format!("{}/", plain(&it["normal"])), &plain(&it["long"]), " ft.");
    let armor = &it["armor_class"];
    let dexterity = if_set(&armor["dex_bonus"], " + Dex modifier")
        + &between(" (max ", &plain(&armor["max_bonus"]), ")");
    let contents =
        list(&it["contents"]).map(|it| format!("{} × {}", it["quantity"], plain(&it["item"])));
    let facts = facts([
        ("Category", plain(&it["category_range"]) + &plain(&it["armor_category"])),
        ("Cost", plain(&it["cost"]) + &between(" for ", &plain(&it["quantity"]), "")),
        ("Weight", between("", &plain(&it["weight"]), " lb.")),
        ("Damage", damage(&it["damage"])),
        ("Two-handed", damage(&it["two_handed_damage"])),
        (
            "Range",
            range(if it["throw_range"].is_null() { &it["range"] } else { &it["throw_range"] }),
        ),
        ("Properties", plain(&it["properties"])),
        (
            "Armor Class",
            if_set(&(it["armor_category"] == "Shield").into(), "+")
                + &plain(&armor["base"])
                + &dexterity,
        ),
        (
            "Strength",
            if it["str_minimum"] == 0 { String::new() } else { plain(&it["str_minimum"]) },
        ),
        ("Stealth", if_set(&it["stealth_disadvantage"], "Disadvantage")),
        ("Speed", plain(&it["speed"])),
        ("Capacity", plain(&it["capacity"])),
        ("Contents", joined(contents, "; ")),
    ]);
    joined([facts, paragraphs(&it["desc"]), paragraphs(&it["special"])], "\n\n")
}

fn creature(it: &Value) -> String {
    let subtype = between(" (", &plain(&it["subtype"]), ")");
    let kind = format!(
        "_{} {}{subtype}, {}_",
        plain(&it["size"]),
        plain(&it["type"]),
        plain(&it["alignment"])
    );
    let armor = list(&it["armor_class"]).map(|it| {
        let natural = if_set(&(it["type"] == "natural").into(), "natural armor");
        let why = ["armor", "spell", "condition", "desc"].map(|key| plain(&it[key]));
        plain(&it["value"]) + &between(" (", &joined([natural].into_iter().chain(why), ", "), ")")
    });
    let pairs = |it: &Value| {
        let each = it.as_object().into_iter().flatten();
        joined(each.map(|(key, value)| joined([key.replace('_', " "), plain(value)], " ")), ", ")
    };
    let trained = |prefix: &str| {
        let each = list(&it["proficiencies"]).filter_map(|it| {
            let name = it["proficiency"]["name"].as_str()?.strip_prefix(prefix)?;
            Some(format!("{name} {:+}", it["value"].as_i64()?))
        });
        joined(each, ", ")
    };
    let row = |cell: &dyn Fn(&Ability) -> String| {
        format!("| {} |", joined(Ability::ALL.iter().map(cell), " | "))
    };
    let scores = [
        row(&|ability| ability.short().to_owned()),
        row(&|_| "-".to_owned()),
        row(&|ability| plain(&it[ability.label().to_lowercase()])),
    ];
    let challenge = match it["challenge_rating"].as_f64() {
        Some(rating) if rating > 0.0 && rating < 1.0 => format!("1/{}", 1.0 / rating),
        _ => plain(&it["challenge_rating"]),
    };
    let vitals = facts([
        ("Armor Class", joined(armor, ", ")),
        (
            "Hit Points",
            plain(&it["hit_points"]) + &between(" (", &plain(&it["hit_points_roll"]), ")"),
        ),
        ("Speed", pairs(&it["speed"])),
    ]);
    let details = facts([
        ("Saving Throws", trained("Saving Throw: ")),
        ("Skills", trained("Skill: ")),
        ("Damage Vulnerabilities", plain(&it["damage_vulnerabilities"])),
        ("Damage Resistances", plain(&it["damage_resistances"])),
        ("Damage Immunities", plain(&it["damage_immunities"])),
        ("Condition Immunities", plain(&it["condition_immunities"])),
        ("Senses", pairs(&it["senses"])),
        ("Languages", plain(&it["languages"])),
        ("Challenge", challenge + &between(" (", &plain(&it["xp"]), " XP)")),
    ]);
    let sections = [
        ("Traits", "special_abilities"),
        ("Actions", "actions"),
        ("Reactions", "reactions"),
        ("Legendary Actions", "legendary_actions"),
    ];
    let sections = sections.map(|(heading, key)| {
        between(&format!("# {heading}\n\n"), &joined(list(&it[key]).map(ability), "\n\n"), "")
    });
    let head = [kind, vitals, scores.join("\n"), details, paragraphs(&it["desc"])];
    joined(head.into_iter().chain(sections), "\n\n")
}

fn ability(it: &Value) -> String {
    let usage = &it["usage"];
    let least = plain(&usage["min_value"]);
    let limit = between("", &plain(&usage["times"]), "/Day")
        + &between("Recharge ", &least, if least == "6" { "" } else { "–6" })
        + &between(
            "Recharges after a ",
            &plain(&usage["rest_types"]).replace(", ", " or "),
            " rest",
        );
    format!("**{}{}.** {}", plain(&it["name"]), between(" (", &limit, ")"), plain(&it["desc"]))
}
