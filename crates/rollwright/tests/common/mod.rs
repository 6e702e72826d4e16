//! Starts the real program on loopback, with a data folder of its own, and talks to it.

#![allow(dead_code, reason = "each test binary uses a part of this")]
#![allow(clippy::unwrap_used, reason = "a failure here is a failed test")]

pub mod wording;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::http::{HeaderMap, Request};

/// The program, to be given arguments.
pub fn program() -> Command {
    Command::new(env!("CARGO_BIN_EXE_rollwright"))
}

/// A running Rollwright. It is killed when this is dropped.
pub struct Server {
    child: Child,
    folder: Arc<TempDir>,
    /// The GM's link, for a browser.
    pub link: String,
    /// A client with the GM's key.
    pub gm: Client,
}

impl Server {
    /// Serves an empty campaign, with repeatable dice.
    pub fn start() -> Self {
        Self::with(&[])
    }

    /// Like [`start`](Self::start), with more arguments.
    pub fn with(arguments: &[&str]) -> Self {
        Self::launch(program(), Arc::new(TempDir::new().unwrap()), arguments)
    }

    /// Serves a data folder.
    pub fn on(folder: &Arc<TempDir>) -> Self {
        Self::launch(program(), Arc::clone(folder), &[])
    }

    /// Runs a command that becomes the program.
    pub fn launch(mut command: Command, folder: Arc<TempDir>, arguments: &[&str]) -> Self {
        command.args(["serve", "--port", "0", "--no-open", "--seed", "1", "--data"]);
        command.arg(folder.path()).args(arguments).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let link = line[line.find("http://").expect("the GM's link")..].trim().to_owned();
        let (origin, key) = link.split_once("/?key=").unwrap();
        Self { gm: Client::new(origin, key, "/gm"), child, folder, link }
    }

    /// Kills it with no warning, and gives its data folder.
    pub fn kill(self) -> Arc<TempDir> {
        Arc::clone(&self.folder)
    }

    /// Waits for it to end well, and gives its data folder.
    pub fn wait(mut self) -> Arc<TempDir> {
        assert!(self.child.wait().unwrap().success());
        self.kill()
    }

    /// Kills it, and serves its data folder again on a new port.
    pub fn restart(self) -> Self {
        Self::on(&self.kill())
    }

    /// The data folder.
    pub fn data(&self) -> &Path {
        self.folder.path()
    }

    /// The process's id.
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Makes a campaign, and opens it.
    pub fn found_campaign(&self, name: &str) {
        let form = [("content-type", "application/x-www-form-urlencoded")];
        self.gm.send("POST", "/gm/settings/campaigns", &form, &format!("name={name}")).ok();
    }

    /// Gives out a seat for these characters, or a spectator's for none.
    pub fn seat(&self, characters: &[&str]) -> Client {
        let seat = self.gm.post("/api/seats", &json!({ "characters": characters })).ok().json();
        Client::new(
            &self.gm.origin,
            seat["key"].as_str().unwrap(),
            &format!("/seat/{}", seat["id"]),
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Someone with a key. It follows no redirect and keeps no cookie.
#[derive(Clone)]
pub struct Client {
    agent: ureq::Agent,
    /// Such as `http://127.0.0.1:40123`.
    pub origin: String,
    /// Sent as a bearer key, unless it is empty.
    pub key: String,
    /// The path that its pages are under.
    pub base: String,
}

impl Client {
    /// A client for the server at `origin`.
    pub fn new(origin: &str, key: &str, base: &str) -> Self {
        let config = ureq::Agent::config_builder().proxy(None).max_redirects(0);
        let config =
            config.http_status_as_error(false).timeout_global(Some(Duration::from_secs(120)));
        let agent = config.build().into();
        Self { agent, origin: origin.into(), key: key.into(), base: base.into() }
    }

    /// The link that opens its seat in a browser.
    pub fn link(&self) -> String {
        format!("{}{}/?key={}", self.origin, self.base, self.key)
    }

    /// The address of a page below its base.
    pub fn url(&self, path: &str) -> String {
        format!("{}{}{path}", self.origin, self.base)
    }

    /// Sends any request.
    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Reply {
        self.try_send(method, path, headers, body).unwrap()
    }

    /// Like [`send`](Self::send), to a server that may be gone.
    pub fn try_send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &str,
    ) -> Result<Reply, ureq::Error> {
        let (head, mut body) = self.open(method, path, headers, body.as_bytes())?.into_parts();
        let text = body.with_config().read_to_string()?;
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, text })
    }

    /// Like [`send`](Self::send), where either body may be no text.
    pub fn exchange(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> (Reply, Vec<u8>) {
        let (head, mut body) = self.open(method, path, headers, body).unwrap().into_parts();
        let bytes = body.read_to_vec().unwrap();
        let text = String::from_utf8_lossy(&bytes).into();
        (Reply { status: head.status.as_u16(), headers: head.headers, text }, bytes)
    }

    /// Gets a path.
    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], "")
    }

    /// Gets a page below its base.
    pub fn page(&self, path: &str) -> Reply {
        self.get(&format!("{}{path}", self.base))
    }

    /// The words of a page's main part, with one space between them.
    #[track_caller]
    pub fn words(&self, path: &str) -> String {
        let page = self.page(path).ok().text;
        let main = page.split_once("<main").unwrap().1.split_once("</main>").unwrap().0;
        let texts = main.split('<').filter_map(|part| Some(part.split_once('>')?.1));
        texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    }

    /// Posts JSON.
    pub fn post(&self, path: &str, body: &Value) -> Reply {
        self.send("POST", path, &[("content-type", "application/json")], &body.to_string())
    }

    /// Posts a form to a path below its base.
    pub fn form(&self, path: &str, headers: &[(&str, &str)], fields: &[(&str, &str)]) -> Reply {
        let body =
            url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        let kind = [("content-type", "application/x-www-form-urlencoded")];
        self.send("POST", &format!("{}{path}", self.base), &[&kind, headers].concat(), &body)
    }

    /// The first control on a page whose command holds some text, as it is drawn now.
    #[track_caller]
    pub fn control(&self, path: &str, text: &str) -> Control {
        let page = self.page(path).ok().text;
        let values = page.split("name=\"control\" value=\"").skip(1);
        let mut values = values.map(|rest| rest.split('"').next().unwrap().replace("&quot;", "\""));
        let value = values.find(|value| value.contains(text));
        Control {
            client: self.clone(),
            value: value.unwrap_or_else(|| panic!("no {text} on {path}")),
        }
    }

    /// Sends a line, which may be refused.
    pub fn say(&self, line: &str) -> Reply {
        self.post("/api/command", &json!({ "line": line }))
    }

    /// Sends lines, each of which must go through.
    #[track_caller]
    pub fn play(&self, script: &str) {
        for line in script.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let reply = self.say(line);
            assert_eq!(reply.status, 200, "{line}: {}", reply.text);
        }
    }

    /// What it sees of the table.
    pub fn table(&self) -> Value {
        self.get("/api/table").ok().json()
    }

    /// What it sees of one combatant, or null.
    pub fn combatant(&self, name: &str) -> Value {
        let all = self.table()["combatants"].take();
        all.as_array().unwrap().iter().find(|it| it["name"] == name).cloned().unwrap_or_default()
    }

    /// Opens an event stream.
    pub fn follow(&self, path: &str) -> Events {
        let response = self.open("GET", path, &[], &[]).unwrap();
        assert_eq!(response.status(), 200, "{path}");
        Events(BufReader::new(response.into_body().into_reader()))
    }

    fn open(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<ureq::http::Response<ureq::Body>, ureq::Error> {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.origin));
        if !self.key.is_empty() {
            request = request.header("authorization", format!("Bearer {}", self.key));
        }
        let request =
            headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        if method == "POST" {
            self.agent.run(request.body(body)?)
        } else {
            self.agent.run(request.body(())?)
        }
    }
}

/// A button or a form on a page that may have grown old.
pub struct Control {
    client: Client,
    value: String,
}

impl Control {
    /// Sends it with some fields filled in.
    pub fn send(&self, fields: &[(&str, &str)]) -> Reply {
        self.client.form("/do", &[], &[&[("control", self.value.as_str())], fields].concat())
    }
}

/// A whole response.
#[derive(Debug)]
pub struct Reply {
    /// The status code.
    pub status: u16,
    /// The headers.
    pub headers: HeaderMap,
    /// The body.
    pub text: String,
}

impl Reply {
    /// Requires a 200.
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.status, 200, "{}", self.text);
        self
    }

    /// The body as JSON.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).expect(&self.text)
    }

    /// A header, or nothing.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}

/// Server-sent events, each as its name and its data. Pings are left out.
pub struct Events(BufReader<ureq::BodyReader<'static>>);

impl Iterator for Events {
    type Item = (String, String);

    fn next(&mut self) -> Option<Self::Item> {
        let (mut name, mut data) = (String::new(), Vec::new());
        for line in (&mut self.0).lines() {
            match line.ok()?.split_once(": ") {
                Some(("event", text)) => name = text.to_owned(),
                Some(("data", text)) => data.push(text.to_owned()),
                _ if name == "ping" => (name, data) = Default::default(),
                _ if !data.is_empty() => return Some((name, data.join("\n"))),
                _ => {}
            }
        }
        None
    }
}
