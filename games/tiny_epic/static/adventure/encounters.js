// The encounters prepared for this game: a place, its foes and the GM's notes.
import { send, sendAndClose } from "../../../../webui/static/core/commands.js";
import { openDialog } from "../../../../webui/static/core/dialogs.js";
import { html } from "../../../../webui/static/core/preact.js";
import { stored } from "../../../../webui/static/core/stored.js";
import { joined } from "../../../../webui/static/core/words.js";
import { ask } from "../../../../webui/static/ui/ask.js";
import { Button, Buttons, Toggle } from "../../../../webui/static/ui/button.js";
import { Form, Stepper, Submit } from "../../../../webui/static/ui/fields.js";
import { Section, TwoLines } from "../../../../webui/static/ui/layout.js";
import { AreaEditor } from "../gm-encounters.js";
import { chooseFoe } from "../gm-foes.js";
import { gmView } from "../view.js";
import { Difficulty } from "./difficulty.js";
import { Line, Lines, UpDown } from "./form-parts.js";
import { foesInWords } from "./script.js";
import { openAdventures } from "./shelf.js";

/** @import { Area, Encounter, Placed } from "../views.js" */

const NOTES_LIMIT = 2000;
/** @type {Encounter} */
const BLANK = { name: "", notes: "", foes: [], areas: [] };

/** Unsaved work, by game and by the name that the encounter had. A new one had none. */
const drafts = stored("encounter-drafts", /** @type {Record<string, Encounter>} */ ({}));

/** @param {Encounter} original */
const keyOf = (original) => `${gmView().game} ${original.name}`;

/** @param {Encounter} original */
function discard(original) {
  const { [keyOf(original)]: _, ...others } = drafts.peek();
  drafts.value = others;
}

/** @param {{ original: Encounter, close: () => void }} props */
function Prepare({ original, close }) {
  const draft = drafts.value[keyOf(original)];
  const encounter = draft ?? original;
  const { areas, foes } = encounter;
  /** @param {object} fields */
  const change = (fields) => {
    drafts.value = { ...drafts.peek(), [keyOf(original)]: { ...encounter, ...fields } };
    return true;
  };
  /** @param {Placed} foe @param {number} at */
  const row = (foe, at) => {
    /** @param {object} fields */
    const edit = (fields) =>
      change({ foes: foes.map((it, other) => (other === at ? { ...it, ...fields } : it)) });
    return html`
      <div class="row">
        <p>${foe.kind.name}${foe.area && ` in ${foe.area}`}</p>
        <${Stepper} label="Heads" value=${foe.heads} min=${1} max=${999} onChange=${(/** @type {number} */ heads) => edit({ heads })} />
        <${Toggle} on=${foe.hidden} onClick=${() => edit({ hidden: !foe.hidden })}>Hidden<//>
        <${Button} label="Another ${foe.kind.name}" onClick=${() => change({ foes: [...foes, foe] })}>Another<//>
        <${Button} label="Remove ${foe.kind.name}" onClick=${() => change({ foes: foes.filter((_, other) => other !== at) })}>✕<//>
      </div>`;
  };
  const finish = () => {
    discard(original);
    close();
  };
  const save = async () =>
    (await send("save_encounter", { encounter, replaces: original.name || null })) && finish();
  const drop = async () =>
    (await ask("Discard everything that is not saved?", "Discard")) && finish();
  const of = { part: encounter, change };
  return html`
    <${Section} title="Areas">
      <${AreaEditor} areas=${areas} onChange=${(/** @type {Area[]} */ next) => change({ areas: next })} />
    <//>
    <${Section} title="Foes">
      ${foes.map(row)}
      <${Button} onClick=${() => chooseFoe(areas, (foe) => change({ foes: [...foes, foe] }))}>Add foe<//>
      <${Difficulty} fight=${{ type: "difficulty", foes, areas }} />
    <//>
    <${Form} onSubmit=${save}>
      <${Line} of=${of} name="name" label="Name" required />
      <${Lines} of=${of} name="notes" label="Notes" limit=${NOTES_LIMIT} />
      <${Buttons}><${Submit}>Save<//>${draft && html`<${Button} onClick=${drop}>Discard<//>`}<//>
    <//>`;
}

/** @param {Encounter} original */
const openPrepare = (original) =>
  openDialog(
    "Prepare an encounter",
    (close) => html`<${Prepare} original=${original} close=${close} />`,
    { wide: true },
  );

/** @param {{ encounter: Encounter, at: number }} props */
function Saved({ encounter, at }) {
  const { name, foes } = encounter;
  const note = joined([
    foesInWords(foes) || "No fight",
    drafts.value[keyOf(encounter)] && "has unsaved changes",
  ]);
  const remove = async () =>
    (await ask(`Delete “${name}”?`, "Delete")) &&
    (await send("delete_encounter", { name })) &&
    discard(encounter);
  return html`
    <div class="row wraps">
      <p><${TwoLines} title=${name} note=${note} /></p>
      <${Button} main onClick=${() => sendAndClose("start_fight", { encounter: name })}>Start<//>
      <${Button} onClick=${() => openPrepare(encounter)}>Edit<//>
      <${UpDown} title=${name} at=${at} length=${gmView().encounters.length} onMove=${(/** @type {number} */ to) => send("move_encounter", { name, to })} />
      <${Button} label="Delete ${name}" onClick=${remove}>✕<//>
    </div>`;
}

export function openEncounters() {
  const body = () => html`
    ${gmView().encounters.map((one, at) => html`<${Saved} key=${one.name} encounter=${one} at=${at} />`)}
    <${Buttons}>
      <${Button} onClick=${() => openPrepare(BLANK)}>${drafts.value[keyOf(BLANK)] ? "Go on with the unsaved one" : "Prepare a new one"}<//>
      <${Button} onClick=${openAdventures}>Adventures<//>
    <//>`;
  openDialog("Encounters", body, { wide: true });
}
