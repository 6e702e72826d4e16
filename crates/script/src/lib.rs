//! Rollwright's command language, log sentences and scenario runner.

pub mod describe;
