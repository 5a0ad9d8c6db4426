import { openDialog } from "../core/dialogs.js";
import { html } from "../core/preact.js";
import { Button, Buttons } from "./button.js";
import { Bullets } from "./layout.js";

/**
 * Asks before something that is hard to take back.
 * @param {string} question
 * @param {string} yes The words on the button that agrees.
 * @param {import("../core/preact.js").Children[]} [details]
 * @returns {Promise<boolean>}
 */
export function ask(question, yes, details = []) {
  return new Promise((answer) => {
    /** @param {() => void} close */
    const body = (close) => {
      const agree = () => {
        answer(true);
        close();
      };
      return html`
        <p class="question">${question}</p>
        <${Bullets} lines=${details} />
        <${Buttons}>
          <${Button} main onClick=${agree}>${yes}<//>
          <${Button} onClick=${close}>No<//>
        <//>`;
    };
    openDialog("Are you sure?", body, { onClose: () => answer(false) });
  });
}
