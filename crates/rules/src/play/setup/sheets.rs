//! Checking a character sheet as it is seated or edited.

use std::sync::Arc;

use crate::combatant::{Character, Combatant, CombatantId, Sheet};
use crate::content::{Background, Class, Item, Kind, Race, Shelves};
use crate::play::{Done, Play};
use crate::refusal::Refusal;
use crate::words::{Id, Word};

impl Play<'_> {
    /// A sheet with sound values, whose new names the library knows, spelled as the library does.
    pub(super) fn checked_sheet(
        &self,
        given: &Character,
        old: Option<&Character>,
    ) -> Done<Arc<Character>> {
        let shelves = self.shelves().for_edition(given.edition.unwrap_or_default());
        Refusal::unless_sound(given.problems(shelves))?;
        for (kind, id) in given.references() {
            if shelves.entry(kind, id).is_none()
                && !old.is_some_and(|old| old.references().any(|it| it == (kind, id)))
            {
                return Err(shelves.unknown(kind, id).into());
            }
        }
        let mut sheet = given.clone();
        sheet.masteries = mastered_kinds(shelves, given, old)?;
        sheet.respell(shelves);
        if let Some(race) = shelves.get::<Race>(&Id::new(&sheet.race)) {
            sheet.race = race.name.clone();
        }
        if let Some(background) = shelves.get::<Background>(&Id::new(&sheet.background)) {
            sheet.background = background.name.clone();
        }
        let trial = Sheet::Character(Arc::new(sheet.clone()));
        let trial = Combatant::new(shelves, CombatantId::default(), "", trial);
        ensure_givers(shelves, given, old, &trial)?;
        let new_expertise = sheet.expertise - old.map(|old| old.expertise).unwrap_or_default();
        if let Some(skill) = new_expertise.iter().find(|skill| !trial.is_trained_in(*skill)) {
            let rule = "needs training before expertise";
            return Err(Refusal::rule(&skill.label().into(), rule).into());
        }
        sheet.expertise =
            sheet.expertise.iter().filter(|skill| trial.is_trained_in(*skill)).collect();
        Ok(Arc::new(sheet))
    }
}

/// The plain weapon behind each that a sheet has mastered. One with no mastery property is refused.
fn mastered_kinds(
    shelves: Shelves<'_>,
    sheet: &Character,
    old: Option<&Character>,
) -> Done<Vec<Id>> {
    let kind_of = |id: &Id| {
        if old.is_some_and(|old| old.masteries.contains(id)) {
            return Ok(id.clone());
        }
        let item = shelves.find::<Item>(id)?;
        let weapon = item.weapon.as_ref().filter(|_| shelves.mastery_of(item).is_some());
        let weapon = weapon.ok_or_else(|| Refusal::rule(&item.name, "has no mastery property"))?;
        Ok(weapon.base.clone().unwrap_or_else(|| Id::new(&item.name)))
    };
    sheet.masteries.iter().map(kind_of).collect()
}

/// Refuses a spell that is newly put down to a class that the sheet lacks or that casts none, or to
/// a feature that offers no spells.
fn ensure_givers(
    shelves: Shelves<'_>,
    sheet: &Character,
    old: Option<&Character>,
    compiled: &Combatant,
) -> Done {
    for (spell, id) in &sheet.spell_classes {
        let feature = shelves.without_others().entry(Kind::Feature, id);
        let feature = feature.map_or(id.clone(), |entry| entry.id());
        let mut features = compiled.profile().features.iter();
        if features.any(|it| it.id == feature && it.effect.offers_spells())
            || old.is_some_and(|old| old.spell_classes.get(spell) == Some(id))
        {
            continue;
        }
        let class = shelves.find::<Class>(id)?;
        let is_taken = sheet.classes.iter().any(|taken| taken.class.is_of(&class.name));
        if !is_taken || class.casting.is_none() {
            let rule = "is not one of that character's spellcasting classes";
            return Err(Refusal::rule(&class.name, rule).into());
        }
    }
    Ok(())
}
