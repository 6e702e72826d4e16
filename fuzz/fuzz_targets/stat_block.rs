//! No file panics, whatever is read can be stored, and its export reads back.
#![no_main]

use std::sync::Arc;

use rollwright_library::{builtin, export, import};
use rollwright_rules::Session;

/// The export of a table that holds the file.
fn stored(file: &[u8]) -> Option<String> {
    let mut game = Session::new(Arc::clone(builtin()));
    let import = import::read(file, game.table()).ok()?;
    game.submit(import.command(false), &mut |_| Some(1)).expect("what is read can be stored");
    Some(export::campaign(game.table()))
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Some(export) = stored(file) {
        assert_eq!(stored(export.as_bytes()), Some(export));
    }
});
