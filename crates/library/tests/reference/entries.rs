//! The reader of pasted spells, feats and magic items against the built-in entries, which were
//! written apart from it. Each text is pasted under another name, so that no built-in rule is kept.
//!
//! `--nocapture` prints the figures and every difference.

use std::collections::{BTreeMap, BTreeSet};

use rollwright_library::{builtin, import};
use rollwright_rules::content::{EffectRef, Entry, Formula, Kind, Modifier, Node, Stat, Step};
use rollwright_rules::words::{Edition, Id};
use rollwright_rules::{Command, Host, Table, Throw, execute};
use serde_json::Value;

use crate::of_2024::source::{document, sections};

struct NoDice;

impl Host for NoDice {
    fn roll(&mut self, _: &Throw<'_>, _: &mut [u16]) -> Option<()> {
        None
    }
}

/// What an amount comes to at its lowest, and two slot levels or cantrip tiers above that.
fn worth(amount: &Formula) -> String {
    let at = |level: u8, upcast: i32, tier: i32| {
        let mut sums = BTreeMap::<_, i32>::new();
        for term in amount.terms(level) {
            let stat = |stat| match stat {
                Stat::Upcast => upcast,
                Stat::Tier => tier,
                _ => 3,
            };
            *sums.entry((term.damage.map(|it| it.to_string()), term.sides)).or_default() +=
                term.scaled(stat);
        }
        let parts = sums.into_iter().filter(|it| it.1 != 0);
        parts
            .map(|((kind, sides), count)| format!("{count}d{sides}{}", kind.unwrap_or_default()))
            .collect::<String>()
    };
    format!("{} to {}", at(1, 0, 1), at(11, 2, 3))
}

/// The numbers, conditions and spells of an entry, whatever shape of steps holds them.
fn facts(entry: &Entry) -> BTreeSet<String> {
    let mut facts = BTreeSet::new();
    let amount =
        |what: &str, it: &Formula| (!it.is_empty()).then(|| format!("{what} {}", worth(it)));
    if let Entry::Item(item) = entry {
        facts.extend(
            item.weapon.iter().filter(|it| it.bonus != 0).map(|it| format!("weapon {}", it.bonus)),
        );
        facts.extend(
            item.ac
                .map(|_| item.ac_bonus() - if item.kind.to_string() == "shield" { 2 } else { 0 })
                .filter(|ac| *ac != 0)
                .and_then(|ac| amount("ac", &ac.into())),
        );
        facts.extend(amount("heal", &item.heals));
    }
    entry.walk(&mut |node| match node {
        Node::Step(step) => match &step.what {
            Step::Attack(it) => {
                facts.insert(format!("attack {}", it.kind));
                facts.extend(
                    amount("damage", &it.damage).into_iter().chain(amount("rays", &it.count)),
                );
            }
            Step::Save(it) => {
                facts.insert(format!("save {} {} half={}", it.ability, it.dc, it.half));
                facts.extend(amount("damage", &it.damage));
            }
            Step::Darts(it) => facts
                .extend(amount("damage", &it.damage).into_iter().chain(amount("rays", &it.count))),
            Step::Damage(it) | Step::ExtraDamage(it) => facts.extend(amount("damage", it)),
            Step::Heal(it) => facts.extend(amount("heal", it)),
            Step::TempHp(it) => facts.extend(amount("temp-hp", it)),
            Step::Apply(EffectRef::Named(id)) => facts.extend([format!("condition {id}")]),
            _ => {}
        },
        Node::Modifier(modifier) => match &modifier.what {
            Modifier::Damage(it) | Modifier::DamageTaken(it) => facts.extend(amount("damage", it)),
            Modifier::Ac(it) => facts.extend(amount("ac", it)),
            Modifier::Speed(it) => facts.extend(amount("speed", it)),
            Modifier::MaxHp(it) => facts.extend(amount("max-hp", it)),
            Modifier::Bonus(it) => facts
                .extend(it.to.iter().filter_map(|to| amount(&format!("bonus {to}"), &it.amount))),
            Modifier::Advantage(to) => facts.extend(to.iter().map(|it| format!("advantage {it}"))),
            Modifier::Disadvantage(to) => {
                facts.extend(to.iter().map(|it| format!("disadvantage {it}")))
            }
            Modifier::Resist(all) => facts.extend(all.iter().map(|it| format!("resist {it}"))),
            Modifier::Immune(all) => facts.extend(all.iter().map(|it| format!("immune {it}"))),
            Modifier::Score(it) => {
                facts.extend([format!("score {} {} {}", it.ability, it.add, it.at_least)])
            }
            _ => {}
        },
        Node::Effect(effect) => {
            facts.extend(effect.conditions.iter().map(|it| format!("condition {it}")));
            facts.extend(
                effect
                    .pools
                    .iter()
                    .filter(|it| it.uses.at_level(1) > 1)
                    .map(|it| format!("charges {} {}", it.uses, worth(&it.regains))),
            );
            let cost = |it: &Formula| it.at_level(1).max(1);
            facts.extend(
                effect.innate.iter().map(|it| {
                    format!("casts {} for {} dc {:?}", it.spell, cost(&it.amount), it.dc)
                }),
            );
            facts.extend(effect.choices.iter().map(|it| format!("picks {} {}", it.pick, it.count)));
        }
        _ => {}
    });
    facts
}

#[derive(Debug, Default)]
struct Figures {
    entries: usize,
    /// Those that came in, and for a spell with the built-in one's header.
    headed: usize,
    /// The facts of the built-in entries, and how many of them were read.
    facts: usize,
    found: usize,
    /// The entries that are played with no note.
    automatic: usize,
    /// The entries that play a fact which the built-in one lacks.
    differing: usize,
    /// The entries with no note that play such a fact, or lack one of the built-in's.
    silent: usize,
}

fn measure(edition: Edition, kind: Kind, texts: Vec<(String, String)>) -> Figures {
    let shelves = builtin().shelves().in_campaign(edition);
    let mut table = Table::new();
    execute(builtin(), &mut table, &Command::Edition(edition), &mut NoDice)
        .expect("the edition is set");
    let mut figures = Figures::default();
    for (name, text) in texts {
        // A family of items, such as "Armor, +1, +2, or +3", has no one entry.
        let Some(known) = shelves.without_others().entry(kind, &Id::new(&name)) else { continue };
        figures.entries += 1;
        let wanted = facts(known);
        figures.facts += wanted.len();
        let import = import::read(text.as_bytes(), &table).ok();
        // A stat block can come with it.
        let entries = import.iter().flat_map(|it| &it.entries);
        let [read] = entries.filter(|it| it.kind() != Kind::Creature).collect::<Vec<_>>()[..]
        else {
            println!("  {name}: not read as one entry");
            continue;
        };
        let header = |entry: &Entry| match entry {
            Entry::Spell(it) => format!(
                "{:?}",
                (it.level, it.school, it.time, it.concentration, it.ritual, it.components)
            ),
            Entry::Item(it) => it.attunement.to_string(),
            _ => String::new(),
        };
        figures.headed += usize::from(read.kind() == kind && header(read) == header(known));
        if header(read) != header(known) {
            println!("  {name}: header {} for {}", header(read), header(known));
        }
        let (played, is_silent) = (facts(read), shelves.notes(read).is_empty());
        figures.found += played.intersection(&wanted).count();
        figures.automatic += usize::from(is_silent);
        figures.differing += usize::from(!played.is_subset(&wanted));
        figures.silent += usize::from(is_silent && played != wanted);
        if !played.is_subset(&wanted) || (is_silent && played != wanted) {
            let (more, less): (Vec<_>, Vec<_>) =
                (played.difference(&wanted).collect(), wanted.difference(&played).collect());
            println!(
                "  {name}{}: plays {more:?}, lacks {less:?}",
                if is_silent { " (no note)" } else { "" }
            );
        }
    }
    println!("{edition} {kind}: {figures:?}");
    figures
}

fn lines(value: &Value) -> String {
    let all = value.as_array().into_iter().flatten().filter_map(Value::as_str);
    all.collect::<Vec<_>>().join("\n")
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The records of a 2014 file, laid out as the book prints them.
fn printed(file: &str, below_name: impl Fn(&Value) -> String) -> Vec<(String, String)> {
    let entry = |it: &Value| {
        (text(&it["name"]).to_owned(), format!("Pasted {}\n{}", text(&it["name"]), below_name(it)))
    };
    crate::reference(file).iter().map(entry).collect()
}

fn marked(file: &str) -> Vec<(String, String)> {
    let entry =
        |(name, text): (&str, &str)| (name.to_owned(), format!("#### Pasted {name}\n\n{text}"));
    sections(&document(file), 4).into_iter().map(entry).collect()
}

#[track_caller]
fn assert_floors(figures: Figures, headed: usize, found: usize, differing: usize, silent: usize) {
    assert!(figures.headed >= headed && figures.found >= found, "{figures:?}");
    assert!(figures.differing <= differing && figures.silent <= silent, "{figures:?}");
}

#[test]
fn spells_of_2014() {
    let spells = printed("Spells", |it| {
        let (school, ritual) =
            (text(&it["school"]["name"]), if it["ritual"] == true { " (ritual)" } else { "" });
        let kind = match it["level"].as_u64().expect("a level") {
            0 => format!("{school} cantrip"),
            level => format!(
                "{level}{}-level {school}{ritual}",
                ["st", "nd", "rd", "th"][level.min(4) as usize - 1]
            ),
        };
        let higher = lines(&it["higher_level"]);
        format!(
            "{kind}\nCasting Time: {}\nRange: {}\nComponents: {}\nDuration: {}{}\n{}\n{}{higher}",
            text(&it["casting_time"]),
            text(&it["range"]),
            lines(&it["components"]).replace('\n', ", "),
            if it["concentration"] == true { "Concentration, " } else { "" },
            text(&it["duration"]),
            lines(&it["desc"]).replace('*', ""),
            if higher.is_empty() { "" } else { "At Higher Levels. " },
        )
    });
    assert_floors(measure(Edition::Of2014, Kind::Spell, spells), 319, 190, 9, 0);
}

#[test]
fn spells_of_2024() {
    assert_floors(measure(Edition::Of2024, Kind::Spell, marked("spells")), 339, 280, 6, 0);
}

#[test]
fn items_of_2014() {
    let items = printed("Magic-Items", |it| lines(&it["desc"]).replace('*', ""));
    assert_floors(measure(Edition::Of2014, Kind::Item, items), 336, 245, 4, 0);
}

#[test]
fn items_of_2024() {
    assert_floors(measure(Edition::Of2024, Kind::Item, marked("magic-items")), 235, 205, 1, 0);
}

#[test]
fn feats_of_2014() {
    let feats = printed("Feats", |it| lines(&it["desc"]));
    assert_floors(measure(Edition::Of2014, Kind::Feature, feats), 1, 1, 0, 0);
}

#[test]
fn feats_of_2024() {
    assert_floors(measure(Edition::Of2024, Kind::Feature, marked("feats")), 17, 11, 0, 0);
}
