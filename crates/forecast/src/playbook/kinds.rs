//! Sorting combatants into kinds, so that like creatures are weighed once.

use rollwright_rules::content::{Library, Recovery};
use rollwright_rules::words::Side;
use rollwright_rules::{Budget, Combatant, CombatantId, Life, Table};

use super::appraiser::Appraiser;
use super::out_of_play::hinders;

/// A side of more kinds than this tries its plays on only this many of each side.
pub(crate) const PANEL: usize = 12;

/// Like combatants in the same state, or a form or a summons that one of them could bring.
pub(super) struct Kind {
    /// One of them, [`rested`].
    pub(super) example: Combatant,
    /// How many of them are alive at the table now.
    pub(super) count: usize,
    /// The kind that this is another form of.
    pub(super) form_of: Option<usize>,
    pub(super) is_summoned: bool,
    /// The kind of the panel that is most like it.
    pub(super) proxy: Option<usize>,
}

impl Kind {
    pub(super) fn of(library: &Library, table: &Table, it: Combatant) -> Self {
        let example = rested(library, table, it);
        Self { example, count: 0, form_of: None, is_summoned: false, proxy: None }
    }
}

/// The kinds in their own forms, then the forms that some are in; and each combatant's own kind.
pub(super) fn sort(library: &Library, table: &Table) -> (Vec<Kind>, Vec<(CombatantId, usize)>) {
    let (mut firsts, mut seats) = (Vec::<&Combatant>::new(), Vec::new());
    for it in table.combatants() {
        let kind = firsts.iter().position(|first| are_alike(it, first)).unwrap_or_else(|| {
            firsts.push(it);
            firsts.len() - 1
        });
        seats.push((it.id, kind));
    }
    let mut kinds: Vec<_> =
        firsts.iter().map(|it| Kind::of(library, table, own_form(it))).collect();
    for (it, &(_, kind)) in table.combatants().iter().zip(&seats) {
        let count = usize::from(!it.is_past_harm());
        if it.form.is_some() {
            kinds.push(Kind { count, form_of: Some(kind), ..Kind::of(library, table, it.clone()) });
        } else {
            kinds[kind].count += count;
        }
    }
    (kinds, seats)
}

fn are_alike(one: &Combatant, other: &Combatant) -> bool {
    let is_plain = |it: &Combatant| it.chips.is_empty() && it.form.is_none() && !it.life.is_dead();
    is_plain(one)
        && is_plain(other)
        && (one.side, one.exhaustion) == (other.side, other.exhaustion)
        && (&one.sheet, &one.inventory, &one.spent)
            == (&other.sheet, &other.inventory, &other.spent)
}

fn own_form(it: &Combatant) -> Combatant {
    let mut own = it.clone();
    if let Some(form) = own.form.take() {
        own.chips.retain(|chip| chip.cast != form.cast);
    }
    own
}

/// Unhurt, able to act and bound to nobody, so that all it could do later on can be tried now.
fn rested(library: &Library, table: &Table, mut it: Combatant) -> Combatant {
    let holds_form = |cast| it.form.as_ref().is_some_and(|form| form.cast == cast);
    let stays = it
        .chips
        .iter()
        .filter(|chip| holds_form(chip.cast) || (chip.until.is_none() && !hinders(chip)));
    it.chips = stays.cloned().collect();
    it.chips.iter_mut().for_each(|chip| chip.sustained = false);
    (it.budget, it.concentration, it.bond) = (Budget::default(), None, None);
    // A trial looks no farther than the form, since the body behind it is slow to work out.
    it.form.iter_mut().for_each(|form| form.own_hp = None);
    it.derive(table.shelves(library));
    let pools = it.profile().pools.iter();
    let recharging = pools.filter(|pool| matches!(pool.recovers, Recovery::Recharge(_)));
    for pool in recharging.map(|pool| pool.id.clone()).collect::<Vec<_>>() {
        it.spent.pools.remove(&pool);
    }
    if !it.life.is_dead() {
        it.life = Life::with_hp(it.max_hp());
    }
    it
}

/// 0 for the party, and 1 for its foes.
pub(super) fn camp(it: &Combatant) -> usize {
    usize::from(it.side != Side::Party)
}

impl Appraiser<'_> {
    /// Cuts each crowded side into bands by hit points. The middle of a band speaks for the rest.
    pub(super) fn pick_panels(&mut self) {
        for side in (0..2).filter(|side| self.crowded[*side]) {
            let is_in = |kind: &usize| {
                camp(self.example(*kind)) == side && !self.example(*kind).is_past_harm()
            };
            let mut all: Vec<_> = (0..self.kinds.len()).filter(is_in).collect();
            all.sort_by_key(|kind| self.example(*kind).max_hp());
            for band in all.chunks(all.len().div_ceil(PANEL)) {
                let middle = band[band.len() / 2];
                for kind in band.iter().filter(|kind| **kind != middle) {
                    self.kinds[*kind].proxy = Some(middle);
                }
            }
        }
    }
}
