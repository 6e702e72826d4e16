//! Wi-Fi that a test can take away.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

/// A relay to the server that can go silent, with no word to either end.
pub struct Wifi {
    pub link: String,
    /// Counts each loss and each return, so it is odd while the Wi-Fi is down.
    changes: Arc<AtomicUsize>,
}

impl Wifi {
    pub fn to(link: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = link.split('/').nth(2).unwrap().to_owned();
        let link = link.replace(&address, &listener.local_addr().unwrap().to_string());
        let wifi = Self { link, changes: Arc::default() };
        let changes = Arc::clone(&wifi.changes);
        std::thread::spawn(move || {
            for near in listener.incoming().flatten().filter(|_| changes.load(SeqCst) % 2 == 0) {
                let Ok(far) = TcpStream::connect(&address) else { return };
                relay(near.try_clone().unwrap(), far.try_clone().unwrap(), &changes, true);
                relay(far, near, &changes, false);
            }
        });
        wifi
    }

    pub fn toggle(&self) {
        self.changes.fetch_add(1, SeqCst);
    }
}

/// A connection from before a loss carries nothing more. The browser finds out only if it sends.
fn relay(mut from: TcpStream, mut to: TcpStream, changes: &Arc<AtomicUsize>, is_browser: bool) {
    let (made, changes) = (changes.load(SeqCst), Arc::clone(changes));
    std::thread::spawn(move || {
        let mut bytes = [0; 1 << 14];
        while let Ok(count @ 1..) = from.read(&mut bytes) {
            if changes.load(SeqCst) == made {
                let _ = to.write_all(&bytes[..count]);
            } else if is_browser {
                let _ = from.shutdown(Shutdown::Both);
            }
        }
        let _ = to.shutdown(Shutdown::Both);
    });
}
