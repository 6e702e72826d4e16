//! Saving throws and ability checks.

use super::{D20Result, D20Roll};
use crate::combatant::Combatant;
use crate::command::Options;
use crate::content::Tag;
use crate::derived::{Breakdown, Situation, Test, TestKind};
use crate::event::{Event, Purpose};
use crate::play::unused::Setting;
use crate::play::{At, Done, Play};
use crate::refusal::{Halt, Refusal};
use crate::table::Table;
use crate::words::{Ability, Check, Id};

/// A save or a check that someone has to make.
#[derive(Clone, Copy)]
pub(in crate::play) struct SaveOrCheck<'a> {
    pub(in crate::play) purpose: Purpose,
    pub(in crate::play) dc: Option<i32>,
    pub(in crate::play) about: &'a str,
    /// Who forces it, or stands against it.
    pub(in crate::play) by: Option<At>,
    pub(in crate::play) situation: Situation<'a>,
    /// The command's options, for cover and a typed bonus.
    pub(in crate::play) options: Option<&'a Options>,
    /// Whether their pick of a mode is for this test.
    pub(in crate::play) picks: bool,
    /// Whether a failure would do nothing to the roller.
    pub(in crate::play) is_harmless: bool,
    /// How much of the DC comes of an adjusted stat block.
    pub(in crate::play) adjusted: i32,
}

impl<'a> SaveOrCheck<'a> {
    pub(in crate::play) fn new(
        table: &Table,
        purpose: Purpose,
        dc: Option<i32>,
        about: &'a str,
    ) -> Self {
        Self {
            purpose,
            dc,
            about,
            by: None,
            situation: table.situation(),
            options: None,
            picks: false,
            is_harmless: false,
            adjusted: 0,
        }
    }

    /// The test as it stands for `roller`, and what it is rolled with.
    #[inline(always)]
    pub(in crate::play) fn plan(
        &self,
        table: &Table,
        roller: At,
        explains: bool,
    ) -> (Test, Situation<'a>) {
        let mut situation = self.situation;
        let (kind, tag) = match self.purpose {
            Purpose::Save(ability) => (TestKind::Save(ability), None),
            Purpose::Concentration => (TestKind::Save(Ability::Con), Some(Tag::Concentration)),
            Purpose::DeathSave => (TestKind::DeathSave, Some(Tag::DeathSave)),
            Purpose::Check(Check::Ability(ability))
                if let Some(tool) = self.options.and_then(|it| it.tool.as_ref()) =>
            {
                (table.combatants[roller].with_tool(&Id::new(tool), ability), None)
            }
            Purpose::Check(check) => (TestKind::Check(check), None),
            Purpose::Initiative | Purpose::Attack => (TestKind::Initiative, Some(Tag::Initiative)),
        };
        situation.tags.extend(tag);
        let (roller, by) = (&table.combatants[roller], self.by.map(|at| &table.combatants[at]));
        let mut test = roller.test(kind, &mut situation, by, explains);
        if let Some(options) = self.options {
            if let (Some(cover), Purpose::Save(Ability::Dex)) = (options.cover, self.purpose)
                && !situation.tags.contains(Tag::IgnoresCover)
            {
                test.bonus.add("cover", cover.bonus());
            }
            if let Some(bonus) = options.bonus.filter(|_| self.lacks_bonus(roller).is_some()) {
                test.bonus.add("typed", bonus.clamp(-1000, 1000));
            }
            if self.picks {
                test.add_ruled(roller, &options.plus);
                test.pick(options.mode);
            }
        }
        (test, situation)
    }

    /// The ability of a save that `roller` has no bonus for.
    pub(in crate::play) fn lacks_bonus(&self, roller: &Combatant) -> Option<Ability> {
        let ability = match self.purpose {
            Purpose::Save(ability) => ability,
            Purpose::Concentration => Ability::Con,
            _ => return None,
        };
        roller.lacks_save_bonus(ability).then_some(ability)
    }

    pub(in crate::play) fn dc(&self, explains: bool) -> Option<Breakdown> {
        self.dc.map(|dc| {
            let mut breakdown = Breakdown::new(explains);
            breakdown.add("DC", dc.saturating_sub(self.adjusted));
            if self.adjusted != 0 {
                breakdown.add(&crate::content::ADJUSTED, self.adjusted);
            }
            breakdown
        })
    }
}

/// A save or a check that the GM calls for.
pub(in crate::play) fn called_test<'a>(
    table: &Table,
    purpose: Purpose,
    dc: Option<i32>,
    options: &'a Options,
) -> SaveOrCheck<'a> {
    let situation = Situation { ticks: &options.ticks, ..table.situation() };
    let tool =
        options.tool.as_ref().filter(|_| matches!(purpose, Purpose::Check(Check::Ability(_))));
    SaveOrCheck {
        situation,
        options: Some(options),
        picks: true,
        ..SaveOrCheck::new(table, purpose, dc, tool.map_or("", |tool| tool.as_str()))
    }
}

impl Play<'_> {
    pub(in crate::play) fn make(
        &mut self,
        roller: At,
        forced: &SaveOrCheck<'_>,
    ) -> Done<D20Result> {
        let (mut test, situation) = forced.plan(self.table, roller, self.listens);
        self.make_planned(roller, forced, &mut test, &situation)
    }

    pub(in crate::play) fn make_planned(
        &mut self,
        roller: At,
        forced: &SaveOrCheck<'_>,
        test: &mut Test,
        situation: &Situation<'_>,
    ) -> Done<D20Result> {
        let d20 = D20Roll {
            roller,
            purpose: forced.purpose,
            about: forced.about,
            other: forced.by,
            situation,
            dc: &|_: &Table, explains| forced.dc(explains),
            critical: None,
            is_own: forced.picks,
            must_be_called: false,
            is_harmless: forced.is_harmless,
            is_at_decoy: false,
        };
        let called = self.begin_test(&d20, test)?;
        let is_rolled = called.is_none() && !test.is_settled();
        if is_rolled
            && forced.purpose == Purpose::Save(Ability::Dex)
            && !situation.tags.contains(Tag::IgnoresCover)
        {
            self.heed(Setting::Cover);
        }
        match forced.lacks_bonus(&self[roller]).filter(|_| is_rolled) {
            Some(_) if forced.options.is_some_and(|it| it.bonus.is_some()) => {
                self.heed(Setting::Bonus)
            }
            Some(ability) => {
                let bonus =
                    self.host.save_bonus(&self.table.combatants[roller], ability, forced.about);
                test.bonus.add("typed", bonus.ok_or(Halt::Waiting)?);
            }
            None => {}
        }
        self.finish_test(&d20, test, called)
    }

    /// The saves or checks that the GM calls for.
    pub(in crate::play) fn gm_tests(
        &mut self,
        all: &[At],
        purpose: Purpose,
        dc: Option<i32>,
        options: &Options,
    ) -> Done {
        if options.group && dc.is_none() {
            return Err(Refusal::Table("a group's verdict needs a DC").into());
        }
        let (forced, mut succeeded) = (called_test(self.table, purpose, dc, options), 0);
        self.together(all, |play, at| {
            succeeded += usize::from(play.make(*at, &forced)?.outcome.is_success());
            Ok(())
        })?;
        if !forced.about.is_empty() {
            self.heed(Setting::Tool);
        }
        if options.group {
            self.heed(Setting::Group);
            self.tell(|_| Event::GroupTested {
                succeeded,
                of: all.len(),
                succeeds: 2 * succeeded >= all.len(),
            });
        }
        Ok(())
    }

    /// The one of `checks` with the highest bonus, the first of equals.
    pub(in crate::play) fn best_check(&self, at: At, checks: &[Check]) -> Option<Check> {
        checks.iter().rev().copied().max_by_key(|check| self[at].check(*check).bonus.total)
    }
}
