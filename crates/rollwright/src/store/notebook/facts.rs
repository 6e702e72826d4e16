//! What a command did that a journal would mention.

use std::collections::BTreeMap;

use rollwright_rules::words::{Coin, Name, Side, Unit};
use rollwright_rules::{Change, CombatantId, Command, Event, LifeChange, Played, Record, Who};
use serde::{Deserialize, Serialize};

/// Someone as they were called at the time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Person(pub(super) CombatantId, pub(super) Name, pub(super) Side);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Fact {
    Fight(Vec<Person>),
    /// A foe came to the table, and was not summoned.
    Joined(Person),
    /// Is dying, or defeated.
    Down(Person),
    Dead(Person),
    Up(Person),
    /// One of the party came back from death.
    Revived(Person),
    /// The fight ended in this round.
    Ended(u32),
    Xp(Name, u32),
    /// Who reached what level in which class.
    Level(Name, Name, u8),
    /// How many more of an item the party has, or fewer.
    Item(Name, i64),
    Coins(Coin, i64),
    LongRest,
    /// The clock before and after.
    Clock(u64, u64),
}

impl From<&Who> for Person {
    fn from(who: &Who) -> Self {
        Self(who.id, who.name.clone(), who.side)
    }
}

/// All but the [`time`].
pub(super) fn of(played: &Played) -> Vec<Fact> {
    let mut facts: Vec<_> = played.events.iter().filter_map(of_event).collect();
    if is_dealing(&played.command) {
        facts.extend(loot(&played.events));
    }
    facts
}

fn of_event(event: &Event) -> Option<Fact> {
    Some(match event {
        Event::FightStarted { order, .. } => {
            Fact::Fight(order.iter().map(|(who, _)| who.into()).collect())
        }
        Event::Joined { who, summoner: None, .. } if who.side == Side::Foes => {
            Fact::Joined(who.into())
        }
        Event::Life { who, change, .. } => match change {
            LifeChange::Falls | LifeChange::Defeated => Fact::Down(who.into()),
            LifeChange::Dies(_) => Fact::Dead(who.into()),
            LifeChange::Revives(_) if who.side == Side::Party => Fact::Revived(who.into()),
            LifeChange::Wakes(_) | LifeChange::Revives(_) => Fact::Up(who.into()),
            _ => return None,
        },
        Event::FightEnded { rounds, .. } => Fact::Ended(*rounds),
        Event::GainedXp { who, xp, .. } if *xp > 0 => Fact::Xp(who.name.clone(), *xp),
        Event::LevelledUp { who, class, level, .. } => {
            Fact::Level(who.name.clone(), class.clone(), *level)
        }
        Event::Rest { long: true, .. } => Fact::LongRest,
        _ => return None,
    })
}

/// Whether things only change hands. What is used up in play, or comes with a sheet, is no loot.
fn is_dealing(command: &Command) -> bool {
    use Command as C;
    match command {
        C::Batch { commands, .. } => commands.iter().all(is_dealing),
        C::Give { .. } | C::GiveToStash { .. } | C::Take { .. } | C::TakeFromStash { .. } => true,
        C::Coins { .. } | C::Pass { .. } | C::PassCoins { .. } | C::SaveEntry(_) => true,
        _ => false,
    }
}

/// What the party as a whole gains or loses. Handing something round comes to nothing.
fn loot(events: &[Event]) -> impl Iterator<Item = Fact> {
    let (mut items, mut coins) = (BTreeMap::<Name, i64>::new(), BTreeMap::<Coin, i64>::new());
    for event in events.iter().filter(|it| it.who().is_none_or(|who| who.side == Side::Party)) {
        match event {
            Event::Items { item, change, .. } | Event::Stashed { item, change, .. } => {
                *items.entry(item.clone()).or_default() += i64::from(*change);
            }
            Event::Coins { gained, paid, .. } => {
                for (sum, sign) in [(gained, 1), (paid, -1)] {
                    for (coin, count) in sum.iter() {
                        *coins.entry(coin).or_default() += sign * i64::from(count);
                    }
                }
            }
            _ => {}
        }
    }
    let items = items.into_iter().filter(|it| it.1 != 0).map(|(item, by)| Fact::Item(item, by));
    items.chain(coins.into_iter().filter(|it| it.1 != 0).map(|(coin, by)| Fact::Coins(coin, by)))
}

/// How the clock has moved, unless only by a round of a fight or by being imported.
pub(super) fn time(played: &Played, changes: &[Change]) -> Option<Fact> {
    let (from, to) = changes.iter().find_map(|change| match (&change.before, &change.after) {
        (Some(Record::Scene(old)), Some(Record::Scene(new))) => Some((old.clock, new.clock)),
        _ => None,
    })?;
    let is_played = !matches!(played.command, Command::Import(_) | Command::Reimport(_));
    (is_played && from.abs_diff(to) >= Unit::Minute.rounds().into())
        .then_some(Fact::Clock(from, to))
}
