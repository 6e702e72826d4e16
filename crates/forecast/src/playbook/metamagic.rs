//! Measuring what is used just before a spell, by casting each spell with it and without.

use rollwright_rules::content::{Stat, Targets};
use rollwright_rules::{Command, FightStart, Table, preview};

use super::appraiser::Appraiser;
use super::play::{Boost, Change, MeantFor, Need, Phase, Play};
use crate::odds::{Odds, takes_hold};

/// The least share that a spell has to gain to count as stronger.
const NOTICEABLE: f32 = 0.05;

impl Appraiser<'_> {
    pub(super) fn weigh_metamagic(&mut self, kind: usize) {
        let plays = &self.books[kind].plays;
        let options: Vec<_> =
            (0..plays.len()).filter(|it| plays[*it].phase == Phase::Metamagic).collect();
        let Some(foe) = self.strongest(kind, MeantFor::Foes).filter(|_| !options.is_empty()) else {
            return;
        };
        // A fight is needed to see what a cast takes from the turn.
        let (mut table, mut start) = (self.stage([kind, foe]), FightStart::default());
        start.totals = table.combatants().iter().map(|it| (it.id, 0)).collect();
        start.totals.iter_mut().filter(|it| it.0 == self.example(kind).id).for_each(|it| it.1 = 30);
        self.run(&mut table, kind, &Command::StartFight(start));

        let boosts = |spell: &Play| {
            let is_used = spell.spell.is_some()
                && spell.phase == Phase::Action
                && spell.worth.iter().any(|it| it.whole() + it.healing > 0.0);
            let options = options.iter().filter(|_| is_used);
            options.filter_map(|option| self.boost(&table, [kind, foe], *option, spell)).collect()
        };
        let all: Vec<Vec<Boost>> = plays.iter().map(boosts).collect();
        self.books[kind].plays.iter_mut().zip(all).for_each(|(play, it)| play.boosts = it);
    }

    fn boost(&self, table: &Table, pair: [usize; 2], option: usize, spell: &Play) -> Option<Boost> {
        let ([kind, foe], mut after) = (pair, table.clone());
        let (user, metamagic) = (self.example(kind).id, &self.books[kind].plays[option]);
        let [target, second] = if spell.meant_for == MeantFor::Foes { [foe, kind] } else { pair };
        let aimed = |play: &Play, targets: &[usize]| {
            let ids: Vec<_> = targets.iter().map(|it| self.example(*it).id).collect();
            let mut command = play.command.clone();
            play.point(&mut command, user, &ids);
            command
        };
        self.run(&mut after, kind, &aimed(metamagic, &[target]))?;

        let measure = |table: &Table| {
            let preview = preview(self.library, table, &aimed(spell, &[target])).ok()?;
            let prospect = preview.prospects.first()?;
            let (damage, holds) = (Odds::means(prospect)?.damage, takes_hold(&prospect.trials));
            Some((preview.most_targets, damage as f32, holds as f32))
        };
        let ((most, damage, holds), (most_now, damage_now, holds_now)) =
            (measure(table)?, measure(&after)?);
        let is_wider = most == Some(1) && most_now > most && self.may_widen(kind, metamagic, spell);
        let targets = if is_wider { &[target, second][..] } else { &[target] };
        self.run(&mut after, kind, &aimed(spell, targets))?;

        let (before, caster) = (table.combatant(user)?, after.combatant(user)?);
        let Some(Need::Pool(pool, _)) = metamagic.needs.first() else { return None };
        let lasting = spell.worth[target].whole() - spell.worth[target].damage;
        let more = (damage_now - damage + lasting * (holds_now / holds.max(0.01) - 1.0))
            / (damage + lasting).max(0.01);
        let change = match () {
            () if caster.budget.bonus_action && caster.budget.actions == 0 => Change::Quicker,
            () if is_wider => Change::Wider(most_now?.into()),
            () if more > NOTICEABLE => Change::Stronger(more),
            () => return None,
        };
        let points = before.uses(pool).left.saturating_sub(caster.uses(pool).left);
        Some(Boost { option, needs: Need::Pool(pool.clone(), points), points, change })
    }

    /// An option that leaves it to the GM which spells it widens is kept for those that a higher
    /// slot would widen too.
    fn may_widen(&self, kind: usize, metamagic: &Play, spell: &Play) -> bool {
        let mut known = self.example(kind).profile().spells.iter().map(|known| &known.spell);
        let grows = |targets: &Targets| matches!(targets, Targets::UpTo(count) if count.all_terms().any(|it| it.times == Some(Stat::Upcast)));
        !metamagic.shape.has_note
            || known.any(|it| it.name == spell.name && it.targets.as_ref().is_some_and(grows))
    }
}
