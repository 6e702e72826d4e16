//! The dialog for an attack, a spell, a feature or a consumable: its options above its targets.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use rollwright_rules::content::{AttackKind, Cost, Group, Step, Tag};
use rollwright_rules::words::{Cover, Id, Property, Word};
use rollwright_rules::{Arms, Override, Refusal, SpellCost};
use rollwright_script::describe;

use super::picked::{Picked, SUBJECT, Source};
use super::{mastery, targets};
use crate::pages::fields::field;
use crate::pages::focus::show_url;
use crate::pages::kit;
use crate::pages::reply::override_field;
use crate::pages::{Visit, moves, stat_block, ticks, tray};

/// More ticks than this from an attacker's own features are folded away.
const MOST_OWN_TICKS: usize = 3;

pub(super) fn render(visit: &Visit, picked: &Picked<'_>) -> Markup {
    html! {
        article.picker id={ "picker-" (picked.who.id.0) "-" (Id::new(picked.name())) } data-reveal {
            header.spread {
                div.grow {
                    h2 { (picked.name()) " " span.muted { "by " (picked.who.name) } }
                    p.muted {
                        @match (&picked.source, picked.action()) {
                            (Source::Cast(known), _) => { @if moves::is_named(known) { "Casts " (known.spell.name) ". " } (known.spell.summary) }
                            (Source::Drink(item), _) => (item.summary),
                            (Source::Attack(_), _) if picked.is_multiattack => "Every attack goes to the target that you pick, unless you split them. The hit is that of the first attack, and the other odds are of them all.",
                            (Source::Attack(it), _) if it.arms.is_some() => {}
                            (_, Some(action)) if !action.summary.is_empty() && !picked.scope.forms.is_empty() => (action.summary),
                            (Source::Attack(it) | Source::Use(it), Some(action)) => (describe::own_action(picked.who, action, it.chip, visit.shelves_of(picked.who))),
                            _ => {}
                        }
                    }
                }
                (kit::back_link(&show_url(visit, picked.who)))
            }
            form #aiming.stack method="get" action=(visit.url("/", &[])) data-auto novalidate {
                @for name in SUBJECT { (kit::hidden(name, field(&picked.query, name))) }
                (warnings(visit, picked))
                div.row { (choices(picked)) (weapons(visit, picked)) }
                (mastery::render(picked))
                (circumstances(visit, picked))
                (rulings(picked))
            }
            (targets::form(visit, picked))
            @if let Source::Cast(known) = picked.source {
                details.fold #spell-text {
                    summary { "The whole spell" }
                    (stat_block::render(&describe::spell(&known.spell, visit.shelves_of(picked.who))))
                }
            }
        }
    }
}

fn tick(picked: &Picked<'_>, name: &str, flag: &str, label: &str) -> Markup {
    html! {
        label.check id={ "option-" (flag) } { input type="checkbox" name=(name) value=(flag) checked[picked.has_flag(flag)]; (label) }
    }
}

fn select(
    picked: &Picked<'_>,
    name: &str,
    label: &str,
    options: impl Iterator<Item = (String, String)>,
) -> Markup {
    html! {
        select name=(name) id={ "option-" (name) } aria-label=(label) {
            @for (value, text) in options { option value=(value) selected[field(&picked.query, name) == value] { (text) } }
        }
    }
}

pub(super) fn warnings(visit: &Visit, picked: &Picked<'_>) -> Markup {
    let ends = match (&picked.source, &picked.who.concentration) {
        (Source::Cast(known), Some(held)) if known.spell.concentration => Some(&held.spell),
        _ => None,
    };
    html! {
        @if let Some(refusal) = &picked.refusal {
            p.notice.warning role="alert" {
                (refusal.reason()) "."
                @if let Some([label, ..]) = refusal.overridden_by().and_then(override_field) {
                    @if visit.is_gm() && !matches!(refusal.overridden_by(), Some(Override::Level(_))) { " Tick “" (label) "” to go on." }
                }
            }
        }
        @if let Some(spell) = ends { p.notice { "This ends the concentration on " (spell) "." } }
    }
}

/// What must be settled before the dice fall: the slot, the option, the creature, the amount.
fn choices(picked: &Picked<'_>) -> Markup {
    let spend = picked.action().and_then(|action| action.spend.as_ref());
    let mut free = None;
    let (lowest, choices) = match picked.source {
        Source::Cast(known) => {
            let ways = moves::Ways::of(picked.who, &known.id);
            let takes_slot = known.cost == SpellCost::Slot || ways.with_slot.is_some();
            free = ways.free_label(picked.who).map(|label| (String::new(), label));
            if known.spell.unlevelled {
                free = Some((String::new(), "No slot".to_owned()));
            }
            (
                (takes_slot || known.spell.unlevelled).then_some(known.spell.level),
                &known.spell.choices[..],
            )
        }
        _ => (
            spend.filter(|it| it.pool.is_none()).map(|_| 1),
            picked.action().map_or(&[][..], |it| &it.choices),
        ),
    };
    let slot = |level: u8| {
        (level.to_string(), format!("Level {level} slot ({} left)", picked.who.slots(level).left))
    };
    let swings: BTreeMap<_, _> =
        moves::multiattack_swings(picked.who).map(|it| (&it.id, &it.name)).collect();
    let forms = picked.scope.forms.iter();
    let is_listed = |id: &Id| picked.who.profile().spells.iter().any(|known| known.id == *id);
    let slotless = match picked.source {
        Source::Cast(known) if lowest.is_none() && !is_listed(&known.id) => {
            Some(known.spell.level..=9).filter(|_| known.spell.level > 0)
        }
        Source::Cast(known) if lowest.is_none() && known.up_to > 0 => {
            Some(known.spell.level..=known.up_to)
        }
        _ => None,
    };
    html! {
        @if let Some(lowest) = lowest.filter(|lowest| picked.who.open_slots(*lowest).next().is_some() && !picked.has_flag("ritual")) {
            (select(picked, "level", "Slot", free.into_iter().chain(picked.who.open_slots(lowest).map(slot))))
        }
        @if let Some(levels) = slotless {
            (select(picked, "level", "Level", levels.map(|level| (level.to_string(), format!("At level {level}")))))
        }
        @if !choices.is_empty() {
            (select(picked, "choice", "Option", choices.iter().map(|it| (it.to_string(), it.title().to_string()))))
        }
        @if picked.is_multiattack && swings.len() > 1 {
            @let usual = (String::new(), "The usual attacks".to_owned());
            (select(picked, "choice", "Attack", std::iter::once(usual).chain(swings.into_iter().map(|(id, name)| (id.to_string(), format!("With {name}"))))))
        }
        @if !picked.scope.forms.is_empty() {
            (select(picked, "summon", "Creature", forms.map(|it| (Id::new(&it.name).to_string(), format!("{} (CR {})", it.name, it.cr)))))
        }
        @if spend.is_some_and(|it| it.any) || picked.summons() {
            label.check {
                @if picked.summons() { "How many" } @else { "Points to spend" }
                input.number #option-amount type="number" min="1" name="amount" value=(field(&picked.query, "amount"))
                    required[!picked.summons()] placeholder=[picked.summons().then_some("All")] data-digits;
            }
        }
        @if picked.has_test() { (tray::modes(|flag| picked.has_flag(flag))) }
    }
}

/// The weapons that could hold its chip, among those of everyone whom it can be for.
fn weapons(visit: &Visit, picked: &Picked<'_>) -> Markup {
    let Some(wanted) = picked.on_weapon() else { return html! {} };
    let for_others = picked.most_targets() != Some(0) && picked.refusal.is_none();
    let holders = visit
        .combatants()
        .filter(|it| it.id == picked.who.id || (for_others && it.side == picked.who.side));
    let all = holders.flat_map(|it| it.weapons_for(visit.shelves_of(it), wanted, picked.name()));
    let all: BTreeMap<_, _> =
        all.map(|it| (it.id.to_string(), format!("On the {}", it.name))).collect();
    let usual = (String::new(), "On the weapon in hand".to_owned());
    select(picked, "weapon", "Weapon", std::iter::once(usual).chain(all))
}

/// The boxes that bear on this weapon or spell, and the GM's overrides.
pub(super) fn circumstances(visit: &Visit, picked: &Picked<'_>) -> Markup {
    let flag = |flag: &str, label: &str| tick(picked, "flag", flag, label);
    let attack = picked
        .steps()
        .find_map(|step| if let Step::Attack(attack) = step { Some(attack) } else { None });
    let is_light = picked.arms().is_some_and(|arms| arms.properties.contains(Property::Light));
    let off_hand = match mastery::gives(picked, Tag::Nicks) {
        true => "Off hand (Nick: keeps the bonus action)",
        false => "Off hand",
    };
    let can_cleave = matches!((&picked.source, picked.who.cleave()), (Source::Attack(it), Some((weapon, _))) if it.id == *weapon);
    let spell_ticks =
        if let Source::Cast(known) = picked.source { known.spell.ticks() } else { BTreeSet::new() };
    let is_wielding =
        |step: &Step| matches!(step, Step::Use(id) if id.as_str().ends_with("weapon"));
    let swings = attack.is_some() || picked.steps().any(is_wielding);
    let (open, folded) =
        if swings { attack_ticks(picked, &spell_ticks) } else { Default::default() };
    // The GM speaks for those who save. One tick would serve an attack roll too.
    let savers = visit.combatants().filter(|it| it.id != picked.who.id && !it.away);
    let inspiring = (visit.is_gm() && picked.has_save() && !picked.has_attack())
        .then(|| ticks::inspiring(savers, Tag::Save));
    let is_own_turn = !visit.waits_its_turn(picked.who);
    let covers = Cover::ALL.iter().map(|it| (it.key().to_owned(), it.label().to_owned()));
    let is_saved_against = picked.steps().any(|step| matches!(step, Step::Save(_)));
    let advised = picked.refusal.as_ref().and_then(Refusal::overridden_by);
    let frees = advised == Some(Override::Free) || picked.has_flag("free");
    let lifts = advised == Some(Override::Anyway)
        || picked.has_flag("anyway")
        || picked.on_weapon().is_some();
    let takes_turn =
        picked.action().is_none_or(|action| matches!(action.cost(), Cost::Action | Cost::Attack));
    html! {
        div.row {
            @for id in &open { (own_tick(picked, id)) }
            @if let Some(attack) = attack {
                @if can_cleave || picked.has_flag("cleave") { (flag("cleave", "Cleave: the second attack")) }
                @if !attack.two_handed.is_empty() { (flag("two-handed", "Two hands")) }
                @if is_light { (flag("off-hand", off_hand)) }
                @if attack.kind == AttackKind::Either { (flag("thrown", "Thrown")) }
                @if attack.range.is_some() { (flag("long", "Long range")) }
                @if attack.kind == AttackKind::Melee || (attack.kind == AttackKind::Either && !picked.has_flag("thrown")) {
                    (flag("far", "Beyond 5 ft."))
                } @else {
                    (flag("near", "Within 5 ft."))
                }
            }
            @if swings || is_saved_against {
                (select(picked, "cover", "Cover", std::iter::once((String::new(), "No cover".to_owned())).chain(covers)))
            }
            @if !is_own_turn && takes_turn { (flag("reaction", "As a reaction")) }
            @for id in &spell_ticks { (own_tick(picked, id)) }
            @if let Some(label) = inspiring.flatten() {
                (tick(picked, "tick", ticks::INSPIRED, &label))
            } @else if !swings && picked.has_step(|step| matches!(step, Step::Check(_) | Step::Use(_))) && ticks::can_inspire(picked.who, Tag::Check) {
                (own_tick(picked, &Id::new(ticks::INSPIRED)))
            }
            @if let Source::Cast(known) = picked.source {
                @if known.ritual && known.spell.ritual { (flag("ritual", "As a ritual")) }
                @if visit.is_gm() && !picked.who.profile().untrained.is_empty() { (flag("ignore-armor", "Ignore armor")) }
                @if visit.is_gm() && known.spell.material.is_some() { (flag("ignore-components", "Ignore components")) }
            }
            @if picked.has_flag("secret") { (flag("secret", "Secret")) }
            @if visit.is_gm() && (frees || lifts) {
                (flag(if frees { "free" } else { "anyway" }, "Do it anyway"))
            }
        }
        @if !folded.is_empty() { (folded_ticks(picked, &folded)) }
    }
}

/// The ticks of an attack: those that stand in the open, and those that are folded away. A mastery's
/// belong to its weapon alone.
fn attack_ticks(picked: &Picked<'_>, but: &BTreeSet<Id>) -> (Vec<Id>, Vec<Id>) {
    let arms = picked.who.profile().moves.iter().filter_map(|it| it.arms.as_ref());
    let of_masteries: BTreeSet<_> = arms.flat_map(Arms::mastery_ticks).collect();
    let all = &(&picked.who.ticks(Tag::Attack) - but) - &of_masteries;
    let (own, mut open): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|id| declaring(picked, id).is_some());
    if own.len() > MOST_OWN_TICKS {
        return (open, own);
    }
    open.extend(own);
    (open, Vec::new())
}

/// The attacker's own feature that declares a tick, with the tick's place in it.
fn declaring<'a>(picked: &Picked<'a>, id: &Id) -> Option<(&'a str, usize)> {
    let features = picked.who.profile().features.iter().map(|it| &it.effect);
    features
        .filter(|it| it.group != Group::Standard)
        .find_map(|it| Some((it.name.as_str(), it.ticks.iter().position(|tick| tick.name == *id)?)))
}

/// Closed, it names the features, or what is ticked.
fn folded_ticks(picked: &Picked<'_>, ids: &[Id]) -> Markup {
    let mut ids: Vec<_> = ids.iter().filter_map(|id| Some((declaring(picked, id)?, id))).collect();
    ids.sort();
    let mut features: Vec<_> = ids.iter().map(|((feature, _), _)| *feature).collect();
    features.dedup();
    let ticked = ids.iter().filter(|(_, id)| picked.has_flag(id.as_str()));
    let ticked: Vec<_> = ticked.map(|(_, id)| ticks::label(picked.who, id)).collect();
    html! {
        details.fold #more-ticks {
            summary { @if ticked.is_empty() { (features.join(", ")) } @else { b { (ticked.join(", ")) } } }
            div.row { @for (_, id) in ids { (own_tick(picked, id)) } }
        }
    }
}

/// What the table adds to it. The DC of one who calls is with their other numbers.
pub(super) fn rulings(picked: &Picked<'_>) -> Markup {
    let typed = |name: &str, label: &str, hint: &str| {
        html! { label.field.result { span { (label) } input id={ "option-" (name) } name=(name) value=(field(&picked.query, name)) placeholder=(hint) autocomplete="off"; } }
    };
    html! {
        @if picked.has_test() {
            details.fold #rulings {
                summary { @if picked.has_attack() { "A bonus, or extra damage" } @else if picked.who.calls { "A bonus" } @else { "A bonus, or another DC" } }
                div.row.bottom {
                    (typed("plus", if picked.has_attack() { "To hit" } else { "To the roll" }, "+2, 1d4"))
                    @if picked.has_attack() { (typed("extra", "Extra damage", "1d6 fire")) (tick(picked, "flag", "magical", "Magical")) }
                    @if picked.has_save() && !picked.who.calls { (typed("dc", "Save DC", "")) }
                }
            }
        }
    }
}

fn own_tick(picked: &Picked<'_>, id: &Id) -> Markup {
    tick(picked, "tick", id.as_str(), &ticks::label(picked.who, id))
}
