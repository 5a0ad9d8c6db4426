// The Powers of a foe of the GM's own: borrowed from the bestiary, or written.
import { openDialog } from "../../../webui/static/core/dialogs.js";
import { html } from "../../../webui/static/core/preact.js";
import { joined } from "../../../webui/static/core/words.js";
import { Button, Buttons } from "../../../webui/static/ui/button.js";
import {
  Field,
  Form,
  NumberField,
  Select,
  Submit,
  TextArea,
} from "../../../webui/static/ui/fields.js";
import { Section, TwoLines } from "../../../webui/static/ui/layout.js";
import { rules } from "./view.js";

/** @import { Power } from "./views.js" */
/** @import { Values } from "../../../webui/static/ui/fields.js" */

const MAX_POWERS = 6;
const TIMINGS = [
  ["Active", "As its Action"],
  ["Heroic", "As its Action, once"],
  ["Passive", "Always on"],
];
const ATTACKS = [["", "None"], "melee", "ranged", "magic"];
const CATCHES = [
  ["", "One target"],
  ["enemies", "Its enemies in an Area"],
  ["everyone", "Everyone in an Area"],
];

/** A Power that is always on is no Action, so its attack only says which rolls gain the dice.
 * @param {Values} values */
function powerOf({ name, text, timing, attack, area, against, setback, bonus, resists }) {
  const isAction = timing !== "Passive";
  const attacks = !isAction && attack ? [attack] : [];
  const effects = [
    isAction && attack && { do: "attack", attack, area: area || null, psychic: against === "WP" },
    isAction && setback && { do: "inflict", setback },
    Number(bonus) && { do: "bonus_dice", amount: Number(bonus), attacks },
    Number(resists) && { do: "ignore_successes", amount: Number(resists), against },
  ].filter(Boolean);
  const isHostile = isAction && Boolean(attack || setback);
  return {
    name: name.trim(),
    text,
    timing,
    effects,
    source: attack === "magic" ? "Magic" : "Talent",
    role: isHostile ? "attack" : Number(resists) ? "defence" : "utility",
    target: isHostile ? "enemy" : "self",
    lasts: isAction && !attack && (Number(bonus) || Number(resists)) ? "fight" : null,
  };
}

/** @param {(power: any) => void} add */
function openWriter(add) {
  /** @param {() => void} close */
  const body = (close) => {
    /** @param {Values} values */
    const submit = (values) => {
      add(powerOf(values));
      close();
    };
    return html`
      <${Form} onSubmit=${submit}>
        <div class="row">
          <${Field} label="Name of the Power" name="name" required />
          <${Select} label="Used" name="timing" options=${TIMINGS} />
        </div>
        <${TextArea} label="What it does, in your words" name="text" maxlength="300" />
        <div class="row">
          <${Select} label="Attack" name="attack" options=${ATTACKS} />
          <${Select} label="Catches" name="area" options=${CATCHES} />
          <${Select} label="Defense" name="against" options=${["DP", "WP"]} />
        </div>
        <div class="row">
          <${Select} label="Inflicts" name="setback" options=${[["", "Nothing"], ...rules().setbacks]} />
          <${NumberField} label="Extra dice" name="bonus" max="30" required=${false} />
          <${NumberField} label="Successes it ignores" name="resists" required=${false} />
        </div>
        <${Submit}>Add the Power<//>
      <//>`;
  };
  openDialog("A new Power", body, { wide: true });
}

/** @param {(power: Power) => void} add */
function openLender(add) {
  /** @param {() => void} close */
  const body = (close) => {
    /** @param {Power} power @param {string} foe */
    const entry = (power, foe) => {
      const take = () => {
        add(power);
        close();
      };
      return html`<${Button} onClick=${take}><${TwoLines} title="${power.name} (${foe})" note=${power.text} /><//>`;
    };
    return html`
      <div class="list attacks">
        ${rules().foes.flatMap((foe) => foe.powers.map((power) => entry(power, foe.name)))}
      </div>`;
  };
  openDialog("Borrow a Power", body, { wide: true });
}

/** A new Power replaces one of the same name. @param {{ powers: Power[], onChange: (powers: Power[]) => void }} props */
export function FoePowers({ powers, onChange }) {
  /** @param {string} name */
  const without = (name) => powers.filter((power) => power.name !== name);
  /** @param {Power} power */
  const add = (power) => onChange([...without(power.name), power]);
  const isFull = powers.length >= MAX_POWERS;
  return html`
    <${Section} title="Powers">
      ${powers.map(
        ({ name, timing, text }) => html`
          <div class="row" key=${name}>
            <p><${TwoLines} title=${name} note=${joined([timing, text])} /></p>
            <${Button} label="Remove ${name}" onClick=${() => onChange(without(name))}>✕<//>
          </div>`,
      )}
      <${Buttons}>
        <${Button} disabled=${isFull} onClick=${() => openWriter(add)}>Write a Power<//>
        <${Button} disabled=${isFull} onClick=${() => openLender(add)}>Borrow a Power<//>
      <//>
    <//>`;
}
