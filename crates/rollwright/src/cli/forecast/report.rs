//! A forecast as a terminal shows it.

use std::io::{Result, Write};

use indicatif::HumanCount;
use rollwright_forecast::{ASSUMPTIONS, Estimate, Forecast, MOST_ROUNDS, Risk, Tactics};
use rollwright_script::{Tone, percent};

use super::Findings;

pub(super) fn write(out: &mut impl Write, findings: &Findings) -> Result<()> {
    let it = &findings.forecast;
    writeln!(
        out,
        "A {} party against {} foes. Fights played: {} in {:.2} s, with seed {}.",
        it.party_tactics,
        it.foe_tactics,
        HumanCount(it.runs),
        findings.seconds,
        it.seed
    )?;
    it.caveats.iter().try_for_each(|caveat| writeln!(out, "Note: {caveat}"))?;
    outcomes(out, it)?;
    risks(out, it, "Most at risk first", &it.party)?;
    if !it.allies.is_empty() {
        risks(out, it, "Allies, counted apart", &it.allies)?;
    }
    range(out, &findings.range)?;
    if !it.unused.is_empty() {
        writeln!(out, "\nNever used")?;
    }
    for unused in &it.unused {
        writeln!(out, "  {}: {}", unused.who, unused.abilities.join(", "))?;
    }
    writeln!(out, "\nAssumptions")?;
    ASSUMPTIONS.iter().try_for_each(|it| writeln!(out, "  - {it}"))?;
    if !findings.sample.is_empty() {
        writeln!(out, "\nThe first fight")?;
    }
    findings.sample.iter().try_for_each(|line| {
        let indent = if matches!(line.tone, Tone::Heading | Tone::Turn) { "  " } else { "    " };
        writeln!(out, "{indent}{line}")
    })
}

fn outcomes(out: &mut impl Write, it: &Forecast) -> Result<()> {
    let stalemate = format!("Stalemate ({MOST_ROUNDS} rounds)");
    let chances = [
        ("The party wins", it.wins),
        ("Someone drops", it.anyone_drops),
        ("Someone dies", it.anyone_dies),
    ];
    let out_for_good = (it.anyone_out.value > 0.0).then_some(("Someone is lost", it.anyone_out));
    let chances = chances.into_iter().chain(out_for_good).chain([("A wipe", it.wipe)]);
    let stalls = (it.stalemate.value > 0.0).then_some((stalemate.as_str(), it.stalemate));
    writeln!(out, "\n{:32}95% interval", "")?;
    for (what, Estimate { value, low, high, .. }) in chances.chain(stalls) {
        let [value, low, high] = [value, low, high].map(|chance| chance * 100.0);
        writeln!(out, "{what:22}{value:6.1}%   {low:.1} to {high:.1}")?;
    }
    let means = [("Rounds", it.rounds), ("HP lost", it.hp_lost), ("Slots spent", it.slots_spent)];
    means.into_iter().try_for_each(|(what, Estimate { value, low, high, .. })| {
        writeln!(out, "{what:22}{value:6.1}    {low:.2} to {high:.2}")
    })?;
    if !it.out_by.is_empty() {
        writeln!(
            out,
            "Lost means alive, but out of the fight for good: {}.",
            it.out_by.join(", ")
        )?;
    }
    Ok(())
}

fn risks(out: &mut impl Write, forecast: &Forecast, title: &str, risks: &[Risk]) -> Result<()> {
    let everyone = || forecast.party.iter().chain(&forecast.allies);
    let width = everyone().map(|it| it.name.chars().count()).fold(22, usize::max);
    let any_lost = everyone().any(|it| it.out.value > 0.0);
    let lost = |text: &str| if any_lost { format!("{text:>7}") } else { String::new() };
    writeln!(out, "\n{title:width$}  Drops   Dies{}  HP lost  Slots", lost("Lost"))?;
    risks.iter().try_for_each(|it| {
        writeln!(
            out,
            "{:width$}{:>7}{:>7}{}{:9.1}{:7.1}",
            it.name.as_str(),
            percent(it.drops.value),
            percent(it.dies.value),
            lost(&percent(it.out.value)),
            it.hp_lost.value,
            it.slots_spent.value
        )
    })
}

fn range(out: &mut impl Write, range: &[Forecast]) -> Result<()> {
    let Some(first) = range.first() else { return Ok(()) };
    writeln!(out, "\nThe party wins / someone dies, across tactics ({} runs each)", first.runs)?;
    write!(out, "{:14}", "")?;
    Tactics::ALL.iter().try_for_each(|foes| write!(out, "{foes:>11} foes"))?;
    for row in range.chunks(Tactics::ALL.len()) {
        write!(out, "\n{} party", row[0].party_tactics)?;
        for it in row {
            write!(out, "{:>9} / {:>4}", percent(it.wins.value), percent(it.anyone_dies.value))?;
        }
    }
    writeln!(out)
}
