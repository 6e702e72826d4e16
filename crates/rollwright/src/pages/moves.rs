//! What a combatant can do, as buttons. One that needs a target or a choice opens the picker.

use maud::{Markup, html};
use rollwright_rules::content::{Action, Cost, Group, Item, ItemType, Moment, Step};
use rollwright_rules::words::{Id, Name, Word};
use rollwright_rules::{
    Combatant, Command, DamageRoll, KnownSpell, Move, Options, Policy, Preview, Refusal, SpellCost,
    Uses, preview,
};
use rollwright_script::describe;

use super::kit::{self, at, button};
use super::{Visit, fight};

/// What `attack` calls a whole Multiattack.
pub(super) const MULTIATTACK: &str = "multiattack";

/// An attack, a spell, a feature or a consumable, ready to be shown.
pub(super) struct Offer {
    verb: &'static str,
    id: Id,
    name: Name,
    cost: Cost,
    uses: Option<Uses>,
    /// Its numbers in a few signs: `+7 · 1d8+4`.
    pub(super) gist: String,
    summary: String,
    /// Why it cannot be used now.
    barred: Option<Refusal>,
    is_one_click: bool,
}

impl Offer {
    pub(super) fn of_move(visit: &Visit, it: &Combatant, action: &Move) -> Self {
        let verb = if is_swing(action) { "attack" } else { "use" };
        let mut offer = Self::new(visit, it, verb, &action.id, &action.name, action.cost);
        (offer.uses, offer.summary) =
            (it.uses_of(action), describe::action(action.action(), visit.shelves()));
        offer.is_one_click &= !needs_choices(action.action());
        offer
    }

    fn of_multiattack(visit: &Visit, it: &Combatant) -> Option<Self> {
        let first = Self::of_move(visit, it, multiattack_swings(it).next()?);
        let routines: Vec<_> = it.profile().multiattack.iter().map(ToString::to_string).collect();
        let gist = routines.join("; or ").replace('-', " ");
        let begun = (it.budget.actions_left() == 0)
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

    fn of_spell(visit: &Visit, it: &Combatant, known: &KnownSpell) -> Self {
        let mut offer =
            Self::new(visit, it, "cast", &known.id, &known.spell.name, known.spell.time);
        if let SpellCost::Pool(pool, _) = &known.cost {
            offer.uses = Some(it.uses(pool));
        }
        // The cast dialog says what a spell costs before it is spent.
        Self { summary: known.spell.summary.clone(), is_one_click: false, ..offer }
    }

    fn new(
        visit: &Visit,
        it: &Combatant,
        verb: &'static str,
        id: &Id,
        name: &Name,
        cost: Cost,
    ) -> Self {
        let look = |targets: Vec<_>, free| {
            let (who, id, mut options) = (it.id, id.clone(), Options::default());
            (options.free, options.ignore_armor, options.ignore_components) = (free, free, free);
            let command = match verb {
                "attack" => Command::Attack { who, target: who, weapon: id, options },
                "cast" => Command::Cast { who, spell: id, targets, options },
                "drink" => Command::Drink { who, item: id, to: None, options },
                _ => Command::Use { who, action: id, targets, options },
            };
            preview(&visit.snapshot.library, visit.table(), &command)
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
            is_one_click: now
                .as_ref()
                .is_ok_and(|it| it.most_targets == Some(0) && it.forms.is_empty()),
            barred: now.err().filter(|it| {
                !matches!(it, Refusal::NoSlot { higher: Some(_), .. })
                    && (verb != "attack" || !is_about_target(it))
            }),
        }
    }

    pub(super) fn render(&self, visit: &Visit, it: &Combatant) -> Markup {
        let cost = match self.cost {
            Cost::Action | Cost::Attack | Cost::Free => String::new(),
            Cost::Bonus => "bonus".to_owned(),
            cost => cost.to_string(),
        };
        let content = html! {
            span.name { (self.name) }
            @if !self.gist.is_empty() { " " span.gist { (self.gist) } }
            @if !cost.is_empty() { " " span.cost { (cost) } }
            @if let Some(uses) = self.uses { " " (kit::pips(uses)) }
        };
        let title = self.barred.as_ref().map_or(self.summary.clone(), ToString::to_string);
        html! {
            @if self.is_one_click {
                button.move form="do" name="line" value={ (self.verb) " " (at(it)) " " (self.id) } title=(title) data-dice { (content) }
            } @else {
                a.button.move.barred[self.barred.is_some()] href=(fight::aim_url(visit, it, self.verb, &self.id)) title=(title) data-dice { (content) }
            }
        }
    }

    pub(super) fn is_barred(&self) -> bool {
        self.barred.is_some()
    }
}

/// Whether a refusal may be only about the stand-in for a target.
pub(super) fn is_about_target(refusal: &Refusal) -> bool {
    matches!(refusal, Refusal::Rule { .. })
        || matches!(refusal, Refusal::NotNow { rule, .. } if rule.contains("requirements"))
}

/// The attacks that a Multiattack can hold, in the order of its routines.
pub(super) fn multiattack_swings(it: &Combatant) -> impl Iterator<Item = &Move> {
    let named = it
        .profile()
        .multiattack
        .iter()
        .flat_map(|routine| routine.parts())
        .flat_map(|(_, options)| options);
    named.flat_map(|id| {
        it.profile().moves.iter().filter(move |action| action.is_attack() && action.fills(id))
    })
}

/// Whether `attack` fits it: one roll at one target.
fn is_swing(action: &Move) -> bool {
    let rolls_once = |step: &Step| matches!(step, Step::Attack(attack) if attack.count.is_empty());
    action.action().targets.is_none()
        && action.action().area.is_empty()
        && action.action().steps.iter().any(|it| rolls_once(&it.what))
}

fn needs_choices(action: &Action) -> bool {
    !action.choices.is_empty()
        || action.spend.as_ref().is_some_and(|it| it.any || it.pool.is_none())
}

fn gist(preview: &Preview) -> String {
    let Some(prospect) = preview.prospects.first() else { return String::new() };
    let mut signs = Vec::new();
    if let Some(trial) = prospect.trials.first() {
        match (&trial.test, &trial.dc) {
            (Some((rollwright_rules::Purpose::Attack, test)), _) => {
                signs.push(kit::signed(test.bonus.total))
            }
            (Some((rollwright_rules::Purpose::Save(ability), _)), Some(dc)) => {
                signs.push(format!("{} {}", ability.short(), dc.total))
            }
            _ => {}
        }
        signs.push(dice(&trial.lands.damage));
    }
    signs.extend(prospect.healing.iter().map(dice));
    signs.retain(|it| !it.is_empty());
    signs.join(" · ")
}

/// Damage or healing as it will be rolled: `1d8+2d6+4`.
pub(super) fn dice(roll: &DamageRoll) -> String {
    let mut counts: Vec<(u16, i32)> = Vec::new();
    for dice in roll.groups.iter().flat_map(|group| &group.dice) {
        match counts.iter_mut().find(|(sides, _)| *sides == dice.sides) {
            Some((_, count)) => *count = count.saturating_add(dice.count),
            None => counts.push((dice.sides, dice.count)),
        }
    }
    let dice = counts.iter().map(|(sides, count)| format!("{count:+}d{sides}"));
    let bonus = roll.groups.iter().fold(0i32, |sum, group| sum.saturating_add(group.bonus.total));
    let terms: String = dice.chain((bonus != 0).then(|| format!("{bonus:+}"))).collect();
    terms.trim_start_matches('+').to_owned()
}

/// Every move, those that chips grant first.
pub(super) fn all(it: &Combatant) -> Vec<Move> {
    let mut moves: Vec<Move> = Vec::new();
    for action in it.granted_moves().chain(it.profile().moves.iter().cloned()) {
        if !moves.iter().any(|earlier| earlier.id == action.id) {
            moves.push(action);
        }
    }
    moves
}

/// Attacks, spells, features, consumables and standard actions, for a seat that controls `it`.
pub(super) fn list(visit: &Visit, it: &Combatant) -> Markup {
    html! { div { (offers(visit, it)) (reactions(it)) } }
}

/// The [`list`] without its reactions.
pub(super) fn offers(visit: &Visit, it: &Combatant) -> Markup {
    let moves = all(it);
    let group = |heading: &str, fits: &dyn Fn(&Move) -> bool| {
        let offers: Vec<_> = moves
            .iter()
            .filter(|action| fits(action))
            .map(|action| Offer::of_move(visit, it, action))
            .collect();
        shelf(visit, it, html! { (heading) }, &offers)
    };
    let is_standard =
        |action: &Move| action.effect.group == Group::Standard && action.chip.is_none();
    let is_interlude = |action: &Move| matches!(action.cost, Cost::Legendary(_) | Cost::Lair);
    let swings = moves.iter().filter(|action| is_swing(action) && !is_interlude(action));
    let swings = swings.map(|action| Offer::of_move(visit, it, action));
    let attacks: Vec<_> = Offer::of_multiattack(visit, it).into_iter().chain(swings).collect();
    html! {
        div.moves {
            div.attacks { (shelf(visit, it, html! { "Attacks" }, &attacks)) }
            (group("Actions", &|action| !is_swing(action) && !is_standard(action) && !is_interlude(action)))
            (group("Legendary", &is_interlude))
            (spells(visit, it))
            (shelf(visit, it, html! { "Items" }, &consumables(visit, it)))
            details.fold id={ "standard-" (it.id.0) } {
                summary { "Dodge, Dash, Grapple and other actions" }
                (group("Standard", &|action| is_standard(action) && !is_swing(action)))
            }
        }
    }
}

/// Attacks and other actions as plain rows, for a seat that knows `it` and does not control it.
pub(super) fn attacks_to_read(visit: &Visit, it: &Combatant) -> Markup {
    let is_own = |action: &&Move| is_swing(action) || action.effect.group != Group::Standard;
    html! {
        ul.lines {
            @for action in all(it).iter().filter(is_own) {
                li { span.name.grow { (action.name) } span.muted { (Offer::of_move(visit, it, action).gist) } }
            }
        }
    }
}

fn shelf(visit: &Visit, it: &Combatant, heading: Markup, offers: &[Offer]) -> Markup {
    html! {
        @if !offers.is_empty() {
            div.shelf {
                h3.caption { (heading) }
                div.row { @for offer in offers { (offer.render(visit, it)) } }
            }
        }
    }
}

fn spells(visit: &Visit, it: &Combatant) -> Markup {
    let is_offered = |known: &&KnownSpell| known.prepared || (known.ritual && known.spell.ritual);
    let of_level = |level| {
        let mut offers: Vec<Offer> = Vec::new();
        for known in
            it.profile().spells.iter().filter(is_offered).filter(|known| known.spell.level == level)
        {
            if !offers.iter().any(|earlier| earlier.id == known.id) {
                offers.push(Offer::of_spell(visit, it, known));
            }
        }
        offers
    };
    html! {
        (shelf(visit, it, html! { "Cantrips" }, &of_level(0)))
        @for level in 1..=9 {
            @let (slots, offers) = (it.slots(level), of_level(level));
            @let heading = html! { "Level " (level) @if slots.most > 0 { " " (kit::pips(slots)) } };
            @if offers.is_empty() && slots.most > 0 {
                div.shelf { h3.caption { (heading) } span.muted { "Slots for lower spells" } }
            } @else {
                (shelf(visit, it, heading, &offers))
            }
        }
    }
}

fn consumables(visit: &Visit, it: &Combatant) -> Vec<Offer> {
    let stacks = it
        .inventory
        .stacks
        .iter()
        .filter_map(|stack| Some((stack, visit.shelves().get::<Item>(&stack.item)?)));
    let usable = stacks.filter(|(_, item)| item.kind == ItemType::Consumable);
    let offer = |(stack, item): (&rollwright_rules::Stack, &std::sync::Arc<Item>)| Offer {
        name: format!("{} × {}", item.name, stack.count).into(),
        summary: item.summary.clone(),
        is_one_click: false,
        ..Offer::new(visit, it, "drink", &stack.item, &item.name, Cost::Action)
    };
    usable.map(offer).collect()
}

/// Each reaction and optional feature with its setting, and whether the player rolls real dice.
pub(super) fn reactions(it: &Combatant) -> Markup {
    let is_optional = |trigger: &&Move| trigger.action().ask || trigger.cost == Cost::Reaction;
    let features = it
        .profile()
        .triggers
        .iter()
        .filter(is_optional)
        .map(|it| (&it.id, &it.name, it.action().on));
    let spells =
        it.profile().spells.iter().filter(|known| known.prepared && !known.spell.on.is_empty());
    let mut asked: Vec<_> = features
        .chain(spells.map(|known| (&known.id, &known.spell.name, known.spell.on)))
        .collect();
    asked.sort_by_key(|(id, ..)| *id);
    asked.dedup_by_key(|(id, ..)| *id);
    let pressed = |is: bool| if is { "small pressed" } else { "small" };
    html! {
        details.fold id={ "reactions-" (it.id.0) } {
            summary { "Reactions and dice" }
            ul.settings {
                @for (id, name, moments) in asked {
                    li.spread {
                        span { (name) " " span.muted { (moments.iter().map(Moment::label).collect::<Vec<_>>().join(", or ")) } }
                        span.segments {
                            @for &policy in Policy::ALL {
                                @let is_set = it.policy(id) == policy;
                                (button(format!("set {} {policy}={id}", at(it)), policy.label()).class(pressed(is_set)).disabled(is_set))
                            }
                        }
                    }
                }
                li.spread {
                    span { "Dice" }
                    span.segments {
                        (button(format!("set {} own-dice=off", at(it)), "The app rolls").class(pressed(!it.own_dice)).disabled(!it.own_dice))
                        (button(format!("set {} own-dice=on", at(it)), "I roll my own dice").class(pressed(it.own_dice)).disabled(it.own_dice))
                    }
                }
            }
        }
    }
}
