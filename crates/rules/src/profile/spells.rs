//! Compiling spells: whose numbers each is cast with, and what it costs.

use super::character::Classes;
use super::{Feature, PoolSize, Profile, SpellCost};
use crate::combatant::{Character, Power};
use crate::content::{Choice, ChoiceKind, ClassCasting, Innate, Shelves, Spell};
use crate::words::{Ability, Id};

/// One of a character's classes that casts spells.
struct Caster<'a> {
    id: &'a Id,
    casting: &'a ClassCasting,
    /// The highest level of spell that its own levels reach.
    highest: u8,
}

impl Profile {
    /// The spells on the sheet, and those that features keep prepared.
    pub(super) fn add_known_spells(
        &mut self,
        shelves: Shelves<'_>,
        sheet: &Character,
        classes: &Classes<'_>,
    ) {
        let casters = classes.iter().filter_map(|(taken, _)| {
            let casting = taken.casting(shelves)?;
            let highest = casting.progression.highest_spell(taken.level);
            Some(Caster { id: &taken.class, casting, highest })
        });
        let casters: Vec<_> = casters.collect();
        let caster = |id: Option<&Id>| casters.iter().find(|it| Some(it.id) == id);
        let given = self.features.iter().flat_map(|feature| &feature.effect.spells);
        let ids: Vec<_> = sheet.spells.iter().chain(given).cloned().collect();
        let mut added = Vec::new();
        for spell in ids.iter().filter_map(|id| shelves.get::<Spell>(id)) {
            let id = Id::new(&spell.name);
            let gives = |feature: &&Feature| {
                let mut spells =
                    feature.effect.spells.iter().filter_map(|id| shelves.get::<Spell>(id));
                spells.any(|it| it.name == spell.name)
                    && caster(feature.class.as_ref()).is_none_or(|it| spell.level <= it.highest)
            };
            let picked = self.picked_through(sheet, spell, &casters);
            let giver =
                picked.map(|(feature, _)| feature).or_else(|| self.features.iter().find(gives));
            let (uses, is_past_slots) = picked.map_or((0, false), |(feature, choice)| {
                let highest = caster(feature.class.as_ref()).map(|it| it.highest);
                (choice.free, highest.is_some_and(|highest| spell.level > highest))
            });
            let able = caster(sheet.spell_classes.get(&id))
                .or_else(|| caster(giver?.class.as_ref()))
                .or_else(|| self.teacher_of(spell, &casters));
            // An older sheet lists the spell of an invocation, whose limit still holds.
            let is_limited = || self.spells.iter().any(|it| it.id == id && it.limit.is_some());
            let is_known = giver.is_some()
                || (sheet.spells.contains(&id) && (able.is_some() || !is_limited()));
            if !is_known || added.contains(&id) {
                continue;
            }
            let listing = || casters.iter().find(|it| spell.classes.contains(it.id));
            let class = able.or_else(listing).or(casters.first());
            let ability = (giver.and_then(|it| it.effect.ability))
                .filter(|_| picked.is_some() || !sheet.spell_classes.contains_key(&id))
                .or(class.map(|it| it.casting.ability))
                .unwrap_or_else(|| self.best_mental_ability());
            let prepared = giver.is_some() || spell.level == 0 || !sheet.unprepared.contains(&id);
            let power = self.power(Some(ability), self.level);
            if uses > 0 {
                let free =
                    Innate { spell: id.clone(), uses, components: true, ..Innate::default() };
                self.add_innate(shelves, &free, power);
            }
            if uses == 0 || !is_past_slots {
                let known = self.add_spell(spell, power, SpellCost::Slot);
                (known.prepared, known.class) = (prepared, class.map(|it| it.id.clone()));
                known.ritual &= class.is_none_or(|it| {
                    it.casting.rituals && (prepared || !it.casting.prepared_rituals)
                });
            }
            added.push(id);
        }
    }

    /// The feature whose choice a spell was picked for: the one that the sheet names, or else one with
    /// a free cast to give, for the first spell that it offers and no class teaches.
    fn picked_through<'a>(
        &'a self,
        sheet: &Character,
        spell: &Spell,
        casters: &[Caster<'_>],
    ) -> Option<(&'a Feature, &'a Choice)> {
        let id = Id::new(&spell.name);
        let named = sheet.spell_classes.get(&id);
        let is_open = |feature: &Feature, choice: &Choice| {
            let is_taken = self.spells.iter().any(|known| {
                matches!(known.cost, SpellCost::Pool(..))
                    && choice.offers(&known.spell)
                    && sheet.spells.contains(&known.id)
            });
            choice.free > 0
                && !is_taken
                && sheet.spells.contains(&id)
                && !sheet.spell_classes.values().any(|giver| *giver == feature.id)
                && self.teacher_of(spell, casters).is_none()
        };
        let mut choices = self
            .features
            .iter()
            .flat_map(|feature| feature.effect.choices.iter().map(move |it| (feature, it)));
        choices.find(|(feature, choice)| {
            choice.offers(spell)
                && named.map_or_else(|| is_open(feature, choice), |giver| *giver == feature.id)
        })
    }

    /// The first class that is high enough for a spell and has it on its list, or else that can
    /// pick from any list.
    fn teacher_of<'a>(&self, spell: &Spell, casters: &'a [Caster<'a>]) -> Option<&'a Caster<'a>> {
        let offers = |caster: &Caster<'_>, fits: &dyn Fn(&Choice) -> bool| {
            let own = self.features.iter().filter(|it| it.class.as_ref() == Some(caster.id));
            own.flat_map(|feature| &feature.effect.choices).any(fits)
        };
        let adds = |choice: &Choice| choice.widens_to(spell);
        let is_open = |choice: &Choice| {
            choice.any_list && (choice.pick == ChoiceKind::Cantrips) == (spell.level == 0)
        };
        let able = || casters.iter().filter(|it| spell.level <= it.highest);
        able()
            .find(|it| spell.classes.contains(it.id) || offers(it, &adds))
            .or_else(|| able().find(|it| offers(it, &is_open)))
    }

    pub(super) fn best_casting_ability(&self) -> Option<Ability> {
        self.casts_with.iter().max_by_key(|ability| self.scores[*ability])
    }

    pub(super) fn add_innate(&mut self, shelves: Shelves<'_>, innate: &Innate, power: Power) {
        let Some(spell) = shelves.get::<Spell>(&innate.spell) else { return };
        let name = if innate.name.is_empty() { &spell.name } else { &innate.name };
        let pool = match (&innate.pool, innate.uses) {
            (Some(pool), _) => {
                Some((pool.clone(), self.scope(&power).count(&innate.amount).max(1)))
            }
            (None, 0) => None,
            (None, uses) => {
                self.add_pool(PoolSize::new(name, uses.into(), innate.recovers));
                Some((Id::new(name), 1))
            }
        };
        let (cost, limit) = match pool {
            pool if innate.slot => (SpellCost::Slot, pool.map(|(id, _)| id)),
            Some((id, amount)) => (SpellCost::Pool(id, amount), None),
            None => (SpellCost::Nothing, None),
        };
        let power = Power { slot: innate.level, dc: innate.dc.unwrap_or(power.dc), ..power };
        let known = self.add_spell(&innate.limit(spell), power, cost);
        (known.id, known.name) = (Id::new(name), name.clone());
        known.needs_material |= innate.components;
        (known.limit, known.up_to) = (limit, innate.up_to);
        // A ritual would get past its price.
        known.ritual &= known.limit.is_none();
    }
}
