//! What tells one campaign, or one backup, from another, without reading it whole.

use std::fmt;

use rusqlite::{Connection, OptionalExtension};

use super::StoreError;

/// Characters that a gist names.
const MOST_NAMED: usize = 6;

/// What a campaign's file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gist {
    party: Vec<String>,
    round: Option<u32>,
    /// Stored only if it is not the default.
    edition: Option<String>,
    commands: u32,
    last: Option<String>,
}

impl Gist {
    pub(super) fn read(db: &Connection) -> Result<Self, StoreError> {
        let party = "SELECT record ->> '$.combatant.name' FROM records
            WHERE key GLOB 'combatant/*' AND record ->> '$.combatant.side' = 'party'
            AND record -> '$.combatant.sheet.character' IS NOT NULL
            ORDER BY record ->> '$.combatant.id'";
        let party =
            db.prepare(party)?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        let scene = "SELECT record ->> '$.scene.fight.round', record ->> '$.scene.edition'
            FROM records WHERE key = 'scene'";
        let (round, edition) =
            db.query_row(scene, [], |row| row.try_into()).optional()?.unwrap_or_default();
        let last = "SELECT head, label FROM campaign LEFT JOIN log ON step = head";
        let (commands, last) = db.query_row(last, [], |row| row.try_into())?;
        Ok(Self { party, round, edition, commands, last })
    }
}

impl fmt::Display for Gist {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(last) = &self.last else { return f.write_str("Not played yet.") };
        match self.party.split_at_checked(MOST_NAMED) {
            Some((named, rest @ [_, ..])) => {
                write!(f, "{} and {} more", named.join(", "), rest.len())?;
            }
            _ if self.party.is_empty() => f.write_str("No party")?,
            _ => f.write_str(&self.party.join(", "))?,
        }
        if let Some(edition) = &self.edition {
            write!(f, ", on the {edition} rules")?;
        }
        if let Some(round) = self.round {
            write!(f, ", in round {round} of a fight")?;
        }
        write!(f, ". Up to command {}: {last}", self.commands)
    }
}
