//! A magic item: its kind and rarity, and prose for what it does.

use std::sync::Arc;

use rollwright_rules::content::{Effect, Guarded, Item, ItemType, Rarity, Step};
use rollwright_rules::words::Id;

use super::imported::Imported;
use super::pattern::{self, build, capture, number, pattern, word};
use super::prose::player::{self, Source};

/// The plain item that stands for one that can be of several kinds, by a word of its kind.
const USUAL: [(&str, &str); 9] = [
    ("sword", "longsword"),
    ("axe", "battleaxe"),
    ("crossbow", "light-crossbow"),
    ("bow", "longbow"),
    ("weapon", "longsword"),
    ("light", "leather"),
    ("medium", "breastplate"),
    ("heavy", "plate"),
    ("armor", "leather"),
];

/// What a file says of an item.
#[derive(Default)]
pub(super) struct ItemText {
    pub name: String,
    /// Such as `Weapon (longsword)` or `Wondrous item`.
    pub kind: String,
    pub rarity: Option<Rarity>,
    pub attunement: bool,
    /// Who can attune to it, such as `by a cleric`.
    pub attuned_by: String,
    pub text: String,
}

impl ItemText {
    /// An item with this line under its name, such as `Ring, rare (requires attunement)`.
    pub fn headed(name: &str, line: &str) -> Option<Self> {
        let header = pattern!(
            r"(?i)^([a-z ]+(?:\([^)]*\))?), (?:(?:major|minor)(?: tier)?, )?(common|uncommon|rare|very rare|legendary|artifact|(?:rarity )?varies|unique|unknown rarity)\b[^.]*$"
        );
        let found = header.captures(line)?;
        let attunement = pattern!(r"(?i)requires attunement ?([^)]*)").captures(line);
        Some(Self {
            name: name.to_owned(),
            kind: found[1].trim().to_owned(),
            rarity: word(&found[2]).or(word("common")),
            attunement: attunement.is_some(),
            attuned_by: attunement.map(|it| it[1].to_owned()).unwrap_or_default(),
            ..Self::default()
        })
    }

    pub fn read(&self, imported: &mut Imported<'_>) -> Item {
        let mut plain = self.plain(imported);
        (plain.name, plain.rarity, plain.attunement) =
            (pattern::name(&self.name), self.rarity, self.attunement);
        plain.description = imported.description(&self.name, &self.text);
        let mut item = plain.clone();
        self.enchant(&mut item, imported);
        if imported.is_playable(&item.clone().into()) {
            return item;
        }
        plain.effect = Some(Arc::new(player::manual(&plain.name, &plain.description)));
        plain
    }

    fn enchant(&self, item: &mut Item, imported: &Imported<'_>) {
        let mut text = item.description.clone();
        if item.kind == ItemType::Consumable {
            let mut draught = player::draught(&item.name, &text);
            if let [Guarded { what: Step::Heal(healed), .. }, ..] = &draught.steps[..] {
                item.heals = healed.clone();
                draught.steps.remove(0);
            }
            item.consumed = (!draught.steps.is_empty()).then(|| Box::new(draught));
            return;
        }
        let bonus = pattern!(
            r"(?im)(^[• ]*|\. )(?:you (?:gain|have)|this \w+ (?:grants|can be wielded as a magic \w+ that grants)) a \+(\d) bonus to attack(?: rolls)?"
            r" and damage rolls (?:made|you make) with (?:it|th(?:is|e) (?:magic )?\w+)(?:\. ?|(, which|, and it) )"
        );
        if let Some((weapon, found)) = item.weapon.as_mut().zip(bonus.captures(&item.description)) {
            weapon.bonus = number(&found[2]).unwrap_or(0);
            text = bonus
                .replace(&text, if found.get(3).is_some() { "${1}It " } else { "$1" })
                .into_owned();
        }
        let source = Source {
            name: item.name.clone(),
            is_item: true,
            is_weapon: item.weapon.is_some(),
            notes: (!self.attuned_by.is_empty())
                .then(|| format!("Requires attunement {}.", self.attuned_by))
                .into_iter()
                .collect(),
            ..Source::default()
        };
        let effect = player::benefits(&text, &source, imported);
        item.effect = (effect != Effect::default()).then(|| Arc::new(effect));
    }

    /// The item without its magic.
    fn plain(&self, imported: &mut Imported<'_>) -> Item {
        let (kind, name) =
            (self.kind.to_lowercase().replace("armour", "armor"), self.name.to_lowercase());
        let is_ammunition = pattern!(r"\b(?:ammunition|arrows?|bolts?|bullets?)\b").is_match(&kind);
        if let Some(base) = pattern!("^(?:weapon|armor|shield|staff)")
            .is_match(&kind)
            .then(|| self.base(&kind, imported))
            .filter(|_| !is_ammunition)
            .flatten()
        {
            return base;
        }
        let is_worn = pattern!(r"(?i)\b(?:wear|worn|hold)").is_match(&self.text);
        let kind = match kind.split([' ', ',']).next().unwrap_or_default() {
            "potion" | "scroll" => ItemType::Consumable,
            "ring" => ItemType::Ring,
            "rod" | "wand" => ItemType::Worn,
            _ if pattern!(r"\b(?:helm|helmet|hat|cap|circlet|crown)\b").is_match(&name) => {
                ItemType::Helmet
            }
            _ if pattern!(r"\b(?:gloves|gauntlets)\b").is_match(&name) => ItemType::Gloves,
            _ if pattern!(r"\b(?:boots|slippers|greaves|sandals)\b").is_match(&name) => {
                ItemType::Greaves
            }
            _ if is_worn && !is_ammunition => ItemType::Worn,
            _ => ItemType::Gear,
        };
        build!(Item { kind })
    }

    /// The weapon, armor or shield that it is.
    fn base(&self, kind: &str, imported: &mut Imported<'_>) -> Option<Item> {
        let shelves = imported.built_in();
        let find = |name: &str| {
            let found = [name.to_owned(), format!("{name} armor")]
                .into_iter()
                .find_map(|it| shelves.get::<Item>(&Id::new(&it)));
            let fits = |it: &Item| {
                if kind.starts_with("armor") || kind.starts_with("shield") {
                    it.armor.is_some() || it.kind == ItemType::Shield
                } else {
                    it.weapon.is_some()
                }
            };
            found.filter(|it| it.rarity.is_none() && fits(it))
        };
        let listed = match capture(pattern!(r"\((.*)\)"), kind) {
            _ if kind.starts_with("staff") => "quarterstaff",
            listed => listed.unwrap_or(kind),
        };
        // "Crossbow, light" is one weapon.
        let turned = listed.split_once(", ").map(|(noun, which)| format!("{which} {noun}"));
        let exact = find(listed).or_else(|| find(&turned?));
        let by_name = || self.name.split([' ', ',']).find_map(find);
        let first = || {
            pattern!(", (?:or )?| or ")
                .split(listed)
                .filter(|_| !listed.contains(" not ") && !listed.contains("except"))
                .find_map(find)
        };
        let usual = || find(USUAL.iter().find(|(word, _)| kind.contains(word))?.1);
        let base = exact.or_else(by_name).or_else(first).or_else(usual)?;
        if exact.is_none() {
            imported.repair(
                &pattern::name(&self.name),
                format!(
                    "\"{}\" names no one item of the library, so it is played as: {}",
                    self.kind, base.name
                ),
            );
        }
        let mut weapon = base.weapon.clone();
        weapon.iter_mut().for_each(|it| it.base = Some(Id::new(&base.name)));
        Some(build!(Item {
            kind: base.kind,
            weapon,
            armor: base.armor.clone(),
            ac: base.ac,
            weight: base.weight.clone()
        }))
    }
}
