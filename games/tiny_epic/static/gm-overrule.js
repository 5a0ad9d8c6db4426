// Setting anything about a hero or a foe by hand.
import { send, sendAndClose } from "../../../webui/static/core/commands.js";
import { html } from "../../../webui/static/core/preact.js";
import { Button, Buttons, Toggle } from "../../../webui/static/ui/button.js";
import { LineForm, Stepper } from "../../../webui/static/ui/fields.js";
import { DescribeHero } from "./cards.js";
import { isHero, rules, STATS, view } from "./view.js";

/** @import { Whole, WholeHero } from "./view.js" */

const FLAGS = [
  { label: "Invisible", field: "invisible", state: "Invisible" },
  { label: "Intangible", field: "intangible", state: "Intangible" },
  { label: "Defending", field: "defending", state: "Defend Others" },
  { label: "Out of shots", field: "out_of_shots", state: "Last Shot" },
];

/** @param {Whole} one @param {object} fields */
export const set = (one, fields) => send("set", { who: one.id, ...fields });

/** @param {{ one: Whole }} props */
function Numbers({ one }) {
  /** @param {string} stat */
  const stepper = (stat) => {
    const { value } = one.stats[stat];
    /** @param {number} next */
    const change = (next) =>
      set(one, { stat_rulings: { [stat]: (one.stat_rulings[stat] ?? 0) + next - value } });
    return html`<${Stepper} label=${stat} value=${value} onChange=${change} />`;
  };
  /** @param {number} dice */
  const grant = (dice) => set(one, { granted_dice: dice });
  return html`
    <${Buttons}>
      ${STATS.map(stepper)}
      <${Stepper} label="Dice on next roll" value=${one.granted_dice} onChange=${grant} />
    <//>`;
}

/** @param {{ one: Whole }} props */
function States({ one }) {
  const heroics = one.powers.filter((power) => power.timing === "Heroic");
  /** @param {string} name */
  const toggleSpent = (name) => {
    const spent = heroics.filter((power) => power.spent !== (power.name === name));
    return set(one, { spent: spent.map((power) => power.name) });
  };
  return html`
    <${Buttons}>
      ${FLAGS.map(({ label, field, state }) => {
        const on = one.states.includes(state);
        return html`<${Toggle} on=${on} onClick=${() => set(one, { [field]: !on })}>${label}<//>`;
      })}
      <${Toggle} on=${one.boon} onClick=${() => set(one, { boon: !one.boon })}>Boon<//>
      ${heroics.map(({ name, spent }) => html`<${Toggle} on=${spent} onClick=${() => toggleSpent(name)}>${name} spent<//>`)}
    <//>`;
}

/** @param {{ hero: WholeHero }} props */
const HeroFate = ({ hero }) => html`
  <${Buttons}>
    ${hero.cards.map(
      ({ id, name, flipped }) => html`
        <${Toggle} on=${flipped}
          onClick=${() => send("flip", { who: hero.id, card: id, face_up: flipped, overrule: true })}>
          ${name} face down
        <//>`,
    )}
    ${hero.owed_wounds > 0 && html`<${Button} onClick=${() => set(hero, { owed_wounds: 0 })}>Waive the Wound<//>`}
    ${
      hero.dead
        ? html`<${Button} onClick=${() => set(hero, { dead: false })}>Back from the dead<//>`
        : html`<${Button} onClick=${() => send("fate", { who: hero.id, what: "death" })}>Dies<//>`
    }
    <${Button} onClick=${() => sendAndClose("new_hero", { seat: hero.seat })}>New hero<//>
  <//>`;

/** @param {{ one: Whole }} props */
export function Overrule({ one }) {
  const areas = view().areas.map((area) => area.name);
  /** @param {string} label @param {string} field @param {string[]} options @param {string | null} now */
  const choice = (label, field, options, now) => html`
    <${Buttons}>
      <span class="label">${label}</span>
      ${options.map((it) => html`<${Toggle} on=${it === now} onClick=${() => set(one, { [field]: it })}>${it}<//>`)}
    <//>`;
  /** @param {string} name */
  const rename = (name) => set(one, { name });
  return html`
    <${Numbers} one=${one} />
    <${States} one=${one} />
    ${isHero(one) && html`<${HeroFate} hero=${one} />`}
    ${areas.length > 1 && choice("Put in", "area", areas, one.area)}
    ${choice("Size", "size_ruling", rules().sizes, one.size)}
    ${
      isHero(one)
        ? html`<${DescribeHero} hero=${one} />`
        : html`<${LineForm} label="Name" action="Rename" initial=${one.name} onSubmit=${rename} />`
    }`;
}
