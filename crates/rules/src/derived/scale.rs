//! Percentages on a speed or a maximum.

/// The highest raise and the lowest cut. Like effects do not compound: slowed twice is half speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    raise: u16,
    cut: u16,
}

const WHOLE: u16 = 100;

impl Default for Scale {
    fn default() -> Self {
        Self { raise: WHOLE, cut: WHOLE }
    }
}

impl Scale {
    pub(super) fn include(&mut self, percent: u16) {
        (self.raise, self.cut) = (self.raise.max(percent), self.cut.min(percent));
    }

    /// The percentages that count, in the order in which they apply.
    #[inline]
    pub(super) fn percents(self) -> impl Iterator<Item = u16> {
        [self.raise, self.cut].into_iter().filter(|percent| *percent != WHOLE)
    }
}

/// Rounded down.
pub(super) fn percent_of(amount: i32, percent: u16) -> i32 {
    i32::try_from(i64::from(amount) * i64::from(percent) / i64::from(WHOLE)).unwrap_or(i32::MAX)
}
