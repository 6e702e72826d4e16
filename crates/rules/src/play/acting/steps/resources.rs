//! Steps that change exhaustion, or give back uses and slots.

use crate::content::Restore;
use crate::event::{Event, Spared};
use crate::play::acting::context::ActionContext;
use crate::play::{At, Done, Play};
use crate::words::{Condition, Name};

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
        let mut holder = self.change(at);
        let (pool, amount) = match &restore.pool {
            None if restore.pact => {
                let spent = holder.spent.pact;
                let asked = u8::try_from(amount).ok().filter(|_| !restore.amount.is_empty());
                let back = asked.unwrap_or(spent).min(spent);
                holder.spent.pact -= back;
                (Some(Name::new_static("Pact Magic")), back.into())
            }
            Some(id) => {
                let uses = holder.uses(id);
                holder.set_uses_left(id, uses.left.saturating_add(amount));
                (
                    Some(
                        holder.profile().pool(id).map_or_else(|| id.title(), |it| it.name.clone()),
                    ),
                    holder.uses(id).left - uses.left,
                )
            }
            None => {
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
            }
        };
        drop(holder);
        self.tell(|play| Event::Restored { who: play.who(at), pool, amount });
        Ok(())
    }
}
