//! `rollwright serve`, which is also what `rollwright` alone does.

use std::io::Write;
use std::net::IpAddr;
use std::process::ExitCode;

use axum::http::Uri;
use clap::Args;

use super::Data;
use crate::app::{App, Gm};
use crate::store::Folder;
use crate::web::Server;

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
    #[arg(long, value_name = "N", default_value_t = 2020)]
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
        tokio::runtime::Runtime::new()?.block_on(self.serve())?;
        Ok(ExitCode::SUCCESS)
    }

    async fn serve(self) -> anyhow::Result<()> {
        let path = self.data.path()?;
        let folder = Folder::open(&path)?;
        let mut server = Server::bind(self.port, self.lan_address, self.public_url).await?;
        server.share(self.lan).await?;
        let gm = Gm::holding(&folder);
        let app = App::open(folder, server.network(), self.seed)?;

        let link = app.gm_link(&gm);
        let mut greeting = format!("The GM's link (keep it to yourself): {link}\n");
        if self.lan || app.network().public_url.is_some() {
            greeting += &format!(
                "Players join at {}, with links from the Players page.\n",
                app.origins()[0]
            );
        }
        greeting +=
            &format!("Every change is saved in {}. Ctrl+C stops the table.", path.display());
        // The table goes on even if nobody reads its output.
        let _ = writeln!(std::io::stdout(), "{greeting}");
        if let Some(trouble) = &app.view(gm.seat()).trouble {
            eprintln!("warning: {trouble}");
        }
        if !self.no_open && open::that_detached(&link).is_err() {
            eprintln!("No browser could be started. Open the link yourself.");
        }
        tokio::select! {
            result = server.run(&app) => Ok(result?),
            Ok(()) = tokio::signal::ctrl_c() => Ok(()),
        }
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
