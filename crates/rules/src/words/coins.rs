//! Money.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{BadText, Word, whole_number, words};

words! {
    /// A kind of coin, the least valuable first.
    Coin: "coin" {
        Cp = "cp" "Copper",
        Sp = "sp" "Silver",
        Ep = "ep" "Electrum",
        Gp = "gp" "Gold",
        Pp = "pp" "Platinum",
    }
}

impl Coin {
    fn in_copper(self) -> u64 {
        [1, 10, 50, 100, 1000][self as usize]
    }
}

/// How many there are of each coin. It is written as `25 gp, 3 sp`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Coin, u32>", into = "BTreeMap<Coin, u32>")]
pub struct Coins([u32; 5]);

impl Coins {
    /// Whether there is no coin.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// Each kind that there is any of, the most valuable first.
    pub fn iter(self) -> impl Iterator<Item = (Coin, u32)> {
        Coin::ALL.iter().rev().map(move |coin| (*coin, self[*coin])).filter(|(_, count)| *count > 0)
    }

    /// Reads what is gained and what is paid from a text such as `+25gp -3 sp`. Without a sign, an
    /// amount has that of the one before, and the first is a gain.
    pub fn read_change(text: &str) -> Result<[Self; 2], BadText> {
        let bad = || {
            BadText(format!(
                "\"{text:.40}\" is no sum of money: give numbers and coins, as in 25gp 3sp"
            ))
        };
        let (mut change, mut pays, mut rest) = ([Self::default(); 2], false, text.trim());
        while !rest.is_empty() {
            if let Some(unsigned) = rest.strip_prefix(['+', '-', '−', '–']) {
                (pays, rest) = (!rest.starts_with('+'), unsigned);
            }
            let (count, named) = rest.split_at(rest.find(char::is_alphabetic).ok_or_else(bad)?);
            let (coin, next) =
                named.split_at(named.find(|it: char| !it.is_alphabetic()).unwrap_or(named.len()));
            let count =
                whole_number(count).and_then(|count| u32::try_from(count).ok()).ok_or_else(bad)?;
            let sum = &mut change[usize::from(pays)][Coin::read(coin).map_err(|_| bad())?];
            *sum = sum.checked_add(count).ok_or_else(bad)?;
            rest = next.trim_start_matches([' ', ',']);
        }
        if change.iter().all(|coins| coins.is_empty()) { Err(bad()) } else { Ok(change) }
    }

    /// These and some more, unless there would be too many to count.
    pub(crate) fn plus(mut self, more: Self) -> Option<Self> {
        for (coin, count) in more.iter() {
            self[coin] = self[coin].checked_add(count)?;
        }
        Some(self)
    }

    /// What is left after paying, if there is enough. A coin that runs short is made up from the
    /// larger ones and then the smaller, and change comes in gold, silver and copper.
    pub(crate) fn less(mut self, price: Self) -> Option<Self> {
        let mut short = Vec::new();
        for (coin, count) in price.iter() {
            let held = self[coin].min(count);
            self[coin] -= held;
            short.push((coin, u64::from(count - held) * coin.in_copper()));
        }
        for (wanted, mut owed) in short {
            let (smaller, larger) = Coin::ALL.split_at(wanted as usize);
            for &coin in larger.iter().chain(smaller.iter().rev()) {
                let count = u32::try_from(owed.div_ceil(coin.in_copper()))
                    .unwrap_or(u32::MAX)
                    .min(self[coin]);
                let paid = u64::from(count) * coin.in_copper();
                self[coin] -= count;
                self = self.plus(Self::change_for(paid.saturating_sub(owed)))?;
                owed = owed.saturating_sub(paid);
            }
            if owed > 0 {
                return None;
            }
        }
        Some(self)
    }

    /// `copper` is less than the largest coin is worth.
    fn change_for(copper: u64) -> Self {
        let copper = copper as u32;
        Self([copper % 10, copper / 10 % 10, 0, copper / 100, 0])
    }

    /// What each of some gets when every kind is shared by itself, and what is left over.
    pub(crate) fn shared(self, among: u32) -> Option<[Self; 2]> {
        (among > 0).then(|| [Self(self.0.map(|it| it / among)), Self(self.0.map(|it| it % among))])
    }
}

impl Index<Coin> for Coins {
    type Output = u32;

    fn index(&self, coin: Coin) -> &u32 {
        &self.0[coin as usize]
    }
}

impl IndexMut<Coin> for Coins {
    fn index_mut(&mut self, coin: Coin) -> &mut u32 {
        &mut self.0[coin as usize]
    }
}

impl From<BTreeMap<Coin, u32>> for Coins {
    fn from(counts: BTreeMap<Coin, u32>) -> Self {
        let mut coins = Self::default();
        counts.into_iter().for_each(|(coin, count)| coins[coin] = count);
        coins
    }
}

impl From<Coins> for BTreeMap<Coin, u32> {
    fn from(coins: Coins) -> Self {
        coins.iter().collect()
    }
}

impl fmt::Display for Coins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each: Vec<_> =
            self.iter().map(|(coin, count)| format!("{count} {}", coin.key())).collect();
        if each.is_empty() { f.write_str("no coins") } else { f.write_str(&each.join(", ")) }
    }
}
