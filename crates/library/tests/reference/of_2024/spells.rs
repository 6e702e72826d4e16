//! Every spell: its header, and the dice and saving throws of its text.

use std::collections::BTreeSet;
use std::sync::Arc;

use rollwright_rules::content::{Automation, Cost, Entry, Kind, Node, Spell, Step};
use rollwright_rules::words::{Id, Span, Word};
use serde_json::json;

use super::faults::{Exception, Faults};
use super::shelves;
use super::source::{document, field, plain, sections};

const HEADERS: &[Exception] = &[
    ("Bless", "priced material", "a holy symbol is not checked"),
    ("Creation", "duration", "\"Special\" is no length"),
];

fn compare(exceptions: &[Exception], each: impl Fn(&Arc<Spell>, &str, &mut Faults)) {
    let (source, mut faults) = (document("spells"), Faults::default());
    let mut printed = sections(&source, 4);
    printed.retain(|(_, text)| text.contains("**Casting Time:**"));
    assert_eq!((printed.len(), shelves().all::<Spell>().count()), (339, 339));
    for (name, text) in printed {
        if let Some(ours) = faults.turn_to(name, shelves().get::<Spell>(&Id::new(name))) {
            each(ours, text, &mut faults);
        }
    }
    faults.assert_only(exceptions);
}

#[test]
fn every_header_matches() {
    compare(HEADERS, |ours, text, faults| {
        let first = text.lines().next().unwrap_or_default().to_lowercase();
        let kind =
            pattern!(r"^_(?:level (\d) )?([a-z]+).* \((.*)\)").captures(&first).expect(&first);
        faults.same(
            "level",
            ours.level.to_string().as_str(),
            kind.get(1).map_or("0", |it| it.as_str()),
        );
        faults.same("school", ours.school.key(), &kind[2]);
        let classes: BTreeSet<_> = ours.classes.iter().map(Id::as_str).collect();
        faults.same("classes", classes, kind[3].split(", ").collect());

        let time = field(text, "Casting Time");
        faults.same("ritual", ours.ritual, time.contains("Ritual"));
        let cost =
            pattern!(r",| or | \(").split(&time).next().and_then(|it| it.parse::<Cost>().ok());
        faults.same("time", Some(ours.time), cost);
        faults.same("range", &ours.range, &field(text, "Range"));
        let duration = field(text, "Duration").to_lowercase();
        faults.same("concentration", ours.concentration, duration.contains("concentration"));
        let length =
            duration.rsplit("up to ").next().unwrap_or_default().trim_end_matches(" or triggered");
        faults.same(
            "duration",
            Some(ours.duration),
            length.replace("1 day", "24 hours").parse::<Span>().ok(),
        );

        let components = field(text, "Components") + &field(text, "Component");
        let (letters, material) = components.split_once(" (").unwrap_or((&components, ""));
        let held: Vec<_> = ours.components.iter().map(Word::label).collect();
        faults.same("components", held.join(", ").as_str(), letters);
        faults.same("priced material", ours.material.is_some(), material.contains(" GP"));
        if let Some(held) = &ours.material {
            faults.same("consumed", held.consumed, material.contains("consume"));
        }
    });
}

/// The spell with the conditions and creatures that it names, as one text.
fn whole(spell: &Arc<Spell>) -> String {
    let own = json!(spell).to_string();
    let names = pattern!(r#""([a-zA-Z' -]+)""#).captures_iter(&own).map(|it| Id::new(&it[1]));
    let named = names
        .flat_map(|id| [Kind::Condition, Kind::Creature].map(|kind| shelves().entry(kind, &id)));
    json!([json!(spell), json!(named.flatten().collect::<Vec<_>>())])
        .to_string()
        .replace(['"', ' '], "")
}

#[test]
fn the_dice_and_saves_of_the_text_are_in_the_entry() {
    compare(&[], |ours, text, faults| {
        let (entry, text) = (whole(ours), plain(text));
        let (base, higher) = text.split_once("Using a Higher-Level").unwrap_or((&text, ""));
        let base = base.split("Cantrip Upgrade").next().unwrap_or_default();
        let is_played = shelves().automation(&Entry::Spell(ours.clone())) != Automation::Manual;
        let dice = pattern!(
            r"(\d+d\d+)(?: \+ \d+)? (?:([A-Z][a-z]+) )?damage|(?:Hit Points equal to|regains?) (\d+d\d+)"
        );
        let lacking = dice.captures_iter(base).filter(|it| {
            let kind = it.get(2).map(|kind| kind.as_str().to_lowercase()).unwrap_or_default();
            let dice = it.get(1).or(it.get(3)).map_or("", |dice| dice.as_str());
            !(entry.contains(dice) && entry.to_lowercase().contains(&kind))
        });
        faults.same("dice", lacking.map(|it| it[0].to_owned()).collect(), Vec::<String>::new());
        if !is_played {
            return;
        }
        if let Some(more) =
            pattern!(r"increases? by (\d+d\d+) for (?:each|every) spell").captures(higher)
        {
            faults.same("upcast", entry.contains(&format!("{}*upcast", &more[1])), true);
        }
        if let Some(more) = pattern!(r"Cantrip Upgrade.*increases by (1d\d+)").captures(&text) {
            faults.same("tiers", entry.contains(&format!("{}*tier", &more[1])), true);
        }
        let save =
            pattern!(r"(?:makes?|succeeds? on) an? (Str|Dex|Con|Int|Wis|Cha)\w+ saving throw");
        if let Some(save) = save.captures(base) {
            let forms = [format!("ability:{}", save[1].to_lowercase()), save[1].to_uppercase()];
            faults.same("save", forms.iter().any(|it| entry.contains(it)), true);
            faults.same(
                "half",
                entry.contains("half:true"),
                pattern!("[Hh]alf as much|half the initial").is_match(base),
            );
        }
        if let Some(attack) =
            pattern!(r"[Mm]ake (?:a|one) (melee|ranged) spell attack").captures(base)
        {
            let mut kinds = BTreeSet::new();
            Entry::Spell(ours.clone()).walk(&mut |node| {
                if let Node::Step(step) = node
                    && let Step::Attack(it) = &step.what
                {
                    kinds.insert(it.kind.key());
                }
            });
            faults.same("attack", kinds, BTreeSet::from([&attack[1]]));
        }
    });
}

#[test]
fn many_spells_play_themselves() {
    let full = shelves()
        .entries(Kind::Spell)
        .filter(|it| shelves().automation(it) == Automation::Full)
        .count();
    println!("{full} spells are full");
    assert!(full >= 160, "only {full} are full");
}
