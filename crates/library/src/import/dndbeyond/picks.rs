//! The library's features behind the feats and options that a player picked, and weapon masteries.

use std::sync::Arc;

use rollwright_rules::Character;
use rollwright_rules::content::{Class, Effect, Group, Item, Race, Shelves, Subclass};
use rollwright_rules::words::{Edition, Id};

use super::parts::{Sort, bare};
use super::{File, known};
use crate::builder;
use crate::import::imported::Imported;

pub(super) fn read(file: &mut File<'_>, sheet: &mut Character, imported: &mut Imported<'_>) {
    // The other edition's feat of a name has other rules than the file's.
    let shelves = imported.shelves().without_others();
    lineage(file, sheet, shelves);
    let (of_race, of_class) = (offered_by_race(sheet, shelves), offered_by_classes(sheet, shelves));
    let open = file.parts.iter_mut().filter(|it| it.is_reached && it.picked.is_none());
    for part in open.filter(|it| !it.is_bookkeeping()) {
        let feature = match (part.sort, part.source.as_str()) {
            (Sort::Feature, _) => None,
            (Sort::Feat, _) => of_group(
                &part.name,
                shelves,
                &[Group::Feat, Group::Origin, Group::Boon, Group::Style],
            ),
            (Sort::Option, source) => {
                let offered = match source {
                    "race" => &of_race[..],
                    "class" => &of_class[..],
                    _ => &[],
                };
                let groups = [Group::Style, Group::Invocation, Group::Metamagic];
                of_group(&part.name, shelves, &groups).or_else(|| among(&part.name, offered))
            }
        };
        part.picked = feature.map(|it| Id::new(&it.name));
        sheet.features.extend(part.picked.clone());
    }
    let sizes = file.grants.iter().filter(|it| it.kind == "size");
    let sizes = sizes.filter_map(|it| among(&format!("{} Size", it.what), &of_race));
    sheet.features.extend(sizes.map(|it| Id::new(&it.name)));
    sheet.features.sort();
    sheet.features.dedup();
    improvements(file, sheet, shelves);
    masteries(file, sheet, imported);
}

/// A lineage that was picked as an option is a subrace here.
fn lineage(file: &mut File<'_>, sheet: &mut Character, shelves: Shelves<'_>) {
    for part in file.parts.iter_mut().filter(|it| it.sort == Sort::Option && it.source == "race") {
        let name = part.name.trim_end_matches(" Legacy").trim_end_matches(" Lineage");
        let race = shelves.get::<Race>(&Id::new(name));
        if let Some(race) =
            race.filter(|it| it.parent.as_ref().is_some_and(|it| it.is_of(&sheet.race)))
        {
            (sheet.race, part.picked) = (race.name.clone(), Some(Id::new(&race.name)));
        }
    }
}

fn offered<'a>(
    features: impl Iterator<Item = &'a Arc<Effect>>,
    shelves: Shelves<'a>,
) -> Vec<&'a Arc<Effect>> {
    let ids = features.flat_map(|it| &it.choices).flat_map(|it| &it.features);
    ids.filter_map(|id| shelves.get(id)).collect()
}

fn offered_by_race<'a>(sheet: &Character, shelves: Shelves<'a>) -> Vec<&'a Arc<Effect>> {
    let race = shelves.get::<Race>(&Id::new(&sheet.race));
    let parent = race.and_then(|it| shelves.get::<Race>(it.parent.as_ref()?));
    offered(race.into_iter().chain(parent).flat_map(|it| &it.features), shelves)
}

fn offered_by_classes<'a>(sheet: &Character, shelves: Shelves<'a>) -> Vec<&'a Arc<Effect>> {
    let classes = sheet.classes.iter().filter_map(|it| shelves.get::<Class>(&it.class));
    let subclasses =
        sheet.classes.iter().filter_map(|it| shelves.get::<Subclass>(it.subclass.as_ref()?));
    offered(
        classes.flat_map(|it| &it.features).chain(subclasses.flat_map(|it| &it.features)),
        shelves,
    )
}

/// The offered feature that an option stands for, such as Fire Affinity for Fire Damage.
fn among<'a>(option: &str, offered: &[&'a Arc<Effect>]) -> Option<&'a Arc<Effect>> {
    let (whole, option) = (option, bare(option));
    let endings =
        ["", " Ancestry", " Ancestor", " Spell", " Land"].map(|it| format!("{option}{it}"));
    let others = [whole.to_owned(), option.replace(" Damage", " Affinity")];
    let spellings: Vec<Id> = others.iter().chain(&endings).map(|it| Id::new(it)).collect();
    offered.iter().copied().find(|it| {
        let mut names = [&it.name].into_iter().chain(&it.aliases);
        names.any(|name| spellings.iter().any(|id| id.is_of(name) || id.is_of(bare(name))))
    })
}

fn of_group<'a>(name: &str, shelves: Shelves<'a>, groups: &[Group]) -> Option<&'a Arc<Effect>> {
    let mut named =
        [name, bare(name)].into_iter().filter_map(|it| known::<Effect>(shelves, &Id::new(it)));
    named.find(|it| groups.contains(&it.group))
}

/// How many points of ability score improvements are spent. A feat in place of one is two.
fn improvements(file: &File<'_>, sheet: &mut Character, shelves: Shelves<'_>) {
    let feats = file.parts.iter().filter(|it| it.sort == Sort::Feat);
    let points = if shelves.edition() == Edition::Of2014 {
        let raises = file.grants.iter().filter(|it| it.from == "class" && it.kind == "bonus");
        let raised: i32 = raises.filter(|it| it.score().is_some()).map(|it| it.value()).sum();
        raised + 2 * feats.filter(|it| !it.is_bookkeeping()).count() as i32
    } else {
        let improves = |at: usize| file.parts[at].name.ends_with("Ability Score Improvement");
        let traded: Vec<_> =
            feats.filter(|it| file.part_of("class", it.record).is_some_and(improves)).collect();
        sheet.traded = traded.iter().filter_map(|it| it.picked.clone()).collect();
        builder::take_scores_as_final(shelves, sheet);
        2 * traded.len() as i32
    };
    sheet.improvements = points.clamp(0, 40) as u8;
}

fn masteries(file: &File<'_>, sheet: &mut Character, imported: &mut Imported<'_>) {
    for grant in file.grants.iter().filter(|it| it.kind == "weapon-mastery") {
        match mastered(&grant.what, imported.shelves()) {
            Some(weapon) if sheet.masteries.contains(&weapon) => {}
            Some(weapon) => sheet.masteries.push(weapon),
            None => imported.repair(
                &file.name,
                format!(
                    "the library lacks the weapon of the mastery {:.60}, so it is left out",
                    grant.what
                ),
            ),
        }
    }
}

/// The weapon of `sap-longsword` or `slow-crossbow-light`.
fn mastered(what: &str, shelves: Shelves<'_>) -> Option<Id> {
    let weapon = what.split_once('-').map_or(what, |it| it.1);
    let turned = weapon.rsplit('-').collect::<Vec<_>>().join("-");
    let known =
        [what, weapon, &turned].into_iter().filter_map(|it| shelves.get::<Item>(&Id::new(it)));
    known.filter(|item| item.weapon.is_some()).map(|item| Id::new(&item.name)).next()
}
