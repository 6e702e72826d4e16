//! Every stat block: its header, attacks, saving throws, uses, Multiattack and spells.

use std::collections::BTreeSet;

use rollwright_rules::content::{
    Action, Automation, Cost, Creature, Effect, EffectRef, Innate, Kind, Node, Recovery, Spell,
    Step,
};
use rollwright_rules::words::{Id, Word};
use serde_json::json;

use super::blocks::{BLOCKS, Block, Passage, rolls, saves, steps};
use super::faults::{Exception, Faults};
use super::source::number;
use super::{header, shelves};

const HEADERS: &[Exception] = &[
    ("Archmage", "xp", "the source's XP is not that of its own challenge rating"),
    ("Rakshasa", "Vulnerabilities", "only to a blessed wielder, so it is a guarded defense"),
    ("Swarm of Insects", "speeds", "the GM picks climbing or flying, so it has both"),
    ("Vampire Familiar", "conditions", "not against its master, so it is a guarded defense"),
];

const ATTACKS: &[Exception] =
    &[("Half-Dragon", "Claw damage", "the source leaves the type of the 2d6 to the GM")];

const SAVES: &[Exception] = &[
    ("Sphinx of Valor", "First Roar", ONE_ROAR),
    ("Sphinx of Valor", "Second Roar", ONE_ROAR),
    ("Sphinx of Valor", "Third Roar", ONE_ROAR),
    ("Sphinx of Valor", "Third Roar damage", ONE_ROAR),
];

const CLAUSES: &[Exception] = &[
    ("Chimera", "Bite", "a trait adds 2d6 to the 2d6"),
    ("Death Dog", "Bite", "the d10 is in the named condition Eaten Away"),
    ("Mimic", "Bite", "a trait adds 1d8 to the 1d8"),
];

const USES: &[Exception] = &[
    ("Lich", "Protective Magic cost", "its two spells are reactions of their own"),
    ("Pit Fiend", "Hellfire Spellcasting uses", "one use is two spells"),
];

const MULTIATTACKS: &[Exception] = &[
    ("Clay Golem", "counts", "Hasten's chip gives the third Slam"),
    ("Hydra", "counts", "one for each of its five heads"),
    ("Pit Fiend", "counts", "Hellfire's two spells are a routine too"),
    ("Young Brass Dragon", "counts", "its breath takes the place of two attacks"),
];

const ONE_ROAR: &str = "the three are steps of the one action Roar";

fn compare(exceptions: &[Exception], each: impl Fn(&'static Creature, &Block, &mut Faults)) {
    let mut faults = Faults::default();
    for block in BLOCKS.iter() {
        if let Some(ours) =
            faults.turn_to(&block.name, shelves().get::<Creature>(&Id::new(&block.name)))
        {
            each(ours, block, &mut faults);
        }
    }
    faults.assert_only(exceptions);
}

fn traits(creature: &'static Creature) -> Vec<&'static Effect> {
    let effect = |it: &'static EffectRef| match it {
        EffectRef::Named(id) => shelves().get::<Effect>(id).map(AsRef::as_ref),
        EffectRef::Inline(effect) => Some(effect.as_ref()),
    };
    creature.traits.iter().filter_map(effect).collect()
}

fn action(creature: &'static Creature, printed: &Passage) -> Option<&'static Action> {
    creature.actions.iter().find(|it| Id::new(&it.name).is_of(&printed.name))
}

/// The action and the trait that play a passage.
fn parts(creature: &'static Creature, printed: &Passage) -> Vec<Node<'static>> {
    let named = traits(creature).into_iter().filter(|it| Id::new(&it.name).is_of(&printed.name));
    action(creature, printed).map(Node::Action).into_iter().chain(named.map(Node::Effect)).collect()
}

/// Every spell that it casts with no slot.
fn innate(creature: &'static Creature) -> impl Iterator<Item = &'static Innate> {
    let own = creature.casting.iter().flat_map(|it| &it.innate);
    own.chain(traits(creature).into_iter().flat_map(|it| &it.innate))
}

#[test]
fn every_header_matches() {
    compare(HEADERS, |ours, block, faults| {
        header::compare_numbers(ours, block, faults);
        header::compare_initiative_and_gear(ours, block, faults);
        header::compare_the_rest(ours, block, faults);
    });
}

#[test]
fn every_attack_matches() {
    compare(ATTACKS, |ours, block, faults| {
        for printed in block.passages.iter().filter(|it| it.bonus().is_some()) {
            let name = &printed.name;
            let steps = parts(ours, printed).into_iter().flat_map(steps);
            let mut attacks =
                steps.filter_map(|it| if let Step::Attack(it) = it { Some(it) } else { None });
            let Some(ours) = attacks.next() else {
                faults.same(name, "missing", "an attack");
                continue;
            };
            let aim = printed.text.split("Hit:").next().unwrap_or_default();
            let kind = pattern!("Melee or Ranged|Melee|Ranged").find(aim).map(|it| it.as_str());
            faults.same(&format!("{name} kind"), Some(ours.kind.label()), kind);
            faults.same(&format!("{name} bonus"), ours.bonus, printed.bonus());
            let reach = number(pattern!(r"reach (\d+)"), aim).unwrap_or(5);
            faults.same(&format!("{name} reach"), ours.reach.map_or(5, i32::from), reach);
            let range = pattern!(r"range ([\d/]+)").captures(aim).and_then(|it| it[1].parse().ok());
            faults.same(&format!("{name} range"), ours.range, range);
            let damage = printed.damage("Hit:").to_string();
            faults.same(&format!("{name} damage"), ours.damage.to_string(), damage);
        }
    });
}

#[test]
fn every_saving_throw_matches() {
    compare(SAVES, |ours, block, faults| {
        for printed in &block.passages {
            let Some(save) = printed.save() else { continue };
            let steps: Vec<_> = parts(ours, printed).into_iter().flat_map(steps).collect();
            let called = saves(&steps);
            if !called.contains(&save) {
                faults.same(&printed.name, called, vec![save]);
            }
            let damage = printed.damage("Failure:");
            faults.same(&format!("{} damage", printed.name), rolls(&steps, &damage), true);
        }
    });
}

#[test]
fn every_dc_and_roll_of_the_text_is_in_the_entry() {
    compare(CLAUSES, |ours, block, faults| {
        let entry = json!([ours, traits(ours)]).to_string().replace('"', "");
        for printed in &block.passages {
            let has_dc = |dc: &str| {
                [format!("dc:{dc}"), format!("DC {dc}")].iter().any(|it| entry.contains(it))
            };
            let all = pattern!(r"DC (\d+)|\d+d\d+").captures_iter(&printed.text);
            let lacking = all
                .filter(|it| !it.get(1).map_or(entry.contains(&it[0]), |dc| has_dc(dc.as_str())));
            faults.same(
                &printed.name,
                lacking.map(|it| it[0].to_owned()).collect(),
                Vec::<String>::new(),
            );
        }
    });
}

#[test]
fn every_cost_recharge_and_limit_matches() {
    compare(USES, |ours, block, faults| {
        for printed in block.passages.iter().filter(|it| it.name != "Spellcasting") {
            let cast = || {
                innate(ours).filter(|it| {
                    Id::new(if it.name.is_empty() { it.spell.as_str() } else { &it.name })
                        .is_of(&printed.name)
                })
            };
            let cost = match printed.section.as_str() {
                "Bonus Actions" => Some(Cost::Bonus),
                "Reactions" => Some(Cost::Reaction),
                "Legendary Actions" => Some(Cost::Legendary(1)),
                _ => None,
            };
            let (mut limits, mut costs) = (Vec::new(), Vec::new());
            let mut spells: Vec<_> = cast().collect();
            for part in parts(ours, printed) {
                if let Node::Effect(effect) = part {
                    spells.extend(&effect.innate);
                }
                part.walk(&mut |node| match node {
                    Node::Action(it) => {
                        costs.push(it.cost());
                        limits.extend(
                            it.is_limited().then(|| (it.uses.at_level(1).max(1), it.recovers)),
                        );
                    }
                    Node::Effect(it) => {
                        limits.extend(it.pools.iter().map(|it| (it.uses.at_level(1), it.recovers)));
                    }
                    _ => {}
                });
            }
            for it in spells {
                let own = shelves().get::<Spell>(&it.spell).map(|it| it.time);
                costs.extend(it.time.or(own));
                limits.extend((it.uses > 0).then_some((it.uses.into(), it.recovers)));
            }
            if let Some(cost) = cost.filter(|cost| !costs.contains(cost)) {
                faults.same(&format!("{} cost", printed.name), costs, vec![cost]);
            }
            let face = number(pattern!(r"Recharge (\d)"), &printed.remark);
            let limit = match number(pattern!(r"^(\d)/Day"), &printed.remark) {
                Some(uses) => Some((uses, Recovery::LongRest)),
                None if printed.remark.contains("Rest") => Some((1, Recovery::ShortRest)),
                None if printed.text.contains("action again until the start") => {
                    Some((1, Recovery::Turn))
                }
                None => face.map(|face| (1, Recovery::Recharge(face as u8))),
            };
            let is_unlimited = action(ours, printed).is_none_or(|it| !it.is_limited());
            if !limit.map_or(is_unlimited, |limit| limits.contains(&limit)) {
                faults.same(&format!("{} uses", printed.name), limits, Vec::from_iter(limit));
            }
        }
        let in_lair = block.passages.iter().any(|it| it.remark.contains("Day in Lair"));
        faults.same(
            "lair resistance",
            traits(ours).iter().any(|it| it.name == "Lair Resistance"),
            in_lair,
        );
    });
}

/// How many attacks and uses each alternative of a Multiattack has.
fn counts(text: &str) -> BTreeSet<u8> {
    let count = |word: &str| match word {
        "two" | "twice" => 2,
        "three" => 3,
        "four" => 4,
        "six" => 6,
        _ => 1,
    };
    let first = text.split(". ").next().unwrap_or_default();
    let parts = pattern!(r"\b(one|two|three|four|six)\b|\buses? [A-Za-z ]+? (twice)|\b(uses?)\b");
    let sum = |routine: &str| {
        let found = parts.captures_iter(routine);
        found.filter_map(|it| it.iter().skip(1).flatten().next()).map(|it| count(it.as_str())).sum()
    };
    pattern!(r", or it | or (uses)")
        .split(first)
        .map(|it| sum(it))
        .map(|it: u8| it.max(2))
        .collect()
}

#[test]
fn every_multiattack_has_its_count_and_its_attacks() {
    compare(MULTIATTACKS, |ours, block, faults| {
        let printed = block.passages.iter().find(|it| it.name == "Multiattack");
        let sizes = ours.multiattack.iter().map(|it| it.parts().map(|part| part.0).sum());
        let text = printed.map_or("", |it| &it.text);
        faults.same("counts", sizes.collect(), printed.map(|_| counts(text)).unwrap_or_default());
        let named: Vec<_> =
            ours.multiattack.iter().flat_map(|it| it.parts()).flat_map(|it| it.1).collect();
        for attack in block.passages.iter().filter(|it| it.bonus().is_some()) {
            let has = named.iter().any(|id| id.is_of(&attack.name));
            faults.same(&attack.name, has, text.contains(&attack.name));
        }
    });
}

#[test]
fn every_list_of_spells_matches() {
    compare(&[], |ours, block, faults| {
        let mut listed = BTreeSet::new();
        for printed in block.passages.iter().filter(|it| it.name.contains("Spellcasting")) {
            for line in
                pattern!(r"(?:At Will|(\d)/Day(?: Each)?): (.*)").captures_iter(&printed.text)
            {
                let uses = line.get(1).map_or(0, |it| it.as_str().parse().expect("a digit"));
                for spell in pattern!(r"([A-Z][^,(]*)(\([^)]*\))?").captures_iter(&line[2]) {
                    let level = number(pattern!(r"level (\d) version"), &spell[0]);
                    // The source splits the druid's Longstrider in two.
                    let id = Id::new(&spell[1].replace("Long-strider", "Longstrider"));
                    // A stat block's Shapechange differs so much from the spell that it is a trait.
                    if id.is_of("Shapechange") && traits(ours).iter().any(|it| id.is_of(&it.name)) {
                        continue;
                    }
                    listed.insert((id, uses, level.unwrap_or(0)));
                }
            }
            let casting = ours.casting.first();
            let ability = pattern!(r"using (\w+) as").captures(&printed.text);
            faults.same(
                "ability",
                casting.and_then(|it| it.ability).map(Word::label),
                ability.as_ref().map(|it| &it[1]),
            );
            faults.same(
                "dc",
                casting.and_then(|it| it.dc),
                number(pattern!(r"save DC (\d+)"), &printed.text),
            );
            let attack = number(pattern!(r"\+(\d+) to hit"), &printed.text);
            faults.same("attack", casting.and_then(|it| it.attack), attack);
        }
        let held: BTreeSet<_> =
            innate(ours).map(|it| (it.spell.clone(), it.uses, i32::from(it.level))).collect();
        faults.same("lacks", listed.difference(&held).collect(), Vec::<&_>::new());
        // Any other spell is one that an action or a trait of its own casts.
        let others = block.passages.iter().filter(|it| it.name != "Spellcasting");
        let others = Id::new(&others.map(|it| it.text.as_str()).collect::<Vec<_>>().join(" "));
        let beyond = held.difference(&listed).filter(|it| !others.as_str().contains(it.0.as_str()));
        faults.same("has besides", beyond.collect(), Vec::<&_>::new());
    });
}

#[test]
fn most_creatures_leave_nothing_to_the_gm() {
    let entries =
        BLOCKS.iter().filter_map(|it| shelves().entry(Kind::Creature, &Id::new(&it.name)));
    let full = entries.filter(|it| shelves().automation(it) == Automation::Full).count();
    println!("{full} stat blocks are full");
    assert!(full >= 280, "only {full} are full");
}
