//! Improved Initiative's stat blocks, and its export of everything that it stores.

use std::borrow::Cow;
use std::sync::Arc;

use rollwright_rules::content::{
    Band, Bonus, Clause, Creature, Effect, Encounter, Guarded, Modifier, Roll, Tag,
};
use rollwright_rules::words::{Ability, Side, Word};
use rollwright_rules::{Character, Life, Sheet, limits};
use serde_json::Value;

use super::error::ImportError;
use super::imported::{Imported, add_to_encounter};
use super::json::Json;
use super::pattern::{self, build, clip, number};
use super::spell::SpellText;
use super::stat_block::{Label, Section, StatBlock};

/// The lists of an export, with spells first so that creatures can name them.
const LISTS: [&str; 6] = [
    "spells",
    "creatures",
    "statblocks",
    "persistentcharacters",
    "playercharacters",
    "savedencounters",
];

/// The keys of a stat block that are read, or that carry no rule.
const KEYS: &str = "name type ac hp speed abilities saves skills damage* conditionimmunities senses languages challenge \
    description traits actions bonusactions reactions legendaryactions mythicactions initiativemodifier initiativeadvantage \
    initiativespecialroll player id source path version image* last* searchhint filterdimensions link";

/// The list that a key such as `ImprovedInitiative.Creatures.<id>` belongs to. The bare key of a
/// list holds only its ids.
fn list_of(key: &str) -> Option<String> {
    let key = key.to_lowercase();
    Some(key.trim_start_matches("improvedinitiative.").split_once('.')?.0.to_owned())
}

pub(super) fn is_export(file: Json<'_>) -> bool {
    let is_ours = |key: &str| {
        key.to_lowercase().starts_with("improvedinitiative.")
            || list_of(key).is_some_and(|list| LISTS.contains(&list.as_str()))
    };
    file.fields().any(|(key, _)| is_ours(key))
}

pub(super) fn export(file: Json<'_>, imported: &mut Imported<'_>) -> Result<(), ImportError> {
    let mut records: Vec<_> =
        file.fields().filter_map(|(key, value)| Some((list_of(key)?, key, value))).collect();
    imported.count(records.len())?;
    records.sort_by_key(|(list, ..)| LISTS.iter().position(|known| known == list));
    for (list, key, value) in records {
        // Older exports keep each record as JSON inside a string.
        let record: Cow<'_, Value> = match value.0.as_str().map(serde_json::from_str) {
            None => Cow::Borrowed(value.0),
            Some(Ok(inner)) => Cow::Owned(inner),
            Some(Err(error)) => {
                imported.skip(key, format!("the JSON inside it is broken: {error}"));
                continue;
            }
        };
        let record = Json(&record);
        match list.as_str() {
            "spells" => spell(record, imported),
            "creatures" | "statblocks" => creature(record, imported),
            "persistentcharacters" | "playercharacters" => character(record, imported),
            "savedencounters" => encounter(record, imported)?,
            "autosavedencounters" => {
                imported.skip(key, "save the open encounter by name to bring it along")
            }
            _ => imported.skip(key, "settings are not imported"),
        }
    }
    Ok(())
}

fn is_player(stat_block: Json<'_>) -> bool {
    stat_block.at("Player").lower() == "player"
}

pub(super) fn creature(record: Json<'_>, imported: &mut Imported<'_>) {
    if is_player(record) {
        character(record, imported);
    } else if let Some(creature) = stat_block(record, imported) {
        imported.add(creature);
    }
}

fn stat_block(record: Json<'_>, imported: &mut Imported<'_>) -> Option<Creature> {
    let score = |ability: Ability| record.at("Abilities").at(ability.key()).whole();
    let mut block = StatBlock::new(record.at("Name").text(), score);
    let noted = |key| {
        let value = record.at(key);
        format!(
            "{} ({})",
            value.at("Value").or(value).text(),
            value.at("Notes").text().trim_matches(['(', ')'])
        )
    };
    let list = |key| record.at(key).joined(", ");
    let bonuses = |key| {
        record
            .at(key)
            .items()
            .map(|it| format!("{} {}, ", it.text(), it.at("Modifier").text()))
            .collect()
    };
    let is_player = is_player(record);
    block.lines.extend([
        (Label::Kind, if is_player { "Medium humanoid".to_owned() } else { list("Type") }),
        (Label::ArmorClass, noted("AC")),
        (Label::HitPoints, noted("HP")),
        (Label::Speed, list("Speed")),
        (Label::Saves, bonuses("Saves")),
        (Label::Skills, bonuses("Skills")),
        (Label::Vulnerable, list("DamageVulnerabilities")),
        (Label::Resist, list("DamageResistances")),
        (Label::Immune, list("DamageImmunities")),
        (Label::Conditions, list("ConditionImmunities")),
        (Label::Senses, list("Senses")),
        (Label::Languages, list("Languages")),
        (Label::Challenge, if is_player { "0".to_owned() } else { list("Challenge") }),
    ]);
    block.unread = record.other_fields(KEYS);
    let special = record.at("InitiativeSpecialRoll").lower();
    if !["", "advantage", "disadvantage"].contains(&special.as_str()) {
        block.unread.push(("Initiative Roll".to_owned(), special.replace('-', " ")));
    }
    if record.at("MythicActions").items().next().is_some() {
        let names = record.at("MythicActions").joined(", ");
        block.unread.push((
            "Mythic Actions".to_owned(),
            format!("{names} can be used only once its mythic trait is active"),
        ));
    }
    block.passage(Section::Description, "", record.at("Description").text());
    let sections = [
        ("Traits", Section::Traits),
        ("Actions", Section::Actions),
        ("BonusActions", Section::Bonus),
        ("Reactions", Section::Reactions),
        ("LegendaryActions", Section::Legendary),
        ("MythicActions", Section::Legendary),
    ];
    for (key, section) in sections {
        for passage in record.at(key).items() {
            block.passage(
                section,
                format!("{} ({})", passage.text(), passage.at("Usage").text()),
                passage.at("Content").text(),
            );
        }
    }
    let mut creature = block.creature(imported)?;
    // The modifier is on top of DEX.
    let bonus = record.at("InitiativeModifier").within(-100, 100).filter(|bonus| *bonus != 0);
    let bonus = bonus.map(|bonus: i32| {
        Modifier::Bonus(build!(Bonus { to: Roll::Check.into(), amount: bonus.into() }))
    });
    let has_advantage = special == "advantage" || record.at("InitiativeAdvantage").is_true();
    let advantage = has_advantage.then(|| Modifier::Advantage(Roll::Check.into()));
    let disadvantage =
        (special == "disadvantage").then(|| Modifier::Disadvantage(Roll::Check.into()));
    let on_initiative = |what| Guarded { what, when: Clause::Is(Tag::Initiative.into()).into() };
    let modifiers: Vec<_> =
        bonus.into_iter().chain(advantage).chain(disadvantage).map(on_initiative).collect();
    if !modifiers.is_empty() {
        creature.traits.push(build!(Effect { name: "Initiative".into(), modifiers }).into());
    }
    Some(creature)
}

/// A player's character is a paper sheet, unless it has actions or traits that only a stat block holds.
fn character(record: Json<'_>, imported: &mut Imported<'_>) {
    let printed = record.at("StatBlock").or(record);
    let Some(block) =
        stat_block(printed, imported).filter(|block| imported.has_seat_for(&block.name))
    else {
        return;
    };
    let (name, is_player) = (block.name.clone(), is_player(printed));
    let has_defenses =
        !(block.resist.is_empty() && block.immune.is_empty() && block.defenses.is_empty());
    let sheet = if is_player && block.actions.is_empty() && block.traits.is_empty() && !has_defenses
    {
        Sheet::Character(Arc::new(build!(Character {
            level: number(&printed.at("Challenge").text()).unwrap_or(1).clamp(1, limits::LEVEL),
            scores: block.scores.unwrap_or_default(),
            max_hp: Some(block.hp),
            ac: Some(block.ac),
            speed: block.speed,
            saves: block.saves,
            skills: block.skills,
            notes: clip(&format!("{}\n{}", block.description, record.at("Notes").text())),
        })))
    } else {
        Sheet::Creature(Arc::new(block))
    };
    let mut combatant = imported.combatant(name, sheet);
    (combatant.side, combatant.death_saves) = (Side::Party, true);
    if let Some(hp) = record.at("CurrentHP").within(0, limits::AMOUNT) {
        combatant.life = Life::with_hp(hp);
    }
    imported.combatants.push(combatant);
}

fn encounter(record: Json<'_>, imported: &mut Imported<'_>) -> Result<(), ImportError> {
    let mut encounter = build!(Encounter { name: pattern::name(&record.text()) });
    let members = record.at("Combatants").or(record.at("Creatures"));
    imported.count(members.items().count())?;
    for member in members.items() {
        let printed = member.at("StatBlock");
        if is_player(printed) || member.has("PersistentCharacterId") {
            imported.skip(
                &format!("{} in {}", printed.text(), encounter.name),
                "a saved encounter holds no characters",
            );
            continue;
        }
        let Some(creature) = stat_block(printed, imported) else { continue };
        let mut band = Band::new(imported.add(creature), 1);
        band.name = Some(pattern::name(&member.at("Alias").text()))
            .filter(|alias| alias.contains(char::is_alphanumeric));
        band.hidden = member.at("Hidden").is_true();
        add_to_encounter(&mut encounter, band);
    }
    imported.add(encounter);
    Ok(())
}

fn spell(record: Json<'_>, imported: &mut Imported<'_>) {
    let text = |key| record.at(key).text();
    let spell = SpellText {
        name: text("Name"),
        level: record.at("Level").whole().unwrap_or(0),
        school: text("School"),
        classes: record.at("Classes").items().map(Json::text).collect(),
        time: text("CastingTime"),
        range: text("Range"),
        components: text("Components"),
        duration: text("Duration"),
        concentration: record.at("Concentration").is_true(),
        ritual: record.at("Ritual").is_true(),
        description: text("Description"),
    };
    spell.add(imported);
}
