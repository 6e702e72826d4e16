//! Each sample of D&D Beyond against what its own file says.

use std::collections::BTreeSet;

use rollwright_library::import;
use rollwright_rules::content::Modifier;
use rollwright_rules::words::{Ability, Check, Coin, Id, Skill, Word};
use rollwright_rules::{Combatant, Table};
use serde_json::Value;

/// Each sample, with its slots from the first level up.
const SAMPLES: [(&str, [u16; 4]); 4] = [
    ("2024-sorcerer", [4, 3, 3, 0]),
    ("bare-fighter", [2, 0, 0, 0]),
    ("enveloped-sorcerer", [2, 0, 0, 0]),
    ("wrapped-sorcerer", [4, 2, 0, 0]),
];

fn sample(name: &str) -> (Value, Combatant) {
    let folder = std::env::var("ROLLWRIGHT_REFERENCE").expect("ROLLWRIGHT_REFERENCE is set");
    let bytes =
        std::fs::read(format!("{folder}/samples/dndbeyond/{name}.json")).expect("the sample");
    let file: Value = serde_json::from_slice(&bytes).expect("JSON");
    let source = file.get("data").or(file.get("character")).unwrap_or(&file).clone();
    (source, import::read(&bytes, &Table::new()).expect("it is read").combatants.remove(0))
}

/// The members of every list under a key, such as `modifiers`.
fn listed<'a>(source: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> {
    let lists = source[key].as_object().expect("lists").values();
    lists.filter_map(Value::as_array).flatten()
}

/// What the modifiers of one type are about.
fn granted<'a>(source: &'a Value, kind: &str) -> BTreeSet<&'a str> {
    let of_kind = listed(source, "modifiers").filter(|it| it["type"] == kind);
    of_kind.filter_map(|it| it["subType"].as_str()).collect()
}

#[test]
fn each_has_the_defenses_of_its_source_and_no_others() {
    for (name, _) in SAMPLES {
        let (source, it) = sample(name);
        let held = it.profile().features.iter().flat_map(|it| &it.effect.modifiers);
        let resisted = held.filter_map(|held| match held.what {
            Modifier::Resist(types) if held.when.is_empty() => Some(types),
            _ => None,
        });
        let resisted: BTreeSet<_> = resisted.flatten().map(Word::key).collect();
        assert_eq!(resisted, granted(&source, "resistance"), "{name}");
    }
}

#[test]
fn each_has_the_saves_skills_and_coins_of_its_source() {
    for (name, _) in SAMPLES {
        let (source, it) = sample(name);
        let trained = granted(&source, "proficiency");
        let bonus = |of, key: &str| {
            it.scores().modifier(of) + it.profile().proficiency * i32::from(trained.contains(key))
        };
        for &of in Ability::ALL {
            let key = format!("{}-saving-throws", of.label().to_lowercase());
            assert_eq!(it.save(of).bonus.total, bonus(of, &key), "{name}: {key}");
        }
        for &skill in Skill::ALL {
            assert_eq!(
                it.check(Check::Skill(skill)).bonus.total,
                bonus(skill.ability(), skill.key()),
                "{name}: {skill}"
            );
        }
        for &coin in Coin::ALL {
            assert_eq!(source["currencies"][coin.key()], it.inventory.coins[coin], "{name}");
        }
    }
}

#[test]
fn each_has_the_actions_and_uses_of_its_source() {
    for (name, _) in SAMPLES {
        let (source, it) = sample(name);
        for action in listed(&source, "actions").filter(|it| it["limitedUse"].is_object()) {
            let title =
                action["name"].as_str().and_then(|it| it.rsplit(": ").next()).expect("a name");
            assert_eq!(
                action["limitedUse"]["maxUses"],
                it.uses(&Id::new(title)).most,
                "{name}: {title}"
            );
        }
        let has = |name: &str| it.profile().moves.iter().any(|it| it.name == name);
        let custom = source["customActions"].as_array().into_iter().flatten();
        assert!(custom.filter_map(|it| it["name"].as_str()).all(has), "{name}");
        assert!(!has("Breath Weapon"), "{name} is no dragonborn");
    }
}

#[test]
fn each_has_the_slots_and_the_spells_of_its_source() {
    for (name, slots) in SAMPLES {
        let (source, it) = sample(name);
        assert_eq!([1, 2, 3, 4].map(|level| it.slots(level).most), slots, "{name}");
        let of_classes =
            source["classSpells"].as_array().into_iter().flatten().map(|it| &it["spells"]);
        let lists = of_classes.chain(["race", "class", "feat"].map(|key| &source["spells"][key]));
        let spells = lists.filter_map(Value::as_array).flatten();
        let wanted: BTreeSet<_> =
            spells.filter_map(|it| it["definition"]["name"].as_str()).collect();
        let ready = it.profile().spells.iter().filter(|it| it.prepared);
        assert_eq!(
            ready.map(|it| it.spell.name.as_str()).collect::<BTreeSet<_>>(),
            wanted,
            "{name}"
        );
    }
}
