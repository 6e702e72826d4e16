//! Weapons, armor, gear and magic items.

use std::collections::BTreeSet;

use rollwright_rules::content::{Item, Rarity};
use rollwright_rules::words::{Id, Property, Set, Word};

use super::faults::{Exception, Faults};
use super::shelves;
use super::source::{document, numbers, sections, tables};

const GEAR: &[Exception] = &[("Ammunition", "is there", "each kind is an item of its own")];

fn item(name: &str) -> Option<&'static Item> {
    shelves().get::<Item>(&Id::new(name)).map(|item| &**item)
}

/// Compares each row of the table with this second column. `each` also gets the title above the row.
fn compare(
    column: &str,
    rows: usize,
    exceptions: &[Exception],
    each: impl Fn(&Item, &str, &[String], &mut Faults),
) {
    let mut all = tables(&document("equipment")).into_iter();
    let table = all
        .find(|it| it[0].get(1).is_some_and(|it| it == column) && it.len() > rows)
        .expect(column);
    let (mut faults, mut title, mut compared) = (Faults::default(), String::new(), 0);
    for row in &table[1..] {
        compared += usize::from(row.len() > 1);
        if row.len() == 1 {
            title = row[0].to_lowercase();
        } else if let Some(ours) = faults.turn_to(&row[0], item(&row[0])) {
            let price = row[row.len() - 1].to_lowercase();
            if price != "varies" {
                faults.same("price", ours.price.replace(',', ""), price.replace(',', ""));
            }
            each(ours, &title, row, &mut faults);
        }
    }
    assert_eq!(compared, rows);
    faults.assert_only(exceptions);
}

/// Each of +1, +2 and +3 of a plain item.
fn with_a_bonus(plain: &Item, faults: &mut Faults, each: impl Fn(&Item, i32) -> bool) {
    for bonus in 1..=3 {
        let magic = item(&format!("{} +{bonus}", plain.name));
        faults.same(&format!("+{bonus}"), magic.map(|it| each(it, bonus)), Some(true));
    }
}

#[test]
fn every_weapon_line_matches() {
    compare("Damage", 38, &[], |ours, title, row, faults| {
        let weapon = ours.weapon.as_ref().expect("a weapon");
        faults.same(
            "kind",
            format!("{} {} weapons", weapon.category.key(), weapon.kind.key()).as_str(),
            title,
        );
        faults.same("damage", weapon.damage.to_string(), row[1].to_lowercase());
        let properties =
            row[2].split(", ").filter_map(|it| Property::read(it.split(" (").next()?).ok());
        faults.same("properties", weapon.properties, properties.collect::<Set<Property>>());
        let bracket = |pattern: &regex::Regex| pattern.captures(&row[2]).map(|it| it[1].to_owned());
        let two_handed = weapon.two_handed.to_string();
        let dice = two_handed.split_whitespace().next().map(str::to_owned);
        faults.same("two hands", dice, bracket(pattern!(r"Versatile \((.*?)\)")));
        faults.same(
            "range",
            weapon.reach().map(|it| it.to_string()),
            bracket(pattern!(r"Range ([\d/]+)")),
        );
        faults.same("mastery", &weapon.mastery, &Some(Id::new(&row[3])));
        with_a_bonus(ours, faults, |magic, bonus| {
            magic.weapon.as_ref().is_some_and(|it| {
                (it.bonus, &it.damage, &it.two_handed, it.properties, it.reach())
                    == (
                        bonus,
                        &weapon.damage,
                        &weapon.two_handed,
                        weapon.properties,
                        weapon.reach(),
                    )
                    && it.base == Some(Id::new(&ours.name))
            })
        });
    });
}

#[test]
fn every_armor_line_matches() {
    compare("Armor Class (AC)", 13, &[], |ours, title, row, faults| {
        with_a_bonus(ours, faults, |magic, bonus| {
            magic.armor == ours.armor && magic.ac_bonus() == ours.ac_bonus() + bonus
        });
        let base = numbers(&row[1])[0];
        let Some(armor) = &ours.armor else { return faults.same("ac", ours.ac_bonus(), base) };
        faults.same("ac", armor.base, base);
        faults.same("weight", Some(armor.weight.key()), title.split(' ').next());
        faults.same("strength", i32::from(armor.strength), numbers(&row[2]).pop().unwrap_or(0));
        faults.same("stealth", armor.noisy, row[3] == "Disadvantage");
    });
}

#[test]
fn all_adventuring_gear_is_there_at_its_price() {
    compare("Weight", 82, GEAR, |_, _, _, _| {});
}

/// Headings that stand for several entries, and a part of each one's name.
const FAMILIES: [(&str, &str); 23] = [
    ("Adamantine Armor", "^Adamantine "),
    ("Mithral Armor", "^Mithral "),
    ("Armor of Resistance", "^Armor of .* Resistance"),
    ("Armor of Vulnerability", "^Armor of Vulnerability"),
    ("Bag of Tricks", "Bag of Tricks"),
    ("Dragon Scale Mail", "Dragon Scale Mail"),
    ("Elemental Gem", "^Elemental Gem"),
    ("Potion of Resistance", "^Potion of .* Resistance"),
    ("Ring of Elemental Command", "Elemental Command"),
    ("Ring of Resistance", "^Ring of .* Resistance"),
    ("Ammunition, +1, +2, or +3", r"^(Arrow|Bolt|Ammunition).* \+\d"),
    ("Armor, +1, +2, or +3", r"^Plate.* \+\d"),
    ("Shield, +1, +2, or +3", r"^Shield \+\d"),
    ("Weapon, +1, +2, or +3", r"^Longsword \+\d"),
    ("Wand of the War Mage, +1, +2, or +3", "^Wand of the War Mage"),
    ("Belt of Giant Strength", "^Belt of .*Giant Strength"),
    ("Potion of Giant Strength", "^Potion of .*Giant Strength"),
    ("Potions of Healing", "^Potion of .*Healing"),
    ("Feather Token", "Feather Token"),
    ("Figurine of Wondrous Power", "Figurine"),
    ("Horn of Valhalla", "Horn of Valhalla"),
    ("Ioun Stone", "Ioun Stone"),
    ("Spell Scroll", "^Spell Scroll"),
];

#[test]
fn every_magic_item_has_its_rarity_and_attunement() {
    let (source, mut faults, mut compared) = (document("magic-items"), Faults::default(), 0);
    let rarity = pattern!("Very Rare|Uncommon|Common|Rare|Legendary|Artifact|Rarity Varies");
    for (name, text) in sections(&source, 4) {
        let line = text.lines().next().unwrap_or_default();
        if !line.starts_with('_') || !rarity.is_match(line) {
            continue;
        }
        compared += 1;
        let members: Vec<&Item> = match FAMILIES.iter().find(|it| it.0 == name) {
            Some((_, part)) => {
                let part = regex::Regex::new(part).expect("valid");
                let is_member =
                    |it: &&Item| it.aliases.iter().chain([&it.name]).any(|it| part.is_match(it));
                shelves().all::<Item>().map(|it| &**it).filter(is_member).collect()
            }
            None => item(name).into_iter().collect(),
        };
        if faults.turn_to(name, members.first()).is_none() {
            continue;
        }
        let printed: BTreeSet<_> = rarity
            .find_iter(line)
            .filter_map(|it| Rarity::read(it.as_str()).ok())
            .map(Word::key)
            .collect();
        if !printed.is_empty() {
            faults.same(
                "rarity",
                members.iter().filter_map(|it| it.rarity).map(Word::key).collect(),
                printed,
            );
        }
        let attunement = members.iter().map(|it| it.attunement).collect();
        faults.same("attunement", attunement, BTreeSet::from([line.contains("Attunement")]));
    }
    assert_eq!(compared, 258);
    faults.assert_only(&[]);
}
