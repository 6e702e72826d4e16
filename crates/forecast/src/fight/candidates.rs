//! What a play would gain on each possible target, as the table stands.

use rollwright_rules::content::Rule;
use rollwright_rules::words::Condition;
use rollwright_rules::{Combatant, CombatantId, Table};
use smallvec::SmallVec;

use super::actor::Actor;
use crate::playbook::{
    HORIZON, MeantFor, Phase, Play, Playbook, Playbooks, Worth, is_away, is_gone, is_lulled,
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
        if !play.cures.is_empty() {
            return self.patients(play);
        }
        let (actor, front_only) = (self.actor, self.stops_at_the_front(play));
        let finishes = actor.tactics == Tactics::Ruthless && self.any_foe(|_, book| book.heals);
        let user = self.table.combatant(actor.id).filter(|_| play.meant_for == MeantFor::Foes);
        // What has already given its user a weapon or a zone gives no second one.
        let is_spent = !play.is_granted && user.is_some_and(|user| bears(user, play));
        let charmed = user.filter(|user| user.conditions().contains(Condition::Charmed));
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
            if !is_candidate
                || (front_only && !theirs.in_front)
                || (is_away(self.table, it) || is_too_strong())
                || charmed.is_some_and(|user| is_charmed_by(user, it))
            {
                continue;
            }
            let (now, mut later) = (gain_now(play, worth, it, theirs.threat), 0.0);
            // A summons may be gone at any moment, so nobody concentrates for its sake alone.
            let is_wasted = || {
                play.concentration
                    && (play.meant_for, play.reach) == (MeantFor::Allies, 1)
                    && it.bond.is_some()
            };
            if worth.lasting > 0.0 && !is_spent && it.can_act() && !bears(it, play) && !is_wasted()
            {
                let (dealt, mut left) = *pace.get_or_insert_with(|| self.pace());
                if play.meant_for == MeantFor::Foes {
                    left = left.min(it.hp() as f32 / FOCUS);
                }
                later =
                    self.each_round(play, it, kind) * worth.rounds.min(left / dealt).min(HORIZON);
            }
            if now + later > 0.0 {
                candidates.push(candidate(play, it, theirs.threat, now, later));
            }
        }
        candidates
    }

    /// The weakest foe within reach whom a play was found to do no damage.
    pub(super) fn proof_against(&self, play: &Play) -> Option<CombatantId> {
        let fits = |(it, kind): &(&Combatant, usize)| {
            (it.side != self.actor.side && it.life.is_up() && play.worth[*kind].damage == 0.0)
                && (self.is_within_reach(it) && !is_lulled(it))
        };
        self.everyone().filter(fits).min_by_key(|(it, _)| it.hp()).map(|(it, _)| it.id)
    }

    /// Bringing an ally round wins back two rounds of its threat.
    fn patients(&self, play: &Play) -> SmallVec<[Candidate; 8]> {
        let all = self.table.combatants().iter().enumerate();
        let helpless = all.filter(|(_, it)| it.side == self.actor.side && !it.can_act());
        let patient = |(at, it): (usize, &Combatant)| {
            let gain = 2.0 * self.books.books[self.books.kind(at, it)].threat;
            play.ailment(it).map(|_| Candidate { id: it.id, hp: it.hp(), gain, rank: gain })
        };
        helpless.filter_map(patient).collect()
    }

    /// What a lasting effect gains in each round. A new form is set against what its bearer could
    /// still do in the old one.
    #[inline]
    fn each_round(&self, play: &Play, target: &Combatant, kind: usize) -> f32 {
        let prowess = |kind: usize| self.books.books[kind].prowess(target);
        match play.forms.iter().find(|form| form.of == kind) {
            Some(form) => prowess(form.becomes) - prowess(kind) + form.cushion(target),
            None if play.shape.shields && !play.shape.harms && target.temp_hp.amount > 0 => 0.0,
            None => play.worth[kind].lasting,
        }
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
        let is_inside = || self.table.combatant(self.actor.id).is_some_and(Combatant::is_apart);
        match play.meant_for {
            _ if !play.melee || is_inside() => false,
            MeantFor::Foes if pushes_past => false,
            MeantFor::Foes => {
                self.any_foe(|it, book| book.in_front && !is_lulled(it) && self.is_within_reach(it))
            }
            MeantFor::Allies | MeantFor::Own => self.actor.book.in_front,
        }
    }

    /// Whether a foe can hold the actor back. One that is swallowed cannot, nor can its charmer.
    fn is_within_reach(&self, foe: &Combatant) -> bool {
        let is_charmer = |user: &Combatant| is_charmed_by(user, foe);
        !is_away(self.table, foe)
            && !foe.is_apart()
            && !self.table.combatant(self.actor.id).is_some_and(is_charmer)
    }

    /// The damage that its side deals in a round, and the hit points that its foes have left.
    fn pace(&self) -> (f32, f32) {
        let (mut dealt, mut left) = (0.1, 0.0);
        for (it, kind) in
            self.everyone().filter(|(it, _)| it.life.is_up() && !is_gone(self.table, it))
        {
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
    target.chips.iter().any(|chip| chip.origin == play.origin)
}

/// The charmed do their charmer no harm.
fn is_charmed_by(user: &Combatant, foe: &Combatant) -> bool {
    user.chips.iter().any(|chip| {
        chip.source == Some(foe.id)
            && !chip.suspended
            && chip.effect.conditions.contains(&Condition::Charmed)
    })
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
        _ if worth.healing == 0.0 || target.follows(Rule::NoHealing) => 0.0,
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
