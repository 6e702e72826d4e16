//! Training, tools and languages, and the senses and speeds that a sheet keeps as notes.

use rollwright_rules::Character;
use rollwright_rules::content::{Item, Shelves, Training};
use rollwright_rules::words::{Ability, ArmorKind, Category, Id, Skill};

use super::grant::Grant;
use super::{File, numbered};
use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::import::pattern::{self, pattern, word};

const SENSES: [&str; 4] = ["blindsight", "darkvision", "tremorsense", "truesight"];
/// By the file's numbers, each with the word that a modifier has for it.
const SPEEDS: [(&str, &str); 5] = [
    ("walk", "walking"),
    ("burrow", "burrowing"),
    ("climb", "climbing"),
    ("fly", "flying"),
    ("swim", "swimming"),
];
/// The file's number for a weapon, among the things that one can be proficient with.
const WEAPON: u64 = 1_782_728_300;

/// Whether a grant is read here, or with the scores, the masteries or the subclass.
pub(super) fn is_on_sheet(grant: &Grant<'_>) -> bool {
    let what = grant.what.as_str();
    match grant.kind.as_str() {
        "proficiency" | "expertise" | "twice-proficiency" => is_training(grant),
        "language" | "size" | "weapon-mastery" => true,
        _ if grant.score().is_some() => matches!(grant.kind.as_str(), "bonus" | "set"),
        _ => {
            ["subclass", "ability-score-maximum"].contains(&what)
                || SENSES.contains(&what)
                || SPEEDS[1..]
                    .iter()
                    .any(|(_, way)| what.strip_prefix("innate-speed-") == Some(way))
        }
    }
}

/// Proficiency in a whole kind of roll, or only at times, is a bonus.
pub(super) fn is_training(grant: &Grant<'_>) -> bool {
    let is_roll = pattern!("^(?:initiative|saving-throws|self)$|ability-checks$|death-")
        .is_match(&grant.what);
    let is_skill = word::<Skill>(&grant.what).is_some();
    !is_roll && (grant.restriction().is_empty() || (!is_skill && !grant.what.ends_with("-throws")))
}

/// Adds a proficiency to `training`. Gives back the id of one that is a tool, unadded.
pub(super) fn train(
    training: &mut Training,
    grant: &Grant<'_>,
    shelves: Shelves<'_>,
) -> Option<Id> {
    let what = grant.what.as_str();
    let armor = what.strip_suffix("-armor").and_then(word);
    let item = shelves.get::<Item>(&Id::new(what));
    if let Some(skill) = word::<Skill>(what) {
        training.skills.insert(skill);
    } else if let Some(save) = what.strip_suffix("-saving-throws").and_then(word::<Ability>) {
        training.saves.insert(save);
    } else if let Some(armor) = armor.or((what == "shields").then_some(ArmorKind::Shield)) {
        training.armor.insert(armor);
    } else if let Some(category) = what.strip_suffix("-weapons").and_then(word::<Category>) {
        training.categories.insert(category);
    } else if item.is_some_and(|it| it.weapon.is_some())
        || grant.record.at("entityTypeId").whole() == Some(WEAPON)
    {
        let id = Id::new(item.map_or(what, |it| &it.name));
        training.weapons.extend((!training.weapons.contains(&id)).then_some(id));
    } else {
        return Some(Id::new(item.map_or(what, |it| &it.name)));
    }
    None
}

pub(super) fn read(file: &File<'_>, sheet: &mut Character, imported: &mut Imported<'_>) {
    let mut tools = Vec::new();
    for grant in file.grants.iter().filter(|it| is_training(it)) {
        let is_expert = matches!(grant.kind.as_str(), "expertise" | "twice-proficiency");
        // Every class lists its saves, and only the first gives them.
        let is_in_doubt = grant.from == "class"
            && file.classes.len() > 1
            && grant.what.ends_with("-saving-throws")
            && grant
                .part
                .map(|at| &file.parts[at])
                .is_none_or(|it| it.is_bookkeeping() && it.class != Some(0));
        if (is_expert || grant.kind == "proficiency") && !is_in_doubt {
            tools.extend(
                train(&mut sheet.training, grant, imported.shelves()).map(|it| (it, is_expert)),
            );
            sheet.expertise.extend(word::<Skill>(&grant.what).filter(|_| is_expert));
        }
    }
    let custom = |kind: u8| {
        let all = file.record.at("customProficiencies").items().take(100);
        all.filter(move |it| it.at("type").whole() == Some(kind))
    };
    let level = |it: Json<'_>| it.at("proficiencyLevel").whole().unwrap_or(3);
    let own_tools = custom(2).filter(|it| level(*it) >= 3);
    tools.extend(own_tools.map(|it| (Id::new(&pattern::name(&it.text())), level(it) == 4)));
    for (tool, is_expert) in tools.into_iter().filter(|(it, _)| !it.is_empty()).take(100) {
        sheet
            .tool_expertise
            .extend((is_expert && !sheet.tool_expertise.contains(&tool)).then(|| tool.clone()));
        sheet.training.tools.extend((!sheet.training.tools.contains(&tool)).then_some(tool));
    }
    let languages = file.grants.iter().filter(|it| it.kind == "language").map(Grant::title);
    File::note(sheet, "Languages", languages.chain(custom(3).map(Json::text)));
    File::note(sheet, "Senses", SENSES.iter().filter_map(|it| sense(file, it)));
    file.keep(
        sheet,
        "Other speeds",
        SPEEDS[1..].iter().filter_map(|it| speed(file, *it)).collect(),
        imported,
    );
    file.keep(sheet, "Custom skills", custom(1).map(Json::text).collect(), imported);
    let companions = file.record.at("creatures").items().take(100);
    let companions = companions.map(|it| it.at("name").or(it.at("definition")).text());
    file.keep(sheet, "Companions", companions.collect(), imported);
}

/// What the player typed for one of a numbered list, such as the senses.
fn custom<T: Copy + PartialEq>(all: Json<'_>, key: &str, list: &[T], wanted: T) -> Option<u16> {
    all.items().find(|it| numbered(list, it.at(key)) == Some(wanted))?.at("distance").whole()
}

pub(super) fn custom_walk(file: &File<'_>) -> Option<u16> {
    custom(file.record.at("customSpeeds"), "movementId", &SPEEDS, SPEEDS[0])
}

fn sense(file: &File<'_>, name: &str) -> Option<String> {
    let of_kind = |adds: bool| {
        let grants =
            file.grants.iter().filter(move |it| it.what == name && (it.kind == "sense") == adds);
        grants.map(Grant::value)
    };
    let granted = of_kind(false).max().unwrap_or(0) + of_kind(true).sum::<i32>();
    let typed = custom(file.record.at("customSenses"), "senseId", &SENSES, name);
    Some(typed.map_or(granted, i32::from))
        .filter(|feet| *feet > 0)
        .map(|feet| format!("{name} {feet} ft."))
}

/// A grant with no number gives the walking speed.
fn speed(file: &File<'_>, way: (&str, &str)) -> Option<String> {
    let inborn = file.record.at("race.weightSpeeds.normal").at(way.0).whole().filter(|it| *it > 0);
    let typed = custom(file.record.at("customSpeeds"), "movementId", &SPEEDS, way).or(inborn);
    let grant = file.grants.iter().find(|it| it.what.strip_prefix("innate-speed-") == Some(way.1));
    let feet = match (typed, grant) {
        (Some(feet), _) => format!("{feet} ft."),
        (None, Some(grant)) if grant.value() > 0 => {
            format!("{} ft. {}", grant.value(), grant.restriction())
        }
        (None, grant) => format!("at its walking speed {}", grant?.restriction()),
    };
    Some(format!("{} {}", way.0, feet.trim_end()))
}
