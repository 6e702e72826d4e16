//! Known spells by level, each opening to its text.

use maud::{Markup, html};

use rollwright_rules::content::{Class, Cost, Kind, Spell};
use rollwright_rules::words::Id;
use rollwright_rules::{Character, Combatant, Edit, KnownSpell, SpellCost};
use rollwright_script::describe;

use super::{action, change_button, choices, choices_of, own_books};
use crate::pages::control::Verb;
use crate::pages::kit::{self, edit_button, signed};
use crate::pages::{Visit, edition, focus, lookup, moves, own_entries, stat_block};

/// Sorts after every level.
const UNLEVELLED: u8 = u8::MAX;

fn level_of(known: &KnownSpell) -> u8 {
    if known.spell.unlevelled { UNLEVELLED } else { known.spell.level }
}

pub(super) fn render(visit: &Visit, it: &Combatant) -> Markup {
    let mut spells: Vec<&KnownSpell> = it.profile().spells.iter().collect();
    spells.sort_by_key(|known| (level_of(known), &known.id, known.cost != SpellCost::Slot));
    spells.dedup_by_key(|known| known.id.clone());
    html! {
            @if spells.is_empty() {
                p.muted { (it.name) @if it.form.is_some() { " casts no spells in this form." } @else { " knows no spells." } }
            } @else { (casting(visit, it)) }
            @if let Some(character) = it.character().filter(|_| visit.is_gm()) { (learning(visit, it, character)) }
            @if visit.keeps(it) { (choices::to_prepare(visit, it)) }
    @for of_level in spells.chunk_by(|one, next| level_of(one) == level_of(next)) {
                @let level = of_level.first().map_or(0, |known| level_of(known));
                div {
                    h3.caption.rubric {
                        @if level == 0 { "Cantrips" } @else if level == UNLEVELLED { "Level not known" } @else { "Level " (level) }
                        @if it.slots(level).most > 0 { " " (kit::pips(it.slots(level))) }
                    }
                    ul.lines { @for known in of_level { (spell(visit, it, known)) } }
                }
            }
        }
}

/// The save DC and attack bonus for each ability that it casts with, and how many are prepared.
fn casting(visit: &Visit, it: &Combatant) -> Markup {
    let by = it.profile().adjustment;
    let powers =
        it.profile().spells.iter().map(|known| {
            (known.power.ability, known.power.dc + by.dc, known.power.attack + by.to_hit)
        });
    let mut powers: Vec<_> = powers.collect();
    powers.sort();
    powers.dedup();
    let prepared = choices_of(visit, it).map(|choices| choices.preparation());
    html! {
        div.row.casting {
            @for (ability, dc, attack) in powers {
                span.stat { span.caption { @if let Some(ability) = ability { (ability.short()) " " } "save DC" } " " b { (dc) } }
                (kit::stat("Attack", signed(attack)))
            }
            @for count in prepared.iter().flatten() {
                span.stat {
                    span.caption { (count.class) " prepared" } " "
                    b { (count.prepared) " of " (count.most) @if count.prepared > count.most { " " span.tag.grave { "Too many" } } }
                }
            }
        }
    }
}

fn spell(visit: &Visit, it: &Combatant, known: &KnownSpell) -> Markup {
    let (spell, id) = (&known.spell, &known.id);
    let is_learned = it.character().is_some_and(|sheet| sheet.spells.contains(id));
    let is_given = it.profile().features.iter().any(|feature| feature.effect.spells.contains(id));
    let giver = it.character().and_then(|sheet| sheet.spell_classes.get(id));
    let feat = it.profile().features.iter().find(|feature| Some(&feature.id) == giver);
    let can_prepare =
        visit.keeps(it) && is_learned && spell.level > 0 && !is_given && feat.is_none();
    let pools = it.profile().spells.iter().filter(|way| way.id == *id).filter_map(|way| {
        if let SpellCost::Pool(pool, _) = &way.cost { Some(pool) } else { way.limit.as_ref() }
    });
    let is_ritual = known.ritual && spell.ritual;
    let classes = it.character().into_iter().flat_map(|sheet| &sheet.classes);
    let classes = classes
        .filter(|taken| taken.casting(visit.shelves_of(it)).is_some() && known.class.is_some())
        .filter_map(|taken| Some((&taken.class, visit.shelves_of(it).get::<Class>(&taken.class)?)));
    let (own, others): (Vec<_>, Vec<_>) =
        classes.partition(|(id, _)| known.class.as_ref() == Some(id));
    let facts = [
        own.first().filter(|_| !others.is_empty()).map(|(_, class)| class.name.to_lowercase()),
        moves::is_named(known).then(|| spell.name.to_string()),
        feat.map(|feat| feat.effect.name.to_string()),
        (spell.time != Cost::Action).then(|| spell.time.to_string()),
        Some(spell.range.to_lowercase()).filter(|range| !range.is_empty()),
        spell.concentration.then(|| "concentration".to_owned()),
        is_ritual.then(|| "ritual".to_owned()),
        (is_given && spell.level > 0).then(|| "always prepared".to_owned()),
        (spell.level > 0 && known.cost == SpellCost::Nothing).then(|| "at will".to_owned()),
        (!known.prepared && !can_prepare).then(|| "not prepared".to_owned()),
    ];
    html! {
        li.idle[!known.prepared] data-id=(id) {
            details.unfolds {
                summary {
                    span.name { (known.name) } (edition::mark_borrowed(visit.shelves_of(it), Kind::Spell, &Id::new(&spell.name))) " "
                    span.muted { (facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")) }
                    @for pool in pools { " " (kit::pips(it.uses(pool))) }
                }
                (stat_block::render(&describe::spell(spell, visit.shelves_of(it))))
                (own_books::describing(visit, it, Kind::Spell, &Id::new(&spell.name)))
                @if visit.is_gm() && is_learned {
                    div.row {
                        @for (class, entry) in others {
                            @let does = format!("Make it a {} spell", entry.name.to_lowercase());
                            (edit_button(visit, it, Edit::SpellClass(id.clone(), Some(class.clone())), &does).class("small"))
                        }
                        (change_button(visit, it, "forget", id, &format!("Forget {}", spell.name)))
                    }
                }
            }
            @if can_prepare {
                @let does = if known.prepared { "Unprepare" } else { "Prepare" };
                (edit_button(visit, it, Edit::Prepared(id.clone(), !known.prepared), does).class("small quiet").label(format!("{does} {}", spell.name)))
            }
            @if visit.controls(it) && (known.prepared || is_ritual || moves::Ways::of(it, id).free.is_some()) {
                a.button.small.cast href=(focus::aim_url(visit, it, Verb::Cast, id)) aria-label={ "Cast " (known.name) } data-dice { "Cast" }
            } @else if can_prepare {
                span.cast {}
            }
        }
    }
}

/// Any spell of the library can be learned, with those of the character's classes offered first.
fn learning(visit: &Visit, it: &Combatant, sheet: &Character) -> Markup {
    let shelves = visit.shelves_of(it);
    let mut new: Vec<_> = shelves
        .all::<Spell>()
        .filter(|spell| !sheet.spells.contains(&Id::new(&spell.name)))
        .collect();
    new.sort_by_key(|spell| {
        (!sheet.classes.iter().any(|taken| spell.classes.contains(&taken.class)), spell.level)
    });
    html! {
        @for lost in sheet.spells.iter().filter(|id| shelves.entry(Kind::Spell, id).is_none()) {
            p.notice.spread { (lost.title()) " is not in the library." (change_button(visit, it, "forget", lost, "Forget it")) }
        }
        form.stack #learn method="post" action=(action(visit, it, "learn")) {
            div.row.bottom {
                (kit::library_field("entry", "Learn a spell, from any book", &lookup::suggest_url(visit, shelves, Kind::Spell), new.into_iter().map(|spell| &spell.name)))
                button { "Learn" }
            }
            (own_entries::text_field(html! {
                label.field {
                    span { "Its level" }
                    select name="level" {
                        option value="" { "Not known" } option value="0" { "Cantrip" }
                        @for level in 1..=9 { option { (level) } }
                    }
                }
            }))
            (kit::error_slot())
        }
    }
}
