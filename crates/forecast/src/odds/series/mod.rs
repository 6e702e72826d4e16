//! The odds of a whole Multiattack, or of a mob's attack.
//!
//! Each attack is previewed on every table that those before it can leave, so a target that one
//! knocks prone is prone for the next. The tables come from playing each outcome through the
//! engine. Damage is kept beside them, as a distribution for each target.

mod paths;
mod rehearsal;
mod stages;

use rollwright_rules::content::Library;
use rollwright_rules::words::Name;
use rollwright_rules::{
    Combatant, CombatantId, Command, LeftOut, Prospect, Refusal, Serial, Series, Table,
};

use super::damage::Target;
use super::outlook::chance_of;
use super::{Odds, Outlook, TOO_MANY_PIPS, enough_to_drop};
use paths::Path;
use rehearsal::{Rehearsal, Stretch};
use stages::{Aimed, Stage, Stages, Way};

/// The most ways for a Multiattack or a mob's attack to go, added up over its attacks. One
/// that leaves a table of its own counts as ten.
pub const MOST_WAYS: usize = 20_000;
const TABLE: usize = 10;

/// What is added up while the attacks are followed.
struct Reckoning<'a> {
    library: &'a Library,
    /// The targets as they are at the start, each once.
    targets: Vec<&'a Combatant>,
    outlooks: Vec<Outlook>,
    rehearsal: Rehearsal<'a>,
    /// Where the attack at hand can lead.
    next: Stages,
}

/// One attack, on a target whose hit points are within a stretch.
struct Attack<'a> {
    command: &'a Command,
    /// What is left after it.
    series: &'a Series,
    /// The place of its target.
    on: usize,
    stretch: &'a Stretch,
}

pub(super) fn outlooks(
    library: &Library,
    table: &Table,
    series: Series,
) -> Result<Vec<Outlook>, Refusal> {
    let mut targets: Vec<&Combatant> = Vec::new();
    for id in series.targets() {
        if targets.iter().all(|known| known.id != *id) {
            targets.push(table.combatant(*id).ok_or(Refusal::Gone)?);
        }
    }
    let blank = |target: &&Combatant| Outlook {
        odds: Odds { target: target.id, ..Odds::default() },
        spared: None,
        effects: Vec::new(),
        left_out: Vec::new(),
    };
    let unhurt = Aimed { wounds: Target::unhurt(), ..Aimed::default() };
    let ways = vec![Way { chance: 1.0, targets: vec![unhurt; targets.len()] }];
    let mut stages = vec![Stage { series, table: table.clone(), ways }];
    let mut reckoning = Reckoning {
        library,
        outlooks: targets.iter().map(blank).collect(),
        next: Stages::new(targets.iter().map(|target| target.id).collect()),
        targets,
        rehearsal: Rehearsal::new(library, table),
    };
    let mut ways = 0;
    while !stages.is_empty() {
        ways += stages.iter().map(|stage| TABLE + stage.ways.len()).sum::<usize>();
        if ways > MOST_WAYS {
            let what = "ways for these attacks to go, in exact odds";
            return Err(Refusal::Limit { what, most: MOST_WAYS });
        }
        stages.into_iter().try_for_each(|stage| reckoning.advance(stage))?;
        stages = reckoning.next.take();
    }
    Ok(reckoning.outlooks)
}

impl Reckoning<'_> {
    /// Follows the next attack of a stage.
    fn advance(&mut self, Stage { mut series, table, ways }: Stage) -> Result<(), Refusal> {
        let Some(command) = series.next_attack(self.library, &table)? else { return Ok(()) };
        let Command::Attack { target, .. } = &command else { return Ok(()) };
        let on = self.targets.iter().position(|it| it.id == *target).ok_or(Refusal::Gone)?;
        let most_taken = ways.iter().map(|way| way.targets[on].wounds.most_taken()).max();
        let stretches = self.rehearsal.stretches(
            &table,
            &command,
            self.targets[on],
            most_taken.unwrap_or(0),
        )?;
        for stretch in &stretches {
            self.follow(
                &table,
                &ways,
                &Attack { command: &command, series: &series, on, stretch },
            )?;
        }
        Ok(())
    }

    fn follow(&mut self, table: &Table, ways: &[Way], attack: &Attack<'_>) -> Result<(), Refusal> {
        let (on, prospect) = (attack.on, &attack.stretch.prospect);
        let once = Odds::means(prospect).ok_or(TOO_MANY_PIPS)?;
        let within = |way| Some((way, Way::wounds_within(way, on, &attack.stretch.taken)?));
        let ways: Vec<(&Way, Target)> = ways.iter().filter_map(within).collect();
        if ways.is_empty() {
            return Ok(());
        }
        self.note(attack);
        let odds = &mut self.outlooks[on].odds;
        for (way, wounds) in &ways {
            let chance = way.chance * wounds.standing();
            odds.damage += chance * once.damage;
            for (sum, first) in [
                (&mut odds.hit, once.hit),
                (&mut odds.critical, once.critical),
                (&mut odds.success, once.success),
            ] {
                if let Some(first) = first.filter(|_| !way.targets[on].is_attacked) {
                    *sum.get_or_insert(0.0) += chance * first;
                }
            }
        }
        let paths = paths::of(prospect).ok_or(TOO_MANY_PIPS)?;
        paths.iter().try_for_each(|path| self.take_path(table, &ways, attack, path))
    }

    /// Adds one outcome of the attack to each way, and passes on what is left of them.
    fn take_path(
        &mut self,
        table: &Table,
        ways: &[(&Way, Target)],
        attack: &Attack<'_>,
        path: &Path<'_>,
    ) -> Result<(), Refusal> {
        let (on, target) = (attack.on, self.targets[attack.on]);
        let enough = enough_to_drop(target);
        let (mut standing, mut fallen) = (Vec::new(), Vec::new());
        for (way, wounds) in ways {
            let (chance, mut gained) = (way.chance * path.chance, way.targets[on].gained.clone());
            for name in &path.effects {
                if let Err(place) = gained.binary_search(name) {
                    gained.insert(place, name.clone());
                    *chance_of(&mut self.outlooks[on].effects, name.clone()) +=
                        chance * wounds.standing();
                }
            }
            let mut wounds = wounds.clone();
            if let Some(enough) = enough {
                wounds = path.blows.iter().fold(wounds, |wounds, blow| wounds.struck(blow, enough));
            }
            let (dropped, stands) = (wounds.dropped, wounds.standing());
            self.outlooks[on].odds.drop += chance * dropped;
            if dropped > 0.0 {
                fallen.push(way.with(on, chance * dropped, Aimed::default()));
            }
            if stands > 0.0 {
                let aimed = Aimed { wounds: wounds.if_standing(), is_attacked: true, gained };
                standing.push(way.with(on, chance * stands, aimed));
            }
        }
        if attack.series.attackers().next().is_none() {
            return Ok(());
        }
        if self.rehearsal.play(table, attack.command, attack.stretch, &path.outcomes)? {
            self.leave_out(on, "the harm that comes back to the attacker".into());
        }
        self.next.add(attack.series, self.rehearsal.table(), standing, on);
        if self.targets.len() > 1 && !fallen.is_empty() {
            self.rehearsal.fell(target.id);
            self.next.add(attack.series, self.rehearsal.table(), fallen, on);
        }
        Ok(())
    }

    /// Names what the attack leaves out, and what it could change unseen for those after it.
    fn note(&mut self, &Attack { on, series, stretch, .. }: &Attack<'_>) {
        let Prospect { spared, left_out, trials, .. } = &stretch.prospect;
        let outlook = &mut self.outlooks[on];
        outlook.spared = outlook.spared.take().or_else(|| spared.clone());
        for omission in left_out {
            if !outlook.left_out.contains(omission) {
                outlook.left_out.push(omission.clone());
            }
        }
        if series.attackers().next().is_none() {
            return;
        }
        let target = self.targets[on];
        if let Some(spell) = target.concentration.as_ref().filter(|held| {
            let involved = self.targets.iter().map(|it| it.id).chain(series.attackers());
            self.holds_any(involved, held.cast)
        }) {
            self.leave_out(on, format!("the end of {}, if it is hurt", spell.spell).into());
        }
        if target.form.as_ref().is_some_and(|form| form.own_hp.is_some()) {
            self.leave_out(on, "what changes when its form ends".into());
        }
        if paths::has_draw(trials) {
            self.leave_out(on, "how a rolled result changes later attacks".into());
        }
    }

    /// Whether any of them has a chip from a cast.
    fn holds_any(&self, mut who: impl Iterator<Item = CombatantId>, cast: Serial) -> bool {
        let holds = |it: &Combatant| it.chips.iter().any(|chip| chip.cast == cast);
        who.any(|id| self.rehearsal.table().combatant(id).is_some_and(holds))
    }

    fn leave_out(&mut self, on: usize, what: Name) {
        let (known, omission) = (&mut self.outlooks[on].left_out, LeftOut::step(what));
        if !known.contains(&omission) {
            known.push(omission);
        }
    }
}
