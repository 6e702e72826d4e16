use rollwright_library::{builtin, text};
use rollwright_rules::content::{Creature, Entry, Shelves, Spell};
use rollwright_rules::words::{Edition, Word};
use serde_json::{Value, json};

use super::control::{ADDS_MODIFIER, Control, REVIVES};
use super::parts::Part;
use super::*;

fn shelves() -> Shelves<'static> {
    builtin().shelves()
}

fn built_in(kind: Kind, name: &str) -> Draft {
    Draft::of(shelves().entry(kind, &name.into()).unwrap())
}

fn written(file: &str) -> Entry {
    text::read(file).unwrap().remove(0)
}

impl Draft {
    /// Posts the form as a browser would, with these inputs changed.
    fn post(&self, changes: &[(&str, &[&str])]) -> Self {
        self.post_in(shelves(), changes)
    }

    fn post_in(&self, shelves: Shelves<'_>, changes: &[(&str, &[&str])]) -> Self {
        let mut posted = Posted::new([("draft".to_owned(), self.fields.to_string())]);
        for field in Part::fields(&self.layout(shelves), &self.fields) {
            posted
                .0
                .insert(field.at.clone(), field.control.show(field.value(&self.fields)).unwrap());
        }
        for (name, values) in changes {
            assert!(posted.0.contains_key(*name) || !name.starts_with('/'), "no input {name}");
            posted.0.insert((*name).to_owned(), values.iter().map(|it| (*it).to_owned()).collect());
        }
        Self::read(self.kind, &posted, shelves).unwrap().0
    }

    /// Presses the button of a list's menu.
    fn adding(&self, at: &str, label: &str) -> Self {
        let mut option = None;
        Part::walk(&self.layout(shelves()), &mut |part| match part {
            Part::List(list) if list.at == at => {
                option = list.menu.iter().position(|it| it.0 == label)
            }
            _ => {}
        });
        self.post(&[("do", &[&format!("add {at} {}", option.unwrap())])])
    }

    fn checked(&self) -> Result<Entry, FieldErrors> {
        self.check(shelves(), |entry| shelves().problems(entry))
    }

    fn faults(&self) -> Vec<(String, String)> {
        let faults = self.checked().unwrap_err();
        assert_eq!(faults.elsewhere, [""; 0]);
        faults.beside.into_iter().collect()
    }

    fn faulty_inputs(&self) -> Vec<String> {
        self.faults().into_iter().map(|(at, _)| at).collect()
    }

    fn html(&self) -> String {
        render(self, &self.checked().err().unwrap_or_default(), "", shelves()).into_string()
    }
}

fn kinds() -> impl Iterator<Item = Kind> {
    Kind::ALL.iter().copied().filter(|kind| has_form(*kind))
}

fn with_forms() -> impl Iterator<Item = &'static Entry> {
    let both = [shelves(), shelves().in_campaign(Edition::Of2024)].into_iter();
    both.flat_map(|shelves| kinds().flat_map(move |kind| shelves.entries(kind)))
}

#[test]
fn every_built_in_entry_comes_through_its_form_unchanged() {
    for entry in with_forms() {
        let is_old = shelves().entries(entry.kind()).any(|it| std::ptr::eq(it, entry));
        let own = if is_old { shelves() } else { shelves().in_campaign(Edition::Of2024) };
        let checked = Draft::of(entry).post_in(own, &[]).check(own, |it| own.problems(it));
        assert_eq!(checked.as_ref(), Ok(entry), "{}", entry.name());
        assert_eq!(own.idle_parts(entry), [], "{}", entry.name());
    }
}

#[test]
fn what_a_pattern_made_comes_through_its_form_unchanged() {
    let named = [("name".to_owned(), "Knack".to_owned())].into();
    for pattern in rollwright_library::patterns::ALL {
        let entry = pattern.fill(shelves(), None, &named).entry.expect(pattern.key);
        assert_eq!(Draft::of(&entry).post(&[]).checked().ok(), Some(entry));
    }
}

#[test]
fn the_keys_of_2024_have_inputs() {
    let shelves = shelves().in_campaign(Edition::Of2024);
    let typed: [(&str, &[&str]); 6] = [
        ("/name", &["Wyrm"]),
        ("/initiative", &["12"]),
        ("/gear", &["Wand"]),
        ("/lair/legendary", &["4"]),
        ("/lair/xp", &["900"]),
        ("/edition", &["2014"]),
    ];
    let Ok(Entry::Creature(it)) = Draft::new(Kind::Creature).post_in(shelves, &typed).entry()
    else {
        panic!("no creature");
    };
    assert_eq!((it.initiative, &*it.gear, it.edition), (Some(12), "Wand", Some(Edition::Of2014)));
    assert_eq!(it.lair.map(|lair| (lair.legendary, lair.xp)), Some((Some(4), Some(900))));
    let club = built_in(Kind::Item, "club").post_in(shelves, &[("/weapon/mastery", &["vex"])]);
    assert_eq!(json!(club.entry().unwrap())["item"]["weapon"]["mastery"], "vex");
}

/// The pointer of a value that no input holds.
fn unshown(value: &Value, at: &str, fields: &[&parts::Field]) -> Option<String> {
    let below = |key: String, inner| unshown(inner, &format!("{at}/{key}"), fields);
    match value {
        _ if fields.iter().any(|it| it.at == at) => None,
        Value::Array(list) => {
            (0..).zip(list).find_map(|(index, it): (u8, _)| below(index.to_string(), it))
        }
        Value::Object(table) => table.iter().find_map(|(key, it)| below(key.clone(), it)),
        _ => Some(at.to_owned()),
    }
}

/// An input that is left alone is not read at all, so this reads each one regardless.
#[test]
fn every_input_reads_back_what_it_shows() {
    for entry in with_forms() {
        let before = Draft::of(entry);
        let (mut draft, parts) = (before.clone(), before.layout(shelves()));
        let fields = Part::fields(&parts, &before.fields);
        assert_eq!(unshown(&before.fields, "", &fields), None, "{}", entry.name());
        for field in fields {
            let old = field.value(&before.fields);
            let new = field.control.read(&field.control.show(old).unwrap(), old);
            match (&field.control, old.as_array(), new.as_array()) {
                (Control::Member(_), ..) => {}
                // Boxes have an order of their own.
                (Control::Picks(_), Some(old), Some(new)) => {
                    assert!(old.len() == new.len() && old.iter().all(|it| new.contains(it)));
                }
                _ => draft.set(&field.at, if new.is_null() { field.blank.clone() } else { new }),
            }
        }
        assert_eq!(&draft.entry().unwrap(), entry);
    }
}

#[test]
fn a_key_that_no_layout_names_has_an_input_under_more() {
    let draft = built_in(Kind::Spell, "Fireball");
    assert!(!draft.html().contains("name=\"/sight\""));
    let draft = draft.post(&[("do", &["more "])]);
    assert!(draft.html().contains("Whether its caster must see"));
    let mut fireball = shelves().get::<Spell>(&"fireball".into()).unwrap().as_ref().clone();
    assert_eq!(draft.checked(), Ok(fireball.clone().into()));
    fireball.sight = true;
    assert_eq!(draft.post(&[("/sight", &["on"])]).checked(), Ok(fireball.into()));
}

#[test]
fn a_subclass_lists_features_by_level() {
    let draft = Draft::new(Kind::Subclass).adding("/features", "Feature");
    assert_eq!(draft.faulty_inputs(), ["/class", "/features/0/name", "/name"]);
    let draft =
        draft.adding("/features/0/pools", "Counter").adding("/features/0/modifiers", "Min roll");
    let draft = draft.post(&[
        ("/name", &["Tide"]),
        ("/class", &["cleric"]),
        ("/features/0/name", &["Undertow"]),
        ("/features/0/summary", &["Pulls."]),
        ("/features/0/spells", &["Fog Cloud, Bless"]),
        ("/features/0/pools/0/uses", &["2 from level 3, wis min 1 from level 7"]),
        ("/features/0/pools/0/recovers", &["short rest"]),
        ("/features/0/modifiers/0/min-roll", &["5"]),
    ]);
    let tide = r#"[[subclass]]
        name = "Tide"
        class = "cleric"
        [[subclass.features]]
        name = "Undertow"
        level = 3
        summary = "Pulls."
        spells = ["fog-cloud", "bless"]
        pools = [{ name = "Undertow", uses = { 3 = 2, 7 = "wis min 1" }, recovers = "short rest" }]
        modifiers = [{ min-roll = 5 }]"#;
    assert_eq!(draft.checked(), Ok(written(tide)));
    for (at, typed) in [("/features/0/spells", "Blss"), ("/features/0/modifiers/0/min-roll", "")] {
        assert_eq!(draft.post(&[(at, &[typed])]).faulty_inputs(), [at]);
    }
}

#[test]
fn a_background_counts_its_gear() {
    let draft = Draft::new(Kind::Background)
        .post(&[("/name", &["Guide"]), ("/carried", &["Torch: 5\nDagger"])]);
    let guide = "[[background]]\nname = 'Guide'\ncarried = { torch = 5, dagger = 1 }";
    assert_eq!(draft.checked(), Ok(written(guide)));
    assert_eq!(draft.post(&[("/carried", &["Torch: -1"])]).faulty_inputs(), ["/carried"]);
}

#[test]
fn a_table_that_can_be_left_out_is_added_and_removed() {
    let draft = Draft::new(Kind::Feature).post(&[("/name", &["Bond"]), ("do", &["more "])]);
    let bound = draft.adding("/weapon", "Weapon");
    assert_eq!(bound.checked(), Ok(written("[[feature]]\nname = 'Bond'\nweapon = {}")));
    assert_eq!(bound.post(&[("do", &["remove /weapon"])]), draft);
}

#[test]
fn added_damage_is_also_dealt_with_two_hands() {
    let fire = |dice| ["1d8", "slashing", dice, "fire"];
    let draft = Draft::new(Kind::Item).post(&[("preset", &["Longsword"])]);
    let draft =
        draft.post(&[("/weapon/damage", &fire("1d6"))]).post(&[("/weapon/damage", &fire("2d6"))]);
    assert_eq!(draft.fields["weapon"]["two-handed"], "1d10 slashing + 2d6 fire");
}

#[test]
fn a_weapon_starts_from_a_preset_and_gains_a_damage_term() {
    let draft = Draft::new(Kind::Item).post(&[("/name", &["Ember"]), ("preset", &["Mace"])]);
    let draft = draft.post(&[
        ("/weapon/damage", &["1d6", "bludgeoning", "1d4+1", "fire"]),
        ("/weapon/bonus", &["+1"]),
        ("/price", &[""]),
    ]);
    let ember = r#"[[item]]
        name = "Ember"
        type = "weapon"
        weight = "4 lb."
        weapon = { category = "simple", base = "mace", bonus = 1, damage = "1d6 bludgeoning + 1d4+1 fire" }"#;
    assert_eq!(draft.checked(), Ok(written(ember)));
}

#[test]
fn a_shield_starts_at_2_and_needs_at_least_1() {
    let draft = Draft::new(Kind::Item).post(&[("/name", &["Lid"]), ("/type", &["shield"])]);
    assert_eq!(draft.fields["ac"], 2);
    let fault = ("/ac".to_owned(), "must be at least 1 for a shield".to_owned());
    assert_eq!(draft.post(&[("/ac", &["0"])]).faults(), [fault]);
    assert!(draft.post(&[("/ac", &["1"])]).checked().is_ok());
}

#[test]
fn trying_another_type_of_item_loses_nothing() {
    let sword = built_in(Kind::Item, "Longsword");
    let ring = sword.post(&[("/type", &["ring"])]);
    assert!(matches!(ring.checked(), Ok(Entry::Item(item)) if item.weapon.is_none()));
    assert_eq!(ring.post(&[("/type", &["weapon"])]).checked(), sword.checked());
}

#[test]
fn healing_has_its_three_boxes_and_no_type() {
    let draft = Draft::new(Kind::Spell).post(&[("/name", &["Mend"])]).adding("/steps", "Healing");
    assert!(!draft.html().contains("bludgeoning"));
    let steps = |draft: Draft| json!(draft.checked().unwrap())["spell"]["steps"].take();
    assert_eq!(
        steps(draft.post(&[("/steps/0", &["2d4", ADDS_MODIFIER]), ("/steps", &["on"])])),
        json!([{ "heal": "2d4 + mod" }, { "do": "stabilize" }])
    );
    assert_eq!(steps(draft.post(&[("/steps/0", &["1", REVIVES])])), json!([{ "revive": "1" }]));
    assert_eq!(draft.post(&[("/steps/0", &["2d4 fire"])]).faulty_inputs(), ["/steps/0"]);
    assert_eq!(
        steps(built_in(Kind::Spell, "Spare the Dying").post(&[("/steps", &[])])),
        Value::Null
    );
}

#[test]
fn cards_are_added_moved_and_removed() {
    let draft = Draft::new(Kind::Condition).post(&[("/name", &["Dazed"])]);
    let draft = draft
        .adding("/modifiers", "Speed")
        .adding("/modifiers", "Advantage")
        .adding("/modifiers", "AC bonus");
    let draft = draft.post(&[("/modifiers/2/ac", &["-2"]), ("do", &["raise /modifiers/2"])]);
    let draft =
        draft.post(&[("/modifiers/2/when/ability", &["dex"]), ("do", &["remove /modifiers/0"])]);
    let dazed = r#"[[condition]]
        name = "Dazed"
        modifiers = [{ ac = -2 }, { advantage = ["attack"], when = { ability = ["dex"] } }]"#;
    assert_eq!(draft.checked(), Ok(written(dazed)));
}

#[test]
fn everything_in_a_menu_can_be_added_and_drawn() {
    let mut seen = std::collections::BTreeSet::new();
    for kind in kinds() {
        let (draft, mut options) = (Draft::new(kind), Vec::new());
        Part::walk(&draft.layout(shelves()), &mut |part| {
            if let Part::List(list) = part {
                options.extend(list.menu.iter().map(|it| (list.at.clone(), it.0.clone())));
            }
        });
        for (at, label) in options.into_iter().filter(|it| seen.insert(it.1.clone())) {
            let draft = draft.adding(&at, &label).post(&[]);
            let card =
                if draft.fields.pointer(&at).unwrap().is_array() { format!("{at}/0") } else { at };
            let html = draft.post(&[("do", &[&format!("more {card}")])]).html();
            assert!(
                html.contains(&format!("remove {card}")) && !html.contains("kept as it is"),
                "{label}"
            );
            assert!(draft.checked().unwrap_err().beside.contains_key("/name"), "{label}");
        }
    }
}

#[test]
fn each_bad_value_is_named_beside_its_input_and_stays_as_typed() {
    let draft = built_in(Kind::Creature, "Goblin").post(&[
        ("/ac", &["<high>"]),
        ("/hp", &["0"]),
        ("/speed", &["-5"]),
        ("/hit-dice", &["2d"]),
        ("/scores", &["8", "14", "10", "10", "8", "31"]),
        ("/skills/stealth", &["5000"]),
        ("/multiattack", &["2 tail"]),
        ("/actions/1/steps/0/attack/damage", &["1d6+2", "", "", ""]),
        ("/actions/1/steps/0/attack/range", &["80/20"]),
    ]);
    assert_eq!(
        draft.faulty_inputs(),
        [
            "/ac",
            "/actions/1/steps/0/attack/damage",
            "/actions/1/steps/0/attack/range",
            "/hit-dice",
            "/hp",
            "/multiattack",
            "/scores",
            "/skills/stealth",
            "/speed"
        ]
    );
    let html = draft.post(&[]).html();
    for typed in ["&lt;high&gt;", "-5", "2d", "31", "80/20"] {
        assert!(html.contains(&format!("value=\"{typed}\"")), "{typed}");
    }
}

#[test]
fn a_missing_value_is_named_beside_its_input() {
    let weapon = Draft::new(Kind::Item).post(&[("/type", &["weapon"])]);
    assert_eq!(weapon.faulty_inputs(), ["/name", "/weapon/damage"]);
    let wolf = built_in(Kind::Creature, "Wolf").adding("/actions", "Attack");
    assert_eq!(wolf.faulty_inputs(), ["/actions/1/name"]);
    let spell = built_in(Kind::Spell, "Fireball")
        .post(&[("/concentration", &["on"]), ("/material/consumed", &["on"])]);
    assert_eq!(spell.faulty_inputs(), ["/duration", "/material/item"]);
}

#[test]
fn a_form_that_was_tampered_with_is_refused_or_ignored() {
    let read = |draft: &str| {
        Draft::read(Kind::Spell, &Posted::new([("draft".into(), draft.into())]), shelves())
    };
    assert!(read("").is_none() && read("[1]").is_none());
    let (odd, _) = read(r#"{"steps":[7,{"apply":[]},{"save":"x"}],"level":{},"":1}"#).unwrap();
    assert!(odd.checked().is_err() && !odd.html().is_empty());
    let draft = Draft::of(&Creature::named("Post").into());
    for order in ["remove /scores/9", "raise /name/1", "add /actions 99", "add /ac 0", "remove"] {
        assert_eq!(draft.post(&[("do", &[order])]), draft);
    }
}
