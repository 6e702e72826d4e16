//! Counting fights, and what the counts come to.

use std::collections::BTreeSet;

use rollwright_rules::words::{Name, Side};
use rollwright_rules::{Combatant, CombatantId, Table};

use crate::playbook::{Playbooks, gone_by, is_gone};
use crate::report::{Estimate, Forecast, Risk, Unused};
use crate::settings::Settings;
use crate::tactics::MOST_ROUNDS;

/// The half-width of a 95% confidence interval, in standard errors.
const Z: f64 = 1.96;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Win,
    Wipe,
    Stalemate,
}

impl Ending {
    /// How a fight has ended, from whether anyone stands on each side.
    pub(crate) fn of(party: bool, foes: bool) -> Option<Self> {
        if party { (!foes).then_some(Self::Win) } else { Some(Self::Wipe) }
    }
}

/// Whole numbers only, so that the order in which fights are added makes no difference.
#[derive(Clone, Copy, Default)]
struct Sum {
    total: i64,
    squares: i128,
}

#[derive(Clone, Default)]
struct Fate {
    drops: u64,
    dies: u64,
    out: u64,
    hp_lost: Sum,
    slots_spent: Sum,
}

/// What one fight did to someone, or to anyone in the party.
#[derive(Clone, Copy, Default)]
struct Toll {
    drops: bool,
    dies: bool,
    out: bool,
    hp_lost: i64,
    slots_spent: i64,
}

/// Someone on the party's side.
struct Member {
    id: CombatantId,
    is_ally: bool,
    fate: Fate,
}

pub(crate) struct Tally {
    runs: u64,
    endings: [u64; 3],
    turns: u64,
    rounds: Sum,
    ended_in_round: [u64; MOST_ROUNDS as usize],
    /// The whole party, with "anyone" for its drops and deaths.
    whole: Fate,
    members: Vec<Member>,
    out_by: BTreeSet<Name>,
    /// Each kind of combatant with each thing that it used.
    pub(crate) used: BTreeSet<(usize, Name)>,
}

impl Sum {
    fn add(&mut self, value: i64) {
        self.merge(Self { total: value, squares: i128::from(value).pow(2) });
    }

    fn merge(&mut self, other: Self) {
        (self.total, self.squares) = (self.total + other.total, self.squares + other.squares);
    }

    fn mean(self, runs: u64) -> Estimate {
        let runs = runs.max(1) as f64;
        let value = self.total as f64 / runs;
        let margin = Z * ((self.squares as f64 / runs - value * value).max(0.0) / runs).sqrt();
        Estimate { value, low: value - margin, high: value + margin }
    }
}

/// Wilson's interval, which stays honest at chances near 0 and 1.
pub(crate) fn chance(count: u64, runs: u64) -> Estimate {
    let runs = runs.max(1) as f64;
    let (value, pull) = (count as f64 / runs, Z * Z / runs);
    let centre = (value + pull / 2.0) / (1.0 + pull);
    let margin = Z * (value * (1.0 - value) / runs + pull / (4.0 * runs)).sqrt() / (1.0 + pull);
    Estimate {
        value,
        low: (centre - margin).clamp(0.0, value),
        high: (centre + margin).clamp(value, 1.0),
    }
}

/// Its hit points in its own form, since those of a borrowed one are not its bearer's.
pub(crate) fn own_hp(it: &Combatant) -> i32 {
    it.form.as_ref().and_then(|form| form.own_hp).unwrap_or(it.hp())
}

impl Fate {
    fn add(&mut self, Toll { drops, dies, out, hp_lost, slots_spent }: Toll) {
        self.out += u64::from(out);
        (self.drops, self.dies) = (self.drops + u64::from(drops), self.dies + u64::from(dies));
        self.hp_lost.add(hp_lost);
        self.slots_spent.add(slots_spent);
    }

    fn merge(&mut self, other: &Self) {
        (self.drops, self.dies) = (self.drops + other.drops, self.dies + other.dies);
        self.out += other.out;
        self.hp_lost.merge(other.hp_lost);
        self.slots_spent.merge(other.slots_spent);
    }
}

impl Tally {
    pub(crate) fn new(start: &Table) -> Self {
        let counts =
            |it: &&Combatant| it.side == Side::Party && it.bond.is_none() && !it.life.is_dead();
        let side = start.combatants().iter().filter(counts);
        let has_characters = side.clone().any(|it| it.character().is_some());
        let member = |it: &Combatant| Member {
            id: it.id,
            is_ally: has_characters && it.character().is_none(),
            fate: Fate::default(),
        };
        Self {
            runs: 0,
            endings: [0; 3],
            turns: 0,
            rounds: Sum::default(),
            ended_in_round: [0; MOST_ROUNDS as usize],
            whole: Fate::default(),
            members: side.map(member).collect(),
            out_by: BTreeSet::new(),
            used: BTreeSet::new(),
        }
    }

    pub(crate) fn add(
        &mut self,
        ending: Ending,
        rounds: u32,
        turns: u64,
        start: &Table,
        end: &Table,
        dropped: &[CombatantId],
    ) {
        (self.runs, self.turns) = (self.runs + 1, self.turns + turns);
        self.endings[ending as usize] += 1;
        self.rounds.add(rounds.into());
        self.ended_in_round[rounds as usize - 1] += 1;
        let spent = |it: &Combatant| {
            it.spent.slots.iter().map(|it| i64::from(*it)).sum::<i64>() + i64::from(it.spent.pact)
        };
        let mut whole = Toll::default();
        for member in &mut self.members {
            // In a day, an earlier fight may have killed it or put it out.
            let Some(before) = start.combatant(member.id).filter(|it| !it.life.is_dead()) else {
                continue;
            };
            let was_gone = is_gone(start, before);
            let mut toll = Toll { drops: true, out: true, ..Toll::default() };
            if let Some(after) = end.combatant(member.id) {
                let dies = after.life.is_dead();
                let out = !dies && is_gone(end, after);
                toll = Toll {
                    drops: out || dropped.contains(&member.id),
                    dies,
                    out,
                    hp_lost: i64::from(own_hp(before) - if dies { 0 } else { own_hp(after) })
                        .max(0),
                    slots_spent: spent(after) - spent(before),
                };
                if out && !member.is_ally && !was_gone {
                    self.out_by.extend(gone_by(end, after).map(|chip| chip.name.clone()));
                }
            }
            member.fate.add(toll);
            if !member.is_ally {
                whole.drops |= toll.drops && before.life.is_up() && !was_gone;
                whole.dies |= toll.dies;
                whole.out |= toll.out && !was_gone;
                whole.hp_lost += toll.hp_lost;
                whole.slots_spent += toll.slots_spent;
            }
        }
        self.whole.add(whole);
    }

    /// The fights so far that were won, that were wipes, and in which anyone dropped, died or was
    /// put out.
    pub(crate) fn marks(&self) -> [u64; 5] {
        let [wins, wipes] = [Ending::Win, Ending::Wipe].map(|it| self.endings[it as usize]);
        [wins, wipes, self.whole.drops, self.whole.dies, self.whole.out]
    }

    pub(crate) fn merge(mut self, mut other: Self) -> Self {
        (self.runs, self.turns) = (self.runs + other.runs, self.turns + other.turns);
        let counts = self.endings.iter_mut().chain(&mut self.ended_in_round);
        counts
            .zip(other.endings.iter().chain(&other.ended_in_round))
            .for_each(|(sum, more)| *sum += more);
        self.rounds.merge(other.rounds);
        self.whole.merge(&other.whole);
        self.members
            .iter_mut()
            .zip(&other.members)
            .for_each(|(own, theirs)| own.fate.merge(&theirs.fate));
        self.out_by.append(&mut other.out_by);
        self.used.append(&mut other.used);
        self
    }

    pub(crate) fn report(
        &self,
        table: &Table,
        playbooks: &Playbooks,
        settings: &Settings,
        caveats: &[String],
    ) -> Forecast {
        let runs = self.runs;
        let risk = |Member { id, fate, .. }: &Member| {
            Some(Risk {
                id: *id,
                name: table.combatant(*id)?.name.clone(),
                drops: chance(fate.drops, runs),
                dies: chance(fate.dies, runs),
                out: chance(fate.out, runs),
                hp_lost: fate.hp_lost.mean(runs),
                slots_spent: fate.slots_spent.mean(runs),
            })
        };
        let risks = |allies: bool| {
            let members = self.members.iter().filter(|it| it.is_ally == allies);
            let mut all: Vec<Risk> = members.filter_map(risk).collect();
            let peril = |it: &Risk| it.drops.value + it.dies.value + it.out.value;
            all.sort_by(|a, b| peril(b).total_cmp(&peril(a)));
            all
        };
        let unused = playbooks.books.iter().zip(&playbooks.examples).enumerate().filter_map(
            |(kind, (book, id))| {
                let it = table.combatant(*id).filter(|it| !it.life.is_dead())?;
                let unused = book
                    .abilities
                    .iter()
                    .filter(|name| !self.used.contains(&(kind, Name::clone(name))));
                let is_shared = playbooks.kinds.iter().filter(|other| other.1 == kind).count() > 1;
                let who = it
                    .stat_block()
                    .filter(|_| is_shared)
                    .map_or(&it.name, |block| &block.name)
                    .clone();
                Some(Unused { who, abilities: unused.cloned().collect() })
                    .filter(|it| !it.abilities.is_empty())
            },
        );
        let longest =
            self.ended_in_round.iter().rposition(|fights| *fights > 0).map_or(0, |last| last + 1);
        Forecast {
            runs,
            seed: settings.seed,
            party_tactics: settings.party,
            foe_tactics: settings.foes,
            caveats: caveats.to_vec(),
            wins: chance(self.endings[Ending::Win as usize], runs),
            wipe: chance(self.endings[Ending::Wipe as usize], runs),
            stalemate: chance(self.endings[Ending::Stalemate as usize], runs),
            anyone_drops: chance(self.whole.drops, runs),
            anyone_dies: chance(self.whole.dies, runs),
            anyone_out: chance(self.whole.out, runs),
            out_by: self.out_by.iter().cloned().collect(),
            rounds: self.rounds.mean(runs),
            ended_in_round: self.ended_in_round[..longest].to_vec(),
            turns: self.turns,
            hp_lost: self.whole.hp_lost.mean(runs),
            slots_spent: self.whole.slots_spent.mean(runs),
            party: risks(false),
            allies: risks(true),
            unused: unused.collect(),
        }
    }
}
