//! A browser window that is driven as a person would, and counts that person's actions.

use std::cell::Cell;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use fantoccini::elements::Element;
use fantoccini::key::Key;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

/// How long a page gets to show something. Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(40);

/// Marks the first visible match of a selector whose text holds some words, an exact text first.
const FIND: &str = "
    const [selector, text] = arguments;
    document.querySelector('[data-found]')?.removeAttribute('data-found');
    const words = (it) => (it.innerText ?? it.textContent).replace(/\\s+/g, ' ').trim();
    const fits = [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility() && words(it).includes(text));
    const found = fits.find((it) => words(it) === text) ?? fits[0];
    found?.setAttribute('data-found', '');
    return found ? words(found) : null;";

pub struct Page {
    runtime: Runtime,
    client: Client,
    driver: Child,
    actions: Cell<usize>,
}

impl Page {
    /// A window of 1366×768.
    pub fn laptop(link: &str) -> Self {
        Self::open(
            link,
            json!({ "width": 1366, "height": 768, "pixelRatio": 1, "mobile": false, "touch": false }),
        )
    }

    /// A touch screen of 390×844.
    pub fn phone(link: &str) -> Self {
        Self::open(
            link,
            json!({ "width": 390, "height": 844, "pixelRatio": 1, "mobile": true, "touch": true }),
        )
    }

    fn open(link: &str, screen: Value) -> Self {
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = driver.expect("chromedriver is on the PATH");
        let mut said = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port = said
            .find_map(|line| Some(line.split_once("successfully on port ")?.1.replace('.', "")));
        let mut args = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--disable-dev-shm-usage",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ];
        // Chromium's sandbox refuses to start for root.
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0") {
            args.push("--no-sandbox");
        }
        let options = json!({ "args": args, "mobileEmulation": { "deviceMetrics": screen } });
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities([("goog:chromeOptions".to_owned(), options)].into_iter().collect());
        let client =
            runtime.block_on(builder.connect(&format!("http://127.0.0.1:{}", port.unwrap())));
        let page = Self { client: client.unwrap(), runtime, driver, actions: Cell::new(0) };
        page.go(link);
        page
    }

    /// Loads an address, which is no action.
    pub fn go(&self, url: &str) {
        self.runtime.block_on(self.client.goto(url)).unwrap();
    }

    /// Opens an address in a new tab of the same browser, and stays there.
    pub fn new_tab(&self, url: &str) {
        let tab = self.runtime.block_on(self.client.new_window(true)).unwrap();
        self.runtime.block_on(self.client.switch_to_window(tab.handle)).unwrap();
        self.go(url);
    }

    /// Turns to a tab, counting from 0.
    pub fn turn_to(&self, tab: usize) {
        let tab = self.runtime.block_on(self.client.windows()).unwrap().remove(tab);
        self.runtime.block_on(self.client.switch_to_window(tab)).unwrap();
    }

    /// One action: clicks what fits a selector and holds some text.
    #[track_caller]
    pub fn click(&self, selector: &str, text: &str) {
        self.act(selector, text, async |element| element.click().await);
    }

    /// One action: types into a field, and presses Enter.
    #[track_caller]
    pub fn enter(&self, selector: &str, text: &str) {
        self.fill(selector, &format!("{text}{}", Key::Enter));
    }

    /// One action: types into a field, after what it holds.
    #[track_caller]
    pub fn fill(&self, selector: &str, text: &str) {
        self.act(selector, "", async |element| element.send_keys(text).await);
    }

    /// One action: picks the option with this label.
    #[track_caller]
    pub fn pick(&self, selector: &str, label: &str) {
        self.act(selector, "", async |element| element.select_by_label(label).await);
    }

    /// One action: presses keys, wherever the focus is.
    pub fn press(&self, keys: &str) {
        self.settle();
        self.actions.set(self.actions.get() + 1);
        for key in keys.chars() {
            let focused = self.runtime.block_on(self.client.active_element()).unwrap();
            self.runtime.block_on(focused.send_keys(&key.to_string())).unwrap();
        }
    }

    /// Accepts a confirmation.
    pub fn confirm(&self) {
        self.runtime.block_on(self.client.accept_alert()).unwrap();
    }

    /// How many actions there have been since this was last asked.
    pub fn actions(&self) -> usize {
        self.actions.take()
    }

    /// Waits for something visible that fits a selector and holds some text, and gives its text.
    #[track_caller]
    pub fn sees(&self, selector: &str, text: &str) -> String {
        self.wait(&format!("{selector} with {text:?}"), || self.find(selector, text))
    }

    /// Waits until nothing visible fits a selector and holds some text.
    #[track_caller]
    pub fn lacks(&self, selector: &str, text: &str) {
        self.wait(&format!("no {selector} with {text:?}"), || {
            self.find(selector, text).is_none().then_some(())
        });
    }

    /// The text of what fits now, with no waiting for it.
    pub fn find(&self, selector: &str, text: &str) -> Option<String> {
        self.run(FIND, vec![selector.into(), text.into()]).as_str().map(str::to_owned)
    }

    /// The value of a JavaScript expression.
    pub fn ask(&self, expression: &str) -> Value {
        self.run(&format!("return {expression}"), Vec::new())
    }

    /// Waits for the forms and links that are under way.
    #[track_caller]
    pub fn settle(&self) {
        let is_idle = || self.ask("!document.querySelector('[aria-busy=true]')") == true;
        self.wait("an idle page", || is_idle().then_some(()));
    }

    /// Requires that axe-core finds nothing in light or dark, and that nothing runs off the side.
    #[track_caller]
    pub fn audit(&self) {
        self.settle();
        let axe = concat!(env!("CARGO_MANIFEST_DIR"), "/../../node_modules/axe-core/axe.min.js");
        self.run(&std::fs::read_to_string(axe).expect("`npm ci` has been run"), Vec::new());
        let faults = "axe.run().then(({ violations }) => violations.flatMap((it) =>
            it.nodes.slice(0, 3).map((node) => `${it.id}: ${node.html.slice(0, 200)} ${node.failureSummary}`)))";
        for scheme in ["dark", "light"] {
            let features =
                json!({ "features": [{ "name": "prefers-color-scheme", "value": scheme }] });
            self.runtime
                .block_on(self.client.issue_cmd(DevTools("Emulation.setEmulatedMedia", features)))
                .unwrap();
            assert_eq!(self.ask(faults), json!([]), "in the {scheme} scheme");
        }
        let overflow =
            self.ask("document.documentElement.scrollWidth - document.documentElement.clientWidth");
        assert!(overflow.as_i64() <= Some(0), "the page is {overflow} px too wide");
    }

    /// Requires that every visible control is at least 44 px each way, but for links in a text.
    #[track_caller]
    pub fn audit_touch(&self) {
        let small = "[...document.querySelectorAll('button, .button, select, summary, nav a, input:not([type=hidden])')]
            .filter((it) => it.checkVisibility() && !it.matches('.unseen'))
            .filter((it) => { const box = (it.closest('label') ?? it).getBoundingClientRect(); return Math.min(box.width, box.height) < 43.5; })
            .map((it) => it.outerHTML.slice(0, 120))";
        assert_eq!(self.ask(small), json!([]));
    }

    /// A picture of the window, as PNG.
    pub fn screenshot(&self) -> Vec<u8> {
        self.settle();
        self.runtime.block_on(self.client.screenshot()).unwrap()
    }

    #[track_caller]
    fn act<E>(&self, selector: &str, text: &str, act: impl AsyncFn(Element) -> Result<(), E>) {
        self.settle();
        self.actions.set(self.actions.get() + 1);
        // An update can replace the element between finding it and acting on it.
        self.wait(&format!("a usable {selector} with {text:?}"), || {
            self.find(selector, text)?;
            self.ask("document.querySelector('[data-found]')?.scrollIntoView({ block: 'center' })");
            let element =
                self.runtime.block_on(self.client.find(Locator::Css("[data-found]"))).ok()?;
            self.runtime.block_on(act(element)).ok()
        });
    }

    fn run(&self, script: &str, arguments: Vec<Value>) -> Value {
        self.runtime.block_on(self.client.execute(script, arguments)).unwrap()
    }

    #[track_caller]
    fn wait<T>(&self, what: &str, look: impl Fn() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = look() {
                return found;
            }
            let shown = || self.ask("document.body.innerText.replace(/\\s+/g, ' ').slice(0, 2500)");
            assert!(start.elapsed() < PATIENCE, "never saw {what} in {}", shown());
            std::thread::sleep(Duration::from_millis(30));
        }
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        let _ = self.runtime.block_on(self.client.clone().close());
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}

/// A command of Chromium's own protocol, with its parameters.
#[derive(Debug)]
struct DevTools(&'static str, Value);

impl fantoccini::wd::WebDriverCompatibleCommand for DevTools {
    fn endpoint(
        &self,
        base: &url::Url,
        session: Option<&str>,
    ) -> Result<url::Url, url::ParseError> {
        base.join(&format!("session/{}/goog/cdp/execute", session.unwrap()))
    }

    fn method_and_body(&self, _: &url::Url) -> (axum::http::Method, Option<String>) {
        (axum::http::Method::POST, Some(json!({ "cmd": self.0, "params": self.1 }).to_string()))
    }
}
