// One step of a chain, with the numbers that change from one attack to the next.
import { html } from "../../../webui/static/core/preact.js";
import { Buttons, OneOf, Toggle } from "../../../webui/static/ui/button.js";

/** @import { ChainStep } from "./views.js" */

const OPTIONS = /** @type {const} */ ([
  ["reroll", 1, "Ones again"],
  ["twice", 6, "Sixes twice"],
  ["explode", 6, "Sixes explode"],
]);

/** @param {{ step: ChainStep, onChange: (step: ChainStep) => unknown }} props */
export function StepControls({ step, onChange }) {
  /** @param {typeof OPTIONS[number]} option */
  const toggle = ([key, face, words]) => {
    const isOn = step[key].includes(face);
    const faces = isOn ? step[key].filter((one) => one !== face) : [...step[key], face];
    return html`<${Toggle} on=${isOn} onClick=${() => onChange({ ...step, [key]: faces })}>${words}<//>`;
  };
  return html`
    <div class="chain-step" role="group" aria-label=${step.name}>
      <${OneOf} options=${[2, 3, 4, 5, 6].map((face) => [face, `${face}+`])} value=${step.target}
        onChange=${(/** @type {number} */ target) => onChange({ ...step, target })} />
      <${Buttons}>${OPTIONS.filter(([key]) => key === "reroll" || !step.save).map(toggle)}<//>
    </div>`;
}
