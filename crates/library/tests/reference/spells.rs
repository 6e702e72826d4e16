//! Every spell against the reference: its header, and whatever the reference gives as numbers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use rollwright_library::builtin;
use rollwright_rules::content::{
    AttackKind, Automation, Cost, Entry, Formula, Kind, Modifier, Node, Spell, Stat, Step,
};
use rollwright_rules::words::{Id, Span, Word};
use serde_json::Value;

/// Where a spell departs from a field of the reference, and why.
const EXCEPTIONS: &[(&str, &str, &str)] = &[
    ("Astral Projection", "duration", "\"Special\" is no length: it lasts until it is ended"),
    ("Creation", "duration", "\"Special\" is no length: the chosen material sets the chip's"),
    ("Magic Missile", "damage by slot", "the reference adds the darts up, and each is rolled here"),
    ("Mass Heal", "healing", "the caster divides the 700 hit points, which is left to a note"),
];

/// Stands for the spellcasting modifier on both sides of a comparison.
const MODIFIER: i32 = 1000;

static REFERENCE: LazyLock<Vec<Value>> = LazyLock::new(|| crate::reference("Spells"));

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// Asks `agrees` about every spell, and wants just the listed exceptions to disagree.
fn compare(field: &str, agrees: impl Fn(&Arc<Spell>, &Value) -> bool) {
    let shelves = builtin().shelves();
    let differing: BTreeSet<_> = REFERENCE
        .iter()
        .filter(|theirs| {
            let ours = shelves.find::<Spell>(&Id::new(text(&theirs["name"])));
            !agrees(ours.expect("every spell of the reference is built in"), theirs)
        })
        .map(|theirs| text(&theirs["name"]))
        .collect();
    let excused = EXCEPTIONS.iter().filter(|it| it.1 == field).map(|it| it.0).collect();
    assert_eq!(differing, excused, "the spells whose {field} differs");
}

/// Whether a step or a modifier anywhere in the spell passes `test`.
fn has(spell: &Arc<Spell>, test: impl Fn(Node<'_>) -> bool) -> bool {
    let mut found = false;
    Entry::Spell(spell.clone()).walk(&mut |node| found |= test(node));
    found
}

fn has_step(spell: &Arc<Spell>, test: impl Fn(&Step) -> bool) -> bool {
    has(spell, |node| matches!(node, Node::Step(step) if test(&step.what)))
}

fn damage_of(node: Node<'_>) -> Option<&Formula> {
    match node {
        Node::Step(step) => match &step.what {
            Step::Attack(attack) => Some(&attack.damage),
            Step::Save(save) => Some(&save.damage),
            Step::Darts(darts) => Some(&darts.damage),
            Step::HpBudget(budget) => Some(&budget.roll),
            Step::Damage(damage) | Step::ExtraDamage(damage) => Some(damage),
            _ => None,
        },
        Node::Modifier(modifier) => match &modifier.what {
            Modifier::Damage(damage) => Some(damage),
            _ => None,
        },
        _ => None,
    }
}

fn healing_of(node: Node<'_>) -> Option<&Formula> {
    match node {
        Node::Step(step) => match &step.what {
            Step::Heal(amount) | Step::TempHp(amount) => Some(amount),
            _ => None,
        },
        Node::Modifier(modifier) => match &modifier.what {
            Modifier::MaxHp(amount) => Some(amount),
            _ => None,
        },
        _ => None,
    }
}

/// How many dice of each size a formula rolls, with its flat part under 0 sides.
fn dice(formula: &Formula, upcast: i32, tier: i32) -> BTreeMap<u16, i32> {
    let mut dice = BTreeMap::new();
    for term in formula.all_terms() {
        *dice.entry(term.sides).or_default() += term.scaled(|stat| match stat {
            Stat::Upcast => upcast,
            Stat::Tier => tier,
            Stat::Mod => MODIFIER,
            _ => 0,
        });
    }
    dice
}

/// Whether one formula of the spell gives every row of a table, at the upcast and cantrip tier
/// that `scale` reads from the row's level. A spell with no such table passes.
fn gives(
    spell: &Arc<Spell>,
    table: &Value,
    formula_of: impl Fn(Node<'_>) -> Option<&Formula>,
    scale: impl Fn(i32) -> (i32, i32),
) -> bool {
    let Some(rows) = table.as_object() else { return true };
    let fits = |ours: &Formula| {
        rows.iter().all(|(level, theirs)| {
            let (upcast, tier) = scale(level.parse().expect("a row is keyed by its level"));
            text(theirs).parse().is_ok_and(|it| dice(&it, 0, 0) == dice(ours, upcast, tier))
        })
    };
    has(spell, |node| formula_of(node).is_some_and(fits))
}

#[test]
fn the_library_has_no_spell_beyond_the_reference() {
    assert_eq!(builtin().shelves().all::<Spell>().count(), REFERENCE.len());
}

#[test]
fn headers_match() {
    compare("level", |ours, theirs| theirs["level"] == ours.level);
    compare("school", |ours, theirs| theirs["school"]["index"] == ours.school.key());
    compare("range", |ours, theirs| theirs["range"] == ours.range);
    compare("ritual", |ours, theirs| theirs["ritual"] == ours.ritual);
    compare("concentration", |ours, theirs| theirs["concentration"] == ours.concentration);
    compare("casting time", |ours, theirs| {
        text(&theirs["casting_time"]).parse::<Cost>().ok() == Some(ours.time)
    });
    compare("duration", |ours, theirs| {
        let duration = text(&theirs["duration"]).trim_start_matches("Up to ");
        duration.parse::<Span>().ok() == Some(ours.duration)
    });
    compare("classes", |ours, theirs| {
        let classes = list(&theirs["classes"]).map(|class| text(&class["index"]));
        ours.classes.iter().map(Id::as_str).collect::<BTreeSet<_>>() == classes.collect()
    });
}

#[test]
fn components_match() {
    compare("components", |ours, theirs| {
        ours.components.iter().map(|it| it.label()).eq(list(&theirs["components"]).map(text))
    });
    compare("priced material", |ours, theirs| {
        ours.material.is_some() == text(&theirs["material"]).contains("gp")
    });
    compare("consumed material", |ours, theirs| {
        let consumed = text(&theirs["material"]).contains("consume");
        ours.material.as_ref().is_none_or(|material| material.consumed == consumed)
    });
}

#[test]
fn attacks_and_saves_match() {
    compare("attack", |ours, theirs| {
        let Ok(kind) = AttackKind::read(text(&theirs["attack_type"])) else { return true };
        has_step(ours, |step| matches!(step, Step::Attack(attack) if attack.kind == kind))
    });
    compare("save", |ours, theirs| {
        let Some(dc) = theirs.get("dc") else { return true };
        has_step(ours, |step| {
            let Step::Save(save) = step else { return false };
            let as_much = save.damage.is_empty() || save.half == (dc["dc_success"] == "half");
            dc["dc_type"]["index"] == save.ability.key() && as_much
        })
    });
}

#[test]
fn damage_and_healing_match_at_every_level() {
    let by_slot = |spell: &Spell| {
        let level = i32::from(spell.level);
        move |slot| (slot - level, 0)
    };
    compare("damage by slot", |ours, theirs| {
        gives(ours, &theirs["damage"]["damage_at_slot_level"], damage_of, by_slot(ours))
    });
    compare("damage by level", |ours, theirs| {
        let tier = |level| (0, 1 + (level + 1) / 6);
        gives(ours, &theirs["damage"]["damage_at_character_level"], damage_of, tier)
    });
    compare("healing", |ours, theirs| {
        gives(ours, &theirs["heal_at_slot_level"], healing_of, by_slot(ours))
    });
    compare("damage type", |ours, theirs| {
        let Some(kind) = theirs["damage"]["damage_type"]["index"].as_str() else { return true };
        let types = |formula: &Formula| {
            formula.all_terms().filter_map(|term| term.damage).any(|it| it.key() == kind)
        };
        has(ours, |node| damage_of(node).is_some_and(types))
    });
}

#[test]
fn most_spells_play_themselves() {
    let shelves = builtin().shelves();
    let count =
        |level| shelves.entries(Kind::Spell).filter(|it| shelves.automation(it) == level).count();
    assert!(count(Automation::Full) >= 140);
    assert!(count(Automation::Full) + count(Automation::Partial) >= 200);
}
