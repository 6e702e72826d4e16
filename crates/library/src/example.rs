//! The example party, and some encounters to try it on.

use rollwright_rules::Command;
use rollwright_rules::content::{Band, Encounter};

use crate::{builder, builtin};

const LEVEL: u8 = 5;

/// Each character's name, race and class.
const PARTY: [(&str, &str, &str); 4] = [
    ("Rook", "human", "fighter"),
    ("Vex", "lightfoot-halfling", "rogue"),
    ("Mira", "hill-dwarf", "cleric"),
    ("Wren", "high-elf", "wizard"),
];

/// One command that seats four level-5 characters and saves a few encounters for them.
pub fn example() -> Command {
    let characters = PARTY.into_iter().filter_map(|(name, race, class)| {
        let shelves = builtin().shelves();
        let mut built = builder::build(shelves, &class.into(), LEVEL, &race.into()).ok()?;
        built.inventory.add(&"Potion of Healing".into(), 2);
        if class == "cleric" {
            built.inventory.add(&"Diamond (300gp)".into(), 1);
        }
        Some(built.seat(name))
    });
    let encounters = [
        encounter("Goblin Ambush", "Arrows from the bushes on the old road.", &[("goblin", 4)]),
        encounter(
            "Wolves at Dusk",
            "A hungry pack circles the camp, and drags down whoever stands alone.",
            &[("wolf", 5), ("dire-wolf", 2)],
        ),
        encounter(
            "The Toll Bridge",
            "An ogre wants a pig for the crossing. Its goblins would rather have the purses.",
            &[("ogre", 1), ("goblin", 4), ("wolf", 2)],
        ),
        encounter(
            "The Mage's Tower",
            "The mage opens with Fireball and holds Counterspell, behind a hired ogre.",
            &[("mage", 1), ("ogre", 1)],
        ),
    ];
    let commands = characters.chain(encounters).collect();
    Command::Batch { label: "Load the example".into(), commands }
}

fn encounter(name: &str, summary: &str, bands: &[(&str, u32)]) -> Command {
    let mut encounter = Encounter::default();
    encounter.name = name.into();
    encounter.summary = summary.into();
    encounter.creatures =
        bands.iter().map(|(creature, count)| Band::new(*creature, *count)).collect();
    Command::SaveEntry(encounter.into())
}
