//! `rollwright export`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::Args;
use rollwright_library::export;

use super::Data;
use crate::store;

/// Write a campaign, or only its own library entries, as JSON
#[derive(Args)]
#[command(after_help = "Examples:
  rollwright export > campaign.json
  rollwright export --library --output homebrew.json
  rollwright export --campaign \"My campaign\"")]
pub(super) struct Export {
    #[command(flatten)]
    data: Data,
    /// The campaign [default: the open one]
    #[arg(long, value_name = "NAME")]
    campaign: Option<String>,
    /// Only the entries that you made or imported
    #[arg(long)]
    library: bool,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Export {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let root = self.data.path()?;
        ensure!(root.is_dir(), "there is no data folder at {}", root.display());
        let whole = store::peek_whole(&root, self.campaign.as_deref())?;
        let text = if self.library { export::homebrew(&whole.table) } else { whole.exported() };
        match self.output {
            Some(path) => {
                std::fs::write(&path, text)
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
            None => std::io::stdout().write_all(text.as_bytes())?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
