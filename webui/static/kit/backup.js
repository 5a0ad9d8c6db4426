// Everything on the kit as one file, out and in.
import { post } from "../core/commands.js";
import { closeAll } from "../core/dialogs.js";
import { announce } from "../core/notices.js";
import { html, useState } from "../core/preact.js";
import { ask } from "../ui/ask.js";
import { Buttons, LinkButton } from "../ui/button.js";
import { FilePicker } from "../ui/fields.js";
import { Section } from "../ui/layout.js";

const PIECE_BYTES = 8e6;

export function Backup() {
  const [sent, setSent] = useState(/** @type {number | null} */ (null));
  /** @param {File} file */
  const restore = async (file) => {
    const question = `Replace every game, card and setting on this kit by those in ${file.name}?`;
    if (!(await ask(question, "Restore"))) return;
    let [offset, answer] = [0, null];
    do {
      setSent(offset / (file.size || 1));
      const end = offset + PIECE_BYTES;
      const path = `/api/restore?offset=${offset}${end < file.size ? "&more=1" : ""}`;
      answer = await post(path, file.slice(offset, end));
      offset = end;
    } while (answer && offset < file.size);
    setSent(null);
    if (!answer) return;
    closeAll();
    announce("Restored. The kit is starting again.");
  };
  return html`
    <${Section} title="Backup">
      <p class="hint">One file holds every game, card, adventure, learnt die, photo and setting.</p>
      <${Buttons}>
        <${LinkButton} href="/api/backup.zip">Back up everything<//>
        <${FilePicker} disabled=${sent !== null} onPick=${restore}>
          ${sent === null ? "Restore a backup" : `Sending: ${Math.round(100 * sent)}%`}
        <//>
      <//>
    <//>`;
}
