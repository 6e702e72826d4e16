//! The built-in library, read from the content files that are compiled into the crate.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use rollwright_rules::content::Library;

static CONTENT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/content");

/// SRD 5.1 and the few entries that go with it. It is read once, on first use.
pub fn builtin() -> &'static Arc<Library> {
    static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| {
        let files = CONTENT.dirs().flat_map(Dir::files);
        let entries = files.flat_map(|file| {
            // The files are part of the program, and its tests read them all.
            crate::text::read(file.contents_utf8().unwrap_or_default())
                .unwrap_or_else(|error| panic!("{}: {error}", file.path().display()))
        });
        Arc::new(entries.collect())
    });
    &LIBRARY
}
