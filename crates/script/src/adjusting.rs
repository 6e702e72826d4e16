//! Making creatures tougher or weaker: the presets, and the commands that a line and a form share.

use std::sync::Arc;

use rollwright_rules::content::{Adjustment, Creature, Entry, Shelves};
use rollwright_rules::words::{Id, Name};
use rollwright_rules::{Combatant, Command, Edit, Sheet, Table, limits};

use crate::{Error, plural};

/// A whole adjustment in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preset {
    /// Its word in a line.
    pub key: &'static str,
    /// Its words on a button.
    pub label: &'static str,
    steps: i32,
}

/// Every preset, the weakest first.
pub const PRESETS: &[Preset] = &[
    Preset { key: "much-weaker", label: "Much weaker", steps: -2 },
    Preset { key: "weaker", label: "Weaker", steps: -1 },
    Preset { key: "as-printed", label: "As printed", steps: 0 },
    Preset { key: "tougher", label: "Tougher", steps: 1 },
    Preset { key: "much-tougher", label: "Much tougher", steps: 2 },
];

impl Preset {
    /// Each step is a point of AC, attack bonus and DC, and a quarter of the hit points and damage.
    pub fn of(self, block: &Creature) -> Adjustment {
        let mut by = Adjustment::default();
        (by.ac, by.to_hit, by.dc) = (self.steps.max(-block.printed_ac()), self.steps, self.steps);
        (by.hp, by.damage) = (hp_share(block, 25 * self.steps), 25 * self.steps);
        by
    }
}

/// A percentage of the printed hit points. Taking it away leaves at least one.
pub(crate) fn hp_share(block: &Creature, percent: i32) -> i32 {
    let printed = block.printed_hp();
    ((f64::from(printed) * f64::from(percent) / 100.0).round() as i32).max(1 - printed)
}

/// The stat block that a combatant has for good, if it is a creature.
pub fn own_block(it: &Combatant) -> Option<&Arc<Creature>> {
    if let Sheet::Creature(block) = &it.sheet { Some(block) } else { None }
}

/// A stat block as a library entry beside the one that it was made from: called `name`, or else
/// after its adjustment, as in `Ogre (tougher)`.
pub fn variant(block: &Creature, name: Option<&str>) -> Creature {
    let preset = PRESETS.iter().find(|it| it.of(block) == block.adjusted);
    let how = preset.map_or_else(|| block.adjusted.to_string(), |it| it.label.to_lowercase());
    let room = limits::NAME.saturating_sub(how.len() + 3);
    let own = || format!("{:.room$} ({how})", plain_name(block)).into();
    let mut variant = block.clone();
    (variant.name, variant.aliases) = (name.map_or_else(own, Name::from), Vec::new());
    variant
}

/// A stat block's name, without what [`variant`] has put after it.
pub fn plain_name(block: &Creature) -> &str {
    let is_ours = |how: &str| {
        PRESETS.iter().any(|it| it.label.eq_ignore_ascii_case(how))
            || how
                .split(", ")
                .all(|part| part.contains(['+', '-']) && part.contains(char::is_numeric))
    };
    let parts = block.name.strip_suffix(')').and_then(|name| name.rsplit_once(" ("));
    parts.filter(|(_, how)| is_ours(how)).map_or(&block.name, |(plain, _)| plain)
}

/// The command that saves a [`variant`], unless the library has just that already. No other entry
/// gives way to it.
pub fn keep(variant: Creature, shelves: Shelves<'_>) -> Result<Option<Command>, Error> {
    match shelves.without_others().get::<Creature>(&Id::new(&variant.name)) {
        None => Ok(Some(Command::SaveEntry(Entry::Creature(variant.into())))),
        Some(held) if **held == variant => Ok(None),
        Some(held) => {
            Err(Error::new(format!("the library has another {}; give a new name", held.name)))
        }
    }
}

/// The one command that adjusts seated creatures. With a `name` they take it, numbered if they are
/// several. With `keeps`, the first one's stat block also goes into the library.
pub fn command(
    table: &Table,
    shelves: Shelves<'_>,
    all: &[(&Combatant, Adjustment)],
    name: Option<&str>,
    keeps: bool,
) -> Result<Command, Error> {
    let &(first, by) = all.first().ok_or_else(|| Error::new("there is nobody to adjust"))?;
    let is_alike = all.iter().all(|(it, _)| it.is_like(first));
    let mut commands = Vec::new();
    if let Some(block) = own_block(first).filter(|_| keeps) {
        if !is_alike {
            return Err(Error::new("only one kind of creature can be kept at a time"));
        }
        commands.extend(keep(variant(&block.adjusted_by(by), name), shelves)?);
    }
    let is_free = |name: &String| {
        let id = Id::new(name);
        table.combatants().iter().all(|it| !id.is_of(&it.name))
    };
    let mut names = name.into_iter().flat_map(|name| (1..).map(move |at| format!("{name} {at}")));
    for &(it, by) in all {
        let new = match name {
            Some(name) if all.len() == 1 => (it.name != name).then(|| name.to_owned()),
            Some(name) if it.kind_name() != name => names.find(is_free),
            _ => None,
        };
        let edits = [Some(Edit::Adjust(by)), new.map(|name| Edit::Name(name.into()))];
        commands.push(Command::Set { who: it.id, edits: edits.into_iter().flatten().collect() });
    }
    let whom = match all.len() {
        1 => first.name.to_string(),
        count if is_alike => format!("{count} {}", plural(first.kind_name())),
        count => format!("{count} creatures"),
    };
    Ok(Command::batch(&format!("Adjust {whom}"), commands))
}
