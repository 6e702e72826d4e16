//! Reading a record whose keys changed their letter case, or whose numbers were saved as text.

use rollwright_rules::stored::{Tree, Unreadable};
use serde::Deserialize;
use serde_json::Value;

/// What `read` makes of the record, or the keys that lead to its fault and what that is.
pub(crate) fn read<T>(
    record: &Value,
    read: impl FnOnce(&Tree<'_>) -> Result<T, Unreadable>,
) -> Result<T, String> {
    let mut tree = Tree::deserialize(record).map_err(|error| error.to_string())?;
    tree.change(&|tree| {
        let Tree::Table(pairs) = tree else { return };
        for (key, _) in pairs {
            if let Tree::Text(key) = key
                && key.contains(char::is_uppercase)
            {
                *key = key.to_lowercase().into();
            }
        }
    });
    read(&tree).map_err(|fault| format!("{fault:.400}", fault = fault.to_string()))
}
