//! The real program, through HTTP and the command line.

#![allow(clippy::unwrap_used, reason = "a failure in a helper is a failed test")]

#[path = "../common/mod.rs"]
mod common;

mod adjusting;
mod amending;
mod authority;
mod desk;
mod editions;
mod editions_fight;
mod evenings;
mod files;
mod forecast_command;
mod format;
mod former_ids;
mod guards;
mod hidden_actions;
mod keeping;
mod library;
mod lookup;
mod made_for;
mod notes;
mod odds;
mod pictures;
mod planning;
mod script_commands;
mod secrets;
mod sharing;
mod sheets;
mod storage;
mod turn_order;
mod tv;
mod two_machines;
mod wording;
