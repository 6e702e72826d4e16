//! What a play would gain on each possible target, as the table stands.

use rollwright_rules::{Combatant, CombatantId, Table};
use smallvec::SmallVec;

use super::actor::Actor;
use crate::playbook::{
    HORIZON, MeantFor, Phase, Play, Playbook, Playbooks, Worth, is_away, is_lulled,
};
use crate::tactics::Tactics;

/// One foe draws about this share of its enemies' damage.
const FOCUS: f32 = 1.0 / 6.0;

/// A possible target.
pub(super) struct Candidate {
    pub(super) id: CombatantId,
    pub(super) hp: i32,
    pub(super) gain: f32,
    /// How much it is preferred.
    pub(super) rank: f32,
}

/// The table as one combatant sees it.
pub(super) struct Battlefield<'a> {
    table: &'a Table,
    books: &'a Playbooks,
    actor: Actor<'a>,
}

impl<'a> Battlefield<'a> {
    pub(super) fn of(table: &'a Table, books: &'a Playbooks, actor: Actor<'a>) -> Self {
        Self { table, books, actor }
    }

    /// Everyone on whom a play would gain anything.
    #[inline]
    pub(super) fn candidates(&self, play: &Play) -> SmallVec<[Candidate; 8]> {
        let (actor, front_only) = (self.actor, self.stops_at_the_front(play));
        let finishes = actor.tactics == Tactics::Ruthless && self.any_foe(|_, book| book.heals);
        // What has already given its user a weapon or a zone gives no second one.
        let is_spent = play.meant_for == MeantFor::Foes
            && self.table.combatant(actor.id).is_some_and(|user| bears(user, play));
        let (mut candidates, mut pace) = (SmallVec::new(), None);
        for (it, kind) in self.everyone() {
            let (theirs, worth) = (&self.books.books[kind], &play.worth[kind]);
            let is_candidate = match play.meant_for {
                MeantFor::Own => it.id == actor.id,
                MeantFor::Allies => it.side == actor.side && !it.life.is_dead(),
                MeantFor::Foes if it.side == actor.side => false,
                MeantFor::Foes => it.life.is_up() || (finishes && it.life.is_dying()),
            };
            let is_too_strong = || play.hp_limit.is_some_and(|most| it.hp() > most);
            if !is_candidate || (front_only && !theirs.in_front) || is_away(it) || is_too_strong() {
                continue;
            }
            let (now, mut later) = (gain_now(play, worth, it, theirs.threat), 0.0);
            if worth.lasting > 0.0 && !is_spent && it.can_act() && !bears(it, play) {
                let (dealt, mut left) = *pace.get_or_insert_with(|| self.pace());
                if play.meant_for == MeantFor::Foes {
                    left = left.min(it.hp() as f32 / FOCUS);
                }
                later = worth.lasting * worth.rounds.min(left / dealt).min(HORIZON);
            }
            if now + later > 0.0 {
                candidates.push(candidate(play, it, theirs.threat, now, later));
            }
        }
        candidates
    }

    fn everyone(&self) -> impl Iterator<Item = (&'a Combatant, usize)> {
        self.table.combatants().iter().enumerate().map(|(at, it)| (it, self.books.kind(at, it)))
    }

    fn any_foe(&self, is: impl Fn(&Combatant, &Playbook) -> bool) -> bool {
        self.everyone().any(|(it, kind)| {
            it.side != self.actor.side && it.life.is_up() && is(it, &self.books.books[kind])
        })
    }

    /// The ruthless push past the front rank to attack, but an aura stays where its holder stands.
    fn stops_at_the_front(&self, play: &Play) -> bool {
        let pushes_past = self.actor.tactics == Tactics::Ruthless && play.phase != Phase::Closing;
        match play.meant_for {
            _ if !play.melee => false,
            MeantFor::Foes if pushes_past => false,
            MeantFor::Foes => {
                self.any_foe(|it, book| book.in_front && !is_lulled(it) && !is_away(it))
            }
            MeantFor::Allies | MeantFor::Own => self.actor.book.in_front,
        }
    }

    /// The damage that its side deals in a round, and the hit points that its foes have left.
    fn pace(&self) -> (f32, f32) {
        let (mut dealt, mut left) = (0.1, 0.0);
        for (it, kind) in self.everyone().filter(|(it, _)| it.life.is_up()) {
            if it.side == self.actor.side {
                dealt += self.books.books[kind].threat;
            } else {
                left += it.hp() as f32;
            }
        }
        (dealt, left)
    }
}

/// Damage goes where it soonest ends a threat, and a foe that it would wake comes last.
#[inline]
fn candidate(play: &Play, target: &Combatant, threat: f32, now: f32, later: f32) -> Candidate {
    let gain = now + later;
    let (gain, rank) = match play.meant_for {
        MeantFor::Foes if is_lulled(target) => (gain / 4.0, gain / 1000.0),
        MeantFor::Foes if now > later => (gain, urgency(now, target, threat)),
        _ => (gain, gain),
    };
    Candidate { id: target.id, hp: target.hp(), gain, rank }
}

fn bears(target: &Combatant, play: &Play) -> bool {
    target.chips.iter().any(|chip| chip.origin == play.name)
}

/// Damage past a target's hit points is wasted, and a kill saves a round of its threat. Waking an
/// ally wins back two rounds of its threat; other healing is for someone close to dropping.
#[inline]
fn gain_now(play: &Play, worth: &Worth, target: &Combatant, threat: f32) -> f32 {
    let hp = (target.hp() + target.temp_hp.amount) as f32;
    match (play.meant_for, target.life.is_up()) {
        (MeantFor::Foes, true) => {
            let kills = worth.damage.powi(2) / (worth.damage.powi(2) + hp.powi(2));
            worth.damage.min(hp) + worth.slays * hp + kills.max(worth.slays) * threat
        }
        (MeantFor::Foes, false) => worth.damage.min(threat),
        _ if worth.healing == 0.0 => 0.0,
        (_, false) => 2.0 * threat + worth.healing.min(threat) / 2.0,
        (_, true) => {
            let (hp, most) = (target.hp(), target.max_hp());
            let is_cheap = play.phase != Phase::Action && play.spell.is_none();
            let share = match () {
                () if hp > most / 2 => 0.0,
                () if hp > most / 4 && !is_cheap => 0.25,
                () => 0.75,
            };
            share * worth.healing.min((most - hp) as f32)
        }
    }
}

/// How much of a foe's threat a gain takes out of the fight.
#[inline]
fn urgency(gain: f32, target: &Combatant, threat: f32) -> f32 {
    if target.life.is_up() { gain * threat / (target.hp() as f32 + threat) } else { threat / 2.0 }
}
