//! What a player may do to the turn order.

use crate::common::Server;

#[test]
fn a_player_only_delays_their_own_turn_and_leads_their_own_mob() {
    let server = Server::start();
    server.gm.play(
        "character Ann fighter:1 \n character Bob fighter:1 \n add goblin count=2
         fight start Bob=20 Ann=15 goblin-1=10 goblin-2=10",
    );
    let ann = server.seat(&["Ann"]);
    let is_forbidden = |line: &str| assert_eq!(ann.say(line).status, 403, "{line}");
    ["order Ann after=goblin-2", "next group", "turn Ann"].into_iter().for_each(is_forbidden);
    server.gm.play("next");
    for line in [
        "order Ann before=Bob",
        "order Ann after=Bob",
        "order Ann,Bob after=goblin-2",
        "attack Ann,goblins Bob unarmed-strike",
        "set Ann away=on",
    ] {
        is_forbidden(line);
    }
    ann.play("order Ann after=goblins");
    assert_eq!(ann.table()["fight"]["turn"], "Goblin 1");
    is_forbidden("next group");
}
