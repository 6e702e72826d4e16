//! The command language from the outside.

#![allow(clippy::unwrap_used, reason = "a failure in a helper is a failed test")]

mod conditions;
mod declared;
mod every_entry;
mod every_event;
mod forecast;
mod guided;
mod homebrew_guide;
mod invariants;
mod kept_plans;
mod library;
mod limits;
mod log;
mod manual;
mod names;
mod parser;
mod patterns;
mod prompts;
mod revisions;
mod scenarios;
mod secrets;
mod turn_order;
