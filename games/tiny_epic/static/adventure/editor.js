// Editing an adventure: its scenes down the side, and one of them in a form.
import { send } from "../../../../webui/static/core/commands.js";
import { openDialog } from "../../../../webui/static/core/dialogs.js";
import { request } from "../../../../webui/static/core/http.js";
import { announce, refuse } from "../../../../webui/static/core/notices.js";
import { html, useState } from "../../../../webui/static/core/preact.js";
import { ask } from "../../../../webui/static/ui/ask.js";
import { Button, Buttons, Toggle } from "../../../../webui/static/ui/button.js";
import { Bullets } from "../../../../webui/static/ui/layout.js";
import { gmView } from "../view.js";
import {
  ADVENTURES,
  blankScene,
  changes,
  discard,
  drafts,
  editing,
  keep,
  moved,
  toAdventure,
  toPlan,
  unusedName,
  uploads,
} from "./drafts.js";
import { Flag, Line, Lines, NOTES_LIMIT, UpDown } from "./form-parts.js";
import { PictureField } from "./picture-field.js";
import { useQuery } from "./query.js";
import { OwnFoes } from "./scene-foes.js";
import { SceneForm } from "./scene-form.js";

/** @import { Children } from "../../../../webui/static/core/preact.js" */
/** @import { Part, Plan } from "./drafts.js" */
/** @import { Editable } from "./form-parts.js" */

/** @typedef {{ key: string, revision?: string, document?: Part }} Saved What the kit holds, if anything. */

const MAX_SCENES = 60;
// A page is one of these, or a scene's place in the list.
const [COVER, FOES] = [-1, -2];

/** @param {{ of: Editable, picture: Children }} props */
const Cover = ({ of, picture }) => html`
  <div class="row"><${Line} of=${of} name="title" label="Adventure's title" />${picture}</div>
  <${Lines} of=${of} name="blurb" label="What the players are told first" limit=${300} />
  <${Lines} of=${of} name="notes" label="Your notes on the whole story" rows="12" limit=${NOTES_LIMIT} />
  <${Buttons}><${Flag} of=${of} name="explains_words" label="Explain each rule word as it comes up" /><//>`;

/** @param {{ of: Editable & { part: Plan }, page: number, onTurn: (page: number) => void }} props */
function Pages({ of: { part: plan, change }, page, onTurn }) {
  const { scenes } = plan;
  /** @param {Part[]} list @param {number} next */
  const put = (list, next) => {
    change({ scenes: list });
    onTurn(next);
  };
  const add = () =>
    put(
      [
        ...scenes,
        blankScene(
          unusedName(
            "Scene",
            scenes.map(({ title }) => title),
          ),
        ),
      ],
      scenes.length,
    );
  const remove = async () => {
    const gone = scenes[page];
    /** @param {Part} exit */
    const stays = (exit) => exit.to !== gone.id;
    const leading = scenes.filter((scene) => !scene.exits.every(stays));
    const lost = leading.map(({ title }) => `“${title}” loses its way there.`);
    if (!(await ask(`Remove the scene “${gone.title}”?`, "Remove", lost))) return;
    const others = scenes.filter((scene) => scene !== gone);
    put(
      others.map((scene) => ({ ...scene, exits: scene.exits.filter(stays) })),
      Math.max(page - 1, 0),
    );
  };
  /** @param {number} at @param {string} title */
  const tab = (at, title) =>
    html`<${Toggle} class="opener" on=${page === at} onClick=${() => onTurn(at)}>${title}<//>`;
  return html`
    <nav aria-label="Pages">
      ${tab(COVER, "Title and notes")}
      ${scenes.map(
        (scene, at) => html`
          ${tab(at, `${at + 1}. ${scene.title}`)}
          ${
            at === page &&
            html`
              <${Buttons} key="tools">
                <${UpDown} title=${scene.title} at=${at} length=${scenes.length} onMove=${(/** @type {number} */ to) => put(moved(scenes, at, to), to)} />
                <${Button} label="Remove ${scene.title}" disabled=${scenes.length === 1} onClick=${remove}>✕<//>
              <//>`
          }`,
      )}
      <${Button} disabled=${scenes.length >= MAX_SCENES} onClick=${add}>Add scene<//>
      ${tab(FOES, "Its own foes")}
    </nav>`;
}

/** @param {{ first: Saved, close: () => void }} props */
function Editor({ first, close }) {
  const [saved, setSaved] = useState(first);
  const [page, setPage] = useState(COVER);
  const [failure, setFailure] = useState(
    /** @type {{ problems: string[], isClash: boolean } | null} */ (null),
  );
  const { drawings = [], rewards = [] } = useQuery("adventure_words") ?? {};
  const { key, document: onKit } = saved;
  const draft = drafts.value[key];
  const plan = draft?.plan ?? (onKit && toPlan(onKit));
  if (!plan) return html`<p>This was saved or discarded in another tab.</p>`;
  const revision = draft ? draft.revision : (saved.revision ?? null);
  const pictures = { ...onKit?.pictures, ...uploads.value };
  /** @param {Part} fields */
  const change = (fields) => keep(key, { revision, plan: { ...plan, ...fields } });

  /** @param {boolean} asNew */
  const save = async (asNew) => {
    const body = new Blob([JSON.stringify(toAdventure(plan, pictures))], {
      type: "application/json",
    });
    const answer = await request(
      asNew ? ADVENTURES : `${ADVENTURES}/${key}?revision=${revision}`,
      body,
    );
    if (answer.error) {
      // The line numbers are those of a file that the GM has not seen.
      const problems = (answer.problems ?? [answer.error]).map((/** @type {string} */ one) =>
        one.replace(/^line \d+, /, ""),
      );
      return setFailure({ problems, isClash: !asNew && !answer.problems });
    }
    const since = drafts.peek()[key];
    if (since && since !== draft) keep(answer.key, { plan: since.plan, revision: answer.revision });
    if (since === draft || answer.key !== key) discard(key);
    editing.value = answer.key;
    changes.value++;
    setSaved(answer);
    setFailure(null);
    if (gmView().story.progress?.key === answer.key) await send("reload_adventure");
    announce(`${answer.title} is saved.`);
  };
  const drop = async () => {
    if (!(await ask("Discard everything that is not saved?", "Discard"))) return;
    discard(key);
    close();
  };

  const of = { part: plan, change };
  const scene = plan.scenes[page];
  /** @param {Editable} part */
  const picture = (part) =>
    html`<${PictureField} of=${part} pictures=${pictures} drawings=${drawings} />`;
  return html`
    <div class="adventure-editor">
      <header class="row">
        <p class="hint" role="status">${draft ? "Not saved yet. This device keeps your changes meanwhile." : "Saved on the kit."}</p>
        ${draft && html`<${Button} onClick=${drop}>Discard<//>`}
        ${failure?.isClash && html`<${Button} onClick=${() => save(true)}>Save as a new one<//>`}
        <${Button} main disabled=${!draft} onClick=${() => save(!revision)}>Save<//>
      </header>
      ${failure && html`<div class="failure" role="alert"><${Bullets} class="problems" lines=${failure.problems} /></div>`}
      <${Pages} of=${of} page=${page} onTurn=${setPage} />
      <div class="page list" key=${page}>
        ${page === COVER && html`<${Cover} of=${of} picture=${picture(of)} />`}
        ${page === FOES && html`<${OwnFoes} of=${of} />`}
        ${scene && html`<${SceneForm} plan=${plan} scene=${scene} rewards=${rewards} picture=${picture} changePlan=${change} />`}
      </div>
    </div>`;
}

/** A draft opens even if its adventure has gone from the kit. @param {string} key */
export async function openEditor(key) {
  const draft = drafts.peek()[key];
  const answer =
    draft?.revision === null
      ? {}
      : await request(`${ADVENTURES}/${key}`, undefined, { slow: true });
  editing.value = draft || answer.document ? key : "";
  if (!editing.peek()) return refuse(answer.error ?? answer.problems[0]);
  const onClose = () => {
    editing.value = "";
  };
  openDialog(
    "Edit an adventure",
    (close) => html`<${Editor} first=${{ ...answer, key }} close=${close} />`,
    { full: true, onClose },
  );
}
