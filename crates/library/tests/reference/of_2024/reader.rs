//! The importers' text reader on the source's stat blocks, which it was not tuned on. Each of the
//! two files is imported whole. `--nocapture` prints the figures and every miss.

use rollwright_library::import;
use rollwright_rules::Table;
use rollwright_rules::content::{Content, Creature, Node, Step};
use rollwright_rules::words::Id;

use super::blocks::{BLOCKS, FILES, rolls, saves, steps};
use super::faults::Faults;
use super::header;
use super::source::{document, plain};

/// How many were right, and which were not.
#[derive(Default)]
struct Tally(usize, Vec<String>);

impl Tally {
    fn count(&mut self, is_right: bool, label: String) {
        if is_right { self.0 += 1 } else { self.1.push(label) }
    }
}

/// How many blocks, headers, lines of initiative and gear, attacks and save actions are read right.
fn measure(form: &str, prepare: fn(&str) -> String) -> [usize; 5] {
    let read = |file| import::read(prepare(&document(file)).as_bytes(), &Table::new());
    let entries: Vec<_> = FILES.into_iter().flat_map(|it| read(it).expect(it).entries).collect();
    let [mut blocks, mut headers, mut lines, mut attacks, mut forced] = <[Tally; 5]>::default();
    let unread = Creature::named("Unread");
    for block in BLOCKS.iter() {
        let found =
            entries.iter().filter_map(Creature::of).find(|it| it.name == block.name.as_str());
        blocks.count(found.is_some(), block.name.clone());
        let ours = found.map_or(&unread, |it| it);
        let compared = |tally: &mut Tally, compare: fn(&Creature, &_, &mut Faults)| {
            let mut faults = Faults::default();
            compare(ours, block, &mut faults);
            tally.count(faults.found.is_empty(), format!("{} {:?}", block.name, faults.found));
        };
        compared(&mut headers, header::compare_numbers);
        compared(&mut lines, header::compare_initiative_and_gear);
        for printed in block.passages.iter().filter(|it| !it.is_trait()) {
            let action = ours.actions.iter().find(|it| Id::new(&it.name).is_of(&printed.name));
            let steps = action.map(|it| steps(Node::Action(it))).unwrap_or_default();
            let label = format!("{}: {}", block.name, printed.name);
            if let Some(bonus) = printed.bonus() {
                let aims =
                    matches!(steps.first(), Some(Step::Attack(it)) if it.bonus == Some(bonus));
                attacks.count(aims && rolls(&steps, &printed.damage("Hit:")), label);
            } else if let Some(save) = printed.save() {
                let calls = saves(&steps).contains(&save);
                forced.count(calls && rolls(&steps, &printed.damage("Failure:")), label);
            }
        }
    }
    let all = [
        ("blocks", blocks),
        ("headers", headers),
        ("initiative and gear", lines),
        ("attacks", attacks),
        ("save actions", forced),
    ];
    all.map(|(what, Tally(right, missed))| {
        println!("{form}, {what}: {right} of {}", right + missed.len());
        missed.iter().for_each(|label| println!("  missed {label}"));
        right
    })
}

#[test]
fn the_reader_keeps_its_figures() {
    let figures = [measure("Markdown", str::to_owned), measure("Plain text", plain)];
    for figures in figures {
        assert!(figures.iter().zip(FLOORS).all(|(it, floor)| *it >= floor), "{figures:?}");
    }
}

/// The figures that the manual gives.
const FLOORS: [usize; 5] = [330, 328, 330, 423, 168];
