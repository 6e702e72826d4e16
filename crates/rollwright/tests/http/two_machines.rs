//! A laptop and a phone on one network: two network namespaces, with a virtual cable between them.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Output, Stdio};
use std::sync::Arc;

use regex::Regex;
use rqrr::{Grid, SimpleGrid};
use tempfile::TempDir;

use crate::common::{Server, program};

/// A machine that is on no network. It is gone when this is dropped.
struct Machine(Child);

impl Machine {
    /// `unshare` is a call of that program, which gets the rest of its arguments here.
    fn made_by(unshare: &mut Command) -> Option<Self> {
        let hold = "ip link set lo up && curl --version && exec cat";
        unshare.args(["--net", "sh", "-c", hold]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut holder = unshare.spawn().ok()?;
        let is_up = BufReader::new(holder.stdout.as_mut()?).lines().next().is_some();
        is_up.then_some(Self(holder))
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--user", "--net", "--preserve-credentials", "--target"]);
        command.arg(self.0.id().to_string()).arg(program);
        command
    }

    fn ip(&self, words: &str) -> bool {
        self.command("ip").args(words.split(' ')).status().unwrap().success()
    }

    fn curl(&self, arguments: &[&str]) -> Output {
        let mut curl = self.command("curl");
        curl.args(["--silent", "--fail", "--location", "--noproxy", "*", "--cookie", ""]);
        curl.args(arguments).output().unwrap()
    }

    #[track_caller]
    fn fetch(&self, arguments: &[&str]) -> String {
        let output = self.curl(arguments);
        assert!(output.status.success(), "{arguments:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn laptop_and_phone() -> Option<(Machine, Machine)> {
    let laptop = Machine::made_by(Command::new("unshare").arg("--map-root-user"))?;
    let phone = Machine::made_by(&mut laptop.command("unshare"))?;
    let cable = format!("link add wifi type veth peer name wifi netns {}", phone.0.id());
    let is_joined = laptop.ip(&cable)
        && [(&laptop, 2), (&phone, 7)].iter().all(|(machine, host)| {
            machine.ip(&format!("address add 192.168.50.{host}/24 dev wifi"))
                && machine.ip("link set wifi up")
        });
    is_joined.then_some((laptop, phone))
}

/// What a camera reads from the first QR code on a page.
fn scan(page: &str) -> String {
    let code = page.split_once("class=\"qr\"").unwrap().1.split_once("</svg>").unwrap().0;
    let dark: Vec<(usize, usize)> = (Regex::new(r"M(\d+) (\d+)").unwrap().captures_iter(code))
        .map(|it| (it[1].parse().unwrap(), it[2].parse().unwrap()))
        .collect();
    let (margin, last) = (dark[0].0, dark.iter().map(|it| it.0).max().unwrap());
    let is_dark = |x, y| dark.contains(&(x + margin, y + margin));
    Grid::new(SimpleGrid::from_func(last + 1 - margin, is_dark)).decode().unwrap().1
}

#[test]
fn a_phone_joins_by_its_code_only_while_sharing_is_on() {
    let Some((laptop, phone)) = laptop_and_phone() else {
        return eprintln!("skipped: it needs `ip`, `curl`, and leave to make network namespaces");
    };
    let folder = Arc::new(TempDir::new().unwrap());
    let server = Server::launch(laptop.command(program().get_program()), folder, &[]);
    let bearer = format!("authorization: Bearer {}", server.gm.key);
    let gm = |path: &str, body: &[&str]| {
        let url = format!("{}{path}", server.gm.origin);
        laptop.fetch(&[&["--header", &bearer, &url], body].concat())
    };
    gm("/api/command", &["--data", r#"{"line": "example"}"#]);
    gm("/api/seats", &["--data", r#"{"character": "Rook"}"#]);
    let origin = server.gm.origin.replace("127.0.0.1", "192.168.50.2");
    // The code of curl for a connection that is refused.
    let is_refused = || phone.curl(&[&origin]).status.code() == Some(7);
    assert!(is_refused());

    gm("/gm/players/sharing", &["--data", "on=true"]);
    let link = scan(&gm("/gm/players", &[]));
    assert!(link.starts_with(&origin), "{link}");
    assert!(phone.fetch(&[&link]).contains("Longsword"));
    let seat = format!("authorization: Bearer {}", link.split_once("key=").unwrap().1);
    let roll = r#"{"line": "check Rook athletics d20=11"}"#;
    phone.fetch(&["--header", &seat, &format!("{origin}/api/command"), "--data", roll]);
    assert!(gm("/api/export/log", &[]).contains("d20 11"));
    assert!(!phone.curl(&["--header", &seat, &format!("{origin}/api/seats")]).status.success());

    gm("/gm/players/sharing", &["--data", "on=false"]);
    assert!(is_refused());
}
