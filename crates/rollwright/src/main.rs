//! The Rollwright program.

fn main() {}
