// The fields of a rule's form.
import { html } from "../../../webui/static/core/preact.js";
import { Die, FACES } from "../../../webui/static/dice/die.js";
import { Button, Buttons, Toggle } from "../../../webui/static/ui/button.js";
import { typed } from "../../../webui/static/ui/fields.js";
import { Section } from "../../../webui/static/ui/layout.js";

/** @import { Children } from "../../../webui/static/core/preact.js" */

/** @typedef {Record<string, any>} Part A rule, or one of its outcomes, steps or boxes. */

/** Makes the fields of one part. @param {Part} part @param {(part: Part) => unknown} onChange */
export function fieldsOf(part, onChange) {
  /** @param {string} key @param {unknown} value */
  const set = (key, value) => onChange({ ...part, [key]: value });
  /** @param {string} label @param {object} input */
  const field = (label, input) =>
    html`<label class="field">${label}<input autocomplete="off" dir="auto" ...${input} /></label>`;
  return {
    set,
    /** @param {string} key @param {string} label @param {string | null} [empty] */
    text: (key, label, empty = "") =>
      field(label, {
        value: part[key] ?? "",
        onInput: (/** @type {Event} */ event) => set(key, typed(event) || empty),
      }),
    /** @param {string} key @param {string} label */
    number: (key, label) =>
      field(label, {
        type: "number",
        placeholder: "any",
        value: part[key] ?? "",
        onChange: (/** @type {Event} */ event) =>
          set(key, typed(event) ? Number(typed(event)) : null),
      }),
    /** @param {string} key @param {string} label */
    numbers: (key, label) =>
      field(label, {
        placeholder: "as in 3, 2",
        value: (part[key] ?? []).join(", "),
        onChange: (/** @type {Event} */ event) =>
          set(key, (typed(event).match(/\d+/g) ?? []).map(Number)),
      }),
    /** @param {string} key @param {string} label */
    toggle: (key, label) =>
      html`<${Toggle} on=${part[key]} onClick=${() => set(key, !part[key])}>${label}<//>`,
    /** @param {string} key @param {string} label */
    faces: (key, label) => {
      /** @type {number[]} */
      const chosen = part[key] ?? [];
      const flip = (/** @type {number} */ face) =>
        set(
          key,
          FACES.filter((one) => chosen.includes(one) !== (one === face)),
        );
      return html`
        <div class="face-set" role="group" aria-label=${label}>
          <span>${label}</span>
          <div class="keep-picker">
            ${FACES.map((face) => html`<${Toggle} on=${chosen.includes(face)} onClick=${() => flip(face)}><${Die} face=${face} /><//>`)}
          </div>
        </div>`;
    },
  };
}

/** @param {ReturnType<typeof fieldsOf>} fields @param {Part} part */
export const condition = (fields, part) => html`
  <div class="rule-grid">
    ${fields.number("min_score", "Lowest score")}${fields.number("max_score", "Highest score")}
  </div>
  <details>
    <summary>Dice that it needs</summary>
    ${fields.faces("faces", "Showing")}
    <div class="rule-grid">
      ${fields.number("at_least", "At least so many")}${fields.numbers("alike", "Groups alike")}
      ${fields.number("run", "Faces in a row")}${fields.number("max_dice", "At most so many dice")}
    </div>
    <${Buttons}>
      ${(part.faces?.length > 0 || part.over_half) && fields.toggle("over_half", "More than half the dice")}
      ${fields.toggle("thrown_again", "Only after another throw")}
    <//>
  </details>`;

/**
 * A list of parts that can be added to, reordered and removed from.
 * @param {{ title: string, one: string, parts: Part[], blank: Part, onChange: (parts: Part[]) => unknown, children: (part: Part, onChange: (part: Part) => unknown) => Children }} props
 */
export function PartList({ title, one, parts, blank, onChange, children }) {
  /** @param {number} at @param {number} taken @param {Part[]} put */
  const splice = (at, taken, put) =>
    onChange([...parts.slice(0, at), ...put, ...parts.slice(at + taken)]);
  return html`
    <${Section} title=${title}>
      ${parts.map(
        (part, at) => html`
          <fieldset key=${at} class="rule-part" aria-label="${one} ${at + 1}">
            ${children(part, (changed) => splice(at, 1, [changed]))}
            <${Buttons}>
              ${at > 0 && html`<${Button} quiet onClick=${() => splice(at - 1, 2, [part, parts[at - 1]])}>Move up<//>`}
              <${Button} quiet meaning=${parts.length} onClick=${() => splice(at, 1, [])}>Remove<//>
            <//>
          </fieldset>`,
      )}
      <${Buttons}><${Button} onClick=${() => splice(parts.length, 0, [blank])}>Add ${one}<//><//>
    <//>`;
}
