// Making a rule: its form, what it makes of the last throw, and its odds. The draft survives a reload.
import { post, sendAndClose } from "../../../webui/static/core/commands.js";
import { openDialog } from "../../../webui/static/core/dialogs.js";
import { html, signal } from "../../../webui/static/core/preact.js";
import { stored } from "../../../webui/static/core/stored.js";
import { Die } from "../../../webui/static/dice/die.js";
import { ask } from "../../../webui/static/ui/ask.js";
import { Button, Buttons } from "../../../webui/static/ui/button.js";
import { Section } from "../../../webui/static/ui/layout.js";
import { Odds, useQuery } from "./odds.js";
import { RuleForm } from "./rule-form.js";
import { view } from "./view.js";

/** @import { ScoringRule, TrialView } from "./views.js" */

/** @typedef {{ rule: ScoringRule, key?: string, revision?: string }} Draft A new rule has no key. */

export const RULES = "/api/documents/rules";
export const draft = stored("rule draft", /** @type {Draft | null} */ (null));
/** It goes up when the list of rules may have changed. */
export const saves = signal(0);

/** @param {Draft} edited @param {boolean} asNew Resolves to the saved rule's key. */
async function save({ rule, key, revision }, asNew) {
  const path = key && !asNew ? `${RULES}/${key}?revision=${revision}` : RULES;
  const saved = await post(path, new Blob([JSON.stringify(rule)], { type: "application/json" }));
  saves.value++;
  return saved?.key;
}

/** @param {{ trial: TrialView }} props */
const Trial = ({ trial: { faces, worth, summary } }) =>
  faces.length
    ? html`
      <p class="kept-dice">${faces.map((face) => html`<${Die} face=${face} worth=${worth} />`)}</p>
      <p class="trial" role="status">${summary}</p>`
    : html`<p class="hint">Throw some dice, and this rule scores them here.</p>`;

/** @param {{ edited: Draft, close: () => void }} props */
function Editor({ edited, close }) {
  const { rule } = edited;
  const trial = useQuery({ type: "try_rule", rule }, view().version);
  const finish = () => {
    draft.value = null;
    close();
  };
  const use = async () => {
    const key = await save(edited, false);
    if (key) finish();
    if (key) await sendAndClose("choose_rule", { key });
  };
  const drop = async () => (await ask("Drop what you have changed?", "Drop it")) && finish();
  /** @param {ScoringRule} changed */
  const change = (changed) => {
    draft.value = { ...edited, rule: changed };
  };
  return html`
    <div class="rule-editor">
      <div class="rule-form"><${RuleForm} rule=${rule} onChange=${change} /></div>
      <div class="rule-results">
        <${Buttons}>
          <${Button} main onClick=${use}>Save and use<//>
          <${Button} onClick=${async () => (await save(edited, false)) && finish()}>Only save<//>
          ${edited.key && html`<${Button} onClick=${async () => (await save(edited, true)) && finish()}>Save as new<//>`}
          <${Button} quiet onClick=${drop}>Drop<//>
        <//>
        ${trial?.error && html`<p class="problems" role="alert">${trial.error}</p>`}
        ${
          trial &&
          !trial.error &&
          html`
            <${Section} title="The last throw"><${Trial} trial=${trial} /><//>
            <${Section} title="Odds"><${Odds} rule=${rule} /><//>`
        }
      </div>
    </div>`;
}

export const openEditor = () =>
  openDialog(
    "Your rule",
    (close) => draft.value && html`<${Editor} edited=${draft.value} close=${close} />`,
    { wide: true },
  );
