// The camera page: what the camera sees, what to mend, and the tools for it.
import { post } from "../core/commands.js";
import { openDialog } from "../core/dialogs.js";
import { useFetched, useLoop } from "../core/hooks.js";
import { get, sleep } from "../core/http.js";
import { html, useState } from "../core/preact.js";
import { gmTable, table } from "../core/state.js";
import { addStyles } from "../core/styles.js";
import { count } from "../core/words.js";
import { Die } from "../dice/die.js";
import { diceView } from "../dice/view.js";
import { LivePicture } from "../kit/live-picture.js";
import { Button, Buttons, LinkButton, Toggle } from "../ui/button.js";
import { Bullets, Question } from "../ui/layout.js";
import { CameraChooser, openChooser } from "./chooser.js";
import { openPhoneCode } from "./phone-code.js";
import { DrawnZones, Shape, Tag, ZoneEditor, ZoneTools } from "./zones.js";

/**
 * @typedef {import("../views.js").RollView} RollView
 * @typedef {import("./zones.js").Point[]} Corners
 * @typedef {{ what: string, ok: boolean, words: string }} Finding
 * @typedef {object} Survey
 * @property {boolean} [overlay_tray]
 * @property {{ number: number, count: number, name: string, skipped: string[] }} [photos]
 * @property {Finding[]} [findings]
 * @property {Corners[]} [trays]
 * @property {Corners | null} [proposed_tray]
 * @property {{ corners: Corners, covered: boolean, name: string | null }[]} [markers]
 */

const SURVEY_MS = 1500;
const styled = addStyles("camera.css", import.meta.url);

/** @param {{ survey: Survey, editor: ZoneEditor }} props */
function Picture({ survey, editor }) {
  const [aspect, setAspect] = useState(4 / 3);
  /** @param {{ target: HTMLImageElement }} event */
  const measure = ({ target }) => setAspect(target.naturalWidth / target.naturalHeight);
  return html`
  <div class="over" style=${{ "--aspect": aspect }} onLoadCapture=${measure}>
    <${LivePicture} />
    ${survey.trays?.map((corners) => html`<${Shape} kind="tray-zone" corners=${corners} />`)}
    ${survey.markers?.map(
      ({ corners, covered, name }) => html`
        <${Shape} kind=${covered ? "covered" : "marker"} corners=${corners} />
        ${name && html`<${Tag} text=${name} corners=${corners} />`}`,
    )}
    ${
      survey.proposed_tray &&
      html`
        <svg class="shape proposed" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          <polygon points=${survey.proposed_tray.join(" ")} />
        </svg>
        <${Tag} text="The tray?" corners=${survey.proposed_tray.slice(0, 2)} />`
    }
    <${DrawnZones} editor=${editor} />
  </div>`;
}

/** What is wrong comes first. @param {{ findings?: Finding[] }} props */
const Findings = ({ findings = [] }) => html`
  <ul class="findings plain-list">
    ${[...findings]
      .sort((a, b) => Number(a.ok) - Number(b.ok))
      .map(
        ({ what, ok, words }) =>
          html`<li class=${ok ? "good" : "bad"}><b>${ok ? "✓" : "▲"} ${what}</b> ${words}</li>`,
      )}
  </ul>`;

function Refocus() {
  const [message, setMessage] = useState("");
  const refocus = async () => {
    setMessage("Focusing…");
    setMessage((await post("/api/refocus", {}, { slow: true }))?.message);
  };
  return html`
    <${Button} onClick=${refocus}>Focus again<//>
    ${message && html`<p class="focused" role="status">${message}</p>`}`;
}

/** For a folder of photos that stands in for the camera. @param {{ photos: NonNullable<Survey["photos"]> }} props */
function PhotoSteps({ photos: { number, count: total, name, skipped } }) {
  /** @param {number} by */
  const step = (by) => () => post("/api/setup/photos", { by });
  return html`
    <p role="status">Photo ${number} of ${total}: ${name}</p>
    <${Bullets} class="hint" lines=${skipped.map((why) => `Passed over: ${why}`)} />
    <${Buttons}>
      <${Button} disabled=${number <= 1} onClick=${step(-1)}>Previous<//>
      <${Button} onClick=${step(0)}>Read again<//>
      <${Button} disabled=${number >= total} onClick=${step(1)}>Next photo<//>
    <//>`;
}

/** This page covers the score, and is where the first throw is tried. @param {{ roll: RollView }} props */
const LastRoll = ({ roll }) => html`
  <section class="panel" aria-label="Last roll">
    <p role="status">Last roll: <b>${roll.summary}</b></p>
    <div class="dice">
      ${roll.dice.map((die) => html`<span class="slot"><${Die} face=${die.face} sides=${die.sides} /></span>`)}
    </div>
  </section>`;

/** @param {{ roll?: RollView }} props */
function Tally({ roll }) {
  const tally = useFetched("/api/tally", `${roll?.id} ${roll?.status}`);
  if (!tally) return null;
  const { read, asked, corrected, corrected_when_sure: whenSure } = tally;
  const text = `The kit has read ${count(read, "roll")} and asked about ${asked}. People corrected ${corrected}, of which it had been sure of ${whenSure}.`;
  return html`<p class="hint">${text}</p>`;
}

function CameraPage() {
  const [survey, setSurvey] = useState(/** @type {Survey | null} */ (null));
  const [editor] = useState(() => new ZoneEditor());
  useLoop(async () => {
    const askedAt = editor.changes;
    const answer = await get("/api/setup");
    editor.report(answer, askedAt);
    setSurvey(answer);
    await sleep(SURVEY_MS);
  });
  const { camera, demo } = table();
  const shareTray = async () => {
    const answer = await post("/api/setup/overlay", { tray: !survey?.overlay_tray });
    if (answer) setSurvey({ ...survey, ...answer });
  };
  // The kit goes on proposing a tray until it has looked again.
  const [accepted, setAccepted] = useState("");
  const isAccepted = editor.zones.value.length > 0 && accepted === String(survey?.proposed_tray);
  const shown = isAccepted ? { ...survey, proposed_tray: null } : survey;
  const acceptTray = () => {
    setAccepted(String(survey?.proposed_tray));
    return editor.acceptTray(survey?.proposed_tray ?? []);
  };
  const works = camera === "ok";
  const roll = /** @type {RollView | undefined} */ (diceView().rolls?.[0]);
  const [before] = useState(roll?.id);
  return html`
    <div class="camera-page">
      <div class="list">
        ${
          works
            ? html`
              <${Picture} survey=${shown ?? {}} editor=${editor} />
              ${survey && html`<${ZoneTools} editor=${editor} />`}`
            : html`
              ${camera !== "off" && gmTable().troubles.map((text) => html`<p class="trouble">${text}</p>`)}
              <${CameraChooser} />`
        }
      </div>
      <div class="list">
        ${roll && roll.id !== before && html`<${LastRoll} roll=${roll} />`}
        ${survey?.photos && html`<${PhotoSteps} photos=${survey.photos} />`}
        ${
          works &&
          shown?.proposed_tray &&
          html`
            <${Question} text="Is that the tray? Then dice outside it won't count.">
              <${Button} main onClick=${acceptTray}>Use this tray<//>
            <//>`
        }
        <${Buttons}>
          ${works && html`<${Button} onClick=${() => openPhoneCode()}>Use a phone<//>`}
          ${works && html`<${Button} onClick=${openChooser}>Change camera<//>`}
          ${works && html`<${Button} onClick=${() => post("/api/setup/afresh")}>Forget what is out of view<//>`}
          ${works && !demo && html`<${Refocus} />`}
          ${works && html`<${Toggle} on=${survey?.overlay_tray} onClick=${shareTray}>Live tray on the overlay<//>`}
          <${LinkButton} href="/api/corrections.zip">Export corrected rolls<//>
        <//>
        ${works && html`<${Findings} findings=${survey?.findings} />`}
        <${Tally} roll=${roll} />
      </div>
    </div>`;
}

export async function openCamera() {
  await styled;
  openDialog("Camera", () => html`<${CameraPage} />`, { full: true });
}
