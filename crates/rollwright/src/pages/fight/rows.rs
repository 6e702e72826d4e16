//! What the turn order is drawn from: a row for each combatant, or for each mob of like creatures.

use rollwright_rules::{Combatant, Sheet, Stage};
use rollwright_script::plural;

use crate::pages::Visit;
use crate::pages::kit::at;

/// One combatant, its lair, or a mob.
pub(super) struct Row<'a> {
    /// Never empty.
    pub(super) members: Vec<&'a Combatant>,
    /// In a fight, the index of the first member's place. The others follow it.
    pub(super) index: Option<usize>,
    pub(super) is_lair: bool,
}

/// In a fight, like creatures fold where they follow one another. Those who are away have no row.
pub(super) fn all(visit: &Visit) -> Vec<Row<'_>> {
    let Some(fight) = visit.table().fight() else { return by_kind(visit) };
    let mut rows: Vec<Row<'_>> = Vec::new();
    for (index, place) in fight.order.iter().enumerate() {
        let Some(it) = visit.table().combatant(place.who) else { continue };
        match rows.last_mut().filter(|row| !place.lair && row.takes(visit, it)) {
            Some(row) => row.members.push(it),
            None => rows.push(Row { members: vec![it], index: Some(index), is_lair: place.lair }),
        }
    }
    rows.retain(|row| !row.is_lair || (visit.is_gm() && !row.first().life.is_dead()));
    rows
}

/// The rows side by side, with all like creatures folded wherever their turns are.
pub(super) fn by_kind(visit: &Visit) -> Vec<Row<'_>> {
    let mut rows: Vec<Row<'_>> = Vec::new();
    for it in visit.combatants().filter(|it| !it.away) {
        match rows.iter_mut().find(|row| row.takes(visit, it)) {
            Some(row) => row.members.push(it),
            None => rows.push(Row { members: vec![it], index: None, is_lair: false }),
        }
    }
    rows.sort_by_key(|row| row.first().side);
    rows
}

/// The row that holds a combatant's own place.
pub(super) fn of<'a>(visit: &'a Visit, it: &Combatant) -> Option<Row<'a>> {
    all(visit).into_iter().find(|row| !row.is_lair && row.holds(it))
}

/// The row whose turn it is.
pub(super) fn active(visit: &Visit) -> Option<Row<'_>> {
    all(visit).into_iter().find(|row| row.is_active(visit))
}

impl<'a> Row<'a> {
    /// A stand-in has no stat block to compare, so its name has to tell.
    pub(super) fn takes(&self, visit: &Visit, it: &Combatant) -> bool {
        let first = self.first();
        let is_namesake = || (first.side, first.kind_name()) == (it.side, it.kind_name());
        match (visit.knows(first), visit.knows(it)) {
            _ if self.is_lair => false,
            (true, true) => first.is_like(it),
            (false, false) => is_namesake(),
            _ => false,
        }
    }

    pub(super) fn first(&self) -> &'a Combatant {
        self.members[0]
    }

    pub(super) fn last(&self) -> &'a Combatant {
        self.members[self.members.len() - 1]
    }

    pub(super) fn is_mob(&self) -> bool {
        self.members.len() > 1
    }

    pub(super) fn holds(&self, it: &Combatant) -> bool {
        self.members.iter().any(|member| member.id == it.id)
    }

    pub(super) fn living(&self) -> impl Iterator<Item = &'a Combatant> + Clone {
        self.members.iter().copied().filter(|it| !it.life.is_dead())
    }

    pub(super) fn is_dead(&self) -> bool {
        self.living().next().is_none()
    }

    /// How many of its members are up.
    pub(super) fn standing(&self) -> usize {
        self.members.iter().filter(|it| it.life.is_up()).count()
    }

    /// What each of a mob is: the name that they share, or else their stat block's.
    fn kind(&self) -> &'a str {
        let shared = self.first().kind_name();
        match &self.first().sheet {
            Sheet::Creature(block) if self.members.iter().any(|it| it.kind_name() != shared) => {
                &block.name
            }
            _ => shared,
        }
    }

    /// `Rook`, `Goblins`, `Lich's lair`.
    pub(super) fn name(&self) -> String {
        match (self.is_mob(), self.is_lair) {
            (true, _) => plural(self.kind()),
            (_, true) => format!("{}'s lair", self.first().name),
            _ => self.first().name.to_string(),
        }
    }

    /// What tells a member from the rest: `3` for Goblin 3. The first of a kind has no number.
    pub(super) fn mark(&self, member: &'a Combatant) -> &'a str {
        match member.name.strip_prefix(self.kind()).filter(|_| member.kind_name() == self.kind()) {
            Some("") => "1",
            Some(number) => number.trim(),
            None => &member.name,
        }
    }

    /// Whether the turn is that of one of its places.
    pub(super) fn is_active(&self, visit: &Visit) -> bool {
        let turn = visit.table().fight().map(|fight| fight.turn);
        self.index
            .zip(turn)
            .is_some_and(|(index, turn)| (index..index + self.members.len()).contains(&turn))
    }

    /// Whether a turn in it has started, and waits to go on.
    pub(super) fn is_delayed(&self, visit: &Visit) -> bool {
        let Some((fight, index)) = visit.table().fight().zip(self.index) else { return false };
        index > fight.turn && fight.stage(index) == Stage::Started
    }
}

/// Several combatants as the page's script reads them: `@3 @4`.
pub(super) fn listed<'a>(those: impl IntoIterator<Item = &'a Combatant>) -> String {
    those.into_iter().map(at).collect::<Vec<_>>().join(" ")
}
