//! The two rests. A preview is the rest itself, run on a copy of the table.

use maud::{Markup, html};
use rollwright_rules::words::Side;
use rollwright_rules::{Combatant, CombatantId, Command, Refusal};

use crate::pages::control::{Control, Stamped};
use crate::pages::fields::{Fields, field};
use crate::pages::kit::{self, button, icon};
use crate::pages::rehearsal::{Luck, Rehearsal, rehearse};
use crate::pages::{Visit, card, sheet};

/// A rest with the lowest dice, and with the highest.
type Preview = [Rehearsal; 2];

pub(super) fn both(visit: &Visit, query: &Fields) -> Markup {
    let spent = hit_dice(visit, query);
    let short = preview(visit, &Command::ShortRestAsNeeded { hit_dice: spent.clone() });
    let (short, long) = match (short, preview(visit, &Command::LongRest)) {
        (Ok(short), Ok(long)) => (short, long),
        (Err(why), _) | (_, Err(why)) => {
            return html! { p.notice { (why.reason()) ". " a href=(visit.url("/", &[])) { "Back to the fight" } } };
        }
    };
    html! {
        div.rests {
            form.panel #short-rest action=(visit.url("/time", &[])) data-auto aria-label="Short rest" {
                header.spread {
                    h2 { (icon(icondata_lu::LuFlameKindling)) " Short rest " span.muted { "1 hour" } }
                    button.primary formmethod="post" formaction=(visit.url("/do?then=/time", &[])) name="control" value=(Stamped::new(visit, Control::ShortRest)) { "Take a short rest" }
                }
                (kit::error_slot())
                (gains(visit, &short, |it| dice_picker(it, &spent)))
            }
            section.panel #long-rest aria-label="Long rest" {
                header.spread {
                    h2 { (icon(icondata_lu::LuMoon)) " Long rest " span.muted { "8 hours" } }
                    (button(visit, Command::LongRest, "Take a long rest").class("primary"))
                }
                (gains(visit, &long, |_| html! {}))
            }
        }
    }
}

fn preview(visit: &Visit, rest: &Command) -> Result<Preview, Refusal> {
    Ok([rehearse(visit, rest, Luck::Worst)?, rehearse(visit, rest, Luck::Best)?])
}

fn dice_left(it: &Combatant) -> u8 {
    let left: u16 = it.hit_dice().map(|(_, dice)| dice.left).sum();
    if it.life.is_dead() { 0 } else { u8::try_from(left).unwrap_or(u8::MAX) }
}

/// The dice that a form asks for, and no more than each has: a player may have spent one since.
fn hit_dice(visit: &Visit, fields: &Fields) -> Vec<(CombatantId, u8)> {
    let asked = |it: &Combatant| {
        let count = field(fields, &kit::at(it)).parse::<u8>().ok()?.min(dice_left(it));
        (count > 0).then_some((it.id, count))
    };
    visit.combatants().filter(|it| !it.away).filter_map(asked).collect()
}

fn dice_picker(it: &Combatant, spent: &[(CombatantId, u8)]) -> Markup {
    let picked = spent.iter().find(|(id, _)| *id == it.id).map_or(0, |(_, count)| *count);
    html! {
        @if dice_left(it) > 0 && it.hp() >= it.max_hp() {
            span.muted { "Unhurt" }
        } @else if dice_left(it) > 0 {
            select name=(kit::at(it)) aria-label={ "Hit dice for " (it.name) } {
                option value="" { "Spend no hit dice" }
                @for count in 1..=dice_left(it) {
                    option value=(count) selected[count == picked] { "Spend " @if count > 1 { "up to " } (count) " of " (dice_left(it)) }
                }
            }
        } @else if it.hit_dice().next().is_some() && !it.life.is_dead() {
            span.muted { "No hit dice left" }
        }
    }
}

/// A row for everyone in the party, and one line for the foes whom the rest changes.
fn gains(visit: &Visit, preview: &Preview, control: impl Fn(&Combatant) -> Markup) -> Markup {
    let all = visit.combatants().filter(|it| !it.away).map(|it| (it, changes(it, preview)));
    let (rows, foes): (Vec<_>, Vec<_>) = all.partition(|(it, _)| it.side == Side::Party);
    let foes = foes.iter().filter(|(_, changes)| !changes.tags.is_empty()).count();
    html! {
        @if rows.is_empty() {
            p.muted { "Nobody is here to rest. " a href=(visit.url("/party", &[])) { "Make a character" } }
        }
        ul.lines.gains {
            @for (it, changes) in rows {
                li data-id=(it.id.0) {
                    div.grow {
                        a.name href=(sheet::url(visit, it)) { (it.name) }
                        " " span.muted { (it.hp()) "/" (it.max_hp()) " HP" }
                        p.row {
                            @let stays_down = preview[1].table.combatant(it.id).is_some_and(|it| !it.life.is_up());
                            @if stays_down { (card::state(it)) " " }
                            @if stays_down && !changes.gains { span.muted { "Gains nothing" } " " }
                            @else if changes.tags.is_empty() { span.muted { "No change" } }
                            @for tag in &changes.tags { (tag) " " }
                        }
                    }
                    (control(it))
                }
            }
        }
        @if foes > 0 { p.muted { "It also changes " (foes) @if foes == 1 { " foe." } @else { " foes." } } }
    }
}

/// What a rest does to one combatant.
struct Changes {
    tags: Vec<Markup>,
    /// Whether any of them is for the better.
    gains: bool,
}

fn changes(before: &Combatant, [worst, best]: &Preview) -> Changes {
    let (Some(after), Some(at_best)) =
        (worst.table.combatant(before.id), best.table.combatant(before.id))
    else {
        return Changes { tags: vec![html! { span.tag { "Leaves the table" } }], gains: false };
    };
    let (mut gains, mut others) = (Vec::new(), Vec::new());
    match (after.hp() - before.hp(), at_best.hp() - before.hp()) {
        (0, 0) => {}
        (least @ ..0, most) | (least, most @ ..0) if least != most => {
            let (lowest, highest) = (kit::signed(least.min(most)), kit::signed(least.max(most)));
            others.push(format!("{lowest} to {highest} HP"));
        }
        (least, most) if least != most => gains.push(format!("{}–{most} HP", kit::signed(least))),
        (hp @ 1.., _) => gains.push(format!("+{hp} HP")),
        (hp, _) => others.push(format!("{} HP", kit::signed(hp))),
    }
    let mut regains = |left: &dyn Fn(&Combatant) -> u16, one: &str, many: &str| match left(after)
        .saturating_sub(left(before))
    {
        0 => {}
        1 => gains.push(format!("+1 {one}")),
        count => gains.push(format!("+{count} {many}")),
    };
    regains(&|it| it.hit_dice().map(|(_, dice)| dice.left).sum(), "hit die", "hit dice");
    regains(&|it| (1..=9).map(|level| it.slots(level).left).sum(), "spell slot", "spell slots");
    for pool in before.profile().pools.iter() {
        if pool.regains.is_empty() {
            regains(&|it| it.uses(&pool.id).left, &pool.name, &pool.name);
        }
    }
    for pool in before.profile().pools.iter().filter(|pool| !pool.regains.is_empty()) {
        match [after, at_best]
            .map(|it| it.uses(&pool.id).left.saturating_sub(before.uses(&pool.id).left))
        {
            [_, 0] => {}
            [least, most] if least == most => gains.push(format!("+{most} {}", pool.name)),
            [least, most] => gains.push(format!("+{least}–{most} {}", pool.name)),
        }
    }
    if after.exhaustion < before.exhaustion {
        gains.push(format!("Exhaustion {} to {}", before.exhaustion, after.exhaustion));
    }
    if after.temp_hp.amount < before.temp_hp.amount {
        others.push(format!("Loses {} temporary HP", before.temp_hp.amount - after.temp_hp.amount));
    }
    let ended = before.chips.iter().filter(|chip| after.chips.iter().all(|it| it.id != chip.id));
    let dropped = before.concentration.iter().filter(|_| after.concentration.is_none());
    let ends = ended.map(|chip| &chip.name).chain(dropped.map(|held| &held.spell));
    let offers = worst.offers.iter().filter(|(who, _)| *who == before.id);
    for other in ends
        .map(|name| format!("{name} ends"))
        .chain(offers.map(|(_, feature)| format!("Is offered {feature}")))
    {
        if !others.contains(&other) {
            others.push(other);
        }
    }
    let good = gains.iter().map(|gain| html! { span.tag.gain { (gain) } });
    let tags = good.chain(others.iter().map(|other| html! { span.tag { (other) } })).collect();
    Changes { tags, gains: !gains.is_empty() }
}
