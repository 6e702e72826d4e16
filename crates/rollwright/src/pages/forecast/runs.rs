//! Forecasts that run in the background, and what they have found so far.
//!
//! Drawing a page never waits for one. A run is kept until its fight changes, which cancels it,
//! and it has the pages drawn again whenever it has news.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rollwright_forecast::{Forecast, Forecaster, Progress, Settings, Tactics};
use rollwright_script::{Audience, Line, event_line};
use tokio::sync::Notify;

use super::background::{KEPT, NEWS, Watch, blocking, lock, settings, until};
use super::matchup::{Matchup, Obstacle};
use crate::app::{App, Gm, View};

/// The fights in a forecast, and in each pairing of the range.
pub(super) const RUNS: u64 = 4_000;
const PAIRING_RUNS: u64 = 500;
/// How long the first answer and each pairing may take. They make do with fewer fights.
const FIRST_TIME: Duration = Duration::from_millis(500);
const PAIRING_TIME: Duration = Duration::from_millis(300);
/// How long a second try gets, when the first answer was cut short.
const SECOND_TIME: Duration = Duration::from_secs(5);
/// The numbers of fights that a longer run can have.
pub(super) const LONGER: [u64; 2] = [100_000, 1_000_000];
/// How often a run looks at the clock.
const TICK: Duration = Duration::from_millis(20);

/// The forecasts that pages have asked for, least lately seen first.
#[derive(Clone, Default)]
pub(super) struct Runs(Arc<Mutex<Vec<Arc<Run>>>>);

/// What is known of a matchup so far.
#[derive(Clone, Default)]
pub(super) struct Findings {
    pub(super) forecast: Option<Arc<Forecast>>,
    pub(super) obstacle: Option<Obstacle>,
    /// Whether `forecast` is from before the last change, and a new one is on its way.
    pub(super) is_stale: bool,
    /// A short forecast for each of the party's tactics against each of the foes'.
    pub(super) range: Arc<[Forecast]>,
    pub(super) is_range_stale: bool,
    pub(super) sample: Arc<[Line]>,
    /// A longer run that is going on, and how many fights it is to play.
    pub(super) longer: Option<(Arc<Progress>, u64)>,
    /// Whether that run is of another matchup.
    pub(super) is_longer_elsewhere: bool,
    pub(super) stage: Stage,
}

/// How far the first answer, the range and the second try have come.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Stage {
    #[default]
    Running,
    Done,
    Cancelled,
}

impl Findings {
    /// Keeps only what is true of the table now.
    fn cut_short(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            self.forecast = None;
        }
        if std::mem::take(&mut self.is_range_stale) {
            self.range = Arc::default();
        }
        self.stage = Stage::Cancelled;
    }

    /// Keeps whichever forecast rests on more fights.
    fn improve(&mut self, forecast: Forecast) {
        if self.forecast.as_ref().is_none_or(|known| known.runs < forecast.runs) {
            self.forecast = Some(forecast.into());
        }
    }
}

struct Run {
    matchup: Matchup,
    gm: Gm,
    view: Arc<View>,
    findings: Mutex<Findings>,
    is_dropped: AtomicBool,
    cancel: Notify,
}

impl Runs {
    /// What is known now. It starts the forecast if need be.
    pub(super) fn look(&self, app: &App, gm: &Gm, matchup: &Matchup) -> Findings {
        let mut findings = lock(&self.run(app, gm, matchup).findings).clone();
        if findings.longer.is_none() {
            let runs = lock(&self.0);
            let mut others = runs.iter().filter(|it| !it.is_dropped());
            findings.longer = others.find_map(|it| lock(&it.findings).longer.clone());
            findings.is_longer_elsewhere = true;
        }
        findings
    }

    /// Starts a longer run, in place of any other.
    pub(super) fn lengthen(&self, app: &App, gm: &Gm, matchup: &Matchup, runs: u64) {
        let (run, progress) = (self.run(app, gm, matchup), Arc::new(Progress::default()));
        lock(&self.0).iter().for_each(|it| it.cancel_longer());
        lock(&run.findings).longer = Some((Arc::clone(&progress), runs));
        tokio::spawn(run.go_long(app.clone(), progress, runs));
    }

    /// Stops a matchup's own run, and any longer one, which then reports on the fights that it has
    /// played.
    pub(super) fn cancel(&self, matchup: &Matchup) {
        for run in lock(&self.0).iter() {
            run.cancel_longer();
            if run.matchup == *matchup {
                run.cancel.notify_one();
            }
        }
    }

    /// Has the next look at a matchup start it afresh.
    pub(super) fn restart(&self, matchup: &Matchup) {
        lock(&self.0).iter().filter(|it| it.matchup == *matchup).for_each(|it| it.drop_it());
    }

    fn run(&self, app: &App, gm: &Gm, matchup: &Matchup) -> Arc<Run> {
        let mut runs = lock(&self.0);
        // Read under the lock, so that a page with an older table cannot cancel a newer run.
        let view = app.view(gm.seat());
        let is_current = |run: &Run| run.matchup.is_same_at(&run.view, &view);
        runs.iter().filter(|it| !it.is_dropped() && !is_current(it)).for_each(|it| it.drop_it());

        let own = runs.extract_if(.., |it| it.matchup == *matchup).next();
        let run = own.clone().filter(|it| !it.is_dropped()).unwrap_or_else(|| {
            // Until there is news, the page keeps the figures of the same encounter.
            let is_kin = |it: &&Arc<Run>| it.matchup.encounter == matchup.encounter;
            let kin = runs.iter().rfind(|it| is_kin(it) && !it.is_dropped());
            let findings = kin.or(own.as_ref()).map(|it| it.handed_down()).unwrap_or_default();
            let (matchup, view) = (matchup.clone(), Arc::clone(&view));
            let (findings, is_dropped, cancel) = (findings.into(), false.into(), Notify::new());
            let run = Arc::new(Run { matchup, gm: gm.clone(), view, findings, is_dropped, cancel });
            tokio::spawn(Arc::clone(&run).go(app.clone()));
            run
        });
        runs.push(Arc::clone(&run));
        if runs.len() > KEPT {
            runs.remove(0).drop_it();
        }
        run
    }
}

impl Run {
    fn is_dropped(&self) -> bool {
        self.is_dropped.load(Relaxed)
    }

    fn drop_it(&self) {
        self.is_dropped.store(true, Relaxed);
        self.cancel_longer();
        self.cancel.notify_one();
    }

    fn cancel_longer(&self) {
        lock(&self.findings).longer.iter().for_each(|(progress, _)| progress.cancel());
    }

    fn handed_down(&self) -> Findings {
        let findings = lock(&self.findings).clone();
        let is_range_stale = findings.is_range_stale || self.is_dropped();
        let Findings { forecast, range, sample, .. } = findings;
        Findings { forecast, range, sample, is_stale: true, is_range_stale, ..Findings::default() }
    }

    /// It also ends a run whose fight has changed with no page open to notice.
    fn publish(&self, app: &App, news: impl FnOnce(&mut Findings)) {
        if self.is_dropped() {
            return;
        } else if self.matchup.is_same_at(&self.view, &app.view(self.gm.seat())) {
            news(&mut lock(&self.findings));
        } else {
            self.drop_it();
        }
        app.announce();
    }

    async fn go(self: Arc<Self>, app: App) {
        tokio::select! {
            found = self.find(&app) => self.publish(&app, |it| {
                if let Err(obstacle) = found {
                    *it = Findings { obstacle: Some(obstacle), ..Findings::default() }
                }
                it.stage = Stage::Done;
            }),
            () = self.cancel.notified() => self.publish(&app, Findings::cut_short),
            () = until(&app, &self.gm, |view| !self.matchup.is_same_at(&self.view, view)) => {
                self.drop_it();
                app.announce();
            }
        }
    }

    async fn find(self: &Arc<Self>, app: &App) -> Result<(), Obstacle> {
        let forecaster = self.forecaster(Arc::default()).await?;
        let asked = settings(RUNS, self.matchup.party, self.matchup.foes);
        let first = self.play(&forecaster, asked, FIRST_TIME, Arc::default()).await?;
        let (is_short, narrator) = (first.runs < RUNS, Arc::clone(&forecaster));
        let events = blocking(move || narrator.sample(&asked, 0)).await?;
        let sample = events.iter().filter_map(|it| event_line(it, Audience::Gm)).collect();
        let mut has_range = false;
        self.publish(app, |it| {
            (it.forecast, it.sample, it.is_stale) = (Some(first.into()), sample, false);
            has_range = !it.range.is_empty() && !it.is_range_stale;
        });
        if !has_range {
            let range = self.range(&forecaster).await?;
            self.publish(app, |it| (it.range, it.is_range_stale) = (range.into(), false));
        }
        if is_short {
            let second = self.play(&forecaster, asked, SECOND_TIME, Arc::default()).await?;
            self.publish(app, |it| it.improve(second));
        }
        Ok(())
    }

    async fn range(&self, forecaster: &Arc<Forecaster>) -> Result<Vec<Forecast>, Obstacle> {
        let mut range = Vec::new();
        for party in Tactics::ALL {
            for foes in Tactics::ALL {
                let pairing = settings(PAIRING_RUNS, *party, *foes);
                range.push(self.play(forecaster, pairing, PAIRING_TIME, Arc::default()).await?);
            }
        }
        Ok(range)
    }

    async fn go_long(self: Arc<Self>, app: App, progress: Arc<Progress>, runs: u64) {
        let asked = settings(runs, self.matchup.party, self.matchup.foes);
        let mut playing = std::pin::pin!(async {
            let forecaster = self.forecaster(Arc::clone(&progress)).await?;
            self.play(&forecaster, asked, Duration::MAX, Arc::clone(&progress)).await
        });
        let result = loop {
            match tokio::time::timeout(NEWS, &mut playing).await {
                Ok(result) => break result,
                Err(_) => self.publish(&app, |_| {}),
            }
        };
        self.publish(&app, |it| {
            it.longer.take_if(|(own, _)| Arc::ptr_eq(own, &progress));
            if let Ok(forecast) = result {
                it.improve(forecast);
            }
        });
    }

    /// Weighs until that is done, `progress` is cancelled, or nobody waits for it.
    async fn forecaster(
        self: &Arc<Self>,
        progress: Arc<Progress>,
    ) -> Result<Arc<Forecaster>, Obstacle> {
        let (run, watch) = (Arc::clone(self), Watch::new(&progress));
        let weighed = blocking(move || run.matchup.forecaster(&run.view, &progress)).await?;
        watch.release();
        weighed.map(Arc::new)
    }

    /// Plays until the fights are done, the time is up, or nobody wants them.
    async fn play(
        &self,
        forecaster: &Arc<Forecaster>,
        settings: Settings,
        time: Duration,
        progress: Arc<Progress>,
    ) -> Result<Forecast, Obstacle> {
        let (forecaster, _watch) = (Arc::clone(forecaster), Watch::new(&progress));
        let own = Arc::clone(&progress);
        let mut playing = std::pin::pin!(blocking(move || forecaster.run(&settings, &own)));
        let started = Instant::now();
        while !self.is_dropped() {
            if let Ok(result) = tokio::time::timeout(TICK, &mut playing).await {
                return result?.map_err(|error| Obstacle::Other(error.to_string()));
            }
            if started.elapsed() > time && progress.played() > 0 {
                progress.cancel();
            }
        }
        Err(Obstacle::Other("the fight has changed".to_owned()))
    }
}
