//! Previewing a command with the very functions that its roll would use.

use std::borrow::Cow;

use super::act::{Act, Aim, Aims};
use super::intent::Intent;
use super::means::Order;
use super::swing::Extras;
use crate::combatant::{CombatantId, Serial};
use crate::command::{Command, Options};
use crate::content::{AttackStep, Deed, Formula, Guarded, Library, Node, SaveStep, Step, Tag};
use crate::derived::{DamageRoll, Test};
use crate::event::{Purpose, Spared};
use crate::limits;
use crate::play::effects::forms_offered;
use crate::play::rolls::called_test;
use crate::play::vitals::{Strike, heal_barred};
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
        _ => {}
    }
    let shelves = table.shelves(library);
    let order = Order::read(table, shelves, command)?;
    let mut intent = Intent::ordered(table, shelves, &order, false)?;
    let script = order.means.script();
    let mut preview = Preview { most_targets: intent.most_targets(table), ..Preview::default() };
    let named = intent.act.aimed_at.clone();
    for (index, &at) in named.iter().enumerate() {
        if !named[..index].contains(&at) {
            let mut prospect = Prospect::new(table.combatants[at].id);
            prospect.spared = intent.act.spares(table, &script, at);
            if prospect.spared.is_none() {
                Seer { table, at, depth: 0, prospect: &mut prospect, spent: Vec::new() }
                    .steps(&mut intent.act, script.steps);
            }
            preview.prospects.push(prospect);
        }
    }
    let target = named.first().map(|at| &table.combatants[*at]);
    for step in script
        .steps
        .iter()
        .filter(|step| intent.act.admits(table, &step.when, named.first().map(|at| (*at).into())))
    {
        Node::Step(step).walk(&mut |node| {
            let (forms, target) = match node {
                Node::Step(Guarded { what: Step::Summon(forms), .. }) => (forms, None),
                Node::Step(Guarded { what: Step::Transform(forms), .. }) => (forms, target),
                _ => return,
            };
            preview.forms = forms_offered(table, shelves, &intent.act, forms, target)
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
struct Seer<'a> {
    table: &'a Table,
    at: At,
    depth: u32,
    prospect: &'a mut Prospect,
    /// The one-shot chips that the attack rolls so far have used up.
    spent: Vec<(CombatantId, Serial)>,
}

/// The table without some chips, each given with its holder.
fn without<'t>(table: &'t Table, chips: &[(CombatantId, Serial)]) -> Cow<'t, Table> {
    let mut left = Cow::Borrowed(table);
    for (at, chip) in chips.iter().filter_map(|(id, chip)| Some((table.index_of(*id)?, chip))) {
        let holder = &mut left.to_mut().combatants[at];
        holder.chips.retain(|it| it.id != *chip);
        holder.refresh();
    }
    left
}

impl Seer<'_> {
    fn steps(&mut self, act: &mut Act<'_>, steps: &[Guarded<Step>]) {
        let (table, at) = (self.table, self.at);
        let target = &table.combatants[at];
        for step in steps {
            if !act.admits(table, &step.when, Some(at.into()))
                || self.prospect.trials.len() > limits::LIST
            {
                continue;
            }
            let projectiles = |act: &Act<'_>, count| {
                act.deal_out(act.scope(table).count(count), &[at.into()]).len()
            };
            match &step.what {
                Step::Attack(attack) => self.attacks(act, attack),
                Step::Save(save) => self.save(act, save),
                Step::Damage(damage) => self.certain(act, damage, 1),
                Step::Darts(darts) => {
                    self.certain(act, &darts.damage, projectiles(act, &darts.count))
                }
                Step::Heal(amount) => {
                    let mut healing = act.plain(table, amount, true);
                    for part in act.extra_healing(table, amount, at, true).parts {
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
                Step::Steps(steps) | Step::Each(steps) => self.steps(act, steps),
                Step::Use(id) if self.depth < 2 => {
                    let Some(means) = act.used(table, id) else { continue };
                    if let Ok(mut used) = Intent::borrowed(
                        table,
                        act.actor,
                        &means,
                        act.options,
                        [at].into_iter().collect(),
                    ) {
                        self.depth += 1;
                        self.steps(&mut used.act, means.script().steps);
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
        act: &mut Act<'_>,
        damage: DamageRoll,
        strike: &Strike<'_>,
        then: &[Guarded<Step>],
    ) -> Blow {
        let defenses = damage
            .groups
            .iter()
            .map(|group| strike.defense(self.table, self.at, group.kind))
            .collect();
        let mut inner = Prospect::new(self.prospect.target);
        let outer = (act.situation.tags, act.is_first_test, act.empowers);
        (act.situation.tags, act.is_first_test, act.empowers) =
            (strike.situation.tags, false, false);
        Seer { prospect: &mut inner, spent: Vec::new(), ..*self }.steps(act, then);
        (act.situation.tags, act.is_first_test, act.empowers) = outer;
        Blow { damage, defenses, then: inner.trials }
    }

    /// Each ray at this target. Those at others count only for what they use up.
    fn attacks(&mut self, act: &mut Act<'_>, step: &AttackStep) {
        let (actor, attacker) = (act.actor, &self.table.combatants[act.actor]);
        let features = attacker.profile().features.iter().map(|it| &it.effect);
        let has_one_shots = features
            .chain(attacker.chips.iter().map(|it| &it.effect))
            .any(|it| it.once || it.once_per_turn);
        let mut rays: Aims = act.aimed_at.iter().copied().map(Aim::from).collect();
        if step.count.is_empty() {
            rays.truncate(act.aimed_at.iter().position(|at| *at == self.at).unwrap_or(0));
            rays.push(self.at.into());
        } else {
            rays = act.deal_out(act.scope(self.table).count(&step.count), &rays);
        }
        let mut rivals = Vec::new();
        for Aim { at, .. } in rays {
            if at != self.at && !has_one_shots {
                continue;
            }
            let table = without(self.table, &self.spent);
            let mut plan = |table: &Table| {
                let prospect = &mut Prospect::new(table.combatants[at].id);
                Seer { table, at, depth: self.depth, prospect, spent: Vec::new() }.attack(act, step)
            };
            let (mut trial, extras) = plan(&table);
            let marks = table.fight().map(|_| extras.marks).unwrap_or_default();
            let is_once = !marks.is_empty() || !extras.chips.is_empty();
            if is_once && at == self.at {
                let mut later = without(&table, &extras.chips).into_owned();
                later.combatants[actor].budget.once.extend(marks);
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
    fn attack(&mut self, act: &mut Act<'_>, step: &AttackStep) -> (Trial, Extras) {
        let table = self.table;
        let mut test = Test::new(true, &table.combatants[act.actor]);
        let mut lunge = act.lunge(table, step, self.at, None, &mut test);
        let (dc, critical) = (Some(act.armor_class(table, &lunge, true)), lunge.critical(table));
        let missed = act.situation;
        let grazing = if step.half {
            act.own_damage(table, step, &lunge, true)
        } else {
            DamageRoll::default()
        };
        let avoided = self.blow(act, grazing, &act.strike(&missed, 1), &step.miss);
        let mut extras = Extras::default();
        let [lands, critical_blow] = [false, critical != Some(false)].map(|is_critical| {
            lunge.situation.tags.extend(is_critical.then_some(Tag::Critical));
            let damage;
            (damage, extras) = act.hit_damage(table, step, &lunge, None, true);
            self.blow(
                act,
                damage,
                &act.strike(&lunge.situation, lunge.halvings(table, act.actor)),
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

    fn save(&mut self, act: &mut Act<'_>, step: &SaveStep) {
        let (table, at) = (self.table, self.at);
        let forced = act.force(table, step);
        let [lands, avoided] =
            [(false, &step.fail), (true, &step.success)].map(|(succeeds, then)| {
                let halved = act.halvings_on_save(table, step, at, succeeds);
                let damage =
                    halved.map(|_| act.spell_damage(table, &step.damage, &forced.situation, true));
                self.blow(
                    act,
                    damage.unwrap_or_default(),
                    &act.strike(&forced.situation, halved.unwrap_or(0)),
                    then,
                )
            });
        let test = (!act.is_welcome(table, step, at))
            .then(|| (forced.purpose, act.save_test(table, step, &forced, at, true).0));
        self.prospect.trials.push(Trial {
            test,
            dc: forced.dc(true),
            lands,
            avoided,
            ..Trial::default()
        });
    }

    /// Damage that always lands, `times` over as one hit.
    fn certain(&mut self, act: &mut Act<'_>, damage: &Formula, times: usize) {
        let situation = act.situation;
        let mut roll = act.spell_damage(self.table, damage, &situation, true);
        (1..times).for_each(|_| roll.add(&act.scope(self.table), damage, None));
        if times > 0 {
            let lands = self.blow(act, roll, &act.strike(&situation, 0), &[]);
            self.prospect.trials.push(Trial { lands, ..Trial::default() });
        }
    }
}
