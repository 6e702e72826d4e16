//! What the rules of a standard condition must be like. They hold for whoever has the condition,
//! so they can have nothing that belongs to one chip or one sheet.

use super::Validator;
use crate::content::{Effect, Entry, Modifier, Moment, Node};
use crate::limits;
use crate::words::Condition;

impl Validator<'_> {
    pub(super) fn standard_condition(&mut self, condition: Condition, effect: &Effect) {
        self.standing(effect);
        if condition != Condition::Exhaustion {
            return;
        }
        let most = limits::EXHAUSTION.into();
        let has_top = effect.fatal_level.is_some() || !effect.levels.is_empty();
        self.require(has_top, "fatal-level", "is needed unless there are `levels`");
        self.within("fatal-level", effect.fatal_level.unwrap_or(1), 1..=most);
        let top = effect.top_level();
        let message = format!("can be at most {top}");
        self.require(effect.levels.len() <= top.into(), "levels", &message);
        self.require(!effect.held, "held", "is for a chip, and exhaustion leaves none");
        self.inside("levels", |this| effect.levels.iter().for_each(|level| this.standing(level)));
    }

    /// Nothing but the Exhaustion entry itself is a ladder.
    pub(super) fn ladders(&mut self, entry: &Entry) {
        let own = usize::from(entry.standard_condition() == Some(Condition::Exhaustion));
        let (mut seen, mut stray) = (0, false);
        entry.walk(&mut |node| {
            if let Node::Effect(effect) = node {
                stray |= seen >= own && (effect.fatal_level.is_some() || !effect.levels.is_empty());
                seen += 1;
            }
        });
        self.require(!stray, "levels", "and `fatal-level` are only for the Exhaustion condition");
    }

    fn standing(&mut self, effect: &Effect) {
        let modifies =
            |fits: fn(&Modifier) -> bool| effect.modifiers.iter().any(|it| fits(&it.what));
        let triggers = || effect.triggers.iter();
        let keys = [
            ("lasts", effect.lasts.is_some()),
            ("until", effect.until.is_some()),
            ("repeat-save", !effect.repeat_save.is_empty()),
            ("dc", effect.dc.is_some()),
            ("ends-on", !effect.ends_on.is_empty()),
            ("escape", effect.escape.is_some()),
            ("once", effect.once),
            ("stacks", effect.stacks),
            ("while", !effect.so_long_as.is_empty()),
            ("while-equipped", effect.while_equipped.is_some()),
            ("aura", effect.aura),
            ("room", effect.room > 0),
            ("moves", effect.moves),
            ("on-the-dead", effect.on_the_dead),
            ("tallies", !effect.tallies.is_empty()),
            ("rolls", !effect.rolls.is_empty()),
            ("weapon", effect.weapon.is_some()),
            ("counts-as", !effect.counts_as.is_empty()),
            ("ability", effect.ability.is_some()),
            ("actions", !effect.actions.is_empty()),
            ("pools", !effect.pools.is_empty()),
            ("spells", !effect.spells.is_empty()),
            ("innate", !effect.innate.is_empty()),
            ("choices", !effect.choices.is_empty()),
            ("training", modifies(|it| matches!(it, Modifier::Training(_)))),
            ("suspends", modifies(|it| matches!(it, Modifier::Suspends(_)))),
            ("toughness", modifies(|it| matches!(it, Modifier::Toughness(_)))),
            ("triggers.uses", triggers().any(|it| it.is_limited())),
        ];
        for (key, is_given) in keys {
            self.require(!is_given, key, "is not for a standard condition");
        }
        let rolls = modifies(|it| matches!(it, Modifier::MaxHp(amount) if amount.has_dice()));
        self.require(!rolls, "max-hp", "takes no dice in a standard condition");
        let ends = triggers().any(|it| !it.on.is_disjoint(Moment::Ends | Moment::Expires));
        self.require(!ends, "triggers.on", "cannot be the end of a standard condition");
    }
}
