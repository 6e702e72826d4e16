//! `rollwright check`: scenario files.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use rollwright_script::scenario;

use super::scripts::Script;

/// Play scenario files, and report each expectation that fails
#[derive(Args)]
#[command(after_help = "Example:\n  rollwright check homebrew/*.rw")]
pub(super) struct Check {
    /// Scenario files, or - for standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

impl Check {
    /// A file that cannot be read or holds no scenario counts as one failure.
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let (mut out, mut passed, mut failed) = (std::io::stdout().lock(), 0, 0);
        for file in &self.files {
            let script = match Script::read(file) {
                Ok(script) => script,
                Err(error) => {
                    writeln!(out, "error: {error:#}")?;
                    failed += 1;
                    continue;
                }
            };
            let scenarios = scenario::read(&script.text);
            if scenarios.is_empty() {
                writeln!(out, "{}: error: it holds no scenario", script.name)?;
                failed += 1;
            }
            for scenario in scenarios {
                let failures = scenario.check(script.folder());
                for failure in &failures {
                    writeln!(out, "{}:{failure}\n  in \"{}\"", script.name, scenario.title)?;
                }
                *(if failures.is_empty() { &mut passed } else { &mut failed }) += 1;
            }
        }
        writeln!(out, "{passed} passed, {failed} failed")?;
        Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
