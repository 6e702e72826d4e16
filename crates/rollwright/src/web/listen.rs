//! The sockets: loopback always, and the local network while the table is shared.

use std::collections::HashMap;
use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::http::{Request, Uri};
use futures_util::FutureExt;
use futures_util::future::select_all;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, watch};

use super::guard::guard;
use crate::app::{App, Network, ShareOrder};

const HOME: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
/// Open connections from one other machine, from all of them, and from this one.
const FROM_ONE: usize = 64;
const FROM_OTHERS: usize = 400;
const FROM_HERE: usize = 400;
/// How long a connection may take to send a request's head.
const PATIENCE: Duration = Duration::from_secs(60);

/// Why the table could not listen.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ListenError {
    /// Another program has the port.
    #[error("port {0} is in use. Stop the program that has it, or pick another with --port")]
    InUse(u16),
    /// Anything else.
    #[error("cannot listen on {0}: {1}")]
    Other(SocketAddr, io::Error),
}

/// The table's sockets.
pub struct Server {
    listeners: Vec<TcpListener>,
    network: Network,
    shared: watch::Sender<bool>,
    orders: mpsc::Receiver<ShareOrder>,
    /// Each open connection holds a clone of its peer's token.
    peers: HashMap<IpAddr, Arc<()>>,
}

impl Server {
    /// Listens on loopback. Sharing will open `lan_address` too.
    pub async fn bind(
        port: u16,
        lan_address: IpAddr,
        public_url: Option<Uri>,
    ) -> Result<Self, ListenError> {
        let (listener, port) = listen(HOME, port).await?;
        let (shared, (switch, orders)) = (watch::Sender::new(false), mpsc::channel(1));
        let network =
            Network { port, lan_address, public_url, shared: shared.subscribe(), orders: switch };
        Ok(Self { listeners: vec![listener], network, shared, orders, peers: HashMap::new() })
    }

    /// Where it listens, and its switch.
    pub fn network(&self) -> Network {
        self.network.clone()
    }

    /// Lets other machines in, or shuts them out and ends their connections.
    pub async fn share(&mut self, on: bool) -> Result<(), ListenError> {
        let Network { port, lan_address, .. } = self.network;
        if on == *self.shared.borrow() {
            return Ok(());
        }
        // A socket on every interface takes the place of the one on loopback.
        self.listeners.truncate(usize::from(!lan_address.is_unspecified()));
        let opened = if on { Some(listen(lan_address, port).await) } else { None }.transpose();
        let opened = opened.map(|it| self.listeners.extend(it.map(|(listener, _)| listener)));
        self.shared.send_replace(on && opened.is_ok());
        if self.listeners.is_empty() {
            self.listeners.push(listen(HOME, port).await?.0);
        }
        opened
    }

    /// Serves the table for as long as it can listen.
    pub async fn run(mut self, app: &App) -> Result<(), ListenError> {
        let router = super::router(app);
        while !self.listeners.is_empty() {
            let arrivals = select_all(self.listeners.iter().map(|it| Box::pin(it.accept())));
            let next = tokio::select! {
                (arrival, ..) = arrivals => Ok(arrival),
                Some(order) = self.orders.recv() => Err(order),
            };
            match next {
                Ok(Ok((stream, peer))) => {
                    self.converse(stream, peer.ip(), app.clone(), router.clone())
                }
                // Out of file handles, most likely. Some will come free.
                Ok(Err(_)) => tokio::time::sleep(Duration::from_millis(50)).await,
                Err((on, reply)) => {
                    drop(reply.send(self.share(on).await.map_err(|it| it.to_string())))
                }
            }
        }
        Err(ListenError::InUse(self.network.port))
    }

    fn converse(&mut self, stream: TcpStream, peer: IpAddr, app: App, router: Router) {
        let (Ok(local), Some(token)) = (stream.local_addr(), self.room_for(peer)) else { return };
        // Without this, a small event can wait 40 ms for the one before it to be acknowledged.
        let _ = stream.set_nodelay(true);
        let service = service_fn(move |request: Request<_>| {
            let answer = guard(app.clone(), local.ip(), request.map(Body::new), router.clone());
            answer.map(Ok::<_, Infallible>)
        });
        let mut shared = self.shared.subscribe();
        tokio::spawn(async move {
            let _token = token;
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(128 << 10);
            tokio::select! {
                _ = http.serve_connection(TokioIo::new(stream), service) => {}
                _ = shared.wait_for(|shared| !shared), if local.ip() != HOME => {}
            }
        });
    }

    fn room_for(&mut self, peer: IpAddr) -> Option<Arc<()>> {
        let open = |token: &Arc<()>| Arc::strong_count(token) - 1;
        self.peers.retain(|_, token| open(token) > 0);
        let others = self.peers.iter().filter(|(peer, _)| !peer.is_loopback());
        let others: usize = others.map(|(_, token)| open(token)).sum();
        let token = self.peers.entry(peer).or_default();
        let has_room = if peer.is_loopback() {
            open(token) < FROM_HERE
        } else {
            open(token) < FROM_ONE && others < FROM_OTHERS
        };
        has_room.then(|| Arc::clone(token))
    }
}

async fn listen(address: IpAddr, port: u16) -> Result<(TcpListener, u16), ListenError> {
    let address = SocketAddr::new(address, port);
    let bound = TcpListener::bind(address).await.and_then(|it| Ok((it.local_addr()?.port(), it)));
    match bound {
        Ok((port, listener)) => Ok((listener, port)),
        Err(error) if error.kind() == io::ErrorKind::AddrInUse => Err(ListenError::InUse(port)),
        Err(error) => Err(ListenError::Other(address, error)),
    }
}
