//! Deals random lines that mostly fit the table as it stands, so that play gets far.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rollwright_rules::content::{Creature, Item, Spell};
use rollwright_rules::words::{Ability, Condition, DamageType, Edition, Skill, Word};
use rollwright_rules::{Asking, Combatant, Question};
use rollwright_script::Game;

const CLASSES: &str =
    "barbarian bard cleric druid fighter monk paladin ranger rogue sorcerer warlock wizard";
const RACES: &str = "human dwarf halfling half-orc tiefling elf";
/// Spells that leave something behind, or answer another.
const LASTING: &str = "aid bless haste heroism false-life hold-person conjure-animals polymorph sleep shield \
                       counterspell revivify mage-armor guiding-bolt fireball";

pub struct Dealer {
    random: Xoshiro256PlusPlus,
    seated: u32,
    edition: Edition,
}

impl Dealer {
    /// Every third game is of a 2024 campaign, which seats some of 2014.
    pub fn new(seed: u64) -> Self {
        let edition = if seed % 3 == 2 { Edition::Of2024 } else { Edition::Of2014 };
        Self { random: Xoshiro256PlusPlus::seed_from_u64(seed), seated: 0, edition }
    }

    pub fn line(&mut self, game: &Game) -> String {
        if let Some(question) = game.questions().last() {
            return self.answer(question);
        }
        let table = game.session().table();
        if table.homebrew().entries().next().is_none() {
            return "import guarded.toml".to_owned();
        }
        if table.edition() != self.edition {
            return format!("edition {}", self.edition);
        }
        let all: Vec<&Combatant> = table.combatants().iter().collect();
        let able: Vec<&Combatant> = all.iter().copied().filter(|it| it.can_act()).collect();
        if able.len() < 4 && all.len() < 12 {
            return self.newcomer(game);
        }
        let anyone = *self.pick(&all);
        match self.number(0, 99) {
            0..50 if !able.is_empty() => {
                let active = table.active().filter(|it| it.can_act() && self.number(0, 1) == 0);
                let actor = active.unwrap_or_else(|| *self.pick(&able));
                let has_turn = active.is_some_and(|it| it.budget.actions_left() > 0);
                self.action(actor, &all) + if has_turn { "" } else { " free" }
            }
            0..62 if table.fight().is_some() => {
                self.words_of("next|next|next|next|next|next|next group|fight end")
            }
            0..62 => self.words_of(
                "fight start|fight start sneaking=foes|rest short|rest long|wait 3r|wait 1h",
            ),
            62..65 => self.words_of(
                "undo|undo|redo|rule waking-eases-exhaustion off|rule spell-crits-count-twice on|rule gm-confirms on",
            ),
            65..67 if all.len() < 12 => self.newcomer(game),
            67..73 if table.fight().is_some() => self.order(anyone, &all, game),
            _ => self.ruling(anyone, game),
        }
    }

    /// A change to the turn order, or the active group's attack.
    fn order(&mut self, it: &Combatant, all: &[&Combatant], game: &Game) -> String {
        let (table, who, other) = (game.session().table(), it.id.0, self.pick(all).id.0);
        let order = table.fight().map_or(&[][..], |fight| &fight.order[table.active_group()]);
        let group: Vec<_> = order.iter().map(|place| format!("@{}", place.who.0)).collect();
        let weapon =
            table.active().and_then(|it| it.profile().moves.iter().find(|it| it.is_attack()));
        match (self.number(0, 9), weapon) {
            (_, Some(weapon)) if group.len() > 1 && self.number(0, 1) == 0 => {
                format!("attack {} @{who},@{other} {}", group.join(","), weapon.id)
            }
            _ if it.away => format!("set @{who} away=off"),
            (0..2, _) => format!("order {} after=@{other}", group.join(",")),
            (2..5, _) => format!("order @{who} {}=@{other}", self.word("after before")),
            (5, _) => format!("set @{who} initiative={}", self.number(0, 25)),
            (6..8, _) => format!("turn @{who}"),
            _ => format!("set @{who} {}", self.word("away=on side=neutral")),
        }
    }

    fn answer(&mut self, question: &Question) -> String {
        let who = question.who.as_ref().map(|who| format!("@{}", who.id.0)).unwrap_or_default();
        match question.asking {
            _ if self.number(0, 19) == 0 => self.words_of("undo|next"),
            Asking::Dice { .. } => format!("answer {who} roll"),
            Asking::Total => format!("answer {who} total={}", self.number(1, 25)),
            Asking::Confirm { .. } => {
                format!("answer {who} {}", self.word("yes yes miss crit damage=3"))
            }
            Asking::SaveBonus(_) => format!("answer {who} bonus=2"),
            _ => format!("answer {who} {}", self.word("yes no")),
        }
    }

    fn newcomer(&mut self, game: &Game) -> String {
        self.seated += 1;
        let (number, level, shelves) = (self.seated, self.number(1, 20), game.session().shelves());
        let lasting = LASTING.split_whitespace().collect::<Vec<_>>().join(",");
        match self.number(0, 10) {
            10 => "add wounded-bear".to_owned(),
            0 if self.edition != Edition::Of2014 => {
                format!("build Elder{number} {}:{level} edition=2014", self.word(CLASSES))
            }
            0..3 => format!(
                "build Hero{number} {}:{level} race={}",
                self.word(CLASSES),
                self.word(RACES)
            ),
            3..5 => format!("character Sage{number} sorcerer:{} spells={lasting}", level.max(9)),
            5 => {
                let all: Vec<_> =
                    shelves.all::<Spell>().map(|it| format!("\"{}\"", it.name)).collect();
                let spells: Vec<_> = (0..12).map(|_| self.pick(&all).as_str()).collect();
                format!("creature Witch{number} hp=90 caster=wizard:20 spells={}", spells.join(","))
            }
            6 => format!("creature Thug{number} bare hp=30"),
            kind => {
                let all: Vec<_> = shelves.all::<Creature>().collect();
                let hidden = if kind == 7 {
                    format!("as=Lurker{number} hidden")
                } else {
                    format!("count={}", kind - 7)
                };
                format!("add \"{}\" {hidden}", self.pick(&all).name)
            }
        }
    }

    fn action(&mut self, actor: &Combatant, all: &[&Combatant]) -> String {
        let (who, target) = (actor.id.0, self.pick(all).id.0);
        let at = |targets: &Option<_>| match targets {
            Some(rollwright_rules::content::Targets::Own) => String::new(),
            _ => format!("@{target}"),
        };
        let mut spells = Vec::new();
        for known in actor.profile().spells.iter().filter(|it| it.prepared) {
            let (spell, slot) = (&known.spell, actor.open_slots(known.spell.level).last());
            if spell.level == 0 || slot.is_some() {
                let level = slot.filter(|_| self.number(0, 2) == 0).map(|it| format!("level={it}"));
                let (targets, level) = (at(&spell.targets), level.unwrap_or_default());
                spells
                    .push(format!("cast @{who} {} {targets} {level} ignore-components", known.id));
            }
        }
        let moves: Vec<_> =
            actor.granted_moves().chain(actor.profile().moves.iter().cloned()).collect();
        let moves: Vec<_> =
            moves.iter().filter(|it| actor.uses_of(it).is_none_or(|uses| uses.left > 0)).collect();
        let attacks: Vec<_> = moves.iter().copied().filter(|it| it.is_attack()).collect();
        let chosen = match self.number(0, 9) {
            0..6 if !spells.is_empty() => return self.pick(&spells).clone(),
            0..8 if !attacks.is_empty() => self.pick(&attacks),
            _ => self.pick(&moves),
        };
        format!("use @{who} {} {}", chosen.id, at(&chosen.action().targets))
    }

    /// Something that the GM does to a combatant.
    fn ruling(&mut self, it: &Combatant, game: &Game) -> String {
        let (who, amount) = (format!("@{}", it.id.0), self.number(0, it.max_hp().min(200)));
        let chips: Vec<_> = it.chips.iter().map(|chip| &chip.name).collect();
        match self.number(0, 27) {
26.. => self.words_of("coins WHO +7gp|pass WHO 3sp to=stash|split|counter WHO Luck max=2|give stash wand-of-web|pass stash wand-of-web to=WHO|note WHO Lurker").replace("WHO", &who),
22.. => format!("condition {who} +{}", self.word("cornered poised")),
            0..10 if it.life.is_dying() => {
                format!("{} {who}", self.word("deathsave deathsave deathsave stabilize"))
            }
            0..8 if it.life.is_dead() => format!("remove {who}"),
            0..5 => format!(
                "damage {who} {} {}",
                amount + it.hp() / 3,
                self.pick(DamageType::ALL).key()
            ),
            5..7 => format!("{} {who} {amount}", self.word("heal temp")),
            7 => format!("exhaustion {who} {}", self.number(-1, 6)),
            8..11 if !chips.is_empty() => format!("condition {who} \"-{}\"", self.pick(&chips)),
            8..11 => format!("condition {who} +{} rounds=2", self.pick(Condition::ALL).key()),
            11..13 if it.concentration.is_some() => format!("{} {who}", self.word("drop remove")),
            11..14 => format!("set {who} {}={amount}", self.word("hp max-hp temp-hp")),
            14 => format!("set {who} {}={}", self.pick(Ability::ALL).key(), self.number(1, 30)),
            15 => {
                format!(
                    "set {who} {}={}",
                    self.word("own-dice calls death-saves"),
                    self.word("on off")
                )
            }
            16 if it.character().is_some() => format!("levelup {who} {}", self.word(CLASSES)),
            16..19 => {
                let items = game.session().shelves().all::<Item>();
                let worn: Vec<_> = items.filter(|item| !item.slots().is_empty()).collect();
                format!("equip {who} \"{}\"", self.pick(&worn).name)
            }
            20 => format!(
                "improvise {who} save=con dc=14 damage=2d6 half condition=poisoned until=turn-end"
            ),
            19 => format!("check {who} {}", self.pick(Skill::ALL).key()),
            _ => format!("save {who} {} dc=13", self.pick(Ability::ALL).key()),
        }
    }

    fn number(&mut self, least: i32, most: i32) -> i32 {
        self.random.random_range(least..=most)
    }

    fn pick<'a, T>(&mut self, all: &'a [T]) -> &'a T {
        all.choose(&mut self.random).expect("something to pick")
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        self.pick::<&str>(&words.split_whitespace().collect::<Vec<_>>())
    }

    fn words_of(&mut self, lines: &str) -> String {
        (*self.pick(&lines.split('|').collect::<Vec<_>>())).to_owned()
    }
}
