// What has happened, and taking it back.
import { send } from "../core/commands.js";
import { openDialog } from "../core/dialogs.js";
import { html } from "../core/preact.js";
import { table } from "../core/state.js";
import { capital } from "../core/words.js";
import { Button, Buttons, LinkButton } from "../ui/button.js";
import { withTerms } from "../ui/glossary.js";

/** Newest first. @param {{ lines: string[] }} props */
export const History = ({ lines }) => html`
  <ol class="history">
    ${lines.map((line) => html`<li>${withTerms(line)}</li>`).reverse()}
    ${!lines.length && html`<li class="empty">Nothing has happened yet.</li>`}
  </ol>`;

/** @param {{ type: "undo" | "redo" }} props */
export function StepButton({ type }) {
  const step = table()[type];
  return html`
    <${Button} disabled=${!step} title=${step?.text} meaning=${step?.entry}
      onClick=${() => send(type, { entry: step?.entry })}>${capital(type)}<//>`;
}

export function openHistory() {
  const body = () => {
    const { undo, redo, history } = table();
    return html`
      <${Buttons}>
        ${(undo || redo) && html`<${StepButton} type="undo" /><${StepButton} type="redo" />`}
        <${LinkButton} href="/recap">Recap of the evening<//>
      <//>
      ${redo && html`<p class="hint">Undone: ${redo.text}</p>`}
      <${History} lines=${history} />`;
  };
  openDialog("History", body, { wide: true });
}
