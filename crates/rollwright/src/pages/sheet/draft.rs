//! Reading a form onto a character sheet.
//!
//! Each field is put on the sheet by itself and handed to the sheet's validator, so that whatever is
//! wrong can be named beside the field that caused it. A field that the form lacks changes nothing.

use rollwright_library::builder;
use rollwright_rules::content::{Class, Kind, Shelves, Subclass};
use rollwright_rules::words::{Ability, Id, Name, Skill, Word, whole_number};
use rollwright_rules::{Character, ClassLevel, Combatant, CombatantId, Sheet};

use crate::pages::Visit;
use crate::pages::fields::{Fields, field, values};

/// A sheet with a form's good values on it, and the bad ones by their field.
pub(in crate::pages) struct Draft<'a> {
    visit: &'a Visit,
    fields: &'a Fields,
    sheet: Character,
    faults: Fields,
}

/// The nearest number that a type holds. It is out of the validator's range if the typed one is.
fn narrowed(number: i32) -> u8 {
    u8::try_from(number.max(0)).unwrap_or(u8::MAX)
}

impl<'a> Draft<'a> {
    pub(in crate::pages) fn new(visit: &'a Visit, fields: &'a Fields, sheet: Character) -> Self {
        Self { visit, fields, sheet, faults: Vec::new() }
    }

    fn shelves(&self) -> Shelves<'a> {
        self.visit.shelves().for_edition(self.sheet.edition.unwrap_or_default())
    }

    pub(in crate::pages) fn fault(&mut self, name: &str, message: impl ToString) {
        self.faults.push((name.to_owned(), message.to_string()));
    }

    pub(in crate::pages) fn finish(self) -> Result<Character, Fields> {
        if self.faults.is_empty() { Ok(self.sheet) } else { Err(self.faults) }
    }

    /// The name, which nobody but `holder` may have already.
    pub(in crate::pages) fn name(&mut self, holder: Option<CombatantId>) -> Name {
        let (name, shelves) = (field(self.fields, "name").trim(), self.visit.shelves());
        let blank = Sheet::Character(Default::default());
        let problems =
            Combatant::new(shelves, CombatantId::default(), name, blank).problems(shelves);
        let mut others = self.visit.combatants().filter(|it| Some(it.id) != holder);
        if let Some(problem) = problems.first() {
            self.fault("name", &problem.message);
        } else if let Some(other) = others.find(|it| Id::new(name).is_of(&it.name)) {
            self.fault("name", format!("{} is already at the table", other.name));
        }
        name.into()
    }

    /// Every typed number.
    pub(in crate::pages) fn numbers(&mut self) {
        // A sheet stores "no level" as 0, so a typed 0 must be made one that the validator refuses.
        self.number("level", |sheet, level| {
            sheet.level = level.filter(|level| *level > 0).map_or(u8::MAX, narrowed);
        });
        for &ability in Ability::ALL {
            self.number(ability.key(), |sheet, score| {
                sheet.scores[ability] = score.map_or(10, narrowed)
            });
            self.number(&format!("bonus-{}", ability.key()), |sheet, bonus| {
                sheet.saves.remove(&ability);
                sheet.saves.extend(bonus.map(|bonus| (ability, bonus)));
            });
        }
        for &skill in Skill::ALL {
            self.number(&format!("bonus-{}", skill.key()), |sheet, bonus| {
                sheet.skills.remove(&skill);
                sheet.skills.extend(bonus.map(|bonus| (skill, bonus)));
            });
        }
        self.number("max-hp", |sheet, hp| sheet.max_hp = hp);
        self.number("base-ac", |sheet, ac| sheet.base_ac = ac);
        self.number("ac", |sheet, ac| sheet.ac = ac);
        if let Some(speed) = self.unsigned("speed", u16::MAX) {
            self.sheet.speed = speed;
        }
        if let Some(xp) = self.unsigned("xp", u32::MAX) {
            self.sheet.xp = xp.unwrap_or(0);
        }
    }

    pub(super) fn texts(&mut self) {
        if let Some(race) = self.text("race") {
            self.change("race", |sheet| sheet.race = race.into());
        }
        if let Some(background) = self.text("background") {
            self.change("background", |sheet| sheet.background = background.into());
        }
    }

    /// What follows from the other fields, once they are all read.
    pub(super) fn follow_up(&mut self, old: &Character) {
        let shelves = self.shelves();
        builder::shed(shelves, old, &mut self.sheet);
        if self.text("final").is_some() {
            builder::take_scores_as_final(shelves, &mut self.sheet);
        }
        let shown = old.rolled_hp.map(|_| i64::from(old.natural_max_hp(shelves)));
        match self.whole("rolled-hp") {
            Some(None) => self.sheet.rolled_hp = None,
            Some(typed @ Some(max_hp)) if typed != shown => {
                if self.sheet.max_hp.is_some() && self.sheet.max_hp != old.max_hp {
                    return self
                        .fault("rolled-hp", "give a rolled maximum or a fixed one, and not both");
                }
                let max_hp = i32::try_from(max_hp).unwrap_or(i32::MAX);
                self.change("rolled-hp", |sheet| sheet.set_rolled_max_hp(shelves, max_hp));
            }
            // Levels that come or go do so at their averages.
            _ => {
                let has_classes = !old.classes.is_empty() && !self.sheet.classes.is_empty();
                let change = if has_classes {
                    average_dice(shelves, &self.sheet) - average_dice(shelves, old)
                } else {
                    0
                };
                self.sheet.rolled_hp = self.sheet.rolled_hp.map(|rolled| (rolled + change).max(1));
            }
        }
    }

    /// The ticked weapons, if the form has their boxes. Those that stay keep their order.
    pub(super) fn masteries(&mut self) {
        if self.text("masteries").is_none() {
            return;
        }
        let mut ticked: Vec<_> = values(self.fields, "weapon").map(Id::new).collect();
        let held = &self.sheet.masteries;
        ticked.sort_by_key(|id| held.iter().position(|it| it == id).unwrap_or(usize::MAX));
        self.change("masteries", |sheet| sheet.masteries = ticked);
    }

    /// The ticked boxes. A box that is not ticked is not sent, so these are always replaced.
    pub(super) fn training(&mut self) {
        let training = &mut self.sheet.training;
        training.saves = ticked(self.fields, "saves");
        training.skills = ticked(self.fields, "skills");
        training.armor = ticked(self.fields, "armor");
        training.categories = ticked(self.fields, "weapons");
        let ids = |name: &str| values(self.fields, name).map(Id::new).collect();
        (training.tools, self.sheet.tool_expertise) = (ids("tools"), ids("tool-expertise"));
    }

    /// The rows of class, level and subclass. They are checked together, as their levels add up.
    pub(super) fn classes(&mut self) {
        if self.text("class-0").is_none() {
            return;
        }
        let (mut classes, mut last) = (Vec::new(), String::new());
        for row in 0.. {
            let Some(class) = self.text(&format!("class-{row}")) else { break };
            if class.is_empty() {
                continue;
            }
            last = format!("level-{row}");
            let mut taken = ClassLevel::new(class, 1);
            let level = self
                .text(&last)
                .map_or(self.sheet.level(), |text| text.parse().map_or(0, narrowed));
            let mut alone = Character::default();
            alone.classes.push(ClassLevel::new(class, level));
            match alone.problems(self.shelves()).first() {
                Some(problem) => self.fault(&last, &problem.message),
                None => taken.level = level,
            }
            // The subclass of a class that was changed goes with it.
            let subclass = Id::new(field(self.fields, &format!("subclass-{row}")));
            let fits =
                self.shelves().get::<Subclass>(&subclass).is_none_or(|it| it.class == taken.class);
            taken.subclass = (fits && !subclass.is_empty()).then_some(subclass);
            if classes.iter().any(|it: &ClassLevel| it.class == taken.class) {
                let name = super::name_of(self.shelves(), Kind::Class, &taken.class);
                self.fault(&format!("class-{row}"), format!("{name} is already listed"));
            } else {
                classes.push(taken);
            }
        }
        let level = self.sheet.level();
        self.change(&last, |sheet| {
            // One who gives up every class keeps their level on a paper sheet.
            sheet.level = if classes.is_empty() { level } else { 0 };
            sheet.classes = classes;
        });
    }

    fn text(&self, name: &str) -> Option<&'a str> {
        self.fields.iter().find(|(key, _)| key == name).map(|(_, value)| value.trim())
    }

    /// `None` if the field is missing or bad, and `Some(None)` if it is empty.
    fn whole(&mut self, name: &str) -> Option<Option<i64>> {
        match self.text(name)? {
            "" => Some(None),
            text => whole_number(text).map(Some).or_else(|| {
                self.fault(name, "must be a whole number");
                None
            }),
        }
    }

    fn unsigned<T: TryFrom<i64> + std::fmt::Display>(
        &mut self,
        name: &str,
        most: T,
    ) -> Option<Option<T>> {
        let number = self.whole(name)?.map(T::try_from).transpose();
        number.inspect_err(|_| self.fault(name, format!("must be from 0 to {most}"))).ok()
    }

    fn number(&mut self, name: &str, put: impl FnOnce(&mut Character, Option<i32>)) {
        if let Some(number) = self.whole(name) {
            let number = number.map(|it| i32::try_from(it).unwrap_or(i32::MAX));
            self.change(name, |sheet| put(sheet, number));
        }
    }

    fn change(&mut self, name: &str, put: impl FnOnce(&mut Character)) {
        let mut changed = self.sheet.clone();
        put(&mut changed);
        match changed.problems(self.shelves()).first() {
            Some(problem) => self.fault(name, &problem.message),
            None => self.sheet = changed,
        }
    }
}

/// What a sheet's hit dice come to at their averages.
fn average_dice(shelves: Shelves<'_>, sheet: &Character) -> i32 {
    let die = |taken: &ClassLevel| {
        shelves.get::<Class>(&taken.class).map_or(0, |class| i32::from(class.hit_die))
    };
    let first = sheet.classes.first().map_or(0, |taken| die(taken) - die(taken) / 2 - 1);
    first
        + sheet
            .classes
            .iter()
            .map(|taken| (die(taken) / 2 + 1) * i32::from(taken.level))
            .sum::<i32>()
}

/// The words that a group of boxes has ticked.
pub(super) fn ticked<T: Word, Set: FromIterator<T> + IntoIterator<Item = T>>(
    fields: &Fields,
    name: &str,
) -> Set {
    values(fields, name).filter_map(|word| T::read(word).ok()).collect()
}
