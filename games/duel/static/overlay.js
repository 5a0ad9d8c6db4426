// The score, for laying over a video.
import { classes, html } from "../../../webui/static/core/preact.js";
import { Gold, Health, PlayerName, Step } from "./status.js";
import { isActing, view } from "./view.js";

export function Overlay() {
  const { seats, outcome, latest } = view();
  const sides = seats.map(
    (side) => html`
      <section key=${side.number} class=${classes("duel-side", isActing(side.number) && "acting")}>
        <div class="standing"><${PlayerName} side=${side} /><${Health} side=${side} /><${Gold} side=${side} /></div>
      </section>`,
  );
  return html`
    <div class="duel duel-overlay">
      ${sides[0]}
      <div class="duel-side commentary"><${Step} /><p class="says">${outcome?.text ?? latest?.lines.at(-1)}</p></div>
      ${sides[1]}
    </div>`;
}
