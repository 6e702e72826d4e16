//! The tokens that dice expressions and formulas are both made of.

use crate::limits;
use crate::words::BadText;

/// Reads numbers, words and signs off the front of a text, in any letter case.
pub(crate) struct Scanner<'a> {
    whole: &'a str,
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { whole: text, rest: text.trim() }
    }

    /// Reads terms joined by `+` and `-` to the end. `term` is told whether its sign is minus.
    pub(crate) fn sum<T>(
        mut self,
        mut term: impl FnMut(&mut Self, bool) -> Result<T, BadText>,
    ) -> Result<Vec<T>, BadText> {
        let mut terms = Vec::new();
        loop {
            let minus = ["-", "−", "–"].iter().any(|sign| self.take(sign));
            if !minus && !self.take("+") && !terms.is_empty() {
                return Err(self.expected("+ or -"));
            }
            terms.push(term(&mut self, minus)?);
            if terms.len() > limits::TERMS {
                return Err(self.fault(&format!("has more than {} terms", limits::TERMS)));
            }
            if self.rest.is_empty() {
                return Ok(terms);
            }
        }
    }

    /// Moves past `token` if it comes next.
    pub(crate) fn take(&mut self, token: &str) -> bool {
        let found =
            self.rest.get(..token.len()).is_some_and(|next| next.eq_ignore_ascii_case(token));
        if found {
            self.skip(token.len());
        }
        found
    }

    /// Moves past the next word if `read` accepts it.
    pub(crate) fn word<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let length = self.rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let value = (length > 0).then(|| read(&self.rest[..length]))??;
        self.skip(length);
        Some(value)
    }

    pub(crate) fn number(&mut self) -> Result<Option<i32>, BadText> {
        let length = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        if length == 0 {
            return Ok(None);
        }
        let number = self.rest[..length].parse().ok().filter(|number| *number <= limits::AMOUNT);
        self.skip(length);
        number
            .map(Some)
            .ok_or_else(|| self.fault(&format!("has a number above {}", limits::AMOUNT)))
    }

    /// Reads `7`, `2d6` or `d20` as a count and sides. A plain number has no sides.
    pub(crate) fn dice(&mut self) -> Result<Option<(i32, u16)>, BadText> {
        let count = self.number()?;
        match self.rest.as_bytes() {
            [b'd' | b'D', b'0'..=b'9' | b'%', ..] => {}
            [b'd' | b'D', after @ ..] if !after.first().is_some_and(u8::is_ascii_alphabetic) => {
                return Err(self.fault("needs the sides of its dice, as in 1d6"));
            }
            _ => return Ok(count.map(|count| (count, 0))),
        }
        self.skip(1);
        let sides = if self.take("%") { 100 } else { self.number()?.unwrap_or(0) };
        let sides = u16::try_from(sides).ok().filter(|sides| (1..=limits::SIDES).contains(sides));
        let sides = sides
            .ok_or_else(|| self.fault(&format!("needs dice of 1 to {} sides", limits::SIDES)))?;
        let count = count.unwrap_or(1);
        if count == 0 || count.unsigned_abs() > limits::DICE {
            return Err(self.fault(&format!("needs 1 to {} dice", limits::DICE)));
        }
        Ok(Some((count, sides)))
    }

    pub(crate) fn expected(&self, what: &str) -> BadText {
        match self.rest {
            "" => self.fault(&format!("ends where {what} should be")),
            rest => self.fault(&format!("has \"{rest:.20}\" where {what} should be")),
        }
    }

    pub(crate) fn fault(&self, fault: &str) -> BadText {
        BadText(format!("\"{:.60}\" {fault}", self.whole))
    }

    fn skip(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
    }
}
