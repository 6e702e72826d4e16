//! Temporary hit points for allies nearby, once or on every turn.

use serde_json::{Value, json};

use super::amount::Amount;
use super::blanks::{Form, Input, Shape};
use super::frame::{DURATIONS, both};

pub(super) fn write(form: &mut Form<'_>) -> Value {
    let amount = form.needed("amount", "Temporary hit points", "1d6 + level", Shape::Roll);
    let when = form.pick(
        "when",
        "They are given",
        &[
            ("ally-turn", "To each ally in it, on that one's turn"),
            ("own-turn", "To all in it, on each of your turns"),
            ("once", "To all in it, once"),
        ],
    );
    let area = form.ask("area", "Area", "30-foot radius", Input::Line);
    form.require(!area.is_empty(), "is needed");
    let most = if when == "ally-turn" {
        Amount::default()
    } else {
        form.amount("most", "At most how many", "", Shape::Number)
    };
    form.require(most.0.iter().all(|(level, _)| *level == 1), "takes one amount for all levels");
    let cost = form.pick(
        "cost",
        "It takes",
        &[
            ("action", "An action"),
            ("bonus action", "A bonus action"),
            ("free", "Nothing"),
            ("10 minutes", "10 minutes"),
        ],
    );
    let giving = json!({ "area": area, "targets": most, "steps": [{ "temp-hp": amount }] });
    form.say("It takes {cost}. Temporary hit points of {amount} are given {when}.");
    form.say_if(!most.is_empty(), "It reaches at most {most}.");
    form.unchecked.push("Who is inside the area.");
    if when == "once" {
        let uses = form.uses("1", "short rest");
        let action = both(&giving, json!({ "cost": cost, "spend": uses.spend }));
        return json!({ "pools": uses.pools, "actions": [action] });
    }
    let duration = form.pick("duration", "It lasts", DURATIONS);
    let concentration = form.flag("concentration", "Concentration", false);
    form.say("It lasts {duration}, or until you are incapacitated. The fight page prompts for it, and what it gave stays.");
    let uses = form.uses("1", "short rest");
    // The feature gives them and not its chip, so that they outlast the aura.
    let aura = form.part("active");
    let shelter = json!({ "name": form.part("shelter"), "due": when, "when": { "self": { "has": [aura] } }, "needs": "its aura" });
    let chip = json!({ "name": aura, "while": { "self": { "lacks": ["incapacitated"] } } });
    json!({
        "pools": uses.pools,
        "actions": [
            {
                "cost": cost,
                "spend": uses.spend,
                "targets": "self",
                "duration": duration,
                "concentration": concentration,
                "steps": [{ "apply": chip }],
            },
            both(&giving, shelter),
        ],
    })
}
