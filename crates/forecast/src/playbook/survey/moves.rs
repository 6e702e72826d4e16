//! The plays that an attack or another action gives.

use rollwright_rules::content::{Action, Clause, Cost, Due, Tag};
use rollwright_rules::words::{Id, Property, Slot};
use rollwright_rules::{Command, Move, Options};

use super::{Source, Survey};
use crate::playbook::play::{MeantFor, Need, Phase, Play};
use crate::playbook::shape::Shape;

/// The most of one action's options that are tried.
const MOST_CHOICES: usize = 8;

impl Survey<'_> {
    /// One play for each of an action's options. Those of a zone are not its holder's to pick.
    pub(super) fn with_choices(&self, it: &Move) -> Vec<Play> {
        let Some(first) = self.of_move(it, false) else { return Vec::new() };
        let is_picked = !matches!(first.phase, Phase::Zone | Phase::Death | Phase::Metamagic);
        let is_picked = is_picked && first.cures.is_empty();
        let choices = it.action().choices.iter().take(MOST_CHOICES).skip(1).filter(|_| is_picked);
        let other = |choice: &Id| {
            let mut play = first.clone();
            play.command.options_mut()?.choice = Some(choice.clone());
            Some(play)
        };
        let others: Vec<_> = choices.filter_map(other).collect();
        [first].into_iter().chain(others).collect()
    }

    /// An attack, and the same with each box that its user may choose to tick.
    pub(super) fn with_ticks(&self, play: Play, ticks: &[Id]) -> Vec<Play> {
        let ticked = |tick: &Id| {
            let mut play = Play { ticks: vec![tick.clone()], ..play.clone() };
            let reads =
                |trigger: &&Move| trigger.action().when.0.contains(&Clause::Tick(tick.clone()));
            for rider in self.user.profile().triggers.iter().filter(reads).map(Move::action) {
                play.shape.lingers |= Shape::of(&rider.steps, 0).lingers;
                let spent = rider.spend.as_ref().and_then(|it| Some((it.pool.clone()?, it.amount)));
                if let Some((pool, amount)) = spent {
                    play.needs.push(Need::Pool(pool, amount.unwrap_or(1)));
                    play.price = 1.0;
                }
            }
            play
        };
        let is_attack = matches!(play.command, Command::Attack { .. });
        let others: Vec<_> = ticks.iter().filter(|_| is_attack).map(ticked).collect();
        [play].into_iter().chain(others).collect()
    }

    pub(super) fn of_move(&self, it: &Move, off_hand: bool) -> Option<Play> {
        let (action, who, mut options) = (it.action(), self.user.id, Options::default());
        let chip = self.user.chips.iter().find(|chip| Some(chip.id) == it.chip);
        let mut needs = Vec::new();
        match chip {
            Some(chip) => needs.push(Need::Chip(chip.origin.clone())),
            None if action.is_limited() => needs.push(Need::Pool(it.id.clone(), 1)),
            None => {}
        }
        let shape = Shape {
            guarded: !action.when.is_empty() || action.holds > 0,
            ..self.shape(&action.steps, 0)
        };
        if let Some(spend) = &action.spend {
            let pool = spend.pool.clone()?;
            let half = (self.user.uses(&pool).left / 2).min(spend.at_most.unwrap_or(u16::MAX));
            options.amount = spend.any.then_some(if shape.awaits_spell { 1 } else { half.max(1) });
            needs.push(Need::Pool(pool, options.amount.or(spend.amount).unwrap_or(1)));
        }
        options.off_hand = off_hand;
        options.two_handed = self.user.inventory.in_slot(Slot::OffHand).is_none()
            && it.arms.as_ref().is_some_and(|arms| arms.properties.contains(Property::Versatile));
        let command = if it.is_attack() && action.targets.is_none() && action.area.is_empty() {
            Command::Attack { who, target: who, weapon: it.id.clone(), options }
        } else {
            Command::Use { who, action: it.id.clone(), targets: Vec::new(), options }
        };
        // A zone's action has the area of the spell that left it.
        let mut spells = self.user.profile().spells.iter().map(|known| &known.spell);
        let origin = spells.find(|spell| chip.is_some_and(|chip| chip.origin == spell.name));
        let area = origin.filter(|_| action.area.is_empty()).map_or(&action.area, |it| &it.area);
        let (cost, affects) = (if off_hand { Cost::Bonus } else { it.cost }, &action.affects);
        let source =
            Source { name: &it.name, command, cost, shape, area, affects: affects.as_deref() };
        let mut play = self.play(source)?;
        if cost == Cost::Free {
            play.phase = free_phase(action, &play)?;
            // A free blow whose target the GM has to allow is one at a second foe.
            play.goes_elsewhere = (play.phase, play.meant_for) == (Phase::Closing, MeantFor::Foes)
                && play.reach == 1
                && (shape.has_note || chip.is_some_and(|chip| chip.effect.until.is_some()));
            play.melee |= play.meant_for == MeantFor::Allies || action.due == Some(Due::OwnTurn);
        }
        for used in self.used_by(&action.steps) {
            play.through.push(used.name.clone());
            play.conditional |= !used.action().when.is_empty();
        }
        play.price = f32::from(needs.iter().any(|need| self.is_gone_for_good(need)));
        if play.meant_for == MeantFor::Allies && cost != Cost::Free {
            play.cure(&action.steps, &action.choices);
        }
        if let Some(chip) = chip {
            (play.origin, play.is_granted) = (chip.origin.clone(), true);
        }
        Some(Play { needs, concentration: action.concentration, ..play })
    }

    pub(super) fn off_hand(&self, it: &Move) -> Option<Play> {
        let arms = it.arms.as_ref().filter(|arms| arms.properties.contains(Property::Light))?;
        let is_held = self.user.inventory.in_slot(Slot::OffHand) == Some(&it.id);
        let mut play = self.of_move(it, true).filter(|_| is_held)?;
        if arms.mastery_tags(&[]).contains(Tag::Nicks)
            && self.table.edition().procedures().off_hand_needs_second_weapon
        {
            play.phase = Phase::Nick;
        }
        Some(play)
    }
}

/// When a free action is taken. One that nothing limits, such as an ooze's burn for whoever
/// touches it, waits on the GM's word and is never taken.
fn free_phase(action: &Action, play: &Play) -> Option<Phase> {
    let shape = play.shape;
    Some(match action.due {
        Some(Due::Death) => Phase::Death,
        Some(Due::OtherTurn) => Phase::Zone,
        Some(_) => Phase::Closing,
        None if action.passive => return None,
        None if shape.awaits_spell && action.spend.is_some() => Phase::Metamagic,
        None if shape.surges => Phase::Surge,
        None if play.meant_for == MeantFor::Foes && action.once_per_turn => Phase::Closing,
        None if play.meant_for == MeantFor::Foes || shape.heals => return None,
        None if shape.shields && !action.is_limited() && action.spend.is_none() => return None,
        None => play.phase,
    })
}
