//! Summoning creatures, and turning into one.

use std::sync::Arc;

use crate::combatant::{Bond, Combatant, Form, Life, Serial, Sheet};
use crate::content::{Creature, Effect, Forms, Kind, Shelves};
use crate::event::{Death, Ending, Event, Spared};
use crate::limits;
use crate::play::acting::ActionContext;
use crate::play::rolls::RollFor;
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::table::Table;
use crate::words::{Id, Unit};

/// A creature of rating 0 takes as large a share of a summoning as one of 1/4.
const LEAST_SHARE: i32 = 2;

/// The creatures that a step offers, the default first: the one listed first, or the strongest.
pub(in crate::play) fn forms_offered<'s>(
    table: &Table,
    shelves: Shelves<'s>,
    context: &ActionContext<'_>,
    forms: &Forms,
    target: Option<&Combatant>,
) -> Vec<&'s Arc<Creature>> {
    let own_rating = |it: &Combatant| {
        it.profile().challenge.map_or(8 * i32::from(it.profile().level), |cr| cr.eighths().into())
    };
    let most = match target {
        _ if !forms.eighths.is_empty() => context.scope(table).fixed(&forms.eighths),
        Some(target) if forms.creatures.is_empty() => own_rating(target),
        _ => i32::MAX,
    };
    let fits = |it: &&Arc<Creature>| {
        i32::from(it.cr.eighths()) <= most
            && (forms.types.is_empty() || it.kind.is_some_and(|kind| forms.types.contains(kind)))
            && !it.speeds.keys().any(|movement| forms.without.contains(*movement))
    };
    if !forms.creatures.is_empty() {
        return forms.creatures.iter().filter_map(|id| shelves.get(id)).filter(fits).collect();
    }
    let is_open =
        |it: &&Arc<Creature>| !it.unrated && !it.kin.iter().any(|kin| forms.passes_over(kin));
    let mut all: Vec<_> = shelves.all::<Creature>().filter(fits).filter(is_open).collect();
    all.sort_by_key(|it| std::cmp::Reverse(it.cr));
    all
}

impl Play<'_> {
    fn pick_form(
        &self,
        context: &ActionContext<'_>,
        forms: &Forms,
        target: Option<At>,
    ) -> Done<Arc<Creature>> {
        let own = self.shelves_of(context.actor);
        let offered = |shelves| {
            forms_offered(self.table, shelves, context, forms, target.map(|at| &self[at]))
        };
        let first = || offered(own).first().map(|it| Id::new(&it.name));
        let id = context.options.summon.clone().or_else(first);
        let id = id.ok_or_else(|| Refusal::rule(context.name, "has no creature to offer"))?;
        let picked = own.stat_block(&id)?;
        let shelves = own.for_edition(own.edition_of(Kind::Creature, &id).unwrap_or(own.edition()));
        if !offered(shelves).iter().any(|it| it.name == picked.name) {
            return Err(Refusal::rule(
                &picked.name,
                "is too strong for that, or of the wrong kind",
            )
            .into());
        }
        Ok(picked)
    }

    pub(in crate::play) fn summon(
        &mut self,
        context: &mut ActionContext<'_>,
        forms: &Forms,
    ) -> Done {
        let creature = self.pick_form(context, forms, None)?;
        let count = if forms.count.is_empty() {
            let scope = context.scope(self.table);
            let shares =
                scope.fixed(&forms.eighths) / LEAST_SHARE.max(creature.cr.eighths().into());
            shares.max(1).saturating_mul(scope.fixed(&forms.times).max(1))
        } else {
            self.roll_for(context, &forms.count)?
        };
        if context.wanted == Some(0) {
            return Err(Refusal::rule(context.name, "cannot be used for that amount").into());
        }
        let count = count.max(0).unsigned_abs().min(context.wanted.map_or(u32::MAX, u32::from));
        if count > limits::SUMMONS {
            return Err(Refusal::Limit {
                what: "creatures in one summoning",
                most: limits::SUMMONS as usize,
            }
            .into());
        }
        let summoner = &self[context.credit];
        let (side, hidden, own_dice) = (summoner.side, summoner.hidden, summoner.own_dice);
        let bond = Bond {
            summoner: summoner.id,
            sustained_by: context.sustained.then(|| context.cast(self.table)),
            rounds_left: context.rounds.filter(|_| !context.sustained),
            follows: forms.follows,
        };
        let mut group = Vec::new();
        for name in self.name_newcomers(&creature.name, count, hidden)? {
            let mut summoned = self.new_combatant(name, Sheet::Creature(Arc::clone(&creature)));
            (summoned.side, summoned.hidden, summoned.own_dice) = (side, hidden, own_dice);
            summoned.bond = Some(bond.clone());
            self.start_timer(Serial(summoned.id.0));
            group.push(self.seat(summoned)?);
        }
        if forms.follows {
            self.join_behind(&group, context.credit);
            Ok(())
        } else {
            self.join_fight(&group, true)
        }
    }

    pub(in crate::play) fn transform(
        &mut self,
        context: &mut ActionContext<'_>,
        forms: &Forms,
        at: At,
    ) -> Done {
        let creature = self.pick_form(context, forms, Some(at))?;
        let cast = context.cast(self.table);
        if self[at].form.as_ref().is_some_and(|form| form.cast == cast) {
            self.take_own_form(at);
        }
        self.revert(at)?;
        let is_own = matches!(&self[at].sheet, Sheet::Creature(own) if own.name == creature.name);
        if is_own && forms.keeps_hp {
            return Ok(());
        }
        // A form that only lends hit points leaves the dying as they are.
        let is_dead = self[at].life.is_dead();
        if is_dead || !(self[at].life.is_up() || forms.lends_hp) {
            self.spare(at, context.name, if is_dead { Spared::Dead } else { Spared::Unsuited });
            return Ok(());
        }
        if !forms.hours.is_empty() {
            context.rounds = Some(
                u32::from(context.scope(self.table).count(&forms.hours).max(1))
                    * Unit::Hour.rounds(),
            );
            for chip in self.change(at).chips.iter_mut().filter(|chip| chip.cast == cast) {
                chip.rounds_left = context.rounds;
            }
        }
        if !self[at].chips.iter().any(|chip| chip.cast == cast) {
            self.apply(context, &Arc::new(Effect::default()), at)?;
        }
        self.tell(|play| Event::Transformed {
            who: play.who(at),
            form: Some(creature.name.clone()),
        });
        let own_hp = (!forms.keeps_hp && !forms.lends_hp).then_some(self[at].hp());
        let lent = Some(creature.hp).filter(|_| forms.lends_hp);
        self.change(at).form = Some(Form {
            creature,
            own_hp,
            keeps_mind: forms.keeps_mind,
            loses: forms.loses,
            keeps_spells: forms.keeps_spells,
            keeps_type: forms.keeps_type,
            lends_hp: forms.lends_hp && !forms.keeps_hp,
            cast,
        });
        if own_hp.is_some() {
            self.set_life(at, Life::with_hp(self[at].max_hp()));
        }
        if let Some(hp) = lent {
            let hp = context.plain(self.table, &hp.into(), self.listens);
            let amount =
                self.roll_plain(RollFor::number(context.credit, context.name), hp, false)?;
            self.grant_temp_hp(at, context.name, &amount, Some(cast));
        }
        Ok(())
    }

    /// Gives a combatant its own form back, and ends the chips that held the other.
    pub(in crate::play) fn revert(&mut self, at: At) -> Done {
        match self.take_own_form(at) {
            Some(form) => {
                self.end_chips(at, Ending::Broken, |chip| chip.cast == form.cast)?;
                // What the form could spare of its maximum, its bearer may not.
                if self[at].whole_max_hp(false).total <= 0 && !self[at].life.is_dead() {
                    self.die_of(at, Some(Death::Slain))?;
                }
                Ok(())
            }
            None => Ok(()),
        }
    }

    fn take_own_form(&mut self, at: At) -> Option<Form> {
        let form = self[at].form.clone()?;
        self.change(at).form = None;
        if let Some(hp) = form.own_hp.filter(|_| self[at].life.is_up()) {
            self.set_life(at, Life::with_hp(hp.clamp(1, self[at].max_hp())));
        }
        self.tell(|play| Event::Transformed { who: play.who(at), form: None });
        Some(form)
    }
}
