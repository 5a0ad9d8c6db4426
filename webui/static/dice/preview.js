// What a correction would change, shown before it is made.
import { html } from "../core/preact.js";
import { ask } from "../ui/ask.js";

/** @import { CorrectionPreview } from "../views.js" */

/** @param {string} mark @param {string} text @param {string} kind */
const line = (mark, text, kind) => html`<span class="change ${kind}"><b>${mark}</b> ${text}</span>`;

/** @param {CorrectionPreview} preview */
export function askToCorrect({ differences, dropped }) {
  const lines = [
    ...differences.map(({ change, text }) =>
      line(change === "gone" ? "No longer:" : "Now:", text, change),
    ),
    ...dropped.map((text) => line("Dropped:", text, "gone")),
  ];
  return dropped.length
    ? ask("With those dice, some later moves can't stand.", "Correct, and drop them", lines)
    : ask("This is what will change. Everything else stands.", "Correct it", lines);
}
