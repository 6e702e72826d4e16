//! The half of the picker that rolls: typed faces, and the targets to pick from.

use std::collections::BTreeMap;

use maud::{Markup, html};
use rollwright_rules::content::Step;
use rollwright_rules::{Combatant, Health, Purpose};

use super::picked::{Picked, Source};
use super::target::{self, Pick, Target};
use super::target_list::TargetList;
use super::{multiattack, sharing, toolbar};
use crate::pages::control::{Control, Verb, is_die};
use crate::pages::fields::field;
use crate::pages::focus::show_url;
use crate::pages::kit;
use crate::pages::results;
use crate::pages::{Visit, moves};

/// One target is a button that rolls. Several are ticked, and share the page's selection.
pub(super) fn form(visit: &Visit, picked: &Picked<'_>) -> Markup {
    let (most, verb) = (picked.most_targets(), picked.verb);
    let (deed, with) = (verb.label(), field(&picked.query, "with").into());
    let mut targets = if most == Some(0) { Vec::new() } else { targets(visit, picked) };
    let is_single = most == Some(1);
    let is_summoning = picked.summons();
    let is_volley = |step: &Step| {
        matches!(step, Step::Darts(_)) || matches!(step, Step::Attack(it) if !it.count.is_empty())
    };
    let pick = match picked.steps().any(is_volley) {
        _ if is_single => Pick::One,
        true => Pick::Shares,
        false if visit.is_gm() && picked.has_save() => Pick::Rollers,
        false => Pick::Several,
    };
    if picked.is_multiattack {
        sharing::multiattack(visit, picked, &mut targets);
    } else if pick == Pick::Shares {
        sharing::volley(visit, picked, &mut targets);
    }
    let asks = most != Some(0) && !is_summoning;
    html! {
        form #targets.stack method="post" action=(visit.url("/do", &[])) data-with="aiming" data-deselect data-picks[picked.is_multiattack || pick == Pick::Shares] {
            // Enter in a field must not fire at the first target.
            @if is_single { button hidden disabled { (deed) } }
            (kit::control(visit, Control::Act { verb, who: picked.who.id, with, asks }))
            (kit::hidden("then", show_url(visit, picked.who).trim_start_matches(&visit.seat.base())))
            div.row.bottom {
                (faces(visit, picked, &targets, pick)) (totals(visit, picked, pick))
                @if visit.is_gm() && targets.iter().any(Target::lacks_bonus) {
                    (target::bonus_field())
                }
            }
            @if picked.is_multiattack { (multiattack::fields(visit, picked, &targets)) }
            (kit::error_slot())
            @if !is_single || is_summoning {
                div.spread.sticky {
                    @if asks { (toolbar::sides()) (toolbar::own_rolls()) }
                    @if let Some(most @ 2..) = most { span.muted { "Up to " (most) } }
                    button.primary { (deed) " " (picked.name()) }
                }
            }
            @if !is_summoning {
                @if is_single { h3.caption { @if verb == Verb::Drink { "Who drinks it?" } @else { "Pick the target" } } }
                @if pick == Pick::Shares {
                    p.muted { "Type how many a target gets. Those that are only ticked share the rest evenly. The odds of any other row are for all on it." }
                }
                (TargetList { visit, name: "target", pick, told: picked.refusal.as_ref() }.render(&targets))
            }
        }
    }
}

/// The likely targets come first: foes for harm, allies for help, and the hurt for healing.
fn targets<'a>(visit: &'a Visit, picked: &Picked<'_>) -> Vec<Target<'a>> {
    let harms = picked.steps().any(Step::is_harmful);
    let is_called = matches!(picked.source, Source::Cast(known) if known.power.dc == 0);
    let is_offered = |it: &&Combatant| match picked.source {
        Source::Attack(_) if it.id == picked.who.id => false,
        _ if it.away => it.id == picked.who.id,
        _ => !(harms && it.life.is_dead()),
    };
    let mut targets: Vec<_> = visit
        .combatants()
        .filter(is_offered)
        .map(|it| Target::new(it, picked.on(visit, it.id)).called(is_called))
        .collect();
    let heals = targets.iter().flat_map(|it| &it.prospect).any(|it| it.healing.is_some());
    targets.sort_by_key(|target| {
        let (it, is_ally) = (target.it, target.it.side == picked.who.side);
        (target.is_spared(visit), is_ally == harms, heals && it.health() == Health::Unhurt)
    });
    targets
}

/// A field for each size of die that the roll takes, and for any that comes from the tray.
fn faces(visit: &Visit, picked: &Picked<'_>, targets: &[Target<'_>], pick: Pick) -> Markup {
    // Its own dice are the same against anyone, so its user stands in for a target.
    let own = picked.on(visit, picked.who.id).unwrap_or_default().prospects;
    let known = targets.iter().filter(|it| visit.knows(it.it)).flat_map(|it| &it.prospect);
    let mut counts = BTreeMap::new();
    // Where targets differ in how many dice they take, the rest are asked for.
    let mut add = |(sides, count): (u16, i32)| {
        let least: &mut u32 = counts.entry(sides).or_insert(u32::MAX);
        *least = count.unsigned_abs().min(*least);
    };
    for prospect in known.chain(&own).filter(|_| !picked.who.calls) {
        let rolls =
            prospect.trials.iter().map(|trial| &trial.lands.damage).chain(&prospect.healing);
        rolls.flat_map(moves::dice_counts).for_each(&mut add);
        for (purpose, test) in prospect.trials.iter().flat_map(|trial| &trial.test) {
            if *purpose == Purpose::Attack || (visit.is_gm() && pick != Pick::Rollers) {
                add((20, target::d20s(test)));
                test.riders.iter().map(|it| (it.sides, it.count)).for_each(&mut add);
            }
        }
    }
    if picked.is_multiattack && !picked.who.calls {
        let swings = picked.swings();
        counts.retain(|sides, _| *sides == 20);
        counts.values_mut().for_each(|count| *count *= swings.len() as u32);
        let trials = swings.iter().flat_map(|id| picked.swing(visit, id)).flat_map(|it| it.trials);
        for trial in trials {
            let riders = trial.test.iter().flat_map(|(_, test)| &test.riders);
            let riders = riders.map(|it| (it.sides, it.count));
            for (sides, count) in moves::dice_counts(&trial.lands.damage).into_iter().chain(riders)
            {
                *counts.entry(sides).or_default() += count.unsigned_abs();
            }
        }
    }
    let from_tray = picked.query.iter().filter(|(name, faces)| is_die(name) && !faces.is_empty());
    from_tray
        .filter_map(|(name, _)| name[1..].parse().ok())
        .for_each(|sides| _ = counts.entry(sides).or_insert(1));
    html! {
        @for (sides, count) in counts.into_iter().rev() {
            (results::faces(Some(&format!("face-d{sides}")), count as usize, sides, field(&picked.query, &format!("d{sides}"))))
        }
    }
}

/// A field for each result that could be called in place of those dice.
fn totals(visit: &Visit, picked: &Picked<'_>, pick: Pick) -> Markup {
    let harms = picked.has_step(|step| match step {
        Step::Save(save) => !save.damage.is_empty(),
        Step::Attack(attack) => !attack.damage.is_empty(),
        _ => matches!(step, Step::Damage(_) | Step::Darts(_) | Step::Use(_)),
    });
    html! {
        @if picked.has_save() && picked.who.calls { (results::total("dc", "Save DC")) }
        @if picked.is_multiattack {
            (results::total("total", &format!("{} attack totals", picked.swings().len())))
        } @else if picked.has_attack() {
            (results::total("total", "Attack total")) (results::outcome(results::OF_ATTACKS))
        } @else if picked.has_save() && visit.is_gm() && pick == Pick::One {
            (results::total("total", "Save total")) (results::outcome(results::OF_SAVES))
        }
        @if harms && !picked.is_multiattack { (results::damage("Damage total")) }
        @if picked.has_step(|step| matches!(step, Step::Heal(_))) || matches!(picked.source, Source::Drink(item) if !item.heals.is_empty()) {
            (results::total("healing", "Healing total"))
        }
    }
}
