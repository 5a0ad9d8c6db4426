// The controls that the editor's forms are made of. Each changes one field of one part.
import { html } from "../../../../webui/static/core/preact.js";
import { ask } from "../../../../webui/static/ui/ask.js";
import { Button, Buttons, Toggle } from "../../../../webui/static/ui/button.js";
import { Field, Select, TextArea, typed } from "../../../../webui/static/ui/fields.js";
import { moved } from "./drafts.js";

/** @import { Children } from "../../../../webui/static/core/preact.js" */
/** @import { Part } from "./drafts.js" */

/**
 * @typedef {{ part: Part, change: (fields: Part) => unknown }} Editable
 * @typedef {{ of: Editable, name: string, label: string }} FieldProps
 */

export const SPEECH_LIMIT = 1200;
export const NOTES_LIMIT = 10000;

/** @param {FieldProps} props */
export const Line = ({ of, name, ...rest }) => html`
  <${Field} value=${of.part[name] ?? ""} onInput=${(/** @type {Event} */ event) => of.change({ [name]: typed(event) })} ...${rest} />`;

/** It has no `maxlength`, which would cut pasted text short without a word. @param {FieldProps & { limit: number }} props */
export function Lines({ of, name, limit, ...rest }) {
  const text = of.part[name] ?? "";
  return html`
    <${TextArea} value=${text} onInput=${(/** @type {Event} */ event) => of.change({ [name]: typed(event) })} ...${rest} />
    ${text.length > limit && html`<p class="problems" role="alert">This has ${text.length} characters, and the limit is ${limit}.</p>`}`;
}

/** `none` is the label of choosing nothing. @param {FieldProps & { options: (string | string[])[], none?: string }} props */
export const Choice = ({ of, name, options, none, ...rest }) => html`
  <${Select} options=${none ? [["", none], ...options] : options} initial=${of.part[name] ?? ""} value=${of.part[name] ?? ""}
    onChange=${(/** @type {Event} */ event) => of.change({ [name]: typed(event) || null })} ...${rest} />`;

/** @param {FieldProps} props */
export const Flag = ({ of, name, label }) =>
  html`<${Toggle} on=${of.part[name]} onClick=${() => of.change({ [name]: !of.part[name] })}>${label}<//>`;

/** A list of words, added to from `options`. @param {FieldProps & { options: string[], max: number }} props */
export function Words({ of, name, label, options, max }) {
  /** @type {string[]} */
  const words = of.part[name] ?? [];
  /** @param {Event} event */
  const add = (event) => typed(event) && of.change({ [name]: [...words, typed(event)] });
  return html`
    <${Buttons} class="word-list">
      <${Select} label=${label} value="" disabled=${words.length >= max} options=${[["", "Add…"], ...options]} onChange=${add} />
      ${words.map(
        (word, at) =>
          html`<${Button} label="Remove ${word}" onClick=${() => of.change({ [name]: words.filter((_, other) => other !== at) })}>${word} ✕<//>`,
      )}
    <//>`;
}

/** Makes a part depend on what the party has done. @param {{ of: Editable, deeds: string[] }} props */
export const When = ({ of, deeds }) =>
  deeds.length > 0 &&
  html`
    <div class="row">
      <${Choice} of=${of} name="only_if" label="Only if" none="(always)" options=${deeds} />
      <${Choice} of=${of} name="unless" label="Unless" none="(always)" options=${deeds} />
    </div>`;

/** @param {{ title: string, at: number, length: number, onMove: (to: number) => unknown }} props */
export const UpDown = ({ title, at, length, onMove }) => html`
  <${Button} label="Move ${title} up" disabled=${at === 0} onClick=${() => onMove(at - 1)}>↑<//>
  <${Button} label="Move ${title} down" disabled=${at === length - 1} onClick=${() => onMove(at + 1)}>↓<//>`;

/**
 * A list of parts, of which one is open at a time.
 * @param {object} props
 * @param {Editable} props.of
 * @param {string} props.name
 * @param {(part: Part) => string} props.titleOf
 * @param {(of: Editable) => Children} props.form
 * @param {import("../../../../webui/static/core/preact.js").Signal<string>} props.opened
 */
export function PartList({ of, name, titleOf, form, opened }) {
  /** @type {Part[]} */
  const parts = of.part[name];
  /** @param {Part[]} list @param {number} open */
  const put = (list, open) => {
    opened.value = `${name} ${open}`;
    of.change({ [name]: list });
  };
  return parts.map((part, at) => {
    const [title, isOpen] = [titleOf(part), opened.value === `${name} ${at}`];
    /** @param {Part} fields */
    const change = (fields) =>
      put(
        parts.map((it) => (it === part ? { ...it, ...fields } : it)),
        at,
      );
    const remove = async () =>
      (await ask(`Remove “${title}”?`, "Remove")) &&
      put(
        parts.filter((it) => it !== part),
        -1,
      );
    return html`
      <div class="part">
        <div class="row">
          <${Button} class="opener" aria-expanded=${isOpen} onClick=${() => (opened.value = isOpen ? "" : `${name} ${at}`)}>${title || "(no name)"}<//>
          <${UpDown} title=${title} at=${at} length=${parts.length} onMove=${(/** @type {number} */ to) => put(moved(parts, at, to), isOpen ? to : -1)} />
          <${Button} label="Remove ${title}" onClick=${remove}>✕<//>
        </div>
        ${isOpen && html`<div class="list">${form({ part, change })}</div>`}
      </div>`;
  });
}
