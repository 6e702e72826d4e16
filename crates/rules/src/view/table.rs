//! A copy of the table that holds only what a viewer may know.

use std::sync::Arc;

use super::{NOBODY, Viewer};
use crate::combatant::{Character, Combatant, CombatantId, Form, Health, Life, Sheet};
use crate::content::{Creature, Library, Shelves};
use crate::table::{Fight, Place, Scene, Table};
use crate::words::Name;

/// A stand-in's maximum: the least that tells the bands of [`Health`] apart.
const STAND_IN_HP: i32 = 3;

impl Viewer {
    /// The table as this viewer may know it, to be read or tried out on. Whatever is drawn from it
    /// can tell no secret.
    ///
    /// - Those whom it does not [see](Self::sees) are gone, and their turns are nobody's.
    /// - Those whom it does not [know](Self::knows) are stand-ins with a blank stat block. Only
    ///   their name, side, absence, [`health`](Combatant::health), form's name and chips are true.
    /// - The GM's notes are gone, and so are those of other players.
    /// - Secret chips are gone, and the rest hold no name or number of someone who is not known.
    /// - The homebrew is the standard conditions, what the known combatants hold, and what their
    ///   classes offer.
    pub fn table(&self, library: &Library, table: &Table) -> Table {
        if self.is_gm {
            return table.clone();
        }
        let copy = |it: &Combatant| match self.knows(it) {
            true => self.known(table, it),
            false => self.stand_in(table, it),
        };
        let seen = table.combatants.iter().filter(|it| self.sees(*it));
        let fight = table.fight().map(|fight| self.fight(table, fight));
        let scene = Scene {
            fight,
            clock: table.scene.clock,
            edition: table.scene.edition,
            flipped: table.scene.flipped,
            stash: table.scene.stash.clone(),
            ..Scene::default()
        };
        let mut shown = Table::with_homebrew(self.homebrew(library, table));
        (shown.scene, shown.issued) = (scene, table.issued);
        for combatant in seen.map(copy) {
            shown.seat(library, combatant);
        }
        shown
    }

    fn known(&self, table: &Table, it: &Combatant) -> Combatant {
        let mut copy = Combatant { note: String::new(), outdated: Vec::new(), ..it.clone() };
        if let Sheet::Character(sheet) = &mut copy.sheet {
            self.keep_notes(it.id, sheet);
        }
        self.copy_chips(table, it, &mut copy);
        copy.bond.take_if(|bond| table.combatant(bond.summoner).is_none_or(|by| !self.sees(by)));
        copy.concentration.take_if(|held| held.secret);
        copy.refresh();
        // A secret chip may have raised the maximum.
        if copy.life.is_up() && copy.hp() > copy.max_hp() {
            copy.life = Life::with_hp(copy.max_hp().max(1));
        }
        copy
    }

    /// Takes a player's notes off a sheet that is not this viewer's.
    pub(super) fn keep_notes(&self, whose: CombatantId, sheet: &mut Arc<Character>) {
        if !self.controls(whose) && !sheet.notes.is_empty() {
            Arc::make_mut(sheet).notes.clear();
        }
    }

    /// Built up from nothing, so that a new field of a combatant is secret until it is copied here.
    fn stand_in(&self, table: &Table, it: &Combatant) -> Combatant {
        static EMPTY: Library = Library::new();
        let blank =
            |name: &Name| Arc::new(Creature { hp: STAND_IN_HP, ..Creature::named(name.clone()) });
        let sheet = Sheet::Creature(blank(&it.name));
        let mut copy = Combatant::new(Shelves::new(&EMPTY, &EMPTY), it.id, it.name.clone(), sheet);
        // Its band of health has any change to the maximum in it already.
        Arc::make_mut(&mut copy.derived.profile).condition_rules =
            it.profile().condition_rules.filtered(|modifier| !modifier.moves_max_hp());
        (copy.side, copy.away) = (it.side, it.away);
        copy.life = match (it.health(), it.life) {
            (Health::Unhurt, _) => Life::with_hp(STAND_IN_HP),
            (Health::Hurt, _) => Life::with_hp(STAND_IN_HP - 1),
            (Health::Bloodied, _) => Life::with_hp(1),
            (_, Life::Dying { .. }) => Life::FALLEN,
            (_, Life::Stable) => Life::Stable,
            _ => Life::Dead { hp: 0, since: 0, successes: 0 },
        };
        copy.death_saves = !copy.life.is_up() && !copy.life.is_dead();
        self.copy_chips(table, it, &mut copy);
        let is_shown = |form: &&Form| copy.chips.iter().any(|chip| chip.cast == form.cast);
        copy.form = it.form.as_ref().filter(is_shown).map(|form| Form {
            creature: blank(&form.creature.name),
            cast: form.cast,
            ..Form::default()
        });
        copy.refresh();
        copy
    }

    /// A foe's total gives away its bonus, as does the count of one who was moved beside it. A lair
    /// shows only while it acts.
    fn fight(&self, table: &Table, fight: &Fight) -> Fight {
        let is_active = |place: &Place| fight.active().is_some_and(|active| active.is(place));
        let copy = |place: &Place| {
            let it = table.combatant(place.who).filter(|it| self.sees(*it))?;
            let total = if self.knows(it) { place.initiative } else { 0 };
            let is_shown = self.knows(it) || is_active(place) || !place.lair;
            let owner = place.count_of.map(|id| table.combatant(id).filter(|it| self.knows(*it)));
            let count_of = owner.map(|owner| owner.map_or(NOBODY, |it| it.id));
            let moved_to = place.moved_to.filter(|_| self.knows(it) && owner.flatten().is_some());
            let own = Place::new(place.who, total);
            is_shown.then_some(Place { lair: place.lair, moved_to, count_of, ..own })
        };
        let with_stage = |(index, place): (usize, &Place)| {
            let (stage, moves_next_round) = (Some(fight.stage(index)), place.moves_next_round);
            Some(Place { stage, moves_next_round, ..copy(place)? })
        };
        let mut order: Vec<_> = fight.order.iter().enumerate().filter_map(with_stage).collect();
        let mut next_order: Vec<_> = fight.next_order().iter().filter_map(copy).collect();
        let turn = order.iter().position(is_active).unwrap_or_else(|| {
            order.push(Place::new(NOBODY, 0));
            next_order.push(Place::new(NOBODY, 0));
            order.len() - 1
        });
        if order.iter().zip(&next_order).all(|(now, later)| now.is(later)) {
            next_order.clear();
            order.iter_mut().for_each(|place| place.moves_next_round = false);
        }
        Fight { round: fight.round, order, turn, next_order, ..Fight::default() }
    }
}
