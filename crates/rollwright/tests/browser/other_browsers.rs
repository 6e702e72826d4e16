//! A player's phone in WebKit, as on an iPhone, and in Firefox. `scripts/check-browsers` runs these.

use std::net::TcpListener;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::common::Server;
use crate::page::Page;
use crate::wifi::Wifi;

#[test]
#[ignore = "needs WebKitWebDriver and a display"]
fn webkit_plays_a_turn_answers_a_question_and_reconnects() {
    play("WebKitWebDriver", json!({}));
}

#[test]
#[ignore = "needs Firefox and geckodriver"]
fn firefox_plays_a_turn_answers_a_question_and_reconnects() {
    play("geckodriver", json!({ "moz:firefoxOptions": { "args": ["-headless"] } }));
}

fn play(driver: &str, capabilities: Value) {
    let server = Server::start();
    server.gm.play("example \n add ogre \n fight start Wren=30 Ogre=29");
    let wifi = Wifi::to(&server.seat(&["Wren"]).link());
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let started = Command::new(driver).arg(format!("--port={port}")).stdout(Stdio::null()).spawn();
    let phone = Page::narrow(started.expect(driver), port, &capabilities, &wifi.link);

    phone.sees("#due", "Your turn, Wren");
    phone.audit_width();
    phone.click(".move", "Fire Bolt");
    phone.fill("#face-d20", "15");
    phone.fill("#face-d10", "3 4");
    phone.audit_width();
    phone.click(".target", "Ogre");
    phone.sees("#roster li", "Hurt");
    assert_eq!(server.gm.combatant("Ogre")["hp"], 59 - 7);
    phone.click("button", "End turn");
    phone.sees("#due", "It is Ogre's turn");

    server.gm.play("attack Ogre Wren greatclub d20=8");
    phone.click("#questions button", "Use Shield");
    phone.lacks("#questions", "Use Shield");
    assert!(server.gm.combatant("Wren")["chips"].to_string().contains("Shield"));

    wifi.toggle();
    server.gm.play("damage Wren 2");
    phone.sees("#offline", "may be out of date");
    phone.sees(".stage", "32/32");
    wifi.toggle();
    phone.sees(".stage", "30/32");
    phone.lacks("#offline", "out of date");
}
