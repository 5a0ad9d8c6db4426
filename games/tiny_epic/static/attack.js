// Choosing an attack and its target.
import { sendAndClose } from "../../../webui/static/core/commands.js";
import { openDialog } from "../../../webui/static/core/dialogs.js";
import { html, useState } from "../../../webui/static/core/preact.js";
import { isGM } from "../../../webui/static/core/state.js";
import { capital, dice, joined } from "../../../webui/static/core/words.js";
import { Button, Buttons, Toggle } from "../../../webui/static/ui/button.js";
import { withTerms } from "../../../webui/static/ui/glossary.js";
import { Section, TwoLines } from "../../../webui/static/ui/layout.js";
import { creature, enemiesOf, headsOf, sideOf } from "./view.js";

/** @import { Creature, Whole } from "./view.js" */

/** @typedef {{ attack?: string, power?: string }} Way */

/** @param {Creature} one */
function brief(one) {
  const { DP, WP } = one.defenses;
  return joined([headsOf(one) > 1 && `×${headsOf(one)}`, `DP ${DP.now}`, `WP ${WP.now}`, one.area]);
}

/** @param {{ list: Creature[], onChoose: (target: Creature) => unknown, none?: string }} props */
export function Targets({ list, onChoose, none = "No enemy is in sight." }) {
  if (!list.length) return html`<p class="empty">${none}</p>`;
  /** @param {Creature} one */
  const target = (one) => html`
    <${Button} key=${one.id} class="target" onClick=${() => onChoose(one)}>
      <${TwoLines} title=${one.name} note=${brief(one)} />
    <//>`;
  return html`<${Buttons}>${list.map(target)}<//>`;
}

/** @param {{ one: Whole, first?: Way }} props */
function Attack({ one, first }) {
  const [way, setWay] = useState(first ?? { attack: one.usual_attack });
  /** @param {string} title @param {string} note @param {Way} fields */
  const option = (title, note, fields) => html`
    <${Toggle} on=${fields.attack === way.attack && fields.power === way.power} onClick=${() => setWay(fields)}>
      <${TwoLines} title=${title} note=${note} />
    <//>`;
  /** @param {Creature} target */
  const choose = (target) => sendAndClose("call", { who: one.id, ...way, targets: [target.id] });
  const powers = one.powers.filter((power) => power.attack && (isGM() || !power.blocked));
  const chosen = one.powers.find((power) => power.name === way.power);
  const allies = sideOf(one).filter((other) => other.id !== one.id && other.standing);
  return html`
    <${Buttons}>
      ${Object.entries(one.attacks).map(([attack, pool]) => option(capital(attack), dice(pool), { attack }))}
      ${powers.map(({ name, blocked, timing }) => option(name, blocked ? "not ready" : timing, { power: name }))}
    <//>
    ${chosen && html`<p class="why">${withTerms(chosen.text)}</p>`}
    <${Section} title="Against"><${Targets} list=${enemiesOf(one)} onChoose=${choose} /><//>
    <details>
      <summary>Their own side</summary>
      <${Targets} list=${allies} onChoose=${choose} none="Nobody else is on it." />
    </details>`;
}

/** @param {Whole} attacker @param {Way} [first] */
export function openAttack({ id, name }, first) {
  const body = () => {
    const one = creature(id);
    return one && html`<${Attack} one=${one} first=${first} />`;
  };
  openDialog(`${name} attacks`, body, { wide: true });
}
