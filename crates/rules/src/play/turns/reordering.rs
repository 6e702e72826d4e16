//! Changing the order of a running fight, and going to a turn.

use crate::combatant::CombatantId;
use crate::command::Edit;
use crate::event::Event;
use crate::play::{At, Done, NO_FIGHT, Play};
use crate::refusal::Refusal;
use crate::table::{Place, own_place};

impl Play<'_> {
    /// Moves combatants to just after or before another, keeping their order among themselves.
    pub(in crate::play) fn reorder(&mut self, movers: &[At], other: At, after: bool) -> Done {
        self.position_of(other)?;
        if movers.contains(&other) {
            return Err(Refusal::rule(&self[other].name, "cannot be moved beside itself").into());
        }
        let mut movers =
            movers.iter().map(|at| Ok((self.position_of(*at)?, *at))).collect::<Done<Vec<_>>>()?;
        movers.sort_unstable();
        if after {
            movers.reverse();
        }
        let anchor = self[other].id;
        let beside = |order: &[Place]| {
            own_place(order, anchor)
                .map(|index| (index + usize::from(after), order[index].standing()))
        };
        self.rearrange(|play| {
            let mut moved = Vec::new();
            for (_, at) in movers {
                let who = play[at].id;
                let is_now = play.fight_mut()?.shift(who, beside);
                moved.insert(if after { 0 } else { moved.len() }, (at, is_now));
            }
            for (at, is_now) in moved {
                play.tell(|play| Event::Moved {
                    who: play.who(at),
                    other: play.who(other),
                    after,
                    next_round: !is_now,
                });
            }
            Ok(())
        })
    }

    /// Moves a combatant to where a new total ranks. Its lair stays where it is.
    pub(in crate::play) fn set_initiative(&mut self, at: At, total: i32) -> Done {
        let who = self[at].id;
        self.rearrange(|play| {
            let mut fight = std::mem::take(play.fight_mut()?);
            let own = fight.order.iter_mut().chain(&mut fight.next_order);
            for place in own.filter(|place| place.who == who && !place.lair) {
                let count = place.standing();
                place.initiative = total;
                place.stand_on(count);
            }
            let ranked = Place::new(who, total);
            fight.shift(who, |order| Some((play.index_by_rank(order, &ranked), (total, who))));
            *play.fight_mut()? = fight;
            Ok(())
        })
    }

    /// Two trade their totals and their places, so long as neither has had a turn.
    pub(in crate::play) fn swap_initiative(&mut self, one: At, other: At) -> Done {
        let places = [self.position_of(one)?, self.position_of(other)?];
        let (fight, first) = (self.fight_mut()?, places[0].min(places[1]));
        let is_early = fight.round == 1 && first >= fight.turn;
        let totals = places.map(|index| fight.order[index].initiative);
        let has_begun = |at: At| self[at].budget.actions > 0 || self[at].budget.bonus_action;
        if one == other || !is_early || has_begun(one) || has_begun(other) {
            return Err(Refusal::Table(
                "initiative is swapped with another, before either has acted",
            )
            .into());
        }
        self.rearrange(|play| {
            let ids = [play[one].id, play[other].id];
            let fight = play.fight_mut()?;
            for order in [&mut fight.order, &mut fight.next_order] {
                if let [Some(a), Some(b)] = ids.map(|id| own_place(order, id)) {
                    order.swap(a, b);
                    for (index, total) in [(a, totals[0]), (b, totals[1])] {
                        let place = &mut order[index];
                        place.initiative = total;
                        place.stand_on((total, place.who));
                    }
                }
            }
            for (at, total) in [(one, totals[1]), (other, totals[0])] {
                play.tell(|play| Event::Edited {
                    who: play.who(at),
                    edit: Edit::Initiative(total),
                    was: None,
                });
            }
            Ok(())
        })
    }

    /// If `shift` moves the one who is acting, the rest of their turn waits, and the next starts.
    fn rearrange(&mut self, shift: impl FnOnce(&mut Self) -> Done) -> Done {
        self.hold_turn()?;
        let acting = self.turn()?;
        shift(self)?;
        if self.turn()? == acting { Ok(()) } else { self.first_turn() }
    }

    /// Stays in this round. Going on ends the present turn, and going back puts it on hold.
    pub(in crate::play) fn go_to_turn(&mut self, at: At) -> Done {
        let index = self.position_of(at)?;
        if !self.has_turns(at) {
            return Err(
                Refusal::rule(&self[at].name, "is out of the fight, and has no turn").into()
            );
        }
        self.hold_turn()?;
        match index.cmp(&self.fight_mut()?.turn) {
            std::cmp::Ordering::Equal => return Ok(()),
            std::cmp::Ordering::Greater => self.end_turn()?,
            std::cmp::Ordering::Less => {}
        }
        self.point_at(self[at].id);
        self.start_turn().map(drop)
    }

    /// Makes a combatant's own place the active one, and runs nothing.
    pub(super) fn point_at(&mut self, who: CombatantId) {
        if let Some(fight) = &mut self.table.scene.fight {
            fight.note_stages();
            fight.turn = fight.position(who).unwrap_or(fight.turn);
        }
    }

    /// Keeps with the active place what the turns of others would wipe from its budget.
    pub(super) fn hold_turn(&mut self) -> Done {
        let once = self[self.turn()?.0].budget.once.clone();
        let fight = self.fight_mut()?;
        fight.note_stages();
        fight.order[fight.turn].once = once;
        Ok(())
    }

    /// Gives back what [`hold_turn`](Self::hold_turn) kept.
    #[cold]
    pub(super) fn take_up_turn(&mut self, at: At) {
        let Some(place) = self.table.active_place() else { return };
        let held = place.once.clone();
        self.change_budget(at, |budget| {
            budget.once.retain(|mark| !held.contains(mark));
            budget.once.extend(held);
        });
    }

    fn position_of(&self, at: At) -> Done<usize> {
        let fight = self.table.fight().ok_or(NO_FIGHT)?;
        Ok(fight.position(self[at].id).ok_or_else(|| Refusal::away(&self[at].name))?)
    }
}
