//! The built-in library, read from the content files.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;

use rollwright_rules::content::{Entry, Library};
use rollwright_rules::words::Edition;

use crate::content_files;
use crate::text::{self, TextError};

const MOST_THREADS: usize = 4;

/// SRD 5.1 and the few entries that go with it, with SRD 5.2.1 beside it as the
/// [2024 edition](Library::of_edition). Each is read once, on first use.
pub fn builtin() -> &'static Arc<Library> {
    static OF_2024: LazyLock<Library> = LazyLock::new(|| {
        read(Edition::Of2024, |file| text::read_revision(file, builtin(), Edition::Of2024))
    });
    static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| {
        Arc::new(read(Edition::Of2014, text::read).with_edition(Edition::Of2024, &OF_2024))
    });
    &LIBRARY
}

/// Reading is most of the program's start, so each core takes a share of the files.
fn read(edition: Edition, read: impl Fn(&str) -> Result<Vec<Entry>, TextError> + Sync) -> Library {
    let files: Vec<_> = content_files::of(edition).collect();
    let next = AtomicUsize::new(0);
    let read_some = || {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let entries = places.map_while(|place| {
            let (path, file) = files.get(place)?;
            // The files are part of the program, and its tests read them all.
            Some((place, read(file).unwrap_or_else(|error| panic!("{path}: {error}"))))
        });
        entries.collect::<Vec<_>>()
    };
    let cores = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    thread::scope(|scope| {
        let others: Vec<_> = (1..cores).map(|_| scope.spawn(read_some)).collect();
        let mut entries = read_some();
        entries.extend(
            others.into_iter().flat_map(|it| it.join().unwrap_or_else(|why| resume_unwind(why))),
        );
        entries.sort_by_key(|(place, _)| *place);
        entries.into_iter().flat_map(|(_, entries)| entries).collect()
    })
}
