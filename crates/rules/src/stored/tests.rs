use super::*;
use crate::content::Creature;

fn entry(json: &str) -> Result<Entry, String> {
    Entry::from_json(json).map_err(|error| error.to_string())
}

#[test]
fn a_whole_number_may_be_text_or_end_in_point_zero() {
    let plain = entry(r#"{"creature": {"name": "Imp", "hp": 12}}"#).unwrap();
    for hp in [r#"" 12""#, "12.0"] {
        assert_eq!(
            entry(&format!(r#"{{"Creature": {{"name": "Imp", "hp": {hp}}}}}"#)),
            Ok(plain.clone())
        );
    }
    let fault = entry(r#"{"creature": {"hp": 12.5}}"#).unwrap_err();
    assert!(fault.starts_with("creature.hp: invalid type: floating point `12.5`"), "{fault}");
}

#[test]
fn a_fault_has_its_keys_and_its_place() {
    let toml =
        "[[spell]]\nname = 'A'\n[[spell]]\nname = 'B'\nsteps = [\n{ heal = 1 },\n{ hael = 1 },\n]";
    let fault = ContentFile::from_tree(&Tree::from_toml(toml).unwrap()).unwrap_err();
    assert!(fault.to_string().starts_with("spell[1].steps[1]: unknown variant `hael`"), "{fault}");
    assert!(toml[fault.offset_in(toml)..].starts_with("{ hael"));
}

#[test]
fn a_list_gives_fields_in_order_and_no_more_than_there_are() {
    assert_eq!(entry(r#"{"creature": ["Imp"]}"#), entry(r#"{"creature": {"name": "Imp"}}"#));
    let pair = |json| <(u8, u8)>::deserialize(&Tree::from_json(json).unwrap()).ok();
    assert_eq!([pair("[1, 2]"), pair("[1, 2, 3]"), pair("[1, -2]")], [Some((1, 2)), None, None]);
}

#[test]
fn what_is_written_reads_back() {
    let imp = Entry::from(Creature::named("\"Imp\""));
    assert_eq!(entry(&imp.to_json()), Ok(imp));
}
