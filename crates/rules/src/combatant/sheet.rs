//! Character sheets.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Combatant, CombatantId};
use crate::content::{
    Class, ClassCasting, Creature, Effect, Entry, Kind, Problem, Shelves, Subclass, Training,
    Validator,
};
use crate::limits;
use crate::notation::is_default;
use crate::words::{Ability, Edition, Id, Name, Scores, Set, Skill};

/// What a combatant's numbers come from. A creature keeps its own copy of its stat block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sheet {
    /// A character sheet.
    Character(Arc<Character>),
    /// A stat block.
    Creature(Arc<Creature>),
}

/// What a player has chosen for a character. With no class, it is a paper sheet: its numbers are
/// typed, and it is trained in every weapon and all armor.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Character {
    /// The race. One that the library lacks is kept as a name: see [`Shelves::lineage`].
    pub race: Name,
    /// The classes, the first one first.
    pub classes: Vec<ClassLevel>,
    /// The level of a paper sheet.
    pub level: u8,
    /// The final ability scores, before magic items.
    pub scores: Scores,
    /// How many points of ability score improvements have been taken. A feat counts as two.
    pub improvements: u8,
    /// A typed base for the hit point maximum, in place of the classes' averages.
    pub max_hp: Option<i32>,
    /// The sum of its hit dice as they were rolled, in place of the averages. CON is added to it.
    pub rolled_hp: Option<i32>,
    /// The AC before DEX with no armor, if it is not 10.
    pub base_ac: Option<i32>,
    /// A typed AC, in place of what armor, DEX, other gear and features come to. Chips add to it.
    pub ac: Option<i32>,
    /// A typed walking speed, in place of the race's.
    pub speed: Option<u16>,
    /// Skills, and other training beyond what the classes give.
    pub training: Training,
    /// Trained skills whose proficiency bonus is doubled.
    pub expertise: Set<Skill>,
    /// The same for tools.
    pub tool_expertise: Vec<Id>,
    /// Typed saving throw bonuses.
    pub saves: BTreeMap<Ability, i32>,
    /// Typed skill bonuses.
    pub skills: BTreeMap<Skill, i32>,
    /// Feats, fighting styles, invocations and other picked features.
    pub features: Vec<Id>,
    /// Known spells.
    pub spells: Vec<Id>,
    /// Those of them that are not prepared.
    pub unprepared: Vec<Id>,
    /// The class or the feature that gave each of them, where that is known.
    pub spell_classes: BTreeMap<Id, Id>,
    /// Experience points.
    pub xp: u32,
    /// The player's own notes.
    pub notes: String,
    /// The background. One that the library lacks is kept as a name.
    pub background: Name,
    /// The kinds of weapon whose mastery property it uses.
    pub masteries: Vec<Id>,
    /// The feats that were taken in place of ability score improvements.
    pub traded: Vec<Id>,
    /// The feats whose own raise to a score has been taken.
    pub raised_by: Vec<Id>,
    /// The edition of its classes, spells and items. A sheet with none takes the campaign's as it is
    /// seated, and is of the default edition once it is at the table.
    pub edition: Option<Edition>,
    /// Features that came with an imported sheet and that the library lacked.
    pub own_features: Vec<OwnFeature>,
}

/// A feature that is written on one sheet. One of its name from the library takes its place.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct OwnFeature {
    /// Where it comes from, such as a subclass.
    pub from: Name,
    /// The class whose level and spellcasting ability it goes by.
    pub class: Option<Id>,
    /// What it does.
    pub effect: Arc<Effect>,
}

/// A character's levels in one class.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct ClassLevel {
    /// The class.
    pub class: Id,
    /// The levels in it.
    pub level: u8,
    /// The subclass.
    pub subclass: Option<Id>,
}

impl ClassLevel {
    /// Levels in a class, with no subclass.
    pub fn new(class: impl Into<Id>, level: u8) -> Self {
        Self { class: class.into(), level, subclass: None }
    }

    /// How these levels cast spells: as their class does, or else as a subclass that they have reached.
    pub fn casting<'a>(&self, shelves: Shelves<'a>) -> Option<&'a ClassCasting> {
        let class = shelves.get::<Class>(&self.class)?;
        class.casting.as_ref().or_else(|| {
            let subclass = self.subclass.as_ref().filter(|_| self.level >= class.subclass_level)?;
            shelves.get::<Subclass>(subclass)?.casting.as_ref()
        })
    }
}

impl Sheet {
    /// The edition of a sheet that is at the table.
    #[inline]
    pub fn edition(&self) -> Edition {
        match self {
            Self::Character(it) => it.edition,
            Self::Creature(it) => it.edition,
        }
        .unwrap_or_default()
    }
}

impl Character {
    /// The level over all classes, and at least 1.
    pub fn level(&self) -> u8 {
        let levels = self.classes.iter().fold(0, |sum: u8, class| sum.saturating_add(class.level));
        if self.classes.is_empty() { self.level } else { levels }.max(1)
    }

    /// The base of its maximum with no gear, as its dice and its scores give it.
    pub fn natural_max_hp(&self, shelves: Shelves<'_>) -> i32 {
        let sheet = Sheet::Character(Arc::new(Self { max_hp: None, ..self.clone() }));
        Combatant::new(shelves, CombatantId::default(), "", sheet).profile().base_hp
    }

    /// Takes a maximum as it was rolled, with CON and features in it, and keeps the dice's share, so
    /// that it follows later changes to those.
    pub fn set_rolled_max_hp(&mut self, shelves: Shelves<'_>, max_hp: i32) {
        // High enough that no penalty runs into the least maximum.
        const PROBE: i32 = 1000;
        (self.max_hp, self.rolled_hp) = (None, Some(PROBE));
        self.rolled_hp = Some(max_hp.saturating_sub(self.natural_max_hp(shelves) - PROBE));
    }

    /// Takes a spell off the sheet.
    pub fn forget(&mut self, spell: &Id) {
        self.spells.retain(|id| id != spell);
        self.unprepared.retain(|id| id != spell);
        self.spell_classes.remove(spell);
    }

    /// Takes a feature off the sheet, with the spells that were picked for it.
    pub fn lose(&mut self, feature: &Id) {
        self.features.retain(|id| id != feature);
        self.traded.retain(|id| id != feature);
        let given = self.spell_classes.iter().filter(|(_, by)| *by == feature);
        let given: Vec<_> = given.map(|(spell, _)| spell.clone()).collect();
        given.iter().for_each(|spell| self.forget(spell));
    }

    /// The values that are out of range. A name that the library lacks is no problem: it is kept,
    /// and gives nothing.
    pub fn problems(&self, shelves: Shelves<'_>) -> Vec<Problem> {
        let mut check = Validator::new(shelves);
        check.text("race", &self.race, limits::NAME);
        check.text("background", &self.background, limits::NAME);
        check.list("masteries", self.masteries.len());
        check.list("features", self.traded.len().max(self.raised_by.len()));
        check.text("notes", &self.notes, limits::TEXT);
        check.within("level", self.level(), 1..=limits::LEVEL.into());
        for (index, class) in self.classes.iter().enumerate().take(limits::LEVEL.into()) {
            check.within("level", class.level, 1..=limits::LEVEL.into());
            let repeated = self.classes[..index].iter().any(|earlier| earlier.class == class.class);
            check.require(!repeated, "classes", "names one class twice");
        }
        for score in self.scores.0 {
            check.within("scores", score, 1..=limits::SCORE.into());
        }
        check.within("max-hp", self.max_hp.unwrap_or(1), 1..=limits::AMOUNT);
        check.within("rolled-hp", self.rolled_hp.unwrap_or(1), 1..=limits::AMOUNT);
        check.list("tools", self.training.tools.len().max(self.tool_expertise.len()));
        check.within("base-ac", self.base_ac.unwrap_or(0), 0..=1000);
        check.within("ac", self.ac.unwrap_or(0), 0..=1000);
        self.saves.values().for_each(|bonus| check.small("saves", Some(*bonus)));
        self.skills.values().for_each(|bonus| check.small("skills", Some(*bonus)));
        check.list("classes", self.classes.len());
        check.list("features", self.features.len());
        check.list("spells", self.spells.len().max(self.unprepared.len()));
        check.list("spell-classes", self.spell_classes.len());
        check.list("own-features", self.own_features.len());
        for own in self.own_features.iter().take(limits::LIST) {
            check.name("own-features.from", &own.from);
            check.entry(&Entry::Feature(Arc::clone(&own.effect)));
        }
        check.problems
    }

    /// Spells each name as the library does, so that an alias and its entry are one.
    pub(crate) fn respell(&mut self, shelves: Shelves<'_>) {
        let respell =
            |kind, id: &mut Id| *id = shelves.entry(kind, id).map_or(id.clone(), Entry::id);
        for taken in &mut self.classes {
            respell(Kind::Class, &mut taken.class);
            taken.subclass.iter_mut().for_each(|id| respell(Kind::Subclass, id));
        }
        for (kind, ids) in [
            (Kind::Feature, &mut self.features),
            (Kind::Spell, &mut self.spells),
            (Kind::Spell, &mut self.unprepared),
            (Kind::Item, &mut self.masteries),
            (Kind::Item, &mut self.training.tools),
            (Kind::Item, &mut self.tool_expertise),
        ] {
            let mut seen = BTreeSet::new();
            ids.iter_mut().for_each(|id| respell(kind, id));
            ids.retain(|id| seen.insert(id.clone()));
        }
        for (mut spell, mut class) in std::mem::take(&mut self.spell_classes) {
            respell(Kind::Spell, &mut spell);
            let is_class = shelves.entry(Kind::Class, &class).is_some();
            respell(if is_class { Kind::Class } else { Kind::Feature }, &mut class);
            let is_taken = self.classes.iter().any(|it| it.class == class);
            if self.spells.contains(&spell) && (is_taken || !is_class) {
                self.spell_classes.insert(spell, class);
            }
        }
    }

    /// Every entry of the library that the sheet names, apart from its race and its background.
    pub fn references(&self) -> impl Iterator<Item = (Kind, &Id)> {
        let classes = self.classes.iter().map(|class| (Kind::Class, &class.class));
        let subclasses =
            self.classes.iter().flat_map(|class| &class.subclass).map(|id| (Kind::Subclass, id));
        let features = self.features.iter().map(|id| (Kind::Feature, id));
        let cast = self.own_features.iter().flat_map(|own| {
            own.effect.spells.iter().chain(own.effect.innate.iter().map(|it| &it.spell))
        });
        classes
            .chain(cast.map(|id| (Kind::Spell, id)))
            .chain(subclasses)
            .chain(features)
            .chain(self.spells.iter().map(|id| (Kind::Spell, id)))
            .chain(self.masteries.iter().map(|id| (Kind::Item, id)))
    }
}
