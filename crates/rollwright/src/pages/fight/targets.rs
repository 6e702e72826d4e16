//! The picker's targets, each with the roll that it would meet and the odds.

use std::collections::BTreeSet;

use maud::{Markup, html};
use rollwright_forecast::Odds;
use rollwright_rules::content::Step;
use rollwright_rules::words::{Mode, Word};
use rollwright_rules::{Combatant, Life, Prospect, Purpose, Refusal, Test};
use rollwright_script::{duration, percent, slants, spared};

use super::aim::{Aim, Means};
use super::{controls, show_url};
use crate::pages::kit::{self, at, signed};
use crate::pages::orders::field;
use crate::pages::{Visit, card, moves};

struct Target<'a> {
    it: &'a Combatant,
    prospect: Result<Prospect, Refusal>,
}

/// One target is a button that rolls. Several are ticked, and share the page's selection.
pub(super) fn form(visit: &Visit, aim: &Aim<'_>) -> Markup {
    let (most, id) = (aim.most_targets(), field(&aim.query, "with"));
    let (verb, name, deed) = match aim.means {
        Means::Attack(_) => ("attack", "1", "Attack"),
        Means::Cast(_) => ("cast", "2", "Cast"),
        Means::Use(_) => ("use", "2", "Use"),
        Means::Drink(_) => ("drink", "to", "Drink"),
    };
    let targets = if most == Some(0) { Vec::new() } else { targets(visit, aim) };
    let is_single = most == Some(1);
    let is_summoning =
        !aim.scope.forms.is_empty() && aim.steps().any(|step| matches!(step, Step::Summon(_)));
    let lacks_bonus = |target: &Target<'_>| {
        first_test(target).is_some_and(
            |(purpose, _)| matches!(purpose, Purpose::Save(of) if target.it.lacks_save_bonus(*of)),
        )
    };
    html! {
        form #targets.stack method="post" action=(visit.url("/do", &[])) data-with="aiming" data-deselect {
            // Enter in a field must not fire at the first target.
            @if is_single { button hidden disabled { (deed) } }
            (kit::hidden("line", &format!("{verb} {}", at(aim.who))))
            (kit::hidden(if verb == "attack" { "2" } else { "1" }, id))
            (kit::hidden("then", show_url(visit, aim.who).trim_start_matches(&visit.seat.base())))
            div.row {
                (faces(visit, aim, &targets))
                @if visit.is_gm() && targets.iter().any(lacks_bonus) {
                    input.number type="number" name="bonus" aria-label="Save bonus of targets that have none" placeholder="Bonus";
                }
            }
            (kit::error_slot())
            @if !is_single || is_summoning {
                div.spread.sticky {
                    @if most != Some(0) && !is_summoning { (controls::sides()) }
                    @if let Some(most @ 2..) = most { span.muted { "Up to " (most) } }
                    button.primary { (deed) " " (aim.name()) }
                }
            }
            @if !is_summoning {
                @if is_single { h3.caption { @if verb == "drink" { "Who drinks it?" } @else { "Pick the target" } } }
                ul.targets {
                    @for target in &targets {
                        li.(target.it.side.key()) id={ "target-" (target.it.id.0) } {
                            @if is_single {
                                button.target name=(name) value=(at(target.it)) data-marks=(at(target.it)) { (row(visit, aim, target)) }
                            } @else {
                                label.target {
                                    input type="checkbox" name=(name) value=(at(target.it))
                                        data-select=(if target.it.life.is_dead() { "" } else { target.it.side.key() });
                                    (row(visit, aim, target))
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The likely targets come first: foes for harm, allies for help, and the dead last.
fn targets<'a>(visit: &'a Visit, aim: &Aim<'_>) -> Vec<Target<'a>> {
    let harms = aim.steps().any(Step::is_harmful);
    let is_offered = |it: &&Combatant| match aim.means {
        Means::Attack(_) if it.id == aim.who.id => false,
        _ => !(harms && it.life.is_dead()),
    };
    let target = |it: &'a Combatant| {
        // A player's own roll is the same against anyone, so it is read with no foe's numbers in it.
        let stand_in = if visit.seat.knows(it) || matches!(aim.means, Means::Attack(_)) {
            it.id
        } else {
            aim.who.id
        };
        let prospect = aim
            .on(visit, stand_in)
            .and_then(|preview| preview.prospects.into_iter().next().ok_or(Refusal::Gone));
        Target { it, prospect }
    };
    let mut targets: Vec<_> = visit.seen().filter(is_offered).map(target).collect();
    targets.sort_by_key(|target| {
        (target.it.life.is_dead(), (target.it.side == aim.who.side) == harms)
    });
    targets
}

fn first_test<'a>(target: &'a Target<'_>) -> Option<&'a (Purpose, Test)> {
    target.prospect.as_ref().ok()?.trials.iter().find_map(|trial| trial.test.as_ref())
}

/// A field for each size of die that the roll takes.
fn faces(visit: &Visit, aim: &Aim<'_>, targets: &[Target<'_>]) -> Markup {
    let mut sizes = BTreeSet::new();
    // Its own dice are the same against anyone, so its user stands in for a target.
    let own = aim.on(visit, aim.who.id).unwrap_or_default().prospects;
    let known = targets.iter().filter(|it| visit.seat.knows(it.it)).flat_map(|it| &it.prospect);
    for prospect in known.chain(&own) {
        let rolls =
            prospect.trials.iter().map(|trial| &trial.lands.damage).chain(&prospect.healing);
        sizes.extend(
            rolls.flat_map(|roll| &roll.groups).flat_map(|group| &group.dice).map(|it| it.sides),
        );
        for (purpose, test) in prospect.trials.iter().flat_map(|trial| &trial.test) {
            if visit.is_gm() || *purpose == Purpose::Attack {
                sizes.extend(test.riders.iter().map(|it| it.sides).chain([20]));
            }
        }
    }
    html! {
        @if !sizes.is_empty() { span.caption { "Real dice" } }
        @for sides in sizes.into_iter().rev() {
            @let name = format!("d{sides}");
            input.faces id={ "face-" (name) } name=(name) value=(field(&aim.query, &name)) placeholder=(name)
                aria-label={ "Faces of a physical " (name) } autocomplete="off" inputmode="decimal" data-digits;
        }
    }
}

fn row(visit: &Visit, aim: &Aim<'_>, target: &Target<'_>) -> Markup {
    let (it, knows) = (target.it, visit.seat.knows(target.it));
    let prospect = target.prospect.as_ref().ok();
    let test = first_test(target).filter(|(purpose, _)| {
        knows || (*purpose == Purpose::Attack && matches!(aim.means, Means::Attack(_)))
    });
    let trial = prospect.and_then(|it| it.trials.iter().find(|trial| trial.test.is_some()));
    let odds = prospect.filter(|_| knows).and_then(|prospect| Odds::of(prospect, it));
    html! {
        span.who {
            span.name { (it.name) } " "
            @match (test, trial.and_then(|trial| trial.dc.as_ref())) {
                (Some((Purpose::Attack, _)), Some(ac)) if knows => span.muted { "(AC " (ac.total) ")" },
                (Some((Purpose::Save(of), _)), _) if it.lacks_save_bonus(*of) => span.muted { "(" (of.short()) " ?)" },
                (Some((Purpose::Save(of), test)), _) => span.muted { "(" (of.short()) " " (signed(test.bonus.total)) ")" },
                _ => {}
            }
            span.why {
                @match &target.prospect {
                    Err(refusal) if knows && aim.refusal.as_ref() != Some(refusal) => (refusal),
                    Ok(Prospect { spared: Some(why), .. }) if knows => { "No effect: " (spared(why)) }
                    _ => @if let Some((purpose, test)) = test { (reasons(*purpose, test, prospect)) },
                }
                @if let (Life::Dead { since, .. }, true) = (it.life, knows) {
                    " Dead for " (duration(u32::try_from(visit.table().clock().saturating_sub(since)).unwrap_or(u32::MAX))) "."
                }
            }
        }
        (card::health(visit, it))
        span.odds { @if let Some(odds) = odds { (figures(&odds)) } }
    }
}

/// The bonus, the riders, and the slant with its reasons.
fn reasons(purpose: Purpose, test: &Test, prospect: Option<&Prospect>) -> Markup {
    let damage =
        prospect.and_then(|it| it.trials.first()).map(|trial| moves::dice(&trial.lands.damage));
    let riders = html! {
        @for rider in &test.riders { (signed(rider.count)) "d" (rider.sides) " (" (rider.name) ") " }
    };
    html! {
        @if purpose == Purpose::Attack {
            span title=(rollwright_script::parts(&test.bonus)) { (signed(test.bonus.total)) " " (riders) "to hit" }
            @if let Some(damage) = damage.filter(|it| !it.is_empty()) { ", " (damage) }
            " "
        } @else {
            (riders)
        }
        @if let Some(name) = &test.fails { b { "Fails: " (name) } } @else {
            span.slant[test.mode != Mode::Normal] { (slants(test)) }
        }
    }
}

fn figures(odds: &Odds) -> Markup {
    let figure =
        |number: String, what: &str| html! { span { b { (number) } " " small { (what) } } };
    html! {
        @if let Some(hit) = odds.hit { (figure(percent(hit), "hit")) }
        @if let Some(success) = odds.success { (figure(percent(success), "saves")) }
        @if odds.damage > 0.0 {
            (figure(format!("{:.1}", odds.damage), "damage")) (figure(percent(odds.drop), "drops"))
        }
        @if odds.healing > 0.0 { (figure(format!("{:.1}", odds.healing), "healing")) }
    }
}
