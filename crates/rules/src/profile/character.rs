//! Compiling a character sheet.

use std::sync::Arc;

use super::{Grant, NaturalAc, Profile, Sources};
use crate::combatant::{Character, ClassLevel};
use crate::content::{Background, Class, Effect, Modifier, Race, Shelves, Subclass};
use crate::words::{Ability, CreatureType, Id, Name, Set, Word};

/// The speed of a race that does not say, or that the library lacks.
pub(super) const DEFAULT_SPEED: u16 = 30;

pub(super) type Classes<'a> = [(&'a ClassLevel, &'a Arc<Class>)];

impl Profile {
    pub(super) fn add_character(
        &mut self,
        shelves: Shelves<'_>,
        sheet: &Character,
        sources: &Sources,
    ) {
        self.level = sheet.level();
        self.proficiency = 2 + i32::from((self.level - 1) / 4);
        self.kind = Some(CreatureType::Humanoid);
        (self.scores, self.expertise, self.training) =
            (sheet.scores, sheet.expertise, sheet.training.clone());
        (self.printed_saves, self.printed_skills) = (sheet.saves.clone(), sheet.skills.clone());
        self.natural_ac = match sheet.ac {
            Some(ac) => NaturalAc::Printed { ac, armored: false },
            None => NaturalAc::Base(sheet.base_ac.unwrap_or(10)),
        };

        let classes: Vec<_> = sheet
            .classes
            .iter()
            .filter_map(|taken| Some((taken, shelves.get::<Class>(&taken.class)?)))
            .collect();
        let mut grants = self.add_race(shelves, sheet);
        grants.extend(self.add_classes(shelves, &classes));
        let background = shelves.get::<Background>(&Id::new(&sheet.background));
        self.training.skills.extend(background.iter().flat_map(|it| it.skills));
        let origin = background.and_then(|it| shelves.get::<Effect>(it.feat.as_ref()?));
        let origin = origin.filter(|feat| !sheet.features.iter().any(|id| id.is_of(&feat.name)));
        for feature in
            origin.into_iter().chain(sheet.features.iter().filter_map(|id| shelves.get(id)))
        {
            // An option of a class, such as an invocation, grows with that class.
            let id = Id::new(&feature.name);
            let offers = |grant: &&Grant| {
                grant.effect.choices.iter().any(|choice| choice.features.contains(&id))
            };
            let own = Grant::new(Arc::clone(feature), feature.group.label(), self.level);
            grants.push(match grants.iter().find(offers) {
                Some(by) => {
                    Grant { level: by.level, ability: by.ability, class: by.class.clone(), ..own }
                }
                None => own,
            });
        }
        let lists_nothing = self.training.armor.is_empty() && self.training.categories.is_empty();
        if classes.is_empty() && lists_nothing && self.training.weapons.is_empty() {
            (self.training.armor, self.training.categories) = (Set::all(), Set::all());
        }
        self.add_gear(shelves, sources, grants);
        self.base_hp = sheet.max_hp.unwrap_or_else(|| self.average_hp(&classes));
        self.add_known_spells(shelves, sheet, &classes);
    }

    fn add_race(&mut self, shelves: Shelves<'_>, sheet: &Character) -> Vec<Grant> {
        let race = shelves.get::<Race>(&Id::new(&sheet.race));
        let parent = race.and_then(|race| shelves.get::<Race>(race.parent.as_ref()?));
        let lineage = || race.into_iter().chain(parent);
        self.kin = lineage().map(|race| Id::new(&race.name)).collect();
        self.size = lineage().find_map(|race| race.size).unwrap_or_default();
        let speed = sheet.speed.or_else(|| lineage().find_map(|race| race.speed));
        self.base_speed = speed.unwrap_or(DEFAULT_SPEED).into();
        let mut grants = Vec::new();
        for race in lineage().rev() {
            gain(&mut grants, &race.features, &race.name, self.level, None);
        }
        grants
    }

    fn add_classes(&mut self, shelves: Shelves<'_>, classes: &Classes<'_>) -> Vec<Grant> {
        let (mut all, mut casters) = (Vec::new(), Vec::new());
        for (index, (taken, class)) in classes.iter().enumerate() {
            self.training.include(if index == 0 { &class.training } else { &class.multiclass });
            let dice = self.hit_dice.entry(class.hit_die).or_default();
            *dice = dice.saturating_add(taken.level);
            casters
                .extend(class.casting.as_ref().map(|casting| (casting.progression, taken.level)));
            let ability = class.casting.as_ref().map(|casting| casting.ability);
            let mut grants = Vec::new();
            gain(&mut grants, &class.features, &class.name, taken.level, ability);
            if let Some(subclass) =
                taken.subclass.as_ref().and_then(|id| shelves.get::<Subclass>(id))
                && taken.level >= class.subclass_level
            {
                gain(&mut grants, &subclass.features, &subclass.name, taken.level, ability);
            }
            self.casts_with.extend(ability);
            all.extend(
                grants.into_iter().map(|it| Grant { class: Some(taken.class.clone()), ..it }),
            );
        }
        self.add_slots(&casters);
        all
    }

    /// The first level gives the whole hit die, and each later one its average rounded up.
    fn average_hp(&self, classes: &Classes<'_>) -> i32 {
        let con = self.scores.modifier(Ability::Con);
        let dice = classes
            .iter()
            .flat_map(|(taken, class)| (0..taken.level).map(|_| i32::from(class.hit_die)));
        let levels = dice
            .enumerate()
            .map(|(index, die)| (if index == 0 { die } else { die / 2 + 1 } + con).max(1));
        let toughness = self.features.iter().flat_map(|feature| {
            feature.effect.modifiers.iter().map(|modifier| match &modifier.what {
                Modifier::Toughness(amount) => self.scope(&feature.power).fixed(amount),
                _ => 0,
            })
        });
        let classless = if classes.is_empty() { 10 } else { 0 };
        levels.chain(toughness).fold(classless, i32::saturating_add).clamp(1, crate::limits::AMOUNT)
    }
}

/// Adds the features that `level` has reached. A later one replaces an earlier one of its name.
fn gain(
    grants: &mut Vec<Grant>,
    features: &[Arc<Effect>],
    from: &Name,
    level: u8,
    ability: Option<Ability>,
) {
    for feature in features.iter().filter(|feature| feature.level <= level) {
        let grant = Grant { ability, ..Grant::new(Arc::clone(feature), from.clone(), level) };
        match grants.iter_mut().find(|held| held.effect.name == feature.name) {
            Some(held) if held.effect.level <= feature.level => *held = grant,
            Some(_) => {}
            None => grants.push(grant),
        }
    }
}
