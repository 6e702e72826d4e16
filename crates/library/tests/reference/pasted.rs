//! Every creature of the reference, printed as a stat block and wrapped as a PDF wraps it, reads
//! as it does with one passage to a line.

use rollwright_library::import;
use rollwright_rules::Table;
use rollwright_rules::content::{Content, Creature};
use serde_json::{Value, json};

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(list) => list.iter().map(text).collect::<Vec<_>>().join(", "),
        Value::Object(_) if value["name"].is_string() => text(&value["name"]),
        Value::Object(fields) => {
            let field = |(key, it): (&String, _)| format!("{} {}", key.replace('_', " "), text(it));
            fields.iter().map(field).collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}

/// The stat block, with `bold` around each label and heading.
fn printed(monster: &Value, bold: &str) -> String {
    let field = |key: &str| text(&monster[key]);
    let scores = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];
    let mut lines = vec![
        field("name"),
        format!("{} {}, {}", field("size"), field("type"), field("alignment")),
        format!("{bold}Armor Class{bold} {}", monster["armor_class"][0]["value"]),
        format!("{bold}Hit Points{bold} {} ({})", field("hit_points"), field("hit_points_roll")),
        format!("{bold}Speed{bold} {}", field("speed").replace("walk ", "")),
        "STR DEX CON INT WIS CHA".to_owned(),
        scores.map(field).join(" "),
    ];
    let labels = [
        ("Damage Vulnerabilities", "damage_vulnerabilities"),
        ("Damage Resistances", "damage_resistances"),
        ("Damage Immunities", "damage_immunities"),
        ("Condition Immunities", "condition_immunities"),
        ("Senses", "senses"),
        ("Languages", "languages"),
        ("Challenge", "challenge_rating"),
    ];
    let given = labels.iter().filter(|(_, key)| !field(key).is_empty());
    lines.extend(given.map(|(label, key)| format!("{bold}{label}{bold} {}", field(key))));
    let sections = [
        ("", "special_abilities"),
        ("Actions", "actions"),
        ("Reactions", "reactions"),
        ("Legendary Actions", "legendary_actions"),
    ];
    for (title, key) in sections.iter().filter(|(_, key)| !list(&monster[key]).is_empty()) {
        lines.push((*title).to_owned());
        let passage =
            |it: &Value| format!("{bold}{}.{bold} {}", text(&it["name"]), text(&it["desc"]));
        lines.extend(list(&monster[key]).iter().map(passage));
    }
    lines.join("\n")
}

fn wrapped(text: &str, width: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for (index, line) in text.lines().enumerate() {
        lines.push(String::new());
        for word in line.split_inclusive(' ') {
            match lines.last_mut() {
                Some(last) if index == 0 || last.len() + word.len() <= width => last.push_str(word),
                _ => lines.push(word.to_owned()),
            }
        }
    }
    lines.join("\n")
}

/// What was read, without the line breaks that its texts keep.
fn read(text: &str) -> Result<Value, String> {
    let import = import::read(text.as_bytes(), &Table::new()).map_err(|it| it.to_string())?;
    let creatures: Vec<_> = import.entries.iter().filter_map(Creature::of).collect();
    let flat = json!(creatures).to_string().replace("\\n", " ");
    serde_json::from_str(&flat).map_err(|it| it.to_string())
}

fn first_difference(ours: &Value, theirs: &Value) -> String {
    let (ours, theirs) = (ours.to_string(), theirs.to_string());
    let same = ours.chars().zip(theirs.chars()).take_while(|(a, b)| a == b).count();
    let near = |it: &str| it.chars().skip(same.saturating_sub(50)).take(150).collect::<String>();
    format!("\n    {}\n    {}", near(&ours), near(&theirs))
}

#[test]
fn where_lines_wrap_changes_nothing() {
    let mut faults = Vec::new();
    for monster in crate::reference("Monsters") {
        let plain = printed(&monster, "");
        let wanted = json!(read(&plain).unwrap_or_else(|error| panic!("{error}\n{plain}")));
        for width in [34, 41, 48, 55, 62, 80] {
            let found = read(&wrapped(&plain, width)).unwrap_or_else(Value::from);
            if found != wanted {
                let difference = first_difference(&found, &wanted);
                faults.push(format!("{} at {width}: {difference}", monster["name"]));
            }
        }
    }
    assert!(faults.is_empty(), "{} differ:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn text_and_markdown_find_the_actions_that_the_json_lists() {
    let actions = |read: Value| {
        let rules =
            |it: &Value| json!([it["name"], it["cost"], it["steps"].as_array().map(Vec::len)]);
        json!([
            read[0]["multiattack"],
            list(&read[0]["actions"]).iter().map(rules).collect::<Value>()
        ])
    };
    let mut faults = Vec::new();
    for mut monster in crate::reference("Monsters") {
        let name = std::mem::replace(&mut monster["name"], json!("Subject"));
        let wanted = actions(read(&monster.to_string()).expect("a creature"));
        for bold in ["", "**"] {
            let found = read(&printed(&monster, bold)).map_or_else(Value::from, actions);
            if found != wanted {
                faults.push(format!("{name} {bold}: {}", first_difference(&found, &wanted)));
            }
        }
    }
    assert!(faults.is_empty(), "{} differ:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn a_whole_book_pasted_at_once_gives_every_creature() {
    let monsters = crate::reference("Monsters");
    let book: Vec<_> = monsters.iter().map(|it| wrapped(&printed(it, ""), 50)).collect();
    let read = read(&book.join("\n")).expect("a book");
    let numbers =
        |it: &Value, ac: &Value, hp: &str| (it["name"].clone(), ac.clone(), it[hp].clone());
    let found: Vec<_> = list(&read).iter().map(|it| numbers(it, &it["ac"], "hp")).collect();
    for monster in &monsters {
        let wanted = numbers(monster, &monster["armor_class"][0]["value"], "hit_points");
        assert!(found.contains(&wanted), "{wanted:?}");
    }
    assert_eq!(found.len(), monsters.len());
}
