//! What the subcommands that play lines have in common.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rollwright_script::Game;

/// The largest script, in bytes.
const MOST_BYTES: usize = 32 << 20;

/// A file of lines.
pub(super) struct Script {
    /// What messages call it.
    pub(super) name: String,
    pub(super) text: String,
    path: PathBuf,
}

impl Script {
    /// Reads a file, or standard input for `-`.
    pub(super) fn read(path: &Path) -> anyhow::Result<Self> {
        let is_piped = path.as_os_str() == "-";
        let name = if is_piped { "stdin".to_owned() } else { path.display().to_string() };
        let read = || {
            let source: Box<dyn Read> = if is_piped {
                Box::new(std::io::stdin())
            } else {
                Box::new(std::fs::File::open(path)?)
            };
            let mut bytes = Vec::new();
            source.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            ensure!(bytes.len() <= MOST_BYTES, "a script is at most {} MB", MOST_BYTES >> 20);
            Ok(rollwright_script::decode(&bytes)?.into_owned())
        };
        Ok(Self {
            text: read().with_context(|| format!("cannot read {name}"))?,
            name,
            path: path.to_owned(),
        })
    }

    /// Where its `import` lines look.
    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }
}

/// An empty table, with dice from the system unless there is a seed.
pub(super) fn game(seed: Option<u64>) -> anyhow::Result<Game> {
    Ok(Game::seeded(seed.map_or_else(getrandom::u64, Ok)?))
}
