//! What each key of an `expect` line reads.

use std::fmt;

use rollwright_forecast::Odds;
use rollwright_rules::content::{Formula, Item, Kind};
use rollwright_rules::dice::{Face, Rolled};
use rollwright_rules::words::{Coin, Id, Mode, Name, Skill, Unknown, Word};
use rollwright_rules::{Combatant, CombatantId, Event, Inventory, Table};

use crate::words::number;
use crate::{Context, Error, Game, Told};

/// A value that was found.
pub(super) enum Fact {
    None,
    Number(i64),
    Chance(f64),
    /// Compared as a name.
    Word(Name),
    /// Compared sign for sign, but for spaces.
    Text(String),
    /// A combatant's name, and those of the others.
    Who(Name, Vec<Name>),
    Chips {
        holder: Box<Combatant>,
        present: bool,
    },
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Number(number) => number.fmt(f),
            Self::Chance(chance) => write!(f, "{chance:.5}"),
            Self::Word(word) | Self::Who(word, _) => word.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Chips { holder, .. } => {
                let chips = holder.chips.iter().map(|chip| chip.name.as_str());
                let mut names: Vec<_> =
                    chips.chain(holder.conditions().iter().map(|it| it.label())).collect();
                names.sort_unstable();
                names.dedup();
                write!(f, "[{}]", names.join(", "))
            }
        }
    }
}

type Found = Result<Fact, Error>;

fn count(number: impl Into<i64>) -> Fact {
    Fact::Number(number.into())
}

fn maybe<T>(value: Option<T>, fact: impl FnOnce(T) -> Fact) -> Fact {
    value.map_or(Fact::None, fact)
}

fn word(word: impl Word) -> Fact {
    Fact::Word(word.key().into())
}

fn who(table: &Table, id: Option<CombatantId>) -> Fact {
    let others = table.combatants().iter().filter(|it| Some(it.id) != id).map(|it| it.name.clone());
    maybe(id.and_then(|id| table.combatant(id)), |it| Fact::Who(it.name.clone(), others.collect()))
}

fn unknown(key: &str, known: &str) -> Found {
    Err(Unknown::among("key", key, known.split(' ')).into())
}

pub(super) fn of_combatant(it: &Combatant, context: &Context<'_>, key: &str) -> Found {
    let held = it.concentration.as_ref();
    Ok(match key.split_once('.').unwrap_or((key, "")) {
        ("hp", "") => count(it.hp()),
        ("max-hp", "") => count(it.max_hp()),
        ("temp-hp", "") => count(it.temp_hp.amount),
        ("ac", "") => count(it.armor_class().total),
        ("speed", "") => count(it.speed().total),
        ("exhaustion", "") => count(it.exhaustion),
        ("state", "") => Fact::Word(crate::state(it).into()),
        ("successes" | "failures", "") if !it.death_saves => count(0),
        ("successes", "") => count(it.life.pips().0),
        ("failures", "") => count(it.life.pips().1),
        ("has" | "lacks", "") => {
            Fact::Chips { holder: Box::new(it.clone()), present: key == "has" }
        }
        ("concentrating", "") => maybe(held, |held| Fact::Word(held.spell.clone())),
        ("rounds-left", "") => maybe(held.and_then(|held| held.rounds_left), count),
        ("hit-dice", "") => count(it.hit_dice().map(|(_, uses)| uses.left).sum::<u16>()),
        ("passive-perception", "") => count(it.passive(Skill::Perception).total),
        ("initiative", "") => {
            maybe(context.table.fight().and_then(|fight| fight.initiative(it.id)), count)
        }
        ("xp", "") => maybe(it.character(), |sheet| count(sheet.xp)),
        ("side", "") => word(it.side),
        ("away", "") => Fact::Word(if it.away { "on" } else { "off" }.into()),
        ("inspiration", "") => Fact::Word(if it.is_inspired() { "on" } else { "off" }.into()),
        ("edition", "") => word(it.edition()),
        ("slots", level) => count(it.slots(number("a slot's level", level)?).left),
        ("save", ability) => count(it.save(ability.parse()?).bonus.total),
        ("check", check) => count(it.check(check.parse()?).bonus.total),
        (head, rest) if head == "items" || (rest.is_empty() && Coin::read(head).is_ok()) => {
            return of_inventory(&it.inventory, &context.for_edition(it.edition()), key);
        }
        ("uses", name) => {
            let (id, pools) = (Id::new(name), &it.profile().pools);
            let missing =
                || Unknown::among("pool", name, pools.iter().map(|pool| pool.id.as_str()));
            count(it.uses(&it.profile().pool(&id).ok_or_else(missing)?.id).left)
        }
        _ => {
            return unknown(
                key,
                "hp max-hp temp-hp ac speed exhaustion state successes failures has lacks concentrating rounds-left hit-dice passive-perception initiative xp side away inspiration edition cp sp ep gp pp slots.N save.ABILITY check.SKILL items.NAME uses.NAME",
            );
        }
    })
}

pub(super) fn of_inventory(inventory: &Inventory, context: &Context<'_>, key: &str) -> Found {
    match (key.strip_prefix("items."), Coin::read(key)) {
        (Some(name), _) => match inventory.count(&Id::new(name)) {
            0 => Ok(count(inventory.count(&context.id(Kind::Item, name)?))),
            carried => Ok(count(carried)),
        },
        (_, Ok(coin)) => Ok(count(inventory.coins[coin])),
        _ => unknown(key, "cp sp ep gp pp items.NAME"),
    }
}

/// Free dice have no DC. Their natural is the first d20 that counts.
fn of_free_dice(rolled: &Rolled, key: &str) -> Found {
    let faces = rolled.terms.iter().flat_map(|term| &term.faces);
    let (kept, lost): (Vec<&Face>, Vec<&Face>) =
        faces.filter(|face| face.sides == 20).partition(|face| face.kept);
    Ok(match key {
        "mode" => word(match (&kept[..], &lost[..]) {
            ([kept], [lost]) if kept.value < lost.value => Mode::Disadvantage,
            ([_], [_]) => Mode::Advantage,
            _ => Mode::Normal,
        }),
        "natural" => maybe(kept.first(), |face| count(face.value)),
        "total" => count(rolled.total),
        "dc" | "outcome" => Fact::None,
        _ => return unknown(key, "mode natural total dc outcome"),
    })
}

pub(super) fn of_roll(last: &Told, place: usize, key: &str) -> Found {
    if let ([Event::Rolled { rolled, .. }], 0) = (&last.events[..], place) {
        return of_free_dice(rolled, key);
    }
    let mut rolls = last.events.iter().filter_map(|event| match event {
        Event::Tested { roll, .. } => Some(roll),
        _ => None,
    });
    let made = rolls.clone().count();
    let roll = rolls.nth(place).ok_or_else(|| {
        Error::new(format!(
            "the last command made {}",
            crate::log::counted(made as u64, "d20 test")
        ))
    })?;
    Ok(match key {
        "mode" => maybe(roll.natural, |_| word(roll.test.mode)),
        "natural" => maybe(roll.natural, count),
        "total" => maybe(roll.total, count),
        "dc" => maybe(roll.dc.as_ref(), |dc| count(dc.total)),
        "outcome" => word(roll.outcome),
        _ => return unknown(key, "mode natural total dc outcome"),
    })
}

pub(super) fn of_odds(odds: &Odds, key: &str) -> Found {
    Ok(match key {
        "hit" => maybe(odds.hit, Fact::Chance),
        "critical" => maybe(odds.critical, Fact::Chance),
        "success" => maybe(odds.success, Fact::Chance),
        "damage" => Fact::Chance(odds.damage),
        "drop" => Fact::Chance(odds.drop),
        "healing" => Fact::Chance(odds.healing),
        _ => return unknown(key, "hit critical success damage drop healing"),
    })
}

pub(super) fn of_fight(table: &Table, key: &str) -> Found {
    match key {
        "turn" => Ok(who(table, table.active().map(|it| it.id))),
        "round" => Ok(maybe(table.fight(), |fight| count(fight.round))),
        _ => unknown(key, "turn round"),
    }
}

pub(super) fn of_table(table: &Table, key: &str) -> Found {
    match key {
        "combatants" => Ok(Fact::Number(table.combatants().len() as i64)),
        _ => unknown(key, "combatants"),
    }
}

pub(super) fn of_question(game: &Game, key: &str) -> Found {
    let first = game.questions().next();
    match key {
        "about" => Ok(maybe(first, |question| Fact::Word(question.about.clone()))),
        "who" => Ok(who(game.session().table(), first.and_then(|it| Some(it.who.as_ref()?.id)))),
        _ => unknown(key, "about who"),
    }
}

pub(super) fn of_item(item: &Item, key: &str) -> Found {
    let weapon = item.weapon.as_ref();
    let formula = |formula: &Formula| {
        if formula.is_empty() { Fact::None } else { Fact::Text(formula.to_string()) }
    };
    Ok(match key {
        "kind" => maybe(weapon, |it| word(it.kind)),
        "category" => maybe(weapon, |it| word(it.category)),
        "range" => maybe(weapon.and_then(|it| it.reach()), |range| Fact::Text(range.to_string())),
        "damage" => maybe(weapon, |it| formula(&it.damage)),
        "heals" => formula(&item.heals),
        _ => return unknown(key, "kind category range damage heals"),
    })
}
