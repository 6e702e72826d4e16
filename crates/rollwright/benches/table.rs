//! How quickly the real program answers, over loopback, with every command written to disk.
//!
//! If `BESIDE` is the path of another build, the two are also timed in turns.

#![allow(clippy::unwrap_used, reason = "a failure here is a failed run")]

#[path = "../tests/common/mod.rs"]
mod common;

use std::ffi::OsStr;
use std::process::Command;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use common::{Client, Server, program};
use rollwright_library::{builtin, export};
use rollwright_rules::content::{Creature, Library};
use tempfile::TempDir;

const RUNS: usize = 1_000;
const STARTS: usize = 21;
/// With the example's party, 12 combatants in a fight. The wall outlasts the run.
const FIGHT: &str = "example\nencounter the-toll-bridge\ncreature Wall hp=1000000\nfight start";
const ATTACK: &str = "attack Rook Wall longsword free";

fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    println!("{:52}{:>10}{:>10}", "milliseconds", "median", "99th");
    report("a bare SQLite commit", bare_commits());

    let example = start();
    example.gm.play(FIGHT);
    measure("12 combatants", &example, RUNS);

    let crowd = start();
    crowd.gm.play(&format!("add goblin count=94\nadd orc count=94\n{FIGHT}"));
    measure("200 combatants", &crowd, RUNS / 5);
    drop(crowd);

    let large = large_campaign();
    measure("large campaign", &large, RUNS);
    // In turns, so that a slow moment of the machine falls on both alike.
    let both = (0..RUNS).map(|_| [&example, &large].map(|it| timed(|| it.gm.play(ATTACK))).into());
    let (small_times, large_times) = both.unzip();
    report("a command, no viewers: example", small_times);
    report("a command, no viewers: large campaign", large_times);
    report("start to first page: example", starts(example.kill()));
    report("start to first page: large campaign", starts(large.kill()));
    if let Some(other) = std::env::var_os("BESIDE") {
        beside(&[program().get_program(), &other]);
    }
}

fn beside(programs: &[&OsStr; 2]) {
    let launch = |at: usize, folder| Server::launch(Command::new(programs[at]), folder, &[]);
    let compare = |what: &str, (own, other)| {
        let own = report(&format!("in turns, {what}: this build"), own);
        let other = report(&format!("in turns, {what}: the other"), other);
        println!("in turns, {what}: {:.3} times as long", own / other);
    };
    let both = [0, 1].map(|at| launch(at, folder()));
    both.iter().for_each(|it| it.gm.play(FIGHT));
    let commands = (0..RUNS).map(|_| both.each_ref().map(|it| timed(|| it.gm.play(ATTACK))).into());
    compare("a command", commands.unzip());
    let folders = both.map(Server::kill);
    let start = |at: usize| first_page(|| launch(at, Arc::clone(&folders[at])));
    compare("a start", (0..STARTS).map(|_| (start(0), start(1))).unzip());
}

/// The build folder is on a real disk, where the system's temporary folder may not be.
fn folder() -> Arc<TempDir> {
    Arc::new(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
}

fn start() -> Server {
    Server::launch(program(), folder(), &[])
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// Gives the median.
fn report(what: &str, mut times: Vec<Duration>) -> f64 {
    times.sort();
    let at = |percent: usize| times[times.len() * percent / 100].as_secs_f64() * 1e3;
    println!("{what:52}{:10.2}{:10.2}", at(50), at(99));
    at(50)
}

fn bare_commits() -> Vec<Duration> {
    let folder = folder();
    let db = rusqlite::Connection::open(folder.path().join("bare.sqlite")).unwrap();
    let setup = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
                 CREATE TABLE t (x)";
    db.execute_batch(setup).unwrap();
    (0..RUNS).map(|_| timed(|| db.execute_batch("INSERT INTO t VALUES (1)").unwrap())).collect()
}

fn measure(what: &str, server: &Server, runs: usize) {
    report(&format!("{what}: command to 8 pages"), arrivals(server, "/live?page=%2F", runs));
    report(&format!("{what}: command to 8 JSON streams"), arrivals(server, "/api/events", runs));
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.pid()));
    let peak =
        |it: String| it.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse::<f64>().ok();
    if let Some(kibibytes) = status.ok().and_then(peak) {
        println!("{what}: peak resident memory {:.1} MB", kibibytes * 1024.0 / 1e6);
    }
}

/// From sending a command until the last of 8 viewers has read all that it changed: the GM, four
/// players and three spectators.
fn arrivals(server: &Server, stream: &str, runs: usize) -> Vec<Duration> {
    let seats = [&["Rook"][..], &["Vex"], &["Mira"], &["Wren"], &[], &[], &[]];
    let seats: Vec<Client> = seats.iter().map(|characters| server.seat(characters)).collect();
    let viewers = seats.iter().chain([&server.gm]).enumerate().map(|(place, seat)| {
        // A roll that repeats the last one changes nothing on the TV, but does on its log's page.
        let stream = stream.replace("%2F", if (4..7).contains(&place) { "%2Flog" } else { "%2F" });
        let (mut events, (arrive, arrived)) =
            (seat.follow(&format!("{}{stream}", seat.base)), mpsc::channel());
        std::thread::spawn(move || events.try_for_each(|_| arrive.send(Instant::now())));
        arrived
    });
    let viewers: Vec<_> = viewers.collect();
    // Past the first view, and the news of who has connected.
    for viewer in &viewers {
        while viewer.recv_timeout(Duration::from_millis(300)).is_ok() {}
    }
    let once = |_| {
        let start = Instant::now();
        server.gm.play(ATTACK);
        let last = viewers.iter().map(|it| it.recv_timeout(Duration::from_secs(10)).unwrap()).max();
        last.unwrap().checked_duration_since(start).unwrap()
    };
    let times = (0..runs).map(once).collect();
    // The GM's stream cannot be revoked: it ends when its reader finds nobody listening.
    drop(viewers);
    for seat in seats {
        server.gm.send("DELETE", &seat.base.replace("/seat", "/api/seats"), &[], "");
    }
    server.gm.play(ATTACK);
    times
}

/// 3,000 stored creatures, which are copies of the built-in ones, and 100,000 log lines.
fn large_campaign() -> Server {
    let (server, mut library) = (start(), Library::default());
    let originals: Vec<_> = builtin().shelves().all::<Creature>().collect();
    for (number, original) in originals.iter().cycle().take(3_000).enumerate() {
        let mut copy = Creature::clone(original);
        (copy.name, copy.aliases) = (format!("{} No. {number}", copy.name).into(), Vec::new());
        library.insert(copy.into());
    }
    server.gm.send("POST", "/api/import", &[], &export::library(&library)).ok();
    server.gm.play(FIGHT);
    let mut lines = 0;
    while lines < 100_000 {
        lines +=
            server.gm.say("check party perception").ok().json()["log"].as_array().unwrap().len();
    }
    server.restart()
}

/// The command afterwards gives the next start something to back up.
fn first_page(launch: impl FnOnce() -> Server) -> Duration {
    let start = Instant::now();
    let server = launch();
    server.gm.page("/").ok();
    let took = start.elapsed();
    server.gm.play(ATTACK);
    took
}

fn starts(folder: Arc<TempDir>) -> Vec<Duration> {
    (0..STARTS).map(|_| first_page(|| Server::on(&folder))).collect()
}
