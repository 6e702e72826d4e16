//! Listing what a combatant can do.

use rollwright_rules::content::{
    Action, Assumption, Cost, Due, Group, Guarded, Item, ItemType, Library, Node, Recovery, Step,
    Tag, Traits,
};
use rollwright_rules::words::{Id, Name, Property, Slot};
use rollwright_rules::{Combatant, Command, KnownSpell, Move, Options, SpellCost, Table, preview};

use super::play::{MeantFor, Need, Phase, Play};
use super::shape::Shape;
use crate::tactics::caught_by;

/// Lists plays that are not appraised yet.
pub(super) struct Survey<'a> {
    pub(super) library: &'a Library,
    pub(super) table: &'a Table,
    pub(super) user: &'a Combatant,
}

/// What an action, a spell and a potion have in common.
struct Source<'a> {
    name: &'a Name,
    command: Command,
    cost: Cost,
    shape: Shape,
    area: &'a str,
    affects: Option<&'a Traits>,
}

impl Survey<'_> {
    pub(super) fn plays(&self) -> Vec<(Play, Shape)> {
        let (profile, stacks) = (self.user.profile(), &self.user.inventory.stacks);
        self.moves()
            .flat_map(|it| [self.of_move(it, false), self.off_hand(it)])
            .flatten()
            .chain(self.granted())
            .chain(
                profile
                    .spells
                    .iter()
                    .filter(|it| it.spell.on.is_empty())
                    .flat_map(|it| self.of_spell(it)),
            )
            .chain(stacks.iter().filter_map(|stack| self.of_item(&stack.item)))
            .collect()
    }

    /// Its own attacks and actions. A creature with attacks of its own does not punch.
    fn moves(&self) -> impl Iterator<Item = &Move> {
        let own = self.user.profile().moves.iter().filter(|it| it.effect.group != Group::Standard);
        let is_punch = |it: &Move| it.arms.as_ref().is_some_and(|arms| arms.common);
        let has_better = self.user.stat_block().is_some()
            && own.clone().any(|it| it.is_attack() && !is_punch(it));
        own.filter(move |it| !(has_better && is_punch(it)))
    }

    /// What its chips let it do.
    pub(super) fn granted(&self) -> impl Iterator<Item = (Play, Shape)> {
        self.user.granted_moves().filter_map(|it| self.of_move(&it, false))
    }

    /// The names of all that it could choose to use in a fight.
    pub(super) fn abilities(&self) -> Vec<Name> {
        let profile = self.user.profile();
        let is_own = |it: &&Move| {
            let is_prompt = it.cost == Cost::Free && it.action().due.is_none();
            it.arms.as_ref().is_none_or(|arms| arms.equipped)
                && (!is_prompt || self.user.uses_of(it).is_some())
        };
        let chosen =
            profile.triggers.iter().filter(|it| it.action().ask || it.cost == Cost::Reaction);
        let moves = self.moves().filter(is_own).chain(chosen).map(|it| (&it.name, it.cost));
        let spells = profile.spells.iter().filter(|known| known.prepared);
        let mut names: Vec<Name> = moves
            .chain(spells.map(|known| (&known.spell.name, known.spell.time)))
            .filter(|(_, cost)| !matches!(cost, Cost::Long(_)))
            .map(|(name, _)| name.clone())
            .collect();
        names.sort();
        names.dedup();
        names
    }

    /// Those of the boxes that it can tick for an attack which are assumed at these times.
    pub(super) fn ticks(&self, assumed: Assumption) -> Vec<Id> {
        let fits = |id: &Id| self.user.tick(id).is_some_and(|tick| tick.assume == assumed);
        self.user.ticks(Tag::Attack).into_iter().filter(fits).collect()
    }

    fn of_move(&self, it: &Move, off_hand: bool) -> Option<(Play, Shape)> {
        let (action, who, mut options) = (it.action(), self.user.id, Options::default());
        let chip = self.user.chips.iter().find(|chip| Some(chip.id) == it.chip);
        let mut needs = Vec::new();
        match chip {
            Some(chip) => needs.push(Need::Chip(chip.origin.clone())),
            None if action.is_limited() => needs.push(Need::Pool(it.id.clone(), 1)),
            None => {}
        }
        if let Some(spend) = &action.spend {
            let pool = spend.pool.clone()?;
            let half = (self.user.uses(&pool).left / 2).min(spend.at_most.unwrap_or(u16::MAX));
            options.amount = spend.any.then_some(half.max(1));
            needs.push(Need::Pool(pool, options.amount.or(spend.amount).unwrap_or(1)));
        }
        options.off_hand = off_hand;
        options.two_handed = self.user.inventory.in_slot(Slot::OffHand).is_none()
            && it.arms.as_ref().is_some_and(|arms| arms.properties.contains(Property::Versatile));
        let command = if it.is_attack() && action.targets.is_none() && action.area.is_empty() {
            Command::Attack { who, target: who, weapon: it.id.clone(), options }
        } else {
            Command::Use { who, action: it.id.clone(), targets: Vec::new(), options }
        };
        // A zone's action has the area of the spell that left it.
        let mut spells = self.user.profile().spells.iter().map(|known| &known.spell);
        let origin = spells.find(|spell| chip.is_some_and(|chip| chip.origin == spell.name));
        let area = origin.filter(|_| action.area.is_empty()).map_or(&action.area, |it| &it.area);
        let shape = Shape {
            guarded: !action.when.is_empty() || action.holds > 0,
            ..Shape::of(&action.steps, 0)
        };
        let (cost, affects) = (if off_hand { Cost::Bonus } else { it.cost }, &action.affects);
        let source =
            Source { name: &it.name, command, cost, shape, area, affects: affects.as_deref() };
        let mut play = self.play(source)?;
        if cost == Cost::Free {
            play.phase = free_phase(action, &play, shape)?;
            play.melee |= play.meant_for == MeantFor::Allies || action.due == Some(Due::OwnTurn);
        }
        Node::Action(action).walk(&mut |node| {
            if let Node::Step(Guarded { what: Step::Use(id), .. }) = node {
                let used = self.user.profile().moves.iter().find(|it| it.answers_to(id));
                play.through.extend(used.map(|it| it.name.clone()));
                play.conditional |= used.is_some_and(|it| !it.action().when.is_empty());
            }
        });
        play.price = f32::from(needs.iter().any(|need| self.is_gone_for_good(need)));
        Some((Play { needs, concentration: action.concentration, ..play }, shape))
    }

    fn is_gone_for_good(&self, need: &Need) -> bool {
        let Need::Pool(pool, _) = need else { return false };
        self.user
            .profile()
            .pool(pool)
            .is_none_or(|it| !matches!(it.recovers, Recovery::Recharge(_) | Recovery::Turn))
    }

    fn off_hand(&self, it: &Move) -> Option<(Play, Shape)> {
        let arms = it.arms.as_ref().filter(|arms| arms.properties.contains(Property::Light))?;
        let is_held = self.user.inventory.in_slot(Slot::OffHand) == Some(&it.id);
        let (mut play, shape) = self.of_move(it, true).filter(|_| is_held)?;
        if arms.mastery_tags(&[]).contains(Tag::Nicks)
            && self.table.edition().procedures().off_hand_needs_second_weapon
        {
            play.phase = Phase::Nick;
        }
        Some((play, shape))
    }

    /// One play for each level of slot that could cast it.
    fn of_spell(&self, known: &KnownSpell) -> Vec<(Play, Shape)> {
        let (spell, who) = (&known.spell, self.user.id);
        let ways: Vec<(Option<u8>, Option<Need>)> = match &known.cost {
            SpellCost::Slot => {
                let slots = self.user.open_slots(spell.level);
                slots.map(|level| (Some(level), Some(Need::Slot(level)))).collect()
            }
            SpellCost::Pool(pool, amount) => vec![(None, Some(Need::Pool(pool.clone(), *amount)))],
            _ => vec![(None, None)],
        };
        let way = |(level, need): (Option<u8>, Option<Need>)| {
            let (mut options, slot) = (Options::default(), level.unwrap_or(spell.level));
            options.level = level;
            let shape = Shape::of(&spell.steps, slot - spell.level);
            let mut play = self.play(Source {
                name: &spell.name,
                command: Command::Cast { who, spell: known.id.clone(), targets: vec![], options },
                cost: spell.time,
                shape,
                area: &spell.area,
                affects: spell.affects.as_deref(),
            })?;
            // A touch harms one foe, however many friends it could carry.
            if shape.melee && spell.area.is_empty() {
                play.reach = 1;
            }
            if play.phase == Phase::LateBonus {
                play.phase = Phase::EarlyBonus;
            }
            let is_spent =
                |need: &Need| matches!(need, Need::Slot(_)) || self.is_gone_for_good(need);
            play.price = if need.iter().any(is_spent) { slot.max(1).into() } else { 0.0 };
            play.takes_spell_turn = match self.table.edition().procedures().one_slot_a_turn {
                true => level.is_some(),
                false => spell.level > 0 || spell.time == Cost::Bonus,
            };
            let (needs, concentration) = (need.into_iter().collect(), spell.concentration);
            Some((Play { needs, spell: Some(spell.level), concentration, ..play }, shape))
        };
        ways.into_iter().filter_map(way).collect()
    }

    fn of_item(&self, id: &Id) -> Option<(Play, Shape)> {
        let shelves = self.table.shelves(self.library).for_edition(self.user.edition());
        let item = shelves.get::<Item>(id).filter(|it| it.kind == ItemType::Consumable)?;
        let (who, action) = (self.user.id, item.consumed.as_deref());
        let shape = Shape::of(action.map_or(&[], |it| &it.steps), 0);
        let play = self.play(Source {
            name: &item.name,
            command: Command::Drink {
                who,
                item: id.clone(),
                to: None,
                options: Options::default(),
            },
            cost: item.cost_in(self.table.edition()),
            shape,
            area: "",
            affects: None,
        })?;
        Some((Play { needs: vec![Need::Item(id.clone())], price: 1.0, ..play }, shape))
    }

    fn play(&self, source: Source<'_>) -> Option<Play> {
        let Source { name, command, cost, shape, area, affects } = source;
        // What is due on death is refused while its user lives, and is aimed like any other area.
        let most = preview(self.library, self.table, &command)
            .map_or(area.is_empty().then_some(1), |it| it.most_targets);
        let meant_for = match (most, shape.harms) {
            (Some(0), _) => MeantFor::Own,
            (_, true) => MeantFor::Foes,
            (_, false) => MeantFor::Allies,
        };
        let phase = match cost {
            _ if shape.conjures => return None,
            _ if shape.surges => Phase::Surge,
            Cost::Action | Cost::Attack => Phase::Action,
            Cost::Bonus if meant_for == MeantFor::Foes => Phase::LateBonus,
            Cost::Bonus => Phase::EarlyBonus,
            Cost::Free => Phase::Opening,
            Cost::Legendary(_) => Phase::Legendary,
            Cost::Lair => Phase::Lair,
            _ => return None,
        };
        Some(Play {
            number: 0,
            through: Vec::new(),
            name: name.clone(),
            command,
            cost,
            phase,
            needs: Vec::new(),
            price: 0.0,
            meant_for,
            reach: match most {
                _ if shape.volleys => 1,
                Some(most) => most.max(1).into(),
                None => caught_by(area),
            },
            melee: shape.melee,
            spell: None,
            takes_spell_turn: false,
            concentration: false,
            conditional: shape.guarded || affects.is_some_and(changes_in_a_fight),
            follows_up: false,
            hp_limit: shape.budget.or(affects.and_then(|it| it.hp_at_most)),
            worth: Vec::new(),
            routine: Vec::new(),
            rest: 0.0,
            run_up: 0.0,
            ceiling: 0.0,
        })
    }
}

/// When a free action is taken. One that nothing limits, such as an ooze's burn for whoever
/// touches it, waits on the GM's word and is never taken.
fn free_phase(action: &Action, play: &Play, shape: Shape) -> Option<Phase> {
    Some(match action.due {
        Some(Due::Death) => Phase::Death,
        Some(Due::OtherTurn) => Phase::Zone,
        Some(_) => Phase::Closing,
        None if shape.surges => Phase::Surge,
        None if play.meant_for == MeantFor::Foes && action.once_per_turn => Phase::Closing,
        None if play.meant_for == MeantFor::Foes || shape.heals => return None,
        None => play.phase,
    })
}

fn changes_in_a_fight(traits: &Traits) -> bool {
    let chips = [&traits.has, &traits.lacks, &traits.has_mine, &traits.lacks_mine];
    chips.iter().any(|it| !it.is_empty()) || traits.hurt.or(traits.bloodied).is_some()
}
