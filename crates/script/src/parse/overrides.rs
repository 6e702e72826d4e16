//! Changes by hand: `set`, `counter`, `note`, `damage` and `condition`.

use rollwright_rules::content::{Kind, Pool};
use rollwright_rules::dice::Dice;
use rollwright_rules::words::{Ability, DamageType, Id, Word};
use rollwright_rules::{Command, Edit, Lasts, Policy};

use super::Context;
use super::new_names::{NewNames, spelled};
use crate::words::{List, number, switch};
use crate::{Error, Words};

/// Scores and the maximum are set before current hit points, in whatever order they are written.
pub(super) fn set(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let it = context.one(words)?;
    let (who, context) = (it.id, &context.for_edition(it.edition()));
    let (mut edits, mut names) = (Vec::new(), NewNames::new(context, words.flag("new")));
    let classes = it.character().map_or(&[][..], |sheet| &sheet.classes);
    for said in words.option("subclass")?.unwrap_or_default().items() {
        edits.push(Edit::Subclass(names.subclass(said, classes)?.0));
    }
    for name in words.option("feats")?.unwrap_or_default().items() {
        edits.push(Edit::Feature(names.id(Kind::Feature, name)?, true));
    }
    for name in words.option("spells")?.unwrap_or_default().items() {
        edits.push(Edit::Spell(names.id(Kind::Spell, name)?, true));
    }
    edits.extend(
        words.option("tools")?.map(|list| tools(&list, &mut names)).transpose()?.map(Edit::Tools),
    );
    for &ability in Ability::ALL {
        edits.extend(words.number(ability.key())?.map(|score| Edit::Score(ability, score)));
    }
    edits.extend(words.number("rolled-hp")?.map(Edit::RolledHp));
    edits.extend(words.number("max-hp")?.map(Edit::MaxHp));
    edits.extend(words.number("hp")?.map(Edit::Hp));
    edits.extend(words.number("temp-hp")?.map(Edit::TempHp));
    edits.extend(words.number("hit-dice")?.map(Edit::HitDice));
    edits.extend(words.text("notes")?.map(Edit::Notes));
    edits.extend(words.number("base-ac")?.map(Edit::BaseAc));
    edits.extend(words.number("initiative")?.map(Edit::Initiative));
    edits.extend(words.option("skills")?.map(|list| list.read()).transpose()?.map(Edit::Skills));
    edits.extend(
        words.option("expertise")?.map(|list| list.read()).transpose()?.map(Edit::Expertise),
    );
    edits.extend(words.text("name")?.map(|name| Edit::Name(name.into())));
    edits.extend(words.value("side")?.map(Edit::Side));
    let masteries = words.option("masteries")?;
    edits.extend(
        masteries.map(|list| Edit::Masteries(list.items_but_none().map(Id::new).collect())),
    );
    let mut on = |key| words.option(key)?.map(|list| switch(key, &list.text())).transpose();
    edits.extend(on("hidden")?.map(Edit::Hidden));
    edits.extend(on("own-dice")?.map(Edit::OwnDice));
    edits.extend(on("calls")?.map(Edit::Calls));
    edits.extend(on("inspiration")?.map(Edit::Inspiration));
    edits.extend(on("death-saves")?.map(Edit::DeathSaves));
    // A total brings someone back by itself, and with no roll.
    let has_total = edits.iter().any(|edit| matches!(edit, Edit::Initiative(_)));
    edits.extend(on("away")?.filter(|away| *away || !has_total).map(Edit::Away));
    let mut each = |key, edit: &dyn Fn(Id) -> Edit| {
        edits.extend(words.option(key)?.unwrap_or_default().items().map(Id::new).map(edit));
        Ok::<_, Error>(())
    };
    each("lose", &|feature| Edit::Feature(feature, false))?;
    each("forget", &|spell| Edit::Spell(spell, false))?;
    each("prepare", &|spell| Edit::Prepared(spell, true))?;
    each("unprepare", &|spell| Edit::Prepared(spell, false))?;
    each("attune", &|item| Edit::Attuned(item, true))?;
    each("unattune", &|item| Edit::Attuned(item, false))?;
    for &policy in Policy::ALL {
        each(policy.key(), &|reaction| Edit::Policy(reaction, policy))?;
    }
    let under = |head: &'static str| move |key: &str| key.to_lowercase().starts_with(head);
    for (key, left) in words.options_where(under("slots.")) {
        let level = key.split_once('.').unwrap_or_default().1;
        edits.push(Edit::Slots(number("a slot's level", level)?, number(&key, &left.text())?));
    }
    for (key, left) in words.options_where(under("uses.")) {
        let pool = key.split_once('.').unwrap_or_default().1;
        edits.push(Edit::Uses(pool.into(), number(&key, &left.text())?));
    }
    for (key, class) in words.options_where(under("class.")) {
        let spell = key.split_once('.').unwrap_or_default().1;
        let class = Some(Id::new(&class.text())).filter(|it| it.as_str() != "auto");
        edits.push(Edit::SpellClass(spell.into(), class));
    }
    words.finish()?;
    if edits.is_empty() {
        return Err(Error::new("say what to set, as in hp=12"));
    }
    Ok(names.before(Command::Set { who, edits }, format!("Edit {}", it.name)))
}

pub(super) fn tools(list: &List, names: &mut NewNames<'_>) -> Result<Vec<Id>, Error> {
    list.items_but_none().map(|name| names.id(Kind::Item, name)).collect()
}

/// What the line leaves out stays as the counter has it.
pub(super) fn counter(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let (it, name) = (context.one(words)?, words.rest("a name")?);
    let (id, most) = (Id::new(&name), words.number::<u16>("max")?);
    let mut counter = match it.counters.iter().find(|held| id.is_of(&held.name)) {
        Some(held) => held.clone(),
        None if most.is_none() => return Err(Error::new("say how many it holds, as in max=3")),
        None => {
            let mut counter = Pool::default();
            counter.name = spelled(&name);
            counter
        }
    };
    counter.uses = most.map_or(counter.uses, |most| i32::from(most).into());
    counter.recovers = words.value("recovers")?.unwrap_or(counter.recovers);
    let edit = if most == Some(0) { Edit::NoCounter(id) } else { Edit::Counter(counter) };
    Ok(Command::Set { who: it.id, edits: vec![edit] })
}

/// An empty text takes the note away.
pub(super) fn note(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let who = context.one(words)?.id;
    let is_blank =
        words.plain_count() == 1 && words.peek().is_some_and(|word| word.text().trim().is_empty());
    let text = if is_blank {
        words.take().map(|_| String::new()).unwrap_or_default()
    } else {
        words.rest("a text")?
    };
    Ok(Command::Set { who, edits: vec![Edit::GmNote(text)] })
}

pub(super) fn damage(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let who = context.many(words)?;
    let (critical, magical, half) = (words.flag("crit"), words.flag("magical"), words.flag("half"));
    let kind = words.last::<DamageType>();
    let said = words.rest("an amount")?;
    let amount = said.parse::<Dice>().map_err(|error| match said.rsplit_once(' ') {
        Some((dice, word))
            if dice.parse::<Dice>().is_ok() && word.starts_with(char::is_alphabetic) =>
        {
            DamageType::read(word).err().map_or(error.into(), Error::from)
        }
        _ => error.into(),
    })?;
    Ok(match half {
        true => Command::HalfDamage { who, amount, kind, critical, magical },
        false => Command::Damage { who, amount, kind, critical, magical },
    })
}

pub(super) fn condition(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let who = context.many(words)?;
    let (quoted, said) =
        (words.peek().is_some_and(|word| word.is_quoted()), words.rest("a condition")?);
    // The sign of "-2 to hit" is part of the name, unless there is a chip "2 to hit" to remove.
    let is_held = |name: &str| {
        let holders = who.iter().filter_map(|id| context.table.combatant(*id));
        holders.flat_map(|holder| &holder.chips).any(|chip| chip.name == name)
    };
    let is_number = |name: &str| name.starts_with(|letter: char| letter.is_ascii_digit());
    let signed = |signs: &[char]| {
        said.strip_prefix(signs).filter(|name| !quoted || !is_number(name) || is_held(name))
    };
    Ok(match signed(&['-', '−', '–']) {
        Some(name) => Command::RemoveChip { who, name: name.trim().into(), chip: None },
        None => {
            let name = signed(&['+']).unwrap_or(&said).trim().into();
            match super::ruling::lasts(words, context)? {
                None => Command::AddChip { who, name, rounds: None },
                Some(Lasts::Rounds(rounds)) => Command::AddChip { who, name, rounds: Some(rounds) },
                Some(lasts) => Command::AddChipUntil { who, name, lasts },
            }
        }
    })
}
