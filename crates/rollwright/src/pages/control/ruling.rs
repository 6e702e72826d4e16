//! The forms of a ruling on the spot, and of an amendment.

use rollwright_rules::words::Name;
use rollwright_rules::{Amendment, CombatantId, Command, Keeping, Ruling};

use super::form::Form;
use crate::pages::Visit;
use crate::pages::reply::{Read, mistake};

pub(super) fn improvised(targets: Vec<CombatantId>, form: &mut Form) -> Read<Command> {
    let mut ruling = Ruling::default();
    (ruling.targets, ruling.by) = (targets, form.combatants("by")?.pop());
    ruling.name = form.take("name").unwrap_or_default().into();
    ruling.save = match (form.value("save")?, form.number("dc")?) {
        (Some(_), None) => return Err(mistake("type the DC, or pick No save")),
        (None, Some(_)) => return Err(mistake("pick the save that the DC is for")),
        (ability, dc) => ability.zip(dc),
    };
    ruling.damage = form.damage()?.unwrap_or_default();
    // The box is ticked from the start, and is for a save against damage.
    ruling.half = form.is_ticked("half") && ruling.save.is_some() && !ruling.damage.is_empty();
    (ruling.condition, ruling.lasts) = (form.take("condition").map(Name::from), form.lasts()?);
    ruling.repeat_save = form.is_ticked("repeat-save");
    ruling.concentration = form.is_ticked("concentration");
    ruling.keep = match (form.take("keep").as_deref(), ruling.by) {
        (None, _) => None,
        (Some("sheet"), Some(by)) => Some(Keeping::Sheet(by)),
        (Some("sheet"), None) => {
            return Err(mistake("pick who does it, to keep it on their sheet"));
        }
        (Some(_), _) => Some(Keeping::Library),
    };
    if ruling.targets.is_empty() && ruling.keep.is_none() {
        return Err(mistake("nobody is ticked"));
    }
    Ok(Command::Improvise(Box::new(ruling)))
}

pub(super) fn amendment(
    visit: &Visit,
    mut amendment: Box<Amendment>,
    mut form: Form,
) -> Read<Command> {
    let (before, called) = (amendment.clone(), form.called()?);
    if !called.is_empty() {
        amendment.called = called;
    }
    amendment.with.extend(form.combatants("with")?);
    amendment.target = form.combatants("target")?.pop().or(amendment.target);
    amendment.lasts = form.lasts()?;
    let options = visit.reading(|context| form.options(context))?;
    if options != Default::default() {
        amendment.options = options;
    }
    let mut blank = Amendment::default();
    (blank.back, blank.attack, blank.preview) = (before.back, before.attack, before.preview);
    if *amendment == blank {
        return Err(mistake("type or pick what it should have been first"));
    }
    Ok(Command::Amend(amendment))
}
