//! Compiling a character sheet.

use std::sync::Arc;

use super::{Grant, NaturalAc, Profile, Sources};
use crate::combatant::{Character, ClassLevel};
use crate::content::{
    Background, Class, Clause, Effect, Entry, Guarded, Kind, Modifier, Shelves, Subclass,
};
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
            Some(ac) => NaturalAc::Typed(ac),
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
        let tool = background
            .and_then(|it| shelves.without_others().entry(Kind::Item, &Id::new(&it.tool)));
        self.training
            .tools
            .extend(tool.map(Entry::id).filter(|id| !sheet.training.tools.contains(id)));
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
            let taken = sheet.classes.iter().find(|it| feature.class.as_ref() == Some(&it.class));
            let level = taken.map_or(self.level, |it| it.level);
            let own = Grant::new(Arc::clone(feature), feature.group.label(), level);
            grants.push(match grants.iter().find(offers) {
                Some(by) => {
                    Grant { level: by.level, ability: by.ability, class: by.class.clone(), ..own }
                }
                None => own,
            });
        }
        self.add_own_features(shelves, sheet, &mut grants);
        let lists_nothing = self.training.armor.is_empty() && self.training.categories.is_empty();
        if classes.is_empty() && lists_nothing && self.training.weapons.is_empty() {
            (self.training.armor, self.training.categories) = (Set::all(), Set::all());
        }
        self.add_gear(shelves, sources, grants);
        self.base_hp =
            sheet.max_hp.unwrap_or_else(|| self.hp_from_levels(&classes, sheet.rolled_hp));
        self.tool_expertise.clone_from(&sheet.tool_expertise);
        if sheet.ac.is_some() {
            let lasting =
                self.features.iter().filter(|it| it.effect.modifiers.iter().any(is_lasting_ac));
            self.in_typed_ac = lasting.map(|it| it.effect.name.clone()).collect();
        }
        self.add_known_spells(shelves, sheet, &classes);
    }

    fn add_own_features(&self, shelves: Shelves<'_>, sheet: &Character, grants: &mut Vec<Grant>) {
        for own in &sheet.own_features {
            let taken = sheet.classes.iter().find(|it| Some(&it.class) == own.class.as_ref());
            let level = taken.map_or(self.level, |it| it.level);
            if grants.iter().all(|it| it.effect.name != own.effect.name) {
                grants.push(Grant {
                    ability: taken.and_then(|it| Some(it.casting(shelves)?.ability)),
                    class: taken.map(|it| it.class.clone()),
                    ..Grant::new(Arc::clone(&own.effect), own.from.clone(), level)
                });
            }
        }
    }

    fn add_race(&mut self, shelves: Shelves<'_>, sheet: &Character) -> Vec<Grant> {
        let lineage = shelves.lineage(&sheet.race);
        let lineage = || lineage.clone();
        self.kin = lineage().map(|race| Id::new(&race.name)).collect();
        self.size = lineage().find_map(|race| race.size).unwrap_or_default();
        let speed = sheet.speed.or_else(|| lineage().find_map(|race| race.speed));
        self.base_speed = speed.unwrap_or(DEFAULT_SPEED).into();
        let mut grants = Vec::new();
        for race in lineage().collect::<Vec<_>>().into_iter().rev() {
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
            let casting = taken.casting(shelves);
            casters.extend(casting.map(|casting| (casting.progression, taken.level)));
            let ability = casting.map(|casting| casting.ability);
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

    /// Unless they were rolled, the first hit die is whole, and each later one its average rounded up.
    fn hp_from_levels(&self, classes: &Classes<'_>, rolled: Option<i32>) -> i32 {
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
        let dice = match rolled {
            Some(rolled) => rolled.saturating_add(con * i32::from(self.level)),
            None => levels.fold(classless, i32::saturating_add),
        };
        toughness.fold(dice, i32::saturating_add).clamp(1, crate::limits::AMOUNT)
    }
}

/// Whether it is a bonus to AC that a sheet would print: one that rests on nothing, or on what is worn.
fn is_lasting_ac(modifier: &Guarded<Modifier>) -> bool {
    let is_of_gear =
        |clause: &Clause| matches!(clause, Clause::Own(it) if !(it.wears | it.wears_no).is_empty());
    matches!(modifier.what, Modifier::Ac(_)) && modifier.when.0.iter().all(is_of_gear)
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
