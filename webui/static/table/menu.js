// What any device can do, in any game.
import { openDialog } from "../core/dialogs.js";
import { html } from "../core/preact.js";
import { lazy } from "../core/screens.js";
import { Button, Buttons } from "../ui/button.js";
import { RulesButton } from "../ui/glossary.js";
import { openHistory } from "./history.js";

export const DeviceMenu = lazy(async () => (await import("../device/settings.js")).DeviceSettings);

const Menu = () => html`
  <${Buttons}><${Button} onClick=${openHistory}>History<//><${RulesButton} /><//>
  <${DeviceMenu} />`;

/** For a screen that has no menu of its own. */
export const MenuButton = () => html`<${Button} onClick=${() => openDialog("Menu", Menu)}>Menu<//>`;
