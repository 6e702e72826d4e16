//! Scoring a play against the table as it stands, and picking its targets.

use rollwright_rules::content::Due;
use rollwright_rules::words::Side;
use rollwright_rules::{Combatant, CombatantId};
use smallvec::SmallVec;

use super::Arena;
use crate::playbook::{Aim, HORIZON, Play, Worth};
use crate::tactics::Tactics;

/// A play with its targets, and the hit points that it is expected to gain.
#[derive(Default)]
pub(super) struct Choice {
    pub(super) play: usize,
    pub(super) gain: f32,
    pub(super) targets: SmallVec<[CombatantId; 4]>,
}

/// Whose turn is being thought through.
#[derive(Clone, Copy)]
pub(super) struct Actor {
    pub(super) id: CombatantId,
    pub(super) kind: usize,
    pub(super) tactics: Tactics,
}

impl Arena<'_> {
    /// The best of the plays that `fits` admits, if any gains more than it spends.
    #[inline]
    pub(super) fn best(&mut self, actor: Actor, fits: impl Fn(&Play) -> bool) -> Option<Choice> {
        let mut best: Option<Choice> = None;
        for turn in 0..self.worthwhile[actor.kind].len() {
            let index = self.worthwhile[actor.kind][turn];
            let (play, user) =
                (&self.playbooks.books[actor.kind].plays[index], self.table.combatant(actor.id)?);
            let price = if play.price > 0.0 { play.price * actor.tactics.thrift() } else { 0.0 };
            let to_beat = best.as_ref().map_or(0.0, |best| best.gain);
            let busy = play.concentration
                && user.concentration.is_some()
                && !self.table.concentrates_in_vain(user);
            if !fits(play) || play.ceiling - price <= to_beat || busy || !play.is_affordable(user) {
                continue;
            }
            let mut choice = self.aim(actor, index);
            choice.gain -= price;
            if choice.gain > to_beat {
                best = Some(choice);
            }
        }
        best
    }

    /// Picks the targets of one play.
    pub(super) fn aim(&mut self, actor: Actor, index: usize) -> Choice {
        let (books, table) = (&self.playbooks, &self.table);
        let play = &books.books[actor.kind].plays[index];
        let Some(side) = table.combatant(actor.id).map(|user| user.side) else {
            return Choice::default();
        };
        let foes = || {
            table
                .combatants()
                .iter()
                .enumerate()
                .filter(|(_, it)| it.side != side && it.life.is_up())
        };
        let book = |index| &books.books[books.kind(table, index)];
        let held_back =
            (play.melee && actor.tactics == Tactics::Sensible) || play.due == Some(Due::OwnTurn);
        let front_only =
            held_back && play.aim == Aim::Foes && foes().any(|(index, _)| book(index).in_front);
        let finishes =
            actor.tactics == Tactics::Ruthless && foes().any(|(index, _)| book(index).heals);
        let lasts = play.worth.iter().any(|worth| worth.lasting > 0.0);
        let horizon = if lasts { self.horizon(side) } else { 0.0 };

        let mut ranked: SmallVec<[(f32, f32, CombatantId); 8]> = SmallVec::new();
        for (at, it) in table.combatants().iter().enumerate() {
            let is_mark = match play.aim {
                Aim::Own => it.id == actor.id,
                Aim::Allies => it.side == side && !it.life.is_dead(),
                Aim::Foes => {
                    it.side != side && (it.life.is_up() || (finishes && it.life.is_dying()))
                }
            };
            if !is_mark {
                continue;
            }
            let kind = books.kind(table, at);
            let theirs = &books.books[kind];
            if front_only && !theirs.in_front {
                continue;
            }
            let gain = gain(play, &play.worth[kind], it, theirs.threat, horizon);
            let rank = match (actor.tactics, play.aim) {
                (Tactics::Careless, _) => self.host.chance(),
                (_, Aim::Allies | Aim::Own) => gain,
                (Tactics::Sensible, _) => urgency(gain, it, theirs.threat) * self.host.chance(),
                (Tactics::Ruthless, _) => urgency(gain, it, theirs.threat),
            };
            if gain <= 0.0 && actor.tactics != Tactics::Careless {
                continue;
            }
            if ranked.len() < play.reach {
                ranked.push((rank, gain, it.id));
            } else if let Some(worst) =
                ranked.iter_mut().min_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 < rank)
            {
                *worst = (rank, gain, it.id);
            }
        }
        let mut choice = Choice { play: index, ..Choice::default() };
        for (_, gain, id) in ranked {
            choice.gain += gain;
            choice.targets.push(id);
        }
        choice
    }

    /// How many more rounds `side` needs to win, as far as a lasting effect is counted.
    fn horizon(&self, side: Side) -> f32 {
        let (mut dealt, mut left) = (0.1, 0.0);
        for (at, it) in self.table.combatants().iter().enumerate().filter(|(_, it)| it.life.is_up())
        {
            if it.side == side {
                dealt += self.playbooks.books[self.playbooks.kind(&self.table, at)].threat;
            } else {
                left += it.hp() as f32;
            }
        }
        (left / dealt).min(HORIZON)
    }
}

/// Damage past a target's hit points is wasted; waking an ally wins back two rounds of its threat;
/// other healing is for someone close to dropping.
#[inline]
fn gain(play: &Play, worth: &Worth, target: &Combatant, threat: f32, horizon: f32) -> f32 {
    let up = target.life.is_up();
    let mut gain =
        worth.damage.min(if up { (target.hp() + target.temp_hp.amount) as f32 } else { threat });
    if worth.lasting > 0.0
        && target.can_act()
        && !target.chips.iter().any(|chip| chip.origin == play.name)
    {
        gain += worth.lasting * worth.rounds.min(horizon);
    }
    if worth.healing > 0.0 && !up {
        gain += 2.0 * threat + worth.healing.min(threat);
    } else if worth.healing > 0.0 && target.is_bloodied() {
        let share = if play.is_action() && target.hp() > target.max_hp() / 4 { 0.25 } else { 0.75 };
        gain += share * worth.healing.min((target.max_hp() - target.hp()) as f32);
    }
    gain
}

/// How much of a foe's threat a gain takes out of the fight.
#[inline]
fn urgency(gain: f32, target: &Combatant, threat: f32) -> f32 {
    if target.life.is_up() { gain * threat / target.hp() as f32 } else { threat / 2.0 }
}
