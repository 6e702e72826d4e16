//! Choosing a play and its targets.

use rollwright_rules::content::Rule;
use rollwright_rules::words::Side;
use rollwright_rules::{Combatant, CombatantId, preview};
use smallvec::SmallVec;

use super::actor::Actor;
use super::arena::Arena;
use super::candidates::{Battlefield, Candidate};
use crate::playbook::{MeantFor, Phase, Play, is_away};
use crate::tactics::Tactics;

pub(super) type Targets = SmallVec<[CombatantId; 4]>;

/// A play with its targets, and the hit points that it is expected to gain.
pub(super) struct Choice<'a> {
    pub(super) play: &'a Play,
    pub(super) gain: f32,
    pub(super) targets: Targets,
}

impl<'a> Arena<'a> {
    /// The best of a phase's plays that `fits` admits, if any gains more than it spends.
    #[inline]
    pub(super) fn best(
        &mut self,
        actor: Actor<'a>,
        phase: Phase,
        fits: impl Fn(&Play) -> bool,
    ) -> Option<Choice<'a>> {
        let (mut best, mut to_beat) = (None, 0.0);
        for play in actor.book.menu(phase) {
            if play.ceiling <= to_beat {
                break;
            }
            let price = self.price(actor, play);
            if play.ceiling - price > to_beat && fits(play) && self.can_make(actor, play) {
                let choice = self.choose_targets(actor, play);
                if choice.gain - price > to_beat {
                    to_beat = choice.gain - price;
                    best = Some(Choice { gain: to_beat, ..choice });
                }
            }
        }
        best
    }

    /// What a play has to gain to be worth what it spends.
    pub(super) fn price(&self, actor: Actor<'_>, play: &Play) -> f32 {
        let danger = (actor.side == Side::Party).then_some(self.playbooks.danger);
        if play.price > 0.0 { play.price * actor.tactics.thrift(danger) } else { 0.0 }
    }

    /// Nobody gives up a spell that is still at work in order to concentrate on another.
    pub(super) fn can_make(&self, actor: Actor<'_>, play: &Play) -> bool {
        self.table.combatant(actor.id).is_some_and(|user| {
            let is_busy = || user.concentration.is_some() && !self.table.concentrates_in_vain(user);
            play.is_affordable(user)
                && !(play.spell.is_some() && user.follows(Rule::NoSpells))
                && !(play.concentration && is_busy())
        })
    }

    /// Any standing foe. A few blind draws mostly find one, and are quicker than a count.
    #[inline]
    pub(super) fn any_foe(&mut self, side: Side) -> Option<CombatantId> {
        let (all, is_foe) =
            (self.table.combatants(), |it: &&Combatant| (it.side != side) & it.life.is_up());
        let drawn = (0..12).filter_map(|_| all.get(self.host.below(all.len()))).find(is_foe);
        let foes = || all.iter().filter(is_foe);
        drawn.or_else(|| foes().nth(self.host.below(foes().count()))).map(|it| it.id)
    }

    /// Picks the targets of one play.
    pub(super) fn choose_targets(&mut self, actor: Actor<'a>, play: &'a Play) -> Choice<'a> {
        let mut candidates = Battlefield::of(&self.table, self.playbooks, actor).candidates(play);
        if play.conditional || candidates.iter().any(|it| self.is_screened(actor, it.id)) {
            candidates.retain(|candidate| self.works_on(actor, play, candidate.id));
        }
        if play.meant_for == MeantFor::Foes && actor.tactics != Tactics::Ruthless {
            candidates.iter_mut().for_each(|candidate| candidate.rank *= self.host.chance());
        }
        // Banishing every foe only puts the fight off.
        let banishes = play.worth.iter().any(|worth| worth.banishes);
        let room =
            if banishes { self.foes_at_hand(actor.side).saturating_sub(1) } else { usize::MAX };
        let mut choice = pick(play, &mut candidates, play.reach.min(room));
        if !choice.targets.is_empty() {
            choice.gain += play.rest + if self.is_first_round() { play.run_up } else { 0.0 };
        }
        choice
    }

    /// Whether something may keep the actor from seeing or reaching a target.
    #[inline]
    fn is_screened(&self, actor: Actor<'_>, target: CombatantId) -> bool {
        let pair = self.table.combatant(actor.id).zip(self.table.combatant(target));
        pair.is_some_and(|(user, it)| user.is_apart() || it.is_apart() || !user.sees(it))
    }

    fn works_on(&mut self, actor: Actor<'_>, play: &Play, target: CombatantId) -> bool {
        let command = &mut self.commands[play.number];
        play.point(command, actor.id, &[target]);
        preview(self.library, &self.table, command)
            .is_ok_and(|it| it.prospects.iter().all(|it| it.spared.is_none()))
    }

    /// How many of a side's foes stand within reach.
    pub(super) fn foes_at_hand(&self, side: Side) -> usize {
        let foes = self.table.combatants().iter().filter(|it| it.side != side);
        foes.filter(|it| it.life.is_up() && !is_away(it)).count()
    }

    pub(super) fn is_first_round(&self) -> bool {
        self.table.fight().is_some_and(|fight| fight.round == 1)
    }
}

/// The best marks that a play has room for.
fn pick<'a>(play: &'a Play, candidates: &mut [Candidate], room: usize) -> Choice<'a> {
    match play.hp_limit {
        Some(_) if play.reach > 1 => candidates.sort_by_key(|candidate| candidate.hp),
        _ if candidates.len() > room => candidates.sort_by(|a, b| b.rank.total_cmp(&a.rank)),
        _ => {}
    }
    let mut choice = Choice { play, gain: 0.0, targets: Targets::new() };
    let mut hp_left = play.hp_limit.unwrap_or(i32::MAX);
    for candidate in candidates.iter().take(room) {
        hp_left -= candidate.hp;
        if hp_left >= 0 {
            choice.gain += candidate.gain;
            choice.targets.push(candidate.id);
        }
    }

    choice
}
