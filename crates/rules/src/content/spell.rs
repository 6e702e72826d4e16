//! Spells.

use serde::{Deserialize, Serialize};

use super::{Cost, MadeFrom, Moment, Steps, Targets, Traits, When};
use crate::notation::is_default;
use crate::shape::Shaped;
use crate::words::{Id, Name, School, Set, Span, words};

/// A spell. The fields that it shares with an [`Action`](super::Action) mean the same.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Spell {
    /// The name.
    pub name: Name,
    /// Other names that commands accept.
    pub aliases: Vec<Name>,
    /// One line that, with the steps, is enough to run it.
    pub summary: String,
    /// A longer text that came with an import.
    pub description: String,
    /// The level. A cantrip's is 0.
    #[serde_with(skip_apply)]
    pub level: u8,
    /// Whether its level and school are not known. It then takes a slot only if a cast names one.
    pub unlevelled: bool,
    /// The school.
    #[serde_with(skip_apply)]
    pub school: School,
    /// The classes whose lists have it.
    #[names(Class)]
    pub classes: Vec<Id>,
    /// The casting time.
    pub time: Cost,
    /// For a reaction or a bonus action, the moments at which it is offered. Its steps then start on its caster.
    pub on: Set<Moment>,
    /// For a reaction, what must hold for it to be offered.
    pub when: When,
    /// The range, such as `60 feet` or `Touch`.
    pub range: String,
    /// The components.
    pub components: Set<Component>,
    /// A material component with a price, which the caster must carry.
    pub material: Option<Material>,
    /// How long it lasts.
    pub duration: Span,
    /// Longer durations from higher slots, lowest first: `[[3, "8 hours"], [5, "24 hours"]]`.
    pub longer: Vec<(u8, Span)>,
    /// Whether it needs concentration.
    pub concentration: bool,
    /// The slot level from which it needs none.
    pub concentration_below: Option<u8>,
    /// Whether something of it remains without its chips and summons, as rough ground does, so that
    /// its concentration is never taken to be empty.
    pub remains: bool,
    /// Whether it can be cast as a ritual.
    pub ritual: bool,
    /// How many it can target. The default is `any` with an `area`, and otherwise 1.
    pub targets: Option<Targets>,
    /// The shape that it fills, such as `20-foot sphere`.
    pub area: String,
    /// Whom it works on.
    pub affects: Option<Box<Traits>>,
    /// Whether its caster must see those that it is aimed at.
    pub sight: bool,
    /// Options that the caster picks from. The first is the default.
    pub choices: Vec<Id>,
    /// What it does.
    pub steps: Steps,
    /// The pattern that it was made from.
    #[unshaped]
    pub made_from: Option<Box<MadeFrom>>,
}

impl Spell {
    /// How long it lasts when cast at a level.
    pub fn duration_at(&self, level: u8) -> Span {
        self.longer
            .iter()
            .rev()
            .find(|(from, _)| *from <= level)
            .map_or(self.duration, |(_, span)| *span)
    }
}

words! {
    /// A kind of spell component.
    Component: "component" {
        Verbal = "v" "V",
        Somatic = "s" "S",
        Material = "m" "M",
    }
}

/// A material component with a price.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Material {
    /// The item of the library.
    #[names(Item)]
    pub item: Id,
    /// Whether the spell uses it up.
    pub consumed: bool,
}
