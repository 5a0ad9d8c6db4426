// Laying out Areas, and preparing encounters.
import { send, sendAndClose } from "../../../webui/static/core/commands.js";
import { openDialog } from "../../../webui/static/core/dialogs.js";
import { html, useSignal } from "../../../webui/static/core/preact.js";
import { joined } from "../../../webui/static/core/words.js";
import { ask } from "../../../webui/static/ui/ask.js";
import { Button, Buttons, Toggle } from "../../../webui/static/ui/button.js";
import { Field, Form, LineForm, Stepper, Submit } from "../../../webui/static/ui/fields.js";
import { Section, TwoLines } from "../../../webui/static/ui/layout.js";
import { chooseFoe } from "./gm-foes.js";
import { gmView } from "./view.js";

/** @import { Area, Encounter } from "./views.js" */

/** @param {Area} one @param {Area} other */
const areLinked = (one, other) => one.links.includes(other.name) || other.links.includes(one.name);

/** @param {Area} area @param {string} name */
const without = (area, name) => ({ ...area, links: area.links.filter((link) => link !== name) });

/** @param {{ areas: Area[], onChange: (areas: object[]) => unknown }} props */
function AreaEditor({ areas, onChange }) {
  /** @param {Area} area @param {Partial<Area>} fields */
  const edit = (area, fields) =>
    onChange(areas.map((it) => (it === area ? { ...it, ...fields } : it)));
  /** @param {Area} one @param {Area} other */
  const toggleLink = (one, other) => {
    if (!areLinked(one, other)) return edit(one, { links: [...one.links, other.name] });
    const unlinked = new Map([
      [one, without(one, other.name)],
      [other, without(other, one.name)],
    ]);
    return onChange(areas.map((area) => unlinked.get(area) ?? area));
  };
  /** @param {Area} area */
  const row = (area) => {
    const others = areas.filter((other) => other !== area);
    return html`
      <${Buttons} key=${area.name}>
        <b class="label">${area.name}</b>
        <${Toggle} on=${area.hazardous} onClick=${() => edit(area, { hazardous: !area.hazardous })}>Hazardous<//>
        ${others.map(
          (other) =>
            html`<${Toggle} on=${areLinked(area, other)} onClick=${() => toggleLink(area, other)}>↔\ufe0e ${other.name}<//>`,
        )}
        <${Button} label="Remove ${area.name}" onClick=${() => onChange(others.map((it) => without(it, area.name)))}>✕<//>
      <//>`;
  };
  /** @param {string} name @param {HTMLFormElement} form */
  const add = (name, form) => {
    onChange([...areas, { name: name.trim(), hazardous: false, links: [] }]);
    form.reset();
  };
  return html`
    ${areas.map(row)}
    <${LineForm} label="New Area" action="Add Area" onSubmit=${add} />
    <p class="hint">
      With no Areas, a fight is all in one. With no links, every Area touches every other. Heroes start in the first.
    </p>`;
}

export function openAreas() {
  /** @param {Area[]} areas */
  const change = (areas) => send("set_areas", { areas });
  openDialog("Areas", () => html`<${AreaEditor} areas=${gmView().areas} onChange=${change} />`, {
    wide: true,
  });
}

/** @param {{ original: Encounter, close: () => void }} props */
function Prepare({ original, close }) {
  const plan = useSignal(original);
  const { areas, foes } = plan.value;
  /** @param {Partial<Encounter>} fields */
  const change = (fields) => {
    plan.value = { ...plan.value, ...fields };
    return true;
  };
  /** @param {Encounter["foes"][number]} foe */
  const row = (foe) => {
    /** @param {object} fields */
    const edit = (fields) =>
      change({ foes: foes.map((it) => (it === foe ? { ...it, ...fields } : it)) });
    return html`
      <div class="row">
        <p>${foe.kind.name}${foe.area && ` in ${foe.area}`}</p>
        <${Stepper} label="Heads" value=${foe.heads} min=${1} max=${999}
          onChange=${(/** @type {number} */ heads) => edit({ heads })} />
        <${Toggle} on=${foe.hidden} onClick=${() => edit({ hidden: !foe.hidden })}>Hidden<//>
        <${Button} label="Remove ${foe.kind.name}" onClick=${() => change({ foes: foes.filter((it) => it !== foe) })}>✕<//>
      </div>`;
  };
  const add = () => chooseFoe(areas, (foe) => change({ foes: [...foes, foe] }));
  /** @param {import("../../../webui/static/ui/fields.js").Values} names */
  const save = async (names) =>
    (await send("save_encounter", { encounter: { ...plan.value, ...names } })) && close();
  return html`
    <${Section} title="Areas">
      <${AreaEditor} areas=${areas} onChange=${(/** @type {Area[]} */ next) => change({ areas: next })} />
    <//>
    <${Section} title="Foes">${foes.map(row)}<${Button} onClick=${add}>Add foe<//><//>
    <${Form} class="row" onSubmit=${save}>
      <${Field} label="Name" name="name" initial=${original.name} required />
      <${Field} label="Notes" name="notes" initial=${original.notes} maxlength="300" />
      <${Submit}>Save<//>
    <//>`;
}

/** @param {object} original */
const openPrepare = (original) =>
  openDialog(
    "Prepare an encounter",
    (close) => html`<${Prepare} original=${original} close=${close} />`,
    {
      wide: true,
    },
  );

/** @param {{ encounter: Encounter }} props */
function Saved({ encounter }) {
  const { name, notes } = encounter;
  const foes = encounter.foes.map(({ heads, kind }) =>
    heads && heads > 1 ? `${heads}× ${kind.name}` : kind.name,
  );
  const remove = async () =>
    (await ask(`Delete “${name}”?`, "Delete")) && send("delete_encounter", { name });
  return html`
    <div class="row">
      <p><${TwoLines} title=${name} note=${joined([foes.join(", "), notes], ". ")} /></p>
      <${Button} main onClick=${() => sendAndClose("start_fight", { encounter: name })}>Start<//>
      <${Button} onClick=${() => openPrepare(encounter)}>Edit<//>
      <${Button} label="Delete ${name}" onClick=${remove}>✕<//>
    </div>`;
}

export function openEncounters() {
  const body = () => html`
    ${gmView().encounters.map((one) => html`<${Saved} key=${one.name} encounter=${one} />`)}
    <${Button} onClick=${() => openPrepare({ name: "", notes: "", foes: [], areas: [] })}>Prepare a new one<//>`;
  openDialog("Encounters", body, { wide: true });
}
