//! SRD 5.1 and SRD 5.2.1 as Rollwright content, with importers and exporters.
//!
//! This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") and
//! the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of the Coast LLC, licensed under
//! the Creative Commons Attribution 4.0 International License.

pub mod builder;
mod builtin;
mod content_files;
pub mod difficulty;
mod example;
pub mod export;
pub mod import;
pub mod journal;
mod lenient;
pub mod patterns;
pub mod pictures;
pub mod rule_text;
pub mod text;
pub mod upgrade;

pub use builtin::builtin;
pub use example::{example, example_for};
