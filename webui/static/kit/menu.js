import { html } from "../core/preact.js";
import { DeviceMenu } from "../table/menu.js";
import { Button, Buttons, LinkButton } from "../ui/button.js";
import { RulesButton } from "../ui/glossary.js";
import { Section } from "../ui/layout.js";
import { forgetOtherDevices, inviteDevice } from "./devices.js";
import { openGames } from "./games.js";
import { openCamera, openCards, openPrint } from "./pages.js";
import { ShutDownButton } from "./power.js";

/** The part of the GM's menu that is the same in every game. */
export const KitMenu = () => html`
  <${DeviceMenu} />
  <${Section} title="Game">
    <${Buttons}>
      <${Button} onClick=${openGames}>Games<//>
      <${LinkButton} href="/recap">Recap<//>
      <${LinkButton} href="/tv">TV view<//>
      <${RulesButton} />
    <//>
  <//>
  <${Section} title="Cards">
    <${Buttons}>
      <${Button} onClick=${openPrint}>Print<//>
      <${Button} onClick=${openCards}>Own cards<//>
    <//>
  <//>
  <${Section} title="Kit">
    <${Buttons}>
      <${Button} onClick=${openCamera}>Camera<//>
      <${LinkButton} href="/doctor">Doctor<//>
      <${ShutDownButton} />
    <//>
  <//>
  <${Section} title="Devices">
    <${Buttons}>
      <${Button} onClick=${inviteDevice}>Add a GM device<//>
      <${Button} onClick=${forgetOtherDevices}>Forget other GM devices<//>
    <//>
  <//>`;
