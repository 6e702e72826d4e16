//! Work in the background that has one result: the tuning of an encounter, or a day's forecast.
//!
//! A job is for the table as it was at its start. A change that bears on it cancels it at once.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};
use std::sync::{Arc, Mutex, OnceLock};

use maud::{Markup, html};
use rollwright_forecast::Progress;

use super::background::{KEPT, NEWS, Watch, blocking, lock, until};
use super::matchup::Obstacle;
use crate::app::{App, Gm, View};

/// One kind of job. Two that are equal have the same result at the same table.
pub(super) trait Task: Sized + PartialEq + Send + Sync + 'static {
    type Found: Send + Sync;

    /// Whether what was found at one moment is still true at another.
    fn holds(&self, found: Option<&Self::Found>, then: &View, now: &View) -> bool;

    fn work(&self, view: &View, job: &Job<Self>) -> Result<Self::Found, Obstacle>;
}

pub(super) struct Job<T: Task> {
    pub(super) task: T,
    pub(super) view: Arc<View>,
    pub(super) progress: Arc<Progress>,
    percent: AtomicU8,
    outcome: OnceLock<Result<T::Found, Obstacle>>,
    is_dropped: AtomicBool,
}

/// The latest jobs of a kind, the newest last.
pub(super) struct Jobs<T: Task>(Mutex<VecDeque<Arc<Job<T>>>>);

impl<T: Task> Default for Jobs<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Task> Jobs<T> {
    /// The newest job that fits, and is true of the table now.
    pub(super) fn find(&self, view: &View, fits: impl Fn(&T) -> bool) -> Option<Arc<Job<T>>> {
        lock(&self.0).iter().rfind(|job| fits(&job.task) && job.holds(view)).cloned()
    }

    /// The job of a task, which is started if need be.
    pub(super) fn look(&self, app: &App, gm: &Gm, task: T) -> Arc<Job<T>> {
        let mut jobs = lock(&self.0);
        // Read under the lock, so that two pages cannot each start one.
        let view = app.view(gm.seat());
        if let Some(job) = jobs.iter().rfind(|job| job.task == task && job.holds(&view)) {
            return Arc::clone(job);
        }
        jobs.retain(|job| job.task != task);
        let (progress, percent, is_dropped) = Default::default();
        let outcome = OnceLock::new();
        let job = Arc::new(Job { task, view, progress, percent, outcome, is_dropped });
        tokio::spawn(Arc::clone(&job).go(app.clone(), gm.clone()));
        jobs.push_back(Arc::clone(&job));
        if jobs.len() > KEPT {
            jobs.pop_front().inspect(|oldest| oldest.drop_it());
        }
        job
    }

    /// Stops those that fit, which then report on what they have.
    pub(super) fn cancel(&self, fits: impl Fn(&T) -> bool) {
        let jobs = lock(&self.0);
        let running = jobs.iter().filter(|job| fits(&job.task) && job.outcome().is_none());
        running.for_each(|job| job.progress.cancel());
    }

    pub(super) fn forget(&self, fits: impl Fn(&T) -> bool) {
        let mut jobs = lock(&self.0);
        jobs.iter().filter(|job| fits(&job.task)).for_each(|job| job.drop_it());
        jobs.retain(|job| !fits(&job.task));
    }
}

impl<T: Task> Job<T> {
    /// `None` while it runs.
    pub(super) fn outcome(&self) -> Option<&Result<T::Found, Obstacle>> {
        self.outcome.get()
    }

    /// Notes the share of the work that is done.
    pub(super) fn report(&self, done: f64) {
        self.percent.fetch_max((done * 100.0) as u8, Relaxed);
    }

    pub(super) fn percent(&self) -> u64 {
        self.percent.load(Relaxed).into()
    }

    fn holds(&self, view: &View) -> bool {
        let found = self.outcome().and_then(|outcome| outcome.as_ref().ok());
        !self.is_dropped.load(Relaxed) && self.task.holds(found, &self.view, view)
    }

    fn drop_it(&self) {
        self.is_dropped.store(true, Relaxed);
        self.progress.cancel();
    }

    async fn go(self: Arc<Self>, app: App, gm: Gm) {
        let (job, watch) = (Arc::clone(&self), Watch::new(&self.progress));
        let showing = async {
            loop {
                tokio::time::sleep(NEWS).await;
                app.announce();
            }
        };
        tokio::select! {
            outcome = blocking(move || job.task.work(&job.view, &job)) => {
                watch.release();
                self.outcome.get_or_init(|| outcome.flatten());
            }
            () = until(&app, &gm, |view| !self.holds(view)) => self.drop_it(),
            () = showing => {}
        }
        app.announce();
    }
}

/// A bar with its Cancel, which posts to `action`.
pub(super) fn running(action: &str, done: u64, of: u64, label: &str) -> Markup {
    html! {
        form.row.running method="post" action=(action) {
            progress max=(of) value=(done) aria-label=(label) {}
            button { "Cancel" }
        }
    }
}
