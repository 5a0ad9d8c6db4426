// Draws the open dialogs and the notice.
import { dialogs } from "../core/dialogs.js";
import { clearNotice, notice } from "../core/notices.js";
import { classes, html, useErrorBoundary, useLayoutEffect, useRef } from "../core/preact.js";
import { Reload } from "../core/screens.js";
import { isConnected } from "../core/state.js";
import { Button } from "./button.js";
import { settle } from "./taps.js";

/** @import { Dialog } from "../core/dialogs.js" */

function Notices() {
  const shown = notice.value;
  return html`
    ${!isConnected.value && html`<p class="offline">Out of touch with the table. Trying again…</p>`}
    ${shown && html`<p class="notice ${shown.kind}" onClick=${clearNotice}>${shown.text}</p>`}`;
}

/** @param {{ dialog: Dialog }} props */
const Body = ({ dialog }) => dialog.body(dialog.close);

/** @param {{ dialog: Dialog, isTop: boolean }} props */
function Modal({ dialog, isTop }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const pressedBackdrop = useRef(false);
  const [error] = useErrorBoundary((thrown) => reportError(thrown));
  useLayoutEffect(() => {
    const node = element.current;
    node?.showModal();
    return () => node?.close(); // this gives the focus back
  }, []);
  useLayoutEffect(() => {
    if (isTop) settle(element.current);
  }, [isTop]);
  // A drag that only ends on the backdrop is no tap on it.
  /** @param {Event} event */
  const press = (event) => {
    pressedBackdrop.current = event.target === element.current;
  };
  /** @param {Event} event */
  const click = (event) =>
    pressedBackdrop.current && event.target === element.current && dialog.close();
  return html`
    <dialog ref=${element} class=${classes(dialog.wide && "wide", dialog.full && "full")}
      aria-label=${dialog.title} onClose=${dialog.close} onPointerDown=${press} onClick=${click}>
      <header>
        <h2>${dialog.title}</h2>
        <${Button} quiet label="Close" onClick=${dialog.close}>✕<//>
      </header>
      <div class="dialog-notices" role="status">${isTop && html`<${Notices} />`}</div>
      <div class="body">${error ? html`<${Reload} />` : html`<${Body} dialog=${dialog} />`}</div>
    </dialog>`;
}

export function DialogStack() {
  const open = dialogs.value;
  const isClear = open.length === 0;
  useLayoutEffect(() => {
    if (isClear) settle(document.getElementById("screen"));
  }, [isClear]);
  // A modal dialog covers the page, so the top one shows the notice.
  return html`
    ${open.map(
      (dialog) =>
        html`<${Modal} key=${dialog.key} dialog=${dialog} isTop=${dialog === open.at(-1)} />`,
    )}
    <div id="notices" role="status">${isClear && html`<${Notices} />`}</div>`;
}
