//! What a spell asks of its caster: training, a slot, a component, and room in the turn.

use super::economy::{Payment, SLOT_SPELL, cannot, ensure_able, payment, payment_in_routine};
use super::metamagic::SpellChanges;
use super::plan::ActionPlan;
use crate::combatant::{Combatant, Power};
use crate::command::Options;
use crate::content::{Component, Cost, Item, Modifier, Rule, Shelves, Spell, Tag};
use crate::derived::Concern;
use crate::profile::{KnownSpell, SpellCost};
use crate::refusal::Refusal;
use crate::table::Table;
use crate::words::{Id, Span};
use std::sync::Arc;

impl<'a> ActionPlan<'a> {
    pub(super) fn ready_spell(
        &mut self,
        table: &Table,
        actor: &Combatant,
        known: &'a KnownSpell,
        cost: Cost,
    ) -> Result<(), Refusal> {
        let (spell, options) = (&*known.spell, self.context.options);
        let not_now = |rule| Err(Refusal::NotNow { who: actor.name.clone(), rule });
        let situation = &mut self.context.situation;
        (situation.school, situation.slot) =
            (Some(spell.school), options.level.unwrap_or(spell.level));
        situation.class = known.class.as_ref();
        situation.tags |= Tag::Spell | Tag::Magical;
        situation.tags.extend((spell.level == 0 && !spell.unlevelled).then_some(Tag::Cantrip));
        situation.tags.extend(spell.components.contains(Component::Verbal).then_some(Tag::Verbal));
        let cost = match cost {
            Cost::Action => SpellChanges::of(actor, situation).time.unwrap_or(cost),
            _ => cost,
        };
        ensure_able(actor, cost, options.free)?;
        self.ensure_allowed(actor, cost)?;
        if actor.follows(Rule::NoSpells) {
            return Err(cannot(actor, Rule::NoSpells));
        }
        if !actor.profile().untrained.is_empty() && !options.ignore_armor {
            return Err(Refusal::UntrainedArmor { who: actor.name.clone() });
        }
        match (options.ritual, known.ritual) {
            (true, false) => {
                return Err(Refusal::rule(&spell.name, "is not a ritual for this caster"));
            }
            (true, true) if table.fight().is_some() && !options.free => {
                return not_now("has no time for a ritual");
            }
            (false, _) if !known.prepared && (self.is_trigger || !actor.calls) => {
                return Err(Refusal::rule(&spell.name, "is not prepared"));
            }
            _ => {}
        }
        let mut turn = payment(table, actor, cost, None, options);
        if cost == Cost::Action && !actor.profile().multiattack.is_empty() {
            turn = payment_in_routine(table, actor, self.definition.id, turn);
        }
        self.price.turn = self.unpoliced(table, cost, turn)?;
        self.ensure_room_for(table, actor, known)?;
        let mut level = spell.level.max(known.power.slot);
        match &known.cost {
            _ if options.ritual => {}
            SpellCost::Slot if actor.calls && !actor.has_slots() => {
                level = level.max(options.level.unwrap_or(0).min(9))
            }
            SpellCost::Slot => {
                let mut asked = options.level;
                if let Some(limit) = &known.limit {
                    self.draw(actor, limit, 1)?;
                    asked = asked.or(Some(actor.profile().pact.1).filter(|it| *it >= spell.level));
                }
                level = slot(actor, spell.level, asked)?;
                self.price.slot = Some(level);
            }
            SpellCost::Pool(pool, amount) => {
                let asked = options.level.filter(|_| known.up_to > 0).unwrap_or(level);
                if asked < level || asked > known.up_to.max(level) {
                    return Err(Refusal::rule(
                        &spell.name,
                        "cannot be cast at that level this way",
                    ));
                }
                self.draw(actor, pool, amount.saturating_add((asked - level).into()))?;
                level = asked;
            }
            SpellCost::Nothing
                if let Some(asked @ 1..) = options.level.filter(|_| spell.unlevelled) =>
            {
                level = slot(actor, 1, Some(asked))?;
                self.price.slot = Some(level);
            }
            SpellCost::Nothing => {}
        }
        let context = &mut self.context;
        context.power = Power { slot: level, upcast: level - spell.level, ..known.power };
        context.situation.slot = level;
        context.changes = SpellChanges::of(actor, &context.situation);
        if context.changes.targets > 1 && Id::new(&spell.range).as_str().starts_with("self") {
            context.changes.targets = 1;
        }
        actor.fold(Concern::SpellDc, &context.situation, None, |_, modifier| {
            if let (Modifier::SpellDc(bonus), 1..) = (modifier, known.power.dc) {
                context.power.dc += bonus;
            }
        });
        let duration = context.changes.extend(spell.duration_at(level));
        (context.rounds, context.is_instant, context.empowers) =
            (duration.rounds(), duration == Span::Instant, true);
        let concentrates =
            spell.concentration && spell.concentration_below.is_none_or(|below| level < below);
        self.concentration = concentrates.then_some(duration);
        Ok(())
    }

    /// Refuses a spell that the turn's other spells leave no room for.
    fn ensure_room_for(
        &self,
        table: &Table,
        actor: &Combatant,
        known: &KnownSpell,
    ) -> Result<(), Refusal> {
        let (budget, turn) = (&actor.budget, self.price.turn);
        let is_own_turn = table.is_active(actor.id);
        let (clashes, rule) = if table.procedures().one_slot_a_turn {
            let takes_slot = known.cost == SpellCost::Slot && turn != Payment::Nothing;
            (
                takes_slot && budget.has_used(SLOT_SPELL),
                "can cast only one spell with a slot in a turn",
            )
        } else {
            let clashes = match turn {
                Payment::Bonus => budget.levelled_spell,
                _ => budget.bonus_spell && turn.is_for_major_spell(known.spell.level, is_own_turn),
            };
            (clashes, "can cast only a cantrip in a turn with a bonus action spell")
        };
        if clashes && !actor.calls {
            Err(Refusal::NotNow { who: actor.name.clone(), rule })
        } else {
            Ok(())
        }
    }
}

/// The slot that is asked for, or else the lowest level that the caster has slots of. A higher one
/// is never spent unasked.
pub(super) fn slot(caster: &Combatant, lowest: u8, asked: Option<u8>) -> Result<u8, Refusal> {
    let level = asked
        .or_else(|| (lowest..=9).find(|level| caster.slots(*level).most > 0))
        .unwrap_or(lowest);
    if level < lowest {
        return Err(Refusal::rule(&caster.name, "cannot use a slot below the spell's level"));
    }
    if caster.slots(level).left == 0 {
        return Err(Refusal::NoSlot {
            who: caster.name.clone(),
            level,
            higher: caster.open_slots(lowest).next(),
        });
    }
    Ok(level)
}

/// The priced component that a cast uses up.
pub(super) fn component(
    shelves: Shelves<'_>,
    caster: &Combatant,
    known: &KnownSpell,
    options: &Options,
) -> Result<Option<Id>, Refusal> {
    let needed = known
        .spell
        .material
        .as_ref()
        .filter(|_| !options.ignore_components && !caster.calls && known.needs_material);
    let Some(material) = needed else { return Ok(None) };
    let name = shelves
        .for_edition(caster.edition())
        .get::<Item>(&material.item)
        .map_or_else(|| material.item.title(), |item| item.name.clone());
    let id = Id::new(&name);
    if caster.inventory.count(&id) == 0 {
        return Err(Refusal::NoComponent {
            who: caster.name.clone(),
            spell: known.spell.name.clone(),
            item: name,
        });
    }
    Ok(material.consumed.then_some(id))
}

impl Combatant {
    fn has_slots(&self) -> bool {
        (1..=9).any(|level| self.slots(level).most > 0)
    }

    /// A spell that is not on its sheet, as it would cast it if it [`calls`](Self::calls): with a
    /// slot if it has any, or else at `level` for nothing, and with the numbers of its other spells.
    /// With no other spell, the DC is 0 and has to be called.
    pub fn any_spell(&self, spell: &Arc<Spell>, level: Option<u8>) -> KnownSpell {
        let profile = self.profile();
        let own = profile
            .spells
            .iter()
            .find(|known| known.cost == SpellCost::Slot)
            .or(profile.spells.first());
        let power = own.map_or(Power { level: profile.level, ..Power::NONE }, |known| known.power);
        let (cost, slot) = match spell.level {
            0 => (SpellCost::Nothing, 0),
            _ if self.has_slots() => (SpellCost::Slot, 0),
            _ => (SpellCost::Nothing, level.unwrap_or(0).min(9)),
        };
        KnownSpell {
            needs_material: false,
            ..KnownSpell::new(spell, Power { slot, ..power }, cost)
        }
    }
}
