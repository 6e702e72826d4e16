//! The lines of a stat block from its size down to its challenge rating.

use std::collections::BTreeMap;

use rollwright_rules::content::{Creature, Formula, Modifier};
use rollwright_rules::limits;
use rollwright_rules::words::{
    Ability, Challenge, DamageType, Id, Movement, Scores, Set, Skill, Word,
};

use super::parts::{Label, StatBlock};
use crate::import::imported::Imported;
use crate::import::pattern::{self, capture, number, pattern, word, words};
use crate::import::prose::{self, defenses, traits};

/// Fails with what is missing.
pub(super) fn read(
    block: &StatBlock,
    creature: &mut Creature,
    imported: &mut Imported<'_>,
) -> Result<(), &'static str> {
    let lower = |label| short(block.line(label)).to_lowercase();
    let ac = lower(Label::ArmorClass);
    creature.ac = number(&ac).ok_or("armor class")?;
    creature.ac_from = capture(pattern!(r"^[^(]*?\d+ ?\((.*?)\)"), &ac)
        .filter(|_| !ac.contains("initiative"))
        .unwrap_or_default()
        .to_owned();
    let worn = pattern!(
        r"\b(?:padded|leather|hide armor|chain|mail|breastplate|plate|splint|scraps|barding)\b"
    );
    creature.wears_armor = worn.is_match(&creature.ac_from);
    // The bonus stands beside the AC, or on a line of its own.
    let initiative = ac.split_once("initiative").map_or(lower(Label::Initiative), |it| it.1.into());
    creature.initiative = capture(pattern!(r"^:? ?([-+]? ?\d\d?)\b"), &initiative).and_then(number);
    creature.gear = short(block.line(Label::Gear));
    hit_points(&lower(Label::HitPoints), creature).ok_or("hit points")?;
    if creature.hp < 1 {
        imported.repair(&creature.name, format!("{} hit points read as 1", creature.hp));
        creature.hp = 1;
    }
    kind(&lower(Label::Kind), creature, imported);
    scores(block, creature, imported);
    let (saves, has_saves) = bonuses(&lower(Label::Saves), &creature.name, imported);
    let (skills, has_skills) = bonuses(&lower(Label::Skills), &creature.name, imported);
    (creature.saves, creature.skills) = (saves, skills);
    let plain_ac = pattern!(
        r"^\d+ ?(?:\([^)\d]*(?:\+\d[^)\d]*)?\))?[ ,;]*(?:initiative:? ?[-+]? ?\d+(?: ?\(\d+\))?)?\.?$"
    );
    let plain_hp = pattern!(r"^(?:[^a-z]|\dd\d|d\d|hp\b|hit points|bloodied)*$");
    let plain_rating = pattern!(
        r"^(?:[^a-z]|(?:xp|pb|proficiency|bonus|or|in lair)\b|\dxp|\dd\d)*(?:[a-z]+ ?){0,3}[^a-z]*(?:xp\)?)?$"
    );
    let lines = [
        (Label::ArmorClass, "Armor Class", plain_ac.is_match(&ac)),
        (Label::Initiative, "Initiative", !lower(Label::Initiative).contains(char::is_alphabetic)),
        (Label::HitPoints, "Hit Points", plain_hp.is_match(&lower(Label::HitPoints))),
        (Label::Speed, "Speed", speeds(&lower(Label::Speed), creature)),
        (Label::Saves, "Saving Throws", has_saves),
        (Label::Skills, "Skills", has_skills),
        (Label::Challenge, "Challenge", plain_rating.is_match(&lower(Label::Challenge))),
        (Label::Derived, "Header", plain_rating.is_match(&lower(Label::Derived))),
    ];
    for (label, title, _) in lines.into_iter().filter(|(.., is_read)| !is_read) {
        leave(creature, title, &short(block.line(label)));
    }
    for (title, text) in block.unread.iter().take(20) {
        leave(creature, &pattern::name(title), &short(text));
    }

    let mut defend = |label, title: &str, modifier: fn(Set<DamageType>) -> Modifier| {
        let read = defenses::read(&lower(label), modifier, label == Label::Immune);
        creature.defenses.extend(read.qualified);
        creature.immune_to |= read.conditions;
        if !read.unread.is_empty() {
            leave(creature, title, &read.unread.join("; "));
        }
        read.plain
    };
    let resist = defend(Label::Resist, "Damage Resistances", Modifier::Resist);
    let immune = defend(Label::Immune, "Damage Immunities", Modifier::Immune);
    let vulnerable = defend(Label::Vulnerable, "Damage Vulnerabilities", Modifier::Vulnerable);
    (creature.resist, creature.immune, creature.vulnerable) = (resist, immune, vulnerable);
    let conditions = defenses::read(
        &lower(Label::Conditions).replace("poison,", "poisoned,"),
        Modifier::Immune,
        true,
    );
    creature.immune_to |= conditions.conditions;
    let types = conditions.plain.iter().map(|it| it.to_string());
    let unread: Vec<_> = conditions.unread.into_iter().chain(types).collect();
    if !unread.is_empty() || !conditions.qualified.is_empty() {
        let whole = || lower(Label::Conditions);
        leave(
            creature,
            "Condition Immunities",
            &if conditions.qualified.is_empty() { unread.join("; ") } else { whole() },
        );
    }

    let plain = |text: &str| text.trim_matches([',', ';', '-', '—', ' ']).to_owned();
    creature.senses = plain(
        &pattern!(r"passive (?:perception|wisdom \(perception\)):? ?\d*")
            .replace(&lower(Label::Senses), ""),
    );
    creature.languages = plain(&short(block.line(Label::Languages)));
    challenge(&lower(Label::Challenge), creature, imported);
    let passive = capture(pattern!(r"passive perception:? ?(\d+)"), &lower(Label::Senses))
        .and_then(number::<i32>);
    let wisdom = creature.scores.map(|it| it.modifier(Ability::Wis));
    let played =
        creature.skills.get(&Skill::Perception).copied().or(wisdom).map(|it| it.saturating_add(10));
    // Advantage is worth 5, and a trait may give it.
    let is_keen = block
        .passages
        .iter()
        .any(|it| pattern!(r"(?i)\badvantage[^.]*perception").is_match(&it.text));
    let keen = if is_keen { 5 } else { 0 };
    if let Some((printed, played)) = passive
        .zip(played)
        .filter(|(printed, played)| ![*played, played.saturating_add(keen)].contains(printed))
    {
        imported.repair(
            &creature.name,
            format!("a passive Perception of {printed} reads as {played}, which its bonus gives"),
        );
    }
    Ok(())
}

/// Keeps a line, or a part of one, as a note.
fn leave(creature: &mut Creature, title: &str, text: &str) {
    creature
        .traits
        .push(traits::noted(title, &format!("{title}: {}.", text.trim_end_matches('.'))));
}

/// No real line is longer than this.
fn short(line: &str) -> String {
    line.chars().take(1000).collect::<String>().replace('\n', " ")
}

fn hit_points(line: &str, creature: &mut Creature) -> Option<()> {
    let dice = pattern!("<dice>").find(line);
    // "1d1" stands in for dice that were never typed.
    let formula = dice
        .and_then(|dice| prose::amount(dice.as_str()))
        .filter(|it| it.all_terms().all(|term| term.sides != 1));
    let average = |dice: &Formula| {
        let doubled = dice.all_terms().map(|it| {
            i64::from(it.count) * if it.sides == 0 { 2 } else { i64::from(it.sides) + 1 }
        });
        i32::try_from(doubled.sum::<i64>() / 2).ok()
    };
    creature.hp = number(&line[..dice.map_or(line.len(), |it| it.start())])
        .or_else(|| average(formula.as_ref()?))?;
    creature.hit_dice =
        formula.and_then(|dice| dice.to_string().trim_end_matches("+0").parse().ok());
    Some(())
}

fn kind(line: &str, creature: &mut Creature, imported: &mut Imported<'_>) {
    let tags = capture(pattern!(r"^[^,]*\((.*?)\)"), line).unwrap_or_default();
    let line = line.replacen(&format!("({tags})"), "", 1);
    let (what, alignment) = line.split_once(',').unwrap_or((&line, ""));
    creature.size = words(what).next().unwrap_or_default();
    creature.kind = words(what).next();
    creature.alignment = alignment.trim().to_owned();
    creature.kin = tags
        .split(',')
        .map(Id::new)
        .filter(|tag| !tag.is_empty() && tag.as_str() != "any-race")
        .collect();
    creature.kin.extend(what.contains("swarm").then(|| Id::new("swarm")));
    if creature.kind.is_none() {
        imported.repair(&creature.name, "it names no known creature type, so it has none");
    }
}

/// Says whether the line has no more than it read.
fn speeds(line: &str, creature: &mut Creature) -> bool {
    // What stands in brackets is the speed of another form.
    let plain = pattern!(r"\([^)]*\)").replace_all(line, "");
    let speed = pattern!(r"(?:\b([a-z]+)(?: speed)?:? ?)?(\d+) ?(?:feet|ft|')?");
    let (mut walk, mut is_whole) = (None, true);
    for found in speed.captures_iter(&plain) {
        let named = found.get(1).map_or("walk", |it| it.as_str());
        let way = Movement::ALL.iter().find(|way| named.starts_with(way.key()));
        match (way, number::<u16>(&found[2])) {
            (Some(_), Some(0)) => {}
            (Some(&way), Some(feet)) => {
                let hovers = way == Movement::Fly && line.contains("hover");
                creature.speeds.entry(if hovers { Movement::Hover } else { way }).or_insert(feet);
            }
            (None, Some(feet))
                if walk.is_none() && pattern!("^(?:walk|speed|land|ground)").is_match(named) =>
            {
                walk = Some(feet)
            }
            _ => is_whole = false,
        }
    }
    creature.speed = walk.or((!creature.speeds.is_empty()).then_some(0)).filter(|feet| *feet != 30);
    is_whole
        && !speed.replace_all(line, "").replace("hover", "").contains(char::is_alphabetic)
        && !pattern!(r"\([^)]*\d").is_match(line)
}

fn scores(block: &StatBlock, creature: &mut Creature, imported: &mut Imported<'_>) {
    if block.scores == [None; 6] && block.modifiers == [None; 6] {
        creature.scores = None;
        return imported.repair(
            &creature.name,
            "it has no readable ability scores, so its saves ask for a bonus",
        );
    }
    let mut scores = Scores::default();
    for (&ability, (printed, modifier)) in
        Ability::ALL.iter().zip(block.scores.into_iter().zip(block.modifiers))
    {
        let score =
            printed.or(modifier.map(|it| it.saturating_mul(2).saturating_add(10))).unwrap_or(10);
        scores[ability] = score.clamp(1, limits::SCORE.into()) as u8;
        let said = match (printed, modifier) {
            (None, None) => "an unreadable score".to_owned(),
            (None, Some(modifier)) => format!("{modifier:+} with no score"),
            (Some(score), Some(modifier)) if i64::from(scores.modifier(ability)) != modifier => {
                format!("{score} with a modifier of {modifier:+}")
            }
            (Some(score), _) if score != i64::from(scores[ability]) => score.to_string(),
            _ => continue,
        };
        imported.repair(
            &creature.name,
            format!("{} of {said} reads as {}", ability.short(), scores[ability]),
        );
    }
    creature.scores = Some(scores);
}

/// `Con +10, Int +12`, and whether the line has no more than that.
fn bonuses<W: Word + Ord>(
    line: &str,
    name: &str,
    imported: &mut Imported<'_>,
) -> (BTreeMap<W, i32>, bool) {
    let mut bonuses = BTreeMap::new();
    let bonus = pattern!(r"([a-z][a-z _-]*[a-z])\.?:? ?\+? ?(-? ?\d+)\b");
    let mut is_whole =
        !bonus.replace_all(line, "").replace("none", "").contains(char::is_alphanumeric);
    for found in bonus.captures_iter(&pattern!(r"\([^)]*\)").replace_all(line, "")) {
        match word(found[1].trim_start_matches("and ")).zip(number(&found[2])) {
            Some((what, bonus)) => drop(bonuses.insert(what, bonus)),
            None => {
                imported
                    .repair(name, format!("\"{}\" is no {}, and is left out", &found[1], W::WHAT));
                is_whole = false;
            }
        }
    }
    (bonuses, is_whole && !line.contains('('))
}

fn challenge(line: &str, creature: &mut Creature, imported: &mut Imported<'_>) {
    let rating = capture(pattern!(r"^(\d+ ?[/⁄] ?\d+|[⅛¼½]|\d*\.?\d+)"), line);
    let xp = capture(pattern!(r"([\d,]+) ?xp|xp ([\d,]+)"), line).and_then(number::<u32>);
    match rating.and_then(|rating| rating.replace('⁄', "/").replace(' ', "").parse().ok()) {
        Some(rating) => creature.cr = rating,
        None => {
            creature.cr =
                Challenge::all().find(|rating| Some(rating.xp()) == xp).unwrap_or_default();
            imported.repair(
                &creature.name,
                format!("it has no readable challenge rating, and is rated {}", creature.cr),
            );
        }
    }
    if let Some(xp) = capture(pattern!(r"or ([\d,]+)(?: xp)? in lair"), line).and_then(number) {
        creature.lair.get_or_insert_default().xp = Some(xp);
    }
    creature.xp = xp.filter(|xp| *xp != creature.cr.xp());
}
