//! Nested entries and their `{@tags}`, as the plain text that a book would print.

use rollwright_rules::limits;
use rollwright_rules::words::{Ability, Word, modifier};

use crate::import::fields::join;
use crate::import::json::Json;
use crate::import::pattern::word;

/// A string, an entry or a list of them, one paragraph to a line.
pub(super) fn text(entry: Json<'_>) -> String {
    let all = |key: &str| text(entry.at(key));
    if entry.0.is_array() {
        return join(entry.items().map(text), "\n");
    }
    if !entry.0.is_object() {
        return untagged(&entry.text());
    }
    match entry.at("type").lower().as_str() {
        "list" => {
            let bulleted = |item: Json<'_>| match item.has("name") {
                true => text(item),
                false => format!("- {}", text(item)),
            };
            join(entry.at("items").items().map(bulleted), "\n")
        }
        "table" => {
            let rows = [entry.at("colLabels")].into_iter().chain(entry.at("rows").items());
            let rows = rows.map(|row| join(row.at("row").or(row).items().map(text), " | "));
            join([all("caption")].into_iter().chain(rows), "\n")
        }
        "cell" if !entry.has("entry") => join(["roll.exact", "roll.min", "roll.max"].map(all), "-"),
        "attack" => {
            let kind = attack(&entry.at("attackType").lower());
            format!("{kind} Attack: {} Hit: {}", all("attackEntries"), all("hitEntries"))
        }
        "inline" | "inlineblock" => join(entry.at("entries").items().map(text), " "),
        "bonus" => signed(&all("value")),
        _ => {
            let name = all("name");
            let stop =
                if name.is_empty() || name.ends_with(['.', ':', '!', '?']) { "" } else { "." };
            let body = ["entry", "entries", "items", "tables", "text"].map(all);
            join([format!("{name}{stop}"), join(body, "\n")], " ")
        }
    }
}

/// Tags can hold tags, so each is replaced as it closes.
fn untagged(tagged: &str) -> String {
    let (mut plain, mut open) = (String::new(), Vec::new());
    let mut letters = tagged.chars().take(4 * limits::TEXT).peekable();
    while let Some(letter) = letters.next() {
        if letter == '{' && open.len() < limits::NESTING && letters.next_if_eq(&'@').is_some() {
            open.push(plain.len());
        } else if let Some(start) = open.pop_if(|_| letter == '}') {
            let inside = plain.split_off(start);
            let (name, parts) = inside.split_once(' ').unwrap_or((&inside, ""));
            let parts: Vec<_> = parts.split('|').map(str::trim).collect();
            plain.push_str(&tag(&name.to_lowercase(), &parts));
        } else if letter != ' ' || !plain.ends_with(' ') {
            plain.push(letter);
        }
    }
    plain
}

fn tag(name: &str, parts: &[&str]) -> String {
    let part = |at: usize| parts.get(at).copied().filter(|it| !it.is_empty());
    let first = part(0).unwrap_or_default();
    let shown = |at: usize, otherwise: &str| part(at).unwrap_or(otherwise).to_owned();
    let last_word = first.rsplit(' ').next().unwrap_or_default();
    match name {
        "atk" => format!("{} Attack: ", attack(first)),
        "atkr" => format!("{} Attack Roll: ", attack(first)),
        "h" => "Hit: ".to_owned(),
        "m" => "Miss: ".to_owned(),
        "hom" => "Hit or Miss: ".to_owned(),
        "hit" | "d20" | "initiative" => shown(1, &signed(first)),
        "dc" => format!("DC {}", shown(1, first)),
        "recharge" => match first {
            "" | "6" => "(Recharge 6)".to_owned(),
            _ => format!("(Recharge {first}-6)"),
        },
        "actsave" => {
            format!("{} Saving Throw: ", word(first).map_or(first, |it: Ability| it.label()))
        }
        "actsavefail" => match first {
            "1" => "First Failure: ",
            "2" => "Second Failure: ",
            "3" => "Third Failure: ",
            _ => "Failure: ",
        }
        .to_owned(),
        "actsavefailby" => format!("Failure by {first} or More: "),
        "actsavesuccess" => "Success: ".to_owned(),
        "actsavesuccessorfail" => "Failure or Success: ".to_owned(),
        "acttrigger" => "Trigger: ".to_owned(),
        "actresponse" => if first.contains('d') { "Response—" } else { "Response: " }.to_owned(),
        "hityourspellattack" => shown(0, "your spell attack modifier"),
        "dcyourspellsave" => shown(0, "your spell save DC"),
        "coinflip" => shown(0, "flip a coin"),
        "chance" => shown(1, &format!("{first} percent")),
        "dice" | "damage" | "autodice" => shown(1, &first.replace(';', "/")),
        "scaledice" | "scaledamage" => shown(4, &shown(2, first)),
        "skillcheck" | "savingthrow" => shown(1, &signed(last_word)),
        "ability" => match last_word.parse() {
            Ok(score) => shown(1, &format!("{score} ({:+})", modifier(score))),
            Err(_) => shown(1, first),
        },
        "deity" | "card" => shown(3, first),
        "quickref" => shown(4, first),
        "classfeature" => shown(5, first),
        "subclassfeature" => shown(7, first),
        "filter" | "book" | "adventure" | "link" | "5etools" | "footnote" | "homebrew" | "area"
        | "color" | "highlight" | "style" | "font" | "help" | "tip" | "loader" => first.to_owned(),
        // A link to an entry is its name, its source, and what is shown.
        _ => shown(2, first),
    }
}

/// `mw,rw` as `Melee or Ranged Weapon`.
fn attack(codes: &str) -> String {
    let named = |names: [(char, &str); 2]| {
        let given = names.into_iter().filter(|(code, _)| codes.contains(*code));
        join(given.map(|(_, name)| name.to_owned()), " or ")
    };
    let (kind, means) = ([('m', "Melee"), ('r', "Ranged")], [('w', "Weapon"), ('s', "Spell")]);
    join([named(kind), named(means)], " ")
}

pub(super) fn signed(number: &str) -> String {
    number.parse::<i32>().map_or(number.to_owned(), |number| format!("{number:+}"))
}
