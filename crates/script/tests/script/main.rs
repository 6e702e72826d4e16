//! The command language from the outside.

mod scenarios;
