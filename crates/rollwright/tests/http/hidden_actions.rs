//! A hidden creature does everything that the library has to a player. At a second table it has
//! another name, and so has each of its actions and chips. The player must get the same bytes.

use std::collections::BTreeSet;

use rollwright_library::{builtin, export};
use rollwright_rules::content::{Entry, Group, ItemType, Kind, Library, Targets};
use rollwright_rules::words::{Condition, Id, Name, Word};
use rollwright_rules::{Combatant, Move};
use rollwright_script::Game;
use serde_json::{Value, json};

use crate::common::{Client, Server};
use crate::secrets::difference;

/// She is hit by a 2, fails her saves with one, and lives through anything.
const VICTIM: &str = "character Ann fighter:1 str=1 dex=1 con=1 int=5 wis=1 cha=1 hp=900
    set Ann base-ac=1
    fight start Ann=20";
const NAMES: [&str; 2] = ["Lurker", "Skulker"];
/// In a line, marks a spell's id, which differs between the tables.
const SPELL: &str = "SPELL:";

/// Gives another name and text to every action and chip. The old name stays as an alias.
fn disguise(value: &mut Value, key: &str) {
    match value {
        // A guard that looks for a chip has to know it by its other name too.
        Value::Array(ids) if key == "has-mine" => {
            let others = ids.iter().map(|id| json!(format!("other-{}", id.as_str().unwrap())));
            ids.extend(others.collect::<Vec<_>>());
        }
        Value::Array(items) => items.iter_mut().for_each(|item| disguise(item, key)),
        Value::String(text) if matches!(key, "summary" | "note") => text.insert_str(0, "Other: "),
        Value::Object(fields) => {
            fields.iter_mut().for_each(|(key, value)| disguise(value, key));
            if let (Some(Value::String(name)), "actions" | "triggers" | "apply" | "spell") =
                (fields.get("name").cloned(), key)
            {
                fields.insert("name".into(), format!("Other {name}").into());
                let aliases = fields.entry("aliases").or_insert(json!([]));
                aliases.as_array_mut().unwrap().push(name.into());
            }
            // These name actions by their ids.
            fields.remove("multiattack");
        }
        _ => {}
    }
}

struct Twins {
    tables: [(Server, Client); 2],
    /// What Ann is shown before anything is done to her.
    innocent: String,
    /// How many commands have been played at each table, and can be undone.
    played: usize,
    chips: usize,
    faults: Vec<String>,
}

impl Twins {
    /// The second table has these kinds of entry in disguise.
    fn disguising(kinds: &[Kind]) -> Self {
        let disguised = |entry: &Entry| {
            let mut value = json!(entry);
            disguise(&mut value, "");
            serde_json::from_value::<Entry>(value).unwrap()
        };
        let entries = builtin().entries().filter(|entry| kinds.contains(&entry.kind()));
        // Ann's own class and race stay as they are.
        let others =
            entries.filter(|it| !["Fighter", "Champion", "Human"].contains(&it.name().as_str()));
        let library: Library = others.map(disguised).collect();
        let tables = [Library::new(), library].map(|library| {
            let server = Server::start();
            if !library.is_empty() {
                let file = export::library(&library);
                server.gm.send("POST", "/api/import?replace=true", &[], &file).ok();
            }
            server.gm.play(VICTIM);
            let ann = server.seat(&["Ann"]);
            (server, ann)
        });
        let mut twins =
            Self { tables, innocent: String::new(), played: 0, chips: 0, faults: Vec::new() };
        let conditions =
            Condition::ALL.iter().map(|it| [it.label(), &it.effect().summary].concat());
        twins.innocent = twins.look("nothing", &["/", "/party/1"]) + &String::from_iter(conditions);
        twins
    }

    /// Plays a line at both tables, with a yes to every question. Says whether it went through.
    fn play(&mut self, line: &str) -> bool {
        let done = [0, 1].map(|index| {
            let gm = &self.tables[index].0.gm;
            let line = line.replace(NAMES[0], NAMES[index]).replace(SPELL, ["", "other-"][index]);
            let mut reply = gm.say(&line);
            if reply.status != 200 && index == 1 {
                // An action with no name of its own has that of its spell or chip.
                reply = gm.say(&line.replace("use Skulker ", "use Skulker other-"));
            }
            while reply.status == 200 && reply.json()["status"] == "waiting" {
                let who = gm.table()["questions"][0]["who"].take();
                reply = gm.say(&format!("answer {who} yes")).ok();
            }
            reply.status == 200
        });
        if done[0] != done[1] {
            self.faults.push(format!("{line}: it goes through at only one table"));
            self.tables[usize::from(done[1])].0.gm.play("undo");
        }
        self.played += usize::from(done == [true; 2]);
        done == [true; 2]
    }

    fn undo_to(&mut self, played: usize) {
        while self.played > played {
            self.tables.iter().for_each(|(server, _)| server.gm.play("undo"));
            self.played -= 1;
        }
    }

    fn look(&mut self, after: &str, paths: &[&str]) -> String {
        let mut shown = String::new();
        for path in paths {
            let [plain, disguised] =
                self.tables.each_ref().map(|(_, ann)| ann.page(path).ok().text);
            self.faults.extend(difference(&plain, &disguised).map(|it| format!("{after}\n{it}")));
            shown += &plain;
        }
        shown
    }

    /// More than `chips` of the actions must have left one, or the test has tried too little.
    #[track_caller]
    fn require_no_fault(&self, chips: usize) {
        assert!(self.faults.is_empty(), "{}", self.faults.join("\n\n"));
        assert!(self.chips > chips, "only {} actions left a chip", self.chips);
    }

    /// Plays a line. If that leaves Ann a chip, she sits through a round with it.
    fn suffer(&mut self, line: &str, name: &str) -> bool {
        if !self.play(&format!("{line} d20=2,2,2")) {
            return false;
        }
        let mut shown = self.look(line, &["/api/table"]);
        if !shown.contains(r#""chips":[]"#) {
            self.chips += 1;
            shown += &self.look(line, &["/", "/party/1"]);
            assert!(self.play("next d20=2,2") && self.play("next d20=2,2"));
            shown += &self.look(line, &["/api/table"]);
        }
        if shown.contains(name) && !self.innocent.contains(name) {
            self.faults.push(format!("{line}: {name} is shown"));
        }
        true
    }

    /// Seats the lurker with some lines, and has it do whatever it can that is not yet `tried`.
    fn try_all(&mut self, seating: &str, tried: &mut BTreeSet<Id>) {
        let mut game = Game::seeded(1);
        for line in VICTIM.lines().chain(seating.lines()) {
            game.play(&line.replace(SPELL, "")).expect(line);
        }
        let mut deeds = deeds(lurker(&game).unwrap(), seating.contains(SPELL));
        deeds.retain(|(_, name)| tried.insert(Id::new(name)));
        if deeds.is_empty() {
            return;
        }
        seating.lines().for_each(|line| assert!(self.play(line), "{line}"));
        let seated = self.played;
        for (line, name) in deeds {
            let mut game = game.clone();
            if self.suffer(&line, &name) && game.play(&line.replace(SPELL, "")).is_ok() {
                for (line, name) in
                    lurker(&game).iter().flat_map(|it| it.granted_moves()).map(using)
                {
                    self.suffer(&line, &name);
                }
            }
            self.undo_to(seated);
        }
        self.undo_to(0);
    }
}

fn lurker(game: &Game) -> Option<&Combatant> {
    game.session().table().combatants().iter().find(|it| it.name == NAMES[0])
}

fn aim(targets: &Option<Targets>) -> &'static str {
    if *targets == Some(Targets::Own) { "" } else { "Ann" }
}

fn using(it: Move) -> (String, Name) {
    (format!("use Lurker {} {} free", it.id, aim(&it.action().targets)), it.name)
}

/// A line for each of its own actions, with that action's name.
fn deeds(it: &Combatant, with_spells: bool) -> Vec<(String, Name)> {
    let moves = it.profile().moves.iter().filter(|it| it.effect.group != Group::Standard);
    let casts = it.profile().spells.iter().filter(|_| with_spells).map(|known| {
        let (id, target) = (&known.id, aim(&known.spell.targets));
        (
            format!("cast Lurker {SPELL}{id} {target} free ignore-components"),
            known.spell.name.clone(),
        )
    });
    let drinks = it.inventory.stacks.iter().filter(|stack| {
        let entry = builtin().entry(Kind::Item, &stack.item);
        matches!(entry, Some(Entry::Item(item)) if item.kind == ItemType::Consumable)
    });
    let drinks =
        drinks.map(|it| (format!("drink Lurker {} to=Ann free", it.item), it.name.clone()));
    moves.cloned().map(using).chain(casts).chain(drinks).collect()
}

fn ids(kind: Kind) -> impl Iterator<Item = Id> {
    builtin().shelves().entries(kind).map(Entry::id)
}

#[test]
fn no_creatures_action_is_named() {
    let mut twins = Twins::disguising(&[Kind::Creature]);
    for id in ids(Kind::Creature) {
        twins.try_all(&format!("add {id} as=Lurker hidden d20=1"), &mut BTreeSet::new());
    }
    twins.require_no_fault(150);
}

#[test]
fn no_spell_is_named() {
    let (mut twins, mut tried) = (Twins::disguising(&[Kind::Spell]), BTreeSet::new());
    let spells: Vec<_> = ids(Kind::Spell).map(|id| format!("{SPELL}{id}")).collect();
    for some in spells.chunks(40) {
        let caster = format!("hp=50 int=20 caster=wizard:20 spells={}", some.join(","));
        twins.try_all(&format!("creature Lurker {caster} hidden d20=1"), &mut tried);
    }
    twins.require_no_fault(80);
}

#[test]
fn no_action_of_a_class_a_race_or_an_item_is_named() {
    let mut twins = Twins::disguising(&[Kind::Class, Kind::Subclass, Kind::Race, Kind::Item]);
    let classes = ids(Kind::Class).map(|id| format!("build Lurker {id}:20 secret d20=1"));
    let races =
        ids(Kind::Race).map(|id| format!("character Lurker rogue:5 race={id} secret d20=1"));
    let features = builtin().shelves().entries(Kind::Feature).filter_map(|entry| match entry {
        Entry::Feature(it) if !matches!(it.group, Group::Standard | Group::Trait) => {
            Some(entry.id())
        }
        _ => None,
    });
    let features = features
        .map(|id| format!("character Lurker warlock:13,sorcerer:7 feats={id} secret d20=1"));
    let characters = classes.chain(races).chain(features).map(|it| it + "\nset Lurker hidden=on");
    let items = builtin().shelves().entries(Kind::Item).filter_map(|entry| {
        let Entry::Item(item) = entry else { return None };
        let (id, verb) = (entry.id(), if item.slots().is_empty() { "give" } else { "equip" });
        let attune = if item.attunement { format!("\nset Lurker attune={id}") } else { "".into() };
        Some(format!("creature Lurker hp=50 hidden d20=1\n{verb} Lurker {id}{attune}"))
    });
    let mut tried = BTreeSet::new();
    for seating in characters.chain(items) {
        twins.try_all(&seating, &mut tried);
    }
    twins.require_no_fault(15);
}
