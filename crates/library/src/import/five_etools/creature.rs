//! A creature's traits, actions, spells and lair, as the passages of a stat block.

use rollwright_rules::content::Lair;
use rollwright_rules::words::Challenge;

use super::copy::Resolved;
use super::entries::text;
use super::header::{self, each};
use crate::import::based;
use crate::import::fields::{join, keep};
use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::import::pattern::build;
use crate::import::stat_block::{Section, StatBlock};

/// Each list of passages, by its key.
pub(super) const LISTS: [(&str, Section); 6] = [
    ("trait", Section::Traits),
    ("action", Section::Actions),
    ("bonus", Section::Bonus),
    ("reaction", Section::Reactions),
    ("legendary", Section::Legendary),
    ("mythic", Section::Legendary),
];

/// Fields with a rule that no line of a stat block holds.
const ASIDES: [(&str, &str); 16] = [
    ("ac.0.special", "Armor class"),
    ("hp.special", "Hit points"),
    ("speed.alternate", "Other speeds"),
    ("speed.choose", "Choice of speeds"),
    ("save.special", "Saving throws"),
    ("skill.special", "Skills"),
    ("skill.other", "Choice of skills"),
    ("initiative.advantageMode", "Initiative"),
    ("cr.coven", "Challenge in a coven"),
    ("pbNote", "Proficiency bonus"),
    ("actionNote", "Note on actions"),
    ("actionHeader", "About its actions"),
    ("bonusNote", "Note on bonus actions"),
    ("bonusHeader", "About its bonus actions"),
    ("reactionNote", "Note on reactions"),
    ("reactionHeader", "About its reactions"),
];

pub(super) fn read(whole: &Resolved<'_>, lair: Option<Json<'_>>, imported: &mut Imported<'_>) {
    let record = whole.record();
    let mut block = header::block(record, !whole.base.is_empty());
    block.passage(Section::Description, "", text(record.at("fluff.entries")));
    let uses = record.at("legendaryActions").whole::<u8>();
    let opening = uses.map(|uses| format!("It can take {uses} legendary actions."));
    block.passage(Section::Legendary, "", opening.unwrap_or(text(record.at("legendaryHeader"))));
    for (key, section) in LISTS {
        for passage in record.at(key).items() {
            let mark = if key == "mythic" { " (Mythic)" } else { "" };
            let heading = text(passage.at("name")) + mark;
            block.passage(section, heading, text(passage.at("entries").or(passage)));
        }
    }
    if record.has("mythicHeader") {
        block.passage(Section::Traits, "Mythic Actions", text(record.at("mythicHeader")));
    }
    for casting in record.at("spellcasting").items() {
        let shown_as = LISTS.iter().find(|(key, _)| casting.at("displayAs").lower() == *key);
        let section = shown_as.map_or(Section::Traits, |(_, section)| *section);
        block.passage(section, text(casting.at("name")), spell_list(casting));
    }
    match lair {
        Some(lair) => {
            block.passage(Section::Lair, "", text(lair.at("lairActions")));
            block.passage(Section::Description, "", text(lair.at("regionalEffects")));
        }
        None if record.has("legendaryGroup") => imported.repair(
            &block.name,
            "its lair actions and regional effects are in another file, and are left out",
        ),
        None => {}
    }
    asides(whole, &mut block, imported);
    let Some(mut creature) = based::creature(block, &whole.base, &whole.dropped, imported) else {
        return;
    };
    let rated = record.at("cr.lair").text().parse().ok().map(Challenge::xp);
    let (legendary, xp) = (record.at("legendaryActionsLair").whole(), record.at("cr.xpLair"));
    let in_lair = build!(Lair { legendary, xp: xp.whole().or(rated) });
    creature.lair = Some(in_lair).filter(|it| *it != Lair::default()).or(creature.lair);
    imported.add(creature);
}

fn asides(whole: &Resolved<'_>, block: &mut StatBlock, imported: &mut Imported<'_>) {
    let record = whole.record();
    for (path, what) in ASIDES {
        let field = match path.split_once(".0.") {
            Some((list, key)) => each(record.at(list)).next().unwrap_or(Json::MISSING).at(key),
            None => record.at(path),
        };
        let said = Some(text(field)).filter(|it| !it.is_empty()).unwrap_or_else(|| flat(field));
        // A plain number was read with the header.
        if !path.ends_with("special") || said.parse::<u32>().is_err() {
            keep(block, what, &said, imported);
        }
    }
    for variant in record.at("variant").items().take(20) {
        let name = format!("Variant: {}", text(variant.at("name")));
        keep(block, &name, &text(variant.at("entries")), imported);
    }
    let versions = join(record.at("_versions").items().map(flat), "\n");
    keep(block, "Other versions", &versions, imported);
    keep(block, "Changes to its base", &whole.unapplied.join("; "), imported);
}

/// Any value as words, with its keys.
pub(super) fn flat(value: Json<'_>) -> String {
    let fields = value.fields().map(|(key, value)| format!("{key} {}", flat(value)));
    match value.0.is_object() || value.0.is_array() {
        true => join(fields.chain(value.items().map(flat)), ", "),
        false => text(value),
    }
}

/// As it is printed. A list that is marked as hidden repeats what the opening words say.
fn spell_list(casting: Json<'_>) -> String {
    let shown = |key: &str| match casting.at("hidden").items().any(|it| it.text() == key) {
        true => Json::MISSING,
        false => casting.at(key),
    };
    let line = |label: &str, spells: Json<'_>| {
        let listed = spells.items().filter(|it| !it.at("hidden").is_true());
        Some(join(listed.map(text), ", "))
            .filter(|names| !names.is_empty())
            .map_or_else(String::new, |names| format!("{label}: {names}"))
    };
    let mut lines = vec![text(casting.at("headerEntries")), line("At will", shown("will"))];
    for (key, period) in [("daily", "day"), ("rest", "short rest"), ("restLong", "long rest")] {
        for (uses, spells) in shown(key).fields() {
            let each = match uses.ends_with(['e', 'E']) {
                true => " each",
                false if spells.items().count() > 1 => " in all",
                false => "",
            };
            let uses = uses.trim_end_matches(['e', 'E']);
            lines.push(line(&format!("{uses}/{period}{each}"), spells));
        }
    }
    for (level, slots) in shown("spells").fields() {
        let count = slots.at("slots").text();
        let label = match (level, slots.at("lower").text()) {
            ("0", _) => "Cantrips (at will)".to_owned(),
            _ if count.is_empty() => format!("{} level", ordinal(level)),
            (_, lower) if lower.is_empty() || lower == level => {
                format!("{} level ({count} slots)", ordinal(level))
            }
            (_, lower) => {
                let (lower, level) = (ordinal(&lower), ordinal(level));
                format!("{lower}-{level} level ({count} {level}-level slots)")
            }
        };
        // Slots with no spell of their level still cast the lower ones.
        let listed = line(&label, slots.at("spells"));
        lines.push(if listed.is_empty() { format!("{label}:") } else { listed });
    }
    // A full stop ends the last list. The table keeps count of none of these.
    let others =
        ["constant", "ritual", "weekly", "monthly", "yearly", "charges", "recharge", "legendary"]
            .map(|key| {
                Some(flat(shown(key))).filter(|it| !it.is_empty()).map(|it| format!("{key} {it}"))
            });
    let others = Some(join(others.into_iter().flatten(), "; ")).filter(|it| !it.is_empty());
    let footer = [
        others.map(|it| format!("It also casts: {it}.")).unwrap_or_default(),
        text(casting.at("footerEntries")),
    ];
    let lists = join(lines, "\n");
    let stop = if lists.ends_with('.') { "\n" } else { ".\n" };
    join([lists, join(footer, "\n")], stop)
}

fn ordinal(level: &str) -> String {
    let ending = match level {
        "1" => "st",
        "2" => "nd",
        "3" => "rd",
        _ => "th",
    };
    format!("{level}{ending}")
}
