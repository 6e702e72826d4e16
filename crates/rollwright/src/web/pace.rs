//! How fast a seat may ask. The GM, whose machine it is, has no limit.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::http::Method;

use crate::app::{Denial, Seat, SeatId};

/// How many requests may come at once, and how long each takes to be forgotten.
const READS: (u32, Duration) = (1_000, Duration::from_millis(5));
const WRITES: (u32, Duration) = (200, Duration::from_millis(50));

/// When each seat's reads and writes will all have been forgotten.
#[derive(Default)]
pub(super) struct Pace(Mutex<HashMap<(SeatId, bool), Instant>>);

impl Pace {
    pub(super) fn count(&self, seat: &Seat, method: &Method) -> Result<(), Denial> {
        if seat.is_gm() {
            return Ok(());
        }
        let ((burst, each), now) = (if method.is_safe() { READS } else { WRITES }, Instant::now());
        let mut seats = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let clear = seats.entry((seat.id(), method.is_safe())).or_insert(now);
        if clear.saturating_duration_since(now) >= each * burst {
            return Err(Denial::TooMany("too many requests from this seat; wait a moment"));
        }
        *clear = now.max(*clear) + each;
        Ok(())
    }
}
