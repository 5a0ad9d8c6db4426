import { html } from "../../../webui/static/core/preact.js";
import { CallPanel } from "../../../webui/static/dice/call.js";
import { RollPanel } from "../../../webui/static/dice/roll.js";
import { History } from "../../../webui/static/table/history.js";
import { JoinCode } from "../../../webui/static/table/join.js";
import { Section } from "../../../webui/static/ui/layout.js";
import { Roster } from "./creatures.js";
import { diceParts } from "./rolls.js";
import { ButtonQuestions } from "./table-questions.js";
import { TurnBanner } from "./turn.js";
import { view } from "./view.js";

export function Tv() {
  const { heroes, foes, history } = view();
  return html`
    <${TurnBanner} />
    <main class="tv">
      <div class="stage">
        <${ButtonQuestions} />
        <${CallPanel} parts=${diceParts} />
        <${RollPanel} parts=${diceParts} />
      </div>
      <div class="side">
        ${heroes.length > 0 && html`<${Section} title="Party"><${Roster} list=${heroes} /><//>`}
        ${foes.length > 0 && html`<${Section} title="Foes"><${Roster} list=${foes} /><//>`}
        <div class="foot"><${History} lines=${history.slice(-4)} /><${JoinCode} /></div>
      </div>
    </main>`;
}
