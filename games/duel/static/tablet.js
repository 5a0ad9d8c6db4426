// The screen that both players share.
import { send } from "../../../webui/static/core/commands.js";
import { openDialog } from "../../../webui/static/core/dialogs.js";
import { useMedia } from "../../../webui/static/core/hooks.js";
import { classes, html, useEffect } from "../../../webui/static/core/preact.js";
import { stored } from "../../../webui/static/core/stored.js";
import { KitMenu } from "../../../webui/static/kit/menu.js";
import { KitQuestions } from "../../../webui/static/kit/questions.js";
import { JoinCode } from "../../../webui/static/table/join.js";
import { Button, Toggle } from "../../../webui/static/ui/button.js";
import { LineForm } from "../../../webui/static/ui/fields.js";
import { Section } from "../../../webui/static/ui/layout.js";
import { Champions, isActing, Status, Step } from "./board.js";
import { DuelMenu } from "./menu.js";
import { Actions, Chores, Prompt } from "./prompt.js";
import { sideAt, view } from "./view.js";

/** A tablet lies between the players. A laptop faces one of them. */
const liesBetween = stored("duel between", matchMedia("(pointer: coarse)").matches);

/** Dialogs and notices face whoever touched the tablet last. @param {boolean} isFar */
const faceFarSide = (isFar) => document.documentElement.classList.toggle("far-side", isFar);

const openDemoTable = async () => (await import("./demo.js")).openDemoTable();

/** @param {number} seat */
function openMenu(seat) {
  const toggle = () => {
    liesBetween.value = !liesBetween.value;
  };
  const body = () => html`
    <${DuelMenu} seat=${seat}>
      <${Toggle} on=${liesBetween.value} onClick=${toggle}>This screen lies between us<//>
    <//>
    <${KitMenu} />
    <${Section} title="Phones"><${JoinCode} /><//>`;
  openDialog("Menu", body);
}

/** @param {{ seat: number }} props */
function Vacant({ seat }) {
  /** @param {string} player */
  const sit = (player) => send("sit", { seat, player });
  return html`
    <div class="list">
      <${LineForm} label="Who is in seat ${seat}?" action="Sit down" onSubmit=${sit} />
      <p class="hint">Or press seat ${seat}'s button, or join from a phone.</p>
    </div>
    <${Button} onClick=${() => openMenu(seat)}>Menu<//>`;
}

/** @param {{ side: import("./views.js").SideView }} props */
const Seated = ({ side }) => html`
  <${Step} />
  <${Champions} side=${side} />
  <div class="asks"><${Prompt} side=${side} /><${Chores} side=${side} /></div>
  <div class="footing">
    <${Status} side=${side} />
    <${Actions} seat=${side.number} onMenu=${() => openMenu(side.number)}>
      ${view().demo && side.number === 1 && html`<${Button} class="asked" onClick=${openDemoTable}>Demo table<//>`}
    <//>
  </div>`;

/** @param {{ seat: number, isFar: boolean }} props */
function Half({ seat, isFar }) {
  const side = sideAt(seat);
  return html`
    <section class=${classes("side-of-table", isActing(seat) && "acting", isFar && "far", !side && "vacant")}
      aria-label="Seat ${seat}" data-seat=${seat} onPointerDown=${() => faceFarSide(isFar)}>
      ${side ? html`<${Seated} side=${side} />` : html`<${Vacant} seat=${seat} />`}
    </section>`;
}

export function Tablet() {
  const isBetween = useMedia("(min-width: 700px) and (min-height: 600px)") && liesBetween.value;
  useEffect(() => () => faceFarSide(false), [isBetween]);
  return html`
    <main class="duel shared ${isBetween ? "between" : "facing"}">
      <${Half} seat=${2} isFar=${isBetween} />
      <${Half} seat=${1} isFar=${false} />
      <div class="kit-questions"><${KitQuestions} /></div>
    </main>`;
}
