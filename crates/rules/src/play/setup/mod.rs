//! Setting the table: who sits at it, what they carry, the GM's overrides, homebrew and imports.

mod adjusting;
mod charges;
mod edition;
mod edits;
mod gear;
mod homebrew;
mod import;
mod loot;
mod progression;
mod revisions;
mod roster;
mod sheets;
