//! A D&D 5e rules engine, for 2014 and 2024: dice, combatants, spells, conditions and turns.
//! It reads no file or clock, starts no thread, and has no randomness of its own.
//!
//! # A fight
//!
//! ```
//! use std::sync::Arc;
//!
//! use rollwright_rules::content::{Action, AttackStep, Creature, Library, Step};
//! use rollwright_rules::words::Side;
//! use rollwright_rules::{Command, FightStart, Options, Session};
//!
//! // Content is data. This stat block is built by hand; `rollwright-library` has the whole SRD.
//! let brawler = |name: &str, side| -> Result<Command, Box<dyn std::error::Error>> {
//!     let mut punch = AttackStep::default();
//!     punch.bonus = Some(4);
//!     punch.damage = "1d6+2 bludgeoning".parse()?;
//!     let mut action = Action::default();
//!     action.name = "Punch".into();
//!     action.steps.push(Step::Attack(Box::new(punch)).into());
//!     let mut creature = Creature::named(name);
//!     creature.actions.push(action);
//!     Ok(Command::Creature { creature: Arc::new(creature), side, hidden: false })
//! };
//!
//! // The dice are yours to roll. These always land just above the middle.
//! let dice = &mut |sides: u16| Some(sides / 2 + 1);
//! let mut game = Session::new(Arc::new(Library::new()));
//! game.submit(brawler("Bouncer", Side::Party)?, dice)?;
//! game.submit(brawler("Drunk", Side::Foes)?, dice)?;
//! game.submit(Command::StartFight(FightStart::default()), dice)?;
//!
//! while let [one, other] = game.table().combatants()
//!     && one.life.is_up()
//!     && other.life.is_up()
//! {
//!     let its_turn = game.table().active().is_some_and(|active| active.id == one.id);
//!     let (who, target) = if its_turn { (one.id, other.id) } else { (other.id, one.id) };
//!     let (weapon, options) = ("punch".into(), Options::default());
//!     game.submit(Command::Attack { who, target, weapon, options }, dice)?;
//!     game.submit(Command::Next, dice)?;
//! }
//! assert_eq!(game.table().combatants()[0].hp(), 4);
//! assert!(game.table().combatants()[1].life.is_dead());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where to look
//!
//! - A [`Command`] is the only way in which a [`Table`] changes, and it reports [`Event`]s.
//! - A [`Session`] runs commands for people: it pauses for a reaction or a physical die, undoes,
//!   and hands each change to a [`Journal`]. `examples/bot.rs` puts one behind a chat bot.
//! - [`execute`] with a [`Host`] of your own runs them for a program, such as a simulator.
//! - A [`Combatant`]'s AC, speed, saves and checks are computed on demand, each as a [`Breakdown`].
//!   [`preview`] shows the same for a command before it is rolled.
//! - A [`Viewer`] gives the table, the events and the questions as a player may know them.
//! - [`content`] is the schema of creatures, spells, items and classes.
//!
//! Types that will gain variants or fields are `#[non_exhaustive]`: start from `default()` or a
//! constructor, and set the fields that you need.

mod amendment;
mod called;
mod combatant;
mod command;
mod command_parts;
pub mod content;
mod derived;
pub mod dice;
mod event;
mod host;
pub mod limits;
mod notation;
mod play;
mod profile;
mod refusal;
mod ruling;
mod session;
pub mod shape;
#[doc(hidden)]
pub mod stored;
mod table;
mod view;
pub mod words;

pub use amendment::Amendment;
pub use called::{Call, Called, RollKind};
pub use combatant::{
    Bond, Budget, Character, Chip, ClassLevel, Combatant, CombatantId, Concentration, Form, Health,
    Inventory, Life, OwnFeature, Policy, Power, Secrecy, Serial, Sheet, Spent, Stack, TempHp,
    Until, Uses,
};
pub use command::{Command, Edit, FightStart, Holder, Options};
pub use derived::{
    Breakdown, DamageDice, DamageGroup, DamageRoll, Defense, Part, Rider, Slant, Test,
};
pub use event::{
    Amount, Death, Ending, Event, LifeChange, Outcome, Purpose, Replaced, Spared, Standing,
    TestRoll, Unused, Who, Wound,
};
pub use host::{Decision, Host, Need, NextTarget, Offer, PendingAttack, PendingRoll, Throw};
pub use play::{
    Aim, Blow, Draw, FirstHit, KeptAttack, LeftOut, Preview, Prompt, Prospect, Reprieve, Series,
    Trial, execute, preview, prompts,
};
pub use profile::{Arms, Feature, KnownSpell, Move, PoolSize, Profile, SpellCost};
pub use refusal::{Halt, Override, Refusal};
pub use ruling::{Keeping, Lasts, Ruling};
pub use session::{
    Answer, AskedRoll, Asking, Input, Journal, Memory, Paused, Played, Question, Replay, Replayed,
    Reply, Request, Roller, Session, SessionError,
};
pub use table::{Change, Fight, Key, Place, Record, Scene, Stage, Table, TableRule};
pub use view::{Sighting, Viewer};
