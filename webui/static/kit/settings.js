// The kit's settings: the common ones as a form, and all of them as the file's text.
import { post } from "../core/commands.js";
import { closeAll } from "../core/dialogs.js";
import { useFetched } from "../core/hooks.js";
import { announce } from "../core/notices.js";
import { html, useState } from "../core/preact.js";
import { table } from "../core/state.js";
import { Button, Buttons, OneOf } from "../ui/button.js";
import { Field, Form, Select, Submit, TextArea } from "../ui/fields.js";
import { Section } from "../ui/layout.js";
import { Backup } from "./backup.js";

/** @import { Values } from "../ui/fields.js" */

/**
 * @typedef {object} Settings
 * @property {string} version
 * @property {Record<string, any>} values
 * @property {string} text
 * @property {string | null} problem
 * @property {string} revision
 */

const MAX_WEBHOOKS = 8;
const SOURCES = [
  ["", "As installed"],
  ["pi", "The Pi's ribbon camera"],
  ["usb:0", "A USB webcam"],
  ["usb:1", "A second USB webcam"],
  ["none", "No camera"],
];
const MAINS = [
  ["50", "50 Hz: most of the world"],
  ["60", "60 Hz: the Americas"],
];
const SIZES = [
  ["", "Usual"],
  ["full", "Every pixel, for a big table"],
];
const FORMATS = [
  ["json", "JSON"],
  ["discord", "Discord"],
];

/** @param {Settings} settings @param {{ values: object } | { text: string }} change */
async function save({ revision }, change) {
  if (!(await post("/api/settings", { revision, ...change }, { slow: true }))) return;
  closeAll();
  announce("Saved. The kit is starting again, with the game where it was.");
}

/** @param {Settings["values"]} values @param {Values} form */
function changed(values, form) {
  const webhooks = Object.keys(form)
    .filter((name) => name.startsWith("url ") && form[name].trim())
    .map((name) => ({ url: form[name].trim(), format: form[name.replace("url", "format")] }));
  const camera = {
    ...values.camera,
    source: form.source || null,
    mains_hz: Number(form.mains),
    full_size: Boolean(form.size),
  };
  const hosts = form.hosts.split(/[\s,]+/).filter(Boolean);
  return { ...values, camera, web: { ...values.web, hosts }, webhooks };
}

/** @param {{ settings: Settings }} props */
function Common({ settings }) {
  const { camera, web, webhooks } = settings.values;
  const [rows, setRows] = useState(/** @type {{ url?: string, format?: string }[]} */ (webhooks));
  const source = camera.source ?? "";
  const sources = SOURCES.some(([value]) => value === source) ? SOURCES : [...SOURCES, source];
  /** @param {Values} form */
  const submit = (form) => save(settings, { values: changed(settings.values, form) });
  return html`
    <${Form} onSubmit=${submit}>
      <${Section} title="Camera">
        <div class="row wraps">
          <${Select} label="Camera" name="source" options=${sources} initial=${source} />
          <${Select} label="Mains, against flicker" name="mains" options=${MAINS} initial=${String(camera.mains_hz)} />
          <${Select} label="Picture size" name="size" options=${SIZES} initial=${camera.full_size ? "full" : ""} />
        </div>
      <//>
      <${Section} title="Webhooks">
        <p class="hint">Each address is sent every public roll, Turn, Wound and undo. Empty one to remove it.</p>
        ${rows.map(
          ({ url, format }, at) => html`
            <div class="row">
              <${Field} label="Webhook ${at + 1}" name="url ${at}" type="url" maxlength="2000" initial=${url} />
              <${Select} label="Format" name="format ${at}" options=${FORMATS} initial=${format} />
            </div>`,
        )}
        <${Buttons}>
          <${Button} disabled=${rows.length >= MAX_WEBHOOKS} onClick=${() => setRows([...rows, {}])}>Add a webhook<//>
        <//>
      <//>
      <${Section} title="Network">
        <${Field} label="Other names that this kit answers to" name="hosts" maxlength="1000"
          placeholder="table.home.arpa" initial=${web.hosts.join(", ")} />
      <//>
      <${Buttons}><${Submit}>Save and restart<//><//>
    <//>`;
}

/** @param {{ settings: Settings }} props */
const WholeFile = ({ settings }) => html`
  <${Form} onSubmit=${(/** @type {Values} */ { text }) => save(settings, { text })}>
    <${TextArea} label="settings.toml, which also holds the pins of the buttons and LEDs" name="text"
      class="file-text" rows="12" spellcheck=${false} autocapitalize="off" initial=${settings.text} />
    <${Buttons}><${Submit}>Save and restart<//><//>
  <//>`;

export function KitSettings() {
  /** @type {Settings | undefined} */
  const settings = useFetched("/api/settings", table().run);
  const [wantsFile, setWantsFile] = useState(false);
  if (!settings) return html`<p class="empty">Reading the settings…</p>`;
  const { problem, version, revision } = settings;
  const ways = [
    [false, "Common settings"],
    [true, "The whole file"],
  ];
  return html`
    <p>Overtable ${version}</p>
    <${Backup} />
    ${
      problem
        ? html`<p class="trouble">settings.toml can't be used: ${problem}</p>`
        : html`<${OneOf} options=${ways} value=${wantsFile} onChange=${setWantsFile} />`
    }
    <${problem || wantsFile ? WholeFile : Common} key=${revision} settings=${settings} />`;
}
