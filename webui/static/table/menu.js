// What any device can do, in any game.
import { enter } from "../core/commands.js";
import { openDialog } from "../core/dialogs.js";
import { html } from "../core/preact.js";
import { table } from "../core/state.js";
import { ask } from "../ui/ask.js";
import { Button, Buttons } from "../ui/button.js";
import { RulesButton } from "../ui/glossary.js";
import { Section } from "../ui/layout.js";
import { openHistory } from "./history.js";
import { JoinCodeButton } from "./join.js";

async function leave() {
  if (await ask("Give up this seat? Your place in the game is kept.", "Leave")) {
    await enter("/api/leave");
  }
}

export const DeviceMenu = () => html`
  <${Section} title="This screen">
    <${Buttons}>
      <${JoinCodeButton} />
      ${table().seat && html`<${Button} onClick=${leave}>Leave this seat<//>`}
    <//>
  <//>`;

const openMenu = () =>
  openDialog(
    "Menu",
    () => html`
      <${Buttons}><${Button} onClick=${openHistory}>History<//><${RulesButton} /><//>
      <${DeviceMenu} />`,
  );

/** For a screen that has no menu of its own. */
export const MenuButton = () => html`<${Button} onClick=${openMenu}>Menu<//>`;
