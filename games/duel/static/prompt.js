// What one player is asked, and what there is to do with the cards.
import { send, sendMove } from "../../../webui/static/core/commands.js";
import { classes, html } from "../../../webui/static/core/preact.js";
import { StepButton } from "../../../webui/static/table/history.js";
import { Button, Buttons } from "../../../webui/static/ui/button.js";
import { withTerms } from "../../../webui/static/ui/glossary.js";
import { Answers, Offers } from "./answers.js";
import { BattlePreview } from "./board.js";
import { openPlayCard } from "./cards.js";
import { openQuickTools } from "./tools.js";
import { actsFor, cardOf, view } from "./view.js";

/** @import { Children } from "../../../webui/static/core/preact.js" */
/** @import { ChoreView, SideView } from "./views.js" */

/** @param {{ seat: number }} props */
function SeatObjection({ seat }) {
  const { objection } = view();
  if (!objection || (objection.seat ?? seat) !== seat) return null;
  const { id, text, move, appeal } = objection;
  const buttons = html`
    <${Buttons}>
      ${move && appeal && html`<${Button} onClick=${() => sendMove({ ...move, [appeal]: true })}>We agree: allow it<//>`}
      <${Button} onClick=${() => send("dismiss", { objection: id })}>OK<//>
    <//>`;
  return html`<div class="objection" role="alert" key=${id}><p>${text}</p>${actsFor(seat) && buttons}</div>`;
}

/** @param {{ side: SideView, withoutTiles?: boolean }} props */
export function Prompt({ side, withoutTiles }) {
  const { acting, event, question } = view();
  const { text, doubt } = side.prompt;
  const playing = event && question?.seat !== side.number && cardOf(event);
  return html`
    <div class=${classes("prompt", (acting.includes(side.number) || doubt) && "now")} tabindex="0" role="group"
      aria-label="${side.player}'s move">
      <${SeatObjection} seat=${side.number} />
      <p class=${classes("says", doubt && "doubt")}>${withTerms(text)}</p>
      ${playing && html`<p class="hint">${playing.name}: ${playing.rules.join(" ")}</p>`}
      <${BattlePreview} />
      ${actsFor(side.number) && html`<${Buttons}><${Answers} side=${side} withoutTiles=${withoutTiles} /><//>`}
    </div>`;
}

/** @param {{ side: SideView }} props */
export function Chores({ side }) {
  /** @param {ChoreView} chore @param {number} at */
  const item = ({ text, done, asks, buttons }, at) => html`
    <li key="${at} ${text}" class=${asks ? "ask" : classes(done && "done", done === false && "awaited")}>
      <span>${done && html`<span class="tick" role="img" aria-label="Done:">✓ </span>`}${text}</span>
      ${actsFor(side.number) && html`<${Buttons}><${Offers} offers=${buttons} /><//>`}
    </li>`;
  return (
    side.chores.length > 0 &&
    html`<ul class="chores" tabindex="0" aria-label="For ${side.player} to do">${side.chores.map(item)}</ul>`
  );
}

/** @param {{ seat: number, onMenu: () => unknown, children?: Children }} props */
export function Actions({ seat, onMenu, children }) {
  const { turn, outcome, question } = view();
  const isIdle = !turn || Boolean(outcome);
  const toolsWait = Boolean(question && question.kind !== "by_hand");
  return html`
    <div class="actions">
      ${children}
      <${Button} disabled=${isIdle || Boolean(question)} onClick=${() => openPlayCard(seat)}>Play a card<//>
      <${Button} disabled=${isIdle || toolsWait} onClick=${() => openQuickTools(seat)}>Tools<//>
      <${StepButton} type="undo" />
      <${Button} onClick=${onMenu}>Menu<//>
    </div>`;
}
