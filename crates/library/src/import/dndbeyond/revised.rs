//! What only a sheet on the 2024 rules has: a lineage, a background, masteries and Inspiration.

use std::sync::Arc;

use rollwright_rules::content::{Background, Class, Effect, Group, Item, Race, Shelves, Subclass};
use rollwright_rules::words::{Edition, Id};
use rollwright_rules::{Character, Chip, Combatant, Serial, SpellCost, limits};

use super::grant::Grant;
use crate::builder;
use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::import::pattern;

/// The file's numbers for the 2024 Player's Handbook and the free rules.
const BOOKS: [u32; 2] = [145, 148];
const IMPROVEMENT: &str = "Ability Score Improvement";

fn name(record: Json<'_>) -> String {
    record.at("definition").text()
}

/// A name without what follows it in brackets.
fn bare(name: &str) -> &str {
    name.split(" (").next().unwrap_or_default()
}

/// That of its first class. A 2024 class of any book has a feature such as Core Bard Traits.
pub(in crate::import) fn edition(record: Json<'_>) -> Edition {
    let classes = record.at("classes").items();
    let is_revised =
        classes.min_by_key(|it| !it.at("isStartingClass").is_true()).is_some_and(|class| {
            let mut books =
                class.at("definition.sources").items().filter_map(|it| it.at("sourceId").whole());
            let core = format!("Core {} Traits", name(class));
            books.any(|book| BOOKS.contains(&book))
                || class.at("classFeatures").items().any(|feature| name(feature) == core)
        });
    if is_revised { Edition::Of2024 } else { Edition::Of2014 }
}

/// The name of the feat that gave a spell or a modifier.
pub(super) fn feat_behind(record: Json<'_>, given: Json<'_>) -> Option<String> {
    let id: u64 = given.at("componentId").whole()?;
    let mut feats = record.at("feats").items().take(limits::LIST);
    feats.find(|feat| feat.at("definition.id").whole() == Some(id)).map(name)
}

pub(super) fn is_of_boon(record: Json<'_>, grant: &Grant<'_>) -> bool {
    grant.from == "feat"
        && feat_behind(record, grant.record).is_some_and(|it| it.starts_with("Boon of"))
}

/// Fills in all that was picked, but for spells.
pub(super) fn choices(
    record: Json<'_>,
    grants: &[Grant<'_>],
    owner: &str,
    sheet: &mut Character,
    imported: &mut Imported<'_>,
) {
    let options = record.at("options").fields().flat_map(|(_, list)| list.items());
    let mut options: Vec<_> = options.take(limits::LIST).map(name).collect();
    let sizes = grants.iter().filter(|it| it.kind == "size");
    options.extend(sizes.map(|it| format!("{} Size", it.what)));
    let shelves = imported.shelves();
    let lineage = options.iter().find_map(|option| {
        let option = option.trim_end_matches(" Legacy").trim_end_matches(" Lineage");
        let race = shelves.get::<Race>(&Id::new(option))?;
        race.parent.as_ref()?.is_of(&sheet.race).then(|| race.name.clone())
    });
    sheet.race = lineage.unwrap_or_else(|| sheet.race.clone());
    let offered = offered(sheet, shelves);
    sheet.features = options.iter().filter_map(|it| picked(it, &offered, shelves)).collect();
    sheet.background = pattern::name(&name(record.at("background")));
    feats(record, sheet, shelves);

    let background = Id::new(&sheet.background);
    if !background.is_empty() && shelves.get::<Background>(&background).is_none() {
        let message = format!(
            "the library lacks the background {}, so it is kept by name, with its skills and its feat",
            sheet.background
        );
        imported.repair(owner, message);
    }
    for grant in grants.iter().filter(|it| it.kind == "weapon-mastery") {
        match mastered(&grant.what, imported.shelves()) {
            Some(weapon) if sheet.masteries.contains(&weapon) => {}
            Some(weapon) => sheet.masteries.push(weapon),
            None => imported.repair(
                owner,
                format!(
                    "the library lacks the weapon of the mastery {:.60}, so it is left out",
                    grant.what
                ),
            ),
        }
    }
}

/// The features that its species, classes and subclasses let it pick by name.
fn offered<'a>(sheet: &Character, shelves: Shelves<'a>) -> Vec<&'a Arc<Effect>> {
    let race = shelves.get::<Race>(&Id::new(&sheet.race));
    let parent = race.and_then(|it| shelves.get::<Race>(it.parent.as_ref()?));
    let classes = sheet.classes.iter().filter_map(|it| shelves.get::<Class>(&it.class));
    let subclasses =
        sheet.classes.iter().filter_map(|it| shelves.get::<Subclass>(it.subclass.as_ref()?));
    let features = (race.into_iter().chain(parent).flat_map(|it| &it.features))
        .chain(classes.flat_map(|it| &it.features))
        .chain(subclasses.flat_map(|it| &it.features));
    let ids = features.flat_map(|it| &it.choices).flat_map(|it| &it.features);
    ids.filter_map(|id| shelves.get(id)).collect()
}

/// The feature that an option stands for, such as Fire Affinity for Fire Damage.
fn picked(option: &str, offered: &[&Arc<Effect>], shelves: Shelves<'_>) -> Option<Id> {
    let option = bare(option);
    let spellings =
        [option, &format!("{option} Ancestry"), &option.replace(" Damage", " Affinity")]
            .map(Id::new);
    let named =
        offered.iter().copied().find(|it| spellings.iter().any(|id| id.is_of(bare(&it.name))));
    let of_group = || {
        let known = shelves.without_others().get::<Effect>(&spellings[0]);
        known.filter(|it| matches!(it.group, Group::Style | Group::Invocation | Group::Metamagic))
    };
    named.or_else(of_group).map(|it| Id::new(&it.name))
}

/// The file also keeps raises to scores, masteries and its own bookkeeping as feats.
fn feats(record: Json<'_>, sheet: &mut Character, shelves: Shelves<'_>) {
    let features = record.at("classes").items().flat_map(|class| class.at("classFeatures").items());
    let improving = features.filter(|it| name(*it).ends_with(IMPROVEMENT)).take(limits::LIST);
    let improving: Vec<u64> = improving.filter_map(|it| it.at("definition.id").whole()).collect();
    let mut points = 0;
    for feat in record.at("feats").items().take(100) {
        let is_traded = feat.at("componentId").whole().is_some_and(|it| improving.contains(&it));
        points += 2 * u8::from(is_traded);
        let mut tags = feat.at("definition.categories").items().map(|it| it.at("tagName").text());
        let is_hidden = tags.any(|tag| tag == "__INITIAL_ASI" || tag == "__DISGUISE_FEAT");
        let (name, id) = (name(feat), Id::new(&name(feat)));
        if is_hidden
            || id.is_empty()
            || name.contains(IMPROVEMENT)
            || name.contains("Weapon Mastery")
        {
            continue;
        }
        let id = shelves.get::<Effect>(&id).map_or(id, |known| Id::new(&known.name));
        sheet.traded.extend(is_traded.then(|| id.clone()));
        sheet.features.push(id);
    }
    sheet.features.sort();
    sheet.features.dedup();
    builder::take_scores_as_final(shelves, sheet);
    sheet.improvements = points.min(40);
}

/// The weapon of `sap-longsword` or `slow-crossbow-light`.
fn mastered(what: &str, shelves: Shelves<'_>) -> Option<Id> {
    let weapon = what.split_once('-').map_or(what, |it| it.1);
    let turned = weapon.rsplit('-').collect::<Vec<_>>().join("-");
    let known =
        [what, weapon, &turned].into_iter().filter_map(|it| shelves.get::<Item>(&Id::new(it)));
    known.filter(|item| item.weapon.is_some()).map(|item| Id::new(&item.name)).next()
}

/// Heroic Inspiration, and the free casts that are spent.
pub(super) fn state(record: Json<'_>, combatant: &mut Combatant, imported: &Imported<'_>) {
    let granted = record.at("spells").fields().flat_map(|(_, list)| list.items());
    for spell in granted.take(limits::LIST) {
        let id = Id::new(&name(spell));
        let pool = combatant.profile().spells.iter().find_map(|known| match &known.cost {
            SpellCost::Pool(pool, _) if id.is_of(&known.spell.name) => Some(pool.clone()),
            _ => None,
        });
        let used = spell.at("limitedUse.numberUsed").whole().filter(|used| *used > 0);
        combatant.spent.pools.extend(pool.zip(used));
    }
    let inspiration = imported.shelves().condition(&Id::new("inspiration"));
    if let Some(effect) = inspiration.filter(|_| record.at("inspiration").is_true()) {
        let serial = Serial(combatant.id.0 * 100 + 1000 + combatant.chips.len() as u64);
        combatant.chips.push(Chip::new(serial, "", Arc::clone(effect)));
    }
}
