//! Controls: the buttons and forms that give commands.
//!
//! Each sends one field named `control`, which holds a typed [`Control`] and what it was made for.
//! A form's other fields fill in what was left to type or tick. Only the command bar sends a line.

mod armor;
mod form;
mod keeping;
mod request;
mod route;
mod ruling;
mod shares;

use rollwright_rules::stored;
use rollwright_rules::words::{Ability, Check, Id};
use rollwright_rules::{Amendment, CombatantId, Command, Holder, Input, Key, Options, Prompt};
use serde::{Deserialize, Serialize};

pub(super) use armor::lasting_ac;
pub(super) use form::{COUNT, Form, SHARE, is_die};
pub(super) use route::routes;
pub(super) use shares::Picks;

use super::Visit;
use crate::app::MadeFor;

/// A command, or as much of one as a page knows. Each variant's doc names the fields that it reads;
/// any that rolls also reads the dice tray's, and those of called results.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(clippy::large_enum_variant, reason = "each is written to the page at once")]
pub(super) enum Control {
    /// None.
    Whole(#[serde(with = "stored")] Input),
    /// `target`, or `share-@3` for darts and rays, and the picker's options. With `asks`, no target
    /// is taken for a slip unless `nobody` is ticked.
    Act { verb: Verb, who: CombatantId, with: Id, asks: bool },
    /// `who`, `target`, and the picker's options.
    MobAttack(Id),
    /// `who`, and `after` or `before`.
    Move,
    /// `who` and `dc`.
    Save(Ability),
    /// `who` and `dc`.
    Check(Check),
    /// Faces, a called result, or `bonus`.
    Answer(Option<CombatantId>),
    /// Each `pick` of what is offered at once, with its `level-NAME`.
    Pick(CombatantId),
    /// Called results, `target` and `with`, on top of what the amendment says already.
    Amend(#[serde(with = "stored")] Box<Amendment>),
    /// Everything that a [`Ruling`](rollwright_rules::Ruling) holds.
    Improvise,
    /// `name` and `rounds`.
    Concentrate(CombatantId),
    /// `dice`.
    Roll,
    /// `who`, `amount`, `kind`, `half` and `magical`.
    Damage,
    /// `who` and `amount`.
    Heal,
    /// `who` and `amount`.
    TempHp,
    /// `who`, `name`, and `rounds` or `until` with `of`.
    AddChip,
    /// `who`.
    Remove,
    /// Any of `name`, `initiative`, `ac`, `max-hp`, `hp` and `temp-hp`.
    Set(CombatantId),
    /// `left`.
    Uses(CombatantId, Id),
    /// Each `weapon`.
    Masteries(CombatantId),
    /// `who`, and the fields of `GiveTo`.
    Give,
    /// `item` and `count`, and `text` and `new` for one that the library lacks.
    GiveTo(Holder),
    /// `to` and `count`.
    Pass(Holder, Id),
    /// `coins`, which are gained.
    Gain(Holder),
    /// `coins`, which are paid.
    Pay(Holder),
    /// `coins` and `to`.
    PassCoins(Holder),
    /// `name`, `max` and `recovers`.
    Counter(CombatantId),
    /// `text`.
    Notes(CombatantId),
    /// `tool`, and `ability` if not its usual one.
    ToolCheck(CombatantId),
    /// `creature`, `count`, `name`, `side`, `edition`, `hidden` and `rolled-hp`.
    Add,
    /// `name`, `hp`, `ac` and `side`.
    Creature,
    /// Totals as `@3`, `surprised`, `surprised-side`, `sneaking` and `grouped`.
    StartFight,
    /// Hit dice as `@3`.
    ShortRest,
    /// `span`.
    Wait,
    /// `xp`.
    AwardXp,
    /// None. The example party is too large to be sent with a page.
    Example,
}

/// The four ways in which a combatant acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Verb {
    Attack,
    Cast,
    Use,
    Drink,
}

impl Verb {
    pub(super) const ALL: [Self; 4] = [Self::Attack, Self::Cast, Self::Use, Self::Drink];

    /// Its word on a button, and in a page's address.
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Attack => "Attack",
            Self::Cast => "Cast",
            Self::Use => "Use",
            Self::Drink => "Drink",
        }
    }

    /// `Use` stands for an attack that has no one target yet, so that it can be looked at.
    pub(super) fn command(
        self,
        who: CombatantId,
        with: &Id,
        targets: Vec<CombatantId>,
        options: Options,
    ) -> Command {
        match (self, with.clone(), &targets[..]) {
            (Self::Attack, weapon, &[target]) => Command::Attack { who, target, weapon, options },
            (Self::Attack | Self::Use, action, _) => Command::Use { who, action, targets, options },
            (Self::Cast, spell, _) => Command::Cast { who, spell, targets, options },
            (Self::Drink, item, _) => {
                let to = targets.first().copied().filter(|to| *to != who);
                Command::Drink { who, item, to, options }
            }
        }
    }
}

impl From<Input> for Control {
    fn from(input: Input) -> Self {
        Self::Whole(input)
    }
}

impl From<Command> for Control {
    fn from(command: Command) -> Self {
        Input::Command(command).into()
    }
}

/// A control with what it was made for. It is written as the value of the field `control`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Stamped {
    control: Control,
    made_for: MadeFor,
}

impl Stamped {
    /// Stamps a control with whatever on the page its meaning rests on.
    pub(super) fn new(visit: &Visit, control: impl Into<Control>) -> Self {
        let (control, mut made_for) = (control.into(), MadeFor::default());
        let view = &visit.view;
        let question = |who: Option<CombatantId>| {
            let mut open = visit.view.questions.iter();
            open.find(|(it, _)| it.who.as_ref().map(|it| it.id) == who)
                .map(|(_, stamp)| stamp.clone())
        };
        match &control {
            Control::Whole(Input::Undo | Input::Redo) | Control::Amend(_) => {
                made_for.history.clone_from(&view.history_stamp);
            }
            Control::Answer(who) | Control::Whole(Input::Answer { who, .. }) => {
                made_for.question = question(*who)
            }
            Control::Pick(who) => made_for.question = question(Some(*who)),
            Control::Whole(Input::Command(Command::LevelUp { who, .. })) => {
                made_for = visit.unchanged(Key::Combatant(*who));
            }
            Control::Whole(Input::Command(Command::DeleteEntry { kind, id })) => {
                made_for = visit.unchanged(Key::Entry(*kind, id.clone()));
            }
            _ if control.rests_on_the_turn() => made_for.turn = Some(view.turn_stamp.clone()),
            _ => {}
        }
        Self { control, made_for }
    }

    /// Has it count only for as long as a prompt is due.
    pub(super) fn prompted(mut self, prompt: Option<Prompt>) -> Self {
        self.made_for.prompt = prompt;
        self
    }
}

impl Control {
    /// Whether it spends or passes a turn, or moves the clock.
    fn rests_on_the_turn(&self) -> bool {
        use Command as C;
        match self {
            Self::Whole(Input::Command(command)) => matches!(
                command,
                C::Attack { .. }
                    | C::Cast { .. }
                    | C::Use { .. }
                    | C::Drink { .. }
                    | C::DeathSave { .. }
                    | C::Next
                    | C::NextGroup
                    | C::Turn { .. }
                    | C::Order { .. }
                    | C::StartFight(_)
                    | C::EndFight { .. }
                    | C::LongRest
                    | C::Wait(_)
            ),
            _ => matches!(
                self,
                Self::Act { .. }
                    | Self::MobAttack(_)
                    | Self::Move
                    | Self::StartFight
                    | Self::ShortRest
                    | Self::Wait
            ),
        }
    }
}

impl std::fmt::Display for Stamped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| std::fmt::Error)?)
    }
}
