use rollwright_rules::content::{Effect, Library, Spell};
use rollwright_rules::words::{Ability, Property, Size, Slot};
use rollwright_rules::{Combatant, CombatantId, Sheet};

use super::*;
use crate::builtin;

fn shelves() -> Shelves<'static> {
    builtin().shelves()
}

fn built(class: &str, level: u8, race: &str) -> Built {
    build(shelves(), &class.into(), level, &race.into()).unwrap()
}

fn ids(names: &[&str]) -> Vec<Id> {
    names.iter().map(|name| Id::new(name)).collect()
}

fn open(sheet: &Character) -> Vec<String> {
    let pending = pending(shelves(), sheet);
    pending.iter().map(|it| format!("{} {} {}", it.from, it.title, it.count)).collect()
}

fn pick_first(sheet: &Character, picks: &[&str]) -> Result<Character, BuildError> {
    pick(shelves(), sheet, &pending(shelves(), sheet)[0].key, &ids(picks))
}

fn assert_legal(class: &Class, level: u8, race: &Race) {
    let who = format!("{} {} {level}", race.name, class.name);
    let Built { sheet, inventory } = built(&class.name, level, &race.name);
    assert_eq!(sheet.problems(shelves()), [], "{who}");
    assert!(open(&sheet).is_empty(), "{who}");
    assert!(sheet.references().all(|(kind, id)| shelves().entry(kind, id).is_some()), "{who}");
    assert_eq!(sheet.classes[0].subclass.is_some(), level >= class.subclass_level, "{who}");
    assert!(sheet.scores.0.iter().all(|score| (8..=20).contains(score)), "{who}");
    assert!(preparation(shelves(), &sheet).iter().all(|it| it.prepared == it.most), "{who}");
    let features = sheet.features.iter().map(|id| shelves().get::<Effect>(id).unwrap());
    assert!(features.into_iter().all(|feature| feature.level <= level), "{who}");

    let (spells, expertise) = (sheet.spells.clone(), sheet.expertise);
    let mut seated =
        Combatant::new(shelves(), CombatantId(1), "Ash", Sheet::Character(Arc::new(sheet)));
    seated.inventory = inventory;
    seated.derive(shelves());
    let profile = seated.profile();
    assert!(
        profile.untrained.is_empty() && profile.training.skills.is_superset(expertise),
        "{who}"
    );
    assert!(seated.speed().total >= profile.base_speed, "{who}");
    assert!(seated.inventory.in_slot(Slot::MainHand).is_some(), "{who}");
    for arms in profile.moves.iter().filter_map(|attack| attack.arms.as_ref()) {
        let is_unwieldy = arms.properties.contains(Property::Heavy) && profile.size == Size::Small;
        assert!(arms.proficient && !is_unwieldy, "{who}: {}", arms.base);
        assert!(arms.ammunition.iter().all(|it| seated.inventory.count(it) > 0), "{who}");
    }
    for spell in spells.iter().map(|id| shelves().get::<Spell>(id).unwrap()) {
        let has_slot = seated.open_slots(spell.level).next().is_some();
        assert!(spell.level == 0 || has_slot, "{who}: {}", spell.name);
    }
}

#[test]
fn every_class_race_and_level_is_legal() {
    std::thread::scope(|threads| {
        for class in shelves().all::<Class>() {
            threads.spawn(move || {
                // Each race at the first level, and the races in turn at every later one.
                let races: Vec<_> = shelves().all::<Race>().collect();
                races.iter().for_each(|race| assert_legal(class, 1, race));
                for (level, race) in (2..=20).zip(races.iter().cycle()) {
                    assert_legal(class, level, race);
                }
            });
        }
    });
}

#[test]
fn a_level_five_wizard_is_ready_for_a_fight() {
    let sheet = built("wizard", 5, "high-elf").sheet;
    assert_eq!(sheet.scores.0, [8, 15, 14, 18, 12, 10]);
    assert_eq!((sheet.spells.len(), sheet.unprepared.len()), (4 + 14, 14 - 9));
    for spell in ids(&["fire-bolt", "shield", "magic-missile", "fireball", "counterspell"]) {
        assert!(sheet.spells.contains(&spell) && !sheet.unprepared.contains(&spell), "{spell}");
        assert_eq!(sheet.spell_classes.get(&spell), Some(&sheet.classes[0].class), "{spell}");
    }
}

#[test]
fn unknown_names_and_levels_are_refused() {
    let error = |class: &str, level| build(shelves(), &class.into(), level, &"elf".into());
    assert!(error("wizzard", 1).unwrap_err().to_string().contains("Wizard"));
    assert_eq!(error("wizard", 0), Err(BuildError::Level));
    assert_eq!(error("wizard", 21), Err(BuildError::Level));
}

#[test]
fn a_level_up_opens_only_what_is_new() {
    let mut sheet = built("cleric", 4, "human").sheet;
    sheet.classes[0].level += 1;
    assert_eq!(open(&sheet), ["Life Domain Domain Spells 2", "Cleric Prepared spells 1"]);
    assert_eq!(pending(shelves(), &sheet)[0].suggested, ids(&["beacon-of-hope", "revivify"]));
    assert!(open(&complete(shelves(), &sheet)).is_empty());
}

#[test]
fn a_second_class_gives_its_multiclass_picks() {
    let mut sheet = built("fighter", 1, "human").sheet;
    sheet.classes.extend([ClassLevel::new("rogue", 1), ClassLevel::new("barbarian", 1)]);
    assert_eq!(open(&sheet), ["Background Skills 1", "Rogue Expertise 2"]);
}

#[test]
fn an_improvement_is_two_points_or_a_feat_and_stops_at_twenty() {
    let mut sheet = built("fighter", 3, "human").sheet;
    sheet.classes[0].level += 1;
    assert_eq!(improvements_earned(shelves(), &sheet), 2);
    assert_eq!(pick_first(&sheet, &["str", "str"]).unwrap().scores[Ability::Str], 18);
    assert!(open(&pick_first(&sheet, &["grappler"]).unwrap()).is_empty());
    assert_eq!(pick_first(&sheet, &["str", "grappler"]), Err(BuildError::TooMany(2)));
    sheet.scores[Ability::Str] = 19;
    assert_eq!(pick_first(&sheet, &["str", "str"]), Err(BuildError::NotOffered("Str".into())));
    assert_eq!(pick(shelves(), &sheet, &"other".into(), &[]), Err(BuildError::NotPending));
}

#[test]
fn a_half_elf_raises_two_other_scores() {
    assert_eq!(built("bard", 1, "half-elf").sheet.scores.0, [8, 15, 14, 10, 12, 17]);
}

#[test]
fn a_patron_widens_the_list_and_an_invocation_waits_for_its_level() {
    let mut sheet = built("warlock", 4, "human").sheet;
    sheet.classes[0].level += 1;
    let offered: Vec<_> = pending(shelves(), &sheet).into_iter().flat_map(|it| it.offers).collect();
    let offers = |name: &str| offered.iter().any(|offer| offer.name == name);
    assert!(offers("Fireball") && offers("Mire the Mind"));
    assert!(!offers("Lightning Bolt") && !offers("Wall of Fire") && !offers("Dreadful Word"));
}

#[test]
fn preparing_too_many_shows_and_unpreparing_makes_room() {
    let mut sheet = built("cleric", 1, "human").sheet;
    let count = |sheet: &Character| preparation(shelves(), sheet)[0].prepared;
    assert_eq!(count(&sheet), 4);
    sheet.spells.push("bane".into());
    assert_eq!(count(&sheet), 5);
    sheet.unprepared = ids(&["bane", "healing-word", "bless"]);
    assert_eq!(open(&sheet), ["Cleric Prepared spells 1"]);
    assert_eq!(pick_first(&sheet, &["bane"]).unwrap().unprepared, ids(&["healing-word", "bless"]));
}

#[test]
fn a_homebrew_style_is_offered_with_the_others() {
    let style = crate::text::read("[[feature]]\nname = 'Brawling'\ngroup = 'style'").unwrap();
    let homebrew: Library = style.into_iter().collect();
    let shelves = Shelves::new(builtin(), &homebrew);
    let mut sheet = built("fighter", 1, "human").sheet;
    sheet.features.clear();
    let sheet = pick(shelves, &sheet, &pending(shelves, &sheet)[0].key, &ids(&["brawling"]));
    assert_eq!(pending(shelves, &sheet.unwrap()), []);
}
