//! The pictures of an exported campaign.

use serde::Deserialize;

use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::pictures::{Exported, MOST_PICTURES, Owner, PictureError};

/// Call once the combatants are read.
pub(super) fn read(list: Json<'_>, imported: &mut Imported<'_>) {
    for (index, item) in list.items().enumerate() {
        let subject = format!("picture {}", index + 1);
        if index == MOST_PICTURES {
            return imported.skip(&format!("{subject} and on"), PictureError::TooMany.to_string());
        }
        match Exported::deserialize(item.0) {
            Ok(Exported { of: Owner::Combatant(id), .. })
                if imported.combatants.iter().all(|it| it.id != id) =>
            {
                imported.skip(&subject, "the file lacks its combatant");
            }
            Ok(Exported { of, data }) => drop(imported.pictures.insert(of, data)),
            Err(fault) => imported.skip(&subject, format!("{:.200}", fault.to_string())),
        }
    }
}
