//! The closed lists of the game: abilities, skills, damage types and the like.

use super::words;

words! {
    /// One of the six abilities.
    #[derive(Default)]
    Ability: "ability" {
        #[default]
        Str = "str" "Strength",
        Dex = "dex" "Dexterity",
        Con = "con" "Constitution",
        Int = "int" "Intelligence",
        Wis = "wis" "Wisdom",
        Cha = "cha" "Charisma",
    }
}

impl Ability {
    /// The three capitals of a stat block: `STR`.
    pub fn short(self) -> &'static str {
        ["STR", "DEX", "CON", "INT", "WIS", "CHA"][self as usize]
    }
}

words! {
    /// One of the eighteen skills.
    Skill: "skill" {
        Acrobatics = "acrobatics" "Acrobatics",
        AnimalHandling = "animal-handling" "Animal Handling",
        Arcana = "arcana" "Arcana",
        Athletics = "athletics" "Athletics",
        Deception = "deception" "Deception",
        History = "history" "History",
        Insight = "insight" "Insight",
        Intimidation = "intimidation" "Intimidation",
        Investigation = "investigation" "Investigation",
        Medicine = "medicine" "Medicine",
        Nature = "nature" "Nature",
        Perception = "perception" "Perception",
        Performance = "performance" "Performance",
        Persuasion = "persuasion" "Persuasion",
        Religion = "religion" "Religion",
        SleightOfHand = "sleight-of-hand" "Sleight of Hand",
        Stealth = "stealth" "Stealth",
        Survival = "survival" "Survival",
    }
}

impl Skill {
    /// The ability that the skill is rolled with.
    pub fn ability(self) -> Ability {
        use Skill::*;
        match self {
            Athletics => Ability::Str,
            Acrobatics | SleightOfHand | Stealth => Ability::Dex,
            Arcana | History | Investigation | Nature | Religion => Ability::Int,
            AnimalHandling | Insight | Medicine | Perception | Survival => Ability::Wis,
            Deception | Intimidation | Performance | Persuasion => Ability::Cha,
        }
    }
}

words! {
    /// One of the thirteen damage types. Healing is not one.
    DamageType: "damage type" {
        Acid = "acid" "Acid",
        Bludgeoning = "bludgeoning" "Bludgeoning",
        Cold = "cold" "Cold",
        Fire = "fire" "Fire",
        Force = "force" "Force",
        Lightning = "lightning" "Lightning",
        Necrotic = "necrotic" "Necrotic",
        Piercing = "piercing" "Piercing",
        Poison = "poison" "Poison",
        Psychic = "psychic" "Psychic",
        Radiant = "radiant" "Radiant",
        Slashing = "slashing" "Slashing",
        Thunder = "thunder" "Thunder",
    }
}

words! {
    /// A standard condition. Exhaustion is a level and leaves no chip; it is here for immunities.
    Condition: "condition" {
        Blinded = "blinded" "Blinded",
        Charmed = "charmed" "Charmed",
        Deafened = "deafened" "Deafened",
        Exhaustion = "exhaustion" "Exhaustion",
        Frightened = "frightened" "Frightened",
        Grappled = "grappled" "Grappled",
        Incapacitated = "incapacitated" "Incapacitated",
        Invisible = "invisible" "Invisible",
        Paralyzed = "paralyzed" "Paralyzed",
        Petrified = "petrified" "Petrified",
        Poisoned = "poisoned" "Poisoned",
        Prone = "prone" "Prone",
        Restrained = "restrained" "Restrained",
        Stunned = "stunned" "Stunned",
        Unconscious = "unconscious" "Unconscious",
    }
}

words! {
    /// What kind of being a creature is. A character is a humanoid.
    CreatureType: "creature type" {
        Aberration = "aberration" "Aberration",
        Beast = "beast" "Beast",
        Celestial = "celestial" "Celestial",
        Construct = "construct" "Construct",
        Dragon = "dragon" "Dragon",
        Elemental = "elemental" "Elemental",
        Fey = "fey" "Fey",
        Fiend = "fiend" "Fiend",
        Giant = "giant" "Giant",
        Humanoid = "humanoid" "Humanoid",
        Monstrosity = "monstrosity" "Monstrosity",
        Ooze = "ooze" "Ooze",
        Plant = "plant" "Plant",
        Undead = "undead" "Undead",
    }
}

words! {
    /// How much room a creature takes, smallest first.
    #[derive(Default)]
    Size: "size" {
        Tiny = "tiny" "Tiny",
        Small = "small" "Small",
        #[default]
        Medium = "medium" "Medium",
        Large = "large" "Large",
        Huge = "huge" "Huge",
        Gargantuan = "gargantuan" "Gargantuan",
    }
}

words! {
    /// A school of magic.
    #[derive(Default)]
    School: "school" {
        Abjuration = "abjuration" "Abjuration",
        Conjuration = "conjuration" "Conjuration",
        Divination = "divination" "Divination",
        Enchantment = "enchantment" "Enchantment",
        #[default]
        Evocation = "evocation" "Evocation",
        Illusion = "illusion" "Illusion",
        Necromancy = "necromancy" "Necromancy",
        Transmutation = "transmutation" "Transmutation",
    }
}

words! {
    /// Whom a combatant fights for.
    #[derive(Default)]
    Side: "side" {
        Party = "party" "Party",
        #[default]
        Foes = "foes" "Foes",
        /// On neither side. It is worth no experience, and no rating or forecast counts it.
        Neutral = "neutral" "Neutral",
    }
}

words! {
    /// How many d20s a test rolls, and which one it keeps.
    #[derive(Default)]
    Mode: "mode" {
        #[default]
        Normal = "normal" "Normal",
        Advantage = "advantage" "Advantage",
        Disadvantage = "disadvantage" "Disadvantage",
    }
}

words! {
    /// What a target hides behind.
    Cover: "cover" {
        Half = "half" "Half cover",
        ThreeQuarters = "three-quarters" "Three-quarters cover",
    }
}

impl Cover {
    /// What the cover adds to AC and to Dexterity saves.
    pub fn bonus(self) -> i32 {
        match self {
            Self::Half => 2,
            Self::ThreeQuarters => 5,
        }
    }
}

words! {
    /// A way to move other than walking.
    Movement: "movement" {
        Burrow = "burrow" "Burrow",
        Climb = "climb" "Climb",
        Fly = "fly" "Fly",
        Hover = "hover" "Hover",
        Swim = "swim" "Swim",
    }
}

words! {
    /// One of the nine weapon properties.
    Property: "weapon property" {
        Ammunition = "ammunition" "Ammunition",
        Finesse = "finesse" "Finesse",
        Heavy = "heavy" "Heavy",
        Light = "light" "Light",
        Loading = "loading" "Loading",
        Reach = "reach" "Reach",
        Thrown = "thrown" "Thrown",
        TwoHanded = "two-handed" "Two-Handed",
        Versatile = "versatile" "Versatile",
    }
}

words! {
    /// The training that a weapon needs. Everyone is proficient with a natural weapon.
    #[derive(Default)]
    Category: "weapon category" {
        Simple = "simple" "Simple",
        Martial = "martial" "Martial",
        #[default]
        Natural = "natural" "Natural",
    }
}

words! {
    /// The weight class of body armor, or a shield: the four kinds of armor training.
    #[derive(Default)]
    ArmorKind: "kind of armor" {
        #[default]
        Light = "light" "Light",
        Medium = "medium" "Medium",
        Heavy = "heavy" "Heavy",
        Shield = "shield" "Shield",
    }
}

words! {
    /// Where a piece of equipment is worn or held. `worn` takes any number of cloaks and amulets.
    Slot: "slot" {
        Helmet = "helmet" "Helmet",
        Chest = "chest" "Chest",
        Gloves = "gloves" "Gloves",
        Greaves = "greaves" "Greaves",
        MainHand = "main-hand" "Main hand",
        OffHand = "off-hand" "Off hand",
        Ranged = "ranged" "Ranged",
        LeftRing = "left-ring" "Left ring",
        RightRing = "right-ring" "Right ring",
        Worn = "worn" "Worn",
    }
}
