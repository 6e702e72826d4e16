//! The content files that are compiled into the crate.

use include_dir::{Dir, include_dir};
use rollwright_rules::words::{Edition, Word};

static CONTENT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/content");

/// The path and the text of each file of an edition.
pub(crate) fn of(edition: Edition) -> impl Iterator<Item = (String, &'static str)> {
    let folders = CONTENT.get_dir(edition.key()).into_iter().flat_map(Dir::dirs);
    let files = folders.flat_map(Dir::files);
    files.map(|file| (file.path().display().to_string(), file.contents_utf8().unwrap_or_default()))
}
