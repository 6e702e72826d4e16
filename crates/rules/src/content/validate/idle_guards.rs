//! Guards that the engine has no way to read where they stand.

use super::Problem;
use crate::content::{Clause, Entry, Guarded, Modifier, Node};

impl Entry {
    /// Its guards that would not do what they say. An entry with one cannot be saved, but one that
    /// is stored or imported still plays, so these are not among its
    /// [`problems`](crate::content::Shelves::problems).
    pub fn idle_guards(&self) -> Vec<Problem> {
        let mut found = Vec::new();
        self.walk(&mut |node| {
            if let Node::Modifier(modifier) = node {
                found.extend(idle_guard(modifier).filter(|it| !found.contains(it)));
            }
        });
        found
    }
}

fn idle_guard(Guarded { what, when }: &Guarded<Modifier>) -> Option<Problem> {
    let unread = |key| (!when.is_empty()).then(|| Problem::new(key, "takes no `when`"));
    // These hold between rolls, where there is no roll, turn or other party to read.
    let standing = |key| {
        let mut fits = true;
        when.each_clause(&mut |clause| {
            use Clause::{Any, Choice, LevelAtLeast, Not, Own, Tally};
            fits &=
                matches!(clause, Own(_) | Tally(_) | Choice(_) | LevelAtLeast(_) | Any(_) | Not(_));
        });
        let message =
            "has a `when` that can read only `self`, `choice`, `tally` and `level-at-least`";
        (!fits).then(|| Problem::new(key, message))
    };
    match what {
        Modifier::Score(_) => unread("score"),
        Modifier::Training(_) => unread("training"),
        Modifier::Toughness(_) => unread("toughness"),
        Modifier::Rule(_) => standing("rule"),
        Modifier::Speed(_) => standing("speed"),
        Modifier::SpeedPercent(_) => standing("speed-percent"),
        Modifier::MaxHpPercent(_) => standing("max-hp-percent"),
        _ => None,
    }
}
