//! A combatant's numbers, in words.

use rollwright_rules::words::{Ability, Check, Id, Skill, Word};
use rollwright_rules::{Chip, Combatant, Life, Table};

use crate::log::{counted, parts};

/// `up`, `dying`, `stable` or `dead`; for one that rolls no death saves, `up` or `defeated`.
pub fn state(combatant: &Combatant) -> &'static str {
    match combatant.life {
        Life::Up { .. } => "up",
        Life::Dying { .. } => "dying",
        Life::Stable => "stable",
        _ if combatant.death_saves => "dead",
        _ => "defeated",
    }
}

/// A number of rounds in its two largest units: `9 rounds`, `1 hour 10 minutes`.
pub fn duration(rounds: u32) -> String {
    let units = [
        (rounds / 14_400, "day"),
        (rounds / 600 % 24, "hour"),
        (rounds / 10 % 60, "minute"),
        (rounds % 10, "round"),
    ];
    let largest =
        units.iter().skip_while(|(count, _)| *count == 0).take(2).filter(|(count, _)| *count > 0);
    let words: Vec<_> = largest.map(|(count, unit)| counted(*count, unit)).collect();
    if words.is_empty() { counted(0u8, "round") } else { words.join(" ") }
}

/// A chance from 0 to 1 as a whole percentage, which is 0% or 100% only when it is certain.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        1e-9..0.5 => "<1%".to_owned(),
        99.5..99.999_999_999 => ">99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

/// What has become of a chip: that it is suspended, and its counts, such as `duplicates: 2`.
pub fn chip_state(chip: &Chip) -> Vec<String> {
    let counts = chip.effect.tallies.keys().map(|name| tally(name, chip.tally(name)));
    chip.suspended.then(|| "suspended".to_owned()).into_iter().chain(counts).collect()
}

pub(crate) fn tally(name: &Id, count: u8) -> String {
    format!("{}: {count}", name.as_str().replace('-', " "))
}

/// What `show` prints. Without `knows_numbers`, it is only what anyone at the table can see.
pub fn show(combatant: &Combatant, table: &Table, knows_numbers: bool) -> Vec<String> {
    let it = combatant;
    let described = |chip: &Chip| match chip_state(chip).join(", ") {
        state if state.is_empty() => chip.name.to_string(),
        state => format!("{} ({state})", chip.name),
    };
    let described: Vec<String> = it.chips.iter().map(described).collect();
    let mut chips: Vec<&str> = described.iter().map(String::as_str).collect();
    if !knows_numbers {
        let chips = (!chips.is_empty()).then(|| format!("has {}", chips.join(", ")));
        return [format!("{}: {}", it.name, it.health())].into_iter().chain(chips).collect();
    }
    let implied: Vec<_> =
        it.conditions().iter().map(Word::label).filter(|it| !chips.contains(it)).collect();
    chips.extend(implied);
    let (ac, speed, (successes, failures)) = (it.armor_class(), it.speed(), it.life.pips());
    let mut lines = vec![
        format!(
            "{}: state {}, hp {}, max-hp {}, temp-hp {}, exhaustion {}",
            it.name,
            state(it),
            it.hp(),
            it.max_hp(),
            it.temp_hp.amount,
            it.exhaustion
        ),
        format!("ac {} ({}), speed {} ({})", ac.total, parts(&ac), speed.total, parts(&speed)),
    ];
    let mut list = |label: &str, items: Vec<String>| {
        lines.extend((!items.is_empty()).then(|| format!("{label} {}", items.join(", "))));
    };
    list(
        "death saves:",
        Vec::from_iter(
            it.life.is_dying().then(|| format!("successes {successes}, failures {failures}")),
        ),
    );
    list("has", chips.into_iter().map(str::to_owned).collect());
    let held = it.concentration.iter().map(|held| match held.rounds_left {
        Some(rounds) => format!("{}, rounds-left {rounds}", held.spell),
        None => held.spell.to_string(),
    });
    list("concentrating", held.collect());
    let slots = (1..=9).map(|level| (level, it.slots(level))).filter(|(_, uses)| uses.most > 0);
    list(
        "slots",
        slots.map(|(level, uses)| format!("level {level} {}/{}", uses.left, uses.most)).collect(),
    );
    let pools = it.profile().pools.iter().filter(|pool| pool.most > 0);
    list(
        "uses",
        pools
            .map(|pool| format!("{} {}/{}", pool.name, it.uses(&pool.id).left, pool.most))
            .collect(),
    );
    list(
        "hit-dice",
        it.hit_dice()
            .map(|(sides, uses)| format!("d{sides} {}/{}", uses.left, uses.most))
            .collect(),
    );
    list(
        "items",
        it.inventory
            .stacks
            .iter()
            .map(|stack| format!("{} × {}", stack.count, stack.name))
            .collect(),
    );
    list(
        "saves",
        Ability::ALL
            .iter()
            .map(|of| format!("{} {:+}", of.short(), it.save(*of).bonus.total))
            .collect(),
    );
    list(
        "checks",
        Skill::ALL
            .iter()
            .map(|of| format!("{of} {:+}", it.check(Check::Skill(*of)).bonus.total))
            .collect(),
    );
    list("away", it.away.then(|| "on".to_owned()).into_iter().collect());
    list("passive-perception", vec![it.passive(Skill::Perception).total.to_string()]);
    list(
        "initiative",
        table
            .fight()
            .and_then(|fight| fight.initiative(it.id))
            .iter()
            .map(i32::to_string)
            .collect(),
    );
    lines
}
