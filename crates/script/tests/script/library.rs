//! Every built-in entry, played, and the counts that the manual gives.

use rollwright_library::builtin;
use rollwright_rules::content::{
    Automation, Class, Cost, Creature, Due, Effect, Group, Item, ItemType, Kind, Race, Spell,
    Targets,
};
use rollwright_rules::words::Id;
use rollwright_rules::{Combatant, Move};
use rollwright_script::{Error, Game};

/// Who acts is always called Actor. Target is hurt, has no type and fails most saves.
#[derive(Clone)]
struct Stage(Game);

impl Stage {
    fn with(lines: &[&str]) -> Self {
        let mut stage = Self(Game::seeded(5));
        stage.must("creature Target ac=1 hp=2000 str=1 dex=1 con=1 int=5 wis=1 cha=1 cr=1");
        stage.must("damage Target 100");
        lines.iter().for_each(|line| stage.must(line));
        stage
    }

    /// Plays a line to its end, with a yes to every question.
    fn play(&mut self, line: &str) -> Result<(), Error> {
        self.0.play(line)?;
        loop {
            let Some(question) = self.0.questions().next() else { return Ok(()) };
            let who = question.who.as_ref().map(|who| format!("@{}", who.id.0));
            self.0.play(&format!("answer {} yes", who.unwrap_or_default()))?;
        }
    }

    fn must(&mut self, line: &str) {
        self.play(line).unwrap_or_else(|error| panic!("{line}: {error}"));
    }

    fn actor(&self) -> Option<&Combatant> {
        self.0.session().table().combatants().iter().find(|it| it.name == "Actor")
    }

    /// Lets whatever lingers take its turns and run out.
    fn wind_down(mut self) {
        for line in ["fight start", "next", "next", "next", "fight end", "wait 1d", "rest long"] {
            self.must(line);
        }
    }

    /// Uses each of the moves on a copy of the table, then whatever that grants.
    fn use_each(&self, moves: Vec<Move>, entry: &str, faults: &mut Vec<String>) {
        for it in moves.iter().filter(|it| it.effect.group != Group::Standard) {
            let action = it.action();
            let target = if action.targets == Some(Targets::Own) { "" } else { "Target" };
            let mut stage = self.clone();
            if action.due == Some(Due::Death) {
                stage.must("damage Actor 1000");
            }
            if let Some(ammunition) = it.arms.as_ref().and_then(|arms| arms.ammunition.as_ref()) {
                stage.must(&format!("give Actor {ammunition}"));
            }
            let line = format!("use Actor {} {target} free", it.id);
            match stage.play(&line) {
                Ok(()) if it.chip.is_none() => stage.use_granted(entry, faults),
                Ok(()) => stage.wind_down(),
                Err(error) if is_due(&error) => {}
                Err(error) => faults.push(format!("{entry}: {line}: {error}")),
            }
        }
    }

    fn use_granted(self, entry: &str, faults: &mut Vec<String>) {
        let granted = self.actor().into_iter().flat_map(Combatant::granted_moves).collect();
        self.use_each(granted, entry, faults);
        self.wind_down();
    }

    fn use_own(&self, entry: &str, faults: &mut Vec<String>) {
        let moves = self.actor().map(|it| it.profile().moves.clone()).unwrap_or_default();
        self.use_each(moves, entry, faults);
    }
}

/// The two refusals that are right: no slot is spent yet, and a vampire's mist takes no action.
fn is_due(error: &Error) -> bool {
    let reasons = ["has spent no slot of that level", "cannot act (Mist)"];
    reasons.iter().any(|reason| error.to_string().ends_with(reason))
}

#[test]
fn every_creature_uses_each_of_its_actions() {
    let mut faults = Vec::new();
    for creature in builtin().shelves().all::<Creature>() {
        let mut stage = Stage::with(&[&format!("add {} as=Actor", Id::new(&creature.name))]);
        stage.use_own(&creature.name, &mut faults);
        if !creature.multiattack.is_empty() {
            stage.must("fight start Actor=20 Target=1");
            let made = stage.play("use Actor multiattack Target");
            faults.extend(made.err().map(|error| format!("{}: {error}", creature.name)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_spell_is_cast_with_each_choice_at_its_lowest_and_highest_level() {
    let mut faults = Vec::new();
    for spell in builtin().shelves().all::<Spell>() {
        let id = Id::new(&spell.name);
        let stage = Stage::with(&[&format!("character Actor wizard:20 int=20 spells={id}")]);
        let is_own = spell.targets == Some(Targets::Own) || spell.time == Cost::Reaction;
        let target = if is_own { "" } else { "Target" };
        let choices = spell.choices.iter().skip(1).map(|choice| format!("choice={choice}"));
        let upcast = (spell.level > 0).then(|| "level=9".to_owned());
        for option in [String::new()].into_iter().chain(upcast).chain(choices) {
            let mut stage = stage.clone();
            let line = format!("cast Actor {id} {target} {option} ignore-components");
            match stage.play(&line) {
                Ok(()) => stage.use_granted(&spell.name, &mut faults),
                Err(error) => faults.push(format!("{line}: {error}")),
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_class_race_and_feature_uses_each_of_its_actions() {
    let (shelves, mut faults) = (builtin().shelves(), Vec::new());
    let classes = shelves.all::<Class>().map(|it| format!("build Actor {}:20", it.name));
    let races = shelves.all::<Race>().map(|it| format!("build Actor bard:5 race=\"{}\"", it.name));
    for line in classes.chain(races) {
        Stage::with(&[&line]).use_own(&line, &mut faults);
    }
    for feature in shelves.all::<Effect>() {
        let line = format!("character Actor sorcerer:5 feats={}", Id::new(&feature.name));
        let stage = Stage::with(&[&line]);
        let moves = stage.actor().into_iter().flat_map(|it| &it.profile().moves);
        let own = moves.filter(|it| it.effect.name == feature.name).cloned().collect();
        stage.use_each(own, &line, &mut faults);
        stage.wind_down();
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_item_is_carried_and_used() {
    let (stage, mut faults) = (Stage::with(&["character Actor wizard:1 hp=50"]), Vec::new());
    let moves = stage.actor().into_iter().flat_map(|it| &it.profile().moves);
    let had: Vec<Id> = moves.map(|it| it.id.clone()).collect();
    for item in builtin().shelves().all::<Item>() {
        let (id, mut stage) = (Id::new(&item.name), stage.clone());
        stage.must(&format!("give Actor {id}"));
        let line = match item.kind {
            ItemType::Consumable => format!("drink Actor {id} to=Target"),
            _ if item.slots().is_empty() => "show Actor".to_owned(),
            _ => format!("equip Actor {id}"),
        };
        match stage.play(&line) {
            Ok(()) => {
                let moves = stage.actor().into_iter().flat_map(|it| &it.profile().moves);
                let gained = moves.filter(|it| !had.contains(&it.id)).cloned().collect();
                stage.use_each(gained, &item.name, &mut faults);
            }
            Err(error) => faults.push(format!("{line}: {error}")),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// How many entries of a kind are full, partial and manual.
fn automated(kind: Kind) -> [usize; 3] {
    let shelves = builtin().shelves();
    [Automation::Full, Automation::Partial, Automation::Manual]
        .map(|level| shelves.entries(kind).filter(|it| shelves.automation(it) == level).count())
}

#[test]
fn most_creatures_and_spells_play_by_themselves() {
    let ([creatures, ..], [full, partial, _]) = (automated(Kind::Creature), automated(Kind::Spell));
    assert!(creatures >= 240 && full >= 140 && full + partial >= 200);
}

#[test]
fn the_manual_has_the_true_counts() {
    let manual = std::fs::read_to_string("../../docs/library.md").expect("the manual");
    for (label, kind) in [("Creatures", Kind::Creature), ("Spells", Kind::Spell)] {
        let [full, partial, manual_only] = automated(kind);
        let all = full + partial + manual_only;
        let row = format!("| {label} | {all} | {full} | {partial} | {manual_only} |");
        assert!(manual.contains(&row), "docs/library.md should have {row}");
    }
    for (label, kind) in [("Items", Kind::Item), ("Classes", Kind::Class), ("Races", Kind::Race)] {
        let row = format!("| {label} | {} |", builtin().shelves().entries(kind).count());
        assert!(manual.contains(&row), "docs/library.md should have {row}");
    }
}
