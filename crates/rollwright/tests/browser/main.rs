//! The pages in a real browser: `npm ci && cargo test --workspace --test browser`.

#![allow(clippy::unwrap_used, reason = "a failure here is a failed test")]

#[path = "../common/mod.rs"]
mod common;
mod crowds;
mod desk;
mod dock;
mod double_taps;
mod drafts;
mod editions;
mod encounters;
mod evening;
mod fight;
mod keeping;
mod leftovers;
mod library;
mod lookup;
mod network;
mod notes;
mod other_browsers;
mod page;
mod patterns;
mod phones;
mod races;
mod real_table;
mod roll_calls;
mod sheets;
mod sizes;
mod tasks;
mod tokens;
mod turn_order;
mod wifi;
mod wording;
