// Fields for a card, built from the slots that the kit describes.
import { html, useState } from "../core/preact.js";
import { capital } from "../core/words.js";
import { PictureChooser } from "../kit/picture-chooser.js";
import { Button, Buttons, Toggle } from "../ui/button.js";
import { typed } from "../ui/fields.js";

/** @import { Children } from "../core/preact.js" */
/** @import { Card, Slot } from "./catalog.js" */

/**
 * @typedef {object} ControlProps
 * @property {Slot & { fixed?: boolean }} slot
 * @property {any} value
 * @property {(value: any) => void} onChange An empty text stands for no value.
 * @property {Card} [newPart] What a Power or an ability starts with.
 */

const ONE_LINE = 40;
const ALWAYS_SHOWN = ["amount", "to", "offense", "defense"];

/** @param {string} word */
const spaced = (word) => word.replaceAll("_", " ");

/** @param {Slot} slot */
const labelOf = (slot) => slot.caption || capital(spaced(slot.name));

/** @param {Slot[]} slots */
function blank(slots) {
  /** @param {Slot} slot */
  const first = (slot) => {
    if (slot.type === "number") return 1;
    return slot.many ? [] : slot.choices[0];
  };
  const needed = slots.filter((slot) => slot.required && slot.type !== "text");
  return Object.fromEntries(needed.map((slot) => [slot.name, first(slot)]));
}

/** @param {{ label: string, choices: string[], value: string, onChange: (value: string) => void }} props */
const WordField = ({ label, choices, value, onChange }) => html`
  <label class="field">
    ${label}
    <select value=${value} onChange=${(/** @type {Event} */ event) => onChange(typed(event))}>
      ${[...new Set([...choices, value])].map((word) => html`<option value=${word}>${spaced(word) || "(usual)"}</option>`)}
    </select>
  </label>`;

/** @param {ControlProps} props */
function Words({ slot, value, onChange }) {
  /** @type {string[]} */
  const chosen = value ?? [];
  /** @param {string} word */
  const flip = (word) =>
    onChange(chosen.includes(word) ? chosen.filter((it) => it !== word) : [...chosen, word]);
  return html`
    <details class="whole">
      <summary>${labelOf(slot)}: ${chosen.map(spaced).join(", ") || "none"}</summary>
      <${Buttons}>
        ${slot.choices.map((word) => html`<${Toggle} on=${chosen.includes(word)} onClick=${() => flip(word)}>${spaced(word)}<//>`)}
      <//>
    </details>`;
}

/** @param {ControlProps} props */
function Typed({ slot, value, onChange }) {
  /** @param {Event} event */
  const onInput = (event) => onChange(slot.many ? typed(event).split("\n") : typed(event));
  const common = {
    value: slot.many ? (value ?? []).join("\n") : (value ?? ""),
    autocomplete: "off",
    dir: "auto",
    onInput,
  };
  /** @param {string} size @param {Children} input */
  const labelled = (size, input) =>
    html`<label class="field ${size}">${labelOf(slot)}${input}</label>`;
  if (slot.many)
    return labelled(
      "half",
      html`<textarea rows="3" placeholder="One on each line" ...${common} />`,
    );
  if (slot.type === "text") {
    return slot.most > ONE_LINE
      ? labelled("whole", html`<textarea rows="2" maxlength=${slot.most} ...${common} />`)
      : labelled("half", html`<input maxlength=${slot.most} ...${common} />`);
  }
  if (slot.choices.length)
    return labelled(
      "",
      html`<input placeholder="1, or ${slot.choices.join(", ")}" ...${common} />`,
    );
  return labelled(
    "small",
    html`<input type="number" min=${slot.least} max=${slot.most} readonly=${slot.fixed} ...${common} />`,
  );
}

/**
 * The `shown` slots, and the rest folded away unless the record already uses them.
 * @param {{ slots: Slot[], shown: Slot[], record: Card, onChange: (record: Card) => void }} props
 */
function Folded({ slots, shown, ...rest }) {
  const others = slots.filter((slot) => !shown.includes(slot));
  const [startsOpen] = useState(others.some((slot) => slot.name in rest.record));
  return html`
    <${Fields} slots=${shown} ...${rest} />
    ${
      others.length > 0 &&
      html`<details open=${startsOpen}><summary>More</summary><${Fields} slots=${others} ...${rest} /></details>`
    }`;
}

/**
 * @param {ControlProps & { add: string, fresh: Card, item: (record: Card, at: number, replace: (...next: Card[]) => void) => Children }} props
 */
function List({ slot, value, onChange, add, fresh, item }) {
  /** @type {Card[]} */
  const records = value ?? [];
  /** @param {number} at @returns {(...next: Card[]) => void} */
  const replacing =
    (at) =>
    (...next) =>
      onChange([...records.slice(0, at), ...next, ...records.slice(at + 1)]);
  return html`
    <div class="whole list">
      ${records.map((record, at) => html`<fieldset>${item(record, at, replacing(at))}</fieldset>`)}
      ${records.length < slot.many && html`<${Buttons}><${Button} onClick=${() => onChange([...records, fresh])}>${add}<//><//>`}
    </div>`;
}

/** @param {ControlProps} props */
function Parts(props) {
  const { name: plural, slots } = props.slot;
  const name = plural.replace(/ies$/, "y").replace(/s$/, "");
  const shown = slots.slice(0, slots.findIndex((inner) => inner.type === "effect") + 1);
  /** @type {Parameters<typeof List>[0]["item"]} */
  const item = (part, at, replace) => html`
    <legend>${capital(name)} ${at + 1}</legend>
    <${Folded} slots=${slots} shown=${shown} record=${part} onChange=${replace} />
    <${Buttons}><${Button} meaning=${props.value.length} onClick=${() => replace()}>Remove ${name} ${at + 1}<//><//>`;
  return html`<${List} ...${props} add="Add ${name}" fresh=${{ ...blank(slots), ...props.newPart }} item=${item} />`;
}

/** @param {ControlProps} props */
function Effects(props) {
  const { verbs, name } = props.slot;
  const isMain = name === "effects";
  const fresh = (verb = Object.keys(verbs)[0]) => ({ do: verb, ...blank(verbs[verb]) });
  /** @type {Parameters<typeof List>[0]["item"]} */
  const item = (effect, at, replace) => {
    const slots = verbs[effect.do];
    const shown = slots.filter((slot) => slot.required || ALWAYS_SHOWN.includes(slot.name));
    return html`
      <div class="row">
        <${WordField} label=${isMain ? "Effect" : labelOf(props.slot)} choices=${Object.keys(verbs).sort()}
          value=${effect.do} onChange=${(/** @type {string} */ verb) => replace(fresh(verb))} />
        <${Button} label="Remove effect ${at + 1}" meaning=${props.value.length} onClick=${() => replace()}>✕<//>
      </div>
      <${Folded} key=${effect.do} slots=${slots} shown=${shown} record=${effect} onChange=${replace} />`;
  };
  return html`<${List} ...${props} add=${isMain ? "Add effect" : "Add an either-or effect"} fresh=${fresh()} item=${item} />`;
}

/** @param {ControlProps} props */
function Control(props) {
  const { slot, onChange } = props;
  const value = props.value ?? slot.default;
  if (slot.name === "emblem")
    return html`<${PictureChooser} value=${value ?? ""} onChange=${onChange} />`;
  if (slot.type === "part") return html`<${Parts} ...${props} />`;
  if (slot.type === "effect") return html`<${Effects} ...${props} />`;
  if (slot.type === "flag") {
    return html`<${Toggle} on=${value} onClick=${() => onChange(value ? "" : true)}>${labelOf(slot)}<//>`;
  }
  if (slot.type !== "word") return html`<${Typed} ...${props} value=${value} />`;
  if (slot.many) return html`<${Words} ...${props} value=${value} />`;
  const choices = slot.required || slot.default ? slot.choices : ["", ...slot.choices];
  return html`<${WordField} label=${labelOf(slot)} choices=${choices} value=${value ?? choices[0]} onChange=${onChange} />`;
}

/** The card without the fields that were emptied. @param {any} record @returns {any} */
export function filledIn(record) {
  if (Array.isArray(record)) return record.map(filledIn);
  if (record?.constructor !== Object) return record;
  const kept = Object.entries(record).filter(([, value]) => value !== "");
  return Object.fromEntries(kept.map(([name, value]) => [name, filledIn(value)]));
}

/** @param {{ slots: Slot[], record: Card, onChange: (record: Card) => void, newPart?: Card }} props */
export const Fields = ({ slots, record, onChange, newPart }) => html`
  <div class="card-fields">
    ${slots.map(
      (slot) => html`
        <${Control} key=${slot.name} slot=${slot} value=${record[slot.name]} newPart=${newPart}
          onChange=${(/** @type {unknown} */ value) => onChange({ ...record, [slot.name]: value })} />`,
    )}
  </div>`;
