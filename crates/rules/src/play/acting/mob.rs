//! Several creatures that attack as one command.

use super::economy::ensure_able_to_attack;
use crate::combatant::CombatantId;
use crate::command::{Command, Options};
use crate::event::Event;
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::words::{Id, Name};

impl Play<'_> {
    /// Each attacks once, dealt to the targets in turn. A target that drops is dealt no more, and
    /// an attacker who cannot act, or has nobody left to attack, holds back.
    pub(in crate::play) fn mob_attack(
        &mut self,
        mob: &[At],
        targets: &[CombatantId],
        weapon: &Id,
        options: &Options,
    ) -> Done {
        let mut targets = self.table.indices_of(targets)?;
        if targets.is_empty() {
            return Err(Refusal::rule(&weapon.title(), "needs a target").into());
        }
        let stood: Vec<At> = targets.iter().copied().filter(|at| self[*at].life.is_up()).collect();
        let mut unable = Vec::new();
        for &at in mob {
            let Some(&target) = targets.first() else {
                self.hold_back(at, Name::new_static("no target stands"));
                continue;
            };
            let (who, target) = (self[at].id, self[target].id);
            let mut attack = |play: &mut Self| {
                if let Err(refusal) = ensure_able_to_attack(&play[at], options) {
                    if let Refusal::CannotAct { why, .. } = &refusal {
                        play.hold_back(at, why.clone());
                    }
                    unable.push(refusal);
                    return Ok(());
                }
                targets.rotate_left(1);
                let (weapon, options) = (weapon.clone(), options.clone());
                play.take_action(&Command::Attack { who, target, weapon, options })
            };
            if !options.reaction && !options.free && self.table.shares_turn(who) {
                self.lend_turn(at, attack)?;
            } else {
                attack(self)?;
            }
            targets.retain(|at| {
                let has_dropped = stood.contains(at) && !self[*at].life.is_up();
                !has_dropped && !self.is_gone(*at)
            });
        }
        if unable.len() == mob.len() { Err(unable.swap_remove(0).into()) } else { Ok(()) }
    }

    pub(super) fn hold_back(&mut self, at: At, why: Name) {
        self.tell(|play| Event::HeldBack { who: play.who(at), why });
    }
}
