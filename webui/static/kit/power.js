import { post } from "../core/commands.js";
import { closeAll, openDialog } from "../core/dialogs.js";
import { html } from "../core/preact.js";
import { table } from "../core/state.js";
import { ask } from "../ui/ask.js";
import { Button } from "../ui/button.js";

const WHEN_TO_UNPLUG =
  "Pull the plug once the Pi has stopped. A Pi 5's light turns red. A Pi 4's green light blinks ten times in a row; if you miss that, wait half a minute. Plug it in again to play on.";

async function shutDown() {
  if (!(await ask("Shut the kit down? The game is saved.", "Shut down"))) return;
  if (!(await post("/api/shutdown"))) return;
  closeAll();
  const { run } = table();
  openDialog(
    "Shutting down",
    () => html`<p>${table().run === run ? WHEN_TO_UNPLUG : "The kit is running again."}</p>`,
  );
}

export const ShutDownButton = () =>
  table().may_shut_down && html`<${Button} onClick=${shutDown}>Shut down<//>`;
