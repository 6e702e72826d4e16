//! Experience and levels.

use std::sync::Arc;

use crate::combatant::{Character, ClassLevel, Combatant, Sheet};
use crate::content::{Class, Rule};
use crate::event::Event;
use crate::limits;
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::words::{Id, Side};

impl Combatant {
    /// The experience that its defeat is still worth. Summons are part of their summoner's.
    pub(in crate::play) fn xp_owed(&self) -> u32 {
        let is_beaten = self.side == Side::Foes && self.life.is_dead() && !self.away;
        if is_beaten && self.bond.is_none() && !self.is_awarded { self.worth() } else { 0 }
    }

    /// The experience that defeating it earns, where it is now. A character is worth none.
    pub fn worth(&self) -> u32 {
        let Sheet::Creature(it) = &self.sheet else { return 0 };
        let lair = it.lair.filter(|_| self.follows(Rule::InLair));
        lair.and_then(|lair| lair.xp).map_or_else(|| it.xp(), |xp| it.scaled_xp(xp))
    }
}

impl Play<'_> {
    /// The level's average hit points go onto both the maximum and current hit points.
    pub(in crate::play) fn level_up(&mut self, at: At, class: &Id) -> Done {
        let class = self.shelves_of(at).find::<Class>(class)?;
        let (name, die) = (class.name.clone(), i32::from(class.hit_die));
        let (id, it) = (Id::new(&name), &self[at]);
        let old = it
            .character()
            .ok_or_else(|| Refusal::rule(&it.name, "is a creature, and has no levels"))?;
        if old.classes.is_empty() {
            return Err(Refusal::rule(&it.name, "keeps a paper sheet; edit its numbers").into());
        }
        if old.level() >= limits::LEVEL {
            return Err(Refusal::rule(&it.name, "is at the highest level").into());
        }
        let mut sheet = old.clone();
        let index = sheet.classes.iter().position(|taken| taken.class == id).unwrap_or_else(|| {
            sheet.classes.push(ClassLevel::new(id, 0));
            sheet.classes.len() - 1
        });
        sheet.classes[index].level += 1;
        let level = sheet.classes[index].level;
        let average = |sheet: &Character| {
            let sheet = Character { max_hp: None, rolled_hp: None, ..sheet.clone() };
            self.base_hp_with(at, Sheet::Character(Arc::new(sheet)))
        };
        let gain = average(&sheet) - average(old);
        sheet.max_hp = sheet.max_hp.map(|typed| (typed + gain).clamp(1, limits::AMOUNT));
        sheet.rolled_hp = sheet.rolled_hp.map(|rolled| (rolled + die / 2 + 1).min(limits::AMOUNT));
        let hp = self.grow_into(at, Arc::new(sheet));
        self.tell(|play| Event::LevelledUp { who: play.who(at), class: name, level, hp });
        Ok(())
    }

    /// The party's living characters who are not away.
    pub(in crate::play) fn earners(&self) -> impl Iterator<Item = At> {
        self.everyone().filter(|at| {
            self[*at].side == Side::Party
                && self[*at].character().is_some()
                && !self[*at].life.is_dead()
                && !self[*at].away
        })
    }

    pub(in crate::play) fn award_xp(&mut self, total: u32) -> Done {
        let earners: Vec<At> = self.earners().collect();
        let xp = total
            .checked_div(earners.len() as u32)
            .ok_or(Refusal::Table("the party has nobody to earn it"))?;
        for at in earners {
            let Sheet::Character(sheet) = &self[at].sheet else { continue };
            let total = sheet.xp.saturating_add(xp);
            let sheet = Arc::new(Character { xp: total, ..Character::clone(sheet) });
            self.change(at).sheet = Sheet::Character(sheet);
            self.tell(|play| Event::GainedXp { who: play.who(at), xp, total });
        }
        Ok(())
    }
}
