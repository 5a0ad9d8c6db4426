// The presets and the GM's own rules: choosing, sharing and deleting them.
import { post, sendAndClose } from "../../../webui/static/core/commands.js";
import { useFetched } from "../../../webui/static/core/hooks.js";
import { request } from "../../../webui/static/core/http.js";
import { html, useState } from "../../../webui/static/core/preact.js";
import { ask } from "../../../webui/static/ui/ask.js";
import { Button, Buttons, LinkButton, Toggle } from "../../../webui/static/ui/button.js";
import { FilePicker } from "../../../webui/static/ui/fields.js";
import { Bullets, TwoLines } from "../../../webui/static/ui/layout.js";
import { draft, openEditor, RULES, saves } from "./rule-editor.js";
import { view } from "./view.js";

/** @typedef {{ key: string, title: string, revision: string, starter: boolean, changed: boolean, summary: { about?: string }, problems: string[] }} ListedRule */

/** A preset is edited as a copy. @param {string} key @param {boolean} asCopy */
async function edit(key, asCopy) {
  if (draft.value && !(await ask(`Drop your unsaved rule “${draft.value.rule.name}”?`, "Drop it")))
    return;
  const { document: rule, revision } = await request(`${RULES}/${key}`);
  if (!rule) return;
  draft.value = asCopy
    ? { rule: { ...rule, name: `My ${rule.name}`.slice(0, 40) } }
    : { rule, key, revision };
  openEditor();
}

/** @param {ListedRule} rule */
async function remove({ key, title, revision }) {
  if (!(await ask(`Delete the rule “${title}”?`, "Delete"))) return;
  await post(`${RULES}/${key}/delete?revision=${revision}`);
  saves.value++;
}

/** @param {{ rule: ListedRule }} props */
function Listed({ rule }) {
  const { key, problems } = rule;
  return html`
    <li class="listed-rule">
      <${Toggle} on=${view().rule_key === key} disabled=${problems.length > 0}
        onClick=${() => sendAndClose("choose_rule", { key })}>
        <${TwoLines} title=${rule.title} note=${problems[0] ?? rule.summary.about} />
      <//>
      <${Buttons}>
        ${
          !problems.length &&
          html`<${Button} label="${rule.changed ? "Edit" : "Copy"} ${rule.title}" onClick=${() => edit(key, !rule.changed)}>${rule.changed ? "Edit" : "Copy"}<//>`
        }
        <${LinkButton} href="${RULES}/${key}/file">Share<//>
        ${rule.changed && html`<${Button} label="Delete ${rule.title}" onClick=${() => remove(rule)}>Delete<//>`}
      <//>
    </li>`;
}

export function RuleList() {
  /** @type {ListedRule[]} */
  const rules = useFetched(RULES, saves.value)?.documents ?? [];
  const [problems, setProblems] = useState(/** @type {string[]} */ ([]));
  /** @param {File} file */
  const add = async (file) => {
    const answer = await request(RULES, new Blob([file]));
    setProblems(answer.error ? (answer.problems ?? [answer.error]) : []);
    saves.value++;
  };
  const own = rules.filter((rule) => !rule.starter);
  return html`
    <${Buttons}>
      ${draft.value && html`<${Button} main onClick=${openEditor}>Go on with “${draft.value.rule.name}”<//>`}
      <${Button} onClick=${() => edit("sum", true)}>Make a rule<//>
      <${FilePicker} onPick=${add}>Add from a file<//>
    <//>
    <div role="alert"><${Bullets} class="problems" lines=${problems} /></div>
    <ul class="listed-rules">
      ${[...own, ...rules.filter((rule) => rule.starter)].map((rule) => html`<${Listed} key=${rule.key} rule=${rule} />`)}
    </ul>`;
}
