import { send } from "../core/commands.js";
import { html } from "../core/preact.js";
import { diceView } from "../dice/view.js";
import { DeviceMenu } from "../table/menu.js";
import { Button, Buttons, LinkButton, Toggle } from "../ui/button.js";
import { RulesButton } from "../ui/glossary.js";
import { Section } from "../ui/layout.js";
import { forgetOtherDevices, inviteDevice } from "./devices.js";
import { openGames } from "./games.js";
import {
  openCamera,
  openCards,
  openLessons,
  openOffers,
  openPrint,
  openSettings,
} from "./pages.js";
import { ShutDownButton } from "./power.js";

function ApproveDice() {
  const on = diceView().approve_dice;
  const flip = () => send("approve_dice", { on: !on });
  return (
    on !== undefined &&
    html`<${Toggle} on=${on} onClick=${flip}>Keyed dice and corrections need my yes<//>`
  );
}

/** The part of the GM's menu that is the same in every game. */
export const KitMenu = () => html`
  <${Section} title="Game" class="kit-menu">
    <${Buttons}>
      <${Button} onClick=${openOffers}>Start something new<//>
      <${Button} onClick=${openGames}>Games<//>
      <${LinkButton} href="/recap">Recap<//>
      <${RulesButton} />
      <${ApproveDice} />
    <//>
  <//>
  <${Section} title="Cards and dice">
    <${Buttons}>
      <${Button} onClick=${openPrint}>Print<//>
      <${Button} onClick=${openCards}>Own cards<//>
      <${Button} onClick=${openLessons}>Learnt dice<//>
    <//>
  <//>
  <${Section} title="Kit">
    <${Buttons}>
      <${Button} onClick=${openCamera}>Camera<//>
      <${LinkButton} href="/doctor">Doctor<//>
      <${Button} onClick=${openSettings}>Settings and backup<//>
      <${ShutDownButton} />
    <//>
  <//>
  <${Section} title="Other screens">
    <${Buttons}>
      <${LinkButton} href="/tv">TV view<//>
      <${LinkButton} href="/overlay">Stream overlay<//>
      <${Button} onClick=${inviteDevice}>Add a GM device<//>
      <${Button} onClick=${forgetOtherDevices}>Forget other GM devices<//>
    <//>
  <//>
  <${DeviceMenu} />`;
