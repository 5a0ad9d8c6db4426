// What concerns this screen alone.
import { enter } from "../core/commands.js";
import { openDialog } from "../core/dialogs.js";
import { html } from "../core/preact.js";
import { isTV, table } from "../core/state.js";
import { SoundSettings, SoundToggle } from "../sound/controls.js";
import { JoinCodeButton } from "../table/join.js";
import { ask } from "../ui/ask.js";
import { Button, Buttons, Toggle } from "../ui/button.js";
import { Bullets, Section } from "../ui/layout.js";
import { staysAwake } from "./awake.js";

const HOW_TO_ADD = [
  "iPhone or iPad: tap Share, then Add to Home Screen. It then opens without Safari's bars, and may ask for your place once more.",
  "Android: tap the browser's menu, then Add to Home screen.",
];

const toggleFullScreen = () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();

const FullScreenButton = () =>
  document.fullscreenEnabled && html`<${Button} onClick=${toggleFullScreen}>Full screen<//>`;

const explainAdding = () =>
  openDialog("Add to Home Screen", () => html`<${Bullets} lines=${HOW_TO_ADD} />`);

async function leave() {
  if (await ask("Give up this seat? Your place in the game is kept.", "Leave")) {
    await enter("/api/leave");
  }
}

export function DeviceSettings() {
  const flip = () => {
    staysAwake.value = !staysAwake.value;
  };
  return html`
    <${Section} title="This screen">
      <${Buttons}>
        <${SoundToggle} />
        <${Toggle} on=${staysAwake.value} onClick=${flip}>Stay awake<//>
        <${FullScreenButton} />
        ${!isTV && html`<${Button} onClick=${explainAdding}>Add to Home Screen<//>`}
        <${JoinCodeButton} />
        ${table().seat && html`<${Button} onClick=${leave}>Leave this seat<//>`}
      <//>
      <${SoundSettings} />
    <//>`;
}

/** They fade, and come back under a pointer or the focus. */
export const TvControls = () => html`
  <nav class="tv-controls" aria-label="This screen">
    <${SoundToggle} />
    <${FullScreenButton} />
    <${Button} onClick=${() => openDialog("Settings", DeviceSettings)}>Settings<//>
  </nav>`;
