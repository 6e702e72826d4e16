//! Steps that change exhaustion, or give back uses and slots.

use crate::content::Restore;
use crate::event::{Event, Spared};
use crate::play::acting::context::ActionContext;
use crate::play::{At, Done, Play};
use crate::words::{Condition, Id, Name};

impl Play<'_> {
    pub(in crate::play) fn exhaust(&mut self, cause: &str, levels: i8, at: At) -> Done {
        if levels > 0 && self[at].immunities().contains(Condition::Exhaustion) {
            self.spare(at, cause, Spared::Immune(Name::default()));
        } else if levels > 0 || self[at].exhaustion > 0 {
            self.set_exhaustion(at, i32::from(self[at].exhaustion) + i32::from(levels))?;
        } else {
            self.spare(at, cause, Spared::NothingToEnd);
        }
        Ok(())
    }

    pub(super) fn restore(
        &mut self,
        context: &ActionContext<'_>,
        restore: &Restore,
        at: At,
    ) -> Done {
        let amount =
            u16::try_from(self.roll_for(context, &restore.amount)?.max(0)).unwrap_or(u16::MAX);
        if let Some(pool) = &restore.pool {
            let held = if restore.up_to { self[at].uses(pool).left } else { 0 };
            self.restore_uses(at, pool, amount.saturating_sub(held));
            return Ok(());
        }
        let mut holder = self.change(at);
        let (pool, amount) = if restore.pact {
            let spent = holder.spent.pact;
            let asked = u8::try_from(amount).ok().filter(|_| !restore.amount.is_empty());
            let back = asked.unwrap_or(spent).min(spent);
            holder.spent.pact -= back;
            (Some(Name::new_static("Pact Magic")), back.into())
        } else {
            let level = u8::try_from(amount).unwrap_or(0);
            let slots = holder.slots(level);
            if slots.left < slots.most {
                holder.regain_slot(level);
            } else if restore.creates {
                holder.create_slot(level);
            } else {
                return Err(crate::refusal::Refusal::rule(
                    &holder.name,
                    "has spent no slot of that level",
                )
                .into());
            }
            (None, amount)
        };
        drop(holder);
        self.tell(|play| Event::Restored { who: play.who(at), pool, amount });
        Ok(())
    }

    pub(in crate::play) fn restore_uses(&mut self, at: At, id: &Id, amount: u16) {
        let before = self[at].uses(id).left;
        self.change(at).set_uses_left(id, before.saturating_add(amount));
        let pool = self[at].profile().pool(id).map_or_else(|| id.title(), |it| it.name.clone());
        let (pool, amount) = (Some(pool), self[at].uses(id).left - before);
        self.tell(|play| Event::Restored { who: play.who(at), pool, amount });
    }
}
