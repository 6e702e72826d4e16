//! Summons and other forms. Each becomes a kind with a playbook of its own.

use std::sync::Arc;

use rollwright_rules::content::{Creature, Guarded, Node, Routine, Step};
use rollwright_rules::words::{Id, Movement};
use rollwright_rules::{Combatant, CombatantId, Form, Sheet, preview};

use super::appraiser::Appraiser;
use super::kinds::Kind;
use super::lasting::{HORIZON, cushion};
use super::play::{MeantFor, NewForm, Phase, Play, Worth};
use super::shape::mean;

/// The most allies that a change of form is tried on.
const MOST_SHAPED: usize = 6;
/// The least speed at which a creature is of use on land.
const USEFUL_SPEED: u16 = 20;
/// Where the ids of the examples of summoned kinds start, far above any at a table.
const SUMMONED_IDS: u64 = 1 << 48;

impl Appraiser<'_> {
    /// Finds out what a kind's plays bring. What is itself brought brings nothing more, though it can
    /// go back to its own form.
    pub(super) fn find_conjured(&mut self, kind: usize) {
        let Kind { form_of, is_summoned, .. } = self.kinds[kind];
        if is_summoned || self.example(kind).life.is_dead() {
            return;
        }
        let mut plays = Vec::new();
        for mut play in std::mem::take(&mut self.books[kind].plays) {
            match form_of {
                Some(own) => {
                    if play.meant_for == MeantFor::Own && self.leaves_form(kind, &play) {
                        play.forms.push(NewForm { of: kind, becomes: own, hp: 0 });
                    }
                    plays.push(play);
                }
                None if !play.conjures() => plays.push(play),
                None if play.shape.transforms => plays.extend(self.find_forms(kind, &play)),
                // A summoning that spends nothing is limited by what only the GM knows.
                None if play.needs.is_empty() => {}
                None => plays.extend(self.find_summons(kind, play)),
            }
        }
        for play in plays.iter_mut().filter(|play| !play.forms.is_empty()) {
            if matches!(play.phase, Phase::EarlyBonus | Phase::Opening) {
                play.phase = Phase::Shift;
            }
        }
        self.books[kind].plays = plays;
        self.find_offspring(kind);
    }

    fn leaves_form(&self, kind: usize, play: &Play) -> bool {
        let mut after = self.stage([kind]);
        self.run(&mut after, kind, &self.attempt(play, kind, kind)).is_some()
            && after.combatant(self.example(kind).id).is_some_and(|it| it.form.is_none())
    }

    /// The play with the best creature that it offers for a target.
    fn with_best_creature(&self, play: &Play, kind: usize, target: usize) -> Option<Play> {
        let (table, mut play) = (self.stage([kind, target]), play.clone());
        let offered = preview(self.library, &table, &self.trial(&play, kind, target)).ok()?.forms;
        // A table of outcomes offers each of its own, and takes no pick.
        let best = offered.iter().rev().max_by_key(|it| might(it)).filter(|_| offered.len() > 1);
        play.command.options_mut()?.summon = best.map(|it| Id::new(&it.name));
        Some(play)
    }

    /// One play for each form that it would give someone.
    fn find_forms(&mut self, kind: usize, play: &Play) -> Vec<Play> {
        let is_own_form = |it: &usize| {
            let it = &self.kinds[*it];
            it.form_of.is_none() && !it.is_summoned
        };
        let allies = self.tried(kind, play.meant_for).into_iter().filter(is_own_form);
        let allies = allies.filter(|it| *it != kind).take(MOST_SHAPED);
        let mut plays: Vec<Play> = Vec::new();
        for of in [kind].into_iter().chain(allies).collect::<Vec<_>>() {
            let Some(mut play) = self.with_best_creature(play, kind, of) else { continue };
            let mut after = self.stage([kind, of]);
            self.run(&mut after, kind, &self.attempt(&play, kind, of));
            let before = self.example(of);
            let Some(shaped) = after.combatant(before.id) else { continue };
            let Some(form) = &shaped.form else { continue };
            let hp = spare_hp(form, shaped) - before.temp_hp.amount;
            let new =
                Kind { form_of: Some(of), ..Kind::of(self.library, self.table, shaped.clone()) };
            let form = NewForm { of, becomes: self.enlist(new), hp };
            match plays.iter_mut().find(|known| known.command == play.command) {
                Some(known) => known.forms.push(form),
                None => {
                    play.forms.push(form);
                    plays.push(play);
                }
            }
        }
        plays
    }

    fn find_summons(&mut self, kind: usize, play: Play) -> Option<Play> {
        let mut play = self.with_best_creature(&play, kind, kind)?;
        let before = self.stage([kind]);
        let mut after = before.clone();
        self.run(&mut after, kind, &self.attempt(&play, kind, kind))?;
        let newcomers = &after.combatants().get(before.combatants().len()..)?;
        play.summons = Some((self.enlist_summoned(newcomers.first()?.clone()), newcomers.len()));
        Some(play)
    }

    /// Gives a playbook to what a trigger may bring, such as a troll's limb.
    fn find_offspring(&mut self, kind: usize) {
        let (parent, mut named) = (self.example(kind), Vec::new());
        for trigger in &parent.profile().triggers {
            Node::Action(trigger.action()).walk(&mut |node| {
                if let Node::Step(Guarded { what: Step::Summon(forms), .. }) = node {
                    named.extend(forms.creatures.first());
                }
            });
        }
        let shelves = self.table.shelves(self.library);
        let seat = |id: &Id| {
            let mut block = Arc::clone(shelves.for_edition(parent.edition()).get::<Creature>(id)?);
            Arc::make_mut(&mut block).edition = block.edition.or(parent.edition().as_stored());
            let mut it = Combatant::new(shelves, parent.id, id.title(), Sheet::Creature(block));
            it.side = parent.side;
            Some(it)
        };
        for it in named.into_iter().filter_map(seat).collect::<Vec<_>>() {
            self.enlist_summoned(it);
        }
    }

    fn enlist_summoned(&mut self, mut it: Combatant) -> usize {
        it.id = CombatantId(SUMMONED_IDS + self.kinds.len() as u64);
        self.enlist(Kind { is_summoned: true, ..Kind::of(self.library, self.table, it) })
    }

    /// Adds a kind, unless it is known.
    fn enlist(&mut self, new: Kind) -> usize {
        let key = |it: &Kind| {
            let block = it.example.stat_block().map(|block| block.name.clone());
            (it.form_of, it.is_summoned, it.example.side, block)
        };
        self.kinds.iter().position(|known| key(known) == key(&new)).unwrap_or_else(|| {
            self.kinds.push(new);
            self.open_book(self.kinds.len() - 1);
            self.kinds.len() - 1
        })
    }

    /// The summoned are worth their damage, and the blows that they draw. They start a round late.
    pub(super) fn weigh_summons(&mut self, kind: usize) {
        for index in 0..self.books[kind].plays.len() {
            let Some((summoned, count)) = self.books[kind].plays[index].summons else { continue };
            let each = self.books[summoned].threat + cushion(self.example(summoned).hp()) / 2.0;
            let lasting = count as f32 * each * (HORIZON - 0.5) / HORIZON;
            self.books[kind].plays[index].worth[kind] =
                Worth { lasting, rounds: HORIZON, ..Worth::default() };
        }
    }

    /// Finds the limited action that does the most, lasting effects and summons included.
    pub(super) fn find_peak(&mut self, kind: usize) {
        let book = &self.books[kind];
        let value = |play: &Play| match play.meant_for {
            MeantFor::Foes => self.whole_on_foes(kind, play),
            MeantFor::Allies | MeantFor::Own => play.worth[kind].whole(),
        };
        let is_limited = |it: &(usize, &Play)| {
            it.1.phase == Phase::Action && !it.1.needs.is_empty() && !it.1.is_granted
        };
        let peaks = book.plays.iter().enumerate().filter(is_limited);
        let peaks =
            peaks.map(|(index, play)| (index, value(play))).filter(|it| it.1 > book.at_will);
        self.books[kind].peak = peaks.max_by(|a, b| a.1.total_cmp(&b.1));
    }

    /// Notes the most that each change of form can gain. A fight works out the rest from what its
    /// bearer has left.
    pub(super) fn weigh_forms(&mut self, kind: usize) {
        for index in 0..self.books[kind].plays.len() {
            for form in self.books[kind].plays[index].forms.clone() {
                let (old, new) = (&self.books[form.of], &self.books[form.becomes]);
                let best = new.peak.map_or(new.at_will, |(_, peak)| peak);
                let lasting = best - old.at_will + cushion(form.hp);
                let play = &mut self.books[kind].plays[index];
                // Whoever spends its action on its own form does nothing in it until the next round.
                let rounds = HORIZON - f32::from(play.phase == Phase::Action && form.of == kind);
                play.worth[form.of] = Worth { lasting, rounds, ..Worth::default() };
            }
        }
    }
}

impl NewForm {
    /// What its hit points add to a round, less what the bearer's present form has left. They count
    /// for more to one who is hurt.
    pub(crate) fn cushion(&self, bearer: &Combatant) -> f32 {
        match &bearer.form {
            Some(form) => -cushion(spare_hp(form, bearer)) / 2.0,
            None => cushion(self.hp) / if bearer.is_bloodied() { 1.0 } else { 2.0 },
        }
    }
}

/// The hit points that the bearer of a form can lose before any of its own.
fn spare_hp(form: &Form, bearer: &Combatant) -> i32 {
    form.own_hp.map_or(0, |_| bearer.hp()) + bearer.temp_hp.amount
}

/// A rough rank among the creatures on offer: those that get about on land, by damage times hit points.
fn might(it: &Creature) -> (bool, i64) {
    let gets_about = it.speed.is_none_or(|feet| feet >= USEFUL_SPEED)
        || it.speeds.contains_key(&Movement::Fly)
        || it.speeds.contains_key(&Movement::Hover);
    let steps = it.actions.iter().flat_map(|action| &action.steps);
    let hits = steps.filter_map(|step| match &step.what {
        Step::Attack(attack) => Some(mean(&attack.damage, 0)),
        _ => None,
    });
    let count = |routine: &Routine| routine.parts().map(|(count, _)| i64::from(count)).sum();
    let attacks: i64 = it.multiattack.first().map_or(1, count);
    (gets_about, i64::from(hits.max().unwrap_or(0)) * attacks * i64::from(it.hp))
}
