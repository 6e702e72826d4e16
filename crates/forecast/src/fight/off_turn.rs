//! What happens outside a combatant's own turn: zones, death bursts and legendary actions.

use rollwright_rules::content::Cost;
use rollwright_rules::words::Side;
use rollwright_rules::{Combatant, CombatantId};

use super::actor::Actor;
use super::arena::Arena;
use super::choice::{Choice, Targets};
use crate::playbook::{Phase, Play, is_away, is_gone};

impl<'a> Arena<'a> {
    /// The phases that are played here.
    pub(super) const OFF_TURN: [Phase; 3] = [Phase::Zone, Phase::Death, Phase::Legendary];

    /// Starts a turn inside whichever of the foes' zones and auras reach that far.
    pub(super) fn suffer_zones(&mut self, victim: Actor<'a>) {
        let is_foe = |it: &Combatant| it.side != victim.side && !it.life.is_dead();
        self.each_with(Phase::Zone, is_foe, |arena, actor| {
            for zone in actor.book.menu(Phase::Zone) {
                if arena.can_make(actor, zone)
                    && arena.near(actor.side, zone).contains(&victim.id)
                    && arena.table.combatant(actor.id).is_some_and(|it| !is_gone(&arena.table, it))
                {
                    arena.play(actor, zone, &[victim.id]);
                }
            }
        });
    }

    /// What follows anyone's turn: death bursts, then legendary actions.
    pub(super) fn after_turn(&mut self, ended: CombatantId) {
        let is_dead = |it: &Combatant| it.life.is_dead();
        self.each_with(Phase::Death, is_dead, |arena, actor| {
            if !arena.burst.contains(&actor.id) {
                arena.burst.push(actor.id);
                for burst in actor.book.menu(Phase::Death) {
                    arena.play(actor, burst, &arena.near(actor.side, burst));
                }
            }
        });
        let may_act = |it: &Combatant| it.id != ended && it.can_act() && it.legendary_left() > 0;
        self.each_with(Phase::Legendary, may_act, |arena, actor| {
            let left = arena.table.combatant(actor.id).map_or(0, Combatant::legendary_left);
            let fits = |play: &Play| matches!(play.cost, Cost::Legendary(count) if count <= left);
            arena.play_best(actor, Phase::Legendary, fits);
        });
    }

    /// A lair does not do the same thing two rounds running.
    pub(super) fn take_lair_turn(&mut self, actor: Actor<'a>) -> Option<()> {
        let last = self.last_in_lair.extract_if(.., |(id, _)| *id == actor.id).next();
        let is_new = |play: &Play| last.as_ref().is_none_or(|(_, name)| *name != play.name);
        let Choice { play, targets, .. } = self.best(actor, Phase::Lair, is_new)?;
        self.play(actor, play, &targets)
            .then(|| self.last_in_lair.push((actor.id, play.name.clone())))
    }

    /// The foes of a side that an area beside it catches: of the front rank, if any stands.
    fn near(&self, side: Side, area: &Play) -> Targets {
        let is_foe =
            |it: &Combatant| it.side != side && it.life.is_up() && !is_away(&self.table, it);
        let foes = || self.everyone().filter(|(it, _)| is_foe(it));
        let has_front = foes().any(|(_, it)| it.book.in_front);
        let rank = foes().filter(|(_, it)| it.book.in_front == has_front);
        rank.map(|(it, _)| it.id).take(area.reach).collect()
    }

    /// Calls `visit` on everyone who has a play in a phase, and whom `is_due` picks.
    fn each_with(
        &mut self,
        phase: Phase,
        is_due: impl Fn(&Combatant) -> bool,
        visit: impl Fn(&mut Self, Actor<'a>),
    ) {
        for at in 0..self.table.combatants().len() {
            let Some(it) = self.table.combatants().get(at) else { break };
            let actor = self.actor(at, it);
            if actor.book.menu(phase).len() > 0 && is_due(it) {
                visit(self, actor);
            }
        }
    }
}
