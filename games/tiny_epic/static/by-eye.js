// A roll that somebody counted for themselves: its Successes, then its sixes if they matter.
import { send } from "../../../webui/static/core/commands.js";
import { openDialog } from "../../../webui/static/core/dialogs.js";
import { html, useState } from "../../../webui/static/core/preact.js";
import { dice, upTo } from "../../../webui/static/core/words.js";
import { Button } from "../../../webui/static/ui/button.js";
import { view } from "./view.js";

/** @param {{ labels: string[], onPick: (number: number) => unknown }} props */
const Numbers = ({ labels, onPick }) => html`
  <div class="numbers-pad">
    ${labels.map((label, at) => html`<${Button} key=${label} onClick=${() => onPick(at)}>${label}<//>`)}
  </div>`;

/** @param {number} last */
const fromZero = (last) => [0, ...upTo(last)].map(String);

/** @param {{ id: string, close: () => void }} props */
function Count({ id, close }) {
  const [successes, setSuccesses] = useState(0);
  const call = view().calls.find((one) => one.id === id);
  if (!call) return html`<p class="empty">That roll has been made, or called off.</p>`;
  /** @param {number} counted */
  const score = async (counted, sixes = 0) =>
    (await send("count_by_eye", { call: id, successes: counted, sixes })) && close();
  /** @param {number} counted */
  const pick = (counted) =>
    counted && call.by_eye !== "successes" ? setSuccesses(counted) : score(counted);
  if (!successes) {
    return html`
      <p class="question" role="status">Of ${dice(call.dice)}, how many show 4, 5 or 6?</p>
      <${Numbers} key="successes" labels=${fromZero(call.dice)} onPick=${pick} />`;
  }
  const isEach = call.by_eye === "sixes";
  return html`
    <p class="question" role="status">
      ${isEach ? `How many of the ${successes} are sixes?` : `${successes} of ${call.dice}. Is there a six?`}
    </p>
    <${Numbers} key="sixes" labels=${isEach ? fromZero(successes) : ["No six", "A six"]}
      onPick=${(/** @type {number} */ sixes) => score(successes, sixes)} />
    <${Button} quiet onClick=${() => setSuccesses(0)}>Count again<//>`;
}

/** @param {string} id */
export const openCount = (id) =>
  openDialog("Counted by eye", (close) => html`<${Count} id=${id} close=${close} />`);
