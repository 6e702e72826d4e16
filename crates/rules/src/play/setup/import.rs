//! Taking in records from elsewhere.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::combatant::{Budget, Combatant, CombatantId, Serial, Sheet};
use crate::command::Edit;
use crate::event::Event;
use crate::limits;
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::table::{Fight, Record, Scene};
use crate::words::Id;

/// Ids and serials of a file are below this, so that moving them up cannot overflow.
const HIGHEST_NUMBER: u64 = 1 << 40;

impl Play<'_> {
    pub(in crate::play) fn import(&mut self, records: &[Record], updates: bool) -> Done {
        let (mut entries, mut newcomers, mut scene, mut issued) = (Vec::new(), Vec::new(), None, 0);
        for record in records {
            match record {
                Record::Entry(entry) => entries.push(entry),
                Record::Combatant(combatant) => newcomers.push(Combatant::clone(combatant)),
                Record::Scene(given) => scene = Some(given.clone()),
                Record::Issued(given) => issued = *given,
            }
        }
        if !entries.is_empty() {
            let replaced = self.shelve(&entries, true)?;
            self.tell(|_| Event::EntriesImported { count: entries.len(), replaced });
            entries.iter().for_each(|entry| self.tell_outdated(entry));
            self.fit_to_ladder()?;
        }
        if updates {
            newcomers = self.update_namesakes(newcomers)?;
        }
        self.ensure_room(newcomers.len())?;
        newcomers.sort_by_key(|it| it.id);
        if newcomers.windows(2).any(|pair| pair[0].id == pair[1].id) {
            return Err(Refusal::Table("two imported combatants have one id").into());
        }

        // Every id moves above those in use, so that the ties between the newcomers still hold.
        let was_empty = self.everyone().is_empty();
        let offset = self.table.issued + u64::from(self.table.issued > 0);
        let mut renumber = |number: &mut u64| {
            issued = issued.max(*number);
            *number = number.saturating_add(offset);
        };
        newcomers.iter_mut().for_each(|it| it.each_number(&mut renumber));
        if let Some(fight) = scene.as_mut().and_then(|scene| scene.fight.as_mut()) {
            let places = fight.order.iter_mut().chain(&mut fight.next_order);
            let timers = fight.timers.iter_mut().flat_map(|it| [&mut it.of.0, &mut it.turn_of.0]);
            let ids = places.flat_map(|it| std::iter::once(&mut it.who).chain(&mut it.count_of));
            ids.map(|id| &mut id.0).chain(timers).for_each(&mut renumber);
        }
        if issued > HIGHEST_NUMBER || offset > HIGHEST_NUMBER << 20 {
            return Err(Refusal::Table("an imported id is too large").into());
        }
        self.table.issued = offset + issued;

        let mut seated = Vec::new();
        for mut new in newcomers {
            self.check_newcomer(&mut new)?;
            if self.table.combatants.iter().any(|it| Id::new(&it.name).is_of(&new.name)) {
                let taken = self.table.combatants.iter().map(|it| &it.name);
                new.name = super::roster::free_names(taken, &new.name, 1).pop().unwrap_or_default();
            }
            new.derive(self.shelves());
            seated.push(self.seat(new)?);
        }
        self.unsettled = true;
        self.take_scene(scene, &seated, was_empty)
    }

    fn check_newcomer(&self, new: &mut Combatant) -> Done {
        new.inventory.renew_ids();
        let mut problems = new.problems(self.shelves());
        problems.iter_mut().for_each(|it| it.field = format!("{:.60}: {}", new.name, it.field));
        Ok(Refusal::unless_sound(problems)?)
    }

    /// Gives back those who update nobody. Nobody is updated twice.
    fn update_namesakes(&mut self, newcomers: Vec<Combatant>) -> Done<Vec<Combatant>> {
        let (mut strangers, mut updated) = (Vec::new(), BTreeSet::new());
        for mut new in newcomers {
            let old = self.everyone().find(|at| self[*at].is_updated_by(&new));
            match old.filter(|at| updated.insert(self[*at].id)) {
                Some(at) => {
                    self.check_newcomer(&mut new)?;
                    self.take_sheet(at, new);
                }
                None => strangers.push(new),
            }
        }
        Ok(strangers)
    }

    fn take_sheet(&mut self, at: At, mut new: Combatant) {
        if let (Sheet::Character(sheet), Some(old)) = (&mut new.sheet, self[at].character()) {
            let sheet = Arc::make_mut(sheet);
            sheet.xp = sheet.xp.max(old.xp);
            sheet.notes = with_own_lines(&sheet.notes, &old.notes);
        }
        let edit = match &new.sheet {
            Sheet::Character(sheet) => Edit::Sheet(Arc::clone(sheet)),
            Sheet::Creature(block) => Edit::StatBlock(Arc::clone(block)),
        };
        let was = self[at].character().cloned().map(Arc::new);
        self.tell(|play| Event::Edited { who: play.who(at), edit, was });
        self.change_keeping_wounds(at, |it| (it.sheet, it.inventory) = (new.sheet, new.inventory));
    }

    /// The clock, the edition and the table rules are taken only by an empty table.
    fn take_scene(&mut self, scene: Option<Scene>, seated: &[At], was_empty: bool) -> Done {
        let Scene { fight, clock, edition, flipped, stash, mut in_passing } =
            scene.clone().unwrap_or_default();
        self.join_stash(stash)?;
        if was_empty && scene.is_some() {
            (self.table.scene.clock, self.table.scene.flipped) = (clock, flipped);
            in_passing.truncate(limits::LIST);
            self.table.scene.in_passing = in_passing;
            self.table.change_edition(self.library, edition);
        }
        seated.iter().for_each(|at| self.renew_standard_chips(*at));
        if let Some(fight) =
            fight.and_then(|fight| self.sound_fight(fight)).filter(|_| self.table.fight().is_none())
        {
            self.table.scene.fight = Some(fight);
            let is_out = |at: &At| {
                self.table.fight().is_some_and(|fight| fight.initiative(self[*at].id).is_none())
            };
            let latecomers: Vec<At> = self.everyone().filter(is_out).collect();
            return self.join_fight(&latecomers, false);
        }
        for &at in seated {
            self.change(at).budget = Budget::default();
            for chip in self.change(at).chips.iter_mut().filter(|chip| chip.until.is_some()) {
                (chip.until, chip.rounds_left) = (None, Some(1));
            }
        }
        self.join_fight(seated, false)
    }

    /// The fight without the places of strangers and repeats, if any place is left.
    fn sound_fight(&self, mut fight: Fight) -> Option<Fight> {
        let (active, mut seen) = (fight.active().cloned(), BTreeSet::new());
        fight.order.retain(|place| {
            self.table.combatant(place.who).is_some_and(|it| !it.away)
                && seen.insert((place.who, place.lair))
        });
        fight.next_order.retain(|place| seen.remove(&(place.who, place.lair)));
        if !seen.is_empty() {
            fight.next_order.clear();
        }
        fight.turn =
            fight.order.iter().position(|place| Some(place) == active.as_ref()).unwrap_or(0);
        fight.round = fight.round.max(1);
        (!fight.order.is_empty()).then_some(fight)
    }
}

/// The new notes, and the lines of the old ones that they do not say again under the same label.
fn with_own_lines(new: &str, old: &str) -> String {
    let labels: BTreeSet<_> = new.lines().map(|line| line.split(':').next()).collect();
    let own = old.lines().filter(|line| !labels.contains(&line.split(':').next()));
    let lines: Vec<_> = own.chain(new.lines()).collect();
    lines.join("\n").chars().take(limits::TEXT).collect()
}

impl Combatant {
    /// Whether a [`Reimport`](crate::Command::Reimport) of `new` would update it: both are players'
    /// characters, and they have one name.
    pub fn is_updated_by(&self, new: &Self) -> bool {
        let is_played = |it: &Self| it.character().is_some() || it.death_saves;
        is_played(self) && is_played(new) && Id::new(&new.name).is_of(&self.name)
    }

    /// Visits every id and serial that it holds.
    fn each_number(&mut self, visit: &mut impl FnMut(&mut u64)) {
        let (mut ids, mut serials): (Vec<&mut CombatantId>, Vec<&mut Serial>) =
            (vec![&mut self.id], Vec::new());
        for chip in &mut self.chips {
            ids.extend(
                chip.source.iter_mut().chain(chip.until.iter_mut().map(|until| &mut until.turn_of)),
            );
            serials.extend([&mut chip.id, &mut chip.cast]);
        }
        ids.extend(self.budget.cleaves.iter_mut().map(|(_, hit)| hit));
        if let Some(bond) = &mut self.bond {
            ids.push(&mut bond.summoner);
            serials.extend(&mut bond.sustained_by);
        }
        serials.extend(self.concentration.iter_mut().map(|spell| &mut spell.cast));
        serials
            .extend(self.form.iter_mut().map(|form| &mut form.cast).chain(&mut self.temp_hp.cast));
        ids.into_iter()
            .map(|id| &mut id.0)
            .chain(serials.into_iter().map(|serial| &mut serial.0))
            .for_each(visit);
    }
}
