//! One target in a picker: a combatant, the roll that it would meet or make, and the odds.

use std::cell::OnceCell;

use maud::{Markup, html};
use rollwright_forecast::{Odds, Outlook};
use rollwright_rules::words::{Mode, Word};
use rollwright_rules::{Combatant, Life, Preview, Prospect, Purpose, Refusal, Test, Trial};
use rollwright_script::{duration, left_out, percent, slants, spared};

use crate::pages::control::COUNT;
use crate::pages::kit::{self, at, signed};
use crate::pages::{Visit, edition, moves, results};

/// How a row is picked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pick {
    /// It is a button that rolls.
    One,
    /// It is a box of the selection.
    Several,
    /// It is a box, with fields for its own roll.
    Rollers,
    /// It is a box, with a count of the darts or rays that it gets.
    Shares,
}

pub(super) struct Target<'a> {
    pub(super) it: &'a Combatant,
    pub(super) prospect: Result<Prospect, Refusal>,
    /// Whether the numbers of what is aimed at it are known only to the table.
    is_called: bool,
    /// As the only target. It is an error if only the whole of a Multiattack is refused.
    alone: OnceCell<Option<Result<Outlook, Refusal>>>,
    pub(super) share: Option<Share>,
}

/// What one of several picked targets gets of some darts, rays, attacks or attackers.
pub(super) struct Share {
    pub(super) count: usize,
    pub(super) of: usize,
    pub(super) outlook: Option<Result<Outlook, Refusal>>,
}

impl<'a> Target<'a> {
    /// `preview` is of a command that names this combatant alone.
    pub(super) fn new(it: &'a Combatant, preview: Result<Preview, Refusal>) -> Self {
        let prospect = preview.and_then(|it| it.prospects.into_iter().next().ok_or(Refusal::Gone));
        Self { it, prospect, is_called: false, alone: OnceCell::new(), share: None }
    }

    pub(super) fn called(self, is_called: bool) -> Self {
        Self { is_called, ..self }
    }

    /// Gives it the odds of more than its prospect.
    pub(super) fn reckon_as(&mut self, outlook: Result<Outlook, Refusal>) {
        self.alone = Some(outlook).into();
    }

    fn trial(&self) -> Option<&Trial> {
        self.prospect.as_ref().ok()?.trials.iter().find(|trial| trial.test.is_some())
    }

    fn test(&self) -> Option<&(Purpose, Test)> {
        self.trial()?.test.as_ref()
    }

    /// How many d20s its roll takes.
    pub(super) fn d20s(&self) -> Option<usize> {
        self.test().map(|(_, test)| d20s(test).unsigned_abs() as usize)
    }

    /// Whether it makes a save that only the GM can give a bonus for.
    pub(super) fn lacks_bonus(&self) -> bool {
        matches!(self.test(), Some((Purpose::Save(of), _)) if self.it.lacks_save_bonus(*of))
    }

    /// Whether it makes a roll whose bonus is on paper.
    fn rolls_from_paper(&self) -> bool {
        self.it.rolls_from_paper()
            && self.test().is_some_and(|(purpose, _)| *purpose != Purpose::Attack)
    }

    /// Whether, as far as the seat knows, nothing would happen to it.
    pub(super) fn is_spared(&self, visit: &Visit) -> bool {
        visit.knows(self.it) && self.prospect.as_ref().is_ok_and(|it| it.spared.is_some())
    }

    /// Each roller has fields of its own, so that one's advantage moves nobody else's faces.
    pub(super) fn own_roll(&self, is_named: bool) -> Markup {
        let (id, name) = (at(self.it), &self.it.name);
        let count = self.d20s();
        let faces = results::faces_label(count.unwrap_or(1), 20);
        html! {
            span.own-roll {
                @if is_named { span.name { (name) } }
                @if let Some(count) = count { (kit::hidden(&format!("{COUNT}d20-{id}"), &count.to_string())) }
                input name={ "d20-" (id) } placeholder=(faces) aria-label={ (faces) " of " (name) } autocomplete="off" inputmode="decimal";
                input name={ "total-" (id) } placeholder="Or total" aria-label={ "Total of " (name) } autocomplete="off" inputmode="decimal";
                select name={ "outcome-" (id) } aria-label={ "Outcome for " (name) } {
                    option value="" { "By the roll" }
                    @for (outcome, label) in results::OF_SAVES { option value=(outcome.key()) { (label) } }
                }
            }
        }
    }

    /// `share` is its own, or none for its odds as the only target.
    fn reckoning<'s>(
        &'s self,
        visit: &Visit,
        share: Option<&'s Share>,
    ) -> Option<&'s Result<Outlook, Refusal>> {
        let is_known = visit.knows(self.it) && !self.lacks_bonus() && !self.rolls_from_paper();
        let prospect = self.prospect.as_ref().ok().filter(|_| is_known)?;
        match share {
            Some(share) => share.outlook.as_ref(),
            None => self.alone.get_or_init(|| Outlook::of(prospect, self.it).map(Ok)).as_ref(),
        }
    }

    fn outlook(&self, visit: &Visit) -> Option<&Outlook> {
        self.reckoning(visit, self.share.as_ref())?.as_ref().ok()
    }

    /// The effects that hang on a roll, and what the figures leave out.
    fn remarks(&self, visit: &Visit, outlook: &Outlook) -> Markup {
        let trials = self.prospect.as_ref().map_or(&[][..], |prospect| &prospect.trials);
        let is_shared = trials.iter().flat_map(|trial| &trial.draw).any(|draw| draw.is_shared);
        let effects = outlook.effects.iter().filter(|_| !trials.is_empty());
        let effects: Vec<_> =
            effects.map(|(name, chance)| format!("{name} {}", percent(*chance))).collect();
        html! {
            @if !effects.is_empty() {
                span.why { (effects.join(", ")) @if is_shared { ", as the only target" } }
            }
            // With no figures, there is nothing to leave out of them.
            @if let Some(list) = left_out(outlook, visit.table()).filter(|_| !self.is_called) {
                span.why { "Left out: " (list) }
            }
        }
    }

    /// What stands after its name. Of a foe, a player sees only their own attack roll against it.
    pub(super) fn facts(&self, visit: &Visit, told: Option<&Refusal>) -> Markup {
        self.facts_with(visit, told, self.share.as_ref())
    }

    /// The same as if nobody were picked, so that picking does not part a row from its like.
    pub(super) fn likeness(&self, visit: &Visit, told: Option<&Refusal>) -> String {
        self.facts_with(visit, told, None).into_string()
    }

    fn facts_with(&self, visit: &Visit, told: Option<&Refusal>, share: Option<&Share>) -> Markup {
        let (it, knows, prospect) = (self.it, visit.knows(self.it), self.prospect.as_ref().ok());
        let test = self.test().filter(|(purpose, _)| knows || *purpose == Purpose::Attack);
        let number = match (test, self.trial().and_then(|trial| trial.dc.as_ref())) {
            (Some((Purpose::Attack, _)), Some(ac)) if knows => Some(format!("AC {}", ac.total)),
            _ if self.rolls_from_paper() => Some("calls it".to_owned()),
            (Some((Purpose::Save(of), _)), _) if self.lacks_bonus() => {
                Some(format!("{} ?", of.short()))
            }
            (Some((Purpose::Save(of), test)), _) => {
                Some(format!("{} {}", of.short(), signed(test.bonus.total)))
            }
            (Some((Purpose::Check(of), test)), _) => {
                Some(format!("{} {}", of.label(), signed(test.bonus.total)))
            }
            _ => None,
        };
        html! {
            @if let Some(number) = number { " " span.muted { "(" (number) ")" } }
            " " (edition::mark_of(visit, it))
            span.why {
                @match &self.prospect {
                    Err(refusal) if knows && told != Some(refusal) => (refusal.reason()),
                    Ok(Prospect { spared: Some(why), .. }) if knows => { "No effect: " (spared(why)) }
                    _ => @if let Some((purpose, test)) = test { (reasons(*purpose, test, prospect)) },
                }
                @if let (Life::Dead { since, .. }, true) = (it.life, knows) {
                    " Dead for " (duration(u32::try_from(visit.table().clock().saturating_sub(since)).unwrap_or(u32::MAX))) "."
                }
            }
            @match self.reckoning(visit, share) {
                Some(Ok(outlook)) => (self.remarks(visit, outlook)),
                Some(Err(refusal)) => span.why { "No odds: " (refusal.reason()) },
                None => {}
            }
        }
    }
}

/// The figures of one target, or their range over a mob or those of it who have a share.
pub(super) fn odds(visit: &Visit, targets: &[&Target<'_>]) -> Markup {
    let shares: Vec<_> = targets.iter().filter_map(|it| it.share.as_ref()).collect();
    let targets = targets.iter().filter(|it| shares.is_empty() || it.share.is_some());
    let targets: Vec<_> = targets.collect();
    let all: Vec<_> = targets.iter().filter_map(|it| Some(&it.outlook(visit)?.odds)).collect();
    let figure = |what: &str, of: fn(&Odds) -> Option<f64>, written: fn(f64) -> String| {
        let values = all.iter().filter_map(|odds| of(odds));
        let [low, high] = [f64::min, f64::max].map(|pick| values.clone().reduce(pick).map(written));
        html! {
            @if let Some((low, high)) = low.zip(high) {
                span { b { @if low != high { (low.trim_end_matches('%')) "–" } (high) } " " small { (what) } }
            }
        }
    };
    let amount = |amount: f64| format!("{amount:.1}");
    let is_check = targets.iter().any(|it| matches!(it.test(), Some((Purpose::Check(_), _))));
    // Shown for someone immune too, so that the columns stay in line.
    let mut trials = targets.iter().flat_map(|it| &it.prospect).flat_map(|it| &it.trials);
    let harms = trials.any(|it| !it.lands.damage.groups.is_empty())
        || all.iter().any(|odds| odds.damage > 0.0 || odds.drop > 0.0);
    html! {
        span.odds {
            @if let Some(first) = shares.first() {
                span.dealt { b { (shares.iter().map(|it| it.count).sum::<usize>()) } " " small { "of " (first.of) } }
            }
            (figure("hit", |odds| odds.hit, percent))
            (figure(if is_check { "passes" } else { "saves" }, |odds| odds.success, percent))
            @if harms { (figure("damage", |odds| Some(odds.damage), amount)) (figure("drops", |odds| Some(odds.drop), percent)) }
            (figure("healing", |odds| Some(odds.healing).filter(|it| *it > 0.0), amount))
        }
    }
}

pub(super) fn d20s(test: &Test) -> i32 {
    if test.mode == Mode::Normal { 1 } else { 2 }
}

pub(super) fn bonus_field() -> Markup {
    html! { input.number type="number" name="bonus" aria-label="Save bonus of those that have none" placeholder="Bonus"; }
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
