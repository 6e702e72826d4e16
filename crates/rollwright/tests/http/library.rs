//! The library's pages, and what its editor posts.

use serde_json::Value;

use crate::common::{Client, Reply, Server};

fn post(client: &Client, fields: &[(&str, &str)]) -> Reply {
    let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
    let headers = [("content-type", "application/x-www-form-urlencoded")];
    client.send("POST", &format!("{}/library/new/item", client.base), &headers, &body)
}

/// Saves an item from its text, and gives the answer.
fn save(client: &Client, original: &str, name: &str) -> Value {
    let text = format!("[[item]]\nname = \"{name}\"");
    let editor = client.page(&format!("/library/item/{original}/edit")).text;
    let version = editor.split(r#"name="version" value=""#).nth(1).unwrap_or_default();
    let version = version.split('"').next().unwrap();
    post(client, &[("original", original), ("version", version), ("text", &text), ("do", "save")])
        .json()
}

#[test]
fn only_the_gm_reads_or_changes_the_library() {
    let server = Server::start();
    server.gm.play("character Rook fighter:1");
    let player = server.seat(&["Rook"]);
    for path in ["", "/new/spell", "/creature/goblin", "/item/club/edit", "/class/monk/copy"] {
        assert_eq!(server.gm.page(&format!("/library{path}")).status, 200, "{path}");
        assert_eq!(player.page(&format!("/library{path}")).status, 403, "{path}");
    }
    assert_eq!(post(&player, &[("text", "[[item]]\nname = \"Rock\""), ("do", "save")]).status, 403);
    for path in ["/item/rock", "/item/rock/edit", "/new/vehicle"] {
        assert_eq!(server.gm.page(&format!("/library{path}")).status, 404, "{path}");
    }
}

#[test]
fn a_new_name_moves_homebrew_and_never_replaces_another_entry() {
    let server = Server::start();
    let has = |id: &str| server.gm.page(&format!("/library/item/{id}")).status == 200;
    let fault = |answer: Value| answer["form"].as_str().unwrap().to_owned();
    assert_eq!(save(&server.gm, "", "Rock")["go"], "/gm/library/item/rock");
    assert!(fault(save(&server.gm, "rock", "Club")).contains("Club is already in the library"));
    save(&server.gm, "rock", "Pebble");
    assert!(has("pebble") && !has("rock"));

    server.gm.play("character Rook fighter:1 \n give Rook pebble");
    assert_eq!(save(&server.gm, "pebble", "Flint")["said"][0], "Renamed the item Pebble to Flint");
    assert!(has("flint") && !has("pebble"));
    server.gm.play("take Rook flint");

    assert_eq!(save(&server.gm, "club", "Cudgel")["said"][0], "Saved the item Cudgel");
    assert!(has("club") && has("cudgel"));
}

#[test]
fn a_post_past_the_limit_is_refused() {
    let server = Server::start();
    assert_eq!(post(&server.gm, &[("text", &"a".repeat(1 << 20))]).status, 413);
}

#[test]
fn automation_is_named_only_where_there_is_a_rule() {
    let server = Server::start();
    let says = |entry: &str| {
        server.gm.page(&format!("/library/{entry}")).ok().text.contains("Automation: ")
    };
    assert!(says("item/club") && says("spell/sending") && says("feature/brave"));
    assert!(!says("item/abacus") && !says("feature/amphibious"));
}
