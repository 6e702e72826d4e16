//! Every creature against the reference. Attacks and saves are read from the reference's text,
//! because its structured fields have gaps.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::sync::LazyLock;

use regex::Regex;
use rollwright_library::builtin;
use rollwright_rules::content::{
    Action, AttackStep, Automation, Cost, Creature, Effect, EffectRef, Formula, Kind, Node,
    Recovery, Step,
};
use rollwright_rules::words::{Id, Word};
use serde_json::{Value, json};

/// Where a creature departs from the reference: its name, the field, and why.
const EXCEPTIONS: &[(&str, &str, &str)] = &[
    ("Archmage", "resist", "Stoneskin's resistance comes with the spell, once it is cast"),
    ("Brass Dragon Wyrmling", "xp", WRONG_XP),
    ("Deep Gnome (Svirfneblin)", "xp", WRONG_XP),
    ("Dretch", "xp", WRONG_XP),
    ("Riding Horse", "xp", WRONG_XP),
    ("Duergar", "Javelin lacks", "the Enlarged chip adds the second die"),
    ("Duergar", "War Pick lacks", "the Enlarged chip adds the second die"),
    ("Priest", "Divine Eminence lacks", "3d6 is 2d6 and a d6 for each level of the slot"),
    ("Vampire, Bat Form", "legendary actions", "a bat has no unarmed strike"),
    ("Vampire, Mist Form", "legendary actions", "mist has no attack"),
    ("Violet Fungus", "multiattack", "its number of attacks is rolled, so it is an action"),
];

const WRONG_XP: &str = "the reference's XP is not that of its own challenge rating";

static REFERENCE: LazyLock<Vec<Value>> = LazyLock::new(|| crate::reference("Monsters"));

macro_rules! pattern {
    ($pattern:literal) => {{
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("valid"));
        &*PATTERN
    }};
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn number(pattern: &Regex, text: &str) -> Option<i32> {
    pattern.captures(text)?[1].parse().ok()
}

/// A name without its bracketed qualifier, such as `(Costs 2 Actions)`.
fn bare(name: &Value) -> Id {
    Id::new(text(name).split('(').next().unwrap_or_default())
}

/// One creature beside its record, and the fields in which they differ.
struct Pair {
    ours: &'static Creature,
    theirs: &'static Value,
    differences: BTreeMap<String, String>,
}

impl Pair {
    fn same<T: PartialEq + Debug>(&mut self, field: &str, ours: T, theirs: T) {
        if ours != theirs {
            self.differences.insert(field.to_owned(), format!("{ours:?}, not {theirs:?}"));
        }
    }

    fn traits(&self) -> Vec<&'static Effect> {
        let effect = |shared: &'static EffectRef| match shared {
            EffectRef::Named(id) => builtin().shelves().get::<Effect>(id).map(AsRef::as_ref),
            EffectRef::Inline(effect) => Some(effect.as_ref()),
        };
        self.ours.traits.iter().filter_map(effect).collect()
    }

    fn action(&self, name: &Value) -> Option<&'static Action> {
        self.ours.actions.iter().find(|action| Id::new(&action.name) == bare(name))
    }

    /// The parts of the creature that play a trait or an action of the reference.
    fn parts(&self, name: &Value) -> Vec<Node<'static>> {
        let mut parts: Vec<_> = self.action(name).map(Node::Action).into_iter().collect();
        let named = self.traits().into_iter().filter(|it| Id::new(&it.name) == bare(name));
        parts.extend(named.map(Node::Effect));
        parts
    }

    fn abilities(&self) -> impl Iterator<Item = &'static Value> + use<> {
        let theirs = self.theirs;
        ["special_abilities", "actions", "reactions", "legendary_actions"]
            .into_iter()
            .flat_map(move |key| list(&theirs[key]))
    }

    fn stat_line(&mut self) {
        let (ours, theirs) = (self.ours, self.theirs);
        self.same("size", ours.size.label(), text(&theirs["size"]));
        let kind = text(&theirs["type"]).replace("swarm of Tiny beasts", "beast");
        self.same("type", ours.kind.map(Word::key), Some(&kind));
        self.same("alignment", ours.alignment.as_str(), text(&theirs["alignment"]));
        let rating = f64::from(ours.cr.eighths()) / 8.0;
        self.same("cr", Some(rating), theirs["challenge_rating"].as_f64());
        self.same("xp", &json!(ours.xp()), &theirs["xp"]);
        // An AC from a spell or a condition comes from its chip.
        let armor = list(&theirs["armor_class"]).iter();
        let worn = armor.filter(|it| !["spell", "condition"].contains(&text(&it["type"])));
        self.same("ac", Some(ours.ac.into()), worn.filter_map(|it| it["value"].as_i64()).max());
        self.same("hp", &json!(ours.hp), &theirs["hit_points"]);
        self.same("hit-dice", &ours.hit_dice, &text(&theirs["hit_points_roll"]).parse().ok());
        let scores =
            ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];
        self.same("scores", json!(ours.scores), json!(scores.map(|score| &theirs[score])));

        let mut speeds = BTreeMap::from([("walk", ours.speed.unwrap_or(30).into())]);
        speeds.extend(ours.speeds.iter().map(|(way, feet)| (way.key(), i32::from(*feet))));
        let mut printed = BTreeMap::from([("walk", 0)]);
        let flight = if theirs["speed"]["hover"] == true { "hover" } else { "fly" };
        for (way, feet) in theirs["speed"].as_object().into_iter().flatten() {
            let way = if way == "fly" { flight } else { way };
            printed.extend(number(pattern!(r"(\d+)"), text(feet)).map(|feet| (way, feet)));
        }
        self.same("speeds", speeds, printed);

        let saves =
            ours.saves.iter().map(|(it, n)| (format!("saving-throw-{}", it.key()), json!(n)));
        let skills = ours.skills.iter().map(|(it, n)| (format!("skill-{}", it.key()), json!(n)));
        let printed = list(&theirs["proficiencies"]).iter();
        self.same::<BTreeMap<_, _>>(
            "bonuses",
            saves.chain(skills).collect(),
            printed
                .map(|it| (text(&it["proficiency"]["index"]).into(), it["value"].clone()))
                .collect(),
        );
        for (sense, range) in theirs["senses"].as_object().into_iter().flatten() {
            if let Some(feet) = number(pattern!(r"(\d+)"), text(range)) {
                self.same(sense, ours.senses.contains(&format!("{sense} {feet} ft.")), true);
            }
        }
    }

    /// Each defense is a damage type with the tags that get past it, if any do.
    fn defenses(&mut self) {
        let ours = json!(self.ours);
        for (field, key) in [
            ("resist", "damage_resistances"),
            ("immune", "damage_immunities"),
            ("vulnerable", "damage_vulnerabilities"),
        ] {
            let mut held: BTreeSet<_> =
                list(&ours[field]).iter().map(|it| (text(it), vec![])).collect();
            for defense in list(&ours["defenses"]) {
                let past: Vec<_> = list(&defense["when"]["is-not"]).iter().map(text).collect();
                held.extend(list(&defense[field]).iter().map(|it| (text(it), past.clone())));
            }
            let mut printed = BTreeSet::new();
            for line in list(&self.theirs[key]).iter().map(text) {
                let past = pattern!("magical|silvered|adamantine").find_iter(line);
                let past: Vec<_> = past.map(|it| it.as_str()).collect();
                let kinds = pattern!(r"^\w+$|bludgeoning|piercing|slashing").find_iter(line);
                printed.extend(kinds.map(|kind| (kind.as_str(), past.clone())));
            }
            self.same(field, held, printed);
        }
        // The JSON has Blinded twice here, where the SRD has Deafened.
        let dropped = (self.ours.name == "Shambling Mound").then_some("deafened");
        self.same::<BTreeSet<_>>(
            "immune-to",
            self.ours.immune_to.iter().map(Word::key).collect(),
            list(&self.theirs["condition_immunities"])
                .iter()
                .map(|it| text(&it["index"]))
                .chain(dropped)
                .collect(),
        );
    }

    fn attacks(&mut self) {
        for printed in list(&self.theirs["actions"]) {
            let Some((aim, hit)) = text(&printed["desc"]).split_once("Hit:") else { continue };
            let name = text(&printed["name"]);
            let steps = self.action(&printed["name"]).into_iter().flat_map(|action| &action.steps);
            let attack = |step: &'static Step| match step {
                Step::Attack(attack) => Some(attack.as_ref()),
                _ => None,
            };
            let ours: Option<&AttackStep> = steps.map(|step| &step.what).find_map(attack);
            let Some(ours) = ours else {
                self.same(name, "missing", "an attack");
                continue;
            };
            let kind = pattern!("Melee or Ranged|Melee|Ranged").find(aim).map(|it| it.as_str());
            self.same(&format!("{name} kind"), Some(ours.kind.label()), kind);
            self.same(
                &format!("{name} bonus"),
                ours.bonus,
                number(pattern!(r"\+(\d+) to hit"), aim),
            );
            let reach = number(pattern!(r"reach (\d+)"), aim).unwrap_or(5);
            self.same(&format!("{name} reach"), ours.reach.map_or(5, i32::from), reach);
            let range = pattern!(r"ranged? (\d+)(?: ft\.)?(/\d+)?").captures(aim).and_then(|it| {
                format!("{}{}", &it[1], it.get(2).map_or("", |long| long.as_str())).parse().ok()
            });
            self.same(&format!("{name} range"), ours.range, range);

            // The hit's own damage: the first amount, and any that "plus" adds.
            let amounts =
                pattern!(r"(?:^\s*|plus )(\d+)(?: ?\(([^)]+)\))? (\w+)(?: or \w+)? damage");
            let amounts = amounts
                .captures_iter(hit)
                .map(|it| format!("{} {}", it.get(2).map_or(&it[1], |dice| dice.as_str()), &it[3]));
            let damage = amounts.collect::<Vec<_>>().join(" + ").parse::<Formula>();
            self.same(&format!("{name} damage"), &ours.damage, &damage.unwrap_or_default());
            let two_hands = hit.contains("with two hands");
            self.same(&format!("{name} two hands"), !ours.two_handed.is_empty(), two_hands);
        }
    }

    /// Every DC, saving throw and roll of dice in the text is somewhere in our entry.
    fn clauses(&mut self) {
        let ours = json!([self.ours, self.traits()]).to_string().replace('"', "");
        for ability in self.abilities().filter(|it| it["spellcasting"].is_null()) {
            let (name, printed) = (text(&ability["name"]), text(&ability["desc"]));
            let mut lacks = Vec::new();
            for save in
                pattern!(r"DC (\d+) (?:(Str|Dex|Con|Int|Wis|Cha)\w+ sav)?").captures_iter(printed)
            {
                let dc = &save[1];
                let forms = match save.get(2).map(|it| it.as_str()) {
                    Some(ability) => vec![
                        format!("ability:{},dc:{dc}", ability.to_lowercase()),
                        format!("DC {dc} {}", ability.to_uppercase()),
                    ],
                    None => vec![format!("dc:{dc}"), format!("DC {dc}")],
                };
                if !forms.iter().any(|form| ours.contains(form)) {
                    lacks.push(save[0].to_owned());
                }
            }
            let escapes = pattern!(r"escape DC (\d+)").captures_iter(printed);
            let escapes = escapes.map(|it| format!("escape:{{dc:{}", &it[1]));
            let dice = pattern!(r"\d+d\d+").find_iter(printed).map(|it| it.as_str().to_owned());
            lacks.extend(escapes.chain(dice).filter(|it| !ours.contains(it)));
            self.same(&format!("{name} lacks"), lacks, vec![]);
        }
    }

    fn uses(&mut self) {
        for ability in self.abilities().filter(|it| it["spellcasting"].is_null()) {
            let usage = &ability["usage"];
            let printed = match text(&usage["type"]) {
                "per day" => (usage["times"].as_i64(), Recovery::LongRest),
                "recharge after rest" => (Some(1), Recovery::ShortRest),
                "recharge on roll" => {
                    let face = serde_json::from_value(usage["min_value"].clone());
                    (Some(1), Recovery::Recharge(face.expect("a face")))
                }
                _ => continue,
            };
            let mut limits = Vec::new();
            for part in self.parts(&ability["name"]) {
                part.walk(&mut |node| match node {
                    Node::Action(it) if it.is_limited() => limits.push((&it.uses, it.recovers)),
                    Node::Effect(it) => {
                        limits.extend(it.pools.iter().map(|pool| (&pool.uses, pool.recovers)));
                    }
                    _ => {}
                });
            }
            let count =
                |(uses, recovers): (&Formula, _)| (Some(uses.at_level(1).max(1).into()), recovers);
            let field = format!("{} uses", text(&ability["name"]));
            self.same(&field, limits.into_iter().map(count).collect(), vec![printed]);
        }
    }

    fn turn(&mut self) {
        let costs = self.ours.actions.iter().filter_map(|action| match action.cost() {
            Cost::Legendary(cost) => Some(i32::from(cost)),
            _ => None,
        });
        let printed = list(&self.theirs["legendary_actions"]);
        let cost = |it: &Value| number(pattern!(r"Costs (\d)"), text(&it["name"])).unwrap_or(1);
        self.same::<Vec<_>>(
            "legendary actions",
            costs.collect(),
            printed.iter().map(cost).collect(),
        );
        self.same("legendary", self.ours.legendary, if printed.is_empty() { 0 } else { 3 });
        let multiattack = self.abilities().any(|it| it["name"] == "Multiattack");
        self.same("multiattack", !self.ours.multiattack.is_empty(), multiattack);
        for reaction in list(&self.theirs["reactions"]) {
            let cost = self.action(&reaction["name"]).map(Action::cost);
            self.same(text(&reaction["name"]), cost, Some(Cost::Reaction));
        }
    }

    fn casting(&mut self) {
        let printed = self.abilities().filter(|it| !it["spellcasting"].is_null());
        let printed: Vec<_> = printed.collect();
        self.same("casting", self.ours.casting.len(), printed.len());
        for (ours, ability) in self.ours.casting.iter().zip(printed) {
            let (theirs, line) = (&ability["spellcasting"], text(&ability["desc"]));
            self.same("ability", ours.ability.map(Word::key), theirs["ability"]["index"].as_str());
            self.same("spell dc", &json!(ours.dc), &theirs["dc"]);
            self.same("spell attack", ours.attack, number(pattern!(r"\+(\d+) to hit"), line));
            let level = number(pattern!(r"(\d+)\w\w-level spellcaster"), line);
            self.same("caster level", i32::from(ours.level), level.unwrap_or(0));
            let slots = pattern!(r"\((\d) slots?\)").captures_iter(line);
            self.same("slots", &ours.slots, &slots.filter_map(|it| it[1].parse().ok()).collect());
            let innate = ours.innate.iter().map(|it| (it.spell.clone(), i64::from(it.uses)));
            let spells = list(&theirs["spells"]).iter().map(|it| {
                let uses = it["usage"]["times"].as_i64().or(ability["usage"]["times"].as_i64());
                (
                    Id::new(text(&it["url"]).rsplit('/').next().unwrap_or_default()),
                    uses.unwrap_or(0),
                )
            });
            self.same::<BTreeSet<_>>(
                "spells",
                ours.spells.iter().map(|spell| (spell.clone(), 0)).chain(innate).collect(),
                spells.collect(),
            );
        }
    }
}

#[test]
fn every_stat_block_matches_the_reference() {
    let mut unused: BTreeSet<_> = EXCEPTIONS.iter().map(|it| (it.0, it.1.to_owned())).collect();
    let mut faults = Vec::new();
    for theirs in REFERENCE.iter() {
        let name = text(&theirs["name"]);
        let ours = builtin().shelves().find::<Creature>(&Id::new(name)).expect(name);
        let mut pair = Pair { ours, theirs, differences: BTreeMap::new() };
        pair.stat_line();
        pair.defenses();
        pair.attacks();
        pair.clauses();
        pair.uses();
        pair.turn();
        pair.casting();
        for (field, difference) in pair.differences {
            if !unused.remove(&(name, field.clone())) {
                faults.push(format!("{name}: {field}: {difference}"));
            }
        }
    }
    faults
        .extend(unused.iter().map(|(name, field)| format!("{name}: {field}: needs no exception")));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn most_creatures_leave_nothing_to_the_gm() {
    let shelves = builtin().shelves();
    let entry = |it: &Value| shelves.entry(Kind::Creature, &Id::new(text(&it["name"])));
    let entries: Vec<_> = REFERENCE.iter().filter_map(entry).collect();
    assert_eq!(entries.iter().map(|entry| entry.id()).collect::<BTreeSet<_>>().len(), 334);
    let full = entries.iter().filter(|entry| shelves.automation(entry) == Automation::Full).count();
    assert!(full >= 240, "only {full} are full");
}
