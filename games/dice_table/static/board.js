// The players, with their counters and their last rolls, or the score sheet.
import { send } from "../../../webui/static/core/commands.js";
import { classes, html } from "../../../webui/static/core/preact.js";
import { isGM, isTV } from "../../../webui/static/core/state.js";
import { Button } from "../../../webui/static/ui/button.js";
import { Stepper } from "../../../webui/static/ui/fields.js";
import { Section } from "../../../webui/static/ui/layout.js";
import { StepControls } from "./steps.js";
import { hasSheet, view } from "./view.js";

/** @import { ThrowerView } from "./views.js" */

/** @param {ThrowerView} one */
const hasTurn = (one) => one.seat === view().turn?.seat && !view().ending;

/** @param {{ one: ThrowerView }} props */
function Counter({ one }) {
  const { counter, seat } = view();
  if (one.counter == null || counter.shows === "score") return null;
  const name = counter.shows === "tokens" ? counter.name : "Throws left";
  if (counter.shows !== "tokens" || isTV || !(isGM() || seat === one.seat)) {
    return html`<p class="counter">${name} <b>${one.counter}</b></p>`;
  }
  const add = (/** @type {number} */ to) =>
    send("tokens", { seat: one.seat, by: to - (one.counter ?? 0) });
  return html`<${Stepper} label=${name} value=${one.counter} onChange=${add} />`;
}

/** @param {{ one: ThrowerView }} props */
function Thrower({ one }) {
  const { turn } = view();
  const give = () => send("pass_turn", { turn: turn?.id, to: one.seat });
  return html`
    <li class=${classes("thrower panel", hasTurn(one) && "active")} style=${{ "--seat": `var(--seat-${one.seat})` }}>
      <div>
        <h3>${hasTurn(one) && "▶ "}<bdi>${one.name}</bdi></h3>
        <p class="hint">${one.last}</p>
      </div>
      <${Counter} one=${one} />
      ${isGM() && !hasTurn(one) && html`<${Button} quiet label="Give ${one.name} the turn" onClick=${give}>Give turn<//>`}
    </li>`;
}

function Sheet() {
  const { rule, throwers, box_names: names, rolls } = view();
  const open = rolls.find((roll) => Object.keys(roll.boxes).length);
  /** @param {ThrowerView} one @param {string} box */
  const cell = (one, box) => {
    const points = open?.who === one.who ? open.boxes[box] : undefined;
    if (!open || points === undefined) return one.sheet[box];
    if (!open.mine) return html`<i class="would">(${points})</i>`;
    return html`
      <${Button} main=${box === open.outcome && points > 0} label="Write ${points} in ${names[box]}" meaning=${open.id}
        onClick=${() => send("fill_box", { roll: open.id, box })}>${points}<//>`;
  };
  /** @param {string} name @param {(one: ThrowerView) => unknown} value @param {string} [kind] */
  const row = (name, value, kind) => html`
    <tr key=${name} class=${kind}>
      <th scope="row">${name}</th>
      ${throwers.map((one) => html`<td class=${classes(hasTurn(one) && "active")}>${value(one)}</td>`)}
    </tr>`;
  /** @param {ThrowerView} one */
  const toward = (one) =>
    rule.boxes.reduce((sum, box) => sum + (box.for_bonus ? (one.sheet[box.name] ?? 0) : 0), 0);
  const bonus = (/** @type {ThrowerView} */ one) =>
    one.bonus ||
    (hasTurn(one) && html`<small class="would">${toward(one)}/${rule.bonus?.at_least}</small>`);
  const lastForBonus = rule.boxes.filter((box) => box.for_bonus).pop();
  return html`
    <table class="score-sheet panel">
      <thead>
        <tr>
          <th scope="col">Box</th>
          ${throwers.map(
            (one) => html`
              <th scope="col" class=${classes(hasTurn(one) && "active")}>
                ${one.wins ? "★ " : hasTurn(one) && "▶ "}<bdi>${one.name}</bdi>
              </th>`,
          )}
        </tr>
      </thead>
      <tbody>
        ${rule.boxes.flatMap((box) => [
          row(names[box.name], (one) => cell(one, box.name)),
          rule.bonus && box === lastForBonus && row(`Bonus ${rule.bonus.points}`, bonus, "adds"),
        ])}
        ${view().counter.shows === "tokens" && row(view().counter.name, (one) => one.counter)}
        ${row("Total", (one) => one.total, "adds total")}
      </tbody>
    </table>`;
}

function Steps() {
  const { rule, turn, seat, calls } = view();
  if (isTV || !(isGM() || turn?.seat === seat || calls.some((call) => call.mine))) return null;
  return rule.steps.map(
    (step, at) => html`
      <${Section} key=${at} title=${step.name}>
        <${StepControls} step=${step} onChange=${(/** @type {object} */ to) => send("set_step", { step: at, to })} />
      <//>`,
  );
}

export function Board() {
  const { throwers, turn, rule } = view();
  if (hasSheet()) return html`<${Sheet} />`;
  return html`
    <${Steps} />
    ${turn && html`<ul class="throwers">${throwers.map((one) => html`<${Thrower} key=${one.who} one=${one} />`)}</ul>`}
    ${rule.about && html`<p class="hint about">${rule.about}</p>`}`;
}
