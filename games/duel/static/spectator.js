// What somebody with no seat sees, and the TV.
import { html } from "../../../webui/static/core/preact.js";
import { History } from "../../../webui/static/table/history.js";
import { Join, JoinCode } from "../../../webui/static/table/join.js";
import { BattlePreview, Step, Watched } from "./board.js";
import { sideAt, view } from "./view.js";

function Commentary() {
  const { outcome, acting, question, turn } = view();
  const player = turn > 0 && sideAt(acting[0])?.player;
  const waiting = player && `${player} ${question ? "is choosing" : "is to act"}.`;
  return html`<div class="commentary"><p class="says">${outcome?.text ?? waiting}</p><${BattlePreview} /></div>`;
}

const Halves = () => html`<${Watched} seat=${2} /><${Commentary} /><${Watched} seat=${1} />`;

export const Spectator = () => html`
  <main class="duel hand-held">
    <${Join} host="the shared tablet" hostLabel="This is the shared tablet" />
    <${Step} />
    <${Halves} />
  </main>`;

export const Tv = () => html`
  <main class="duel on-screen">
    <${Step} />
    <div class="halves"><${Halves} /></div>
    <div class="aside"><${History} lines=${view().history.slice(-9)} /><${JoinCode} /></div>
  </main>`;
