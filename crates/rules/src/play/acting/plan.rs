//! Checking that an action is allowed, and working out its price. Nothing here changes the table.

use smallvec::SmallVec;

use super::action_source::{ActionDefinition, ActionSource, MoveOrSpell};
use super::casting::{component, slot};
use super::context::{ActionContext, NamedTargets};
use super::economy::{Payment, cannot, ensure_able, payment};
use super::metamagic::SpellChanges;
use super::request::ActionRequest;
use crate::combatant::{Combatant, CombatantId};
use crate::command::Options;
use crate::content::{self, Cost, Due, Guarded, Rule, Shelves, Step, Tag};
use crate::derived::Situation;
use crate::play::At;
use crate::play::effects::Cue;
use crate::play::vitals::heal_barred;
use crate::profile::{Arms, Move};
use crate::refusal::Refusal;
use crate::table::Table;
use crate::words::{Id, Property, Set, Span, Unknown};

/// An action that is allowed, ready to be paid for and run.
pub(in crate::play) struct ActionPlan<'a> {
    pub(in crate::play) context: ActionContext<'a>,
    pub(super) source: &'a ActionSource,
    pub(super) definition: ActionDefinition<'a>,
    pub(super) price: Price<'a>,
    /// The duration that is concentrated on.
    pub(super) concentration: Option<Span>,
    /// Whether a trigger sets it off, and not a command.
    pub(super) is_trigger: bool,
}

/// What an action uses up.
pub(super) struct Price<'a> {
    pub(super) turn: Payment,
    pub(super) slot: Option<u8>,
    pub(super) pool: Option<(&'a Id, u16)>,
    /// What a change to a spell still costs.
    pub(super) surcharge: Option<(Id, u16)>,
    /// A consumed component.
    pub(super) component: Option<Id>,
}

impl Price<'_> {
    pub(super) fn is_only_the_turn(&self) -> bool {
        matches!(self, Self { turn: _, slot: None, pool: None, surcharge: None, component: None })
    }
}

impl<'a> ActionPlan<'a> {
    /// What a command asks for, if it is allowed.
    pub(super) fn requested(
        table: &Table,
        shelves: Shelves<'_>,
        request: &'a ActionRequest<'a>,
        needs_target: bool,
    ) -> Result<Self, Refusal> {
        let mut plan = Self::draft(table, request.actor, &request.source, request.options);
        plan.check_request(table, shelves, request.targets, needs_target)?;
        Ok(plan)
    }

    /// With `needs_target`, a harmful action that names nobody is refused.
    #[inline]
    pub(super) fn check_request(
        &mut self,
        table: &Table,
        shelves: Shelves<'_>,
        targets: &[CombatantId],
        needs_target: bool,
    ) -> Result<(), Refusal> {
        let (actor, options) = (&table.combatants[self.context.actor], self.context.options);
        for id in targets {
            let Some(at) = table.index_of(*id) else { return Err(Refusal::Gone) };
            self.context.named.push(at);
        }
        self.check(table)?;
        if let MoveOrSpell::Spell(known) = self.source.kind() {
            self.price.component = component(shelves, actor, known, options)?;
        }
        self.check_targets(table, needs_target)?;
        // A preview that names nobody yet may be meant for someone else's weapon.
        if needs_target || !targets.is_empty() || self.most_targets(table) == Some(0) {
            self.check_weapons(table, shelves)?;
        }
        if self.price.pool.is_some() {
            self.spare_the_pool(table);
        }
        let target = self.context.named.first().copied();
        // A reaction that is used by hand answers whoever it names.
        self.context.other = target.filter(|at| *at != self.context.actor);
        if self.context.changes.targets > 1
            && self.own_most_targets(table) == Some(1)
            && self.context.named.iter().any(|at| Some(*at) != target)
        {
            self.charge_for_targets(actor)?;
        }
        if needs_target || !self.awaits_target(table, targets) {
            self.ensure_aim(table, false)
        } else {
            Ok(())
        }
    }

    /// A trigger's steps start on its holder.
    pub(in crate::play) fn answering(
        table: &Table,
        at: At,
        source: &'a ActionSource,
        cue: &Cue<'_>,
        options: &'a Options,
    ) -> Result<Self, Refusal> {
        let mut plan = Self::draft(table, at, source, options);
        plan.is_trigger = true;
        plan.check(table)?;
        let context = &mut plan.context;
        (context.other, context.answers_level) = (cue.other, cue.situation.slot);
        context.named.push(at);
        context.dealt.extend(cue.dealt.iter().map(|&(kind, part)| (at, kind, part)));
        context.count_types_of(plan.definition.when);
        if context.power.slot == 0 && !source.is_spell() {
            (context.power.slot, context.borrows_slot) = (cue.situation.slot, true);
        }
        context.minds_barriers = false;
        Ok(plan)
    }

    /// An action that another one uses, which takes nothing from the turn.
    pub(super) fn borrowed(
        table: &Table,
        at: At,
        source: &'a ActionSource,
        options: &'a Options,
        targets: NamedTargets,
    ) -> Result<Self, Refusal> {
        let mut plan = Self::draft(table, at, source, options);
        plan.definition.cost = Cost::Free;
        plan.check(table)?;
        plan.context.named = targets;
        plan.ensure_aim(table, true)?;
        Ok(plan)
    }

    /// An action that is not checked yet. It is large, so it is checked where it stands.
    #[inline]
    pub(super) fn draft(
        table: &Table,
        at: At,
        source: &'a ActionSource,
        options: &'a Options,
    ) -> Self {
        let (definition, chip) = (source.definition(), source.chip());
        let mut situation =
            Situation { named: Some(definition.id), ticks: &options.ticks, ..table.situation() };
        situation.tags.extend(definition.has_area.then_some(Tag::Area));
        situation.tags.extend(options.magical.then_some(Tag::Magical));
        situation.tags |= chip.map(|chip| chip.tags).unwrap_or_default();
        let credit = chip.and_then(|chip| table.index_of(chip.source?)).unwrap_or(at);
        let context = ActionContext {
            actor: at,
            credit,
            dealer: if matches!(definition.cost, Cost::Action | Cost::Attack | Cost::Bonus)
                && definition.has_area
            {
                at
            } else {
                credit
            },
            other: None,
            name: definition.name,
            origin: chip
                .map(|chip| &chip.origin)
                .filter(|origin| !origin.is_empty())
                .unwrap_or(definition.name),
            situation,
            power: *definition.power,
            choice: chip.and_then(|chip| chip.choice.as_ref()),
            options,
            wanted: options.amount,
            arms: None,
            chip: chip.map(|chip| chip.id),
            secrecy: chip.map(|chip| chip.secrecy).unwrap_or_default(),
            cast: chip.map(|chip| chip.cast),
            sustained: chip.is_some_and(|chip| chip.sustained),
            rounds: chip.and_then(|chip| chip.rounds_left),
            is_instant: false,
            named: NamedTargets::new(),
            is_first_test: true,
            must_be_called: source.lacks_numbers(),
            called_on: NamedTargets::new(),
            has_hit: false,
            after_save: Set::empty(),
            held_back: None,
            empowers: false,
            save: None,
            dealt: SmallVec::new(),
            counted: None,
            answers_level: 0,
            borrows_slot: false,
            changes: SpellChanges::default(),
            minds_barriers: !options.lifts_limits(),
            triggered: None,
        };
        let price = Price {
            turn: Payment::Nothing,
            slot: None,
            pool: None,
            surcharge: None,
            component: None,
        };
        Self { context, source, definition, price, concentration: None, is_trigger: false }
    }

    /// Whether its user can do it now, and at what price.
    #[inline]
    fn check(&mut self, table: &Table) -> Result<(), Refusal> {
        let (actor, source, options) =
            (&table.combatants[self.context.actor], self.source, self.context.options);
        self.context.choice = self.choice(table)?.or(self.context.choice);
        let cost = match self.definition.cost {
            Cost::Free => Cost::Free,
            _ if options.reaction => Cost::Reaction,
            Cost::Attack if options.off_hand => Cost::Bonus,
            cost => cost,
        };
        match source.kind() {
            MoveOrSpell::Move(it) => self.ready_move(table, actor, it, cost)?,
            MoveOrSpell::Spell(known) => self.ready_spell(table, actor, known, cost)?,
        }
        self.context.situation.slot = self.context.power.slot;
        self.context.power.dc = options.dc.unwrap_or(self.context.power.dc);
        Ok(())
    }

    #[inline]
    fn ready_move(
        &mut self,
        table: &Table,
        actor: &Combatant,
        it: &'a Move,
        cost: Cost,
    ) -> Result<(), Refusal> {
        let (action, options) = (it.action(), self.context.options);
        // An aura or a zone works whatever state its holder is in.
        let is_passive =
            cost == Cost::Free && (self.is_trigger || action.due.is_some() || it.chip.is_some());
        if !self.is_trigger
            && (action.due == Some(Due::Death)) != actor.life.is_dead()
            && is_passive
            && !action.passive
        {
            return Err(Refusal::rule(&it.name, "does not apply in this state"));
        }
        if !is_passive && !action.passive {
            ensure_able(actor, cost, options.free)?;
            self.ensure_allowed(actor, cost)?;
        }
        if actor.follows(Rule::NoAttacks) && (it.is_attack() || it.cost == Cost::Attack) {
            return Err(cannot(actor, Rule::NoAttacks));
        }
        if options.two_handed || options.thrown || options.off_hand || options.cleave {
            ensure_grip(it, options)?;
        }
        if action.once_per_turn && !options.free && actor.budget.once.contains(&it.id) {
            return Err(Refusal::NotNow {
                who: actor.name.clone(),
                rule: "can do that only once in a turn",
            });
        }
        self.price.turn =
            self.unpoliced(table, cost, payment(table, actor, cost, Some(it), options))?;
        if action.is_limited()
            && actor.uses_of(it).is_some_and(|uses| uses.left == 0)
            && self.holds_chip(actor)
        {
            return Err(Refusal::NoUses { who: actor.name.clone(), what: it.name.clone() });
        }
        if let Some(spend) = &action.spend {
            self.ready_spend(actor, spend)?;
        }
        self.context.arms = it.arms.as_ref();
        if matches!(action.steps.first(), Some(Guarded { what: Step::Save(save), .. }) if save.tags.contains(Tag::Unarmed))
        {
            self.context.use_best_grip(actor);
        }
        self.context.situation.weapon = it.arms.as_ref().map(|arms| &arms.base);
        self.context.situation.tags.extend(action.magical.then_some(Tag::Magical));
        self.context
            .situation
            .tags
            .extend((action.due == Some(Due::OtherTurn)).then_some(Tag::Area));
        if action.duration != Span::Instant {
            self.context.rounds = action.duration.rounds();
        }
        self.concentration = action.concentration.then_some(action.duration);
        Ok(())
    }

    /// The turn of one who calls is counted, and not enforced.
    #[inline]
    pub(super) fn unpoliced(
        &self,
        table: &Table,
        cost: Cost,
        payment: Result<Payment, Refusal>,
    ) -> Result<Payment, Refusal> {
        payment.or_else(|refusal| match cost {
            _ if self.is_trigger || !table.combatants[self.context.actor].calls => Err(refusal),
            Cost::Bonus if matches!(refusal, Refusal::NotNow { .. }) => Ok(Payment::Bonus),
            _ => Ok(Payment::Nothing),
        })
    }

    fn holds_chip(&self, actor: &Combatant) -> bool {
        self.context.chip.is_none() || actor.chip(self.context.chip).is_some()
    }

    fn ready_spend(&mut self, actor: &Combatant, spend: &'a content::Spend) -> Result<(), Refusal> {
        let Some(pool) = &spend.pool else {
            self.context.power.slot = slot(actor, 1, self.context.options.level)?;
            (self.context.power.upcast, self.price.slot) =
                (self.context.power.slot - 1, Some(self.context.power.slot));
            return Ok(());
        };
        let least = spend.amount.unwrap_or(1);
        let amount = self.context.wanted.take_if(|_| spend.any).unwrap_or(least);
        if amount < least || spend.at_most.is_some_and(|most| amount > most) {
            return Err(Refusal::rule(self.context.name, "cannot be used for that amount"));
        }
        self.context.power.spent = amount;
        self.draw(actor, pool, amount)
    }

    /// Healing that is bought point for point takes no more of its pool than a target can use.
    fn spare_the_pool(&mut self, table: &Table) {
        let MoveOrSpell::Move(it) = self.source.kind() else { return };
        let spend = it.action().spend.as_ref();
        let [Guarded { what: Step::Heal(healing), .. }] = self.definition.steps else { return };
        let spent = self.context.power.spent;
        if spend.is_some_and(|it| it.any)
            && !healing.has_dice()
            && self.context.scope(table).fixed(healing) == i32::from(spent)
        {
            let helped = self.context.named.iter().filter(|at| {
                heal_barred(&table.combatants[**at]).is_none()
                    && self.context.spares(table, &self.definition, **at).is_none()
            });
            let missing =
                helped.map(|&at| table.max_hp_once_healed(at) - table.combatants[at].hp());
            let used = spent.min(u16::try_from(missing.fold(0, i32::max)).unwrap_or(spent));
            self.context.power.spent = used;
            self.price.pool = self.price.pool.map(|(pool, _)| (pool, used));
        }
    }

    pub(super) fn draw(
        &mut self,
        actor: &Combatant,
        pool: &'a Id,
        amount: u16,
    ) -> Result<(), Refusal> {
        if actor.uses(pool).left < amount {
            let what =
                actor.profile().pool(pool).map_or_else(|| pool.title(), |pool| pool.name.clone());
            return Err(Refusal::NoUses { who: actor.name.clone(), what });
        }
        self.price.pool = Some((pool, amount));
        Ok(())
    }

    /// The most targets that it takes: 0 if it is only for its user, `None` for any number.
    #[inline]
    pub(super) fn most_targets(&self, table: &Table) -> Option<u16> {
        let changed = self.context.changes.targets.max(1).into();
        self.own_most_targets(table).map(|most| if most == 1 { changed } else { most })
    }

    #[inline]
    fn own_most_targets(&self, table: &Table) -> Option<u16> {
        match self.definition.targets {
            Some(content::Targets::Own) => Some(0),
            Some(content::Targets::UpTo(count)) => {
                Some(self.context.scope(table).count(count).max(1))
            }
            None if !self.definition.has_area => Some(1),
            _ => None,
        }
    }

    /// A cure also takes the name of a target's chip, for the choice that covers it.
    #[inline]
    fn choice(&self, table: &Table) -> Result<Option<&'a Id>, Unknown> {
        let choices = self.definition.choices;
        let Some(choice) = self.context.options.choice.as_ref().filter(|_| !choices.is_empty())
        else {
            return Ok(choices.first());
        };
        let covering = || {
            let named = self.context.named.iter().chain([&self.context.actor]);
            let chips = named.flat_map(|at| &table.combatants[*at].chips);
            let chips = chips.filter(|chip| chip.answers_to(choice));
            let found = choices.iter().find(|id| chips.clone().any(|chip| chip.answers_to(id)));
            found.filter(|_| self.definition.has_step(|step| matches!(step, Step::Cure(_))))
        };
        let unknown = || Unknown::among("choice", choice.as_str(), choices.iter().map(Id::as_str));
        choices.iter().find(|id| *id == choice).or_else(covering).map(Some).ok_or_else(unknown)
    }

    /// With nobody named, what does no harm is for its user.
    #[inline]
    fn check_targets(&mut self, table: &Table, needs_target: bool) -> Result<(), Refusal> {
        let (most, actor, definition) =
            (self.most_targets(table), self.context.actor, &self.definition);
        let named = &mut self.context.named;
        if most == Some(0) && named.iter().any(|at| *at != actor) {
            return Err(Refusal::rule(definition.name, "is only for whoever uses it"));
        }
        if let Some(most) = most.filter(|most| named.len() > usize::from(*most).max(1)) {
            return Err(Refusal::TooManyTargets { what: definition.name.clone(), most });
        }
        if !named.is_empty() {
            return Ok(());
        }
        let steps = || definition.steps.iter().map(|step| &step.what);
        let harms = steps().any(Step::is_harmful);
        if most == Some(0)
            || (!harms && (!definition.has_area || steps().any(|it| matches!(it, Step::Heal(_)))))
        {
            named.push(actor);
        } else if needs_target
            && most.is_some()
            && !steps().any(|it| matches!(it, Step::ToSelf(_) | Step::Summon(_)))
        {
            return Err(Refusal::rule(definition.name, "needs a target"));
        }
        Ok(())
    }
}

/// A carried weapon is used only in the ways that its properties allow.
fn ensure_grip(it: &Move, options: &Options) -> Result<(), Refusal> {
    let cleaves = |arms: &Arms| arms.mastery_tags(&options.ticks).contains(Tag::Cleaves);
    if options.cleave && !options.lifts_limits() && !it.arms.as_ref().is_some_and(cleaves) {
        return Err(Refusal::rule(&it.name, "has no Cleave for this wielder"));
    }
    let Some(arms) = &it.arms else { return Ok(()) };
    let has = |property| arms.properties.contains(property);
    if options.two_handed && !has(Property::Versatile) && !has(Property::TwoHanded) {
        Err(Refusal::rule(&it.name, "is not versatile"))
    } else if options.thrown && !has(Property::Thrown) {
        Err(Refusal::rule(&it.name, "is not made for throwing"))
    } else if options.off_hand && !has(Property::Light) {
        Err(Refusal::rule(&it.name, "is not light, so it cannot be the off-hand weapon"))
    } else {
        Ok(())
    }
}
