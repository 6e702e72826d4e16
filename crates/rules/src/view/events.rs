//! Events without their secrets.
//!
//! Every pattern here names every field, so that a new event or field does not compile until
//! someone has decided what it tells. One that is told whole or not at all joins a group at the end
//! of `redact`.

use super::Viewer;
use super::veils::Veils;
use crate::command::{Command, Edit};
use crate::derived::{Breakdown, Defense, Test};
use crate::event::{
    Amount, Event, LifeChange, Outcome, Purpose, Spared, TestRoll, Unused, Who, Wound,
};
use crate::session::Played;
use crate::words::Name;

impl Viewer {
    /// Each event of a command as this viewer witnesses it, if it does.
    pub fn witness(&self, played: &Played) -> Vec<Option<Event>> {
        let mut events = self.events(&played.events);
        // The GM's dice for damage or healing may be meant for someone unseen.
        let is_roll = matches!(played.command, Command::Roll { .. });
        for event in events.iter_mut().filter(|_| !self.is_gm) {
            event.take_if(|event| {
                played.secret || (!is_roll && matches!(event, Event::Rolled { who: None, .. }))
            });
        }
        events
    }

    /// Each of some events that happened together, without its secrets, or `None` if it is one.
    ///
    /// They name no hidden combatant, nothing that one did, and no secret chip. The numbers of
    /// those whom the viewer does not [know](Self::knows) are absent or 0. For a whole command,
    /// which may itself be secret, use [`witness`](Self::witness).
    pub fn events(&self, events: &[Event]) -> Vec<Option<Event>> {
        if self.is_gm {
            return events.iter().cloned().map(Some).collect();
        }
        let used = |event: &Event| match event {
            Event::Cast { who, spell: name, .. }
            | Event::Used { who, action: name, .. }
            | Event::Drank { who, item: name, .. }
            | Event::Damaged { by: Some(who), cause: name, .. } => {
                (!self.knows(who)).then(|| name.clone())
            }
            Event::Tested { who, roll } => {
                let user =
                    if roll.purpose == Purpose::Attack { who } else { roll.other.as_ref()? };
                (!self.knows(user)).then(|| roll.about.clone())
            }
            _ => None,
        };
        let by_foes: Vec<_> = events.iter().filter_map(used).filter(|it| !it.is_empty()).collect();
        events.iter().map(|event| self.redact(event.clone(), &by_foes)).collect()
    }

    /// `by_foes` names the actions whose dice and bonuses are secret.
    fn redact(&self, mut event: Event, by_foes: &[Name]) -> Option<Event> {
        if event.who().is_some_and(|who| !self.sees(who)) {
            return None;
        }
        let is_known = event.who().is_none_or(|who| self.knows(who));
        let if_known = is_known.then_some(());
        let veils = event.who().map(|who| Veils::of(self, who)).unwrap_or_default();
        let gift = |cause: &mut Name, amount: &mut Amount| {
            let is_secret = by_foes.contains(cause) | veils.cause(cause);
            if is_secret {
                only_total(amount)
            } else {
                veils.amount(amount)
            }
            is_secret
        };
        let subject = match &mut event {
            Event::Tested { who, roll } => {
                self.test(who, roll, &veils)?;
                Some(who)
            }
            Event::RolledFor { who, about, amount } => {
                if_known.filter(|()| !veils.cause(about))?;
                veils.amount(amount);
                Some(who)
            }
            Event::Cast { who, spell, level, ritual: _, targets } => {
                veils.action(spell);
                self.keep_seen(targets);
                *level = if is_known { *level } else { 0 };
                Some(who)
            }
            Event::Used { who, action, targets } => {
                veils.action(action);
                self.keep_seen(targets);
                Some(who)
            }
            Event::Drank { who, item: _, to } => {
                *to = self.seen(to)?;
                Some(who)
            }
            Event::Countered { who, spell: _, by } => {
                *by = self.seen(by).unwrap_or_else(Who::nobody);
                Some(who)
            }
            Event::Note { who, about, text: _, targets } => {
                let is_aimed = !targets.is_empty();
                self.keep_seen(targets);
                if_known.filter(|()| !veils.cause(about) && is_aimed != targets.is_empty())?;
                Some(who)
            }
            Event::Unaffected { who, by, why } => {
                veils.unaffected_by(by)?;
                match why {
                    _ if !is_known => *why = Spared::Secret,
                    Spared::Immune(name) | Spared::Blocked(name) => veils.label(name),
                    Spared::Unsuited
                    | Spared::Dead
                    | Spared::Living
                    | Spared::NotDying
                    | Spared::NoRoom
                    | Spared::TooStrong
                    | Spared::NothingToEnd
                    | Spared::Secret => {}
                }
                Some(who)
            }
            Event::Damaged { who, by, cause, wounds, taken, absorbed, overflow, hp } => {
                if veils.cause(cause) || by.as_ref().is_some_and(|by| !self.sees(by)) {
                    (*by, *cause) = (None, "something unseen".into());
                }
                let dealer = by.as_ref().filter(|by| self.knows(*by)).map(|by| Veils::of(self, by));
                for Wound { kind: _, amount, reduced: _, defense: _, taken: _ } in &mut *wounds {
                    match &dealer {
                        Some(dealer) => [dealer, &veils].iter().for_each(|it| it.amount(amount)),
                        None => only_total(amount),
                    }
                }
                if !is_known {
                    wounds.retain(|_| dealer.is_some());
                    wounds.iter_mut().for_each(as_dealt);
                    (*taken, *absorbed, *overflow, *hp) = (0, 0, None, (*hp).min(1));
                }
                self.keep_if_seen(by);
                Some(who)
            }
            Event::Healed { who, cause, amount, extras, gained, hp } => {
                if gift(cause, amount) || !is_known {
                    *extras = Breakdown::default();
                }
                veils.parts(extras);
                if !is_known {
                    only_total(amount);
                    (*cause, amount.total, *gained, *hp) = Default::default();
                }
                Some(who)
            }
            Event::TempHp { who, cause, amount, has: _ } => {
                if_known?;
                gift(cause, amount);
                Some(who)
            }
            Event::Life { who, change } => {
                match change {
                    LifeChange::Tracker(..) => if_known?,
                    LifeChange::Wakes(hp)
                    | LifeChange::Revives(hp)
                    | LifeChange::SurvivesWith(hp) => {
                        *hp = if is_known { *hp } else { 0 };
                    }
                    LifeChange::Falls
                    | LifeChange::Stabilizes
                    | LifeChange::Survives
                    | LifeChange::Defeated
                    | LifeChange::Dies(_) => {}
                }
                Some(who)
            }
            Event::ChipGained { who, chip, origin, rounds, until: _, turn_of, rest: _, weapon } => {
                weapon.take_if(|_| !is_known);
                self.keep_if_seen(turn_of);
                if veils.chip(chip)? {
                    *origin = Name::default();
                }
                rounds.take_if(|_| !is_known);
                Some(who)
            }
            Event::Tallied { who, chip, name: _, count: _ } => {
                (!veils.chip(chip)?).then_some(())?;
                Some(who)
            }
            Event::ChipEnded { who, chip, why: _ }
            | Event::ChipSuspended { who, chip, suspended: _ } => {
                veils.chip(chip)?;
                Some(who)
            }
            Event::Concentrates { who, spell: name }
            | Event::Recharge { who, action: name, face: _, needs: _ } => {
                if_known.filter(|()| !veils.cause(name))?;
                Some(who)
            }
            Event::ConcentrationEnded { who, spell, why: _ } => {
                (!veils.cause(spell)).then_some(())?;
                Some(who)
            }
            Event::Moved { who, other, after, next_round: _ } => {
                *after &= self.sees(&*other);
                *other = self.seen(other).unwrap_or_else(Who::nobody);
                Some(who)
            }
            Event::TurnSkipped { who, why } | Event::HeldBack { who, why } => {
                veils.label(why);
                Some(who)
            }
            Event::Joined { who, summoner } => {
                self.keep_if_seen(summoner);
                Some(who)
            }
            Event::FightStarted { order } => {
                // A foe's total gives away its bonus.
                let place = |(who, total): &(Who, i32)| {
                    Some((self.seen(who)?, if self.knows(who) { *total } else { 0 }))
                };
                *order = order.iter().filter_map(place).collect();
                None
            }
            Event::Rolled { who, rolled: _ } => if_known.map(|()| who.as_mut())?,

            Event::Coins { who, gained: _, paid: _, left: _ } => if_known.map(|()| who.as_mut())?,
            Event::AppRolled { who, about, faces: _ } => {
                if_known.filter(|()| !veils.cause(about))?;
                Some(who.as_mut()?)
            }
            Event::Unused { who, what } => {
                // A called save may be that of someone unseen.
                what.retain(|unused| !matches!(unused, Unused::Save(..)));
                if_known.filter(|()| !what.is_empty())?;
                Some(who.as_mut()?)
            }

            // For the GM alone.
            Event::Edited { who: _, edit: Edit::GmNote(_), was: _ }
            | Event::GroupTested { succeeded: _, of: _, succeeds: _ }
            | Event::Untyped { who: _ }
            | Event::Differs { who: _, before: _, after: _ }
            | Event::EntrySaved { kind: _, name: _, replaced: _, was: _ }
            | Event::EntryDeleted { kind: _, name: _, restored: _ }
            | Event::Outdated { entry: _, holders: _ }
            | Event::Updated { who: _, entry: _ }
            | Event::EntriesImported { count: _, replaced: _ } => return None,

            // For whoever sees the subject.
            Event::Left { who }
            | Event::Edited { who, edit: Edit::Hidden(false), was: _ }
            | Event::Transformed { who, form: _ }
            | Event::TurnStarted { who, lair: _ }
            | Event::TurnResumed { who, lair: _ } => Some(who),

            // A player's notes are for that player.
            Event::Edited { who, edit, was } => {
                if_known.filter(|()| !matches!(edit, Edit::Notes(_)) || self.controls(who.id))?;
                let now = if let Edit::Sheet(sheet) = edit { Some(sheet) } else { None };
                now.into_iter().chain(was).for_each(|sheet| self.keep_notes(who.id, sheet));
                Some(who)
            }

            // For whoever knows the subject.
            Event::LevelledUp { who, class: _, level: _, hp: _ }
            | Event::GainedXp { who, xp: _, total: _ }
            | Event::Items { who, item: _, change: _, left: _ }
            | Event::Equipped { who, item: _, slot: _ }
            | Event::NotAttuned { who, item: _ }
            | Event::NoAmmunition { who, ammunition: _ }
            | Event::Exhaustion { who, level: _, costs: _ }
            | Event::Restored { who, pool: _, amount: _ }
            | Event::Charges { who, pool: _, left: _, most: _ }
            | Event::Rested { who, hp: _, hit_dice: _, slots: _, pools: _ }
            | Event::GainsNothing { who } => Some(if_known.map(|()| who)?),

            // For everyone.
            Event::RuleSet { rule: _, on: _ }
            | Event::EditionSet { edition: _ }
            | Event::Stashed { item: _, change: _, left: _ }
            | Event::RoundStarted { round: _ }
            | Event::FightEnded { rounds: _ }
            | Event::TimePassed { rounds: _ }
            | Event::Rest { long: _ } => None,
        };
        if let Some(who) = subject {
            who.veils.clear();
        }
        Some(event)
    }

    /// `None` for an attack on someone unseen, and for a foe's roll that has no outcome.
    fn test(&self, who: &Who, roll: &mut TestRoll, own: &Veils) -> Option<()> {
        let TestRoll {
            purpose,
            about,
            other,
            test,
            d20s,
            riders,
            adjusted,
            overruled,
            natural,
            total,
            dc,
            outcome,
            called,
        } = roll;
        let theirs = other.as_ref().map(|other| Veils::of(self, other)).unwrap_or_default();
        let is_unseen = other.as_ref().is_some_and(|other| !self.sees(other));
        self.keep_if_seen(other);
        match purpose {
            Purpose::Attack if is_unseen => return None,
            Purpose::Attack | Purpose::Concentration => own.action(about),
            // A repeated save is named after its chip.
            Purpose::Save(_) if own.covers(about) => (*about, *other) = Default::default(),
            _ if is_unseen => *about = Name::default(),
            _ => own.action(about),
        }
        // A save with nobody behind it is against a chip, whose DC may be a foe's.
        let is_public = matches!(purpose, Purpose::DeathSave | Purpose::Concentration);
        dc.take_if(|_| !is_public && other.as_ref().is_none_or(|other| !self.knows(other)));
        if !self.knows(who) {
            (*test, *d20s, *riders, *adjusted) = Default::default();
            (*overruled, *natural, *total, *dc, *called) = Default::default();
            return (*outcome != Outcome::None).then_some(());
        }

        let Test {
            bonus,
            riders,
            slants,
            fails,
            succeeds,
            min_total: _,
            bars_advantage: _,
            mode: _,
            picked: _,
            min_roll: _,
            set_d20: _,
            rerolls_ones: _,
            rerolls_up_to: _,
            crit_on: _,
            pulls: _,
            spends: _,
        } = test;
        for slant in slants {
            if slant.on_target { &theirs } else { own }.label(&mut slant.name);
        }
        for veils in [own, &theirs] {
            [&mut *bonus, adjusted].into_iter().chain(dc.as_mut()).for_each(|it| veils.parts(it));
            riders.iter_mut().for_each(|rider| veils.label(&mut rider.name));
            [&mut *fails, succeeds, overruled]
                .into_iter()
                .flatten()
                .for_each(|name| veils.label(name));
        }
        Some(())
    }

    /// Someone whom this viewer sees, without the names behind their veils.
    pub(super) fn seen(&self, who: &Who) -> Option<Who> {
        self.sees(who).then(|| who.clone().behind(Vec::new()))
    }

    pub(super) fn keep_if_seen(&self, who: &mut Option<Who>) {
        *who = who.as_ref().and_then(|who| self.seen(who));
    }

    pub(super) fn keep_seen(&self, all: &mut Vec<Who>) {
        *all = all.iter().filter_map(|who| self.seen(who)).collect();
    }
}

fn only_total(Amount { faces, bonus, extras, total: _, called }: &mut Amount) {
    (*faces, *bonus, *extras, *called) = Default::default();
}

/// What was dealt, halved as for a save, and not what a foe's resistances made of that.
fn as_dealt(Wound { kind: _, amount, reduced, defense, taken }: &mut Wound) {
    *defense = Defense { halved: defense.halved, ..Defense::default() };
    (*reduced, *taken) = (0, defense.apply(amount.total));
}
