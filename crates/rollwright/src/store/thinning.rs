//! Which backups are let go: the older they are, the farther apart are those that stay.

use super::backups::Occasion;

const HOUR: u64 = 60 * 60;
const DAY: u64 = 24 * HOUR;
const MONTH: u64 = 30 * DAY;

/// So many of the newest stay, whatever their age.
const NEWEST: usize = 10;

/// For each backup, newest first and with its Unix time, whether it stays.
pub(super) fn staying(backups: &[(u64, Occasion)], now: u64) -> Vec<bool> {
    let stays = |(place, &(made, occasion)): (usize, &(u64, Occasion))| {
        let age = now.saturating_sub(made);
        let span = match age {
            ..DAY => HOUR,
            DAY..MONTH => DAY,
            _ => MONTH,
        };
        // A restore leaves play behind that no later backup holds.
        let is_singular = occasion != Occasion::Play && age < MONTH;
        place < NEWEST || is_singular || backups[place - 1].0 / span != made / span
    };
    backups.iter().enumerate().map(stays).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn thin(backups: &mut Vec<(u64, Occasion)>, now: u64) {
        let mut stays = staying(backups, now).into_iter();
        backups.retain(|_| stays.next().unwrap());
    }

    #[test]
    fn a_year_of_weekly_play_keeps_the_end_of_each_recent_evening_and_of_each_month() {
        let (mut backups, mut ends) = (Vec::new(), Vec::new());
        for week in 0..52 {
            let start = week * 7 * DAY + 18 * HOUR;
            for now in (start..start + 4 * HOUR).step_by(300) {
                backups.insert(0, (now, Occasion::Play));
                thin(&mut backups, now);
            }
            ends.insert(0, backups[0].0);
        }
        let times: Vec<_> = backups.iter().map(|it| it.0).collect();
        assert!(times.len() < 32, "{} are kept", times.len());
        assert!((0..10).all(|back| times.contains(&(ends[0] - back * 300))));
        assert!((1..4).all(|hours| times.contains(&(ends[0] - hours * HOUR))));
        assert!(ends[..5].iter().all(|end| times.contains(end)));
        assert!((0..12).all(|month| times.iter().any(|it| it / MONTH == month)));
    }

    #[test]
    fn what_a_restore_left_behind_stays_for_a_month() {
        let play = (2..30).rev().map(|second| (second, Occasion::Play));
        let mut backups: Vec<_> = play.chain([(1, Occasion::Restore)]).collect();
        thin(&mut backups, 29 * DAY);
        assert_eq!((backups.len(), backups.last()), (11, Some(&(1, Occasion::Restore))));
        thin(&mut backups, 31 * DAY);
        assert_eq!(backups.len(), 10);
    }
}
