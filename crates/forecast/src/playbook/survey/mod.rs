//! Listing what a combatant can do.

mod moves;

use rollwright_rules::content::{
    Assumption, Cost, Deed, Group, Guarded, Item, ItemType, Library, Node, Recovery, Step, Tag,
    Traits,
};
use rollwright_rules::words::{Id, Name, Slot};
use rollwright_rules::{Combatant, Command, KnownSpell, Move, Options, SpellCost, Table, preview};

use crate::playbook::play::{MeantFor, Need, Phase, Play};
use crate::playbook::shape::{Shape, cures};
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
            .filter(|play| !play.shape.hides)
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

    /// The attacks and actions that some steps use.
    fn used_by(&self, steps: &[Guarded<Step>]) -> Vec<&Move> {
        let (mut used, held) = (Vec::new(), |slot| self.user.inventory.in_slot(slot));
        for step in steps {
            Node::Step(step).walk(&mut |node| {
                let Node::Step(Guarded { what: Step::Use(id), .. }) = node else { return };
                let id = match id.as_str() {
                    "weapon" => held(Slot::MainHand).or(held(Slot::Ranged)),
                    "melee-weapon" => held(Slot::MainHand),
                    "ranged-weapon" => held(Slot::Ranged),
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
            shape.hides |= used.hides;
        }
        shape
    }

    fn is_gone_for_good(&self, need: &Need) -> bool {
        let Need::Pool(pool, _) = need else { return false };
        self.user
            .profile()
            .pool(pool)
            .is_none_or(|it| !matches!(it.recovers, Recovery::Recharge(_) | Recovery::Turn))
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

fn changes_in_a_fight(traits: &Traits) -> bool {
    let chips = [&traits.has, &traits.lacks, &traits.has_mine, &traits.lacks_mine];
    chips.iter().any(|it| !it.is_empty()) || traits.hurt.or(traits.bloodied).is_some()
}
