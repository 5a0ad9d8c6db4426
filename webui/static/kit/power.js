import { post } from "../core/commands.js";
import { closeAll, openDialog } from "../core/dialogs.js";
import { html } from "../core/preact.js";
import { table } from "../core/state.js";
import { ask } from "../ui/ask.js";
import { Button } from "../ui/button.js";

const WHEN_TO_UNPLUG =
  "Wait before you pull the plug. Pi 5: until its light turns red. Pi 4: until its green light has blinked ten times in a row and stopped, or half a minute. Plug it in again to play on.";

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
