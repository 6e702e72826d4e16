//! Creatures and spells of a Fight Club 5 or Game Master 5 compendium.

use std::collections::BTreeMap;

use rollwright_rules::content::Creature;
use rollwright_rules::limits;
use rollwright_rules::words::{Id, Word, modifier};
use roxmltree::{Document, Error, Node, ParsingOptions};

use super::error::ImportError;
use super::fields::{self, join, keep};
use super::imported::Imported;
use super::pattern::{capture, number, pattern, tidy};
use super::spell::SpellText;
use super::stat_block::{Label, Section, StatBlock};

/// Several times what the largest compendiums have.
const MOST_NODES: u32 = 4_000_000;
const MOST_ATTRIBUTES: usize = 100;

const LINES: [(&str, Label); 12] = [
    ("ac", Label::ArmorClass),
    ("hp", Label::HitPoints),
    ("speed", Label::Speed),
    ("save", Label::Saves),
    ("skill", Label::Skills),
    ("vulnerable", Label::Vulnerable),
    ("resist", Label::Resist),
    ("immune", Label::Immune),
    ("conditionImmune", Label::Conditions),
    ("senses", Label::Senses),
    ("languages", Label::Languages),
    ("cr", Label::Challenge),
];

const LISTS: [(&str, Section); 7] = [
    ("trait", Section::Traits),
    ("action", Section::Actions),
    ("bonus", Section::Bonus),
    ("reaction", Section::Reactions),
    ("legendary", Section::Legendary),
    ("mythic", Section::Legendary),
    ("lair", Section::Lair),
];

/// The other elements that are read, and then those that hold no rule.
const OTHERS: &str = "name size type alignment str dex con int wis cha init spells slots \
    description passive environment source ancestry sortname npc";

/// `text` starts at the XML, below `lines_above` other lines.
pub(super) fn read(
    text: &str,
    lines_above: usize,
    imported: &mut Imported<'_>,
) -> Result<(), ImportError> {
    // The parser's time grows with the square of an element's attributes, and of the namespaces.
    let is_crowded =
        |tag: &str| pattern!(r#"=\s*["']"#).find_iter(tag).nth(MOST_ATTRIBUTES).is_some();
    if text.split('<').any(is_crowded) || text.matches("xmlns").nth(MOST_ATTRIBUTES).is_some() {
        let message = "the XML has too many attributes to be a compendium".to_owned();
        return Err(ImportError::Malformed { line: lines_above + 1, message });
    }
    let options = ParsingOptions { nodes_limit: MOST_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        let cause = error.to_string();
        let (line, message) = match error {
            Error::NodesLimitReached => return ImportError::TooMany,
            Error::DtdDetected => (1, "the XML has a DOCTYPE, which is not read".to_owned()),
            Error::UnexpectedEndOfStream | Error::UnclosedRootNode => (
                text.lines().count(),
                "the XML ends before it is complete, so the file is truncated".to_owned(),
            ),
            _ => {
                let cause = cause.rsplit_once(" at ").map_or(cause.as_str(), |it| it.0);
                (error.pos().row as usize, format!("the XML is broken: {cause:.200}"))
            }
        };
        ImportError::Malformed { line: line + lines_above, message }
    })?;
    let root = document.root_element();
    let records: Vec<Node<'_, '_>> = match () {
        () if is(root, "compendium") => root.children().filter(Node::is_element).collect(),
        () if is(root, "monster") || is(root, "spell") => vec![root],
        () => {
            let found =
                format!("the XML holds <{:.40}>, and no <compendium>", root.tag_name().name());
            return Err(ImportError::Unknown { found });
        }
    };
    let of_kind = |kind| records.iter().copied().filter(move |it| is(*it, kind));
    imported.count(of_kind("spell").count() + of_kind("monster").count())?;
    // Spells come first, since the creatures may cast them.
    of_kind("spell").for_each(|it| spell(it, imported));
    of_kind("monster").for_each(|it| creature(it, imported));
    let mut others = BTreeMap::new();
    for other in records.iter().filter(|it| !is(**it, "spell") && !is(**it, "monster")) {
        *others.entry(other.tag_name().name().to_owned()).or_default() += 1;
    }
    fields::skip_others(others, imported);
    Ok(())
}

fn is(node: Node<'_, '_>, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}

fn contents(node: Node<'_, '_>) -> String {
    tidy(&node.descendants().filter(Node::is_text).filter_map(|it| it.text()).collect::<String>())
}

/// The text of every child of this name, each on a line.
fn field(record: Node<'_, '_>, name: &str) -> String {
    join(record.children().filter(|it| is(*it, name)).map(contents), "\n")
}

/// The prose, without the line that names its book.
fn prose(record: Node<'_, '_>, name: &str) -> String {
    let text = field(record, name);
    join(text.lines().filter(|it| !it.starts_with("Source:")).map(str::to_owned), "\n")
}

fn creature(record: Node<'_, '_>, imported: &mut Imported<'_>) {
    let said = |name: &str| field(record, name);
    let mut block = StatBlock::new(said("name"), |ability| number(&said(ability.key())));
    // The book follows the type, after a comma.
    let kind = said("type");
    let kind = capture(pattern!(r"^([^,(]*(?:\([^)]*\))?)"), &kind).unwrap_or_default();
    let kind = fields::kind(fields::size(&said("size")), kind, "", &said("alignment"));
    let dex = number(&said("dex")).map(modifier);
    let initiative = number::<i32>(&said("init")).filter(|it| Some(*it) != dex);
    block.lines.extend(LINES.map(|(name, label)| (label, said(name))));
    block.lines.insert(Label::Kind, kind);
    let passive = number::<u8>(&said("passive")).map(|it| it.to_string()).unwrap_or_default();
    block.lines.insert(Label::Senses, fields::senses(said("senses"), &passive));
    block.lines.extend(initiative.map(|it| (Label::Initiative, format!("{it:+}"))));
    block.passage(Section::Description, "", prose(record, "description"));
    for child in record.children().filter(Node::is_element).take(limits::LIST) {
        let mut known = LINES.iter().map(|it| it.0).chain(OTHERS.split(' '));
        match LISTS.iter().find(|(name, _)| is(child, name)) {
            Some((_, section)) => passage(child, *section, &mut block),
            None if known.any(|name| is(child, name)) => {}
            None => keep(&mut block, child.tag_name().name(), &contents(child), imported),
        }
    }
    if let Some(mut creature) = block.creature(imported) {
        listed_spells(record, &mut creature, imported);
        imported.add(creature);
    }
}

fn passage(node: Node<'_, '_>, section: Section, block: &mut StatBlock) {
    let (name, mut text) = (field(node, "name"), prose(node, "text"));
    if ["source", "proficiency-bonus"].contains(&Id::new(&name).as_str()) {
        return;
    }
    // A roll is `name|bonus|dice`. It names no type of damage, so it only fills in for the prose.
    let rolls = field(node, "attack");
    if !rolls.is_empty() && !pattern!("<dice>|to hit|[Aa]ttack [Rr]oll").is_match(&text) {
        let worded = |roll: &str| {
            let mut parts = roll.split('|').map(str::trim).skip(1);
            let bonus = parts.next().and_then(number::<i32>).map(|it| format!("{it:+} to hit"));
            let dice = parts.next().unwrap_or_default().to_owned();
            format!("The file rolls {}.", join([bonus.unwrap_or_default(), dice], " and "))
        };
        text = join([text].into_iter().chain(rolls.lines().map(worded)), "\n");
    }
    let limit = match field(node, "recharge").to_lowercase() {
        _ if pattern!(r"(?i)\(.*(?:recharge|/)").is_match(&name) => String::new(),
        rest if rest == "short" || rest == "long" => format!(" (Recharges after a {rest} rest)"),
        none if none.is_empty() => none,
        other => match other.strip_prefix('d') {
            Some(face) => format!(" (Recharge {face})"),
            None => format!(" ({other})"),
        },
    };
    let is_lair = node.attribute("category").is_some_and(|it| it.eq_ignore_ascii_case("lair"));
    let section = if is_lair { Section::Lair } else { section };
    let uses = capture(pattern!(r"(?i)^legendary actions? \((\d)/"), &name);
    match uses {
        Some(uses) => block.passage(section, "", format!("It can take {uses} legendary actions.")),
        None => block.passage(section, name + &limit, join([text, field(node, "special")], "\n")),
    }
}

/// `<spells>` and `<slots>` mostly repeat a trait. They count where no trait gave the same.
fn listed_spells(record: Node<'_, '_>, creature: &mut Creature, imported: &mut Imported<'_>) {
    let names = field(record, "spells");
    let names = names.split([',', '\n']).map(|it| it.trim_matches([' ', '*'])).take(limits::LIST);
    let spells: Vec<Id> = names.filter_map(|name| imported.spell(name, None)).collect();
    let has = |id: &Id| {
        let mut castings = creature.casting.iter();
        castings.any(|it| it.spells.contains(id) || it.innate.iter().any(|it| it.spell == *id))
    };
    let lacking: Vec<Id> = spells.into_iter().filter(|id| !has(id)).collect();
    let mut slots: Vec<u8> = field(record, "slots").split(',').filter_map(number).collect();
    // A row of ten starts with the cantrips.
    slots.drain(..slots.len().saturating_sub(9));
    while slots.pop_if(|count| *count == 0).is_some() {}
    let given = creature.casting.iter_mut().find(|it| !it.slots.is_empty());
    let has_slots = given.is_some();
    if let Some(casting) = given.filter(|it| !slots.is_empty() && it.slots != slots) {
        let agrees = |(at, count): (usize, &u8)| *count == 0 || slots.get(at) == Some(count);
        let row = join(slots.iter().map(u8::to_string), ", ");
        let message = if casting.slots.iter().enumerate().all(agrees) {
            casting.slots.clone_from(&slots);
            format!("its trait gives only some of its slots, so they come from its list: {row}")
        } else {
            format!("it has the slots of its trait, and not those of its list: {row}")
        };
        imported.repair(&creature.name, message);
    }
    if lacking.is_empty() && (has_slots || slots.is_empty()) {
        return;
    }
    let listed = lacking.iter().map(|id| id.title().to_string());
    let listed =
        join(listed.chain((!has_slots && !slots.is_empty()).then(|| "its slots".into())), ", ");
    let message = format!("no trait gives these, so they come from its lists: {listed:.300}");
    imported.repair(&creature.name, message);
    if creature.casting.is_empty() {
        creature.casting.push(Default::default());
    }
    let at = creature.casting.iter().position(|it| !it.spells.is_empty()).unwrap_or(0);
    creature.casting[at].spells.extend(lacking);
    if !has_slots {
        creature.casting[at].slots = slots;
    }
}

fn spell(record: Node<'_, '_>, imported: &mut Imported<'_>) {
    let said = |name: &str| field(record, name);
    let Some(level) = number(&said("level")) else {
        return imported.skip(&said("name"), "the spell has no level");
    };
    let school = match said("school").to_uppercase().as_str() {
        "A" => "abjuration".to_owned(),
        "C" => "conjuration".to_owned(),
        "D" => "divination".to_owned(),
        "EN" => "enchantment".to_owned(),
        "EV" => "evocation".to_owned(),
        "I" => "illusion".to_owned(),
        "N" => "necromancy".to_owned(),
        "T" => "transmutation".to_owned(),
        other => other.to_lowercase(),
    };
    SpellText {
        name: said("name"),
        level,
        school,
        classes: said("classes").split(',').take(100).map(str::to_owned).collect(),
        time: said("time"),
        range: said("range"),
        components: said("components"),
        duration: said("duration"),
        concentration: false,
        ritual: matches!(said("ritual").to_lowercase().as_str(), "yes" | "1" | "true"),
        description: prose(record, "text").replace("Levels:\n", "Levels. "),
    }
    .add(imported);
}
