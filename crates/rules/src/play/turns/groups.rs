//! Like creatures that take their turns together.

use crate::combatant::CombatantId;
use crate::content::Rule;
use crate::play::{At, Done, Play};
use crate::table::{Place, Stage};

impl Play<'_> {
    /// Ends the turns of the active group. It stops on a member who has a death save to roll.
    pub(in crate::play) fn next_group(&mut self) -> Done {
        while self.table.fight().is_some_and(|it| it.turn + 1 < self.table.active_group().end) {
            self.end_turn()?;
            self.move_on()?;
            self.start_turn()?;
            if self.table.active().is_some_and(|it| self.table.death_save_due(it).is_some()) {
                return Ok(());
            }
        }
        self.next_turn()
    }

    /// Lends the turn to one who shares it, for one action. Its own turn starts first if it has
    /// not yet, and if that leaves it unable to play, the action is not taken.
    #[cold]
    pub(in crate::play) fn lend_turn(
        &mut self,
        at: At,
        act: impl FnOnce(&mut Self) -> Done,
    ) -> Done {
        let (member, active) = (self[at].id, self[self.turn()?.0].id);
        self.bring_ahead(member);
        self.point_at(member);
        let stage = self.fight_mut()?.reach(Stage::Started);
        let could_play = self.can_play(at);
        if stage == Some(Stage::Coming) {
            for anyone in self.everyone() {
                if self[anyone].follows(Rule::Reactive) {
                    self.change_budget(anyone, |budget| budget.reaction = false);
                }
            }
            self.open_turn(at)?;
        } else {
            self.take_up_turn(at);
        }
        if self.can_play(at) || !could_play {
            act(self)?;
        }
        self.hold_turn()?;
        self.point_at(active);
        if stage == Some(Stage::Ended) {
            // What it began for the rest of "this turn" ends with the turn that is being played.
            for holder in self.everyone() {
                for until in self.change(holder).chips.iter_mut().flat_map(|chip| &mut chip.until) {
                    if until.turn_of == member && until.started && until.at_end {
                        until.turn_of = active;
                    }
                }
            }
        }
        Ok(())
    }

    /// A member whom the turn has passed over goes next in this round, so that its turn also ends.
    fn bring_ahead(&mut self, member: CombatantId) {
        let Some(fight) = &mut self.table.scene.fight else { return };
        let is_open = |index: &usize| *index < fight.turn && fight.stage(*index) != Stage::Ended;
        let Some(index) = fight.position(member).filter(is_open) else { return };
        fight.note_stages();
        fight.change(|fight, _| {
            let count = fight.active().map_or((0, member), Place::standing);
            fight.order[index].stand_on(count);
            fight.order[index..=fight.turn].rotate_left(1);
            fight.turn -= 1;
        });
    }
}
