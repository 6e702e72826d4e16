//! Checks content files without rebuilding the program, and counts their automation.
//!
//! `cargo run -p rollwright-library --example check_content -- crates/library/content/*/*.toml`

use std::collections::BTreeMap;
use std::process::ExitCode;

use rollwright_rules::content::Library;

fn main() -> ExitCode {
    let mut faults = Vec::new();
    let mut entries = Vec::new();
    for path in std::env::args().skip(1) {
        let text = std::fs::read_to_string(&path).map_err(|error| error.to_string());
        match text.and_then(|text| {
            rollwright_library::text::read(&text).map_err(|error| error.to_string())
        }) {
            Ok(read) => entries.extend(read.into_iter().map(|entry| (path.clone(), entry))),
            Err(error) => faults.push(format!("{path}: {error}")),
        }
    }
    let mut library = Library::new();
    for (path, entry) in &entries {
        if library.insert(entry.clone()).is_some() {
            faults.push(format!("{path}: {} is there twice", entry.name()));
        }
    }
    let mut counts = BTreeMap::new();
    for (path, entry) in &entries {
        let problems = library.shelves().problems(entry);
        faults
            .extend(problems.iter().map(|problem| format!("{path}: {}: {problem}", entry.name())));
        *counts.entry((entry.kind(), library.shelves().automation(entry))).or_insert(0) += 1;
    }
    faults.iter().for_each(|fault| println!("{fault}"));
    counts.iter().for_each(|((kind, automation), count)| println!("{count} {kind} {automation}"));
    ExitCode::from(u8::from(!faults.is_empty()))
}
