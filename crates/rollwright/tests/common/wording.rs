//! Small files in the form of the public ones, and a mirror that pins them.

use super::Server;

pub const SPELLS: &str = include_str!("../fixtures/wording/spells.json");
pub const MONSTERS: &str = include_str!("../fixtures/wording/monsters.json");
pub const SPELLS_2024: &str = include_str!("../fixtures/wording/spells.md");
pub const GLOSSARY: &str = include_str!("../fixtures/wording/glossary.md");

/// What the mirror has.
pub const MIRRORED: [(&str, &str); 2] =
    [("5e-SRD-Monsters.json", MONSTERS), ("5e-SRD-Spells.json", SPELLS)];

/// Makes a port on loopback the only source that a server knows.
pub fn pin_mirror(server: &Server, port: u16) {
    let mut list = format!("[2014]\nfrom = \"http://127.0.0.1:{port}/\"\n[2014.sha256]\n");
    for (name, text) in MIRRORED {
        let hash = hmac_sha256::Hash::hash(text.as_bytes()).map(|byte| format!("{byte:02x}"));
        list += &format!("{name:?} = {:?}\n", hash.concat());
    }
    std::fs::write(server.data().join("wording-sources.toml"), list).unwrap();
}
