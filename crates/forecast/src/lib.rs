//! Exact odds and fight forecasts from the Rollwright rules engine.
