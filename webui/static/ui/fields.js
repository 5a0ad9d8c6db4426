// Form controls. A field keeps what was typed while the view changes around it.
import { classes, html } from "../core/preact.js";
import { Button } from "./button.js";

/** @import { Children } from "../core/preact.js" */

/** The value of the field that an event came from. @param {Event} event */
export const typed = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/** @param {{ label: Children, initial?: string | number }} props Others go to the input. */
export const Field = ({ label, initial = "", ...rest }) => html`
  <label class="field">
    ${label}<input defaultValue=${initial} maxlength="40" autocomplete="off" dir="auto" ...${rest} />
  </label>`;

/** @param {{ label: Children, initial?: number }} props */
export const NumberField = (props) =>
  html`<${Field} type="number" inputmode="numeric" min="1" max="99" required ...${props} />`;

/** @param {{ label: Children, initial?: string }} props */
export const TextArea = ({ label, initial = "", ...rest }) => html`
  <label class="field">${label}<textarea defaultValue=${initial} rows="3" dir="auto" ...${rest} /></label>`;

/**
 * An option is a word, or a value and its label.
 * @param {{ label: Children, options: (string | string[])[], initial?: string }} props
 */
export const Select = ({ label, options, initial, ...rest }) => html`
  <label class="field">
    ${label}
    <select ...${rest}>
      ${options.map((option) => {
        const [value, text] = typeof option === "string" ? [option, option] : option;
        return html`<option key=${value} value=${value} selected=${value === initial}>${text}</option>`;
      })}
    </select>
  </label>`;

/** @typedef {Record<string, string>} Values What a form's named fields hold. */

/** @param {{ onSubmit: (values: Values, form: HTMLFormElement) => unknown, children: Children }} props */
export function Form({ onSubmit, ...rest }) {
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    onSubmit(/** @type {Values} */ (Object.fromEntries(new FormData(form))), form);
  };
  return html`<form onSubmit=${submit} ...${rest} />`;
}

/** @param {{ children: Children }} props */
export const Submit = (props) => html`<${Button} main type="submit" ...${props} />`;

/**
 * A form of one line of text and its button.
 * @param {{ label: string, action: string, initial?: string, onSubmit: (text: string, form: HTMLFormElement) => unknown }} props
 */
export function LineForm({ action, onSubmit, ...field }) {
  /** @param {Values} values @param {HTMLFormElement} form */
  const submit = ({ text }, form) => onSubmit(text, form);
  return html`
    <${Form} class="row" onSubmit=${submit}>
      <${Field} name="text" required ...${field} /><${Submit}>${action}<//>
    <//>`;
}

/**
 * @param {{ label: string, value: number, onChange: (value: number) => unknown, min?: number, max?: number, signed?: boolean }} props
 */
export const Stepper = ({ label, value, onChange, min = 0, max = 99, signed }) => html`
  <div class="stepper" role="group" aria-label=${label}>
    <span>${label}</span>
    <${Button} label="${label}: less" disabled=${value <= min} onClick=${() => onChange(value - 1)}>−<//>
    <output>${signed && value > 0 ? `+${value}` : value}</output>
    <${Button} label="${label}: more" disabled=${value >= max} onClick=${() => onChange(value + 1)}>+<//>
  </div>`;

/**
 * Give `accept` for pictures only: iOS greys out every file whose ending it does not know.
 * @param {{ onPick: (file: File) => unknown, class?: string, children: Children }} props
 */
export function FilePicker({ onPick, class: extra, children, ...rest }) {
  /** @param {Event} event */
  const pick = async (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (input.files?.[0]) await onPick(input.files[0]);
    input.value = "";
  };
  return html`
    <label class=${classes("button picker", extra)}>
      ${children}<input type="file" onChange=${pick} ...${rest} />
    </label>`;
}
