//! The reader of rules prose against the structured fields of the reference's 841 actions. The
//! reader is given each action's name and text, and none of those fields.
//!
//! `--nocapture` prints the figures and every miss.

use rollwright_library::import;
use rollwright_rules::Table;
use rollwright_rules::content::{Action, Content, Creature, Formula, Node, SaveStep, Step};
use rollwright_rules::words::{Id, Word};
use serde_json::{Value, json};

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Each action of the reference, with what was read from its text.
fn actions() -> Vec<(String, Value, Action)> {
    let mut all = Vec::new();
    for monster in crate::reference("Monsters") {
        for printed in list(&monster["actions"]) {
            let bare = json!({
                "name": "Subject", "armor_class": 10, "hit_points": 10,
                "actions": [{ "name": printed["name"], "desc": printed["desc"] }],
            });
            let import = import::read(bare.to_string().as_bytes(), &Table::new()).expect("read");
            let read = Creature::of(&import.entries[0]).expect("a creature").actions.first();
            let label = format!("{} {}", monster["name"], printed["name"]);
            all.push((label, printed.clone(), read.cloned().unwrap_or_default()));
        }
    }
    assert_eq!(all.len(), 841);
    all
}

fn steps(action: &Action) -> Vec<&Step> {
    let mut steps = Vec::new();
    Node::Action(action).walk(&mut |node| {
        if let Node::Step(step) = node {
            steps.push(&step.what);
        }
    });
    steps
}

/// A damage entry of the reference. Of a choice, the first option stands for it.
fn damage(entry: &Value) -> Formula {
    let entry = list(&entry["from"]["options"]).first().unwrap_or(entry);
    let (dice, kind) = (&entry["damage_dice"], &entry["damage_type"]["index"]);
    format!("{dice} {kind}").replace('"', "").parse().unwrap_or_default()
}

/// Whether the action rolls each damage entry, with its dice, its bonus and its type.
fn rolls_all(action: &Action, printed: &Value) -> bool {
    let rolled = |step: &Step| match step {
        Step::Attack(attack) => Some(attack.damage.clone()),
        Step::Save(save) => Some(save.damage.clone()),
        Step::Damage(damage) => Some(damage.clone()),
        _ => None,
    };
    let rolled: Vec<Formula> = steps(action).into_iter().filter_map(rolled).collect();
    list(&printed["damage"]).iter().map(damage).all(|wanted| {
        let has = |it: &Formula| wanted.all_terms().all(|term| it.all_terms().any(|it| it == term));
        !wanted.is_empty() && rolled.iter().any(has)
    })
}

fn is_called(save: &SaveStep, dc: &Value) -> bool {
    dc["dc_type"]["index"] == save.ability.key()
        && dc["dc_value"] == save.dc.at_level(1)
        && (dc["success_type"] == "half") == save.half
}

/// The share in percent of the actions with the field `key` that were read as `is_right` wants.
fn share(key: &str, is_right: impl Fn(&Value, &Action) -> bool) -> usize {
    let all: Vec<_> = actions().into_iter().filter(|(_, it, _)| !it[key].is_null()).collect();
    let missed: Vec<_> = all.iter().filter(|(_, printed, read)| !is_right(printed, read)).collect();
    let right = all.len() - missed.len();
    println!("{key}: {right} of {}", all.len());
    missed.iter().for_each(|(label, ..)| println!("  missed {label}"));
    right * 100 / all.len()
}

#[test]
fn attacks_have_their_bonus_and_all_their_damage() {
    let share = share("attack_bonus", |printed, read| {
        let Some(Step::Attack(attack)) = steps(read).first() else { return false };
        printed["attack_bonus"] == json!(attack.bonus) && rolls_all(read, printed)
    });
    assert!(share >= 95, "{share}%");
}

#[test]
fn saves_have_their_ability_their_dc_their_half_and_their_damage() {
    let share = share("dc", |printed, read| {
        let is_save =
            |it: &&Step| matches!(it, Step::Save(save) if is_called(save, &printed["dc"]));
        steps(read).iter().any(is_save) && rolls_all(read, printed)
    });
    assert!(share >= 85, "{share}%");
}

/// The built-in creatures were written apart from the reader, so they are a second opinion.
#[test]
fn multiattacks_allow_as_many_attacks_as_the_built_in_ones() {
    let most = |creature: &Creature| {
        let sizes = creature.multiattack.iter().map(|it| it.parts().map(|it| it.0).sum::<u8>());
        sizes.max()
    };
    let (mut right, mut all) = (0, 0);
    for mut monster in crate::reference("Monsters") {
        let name = monster["name"].as_str().expect("a name").to_owned();
        let known = rollwright_library::builtin().shelves().get::<Creature>(&Id::new(&name));
        let Some(wanted) = known.and_then(|known| most(known)) else { continue };
        monster["name"] = json!("Subject");
        let import = import::read(monster.to_string().as_bytes(), &Table::new()).expect("read");
        let read = import.entries.iter().find_map(Creature::of).and_then(|it| most(it));
        all += 1;
        if read == Some(wanted) {
            right += 1;
        } else {
            println!("  missed {name}: {read:?} for {wanted}");
        }
    }
    println!("multiattack: {right} of {all}");
    assert!(right * 100 / all >= 95);
}

/// No dice and no DC of an action or a trait go missing: they are rolled, or stand in a note.
#[test]
fn every_roll_of_a_text_is_played_or_noted() {
    let rolls = regex::Regex::new(r"\d+d\d+|DC (\d+)").expect("valid");
    let shown = regex::Regex::new(r#""(?:summary|description)":"(?:[^"\\]|\\.)*""#).expect("valid");
    let mut lost = Vec::new();
    for monster in crate::reference("Monsters") {
        for key in ["special_abilities", "actions", "reactions", "legendary_actions"] {
            for printed in list(&monster[key]) {
                let passage = json!([{ "name": printed["name"], "desc": printed["desc"] }]);
                let bare =
                    json!({ "name": "Subject", "armor_class": 10, "hit_points": 10, key: passage });
                let import =
                    import::read(bare.to_string().as_bytes(), &Table::new()).expect("read");
                let read = json!(import.entries.iter().find_map(Creature::of)).to_string();
                let played = shown.replace_all(&read, "");
                let text = printed["desc"].as_str().unwrap_or_default();
                // The extra dice that an attack's own numbers hold are not rolled twice.
                for found in
                    rolls.captures_iter(text).filter(|_| !text.contains("included in the attack"))
                {
                    let roll = found.get(1).or(found.get(0)).map_or("", |it| it.as_str());
                    if !played.contains(roll) {
                        lost.push(format!("{} {}: {roll}", monster["name"], printed["name"]));
                    }
                }
            }
        }
    }
    assert_eq!(lost, [""; 0]);
}
