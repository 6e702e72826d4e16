//! Sharing darts, rays and the attacks of a Multiattack among targets.

use rollwright_rules::{CombatantId, Command, Options, limits};

use super::form::{Form, SHARE};
use crate::pages::Visit;
use crate::pages::reply::{Read, mistake};
use rollwright_rules::words::Id;

/// A target for each dart of `command`. Those with a typed count get that many, and the others who
/// are ticked share the rest evenly.
pub(super) fn deal(
    visit: &Visit,
    command: &Command,
    mut ticked: Vec<CombatantId>,
    counts: &[(CombatantId, u8)],
) -> Read<Vec<CombatantId>> {
    if counts.is_empty() {
        return Ok(ticked);
    }
    ticked.retain(|id| counts.iter().all(|(counted, _)| counted != id));
    let typed = counts.iter().flat_map(|&(id, count)| std::iter::repeat_n(id, count.into()));
    let mut targets: Vec<_> = typed.collect();
    let placed = targets.len() + ticked.len();
    // A command that is refused says why by itself.
    let scope = visit.preview(command).ok();
    let darts = scope.and_then(|scope| scope.most_targets).map_or(placed, usize::from);
    if placed > darts || placed == 0 || (placed < darts && ticked.is_empty()) {
        return Err(mistake(format!("there are {darts} to share, and that makes {placed}")));
    }
    targets.extend(ticked.iter().cycle().take(darts - targets.len()));
    Ok(targets)
}

/// How a Multiattack differs from all its attacks on one target.
pub(super) struct Split {
    /// From `aim-0` on: another target for each attack that has one.
    aims: Vec<(usize, CombatantId)>,
    /// From `first`: an action of the routine, such as Frightful Presence, for the target's side.
    first: Option<Id>,
}

impl Split {
    pub(super) fn read(form: &mut Form) -> Read<Self> {
        let mut aims = Vec::new();
        for index in 0..limits::TERMS {
            aims.extend(form.combatants(&format!("aim-{index}"))?.pop().map(|id| (index, id)));
        }
        Ok(Self { aims, first: form.take("first").map(Id::from) })
    }

    pub(super) fn apply(self, visit: &Visit, command: Command) -> Read<Command> {
        let (Command::Attack { who, target, weapon, options }, false) =
            (command.clone(), self.aims.is_empty() && self.first.is_none())
        else {
            return Ok(command);
        };
        let both = visit.table().combatant(who).zip(visit.table().combatant(target));
        let (actor, foe) = both.ok_or_else(|| mistake("pick a combatant"))?;
        let count =
            actor.multiattack(options.choice.as_ref()).map_err(|it| mistake(it.reason()))?.len();
        let aim = |index| self.aims.iter().find(|aim| aim.0 == index).map_or(target, |aim| aim.1);
        let mut first_options = Options::default();
        first_options.free = options.free;
        let attacks =
            Command::Use { who, action: weapon, targets: (0..count).map(aim).collect(), options };
        let Some(action) = self.first else { return Ok(attacks) };
        let side = visit
            .combatants()
            .filter(|it| it.side == foe.side && it.id != who && it.life.is_up() && !it.away);
        let first = Command::Use {
            who,
            action,
            targets: side.map(|it| it.id).collect(),
            options: first_options,
        };
        Ok(Command::Batch {
            label: format!("Multiattack by {:.60}", actor.name).into(),
            commands: vec![first, attacks],
        })
    }
}

/// The fields of a picker that say who is aimed at, read as they would be if it were sent.
pub(in crate::pages) struct Picks(Form);

impl Picks {
    pub(in crate::pages) fn new(encoded: &str) -> Self {
        Self(Form::new(form_urlencoded::parse(encoded.as_bytes()).into_owned().collect()))
    }

    /// The targets of the darts or rays of `command`.
    pub(in crate::pages) fn volley(
        mut self,
        visit: &Visit,
        command: &Command,
    ) -> Option<Vec<CombatantId>> {
        let (ticked, counts) =
            (self.0.combatants("target").ok()?, self.0.by_combatant(SHARE).ok()?);
        deal(visit, command, ticked, &counts).ok().filter(|targets| !targets.is_empty())
    }

    /// A Multiattack on one target, with the attacks that are split off to others.
    pub(in crate::pages) fn split(mut self, visit: &Visit, command: Command) -> Option<Command> {
        Split::read(&mut self.0).ok()?.apply(visit, command).ok()
    }

    /// A mob's attackers, and its targets.
    pub(in crate::pages) fn mob(mut self) -> Option<(Vec<CombatantId>, Vec<CombatantId>)> {
        let (who, targets) = (self.0.combatants("who").ok()?, self.0.combatants("target").ok()?);
        (!who.is_empty() && !targets.is_empty()).then_some((who, targets))
    }
}
