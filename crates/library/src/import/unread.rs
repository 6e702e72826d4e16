//! Files that are known and not read, each with a way round.

use super::error::ImportError;
use super::json::Json;

const PASTE: &str = "Open its sheet there, copy the stat block as text, and paste that";
const FOUNDRY: ImportError = ImportError::Unread { program: "Foundry VTT", way_round: PASTE };

/// Why a file of JSON is not read, if its program is known.
pub(super) fn refusal(file: Json<'_>) -> Option<ImportError> {
    let record = file.items().next().unwrap_or(file);
    let has = |key| record.has(key);
    let reply = record.at("data.serverMessage").or(record.at("message")).lower();
    let is_foundry = ["system", "prototypeToken", "data.abilities", "flags.exportSource", "_stats"]
        .into_iter()
        .any(|key| record.at(key).0.is_object());
    Some(match () {
        () if has("success") && !record.at("success").is_true() => {
            let is_closed = has("data.serverMessage")
                || ["unauthorized", "private", "forbidden"].iter().any(|it| reply.contains(it));
            is_closed.then_some(ImportError::Private)?
        }
        () if is_foundry && has("type") => FOUNDRY,
        () if has("strPoints") || has("armorName") => ImportError::Unread {
            program: "Tetra-cube's Statblock Generator",
            way_round: "Load it there, choose View Markdown, and paste that",
        },
        () if record.at("character").or(record).at("attribs").0.is_array() => {
            ImportError::Unread { program: "Roll20", way_round: PASTE }
        }
        () => return None,
    })
}

/// A compendium pack of Foundry has one record on each line, and so is no JSON as a whole.
pub(super) fn of_lines(text: &str) -> Option<ImportError> {
    let first = serde_json::from_str(text.lines().next()?).ok()?;
    refusal(Json(&first))
}
