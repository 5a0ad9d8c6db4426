// One player's own screen. It may be the one that runs the kit.
import { openDialog } from "../../../webui/static/core/dialogs.js";
import { classes, html } from "../../../webui/static/core/preact.js";
import { lazy } from "../../../webui/static/core/screens.js";
import { isGM } from "../../../webui/static/core/state.js";
import { StepButton } from "../../../webui/static/table/history.js";
import { JoinCode } from "../../../webui/static/table/join.js";
import { DeviceMenu } from "../../../webui/static/table/menu.js";
import { Button } from "../../../webui/static/ui/button.js";
import { Side } from "./board.js";
import { Latest } from "./latest.js";
import { DuelMenu } from "./menu.js";
import { CardActions, Chores, Prompt } from "./prompt.js";
import { Step } from "./status.js";
import { isCounting, newStickers, sideAt, view } from "./view.js";
import { Winner } from "./winner.js";

const KitMenu = lazy(async () => (await import("../../../webui/static/kit/menu.js")).KitMenu);
const KitQuestions = lazy(
  async () => (await import("../../../webui/static/kit/questions.js")).KitQuestions,
);

/** @param {number} seat */
const openMenu = (seat) =>
  openDialog("Menu", () => html`<${DuelMenu} seat=${seat} /><${isGM() ? KitMenu : DeviceMenu} />`);

const Invitation = () => html`
  <section class="duel-side invitation">
    <h2>Your opponent scans this</h2>
    <${JoinCode} />
  </section>`;

export function Phone() {
  const side = sideAt(view().seat);
  if (!side) return null;
  const seat = side.number;
  return html`
    <main class=${classes("duel hand-held", isCounting() && "counting")}>
      <header><${Step} /><${StepButton} type="undo" /><${Button} onClick=${() => openMenu(seat)}>Menu<//></header>
      ${isGM() && html`<${KitQuestions} ownMarkers=${newStickers()} />`}
      ${sideAt(3 - seat) ? html`<${Side} seat=${3 - seat} class="theirs" />` : html`<${Invitation} />`}
      <${Winner} seat=${seat} />
      <${Latest} seat=${seat} />
      <${Side} seat=${seat} class="ours" />
      <div class="dock">
        <${Chores} side=${side} />
        <${Prompt} side=${side} />
        <div class="duel-actions"><${CardActions} seat=${seat} /></div>
      </div>
    </main>`;
}
