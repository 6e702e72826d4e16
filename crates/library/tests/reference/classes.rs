//! Class tables, features, slots and races.

use std::sync::Arc;

use rollwright_library::{builder, builtin};
use rollwright_rules::content::{Class, Effect, Group, Modifier, Race, Subclass, Training};
use rollwright_rules::words::{Ability, Id, Word};
use rollwright_rules::{Character, ClassLevel, Combatant, CombatantId, Sheet};
use serde_json::Value;

use crate::reference;

/// Features of the reference that go by another name here, or are part of another.
const RENAMED: [(&str, &str); 4] = [
    ("Rage", "Rages"),
    ("Signature Spell", "Signature Spells"),
    ("Flexible Casting: Creating Spell Slots", "Flexible Casting"),
    ("Flexible Casting: Converting Spell Slot", "Flexible Casting"),
];

/// Cells in which the reference's data departs from the SRD's printed table, and unlimited rages.
const MISPRINTS: [(&str, &str); 4] = [
    ("warlock-4", "invocations_known"),
    ("warlock-6", "invocations_known"),
    ("sorcerer-16", "metamagic_known"),
    ("barbarian-20", "rage_count"),
];

fn id(value: &Value) -> Id {
    Id::new(value["index"].as_str().expect("an index"))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn seat(sheet: Character) -> Combatant {
    Combatant::new(builtin().shelves(), CombatantId(1), "Ash", Sheet::Character(Arc::new(sheet)))
}

/// Each row of a class table, with a character of that class and level.
fn rows() -> impl Iterator<Item = (Value, Combatant)> {
    reference("Levels").into_iter().map(|row| {
        let level = row["level"].as_u64().expect("a level") as u8;
        let built = builder::build(builtin().shelves(), &id(&row["class"]), level, &"human".into());
        (row, seat(built.expect("it builds").sheet))
    })
}

/// What the character has for a column of its class's table, where that is a number.
fn column(character: &Combatant, column: &str) -> Option<i32> {
    let (profile, sheet) = (character.profile(), character.character().expect("a character"));
    let pool = |name: &str| character.uses(&name.into()).most.into();
    let picked = |group| profile.features.iter().filter(|it| it.effect.group == group).count();
    let modifier = |read: fn(&Modifier, u8) -> Option<i32>, effects: &[&Effect]| {
        let modifiers = effects.iter().flat_map(|effect| &effect.modifiers);
        modifiers.filter_map(|it| read(&it.what, sheet.level())).max().unwrap_or(0)
    };
    let features: Vec<_> = profile.features.iter().map(|feature| &*feature.effect).collect();
    let feature = |read| modifier(read, &features);
    macro_rules! reads {
        ($variant:ident($it:ident, $level:ident) => $value:expr) => {
            |modifier, $level| match modifier {
                Modifier::$variant($it) => Some($value),
                _ => None,
            }
        };
    }
    Some(match column {
        "rage_count" => pool("rage"),
        "channel_divinity_charges" => pool("channel-divinity"),
        "action_surges" => pool("action-surge"),
        "indomitable_uses" => pool("indomitable"),
        "ki_points" => pool("ki"),
        "sorcery_points" => pool("sorcery-points"),
        "arcane_recovery_levels" => pool("arcane-recovery"),
        "metamagic_known" => picked(Group::Metamagic) as i32,
        "invocations_known" => picked(Group::Invocation) as i32,
        "rage_damage_bonus" => {
            let rage = builtin().shelves().condition(&"rage".into()).expect("the condition");
            modifier(reads!(Damage(it, level) => it.at_level(level)), &[rage])
        }
        "brutal_critical_dice" => feature(reads!(CritDice(it, level) => it.at_level(level))),
        "extra_attacks" => feature(reads!(Swings(it, level) => it.at_level(level) - 1)),
        "unarmored_movement" => character.speed().total - 30,
        "martial_arts" => feature(reads!(Wield(it, level) => it.die.terms(level)[0].sides.into())),
        "sneak_attack" => {
            feature(reads!(Damage(it, level) => it.terms(level)[0].scaled(|_| level.into())))
        }
        _ => return None,
    })
}

#[test]
fn every_row_of_every_class_table_matches() {
    let (mut compared, mut faults) = (0, Vec::new());
    for (row, character) in rows().filter(|(row, _)| row["subclass"].is_null()) {
        let at = id(&row);
        let mut compare = |what: &str, ours: i64, theirs: &Value| {
            compared += 1;
            if (ours == theirs.as_i64().unwrap_or(0)) == MISPRINTS.contains(&(at.as_str(), what)) {
                faults.push(format!("{at} {what}: {ours}, not {theirs}"));
            }
        };
        let (profile, casting) = (character.profile(), &row["spellcasting"]);
        compare("proficiency", profile.proficiency.into(), &row["prof_bonus"]);
        for level in 1..=9 {
            let key = format!("spell_slots_level_{level}");
            compare(&key, character.slots(level).most.into(), &casting[&key]);
        }
        for (key, theirs) in row["class_specific"].as_object().into_iter().flatten() {
            let theirs = match key.as_str() {
                "martial_arts" => &theirs["dice_value"],
                "sneak_attack" => &theirs["dice_count"],
                _ => theirs,
            };
            column(&character, key).into_iter().for_each(|ours| compare(key, ours.into(), theirs));
        }

        // With no subclass, what is open on a blank sheet is what the class's own table gives.
        let mut blank = Character::default();
        blank.classes.push(ClassLevel::new(id(&row["class"]), profile.level));
        let open = builder::pending(builtin().shelves(), &blank);
        let count =
            |kind| open.iter().filter(|it| it.kind == kind).map(|it| i64::from(it.count)).sum();
        compare("cantrips", count(builder::PickKind::Cantrips), &casting["cantrips_known"]);
        if !casting["spells_known"].is_null() {
            compare("spells", count(builder::PickKind::Spells), &casting["spells_known"]);
        }
    }
    assert_eq!(faults, [""; 0]);
    assert!(compared > 240 * 12, "{compared}");
}

#[test]
fn every_feature_arrives_at_its_level() {
    let (subclasses, mut faults) = (reference("Subclasses"), Vec::new());
    for (row, character) in rows() {
        let (level, features) = (character.profile().level, &character.profile().features);
        let class = builtin().shelves().get::<Class>(&id(&row["class"])).unwrap();
        let mut improves = false;
        for name in list(&row["features"]).iter().map(|it| it["name"].as_str().unwrap()) {
            improves |= name == "Ability Score Improvement";
            let name = RENAMED.iter().find(|(theirs, _)| *theirs == name).map_or(name, |it| it.1);
            let name = name.trim_start_matches("Channel Divinity: ");
            let plain = name.split(" (").next().unwrap();
            let has = features.iter().any(|it| it.id.is_of(name) || it.id.is_of(plain));
            let is_casting = name.starts_with("Spellcasting") || name == "Pact Magic";
            let is_subclass = name.ends_with(" feature")
                || level == class.subclass_level
                    && subclasses.iter().any(|it| it["subclass_flavor"] == name);
            let is_automatic = name == "Divine Intervention Improvement";
            if !(has || is_casting && class.casting.is_some() || is_subclass || is_automatic) {
                faults.push(format!("{}: {name}", id(&row)));
            }
        }
        if row["subclass"].is_null() {
            let mut sheet = character.character().unwrap().clone();
            let earned = builder::improvements_earned(builtin().shelves(), &sheet);
            sheet.classes[0].level -= 1;
            let gained = earned - builder::improvements_earned(builtin().shelves(), &sheet);
            assert_eq!(gained, if improves { 2 } else { 0 }, "{}", id(&row));
        }
    }
    assert_eq!(faults, [""; 0]);
}

/// Training as the reference spells it, without tools.
fn taught(training: &Training) -> Vec<String> {
    let saves = training.saves.iter().map(|ability| format!("saving-throw-{ability}"));
    let armor = training.armor.iter().map(|kind| format!("{kind}-armor"));
    let categories = training.categories.iter().map(|category| format!("{category}-weapons"));
    let weapons = training.weapons.iter().map(|weapon| format!("{weapon}s"));
    let mut all: Vec<_> = saves.chain(armor).chain(categories).chain(weapons).collect();
    all.sort();
    all
}

fn listed(proficiencies: &Value) -> Vec<String> {
    let names =
        list(proficiencies).iter().flat_map(|it| match it["index"].as_str().expect("an index") {
            "all-armor" => vec!["light-armor", "medium-armor", "heavy-armor"],
            "shields" => vec!["shield-armor"],
            "crossbows-light" => vec!["light-crossbows"],
            "thieves-tools" | "herbalism-kit" => vec![],
            name => vec![name],
        });
    let mut all: Vec<_> = names.map(str::to_owned).collect();
    all.sort();
    all
}

#[test]
fn every_class_has_its_hit_die_training_and_skills() {
    for theirs in reference("Classes") {
        let class = builtin().shelves().get::<Class>(&id(&theirs)).unwrap();
        assert_eq!(theirs["hit_die"], class.hit_die, "{}", class.name);
        assert_eq!(taught(&class.training), listed(&theirs["proficiencies"]));
        assert_eq!(taught(&class.multiclass), listed(&theirs["multi_classing"]["proficiencies"]));
        let later = &theirs["multi_classing"]["proficiency_choices"][0]["choose"];
        assert_eq!(
            later.as_u64().unwrap_or(0),
            u64::from(class.multiclass_skills),
            "{}",
            class.name
        );
        let ability = theirs["spellcasting"]["spellcasting_ability"]["index"].as_str();
        assert_eq!(class.casting.as_ref().map(|it| it.ability.key()), ability);

        let (ours, theirs) = (&class.choices[0], &theirs["proficiency_choices"][0]);
        assert_eq!(theirs["choose"], ours.count.at_level(1), "{}", class.name);
        let skills = if ours.skills.is_empty() { ours.skills.complement() } else { ours.skills };
        let skills: Vec<_> = skills.iter().map(|it| Id::new(&format!("skill {it}"))).collect();
        let mut offered: Vec<_> =
            list(&theirs["from"]["options"]).iter().map(|it| id(&it["item"])).collect();
        offered.sort();
        assert_eq!(skills, offered, "{}", class.name);
    }
}

#[test]
fn every_subclass_has_its_spells() {
    let shelves = builtin().shelves();
    for theirs in reference("Subclasses") {
        let subclass = shelves.get::<Subclass>(&id(&theirs)).unwrap();
        assert_eq!(subclass.class, id(&theirs["class"]));
        let choices = || subclass.features.iter().flat_map(|feature| &feature.choices);
        let picks =
            choices().flat_map(|it| &it.features).filter_map(|id| shelves.get::<Effect>(id));
        let given = subclass.features.iter().chain(picks).flat_map(|feature| &feature.spells);
        let spells: Vec<_> = given.chain(choices().flat_map(|choice| &choice.spells)).collect();
        for spell in list(&theirs["spells"]).iter().map(|it| id(&it["spell"])) {
            assert!(spells.contains(&&spell), "{}: {spell}", subclass.name);
        }
    }
}

#[test]
fn every_race_has_its_size_speed_scores_and_traits() {
    for theirs in [reference("Races"), reference("Subraces")].concat() {
        let race = builtin().shelves().get::<Race>(&id(&theirs)).unwrap();
        let raises = list(&theirs["ability_bonuses"]).iter().map(|raise| {
            let ability = Ability::read(id(&raise["ability_score"]).as_str()).unwrap();
            (ability, raise["bonus"].as_u64().unwrap() as u8)
        });
        assert_eq!(race.scores, raises.collect(), "{}", race.name);
        if race.parent.is_none() {
            assert_eq!(theirs["speed"], race.speed.unwrap_or(30), "{}", race.name);
            assert_eq!(theirs["size"], race.size.unwrap_or_default().label(), "{}", race.name);
        }
        for name in list(&theirs["traits"]).iter().chain(list(&theirs["racial_traits"])) {
            // A dragonborn's pick of ancestry holds these two.
            let is_ancestral = ["breath-weapon", "damage-resistance"].contains(&id(name).as_str());
            let has = race.features.iter().any(|feature| name["name"] == *feature.name);
            assert!(has || is_ancestral, "{}: {}", race.name, name["name"]);
        }
    }
}
