//! What a seat may do. Anything that is not listed here is the GM's.

use rollwright_rules::{CombatantId, Command, Edit, Input, Options, Override, Refusal, Request};

use super::{Denial, Role, Seat, View, keeping};

pub(super) const WATCHES: Denial = Denial::Forbidden("a spectator only watches");
pub(super) const NOT_YOURS: Denial = Denial::Forbidden("that is not one of your characters");

/// The first words of the lines that [`permit`] may let through.
pub(super) const PLAYERS_VERBS: [&str; 19] = [
    "attack",
    "cast",
    "use",
    "drink",
    "save",
    "check",
    "roll",
    "deathsave",
    "concentrate",
    "drop",
    "answer",
    "odds",
    "show",
    "equip",
    "unequip",
    "hitdice",
    "next",
    "order",
    "set",
];

/// The request as this seat may make it.
pub(super) fn authorize(seat: &Seat, view: &View, mut request: Request) -> Result<Request, Denial> {
    match seat.role {
        Role::Gm => return Ok(request),
        Role::Spectator => return Err(WATCHES),
        Role::Player(_) if request.secret => {
            return Err(Denial::Forbidden("only the GM rolls in secret"));
        }
        Role::Player(_) => {}
    }
    match &mut request.input {
        Input::Command(command) => permit(seat, view, command)?,
        Input::Answer { who, .. } => {
            let mut own =
                view.questions.iter().filter_map(|(it, _)| it.who.as_ref().map(|who| who.id));
            let first = own.find(|id| who.is_none_or(|who| who == *id));
            if who.is_none() && own.any(|id| Some(id) != first) {
                return Err(Denial::Mistake("several questions are open; say who answers".into()));
            }
            *who = Some(first.ok_or(Denial::Forbidden("no such question is open for you"))?);
        }
        // The writer knows whose the last command was.
        Input::Undo if view.players_keep_sheets() => {}
        _ => return Err(Denial::GM_ONLY),
    }
    let everyone = || view.table.combatants().iter().map(|it| it.id).collect();
    request.rollers.get_or_insert_with(everyone).retain(|id| view.viewer.controls(*id));
    Ok(request)
}

/// Checks a player's command, and takes out of it what is the GM's by default.
pub(super) fn permit(seat: &Seat, view: &View, command: &mut Command) -> Result<(), Denial> {
    let table = &view.table;
    let own = |who: &CombatantId| view.viewer.controls(*who).then_some(()).ok_or(NOT_YOURS);
    let act = |who: &[CombatantId], targets: &[CombatantId], options: &Options| {
        who.iter().try_for_each(own)?;
        if options.free || options.anyway || options.ignore_armor || options.ignore_components {
            return Err(Denial::Forbidden(
                "only the GM can use `free`, `anyway` and the `ignore-` options",
            ));
        }
        if options.bonus.is_some() {
            return Err(Denial::Forbidden("only the GM can give a save's `bonus`"));
        }
        // A hidden target is answered exactly as one that does not exist.
        let is_seen = |id: &CombatantId| table.combatant(*id).is_some();
        if targets.iter().all(is_seen) { Ok(()) } else { Err(Refusal::Gone.into()) }
    };
    match command {
        Command::Attack { who, target, options, .. } => act(&[*who], &[*target], options),
        Command::MobAttack { who, targets, options, .. } => act(who, targets, options),
        Command::Cast { who, targets, options, .. }
        | Command::Use { who, targets, options, .. } => act(&[*who], targets, options),
        Command::Drink { who, to, options, .. } => act(&[*who], to.as_slice(), options),
        Command::Save { who, options, .. } | Command::Check { who, options, .. } => {
            act(who, &[], options)
        }
        Command::DeathSave { who, options } => {
            act(&[*who], &[], options)?;
            match table.active().filter(|active| active.id == *who) {
                None if table.fight().is_some() => {
                    Err(Denial::Forbidden("a death save is rolled on that character's turn"))
                }
                Some(active)
                    if active.life.is_dying() && table.death_save_due(active).is_none() =>
                {
                    Err(Denial::Forbidden("this turn's death save is already rolled"))
                }
                _ => Ok(()),
            }
        }
        Command::Roll { who, .. } => {
            let seated = seat.characters().iter().find(|id| table.combatant(**id).is_some());
            *who = who.or(seated.copied());
            who.as_ref().map_or(Err(NOT_YOURS), own)
        }
        Command::Equip { who, give, .. } => {
            *give = false;
            own(who)
        }
        Command::Drop { who }
        | Command::Concentrate { who, .. }
        | Command::Unequip { who, .. }
        | Command::HitDice { who, .. } => own(who),
        Command::Set { who, edits } if edits.iter().all(is_a_players_edit) => {
            own(who)?;
            let objection = edits.iter().find_map(|edit| match edit {
                Edit::Masteries(weapons) => view.objection_to(table.combatant(*who)?, weapons),
                _ => None,
            });
            objection.map_or(Ok(()), |why| Err(Denial::Barred(why)))
        }
        Command::Next => match table.active() {
            Some(active) if own(&active.id).is_ok() => Ok(()),
            _ => Err(Denial::Forbidden("it is not your turn")),
        },
        Command::NextGroup => {
            let order = table.fight().map_or(&[][..], |fight| &fight.order[table.active_group()]);
            let is_own = !order.is_empty() && order.iter().all(|place| own(&place.who).is_ok());
            is_own.then_some(()).ok_or(Denial::Forbidden("it is not your turn"))
        }
        Command::Order { who, other, after } => {
            act(who, &[*other], &Options::default())?;
            let position = table.fight().and_then(|fight| fight.position(*other));
            let is_later = position.is_some_and(|index| index >= table.active_group().end);
            let is_delay = *after && is_later && who.iter().all(|who| table.has_turn(*who));
            is_delay.then_some(()).ok_or(Denial::Forbidden(
                "you can only delay your own turn, until after someone who has yet to act",
            ))
        }
        _ => keeping::permit(view, command),
    }
}

fn is_a_players_edit(edit: &Edit) -> bool {
    matches!(edit, Edit::Policy(..) | Edit::OwnDice(_) | Edit::Masteries(_))
}

/// A refusal from a seat's own table, without advice that only the GM can follow.
pub(super) fn explain(seat: &Seat, refusal: Refusal) -> Denial {
    match refusal {
        _ if seat.is_gm() => refusal.into(),
        Refusal::Waiting(names) => Denial::Barred(format!("waiting for {}", names.join(", "))),
        _ if matches!(refusal.overridden_by(), None | Some(Override::Level(_))) => refusal.into(),
        _ => Denial::Barred(format!("{}; only the GM can allow it", refusal.reason())),
    }
}
