//! The spells that a feature or an item gives.

use rollwright_rules::content::{Innate, Targets};
use rollwright_rules::words::Id;

use super::limit::Limit;
use crate::import::imported::Imported;
use crate::import::pattern::{build, capture, number, pattern};

/// Spells that are cast with no slot.
#[derive(Default)]
pub(super) struct Casts {
    /// An `amount` is what the spell costs in charges.
    pub spells: Vec<Innate>,
    pub limit: Limit,
    pub dc: Option<i32>,
    /// Whether they are listed in a table below.
    pub is_table: bool,
    /// Whether the library lacks one of a list.
    pub lacks_one: bool,
}

/// "You learn the misty step spell", or "You always have it prepared".
pub(super) fn known(lower: &str, imported: &Imported<'_>) -> Option<Vec<Id>> {
    let learned = pattern!("^you (?:also )?(?:(?:know|learn) (.*)|always have (.*) prepared)$");
    names(capture(learned, lower)?, imported)
}

/// "You can cast it once without a spell slot". `earlier` are the spells that "it" can mean.
pub(super) fn cast(lower: &str, earlier: &[Id], imported: &Imported<'_>) -> Option<Casts> {
    let said = capture(
        pattern!(
            "^you (?:can )?(?:also )?(?:use (?:it|th\\w+ \\w+) to |speak (?:its|the) command word (?:to|and) )?cast (.*)"
        ),
        lower,
    )?;
    let manner = pattern!(
        r",? ?\((?:spell )?save dc (\d+)\)| (once|twice)(?: (?:per|a) (?:day|(short|long) rest))?\b| (?:as an?|at) (?:(\d)\w\w[- ]level|level (\d))(?: spell)?"
        r"|,? and (?:you )?regain the ability to (?:do so|cast (?:it|them) in th\w+ way) when you finish a (<rest>)"
        r"| (?:from|with) (?:it|them|th(?:e|is|ese) [a-z]+)\b|,? at will| without (?:expending |using )?a spell slot(?: or (?:any )?(?:material )?components)?"
        r"|,? using your spell save dc(?: and (?:your )?spell(?:casting ability| attack)(?: modifier| bonus)?)?|,? using your spellcasting ability modifier| on yourself|,? requiring no material components"
    );
    let (mut casts, mut level) = (Casts::default(), 0);
    for found in manner.captures_iter(said) {
        let group = |at| found.get(at).map(|it| it.as_str());
        casts.dc = group(1).and_then(number).or(casts.dc);
        level = group(4).or(group(5)).and_then(number).unwrap_or(level);
        casts.limit.uses =
            group(2).map(|it| if it == "once" { 1 } else { 2 }.into()).or(casts.limit.uses.take());
        if let Some(rest) = group(3).or(group(6)) {
            casts.limit.recovers =
                if rest.contains("short") { "short rest" } else { "long rest" }.parse().ok();
        }
    }
    let list = manner.replace_all(said, "");
    casts.limit.is_each = pattern!(r"\beach\b").is_match(&list);
    if pattern!("^one of the spells (?:on|in) the following table$").is_match(&list) {
        casts.is_table = true;
    } else if let Some(priced) =
        capture(pattern!(r"^(?:one of )?the following spells: (.*charges?\))$"), &list)
    {
        let each = pattern!(
            r"(?:^|\)),? ?(?:or |and )?([^()]+) \((?:(\d)\w\w-level version, |expends )?(\d+) charges?"
        );
        for found in each.captures_iter(priced) {
            let level = found.get(2).and_then(|it| number(it.as_str())).unwrap_or(0);
            casts.price(&found[1], level, &found[3], imported);
        }
        casts.lacks_one |= casts.spells.len() < priced.matches('(').count();
    } else {
        let is_earlier = pattern!(
            "^(?:it|them|th(?:at|is|e) spell|each(?: of (?:them|these spells))?|each spell)$"
        )
        .is_match(&list);
        let named =
            pattern!("^(?:one of |each of )?the following spells: | each$").replace_all(&list, "");
        let own = said.contains(" on yourself").then_some(Targets::Own);
        let spells = if is_earlier { earlier.to_vec() } else { names(&named, imported)? };
        casts.spells = spells
            .into_iter()
            .map(|spell| build!(Innate { spell, level, targets: own.clone() }))
            .collect();
    }
    (casts.is_table || !casts.spells.is_empty()).then_some(casts)
}

impl Casts {
    /// Takes the rows of a table of spells and their charges.
    pub fn table(&mut self, lower: &str, imported: &Imported<'_>) -> Option<()> {
        let cells = lower.replace(';', " ");
        let rows = pattern!(r"^(?:(?:spell|charge cost|charges) +)+").replace(&cells, "");
        let row = pattern!(r"([a-z][a-z'/ ]*?)(?: \(level (\d) version\))? +(\d+)\b");
        for found in row.captures_iter(&rows) {
            let level = found.get(2).and_then(|it| number(it.as_str())).unwrap_or(0);
            self.price(&found[1], level, &found[3], imported);
        }
        self.lacks_one |= !row.replace_all(&rows, "").trim().is_empty();
        (!self.spells.is_empty()).then_some(())
    }

    fn price(&mut self, name: &str, level: u8, charges: &str, imported: &Imported<'_>) {
        match imported.known_spell(&Id::new(name)).zip(number::<i32>(charges)) {
            Some((spell, charges)) => {
                self.spells.push(build!(Innate { spell, level, amount: charges.into() }))
            }
            None => self.lacks_one = true,
        }
    }
}

/// The spells of a list, if the library has them all.
fn names(list: &str, imported: &Imported<'_>) -> Option<Vec<Id>> {
    let spell = |name: &str| {
        let bare =
            pattern!("^(?:and |or )?(?:the )?| (?:spell|cantrip)s?$").replace_all(name.trim(), "");
        imported.known_spell(&Id::new(&bare))
    };
    let mut all = Vec::new();
    for part in list.split(',').take(30) {
        match spell(part) {
            Some(one) => all.push(one),
            None => all.extend(
                pattern!(" and | or ").splitn(part, 2).map(spell).collect::<Option<Vec<_>>>()?,
            ),
        }
    }
    Some(all)
}
