// The kit's adventures: playing, sharing and opening them for editing.
import { post, sendAndClose } from "../../../../webui/static/core/commands.js";
import { openDialog } from "../../../../webui/static/core/dialogs.js";
import { useFetched } from "../../../../webui/static/core/hooks.js";
import { request } from "../../../../webui/static/core/http.js";
import { announce } from "../../../../webui/static/core/notices.js";
import { html, useState } from "../../../../webui/static/core/preact.js";
import { addStyles } from "../../../../webui/static/core/styles.js";
import { count, joined } from "../../../../webui/static/core/words.js";
import { ask } from "../../../../webui/static/ui/ask.js";
import { Button, Buttons, LinkButton } from "../../../../webui/static/ui/button.js";
import { FilePicker } from "../../../../webui/static/ui/fields.js";
import { Bullets, TwoLines } from "../../../../webui/static/ui/layout.js";
import { gmView } from "../view.js";
import { ADVENTURES, blankPlan, changes, discard, drafts, keep, newId } from "./drafts.js";
import { drawingUrl } from "./story.js";

/**
 * @typedef {object} Listed
 * @property {string} key
 * @property {string} title
 * @property {string} revision
 * @property {boolean} starter
 * @property {boolean} changed
 * @property {{ blurb?: string, picture?: string | null, scenes?: number }} summary
 * @property {string[]} problems
 */

await addStyles("gm.css", import.meta.url);

const MAX_BYTES = 4e6;

/** @returns {Listed[] | undefined} */
const useAdventures = () => useFetched(ADVENTURES, changes.value)?.documents;

/** @param {string} key */
export const openEditor = async (key) => (await import("./editor.js")).openEditor(key);

/** @param {Listed} adventure */
async function play({ key, title }) {
  const { story, heroes } = gmView();
  const carried =
    heroes.length > 0 ? ["The heroes carry over, healed and with their Heroics back."] : [];
  const isMidway = story.scene && !story.ending;
  if (
    isMidway &&
    !(await ask(`Leave ${story.title}, and start ${title} from the beginning?`, "Start", carried))
  )
    return;
  await sendAndClose("start_adventure", { key });
}

/** @param {Listed} adventure */
async function remove({ key, title, revision, starter }) {
  const question = starter
    ? `Put ${title} back as it came in the box?`
    : `Delete ${title} from the kit?`;
  if (
    !(await ask(question, starter ? "Put it back" : "Delete", [
      "A game that is playing it keeps its own copy.",
    ]))
  )
    return;
  if (await post(`${ADVENTURES}/${key}/delete?revision=${revision}`)) discard(key);
  changes.value++;
}

/** @param {{ adventure: Listed }} props */
const Cover = ({ adventure: { summary } }) =>
  summary.picture && html`<img class="scene-picture" src=${drawingUrl(summary.picture)} alt="" />`;

/** @param {{ adventure: Listed, hasNamesake: boolean }} props */
function Entry({ adventure, hasNamesake }) {
  const { key, title, summary, problems, starter, changed } = adventure;
  const facts = joined([
    summary.scenes && count(summary.scenes, "scene"),
    starter && (changed ? "from the box, with your changes" : "from the box"),
    hasNamesake && `${key}.toml`,
    drafts.value[key] && "has unsaved changes",
  ]);
  return html`
    <li class="adventure" aria-label=${title}>
      <${Cover} adventure=${adventure} />
      <div class="list">
        <p><${TwoLines} title=${title} note=${facts} /></p>
        ${summary.blurb && html`<p dir="auto">${summary.blurb}</p>`}
        <${Bullets} class="problems" lines=${problems.slice(0, 5)} />
        <${Buttons}>
          ${
            !problems.length &&
            html`
              <${Button} main label="Play ${title}" onClick=${() => play(adventure)}>Play<//>
              <${Button} label="Edit ${title}" onClick=${() => openEditor(key)}>Edit<//>`
          }
          <${LinkButton} href="${ADVENTURES}/${key}/file">Share as a file<//>
          ${changed && html`<${Button} onClick=${() => remove(adventure)}>${starter ? "Put it back" : "Delete"}<//>`}
        <//>
      </div>
    </li>`;
}

function Shelf() {
  const adventures = useAdventures();
  const [problems, setProblems] = useState(/** @type {string[]} */ ([]));
  if (!adventures) return null;
  const unsaved = Object.entries(drafts.value).filter(([key]) =>
    adventures.every((one) => one.key !== key),
  );
  const write = () => {
    const key = `New ${newId()}`; // no saved adventure's key has a space
    keep(key, { plan: blankPlan(), revision: null });
    return openEditor(key);
  };
  /** @param {File} file */
  const add = async (file) => {
    const answer = await request(ADVENTURES, new Blob([file]), { maxBytes: MAX_BYTES });
    setProblems(
      answer.error ? [`${file.name} was not added.`, ...(answer.problems ?? [answer.error])] : [],
    );
    if (!answer.error) announce(`${answer.title} is on the kit.`);
    changes.value++;
  };
  return html`
    <${Buttons}>
      <${Button} onClick=${write}>Write a new one<//>
      <${FilePicker} onPick=${add}>Add from a file<//>
    <//>
    ${problems.length > 0 && html`<div role="alert"><${Bullets} class="problems" lines=${problems} /></div>`}
    ${unsaved.map(
      ([key, { plan }]) => html`
        <div class="row" key=${key}>
          <p><${TwoLines} title=${plan.title} note="Not saved yet: it is only on this device" /></p>
          <${Button} label="Go on with ${plan.title}" onClick=${() => openEditor(key)}>Go on with it<//>
        </div>`,
    )}
    <ul class="shelf">
      ${adventures.map(
        (one) =>
          html`<${Entry} key=${one.key} adventure=${one} hasNamesake=${adventures.some((it) => it !== one && it.title === one.title)} />`,
      )}
    </ul>`;
}

export const openAdventures = () => openDialog("Adventures", Shelf, { wide: true });
