// A roll's dice: on the photo, and in a row.
import { classes, html, useState } from "../core/preact.js";
import { percent } from "../core/words.js";
import { Button } from "../ui/button.js";
import { doubtMark, draftOf, openFacePicker } from "./correction.js";
import { Die, lightOf } from "./die.js";

/** @import { RollView } from "../views.js" */

const RING_TO_DIE = 1.45;

/** @param {{ roll: RollView }} props */
export function RollPhoto({ roll }) {
  const [shape, setShape] = useState(4 / 3);
  const { faces, doubts } = draftOf(roll);
  /** @param {RollView["dice"][number]} die @param {number} at */
  const mark = ({ x, y, size }, at) => {
    const inDoubt = doubts.includes(at);
    if (x == null || y == null || !(faces[at] || inDoubt)) return null;
    const width = percent((size ?? 0.1) * RING_TO_DIE);
    return html`
      <span class=${classes("mark", inDoubt ? "doubt" : lightOf(faces[at], roll.worth))}
        style=${{ left: percent(x), top: percent(y), width, "--order": at }}
        onClick=${roll.can_correct ? () => openFacePicker(roll, at) : undefined}>
        <b>${inDoubt ? doubtMark(roll, at) : faces[at]}</b>
      </span>`;
  };
  /** @param {{ currentTarget: HTMLImageElement }} event */
  const measure = ({ currentTarget: image }) => setShape(image.naturalWidth / image.naturalHeight);
  return html`
    <div class="photo">
      <div class="frame" key=${roll.photo} style=${{ "--shape": shape }}>
        <img src="/api/photos/${roll.photo}.jpg" alt="The dice as the camera saw them" onLoad=${measure} />
        ${roll.dice.map(mark)}
      </div>
    </div>`;
}

/** @param {{ roll: RollView, readOnly?: boolean }} props */
export function DiceRow({ roll, readOnly }) {
  const { faces, doubts } = draftOf(roll);
  const isEditable = roll.can_correct && !readOnly;
  /** @param {number} face @param {number} at */
  const slot = (face, at) => {
    const inDoubt = doubts.includes(at);
    if (!face && !inDoubt) return null;
    const die = html`
      ${face ? html`<${Die} face=${face} worth=${roll.worth} />` : html`<span class="die none" />`}
      ${inDoubt && html`<b class="flag">${doubtMark(roll, at)}</b>`}`;
    const names = classes("slot", at < roll.earlier.length && "earlier");
    const style = { "--order": at };
    if (!isEditable) return html`<span class=${names} style=${style}>${die}</span>`;
    const label = `Change ${inDoubt ? "doubtful " : ""}die ${at + 1}, showing ${face || "nothing"}`;
    return html`
      <${Button} class=${names} style=${style} label=${label} onClick=${() => openFacePicker(roll, at)}>${die}<//>`;
  };
  return html`
    <div class=${classes("dice", faces.length > 24 && "many")} key=${roll.id}>
      ${faces.map(slot)}
      ${
        isEditable &&
        html`<${Button} class="slot add" label="Add a die" onClick=${() => openFacePicker(roll, faces.length)}>+<//>`
      }
    </div>`;
}
