//! The manual's pages on commands and rules, held against the program.

use rollwright_rules::limits::*;
use rollwright_rules::words::Word;
use rollwright_rules::{Table, TableRule};
use rollwright_script::{MOST_CHARS, VERBS, scenario};

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("../../docs/{name}.md")).expect("a page of the manual")
}

#[test]
fn every_verb_and_option_is_in_the_reference() {
    let page = page("commands");
    for verb in VERBS {
        let has_row = [' ', '`'].iter().any(|end| {
            page.contains(&format!("| `{}{end}", verb.name))
                || page.contains(&format!(", `{}{end}", verb.name))
        });
        assert!(has_row, "{} is missing", verb.name);
        for option in verb.options.split_whitespace() {
            assert!(page.contains(&format!("`{option}`")), "{} {option} is missing", verb.name);
        }
    }
}

#[test]
fn the_examples_pass() {
    let page = page("commands") + &page("editions");
    let examples: Vec<_> =
        page.split("```rw\n").skip(1).filter_map(|it| it.split("```").next()).collect();
    assert!(examples.len() > 5);
    for example in examples {
        assert_eq!(scenario::read(example)[0].check(".".as_ref()), [], "{example}");
    }
}

#[test]
fn the_table_rules_and_limits_are_the_engines() {
    let page = page("rules");
    for rule in TableRule::ALL {
        let default = if Table::new().rule(*rule) { "on" } else { "off" };
        assert!(page.contains(&format!("| `{}` | {default} |", rule.key())), "{rule}");
    }
    let (_, limits) = page.split_once("## Limits").expect("a section on limits");
    let number = |row: &str| row.rsplit('|').nth(1)?.trim().replace(',', "").parse().ok();
    let listed: Vec<usize> = limits.lines().filter_map(number).collect();
    #[rustfmt::skip]
    let limits = [
        MOST_CHARS, NAME, TEXT, DICE as usize, SIDES.into(), TERMS, AMOUNT as usize, SCORE.into(),
        LEVEL.into(), COMBATANTS, SUMMONS as usize, CHIPS, ATTUNED, LIST, NESTING, CHAIN as usize,
        STEPS as usize, WAIT as usize / 14_400, AMEND,
    ];
    assert_eq!(listed, limits);
}
