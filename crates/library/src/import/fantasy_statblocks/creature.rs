//! The plugin's fields, as the lines and passages of a stat block.

use rollwright_rules::limits;
use rollwright_rules::words::{Ability, Id, Word};

use crate::import::based;
use crate::import::fields::{self, join, keep};
use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::import::pattern::{capture, number, pattern, unescaped};
use crate::import::prose::Heading;
use crate::import::stat_block::{Label, Section, StatBlock};

/// Each line, by the keys that can hold it.
const LINES: [(Label, &[&str]); 12] = [
    (Label::Speed, &["speed"]),
    (Label::Initiative, &["initiative", "modifier"]),
    (Label::Saves, &["saves"]),
    (Label::Skills, &["skillsaves", "skills"]),
    (Label::Vulnerable, &["damage_vulnerabilities"]),
    (Label::Resist, &["damage_resistances"]),
    (Label::Immune, &["damage_immunities"]),
    (Label::Conditions, &["condition_immunities"]),
    (Label::Senses, &["senses"]),
    (Label::Languages, &["languages"]),
    (Label::Challenge, &["cr"]),
    (Label::Gear, &["gear"]),
];

const LISTS: [(&str, Section); 8] = [
    ("traits", Section::Traits),
    ("actions", Section::Actions),
    ("bonus_actions", Section::Bonus),
    ("reactions", Section::Reactions),
    ("legendary_actions", Section::Legendary),
    ("mythic_actions", Section::Legendary),
    ("lair_actions", Section::Lair),
    ("regional_effects", Section::Description),
];

/// The other keys that are read, and then those that hold no rule.
const OTHERS: &str = "name size type subtype alignment ac ac_class hp hit_dice stats spells \
    spellsNotes description desc legendary_description mythic_description extends monster creature \
    statblock layout image token source columns columnWidth columnHeight forceColumns dice render \
    export bestiary note path mtime statblock-link tags aliases cssclass cssclasses obsidianUIMode \
    environment player";

pub(super) fn is_known(key: &str) -> bool {
    let lines = LINES.iter().flat_map(|(_, keys)| keys.iter().copied());
    let mut known = lines.chain(LISTS.map(|(key, _)| key)).chain(OTHERS.split(' '));
    known.any(|it| it.eq_ignore_ascii_case(key.trim_end_matches(['+', '-'])))
}

/// The creature that it extends.
pub(super) fn base(record: Json<'_>) -> String {
    let base = record.at("extends").or(record.at("monster")).or(record.at("creature"));
    text(base.items().next().unwrap_or(base))
}

/// The last of the `layers` is the creature, and the others are those that it extends.
pub(super) fn read(layers: &[Json<'_>], base: &str, imported: &mut Imported<'_>) {
    let field =
        |key: &str| layers.iter().rev().fold(Json::MISSING, |found, it| found.or(it.at(key)));
    let said = |key: &str| text(field(key));
    let with = |key, aside| match said(aside) {
        aside if aside.is_empty() => said(key),
        aside => format!("{} ({})", said(key), aside.trim_matches(['(', ')'])),
    };
    let mut block = StatBlock { name: said("name"), ..StatBlock::default() };
    let (stats, listed) = (field("stats"), field("stats").items().chain([Json::MISSING; 6]));
    for ((score, ability), listed) in block.scores.iter_mut().zip(Ability::ALL).zip(listed) {
        *score = number(&text(listed.or(stats.at(ability.key())).or(stats.at(ability.label()))));
    }
    let kind = fields::kind(&said("size"), &said("type"), &said("subtype"), &said("alignment"));
    block.lines.extend([
        (Label::Kind, kind),
        (Label::ArmorClass, with("ac", "ac_class")),
        (Label::HitPoints, with("hp", "hit_dice")),
    ]);
    for (label, keys) in LINES {
        let line = keys.iter().map(|key| said(key)).find(|line| !line.is_empty());
        block.lines.extend(line.map(|line| (label, line)));
    }
    block.passage(Section::Description, "", join(["description", "desc"].map(said), "\n"));
    block.passage(Section::Legendary, "", said("legendary_description"));
    let mut dropped = Vec::new();
    for (key, section) in LISTS {
        for (name, desc) in traits(layers, key, &mut dropped) {
            let mark = if key == "mythic_actions" && !name.is_empty() { " (Mythic)" } else { "" };
            block.passage(section, name + mark, desc);
        }
    }
    if field("mythic_description").is_given() {
        block.passage(Section::Traits, "Mythic Actions", said("mythic_description"));
    }
    spells(field("spells"), &mut block);
    keep(&mut block, "Note on spells", &said("spellsNotes"), imported);
    let unknown = layers.iter().flat_map(|it| it.fields()).filter(|(key, _)| !is_known(key));
    for (key, value) in unknown.take(50) {
        keep(&mut block, key, &text(value), imported);
    }
    for also in layers.iter().flat_map(|it| it.at("extends").items().skip(1)).take(10) {
        keep(&mut block, "Also extends", &text(also), imported);
    }
    if let Some(creature) = based::creature(block, base, &dropped, imported) {
        imported.add(creature);
    }
}

/// A later layer's trait takes the place of its namesake. `actions+` adds, and `actions-` removes.
fn traits(layers: &[Json<'_>], key: &str, dropped: &mut Vec<String>) -> Vec<(String, String)> {
    let mut all: Vec<(String, String)> = Vec::new();
    let id = |name: &str| Id::new(&Heading::read(name).name);
    for layer in layers {
        let list = |key: &str| {
            let list = layer.at(key);
            let each = list.items().chain((!list.0.is_array()).then_some(list));
            each.filter(|it| it.is_given()).take(limits::LIST).map(named).collect::<Vec<_>>()
        };
        let removed = list(&format!("{key}-")).into_iter();
        let removed: Vec<_> =
            removed.map(|(name, desc)| if name.is_empty() { desc } else { name }).collect();
        let own = list(key);
        let gone: Vec<Id> =
            removed.iter().chain(own.iter().map(|it| &it.0)).map(|it| id(it)).collect();
        all.retain(|(name, _)| !gone.contains(&id(name)));
        all.extend(own.into_iter().chain(list(&format!("{key}+"))));
        dropped.extend(removed);
    }
    all
}

/// A trait is `{name, desc}`, `[name, desc]`, `{Name: desc}` or one text.
fn named(it: Json<'_>) -> (String, String) {
    if it.has("name") || it.has("desc") {
        let inner = it.at("traits").items().map(named);
        let inner = inner.map(|(name, desc)| join([name, desc], ". "));
        return (text(it.at("name")), join([text(it.at("desc"))].into_iter().chain(inner), "\n"));
    }
    if let Some(name) = it.items().next() {
        return (text(name), join(it.items().skip(1).map(text), ", "));
    }
    if let Some((name, desc)) = it.fields().next().filter(|_| it.fields().count() == 1) {
        return (plain(name), text(desc));
    }
    let whole = text(it);
    match pattern!(r"(?s)^((?:[^\s.:]+ ?){1,5}(?:\([^)]*\))?)[.:] (.*)").captures(&whole) {
        Some(found) => (found[1].to_owned(), found[2].to_owned()),
        None => (String::new(), whole),
    }
}

/// Opening sentences, each followed by its lists.
fn spells(list: Json<'_>, block: &mut StatBlock) {
    let mut groups: Vec<Vec<String>> = Vec::new();
    for entry in list.items().chain(list.0.is_string().then_some(list)).take(limits::LIST) {
        let lists =
            entry.fields().map(|(label, spells)| format!("{}: {}", plain(label), text(spells)));
        let line = if entry.0.is_object() { join(lists, "\n") } else { text(entry) };
        let opens = pattern!(r"(?i)spellcast|innately").is_match(&line);
        match groups.last_mut() {
            Some(group) if !opens || group.len() == 1 => group.push(line),
            _ => groups.push(vec![line]),
        }
    }
    for group in groups {
        let is_innate = group[0].to_lowercase().contains("innate");
        let heading = if is_innate { "Innate Spellcasting" } else { "Spellcasting" };
        block.passage(Section::Traits, heading, group.join("\n"));
    }
}

/// Any value as one line of a stat block: `[{dexterity: 5}]` is `dexterity 5`.
fn text(value: Json<'_>) -> String {
    if value.has("name") && value.has("desc") {
        return format!("{} {}", text(value.at("name")), text(value.at("desc")));
    }
    let fields = value.fields().map(|(key, value)| join([plain(key), text(value)], " "));
    match value.0.is_object() || value.0.is_array() {
        true => join(fields.chain(value.items().map(text)), ", "),
        false => plain(&value.text()),
    }
}

/// Without links, emphasis and the marks of the Dice Roller plugin.
fn plain(marked: &str) -> String {
    let marked: String = marked.chars().take(4 * limits::TEXT).collect();
    let unlinked = pattern!(r"\[\[(?:[^\]|]*\|)?([^\]]*)\]\]|\[([^\]]*)\]\([^)]*\)")
        .replace_all(&marked, "$1$2");
    let rolled = pattern!(r"`dice: ?([^`|]*)([^`]*)`").replace_all(
        &unlinked,
        |found: &regex::Captures<'_>| {
            capture(pattern!(r"text\(([^)]*)\)"), &found[2]).unwrap_or(&found[1]).to_owned()
        },
    );
    let broken = pattern!(r"(?i)<br ?/?>").replace_all(&rolled, "\n");
    let bare = pattern!(r"[*`]|\b_+|_+\b|_+(\s)|</?(?:b|i|em|strong)>").replace_all(&broken, "$1");
    let text = unescaped(&bare);
    text.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(&text).trim().to_owned()
}
