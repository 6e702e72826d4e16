//! A creature's fields above its traits, as the lines of a stat block.

use rollwright_rules::words::{Challenge, Word, modifier};

use super::entries::{signed, text};
use crate::import::fields::{self, join};
use crate::import::json::Json;
use crate::import::pattern::number;
use crate::import::stat_block::{Label, StatBlock};

/// With `has_base`, senses and skills may come from the library, so the passive score is not checked.
pub(super) fn block(record: Json<'_>, has_base: bool) -> StatBlock {
    let list = |key| join(each(record.at(key)).map(text), ", ");
    let mut block =
        StatBlock::new(text(record.at("name")), |ability| record.at(ability.key()).whole());
    let hp = record.at("hp");
    let dice = around("(", &text(hp.at("formula")), ")");
    let (rating, xp) = (record.at("cr"), around("(", &record.at("cr.xp").text(), " XP)"));
    let passive = record
        .at("passive")
        .whole::<u8>()
        .filter(|_| !has_base)
        .map(|it| it.to_string())
        .unwrap_or_default();
    block.lines.extend([
        (Label::Kind, kind(record)),
        (Label::ArmorClass, armor_classes(record.at("ac"))),
        (Label::HitPoints, join([text(hp.at("average").or(hp.at("special")).or(hp)), dice], " ")),
        (Label::Speed, speed(record.at("speed"))),
        (Label::Saves, bonuses(record.at("save"))),
        (Label::Skills, bonuses(record.at("skill"))),
        (Label::Vulnerable, defenses(record, "vulnerable")),
        (Label::Resist, defenses(record, "resist")),
        (Label::Immune, defenses(record, "immune")),
        (Label::Conditions, defenses(record, "conditionImmune")),
        (Label::Senses, fields::senses(list("senses"), &passive)),
        (Label::Languages, list("languages")),
        (Label::Challenge, join([rating.at("cr").or(rating).text(), xp], " ")),
        (Label::Initiative, initiative(record).map(|it| format!("{it:+}")).unwrap_or_default()),
        (Label::Gear, join(record.at("gear").items().map(gear), ", ")),
    ]);
    block
}

/// Older files have one value where newer ones have a list.
pub(super) fn each(value: Json<'_>) -> impl Iterator<Item = Json<'_>> {
    value.items().chain((value.is_given() && !value.0.is_array()).then_some(value))
}

fn around(before: &str, text: &str, after: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{before}{text}{after}") }
}

fn kind(record: Json<'_>) -> String {
    let sizes = each(record.at("size")).map(|it| fields::size(&it.text()).to_owned());
    let kind = record.at("type");
    let named = kind.at("type.choose").or(kind.at("type")).or(kind).joined(" or ");
    let named = match kind.at("swarmSize").text() {
        size if size.is_empty() => named,
        size => format!("swarm of {} {named}s", fields::size(&size)),
    };
    let tags = join(kind.at("tags").items().map(|it| it.at("tag").or(it).text()), ", ");
    let alignment = [record.at("alignmentPrefix").text(), alignment(record.at("alignment"))];
    fields::kind(&join(sizes, " or "), &named, &tags, &join(alignment, " "))
}

fn alignment(codes: Json<'_>) -> String {
    if codes.items().any(|it| it.0.is_object()) {
        let one = |it: Json<'_>| alignment(it.at("alignment").or(it.at("special")));
        return join(codes.items().map(one), " or ");
    }
    let codes: Vec<String> = each(codes).map(Json::text).collect();
    let word = |code: &str| {
        match code {
            "L" => "lawful",
            "C" => "chaotic",
            "G" => "good",
            "E" => "evil",
            "N" | "NX" | "NY" => "neutral",
            "U" => "unaligned",
            "A" => "any alignment",
            other => other,
        }
        .to_owned()
    };
    // A longer list names all that is allowed on the two axes.
    let has = |code: &str| codes.iter().any(|it| it == code);
    let mut poles = [("L", "C"), ("C", "L"), ("G", "E"), ("E", "G")].into_iter();
    match (codes.len(), poles.find(|(pole, other)| has(pole) && !has(other))) {
        (0..=2, _) => join(codes.iter().map(|it| word(it)), " "),
        (5, Some((_, other))) => format!("any non-{} alignment", word(other)),
        (_, Some((pole, _))) => format!("any {} alignment", word(pole)),
        (3, None) => "any neutral alignment".to_owned(),
        (_, None) => "any alignment".to_owned(),
    }
}

/// The later ones hold only at times, and so cannot stand in for the first.
fn armor_classes(all: Json<'_>) -> String {
    let has_number =
        |it: &Json<'_>| number::<i32>(&it.at("ac").or(it.at("special")).or(*it).text()).is_some();
    match each(all).next().filter(has_number) {
        Some(_) => join(each(all).map(armor_class), ", "),
        None => String::new(),
    }
}

fn armor_class(ac: Json<'_>) -> String {
    let from = around("(", &join(ac.at("from").items().map(text), ", "), ")");
    let total = text(ac.at("ac").or(ac.at("special")).or(ac));
    let line = join([total, from, text(ac.at("condition"))], " ");
    if ac.at("braces").is_true() { format!("({line})") } else { line }
}

fn speed(speeds: Json<'_>) -> String {
    let walk = speeds.at("walk.number").or(speeds.at("walk")).text();
    let one = |way: &str| {
        let given = speeds.at(way);
        let feet = if given.is_true() { walk.clone() } else { given.at("number").or(given).text() };
        let condition = match text(given.at("condition")) {
            none if none.is_empty() && way == "fly" && speeds.at("canHover").is_true() => {
                "(hover)".to_owned()
            }
            condition => condition,
        };
        let label = if way == "walk" { "" } else { way };
        around(label, &around(" ", &feet, " ft. "), &condition).trim().to_owned()
    };
    match speeds.whole::<u16>() {
        Some(feet) => format!("{feet} ft."),
        None if speeds.0.is_string() => speeds.text(),
        None => join(["walk", "burrow", "climb", "fly", "swim"].map(one), ", "),
    }
}

fn bonuses(of: Json<'_>) -> String {
    let plain = of.fields().filter(|(key, _)| !matches!(*key, "other" | "special"));
    join(plain.map(|(key, bonus)| format!("{key} {}", signed(&text(bonus)))), ", ")
}

/// The plain ones come first, and then each group with its note.
fn defenses(of: Json<'_>, key: &str) -> String {
    let (groups, plain): (Vec<_>, Vec<_>) = each(of.at(key)).partition(|it| it.0.is_object());
    let group = |group: Json<'_>| {
        let said = |key| text(group.at(key));
        let line = |listed| join([said("special"), said("preNote"), listed, said("note")], " ");
        // In a printed line, brackets qualify only the one that they follow.
        match said("note").starts_with('(')
            && each(group.at(key)).all(|it| it.0.is_string())
            && group.has(key)
        {
            true => join(each(group.at(key)).map(text).map(line), "; "),
            false => line(defenses(group, key)),
        }
    };
    let plain = join(plain.into_iter().map(text), ", ");
    join([plain].into_iter().chain(groups.into_iter().map(group)), "; ")
}

/// It is given outright, or as how many times the proficiency bonus is added.
fn initiative(record: Json<'_>) -> Option<i32> {
    let given = record.at("initiative");
    given.at("initiative").or(given).within(-99, 99).or_else(|| {
        let rating: Challenge = record.at("cr.cr").or(record.at("cr")).text().parse().ok()?;
        let dex = modifier(record.at("dex").whole()?);
        Some(dex + given.at("proficiency").within(0, 2)? * rating.proficiency())
    })
}

fn gear(item: Json<'_>) -> String {
    let name = item.at("item").or(item).text();
    let name = name.split('|').next().unwrap_or_default().to_owned();
    join([name, around("(", &item.at("quantity").text(), ")")], " ")
}
