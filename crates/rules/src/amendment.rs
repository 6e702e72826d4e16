//! A correction to a command that has been played.

use serde::{Deserialize, Serialize};

use crate::called::Called;
use crate::combatant::CombatantId;
use crate::command::{Command, Options};
use crate::content::Formula;
use crate::event::Outcome;
use crate::notation::is_default;
use crate::refusal::Refusal;
use crate::ruling::Lasts;
use crate::words::Side;

/// How an earlier command is to differ. A [`Session`](crate::Session) plays it again, and then each
/// later one, and everyone keeps the dice and answers that they had for the same purpose.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Amendment {
    /// Which command: 1 is the last. Amendments, and what they struck out, do not count.
    pub back: usize,
    /// Strikes it out.
    pub never: bool,
    /// Results in place of those that it had.
    pub called: Called,
    /// The one attack that the results are for, counting from 1. Without it they hold for each.
    pub attack: Option<usize>,
    /// Options that it gains.
    pub options: Options,
    /// More targets.
    pub with: Vec<CombatantId>,
    /// Targets that it loses.
    pub without: Vec<CombatantId>,
    /// The one target in place of those that it had.
    pub target: Option<CombatantId>,
    /// Whether the GM's damage is halved, or whether a save halves an improvised action's.
    pub half: Option<bool>,
    /// How long its chips last.
    pub lasts: Option<Lasts>,
    /// How many creatures or items.
    pub count: Option<u32>,
    /// The side of those whom it seats.
    pub side: Option<Side>,
    /// Hides those whom it seats.
    pub hidden: bool,
    /// Initiative totals for the start of a fight.
    pub initiative: Vec<(CombatantId, i32)>,
    /// Who was surprised at the start of a fight, in place of those who were.
    pub surprised: Option<Vec<CombatantId>>,
    /// For a move in the turn order: beside whom, and whether after them.
    pub beside: Option<(CombatantId, bool)>,
    /// Whether it waits, with what will differ, until the GM says yes.
    pub preview: bool,
}

impl Amendment {
    /// The command as it should have been. A change that does not fit it is refused. Whatever is
    /// called and is not made a part of the command is left in `called`.
    pub(crate) fn applied_to(
        &self,
        command: &Command,
        called: &mut Called,
    ) -> Result<Command, Refusal> {
        let mut command = command.clone();
        self.change_targets(&mut command)?;
        self.change_setup(&mut command)?;
        let mut options = self.options.clone();
        match &mut command {
            Command::Damage { amount, kind, critical, magical, .. }
            | Command::HalfDamage { amount, kind, critical, magical, .. } => {
                *magical |= std::mem::take(&mut options.magical);
                let outcome =
                    called.outcome.take_if(|it| matches!(it, Outcome::Critical | Outcome::Hit));
                *critical = outcome.map_or(*critical, |it| it == Outcome::Critical);
                if let Some((number, said)) = called.damage.as_ref().and_then(Formula::as_number) {
                    (*amount, *kind, called.damage) = (number.into(), said.or(*kind), None);
                }
            }
            Command::Heal { amount, .. } | Command::TempHp { amount, .. } => {
                if let Some(number) = called.healing.take() {
                    *amount = number.into();
                }
            }
            Command::Save { dc, .. } | Command::Check { dc, .. } => *dc = options.dc.take().or(*dc),
            Command::Improvise(ruling) => {
                if let Some((_, dc)) = &mut ruling.save {
                    *dc = options.dc.take().unwrap_or(*dc);
                }
            }
            _ => {}
        }
        if !is_default(&options) {
            command
                .options_mut()
                .ok_or(Refusal::Table("that command takes no such option"))?
                .overlay(options);
        }
        self.change_rest(command)
    }

    fn change_targets(&self, command: &mut Command) -> Result<(), Refusal> {
        let refuse = |why| Err(Refusal::Table(why));
        if self.with.is_empty() && self.without.is_empty() && self.target.is_none() {
            return Ok(());
        }
        let Some(mut targets) = command.targets() else {
            return refuse("that command has no targets");
        };
        if self.without.iter().any(|id| !targets.contains(id)) {
            return refuse("that combatant was not among its targets");
        }
        targets = self.target.map_or(targets, |target| vec![target]);
        targets.retain(|id| !self.without.contains(id));
        targets.extend(self.with.iter().filter(|id| !targets.contains(id)).collect::<Vec<_>>());
        if targets.is_empty() {
            return refuse("that leaves it no target; strike it out, or give it another");
        }
        if command.aim_at(targets) { Ok(()) } else { refuse("that command has only one target") }
    }

    /// The options of the commands that seat, give and order.
    fn change_setup(&self, command: &mut Command) -> Result<(), Refusal> {
        let Self { mut count, mut side, mut hidden, mut beside, .. } = *self;
        let (mut initiative, mut surprised) = (self.initiative.clone(), self.surprised.clone());
        match command {
            Command::Add(band) => {
                (band.count, band.side) =
                    (count.take().unwrap_or(band.count), side.take().unwrap_or(band.side));
                band.hidden |= std::mem::take(&mut hidden);
            }
            Command::Batch { commands, .. } if !commands.is_empty() => {
                return commands.last_mut().map_or(Ok(()), |last| self.change_setup(last));
            }
            Command::Give { count: own, .. }
            | Command::Take { count: own, .. }
            | Command::GiveToStash { count: own, .. }
            | Command::TakeFromStash { count: own, .. }
            | Command::Pass { count: own, .. } => *own = count.take().unwrap_or(*own),
            Command::StartFight(start) => {
                start.totals.retain(|(id, _)| initiative.iter().all(|(new, _)| new != id));
                start.totals.append(&mut initiative);
                start.surprised = surprised.take().unwrap_or(std::mem::take(&mut start.surprised));
            }
            Command::Order { other, after, .. } => {
                (*other, *after) = beside.take().unwrap_or((*other, *after))
            }
            _ => {}
        }
        let is_left = !is_default(&(count, side, hidden, beside, initiative, surprised));
        if is_left { Err(Refusal::Table("that command takes no such option")) } else { Ok(()) }
    }

    fn change_rest(&self, command: Command) -> Result<Command, Refusal> {
        use Command as C;
        Ok(match (command, self.half, self.lasts) {
            (command, None, None) => command,
            (
                C::Damage { who, amount, kind, critical, magical }
                | C::HalfDamage { who, amount, kind, critical, magical },
                Some(half),
                None,
            ) => match half {
                true => C::HalfDamage { who, amount, kind, critical, magical },
                false => C::Damage { who, amount, kind, critical, magical },
            },
            (
                C::AddChip { who, name, .. } | C::AddChipUntil { who, name, .. },
                None,
                Some(lasts),
            ) => C::AddChipUntil { who, name, lasts },
            (C::Concentrate { who, name, .. }, None, Some(Lasts::Rounds(rounds))) => {
                C::Concentrate { who, name, rounds: Some(rounds) }
            }
            (C::Improvise(mut ruling), half, lasts) => {
                (ruling.half, ruling.lasts) = (half.unwrap_or(ruling.half), lasts.or(ruling.lasts));
                C::Improvise(ruling)
            }
            (_, Some(_), _) => {
                return Err(Refusal::Table(
                    "only the GM's damage can be halved; change a save, or the damage",
                ));
            }
            (_, None, Some(_)) => {
                return Err(Refusal::Table("that command takes no such duration"));
            }
        })
    }
}

impl Options {
    /// Takes on whatever `new` sets.
    fn overlay(&mut self, new: Self) {
        fn take<T: Default + PartialEq>(own: &mut T, new: T) {
            if !is_default(&new) {
                *own = new;
            }
        }
        macro_rules! each {
            ($($field:ident)*) => {
                let Self { ticks, $($field),* } = new;
                self.ticks.extend(ticks);
                $(take(&mut self.$field, $field);)*
            };
        }
        each!(
            mode two_handed off_hand thrown long near cover reaction free anyway level ritual ignore_armor
            ignore_components summon choice weapon amount bonus dc plus extra magical group
            cleave tool
        );
    }
}
