// The editor's form for one scene.
import { html, useSignal } from "../../../../webui/static/core/preact.js";
import { capital } from "../../../../webui/static/core/words.js";
import { Button, Buttons } from "../../../../webui/static/ui/button.js";
import { LineForm, NumberField, typed } from "../../../../webui/static/ui/fields.js";
import { Section } from "../../../../webui/static/ui/layout.js";
import { AreaEditor } from "../gm-encounters.js";
import { rules, STATS } from "../view.js";
import { deedsOf, unusedName } from "./drafts.js";
import {
  Choice,
  Flag,
  Line,
  Lines,
  NOTES_LIMIT,
  PartList,
  SPEECH_LIMIT,
  When,
  Words,
} from "./form-parts.js";
import { FOES_WOUND, SceneFoes } from "./scene-foes.js";

/** @import { Children } from "../../../../webui/static/core/preact.js" */
/** @import { Part, Plan } from "./drafts.js" */
/** @import { Editable } from "./form-parts.js" */

const OUTCOMES = ["failed", "mortal", "noteworthy", "legendary"];
const MAX = { feats: 12, passages: 12, exits: 8, deeds: 8 };

/** @param {{ of: Editable }} props */
const Teaches = ({ of }) =>
  html`<${Words} of=${of} name="teaches" label="Explains the rule words" options=${Object.keys(rules().glossary)} max=${8} />`;

/** @param {{ of: Editable, deeds: string[], rewards: string[] }} props */
function FeatForm({ of, deeds, rewards }) {
  const { stat, brings } = of.part;
  const ofStat = {
    ...of,
    change: (/** @type {Part} */ fields) => of.change({ ...fields, specialty: null }),
  };
  const ofBrings = {
    part: brings,
    change: (/** @type {Part} */ fields) => of.change({ brings: { ...brings, ...fields } }),
  };
  return html`
    <${Line} of=${of} name="name" label="What the hero tries" maxlength="80" />
    <div class="row">
      <${Choice} of=${ofStat} name="stat" label="Stat" options=${STATS} />
      <${Choice} of=${of} name="specialty" label="Specialty" none="(none)" options=${rules().specialties[stat]} />
      <${Flag} of=${of} name="everyone" label="Everyone rolls" />
    </div>
    ${OUTCOMES.map(
      (outcome) => html`
        <${Lines} of=${of} name=${outcome} label=${capital(outcome)} rows="2" limit=${SPEECH_LIMIT} />
        <${Words} of=${ofBrings} name=${outcome} label="${capital(outcome)} brings" options=${[...rewards, ...deeds]} max=${4} />`,
    )}
    <p class="hint">Leave Failed or Mortal empty to use the other's words, and so with Noteworthy and Legendary.</p>
    ${deeds.length > 0 && html`<${Words} of=${of} name="helped_by" label="2 more dice for each of" options=${deeds} max=${8} />`}
    <${When} of=${of} deeds=${deeds} />
    <${Teaches} of=${of} />`;
}

/** @param {{ of: Editable, deeds: string[] }} props */
const PassageForm = ({ of, deeds }) => html`
  <${Line} of=${of} name="title" label="Its title" maxlength="80" />
  <${Lines} of=${of} name="text" label="Its text" rows="5" limit=${SPEECH_LIMIT} />
  <${When} of=${of} deeds=${deeds} />
  <${Teaches} of=${of} />`;

/** @param {{ of: Editable, deeds: string[], scenes: Part[] }} props */
const ExitForm = ({ of, deeds, scenes }) => html`
  <${Line} of=${of} name="label" label="The choice" maxlength="80" />
  <div class="row">
    <${Choice} of=${of} name="to" label="Leads to" options=${scenes.map(({ id, title }) => [id, title])} />
    ${deeds.length > 0 && html`<${Choice} of=${of} name="deed" label="Does the deed" none="(none)" options=${deeds} />`}
    <${Flag} of=${of} name="rest" label="Rest on the way" />
  </div>
  <${When} of=${of} deeds=${deeds} />`;

/** @param {{ of: Editable }} props */
function Deeds({ of }) {
  /** @type {string[]} */
  const deeds = of.part.deeds;
  /** @param {string} name @param {HTMLFormElement} form */
  const add = (name, form) => {
    of.change({ deeds: [...new Set([...deeds, name.trim()])].filter(Boolean) });
    form.reset();
  };
  return html`
    <${Buttons}>
      ${deeds.map((deed) => html`<${Button} label="Remove ${deed}" onClick=${() => of.change({ deeds: deeds.filter((it) => it !== deed) })}>${deed} ✕<//>`)}
    <//>
    ${deeds.length < MAX.deeds && html`<${LineForm} label="Something they may do here, which later scenes remember" action="Add deed" onSubmit=${add} />`}`;
}

/**
 * @param {object} props
 * @param {Plan} props.plan
 * @param {Part} props.scene
 * @param {string[]} props.rewards
 * @param {(of: Editable) => Children} props.picture
 * @param {(fields: Part) => unknown} props.changePlan
 */
export function SceneForm({ plan, scene, rewards, picture, changePlan }) {
  const opened = useSignal("");
  /** @param {Part} fields @param {Part[]} [foes] */
  const change = (fields, foes = plan.foes) =>
    changePlan({
      foes,
      scenes: plan.scenes.map((it) => (it.id === scene.id ? { ...it, ...fields } : it)),
    });
  const of = { part: scene, change };
  const deeds = deedsOf(plan);
  const following = plan.scenes[plan.scenes.indexOf(scene) + 1];
  const wounds = new Set(scene.foes.map((/** @type {Part} */ foe) => FOES_WOUND + foe.kind));
  /** @param {Part[]} areas */
  const setAreas = (areas) => {
    /** @param {Part} foe */
    const placed = (foe) =>
      areas.some(({ name }) => name === foe.area) ? foe : { ...foe, area: null };
    change({ areas, foes: scene.foes.map(placed) });
  };
  /**
   * @param {"feats" | "passages" | "exits"} name
   * @param {string} noun
   * @param {string} titled The field that names one.
   * @param {Part} blank
   * @param {(of: Editable) => Children} form
   */
  const list = (name, noun, titled, blank, form) => {
    /** @param {Part} part */
    const titleOf = (part) => part[titled];
    const add = () => {
      opened.value = `${name} ${scene[name].length}`;
      change({
        [name]: [
          ...scene[name],
          { ...blank, [titled]: unusedName(capital(noun), scene[name].map(titleOf)) },
        ],
      });
    };
    return html`
      <${PartList} of=${of} name=${name} titleOf=${titleOf} form=${form} opened=${opened} />
      <${Buttons}><${Button} disabled=${scene[name].length >= MAX[name]} onClick=${add}>Add ${noun}<//><//>`;
  };
  return html`
    <div class="row">
      <${Line} of=${of} name="title" label="Scene's title" />
      <${NumberField} label="Minutes" class="minutes" max="600" required=${false} value=${scene.minutes ?? ""}
        onInput=${(/** @type {Event} */ event) => change({ minutes: Number(typed(event)) || null })} />
      ${picture(of)}
    </div>
    <${Lines} of=${of} name="read_aloud" label="Read aloud" rows="6" limit=${SPEECH_LIMIT} />
    <${Lines} of=${of} name="notes" label="Your notes" rows="6" limit=${NOTES_LIMIT} />
    <${Section} title="Ready Feats">
      ${list("feats", "Feat", "name", { stat: "STR", brings: {} }, (feat) => html`<${FeatForm} of=${feat} deeds=${deeds} rewards=${[...rewards, ...wounds]} />`)}
    <//>
    <${Section} title="More to read aloud">
      ${list("passages", "passage", "title", { text: "" }, (passage) => html`<${PassageForm} of=${passage} deeds=${deeds} />`)}
      <${Teaches} of=${of} />
    <//>
    <${Section} title="Areas"><${AreaEditor} areas=${scene.areas} onChange=${setAreas} /><//>
    <${Section} title="Foes"><${SceneFoes} plan=${plan} of=${of} opened=${opened} onChange=${change} /><//>
    <${Section} title="Deeds"><${Deeds} of=${of} /><//>
    <${Section} title="Where next">
      ${list("exits", "choice", "label", { to: (following ?? scene).id }, (exit) => html`<${ExitForm} of=${exit} deeds=${deeds} scenes=${plan.scenes} />`)}
      <div class="row">
        <${Flag} of=${of} name="ending" label="This is an ending" />
        ${!scene.exits.length && !scene.ending && following && html`<p class="hint">With no choices, it leads on to ${following.title}.</p>`}
      </div>
    <//>`;
}
