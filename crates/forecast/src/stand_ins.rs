//! Stand-ins for those whose attacks the table does not know: paper sheets, and foes that are only
//! a name and two numbers.

use std::sync::Arc;

use rollwright_library::builder;
use rollwright_rules::content::{
    Action, Adjustment, Cost, Creature, Group, Guarded, Kind, Library, Modifier, Race, Shelves,
    Step,
};
use rollwright_rules::words::{Ability, Challenge, CreatureType, Id, Scores, Word};
use rollwright_rules::{Character, Combatant, Life, Move, Record, Sheet, Table};

use crate::playbook::Shape;

/// The classes of a usual party, in the order in which they join it, each with its rank in toughness.
const USUAL_PARTY: [(&str, u8); 4] = [("fighter", 0), ("cleric", 1), ("wizard", 3), ("rogue", 2)];
/// The race of a stand-in whose sheet names none that the library has.
const USUAL_RACE: &str = "human";

/// A creature that is more than so many times as strong as its model gets stronger attacks.
const MOST_UNSCALED: f64 = 1.15;
/// The most that this adds to its attack rolls.
const MOST_TO_HIT: i32 = 8;

/// The table as it is played, and a sentence on each stand-in.
pub(crate) fn with_stand_ins(library: &Library, table: Table) -> (Table, Vec<String>) {
    let shelves = table.shelves(library);
    let needs_one = |it: &&Combatant| !it.life.is_dead() && is_unarmed(shelves, it);
    let unarmed: Vec<_> = table.combatants().iter().filter(needs_one).collect();
    if unarmed.is_empty() && table.combatants().iter().all(|it| !it.calls) {
        return (table, Vec::new());
    }
    let (classes, mut said) = (deal_classes(&table, &unarmed), Vec::new());
    let mut played = |it: &Combatant| {
        let own = shelves.for_edition(it.edition());
        let stand_in = unarmed.iter().any(|other| other.id == it.id).then(|| match &it.sheet {
            Sheet::Character(sheet) => {
                let dealt = classes.iter().find(|(other, _)| other.id == it.id);
                character(own, it, sheet, dealt.map(|(_, class)| *class))
            }
            Sheet::Creature(block) => creature(own, it, block),
        });
        let mut played = match stand_in {
            Some(Some((played, role))) => {
                let (hp, ac) = (played.max_hp(), played.armor_class().total);
                said.push((it.name.clone(), format!("{role} ({hp} HP, AC {ac})")));
                played
            }
            _ => it.clone(),
        };
        // One who calls totals is not held to its turn, and a tactic has to be.
        played.calls = false;
        Record::Combatant(Box::new(played))
    };
    let records = table.records().map(|record| match record {
        Record::Combatant(it) => played(&it),
        other => other,
    });
    let played = Table::from_records(library, records.collect::<Vec<_>>());
    let roles: Vec<_> = said.iter().map(|(name, role)| format!("{name} {role}")).collect();
    let sentence = (!roles.is_empty()).then(|| {
        format!(
            "The table knows no attacks for some, so stand-ins play them: {}.",
            crate::caveats::listed(&roles)
        )
    });
    (played, sentence.into_iter().collect())
}

/// Whether it could only punch, and is not made for that as a monk is, or harmless as a frog is.
pub(crate) fn is_unarmed(shelves: Shelves<'_>, it: &Combatant) -> bool {
    let mut own = it.clone();
    if own.form.take().is_some() {
        own.derive(shelves);
    }
    let profile = own.profile();
    let is_creature = own.character().is_none();
    let is_attack = |it: &Move| match &it.arms {
        Some(arms) => !arms.common,
        // A class's or a race's other ways to do harm are not what a character fights with.
        None if is_creature => {
            it.effect.group != Group::Standard && Shape::of(&it.action().steps, 0).harms
        }
        None => it.is_attack(),
    };
    let mut modifiers = profile.features.iter().flat_map(|it| &it.effect.modifiers);
    let is_built_in = |block: &Arc<Creature>| {
        shelves.for_edition(it.edition()).built_in(Kind::Creature, &Id::new(&block.name)).is_some()
            && block.kind.is_some()
    };
    let picked = own.character().map(|sheet| &sheet.spells);
    let mut spells =
        profile.spells.iter().filter(|it| picked.is_none_or(|all| all.contains(&it.id)));
    !(profile.moves.iter().any(is_attack)
        || spells.any(|known| known.spell.on.is_empty() && Shape::of(&known.spell.steps, 0).harms)
        || modifiers.any(|it| matches!(&it.what, Modifier::Wield(wield) if !wield.die.is_empty()))
        || own.stat_block().is_some_and(is_built_in))
}

/// Gives those with no class the usual ones that their side lacks, the toughest to the toughest.
fn deal_classes<'a>(
    table: &Table,
    unarmed: &[&'a Combatant],
) -> Vec<(&'a Combatant, &'static str)> {
    let is_paper = |it: &&Combatant| it.character().is_some_and(|sheet| sheet.classes.is_empty());
    let mut papers: Vec<_> = unarmed.iter().copied().filter(is_paper).collect();
    let toughness =
        |it: &Combatant| 100 * it.profile().base_hp / i32::from(it.profile().level.max(1));
    papers.sort_by_key(|it| std::cmp::Reverse(toughness(it)));
    let sheets = table.combatants().iter().filter_map(Combatant::character);
    let taken: Vec<_> =
        sheets.flat_map(|sheet| &sheet.classes).map(|it| it.class.as_str()).collect();
    let lacking = USUAL_PARTY.into_iter().filter(|(class, _)| !taken.contains(class));
    let mut classes: Vec<_> =
        lacking.chain(USUAL_PARTY.into_iter().cycle()).take(papers.len()).collect();
    classes.sort_by_key(|(_, rank)| *rank);
    papers.into_iter().zip(classes.into_iter().map(|(class, _)| class)).collect()
}

/// A ready-made character of its level and main class, with whatever numbers its own sheet gives.
fn character(
    shelves: Shelves<'_>,
    it: &Combatant,
    own: &Character,
    dealt: Option<&str>,
) -> Option<(Combatant, String)> {
    let main = own.classes.iter().rev().max_by_key(|taken| taken.level).map(|it| it.class.clone());
    let race = Some(Id::new(&own.race)).filter(|id| shelves.get::<Race>(id).is_some());
    let build = |class: Id| {
        let race = race.clone().unwrap_or(Id::new(USUAL_RACE));
        Some((builder::build(shelves, &class, own.level(), &race).ok()?, class))
    };
    let (built, class) =
        main.and_then(build).or_else(|| build(Id::new(dealt.unwrap_or(USUAL_PARTY[0].0))))?;
    let (mut sheet, mut played) = (built.sheet, it.clone());

    let mut bare = it.clone();
    (bare.chips, bare.form) = (Vec::new(), None);
    bare.derive(shelves);
    let has_ac = own.ac.or(own.base_ac).is_some() || !bare.profile().wears.is_empty();
    let has_hp = own.max_hp.is_some() || !own.classes.is_empty();
    sheet.ac = has_ac.then(|| bare.armor_class().total);
    sheet.max_hp = has_hp.then_some(bare.profile().base_hp);
    for &ability in Ability::ALL.iter().filter(|it| own.scores[**it] != Scores::default()[**it]) {
        sheet.scores[ability] = own.scores[ability];
    }
    (sheet.saves, sheet.skills, sheet.edition) =
        (own.saves.clone(), own.skills.clone(), own.edition);
    sheet.own_features.clone_from(&own.own_features);
    for (all, more) in [(&mut sheet.spells, &own.spells), (&mut sheet.features, &own.features)] {
        all.extend(more.iter().filter(|id| !all.contains(id)).cloned().collect::<Vec<_>>());
    }
    (played.sheet, played.inventory) = (Sheet::Character(Arc::new(sheet)), built.inventory);
    it.inventory.stacks.iter().for_each(|stack| played.inventory.add(&stack.name, stack.count));
    played.derive(shelves);
    if it.life.is_up() && it.form.is_none() {
        played.life = Life::with_hp((played.max_hp() - it.max_hp() + it.hp()).max(1));
    }
    Some((played, format!("as a level-{} {}", own.level(), class.title().to_lowercase())))
}

/// Its own stat block with the attacks of the plain creature that is most like it.
fn creature(shelves: Shelves<'_>, it: &Combatant, own: &Creature) -> Option<(Combatant, String)> {
    let attacks = |block: &Creature| -> Vec<Action> {
        block.actions.iter().filter(|it| it.cost() == Cost::Attack).cloned().collect()
    };
    let is_plain_attack = |it: &Action| {
        it.when.is_empty()
            && !it.is_limited()
            && matches!(&it.steps[..], [Guarded { what: Step::Attack(attack), .. }] if attack.hit.is_empty())
    };
    // All its threat has to be in those attacks.
    let is_plain = |block: &&Arc<Creature>| {
        (block.legendary == 0 && block.casting.is_empty() && !block.unrated)
            && !attacks(block).is_empty()
            && attacks(block).iter().all(is_plain_attack)
            && block.actions.iter().all(|it| !it.is_limited())
    };
    let is_rated = own.cr != Challenge::default();
    let distance = |block: &Creature| {
        let apart =
            |own: i32, theirs: i32| (f64::from(own.max(1)) / f64::from(theirs.max(1))).ln().abs();
        let in_rating = apart(own.cr.eighths().into(), block.cr.eighths().into());
        let in_numbers = apart(own.hp, block.hp) + f64::from((own.ac - block.ac).abs()) / 20.0;
        let is_kin = block.kind == own.kind.or(Some(CreatureType::Humanoid));
        in_numbers + f64::from(!is_kin) / 3.0 + if is_rated { 100.0 * in_rating } else { 0.0 }
    };
    let all = shelves.all::<Creature>().filter(is_plain);
    let model = all.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;

    let (mut block, mut played) = (own.clone(), it.clone());
    let lent = attacks(model);
    block.actions.retain(|action| lent.iter().all(|it| it.name != action.name));
    block.actions.extend(lent);
    block.multiattack.clone_from(&model.multiattack);
    block.scores = own.scores.filter(|it| *it != Scores::default()).or(model.scores);
    // No plain creature is as strong as the strongest, whose damage grows about as their challenge.
    let times = if is_rated {
        f64::from(own.cr.eighths()) / f64::from(model.cr.eighths().max(1))
    } else {
        f64::from(own.hp) / f64::from(model.hp.max(1))
    };
    let mut role = format!("with the attacks of the library's {}", model.name);
    if times > MOST_UNSCALED {
        let more = ((100.0 * (times - 1.0)) as i32).min(*Adjustment::DAMAGE.end());
        let to_hit = (more / 25).min(MOST_TO_HIT);
        block.adjusted.damage += more;
        block.adjusted.to_hit += to_hit;
        role += &format!(" at +{to_hit} to hit and +{more}% damage");
    }
    played.sheet = Sheet::Creature(Arc::new(block));
    played.derive(shelves);
    Some((played, role))
}
