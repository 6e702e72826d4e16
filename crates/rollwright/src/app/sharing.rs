//! Where the table can be reached, and the switch that shares it with the local network.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::Uri;
use tokio::sync::{mpsc, oneshot, watch};

use super::{App, Denial};

/// Asks whoever listens to start or stop sharing, and carries back why it could not.
pub type ShareOrder = (bool, oneshot::Sender<Result<(), String>>);

/// Where the table listens.
#[derive(Clone, Debug)]
pub struct Network {
    /// The port.
    pub port: u16,
    /// The address that sharing opens. Unspecified stands for every interface.
    pub lan_address: IpAddr,
    /// Where a proxy in front of the table is reached.
    pub public_url: Option<Uri>,
    /// Whether other machines are let in.
    pub shared: watch::Receiver<bool>,
    /// Where the switch sends its orders.
    pub orders: mpsc::Sender<ShareOrder>,
}

/// For a table that does not listen at all.
impl Default for Network {
    fn default() -> Self {
        let (shared, orders) = (watch::channel(false).1, mpsc::channel(1).0);
        Self { port: 0, lan_address: Ipv4Addr::LOCALHOST.into(), public_url: None, shared, orders }
    }
}

impl Network {
    /// The link with which a key opens its seat on this machine.
    pub fn local_link(&self, key: &str) -> String {
        format!("{}/?key={key}", self.local_origin())
    }

    fn local_origin(&self) -> String {
        self.origin(Ipv4Addr::LOCALHOST.into())
    }

    /// The scheme and host of the proxy.
    pub fn public_origin(&self) -> Option<String> {
        let url = self.public_url.as_ref()?;
        Some(format!("{}://{}", url.scheme_str()?, url.authority()?))
    }

    /// The addresses that sharing opens, best first. They are read from the machine's interfaces,
    /// and nothing is sent to find them.
    pub fn lan_addresses(&self) -> Vec<IpAddr> {
        if !self.lan_address.is_unspecified() {
            return vec![self.lan_address];
        }
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let usable = interfaces.iter().filter(|it| !it.is_loopback() && it.ip().is_ipv4());
        let mut found: Vec<_> =
            usable.map(|it| (!it.is_oper_up(), rank(it.ip()), it.ip())).collect();
        found.sort();
        found.into_iter().map(|(.., address)| address).collect()
    }

    fn origin(&self, address: IpAddr) -> String {
        format!("http://{}", SocketAddr::new(address, self.port))
    }
}

/// Home routers mostly give out 192.168 or 10; containers and virtual machines take 172.16.
fn rank(address: IpAddr) -> u8 {
    match address {
        IpAddr::V4(address) => match address.octets() {
            [192, 168, ..] => 0,
            [10, ..] => 1,
            _ if address.is_private() => 2,
            _ if address.is_link_local() => 4,
            _ => 3,
        },
        IpAddr::V6(_) => 5,
    }
}

impl App {
    /// Where the table listens.
    pub fn network(&self) -> &Network {
        &self.shared.network
    }

    /// Whether other machines are let in.
    pub fn is_shared(&self) -> bool {
        *self.shared.network.shared.borrow()
    }

    /// Every scheme, host and port at which the table is reached, best first and never none.
    pub fn origins(&self) -> Vec<String> {
        let network = self.network();
        let lan = if self.is_shared() { network.lan_addresses() } else { Vec::new() };
        let lan = lan.into_iter().map(|address| network.origin(address));
        let mut origins: Vec<_> = network.public_origin().into_iter().chain(lan).collect();
        if origins.is_empty() {
            origins.push(network.local_origin());
        }
        origins
    }

    /// Lets other machines in, or shuts them out.
    pub async fn share(&self, on: bool) -> Result<(), Denial> {
        let (reply, replied) = oneshot::channel();
        self.network().orders.send((on, reply)).await.map_err(|_| Denial::Fault)?;
        let result = replied.await.map_err(|_| Denial::Fault)?;
        self.announce();
        result.map_err(Denial::Barred)?;
        self.remember_sharing(self.remembers_sharing()).await
    }

    /// Whether sharing starts as it was left.
    pub fn remembers_sharing(&self) -> bool {
        self.snapshot().settings.remembers_sharing
    }

    /// Has sharing start as it was left, or else off.
    pub async fn remember_sharing(&self, remembers: bool) -> Result<(), Denial> {
        let starts_shared = remembers && self.is_shared();
        self.write(move |writer| {
            writer.news = true;
            Ok(writer.folder.change(|it| {
                (it.remembers_sharing, it.starts_shared) = (remembers, starts_shared);
            })?)
        })
        .await
    }
}
