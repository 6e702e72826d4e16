//! Every class table and every feature, read from a built character of that class and level.

use std::collections::BTreeSet;
use std::sync::Arc;

use rollwright_library::builder::{self, PickKind};
use rollwright_rules::content::{Class, Effect, Group, Modifier, Node, Subclass};
use rollwright_rules::words::{Edition, Id, Word};
use rollwright_rules::{Character, ClassLevel, Combatant, CombatantId, Sheet};

use super::faults::Faults;
use super::shelves;
use super::source::{document, numbers, sections, tables};

/// Each class's name, with its part of the source.
fn classes() -> Vec<(String, String)> {
    let source = document("classes");
    let all = sections(&source, 2).into_iter().filter(|it| it.0 != "Classes");
    let all: Vec<_> = all.map(|(name, text)| (name.to_owned(), text.to_owned())).collect();
    assert_eq!(all.len(), 12);
    all
}

/// A dwarf soldier gets no spell, pool or speed from its origin.
fn built(class: &str, level: u8) -> Combatant {
    let built = builder::build_with(
        shelves(),
        &Id::new(class),
        level,
        &"dwarf".into(),
        Some(&"soldier".into()),
    );
    let sheet = Sheet::Character(Arc::new(built.expect("it builds").sheet));
    Combatant::new(shelves(), CombatantId(1), "Ash", sheet)
}

/// The highest number that `read` finds among an effect's modifiers.
fn highest(effect: &Effect, read: impl Fn(&Modifier) -> Option<i32>) -> i32 {
    let mut most = 0;
    Node::Effect(effect).walk(&mut |node| {
        if let Node::Modifier(modifier) = node {
            most = most.max(read(&modifier.what).unwrap_or(0));
        }
    });
    most
}

/// What the character has for a column of its class's table. Of dice, the part that grows.
fn column(character: &Combatant, column: &str) -> i32 {
    let (profile, sheet) = (character.profile(), character.character().expect("a character"));
    let level = sheet.level();
    let pool = |name: &str| character.uses(&Id::new(name)).most.into();
    let feature = || {
        let name =
            column.replace("Bardic Die", "Bardic Inspiration").replace("Rage Damage", "Rage");
        &profile.features.iter().find(|it| it.id.is_of(&name)).expect(column).effect
    };
    // With no subclass and no picks, what is open on a sheet is what the class's own table gives.
    let mut blank = Character::default();
    blank.classes.push(ClassLevel::new(sheet.classes[0].class.clone(), level));
    blank.edition = Some(Edition::Of2024);
    let pact = (1..=9).map(|level| (level, character.pact_slots(level).most)).rfind(|it| it.1 > 0);
    match column {
        "Level" => level.into(),
        "Proficiency Bonus" => profile.proficiency.into(),
        "Rages" => pool("rage"),
        "Channel Divinity" | "Wild Shape" | "Second Wind" | "Focus Points" | "Favored Enemy"
        | "Sorcery Points" => pool(column),
        "Weapon Mastery" => sheet.masteries.len() as i32,
        "Eldritch Invocations" => {
            profile.features.iter().filter(|it| it.effect.group == Group::Invocation).count() as i32
        }
        "Unarmored Movement" => character.speed().total - 30,
        "Cantrips" => {
            let open = builder::pending(shelves(), &blank);
            open.iter()
                .filter(|it| it.kind == PickKind::Cantrips)
                .map(|it| i32::from(it.count))
                .sum()
        }
        "Prepared Spells" => builder::preparation(shelves(), sheet)[0].most as i32,
        "Spell Slots" => pact.map_or(0, |it| it.1.into()),
        "Slot Level" => pact.map_or(0, |it| it.0.into()),
        "Rage Damage" => {
            highest(shelves().condition(&"rage".into()).expect("the chip"), |it| match it {
                Modifier::Damage(it) => Some(it.at_level(level)),
                _ => None,
            })
        }
        "Bardic Die" | "Martial Arts" => highest(feature(), |it| match it {
            Modifier::Bonus(it) => Some(it.amount.terms(level).first()?.sides.into()),
            Modifier::Wield(it) => Some(it.die.terms(level).first()?.sides.into()),
            _ => None,
        }),
        "Sneak Attack" => highest(feature(), |it| match it {
            Modifier::Damage(it) => Some(it.terms(level).first()?.scaled(|_| level.into())),
            _ => None,
        }),
        slot => character.slots(slot.parse().expect(slot)).most.into(),
    }
}

#[test]
fn every_cell_of_every_class_table_matches() {
    let (mut faults, mut compared) = (Faults::default(), 0);
    for (class, text) in classes() {
        let table = tables(&text).into_iter().find(|it| it[0][0] == "Level").expect("a table");
        let (head, rows) = table.split_at(table.len() - 20);
        let columns = head.concat().into_iter().filter(|it| !it.is_empty() && !it.starts_with('—'));
        let columns: Vec<_> = columns.collect();
        for (level, row) in (1..).zip(rows) {
            let character = built(&class, level);
            faults.entry = format!("{class} {level}");
            for (name, cell) in columns.iter().zip(row).filter(|it| it.0 != "Class Features") {
                let mut printed = numbers(cell);
                printed.truncate(if name == "Sneak Attack" { 1 } else { 2 });
                faults.same(name, column(&character, name), printed.pop().unwrap_or(0));
                compared += 1;
            }
            let mut sheet = character.character().expect("a character").clone();
            let earned = builder::improvements_earned(shelves(), &sheet);
            sheet.classes[0].level -= 1;
            let gained = earned - builder::improvements_earned(shelves(), &sheet);
            faults.same(
                "improvement",
                gained,
                2 * u8::from(row[2].contains("Ability Score Improvement")),
            );
        }
    }
    faults.assert_only(&[]);
    assert!(compared > 2200, "{compared}");
}

#[test]
fn every_feature_arrives_at_its_level() {
    let mut faults = Faults::default();
    for (name, text) in classes() {
        let class = shelves().get::<Class>(&Id::new(&name)).expect(&name);
        let subclass = &pattern!(r"### \w+ Subclass: (.*)").captures(&text).expect("a subclass")[1];
        let subclass = shelves().get::<Subclass>(&Id::new(subclass)).expect(subclass);
        faults.turn_to(&name, subclass.class.is_of(&name).then_some(()));
        let seated: Vec<_> = (1..=20).map(|level| built(&name, level)).collect();
        let mut seen = BTreeSet::new();
        for heading in pattern!(r"#### Level (\d+): (.*)").captures_iter(&text) {
            let (level, feature) = (numbers(&heading[1])[0] as u8, heading[2].trim());
            let is_named =
                |name: &str| name.split(" (").next().is_some_and(|it| Id::new(it).is_of(feature));
            let has =
                |it: &Combatant| it.profile().features.iter().any(|it| is_named(&it.effect.name));
            let first = match feature {
                "Spellcasting" | "Pact Magic" => class.casting.as_ref().map(|_| 1),
                _ if feature.ends_with(" Subclass") => Some(class.subclass_level),
                _ => seated.iter().find(|it| has(it)).map(|it| it.profile().level),
            };
            if seen.insert(feature.to_owned()) {
                faults.same(feature, first, Some(level));
            }
        }
    }
    faults.assert_only(&[]);
}

#[test]
fn every_class_has_its_hit_die_saves_armor_and_skills() {
    let mut faults = Faults::default();
    for (name, text) in classes() {
        let class = faults.turn_to(&name, shelves().get::<Class>(&Id::new(&name))).expect(&name);
        let core = tables(&text).swap_remove(0);
        let row = |label: &str| {
            core.iter().find(|it| it[0].starts_with(label)).expect(label)[1].to_lowercase()
        };
        faults.same("hit die", i32::from(class.hit_die), numbers(&row("Hit Point Die"))[0]);
        faults.same("saves", class.training.saves.iter().collect(), among(&row("Saving Throw")));
        faults.same("armor", class.training.armor.iter().collect(), among(&row("Armor Training")));
        let (choice, printed) = (&class.choices[0], row("Skill Prof"));
        faults.same("skills", choice.skills.iter().collect(), among(&printed));
        faults.same("number of skills", choice.count.at_level(1), numbers(&printed)[0]);
    }
    faults.assert_only(&[]);
}

/// Those of a kind of word that a text in small letters names.
fn among<W: Word>(text: &str) -> Vec<W> {
    W::ALL.iter().copied().filter(|it| text.contains(&it.label().to_lowercase())).collect()
}
