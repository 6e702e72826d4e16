//! The built-in library, read from the content files.

use std::sync::{Arc, LazyLock};

use rollwright_rules::content::{Entry, Library};
use rollwright_rules::words::Edition;

use crate::content_files;
use crate::text::{self, TextError};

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

fn read(edition: Edition, read: impl Fn(&str) -> Result<Vec<Entry>, TextError>) -> Library {
    // The files are part of the program, and its tests read them all.
    let entries = content_files::of(edition)
        .flat_map(|(path, file)| read(file).unwrap_or_else(|error| panic!("{path}: {error}")));
    entries.collect()
}
