//! What the player typed over the sheet: overrides, bonuses, proficiencies, speed and defenses.

use rollwright_rules::content::{
    Bonus, Clause, Effect, Formula, Guarded, Item, Modifier, Roll, Tag, When, Wield,
};
use rollwright_rules::words::{Ability, Check, Condition, Id, Skill, Word};
use rollwright_rules::{Character, Combatant, Inventory, limits};

use super::{File, ability, modifiers, numbered, own, proficiencies};
use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::import::pattern::{build, pattern};

/// By the file's numbers, which start at 2.
const SKILLS: [Skill; 18] = {
    use Skill::*;
    [
        Athletics,
        Acrobatics,
        SleightOfHand,
        Stealth,
        Arcana,
        History,
        Investigation,
        Nature,
        Religion,
        AnimalHandling,
        Insight,
        Medicine,
        Perception,
        Survival,
        Deception,
        Intimidation,
        Performance,
        Persuasion,
    ]
};

/// The file numbers resistances, then immunities and then vulnerabilities, each in this order.
const DEFENSES: [&str; 16] = [
    "bludgeoning",
    "piercing",
    "slashing",
    "lightning",
    "thunder",
    "poison",
    "cold",
    "radiant",
    "fire",
    "necrotic",
    "acid",
    "psychic",
    "bludgeoning-piercing-and-slashing-from-nonmagical-attacks",
    "bludgeoning-piercing-and-slashing-from-nonmagical-attacks-that-arent-silvered",
    "bludgeoning-piercing-and-slashing-from-nonmagical-attacks-that-arent-adamantine",
    "piercing-and-slashing-from-nonmagical-attacks-that-arent-adamantine",
];

/// One of `characterValues`.
#[derive(Clone, Copy)]
struct Typed<'a> {
    kind: u8,
    /// The skill, the save or the item that it is about.
    about: Json<'a>,
    value: Json<'a>,
}

impl Typed<'_> {
    fn number(self) -> Option<i32> {
        self.value.within(-1000, 1000)
    }

    fn skill(self) -> Option<Skill> {
        SKILLS.get(self.about.whole::<usize>()?.checked_sub(2)?).copied()
    }
}

fn all<'a>(file: &File<'a>) -> impl Iterator<Item = Typed<'a>> + use<'a> {
    let values = file.record.at("characterValues").items().take(limits::LIST);
    let values = values.filter(|it| it.at("value").is_true() || !it.at("value").text().is_empty());
    values.map(|it| Typed {
        kind: it.at("typeId").whole().unwrap_or(0),
        about: it.at("valueId"),
        value: it.at("value"),
    })
}

/// Proficiencies go on the sheet, and bonuses and defenses become one feature.
pub(super) fn feature(
    file: &File<'_>,
    bare: &Combatant,
    sheet: &mut Character,
    imported: &mut Imported<'_>,
) {
    let empty = build!(Effect { name: "Typed Adjustments".into() });
    let (mut effect, mut unread) = (empty.clone(), Vec::new());
    // What the library gives cannot be taken off the sheet, only made up for.
    let mut untrained = sheet.clone();
    (untrained.training.skills, untrained.training.saves) = Default::default();
    untrained.expertise = Default::default();
    let untrained = file.compile(&untrained, &bare.inventory, imported);
    for typed in all(file) {
        match adjustment(file, typed, &untrained, sheet, imported) {
            Some(modifiers) => effect.modifiers.extend(modifiers),
            None => unread.push(words(file, typed)),
        }
    }
    for custom in file.record.at("customDefenseAdjustments").items().take(limits::LIST) {
        match defense(custom) {
            Some(modifier) => effect.modifiers.push(modifier),
            None => unread.push(
                format!(
                    "the custom defense number {} {:.60}",
                    custom.at("adjustmentId").quoted(),
                    custom.at("source").text()
                )
                .trim_end()
                .to_owned(),
            ),
        }
    }
    own::keep_unread(&file.name, &mut effect, &unread, imported);
    if effect != empty {
        own::add(file, "D&D Beyond", None, effect, bare, sheet, imported);
    }
}

/// Gives nothing for a value that the table cannot apply.
fn adjustment(
    file: &File<'_>,
    typed: Typed<'_>,
    untrained: &Combatant,
    sheet: &mut Character,
    imported: &Imported<'_>,
) -> Option<Vec<Guarded<Modifier>>> {
    let skill = || Some((Roll::Check, Clause::Skill(typed.skill()?.into())));
    let save = || Some((Roll::Save, Clause::Ability(ability(typed.about)?.into())));
    let weapon = || {
        let item = imported.shelves().get::<Item>(&Id::new(&item_name(file, typed)?))?;
        item.weapon.as_ref().map(|_| When::from(Clause::Weapon(vec![Id::new(&item.name)])))
    };
    let bonus = |(roll, clause): (Roll, Clause), amount: Formula| {
        vec![Guarded {
            what: Modifier::Bonus(build!(Bonus { to: roll.into(), amount })),
            when: clause.into(),
        }]
    };
    // The levels are none, half, proficient and expertise.
    let level = |roll: (Roll, Clause), is_given: bool, has_expertise: bool| {
        let amount = match (typed.number()?, is_given) {
            (1, true) => "0 - prof",
            (2, true) => "prof / 2 - prof",
            (2, false) => "prof / 2",
            (4, _) if !has_expertise => "prof",
            (1..=4, _) => return Some(Vec::new()),
            _ => return None,
        };
        Some(bonus(roll, amount.parse().ok()?))
    };
    let on_weapon = |what| Some(vec![Guarded { what, when: weapon()? }]);
    match typed.kind {
        // These are overrides, or names, prices, weights and how a row is shown.
        1 | 4 | 23 | 38 => typed
            .number()
            .filter(|_| typed.kind < 5 || skill().or(save()).is_some())
            .map(|_| Vec::new()),
        8 | 16 | 18 | 19 | 22 => Some(Vec::new()),
        2 | 3 => Some(vec![Modifier::Ac(typed.number()?.into()).into()]),
        10 => on_weapon(Modifier::Damage(typed.number()?.into())),
        12 => on_weapon(Modifier::Bonus(build!(Bonus {
            to: Roll::Attack.into(),
            amount: typed.number()?.into()
        }))),
        20 => on_weapon(Modifier::AttackIs(Tag::Silvered.into())),
        21 => on_weapon(Modifier::AttackIs(Tag::Adamantine.into())),
        29 => on_weapon(Modifier::Wield(build!(Wield { ability: Some(Ability::Cha) }))),
        24 | 25 => Some(bonus(skill()?, typed.number()?.into())),
        39 | 40 => Some(bonus(save()?, typed.number()?.into())),
        26 => {
            let (skill_itself, rank) =
                (typed.skill()?, typed.number().filter(|it| (1..=4).contains(it))?);
            sheet.training.skills.remove(skill_itself);
            sheet.expertise.remove(skill_itself);
            sheet.training.skills.extend((rank >= 3).then_some(skill_itself));
            sheet.expertise.extend((rank == 4).then_some(skill_itself));
            level(skill()?, untrained.is_trained_in(skill_itself), true)
        }
        27 => {
            let (usual, picked) = (typed.skill()?.ability(), ability(typed.value)?);
            Some(bonus(skill()?, format!("{} - {}", picked.key(), usual.key()).parse().ok()?))
        }
        41 => {
            let (of, rank) =
                (ability(typed.about)?, typed.number().filter(|it| (1..=4).contains(it))?);
            sheet.training.saves.remove(of);
            sheet.training.saves.extend((rank >= 3).then_some(of));
            level(save()?, untrained.is_trained_in_save(of), false)
        }
        _ => None,
    }
}

fn item_name(file: &File<'_>, typed: Typed<'_>) -> Option<String> {
    let mut stacks = file.record.at("inventory").items().take(limits::LIST);
    let stack = stacks.find(|it| it.has("id") && it.at("id").text() == typed.about.text())?;
    Some(stack.at("definition").text())
}

fn words(file: &File<'_>, typed: Typed<'_>) -> String {
    let what = match typed.kind {
        5 => "passive Perception".to_owned(),
        6 => "passive Investigation".to_owned(),
        7 => "passive Insight".to_owned(),
        9 => "a note".to_owned(),
        10 => "a bonus to damage".to_owned(),
        12 => "a bonus to hit".to_owned(),
        13 => "an override to hit".to_owned(),
        14 => "a bonus to a DC".to_owned(),
        15 => "an override of a DC".to_owned(),
        28 => "pact weapon".to_owned(),
        other => format!("a value of type {other}"),
    };
    let about = item_name(file, typed).map(|name| format!(" for {name:.60}")).unwrap_or_default();
    let value = pattern!(r"\s+").replace_all(&typed.value.text(), " ").into_owned();
    format!("{what}{about} {value:.200}").trim_end().to_owned()
}

/// Type 1 is an immunity to a condition, and type 2 is about damage.
fn defense(custom: Json<'_>) -> Option<Guarded<Modifier>> {
    let id = custom.at("adjustmentId").or(custom.at("id"));
    if custom.at("type").whole() == Some(1) {
        return Some(Modifier::ImmuneTo(numbered(Condition::ALL, id)?.into()).into());
    }
    let kinds = ["resistance", "immunity", "vulnerability"];
    let (kind, what) = match id.whole::<usize>()? {
        id @ 1..=44 => (kinds[(id - 1) / 16], DEFENSES[(id - 1) % 16]),
        id @ 47..=49 => (kinds[id - 47], "force"),
        51 => (kinds[0], "ranged-attacks"),
        53 => (kinds[0], "all"),
        57 => (kinds[0], "damage-from-spells"),
        _ => return None,
    };
    modifiers::defense(kind, what)
}

/// A typed number there is final. Here gear and features add to a typed speed, skill or save, so
/// each is stored less what they add.
pub(super) fn overrides(
    file: &File<'_>,
    gear: &Inventory,
    sheet: &mut Character,
    imported: &Imported<'_>,
) {
    let of_kind = |kind| all(file).filter(move |it| it.kind == kind);
    let ac = |kind| of_kind(kind).find_map(Typed::number).map(|it| it.max(0));
    let walk = proficiencies::custom_walk(file);
    sheet.speed = walk.or(sheet.speed);
    sheet.skills.extend(of_kind(23).filter_map(|it| it.skill().zip(it.number())));
    sheet.saves.extend(of_kind(38).filter_map(|it| ability(it.about).zip(it.number())));
    let it = file.compile(sheet, gear, imported);
    let less = |typed: i32, total: i32| (2 * typed - total).clamp(-1000, 1000);
    // Type 4 stands only for the first two parts of an AC, which are armor and DEX.
    let adds = |name: &str| {
        let held = it.profile().features.iter().filter(|it| it.effect.name == name);
        held.flat_map(|it| &it.effect.modifiers).any(|it| matches!(it.what, Modifier::Ac(_)))
    };
    let parts =
        it.armor_class().parts.into_iter().skip(2).filter(|it| it.counts && adds(&it.label));
    let bonuses: i32 = parts.map(|it| it.value).sum();
    sheet.ac = ac(1).or(ac(4).map(|base| (base + bonuses).clamp(0, 1000)));
    if let Some(typed) = walk {
        sheet.speed = less(typed.into(), it.speed().total).try_into().ok().or(walk);
    }
    for (skill, bonus) in &mut sheet.skills {
        *bonus = less(*bonus, it.check(Check::Skill(*skill)).bonus.total);
    }
    for (save, bonus) in &mut sheet.saves {
        *bonus = less(*bonus, it.save(*save).bonus.total);
    }
}
