//! Sentences for damage, healing, and the lines between life and death.

use rollwright_rules::words::Word;
use rollwright_rules::{Defense, Event, LifeChange, Viewer, Who, Wound};

use super::rolls::{dice, parts, sources};
use super::{Line, Tone, clause, listed};

pub(super) fn line(event: &Event, viewer: &Viewer) -> Option<Line> {
    Some(match event {
        Event::Damaged { who, cause, wounds, hp, .. } if !viewer.knows(who) => {
            let from = clause("from", cause);
            let suffers = if *hp == 0 { "takes a deadly blow" } else { "is hurt" };
            match wounds.is_empty() {
                true => Line::new(Tone::Harm, format!("{} {suffers}{from}", who.name)),
                false => {
                    let text = format!("{} is struck by {}{from}", who.name, taken_of(wounds));
                    Line::new(Tone::Harm, text).with(wounds.iter().flat_map(explained))
                }
            }
        }
        Event::Damaged { who, cause, wounds, taken, absorbed, overflow, hp, .. } => {
            let from = clause("from", cause);
            let total = if wounds.len() > 1 { format!(", {taken} in all") } else { String::new() };
            let details = wounds.iter().flat_map(explained);
            let absorbed = (*absorbed > 0).then(|| format!("temporary HP take {absorbed}"));
            let body = if overflow.is_some() { " in its own form" } else { "" };
            let overflow = overflow.filter(|it| *it > 0).map(|it| format!("{it} carried over"));
            let text = format!(
                "{} takes {}{from}{total}, and has {hp} HP{body}",
                who.name,
                taken_of(wounds)
            );
            Line::new(Tone::Harm, text).with(details.chain(absorbed).chain(overflow))
        }
        Event::Healed { who, cause, amount, extras, gained, hp, .. } if viewer.knows(who) => {
            let extras = if extras.parts.is_empty() {
                String::new()
            } else {
                format!(", {}", parts(extras))
            };
            let (from, dice) = (clause("from", cause), dice(amount));
            let text =
                format!("{} regains {gained} HP{from}{dice}, and has {hp} HP{extras}", who.name);
            Line::new(Tone::Healing, text).with([sources(amount)])
        }
        Event::Healed { who, .. } => Line::new(Tone::Healing, format!("{} is healed", who.name)),
        Event::TempHp { who, cause, amount, has, .. } => {
            let offered =
                format!("{} temporary HP{}{}", amount.total, clause("from", cause), dice(amount));
            Line::new(
                Tone::Healing,
                if *has > amount.total {
                    format!("{} keeps {has} over {offered}", who.name)
                } else {
                    format!("{} has {offered}", who.name)
                },
            )
        }
        Event::Life { who, change, .. } => life(who, *change, viewer.knows(who))?,
        Event::Exhaustion { who, level, costs, .. } => match level {
            0 => Line::plain(format!("{} is no longer exhausted", who.name)),
            _ => {
                Line::plain(format!("{} is at exhaustion {level}", who.name)).with([costs.clone()])
            }
        },
        _ => return None,
    })
}

/// Dice stand beside the number that they add up to.
fn taken_of(wounds: &[Wound]) -> String {
    listed(&wounds.iter().map(|it| wound(it, it.taken, steps(it).is_empty())).collect::<Vec<_>>())
}

fn wound(wound: &Wound, amount: i32, shows_dice: bool) -> String {
    let dice = if shows_dice { dice(&wound.amount) } else { String::new() };
    format!("{amount} {}{dice}", wound.kind.map_or("damage", Word::key))
}

/// What stood between the roll and the hit points.
fn steps(wound: &Wound) -> Vec<String> {
    let Defense { halved, resistant, vulnerable, immune, .. } = wound.defense;
    let mut steps: Vec<String> = Vec::new();
    steps.extend((wound.reduced > 0).then(|| format!("less {}", wound.reduced)));
    steps.extend((0..halved).map(|_| "halved".to_owned()));
    let defenses = [(immune, "immune"), (resistant, "resistant"), (vulnerable, "vulnerable")];
    steps.extend(defenses.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()));
    steps
}

fn explained(wound: &Wound) -> [String; 2] {
    let mut steps = steps(wound);
    if !steps.is_empty() {
        steps.insert(0, self::wound(wound, wound.amount.total, true));
    }
    let is_rolled = !wound.amount.faces.is_empty() || wound.amount.bonus.parts.len() > 1;
    [if is_rolled { sources(&wound.amount) } else { String::new() }, steps.join(", ")]
}

fn life(who: &Who, change: LifeChange, knows: bool) -> Option<Line> {
    let with = |hp| if knows { format!(" with {hp} HP") } else { String::new() };
    let (tone, does) = match change {
        LifeChange::Falls => (Tone::Grave, "drops to 0 HP and is dying".to_owned()),
        LifeChange::Tracker(successes, failures) => {
            (Tone::Plain, format!("has {successes} of 3 successes and {failures} of 3 failures"))
        }
        LifeChange::Stabilizes => (Tone::Healing, "is stable".to_owned()),
        LifeChange::Wakes(hp) => (Tone::Healing, format!("wakes{}", with(hp))),
        LifeChange::Revives(hp) => (Tone::Healing, format!("returns to life{}", with(hp))),
        LifeChange::Survives => (Tone::Plain, format!("stays up{}", with(1))),
        LifeChange::SurvivesWith(hp) => (Tone::Plain, format!("stays up{}", with(hp))),
        LifeChange::Defeated => (Tone::Grave, "is defeated".to_owned()),
        LifeChange::Dies(cause) => (Tone::Grave, format!("dies: {}", cause.label())),
        _ => return None,
    };
    Some(Line::new(tone, format!("{} {does}", who.name)))
}
