//! The GM's browser fetches the official wording, from a stand-in on loopback.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::routing::get;
use serde_json::json;

use crate::common::Server;
use crate::common::wording::{GLOSSARY, MIRRORED, SPELLS_2024, pin_mirror};
use crate::page::Page;

struct Mirror {
    /// What it answers for the spells.
    spells: (StatusCode, &'static str),
    requests: usize,
}

#[test]
fn wording_is_fetched_when_asked_for_or_dropped_and_read_on_a_phone() {
    let mirror = Arc::new(Mutex::new(Mirror { spells: (StatusCode::NOT_FOUND, ""), requests: 0 }));
    let served = Arc::clone(&mirror);
    let serve = async move |Path(name): Path<String>| {
        let mut mirror = served.lock().unwrap();
        mirror.requests += 1;
        let (status, text) =
            if name == MIRRORED[0].0 { (StatusCode::OK, MIRRORED[0].1) } else { mirror.spells };
        (status, [("access-control-allow-origin", "*")], text)
    };
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let server = Server::start();
    pin_mirror(&server, listener.local_addr().unwrap().port());
    runtime.spawn(axum::serve(listener, Router::new().route("/{name}", get(serve))).into_future());

    let page = Page::laptop(&server.link);
    page.go(&server.gm.url("/settings"));
    page.sees("#wording-2014", "get it from 127.0.0.1");
    assert_eq!(mirror.lock().unwrap().requests, 0);
    page.click("#wording-2014 button", "Fetch");
    page.sees("#wording .error", "answered 404 for 5e-SRD-Spells.json");
    mirror.lock().unwrap().spells = (StatusCode::OK, "[]");
    page.click("#wording-2014 button", "Fetch");
    page.sees("#wording .error", "its hash differs");
    assert!(!server.data().join("wording.json").exists());
    mirror.lock().unwrap().spells = (StatusCode::OK, MIRRORED[1].1);
    page.click("#wording-2014 button", "Fetch");
    page.sees("#wording-2014", "Added: 2 of 10");
    drop(runtime);
    page.click("#wording-2014 button", "Fetch");
    page.sees("#wording .error", "could not get");

    page.ask(&format!(
        "((dataTransfer) => {{
            for (const text of {}) dataTransfer.items.add(new File([text], 'download'));
            document.body.dispatchEvent(new DragEvent('drop', {{ dataTransfer, bubbles: true }}));
        }})(new DataTransfer())",
        json!([GLOSSARY, SPELLS_2024])
    ));
    page.sees("#wording-2024", "Added: 2 of 11");
    page.audit();
    drop(page);

    server.gm.play("character Ana cleric:1");
    let phone = Page::phone(&server.seat(&["Ana"]).link());
    phone.click("#look-up", "");
    phone.enter("#lookup input", "fireball");
    phone.sees("#looked-up h2", "Fireball");
    phone.click("#looked-up summary", "Official wording");
    phone.sees(".official td", "Toast");
    phone.sees(".official p", "<script>");
    phone.audit();
    phone.audit_touch();
}
