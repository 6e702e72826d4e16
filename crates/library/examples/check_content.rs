//! Checks the content files without rebuilding the program, and counts their automation.
//!
//! `cargo run -p rollwright-library --example check_content -- crates/library/content`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rollwright_library::text;
use rollwright_rules::content::Library;
use rollwright_rules::words::{Edition, Word};

fn main() -> ExitCode {
    let folder = PathBuf::from(std::env::args().nth(1).unwrap_or_default());
    let (mut faults, mut earlier) = (Vec::new(), None::<Library>);
    for &edition in Edition::ALL {
        let (mut library, mut entries) = (Library::new(), Vec::new());
        for path in listing(&folder.join(edition.key())).iter().flat_map(|it| listing(it)) {
            let read = std::fs::read_to_string(&path).map_err(|error| error.to_string()).and_then(
                |file| {
                    match &earlier {
                        Some(earlier) => text::read_revision(&file, earlier, edition),
                        None => text::read(&file),
                    }
                    .map_err(|error| error.to_string())
                },
            );
            let path = path.strip_prefix(&folder).unwrap_or(&path).display().to_string();
            match read {
                Ok(read) => entries.extend(read.into_iter().map(|entry| (path.clone(), entry))),
                Err(error) => faults.push(format!("{path}: {error}")),
            }
        }
        for (path, entry) in &entries {
            if library.insert(entry.clone()).is_some() {
                faults.push(format!("{path}: {} is there twice", entry.name()));
            }
        }
        let mut counts = BTreeMap::new();
        for (path, entry) in &entries {
            let problems = library.shelves().problems(entry).into_iter().chain(entry.idle_guards());
            faults.extend(problems.map(|problem| format!("{path}: {}: {problem}", entry.name())));
            *counts.entry((entry.kind(), library.shelves().automation(entry))).or_insert(0) += 1;
        }
        for ((kind, automation), count) in counts {
            println!("{edition}: {count} {kind} {automation}");
        }
        earlier = Some(library);
    }
    faults.iter().for_each(|fault| println!("{fault}"));
    ExitCode::from(u8::from(!faults.is_empty()))
}

fn listing(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
