//! Listing what a combatant can do.

use rollwright_rules::content::{
    Action, Assumption, Clause, Cost, Deed, Due, Group, Guarded, Item, ItemType, Library, Node,
    Recovery, Step, Tag, Traits,
};
use rollwright_rules::words::{Id, Name, Property, Slot};
use rollwright_rules::{Combatant, Command, KnownSpell, Move, Options, SpellCost, Table, preview};

use super::play::{MeantFor, Need, Phase, Play};
use super::shape::{Shape, cures};
use crate::tactics::caught_by;

/// The most of one action's options that are tried.
const MOST_CHOICES: usize = 8;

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
    pub(super) fn plays(&self) -> Vec<Play> {
        let (profile, stacks) = (self.user.profile(), &self.user.inventory.stacks);
        let ticks = self.ticks(Assumption::WhenItPays);
        let spells = profile.spells.iter().filter(|it| it.prepared && it.spell.on.is_empty());
        self.moves()
            .flat_map(|it| self.with_choices(it).into_iter().chain(self.off_hand(it)))
            .flat_map(|play| self.with_ticks(play, &ticks))
            .chain(self.granted())
            .chain(self.first_aid())
            .chain(spells.flat_map(|it| self.of_spell(it)))
            .chain(stacks.iter().filter_map(|stack| self.of_item(&stack.item)))
            .collect()
    }

    /// The standard actions that bring an ally round.
    fn first_aid(&self) -> impl Iterator<Item = Play> {
        let all = self.user.profile().moves.iter().filter(|it| it.effect.group == Group::Standard);
        let helps = |it: &&Move| it.cost == Cost::Action && !cures(&it.action().steps).is_empty();
        all.filter(helps).filter_map(|it| self.of_move(it, false))
    }

    /// The action with which it breaks free.
    pub(super) fn escape(&self) -> Option<Id> {
        let escapes = |it: &&Move| {
            matches!(it.action().steps[..], [Guarded { what: Step::Do(Deed::Escape), .. }])
        };
        self.user.profile().moves.iter().find(escapes).map(|it| it.id.clone())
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
    pub(super) fn granted(&self) -> impl Iterator<Item = Play> {
        self.user.granted_moves().flat_map(|it| self.with_choices(&it))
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

    /// One play for each of an action's options. Those of a zone are not its holder's to pick.
    fn with_choices(&self, it: &Move) -> Vec<Play> {
        let Some(first) = self.of_move(it, false) else { return Vec::new() };
        let is_picked = !matches!(first.phase, Phase::Zone | Phase::Death | Phase::Metamagic);
        let is_picked = is_picked && first.cures.is_empty();
        let choices = it.action().choices.iter().take(MOST_CHOICES).skip(1).filter(|_| is_picked);
        let other = |choice: &Id| {
            let mut play = first.clone();
            play.command.options_mut()?.choice = Some(choice.clone());
            Some(play)
        };
        let others: Vec<_> = choices.filter_map(other).collect();
        [first].into_iter().chain(others).collect()
    }

    /// An attack, and the same with each box that its user may choose to tick.
    fn with_ticks(&self, play: Play, ticks: &[Id]) -> Vec<Play> {
        let ticked = |tick: &Id| {
            let mut play = Play { ticks: vec![tick.clone()], ..play.clone() };
            let reads =
                |trigger: &&Move| trigger.action().when.0.contains(&Clause::Tick(tick.clone()));
            for rider in self.user.profile().triggers.iter().filter(reads).map(Move::action) {
                play.shape.lingers |= Shape::of(&rider.steps, 0).lingers;
                let spent = rider.spend.as_ref().and_then(|it| Some((it.pool.clone()?, it.amount)));
                if let Some((pool, amount)) = spent {
                    play.needs.push(Need::Pool(pool, amount.unwrap_or(1)));
                    play.price = 1.0;
                }
            }
            play
        };
        let is_attack = matches!(play.command, Command::Attack { .. });
        let others: Vec<_> = ticks.iter().filter(|_| is_attack).map(ticked).collect();
        [play].into_iter().chain(others).collect()
    }

    /// The attacks and actions that some steps use.
    fn used_by(&self, steps: &[Guarded<Step>]) -> Vec<&Move> {
        let (mut used, held) = (Vec::new(), |slot| self.user.inventory.in_slot(slot));
        for step in steps {
            Node::Step(step).walk(&mut |node| {
                let Node::Step(Guarded { what: Step::Use(id), .. }) = node else { return };
                let id = match id.as_str() {
                    "weapon" | "melee-weapon" => held(Slot::MainHand),
                    _ => Some(id),
                };
                let mut moves = self.user.profile().moves.iter();
                used.extend(id.and_then(|id| moves.find(|it| it.answers_to(id))));
            });
        }
        used
    }

    /// The shape of some steps, and of the attacks that they use.
    fn shape(&self, steps: &[Guarded<Step>], upcast: u8) -> Shape {
        let mut shape = Shape::of(steps, upcast);
        for used in self.used_by(steps).into_iter().map(|it| Shape::of(&it.action().steps, 0)) {
            (shape.melee, shape.lingers) = (shape.melee | used.melee, shape.lingers | used.lingers);
        }
        shape
    }

    fn of_move(&self, it: &Move, off_hand: bool) -> Option<Play> {
        let (action, who, mut options) = (it.action(), self.user.id, Options::default());
        let chip = self.user.chips.iter().find(|chip| Some(chip.id) == it.chip);
        let mut needs = Vec::new();
        match chip {
            Some(chip) => needs.push(Need::Chip(chip.origin.clone())),
            None if action.is_limited() => needs.push(Need::Pool(it.id.clone(), 1)),
            None => {}
        }
        let shape = Shape {
            guarded: !action.when.is_empty() || action.holds > 0,
            ..self.shape(&action.steps, 0)
        };
        if let Some(spend) = &action.spend {
            let pool = spend.pool.clone()?;
            let half = (self.user.uses(&pool).left / 2).min(spend.at_most.unwrap_or(u16::MAX));
            options.amount = spend.any.then_some(if shape.awaits_spell { 1 } else { half.max(1) });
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
        let (cost, affects) = (if off_hand { Cost::Bonus } else { it.cost }, &action.affects);
        let source =
            Source { name: &it.name, command, cost, shape, area, affects: affects.as_deref() };
        let mut play = self.play(source)?;
        if cost == Cost::Free {
            play.phase = free_phase(action, &play)?;
            // A free blow whose target the GM has to allow is one at a second foe.
            play.goes_elsewhere = (play.phase, play.meant_for) == (Phase::Closing, MeantFor::Foes)
                && play.reach == 1
                && (shape.has_note || chip.is_some_and(|chip| chip.effect.until.is_some()));
            play.melee |= play.meant_for == MeantFor::Allies || action.due == Some(Due::OwnTurn);
        }
        for used in self.used_by(&action.steps) {
            play.through.push(used.name.clone());
            play.conditional |= !used.action().when.is_empty();
        }
        play.price = f32::from(needs.iter().any(|need| self.is_gone_for_good(need)));
        if play.meant_for == MeantFor::Allies && cost != Cost::Free {
            play.cure(&action.steps, &action.choices);
        }
        if let Some(chip) = chip {
            (play.origin, play.is_granted) = (chip.origin.clone(), true);
        }
        Some(Play { needs, concentration: action.concentration, ..play })
    }

    fn is_gone_for_good(&self, need: &Need) -> bool {
        let Need::Pool(pool, _) = need else { return false };
        self.user
            .profile()
            .pool(pool)
            .is_none_or(|it| !matches!(it.recovers, Recovery::Recharge(_) | Recovery::Turn))
    }

    fn off_hand(&self, it: &Move) -> Option<Play> {
        let arms = it.arms.as_ref().filter(|arms| arms.properties.contains(Property::Light))?;
        let is_held = self.user.inventory.in_slot(Slot::OffHand) == Some(&it.id);
        let mut play = self.of_move(it, true).filter(|_| is_held)?;
        if arms.mastery_tags(&[]).contains(Tag::Nicks)
            && self.table.edition().procedures().off_hand_needs_second_weapon
        {
            play.phase = Phase::Nick;
        }
        Some(play)
    }

    /// One play for each level of slot that could cast it.
    fn of_spell(&self, known: &KnownSpell) -> Vec<Play> {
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
            let shape = Shape {
                guarded: !spell.when.is_empty(),
                ..self.shape(&spell.steps, slot - spell.level)
            };
            let mut play = self.play(Source {
                name: &spell.name,
                command: Command::Cast { who, spell: known.id.clone(), targets: vec![], options },
                cost: spell.time,
                shape,
                area: &spell.area,
                affects: spell.affects.as_deref(),
            })?;
            if play.meant_for == MeantFor::Allies {
                play.cure(&spell.steps, &spell.choices);
            }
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
            Some(Play { needs, spell: Some(spell.level), concentration, ..play })
        };
        ways.into_iter().filter_map(way).collect()
    }

    fn of_item(&self, id: &Id) -> Option<Play> {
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
        Some(Play { needs: vec![Need::Item(id.clone())], price: 1.0, ..play })
    }

    fn play(&self, source: Source<'_>) -> Option<Play> {
        let Source { name, command, cost, shape, area, affects } = source;
        // What is due on death is refused while its user lives, and is aimed like any other area.
        let most = preview(self.library, self.table, &command)
            .map_or(area.is_empty().then_some(1), |it| it.most_targets);
        let meant_for = match (most, shape.harms) {
            (Some(0), _) => MeantFor::Own,
            (_, true) => MeantFor::Foes,
            (_, false) if shape.summons && !shape.transforms => MeantFor::Own,
            (_, false) => MeantFor::Allies,
        };
        let phase = match cost {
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
            origin: name.clone(),
            shape,
            is_granted: false,
            ticks: Vec::new(),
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
            goes_elsewhere: false,
            cures: Vec::new(),
            summons: None,
            forms: Vec::new(),
            boosts: Vec::new(),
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
fn free_phase(action: &Action, play: &Play) -> Option<Phase> {
    let shape = play.shape;
    Some(match action.due {
        Some(Due::Death) => Phase::Death,
        Some(Due::OtherTurn) => Phase::Zone,
        Some(_) => Phase::Closing,
        None if shape.awaits_spell && action.spend.is_some() => Phase::Metamagic,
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
