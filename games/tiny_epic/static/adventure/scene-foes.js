// The editor's forms for foes: those of a scene, and the adventure's own kinds.
import { openDialog } from "../../../../webui/static/core/dialogs.js";
import { refuse } from "../../../../webui/static/core/notices.js";
import { html } from "../../../../webui/static/core/preact.js";
import { count, joined } from "../../../../webui/static/core/words.js";
import { ask } from "../../../../webui/static/ui/ask.js";
import { Button, Buttons } from "../../../../webui/static/ui/button.js";
import { NumberField, typed } from "../../../../webui/static/ui/fields.js";
import { TwoLines } from "../../../../webui/static/ui/layout.js";
import { chooseFoe, FoeForm } from "../gm-foes.js";
import { rules } from "../view.js";
import { Difficulty } from "./difficulty.js";
import { deedsOf } from "./drafts.js";
import { Choice, Flag, PartList, When } from "./form-parts.js";

/** @import { Signal } from "../../../../webui/static/core/preact.js" */
/** @import { Part, Plan } from "./drafts.js" */
/** @import { Editable } from "./form-parts.js" */

const PARTY_SIZES = [3, 4, 5, 6];
const MAX_ENTRIES = 12;
export const FOES_WOUND = "Wound to ";

/** @param {number} number */
const forEachSize = (number) => PARTY_SIZES.map(() => number);

/** A change to one size's number also moves those of the larger parties that had the same. @param {{ of: Editable, name: string, label: string, usual: number, min: number, max: number }} props */
function BySize({ of, name, label, usual, min, max }) {
  /** @type {number[]} */
  const numbers = of.part[name] ?? forEachSize(usual);
  /** @param {number} at */
  const set = (at) => (/** @type {Event} */ event) => {
    const number = Math.min(max, Math.max(min, Math.round(Number(typed(event)))));
    of.change({
      [name]: numbers.map((old, size) => (size >= at && old === numbers[at] ? number : old)),
    });
  };
  return html`
    <div class="row by-size">
      <p>${label}</p>
      ${PARTY_SIZES.map(
        (size, at) =>
          html`<${NumberField} label="${size} heroes" aria-label="${label}, for ${size} heroes" min=${min} max=${max} value=${numbers[at]} onChange=${set(at)} />`,
      )}
    </div>`;
}

/** @param {Part} foe */
const titleOf = ({ kind, count: counts, area, only_if: onlyIf, unless }) =>
  joined([
    `${new Set(counts).size > 1 ? counts.join("/") : counts[0]} × ${kind}`,
    area,
    onlyIf && `if ${onlyIf}`,
    unless && `unless ${unless}`,
  ]);

/** @param {{ plan: Plan, of: Editable, opened: Signal<string>, onChange: (scene: Part, kinds: Part[]) => unknown }} props */
export function SceneFoes({ plan, of, opened, onChange }) {
  const { areas, foes } = of.part;
  /** @param {string} name @returns {Part | undefined} */
  const kindOf = (name) => [...plan.foes, ...rules().foes].find((kind) => kind.name === name);
  /** @param {Part} placed */
  const add = ({ kind, heads, hidden = false, area = areas.at(-1)?.name ?? null }) => {
    const isKnown = plan.foes.includes(kind) || rules().foes.includes(kind);
    if (!isKnown && kindOf(kind.name.trim()))
      return refuse(`Another foe is called “${kind.name}”.`);
    const own = isKnown ? kind : { ...kind, name: kind.name.trim() };
    const foe = {
      kind: own.name,
      count: forEachSize(1),
      heads: heads === kind.squad ? null : forEachSize(heads),
      hidden,
      area,
    };
    opened.value = `foes ${foes.length}`;
    onChange({ foes: [...foes, foe] }, isKnown ? plan.foes : [...plan.foes, own]);
    return true;
  };
  /** @param {Editable} foe */
  const form = (foe) => html`
    <${BySize} of=${foe} name="count" label="How many" usual=${1} min=${0} max=${40} />
    <${BySize} of=${foe} name="heads" label="Heads in each" usual=${kindOf(foe.part.kind)?.squad} min=${1} max=${999} />
    <${BySize} of=${foe} name="wounds" label="Wounds" usual=${kindOf(foe.part.kind)?.wounds} min=${1} max=${99} />
    <div class="row">
      ${areas.length > 0 && html`<${Choice} of=${foe} name="area" label="Starts in" none="(the first Area)" options=${areas.map((/** @type {Part} */ area) => area.name)} />`}
      <${Flag} of=${foe} name="hidden" label="Hidden" />
    </div>
    <${When} of=${foe} deeds=${deedsOf(plan)} />`;
  const isFull = foes.length >= MAX_ENTRIES;
  const kinds = plan.foes.filter((kind) =>
    foes.some((/** @type {Part} */ foe) => foe.kind === kind.name),
  );
  return html`
    <${PartList} of=${of} name="foes" titleOf=${titleOf} form=${form} opened=${opened} />
    <${Buttons}>
      <${Button} disabled=${isFull} onClick=${() => chooseFoe(areas, add)}>Add foe<//>
      ${plan.foes.map(
        (kind) =>
          html`<${Button} quiet disabled=${isFull} onClick=${() => add({ kind, heads: kind.squad })}>+ ${kind.name}<//>`,
      )}
    <//>
    <${Difficulty} fight=${{ type: "scene_difficulty", foes, kinds, areas }} />`;
}

/** @param {Part} scene @param {string} from @param {string} to */
function withFoeRenamed(scene, from, to) {
  /** @param {[string, string[]]} brought */
  const renamed = ([outcome, rewards]) => [
    outcome,
    rewards.map((one) => (one === FOES_WOUND + from ? FOES_WOUND + to : one)),
  ];
  return {
    ...scene,
    foes: scene.foes.map((/** @type {Part} */ foe) =>
      foe.kind === from ? { ...foe, kind: to } : foe,
    ),
    feats: scene.feats.map((/** @type {Part} */ feat) => ({
      ...feat,
      brings: Object.fromEntries(Object.entries(feat.brings).map(renamed)),
    })),
  };
}

/** @param {{ of: Editable & { part: Plan } }} props */
export function OwnFoes({ of: { part: plan, change } }) {
  /** @param {Part} kind */
  const edit = (kind) =>
    openDialog(
      kind.name,
      (close) => {
        /** @param {Part} next */
        const save = (next) => {
          const name = next.name.trim();
          if (
            name !== kind.name &&
            [...plan.foes, ...rules().foes].some((other) => other.name === name)
          ) {
            return refuse(`Another foe is called “${name}”.`);
          }
          const foes = plan.foes.map((it) => (it === kind ? { ...next, name } : it));
          change({
            foes,
            scenes: plan.scenes.map((scene) => withFoeRenamed(scene, kind.name, name)),
          });
          close();
        };
        return html`<${FoeForm} kind=${kind} action="Done" onSubmit=${save} />`;
      },
      { wide: true },
    );
  /** @param {Part} kind */
  const remove = async (kind) => {
    const scene = plan.scenes.find((one) =>
      one.foes.some((/** @type {Part} */ foe) => foe.kind === kind.name),
    );
    if (scene)
      return refuse(`${kind.name} is in “${scene.title}”. Take it out of that scene first.`);
    if (await ask(`Remove “${kind.name}”?`, "Remove"))
      change({ foes: plan.foes.filter((it) => it !== kind) });
  };
  /** @param {Part} kind */
  const row = (kind) => html`
    <div class="row" key=${kind.name}>
      <${Button} class="opener" onClick=${() => edit(kind)}>
        <${TwoLines} title=${kind.name}
          note=${joined([`${kind.pool} dice`, `DP ${kind.dp}`, count(kind.wounds, "Wound"), ...(kind.powers ?? []).map((/** @type {Part} */ power) => power.name)])} />
      <//>
      <${Button} label="Remove ${kind.name}" onClick=${() => remove(kind)}>✕<//>
    </div>`;
  return html`
    ${plan.foes.map(row)}
    <p class="hint">To make a new one, open a scene and tap Add foe.</p>`;
}
