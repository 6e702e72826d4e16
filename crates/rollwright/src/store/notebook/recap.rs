//! The facts of each evening as a few sentences.

use std::collections::{BTreeMap, BTreeSet};

use rollwright_rules::CombatantId;
use rollwright_rules::words::{Coin, Name, Side, Unit, Word};
use rollwright_script::{duration, listed, plural};

use super::facts::{Fact, Person};

/// Gathers facts in the order of play.
#[derive(Default)]
pub(super) struct Recaps {
    evenings: BTreeMap<i64, Tally>,
    /// The evening that the running fight started on, whose last fight it is.
    fighting: Option<i64>,
    down: BTreeSet<CombatantId>,
}

#[derive(Default)]
struct Tally {
    fights: Vec<Fight>,
    /// Deaths, returns and levels.
    turns: Vec<String>,
    xp: BTreeMap<Name, u64>,
    /// What the party has gained, and what it has parted with.
    things: [Things; 2],
    rounds: i128,
    clock: u64,
    long_rests: usize,
}

#[derive(Default)]
struct Things {
    coins: BTreeMap<Coin, u64>,
    items: BTreeMap<Name, u64>,
}

#[derive(Default)]
struct Fight {
    foes: Vec<Person>,
    party: Vec<CombatantId>,
    fell: Vec<Name>,
    outcome: Option<String>,
}

impl Recaps {
    pub(super) fn add(&mut self, evening: i64, fact: &Fact) {
        self.follow_fight(evening, fact);
        let tally = self.evenings.entry(evening).or_default();
        match fact {
            Fact::Dead(Person(_, name, Side::Party)) => tally.turns.push(format!("{name} died.")),
            Fact::Revived(who) => tally.turns.push(format!("{} came back to life.", who.1)),
            Fact::Level(name, class, level) => {
                tally.turns.push(format!("{name} reached {class} {level}."));
            }
            Fact::Xp(name, xp) => *tally.xp.entry(name.clone()).or_default() += u64::from(*xp),
            Fact::Item(item, by) => {
                let items = &mut tally.things[usize::from(*by < 0)].items;
                *items.entry(item.clone()).or_default() += by.unsigned_abs();
            }
            Fact::Coins(coin, by) => {
                let coins = &mut tally.things[usize::from(*by < 0)].coins;
                *coins.entry(*coin).or_default() += by.unsigned_abs();
            }
            Fact::LongRest => tally.long_rests += 1,
            Fact::Clock(from, to) => {
                tally.rounds += i128::from(*to) - i128::from(*from);
                tally.clock = *to;
            }
            _ => {}
        }
    }

    fn follow_fight(&mut self, evening: i64, fact: &Fact) {
        match fact {
            Fact::Down(who) | Fact::Dead(who) => drop(self.down.insert(who.0)),
            Fact::Up(who) | Fact::Revived(who) => drop(self.down.remove(&who.0)),
            Fact::Fight(all) => {
                let standing = all.iter().filter(|it| !self.down.contains(&it.0));
                let of = |side| standing.clone().filter(move |it| it.2 == side);
                let foes = of(Side::Foes).cloned().collect();
                let party = of(Side::Party).map(|it| it.0).collect();
                let fight = Fight { foes, party, ..Fight::default() };
                self.evenings.entry(evening).or_default().fights.push(fight);
                self.fighting = Some(evening);
            }
            _ => {}
        }
        let tally = self.fighting.and_then(|evening| self.evenings.get_mut(&evening));
        let Some(fight) = tally.and_then(|tally| tally.fights.last_mut()) else { return };
        match fact {
            Fact::Joined(foe) => fight.foes.push(foe.clone()),
            Fact::Down(Person(id, name, _))
                if fight.party.contains(id) && !fight.fell.contains(name) =>
            {
                fight.fell.push(name.clone());
            }
            Fact::Ended(rounds) => {
                (fight.outcome, self.fighting) = (Some(fight.ended(*rounds, &self.down)), None);
            }
            _ => {}
        }
    }

    /// `encounter` names the saved encounter that a foe came with.
    pub(super) fn of(
        &self,
        evening: i64,
        encounter: impl Fn(CombatantId) -> Option<Name>,
    ) -> Vec<String> {
        let Some(tally) = self.evenings.get(&evening) else { return Vec::new() };
        let fights = tally.fights.iter().map(|fight| fight.told(&encounter));
        let [loot, lost] = &tally.things;
        let sums = [tally.experience(), loot.told("Loot"), lost.told("Parted with"), tally.time()];
        fights.chain(tally.turns.iter().cloned()).chain(sums.into_iter().flatten()).collect()
    }
}

impl Fight {
    fn ended(&self, rounds: u32, down: &BTreeSet<CombatantId>) -> String {
        let standing: Vec<_> = self.foes.iter().filter(|it| !down.contains(&it.0)).collect();
        let is_lost = !self.party.is_empty() && self.party.iter().all(|id| down.contains(id));
        match &standing[..] {
            _ if is_lost => format!("lost in round {rounds}"),
            [] if self.foes.is_empty() => format!("ended in round {rounds}"),
            [] => format!("won in round {rounds}"),
            _ => format!("ended in round {rounds} with {} undefeated", counted(standing)),
        }
    }

    fn told(&self, encounter: impl Fn(CombatantId) -> Option<Name>) -> String {
        let title = self.foes.iter().find_map(|foe| encounter(foe.0));
        let mut text = title.map_or("A fight".to_owned(), |title| format!("{title}: a fight"));
        if !self.foes.is_empty() {
            text += &format!(" against {}", counted(&self.foes));
        }
        text += &format!(", {}.", self.outcome.as_deref().unwrap_or("not over yet"));
        if !self.fell.is_empty() {
            text += &format!(" {} went down.", listed(&self.fell));
        }
        text
    }
}

impl Tally {
    fn experience(&self) -> Option<String> {
        let mut shares: BTreeMap<u64, Vec<&Name>> = BTreeMap::new();
        self.xp.iter().for_each(|(name, xp)| shares.entry(*xp).or_default().push(name));
        let shares = shares.iter().rev().map(|(xp, names)| {
            format!("{xp} XP {}for {}", if names.len() > 1 { "each " } else { "" }, listed(names))
        });
        let shares: Vec<_> = shares.collect();
        (!shares.is_empty()).then(|| format!("Experience: {}.", shares.join("; ")))
    }

    fn time(&self) -> Option<String> {
        let rounds = u32::try_from(self.rounds.min(u32::MAX.into())).ok().filter(|it| *it > 0)?;
        let rests = match self.long_rests {
            0 => String::new(),
            1 => ", with a long rest".to_owned(),
            count => format!(", with {count} long rests"),
        };
        let day = self.clock / u64::from(Unit::Day.rounds()) + 1;
        Some(format!("Time passed: {}{rests}, to day {day}.", duration(rounds)))
    }
}

impl Things {
    fn told(&self, heading: &str) -> Option<String> {
        let coins = self.coins.iter().rev().map(|(coin, count)| format!("{count} {}", coin.key()));
        let items = self.items.iter().map(|(item, count)| match count {
            1 => item.to_string(),
            _ => format!("{count} × {item}"),
        });
        let all: Vec<_> = coins.chain(items).collect();
        (!all.is_empty()).then(|| format!("{heading}: {}.", all.join(", ")))
    }
}

/// `4 Goblins and Ogre`.
fn counted<'a>(foes: impl IntoIterator<Item = &'a Person>) -> String {
    let mut kinds: Vec<(&str, &str, usize)> = Vec::new();
    for Person(_, name, _) in foes {
        let numbered = name.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok());
        let kind = numbered.map_or(name.as_str(), |(kind, _)| kind);
        match kinds.iter_mut().find(|(known, ..)| *known == kind) {
            Some((.., count)) => *count += 1,
            None => kinds.push((kind, name, 1)),
        }
    }
    let told = |(kind, name, count): (&str, &str, usize)| match count {
        1 => name.to_owned(),
        _ => format!("{count} {}", plural(kind)),
    };
    listed(&kinds.into_iter().map(told).collect::<Vec<_>>())
}
