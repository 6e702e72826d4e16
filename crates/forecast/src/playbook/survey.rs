//! Listing what a combatant can do.

use rollwright_rules::content::{
    AttackKind, Cost, Deed, Group, Guarded, Item, ItemType, Library, Node, Recovery, Rule, Step,
    Tag,
};
use rollwright_rules::words::{Id, Name, Property, Slot};
use rollwright_rules::{
    Combatant, Command, Edit, KnownSpell, Move, Options, SpellCost, Table, execute, preview,
};

use super::appraise::Rigged;
use super::{Aim, Need, Play};
use crate::tactics::caught_by;

/// The table with no fight and everyone alive able to act, so that all they could do later on can
/// be tried now.
pub(super) fn rested(library: &Library, table: &Table) -> Table {
    let mut rested = table.clone();
    let mut commands = vec![Command::EndFight { award: false, clear: false }];
    for it in table.combatants().iter().filter(|it| !it.life.is_dead()) {
        let recharges =
            it.profile().pools.iter().filter(|pool| matches!(pool.recovers, Recovery::Recharge(_)));
        let refills = recharges.map(|pool| Edit::Uses(pool.id.clone(), pool.most));
        commands.push(Command::Set {
            who: it.id,
            edits: refills.chain([Edit::Hp(it.max_hp())]).collect(),
        });
        for chip in it
            .chips
            .iter()
            .filter(|chip| !chip.effect.conditions.is_empty() || it.follows(Rule::LosesTurn))
        {
            commands.push(Command::RemoveChip {
                who: vec![it.id],
                name: chip.name.clone(),
                chip: Some(chip.id),
            });
        }
    }
    for command in commands {
        // What does not apply, such as ending a fight that is not running, is refused and skipped.
        execute(library, &mut rested, &command, &mut Rigged::for_user(None)).ok();
    }
    rested
}

/// What the steps of a play are like.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    /// Whether it leaves something that the odds do not show.
    pub(super) lingers: bool,
    harms: bool,
    melee: bool,
    surges: bool,
    /// Whether it sends several projectiles, which are best aimed at one target.
    volleys: bool,
    /// Whether it summons or transforms, which a forecast leaves alone.
    conjures: bool,
}

impl Shape {
    fn of(steps: &[Guarded<Step>]) -> Self {
        let mut shape =
            Self { harms: steps.iter().any(|step| step.what.is_harmful()), ..Self::default() };
        for step in steps {
            match &step.what {
                Step::Attack(attack) => {
                    shape.melee |= attack.kind != AttackKind::Ranged;
                    shape.volleys |= !attack.count.is_empty();
                }
                Step::Darts(_) => shape.volleys = true,
                _ => {}
            }
            Node::Step(step).walk(&mut |node| match node {
                Node::Step(Guarded {
                    what: Step::Apply(_) | Step::TempHp(_) | Step::Do(Deed::Kill),
                    ..
                }) => {
                    shape.lingers = true;
                }
                Node::Step(Guarded { what: Step::Summon(_) | Step::Transform(_), .. }) => {
                    shape.conjures = true
                }
                Node::Step(Guarded { what: Step::Do(Deed::ExtraAction), .. }) => {
                    shape.surges = true
                }
                _ => {}
            });
        }
        shape
    }
}

/// Lists plays that are not appraised yet.
pub(super) struct Survey<'a> {
    pub(super) library: &'a Library,
    pub(super) table: &'a Table,
    pub(super) user: &'a Combatant,
}

impl Survey<'_> {
    pub(super) fn plays(&self) -> Vec<(Play, Shape)> {
        let profile = self.user.profile();
        let own = profile.moves.iter().filter(|it| it.effect.group != Group::Standard);
        let mut plays: Vec<_> =
            own.flat_map(|it| [self.of_move(it), self.off_hand(it)]).flatten().collect();
        plays.extend(self.granted());
        plays.extend(profile.spells.iter().flat_map(|known| self.of_spell(known)));
        plays.extend(
            self.user.inventory.stacks.iter().filter_map(|stack| self.of_item(&stack.item)),
        );
        plays
    }

    /// What its chips let it do.
    pub(super) fn granted(&self) -> impl Iterator<Item = (Play, Shape)> {
        self.user.granted_moves().filter_map(|it| self.of_move(&it))
    }

    /// The names of all that it could choose to use.
    pub(super) fn abilities(&self) -> Vec<Name> {
        let profile = self.user.profile();
        let is_own = |it: &&Move| {
            it.effect.group != Group::Standard && it.arms.as_ref().is_none_or(|arms| arms.equipped)
        };
        let chosen =
            profile.triggers.iter().filter(|it| it.action().ask || it.cost == Cost::Reaction);
        let moves = profile.moves.iter().filter(is_own).chain(chosen).map(|it| &it.name);
        let spells =
            profile.spells.iter().filter(|known| known.prepared).map(|known| &known.spell.name);
        let mut names: Vec<Name> = moves.chain(spells).cloned().collect();
        names.sort();
        names.dedup();
        names
    }

    /// The ticks that need an ally beside the target, and those that need a run-up.
    pub(super) fn ticks(&self) -> (Vec<Id>, Vec<Id>) {
        let offered = self.user.ticks(Tag::Attack);
        let among = |names: &[&str]| {
            offered.iter().filter(|it| names.contains(&it.as_str())).cloned().collect()
        };
        (among(&["pack", "sneak"]), among(&["charge"]))
    }

    fn of_move(&self, it: &Move) -> Option<(Play, Shape)> {
        let (action, who, mut options) = (it.action(), self.user.id, Options::default());
        let mut needs = Vec::new();
        match self.user.chips.iter().find(|chip| Some(chip.id) == it.chip) {
            Some(chip) => needs.push(Need::Chip(chip.origin.clone())),
            None if action.is_limited() => needs.push(Need::Pool(it.id.clone(), 1)),
            None => {}
        }
        if let Some(spend) = &action.spend {
            let pool = spend.pool.clone()?;
            options.amount = spend.any.then(|| (self.user.uses(&pool).left / 2).max(1));
            needs.push(Need::Pool(pool, options.amount.or(spend.amount).unwrap_or(1)));
        }
        let comes_back = |pool: &Id| {
            self.user
                .profile()
                .pool(pool)
                .is_some_and(|pool| matches!(pool.recovers, Recovery::Recharge(_)))
        };
        let spent =
            needs.iter().any(|need| matches!(need, Need::Pool(pool, _) if !comes_back(pool)));
        options.two_handed = self.user.inventory.in_slot(Slot::OffHand).is_none()
            && it.arms.as_ref().is_some_and(|arms| arms.properties.contains(Property::Versatile));
        let command = if it.is_attack() && action.targets.is_none() && action.area.is_empty() {
            Command::Attack { who, target: who, weapon: it.id.clone(), options }
        } else {
            Command::Use { who, action: it.id.clone(), targets: Vec::new(), options }
        };
        let (play, shape) = self.play(&it.name, command, it.cost, &action.steps, &action.area)?;
        let (due, concentration) = (action.due, action.concentration);
        Some((Play { due, needs, price: f32::from(spent), concentration, ..play }, shape))
    }

    fn off_hand(&self, it: &Move) -> Option<(Play, Shape)> {
        let is_light = it.arms.as_ref()?.properties.contains(Property::Light);
        let (mut play, shape) = self
            .of_move(it)
            .filter(|_| is_light && self.user.inventory.in_slot(Slot::OffHand) == Some(&it.id))?;
        play.point(self.user.id, &[self.user.id])?.off_hand = true;
        Some((Play { cost: Cost::Bonus, ..play }, shape))
    }

    /// One play for each level of slot that could cast it.
    fn of_spell(&self, known: &KnownSpell) -> Vec<(Play, Shape)> {
        let spell = &known.spell;
        let ways: Vec<(Option<u8>, Option<Need>)> = match &known.cost {
            SpellCost::Slot => self
                .user
                .open_slots(spell.level)
                .map(|it| (Some(it), Some(Need::Slot(it))))
                .collect(),
            SpellCost::Pool(pool, amount) => vec![(None, Some(Need::Pool(pool.clone(), *amount)))],
            _ => vec![(None, None)],
        };
        let way = |(level, need): (Option<u8>, Option<Need>)| {
            let mut options = Options::default();
            options.level = level;
            let command = Command::Cast {
                who: self.user.id,
                spell: known.id.clone(),
                targets: Vec::new(),
                options,
            };
            let (play, shape) =
                self.play(&spell.name, command, spell.time, &spell.steps, &spell.area)?;
            let price =
                if need.is_some() { level.unwrap_or(spell.level).max(1).into() } else { 0.0 };
            let (needs, concentration) = (need.into_iter().collect(), spell.concentration);
            Some((Play { needs, price, spell: Some(spell.level), concentration, ..play }, shape))
        };
        ways.into_iter().filter_map(way).collect()
    }

    fn of_item(&self, id: &Id) -> Option<(Play, Shape)> {
        let item = self
            .table
            .shelves(self.library)
            .get::<Item>(id)
            .filter(|it| it.kind == ItemType::Consumable)?;
        let command = Command::Drink {
            who: self.user.id,
            item: id.clone(),
            to: None,
            options: Options::default(),
        };
        let steps = item.consumed.as_ref().map_or(&[][..], |action| &action.steps);
        let (play, shape) = self.play(&item.name, command, Cost::Action, steps, "")?;
        Some((Play { needs: vec![Need::Item(id.clone())], price: 1.0, ..play }, shape))
    }

    fn play(
        &self,
        name: &Name,
        command: Command,
        cost: Cost,
        steps: &[Guarded<Step>],
        area: &str,
    ) -> Option<(Play, Shape)> {
        let shape = Shape::of(steps);
        if shape.conjures || matches!(cost, Cost::Reaction | Cost::Long(_)) {
            return None;
        }
        // What is due on death is refused while its user lives, and is aimed like any other area.
        let most = preview(self.library, self.table, &command)
            .map_or(area.is_empty().then_some(1), |it| it.most_targets);
        let play = Play {
            name: name.clone(),
            command,
            cost,
            due: None,
            needs: Vec::new(),
            price: 0.0,
            aim: match (most, shape.harms) {
                (Some(0), _) => Aim::Own,
                (_, true) => Aim::Foes,
                (_, false) => Aim::Allies,
            },
            reach: if shape.volleys {
                1
            } else {
                most.map_or_else(|| caught_by(area), |most| most.max(1).into())
            },
            melee: shape.melee,
            spell: None,
            concentration: false,
            surges: shape.surges,
            worth: Vec::new(),
            follow_ups: Vec::new(),
            ceiling: 0.0,
        };
        Some((play, shape))
    }
}
