//! The examples of the homebrew guide: its entries make one file, and its scenarios import that.

use rollwright_script::scenario;

const GUIDE: &str = include_str!("../../../../docs/homebrew.md");

fn blocks(language: &str) -> Vec<&str> {
    GUIDE.split("```").skip(1).step_by(2).filter_map(|it| it.strip_prefix(language)).collect()
}

#[test]
fn the_examples_do_what_the_guide_says() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my-world.toml"), blocks("toml").concat()).unwrap();
    let examples = blocks("rw");
    assert!(!examples.is_empty());
    for example in examples {
        let file = format!("import my-world.toml{example}");
        assert_eq!(scenario::read(&file)[0].check(folder.path()), [], "{file}");
    }
}
