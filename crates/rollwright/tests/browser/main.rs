//! The pages in a real browser: `npm ci && cargo test --workspace --test browser`.

#![allow(clippy::unwrap_used, reason = "a failure here is a failed test")]

#[path = "../common/mod.rs"]
mod common;
mod desk;
mod encounters;
mod evening;
mod fight;
mod library;
mod page;
mod phones;
mod sheets;
mod tasks;
