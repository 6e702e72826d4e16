//! Programs written against each release of the four library crates. They use every public item at
//! its exact type and are never run: a break of the API is an error in compiling them.

#![allow(warnings, clippy::all, reason = "they are generated, and may use what is deprecated")]

#[rustfmt::skip]
mod v0_1_0;
#[rustfmt::skip]
mod v0_1_1;
