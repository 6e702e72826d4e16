//! The file's texts, without their HTML and with their blanks filled in.

use regex::Captures;
use rollwright_rules::Combatant;
use rollwright_rules::words::Ability;

use crate::import::json::Json;
use crate::import::pattern::{clip, pattern, tidy, unescaped, word};

/// One paragraph to a line.
pub(super) fn plain(html: Json<'_>) -> String {
    let text = html.text();
    let broken = pattern!(r"(?i)</(?:p|li|h\d|tr|div)>|<br ?/?>").replace_all(&text, "\n");
    let spaced = pattern!(r"(?i)</t[dh]>").replace_all(&broken, " ");
    let tags = pattern!(
        r"<[^>]*>|\[/?(?:spell|condition|skill|sense|item|magicitem|monster|action|rules?|wprop)s?\]"
    );
    let bare = tidy(&unescaped(&tags.replace_all(&spaced, "")));
    clip(&bare.lines().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n"))
}

/// What the blanks of a feature's text, such as `{{modifier:cha}}`, are filled with.
pub(super) struct Blanks<'a> {
    pub of: &'a Combatant,
    /// The level in the feature's class.
    pub level: u8,
    /// The feature's dice or number at that level.
    pub scale: Json<'a>,
}

impl Blanks<'_> {
    /// The description of a feature or an action, or else its snippet. An unknown blank stays.
    pub fn text(&self, record: Json<'_>) -> String {
        let texts = ["description", "snippet"].map(|key| plain(record.at(key)));
        let text = texts.iter().find(|it| !it.is_empty()).map_or("", String::as_str);
        let fill = |found: &Captures<'_>| {
            self.fill(&found[1].to_lowercase()).unwrap_or(found[0].to_owned())
        };
        clip(&pattern!(r"\{\{([^{}]{1,100})\}\}").replace_all(text, fill))
    }

    /// A sum, with `@min:1` or `#signed` after it.
    fn fill(&self, blank: &str) -> Option<String> {
        let dice = self.scale.at("dice.diceString").text();
        if blank == "scalevalue" && !dice.is_empty() {
            return Some(dice);
        }
        let parts =
            pattern!(r"^\(?([^@#()]*)\)?(?:@min:(\d))?(?:#(signed|unsigned))?$").captures(blank)?;
        let sum: i32 = parts[1].split('+').map(|it| self.number(it.trim())).sum::<Option<_>>()?;
        let sum = parts
            .get(2)
            .and_then(|it| it.as_str().parse().ok())
            .map_or(sum, |least| sum.max(least));
        // A bare modifier is written with its sign, so that it can follow dice.
        let is_signed =
            parts.get(3).map_or(blank.starts_with("modifier"), |it| it.as_str() == "signed");
        Some(if is_signed { format!("{sum:+}") } else { sum.to_string() })
    }

    fn number(&self, term: &str) -> Option<i32> {
        let (name, abilities) = term.split_once(':').unwrap_or((term, ""));
        let modifiers = abilities.split(',').filter_map(word::<Ability>);
        let best = modifiers.map(|it| self.of.scores().modifier(it)).max();
        let proficiency = self.of.profile().proficiency;
        match name {
            "modifier" => best,
            "savedc" => Some(8 + proficiency + best?),
            "spellattack" => Some(proficiency + best?),
            "proficiency" => Some(proficiency),
            "classlevel" => Some(self.level.into()),
            "characterlevel" => Some(self.of.profile().level.into()),
            "scalevalue" => self.scale.at("fixedValue").within(-1000, 1000),
            _ => name.parse::<i16>().ok().map(i32::from),
        }
    }
}
