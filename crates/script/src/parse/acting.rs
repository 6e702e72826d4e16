//! What a combatant does: attacks, spells, features and rolls.

use rollwright_rules::content::{Formula, Item, Kind, Tag};
use rollwright_rules::dice::Dice;
use rollwright_rules::words::{Check, Id, Mode};
use rollwright_rules::{Combatant, CombatantId, Command, Options};

use super::Context;
use crate::{Error, Words};

type Read = Result<Command, Error>;

pub(super) fn attack(words: &mut Words, context: &Context<'_>) -> Read {
    let attackers = words.list("a combatant")?;
    let Ok(who) = context.single(&attackers) else {
        let (who, targets) = (context.several(&attackers)?, context.many(words)?);
        let weapon = words.word("a weapon")?.into();
        return Ok(Command::MobAttack { who, targets, weapon, options: options(words, context)? });
    };
    let target = context.one(words)?.id;
    let options = options(words, context)?;
    let weapon = words.take().map(|word| word.text()).unwrap_or_default().into();
    Ok(Command::Attack { who: who.id, target, weapon, options })
}

pub(super) fn cast(words: &mut Words, context: &Context<'_>) -> Read {
    let (caster, spell) = (context.one(words)?, Id::new(&words.word("a spell")?));
    let (who, (targets, options)) = (caster.id, aimed(words, context)?);
    // The engine refuses it too, but it suggests only by spelling.
    if caster.profile().spells.iter().all(|known| known.id != spell) {
        context.for_edition(caster.edition()).id(Kind::Spell, spell.as_str())?;
    }
    Ok(Command::Cast { who, spell, targets, options })
}

pub(super) fn use_(words: &mut Words, context: &Context<'_>) -> Read {
    let (who, action) = (context.one(words)?.id, words.word("a feature")?.into());
    let (targets, options) = aimed(words, context)?;
    Ok(Command::Use { who, action, targets, options })
}

pub(super) fn drink(words: &mut Words, context: &Context<'_>) -> Read {
    let (who, item) = (context.one(words)?.id, words.word("an item")?.into());
    let to = context.option(words, "to")?;
    Ok(Command::Drink { who, item, to, options: options(words, context)? })
}

pub(super) fn save(words: &mut Words, context: &Context<'_>) -> Read {
    let (who, ability) = (context.many(words)?, words.word("an ability")?.parse()?);
    Ok(Command::Save { who, ability, dc: words.number("dc")?, options: options(words, context)? })
}

pub(super) fn check(words: &mut Words, context: &Context<'_>) -> Read {
    let who = context.many(words)?;
    let said = words.word("a skill, an ability or a tool")?;
    let (check, tool) = match said.parse() {
        Ok(check) => (check, None),
        Err(unknown) => {
            let tool = context.find::<Item>(&said).map_err(|_| unknown)?;
            let lacking =
                || Error::new(format!("say which ability {} takes, as in ability=dex", tool.name));
            (
                Check::Ability(words.value("ability")?.or(tool.tool).ok_or_else(lacking)?),
                Some(tool.name.clone()),
            )
        }
    };
    let (dc, mut options) = (words.number("dc")?, options(words, context)?);
    options.tool = tool;
    Ok(Command::Check { who, check, dc, options })
}

pub(super) fn death_save(words: &mut Words, context: &Context<'_>) -> Read {
    Ok(Command::DeathSave { who: context.one(words)?.id, options: options(words, context)? })
}

pub(super) fn roll(words: &mut Words, context: &Context<'_>) -> Read {
    let who = context.option(words, "by")?;
    let mode = mode(words)?.filter(|mode| *mode != Mode::Normal);
    let mut dice: Dice = words.rest("the dice")?.parse()?;
    if let Some(mode) = mode {
        dice = dice.with_mode(mode).ok_or(Error::new("`adv` and `dis` need a single d20"))?;
    }
    Ok(Command::Roll { who, dice })
}

/// A word after the spell is a list of targets, unless it is a flag that is nobody's name.
fn aimed(words: &mut Words, context: &Context<'_>) -> Result<(Vec<CombatantId>, Options), Error> {
    let options = options(words, context)?;
    let targets = words.take().map(|list| context.several(&list));
    Ok((targets.transpose()?.unwrap_or_default(), options))
}

fn mode(words: &mut Words) -> Result<Option<Mode>, Error> {
    let modes = [("adv", Mode::Advantage), ("dis", Mode::Disadvantage), ("normal", Mode::Normal)];
    let mut given = modes.into_iter().filter(|(flag, _)| words.flag(flag));
    match (given.next(), given.next()) {
        (first, None) => Ok(first.map(|(_, mode)| mode)),
        _ => Err(Error::new("give only one of adv, dis and normal")),
    }
}

/// Reads words that are nothing but the options of an attack, a cast or a roll.
pub fn parse_options(mut words: Words, context: &Context<'_>) -> Result<Options, Error> {
    let options = options(&mut words, context)?;
    words.finish().map(|()| options)
}

pub(super) fn options(words: &mut Words, context: &Context<'_>) -> Result<Options, Error> {
    let mut options = Options::default();
    options.mode = mode(words)?;
    options.near = match (words.flag("near"), words.flag("far")) {
        (true, true) => return Err(Error::new("give only one of near and far")),
        (near, far) => (near || far).then_some(near),
    };
    options.two_handed = words.flag("two-handed");
    options.off_hand = words.flag("off-hand");
    options.thrown = words.flag("thrown");
    options.long = words.flag("long");
    options.reaction = words.flag("reaction");
    options.free = words.flag("free");
    options.anyway = words.flag("anyway");
    options.ritual = words.flag("ritual");
    options.ignore_armor = words.flag("ignore-armor");
    options.ignore_components = words.flag("ignore-components");
    options.cover = words.value("cover")?;
    options.level = words.number("level")?;
    options.amount = words.number("amount")?;
    options.bonus = words.number("bonus")?;
    options.dc = words.number("dc")?;
    options.plus = formula(words, "plus")?;
    options.extra = formula(words, "extra")?;
    options.magical = words.flag("magical");
    options.group = words.flag("group");
    options.cleave = words.flag("cleave");
    options.summon = words.text("summon")?.map(Into::into);
    options.choice = words.text("choice")?.map(Into::into);
    options.weapon = words.text("weapon")?.map(Into::into);
    options.ticks = ticks(words, context);
    Ok(options)
}

fn formula(words: &mut Words, key: &str) -> Result<Formula, Error> {
    let Some(text) = words.text(key)? else { return Ok(Formula::default()) };
    match text.trim().trim_start_matches('+').replace('−', "-").parse::<Formula>() {
        Ok(formula) if formula.is_empty() => {
            Err(Error::new(format!("`{key}=` needs a number or dice")))
        }
        read => read.map_err(|why| Error::new(format!("{key}: {why}"))),
    }
}

/// Content names its own ticks, so any that a standard feature declares or that someone at the
/// table has is a flag. As `tick=`, one needs no owner.
fn ticks(words: &mut Words, context: &Context<'_>) -> Vec<Id> {
    let mut ticks: Vec<Id> = words
        .options_where(|key| key.eq_ignore_ascii_case("tick"))
        .iter()
        .flat_map(|(_, list)| list.items().map(Id::new))
        .collect();
    if words.may_hold_a_flag() {
        let own = |it: &Combatant| {
            [Tag::Attack, Tag::Spell, Tag::Save, Tag::Check].map(|kind| it.ticks(kind))
        };
        let mut known: std::collections::BTreeSet<Id> = context
            .shelves
            .standard_actions()
            .flat_map(|it| &it.ticks)
            .map(|it| it.name.clone())
            .collect();
        known.extend(context.seen().filter(|it| context.knows(it)).flat_map(own).flatten());
        ticks.extend(known.into_iter().filter(|tick| words.flag(tick.as_str())));
    }
    ticks
}
