import { openDialog } from "../../../webui/static/core/dialogs.js";
import { html } from "../../../webui/static/core/preact.js";
import { Step, Watched } from "./board.js";
import { DuelMenu } from "./menu.js";
import { Actions, Chores, Prompt } from "./prompt.js";
import { sideAt, view } from "./view.js";

export function Phone() {
  const side = sideAt(view().seat);
  if (!side) return null;
  const seat = side.number;
  return html`
    <main class="duel hand-held">
      <${Step} />
      <${Watched} seat=${3 - seat} />
      <${Watched} seat=${seat} />
      <div class="dock">
        <${Prompt} side=${side} />
        <${Chores} side=${side} />
        <${Actions} seat=${seat} onMenu=${() => openDialog("Menu", () => html`<${DuelMenu} seat=${seat} />`)} />
      </div>
    </main>`;
}
