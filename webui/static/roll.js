// The last roll: its photo, its score, and whatever it asks.
import { open } from "./dialogs.js";
import { h } from "./dom.js";
import { send } from "./link.js";
import { STATS, button, buttons, capital, count, dice, mainButton, stepper, term, thenClose, toggle, withTerms } from "./parts.js";
import { creature, enemiesOf, everyone, isGM, myHero, redraw, store } from "./store.js";

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
export const FACES = [1, 2, 3, 4, 5, 6];

export const dieFace = (face) =>
  h("span.die", { class: face >= 4 && "success", role: "img", "aria-label": String(face) },
    PIPS[face].map((at) => h("i", { key: at, style: { "grid-area": `${Math.floor(at / 3) + 1} / ${(at % 3) + 1}` } })));

// Changes wait here while other dice are still in doubt, so that mending one doesn't confirm the rest.
let draft = {};
function draftOf(roll) {
  const key = JSON.stringify([roll.id, roll.photo, roll.dice]);
  draft[roll.id] = draft[roll.id]?.key === key ? draft[roll.id] : {
    key,
    faces: roll.dice.map((die) => (die.counted ? die.face : 0)),
    doubts: new Set(roll.dice.flatMap((die, at) => (die.doubt ? [at] : []))),
  };
  return draft[roll.id];
}

async function correct(roll, extra = {}) {
  const answer = await send("correct", { roll: roll.id, photo: roll.photo, faces: draftOf(roll).faces, ...extra });
  delete draft[roll.id];
  redraw();
  return answer;
}

function pickFace(roll, at) {
  const adding = at === draftOf(roll).faces.length;
  const choose = (face, close) => () => {
    const { faces, doubts } = draftOf(roll);
    faces[at] = face;
    doubts.delete(at);
    close();
    if (!doubts.size) correct(roll);
  };
  const doubt = roll.dice[at]?.doubt;
  open(adding ? "Add a die" : "What does this die show?", (close) => [
    doubt && h("p", `The kit's doubt: ${doubt}.`),
    h(".faces", FACES.map((face) => button(dieFace(face), choose(face, close)))),
    !adding && button("Not a die: remove it", choose(0, close)),
  ]);
}

const letterOf = (roll, at) => String.fromCharCode(65 + (roll.dice.slice(0, at).filter((die) => die.doubt).length % 26));

function photo(roll) {
  const { faces, doubts } = draftOf(roll);
  const mark = (die, at) => die.x != null && (faces[at] > 0 || doubts.has(at)) &&
    h("span.mark",
      {
        class: doubts.has(at) ? "doubt" : faces[at] >= 4 && "success",
        style: { left: `${die.x * 100}%`, top: `${die.y * 100}%`, width: `${die.size * 145}%` },
        onclick: roll.mine ? () => pickFace(roll, at) : undefined,
      },
      h("b", doubts.has(at) ? `${letterOf(roll, at)}?` : faces[at]));
  const onload = ({ target }) => target.parentNode.style.setProperty("--shape", target.naturalWidth / target.naturalHeight);
  return h(".photo", h(".frame", { key: roll.photo }, h("img", { src: `/api/photos/${roll.photo}.jpg`, alt: "The dice as the camera saw them", onload }), roll.dice.map(mark)));
}

function diceRow(roll) {
  const { faces, doubts } = draftOf(roll);
  const editable = roll.mine && roll.status !== "part";
  const one = (face, at) => {
    const shown = [face ? dieFace(face) : h("span.die.none", "–"), doubts.has(at) && h("b.flag", `${letterOf(roll, at)}?`)];
    if (!face && !doubts.has(at)) return null;
    const label = `Change ${doubts.has(at) ? "doubtful " : ""}die ${at + 1}, showing ${face || "nothing"}`;
    return editable ? button(shown, () => pickFace(roll, at), { class: "slot", "aria-label": label }) : h("span.slot", shown);
  };
  return h(".dice",
    roll.earlier.map((face) => h("span.slot.earlier", dieFace(face))),
    faces.map(one),
    editable && button("+", () => pickFace(roll, faces.length), { class: "slot add", "aria-label": "Add a die" }));
}

function score(roll) {
  if (roll.one_die) return h("p.score", h("b.number", roll.faces.join(", ")));
  const blows = [...new Set(roll.results.map((result) => result.blow).filter(Boolean))];
  const word = blows.length === 1 ? blows[0] : roll.outcome;
  const settled = ["scored", "loose", "effort"].includes(roll.status);
  return h("p.score", { class: settled ? word : "unsettled" },
    h("b.number", roll.successes), " ",
    h("span.unit", roll.successes === 1 ? "Success" : "Successes"), " ",
    settled && h("b.outcome", term(capital(word))));
}

function claims(roll) {
  const claim = (label, fields) => button(label, () => send("claim", { roll: roll.id, ...fields }));
  const thrown = roll.faces.length;
  const own = isGM() ? creature(roll.who) : myHero();
  const feat = (one, stat) => claim(`${isGM() ? `${one.name} ` : ""}${stat}`, { wish: { who: one.id, stat } });
  const attack = (one, target) => claim(`Attack ${target.name}`, { wish: { who: one.id, attack: one.usual_attack, targets: [target.id] } });
  const call = store.view.calls.find((waiting) => waiting.mine);
  const choices = (one, limit) => [STATS.map((stat) => feat(one, stat)), enemiesOf(one).slice(0, limit).map((target) => attack(one, target))];
  const likely = store.view.heroes.filter((hero) => isGM() && hero.standing)
    .flatMap((hero) => STATS.filter((stat) => hero.stats[stat].value === thrown).map((stat) => feat(hero, stat)));
  const all = () => open("Whose roll was that?", (close) =>
    h("div", { onclick: (event) => event.target.closest("button") && close() },
      everyone().filter((one) => one.standing && one.stats).map((one) => [h("h3", one.name), buttons(choices(one, 40))])), { wide: true });
  return [
    h("p.hint", "Nobody called this, so it changes nothing. Count it as:"),
    buttons(call && claim(`${call.name}: ${call.title}`, { call: call.id }), own ? choices(own, 2) : likely.slice(0, 5), button("Other…", all)),
  ];
}

function question(roll) {
  const answer = (what) => () => send("count", { roll: roll.id, what });
  const thrown = roll.faces.length;
  const asked = (text, ...answers) => h(".ask", h("p", text), roll.mine && buttons(answers));
  switch (roll.status) {
    case "check":
      return asked("Please check the marked dice. This roll counts once it is confirmed.", mainButton("These are right", () => correct(roll)));
    case "short":
      return asked(`${thrown} of ${roll.wanted}: throw ${roll.wanted - thrown === 1 ? "one" : roll.wanted - thrown} more, or score.`,
        mainButton(`Score ${dice(thrown)}`, answer("score")), button("Start again", answer("again")));
    case "over":
      return asked(`${thrown} of ${roll.wanted}: too many. Throw again, or remove a die.`,
        isGM() && button(`Score all ${thrown}`, answer("score")),
        roll.earlier.length > 0 && button("Only the last throw", answer("last_only")), button("Start again", answer("again")));
    case "effort":
      return asked(withTerms("Heroic Effort: spend 1 WP to make it 3 Successes?"),
        mainButton("Spend 1 WP", () => send("heroic_effort", { roll: roll.id, use: true })),
        button("Let it stand", () => send("heroic_effort", { roll: roll.id, use: false })));
    case "loose":
      return roll.mine ? claims(roll) : h("p.hint", "Nobody called this, so it changes nothing.");
  }
  return null;
}

function rulings(id) {
  open("Rule on this roll", (close) => {
    const roll = store.view.rolls.find((one) => one.id === id);
    return roll && [
      stepper("Successes added", roll.ruling, (ruling) => correct(roll, { ruling }), { min: -30, max: 30, signed: true }),
      toggle("Secret", roll.secret, thenClose(close, () => send("hide_roll", { roll: id, secret: !roll.secret }))),
    ];
  });
}

function earlierRolls() {
  const line = (roll) => `${roll.status === "check" ? "▲ " : ""}${roll.name ?? "Somebody"}: ${roll.title || "uncalled"}, ${count(roll.successes, "Success", "Successes")}`;
  const openOne = (id) => open("An earlier roll", () => rollPanel(store.view.rolls.find((roll) => roll.id === id), false));
  open("Earlier rolls", () => h(".list", store.view.rolls.slice(1).map((roll) => button(line(roll), () => openOne(roll.id), { key: roll.id }))));
}

export function rollPanel(roll = store.view.rolls[0], isLatest = true) {
  if (!roll) return h("section.roll.panel", { "aria-label": "Last roll" }, h("p.empty", "Throw some dice."));
  const waiting = store.view.rolls.slice(1).filter((other) => other.mine && ["check", "effort"].includes(other.status)).length;
  return h("section.roll.panel", { class: roll.status, "aria-label": isLatest ? "Last roll" : "Earlier roll" },
    h("h2.title", roll.secret && "Secret · ", [roll.name, roll.title].filter(Boolean).join(": ") || "A throw"),
    score(roll),
    roll.results.length > 0 && h("ul.results", roll.results.map((result) =>
      h("li", `${result.name}: `, result.blow && [h("b", capital(result.blow)), " · "], withTerms(result.text)))),
    roll.photo && photo(roll),
    diceRow(roll),
    question(roll),
    roll.why && h("p.why", withTerms(roll.why)),
    roll.mine || isGM() ? h(".buttons.after",
      roll.mine && roll.can_repeat && button("Again", () => send("repeat", { roll: roll.id })),
      roll.can_boon && mainButton("Grant boon", () => send("boon", { roll: roll.id })),
      isGM() && button("Rule…", () => rulings(roll.id)),
      isLatest && store.view.rolls.length > 1 && button(waiting ? `▲ ${waiting} to check` : "Earlier", earlierRolls)) : null);
}
