//! `rollwright import`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, bail};
use clap::Args;
use rollwright_library::builtin;
use rollwright_library::import as formats;
use rollwright_rules::{Memory, Session, limits};

use super::Data;
use crate::app::{App, Gm, Network, read_with};
use crate::store::{self, Folder, StoreError};

/// Add creatures, spells, items and characters from files, or a whole campaign as a new one
#[derive(Args)]
#[command(after_help = "Examples:
  rollwright import monsters.json statblock.txt
  rollwright import campaign.json --data ./games
  rollwright import wren.json --update
  rollwright import monsters.json --dry-run --json")]
pub(super) struct Import {
    /// Files in any format that Rollwright reads; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    data: Data,
    /// Overwrite your own entries of the same names
    #[arg(long)]
    replace: bool,
    /// Update the characters that are already at the table, keeping their seats and wounds
    #[arg(long)]
    update: bool,
    /// Store nothing, and only say what the files hold
    #[arg(long)]
    dry_run: bool,
    /// Print what the files hold as JSON
    #[arg(long)]
    json: bool,
}

impl Import {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let root = self.data.path()?;
        let table = store::peek(&root, None)?;
        let mut session = Session::resume(Arc::clone(builtin()), table, None, Memory::default());
        let imports = self.rehearse(&mut session)?;
        if !self.dry_run {
            tokio::runtime::Builder::new_current_thread()
                .build()?
                .block_on(self.store(&root, &imports))?;
        }
        let mut out = std::io::stdout().lock();
        if self.json {
            let all = imports.into_iter().reduce(join).context("no file was named")?;
            writeln!(out, "{}", serde_json::to_string_pretty(&all.listing_in(session.shelves()))?)?;
            return Ok(ExitCode::SUCCESS);
        }
        for (file, import) in self.files.iter().zip(&imports) {
            writeln!(out, "{}: {}", file.display(), import.report(self.replace).join("\n  "))?;
            if import.is_campaign && !self.dry_run {
                writeln!(
                    out,
                    "  It is now the open campaign, called {}.",
                    campaign_name(file, import)
                )?;
            }
        }
        if self.dry_run {
            writeln!(out, "This was a dry run: nothing was stored.")?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// Plays every import in memory, so that one bad file stores none of them.
    fn rehearse(&self, session: &mut Session) -> anyhow::Result<Vec<formats::Import>> {
        let mut play = |file: &Path| -> anyhow::Result<_> {
            let mut import = read_with(&contents(file)?, session.table(), session.library())?;
            import.update = self.update;
            if import.is_campaign {
                *session = Session::new(Arc::clone(session.library()));
            }
            session.submit(import.command(self.replace), &mut |_| None)?;
            Ok(import)
        };
        self.files.iter().map(|it| play(it).with_context(|| it.display().to_string())).collect()
    }

    async fn store(&self, root: &Path, imports: &[formats::Import]) -> anyhow::Result<()> {
        let folder = match Folder::open(root) {
            Err(StoreError::Locked(root)) => bail!(
                "another Rollwright is using the data folder {}. Import from its page, or stop it first",
                root.display()
            ),
            folder => folder?,
        };
        let gm = Gm::holding(&folder);
        let app = App::open(folder, Network::default(), None)?;
        for (file, import) in self.files.iter().zip(imports) {
            let stored =
                app.store_import(&gm, import, &campaign_name(file, import), self.replace).await;
            stored.with_context(|| file.display().to_string())?;
        }
        Ok(())
    }
}

fn contents(file: &Path) -> std::io::Result<Vec<u8>> {
    if file == "-" {
        formats::contents(std::io::stdin())
    } else {
        formats::contents(std::fs::File::open(file)?)
    }
}

/// The name that the campaign had, or else that of its file.
fn campaign_name(file: &Path, import: &formats::Import) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let stem = import.name.as_deref().unwrap_or(&stem);
    let name: String = stem.chars().filter(|it| !it.is_control()).take(limits::NAME).collect();
    if name.contains(char::is_alphanumeric) { name } else { "Imported campaign".into() }
}

fn join(mut all: formats::Import, next: formats::Import) -> formats::Import {
    all.is_campaign |= next.is_campaign;
    all.entries.extend(next.entries);
    all.combatants.extend(next.combatants);
    all.repairs.extend(next.repairs);
    all.skipped.extend(next.skipped);
    all.clashes.extend(next.clashes);
    all.built_in.extend(next.built_in);
    all.namesakes.extend(next.namesakes);
    all.editions.extend(next.editions);
    all
}
