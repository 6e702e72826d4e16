//! Previewing a command with the very functions that its roll would use.

mod previewer;
mod rolls;
mod steps;
mod triggers;

use previewer::Previewer;

use super::context::NamedTargets;
use super::plan::ActionPlan;
use super::request::ActionRequest;
use crate::combatant::CombatantId;
use crate::command::{Command, Options};
use crate::content::{Guarded, Library, Node, Step};
use crate::event::Purpose;
use crate::play::effects::forms_offered;
use crate::play::rolls::called_test;
use crate::play::{LeftOut, Preview, Prospect, Trial};
use crate::refusal::Refusal;
use crate::table::Table;
use crate::words::Name;

/// What an `attack`, `cast`, `use`, `drink`, `save` or `check` would do, or why it would be refused.
/// It rolls and changes nothing. An action that still needs a target is not refused for that.
/// A whole Multiattack and a mob's attack are a [`Series`](crate::Series) of such commands.
pub fn preview(library: &Library, table: &Table, command: &Command) -> Result<Preview, Refusal> {
    match command {
        Command::Save { who, ability, dc, options } => {
            return called(table, who, Purpose::Save(*ability), *dc, options);
        }
        Command::Check { who, check, dc, options } => {
            return called(table, who, Purpose::Check(*check), *dc, options);
        }
        Command::MobAttack { .. } => {
            return Err(Refusal::Table("a mob is previewed one attacker at a time"));
        }
        _ => {}
    }
    let shelves = table.shelves(library);
    let request = ActionRequest::read(table, shelves, command)?;
    if request.borrows_turn(table) {
        return preview(library, &table.on_turn_of(request.actor), command);
    }
    let mut plan = ActionPlan::requested(table, shelves, &request, false)?;
    let definition = request.source.definition();
    let mut preview = Preview { most_targets: plan.most_targets(table), ..Preview::default() };
    let named = plan.context.named.clone();
    let mut reached = NamedTargets::new();
    for (index, &at) in named.iter().enumerate() {
        if !named[..index].contains(&at) {
            let spared = plan.context.spares(table, &definition, at);
            reached.extend(spared.is_none().then_some(at));
            preview.prospects.push(Prospect { spared, ..Prospect::new(table.combatants[at].id) });
        }
    }
    let unspared = preview.prospects.iter_mut().filter(|prospect| prospect.spared.is_none());
    for (prospect, &at) in unspared.zip(&reached) {
        prospect.leave_out(triggers::against_spell(table, &plan.context, &definition, at));
        if request.source.lacks_numbers() {
            let what = Name::new_static("the rolls, whose numbers only the table knows");
            prospect.leave_out([LeftOut::step(what)]);
            continue;
        }
        let mut previewer = Previewer::new(library, table, at, prospect);
        previewer.steps(&mut plan.context, definition.steps, &reached);
    }
    let target = named.first().map(|at| &table.combatants[*at]);
    for step in definition
        .steps
        .iter()
        .filter(|step| plan.context.admits(table, &step.when, named.first().map(|at| (*at).into())))
    {
        Node::Step(step).walk(&mut |node| {
            let (forms, target) = match node {
                Node::Step(Guarded { what: Step::Summon(forms), .. }) => (forms, None),
                Node::Step(Guarded { what: Step::Transform(forms), .. }) => (forms, target),
                _ => return,
            };
            let shelves = shelves.for_edition(table.combatants[request.actor].edition());
            preview.forms = forms_offered(table, shelves, &plan.context, forms, target)
                .into_iter()
                .cloned()
                .collect();
        });
    }
    Ok(preview)
}

fn called(
    table: &Table,
    who: &[CombatantId],
    purpose: Purpose,
    dc: Option<i32>,
    options: &Options,
) -> Result<Preview, Refusal> {
    let forced = called_test(table, purpose, dc, options);
    let prospect = |id: &CombatantId| {
        let roller = table.index_of(*id).ok_or(Refusal::Gone)?;
        let (test, situation) = forced.plan(table, roller, true);
        let mut prospect = Prospect::new(*id);
        if dc.is_some() {
            prospect.leave_out(triggers::after_save_or_check(table, &forced, roller, situation));
        }
        let test = Some((purpose, test));
        prospect.trials.push(Trial { test, dc: forced.dc(true), ..Trial::default() });
        Ok(prospect)
    };
    Ok(Preview {
        prospects: who.iter().map(prospect).collect::<Result<_, Refusal>>()?,
        ..Preview::default()
    })
}
