//! A D&D 5e table for the GM's laptop and the players' phones.
//!
//! This is the program. To build on Rollwright, use `rollwright-rules` or the HTTP API.

#[doc(hidden)]
pub mod app;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod official;
#[doc(hidden)]
pub mod pages;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod web;
