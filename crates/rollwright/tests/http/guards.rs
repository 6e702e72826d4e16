//! Keys, cookies, other sites, and limits.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::common::{Client, Server};

fn stranger(server: &Server) -> Client {
    Client::new(&server.gm.origin, "", "")
}

/// Opens a seat's link as a browser would, and gives the cookie to send back.
fn cookie_for(seat: &Client) -> String {
    let reply = Client::new(&seat.origin, "", "").get(&format!("{}/?key={}", seat.base, seat.key));
    reply.header("set-cookie").split(';').next().unwrap().to_owned()
}

#[test]
fn nothing_of_the_table_is_served_without_a_key() {
    let server = Server::start();
    let almost = &server.gm.key[1..];
    for client in [stranger(&server), Client::new(&server.gm.origin, almost, "")] {
        for path in
            ["/api/table", "/api/events", "/api/seats", "/api/export/log", "/gm/", "/seat/1/"]
        {
            assert_eq!(client.get(path).status, 401, "{path}");
        }
        assert_eq!(client.say("roll 1d6").status, 401);
        assert_eq!(client.get(&format!("/?key={almost}")).status, 401);
        assert_eq!(client.get(&format!("/api/table?key={}", server.gm.key)).status, 401);
    }
    let page = stranger(&server).send("GET", "/gm/", &[("accept", "text/html")], "");
    assert!(page.text.contains("This is the GM's page"), "{}", page.text);
}

#[test]
fn a_links_key_moves_into_a_cookie_for_its_seats_path() {
    let server = Server::start();
    let (browser, screen) = (stranger(&server), server.seat(&[]));
    for (seat, link) in [(&server.gm, server.link.clone()), (&screen, screen.link())] {
        let reply = browser.get(link.strip_prefix(&seat.origin).unwrap());
        assert_eq!((reply.status, reply.header("location")), (303, &*format!("{}/", seat.base)));
        let cookie: Vec<_> = reply.header("set-cookie").split("; ").collect();
        for part in ["HttpOnly", "SameSite=Lax", &format!("Path={}", seat.base)] {
            assert!(cookie.contains(&part), "{cookie:?} lacks {part}");
        }
        browser.send("GET", reply.header("location"), &[("cookie", cookie[0])], "").ok();
    }
}

#[test]
fn a_key_opens_only_its_own_seats_path() {
    let server = Server::start();
    let (browser, first, second) = (stranger(&server), server.seat(&[]), server.seat(&[]));
    let cookie = cookie_for(&first);
    for path in ["/gm/", "/gm/api/seats", &format!("{}/", second.base)] {
        assert_eq!(first.get(path).status, 401, "{path}");
        assert_eq!(browser.send("GET", path, &[("cookie", &cookie)], "").status, 401, "{path}");
    }
    let both = format!("{}; {cookie}", cookie_for(&server.gm));
    let seats =
        |base: &str| browser.send("GET", &format!("{base}/api/seats"), &[("cookie", &both)], "");
    assert_eq!([seats("/gm").status, seats(&first.base).status, seats("").status], [200, 403, 401]);
}

#[test]
fn only_the_tables_own_host_names_are_answered() {
    let server = Server::with(&["--public-url", "https://table.test"]);
    let status = |host| server.gm.send("GET", "/api/table", &[("host", host)], "").status;
    for host in ["localhost:2020", "127.0.0.1", "[::1]:9", "table.test", "TABLE.test:443"] {
        assert_eq!(status(host), 200, "{host}");
    }
    for host in ["other.test", "localhost.other.test", "127.0.0.1.other.test", "192.0.2.1", "a b"] {
        assert_eq!(status(host), 403, "{host}");
    }
}

#[test]
fn behind_a_tls_proxy_links_and_cookies_are_for_https() {
    let server = Server::with(&["--public-url", "https://table.test/"]);
    let seat = server.gm.post("/api/seats", &json!({})).ok().json();
    let path = seat["link"].as_str().unwrap().strip_prefix("https://table.test").unwrap();
    let reply = stranger(&server).send("GET", path, &[("host", "table.test")], "");
    assert!(reply.header("set-cookie").contains("Secure"));
    let headers = [("host", "table.test"), ("origin", "https://table.test")];
    server.gm.send("POST", "/api/seats", &headers, "{}").ok();
}

#[test]
fn another_site_can_link_to_the_table_and_do_nothing_else() {
    let server = Server::start();
    let (browser, cookie) = (stranger(&server), cookie_for(&server.gm));
    let send = |method, headers: &[(&str, &str)]| {
        let headers = [headers, &[("cookie", &cookie)]].concat();
        browser.send(method, "/gm/api/seats", &headers, "{}").status
    };
    let (elsewhere, link) = (("sec-fetch-site", "cross-site"), ("sec-fetch-mode", "navigate"));
    for origin in ["http://other.test", "null", "http://127.0.0.1:1"] {
        assert_eq!(send("POST", &[("origin", origin)]), 403, "{origin}");
    }
    assert_eq!(send("POST", &[elsewhere, link]), 403);
    assert_eq!(send("POST", &[("sec-fetch-site", "same-site")]), 403);
    assert_eq!(send("GET", &[elsewhere, ("sec-fetch-mode", "no-cors")]), 403);
    assert_eq!(server.gm.get("/api/seats").json(), json!([]));
    assert_eq!(send("GET", &[elsewhere, link]), 200);
    assert_eq!(
        send("POST", &[("origin", &browser.origin), ("sec-fetch-site", "same-origin")]),
        200
    );
}

#[test]
fn every_response_has_a_strict_policy() {
    let server = Server::start();
    for reply in [server.gm.page("/"), server.gm.get("/nowhere"), stranger(&server).get("/gm/")] {
        let policy = reply.header("content-security-policy");
        assert!(policy.starts_with("default-src 'self'") && !policy.contains("unsafe"), "{policy}");
        assert_eq!(reply.header("x-content-type-options"), "nosniff");
    }
}

#[test]
fn a_bad_body_gets_a_reason() {
    let server = Server::start();
    for body in ["", "{", "[]", r#"{"line": 5}"#, r#"{"id": "a"}"#] {
        let reply = server.gm.send("POST", "/api/command", &[], body);
        assert!(reply.status == 400 && reply.json()["error"].is_string(), "{body}: {reply:?}");
    }
    assert_eq!(server.gm.post("/api/seats", &json!({ "charcter": "Rook" })).status, 400);
    assert_eq!(server.gm.get("/api/nothing").json()["error"], "there is no such page");
    assert_eq!(server.gm.say(&"a".repeat(65 << 10)).status, 413);
}

#[test]
fn a_body_past_the_limit_is_refused_before_it_is_sent() {
    let server = Server::start();
    for (seat, length) in [(&server.seat(&[]), 65 << 10), (&server.gm, 1025 << 20)] {
        let mut stream = TcpStream::connect(&seat.origin["http://".len()..]).unwrap();
        let head = "POST /api/import HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer";
        write!(stream, "{head} {}\r\nContent-Length: {length}\r\n\r\n", seat.key).unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.1 413");
    }
}

#[test]
fn a_seat_that_floods_the_table_is_slowed_alone() {
    let server = Server::start();
    let (flood, calm) = (server.seat(&[]), server.seat(&[]));
    let allowed = (0..20_000).position(|_| flood.send("POST", "/api/seats", &[], "").status == 429);
    assert!(allowed.is_some_and(|count| count >= 200), "{allowed:?}");
    flood.table();
    assert_eq!(calm.send("POST", "/api/seats", &[], "").status, 403);
}

#[test]
fn a_seat_has_at_most_32_streams() {
    let server = Server::start();
    let screen = server.seat(&[]);
    let _open: Vec<_> = (0..32).map(|_| screen.follow("/api/events")).collect();
    assert_eq!(screen.get("/api/events").status, 429);
    assert_eq!(server.gm.get("/api/seats").json()[0]["connections"], 32);
}

#[test]
fn a_revoked_seat_loses_its_streams_and_its_key() {
    let server = Server::start();
    let screen = server.seat(&[]);
    let live = format!("{}/live?page=%2F", screen.base);
    let mut streams = [(screen.follow("/api/events"), "table"), (screen.follow(&live), "page")];
    for (stream, first) in &mut streams {
        assert_eq!(stream.next().unwrap().0, *first);
    }
    assert_eq!(screen.send("DELETE", "/api/seats/1", &[], "").status, 403);
    assert_eq!(server.gm.send("DELETE", "/api/seats/1", &[], "").status, 204);
    for (stream, _) in streams {
        assert_eq!(stream.map(|(name, _)| name).collect::<Vec<_>>(), ["unseated"]);
    }
    assert_eq!(screen.get("/api/table").status, 401);
    let server = server.restart();
    assert_eq!(Client::new(&server.gm.origin, &screen.key, "").get("/api/table").status, 401);
}

#[test]
fn every_described_route_is_served() {
    let server = Server::start();
    let description = stranger(&server).get("/api/openapi.json").ok().json();
    let paths = description["paths"].as_object().unwrap();
    assert_eq!(paths.len(), 10);
    for (path, methods) in paths.iter().filter(|(path, _)| *path != "/api/events") {
        for method in methods.as_object().unwrap().keys() {
            let reply = server.gm.send(&method.to_uppercase(), &path.replace("{id}", "9"), &[], "");
            assert!(matches!(reply.status, 200 | 400), "{method} {path}: {reply:?}");
        }
    }
    for name in description.to_string().split("#/components/schemas/").skip(1) {
        let name = name.split('"').next().unwrap();
        assert!(description["components"]["schemas"][name].is_object(), "{name}");
    }
}

#[test]
fn a_refused_post_says_that_its_connection_ends() {
    let server = Server::start();
    let refused = server.seat(&[]).send("POST", "/api/seats", &[], "{}");
    assert_eq!(refused.status, 403);
    assert_eq!(refused.headers["connection"], "close");
    assert!(!server.gm.say("add ogre").ok().headers.contains_key("connection"));
}
