//! A control and its form's fields, as a request.

use std::sync::Arc;

use rollwright_rules::content::Creature;
use rollwright_rules::words::{Coins, Edition, Id, Mode, Name, Side, Span};
use rollwright_rules::{
    Answer, CombatantId, Command, Edit, FightStart, Holder, Input, Options, Request, limits,
};

use super::form::{Form, SHARE};
use super::{Control, Verb, armor, keeping, ruling, shares};
use crate::pages::Visit;
use crate::pages::reply::{FormReply, Read, mistake};

pub(super) fn read(visit: &Visit, control: Control, mut form: Form) -> Read<Request> {
    let mut request = Request::from(Input::Undo);
    (request.faces, request.faces_of) = (form.faces()?, form.faces_by_roller()?);
    (request.secret, request.guided) = (form.flag("secret"), true);
    let options = |form: Form| visit.reading(|context| form.options(context));
    request.input = match control {
        Control::Act { verb, who, with, asks } => {
            let (ticked, counts) = (form.combatants("target")?, form.by_combatant(SHARE)?);
            if !form.is_ticked("nobody") && asks && ticked.is_empty() && counts.is_empty() {
                let label = format!("{} with no target", verb.label());
                return Err(FormReply::error("nobody is ticked.").unless(&label, "nobody").into());
            }
            request.called = form.called()?;
            if verb == Verb::Attack {
                // A face too many is not for the target's concentration.
                request.faces_of.push((who, std::mem::take(&mut request.faces)));
            }
            let split = shares::Split::read(&mut form)?;
            let options = options(form)?;
            let command = |targets| verb.command(who, &with, targets, options.clone());
            let targets = shares::deal(visit, &command(Vec::new()), ticked, &counts)?;
            Input::Command(split.apply(visit, command(targets))?)
        }
        Control::Pick(who) => {
            for name in form.all("pick") {
                let level = form.number(&format!("level-{name}"))?;
                request.picked.push((name.into(), level));
            }
            Input::Answer { who: Some(who), answer: Answer::Picked }
        }
        Control::Answer(who) => {
            request.called = form.called()?;
            let answer = match form.number("bonus")? {
                Some(bonus) => Answer::Bonus(bonus),
                None if !request.called.is_empty() => Answer::Called,
                None if !request.faces.is_empty() => Answer::Faces,
                None => return Err(mistake("type the result first")),
            };
            Input::Answer { who, answer }
        }
        Control::Amend(amendment) => Input::Command(ruling::amendment(visit, amendment, form)?),
        control => {
            let mut input = input(visit, control, &mut form)?;
            if let Input::Command(Command::MobAttack { who, .. }) = &input {
                // No face is for a target's concentration in between.
                request.rollers = Some(who.clone());
            }
            request.called = form.called()?;
            take_options(&mut input, options(form)?)?;
            input
        }
    };
    Ok(request)
}

fn input(visit: &Visit, control: Control, form: &mut Form) -> Read<Input> {
    let (options, who) = (Options::default(), form.combatants("who")?);
    let amount = |form: &mut Form| form.needed("amount", "an amount");
    Ok(Input::Command(match control {
        Control::Whole(input) => return Ok(input),
        Control::Act { .. } | Control::Answer(_) | Control::Pick(_) | Control::Amend(_) => {
            return Err(mistake("this page is out of date; load it again"));
        }
        Control::Improvise => ruling::improvised(who, form)?,
        Control::Concentrate(who) => {
            let name = form.needed::<String>("name", "what it is")?.into();
            Command::Concentrate { who, name, rounds: form.number("rounds")? }
        }
        Control::MobAttack(weapon) => {
            let targets = form.combatants("target")?;
            match (who.is_empty(), targets.is_empty()) {
                (true, _) => return Err(mistake("tick who attacks")),
                (_, true) => return Err(mistake("tick at least one target")),
                _ => Command::MobAttack { who, targets, weapon, options },
            }
        }
        Control::Move => {
            let (after, before) =
                (form.combatants("after")?.pop(), form.combatants("before")?.pop());
            let other = after.or(before).ok_or_else(|| mistake("pick a place in the order"))?;
            Command::Order { who, other, after: after.is_some() }
        }
        Control::Save(ability) => Command::Save { who, ability, dc: form.number("dc")?, options },
        Control::Check(check) => Command::Check { who, check, dc: form.number("dc")?, options },
        Control::Roll => Command::Roll { who: None, dice: form.needed("dice", "the dice")? },
        Control::Damage => {
            let (amount, kind) = (amount(form)?, form.value("kind")?);
            let (critical, magical) = (false, form.is_ticked("magical"));
            match form.is_ticked("half") {
                true => Command::HalfDamage { who, amount, kind, critical, magical },
                false => Command::Damage { who, amount, kind, critical, magical },
            }
        }
        Control::Heal | Control::TempHp => {
            // What only damage takes stands in the same form.
            let (amount, _) = (amount(form)?, ["kind", "magical"].map(|name| form.take(name)));
            if form.is_ticked("half") {
                return Err(mistake("only damage can be halved; untick Half"));
            }
            match control {
                Control::Heal => Command::Heal { who, amount },
                _ => Command::TempHp { who, amount },
            }
        }
        Control::AddChip => chips(&who, form)?,
        Control::Remove => Command::Remove(who),
        Control::Set(who) => Command::Set { who, edits: edits(visit, who, form)? },
        Control::Uses(who, pool) => {
            let left = form.number("left")?.ok_or_else(|| mistake("type how many are left"))?;
            Command::Set { who, edits: vec![Edit::Uses(pool, left)] }
        }
        Control::Masteries(who) => {
            let weapons = form.all("weapon").into_iter().map(Id::from).collect();
            Command::Set { who, edits: vec![Edit::Masteries(weapons)] }
        }
        Control::Give => {
            let who = *who.first().ok_or_else(|| mistake("pick who gets it"))?;
            keeping::give(visit, Holder::Combatant(who), form)?
        }
        Control::GiveTo(to) => keeping::give(visit, to, form)?,
        Control::Pass(from, item) => Command::Pass {
            from,
            to: keeping::receiver(form)?,
            item,
            count: form.number("count")?.unwrap_or(1),
        },
        Control::Gain(holder) | Control::Pay(holder) => {
            // Whom coins could be handed to stands in the same form.
            let (coins, none, _) = (keeping::coins(form)?, Coins::default(), form.take("to"));
            let (gained, paid) =
                if matches!(control, Control::Gain(_)) { (coins, none) } else { (none, coins) };
            Command::Coins { holder, gained, paid }
        }
        Control::PassCoins(from) => {
            Command::PassCoins { from, coins: keeping::coins(form)?, to: keeping::receiver(form)? }
        }
        Control::Counter(who) => Command::Set { who, edits: vec![keeping::counter(form)?] },
        Control::Notes(who) => Command::Set { who, edits: vec![Edit::Notes(keeping::text(form))] },
        Control::ToolCheck(who) => keeping::tool_check(visit, who, form)?,
        Control::Add => add(visit, form)?,
        Control::Creature => creature(form)?,
        Control::StartFight => start_fight(visit, form)?,
        Control::ShortRest => Command::ShortRestAsNeeded { hit_dice: form.by_combatant("")? },
        Control::Wait => {
            let rounds = form.needed::<Span>("span", "a length of time")?.rounds();
            let rounds = rounds.filter(|rounds| (1..=limits::WAIT).contains(rounds));
            Command::Wait(rounds.ok_or_else(|| mistake("wait from one round to 100 years"))?)
        }
        Control::Example => rollwright_library::example_for(visit.shelves()),
        Control::AwardXp => {
            Command::AwardXp(form.number("xp")?.ok_or_else(|| mistake("type the XP first"))?)
        }
    }))
}

/// Gives a command what the dice tray and an override add.
fn take_options(input: &mut Input, given: Options) -> Read<()> {
    let mode = given.mode.filter(|mode| *mode != Mode::Normal);
    let no_d20 = || mistake("advantage and disadvantage need a single d20; set the tray to Auto");
    if let Input::Command(command) = input
        && let Some(options) = command.options_mut()
    {
        let tool = options.tool.take();
        *options = given;
        options.tool = tool;
        return Ok(());
    }
    match (input, mode) {
        (Input::Command(Command::Roll { dice, .. }), Some(mode)) => {
            *dice = dice.clone().with_mode(mode).ok_or_else(no_d20)?;
        }
        (_, Some(_)) => return Err(no_d20()),
        (_, None) => {}
    }
    Ok(())
}

/// A name may be typed and a condition's button pressed as well.
fn chips(who: &[CombatantId], form: &mut Form) -> Read<Command> {
    let lasts = form.lasts()?;
    let add = |name: String| match (who.to_vec(), name.into()) {
        (who, name) if let Some(lasts) = lasts => Command::AddChipUntil { who, name, lasts },
        (who, name) => Command::AddChip { who, name, rounds: None },
    };
    let mut commands: Vec<_> = form.all("name").into_iter().map(add).collect();
    match commands.len() {
        0 => Err(mistake("type a name, or pick a condition")),
        1 => Ok(commands.remove(0)),
        _ => Ok(Command::Batch { label: "Add conditions".into(), commands }),
    }
}

/// The maximum is set before the hit points that it limits.
fn edits(visit: &Visit, who: CombatantId, form: &mut Form) -> Read<Vec<Edit>> {
    let edits = [
        form.number("ac")?.map(|ac| armor::edit_for(visit, who, ac)).transpose()?,
        form.number("max-hp")?.map(Edit::MaxHp),
        form.number("hp")?.map(Edit::Hp),
        form.number("temp-hp")?.map(Edit::TempHp),
        form.number("initiative")?.map(Edit::Initiative),
        form.take("name").map(|name| Edit::Name(name.into())),
    ];
    let edits: Vec<_> = edits.into_iter().flatten().collect();
    if edits.is_empty() { Err(mistake("type what to set first")) } else { Ok(edits) }
}

fn add(visit: &Visit, form: &mut Form) -> Read<Command> {
    let said: String = form.needed("creature", "a creature")?;
    let own = visit.table().edition();
    let read = |said: &str, edition: Edition| {
        let band = rollwright_script::parse_band(said, &visit.view.context().for_edition(edition));
        band.map(|band| (band, edition))
    };
    // A suggestion from another edition reads `Ogre (2024)`.
    let marked = said.strip_suffix(')').and_then(|said| said.rsplit_once(" ("));
    let marked = marked.and_then(|(name, edition)| Some((name, edition.parse().ok()?)));
    let plain = read(&said, form.value("edition")?.unwrap_or(own));
    let found = plain.or_else(|why| marked.map_or(Err(why), |(name, edition)| read(name, edition)));
    let (mut band, edition) = found.map_err(mistake)?;
    band.edition = (edition != own).then_some(edition);
    band.count = form.number("count")?.unwrap_or(band.count);
    band.name = form.take("name").map(Name::from);
    band.side = form.value("side")?.unwrap_or(Side::Foes);
    (band.hidden, band.rolled_hp) = (form.is_ticked("hidden"), form.is_ticked("rolled-hp"));
    Ok(Command::Add(band))
}

fn creature(form: &mut Form) -> Read<Command> {
    let mut creature = Creature::named(form.needed::<String>("name", "a name")?);
    creature.hp = form.number("hp")?.unwrap_or(creature.hp);
    creature.ac = form.number("ac")?.unwrap_or(creature.ac);
    creature.scores = None;
    let side = form.value("side")?.unwrap_or(Side::Foes);
    Ok(Command::Creature { creature: Arc::new(creature), side, hidden: false })
}

fn start_fight(visit: &Visit, form: &mut Form) -> Read<Command> {
    let (mut start, side) = (FightStart::default(), form.value::<Side>("surprised-side")?);
    start.surprised = form.combatants("surprised")?;
    start.surprised.extend(visit.combatants().filter(|it| Some(it.side) == side).map(|it| it.id));
    (start.sneaking, start.grouped) = (form.value("sneaking")?, form.is_ticked("grouped"));
    start.totals = form.by_combatant("")?;
    Ok(Command::StartFight(start))
}
