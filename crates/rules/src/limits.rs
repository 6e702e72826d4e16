//! The most that the engine accepts. Each is far above real play, and keeps every sum from
//! overflowing and every command quick.

/// Characters in a name.
pub const NAME: usize = 100;
/// Characters in a summary, a note or a description.
pub const TEXT: usize = 20_000;
/// Dice in one roll.
pub const DICE: u32 = 1_000;
/// Sides on a die.
pub const SIDES: u16 = 1_000;
/// Terms in a dice expression or a formula.
pub const TERMS: usize = 50;
/// Any amount of hit points, damage or items.
pub const AMOUNT: i32 = 1_000_000;
/// An ability score.
pub const SCORE: u8 = 30;
/// A character's level, over all classes.
pub const LEVEL: u8 = 20;
/// Levels of exhaustion in a ladder.
pub const EXHAUSTION: u8 = 20;
/// Combatants at the table.
pub const COMBATANTS: usize = 500;
/// Creatures from one summoning.
pub const SUMMONS: u32 = 100;
/// Chips on one combatant.
pub const CHIPS: usize = 200;
/// Different items in one inventory, and entries in any other list of a sheet or an entry.
pub const LIST: usize = 1_000;
/// Steps and effects inside one another in an entry.
pub const NESTING: usize = 16;
/// Triggers that set one another off.
pub const CHAIN: u32 = 24;
/// Steps run and dice rolled by one command, over all its targets and triggers.
pub const STEPS: u32 = 50_000;
/// Rounds in one wait: 100 years.
pub const WAIT: u32 = 100 * 365 * 14_400;
/// Items that one combatant is attuned to.
pub const ATTUNED: usize = 3;
/// How many commands back an amendment reaches.
pub const AMEND: usize = 20;
/// Fights in a saved day.
pub const DAY_FIGHTS: usize = 20;
