//! The GM's overrides.

use std::sync::Arc;

use crate::combatant::{Life, Policy, Sheet, TempHp};
use crate::command::Edit;
use crate::content::{Creature, Pool};
use crate::event::Event;
use crate::limits;
use crate::play::{At, Done, NO_FIGHT, Play};
use crate::refusal::Refusal;
use crate::table::TableRule;
use crate::words::{Id, Unknown};

impl Play<'_> {
    pub(in crate::play) fn set_rule(&mut self, rule: TableRule, on: bool) -> Done {
        if self.table.rule(rule) != on {
            self.table.scene.flipped ^= rule;
        }
        if let Some(fight) = &mut self.table.scene.fight
            && rule == TableRule::DurationsRunFromTheTurn
            && !on
        {
            fight.timers.clear();
        }
        self.unsettled = true;
        self.tell(|_| Event::RuleSet { rule, on });
        Ok(())
    }

    pub(in crate::play) fn edit(&mut self, at: At, edit: &Edit) -> Done {
        // One who is being hidden is hidden already in the line that says so.
        if let Edit::Hidden(hidden) = edit {
            self.set_hidden(at, *hidden);
        }
        // The chip tells of itself.
        if let Edit::Inspiration(on) = edit {
            return self.set_inspiration(at, *on);
        }
        let within = match edit {
            Edit::Slots(level, left) => {
                Some(Edit::Slots(*level, self[at].slots(*level).most.min(*left)))
            }
            Edit::Uses(id, left) => Some(Edit::Uses(id.clone(), self[at].uses(id).most.min(*left))),
            _ => None,
        };
        let edit = within.as_ref().unwrap_or(edit);
        self.tell(|play| {
            let was = match (edit, &play[at].sheet) {
                (Edit::Sheet(_), Sheet::Character(was)) => Some(Arc::clone(was)),
                _ => None,
            };
            Event::Edited { who: play.who(at), edit: edit.clone(), was }
        });
        match edit {
            Edit::Hp(hp) => self.set_hp(at, self.amount("hp", *hp)?)?,
            Edit::TempHp(amount) => {
                self.change(at).temp_hp =
                    TempHp { amount: self.amount("temp-hp", *amount)?, cast: None }
            }
            Edit::Name(name) => {
                self.change(at).name = Default::default();
                self.ensure_free(name)?;
                self.change(at).name = name.clone();
            }
            Edit::Side(side) => self.change(at).side = *side,
            Edit::Hidden(_) => {}
            Edit::OwnDice(own) => self.change(at).own_dice = *own,
            Edit::Calls(calls) => self.change(at).calls = *calls,
            Edit::DeathSaves(rolls) => {
                self.change(at).death_saves = *rolls;
                if !rolls && !self[at].life.is_up() {
                    self.die_of(at, None)?;
                }
            }
            Edit::Policy(id, policy) => self.set_policy(at, id, *policy)?,
            Edit::Initiative(_) if self.table.fight().is_none() => {
                return Err(NO_FIGHT.into());
            }
            Edit::Initiative(total) if self[at].away => {
                self.change(at).away = false;
                self.tell(|play| Event::Edited {
                    who: play.who(at),
                    edit: Edit::Away(false),
                    was: None,
                });
                self.take_place(at, *total);
            }
            Edit::Initiative(total) => self.set_initiative(at, *total)?,
            Edit::Away(away) => self.set_away(at, *away)?,
            Edit::Slots(level, _) if self[at].slots(*level).most == 0 => {
                return Err(Refusal::rule(&self[at].name, "has no slots of that level").into());
            }
            Edit::Slots(level, left) => self.change(at).set_slots_left(*level, *left),
            Edit::Uses(id, left) => {
                let pools = self[at].profile().pools.iter().map(|pool| pool.name.as_str());
                self[at]
                    .profile()
                    .pool(id)
                    .ok_or_else(|| Unknown::among("pool", id.as_str(), pools))?;
                self.change(at).set_uses_left(id, *left);
            }
            Edit::Attuned(item, on) => self.set_attuned(at, item, *on)?,
            Edit::HitDice(left) => self.set_hit_dice(at, *left)?,
            Edit::Counter(counter) => self.set_counter(at, counter)?,
            Edit::NoCounter(id) => self.remove_counter(at, id)?,
            Edit::Adjust(by) => self.adjust(at, *by)?,
            Edit::GmNote(note) => {
                self.validate(|check| check.text("note", note, limits::TEXT))?;
                self.change(at).note.clone_from(note);
            }
            Edit::Sheet(_) | Edit::Feature(..) | Edit::Subclass(_) | Edit::RolledHp(_)
                if let Some(old) = self[at].character() =>
            {
                let sheet = self.edited_sheet(at, old, edit)?;
                self.grow_into(at, sheet);
            }
            _ => {
                self.change(at).sheet = match &self[at].sheet {
                    Sheet::Character(old) => Sheet::Character(self.edited_sheet(at, old, edit)?),
                    Sheet::Creature(old) => Sheet::Creature(self.edited_block(at, old, edit)?),
                };
            }
        }
        Ok(())
    }

    fn amount(&self, field: &str, amount: i32) -> Done<i32> {
        self.validate(|check| check.within(field, amount, 0..=limits::AMOUNT))?;
        Ok(amount)
    }

    /// This is neither damage nor healing, so it forces no save.
    fn set_hp(&mut self, at: At, hp: i32) -> Done {
        match (self[at].life, hp) {
            (Life::Up { .. }, 0) => self.fall(at)?,
            (_, 0) => {}
            (Life::Up { .. }, _) => self.set_life(at, Life::with_hp(hp.min(self[at].max_hp()))),
            (life, _) => self.rise(at, hp, life.is_dead() && self[at].death_saves)?,
        }
        Ok(())
    }

    fn set_hit_dice(&mut self, at: At, left: u16) -> Done {
        let dice: Vec<_> = self[at].hit_dice().collect();
        let most: u16 = dice.iter().map(|(_, dice)| dice.most).sum();
        if left > most {
            return Err(Refusal::rule(&self[at].name, "does not have that many hit dice").into());
        }
        let now: u16 = dice.iter().map(|(_, dice)| dice.left).sum();
        let (mut regained, mut lost) = (left.saturating_sub(now), now.saturating_sub(left));
        let spent = &mut self.change(at).spent.hit_dice;
        for (sides, dice) in dice {
            let (more, fewer) = (regained.min(dice.most - dice.left), lost.min(dice.left));
            (regained, lost) = (regained - more, lost - fewer);
            spent.insert(sides, (dice.most - dice.left - more + fewer) as u8);
        }
        spent.retain(|_, count| *count > 0);
        Ok(())
    }

    fn set_counter(&mut self, at: At, counter: &Pool) -> Done {
        self.validate(|check| {
            check.counter(counter);
            check.list("counters", self[at].counters.len() + 1);
        })?;
        let id = Id::new(&counter.name);
        let is_taken = self[at].profile().pool(&id).is_some()
            || self[at].profile().moves.iter().any(|it| it.id == id);
        match self[at].counters.iter().position(|held| id.is_of(&held.name)) {
            Some(index) => self.change(at).counters[index] = counter.clone(),
            None if is_taken => {
                return Err(Refusal::rule(
                    &counter.name,
                    "is the name of an action or a pool already",
                )
                .into());
            }
            None => self.change(at).counters.push(counter.clone()),
        }
        Ok(())
    }

    fn remove_counter(&mut self, at: At, id: &Id) -> Done {
        let names = || self[at].counters.iter().map(|counter| counter.name.as_str());
        let index = names().position(|name| id.is_of(name));
        let index = index.ok_or_else(|| Unknown::among("counter", id.as_str(), names()))?;
        self.change(at).counters.remove(index);
        if self[at].profile().pool(id).is_none() {
            self.change(at).spent.pools.remove(id);
        }
        Ok(())
    }

    fn set_policy(&mut self, at: At, id: &Id, policy: Policy) -> Done {
        match policy {
            Policy::Ask => self.change(at).policies.remove(id),
            _ => self.change(at).policies.insert(id.clone(), policy),
        };
        self.validate(|check| check.list("reactions that are set", self[at].policies.len()))
    }

    fn edited_block(&self, at: At, old: &Creature, edit: &Edit) -> Done<Arc<Creature>> {
        let mut block = old.clone();
        let is_adjusted = !old.adjusted.is_empty();
        match edit {
            // What is printed stays known.
            Edit::MaxHp(hp) if is_adjusted => {
                (block.hp, block.adjusted.hp) = (*hp, hp.saturating_sub(old.printed_hp()))
            }
            Edit::BaseAc(ac) if is_adjusted => {
                (block.ac, block.adjusted.ac) = (*ac, ac.saturating_sub(old.printed_ac()))
            }
            Edit::MaxHp(hp) => block.hp = *hp,
            Edit::BaseAc(ac) => block.ac = *ac,
            Edit::Score(ability, score) => block.scores.get_or_insert_default()[*ability] = *score,
            Edit::Skills(skills) => {
                block.training.skills = *skills;
                block.skills.retain(|skill, _| skills.contains(*skill));
            }
            Edit::StatBlock(whole) => {
                block =
                    Creature { edition: whole.edition.or(old.edition), ..Creature::clone(whole) }
            }
            Edit::Expertise(_) => {
                return Err(
                    Refusal::rule(&self[at].name, "is a creature, and has no expertise").into()
                );
            }
            _ => {
                return Err(Refusal::rule(
                    &self[at].name,
                    "is a creature, and has no character sheet",
                )
                .into());
            }
        }
        let block = Arc::new(block);
        self.validate_block(&block)?;
        Ok(block)
    }
}
