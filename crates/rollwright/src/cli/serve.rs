//! `rollwright serve`, which is also what `rollwright` alone does.

use std::io::Write;
use std::net::IpAddr;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::anyhow;
use axum::http::Uri;
use clap::Args;

use super::{Data, signals};
use crate::app::{App, Gm, Network};
use crate::store::{self, Folder, StoreError};
use crate::web::{ListenError, Server};

const USUAL_PORT: u16 = 2020;
/// Time for the page that asked for a stop to get its answer.
const LAST_WORDS: Duration = Duration::from_millis(300);

/// Open the table in your browser (the default)
#[derive(Args)]
#[command(after_help = "Examples:
  rollwright serve --lan
  rollwright serve --data ./games --port 8080 --no-open
  rollwright serve --public-url https://table.example.com")]
pub(super) struct Serve {
    #[command(flatten)]
    data: Data,
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = USUAL_PORT)]
    port: u16,
    /// Let players on your network join (the Players page has the same switch)
    #[arg(long)]
    lan: bool,
    /// Share on this one address of the machine, and not on all
    #[arg(long, value_name = "IP", default_value = "0.0.0.0", hide_default_value = true)]
    lan_address: IpAddr,
    /// Where a proxy in front of the table is reached
    #[arg(long, value_name = "URL", value_parser = origin)]
    public_url: Option<Uri>,
    /// Print the link, but do not open the browser
    #[arg(long)]
    no_open: bool,
    /// Roll the same dice every time
    #[arg(long, hide = true)]
    seed: Option<u64>,
}

impl Serve {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        // The library is read while the folder is opened.
        std::thread::spawn(rollwright_library::builtin);
        let path = self.data.path()?;
        let folder = match Folder::open(&path) {
            Err(locked @ StoreError::Locked(_)) => {
                return self.open_running(&path).ok_or(locked.into());
            }
            folder => folder?,
        };
        let runtime = tokio::runtime::Runtime::new()?;
        let (app, served) = runtime.block_on(self.serve(&path, folder))?;
        // A forecast that is running is not waited for.
        runtime.shutdown_background();
        app.put_away();
        Ok(served.map(|()| ExitCode::SUCCESS)?)
    }

    /// Opens the table that an earlier start runs, unless this one asks for more than that.
    fn open_running(&self, path: &Path) -> Option<ExitCode> {
        let (port, key) = store::peek_running(path)?;
        let is_other_port = ![0, USUAL_PORT, port].contains(&self.port);
        if self.no_open || self.lan || self.public_url.is_some() || is_other_port {
            return None;
        }
        let link = Network { port, ..Network::default() }.local_link(&key);
        say(&format!("Rollwright is running already. The GM's link (keep it to yourself): {link}"));
        open_browser(&link);
        Some(ExitCode::SUCCESS)
    }

    /// Serves until it is told to stop, or cannot listen any more.
    async fn serve(
        self,
        path: &Path,
        folder: Folder,
    ) -> anyhow::Result<(App, Result<(), ListenError>)> {
        let signal = signals::stop()?;
        let mut server = Server::bind(self.port, self.lan_address, self.public_url).await?;
        if self.lan {
            server.share(true).await?;
        } else if let Err(error) = server.share(folder.settings().starts_shared).await {
            eprintln!("warning: sharing is off: {error}");
        }
        folder.post_port(server.network().port);
        let gm = Gm::holding(&folder);
        let app = App::open(folder, server.network(), self.seed).map_err(|error| match error {
            StoreError::Full => anyhow!("{error}, so nothing can be saved in {}", path.display()),
            error => error.into(),
        })?;

        let link = app.gm_link(&gm);
        let mut greeting = format!("The GM's link (keep it to yourself): {link}\n");
        if app.is_shared() || app.network().public_url.is_some() {
            greeting += &format!(
                "Players join at {}, with links from the Players page.\n",
                app.origins()[0]
            );
        }
        say(&format!(
            "{greeting}Every change is saved in {}. Ctrl+C stops the table.",
            path.display()
        ));
        if let Some(trouble) = &app.view(gm.seat()).trouble {
            eprintln!("warning: {trouble}");
        }
        if !self.no_open {
            open_browser(&link);
        }
        let served = tokio::select! {
            served = server.run(&app) => served,
            () = signal => Ok(()),
            () = app.stopped() => {
                tokio::time::sleep(LAST_WORDS).await;
                Ok(())
            }
        };
        Ok((app, served))
    }
}

/// The table goes on even if nobody reads its output.
fn say(text: &str) {
    let _ = writeln!(std::io::stdout(), "{text}");
}

fn open_browser(link: &str) {
    if open::that_detached(link).is_err() {
        eprintln!("No browser could be started. Open the link yourself.");
    }
}

fn origin(text: &str) -> Result<Uri, &'static str> {
    let is_origin = |url: &Uri| {
        matches!(url.scheme_str(), Some("http" | "https"))
            && url.path_and_query().is_some_and(|it| it == "/")
    };
    let url = format!("{}/", text.trim_end_matches('/')).to_lowercase().parse().ok();
    url.filter(is_origin)
        .ok_or("give a scheme and a host with no path, such as https://table.example.com")
}
