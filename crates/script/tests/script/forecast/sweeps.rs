//! Sweeps over every class and every creature of both editions, for play that nobody would believe.
//!
//! Each looks with a few fights, and plays many more only where those look wrong. The ignored one
//! goes through every level.

use std::collections::BTreeMap;
use std::sync::Arc;

use rollwright_forecast::Tactics::Sensible;
use rollwright_forecast::{Estimate, Forecaster, Progress};
use rollwright_library::{builder, builtin};
use rollwright_rules::content::{
    Action, AttackKind, AttackStep, Band, Class, Creature, Item, Shelves, Step,
};
use rollwright_rules::words::{CreatureType, Edition, Id, Scores, Side, Slot, Word};
use rollwright_rules::{Command, Host, Table, Throw, execute};

use super::{forecast, forecaster, settings};

/// Foes for two characters, from the weakest up.
const LADDER: &[&[(&str, u32)]] = &[
    &[("wolf", 2)],
    &[("wolf", 3)],
    &[("ghoul", 2)],
    &[("ogre", 1), ("wolf", 1)],
    &[("owlbear", 1), ("wolf", 1)],
    &[("ogre", 2), ("wolf", 1)],
    &[("hill-giant", 1), ("ogre", 1)],
    &[("owlbear", 3)],
    &[("hill-giant", 2)],
    &[("mage", 1), ("ogre", 2)],
    &[("fire-giant", 1)],
    &[("young-red-dragon", 1)],
    &[("stone-giant", 2)],
    &[("purple-worm", 1)],
    &[("fire-giant", 2)],
    &[("adult-blue-dragon", 1)],
    &[("storm-giant", 2)],
    &[("ancient-white-dragon", 1)],
    &[("pit-fiend", 1), ("fire-giant", 1)],
    &[("ancient-red-dragon", 1), ("fire-giant", 1)],
    &[("ancient-red-dragon", 1), ("storm-giant", 2)],
    &[("ancient-blue-dragon", 2), ("balor", 1)],
];

/// Creatures whose threat is out of line with their challenge, each with the reason why that is right.
const EXCEPTIONS: &[(&str, &str)] = &[
    ("Androsphinx", "its claws deal little, and its rating rests on its defenses and its spells"),
    ("Couatl", "its bite puts one of three to sleep, and another spends a turn to wake them"),
    ("Ghost", "it spends its turns on possession, and its rating rests on resistances"),
    ("Gorgon", "its breath petrifies several at once, and nobody here can undo that"),
    ("Medusa", "nobody looks away from its gaze, as the forecast says"),
    ("Roper", "the three are restrained, and then seldom hit its AC of 20"),
    ("Sprite", "its arrow deals 1 damage, and it has 2 hit points"),
    ("Wraith", "its rating rests on resistances that these blows pass"),
];

/// How many times above or below the median of its challenge a creature's threat may be.
const LEEWAY: f64 = 4.0;

struct MiddleFaces;

impl Host for MiddleFaces {
    fn roll(&mut self, throw: &Throw<'_>, faces: &mut [u16]) -> Option<()> {
        faces.fill(throw.sides.div_ceil(2));
        Some(())
    }

    fn listens(&self) -> bool {
        false
    }
}

fn shelves(edition: Edition) -> Shelves<'static> {
    builtin().shelves().in_campaign(edition).without_others()
}

fn seat(edition: Edition, commands: impl IntoIterator<Item = Command>) -> Table {
    let mut table = Table::new();
    for command in [Command::Edition(edition)].into_iter().chain(commands) {
        execute(builtin(), &mut table, &command, &mut MiddleFaces).expect("it can be seated");
    }
    table
}

fn hero(edition: Edition, class: &Class, level: u8) -> builder::Built {
    builder::build(shelves(edition), &Id::new(&class.name), level, &"human".into()).unwrap()
}

/// The rung at which two of a level win about as often as they lose.
fn usual_rung(level: u8) -> usize {
    usize::from(if level < 5 { 2 + level } else { 5 + level * 2 / 3 })
}

/// Two of a hero against one rung of the ladder.
fn duo(edition: Edition, hero: &builder::Built, rung: usize) -> Forecaster {
    let foes = LADDER[rung].iter().map(|(name, count)| Command::Add(Band::new(*name, *count)));
    let heroes = ["Ann", "Bo"].map(|name| hero.clone().seat(name));
    forecaster(&seat(edition, heroes.into_iter().chain(foes)))
}

fn wins(forecaster: &Forecaster, runs: u64) -> Estimate {
    forecaster.run(&settings(runs, Sensible), &Progress::default()).unwrap().wins
}

/// Says how the better hero does worse, if it does beyond doubt.
fn does_worse(plain: &Forecaster, better: &Forecaster, runs: u64) -> Option<String> {
    let looks_worse = |runs, by| wins(better, runs).value < wins(plain, runs).value - by;
    if !(looks_worse(runs, 0.2) && looks_worse(3 * runs, 0.12)) {
        return None;
    }
    let [before, after] = [plain, better].map(|it| wins(it, 150));
    (after.high < before.low).then(|| format!("{:.2} falls to {:.2}", before.value, after.value))
}

#[track_caller]
fn none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

fn level_ups(edition: Edition, levels: &[u8], runs: u64) -> Vec<String> {
    let mut faults = Vec::new();
    for class in shelves(edition).all::<Class>() {
        let mut offset = 0;
        for &level in levels {
            let rung = usual_rung(level).saturating_add_signed(offset).min(LADDER.len() - 1);
            let [plain, better] =
                [level, level + 1].map(|it| duo(edition, &hero(edition, class, it), rung));
            if let Some(fault) = does_worse(&plain, &better, runs) {
                faults.push(format!(
                    "{edition:?} {} {level}, {:?}: {fault}",
                    class.name, LADDER[rung]
                ));
            }
            // A fight that is always won or always lost shows nothing.
            if levels.contains(&(level + 1)) {
                let chance = wins(&better, 6).value;
                offset += isize::from(chance > 0.9) - isize::from(chance < 0.4);
            }
        }
    }
    faults
}

#[test]
fn no_class_does_worse_after_a_level() {
    let [first, second] = [Edition::ALL[0], Edition::ALL[1]];
    none(&[level_ups(first, &[10], 5), level_ups(second, &[4], 5)].concat());
}

#[test]
#[ignore = "takes minutes"]
fn no_class_does_worse_after_any_level() {
    let levels: Vec<u8> = (1..20).collect();
    none(&Edition::ALL.iter().flat_map(|it| level_ups(*it, &levels, 12)).collect::<Vec<_>>());
}

fn magic_weapons(level: u8, runs: u64) -> Vec<String> {
    let mut faults = Vec::new();
    for &edition in Edition::ALL {
        for class in shelves(edition).all::<Class>() {
            let plain = hero(edition, class, level);
            let mut armed = plain.clone();
            for slot in [Slot::MainHand, Slot::Ranged] {
                let Some(held) = plain.inventory.in_slot(slot) else { continue };
                let magic = shelves(edition).find::<Item>(&Id::new(&format!("{held} +2"))).unwrap();
                armed.inventory.add(&magic.name, 1);
                armed.inventory.equip(&Id::new(&magic.name), slot);
            }
            let [plain, armed] = [plain, armed].map(|it| duo(edition, &it, usual_rung(level)));
            let fault = does_worse(&plain, &armed, runs);
            faults.extend(fault.map(|it| format!("{edition:?} {} {level}: {it}", class.name)));
        }
    }
    faults
}

#[test]
fn no_class_does_worse_with_a_magic_weapon() {
    none(&magic_weapons(3, 5));
}

#[test]
#[ignore = "takes minutes"]
fn no_class_does_worse_with_a_magic_weapon_at_any_tier() {
    none(&[2, 6, 12, 18].map(|level| magic_weapons(level, 12)).concat());
}

/// Three plain fighters who take about three rounds over a usual creature of this one's challenge.
fn sparring(edition: Edition, creature: &Creature) -> Table {
    let rating = f64::from(creature.cr.eighths()) / 8.0;
    let mut blow = AttackStep::default();
    (blow.kind, blow.bonus) = (AttackKind::Melee, Some(4 + (rating / 2.5) as i32));
    blow.damage = format!("{} force", 2 + (rating.powf(0.85) * 4.0) as i32).parse().unwrap();
    let mut action = Action::default();
    (action.name, action.steps) = ("Blow".into(), vec![Step::Attack(Box::new(blow)).into()]);
    let partner = |name: &str| {
        let mut it = Creature::named(name);
        (it.ac, it.hp) = (13 + (rating / 4.0) as i32, 30 + (rating * 20.0) as i32);
        it.scores = Some(Scores([12 + (rating / 2.0) as u8; 6]));
        (it.kind, it.actions) = (Some(CreatureType::Humanoid), vec![action.clone()]);
        Command::Creature { creature: Arc::new(it), side: Side::Party, hidden: false }
    };
    let foe = Command::Add(Band::new(Id::new(&creature.name), 1));
    seat(edition, ["Ann", "Bo", "Cy"].map(partner).into_iter().chain([foe]))
}

/// The hit points that it takes from the three, with all of those whom it puts out of the fight.
fn threat(table: &Table, runs: u64) -> f64 {
    let (forecast, hp) = (forecast(table, runs, Sensible), f64::from(table.combatants()[0].hp()));
    forecast.party.iter().map(|it| (it.hp_lost.value + it.out.value * hp).min(hp)).sum()
}

fn creatures_are_in_line(edition: Edition) {
    let mut by_rating: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut faults = Vec::new();
    for creature in shelves(edition).all::<Creature>() {
        let table = sparring(edition, creature);
        let is_attack = |it: &Action| it.steps.iter().any(|it| matches!(it.what, Step::Attack(_)));
        let is_armed = creature.actions.iter().any(is_attack);
        let glance = threat(&table, 1);
        if is_armed && glance <= 0.0 && threat(&table, 40) <= 0.0 {
            faults.push(format!("{} does nothing", creature.name));
        }
        if creature.cr.eighths() > 0 && !creature.unrated {
            // The few of the highest ratings are judged together.
            let band = match creature.cr.eighths() / 8 {
                0..=10 => creature.cr.eighths(),
                rating => 8 * (11 + (rating - 11) / 5 * 5),
            };
            by_rating.entry(band).or_default().push((glance, creature, table));
        }
    }
    for peers in by_rating.values() {
        let mut threats: Vec<_> = peers.iter().map(|it| it.0).filter(|it| *it > 0.0).collect();
        threats.sort_by(f64::total_cmp);
        let median = threats[threats.len() / 2];
        let is_odd = |threat: f64| !(median / LEEWAY..=median * LEEWAY).contains(&threat);
        for (glance, creature, table) in peers {
            let is_excused = EXCEPTIONS.iter().any(|(name, _)| creature.name == *name);
            if is_excused || !is_odd(*glance) || !is_odd(threat(table, 6)) {
                continue;
            }
            let threat = threat(table, 30);
            if is_odd(threat) {
                faults.push(format!(
                    "{} (CR {}): {threat:.1} against {median:.1}",
                    creature.name, creature.cr
                ));
            }
        }
    }
    none(&faults);
}

#[test]
fn each_2014_creature_is_as_dangerous_as_its_challenge_says() {
    creatures_are_in_line(Edition::ALL[0]);
}

#[test]
fn each_2024_creature_is_as_dangerous_as_its_challenge_says() {
    creatures_are_in_line(Edition::ALL[1]);
}
