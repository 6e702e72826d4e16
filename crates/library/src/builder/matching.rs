//! Dealing what a sheet holds among the choices that could have given it.

/// For each of `things`, the choice that it counts toward. As many as possible find a place, so a
/// skill that only one choice offers is never crowded out by one that any would.
pub(super) fn deal(
    things: usize,
    room: &[usize],
    fits: &dyn Fn(usize, usize) -> bool,
) -> Vec<Option<usize>> {
    let mut places = vec![None; things];
    for thing in 0..things {
        place(thing, room, fits, &mut places, &mut vec![false; room.len()]);
    }
    places
}

/// Puts `thing` in the first choice with room, or else in one whose holder can move on.
fn place(
    thing: usize,
    room: &[usize],
    fits: &dyn Fn(usize, usize) -> bool,
    places: &mut [Option<usize>],
    tried: &mut [bool],
) -> bool {
    let fitting: Vec<_> =
        (0..room.len()).filter(|choice| !tried[*choice] && fits(thing, *choice)).collect();
    fitting.iter().for_each(|choice| tried[*choice] = true);
    let has_room =
        |choice: &usize| places.iter().filter(|it| **it == Some(*choice)).count() < room[*choice];
    let found = fitting.iter().copied().find(has_room).or_else(|| {
        fitting.iter().copied().find(|choice| {
            (0..places.len()).any(|holder| {
                places[holder] == Some(*choice) && place(holder, room, fits, places, tried)
            })
        })
    });
    places[thing] = found.or(places[thing]);
    found.is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_earlier_thing_makes_way_and_a_surplus_finds_no_place() {
        let fits = |thing, choice| thing == 0 || choice == 0;
        assert_eq!(deal(3, &[1, 1], &fits), [Some(1), Some(0), None]);
    }
}
