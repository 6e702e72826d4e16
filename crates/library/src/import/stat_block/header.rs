//! The lines of a stat block from its size down to its challenge rating.

use std::collections::BTreeMap;

use rollwright_rules::content::{Creature, Formula, Modifier};
use rollwright_rules::limits;
use rollwright_rules::words::{Ability, Challenge, DamageType, Id, Movement, Scores, Set, Word};

use super::parts::{Label, StatBlock};
use crate::import::imported::Imported;
use crate::import::pattern::{capture, number, pattern, word, word_set, words};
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
    speeds(&lower(Label::Speed), creature);
    scores(block, creature, imported);
    creature.saves = bonuses(&lower(Label::Saves), &creature.name, imported);
    creature.skills = bonuses(&lower(Label::Skills), &creature.name, imported);

    let mut defend = |label, title: &str, modifier: fn(Set<DamageType>) -> Modifier| {
        let read = defenses::read(&lower(label), modifier);
        creature.defenses.extend(read.qualified);
        if !read.unread.is_empty() {
            creature
                .traits
                .push(traits::noted(title, &format!("{title}: {}.", read.unread.join("; "))));
        }
        read.plain
    };
    creature.resist = defend(Label::Resist, "Damage Resistances", Modifier::Resist);
    creature.immune = defend(Label::Immune, "Damage Immunities", Modifier::Immune);
    creature.vulnerable = defend(Label::Vulnerable, "Damage Vulnerabilities", Modifier::Vulnerable);
    // The newer layout has one line for both kinds of immunity.
    let conditions = format!("{} {}", lower(Label::Conditions), lower(Label::Immune));
    creature.immune_to = word_set(&conditions.replace("exhausted", "exhaustion"));

    let listed = lower(Label::Conditions);
    let is_unknown =
        |part: &&str| !pattern!("<condition>|exhaust|^[^a-z]*(?:none)?$").is_match(part);
    for unknown in listed.split([',', ';']).map(str::trim).filter(is_unknown).take(10) {
        imported.repair(&creature.name, format!("\"{unknown}\" is no condition, and is left out"));
    }

    let plain = |text: &str| text.trim_matches([',', ';', '-', '—', ' ']).to_owned();
    creature.senses = plain(
        &pattern!(r"passive (?:perception|wisdom \(perception\)):? ?\d*")
            .replace(&lower(Label::Senses), ""),
    );
    creature.languages = plain(&short(block.line(Label::Languages)));
    challenge(&lower(Label::Challenge), creature, imported);
    Ok(())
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
    creature.kind = words(&what.replace("ities", "ity")).next();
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

fn speeds(line: &str, creature: &mut Creature) {
    // What stands in brackets is the speed of another form.
    let plain = pattern!(r"\([^)]*\)").replace_all(line, "");
    let mut walk = None;
    for found in pattern!(r"(burrow|climb|fly|swim)?[a-z]*:? ?(\d+)").captures_iter(&plain) {
        let Some(feet) = number::<u16>(&found[2]) else { continue };
        let Some(way) = found.get(1).and_then(|way| word(way.as_str())) else {
            walk = walk.or(Some(feet));
            continue;
        };
        let hovers = way == Movement::Fly && line.contains("hover");
        if feet > 0 {
            creature.speeds.entry(if hovers { Movement::Hover } else { way }).or_insert(feet);
        }
    }
    creature.speed = walk.or((!creature.speeds.is_empty()).then_some(0)).filter(|feet| *feet != 30);
}

fn scores(block: &StatBlock, creature: &mut Creature, imported: &mut Imported<'_>) {
    if block.scores == [None; 6] {
        creature.scores = None;
        return imported
            .repair(&creature.name, "it has no ability scores, so its saves ask for a bonus");
    }
    let mut scores = Scores::default();
    for (&ability, printed) in Ability::ALL.iter().zip(block.scores) {
        scores[ability] = printed.map_or(10, |score| score.clamp(1, limits::SCORE.into()) as u8);
        if printed != Some(scores[ability].into()) {
            let printed =
                printed.map_or("an unreadable score".to_owned(), |score| score.to_string());
            imported.repair(
                &creature.name,
                format!("{} of {printed} reads as {}", ability.short(), scores[ability]),
            );
        }
    }
    creature.scores = Some(scores);
}

/// `Con +10, Int +12`.
fn bonuses<W: Word + Ord>(line: &str, name: &str, imported: &mut Imported<'_>) -> BTreeMap<W, i32> {
    let mut bonuses = BTreeMap::new();
    let line = pattern!(r"\([^)]*\)").replace_all(line, "");
    for found in pattern!(r"([a-z][a-z _-]*[a-z]):? ?\+? ?(-? ?\d+)").captures_iter(&line) {
        match word(found[1].trim_start_matches("and ")).zip(number(&found[2])) {
            Some((what, bonus)) => drop(bonuses.insert(what, bonus)),
            None => imported
                .repair(name, format!("\"{}\" is no {}, and is left out", &found[1], W::WHAT)),
        }
    }
    bonuses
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
    creature.xp = xp.filter(|xp| *xp != creature.cr.xp());
}
