//! Lines that bring someone to the table.

use std::sync::Arc;

use rollwright_library::builder;
use rollwright_rules::content::{Band, Casting, Creature, Kind, Routine};
use rollwright_rules::words::{
    Ability, Condition, DamageType, Id, Name, Scores, Side, Unknown, Word,
};
use rollwright_rules::{Character, ClassLevel, Command, Inventory};

use super::Context;
use super::new_names::NewNames;
use super::overrides::tools;
use crate::words::number;
use crate::{Error, Words};

pub(super) fn character(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let name: Name = words.word("a name")?.into();
    let mut sheet = Character::default();
    let context = &in_edition(words, context)?;
    let mut names = NewNames::new(context, words.flag("new"));
    sheet.edition = context.shelves.stated_edition();
    let classes = words.take().unwrap_or_default();
    sheet.classes = classes.items().map(|it| class_level(it, context)).collect::<Result<_, _>>()?;
    if sheet.classes.is_empty() {
        sheet.level = words.number("level")?.unwrap_or(1);
    }
    let race = race(words)?;
    names.race(&race)?;
    let known = context.shelves.entry(Kind::Race, &Id::new(&race));
    sheet.race = known.map_or(race.into(), |it| it.name().clone());
    if let Some(background) = words.option("background")? {
        let id = names.id(Kind::Background, &background.text())?;
        sheet.background = id.title();
    }
    sheet.masteries = context.ids(Kind::Item, words.option("masteries")?)?;
    for name in words.option("subclass")?.unwrap_or_default().items() {
        let (subclass, class) = names.subclass(name, &sheet.classes)?;
        let taken = sheet.classes.iter_mut().find(|taken| taken.class == class);
        let lacking = || Error::new(format!("{} is a subclass of {class}", subclass.title()));
        taken.ok_or_else(lacking)?.subclass = Some(subclass.clone());
    }
    sheet.scores = scores(words)?;
    sheet.max_hp = words.number("hp")?;
    sheet.ac = words.number("ac")?;
    sheet.speed = words.number("speed")?;
    sheet.training.saves = words.words("saves")?;
    sheet.training.skills = words.words("skills")?;
    sheet.expertise = words.words("expertise")?;
    sheet.training.tools = tools(&words.option("tools")?.unwrap_or_default(), &mut names)?;
    for key in ["feats", "style"] {
        for name in words.option(key)?.unwrap_or_default().items() {
            sheet.features.push(names.id(Kind::Feature, name)?);
        }
    }
    for said in words.option("spells")?.unwrap_or_default().items() {
        let split = said.rsplit_once(':').filter(|_| context.id(Kind::Spell, said).is_err());
        let spell = names.id(Kind::Spell, split.map_or(said, |(spell, _)| spell))?;
        sheet.spell_classes.extend(split.map(|(_, giver)| (spell.clone(), Id::new(giver))));
        sheet.spells.push(spell);
    }
    // The scores on the line are final, so no improvement is left to take.
    builder::take_scores_as_final(context.shelves, &mut sheet);
    if let Some(rolled) = words.number("rolled-hp")? {
        if sheet.max_hp.is_some() {
            return Err(Error::new("give only one of hp= and rolled-hp="));
        }
        sheet.set_rolled_max_hp(context.shelves, rolled);
    }
    let label = format!("Add {name}");
    Ok(names.before(
        Command::Character { name, sheet: Arc::new(sheet), inventory: Inventory::default() },
        label,
    ))
}

pub(super) fn build(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let context = &in_edition(words, context)?;
    let (name, taken) = (words.word("a name")?, class_level(&words.word("a class")?, context)?);
    let (race, background) =
        (race(words)?.into(), words.option("background")?.map(|it| Id::new(&it.text())));
    let built =
        builder::build_with(context.shelves, &taken.class, taken.level, &race, background.as_ref());
    Ok(built.map_err(Error::new)?.seat(name))
}

/// The context with the library of the line's `edition=`.
fn in_edition<'a>(words: &mut Words, context: &Context<'a>) -> Result<Context<'a>, Error> {
    Ok(context.for_edition(words.value("edition")?.unwrap_or(context.table.edition())))
}

fn race(words: &mut Words) -> Result<String, Error> {
    match (words.option("race")?, words.option("species")?) {
        (Some(_), Some(_)) => Err(Error::new("give only one of race= and species=")),
        (race, species) => Ok(race.or(species).map_or("Human".to_owned(), |it| it.text())),
    }
}

pub(super) fn creature(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let mut creature = Creature::named(words.word("a name")?);
    let context = &in_edition(words, context)?;
    creature.edition = context.shelves.stated_edition();
    creature.ac = words.number("ac")?.unwrap_or(creature.ac);
    creature.hp = words.number("hp")?.unwrap_or(creature.hp);
    creature.speed = words.number("speed")?;
    creature.scores = if words.flag("bare") { None } else { Some(scores(words)?) };
    let cr = words.value("cr")?;
    (creature.cr, creature.unrated) = (cr.unwrap_or_default(), cr.is_none());
    creature.kind = match words.words::<_, Vec<_>>("type")?[..] {
        [_, _, ..] => return Err(Error::new("a creature has only one type")),
        ref kind => kind.first().copied(),
    };
    creature.training.saves = words.words("saves")?;
    creature.training.skills = words.words("skills")?;
    creature.resist = words.words("resist")?;
    creature.vulnerable = words.words("vulnerable")?;
    for name in words.option("immune")?.unwrap_or_default().items() {
        match (DamageType::read(name), Condition::read(name)) {
            (Ok(kind), _) => creature.immune |= kind,
            (_, Ok(condition)) => creature.immune_to |= condition,
            _ => {
                let kinds = DamageType::ALL.iter().map(|it| it.key());
                let known = kinds.chain(Condition::ALL.iter().map(|it| it.key()));
                return Err(Unknown::among("damage type or condition", name, known).into());
            }
        }
    }
    if let Some(count) = words.number::<u8>("multiattack")? {
        if !(1..=Routine::MOST).contains(&count) {
            return Err(Error::new(format!("multiattack is from 1 to {}", Routine::MOST)));
        }
        creature.multiattack.push(Routine::any(count));
    }
    let mut casting = Casting::default();
    casting.spells = context.ids(Kind::Spell, words.option("spells")?)?;
    match words.option("caster")? {
        Some(caster) => {
            let taken = class_level(&caster.text(), context)?;
            (casting.class, casting.level) = (Some(taken.class), taken.level);
            creature.casting.push(casting);
        }
        None if casting.spells.is_empty() => {}
        None => return Err(Error::new("spells need a caster, as in caster=wizard:5")),
    }
    let side = words.value("side")?.unwrap_or(Side::Foes);
    Ok(Command::Creature { creature: Arc::new(creature), side, hidden: words.flag("hidden") })
}

pub(super) fn add(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let (rolled_hp, hidden) = (words.flag("rolled-hp"), words.flag("hidden"));
    let edition = words.value("edition")?;
    let context = &context.for_edition(edition.unwrap_or(context.table.edition()));
    let mut band = parse_band(&words.rest("a creature")?, context)?;
    band.edition = edition;
    (band.rolled_hp, band.hidden) = (rolled_hp, hidden);
    band.count = words.number("count")?.unwrap_or(band.count);
    band.name = words.option("as")?.map(|name| name.text().into());
    band.side = words.value("side")?.unwrap_or(Side::Foes);
    Ok(Command::Add(band))
}

/// Reads some creatures of the library as people say them: `ogre`, `4 goblins`. A creature's
/// whole name is never split.
pub fn parse_band(said: &str, context: &Context<'_>) -> Result<Band, Error> {
    let counted = said.split_once(' ').and_then(|(count, name)| {
        let is_one = ["a", "an", "one", "the"].iter().any(|it| it.eq_ignore_ascii_case(count));
        Some((if is_one { 1 } else { count.parse().ok()? }, name))
    });
    let counted = counted.filter(|_| context.id(Kind::Creature, said).is_err());
    let (count, name) = counted.unwrap_or((1, said));
    let singulars = [("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man")].map(
        |(plural, ending)| Some(Id::new(name).as_str().strip_suffix(plural)?.to_owned() + ending),
    );
    let creature = context.id(Kind::Creature, name).or_else(|unknown| {
        singulars
            .iter()
            .flatten()
            .find_map(|name| context.id(Kind::Creature, name).ok())
            .ok_or(unknown)
    })?;
    Ok(Band::new(creature, count))
}

fn class_level(text: &str, context: &Context<'_>) -> Result<ClassLevel, Error> {
    let (class, level) = (text.rsplit_once(':'))
        .filter(|_| text.ends_with(char::is_numeric) || context.id(Kind::Class, text).is_err())
        .unwrap_or((text, "1"));
    Ok(ClassLevel::new(context.id(Kind::Class, class)?, number("a level", level)?))
}

fn scores(words: &mut Words) -> Result<Scores, Error> {
    let mut scores = Scores::default();
    for &ability in Ability::ALL {
        scores[ability] = words.number(ability.key())?.unwrap_or(scores[ability]);
    }
    Ok(scores)
}
