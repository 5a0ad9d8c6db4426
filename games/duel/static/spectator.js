// What somebody with no seat sees.
import { html } from "../../../webui/static/core/preact.js";
import { Join } from "../../../webui/static/table/join.js";
import { Forecast } from "./battle.js";
import { Side, waitingFor } from "./board.js";
import { Latest } from "./latest.js";
import { Step } from "./status.js";
import { Winner } from "./winner.js";

export const Spectator = () => html`
  <main class="duel hand-held onlooker">
    <${Join} host="whoever runs the kit" hostLabel="This is the shared tablet" />
    <${Step} />
    <${Side} seat=${2} class="theirs" />
    <${Winner} />
    <${Latest} />
    <div class="commentary"><p class="says">${waitingFor()}</p><${Forecast} /></div>
    <${Side} seat=${1} class="ours" />
  </main>`;
