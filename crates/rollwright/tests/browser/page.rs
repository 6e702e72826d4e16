//! A browser window that is driven as a person would, and counts that person's actions.

use std::cell::Cell;
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use fantoccini::elements::Element;
use fantoccini::key::Key;
use fantoccini::{Client, ClientBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

/// How long a page gets to show something. Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(40);

/// Finds the first visible match of a selector whose text holds some words, an exact text first.
/// It is kept as `found`, since an update would take a mark off the element.
const FIND: &str = "
    const [selector, text] = arguments;
    const words = (it) => (it.innerText ?? it.textContent).replace(/\\s+/g, ' ').trim();
    const fits = [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility() && words(it).includes(text));
    window.found = fits.find((it) => words(it) === text) ?? fits[0];
    return found ? words(found) : null;";

/// Runs before a page's own script. The clock that taps are timed by moves only when the hand does:
/// by `gap` milliseconds for each tap or key or, with no gap, by more than anyone needs to look. So
/// a double tap is as quick on a busy machine as on an idle one.
const HAND: &str = "
    window.hand = { now: 0, gap: null, clicks: 0, streams: 0, heard: 0, gate: null, lost: 0 };
    performance.now = () => hand.now;
    // An update may come between a press and its click, and an unhurried hand has seen that too.
    const get = function () { return hand.now + (this.type === 'click' && !hand.gap ? 2000 : 0); };
    Object.defineProperty(Event.prototype, 'timeStamp', { get });
    const first = (name, listener) => addEventListener(name, listener, true);
    for (const name of ['pointerdown', 'keydown']) first(name, () => (hand.now += hand.gap ?? 2000));
    first('pointerdown', ({ clientX: x, clientY: y }) => (hand.at = { x, y }));
    first('click', () => (hand.clicks += 1));

    // A message stays until the next one, however long the machine takes to look at it.
    const later = setTimeout;
    window.setTimeout = (...how) => (new Error().stack.includes('/toast.js') ? 0 : later(...how));

    window.EventSource = class extends EventSource {
        number = ++hand.streams;
        constructor(...how) {
            super(...how);
            this.addEventListener('page', () => (hand.heard = this.number));
        }
    };
    const send = fetch;
    window.fetch = async (url, how) => {
        if (how?.method !== 'POST') return send(url, how);
        await hand.gate?.promise;
        const response = await send(url, how);
        if (hand.lost === 0) return response;
        hand.lost -= 1;
        throw new TypeError('Failed to fetch');
    };";

pub struct Page {
    runtime: Runtime,
    client: Client,
    driver: Child,
    actions: Cell<usize>,
    is_touch: bool,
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
        let is_touch = screen["touch"] == true;
        let options = json!({ "args": args, "mobileEmulation": { "deviceMetrics": screen } });
        // An audit is one script, and a long one on a busy machine.
        let wanted = json!({ "goog:chromeOptions": options, "timeouts": { "script": 300_000 } });
        let page = Self::connect(driver, port.unwrap().parse().unwrap(), &wanted, is_touch);
        page.start(link);
        page
    }

    /// A window as narrow as a phone, in any browser. Chromium's own protocol is not to be used on it.
    pub fn narrow(driver: Child, port: u16, wanted: &Value, link: &str) -> Self {
        let page = Self::connect(driver, port, wanted, false);
        page.runtime.block_on(page.client.set_window_size(450, 900)).unwrap();
        page.go(link);
        page.run(&format!("const start = performance.now(); {HAND} hand.now = start"), Vec::new());
        page
    }

    fn connect(driver: Child, port: u16, wanted: &Value, is_touch: bool) -> Self {
        let start = Instant::now();
        while TcpStream::connect(("127.0.0.1", port)).is_err() && start.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(30));
        }
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(wanted.as_object().unwrap().clone());
        let client = runtime.block_on(builder.connect(&format!("http://127.0.0.1:{port}")));
        Self { client: client.unwrap(), runtime, driver, actions: Cell::new(0), is_touch }
    }

    fn start(&self, url: &str) {
        self.devtools(
            "Page.addScriptToEvaluateOnNewDocument",
            json!({ "source": format!("{{{HAND}}}") }),
        );
        self.go(url);
    }

    /// Gives the window another size, and the browser a font size in percent.
    pub fn resize(&self, width: u32, height: u32, text: u32) {
        let screen =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.devtools("Emulation.setDeviceMetricsOverride", screen);
        self.devtools("Page.setFontSizes", json!({ "fontSizes": { "standard": 16 * text / 100 } }));
        let has_both = format!(
            "matchMedia('(width: {width}px) and (height: {}em)').matches",
            f64::from(height * 100) / f64::from(16 * text)
        );
        self.wait("the new size", || (self.ask(&has_both) == true).then_some(()));
    }

    /// Loads the page again.
    pub fn reload(&self) {
        self.runtime.block_on(self.client.refresh()).unwrap();
    }

    /// Loads an address, which is no action.
    pub fn go(&self, url: &str) {
        self.runtime.block_on(self.client.goto(url)).unwrap();
    }

    /// Opens an address in a new tab of the same browser, and stays there.
    pub fn new_tab(&self, url: &str) {
        let tab = self.runtime.block_on(self.client.new_window(true)).unwrap();
        self.runtime.block_on(self.client.switch_to_window(tab.handle)).unwrap();
        self.start(url);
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

    /// Has each tap or key in `acts` come this many milliseconds after the last thing that happened.
    pub fn hurried(&self, gap: u32, acts: impl FnOnce()) {
        self.ask(&format!("hand.gap = {gap}"));
        acts();
        self.ask("hand.gap = null");
    }

    /// Lets some milliseconds go by on the clock that taps are timed by.
    pub fn pause(&self, time: u32) {
        self.ask(&format!("hand.now += {time}"));
    }

    /// Taps the same spot again after `gap` milliseconds, whatever is there or under way.
    #[track_caller]
    pub fn tap_again(&self, gap: u32) {
        let (at, clicks) = (self.ask("hand.at"), self.ask("hand.clicks"));
        self.hurried(gap, || {
            if self.is_touch {
                for (kind, points) in [("touchStart", json!([at])), ("touchEnd", json!([]))] {
                    let touch = json!({ "type": kind, "touchPoints": points });
                    self.devtools("Input.dispatchTouchEvent", touch);
                }
            } else {
                for kind in ["mousePressed", "mouseReleased"] {
                    let mouse = json!({ "type": kind, "x": at["x"], "y": at["y"], "button": "left", "clickCount": 1 });
                    self.devtools("Input.dispatchMouseEvent", mouse);
                }
            }
            self.wait("the tap", || (self.ask("hand.clicks") != clicks).then_some(()));
        });
    }

    /// Ends a double tap on a control that the first tap brought up. The control is put under the
    /// finger, as it would be on some size of screen.
    #[track_caller]
    pub fn slip_onto(&self, selector: &str, text: &str) {
        self.stand_still();
        self.sees(selector, text);
        let is_under = self.ask(
            "((it, { x, y }) => {
                it.style.cssText = `position: fixed; z-index: 99; left: ${x - 15}px; top: ${y - 10}px; margin: 0`;
                return it.contains(document.elementFromPoint(x, y));
            })(found, hand.at)",
        );
        assert_eq!(is_under, true, "{selector} with {text:?} is not under the finger");
        self.tap_again(250);
        self.ask("window.found?.removeAttribute('style')");
        self.settle();
    }

    /// Keeps what the page posts during `acts` from arriving until they are over. Its stream goes on.
    #[track_caller]
    pub fn with_slow_posts(&self, acts: impl FnOnce()) {
        self.settle();
        self.ask("void (hand.gate = Promise.withResolvers())");
        acts();
        self.ask("hand.gate.resolve()");
        self.settle();
    }

    /// Has the next post arrive, and its answer get lost.
    pub fn lose_an_answer(&self) {
        self.ask("hand.lost = 1");
    }

    /// What a field holds.
    #[track_caller]
    pub fn value(&self, selector: &str) -> String {
        self.settle();
        self.sees(selector, "");
        self.ask(&format!("document.querySelector({}).value", json!(selector)))
            .as_str()
            .unwrap()
            .to_owned()
    }

    /// One action: drags what fits one selector onto what fits another, with the mouse.
    #[track_caller]
    pub fn drag(&self, from: (&str, &str), to: (&str, &str)) {
        self.stand_still();
        self.actions.set(self.actions.get() + 1);
        let [from, to] = [from, to].map(|(selector, text)| {
            self.sees(selector, text);
            self.ask(
                "(({ x, y, width, height }) => [x + width / 2, y + height / 2])
                (found.getBoundingClientRect())",
            )
        });
        for (kind, at) in [("mousePressed", &from), ("mouseMoved", &to), ("mouseReleased", &to)] {
            let mouse =
                json!({ "type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1 });
            self.devtools("Input.dispatchMouseEvent", mouse);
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

    /// Also waits for the page that a new stream sends at once, which undoes what a test has moved.
    #[track_caller]
    fn stand_still(&self) {
        self.settle();
        let has_heard = || self.ask("hand.heard > 0 && hand.heard === hand.streams") == true;
        self.wait("the stream's first page", || has_heard().then_some(()));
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
            self.devtools("Emulation.setEmulatedMedia", features);
            assert_eq!(self.ask(faults), json!([]), "in the {scheme} scheme");
        }
        self.audit_width();
    }

    /// Requires that nothing runs off the side.
    #[track_caller]
    pub fn audit_width(&self) {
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
            let found = self.ask("(window.found?.scrollIntoView({ block: 'center' }), window.found?.isConnected && found)");
            let id = found.as_object()?.values().next()?.as_str()?.to_owned();
            let element = Element::from_element_id(self.client.clone(), id.into());
            self.runtime.block_on(act(element)).ok()
        });
    }

    fn devtools(&self, command: &'static str, parameters: Value) {
        self.runtime.block_on(self.client.issue_cmd(DevTools(command, parameters))).unwrap();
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
