//! The example party, and some encounters to try it on.

use rollwright_rules::Command;
use rollwright_rules::content::{Band, Creature, Encounter, Shelves};
use rollwright_rules::words::Id;

use crate::{builder, builtin};

const LEVEL: u8 = 5;

/// Each character's name, race and class. The race is the first of these that the edition has.
const PARTY: [(&str, &[&str], &str); 4] = [
    ("Rook", &["human"], "fighter"),
    ("Vex", &["lightfoot-halfling", "halfling"], "rogue"),
    ("Mira", &["hill-dwarf", "dwarf"], "cleric"),
    ("Wren", &["high-elf"], "wizard"),
];

/// One command that seats four level-5 characters on the 2014 rules, and saves a few encounters
/// for them.
pub fn example() -> Command {
    example_for(builtin().shelves())
}

/// The same for a campaign of any edition. Its homebrew plays no part.
pub fn example_for(campaign: Shelves<'_>) -> Command {
    let shelves = builtin().shelves().in_campaign(campaign.campaign()).without_others();
    let characters = PARTY.into_iter().filter_map(|(name, races, class)| {
        let build =
            |race: &&str| builder::build(shelves, &class.into(), LEVEL, &Id::new(race)).ok();
        let mut built = races.iter().find_map(build)?;
        built.inventory.add(&"Potion of Healing".into(), 2);
        if class == "cleric" {
            built.inventory.add(&"Diamond (300gp)".into(), 1);
        }
        Some(built.seat(name))
    });
    let goblin = if shelves.get::<Creature>(&"goblin-warrior".into()).is_some() {
        "goblin-warrior"
    } else {
        "goblin"
    };
    let encounters = [
        encounter("Goblin Ambush", "Arrows from the bushes on the old road.", &[(goblin, 4)]),
        encounter(
            "Wolves at Dusk",
            "A hungry pack circles the camp, and drags down whoever stands alone.",
            &[("wolf", 5), ("dire-wolf", 2)],
        ),
        encounter(
            "The Toll Bridge",
            "An ogre wants a pig for the crossing. Its goblins would rather have the purses.",
            &[("ogre", 1), (goblin, 4), ("wolf", 2)],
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
