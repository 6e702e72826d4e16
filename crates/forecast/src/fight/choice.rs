//! Choosing a play and its targets.

use rollwright_rules::content::Rule;
use rollwright_rules::words::{Condition, Side};
use rollwright_rules::{Combatant, CombatantId, preview};
use smallvec::SmallVec;

use super::actor::Actor;
use super::arena::Arena;
use super::candidates::{Battlefield, Candidate};
use crate::playbook::{MeantFor, Phase, Play, is_away, is_gone};
use crate::tactics::Tactics;

/// How much the foe of a turn's last attack is preferred for the next. Any other gets 0 to 1.
const STAYING: f32 = 2.0;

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

    /// What the best bonus action attack would gain once the action has opened the way for it.
    pub(super) fn late_bonus(&self, actor: Actor<'a>) -> f32 {
        let field = Battlefield::of(&self.table, self.playbooks, actor);
        let plays = actor
            .book
            .menu(Phase::LateBonus)
            .filter(|it| !it.follows_up && self.can_make(actor, it));
        let gain = |play: &Play| {
            pick(play, &mut field.candidates(play), play.reach).gain - self.price(actor, play)
        };
        plays.map(gain).fold(0.0, f32::max)
    }

    /// What a play has to gain to be worth what it spends.
    pub(super) fn price(&self, actor: Actor<'_>, play: &Play) -> f32 {
        if play.price > 0.0 { play.price * self.thrift(actor) } else { 0.0 }
    }

    /// What one spell level or limited use has to gain.
    pub(super) fn thrift(&self, actor: Actor<'_>) -> f32 {
        actor.tactics.thrift((actor.side == Side::Party).then_some(self.danger))
    }

    /// However easy the fight looked, the party stops saving once one of its own is in trouble.
    pub(super) fn take_stock(&mut self) {
        let party = self
            .table
            .combatants()
            .iter()
            .filter(|it| it.side == Side::Party && it.character().is_some());
        let alarm = |it: &Combatant| match () {
            () if !it.life.is_up() || is_gone(&self.table, it) => 1.0,
            () if !it.can_act() || it.conditions().contains(Condition::Charmed) => 1.0,
            () if it.form.is_none() && it.is_bloodied() => 0.5,
            () => 0.0,
        };
        self.danger = party.map(alarm).fold(self.playbooks.danger, f32::max);
    }

    /// Nobody gives up a spell that is still at work in order to concentrate on another, or summons
    /// while it has summons.
    pub(super) fn can_make(&self, actor: Actor<'_>, play: &Play) -> bool {
        self.table.combatant(actor.id).is_some_and(|user| {
            let is_busy = || user.concentration.is_some() && !self.table.concentrates_in_vain(user);
            let follows = |it: &Combatant| {
                it.life.is_up() && it.bond.as_ref().is_some_and(|bond| bond.summoner == user.id)
            };
            play.is_affordable(user)
                && !(play.summons.is_some() && self.table.combatants().iter().any(follows))
                && !(play.spell.is_some() && user.follows(Rule::NoSpells))
                && !(play.concentration && is_busy())
        })
    }

    /// Any standing foe. A few blind draws mostly find one, and are quicker than a count.
    #[inline]
    pub(super) fn any_foe(&mut self, side: Side) -> Option<CombatantId> {
        let (table, all) = (&self.table, self.table.combatants());
        let is_foe = |it: &&Combatant| (it.side != side) & it.life.is_up() && !is_gone(table, it);
        let drawn = (0..12).filter_map(|_| all.get(self.host.below(all.len()))).find(is_foe);
        let foes = || all.iter().filter(is_foe);
        drawn.or_else(|| foes().nth(self.host.below(foes().count()))).map(|it| it.id)
    }

    /// Picks the targets of one play.
    pub(super) fn choose_targets(&mut self, actor: Actor<'a>, play: &'a Play) -> Choice<'a> {
        self.choose_up_to(actor, play, play.reach)
    }

    pub(super) fn choose_up_to(
        &mut self,
        actor: Actor<'a>,
        play: &'a Play,
        most: usize,
    ) -> Choice<'a> {
        let mut candidates = Battlefield::of(&self.table, self.playbooks, actor).candidates(play);
        if play.goes_elsewhere {
            candidates.retain(|candidate| Some(candidate.id) != self.last_target);
        }
        if play.conditional || candidates.iter().any(|it| self.is_screened(actor, it.id)) {
            candidates.retain(|candidate| self.works_on(actor, play, candidate.id));
        }
        if play.meant_for == MeantFor::Foes && actor.tactics != Tactics::Ruthless {
            for it in &mut candidates {
                it.rank *=
                    if Some(it.id) == self.last_target { STAYING } else { self.host.chance() };
            }
        }
        // Banishing every foe only puts the fight off.
        let banishes = play.worth.iter().any(|worth| worth.banishes);
        let room =
            if banishes { self.foes_at_hand(actor.side).saturating_sub(1) } else { usize::MAX };
        let mut choice = pick(play, &mut candidates, most.min(room));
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
        foes.filter(|it| it.life.is_up() && !is_away(&self.table, it)).count()
    }

    pub(super) fn is_first_round(&self) -> bool {
        self.table.fight().is_some_and(|fight| fight.round == 1)
    }
}

/// The best targets that a play has room for.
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
