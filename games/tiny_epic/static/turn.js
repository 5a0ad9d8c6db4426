import { send } from "../../../webui/static/core/commands.js";
import { classes, html } from "../../../webui/static/core/preact.js";
import { joined } from "../../../webui/static/core/words.js";
import { TrayStatus } from "../../../webui/static/dice/tray-status.js";
import { MenuButton } from "../../../webui/static/table/menu.js";
import { Button } from "../../../webui/static/ui/button.js";
import { myHero, view } from "./view.js";

export function TurnBanner() {
  const { turn, fighting, heroes, story } = view();
  const hero = myHero();
  const isMine = hero && turn?.who === hero.id;
  const isNext = hero && turn?.next === hero.id && heroes.length > 1;
  const whose = isMine ? "Your Turn" : `${turn?.name}'s Turn`;
  return html`
    <header class=${classes("banner", isMine && "yours")}>
      <div class="whose">
        <h1>${turn ? whose : (story.title ?? "Free play")}</h1>
        <p><${TrayStatus} /> ${joined([fighting && `Round ${turn?.round}`, isNext && "you are next"])}</p>
      </div>
      ${isMine && html`<${Button} meaning=${turn.id} onClick=${() => send("end_turn", { turn: turn.id })}>End Turn<//>`}
      <${MenuButton} />
    </header>`;
}
