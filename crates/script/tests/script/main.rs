//! The command language from the outside.

mod forecast;
mod scenarios;
