//! Every page on each size of screen, and with the browser set to large text.

use serde_json::json;

use crate::common::Server;
use crate::page::Page;

/// Width, height, and the browser's font size in percent.
const SCREENS: [(u32, u32, u32); 7] = [
    (390, 844, 100),
    (390, 844, 150),
    (390, 844, 200),
    (1366, 768, 100),
    (1366, 768, 150),
    (1366, 768, 200),
    (1920, 1080, 200),
];

const GMS_PAGES: &str =
    "/ /party /party/1 /party/1/edit /party/stash /encounters /forecast /library
    /library/creature/goblin /library/new/creature /time /players /settings /import";
const PLAYERS_PAGES: &str =
    "/party/4 /party/4?part=spells /party/4?part=inventory /party/4?part=progression /";

#[track_caller]
fn audit_sizes(page: &Page, what: &str) {
    page.settle();
    for screen @ (width, height, text) in SCREENS {
        page.resize(width, height, text);
        assert_eq!(page.ask(include_str!("legible.js")), json!([]), "{what} at {screen:?}");
    }
}

#[test]
fn large_text_breaks_no_word_and_squeezes_no_field() {
    let server = Server::start();
    server.gm.play("example \n add adult-red-dragon \n add goblin count=4 \n fight start Wren=30");
    server
        .gm
        .play("rule players-keep-sheets on \n cast Mira bless Rook,Wren free \n damage Vex 38");
    let wren = server.seat(&["Wren"]);
    let page = Page::laptop(&server.link);
    page.resize(1366, 768, 150);
    assert_eq!(page.ask("getComputedStyle(document.body).fontSize"), "21px");
    for (seat, paths) in [(&server.gm, GMS_PAGES), (&wren, PLAYERS_PAGES)] {
        page.go(&seat.link());
        for path in paths.split_whitespace() {
            page.go(&seat.url(path));
            audit_sizes(&page, path);
        }
    }
    page.click(".move", "Fireball");
    page.sees("#targets", "Rook");
    audit_sizes(&page, "the target picker");
    page.press("l");
    page.fill("#lookup input", "fire bolt");
    page.sees("#lookup .topic", "Fire Bolt");
    audit_sizes(&page, "the look-up");
}

/// Whatever scrolls, runs out of its box, or is too small to read from a sofa.
const UNFIT: &str = "[
    ...[document.documentElement, ...document.querySelectorAll('#tv, #now, #last-roll, .cards, .plate')]
        .filter((it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1),
    ...[...document.querySelectorAll('.plate > .name')]
        .filter((it) => parseFloat(getComputedStyle(it).fontSize) < innerHeight / 45),
].map((it) => it.outerHTML.slice(0, 80))";

#[test]
fn the_tv_holds_a_duel_or_a_war_without_scrolling() {
    let server = Server::start();
    let tv = Page::laptop(&server.seat(&[]).link());
    let motley = "wolf orc troll bandit guard scout spy imp ghoul wight oni thug priest specter";
    let motley: Vec<_> = motley.split(' ').map(|kind| format!("add {kind}")).collect();
    let steps = [
        ("example \n damage Vex 38 \n cast Mira bless Vex \n condition Vex +poisoned \n condition Vex +frightened", "#allies", "+1"),
        ("set Vex away=on \n set Mira away=on \n set Wren away=on \n add adult-red-dragon \n fight start Rook=30
          attack Rook Adult longsword d20=20", "#last-roll", "Longsword"),
        ("set Vex away=off \n set Mira away=off \n set Wren away=off \n build Ash paladin:5 \n build Bree bard:5
          add goblin count=20 \n cast Mira bless Rook,Vex,Ash free \n damage Bree 40 \n damage goblin-2 4", "#others", "Bloodied"),
        (&motley[..8].join("\n"), "#others", "Imp"),
        (&(motley[8..].join("\n") + "\n add skeleton count=9 \n save Rook,Vex,Mira,Wren dex dc=12"), "#last-roll", "Wren"),
    ];
    for (lines, selector, text) in steps {
        server.gm.play(lines);
        tv.sees(selector, text);
        for (width, height, size) in [(1920, 1080, 100), (1280, 720, 100), (1280, 720, 200)] {
            tv.resize(width, height, size);
            assert_eq!(tv.ask(UNFIT), json!([]), "at {width} px, with {text}");
        }
    }
    tv.audit();
    tv.resize(390, 844, 100);
    tv.audit();
}
