// Dice that no camera saw: keyed in, or photographed.
import { post, send } from "../core/commands.js";
import { openDialog } from "../core/dialogs.js";
import { html, useState } from "../core/preact.js";
import { Button, Buttons } from "../ui/button.js";
import { FilePicker } from "../ui/fields.js";
import { Die, FacePicker } from "./die.js";
import { findCall } from "./view.js";

/** @import { DiceParts } from "./view.js" */

/** @param {{ callId?: string, who?: string, parts?: DiceParts, close: () => void }} props */
function KeyIn({ callId, who, parts, close }) {
  const [faces, setFaces] = useState(/** @type {number[]} */ ([]));
  const call = findCall(callId); // its pool can change while this is open
  if (callId && !call) return html`<p class="empty">That roll has been made, or called off.</p>`;
  const wanted = call && call.dice - call.thrown;
  /** @param {number[]} all */
  const score = async (all) => {
    const dice = all.map((face) => ({ face }));
    if (await send("throw", { call: callId, who: call?.who ?? who, dice })) close();
  };
  /** @param {number} face */
  const add = (face) => {
    const all = [...faces, face];
    setFaces(all);
    return all.length === wanted && score(all);
  };
  return html`
    ${call && !faces.length && parts?.keyIn?.(call, close)}
    <p role="status">${call && `${faces.length} of ${wanted}. `}Tap each die's face.</p>
    <${FacePicker} worth=${call?.worth} onPick=${add} />
    <div class="dice keyed">
      ${faces.map((face) => html`<span class="slot"><${Die} face=${face} worth=${call?.worth} /></span>`)}
    </div>
    <${Buttons}>
      <${Button} main disabled=${!faces.length} onClick=${() => score(faces)}>Done<//>
      <${Button} disabled=${!faces.length} onClick=${() => setFaces(faces.slice(0, -1))}>Take back<//>
    <//>`;
}

/**
 * With no `callId`, it is a throw by `who` that nobody called for.
 * @param {{ callId?: string, who?: string | null, parts?: DiceParts }} props
 */
export const openKeyIn = (props) =>
  openDialog("Key in the dice", (close) => html`<${KeyIn} ...${props} close=${close} />`);

/** @param {{ callId?: string, label?: string, onRead?: () => void }} props */
export function PhotoPicker({ callId, label = "Photo of dice", onRead }) {
  const [isReading, setReading] = useState(false);
  /** @param {File} file */
  const read = async (file) => {
    setReading(true);
    const query = callId ? `?call=${encodeURIComponent(callId)}` : "";
    const answer = await post(`/api/photo${query}`, file);
    setReading(false);
    if (!answer) return;
    onRead?.();
    scrollTo({ top: 0 });
  };
  return html`
    <${FilePicker} accept="image/*" capture="environment" disabled=${isReading} onPick=${read}>
      ${isReading ? "Reading…" : label}
    <//>`;
}

/** @param {{ who?: string | null, parts?: DiceParts }} props */
export const UncalledThrow = (props) =>
  html`<${PhotoPicker} /><${Button} onClick=${() => openKeyIn(props)}>Key in dice<//>`;
