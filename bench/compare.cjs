// The work of compare.sh.
const { execFileSync } = require("node:child_process");
const { Attack, Combat, Combatant, Party } = require("dnd-combat-simulator");

const LAPS = 9;
const RUNS = 20_000;

// plain-fight.rw as the package takes it: HP, AC, initiative, to hit, then sides, dice and bonus.
// It has no critical hits and no death saves.
function plainFight() {
  const fighter = new Combatant("Fighter", 44, 18, -1, 7, 6, 2, 4);
  fighter.addAttack(new Attack(6, 2, 4));
  const sides = {
    party: [
      fighter,
      new Combatant("Rogue", 38, 16, 4, 7, 6, 1, 4),
      new Combatant("Cleric", 33, 16, -1, 6, 6, 1, 3),
      new Combatant("Wizard", 32, 15, 2, 7, 10, 2, 0),
    ],
    foes: Array.from({ length: 6 }, () => new Combatant("Orc", 15, 13, 1, 5, 12, 1, 3)),
  };
  const combat = new Combat();
  for (const [name, members] of Object.entries(sides)) {
    const party = new Party();
    members.forEach((member) => party.addMember(member));
    // Its own default sorts the foes by hit points. Rollwright's careless tactic picks at random.
    party.selectTarget = (foes) => foes[Math.floor(Math.random() * foes.length)];
    combat.addParty(party, name);
  }
  return combat;
}

function bareLoop() {
  const combat = plainFight();
  const started = performance.now();
  let [rounds, wins] = [0, 0];
  for (let run = 0; run < RUNS; run++) {
    combat.initiateCombat();
    for (; combat.isFightOnGoing(); rounds++) combat.runRound();
    if (combat.survivors()[0].party_id === "party") wins++;
    combat.reset();
  }
  const seconds = (performance.now() - started) / 1000;
  return { rate: RUNS / seconds, rounds: rounds / RUNS, wins: wins / RUNS };
}

function rollwright() {
  const lap = "bench --quiet -p rollwright-script --bench forecast -- --lap";
  return JSON.parse(execFileSync("cargo", lap.split(" ")));
}

// Other work on the machine only ever slows a lap, so each one's best counts.
const laps = Array.from({ length: LAPS }, () => [bareLoop(), rollwright()]);
const rates = ["dnd-combat-simulator", "rollwright"].map((name, index) => {
  const [{ rate, rounds, wins }] = laps.map((lap) => lap[index]).sort((a, b) => b.rate - a.rate);
  const course = `${rounds.toFixed(2)} rounds, ${(100 * wins).toFixed(1)}% won`;
  console.log(`${name}: ${rate.toFixed(0)} fights a second, ${course}`);
  return rate;
});
console.log(`ratio: ${(rates[1] / rates[0]).toFixed(2)}`);
