//! A kept plan plays just as one that is made afresh.

use std::collections::HashMap;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Dice;
use rollwright_library::{builder, builtin};
use rollwright_rules::content::{Band, Class, Creature};
use rollwright_rules::words::{Condition, Edition, Id, Word};
use rollwright_rules::{
    Aim, Combatant, Command, Decision, FightStart, Host, KeptAttack, Offer, Options, Table, Throw,
    execute,
};
use rollwright_script::Game;

#[derive(Clone)]
struct Deaf(Dice);

impl Host for Deaf {
    fn roll(&mut self, throw: &Throw<'_>, faces: &mut [u16]) -> Option<()> {
        faces.fill_with(|| self.0.random_range(1..=throw.sides));
        Some(())
    }

    fn decide(&mut self, _: &Table, _: &Offer<'_>) -> Option<Decision> {
        Some(if self.0.random() { Decision::Yes } else { Decision::No })
    }

    fn listens(&self) -> bool {
        false
    }
}

/// Mostly one of its first attacks or cantrips on anyone, and now and then whatever else it has.
fn some_command(table: &Table, actor: &Combatant, dice: &mut Dice) -> Command {
    let (who, target) = (actor.id, table.combatants().choose(dice).unwrap().id);
    let (profile, mut options) = (actor.profile(), Options::default());
    options.ticks.extend(dice.random_ratio(1, 4).then(|| Id::new("sneak")));
    let attacks: Vec<_> = profile.moves.iter().filter(|it| it.is_attack()).take(2).collect();
    let cantrips: Vec<_> = profile.spells.iter().filter(|it| it.spell.level == 0).take(2).collect();
    let name = Condition::ALL.choose(dice).unwrap().label().into();
    match (dice.random_range(0..24), cantrips.choose(dice), attacks.choose(dice)) {
        (0, ..) => Command::AddChip { who: vec![target], name, rounds: Some(1) },
        (1, ..) if let Some(known) = profile.spells.choose(dice) => {
            Command::Cast { who, spell: known.id.clone(), targets: vec![target], options }
        }
        (2, ..) if let Some(action) = profile.moves.choose(dice) => {
            Command::Use { who, action: action.id.clone(), targets: vec![], options }
        }
        (..9, Some(known), _) => {
            Command::Cast { who, spell: known.id.clone(), targets: vec![target], options }
        }
        (.., Some(attack)) => Command::Attack { who, target, weapon: attack.id.clone(), options },
        _ => Command::Next,
    }
}

/// The attack or spell of a command that has one target, and its aim.
fn aimed(command: &Command) -> Option<(&Id, Aim<'_>)> {
    let (who, what, target, options) = match command {
        Command::Attack { who, target, weapon, options } => (who, weapon, target, options),
        Command::Cast { who, spell, targets, options } => (who, spell, &targets[0], options),
        _ => return None,
    };
    Some((what, Aim { who: *who, target: *target, ticks: &options.ticks }))
}

/// Plays some short fights both ways, and says how many attacks were played from a kept plan.
fn compare(start: &Table, fights: u64, seed: u64) -> usize {
    let (mut plans, mut dice) = (HashMap::new(), Dice::seed_from_u64(seed));
    let mut count = 0;
    let (mut kept, mut host) = (start.clone(), Deaf(Dice::seed_from_u64(seed)));
    for _ in 0..fights {
        kept.reset_to(start);
        let (mut fresh, mut twin) = (start.clone(), host.clone());
        let mut command = Command::StartFight(FightStart::default());
        for step in 1..30 {
            let result = aimed(&command).and_then(|(what, aim)| {
                let new = || KeptAttack::new(command.clone());
                plans.entry(what.clone()).or_insert_with(new).execute(
                    builtin(),
                    &mut kept,
                    aim,
                    &mut host,
                )
            });
            count += usize::from(result.is_some());
            let result =
                result.unwrap_or_else(|| execute(builtin(), &mut kept, &command, &mut host));
            assert_eq!(result, execute(builtin(), &mut fresh, &command, &mut twin), "{command:?}");
            assert!(kept == fresh && host.0 == twin.0, "{command:?}\n{kept:?}\n{fresh:?}");
            let actor = kept.active().filter(|_| step % 4 > 0);
            command = actor.map_or(Command::Next, |actor| some_command(&kept, actor, &mut dice));
        }
    }
    count
}

fn table(edition: Edition, commands: impl IntoIterator<Item = Command>) -> Table {
    let (mut table, mut host) = (Table::new(), Deaf(Dice::seed_from_u64(0)));
    for command in [Command::Edition(edition)].into_iter().chain(commands) {
        execute(builtin(), &mut table, &command, &mut host).unwrap();
    }
    table
}

fn add(name: &str) -> Command {
    Command::Add(Band::new(Id::new(name), 1))
}

#[test]
fn for_every_creature() {
    for &edition in Edition::ALL {
        let all: Vec<_> = builtin().shelves().in_campaign(edition).all::<Creature>().collect();
        let kept = all.chunks(2).zip(0..).map(|(pair, seed)| {
            compare(&table(edition, pair.iter().map(|it| add(&it.name))), 3, seed)
        });
        assert!(kept.filter(|plans| *plans > 0).count() > all.len() / 5);
    }
}

#[test]
fn for_every_class() {
    for &edition in Edition::ALL {
        let (shelves, mut kept) = (builtin().shelves().in_campaign(edition), 0);
        for (class, seed) in shelves.all::<Class>().zip(0..) {
            for (level, foe) in [(1, "skeleton"), (5, "zombie"), (17, "hill-giant")] {
                let built = builder::build(shelves, &Id::new(&class.name), level, &"human".into());
                kept += compare(&table(edition, [built.unwrap().seat("Hero"), add(foe)]), 8, seed);
            }
        }
        assert!(kept > 100, "{kept}");
    }
}

#[test]
fn for_the_benchmarks_fights() {
    let plain = include_str!("../../../../bench/plain-fight.rw");
    for script in [plain, include_str!("../../../../bench/full-fight.rw")] {
        let mut game = Game::seeded(0);
        script.lines().for_each(|line| drop(game.play(line).unwrap()));
        assert!(compare(game.session().table(), 60, 1) > 0);
    }
}
