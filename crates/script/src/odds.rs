//! A roll's odds, in words.

use rollwright_forecast::{Odds, Outlook};
use rollwright_rules::{LeftOut, Table};

use crate::log::{listed, spared};

/// What `odds` says of one target: its name, its figures, and what they leave out.
pub fn outlook_line(outlook: &Outlook, table: &Table) -> String {
    let mut figures = figures(&outlook.odds);
    figures.extend(outlook.effects.iter().map(|(name, odds)| chance(name, *odds)));
    let mut parts = Vec::from_iter((!figures.is_empty()).then(|| figures.join(", ")));
    if let Some(why) = outlook.spared.as_ref().filter(|_| parts.is_empty()) {
        parts.push(format!("no effect: {}", spared(why)));
    }
    parts.extend(left_out(outlook, table).map(|list| format!("left out: {list}")));
    if parts.is_empty() {
        parts.push("no chance to count".to_owned());
    }
    let name = table.combatant(outlook.odds.target).map_or("", |target| &target.name);
    format!("{name}: {}", parts.join("; "))
}

/// What an outlook's figures leave out, if anything: `Legendary Resistance and Mage's Counterspell`.
pub fn left_out(outlook: &Outlook, table: &Table) -> Option<String> {
    let words = |LeftOut { what, holder, .. }: &LeftOut| {
        let other = holder.filter(|holder| *holder != outlook.odds.target);
        match other.and_then(|holder| table.combatant(holder)) {
            Some(holder) => format!("{}'s {what}", holder.name),
            None => what.to_string(),
        }
    };
    let all: Vec<_> = outlook.left_out.iter().map(words).collect();
    (!all.is_empty()).then(|| listed(&all))
}

/// The odds for one target, a figure to a line. [`outlook_line`] also has its chips, and says what
/// is left out.
pub fn odds_lines(odds: &Odds) -> Vec<String> {
    let mut lines = figures(odds);
    if lines.is_empty() {
        lines.push("no figure for a hit, a save, damage or healing".to_owned());
    }
    lines
}

fn figures(odds: &Odds) -> Vec<String> {
    let mut all = Vec::new();
    all.extend(odds.hit.map(|hit| chance("hit", hit)));
    all.extend(odds.critical.map(|critical| chance("critical", critical)));
    all.extend(odds.success.map(|success| chance("success", success)));
    all.extend((odds.damage > 0.0).then(|| format!("mean damage {:.2}", odds.damage)));
    all.extend((odds.damage > 0.0 || odds.drop > 0.0).then(|| chance("drop", odds.drop)));
    all.extend((odds.healing > 0.0).then(|| format!("mean healing {:.2}", odds.healing)));
    all
}

fn chance(what: &str, chance: f64) -> String {
    format!("{what} {:.2}%", chance * 100.0)
}
