//! The command language from the outside.

mod forecast;
mod library;
mod scenarios;
