//! Experience and levels.

use std::sync::Arc;

use crate::combatant::{Character, ClassLevel, Combatant, Life, Sheet};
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
        lair.and_then(|lair| lair.xp).unwrap_or(it.xp())
    }
}

impl Play<'_> {
    /// The level's average hit points go onto both the maximum and current hit points.
    pub(in crate::play) fn level_up(&mut self, at: At, class: &Id) -> Done {
        let name = self.shelves_of(at).find::<Class>(class)?.name.clone();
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
            let sheet = Sheet::Character(Arc::new(Character { max_hp: None, ..sheet.clone() }));
            let mut twin = Combatant { sheet, form: None, ..it.clone() };
            twin.derive(self.shelves());
            twin.profile().base_hp
        };
        let hp = average(&sheet) - average(old);
        sheet.max_hp = sheet.max_hp.map(|typed| (typed + hp).clamp(1, limits::AMOUNT));
        self.change(at).sheet = Sheet::Character(Arc::new(sheet));
        let mut changing = self.change(at);
        let it = &mut *changing;
        match it.form.as_mut().and_then(|form| form.own_hp.as_mut()) {
            Some(own_hp) => *own_hp += hp,
            None if it.life.is_up() => it.life = Life::with_hp((it.life.hp() + hp).max(1)),
            None => {}
        }
        drop(changing);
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
