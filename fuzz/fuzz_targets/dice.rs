//! Dice and formulas read back as they are written, and a roll grows with its faces.
#![no_main]

use std::convert::Infallible;

use rollwright_rules::content::Formula;
use rollwright_rules::dice::Dice;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(formula) = text.parse::<Formula>() {
        assert_eq!(formula.to_string().parse(), Ok(formula));
    }
    let Ok(dice) = text.parse::<Dice>() else { return };
    let total = |face: fn(u16) -> u16| {
        let rolled = dice.roll(|sides, faces| {
            faces.fill(face(sides));
            Ok::<_, Infallible>(())
        });
        rolled.map(|rolled| rolled.total)
    };
    let (low, high) = (total(|_| 1), total(|sides| sides));
    assert!(low <= high || dice.terms().iter().any(|term| term.count < 0));
    assert_eq!(dice.to_string().parse(), Ok(dice));
});
