//! Commands that are given from a viewer's table, and why they are refused.

use super::Viewer;
use crate::called::Call;
use crate::combatant::{Chip, CombatantId};
use crate::command::Command;
use crate::content::{Deed, Guarded, Library, Step};
use crate::host::{Host, Need, PendingRoll, Throw};
use crate::profile::Move;
use crate::refusal::{Halt, Refusal};
use crate::session::{Input, Paused, Request};
use crate::table::Table;
use crate::words::{Id, Name};

/// What is said of a refusal whose reason is a secret.
const UNEXPLAINED: Refusal = Refusal::Table("that does not work; ask the GM");

/// Tries a command out, only to learn whether it is refused.
struct Trial;

impl Host for Trial {
    fn roll(&mut self, throw: &Throw<'_>, faces: &mut [u16]) -> Option<()> {
        faces.fill(throw.sides);
        Some(())
    }

    fn call(&mut self, roll: &PendingRoll<'_>) -> Option<Call> {
        let best = Call { total: Some(30), amount: Some(1.into()), ..Call::default() };
        Some(if roll.need == Need::Call { best } else { Call::default() })
    }
}

impl Viewer {
    /// A command that was made at `shown`, this viewer's [table](Self::table), in the words of the
    /// `whole` one. `None` if it names an action that the viewer does not know by that name.
    pub fn command(&self, whole: &Table, shown: &Table, command: &Command) -> Option<Command> {
        let mut command = command.clone();
        if let Command::MobAttack { who, weapon, options, .. } = &command {
            // One name serves them all, so it has to be the true one for each.
            let is_true = |who: &CombatantId| {
                let (action, options) = (weapon.clone(), options.clone());
                let own = Command::Use { who: *who, action, targets: Vec::new(), options };
                self.command(whole, shown, &own) == Some(own)
            };
            return who.iter().all(is_true).then_some(command);
        }
        let (Command::Attack { who, weapon: id, .. } | Command::Use { who, action: id, .. }) =
            &mut command
        else {
            return Some(command);
        };
        let Some((actor, seen)) = whole.combatant(*who).zip(shown.combatant(*who)) else {
            return Some(command);
        };
        for chip in seen.chips.iter().rev() {
            let mut actions = 0..chip.effect.actions.len();
            if let Some(index) = actions.find(|index| Move::granted(chip, *index).answers_to(id)) {
                let real = actor.chip(Some(chip.id)).filter(|it| index < it.effect.actions.len());
                *id = Move::granted(real?, index).id;
                return Some(command);
            }
        }
        // The engine reads `claw` as Claws, so a guess need not be exact.
        let stem =
            |id: &Id| Name::from(id.as_str().trim_end_matches("ves").trim_end_matches(['s', 'f']));
        let fits = |it: &Move| {
            let aliases = it.action().aliases.iter().map(|alias| Id::new(alias));
            aliases.chain([it.id.clone()]).any(|own| stem(&own) == stem(id))
        };
        let is_known =
            seen.granted_moves().any(|it| fits(&it)) || seen.profile().moves.iter().any(fits);
        (is_known || !actor.granted_moves().any(|it| fits(&it))).then_some(command)
    }

    /// What to tell this viewer of a request that the whole table has refused: what `shown`, its
    /// own [table](Self::table), makes of it. The true refusal is not asked for, so it cannot leak.
    pub fn refusal(
        &self,
        library: &Library,
        shown: &Table,
        paused: Option<&Paused>,
        request: &Request,
    ) -> Refusal {
        let refusal = match (&request.input, paused) {
            (Input::Command(command), None) => {
                match crate::execute(library, &mut shown.clone(), command, &mut Trial) {
                    Err(Halt::Refused(refusal)) => Some(*refusal),
                    Ok(()) | Err(Halt::Waiting) => None,
                }
            }
            (Input::Answer { who, answer }, Some(paused)) => {
                // Only the names of what this viewer is asked can come up.
                let open = self.questions(paused);
                let asked = open.iter().find(|it| it.who.as_ref().map(|it| it.id) == *who);
                asked.and_then(|question| match paused.misfit(*who, *answer, request)? {
                    Refusal::Rule { rule, .. } => Some(Refusal::rule(&question.about, rule)),
                    refusal => Some(refusal),
                })
            }
            (_, Some(paused)) => {
                let names = self.awaited(paused);
                Some(Refusal::Waiting(if names.is_empty() { vec!["the GM".into()] } else { names }))
            }
            (_, None) => None,
        };
        refusal.unwrap_or(UNEXPLAINED)
    }

    /// Whether the chances of a command rest on a number that is secret from this viewer: a
    /// target's, or the DC of a chip that it uses or escapes. `shown` is its [table](Self::table).
    pub fn lacks_numbers_for(&self, shown: &Table, command: &Command) -> bool {
        let (who, id, targets) = match command {
            Command::Attack { who, target, weapon, .. } => {
                (who, Some(weapon), std::slice::from_ref(target))
            }
            Command::Use { who, action, targets, .. } => (who, Some(action), &targets[..]),
            Command::Cast { who, targets, .. } => (who, None, &targets[..]),
            Command::Drink { who, to, .. } => (who, None, to.as_slice()),
            Command::MobAttack { who, targets, .. } => {
                let mut involved = who.iter().chain(targets).filter_map(|id| shown.combatant(*id));
                return involved.any(|it| !self.knows(it));
            }
            _ => return false,
        };
        let involved = || targets.iter().chain([who]).filter_map(|id| shown.combatant(*id));
        let is_unknown = |chip: &Chip| !self.knows_chip(shown, chip);
        let rests_on_chip = shown.combatant(*who).zip(id).is_some_and(|(actor, id)| {
            let mut moves = actor.granted_moves().chain(actor.profile().moves.iter().cloned());
            moves.find(|it| it.answers_to(id)).is_some_and(|it| {
                let is_escape = |step: &Guarded<Step>| step.what == Step::Do(Deed::Escape);
                let mut holds = involved().flat_map(|it| &it.chips);
                actor.chip(it.chip).is_some_and(is_unknown)
                    || (it.action().steps.iter().any(is_escape)
                        && holds.any(|chip| chip.effect.escape.is_some() && is_unknown(chip)))
            })
        });
        rests_on_chip || involved().any(|it| !self.knows(it))
    }
}
