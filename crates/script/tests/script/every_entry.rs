//! Plays every built-in entry, and requires that each does something, and nothing that its odds
//! keep quiet about.

use rollwright_forecast::{Outlook, outlooks};
use rollwright_rules::content::{
    Class, Creature, Due, Effect, Encounter, Group, Item, ItemType, Race, Shelves, Spell, Subclass,
    Targets,
};
use rollwright_rules::words::{Edition, Id};
use rollwright_rules::{Asking, Combatant, Event, Input, Move};
use rollwright_script::{Error, Game, Statement, parse};

/// Someone in every state that an action may ask for. `Mark` is easy to hit and fails its saves.
const STAGE: &str = "
    creature Mark ac=1 hp=900 str=1 dex=1 con=1 int=6 wis=1 cha=1 type=humanoid
    creature Beast ac=1 hp=20 str=1 dex=1 con=1 int=2 wis=1 cha=1 type=beast
    creature Shape ac=1 hp=5 str=1 dex=1 con=1 int=1 wis=1 cha=1
    creature Fiend ac=1 hp=60 wis=1 cha=1 type=fiend
    creature Husk ac=1 hp=60 wis=1 cha=1 type=undead
    add ghoul
    add rat
    set Rat max-hp=90 hp=90
    character Patient fighter:1 hp=90
    character Dying fighter:1
    character Corpse fighter:1
    damage Patient 60
    give Patient dagger
    condition Patient +poisoned
    condition Patient +blinded
    condition Patient +grappled
    exhaustion Patient 1
    damage Dying 10
    damage Corpse 20";
const TARGETS: [&str; 11] =
    ["Mark", "Rat", "Patient", "Shape", "Beast", "Fiend", "Husk", "Ghoul", "Dying", "Corpse", ""];

fn shelves(edition: Edition) -> Shelves<'static> {
    rollwright_library::builtin().shelves().in_campaign(edition)
}

/// Plays a line to its end, with a yes to every question.
fn finish(game: &mut Game, line: &str) -> Result<Vec<Event>, Error> {
    let mut told = game.play(line)?;
    loop {
        let Some(question) = game.questions().next() else { return Ok(told.events) };
        let answer =
            if matches!(question.asking, Asking::SaveBonus(_)) { "bonus=0" } else { "yes" };
        let who = question.who.as_ref().expect("someone is asked").id.0;
        told = game.play(&format!("answer @{who} {answer}"))?;
    }
}

fn after(game: &Game, lines: &str) -> Game {
    let mut game = game.clone();
    for line in lines.lines() {
        finish(&mut game, line).unwrap_or_else(|error| panic!("{line}: {error}\nin {lines}"));
    }
    game
}

fn stage(edition: Edition) -> Game {
    after(&Game::seeded(1), &format!("edition {edition}{STAGE}"))
}

fn actor(game: &Game) -> &Combatant {
    game.session().table().combatants().iter().find(|it| it.name == "Actor").expect("an actor")
}

/// Whether a line does more than announce itself, for one of the targets. What `only_moves`
/// someone has no steps, since the table keeps no map, and being announced is all that it does.
fn does_something(game: &Game, line: &str, targets: &Option<Targets>, only_moves: bool) -> bool {
    let is_deed = |event: &Event| {
        !matches!(
            event,
            Event::Cast { .. } | Event::Used { .. } | Event::Drank { .. } | Event::Items { .. }
        ) && !matches!(event, Event::Unaffected { .. } | Event::Concentrates { .. })
    };
    let targets = if *targets == Some(Targets::Own) { &[""] } else { &TARGETS[..] };
    targets.iter().any(|target| {
        let (mut copy, line) = (game.clone(), line.replace("TARGET", target));
        let actions = |game: &Game| actor(game).budget.extra_actions;
        finish(&mut copy, &line).is_ok_and(|events| {
            require_foreseen(game, &line, &events);
            events.iter().any(|event| only_moves || is_deed(event))
                || actions(&copy) > actions(game)
                || actor(&copy).slots(5).left > actor(game).slots(5).left
        })
    })
}

/// Whatever a line did to a target, its odds had a figure for it or said that they left something out.
fn require_foreseen(game: &Game, line: &str, events: &[Event]) {
    let Ok(Statement::Request(request)) = parse(line, &game.context()) else { panic!("{line}") };
    let Input::Command(command) = request.input else { panic!("{line}") };
    let all = outlooks(game.session().library(), game.session().table(), &command)
        .unwrap_or_else(|refusal| panic!("{line} has no odds: {refusal}"));
    let is_foreseen = |outlook: &Outlook, event: &Event| match event {
        Event::Damaged { taken: 1.., .. } => outlook.odds.damage > 0.0,
        Event::Healed { gained: 1.., .. } => outlook.odds.healing > 0.0,
        Event::ChipGained { chip, origin, .. } if !origin.is_empty() => {
            outlook.effects.iter().any(|(name, _)| name == chip)
        }
        Event::Life { .. } | Event::Exhaustion { .. } | Event::Left { .. } => {
            outlook.odds.damage + outlook.odds.drop + outlook.odds.healing > 0.0
                || !outlook.effects.is_empty()
        }
        Event::TempHp { .. }
        | Event::Transformed { form: Some(_), .. }
        | Event::Restored { .. } => false,
        _ => true,
    };
    for outlook in all.iter().filter(|outlook| outlook.left_out.is_empty()) {
        for event in events {
            let is_its = event.who().is_some_and(|who| who.id == outlook.odds.target);
            assert!(!is_its || is_foreseen(outlook, event), "{line}: {outlook:?} misses {event:?}");
        }
    }
}

fn own_moves(it: &Combatant) -> Vec<Move> {
    it.profile().moves.iter().filter(|it| it.effect.group != Group::Standard).cloned().collect()
}

/// The actor's actions and spells that do nothing. Those that do something join `proven`, and are
/// not played again.
fn idle_means(game: &Game, proven: &mut Vec<Id>) -> Vec<String> {
    let (moves, mut idle) = (own_moves(actor(game)), Vec::new());
    for it in moves.iter().filter(|it| !proven.contains(&it.id) && !it.is_attack()) {
        let (mut game, is_own) = (game.clone(), it.action().targets == Some(Targets::Own));
        let line = format!("use Actor {} {} free", it.id, if is_own { "" } else { "Mark" });
        if finish(&mut game, &line).is_ok()
            && game.session().table().combatants().iter().any(|it| it.name == "Actor")
        {
            idle.extend(idle_grants(&game));
        }
    }
    let mut judge = |id: &Id, works: &dyn Fn() -> bool| match proven.contains(id) {
        true => {}
        false if works() => proven.push(id.clone()),
        false => idle.push(id.to_string()),
    };
    for it in &moves {
        judge(&it.id, &|| match it.action().due {
            Some(Due::Death) => is_of_use(&after(game, "set Actor hp=0"), it),
            _ => is_of_use(game, it) || lead_ups(game, &moves).any(|game| is_of_use(&game, it)),
        });
    }
    for known in &actor(game).profile().spells {
        let (id, spell) = (&known.id, &known.spell);
        let line = format!("cast Actor {id} TARGET free ignore-components ignore-armor");
        if known.prepared && spell.on.is_empty() && !needs_magic(spell) {
            let works =
                |game: &Game| does_something(game, &line, &spell.targets, spell.steps.is_empty());
            judge(id, &|| works(game) || lead_ups(game, &[]).any(|game| works(&game)));
        }
    }
    idle
}

/// Uses what the actor's chips grant, then lets everything take its turns and run out.
fn idle_grants(game: &Game) -> Vec<String> {
    after(game, "fight start\nnext\nnext\nnext\ndamage Mark 1 fire\nfight end\nwait 400d");
    let granted: Vec<_> = actor(game).granted_moves().collect();
    let works = |it: &Move| {
        is_of_use(game, it) || lead_ups(game, &granted).any(|game| is_of_use(&game, it))
    };
    granted.iter().filter(|it| !works(it)).map(|it| it.id.to_string()).collect()
}

fn is_of_use(game: &Game, it: &Move) -> bool {
    let (line, action) = (format!("use Actor {} TARGET free", it.id), it.action());
    let chosen = action.choices.iter().skip(1).map(|choice| format!("{line} choice={choice}"));
    let mut lines = [line.clone()].into_iter().chain(chosen);
    lines.any(|line| does_something(game, &line, &action.targets, action.steps.is_empty()))
}

/// Tables on which the actor is worn out, everyone is beset, or the actor has just got hold of someone or been seized.
fn lead_ups<'a>(game: &'a Game, moves: &'a [Move]) -> impl Iterator<Item = Game> + 'a {
    let it = actor(game);
    let slots =
        (1..=9).filter(|level| it.slots(*level).most > 0).map(|level| format!(" slots.{level}=0"));
    let weary = format!("fight start\nset Actor hp=1{}", slots.collect::<String>());
    let beset =
        ["frightened", "grappled", "diseased"].map(|chip| format!("condition Actor,Mark +{chip}"));
    let pools = it.profile().pools.iter().map(|pool| format!("set Actor uses.{}=1", pool.id));
    let arranged = [weary].into_iter().chain(beset).chain(pools).map(|lines| after(game, &lines));
    let ids = moves.iter().map(|it| it.id.as_str()).chain(["grapple"]);
    let earlier = ids.flat_map(|id| {
        ["Mark d20=19,2", "Rat d20=19,2", "d20=19,2", "Mark d20=2"]
            .map(|rest| format!("use Actor {id} {rest} free"))
    });
    let earlier = earlier.chain(["use Mark grapple Actor free d20=20,1".to_owned()]);
    arranged.chain(earlier.filter_map(|line| {
        let mut game = game.clone();
        finish(&mut game, &line).is_ok().then_some(game)
    }))
}

/// Whether a spell only ends other effects, and so needs one on the table.
fn needs_magic(spell: &Spell) -> bool {
    use rollwright_rules::content::{Deed, Step};
    let mut unguarded = spell.steps.iter().filter(|step| step.when.is_empty()).peekable();
    unguarded.peek().is_some()
        && unguarded.all(|step| matches!(step.what, Step::Remove(_) | Step::Do(Deed::Dispel)))
}

/// Sets off whatever waits for a hit, a turn, a fall or a rest.
fn brawl(game: &Game) {
    let mut game = game.clone();
    let lines = "give Beast club\nfight start Actor=40 Beast=39\nuse Actor unarmed-strike Mark\nnext\n\
                 attack Beast Actor club d20=20\ndamage Actor 3 fire\nsave Actor wis dc=40\n\
                 damage Actor 5000 acid\nnext\nfight end\nrest long";
    for line in lines.lines() {
        match finish(&mut game, line) {
            Ok(_) => {}
            Err(_) if line.starts_with("use") || line.starts_with("attack") => {}
            Err(error) => panic!("{line}: {error}"),
        }
    }
}

fn require_none(idle: &[String]) {
    assert!(idle.is_empty(), "these do nothing:\n{}", idle.join("\n"));
}

fn every_action_and_spell_of_every_creature(edition: Edition) {
    let (stage, mut idle) = (stage(edition), Vec::new());
    for creature in shelves(edition).all::<Creature>() {
        let game = after(&stage, &format!("add \"{}\" as=Actor side=party", creature.name));
        idle.extend(
            idle_means(&game, &mut Vec::new()).iter().map(|it| format!("{}: {it}", creature.name)),
        );
        if !creature.multiattack.is_empty() {
            after(&game, "fight start Actor=99\nuse Actor multiattack Mark");
        }
        brawl(&game);
    }
    require_none(&idle);
}

fn every_spell_with_each_choice_and_at_its_lowest_and_highest_level(edition: Edition) {
    let enchanted = "creature Witch caster=cleric:20 spells=bestow-curse,bless\ncast Witch bestow-curse Patient d20=1";
    let ailments =
        ["charmed", "deafened", "diseased", "drained", "mind-broken", "paralyzed", "petrified"];
    let ailing = ailments.map(|chip| format!("condition Dying +{chip}")).join("\n");
    let (stage, mut idle) = (after(&after(&stage(edition), enchanted), &ailing), Vec::new());
    for spell in shelves(edition).all::<Spell>() {
        let id = Id::new(&spell.name);
        let game = after(
            &stage,
            &format!(
                "character Actor wizard:20 int=20 spells={id}\ncondition Actor +grappled\nequip Actor club"
            ),
        );
        let levels = [spell.level, 9].map(|level| format!("level={level}"));
        let choices = spell.choices.iter().map(|choice| format!("choice={choice}"));
        for option in levels.into_iter().chain(choices) {
            let line = format!("cast Actor {id} TARGET {option} ignore-components");
            let answers = || {
                let mut game = game.clone();
                let provocations = [
                    "cast Witch bless",
                    "attack Witch Actor unarmed-strike d20=8",
                    "attack Witch Actor unarmed-strike d20=19",
                    "attack Actor Mark club d20=19",
                ];
                let casts = |event: &Event| matches!(event, Event::Cast { spell: name, .. } if *name == spell.name);
                provocations.iter().any(|line| {
                    finish(&mut game, line).is_ok_and(|events| events.iter().any(casts))
                })
            };
            if !does_something(&game, &line, &spell.targets, spell.steps.is_empty()) && !answers() {
                idle.push(format!("{} with {option}", spell.name));
            }
        }
        let mut game = game;
        let target = if spell.targets == Some(Targets::Own) { "" } else { "Mark" };
        if finish(&mut game, &format!("cast Actor {id} {target} ignore-components")).is_ok() {
            idle.extend(idle_grants(&game).iter().map(|it| format!("{}: {it}", spell.name)));
        }
    }
    require_none(&idle);
}

fn every_class_at_every_level(edition: Edition) {
    let (stage, mut idle) = (stage(edition), Vec::new());
    for class in shelves(edition).all::<Class>() {
        let (id, mut proven) = (Id::new(&class.name), Vec::new());
        for level in 1..=20 {
            let game = after(&stage, &format!("build Actor {id}:{level}"));
            let held = &actor(&game).profile().features;
            let subclass =
                shelves(edition).all::<Subclass>().find(|it| it.class == id).expect("a subclass");
            for feature in
                class.features.iter().chain(&subclass.features).filter(|it| it.level == level)
            {
                assert!(
                    held.iter().any(|it| it.effect.name == feature.name),
                    "{id} lacks {}",
                    feature.name
                );
            }
            // What is too dear at first is tried again at each level.
            let left = idle_means(&game, &mut proven);
            idle.extend(left.iter().filter(|_| level == 20).map(|it| format!("{id}: {it}")));
            brawl(&game);
        }
    }
    require_none(&idle);
}

fn every_race_and_every_feature_that_can_be_picked(edition: Edition) {
    let (stage, mut idle) = (stage(edition), Vec::new());
    let races =
        shelves(edition).all::<Race>().map(|race| format!("fighter:5 race=\"{}\"", race.name));
    let picked = shelves(edition)
        .all::<Effect>()
        .filter(|it| !matches!(it.group, Group::Standard | Group::Trait | Group::Mastery));
    let features = picked.map(|it| format!("warlock:13,sorcerer:7 feats=\"{}\"", it.name));
    let mut proven = Vec::new();
    for sheet in races.chain(features) {
        let game = after(&stage, &format!("character Actor {sheet} cha=16\nequip Actor longbow"));
        idle.extend(idle_means(&game, &mut proven).iter().map(|it| format!("{sheet}: {it}")));
        brawl(&game);
    }
    require_none(&idle);
}

fn every_item(edition: Edition) {
    let stage = after(&stage(edition), "character Actor fighter:5,wizard:5 hp=90\ndamage Actor 50");
    let (plain, mut idle) = (actor(&stage), Vec::new());
    for item in shelves(edition).all::<Item>() {
        let (id, verb) =
            (Id::new(&item.name), if item.slots().is_empty() { "give" } else { "equip" });
        let mut game = after(&stage, &format!("{verb} Actor {id}"));
        if item.attunement {
            game = after(&game, &format!("set Actor attune={id}"));
        }
        let it = actor(&game);
        let mut proven = own_moves(plain).into_iter().map(|it| it.id).collect();
        idle.extend(idle_means(&game, &mut proven).iter().map(|it| format!("{}: {it}", item.name)));
        let works = match item.kind {
            ItemType::Consumable => [" to=TARGET", ""]
                .iter()
                .any(|to| does_something(&game, &format!("drink Actor {id}{to}"), &None, false)),
            ItemType::Weapon => {
                does_something(&game, &format!("attack Actor TARGET {id}"), &None, false)
            }
            ItemType::Armor | ItemType::Shield => {
                it.armor_class().total > plain.armor_class().total
            }
            _ if item.effect.is_some() => {
                it.profile().features.iter().any(|it| it.effect.name == item.name)
            }
            _ => it.inventory.count(&id) == 1,
        };
        idle.extend((!works).then(|| item.name.to_string()));
        if item.effect.is_some() {
            brawl(&game);
        }
    }
    require_none(&idle);
}

fn every_encounter_of_the_example(edition: Edition) {
    let example = after(&Game::seeded(1), &format!("edition {edition}\nexample"));
    let encounters: Vec<_> = example.session().shelves().all::<Encounter>().collect();
    assert!(!encounters.is_empty());
    for encounter in encounters {
        let game = after(&example, &format!("encounter \"{}\"\nfight start", encounter.name));
        assert!(game.session().table().combatants().len() > 4, "{} seats nobody", encounter.name);
    }
}

macro_rules! in_each_edition {
    ($($test:ident),+) => {$(
        mod $test {
            use super::Edition;

            #[test]
            fn of_2014() {
                super::$test(Edition::Of2014);
            }

            #[test]
            fn of_2024() {
                super::$test(Edition::Of2024);
            }
        }
    )+};
}

in_each_edition!(
    every_action_and_spell_of_every_creature,
    every_spell_with_each_choice_and_at_its_lowest_and_highest_level,
    every_class_at_every_level,
    every_race_and_every_feature_that_can_be_picked,
    every_item,
    every_encounter_of_the_example
);
