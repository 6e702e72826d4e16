//! The time and memory of an import: `cargo bench -p rollwright-library --bench import`.
//!
//! Each file is read and stored at an empty table, in a process of its own so that the peak
//! memory is that file's. The time is the best of three. Memory is measured on Linux only.

use std::error::Error;
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use rollwright_library::{builtin, export, import};
use rollwright_rules::Session;
use rollwright_rules::content::{Content, Creature, Entry, Library};
use serde_json::{Value, json};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// The size of 5e-database's file of the SRD's creatures.
const SRD_BYTES: usize = 1_340_000;
const TEXT: &str = include_str!("../tests/import/files/fen-witch.txt");
const DATABASE: &str = include_str!("../tests/import/files/5e-database.json");

fn main() -> Result {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, path] = &arguments[..]
        && flag == "--measure"
    {
        return measure(&std::fs::read(path)?);
    }
    // `cargo test --all-targets` runs this too, unoptimized and without the flag.
    if !arguments.iter().any(|it| it == "--bench") {
        return Ok(());
    }
    let path = format!("{}/import-bench", env!("CARGO_TARGET_TMPDIR"));
    type Write = fn(usize) -> Result<String>;
    let formats: [(&str, Write); 3] = [("5e-database", database), ("text", text), ("export", own)];
    for (format, write) in formats {
        let each = write(400)?.len() / 400;
        for times in [1, 10] {
            std::fs::write(&path, write(times * SRD_BYTES / each)?)?;
            let child =
                Command::new(std::env::current_exe()?).args(["--measure", &path]).output()?;
            if !child.status.success() {
                return Err(String::from_utf8_lossy(&child.stderr).into());
            }
            print!("{format} x{times}: {}", String::from_utf8_lossy(&child.stdout));
        }
    }
    Ok(std::fs::remove_file(path)?)
}

fn database(count: usize) -> Result<String> {
    let sample: Value = serde_json::from_str(DATABASE)?;
    let numbered = |number| {
        let mut creature = sample[0].clone();
        creature["name"] = json!(format!("Guard {number}"));
        creature
    };
    Ok(serde_json::to_string_pretty(&(0..count).map(numbered).collect::<Value>())?)
}

fn text(count: usize) -> Result<String> {
    Ok((0..count).map(|number| TEXT.replace("Fen Witch", &format!("Witch {number}"))).collect())
}

fn own(count: usize) -> Result<String> {
    let creatures: Vec<_> = builtin().entries().filter_map(Creature::of).collect();
    let numbered = |(number, creature): (usize, &&Arc<Creature>)| {
        let mut copy = Creature::clone(creature);
        (copy.name, copy.aliases) = (format!("{} {number}", copy.name).into(), Vec::new());
        Entry::from(copy)
    };
    let library: Library = (0..count).zip(creatures.iter().cycle()).map(numbered).collect();
    Ok(export::library(&library))
}

fn measure(file: &[u8]) -> Result {
    let lap = |file: &[u8]| -> Result<(f64, usize)> {
        let (mut game, start) = (Session::new(Arc::clone(builtin())), Instant::now());
        let import = import::read(file, game.table())?;
        game.submit(import.command(false), &mut |_| Some(1))?;
        Ok((start.elapsed().as_secs_f64(), import.entries.len()))
    };
    // The library and the patterns are loaded once, whatever the size of the file.
    lap(TEXT.as_bytes())?;
    let before = megabytes("VmRSS:");
    let (first, entries) = lap(file)?;
    let grown = megabytes("VmHWM:") - before;
    let best = first.min(lap(file)?.0).min(lap(file)?.0);
    let size = file.len() as f64 / 1e6;
    println!("{size:.1} MB, {entries} entries, {:.0} ms, {grown:.0} MB more memory", best * 1e3);
    Ok(())
}

fn megabytes(field: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix(field));
    let kilobytes = line.and_then(|it| it.trim_end_matches("kB").trim().parse().ok());
    kilobytes.unwrap_or(f64::NAN) / 1e3
}
