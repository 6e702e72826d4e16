//! Playing a command: the one write path.

mod acting;
mod effects;
mod prospect;
mod rolls;
mod secrets;
mod setup;
mod turns;
mod unused;
mod vitals;

use std::ops::Index;

use smallvec::SmallVec;

pub use acting::{Aim, KeptAttack, Series, preview};
pub use prospect::{Blow, Draw, FirstHit, LeftOut, Preview, Prospect, Reprieve, Trial};
pub(crate) use secrets::Secrets;
pub use turns::{Prompt, prompts};

use crate::combatant::{Budget, Combatant, CombatantId, Life};
use crate::command::Command;
use crate::content::{Library, Shelves, Validator};
use crate::event::{Event, Purpose};
use crate::host::{Decision, Host, Offer};
use crate::limits;
use crate::refusal::{Halt, Refusal};
use crate::ruling::Lasts;
use crate::table::{CombatantMut, Table};
use crate::words::{Id, Name, Set, TableRule};

/// Plays one command on a table, with dice and answers from `host`.
///
/// After an error the table may be half changed. Run the command on a copy and keep the copy on
/// success, as a [`Session`](crate::Session) does.
pub fn execute(
    library: &Library,
    table: &mut Table,
    command: &Command,
    host: &mut dyn Host,
) -> Result<(), Halt> {
    execute_keeping(&mut Secrets::default(), library, table, command, host)
}

/// [`execute`], for a caller that has secrets to keep or wants to know which came up.
#[inline]
pub(crate) fn execute_keeping(
    secrets: &mut Secrets,
    library: &Library,
    table: &mut Table,
    command: &Command,
    host: &mut dyn Host,
) -> Result<(), Halt> {
    Play::new(secrets, library, table, host).command(command)
}

type Done<T = ()> = Result<T, Halt>;

/// The index of a combatant. It holds for a whole command, since those who leave go only at its end.
type At = usize;

const NO_FIGHT: Refusal = Refusal::Table("no fight is running");

/// A command in progress.
struct Play<'a> {
    library: &'a Library,
    table: &'a mut Table,
    host: &'a mut dyn Host,
    listens: bool,
    secrets: &'a mut Secrets,
    /// Those who have been hurt since the last concentration saves.
    hurt: SmallVec<[vitals::Hurt; 2]>,
    leaving: Vec<CombatantId>,
    /// The pools whose last use has been spent, each with its holder.
    emptied: Vec<(CombatantId, Id)>,
    /// Whether anything has changed that the settling step has to look at.
    unsettled: bool,
    rolling: rolls::Rolling,
    /// The command's options that have had their say.
    heeded: Set<unused::Setting>,
    depth: u32,
    steps: usize,
}

impl<'a> Play<'a> {
    #[inline]
    fn new(
        secrets: &'a mut Secrets,
        library: &'a Library,
        table: &'a mut Table,
        host: &'a mut dyn Host,
    ) -> Self {
        Self {
            secrets,
            library,
            table,
            listens: host.listens(),
            host,
            hurt: SmallVec::new(),
            leaving: Vec::new(),
            emptied: Vec::new(),
            unsettled: false,
            rolling: rolls::Rolling::default(),
            heeded: Set::empty(),
            depth: 0,
            steps: 0,
        }
    }

    #[inline]
    fn command(&mut self, command: &Command) -> Done {
        if self.listens { self.naming_unused(command) } else { self.play_command(command) }
    }

    #[inline(always)]
    fn play_command(&mut self, command: &Command) -> Done {
        // Nearly all of a fight is these, and the rest need a far larger stack frame.
        match command {
            Command::Attack { .. } => self.take_action(command)?,
            Command::Next => self.next_turn()?,
            _ => self.dispatch(command)?,
        }
        self.conclude()
    }

    /// What ends every command.
    #[inline(always)]
    fn conclude(&mut self) -> Done {
        self.settle()?;
        if !self.emptied.is_empty() {
            self.answer_emptied()?;
        }
        if self.table.rule(TableRule::EmptyConcentrationEnds) {
            self.end_empty_concentration()?;
        }
        if self.leaving.is_empty() { Ok(()) } else { self.see_off() }
    }

    #[inline(never)]
    fn dispatch(&mut self, command: &Command) -> Done {
        use Command as C;
        match command {
            C::Attack { .. } | C::Cast { .. } | C::Use { .. } | C::Drink { .. } => {
                self.take_action(command)
            }
            C::MobAttack { who, targets, weapon, options } => {
                self.mob_attack(&self.all(who)?, targets, weapon, options)
            }
            C::Next => self.next_turn(),
            C::NextGroup => self.next_group(),
            C::Turn { who } => self.go_to_turn(self.at(*who)?),
            C::Order { who, other, after } => {
                self.reorder(&self.all(who)?, self.at(*other)?, *after)
            }
            C::Character { name, sheet, inventory } => {
                self.seat_character(name, sheet, inventory, false)
            }
            C::PaperCharacter { name, sheet } => {
                self.seat_character(name, sheet, &Default::default(), true)
            }
            C::Creature { creature, side, hidden } => self.seat_creature(creature, *side, *hidden),
            C::Add(band) => self.seat_bands(std::slice::from_ref(band)),
            C::Encounter(id) => self.seat_encounter(id),
            C::Remove(who) => {
                self.all(who).map(|all| all.into_iter().for_each(|at| self.dismiss(at)))
            }
            C::SaveEntry(entry) => self.save_entry(entry),
            C::DeleteEntry { kind, id } => self.delete_entry(*kind, id),
            C::RenameEntry { from, entry } => self.rename_entry(from, entry),
            C::Update { who, entry } => self.update(&self.all(who)?, entry.as_ref()),
            C::Import(records) => self.import(records, false),
            C::Reimport(records) => self.import(records, true),
            C::Batch { commands, .. } => {
                self.deeper(|play| commands.iter().try_for_each(|it| play.command(it)))
            }
            C::Give { who, item, count } => self.give(self.at(*who)?, item, *count).map(drop),
            C::Take { who, item, count } => self.take(self.at(*who)?, item, *count).map(drop),
            C::Equip { who, items, slot, give } => self.equip(self.at(*who)?, items, *slot, *give),
            C::Unequip { who, item } => self.unequip(self.at(*who)?, item),
            C::Set { who, edits } => {
                edits.iter().try_for_each(|edit| self.edit(self.at(*who)?, edit))
            }
            C::LevelUp { who, class } => self.level_up(self.at(*who)?, class),
            C::Rule { rule, on } => self.set_rule(*rule, *on),
            C::Roll { who, dice } => self.free_dice(who.map(|who| self.at(who)).transpose()?, dice),
            C::Save { who, ability, dc, options } => {
                self.gm_tests(&self.all(who)?, Purpose::Save(*ability), *dc, options)
            }
            C::Check { who, check, dc, options } => {
                self.gm_tests(&self.all(who)?, Purpose::Check(*check), *dc, options)
            }
            C::Damage { who, amount, kind, critical, magical }
            | C::HalfDamage { who, amount, kind, critical, magical } => {
                let halved = matches!(command, C::HalfDamage { .. });
                self.gm_damage(&self.all(who)?, amount, *kind, [*critical, *magical, halved])
            }
            C::Improvise(ruling) => self.improvise(ruling),
            C::Amend(_) => {
                Err(Refusal::Table("only a session, which keeps a history, can amend").into())
            }
            C::Heal { who, amount } => self.gm_heal(&self.all(who)?, amount),
            C::TempHp { who, amount } => self.gm_temp_hp(&self.all(who)?, amount),
            C::AddChip { who, name, rounds } => {
                self.gm_add_chip(&self.all(who)?, name, rounds.map(Lasts::Rounds))
            }
            C::AddChipUntil { who, name, lasts } => {
                self.gm_add_chip(&self.all(who)?, name, Some(*lasts))
            }
            C::Concentrate { who, name, rounds } => {
                self.gm_concentrate(self.at(*who)?, name, *rounds)
            }
            C::RemoveChip { who, name, chip } => self.gm_remove_chip(&self.all(who)?, name, *chip),
            C::Exhaustion { who, level } => self.set_exhaustion(self.at(*who)?, *level),
            C::DeathSave { who, options } => self.death_save(self.at(*who)?, options),
            C::Stabilize { who } => self.gm_stabilize(self.at(*who)?),
            C::Drop { who } => self.drop_concentration(self.at(*who)?),
            C::StartFight(start) => self.start_fight(start),
            C::EndFight { award, clear } => self.end_fight(*award, *clear),
            C::AwardXp(xp) => self.award_xp(*xp),
            C::ShortRest { hit_dice } => self.short_rest(hit_dice, false),
            C::ShortRestAsNeeded { hit_dice } => self.short_rest(hit_dice, true),
            C::LongRest => self.long_rest(),
            C::HitDice { who, count } => self.spend_hit_dice(self.at(*who)?, *count, false),
            C::Wait(rounds) => self.wait(*rounds),
            C::Edition(edition) => self.set_edition(*edition),
            C::Coins { holder, gained, paid } => self.change_coins(*holder, *gained, *paid),
            C::GiveToStash { item, count } => self.give_to_stash(item, *count),
            C::TakeFromStash { item, count } => self.take_from_stash(item, *count).map(drop),
            C::Pass { from, to, item, count } => self.pass(*from, *to, item, *count),
            C::PassCoins { from, to, coins } => self.pass_coins(*from, *to, *coins),
            C::Split => self.split(),
        }
    }

    fn at(&self, id: CombatantId) -> Done<At> {
        self.table.index_of(id).ok_or_else(|| Refusal::Gone.into())
    }

    /// Each of several combatants, once.
    fn all(&self, ids: &[CombatantId]) -> Done<Vec<At>> {
        let mut all = Vec::new();
        for id in ids {
            let at = self.at(*id)?;
            all.extend((!all.contains(&at)).then_some(at));
        }
        if all.is_empty() {
            Err(Refusal::Table("choose at least one combatant").into())
        } else {
            Ok(all)
        }
    }

    fn everyone(&self) -> std::ops::Range<At> {
        0..self.table.combatants.len()
    }

    fn shelves(&self) -> Shelves<'_> {
        self.table.shelves(self.library)
    }

    /// The shelves as one combatant reads them.
    fn shelves_of(&self, at: At) -> Shelves<'_> {
        self.shelves().for_edition(self[at].edition())
    }

    /// Refuses with all the problems that `check` notes.
    fn validate(&self, check: impl FnOnce(&mut Validator<'_>)) -> Done {
        let mut validator = Validator::new(self.shelves());
        check(&mut validator);
        Ok(Refusal::unless_sound(validator.problems)?)
    }

    /// Reports an event, which is built only if the host listens.
    #[inline]
    fn tell(&mut self, event: impl FnOnce(&Self) -> Event) {
        if self.listens {
            self.report(event);
        }
    }

    /// Kept out of line, so that a forecast's code holds none of the building of events.
    #[cold]
    #[inline(never)]
    fn report(&mut self, event: impl FnOnce(&Self) -> Event) {
        let event = event(self);
        self.host.report(event);
    }

    /// Asks the GM a question about a combatant, and says whether the answer is yes.
    fn gm_says_yes(&mut self, at: At, about: &Name, question: &str) -> Done<bool> {
        let offer = Offer::ruling(&self.table.combatants[at], about, question);
        Ok(self.host.decide(self.table, &offer).ok_or(Halt::Waiting)? != Decision::No)
    }

    /// Lends out a combatant to be changed. Indexing only reads.
    #[inline]
    fn change(&mut self, at: At) -> CombatantMut<'_> {
        self.unsettled = true;
        self.table.change(self.library, at)
    }

    #[inline(always)]
    fn change_budget(&mut self, at: At, change: impl FnOnce(&mut Budget)) {
        self.unsettled |= self.table.combatants.change_budget(at, change);
    }

    #[inline]
    fn set_life(&mut self, at: At, life: Life) {
        self.unsettled |= self.table.combatants.set_life(at, life);
    }

    /// Counts work that content can multiply without end.
    #[inline]
    fn count_steps(&mut self, count: usize) -> Done {
        self.steps += count;
        let most = limits::STEPS as usize;
        if self.steps > most {
            Err(Refusal::Limit { what: "steps and dice in one command", most }.into())
        } else {
            Ok(())
        }
    }

    /// Runs something that content can nest without end.
    fn deeper<T>(&mut self, run: impl FnOnce(&mut Self) -> Done<T>) -> Done<T> {
        if self.depth >= limits::CHAIN {
            return Err(Refusal::Limit {
                what: "effects that set one another off",
                most: limits::CHAIN as usize,
            }
            .into());
        }
        self.depth += 1;
        let result = run(self);
        self.depth -= 1;
        result
    }

    /// Rolls for several combatants. One that has to wait does not keep the others from being asked.
    fn together<T>(
        &mut self,
        all: impl IntoIterator<Item = T>,
        mut roll: impl FnMut(&mut Self, T) -> Done,
    ) -> Done {
        let mut waiting = false;
        for one in all {
            match roll(self, one) {
                Err(Halt::Waiting) => waiting = true,
                other => other?,
            }
        }
        if waiting { Err(Halt::Waiting) } else { Ok(()) }
    }
}

impl Table {
    /// Several combatants in the order given, repeats included.
    fn indices_of(&self, ids: &[CombatantId]) -> Result<Vec<At>, Refusal> {
        ids.iter().map(|id| self.index_of(*id).ok_or(Refusal::Gone)).collect()
    }
}

impl Index<At> for Play<'_> {
    type Output = Combatant;

    #[inline]
    fn index(&self, at: At) -> &Combatant {
        &self.table.combatants[at]
    }
}
