//! Everything that a sheet is entitled to pick, and how much of each it already has.

use std::sync::Arc;

use rollwright_rules::Character;
use rollwright_rules::content::{
    AttackKind, Background, Choice, ChoiceKind, Class, ClassCasting, Effect, Formula, Group, Item,
    Kind, Modifier, Shelves, Spell, Stat, Subclass,
};
use rollwright_rules::words::{Id, Name, Scores, Set, Skill, Word};

use super::{PickKind, SCORE_CAP, matching};

/// A background that the library lacks teaches any two skills.
const BACKGROUND_SKILLS: usize = 2;

/// One of a sheet's classes.
#[derive(Clone, Copy)]
pub(super) struct SheetClass<'a> {
    /// Its place among the sheet's classes.
    pub(super) index: usize,
    pub(super) id: &'a Id,
    pub(super) level: u8,
    pub(super) class: &'a Class,
    /// How it casts, by itself or through its subclass.
    pub(super) casting: Option<&'a ClassCasting>,
    /// The highest level of spell that it can learn.
    highest_spell: u8,
}

impl SheetClass<'_> {
    /// Whether it learns more spells than it prepares.
    pub(super) fn has_book(self) -> bool {
        self.casting.iter().any(|it| !it.known.is_empty() && !it.prepared.is_empty())
    }
}

/// The right to some picks of one kind.
pub(super) struct Entitlement<'a> {
    pub(super) kind: PickKind,
    pub(super) title: Name,
    pub(super) from: Name,
    pub(super) class: Option<SheetClass<'a>>,
    /// What narrows or widens the options.
    pub(super) choice: Option<&'a Choice>,
    /// The feature that the sheet puts these picks down to, where that is not just their class.
    pub(super) giver: Option<Id>,
    /// For granted spells, which they are.
    granted: Vec<&'a Id>,
    pub(super) count: usize,
    pub(super) filled: usize,
}

/// The entitlements of a sheet.
pub(super) struct Entitlements<'a> {
    pub(super) shelves: Shelves<'a>,
    pub(super) sheet: &'a Character,
    /// The scores with gear counted.
    raised: Scores,
    pub(super) all: Vec<Entitlement<'a>>,
    /// The skills of the sheet, its classes and its features.
    pub(super) trained: Set<Skill>,
    /// Choices that may add spells to a class's list, each with that class's place.
    widened: Vec<(usize, &'a Choice)>,
}

impl<'a> Entitlements<'a> {
    pub(super) fn of(shelves: Shelves<'a>, sheet: &'a Character) -> Self {
        Self::with(shelves, sheet, sheet.scores)
    }

    /// A paper sheet has none.
    pub(super) fn with(shelves: Shelves<'a>, sheet: &'a Character, raised: Scores) -> Self {
        let shelves = shelves.for_edition(sheet.edition.unwrap_or_default());
        let trained = sheet.training.skills;
        let mut entitlements =
            Self { shelves, sheet, raised, all: Vec::new(), trained, widened: Vec::new() };
        if sheet.classes.is_empty() {
            return entitlements;
        }
        for race in shelves.lineage(&sheet.race) {
            entitlements.add_features(&race.features, &race.name, None);
        }
        for (index, taken) in sheet.classes.iter().enumerate() {
            let Some(class) = shelves.get::<Class>(&taken.class) else { continue };
            let (id, level) = (&taken.class, taken.level);
            let casting = taken.casting(shelves);
            let highest_spell = casting.map_or(0, |it| it.progression.highest_spell(level));
            entitlements.add_class(SheetClass { index, id, level, class, casting, highest_spell });
        }
        let origin = entitlements.add_background();
        for id in origin.into_iter().chain(&sheet.features) {
            let Some(feature) = shelves.get::<Effect>(id) else { continue };
            let offering = entitlements
                .all
                .iter()
                .find(|entitlement| entitlements.offers_feature(entitlement, id));
            entitlements.add_feature(
                feature,
                &feature.name,
                offering.and_then(|entitlement| entitlement.class),
            );
        }
        entitlements.all.retain(|entitlement| entitlement.count > 0);
        entitlements.all.sort_by_key(|it| (it.kind != PickKind::Background, it.kind as u8));
        entitlements.fill();
        entitlements
    }

    fn add(
        &mut self,
        kind: PickKind,
        title: &str,
        from: &Name,
        class: Option<SheetClass<'a>>,
    ) -> &mut Entitlement<'a> {
        let (title, from, granted) = (title.into(), from.clone(), Vec::new());
        let entitlement = Entitlement {
            kind,
            title,
            from,
            class,
            choice: None,
            giver: None,
            granted,
            count: 0,
            filled: 0,
        };
        self.all.push_mut(entitlement)
    }

    /// Gives the background's feat, unless the sheet lists that too.
    fn add_background(&mut self) -> Option<&'a Id> {
        let (sheet, from) = (self.sheet, "Background".into());
        if let Some(background) = self.shelves.get::<Background>(&Id::new(&sheet.background)) {
            self.trained |= background.skills;
            return background.feat.as_ref().filter(|feat| !sheet.features.contains(feat));
        }
        let first = self.shelves.get::<Class>(&sheet.classes.first()?.class);
        if sheet.background.is_empty() && first.is_some_and(|class| class.kit.background.is_some())
        {
            self.add(PickKind::Background, "Background", &"Origin".into(), None).count = 1;
        } else {
            self.add(PickKind::Skills, "Skills", &from, None).count = BACKGROUND_SKILLS;
        }
        None
    }

    fn add_class(&mut self, taken: SheetClass<'a>) {
        let SheetClass { class, index, level, .. } = taken;
        for choice in &class.choices {
            let entitlement =
                self.add_choice(choice, choice.pick.label(), &class.name, Some(taken));
            if index > 0 {
                let is_skills = choice.pick == ChoiceKind::Skills;
                entitlement.count = if is_skills { class.multiclass_skills.into() } else { 0 };
            }
        }
        self.trained |= if index == 0 { class.training.skills } else { class.multiclass.skills };
        if let Some(casting) = taken.casting {
            self.add_casting(casting, taken);
        }
        self.add_features(&class.features, &class.name, Some(taken));
        if level >= class.subclass_level {
            match &self.sheet.classes[index].subclass {
                None => {
                    self.add(PickKind::Subclass, "Subclass", &class.name, Some(taken)).count = 1
                }
                Some(id) => self.shelves.get::<Subclass>(id).into_iter().for_each(|subclass| {
                    self.add_features(&subclass.features, &subclass.name, Some(taken));
                }),
            }
        }
    }

    fn add_casting(&mut self, casting: &ClassCasting, taken: SheetClass<'a>) {
        let modifier =
            self.sheet.scores.modifier(casting.ability).max(self.raised.modifier(casting.ability));
        let prepares = !casting.prepared.is_empty() && taken.highest_spell > 0;
        for (kind, title, formula, least) in [
            (PickKind::Cantrips, "Cantrips", &casting.cantrips, 0),
            (PickKind::Spells, "Spells", &casting.known, 0),
            (PickKind::Prepared, "Prepared spells", &casting.prepared, 1),
        ] {
            if kind != PickKind::Prepared || prepares {
                self.add(kind, title, &taken.class.name, Some(taken)).count =
                    count(formula, taken.level, modifier).max(least);
            }
        }
    }

    /// The level in a class, or else the character's.
    pub(super) fn level(&self, class: Option<SheetClass<'_>>) -> u8 {
        class.map_or_else(|| self.sheet.level(), |class| class.level)
    }

    fn add_features(
        &mut self,
        features: &'a [Arc<Effect>],
        from: &Name,
        class: Option<SheetClass<'a>>,
    ) {
        let level = self.level(class);
        let reached = || features.iter().filter(|feature| feature.level <= level);
        for feature in reached() {
            if !reached().any(|later| later.level > feature.level && later.name == feature.name) {
                self.add_feature(feature, from, class);
            }
        }
    }

    fn add_feature(&mut self, feature: &'a Effect, from: &Name, class: Option<SheetClass<'a>>) {
        for choice in &feature.choices {
            let is_own = match choice.pick {
                ChoiceKind::Scores => choice.up_to.is_some() || !choice.abilities.is_empty(),
                _ => !choice.lists.is_empty() || choice.free > 0,
            };
            self.add_choice(choice, &feature.name, from, class).giver =
                is_own.then(|| Id::new(&feature.name));
        }
        for modifier in &feature.modifiers {
            if let Modifier::Training(training) = &modifier.what {
                self.trained |= training.skills;
            }
        }
        let caster = class.filter(|class| class.casting.is_some());
        let highest = caster.map_or(u8::MAX, |class| class.highest_spell);
        let castable =
            |id: &&Id| self.shelves.get::<Spell>(id).is_some_and(|it| it.level <= highest);
        let granted: Vec<_> = feature.spells.iter().filter(castable).collect();
        let filled = granted.iter().filter(|id| self.sheet.spells.contains(id)).count();
        let entitlement = self.add(PickKind::Granted, &feature.name, from, class);
        (entitlement.count, entitlement.filled, entitlement.granted) =
            (granted.len(), filled, granted);
    }

    fn add_choice(
        &mut self,
        choice: &'a Choice,
        title: &str,
        from: &Name,
        class: Option<SheetClass<'a>>,
    ) -> &mut Entitlement<'a> {
        let kind = match choice.pick {
            ChoiceKind::Expertise => PickKind::Expertise,
            ChoiceKind::Scores => PickKind::Scores,
            ChoiceKind::Features => PickKind::Features,
            ChoiceKind::Cantrips => PickKind::Cantrips,
            ChoiceKind::Spells => PickKind::Spells,
            ChoiceKind::Masteries => PickKind::Masteries,
            _ => PickKind::Skills,
        };
        if let Some(class) = class {
            self.widened.push((class.index, choice));
        }
        let count = count(&choice.count, self.level(class), 0);
        let entitlement = self.add(kind, title, from, class);
        (entitlement.choice, entitlement.count) = (Some(choice), count);
        entitlement
    }

    /// Counts what the sheet holds toward the entitlements that could have given it.
    fn fill(&mut self) {
        let sheet = self.sheet;
        let (mut points, mut expertise) = (usize::from(sheet.improvements), sheet.expertise.len());
        for entitlement in &mut self.all {
            let held = match entitlement.kind {
                PickKind::Scores if let Some(feat) = &entitlement.giver => {
                    &mut sheet.raised_by.iter().filter(|it| *it == feat).count()
                }
                PickKind::Scores => &mut points,
                PickKind::Expertise => &mut expertise,
                _ => continue,
            };
            entitlement.filled = entitlement.count.min(*held);
            *held -= entitlement.filled;
        }

        let skills: Vec<_> = sheet.training.skills.iter().collect();
        let mut places = self.deal(&skills, |entitlement, skill| entitlement.offers_skill(*skill));
        places.extend(self.deal(&sheet.features, |entitlement, id| {
            !sheet.traded.contains(id) && self.offers_feature(entitlement, id)
        }));
        places.extend(self.deal(&sheet.masteries, |entitlement, id| {
            self.shelves.get::<Item>(id).is_some_and(|item| entitlement.offers_mastery(item))
        }));
        places.extend(self.deal_spells());
        places.into_iter().flatten().for_each(|entitlement| self.all[entitlement].filled += 1);
    }

    fn deal<T>(
        &self,
        held: &[T],
        fits: impl Fn(&Entitlement<'a>, &T) -> bool,
    ) -> Vec<Option<usize>> {
        let room: Vec<_> = self.all.iter().map(|entitlement| entitlement.count).collect();
        matching::deal(held.len(), &room, &|thing, entitlement| {
            fits(&self.all[entitlement], &held[thing])
        })
    }

    /// The entitlement of each spell that was learned, and then of each that is prepared. A spell in a
    /// book has both, and one prepared over the limit still counts against it.
    fn deal_spells(&self) -> Vec<Option<usize>> {
        let is_granted =
            |id: &Id| self.all.iter().any(|entitlement| entitlement.granted.contains(&id));
        let spells: Vec<_> = (self.sheet.spells.iter().filter(|id| !is_granted(id)))
            .filter_map(|id| Some((id, &**self.shelves.get::<Spell>(id)?)))
            .collect();
        let prepares = |entitlement: &Entitlement<'_>| entitlement.kind == PickKind::Prepared;
        let fits = |entitlement: &Entitlement<'_>, (id, spell): &(&Id, &Spell)| {
            let given_by = self.sheet.spell_classes.get(id);
            self.offers_spell(entitlement, spell)
                && (entitlement.giver.as_ref().or(entitlement.class.map(|it| it.id)).zip(given_by))
                    .is_none_or(|(own, by)| own == by)
                && (entitlement.class.is_some()
                    || given_by.is_none()
                    || entitlement.giver.is_some())
                && !(prepares(entitlement) && self.sheet.unprepared.contains(id))
        };
        let mut places = self.deal(&spells, |entitlement, spell| {
            fits(entitlement, spell)
                && !(prepares(entitlement) && entitlement.class.is_some_and(SheetClass::has_book))
        });
        let class_of = |entitlement: &Entitlement<'_>| entitlement.class.map(|class| class.index);
        for (index, spell) in spells.iter().enumerate() {
            let learned = places[index].map(|entitlement| &self.all[entitlement]);
            places.push(self.all.iter().position(|entitlement| {
                let is_its =
                    |by: &Entitlement<'_>| !prepares(by) && class_of(by) == class_of(entitlement);
                prepares(entitlement) && fits(entitlement, spell) && learned.is_none_or(is_its)
            }));
        }
        places
    }

    /// A homebrew style, invocation or metamagic is offered wherever its like are.
    pub(super) fn offers_feature(&self, entitlement: &Entitlement<'_>, id: &Id) -> bool {
        let group = |id| self.shelves.get::<Effect>(id).map(|feature| feature.group);
        let listed = entitlement.listed();
        listed.contains(id)
            || entitlement
                .choice
                .zip(group(id))
                .is_some_and(|(it, group)| it.groups.contains(group))
            || !listed.is_empty()
                && self.shelves.is_homebrew(Kind::Feature, id)
                && matches!(group(id), Some(Group::Style | Group::Invocation | Group::Metamagic))
                && listed.iter().any(|like| group(like) == group(id))
    }

    pub(super) fn offers_spell(&self, entitlement: &Entitlement<'_>, spell: &Spell) -> bool {
        let levels = match entitlement.kind {
            PickKind::Granted => return entitlement.granted.iter().any(|id| id.is_of(&spell.name)),
            PickKind::Cantrips => 0..=0,
            PickKind::Spells
                if let Some(Choice { level: level @ 1.., .. }) = entitlement.choice =>
            {
                *level..=*level
            }
            PickKind::Spells | PickKind::Prepared => {
                1..=entitlement.class.map_or(1, |class| class.highest_spell)
            }
            _ => return false,
        };
        let lists = |class: SheetClass<'_>| {
            spell.classes.contains(class.id)
                || self
                    .widened
                    .iter()
                    .any(|(to, choice)| *to == class.index && choice.widens_to(spell))
        };
        levels.contains(&spell.level)
            && match entitlement.choice {
                Some(choice) if !choice.lists.is_empty() => choice.offers(spell),
                Some(choice) if choice.any_list => true,
                _ => entitlement.class.is_none_or(lists),
            }
    }
}

impl Entitlement<'_> {
    /// The features that it names, the usual one first.
    pub(super) fn listed(&self) -> &[Id] {
        self.choice.map_or(&[], |choice| &choice.features)
    }

    /// The most that it raises a score to.
    pub(super) fn cap(&self) -> u8 {
        self.choice.and_then(|choice| choice.up_to).unwrap_or(SCORE_CAP)
    }

    pub(super) fn offers_mastery(&self, item: &Item) -> bool {
        let is_melee = item.weapon.iter().any(|weapon| weapon.kind == AttackKind::Melee);
        self.kind == PickKind::Masteries && (is_melee || self.choice.is_none_or(|it| !it.melee))
    }

    pub(super) fn offers_skill(&self, skill: Skill) -> bool {
        self.kind == PickKind::Skills
            && self.choice.is_none_or(|it| it.skills.is_empty() || it.skills.contains(skill))
    }
}

/// A formula's value for a class, where `modifier` is the spellcasting one.
fn count(formula: &Formula, level: u8, modifier: i32) -> usize {
    let stat = |stat| match stat {
        Stat::Level => level.into(),
        Stat::Mod => modifier,
        _ => 0,
    };
    let sum: i32 = formula.terms(level).iter().map(|term| term.scaled(stat)).sum();
    usize::try_from(sum).unwrap_or(0)
}
