//! Editing a character sheet, and checking one as it is seated or edited.

use std::sync::Arc;

use crate::combatant::{Character, Combatant, CombatantId, Life, Sheet};
use crate::command::Edit;
use crate::content::{Background, Class, Item, Kind, Race, Shelves, Spell, Subclass};
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::words::{Id, Word};

impl Play<'_> {
    pub(super) fn edited_sheet(
        &self,
        at: At,
        old: &Character,
        edit: &Edit,
    ) -> Done<Arc<Character>> {
        let (mut sheet, shelves) = (old.clone(), self.shelves_of(at));
        let held = |kind, list: &[Id], id: &Id| {
            let entry = shelves.entry(kind, id);
            let (id, what) =
                entry.map_or_else(|| (id.clone(), id.title()), |it| (it.id(), it.name().clone()));
            if list.contains(&id) {
                Ok(id)
            } else {
                Err(Refusal::Lacks { who: self[at].name.clone(), what })
            }
        };
        let spell_on = |id: &Id| -> Done<Id> {
            shelves.find::<Spell>(id)?;
            Ok(held(Kind::Spell, &old.spells, id)?)
        };
        let new = |kind, list: &[Id], id: &Id| match held(kind, list, id) {
            Ok(id) => Err(Refusal::rule(&id.title(), "is on that sheet already")),
            Err(_) => Ok(id.clone()),
        };
        match edit {
            Edit::MaxHp(hp) => sheet.max_hp = Some(*hp),
            Edit::RolledHp(hp) => sheet.set_rolled_max_hp(shelves, *hp),
            Edit::BaseAc(ac) if sheet.ac.is_some() => sheet.ac = Some(*ac),
            Edit::BaseAc(ac) => sheet.base_ac = Some(*ac),
            Edit::Score(ability, score) => sheet.scores[*ability] = *score,
            Edit::Skills(skills) => sheet.training.skills = *skills,
            Edit::Expertise(skills) => sheet.expertise = *skills,
            Edit::Tools(tools) => sheet.training.tools.clone_from(tools),
            Edit::Sheet(whole) => {
                sheet =
                    Character { edition: whole.edition.or(old.edition), ..Character::clone(whole) }
            }
            Edit::Masteries(weapons) => sheet.masteries.clone_from(weapons),
            Edit::Notes(notes) => sheet.notes.clone_from(notes),
            Edit::Feature(id, true) => sheet.features.push(new(Kind::Feature, &old.features, id)?),
            Edit::Feature(id, false) => sheet.lose(&held(Kind::Feature, &old.features, id)?),
            Edit::Spell(id, true) => sheet.spells.push(new(Kind::Spell, &old.spells, id)?),
            Edit::Spell(id, false) => sheet.forget(&held(Kind::Spell, &old.spells, id)?),
            Edit::Subclass(id) => {
                let subclass = shelves.find::<Subclass>(id)?;
                let taken = sheet.classes.iter_mut().find(|taken| taken.class == subclass.class);
                let lacks = || Refusal::Lacks {
                    who: self[at].name.clone(),
                    what: format!("a level of {}", subclass.class.title()).into(),
                };
                taken.ok_or_else(lacks)?.subclass = Some(id.clone());
            }
            Edit::Prepared(id, prepared) => {
                let spell = spell_on(id)?;
                sheet.unprepared.retain(|it| *it != spell);
                sheet.unprepared.extend((!prepared).then_some(spell));
            }
            Edit::SpellClass(id, None) => drop(sheet.spell_classes.remove(&spell_on(id)?)),
            Edit::SpellClass(id, Some(class)) => {
                drop(sheet.spell_classes.insert(spell_on(id)?, class.clone()))
            }
            _ => {
                return Err(
                    Refusal::rule(&self[at].name, "is a character, and has no stat block").into()
                );
            }
        }
        self.checked_sheet(&sheet, Some(old))
    }

    /// Takes a new sheet. What its maximum gains, its hit points gain too, so that nobody is wounded
    /// by growing. Gives the change in the maximum.
    pub(super) fn grow_into(&mut self, at: At, sheet: Arc<Character>) -> i32 {
        let sheet = Sheet::Character(sheet);
        let change =
            self.base_hp_with(at, sheet.clone()) - self.base_hp_with(at, self[at].sheet.clone());
        let mut changing = self.change(at);
        let it = &mut *changing;
        it.sheet = sheet;
        match it.form.as_mut().and_then(|form| form.own_hp.as_mut()) {
            Some(own_hp) => *own_hp += change.max(0),
            None if it.life.is_up() => it.life = Life::with_hp(it.life.hp() + change.max(0)),
            None => {}
        }
        change
    }

    /// The base of a combatant's maximum if it had this sheet, with its gear and in its own form.
    pub(super) fn base_hp_with(&self, at: At, sheet: Sheet) -> i32 {
        let mut twin = Combatant { sheet, form: None, ..self[at].clone() };
        twin.derive(self.shelves());
        twin.profile().base_hp
    }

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
        Ok(weapon.plain_id(item))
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
        let taken = sheet.classes.iter().find(|taken| taken.class.is_of(&class.name));
        if taken.is_none_or(|taken| taken.casting(shelves).is_none()) {
            let rule = "is not one of that character's spellcasting classes";
            return Err(Refusal::rule(&class.name, rule).into());
        }
    }
    Ok(())
}
