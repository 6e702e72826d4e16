//! The dialog for an attack, a spell, a feature or a consumable: its options above its targets.

use std::collections::{BTreeMap, BTreeSet};

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::content::{AttackKind, Cost, Kind, Step, Tag};
use rollwright_rules::words::{Cover, Id, Property, Word};
use rollwright_rules::{Override, SpellCost};
use rollwright_script::describe;

use super::aim::{Aim, Means, SUBJECT};
use super::targets;
use crate::app::without_advice;
use crate::pages::focus::show_url;
use crate::pages::kit::{self, icon};
use crate::pages::orders::field;
use crate::pages::outcome::override_field;
use crate::pages::tray;
use crate::pages::{Visit, moves, stat_block};

pub(super) fn render(visit: &Visit, aim: &Aim<'_>) -> Markup {
    html! {
        article.picker id={ "picker-" (aim.who.id.0) "-" (Id::new(aim.name())) } data-reveal {
            header.spread {
                div.grow {
                    h2 { (aim.name()) " " span.muted { "by " (aim.who.name) } }
                    p.muted {
                        @match (&aim.means, aim.action()) {
                            (Means::Cast(known), _) => (known.spell.summary),
                            (Means::Drink(item), _) => (item.summary),
                            (Means::Attack(it), _) if aim.is_multiattack => { "Every attack goes to one target. The odds are those of one " (it.name) "." }
                            (Means::Attack(it), _) if it.arms.is_some() => {}
                            (_, Some(action)) if !action.summary.is_empty() && !aim.scope.forms.is_empty() => (action.summary),
                            (_, Some(action)) => (describe::action(action, visit.shelves())),
                            _ => {}
                        }
                    }
                }
                a.button.quiet href=(show_url(visit, aim.who)) data-replace data-key="Escape" aria-label="Back" { (icon(lu::LuX)) }
            }
            form #aiming.stack method="get" action=(visit.url("/", &[])) data-auto novalidate {
                @for name in SUBJECT { (kit::hidden(name, field(&aim.query, name))) }
                (warnings(visit, aim))
                div.row { (choices(visit, aim)) }
                (circumstances(visit, aim))
            }
            (targets::form(visit, aim))
            @if let Means::Cast(known) = aim.means {
                details.fold #spell-text {
                    summary { "The whole spell" }
                    (stat_block::render(&describe::spell(&known.spell, visit.shelves())))
                }
            }
        }
    }
}

fn tick(aim: &Aim<'_>, name: &str, flag: &str, label: &str) -> Markup {
    html! {
        label.check id={ "option-" (flag) } { input type="checkbox" name=(name) value=(flag) checked[aim.has_flag(flag)]; (label) }
    }
}

fn select(
    aim: &Aim<'_>,
    name: &str,
    label: &str,
    options: impl Iterator<Item = (String, String)>,
) -> Markup {
    html! {
        select name=(name) id={ "option-" (name) } aria-label=(label) {
            @for (value, text) in options { option value=(value) selected[field(&aim.query, name) == value] { (text) } }
        }
    }
}

fn warnings(visit: &Visit, aim: &Aim<'_>) -> Markup {
    let ends = match (&aim.means, &aim.who.concentration) {
        (Means::Cast(known), Some(held)) if known.spell.concentration => Some(&held.spell),
        _ => None,
    };
    html! {
        @if let Some(refusal) = &aim.refusal {
            p.notice.warning role="alert" {
                (without_advice(&refusal.to_string())) "."
                @if let Some([label, ..]) = refusal.overridden_by().and_then(override_field) {
                    @if visit.is_gm() && !matches!(refusal.overridden_by(), Some(Override::Level(_))) { " Tick “" (label) "” to go on." }
                }
            }
        }
        @if let Some(spell) = ends { p.notice { "This ends the concentration on " (spell) "." } }
    }
}

/// What must be settled before the dice fall: the slot, the option, the creature, the amount.
fn choices(visit: &Visit, aim: &Aim<'_>) -> Markup {
    let spend = aim.action().and_then(|action| action.spend.as_ref());
    let (lowest, choices) = match aim.means {
        Means::Cast(known) => {
            ((known.cost == SpellCost::Slot).then_some(known.spell.level), &known.spell.choices[..])
        }
        _ => (
            spend.filter(|it| it.pool.is_none()).map(|_| 1),
            aim.action().map_or(&[][..], |it| &it.choices),
        ),
    };
    let slot = |level: u8| {
        (level.to_string(), format!("Level {level} slot ({} left)", aim.who.slots(level).left))
    };
    let swings: BTreeMap<_, _> =
        moves::multiattack_swings(aim.who).map(|it| (&it.id, &it.name)).collect();
    // The GM's own creatures are a secret.
    let is_public =
        |name: &str| visit.is_gm() || !visit.shelves().is_homebrew(Kind::Creature, &Id::new(name));
    let forms = aim.scope.forms.iter().filter(|it| is_public(&it.name));
    html! {
        @if let Some(lowest) = lowest.filter(|lowest| aim.who.open_slots(*lowest).next().is_some() && !aim.has_flag("ritual")) {
            (select(aim, "level", "Slot", aim.who.open_slots(lowest).map(slot)))
        }
        @if !choices.is_empty() {
            (select(aim, "choice", "Option", choices.iter().map(|it| (it.to_string(), it.title().to_string()))))
        }
        @if aim.is_multiattack && swings.len() > 1 {
            @let usual = (String::new(), "The usual attacks".to_owned());
            (select(aim, "choice", "Attack", std::iter::once(usual).chain(swings.into_iter().map(|(id, name)| (id.to_string(), format!("With {name}"))))))
        }
        @if !aim.scope.forms.is_empty() {
            (select(aim, "summon", "Creature", forms.map(|it| (Id::new(&it.name).to_string(), format!("{} (CR {})", it.name, it.cr)))))
        }
        @if spend.is_some_and(|it| it.any) || aim.summons() {
            label.check {
                @if aim.summons() { "How many" } @else { "Points to spend" }
                input.number #option-amount type="number" min="1" name="amount" value=(field(&aim.query, "amount"))
                    required[!aim.summons()] placeholder=[aim.summons().then_some("All")] data-digits;
            }
        }
        @if aim.has_test() { (tray::modes(|flag| aim.has_flag(flag))) }
    }
}

/// The boxes that bear on this weapon or spell, and the GM's overrides.
fn circumstances(visit: &Visit, aim: &Aim<'_>) -> Markup {
    let flag = |flag: &str, label: &str| tick(aim, "flag", flag, label);
    let attack = aim
        .steps()
        .find_map(|step| if let Step::Attack(attack) = step { Some(attack) } else { None });
    let is_light = matches!(&aim.means, Means::Attack(it) if it.arms.as_ref().is_some_and(|arms| arms.properties.contains(Property::Light)));
    let spell_ticks =
        if let Means::Cast(known) = aim.means { known.spell.ticks() } else { BTreeSet::new() };
    let is_own_turn = visit.table().active().is_none_or(|active| active.id == aim.who.id);
    let covers = Cover::ALL.iter().map(|it| (it.key().to_owned(), it.label().to_owned()));
    let is_saved_against = aim.steps().any(|step| matches!(step, Step::Save(_)));
    let takes_turn =
        aim.action().is_none_or(|action| matches!(action.cost(), Cost::Action | Cost::Attack));
    html! {
        div.row {
            @if let Some(attack) = attack {
                @for id in aim.who.ticks(Tag::Attack).difference(&spell_ticks) { (tick(aim, "tick", id.as_str(), &tick_label(id))) }
                @if !attack.two_handed.is_empty() { (flag("two-handed", "Two hands")) }
                @if is_light { (flag("off-hand", "Off hand")) }
                @if attack.kind == AttackKind::Either { (flag("thrown", "Thrown")) }
                @if attack.range.is_some() { (flag("long", "Long range")) }
                @if attack.kind == AttackKind::Melee || (attack.kind == AttackKind::Either && !aim.has_flag("thrown")) {
                    (flag("far", "Beyond 5 ft."))
                } @else {
                    (flag("near", "Within 5 ft."))
                }
            }
            @if attack.is_some() || is_saved_against {
                (select(aim, "cover", "Cover", std::iter::once((String::new(), "No cover".to_owned())).chain(covers)))
            }
            @if !is_own_turn && takes_turn { (flag("reaction", "As a reaction")) }
            @for id in &spell_ticks { (tick(aim, "tick", id.as_str(), &tick_label(id))) }
            @if let Means::Cast(known) = aim.means {
                @if known.ritual && known.spell.ritual { (flag("ritual", "As a ritual")) }
                @if visit.is_gm() && !aim.who.profile().untrained.is_empty() { (flag("ignore-armor", "Ignore armor")) }
                @if visit.is_gm() && known.spell.material.is_some() { (flag("ignore-components", "Ignore components")) }
            }
            @if aim.has_flag("secret") { (flag("secret", "Secret")) }
            @if visit.is_gm() && visit.table().fight().is_some() && (aim.refusal.is_some() || aim.has_flag("free")) {
                (flag("free", "Do it anyway"))
            }
        }
    }
}

fn tick_label(id: &Id) -> String {
    match id.as_str() {
        "sneak" => "Ally beside the target (Sneak Attack)".to_owned(),
        "pack" => "Ally beside the target (Pack Tactics)".to_owned(),
        "charge" => "After a charge".to_owned(),
        "fighting" => "The target is being fought".to_owned(),
        "sunlight" => "In sunlight".to_owned(),
        _ => id.title().to_string(),
    }
}
