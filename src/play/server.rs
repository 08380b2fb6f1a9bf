//! Starts the server's threads, and stops them.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

use super::features::{self, AllFeatures};
use super::http::{self, PublicUrl, Site};
use super::hub::{Context, Event, Hub, Inbox};
use super::jobs::Jobs;
use super::model::{Clock, Limits, SystemClock};
use super::players::Invitation;
use super::store::{Reader, Store, StoreError};
use super::{orders, system};

/// How to run the server.
#[derive(Clone, Debug)]
pub struct Config {
    /// Port 0 takes any free port.
    pub listen: SocketAddr,
    /// The folder of the database. It is made if it is missing.
    pub data_dir: PathBuf,
    /// Where a proxy shows the server.
    pub public_url: Option<PublicUrl>,
    /// How much it takes on.
    pub limits: Limits,
}

/// Why the server did not start.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// The address cannot be had.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// The database cannot be used.
    #[error("cannot use the data folder {}: {}", .0.display(), .1)]
    Data(PathBuf, String),
    /// The system gave no more threads.
    #[error("cannot start a thread: {0}")]
    Threads(io::Error),
}

/// A server that holds its port and its database, and is ready to run.
pub struct Server {
    runtime: Runtime,
    hub: Hub<AllFeatures>,
    stopper: Stopper,
    address: SocketAddr,
    invite_url: Option<String>,
}

/// Stops a running server, from any thread.
#[derive(Clone)]
pub struct Stopper(Inbox);

impl Stopper {
    /// Has the server save its clocks and return from [`Server::run`].
    pub fn stop(&self) {
        self.0.send(Event::Stop);
    }
}

impl Server {
    /// Takes the port and opens the database.
    ///
    /// # Errors
    /// When either is in use or cannot be had.
    pub fn start(Config { listen, data_dir, public_url, limits }: Config) -> Result<Self, StartError> {
        system::allow_open_files(limits.connections + 256);
        let runtime =
            Builder::new_multi_thread().worker_threads(2).thread_name("play-http").enable_all().build();
        let runtime = runtime.map_err(StartError::Threads)?;
        let cannot_listen = |error| StartError::Listen(listen, error);
        let listener = runtime.block_on(TcpListener::bind(listen)).map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;
        let invite_url =
            public_url.as_ref().map(PublicUrl::to_string).or_else(|| network_url(address, own_addresses));

        let cannot_store = |error: StoreError| StartError::Data(data_dir.clone(), error.to_string());
        let store = Store::open(&data_dir).map_err(cannot_store)?;
        let reader = Reader::open(&data_dir).map_err(cannot_store)?;
        let clock: Arc<dyn Clock> = Arc::new(SystemClock::start());
        let invitation = Invitation { url: invite_url.clone(), port: address.port() };
        let (hub, inbox) = start_hub(store, &data_dir, limits, invitation, Arc::clone(&clock))
            .map_err(StartError::Threads)?;
        let stopper = Stopper(inbox.clone());
        runtime.spawn(orders::watch(reader.clone(), inbox.clone()));
        let site = Site::new(inbox, reader, clock, limits, public_url);
        runtime.spawn(http::serve(listener, site, features::routes()));
        Ok(Self { runtime, hub, stopper, address, invite_url })
    }

    /// Where this machine reaches the server.
    pub fn local_address(&self) -> SocketAddr {
        match self.address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, self.address.port()).into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, self.address.port()).into(),
            _ => self.address,
        }
    }

    /// Where other machines reach it, if they can.
    pub fn invite_url(&self) -> Option<&str> {
        self.invite_url.as_deref()
    }

    /// The handle that ends [`Server::run`].
    pub fn stopper(&self) -> Stopper {
        self.stopper.clone()
    }

    /// Serves, on the calling thread, until it is stopped.
    pub fn run(mut self) {
        self.hub.run();
        // The reader goes first: only a writer that closes last folds the log into the database.
        drop(self.runtime);
    }
}

/// The hub with every feature, and the way to reach it.
pub(super) fn start_hub(
    store: Store,
    data_dir: &Path,
    limits: Limits,
    invitation: Invitation,
    clock: Arc<dyn Clock>,
) -> io::Result<(Hub<AllFeatures>, Inbox)> {
    let (inbox, events) = Inbox::new(Arc::clone(&clock));
    let results = inbox.clone();
    let jobs = Jobs::start(move |result| results.send(Event::Job(result)))?;
    let features = AllFeatures::new(&limits, invitation, data_dir);
    Ok((Hub::start(features, Context::new(store, jobs, limits, clock), events), inbox))
}

fn own_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces
        .iter()
        .filter(|it| it.is_oper_up() && !it.is_link_local())
        .map(if_addrs::Interface::ip)
        .collect()
}

/// The URL that a friend on the same network would open.
fn network_url(listen: SocketAddr, own_addresses: fn() -> Vec<IpAddr>) -> Option<String> {
    let candidates = if listen.ip().is_unspecified() { own_addresses() } else { vec![listen.ip()] };
    // Home networks are mostly 192.168 or 10; 172.16 is mostly containers.
    let unlikeliness = |ip: &IpAddr| match ip {
        IpAddr::V4(v4) if v4.octets()[..2] == [192, 168] => 0,
        IpAddr::V4(v4) if !v4.is_private() || v4.octets()[0] == 10 => 1,
        IpAddr::V4(_) => 2,
        IpAddr::V6(_) => 3,
    };
    let reachable =
        candidates.into_iter().filter(|ip| !ip.is_loopback() && (ip.is_ipv4() || listen.is_ipv6()));
    reachable.min_by_key(unlikeliness).map(|ip| format!("http://{}/", SocketAddr::new(ip, listen.port())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_invitation_names_the_address_that_a_neighbour_can_reach() {
        let own =
            || ["127.0.0.1", "2001:db8::1", "172.17.0.1", "192.168.1.7"].map(|ip| ip.parse().unwrap()).into();
        let url = |listen: &str| network_url(listen.parse().unwrap(), own);
        assert_eq!(url("127.0.0.1:80"), None);
        assert_eq!(url("0.0.0.0:8064").as_deref(), Some("http://192.168.1.7:8064/"));
        assert_eq!(url("[2001:db8::1]:81").as_deref(), Some("http://[2001:db8::1]:81/"));
    }
}
