//! One thing that a combatant can do, as a button with its numbers.

use maud::{Markup, html};
use rollwright_rules::content::{Action, Cost, Deed, Group, Guarded, Item, ItemType, Step, Tag};
use rollwright_rules::words::{Id, Name, Property};
use rollwright_rules::{
    Combatant, DamageRoll, KnownSpell, Move, Options, Preview, Prompt, Purpose, Refusal, SpellCost,
    Stack, Uses,
};
use rollwright_script::describe;

use super::{MULTIATTACK, Ways, is_swing, multiattack_swings};
use crate::pages::control::Verb;
use crate::pages::kit::{self, at};
use crate::pages::{Visit, focus};

/// An attack, a spell, a feature or a consumable, ready to be shown.
pub(in crate::pages) struct MoveButton {
    verb: Verb,
    pub(in crate::pages) id: Id,
    pub(in crate::pages) name: Name,
    cost: Cost,
    uses: Option<Uses>,
    /// Its numbers in a few signs: `+7 · 1d8+4`.
    pub(in crate::pages) gist: String,
    summary: String,
    /// Why it cannot be used now.
    barred: Option<Refusal>,
    is_one_click: bool,
    prompt: Option<Prompt>,
    /// The mastery property of a weapon.
    mastery: Option<Name>,
    /// The option that its picker opens with.
    flag: Option<&'static str>,
}

impl MoveButton {
    pub(in crate::pages) fn of_move(visit: &Visit, it: &Combatant, action: &Move) -> Self {
        let verb = if is_swing(action) { Verb::Attack } else { Verb::Use };
        let mut offer = Self::new(visit, it, verb, &action.id, &action.name, action.cost);
        offer.uses = it.uses_of(action);
        offer.summary = match &action.effect {
            common if common.group == Group::Standard && !common.summary.is_empty() => {
                common.summary.clone()
            }
            _ => describe::own_action(it, action.action(), action.chip, visit.shelves_of(it)),
        };
        offer.mastery = action.arms.as_ref().and_then(|it| Some(it.mastery.as_ref()?.name.clone()));
        // What it comes to depends on what is spent.
        if action.action().spend.as_ref().is_some_and(|spend| spend.any) {
            offer.gist.clear();
        }
        offer.is_one_click &= !needs_choices(action.action());
        offer.is_one_click |= offer.barred.is_none() && is_own_escape(visit, it, action.action());
        offer
    }

    /// The attacks that this turn's attacks have opened: Cleave's second, and the off hand's.
    pub(super) fn follow_ups(visit: &Visit, it: &Combatant) -> Vec<Self> {
        let follow_up = |action: &Move, flag, what: &str, cost, options: Options| {
            let look = |targets| {
                let command = Verb::Use.command(it.id, &action.id, targets, options.clone());
                visit.preview(&command)
            };
            look(Vec::new()).ok()?;
            Some(Self {
                name: format!("{what}: {}", action.name).into(),
                gist: gist(&look(vec![it.id]).unwrap_or_default()),
                cost,
                barred: None,
                flag: Some(flag),
                ..Self::of_move(visit, it, action)
            })
        };
        let mut offers = Vec::new();
        for action in it.profile().moves.iter().filter(|it| is_swing(it)) {
            let Some(arms) = &action.arms else { continue };
            if it.cleave().is_some_and(|(weapon, _)| *weapon == action.id) {
                let mut options = Options::default();
                options.cleave = true;
                let offer = follow_up(action, "cleave", "Cleave", Cost::Free, options);
                offers.extend(offer.map(|offer| Self { mastery: None, ..offer }));
            }
            if arms.properties.contains(Property::Light) && visit.table().budget(it).attacked {
                let mut options = Options::default();
                options.off_hand = true;
                let nicks = arms.mastery_tags(&[]).contains(Tag::Nicks);
                let cost = if nicks { Cost::Free } else { Cost::Bonus };
                offers.extend(follow_up(action, "off-hand", "Off hand", cost, options));
            }
        }
        offers
    }

    pub(super) fn of_multiattack(visit: &Visit, it: &Combatant) -> Option<Self> {
        let first = Self::of_move(visit, it, multiattack_swings(it).next()?);
        let routines: Vec<_> = it.profile().multiattack.iter().map(ToString::to_string).collect();
        let gist = routines.join("; or ").replace('-', " ");
        let begun = (visit.table().budget(it).actions_left() == 0)
            .then(|| Refusal::Spent { who: it.name.clone(), cost: Cost::Action });
        Some(Self {
            id: Id::new(MULTIATTACK),
            name: "Multiattack".into(),
            summary: "Makes all its attacks on one target.".to_owned(),
            barred: first.barred.clone().or(begun),
            uses: None,
            gist,
            ..first
        })
    }

    pub(in crate::pages) fn of_spell(visit: &Visit, it: &Combatant, known: &KnownSpell) -> Self {
        let known = Ways::of(it, &known.id).taken(false).unwrap_or(known);
        let mut offer = Self::new(visit, it, Verb::Cast, &known.id, &known.name, known.spell.time);
        if let SpellCost::Pool(pool, _) = &known.cost {
            offer.uses = Some(it.uses(pool));
        }
        // The cast dialog says what a spell costs before it is spent.
        Self { summary: known.spell.summary.clone(), is_one_click: false, ..offer }
    }

    pub(super) fn of_stack(visit: &Visit, it: &Combatant, stack: &Stack) -> Option<Self> {
        let item = visit
            .shelves_of(it)
            .get::<Item>(&stack.item)
            .filter(|it| it.kind == ItemType::Consumable)?;
        let cost = item.cost_in(visit.table().edition());
        Some(Self {
            name: format!("{} × {}", item.name, stack.count).into(),
            summary: item.summary.clone(),
            is_one_click: false,
            ..Self::new(visit, it, Verb::Drink, &stack.item, &item.name, cost)
        })
    }

    fn new(visit: &Visit, it: &Combatant, verb: Verb, id: &Id, name: &Name, cost: Cost) -> Self {
        let look = |targets: Vec<_>, free| {
            let mut options = Options::default();
            (options.free, options.ignore_armor, options.ignore_components) = (free, free, free);
            let verb = if verb == Verb::Attack { Verb::Use } else { verb };
            let command = verb.command(it.id, id, targets, options);
            visit.preview(&command)
        };
        // Its own numbers do not depend on the target, so it stands in for one.
        let (now, freely) = (look(Vec::new(), false), look(vec![it.id], true).unwrap_or_default());
        Self {
            verb,
            id: id.clone(),
            name: name.clone(),
            cost,
            uses: None,
            gist: gist(&freely),
            summary: String::new(),
            prompt: None,
            mastery: None,
            flag: None,
            is_one_click: now
                .as_ref()
                .is_ok_and(|it| it.most_targets == Some(0) && it.forms.is_empty()),
            barred: now.err().filter(|it| !matches!(it, Refusal::NoSlot { higher: Some(_), .. })),
        }
    }

    pub(in crate::pages) fn render(&self, visit: &Visit, it: &Combatant) -> Markup {
        let cost = match self.cost {
            Cost::Action | Cost::Attack | Cost::Free | Cost::Legendary(1) => String::new(),
            Cost::Legendary(count) => format!("costs {count}"),
            Cost::Bonus => "bonus".to_owned(),
            cost => cost.to_string(),
        };
        let content = html! {
            span.name { (self.name) }
            @if !self.gist.is_empty() { " " span.gist { (self.gist) } }
            @if let Some(mastery) = &self.mastery { " " span.cost { (mastery) } }
            @if !cost.is_empty() { " " span.cost { (cost) } }
            @if let Some(uses) = self.uses { " " (kit::pips(uses)) }
        };
        // An attack on someone else's turn is most often an opportunity attack.
        let is_opportunity = self.verb == Verb::Attack
            && matches!(self.barred, Some(Refusal::OutOfTurn { .. }))
            && self.id.as_str() != MULTIATTACK;
        let flag = self.flag.or(is_opportunity.then_some("reaction"));
        let url = focus::aim_url(visit, it, self.verb, &self.id)
            + &flag.map(|flag| format!("&flag={flag}")).unwrap_or_default();
        let title = self.barred.as_ref().map_or(self.summary.clone(), Refusal::reason);
        html! {
            @if self.is_one_click {
                @let command = self.verb.command(it.id, &self.id, Vec::new(), Options::default());
                (kit::button(visit, command, content).class("move").title(title).prompted(self.prompt.clone()).rolls())
            } @else {
                a.button.move.barred[self.barred.is_some()] href=(url) title=(title) data-dice data-not=(at(it)) { (content) }
            }
        }
    }

    /// Has its one click count only for as long as a prompt is due.
    pub(in crate::pages) fn prompted(self, prompt: &Prompt) -> Self {
        Self { prompt: Some(prompt.clone()), ..self }
    }
}

/// Whether it is an escape, with nobody else there whom it could free.
fn is_own_escape(visit: &Visit, it: &Combatant, action: &Action) -> bool {
    let others = visit.combatants().filter(|other| other.id != it.id);
    let mut holds =
        others.flat_map(|other| &other.chips).filter_map(|it| it.effect.escape.as_ref());
    matches!(action.steps[..], [Guarded { what: Step::Do(Deed::Escape), .. }])
        && !holds.any(|escape| escape.helpers)
}

fn needs_choices(action: &Action) -> bool {
    !action.choices.is_empty()
        || action.spend.as_ref().is_some_and(|it| it.any || it.pool.is_none())
}

/// The bonus or the DC, and the dice.
pub(in crate::pages) fn gist(preview: &Preview) -> String {
    let Some(prospect) = preview.prospects.first() else { return String::new() };
    let mut signs = Vec::new();
    if let Some(trial) = prospect.trials.first() {
        match (&trial.test, &trial.dc) {
            (Some((Purpose::Attack, test)), _) => signs.push(kit::signed(test.bonus.total)),
            (Some((Purpose::Save(ability), _)), Some(dc)) => {
                signs.push(format!("{} {}", ability.short(), dc.total))
            }
            _ => {}
        }
        let damage = dice(&trial.lands.damage);
        signs.push(if damage.parse::<i32>().is_ok() { damage + " damage" } else { damage });
    }
    signs.extend(prospect.healing.iter().map(dice));
    signs.retain(|it| !it.is_empty());
    signs.join(" · ")
}

/// Each size of die in a roll, with how many.
pub(in crate::pages) fn dice_counts(roll: &DamageRoll) -> Vec<(u16, i32)> {
    let mut counts: Vec<(u16, i32)> = Vec::new();
    for dice in roll.groups.iter().flat_map(|group| &group.dice) {
        match counts.iter_mut().find(|(sides, _)| *sides == dice.sides) {
            Some((_, count)) => *count = count.saturating_add(dice.count),
            None => counts.push((dice.sides, dice.count)),
        }
    }
    counts
}

/// Damage or healing as it will be rolled: `1d8+2d6+4`.
pub(in crate::pages) fn dice(roll: &DamageRoll) -> String {
    let dice = dice_counts(roll).into_iter().map(|(sides, count)| format!("{count:+}d{sides}"));
    let bonus = roll.groups.iter().fold(0i32, |sum, group| sum.saturating_add(group.bonus.total));
    let terms: String = dice.chain((bonus != 0).then(|| format!("{bonus:+}"))).collect();
    terms.trim_start_matches('+').to_owned()
}
