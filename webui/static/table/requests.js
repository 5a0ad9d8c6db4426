// Questions from one device to another. They show over any screen and in any dialog.
import { post, send } from "../core/commands.js";
import { html } from "../core/preact.js";
import { loaded, table } from "../core/state.js";
import { Button } from "../ui/button.js";
import { Question } from "../ui/layout.js";

/** @param {{ consent: import("../views.js").ConsentView }} props */
function Consent({ consent: { id, text, mine } }) {
  /** @param {boolean} allow */
  const answer = (allow) => () => send("consent", { request: id, allow });
  return html`
    <${Question} class="consent" text=${text}>
      ${!mine && html`<${Button} main onClick=${answer(true)}>Allow<//>`}
      <${Button} onClick=${answer(false)}>${mine ? "Withdraw" : "No"}<//>
    <//>`;
}

/** @param {{ request: import("../views.js").RequestView }} props */
function DeviceRequest({ request: { id, seat, player } }) {
  /** @param {boolean} allow */
  const answer = (allow) => () => post("/api/requests", { request: id, allow });
  const which = table().phones.includes(seat) ? "Another" : "A";
  const text = seat
    ? `${which} phone asks to be ${player}, in seat ${seat}`
    : "A device asks to be a GM too";
  return html`
    <${Question} text=${text}>
      <${Button} main onClick=${answer(true)}>Allow<//>
      <${Button} onClick=${answer(false)}>No<//>
    <//>`;
}

/** One at a time, so that they never bury the screen. */
export function Requests() {
  const { consents = [], requests = [] } = loaded.value?.view ?? {};
  const consent = consents.find((one) => !one.mine) ?? (requests.length ? null : consents[0]);
  if (consent) return html`<${Consent} key=${consent.id} consent=${consent} />`;
  return requests[0] && html`<${DeviceRequest} key=${requests[0].id} request=${requests[0]} />`;
}
