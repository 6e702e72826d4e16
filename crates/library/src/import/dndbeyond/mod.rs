//! A character of D&D Beyond. The file stores no final score, AC or hit point maximum: each is
//! derived from its modifiers and its gear.

mod gear;
mod grant;
mod magic;
mod revised;
mod state;

use std::sync::Arc;

use rollwright_rules::content::{
    Class, ClassCasting, Effect, Group, Item, Modifier, Progression, Race, Subclass, Training,
};
use rollwright_rules::words::{
    Ability, ArmorKind, Category, DamageType, Edition, Id, Name, Scores, Set, Size, Skill, Slot,
    Word,
};
use rollwright_rules::{Character, ClassLevel, Sheet, limits};

use self::grant::{Grant, grants};
pub(super) use self::revised::edition;
use super::imported::Imported;
use super::json::Json;
use super::pattern::{self, build, clip, pattern, word};

/// The character in any of the envelopes that it is saved in.
pub(super) fn character(file: Json<'_>) -> Option<Json<'_>> {
    let is_character = |it: &Json<'_>| {
        it.at("stats").0.is_array() && (it.has("baseHitPoints") || it.has("modifiers"))
    };
    [file, file.at("character"), file.at("data"), file.at("data.character")]
        .into_iter()
        .find(is_character)
}

/// The abilities are numbered from 1.
fn ability(id: Json<'_>) -> Option<Ability> {
    Ability::ALL.get(id.whole::<usize>()?.checked_sub(1)?).copied()
}

pub(super) fn read(file: Json<'_>, imported: &mut Imported<'_>) {
    let Some(record) = character(file) else { return };
    let name = Some(pattern::name(&record.text()))
        .filter(|name| !Id::new(name).is_empty())
        .unwrap_or("Adventurer".into());
    if !imported.has_seat_for(&name) {
        return;
    }
    let sources =
        record.at("modifiers").fields().filter(|(from, _)| !from.eq_ignore_ascii_case("item"));
    let grants: Vec<_> = sources.flat_map(|(from, list)| grants(from, list)).collect();
    let mut classes: Vec<_> = record.at("classes").items().take(limits::LEVEL.into()).collect();
    classes.sort_by_key(|class| !class.at("isStartingClass").is_true());
    let typed_ac =
        record.at("characterValues").items().find(|it| it.at("typeId").whole() == Some(1));
    let is_revised = imported.edition() == Edition::Of2024;
    let mut sheet = build!(Character {
        edition: imported.edition().as_stored(),
        race: race(record.at("race"), &grants, imported),
        classes: classes.iter().map(|class| class_level(*class, imported)).collect(),
        scores: scores(record, &grants, is_revised),
        ac: typed_ac.and_then(|it| it.at("value").within(0, 1000)),
        training: training(&grants, classes.len() > 1, imported),
        expertise: grants
            .iter()
            .filter(|it| it.kind == "expertise")
            .filter_map(|it| word::<Skill>(&it.what))
            .collect(),
        xp: record.at("currentXp").within(0, u32::MAX).unwrap_or(0),
        notes: notes(record, &grants, !is_revised),
    });
    if is_revised {
        revised::choices(record, &grants, &name, &mut sheet, imported);
    } else {
        sheet.features = features(record, imported);
        sheet.improvements = improvements(record, &grants);
    }
    sheet.features.extend(typed_ac_bonus(record, imported).filter(|_| sheet.ac.is_none()));
    magic::spells(record, is_revised, &mut sheet, imported);
    imported.note_lacking(&name, &sheet);

    let inventory = gear::inventory(record, &name, imported);
    let mut combatant = imported.combatant(name, Sheet::Character(Arc::new(sheet.clone())));
    combatant.inventory = inventory;
    combatant.derive(imported.shelves());
    sheet.max_hp = state::maximum(record, &classes, &grants, &combatant);
    if sheet.max_hp.is_none() {
        imported.repair(
            &combatant.name,
            "it has no readable hit points, and gets the average of its classes",
        );
    }
    // A typed AC there is final, and here gear and features are added to it.
    if let Some(typed) = sheet.ac {
        combatant.inventory.equipped.retain(|(slot, _)| *slot != Slot::Chest);
        combatant.derive(imported.shelves());
        sheet.ac = Some((2 * typed - combatant.armor_class().total).max(0));
        imported.repair(
            &combatant.name,
            format!("the typed AC of {typed} stands in place of body armor"),
        );
    }
    combatant.sheet = Sheet::Character(Arc::new(sheet));
    state::read(record, &classes, &mut combatant, imported);
    if is_revised {
        revised::state(record, &mut combatant, imported);
    }
    imported.combatants.push(combatant);
}

/// The points that went into scores, and two for each feat.
fn improvements(record: Json<'_>, grants: &[Grant<'_>]) -> u8 {
    let raised =
        grants.iter().filter(|it| it.from == "class" && it.kind == "bonus" && it.score().is_some());
    let feats = record.at("feats").items().take(20).count() as i32;
    (raised.map(Grant::value).sum::<i32>() + 2 * feats).clamp(0, 40) as u8
}

/// What the player typed as a magic bonus and as another bonus to AC becomes a feature.
fn typed_ac_bonus(record: Json<'_>, imported: &mut Imported<'_>) -> Option<Id> {
    let typed = record.at("characterValues").items().take(limits::LIST);
    let bonuses = typed.filter(|it| matches!(it.at("typeId").whole(), Some(2 | 3)));
    let bonus: i32 = bonuses.filter_map(|it| it.at("value").within(-30, 30)).sum();
    let name =
        format!("AC {} of {}", if bonus < 0 { "Penalty" } else { "Bonus" }, bonus.abs()).into();
    let modifiers = vec![Modifier::Ac(bonus.into()).into()];
    (bonus != 0).then(|| imported.add(build!(Effect { name, group: Group::Feat, modifiers })))
}

fn scores(record: Json<'_>, grants: &[Grant<'_>], is_revised: bool) -> Scores {
    let mut scores = Scores::default();
    for &wanted in Ability::ALL {
        let stored = |key| {
            record
                .at(key)
                .items()
                .find(|it| ability(it.at("id")) == Some(wanted))?
                .at("value")
                .within(-100, 100)
        };
        let own = || grants.iter().filter(|it| it.score() == Some(wanted));
        let base: i32 = stored("stats").unwrap_or(10);
        let bonuses = || own().filter(|it| it.kind == "bonus");
        let raised = base + bonuses().map(Grant::value).sum::<i32>();
        // Only a class's capstone or an epic boon lifts a score past 20.
        let has_capstone = own().any(|it| it.from == "class" && it.value() >= 4);
        let boons = bonuses().filter(|it| is_revised && revised::is_of_boon(record, it));
        let most = if has_capstone { 24 } else { 20 } + boons.map(Grant::value).sum::<i32>();
        let set = own().filter(|it| it.kind == "set").map(Grant::value);
        let score =
            set.fold(raised.min(most.max(base)) + stored("bonusStats").unwrap_or(0), i32::max);
        scores[wanted] = stored("overrideStats")
            .filter(|it| *it > 0)
            .unwrap_or(score)
            .clamp(1, limits::SCORE.into()) as u8;
    }
    scores
}

/// A race that the library lacks comes with its size, its speed and its resistances.
fn race(record: Json<'_>, grants: &[Grant<'_>], imported: &mut Imported<'_>) -> Name {
    let name = pattern::name(&record.at("fullName").or(record.at("baseName")).text());
    if Id::new(&name).is_empty() || imported.shelves().get::<Race>(&Id::new(&name)).is_some() {
        return name;
    }
    let parent = Id::new(&record.at("baseRaceName").or(record.at("baseName")).text());
    let parent = imported
        .shelves()
        .get::<Race>(&parent)
        .filter(|it| it.parent.is_none())
        .map(|_| parent.clone());
    let own =
        |kind: &'static str| grants.iter().filter(move |it| it.from == "race" && it.kind == kind);
    let [resist, immune]: [Set<DamageType>; 2] = ["resistance", "immunity"]
        .map(|kind| own(kind).filter_map(|it| word::<DamageType>(&it.what)).collect());
    let shell = own("set")
        .find(|it| it.what == "unarmored-armor-class")
        .and_then(|it| format!("{} + dex", 10 + it.value()).parse().ok());
    let modifiers = [
        (!resist.is_empty()).then_some(Modifier::Resist(resist)),
        (!immune.is_empty()).then_some(Modifier::Immune(immune)),
        own("bonus").find(|it| it.what == "armor-class").map(|it| Modifier::Ac(it.value().into())),
        shell.map(Modifier::BaseAc),
    ];
    let traits: Vec<_> =
        record.at("racialTraits").items().map(|it| it.at("definition").text()).collect();
    let modifiers = modifiers.into_iter().flatten().map(Into::into).collect();
    let features = vec![Arc::new(build!(Effect {
        name: "Racial Traits".into(),
        summary: clip(&traits.join(", ")),
        modifiers
    }))];
    let size = record
        .at("size")
        .word()
        .or((record.at("sizeId").whole() == Some(3)).then_some(Size::Small));
    imported
        .repair(&name, "the library lacks this race, so it has only its size, speed and defenses");
    imported.add(build!(Race {
        name: name.clone(),
        parent,
        size,
        speed: record.at("weightSpeeds.normal.walk").whole(),
        features
    }));
    name
}

/// A class that the library lacks comes with its hit die and its spell slots.
fn class_level(record: Json<'_>, imported: &mut Imported<'_>) -> ClassLevel {
    let (class, subclass) = (record.at("definition"), record.at("subclassDefinition").text());
    let mut taken =
        ClassLevel::new(class.text(), record.at("level").within(1, limits::LEVEL).unwrap_or(1));
    if !taken.class.is_empty() && !imported.has_class(&taken.class) {
        let progression = match class.at("spellRules.multiClassSpellSlotDivisor").whole() {
            Some(2) => Progression::Half,
            Some(3) => Progression::Third,
            _ => Progression::Full,
        };
        let casting = ability(class.at("spellCastingAbilityId"))
            .map(|ability| build!(ClassCasting { ability, progression }));
        imported.repair(
            &class.text(),
            "the library lacks this class, so it has only its hit die and spell slots",
        );
        imported.add(build!(Class {
            name: pattern::name(&class.text()),
            hit_die: class.at("hitDice").within(2, 100).unwrap_or(8),
            casting
        }));
    }
    let id = Id::new(&subclass);
    let known = imported.shelves().get::<Subclass>(&id).map(|known| Id::new(&known.name));
    taken.subclass = known.or(Some(id)).filter(|id| !id.is_empty());
    taken
}

/// Every class lists its saves, and of several classes only the first gives them, as the library's does.
fn training(grants: &[Grant<'_>], is_multiclass: bool, imported: &Imported<'_>) -> Training {
    let mut training = Training::default();
    for grant in grants.iter().filter(|it| it.kind == "proficiency" || it.kind == "expertise") {
        let what = grant.what.as_str();
        training.skills.extend(word::<Skill>(what));
        training.armor.extend(
            what.strip_suffix("-armor")
                .and_then(word)
                .or((what == "shields").then_some(ArmorKind::Shield)),
        );
        training.categories.extend(what.strip_suffix("-weapons").and_then(word::<Category>));
        if grant.from != "class" || !is_multiclass {
            training.saves.extend(what.strip_suffix("-saving-throws").and_then(word::<Ability>));
        }
        let weapon =
            imported.shelves().get::<Item>(&Id::new(what)).filter(|item| item.weapon.is_some());
        training.weapons.extend(
            weapon.map(|item| Id::new(&item.name)).filter(|id| !training.weapons.contains(id)),
        );
    }
    training
}

/// Feats, and whichever picked options the library has, such as a fighting style.
fn features(record: Json<'_>, imported: &Imported<'_>) -> Vec<Id> {
    let name = |it: Json<'_>| it.at("definition").text();
    let known = |option: String| {
        let spellings = [option.clone(), format!("{option} Ancestry"), format!("{option} Spell")];
        let known = spellings.iter().find_map(|it| imported.shelves().get::<Effect>(&Id::new(it)));
        known
            .filter(|it| !matches!(it.group, Group::Trait | Group::Standard))
            .map(|it| Id::new(&it.name))
    };
    let options = record
        .at("options")
        .fields()
        .flat_map(|(_, list)| list.items())
        .map(name)
        .filter_map(known);
    let mut features: Vec<Id> = record
        .at("feats")
        .items()
        .map(|it| Id::new(&name(it)))
        .chain(options)
        .filter(|id| !id.is_empty())
        .take(100)
        .collect();
    features.sort();
    features.dedup();
    features
}

fn notes(record: Json<'_>, grants: &[Grant<'_>], with_background: bool) -> String {
    let languages = grants
        .iter()
        .filter(|it| it.kind == "language")
        .map(|it| Id::new(&it.what).title().to_string());
    let coins = ["pp", "gp", "ep", "sp", "cp"].into_iter().filter_map(|coin| {
        Some(format!(
            "{} {coin}",
            record.at("currencies").at(coin).whole::<u32>().filter(|count| *count > 0)?
        ))
    });
    let is_tool = |it: &&Grant<'_>| {
        it.kind == "proficiency"
            && pattern!("-(?:tools|kit|supplies|utensils|set)$").is_match(&it.what)
    };
    let tools = grants.iter().filter(is_tool).map(|it| Id::new(&it.what).title().to_string());
    let lines = [
        ("Background", record.at("background.definition").text()),
        ("Languages", languages.collect::<Vec<_>>().join(", ")),
        ("Tools", tools.collect::<Vec<_>>().join(", ")),
        ("Coins", coins.collect::<Vec<_>>().join(", ")),
    ];
    clip(
        &lines
            .iter()
            .skip(usize::from(!with_background))
            .filter(|(_, text)| !text.is_empty())
            .map(|(label, text)| format!("{label}: {text}\n"))
            .collect::<String>(),
    )
}
