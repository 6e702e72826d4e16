//! Previewing a command with the very functions that its roll would use.

use std::borrow::Cow;

use super::attack_plan::SpentOnHit;
use super::context::{ActionContext, StepTargets, Target};
use super::plan::ActionPlan;
use super::request::ActionRequest;
use crate::combatant::{CombatantId, Serial};
use crate::command::{Command, Options};
use crate::content::{AttackStep, Deed, Formula, Guarded, Library, Node, SaveStep, Step, Tag};
use crate::derived::{DamageRoll, Test};
use crate::event::{Purpose, Spared};
use crate::limits;
use crate::play::effects::forms_offered;
use crate::play::rolls::called_test;
use crate::play::vitals::{DamageSource, heal_barred};
use crate::play::{At, Blow, FirstHit, Preview, Prospect, Trial};
use crate::refusal::Refusal;
use crate::table::Table;

/// What an `attack`, `cast`, `use`, `drink`, `save` or `check` would do, or why it would be refused.
/// It rolls and changes nothing. An action that still needs a target is not refused for that.
pub fn preview(library: &Library, table: &Table, command: &Command) -> Result<Preview, Refusal> {
    match command {
        Command::Save { who, ability, dc, options } => {
            return called(table, who, Purpose::Save(*ability), *dc, options);
        }
        Command::Check { who, check, dc, options } => {
            return called(table, who, Purpose::Check(*check), *dc, options);
        }
        Command::MobAttack { .. } => {
            return Err(Refusal::Table("odds are for one attacker at a time"));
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
    for (index, &at) in named.iter().enumerate() {
        if !named[..index].contains(&at) {
            let mut prospect = Prospect::new(table.combatants[at].id);
            prospect.spared = plan.context.spares(table, &definition, at);
            if prospect.spared.is_none() {
                Previewer {
                    library,
                    table,
                    at,
                    depth: 0,
                    prospect: &mut prospect,
                    spent: Vec::new(),
                }
                .steps(&mut plan.context, definition.steps);
            }
            preview.prospects.push(prospect);
        }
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
        let (test, _) = forced.plan(table, table.index_of(*id).ok_or(Refusal::Gone)?, true);
        let trials =
            vec![Trial { test: Some((purpose, test)), dc: forced.dc(true), ..Trial::default() }];
        Ok(Prospect { trials, ..Prospect::new(*id) })
    };
    Ok(Preview {
        prospects: who.iter().map(prospect).collect::<Result<_, Refusal>>()?,
        ..Preview::default()
    })
}

/// Follows an action's steps for one target.
struct Previewer<'a> {
    library: &'a Library,
    table: &'a Table,
    at: At,
    depth: u32,
    prospect: &'a mut Prospect,
    /// The one-shot chips that the attack rolls so far have used up.
    spent: Vec<(CombatantId, Serial)>,
}

/// The table without some chips, each given with its holder.
fn without<'t>(
    library: &Library,
    table: &'t Table,
    chips: &[(CombatantId, Serial)],
) -> Cow<'t, Table> {
    let mut left = Cow::Borrowed(table);
    for (at, chip) in chips.iter().filter_map(|(id, chip)| Some((table.index_of(*id)?, chip))) {
        left.to_mut().change(library, at).chips.retain(|it| it.id != *chip);
    }
    left
}

impl Previewer<'_> {
    fn steps(&mut self, context: &mut ActionContext<'_>, steps: &[Guarded<Step>]) {
        let (table, at) = (self.table, self.at);
        let target = &table.combatants[at];
        for step in steps {
            if !context.admits(table, &step.when, Some(at.into()))
                || self.prospect.trials.len() > limits::LIST
            {
                continue;
            }
            let projectiles = |context: &ActionContext<'_>, count| {
                context.deal_out(context.scope(table).count(count), &[at.into()]).len()
            };
            match &step.what {
                Step::Attack(attack) => self.attacks(context, attack),
                Step::Save(save) => self.save(context, save),
                Step::Damage(damage) => self.certain(context, damage, 1),
                Step::Darts(darts) => {
                    self.certain(context, &darts.damage, projectiles(context, &darts.count))
                }
                Step::Heal(amount) => {
                    let mut healing = context.plain(table, amount, true);
                    for part in context.extra_healing(table, amount, at, true).parts {
                        healing.group(None).bonus.add(&part.label, part.value);
                    }
                    self.prospect.spared = heal_barred(target);
                    self.prospect.healing = Some(healing);
                }
                Step::Revive(_) if !target.life.is_dead() => {
                    self.prospect.spared = Some(Spared::Living)
                }
                Step::Do(Deed::Stabilize) if !target.life.is_dying() => {
                    self.prospect.spared = Some(Spared::NotDying)
                }
                Step::Steps(steps) | Step::Each(steps) => self.steps(context, steps),
                Step::Use(id) if self.depth < 2 => {
                    let Some(source) = context.used(table, id) else { continue };
                    if let Ok(mut used) = ActionPlan::borrowed(
                        table,
                        context.actor,
                        &source,
                        context.options,
                        [at].into_iter().collect(),
                    ) {
                        self.depth += 1;
                        self.steps(&mut used.context, source.definition().steps);
                        self.depth -= 1;
                    }
                }
                _ => {}
            }
        }
    }

    /// Damage as it would reach the target, with the trials among the steps that follow it.
    fn blow(
        &mut self,
        context: &mut ActionContext<'_>,
        damage: DamageRoll,
        source: &DamageSource<'_>,
        then: &[Guarded<Step>],
    ) -> Blow {
        let defenses = damage
            .groups
            .iter()
            .map(|group| source.defense(self.table, self.at, group.kind))
            .collect();
        let mut inner = Prospect::new(self.prospect.target);
        let outer = (context.situation.tags, context.is_first_test, context.empowers);
        (context.situation.tags, context.is_first_test, context.empowers) =
            (source.situation.tags, false, false);
        Previewer { prospect: &mut inner, spent: Vec::new(), ..*self }.steps(context, then);
        (context.situation.tags, context.is_first_test, context.empowers) = outer;
        Blow { damage, defenses, then: inner.trials }
    }

    /// Each ray at this target. Those at others count only for what they use up.
    fn attacks(&mut self, context: &mut ActionContext<'_>, step: &AttackStep) {
        let (actor, attacker) = (context.actor, &self.table.combatants[context.actor]);
        let features = attacker.profile().features.iter().map(|it| &it.effect);
        let has_one_shots = features
            .chain(attacker.chips.iter().map(|it| &it.effect))
            .any(|it| it.once || it.once_per_turn);
        let mut rays: StepTargets = context.named.iter().copied().map(Target::from).collect();
        if step.count.is_empty() {
            rays.truncate(context.named.iter().position(|at| *at == self.at).unwrap_or(0));
            rays.push(self.at.into());
        } else {
            rays = context.deal_out(context.scope(self.table).count(&step.count), &rays);
        }
        let (library, mut rivals) = (self.library, Vec::new());
        for Target { at, .. } in rays {
            if at != self.at && !has_one_shots {
                continue;
            }
            let table = without(library, self.table, &self.spent);
            let mut plan = |table: &Table| {
                let prospect = &mut Prospect::new(table.combatants[at].id);
                Previewer { library, table, at, depth: self.depth, prospect, spent: Vec::new() }
                    .attack(context, step)
            };
            let (mut trial, extras) = plan(&table);
            let marks = table.fight().map(|_| extras.marks).unwrap_or_default();
            let is_once = !marks.is_empty() || !extras.chips.is_empty();
            if is_once && at == self.at {
                let mut later = without(library, &table, &extras.chips).into_owned();
                later.combatants.change_budget(actor, |budget| budget.once.extend(marks));
                let (too_late, rivals) = (plan(&later).0, std::mem::take(&mut rivals));
                trial.first_hit = Some(Box::new(FirstHit { too_late, rivals }));
            }
            self.spent.extend(trial.test.iter().flat_map(|(_, test)| test.spends.clone()));
            if at == self.at {
                self.prospect.trials.push(trial);
            } else if is_once {
                rivals.push(trial);
            }
        }
    }

    /// One attack, and what its hit would use up.
    fn attack(
        &mut self,
        context: &mut ActionContext<'_>,
        step: &AttackStep,
    ) -> (Trial, SpentOnHit) {
        let table = self.table;
        let mut test = Test::new(true, &table.combatants[context.actor]);
        let mut attack = context.plan_attack(table, step, self.at, None, &mut test);
        let (dc, critical) =
            (Some(context.armor_class(table, &attack, true)), attack.critical(table));
        let missed = context.situation;
        let grazing = if step.half {
            context.own_damage(table, step, &attack, true)
        } else {
            DamageRoll::default()
        };
        let avoided = self.blow(context, grazing, &context.damage_source(&missed, 1), &step.miss);
        let mut extras = SpentOnHit::default();
        let [lands, critical_blow] = [false, critical != Some(false)].map(|is_critical| {
            attack.situation.tags.extend(is_critical.then_some(Tag::Critical));
            let damage;
            (damage, extras) = context.hit_damage(table, step, &attack, None, true);
            self.blow(
                context,
                damage,
                &context.damage_source(&attack.situation, attack.halvings(table, context.actor)),
                &step.hit,
            )
        });
        let (test, always_critical) = (Some((Purpose::Attack, test)), critical == Some(true));
        let trial = Trial {
            test,
            dc,
            always_critical,
            never_critical: critical == Some(false),
            lands,
            critical: critical_blow,
            avoided,
            first_hit: None,
        };
        (trial, extras)
    }

    fn save(&mut self, context: &mut ActionContext<'_>, step: &SaveStep) {
        let (table, at) = (self.table, self.at);
        let forced = context.force(table, step);
        let [lands, avoided] =
            [(false, &step.fail), (true, &step.success)].map(|(succeeds, then)| {
                let halved = context.halvings_on_save(table, step, at, succeeds);
                let damage = halved
                    .map(|_| context.spell_damage(table, &step.damage, &forced.situation, true));
                self.blow(
                    context,
                    damage.unwrap_or_default(),
                    &context.damage_source(&forced.situation, halved.unwrap_or(0)),
                    then,
                )
            });
        let test = (!context.is_welcome(table, step, at))
            .then(|| (forced.purpose, context.save_test(table, step, &forced, at, true).0));
        self.prospect.trials.push(Trial {
            test,
            dc: forced.dc(true),
            lands,
            avoided,
            ..Trial::default()
        });
    }

    /// Damage that always lands, `times` over as one hit.
    fn certain(&mut self, context: &mut ActionContext<'_>, damage: &Formula, times: usize) {
        let situation = context.situation;
        let mut roll = context.spell_damage(self.table, damage, &situation, true);
        (1..times).for_each(|_| roll.add(&context.scope(self.table), damage, None));
        if times > 0 {
            let lands = self.blow(context, roll, &context.damage_source(&situation, 0), &[]);
            self.prospect.trials.push(Trial { lands, ..Trial::default() });
        }
    }
}
