//! What holds of amendments, at random points of random games.

use std::sync::Arc;

use rollwright_rules::{Amendment, Command, Input, Reply, Session};
use rollwright_script::Game;

use super::dealer::Dealer;
use super::{FILES, is_same};

/// Answers whatever the amendment newly asks by cancelling it.
fn amend(session: &mut Session, back: usize, never: bool, rolls: bool) -> bool {
    let mut amendment = Amendment::default();
    (amendment.back, amendment.never) = (back, never);
    let reply =
        session.submit(Command::Amend(Box::new(amendment)), &mut |sides| rolls.then_some(sides));
    if session.paused().is_some() {
        session.submit(Input::Undo, &mut |_| None).expect("it is cancelled");
    }
    matches!(reply, Ok(Reply::Done(..)))
}

#[test]
fn no_change_gives_the_same_table_and_undo_restores_exactly() {
    let (mut unchanged, mut struck) = (0, 0);
    for seed in 100..104 {
        let (mut game, mut dealer) = (Game::seeded(seed).in_folder(FILES), Dealer::new(seed));
        for step in 0..150 {
            let _ = game.play(&dealer.line(&game));
            let back = 1 + step % 20;
            if step % 7 != 0
                || game.session().paused().is_some()
                || game.session().command_back(back).is_err()
            {
                continue;
            }
            let (before, journal) = (game.session().table(), game.session().journal().clone());
            let mut session = Session::resume(
                Arc::clone(game.session().library()),
                before.clone(),
                None,
                journal,
            );
            let place = format!("seed {seed}, step {step}");
            assert!(
                amend(&mut session, back, false, false),
                "{place}: it needs a new die or answer"
            );
            assert!(session.table() == before, "{place}: the table differs");
            unchanged += 1;
            if !amend(&mut session, back, true, true) {
                continue;
            }
            struck += 1;
            // What an amendment has played again can itself be played again.
            let after = session.table().clone();
            if back > 1 && session.command_back(back).is_ok() {
                assert!(amend(&mut session, back, false, false), "{place}: the second needs a die");
                assert!(*session.table() == after, "{place}: the second table differs");
                session.submit(Input::Undo, &mut |_| None).expect("an undo");
            }
            session.submit(Input::Undo, &mut |_| None).expect("an undo");
            assert!(is_same(session.table(), before), "{place}: undo is not exact");
        }
    }
    assert!(unchanged > 50 && struck > 30, "only {unchanged} and {struck} were tried");
}
