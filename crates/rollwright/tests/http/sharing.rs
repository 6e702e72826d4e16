//! The sharing switch. A second loopback address, which only Linux has, stands for the network.

#![cfg(target_os = "linux")]

use rollwright::app::{App, Gm, Role};
use rollwright::store::Folder;

use crate::common::{Client, Server};

#[test]
fn lan_shares_from_the_start() {
    let server = Server::with(&["--lan", "--lan-address", "127.0.0.2"]);
    let seat = server.gm.post("/api/seats", &serde_json::json!({})).ok().json();
    let origin = server.gm.origin.replace("127.0.0.1", "127.0.0.2");
    assert!(seat["link"].as_str().unwrap().starts_with(&origin));
    Client::new(&origin, seat["key"].as_str().unwrap(), "").table();
}

#[test]
fn sharing_comes_back_after_a_restart_only_if_it_is_remembered_and_was_on() {
    let arguments = ["--lan-address", "127.0.0.2"];
    let mut server = Server::with(&arguments);
    let (switch, remember) = ("/players/sharing", "/players/sharing/remember");
    let (on, off) = ((switch, ("on", "true")), (switch, ("on", "false")));
    for (forms, comes_back) in [
        (vec![on], false),
        (vec![on, (remember, ("remember", "on"))], true),
        (vec![], true),
        (vec![off], false),
        (vec![on], true),
        (vec![(remember, ("remember", ""))], false),
    ] {
        for (path, field) in &forms {
            server.gm.form(path, &[], &[*field]).ok();
        }
        server = Server::launch(crate::common::program(), server.kill(), &arguments);
        assert_eq!(server.gm.words("/players").contains("Sharing is on"), comes_back, "{forms:?}");
    }
}

#[test]
fn the_switch_lets_others_in_and_shuts_them_out() {
    let (dir, runtime) = (tempfile::tempdir().unwrap(), tokio::runtime::Runtime::new().unwrap());
    let server =
        runtime.block_on(rollwright::web::Server::bind(0, [127, 0, 0, 2].into(), None)).unwrap();
    let folder = Folder::open(dir.path()).unwrap();
    let gm = Gm::holding(&folder);
    let app = App::open(folder, server.network(), None).unwrap();
    let served = app.clone();
    runtime.spawn(async move { server.run(&served).await });
    let key = runtime.block_on(app.add_seat(&gm, Role::Spectator)).unwrap().key;
    let at = |host| Client::new(&format!("http://{host}:{}", app.network().port), &key, "");
    let is_open = |host| at(host).try_send("GET", "/api/table", &[], "").is_ok();
    assert!(!is_open("127.0.0.2"));

    let mut here = at("127.0.0.1").follow("/api/events");
    here.next().unwrap();
    for _ in 0..2 {
        runtime.block_on(app.share(true)).unwrap();
        let mut phone = at("127.0.0.2").follow("/api/events");
        phone.next().unwrap();
        runtime.block_on(app.share(false)).unwrap();
        assert_eq!(phone.next(), None);
        assert!(!is_open("127.0.0.2") && is_open("127.0.0.1"));
    }
    runtime.block_on(app.rename_campaign("Still here".into())).unwrap();
    assert!(here.next().unwrap().1.contains("Still here"));

    let _taken = std::net::TcpListener::bind(("127.0.0.2", app.network().port)).unwrap();
    assert!(runtime.block_on(app.share(true)).unwrap_err().to_string().contains("in use"));
    assert!(!app.is_shared() && is_open("127.0.0.1"));
}
