//! A D&D 5e (2014) rules engine.

mod combatant;
mod command;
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
mod session;
mod table;
pub mod words;

pub use combatant::{
    Bond, Budget, Character, Chip, ClassLevel, Combatant, CombatantId, Concentration, Form,
    Inventory, Life, Policy, Power, Serial, Sheet, Spent, Stack, TempHp, Until, Uses,
};
pub use command::{Command, Edit, FightStart, Options};
pub use derived::{
    Breakdown, DamageDice, DamageGroup, DamageRoll, Defense, Part, Rider, Slant, Test,
};
pub use event::{
    Amount, Death, Ending, Event, LifeChange, Outcome, Purpose, Spared, TestRoll, Who, Wound,
};
pub use host::{Decision, Host, Offer, Throw};
pub use play::{Blow, Preview, Prospect, Trial, execute, preview};
pub use profile::{Arms, Feature, KnownSpell, Move, PoolSize, Profile, SpellCost};
pub use refusal::{Halt, Override, Refusal};
pub use session::{
    Answer, Asking, Input, Journal, Memory, Paused, Played, Question, Reply, Request, Roller,
    Session, SessionError,
};
pub use table::{Change, Fight, Key, Place, Record, Scene, Table, TableRule};
