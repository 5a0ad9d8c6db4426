// One side of the table, without its player's prompt.
import { classes, html } from "../../../webui/static/core/preact.js";
import { Champions } from "./champions.js";
import { Counter } from "./counter.js";
import { Status } from "./status.js";
import { isActing, isCounting, sideAt, view } from "./view.js";

/** @param {{ side: import("./views.js").SideView }} props */
export const Holdings = ({ side }) =>
  isCounting()
    ? html`<${Counter} side=${side} />`
    : html`<${Status} side=${side} /><${Champions} side=${side} />`;

/** @param {{ seat: number, class?: string }} props */
export function Side({ seat, class: extra }) {
  const side = sideAt(seat);
  return html`
    <section class=${classes("duel-side", isActing(seat) && "acting", extra)} aria-label="Seat ${seat}" data-seat=${seat}>
      ${side ? html`<${Holdings} side=${side} />` : html`<p class="empty">Seat ${seat} is free.</p>`}
    </section>`;
}

/** Who the duel is waiting for, as a spectator is told. */
export function waitingFor() {
  const { acting, question, phase, objection } = view();
  if (objection) return objection.text;
  const names = acting.map((seat) => sideAt(seat)?.player).join(" and ");
  if (phase === "seating") return "Waiting for two players.";
  if (phase === "mulligan")
    return `${sideAt(view().active)?.player} goes first. Waiting for ${names}.`;
  if (question) return `${names}: ${question.text}`;
  return names && `${names} ${phase === "main" ? "is to act" : "may respond"}.`;
}
