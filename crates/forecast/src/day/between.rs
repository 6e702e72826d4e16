//! What the party does between two fights. Each thing is a command, and the engine's to refuse.

use rollwright_rules::content::{Cost, Guarded, Item, Library, Recovery, Step};
use rollwright_rules::words::{Ability, Id, Unit};
use rollwright_rules::{Combatant, CombatantId, Command, Move, Options, Table, execute, preview};

use crate::fight::Tactician;

/// The minutes from one fight to the next, or to the rest before it.
const LULL: u32 = 10;

pub(super) struct Camp<'a> {
    pub(super) library: &'a Library,
    pub(super) table: &'a mut Table,
    pub(super) host: &'a mut Tactician,
}

impl Camp<'_> {
    /// The dying are stabilized, the fallen woken if anyone can, and short spells run out.
    pub(super) fn recover(&mut self) {
        for who in self.those(|it| it.life.is_dying()) {
            self.execute(&Command::Stabilize { who });
        }
        // One who is woken may be able to wake the others.
        let is_fallen = |it: &Combatant| !it.life.is_up() && !it.life.is_dead();
        while self.those(is_fallen).into_iter().any(|who| self.wake(who)) {}
        self.execute(&Command::Wait(LULL * Unit::Minute.rounds()));
    }

    /// The engine's short rest, with hit dice spent one at a time, as players do.
    pub(super) fn rest(&mut self) {
        for who in self.those(|it| it.hp() < it.max_hp()) {
            self.heal_for_free(who, |cost| cost != Cost::Free, &[who]);
        }
        self.execute(&Command::ShortRest { hit_dice: Vec::new() });
        let (living, mut spenders) = (self.those(|it| !it.life.is_dead()), Vec::new());
        for &who in &living {
            while self.table.combatant(who).is_some_and(wants_hit_die)
                && self.execute(&Command::HitDice { who, count: 1 })
            {
                spenders.push(who);
            }
        }
        spenders.dedup();
        for who in living {
            self.heal_for_free(who, |cost| cost == Cost::Free, &spenders);
            self.recover_slots(who);
        }
    }

    /// Uses healing that a short rest gives back: Second Wind before one, and Song of Rest in it.
    fn heal_for_free(&mut self, who: CombatantId, fits: fn(Cost) -> bool, targets: &[CombatantId]) {
        let moves = self.table.combatant(who).into_iter().flat_map(|it| &it.profile().moves);
        let comes_back = |it: &Move| {
            matches!(it.action().recovers, Recovery::ShortRest | Recovery::OnePerShortRest)
        };
        let cures = moves.filter(|it| fits(it.cost) && comes_back(it) && heals(&it.action().steps));
        let cures: Vec<_> = cures.map(|it| it.id.clone()).collect();
        for action in cures.into_iter().filter(|_| !targets.is_empty()) {
            self.execute(&Command::Use {
                who,
                action,
                targets: targets.to_vec(),
                options: Options::default(),
            });
        }
    }

    fn those(&self, fits: impl Fn(&Combatant) -> bool) -> Vec<CombatantId> {
        self.table.combatants().iter().filter(|it| fits(it)).map(|it| it.id).collect()
    }

    fn execute(&mut self, command: &Command) -> bool {
        execute(self.library, self.table, command, self.host).is_ok()
    }

    /// Uses the cheapest healing that anyone has: a feature, the lowest spell, and then a potion.
    fn wake(&mut self, fallen: CombatantId) -> bool {
        let mut cures = Vec::new();
        for healer in self.table.combatants().iter().filter(|it| it.can_act()) {
            let (who, targets, options) = (healer.id, vec![fallen], Options::default());
            for it in healer
                .profile()
                .moves
                .iter()
                .filter(|it| it.cost != Cost::Free && heals(&it.action().steps))
            {
                let (action, targets, options) = (it.id.clone(), targets.clone(), options.clone());
                cures.push((0, Command::Use { who, action, targets, options }));
            }
            for it in healer.profile().spells.iter().filter(|it| heals(&it.spell.steps)) {
                let (spell, targets, mut options) =
                    (it.id.clone(), targets.clone(), options.clone());
                options.level = healer.open_slots(it.spell.level).next();
                cures.push((
                    options.level.unwrap_or(0),
                    Command::Cast { who, spell, targets, options },
                ));
            }
            for item in self.potions(healer) {
                cures.push((
                    u8::MAX,
                    Command::Drink { who, item, to: Some(fallen), options: options.clone() },
                ));
            }
        }
        cures.sort_by_key(|(price, _)| *price);
        let would_heal = |table: &Table, command: &Command| {
            let prospects = preview(self.library, table, command).unwrap_or_default().prospects;
            prospects.iter().any(|it| it.spared.is_none() && it.healing.is_some())
        };
        let cure = cures.iter().find(|(_, command)| would_heal(self.table, command));
        cure.is_some_and(|(_, command)| self.execute(command))
            && self.table.combatant(fallen).is_some_and(|it| it.life.is_up())
    }

    fn potions(&self, holder: &Combatant) -> Vec<Id> {
        let shelves = self.table.shelves(self.library).for_edition(holder.edition());
        let items = holder.inventory.stacks.iter().map(|stack| &stack.item);
        items
            .filter(|id| shelves.get::<Item>(id).is_some_and(|it| !it.heals.is_empty()))
            .cloned()
            .collect()
    }

    /// Takes back the highest slots that a feature such as Arcane Recovery can.
    fn recover_slots(&mut self, who: CombatantId) -> Option<()> {
        let moves = &self.table.combatant(who)?.profile().moves;
        let action = moves.iter().find(|it| recovers_slots(it))?.id.clone();
        for level in (1..=9).rev() {
            let slots = self.table.combatant(who)?.slots(level);
            let mut options = Options::default();
            options.amount = Some(level.into());
            let command =
                Command::Use { who, action: action.clone(), targets: Vec::new(), options };
            (slots.left..slots.most).all(|_| self.execute(&command));
        }
        Some(())
    }
}

/// Whether its next hit die would, on average, be at least half used. The fallen always spend one.
fn wants_hit_die(it: &Combatant) -> bool {
    it.hit_dice().find(|(_, dice)| dice.left > 0).is_some_and(|(sides, _)| {
        let mean = i32::from(sides / 2) + 1 + it.scores().modifier(Ability::Con);
        !it.life.is_up() || 2 * (it.max_hp() - it.hp()) >= mean.max(1)
    })
}

fn heals(steps: &[Guarded<Step>]) -> bool {
    steps.iter().any(|step| matches!(step.what, Step::Heal(_)))
}

fn recovers_slots(it: &Move) -> bool {
    let restores = |step: &Guarded<Step>| matches!(&step.what, Step::Restore(it) if it.pool.is_none() && !it.creates && !it.pact);
    it.cost == Cost::Free
        && it.action().spend.as_ref().is_some_and(|spend| spend.any)
        && it.action().steps.iter().any(restores)
}
