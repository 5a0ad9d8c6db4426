// A rule as a form. It leaves out the parts that can't go with those already there.
import { html } from "../../../webui/static/core/preact.js";
import { Die } from "../../../webui/static/dice/die.js";
import { Buttons, OneOf } from "../../../webui/static/ui/button.js";
import { typed } from "../../../webui/static/ui/fields.js";
import { Section } from "../../../webui/static/ui/layout.js";
import { condition, fieldsOf, PartList } from "./rule-fields.js";
import { StepControls } from "./steps.js";

/** @import { Part } from "./rule-fields.js" */

/** @param {string[]} words */
const options = (words) => words.map((word) => [word, word[0].toUpperCase() + word.slice(1)]);

/** @param {Part} part @param {(part: Part) => unknown} onChange */
function outcome(part, onChange) {
  const fields = fieldsOf(part, onChange);
  return html`
    <div class="rule-grid">${fields.text("name", "Outcome")}${fields.text("means", "It means")}</div>
    <${OneOf} options=${options(["bad", "mixed", "good", "best"])} value=${part.grade ?? "mixed"}
      onChange=${(/** @type {string} */ grade) => fields.set("grade", grade)} />
    ${condition(fields, part)}`;
}

/** @param {Part} part @param {(part: Part) => unknown} onChange */
function tally(part, onChange) {
  const fields = fieldsOf(part, onChange);
  return html`
    <div class="rule-grid">${fields.text("name", "One is called")}${fields.text("plural", "Several", null)}</div>
    ${condition(fields, part)}`;
}

/** @param {Part} part @param {(part: Part) => unknown} onChange */
function step(part, onChange) {
  const fields = fieldsOf(part, onChange);
  return html`
    ${fields.text("name", "Step")}
    <${StepControls} step=${part} onChange=${onChange} />
    <${Buttons}>${fields.toggle("save", "The dice that fail go on")}<//>`;
}

/** @param {Part} part @param {(part: Part) => unknown} onChange */
function box(part, onChange) {
  const fields = fieldsOf(part, onChange);
  return html`
    <div class="rule-grid">${fields.text("name", "Box")}${fields.number("points", "Points, if not the dice")}</div>
    <${Buttons}>${fields.toggle("for_bonus", "Counts toward the bonus")}<//>
    ${condition(fields, part)}`;
}

/** @param {{ rule: Part, onChange: (rule: Part) => unknown }} props */
function Worth({ rule, onChange }) {
  /** @type {number[]} */
  const worth = rule.worth;
  /** @param {number} at */
  const set = (at) => (/** @type {Event} */ event) =>
    onChange({
      ...rule,
      worth: worth.map((old, face) => (face === at ? Number(typed(event)) : old)),
    });
  return html`
    <${Section} title="What each face is worth">
      <div class="worth">
        ${worth.map(
          (value, at) => html`
            <label class="field">
              <${Die} face=${at + 1} worth=${worth} />
              <input type="number" aria-label="Worth of a ${at + 1}" value=${value} onChange=${set(at)} />
            </label>`,
        )}
      </div>
    <//>`;
}

/** @param {{ rule: Part, onChange: (rule: Part) => unknown }} props */
export function RuleForm({ rule, onChange }) {
  const fields = fieldsOf(rule, onChange);
  const [isChain, isSheet] = [rule.steps.length > 0, rule.boxes.length > 0];
  const callsForMore = rule.reroll.length + rule.explode.length > 0;
  const limitsThrows = Boolean(rule.throws) || rule.locked.length > 0;
  /** @param {string} key @param {string} title @param {string} one @param {Part} blank @param {typeof box} form */
  const list = (key, title, one, blank, form) => html`
    <${PartList} title=${title} one=${one} parts=${rule[key]} blank=${blank}
      onChange=${(/** @type {Part[]} */ parts) => fields.set(key, parts)}>${form}<//>`;
  const bonus = fieldsOf(rule.bonus ?? {}, (part) =>
    fields.set("bonus", part.at_least == null && part.points == null ? null : part),
  );
  const newStep = { name: "Roll", target: 4, reroll: [], twice: [], explode: [], save: false };
  return html`
    <div class="rule-grid">${fields.text("name", "Name")}${fields.number("dice", "Dice")}</div>
    ${fields.text("about", "About")}
    <div class="rule-grid">${fields.text("unit", "The score counts", null)}${fields.text("units", "In the plural", null)}</div>
    ${!isChain && html`<${Worth} rule=${rule} onChange=${onChange} />`}
    ${
      !isChain &&
      !isSheet &&
      html`
        <${Section} title="How the dice combine">
          <${OneOf} options=${options(["sum", "highest", "lowest"])} value=${rule.combine}
            onChange=${(/** @type {string} */ combine) => fields.set("combine", combine)} />
          <div class="rule-grid">
            ${fields.number("keep_highest", "Only so many highest")}${fields.number("keep_lowest", "Only so many lowest")}
          </div>
        <//>`
    }
    ${!isSheet && list("outcomes", "Outcomes: the first that fits", "an outcome", { name: "Success" }, outcome)}
    ${
      !isChain &&
      html`
        <${Section} title="More throws">
          ${!isSheet && !limitsThrows && [fields.faces("reroll", "Thrown again, once"), fields.faces("explode", "Bring another die")]}
          ${
            !callsForMore &&
            html`
              <div class="rule-grid">${fields.number("throws", "Throws for one roll")}${fields.text("again", "Its button")}</div>
              ${fields.faces("locked", "Always kept")}`
          }
        <//>`
    }
    ${list("tallies", "Counted beside the score", "a tally", { name: "one", faces: [1] }, tally)}
    ${isChain && list("steps", "Steps", "a step", newStep, step)}
    ${isSheet && list("boxes", "The score sheet", "a box", { name: "New box" }, box)}
    ${isSheet && html`<div class="rule-grid">${bonus.number("at_least", "Bonus at")}${bonus.number("points", "Bonus points")}</div>`}
    ${!isChain && !isSheet && html`<p class="hint">For a chain of rolls, copy “Target number”. For a score sheet, copy “Five dice”.</p>`}`;
}
