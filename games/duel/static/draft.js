// What has been tapped but not yet sent. It is forgotten as soon as the duel moves on.
import { send } from "../../../webui/static/core/commands.js";
import { signal } from "../../../webui/static/core/preact.js";
import { actsFor, view } from "./view.js";

/** @typedef {{ picked: string[], split?: Record<string, number> }} Draft */

const latest = signal({ moment: "", draft: /** @type {Draft} */ ({ picked: [] }) });

const now = () => `${view().game} ${view().moment}`;

/** @returns {Draft} */
export const drafted = () => (latest.value.moment === now() ? latest.value.draft : { picked: [] });

/** @param {Partial<Draft>} fields */
export function changeDraft(fields) {
  latest.value = { moment: now(), draft: { ...drafted(), ...fields } };
}

/** Each tap picks one more of `keys`, and a tap past the last picks none. @param {string[]} keys */
export function pickAnother(keys) {
  const { picked } = drafted();
  const next = keys.find((key) => !picked.includes(key));
  changeDraft({ picked: next ? [...picked, next] : picked.filter((key) => !keys.includes(key)) });
}

/** Answers the open question. @param {string[]} picks */
export function choose(picks) {
  const { question } = view();
  return send("choose", { seat: question?.seat, question: question?.id, picks });
}

/** The open question's choice among `keys`, if this device may make it. @param {string[]} keys */
export function choiceAmong(keys) {
  const { question } = view();
  if (question?.kind !== "target" || !actsFor(question.seat)) return undefined;
  return question.choices.find((choice) => keys.includes(choice.key))?.key;
}
