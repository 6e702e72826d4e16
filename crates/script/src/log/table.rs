//! Sentences for the table as a whole: who is there, turns, time and the library.

use rollwright_rules::words::{Set, Side, Skill, Word};
use rollwright_rules::{Edit, Event, Replaced, Viewer, Who};

use super::mobs::{kind_of, several};
use super::sheets::{changes, titles};
use super::{Line, Tone, clause, counted, listed, names};
use crate::show::duration;

pub(super) fn line(event: &Event, viewer: &Viewer) -> Option<Line> {
    Some(match event {
        Event::Joined { who, summoner, .. } => {
            let by = clause("summoned by", &names(summoner));
            let hidden = if who.hidden { ", hidden" } else { "" };
            Line::plain(format!(
                "{} joins the table{}{by}{hidden}",
                who.name,
                if by.is_empty() { "" } else { "," }
            ))
        }
        Event::Left { who, .. } => Line::plain(format!("{} leaves the table", who.name)),
        Event::Edited { who, edit: Edit::Hidden(false), .. } => {
            Line::plain(format!("{} comes into view", who.name))
        }
        Event::Edited { who, edit: Edit::Sheet(now), was: Some(was), .. } => {
            Line::plain(format!("{}: {}", who.name, changes(was, now).join("; ")))
        }
        Event::Coins { who, gained, paid, left, .. } => {
            let does = [("gets", gained), ("pays", paid)]
                .into_iter()
                .filter(|(_, coins)| !coins.is_empty());
            let does: Vec<_> = does.map(|(verb, coins)| format!("{verb} {coins}, ")).collect();
            Line::plain(format!(
                "{} {}and has {left}",
                who.as_ref().map_or("The stash", |who| &who.name),
                does.concat()
            ))
        }
        Event::Edited { who, edit, .. } => Line::plain(format!("{}: {}", who.name, edited(edit))),
        Event::LevelledUp { who, class, level, hp, .. } => Line::new(
            Tone::Healing,
            format!("{} reaches {class} {level}, and gains {hp} HP", who.name),
        ),
        Event::GainedXp { who, xp, total, .. } => {
            Line::plain(format!("{} earns {xp} XP, and has {total}", who.name))
        }
        Event::EntrySaved { kind, name, was: Some(was), .. } => {
            Line::plain(format!("Renamed the {kind} {was} to {name}"))
        }
        Event::Outdated { entry, holders, .. } => {
            let has = if holders.len() == 1 { "has" } else { "have" };
            Line::new(Tone::Note, format!("{} still {has} the old {entry}", listed(holders)))
        }
        Event::Updated { who, entry, .. } => {
            Line::plain(format!("{} is up to date with {entry}", who.name))
        }
        Event::EntryDeleted { kind, name, restored: true, .. } => {
            Line::plain(format!("Restored the built-in {kind} {name}"))
        }
        Event::EntrySaved { kind, name, replaced, .. } => {
            let tone = if replaced.is_some() { Tone::Note } else { Tone::Plain };
            Line::new(tone, format!("Saved the {kind} {name}{}", in_place_of(replaced.as_slice())))
        }
        Event::EntryDeleted { kind, name, .. } => Line::plain(format!("Deleted the {kind} {name}")),
        Event::EntriesImported { count, replaced, .. } => Line::plain(format!(
            "The library gains {count} imported {}{}",
            if *count == 1 { "entry" } else { "entries" },
            in_place_of(replaced)
        )),
        Event::RuleSet { rule, on, .. } => {
            Line::plain(format!("{}: {}", rule.label(), on_off(*on)))
        }
        Event::EditionSet { edition, .. } => {
            Line::plain(format!("The campaign plays the {}", edition.label()))
        }
        Event::FightStarted { order, .. } => {
            let told = |(who, total): &(Who, i32)| viewer.knows(who).then_some(*total);
            let is_alike = |one: &(Who, i32), next: &(Who, i32)| {
                (kind_of(&one.0), told(one)) == (kind_of(&next.0), told(next))
            };
            let places = order.chunk_by(is_alike).map(|run| {
                let name = match run {
                    [(only, _)] => only.name.to_string(),
                    _ => several(run.len(), &run[0].0),
                };
                name + &told(&run[0]).map(|total| format!(" at {total}")).unwrap_or_default()
            });
            Line::new(Tone::Heading, "The fight starts")
                .with([places.collect::<Vec<_>>().join(", ")])
        }
        Event::RoundStarted { round, .. } => Line::new(Tone::Heading, format!("Round {round}")),
        Event::TurnStarted { who, lair, .. } => {
            Line::new(Tone::Turn, format!("{}'s {}", who.name, if *lair { "lair" } else { "turn" }))
        }
        Event::TurnSkipped { who, why, .. } => {
            Line::plain(format!("{} loses the turn: {why}", who.name))
        }
        Event::TurnResumed { who, lair, .. } => {
            let what = if *lair { "lair" } else { "turn" };
            Line::new(Tone::Turn, format!("{}'s {what} goes on", who.name))
        }
        Event::Moved { who, other, after, next_round, .. } => {
            let place =
                clause(if *after { "to just after" } else { "to just before" }, &other.name);
            let when = if *next_round { ", from the next round" } else { "" };
            Line::plain(format!("{} moves in the order{place}{when}", who.name))
        }
        Event::HeldBack { who, why, .. } => {
            Line::plain(format!("{} does not attack: {why}", who.name))
        }
        Event::FightEnded { rounds, .. } => {
            Line::new(Tone::Heading, format!("The fight ends in round {rounds}"))
        }
        Event::TimePassed { rounds, .. } => {
            Line::plain(format!("The clock moves on by {}", duration(*rounds)))
        }
        Event::Rest { long, .. } => {
            Line::new(Tone::Heading, if *long { "Long rest" } else { "Short rest" })
        }
        Event::Rested { who, hp, hit_dice, slots, pools, .. } => {
            let mut gains = Vec::new();
            gains.extend((*hp > 0).then(|| format!("{hp} HP")));
            gains.extend((*hit_dice > 0).then(|| {
                format!("{hit_dice} hit {}", if *hit_dice == 1 { "die" } else { "dice" })
            }));
            gains.extend((*slots > 0).then(|| counted(*slots, "slot")));
            gains.extend(pools.iter().map(ToString::to_string));
            Line::new(
                Tone::Healing,
                format!("{} rests{}", who.name, clause("and regains", &listed(&gains))),
            )
        }
        Event::GainsNothing { who, .. } => {
            Line::plain(format!("{} gains nothing from the rest, being dead or at 0 HP", who.name))
        }
        _ => return None,
    })
}

fn on_off(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

pub(super) fn edited(edit: &Edit) -> String {
    let skills = |skills: &Set<Skill>| {
        let names: Vec<_> = skills.iter().map(Word::label).collect();
        if names.is_empty() { "nothing".to_owned() } else { listed(&names) }
    };
    match edit {
        Edit::MaxHp(hp) => format!("base maximum set to {hp} HP"),
        Edit::Hp(hp) => format!("HP set to {hp}"),
        Edit::TempHp(hp) => format!("temporary HP set to {hp}"),
        Edit::BaseAc(ac) => format!("base AC set to {ac}"),
        Edit::Score(ability, score) => format!("{} set to {score}", ability.short()),
        Edit::Skills(trained) => format!("trained in {}", skills(trained)),
        Edit::Expertise(trained) => format!("expertise in {}", skills(trained)),
        Edit::StatBlock(_) => "stat block changed".to_owned(),
        Edit::Name(name) => format!("named {name}"),
        Edit::Away(away) => (if *away { "sits out" } else { "is back" }).to_owned(),
        Edit::Side(Side::Neutral) => "takes no side".to_owned(),
        Edit::Side(side) => format!("sides with the {side}"),
        Edit::Hidden(hidden) => (if *hidden { "hidden" } else { "in view" }).to_owned(),
        Edit::OwnDice(on) => format!("own dice {}", on_off(*on)),
        Edit::Calls(on) => format!("calling totals {}", on_off(*on)),
        Edit::DeathSaves(on) => format!("death saves {}", on_off(*on)),
        Edit::Policy(id, policy) => format!("{} set to {policy}", id.title()),
        Edit::Initiative(total) => format!("initiative set to {total}"),
        Edit::Slots(level, left) => format!("level {level} slots set to {left}"),
        Edit::Uses(id, left) => format!("uses of {} set to {left}", id.title()),
        Edit::Prepared(id, on) => {
            format!("{} {}prepared", id.title(), if *on { "" } else { "not " })
        }
        Edit::SpellClass(id, Some(class)) => format!("{} is a {class} spell", id.title()),
        Edit::SpellClass(id, None) => format!("{} goes by the class lists", id.title()),
        Edit::Masteries(weapons) if weapons.is_empty() => "masters no weapon".to_owned(),
        Edit::Masteries(weapons) => format!("masters {}", listed(&titles(weapons))),
        Edit::Inspiration(on) => format!("Inspiration {}", on_off(*on)),
        Edit::Attuned(id, on) => {
            format!("{}attuned to {}", if *on { "" } else { "not " }, id.title())
        }
        Edit::Feature(id, on) => format!("{} {}", if *on { "gains" } else { "loses" }, id.title()),
        Edit::Spell(id, on) => format!("{} {}", if *on { "learns" } else { "forgets" }, id.title()),
        Edit::Subclass(id) => format!("takes the subclass {}", id.title()),
        Edit::RolledHp(hp) => format!("rolled maximum set to {hp} HP"),
        Edit::Tools(tools) if tools.is_empty() => "trained with no tool".to_owned(),
        Edit::Tools(tools) => format!("trained with {}", listed(&titles(tools))),
        Edit::HitDice(left) => format!("hit dice set to {left}"),
        Edit::Counter(it) => format!("counts {}, {} in all ({})", it.name, it.uses, it.recovers),
        Edit::NoCounter(id) => format!("no longer counts {}", id.title()),
        Edit::Adjust(by) if by.is_empty() => "as printed".to_owned(),
        Edit::Adjust(by) => format!("adjusted ({by})"),
        Edit::Notes(_) => "new notes".to_owned(),
        Edit::GmNote(note) if note.is_empty() => "no note".to_owned(),
        Edit::GmNote(note) => format!("noted \"{note:.200}\""),
        _ => "edit the sheet".to_owned(),
    }
}

/// The end of a sentence that names what was replaced, the GM's own work first.
fn in_place_of(replaced: &[Replaced]) -> String {
    const MOST: usize = 10;
    let named = |old: &Replaced| {
        let whose = if old.built_in { "the built-in" } else { "your earlier" };
        let alias = old.alias.as_ref().map(|alias| format!(" under the name {alias}"));
        format!("{whose} {}{}", old.name, alias.unwrap_or_default())
    };
    let (built_in, own): (Vec<_>, Vec<_>) = replaced.iter().partition(|old| old.built_in);
    let names: Vec<_> = own.into_iter().chain(built_in).take(MOST).map(named).collect();
    match replaced.len() {
        0 => String::new(),
        1..=MOST => format!(", which replaces {}", names.join(", ")),
        all => format!(", which replaces {} and {} more", names.join(", "), all - MOST),
    }
}
