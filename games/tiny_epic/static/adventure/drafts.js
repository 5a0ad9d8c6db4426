// Unsaved work on adventures. This browser keeps it until it is saved or discarded.
import { signal } from "../../../../webui/static/core/preact.js";
import { stored } from "../../../../webui/static/core/stored.js";

/**
 * An adventure as the editor holds it. Each scene has an `id`, and an exit's `to` is such an id,
 * so that it follows a scene through any change of title.
 * @typedef {Record<string, any>} Part
 * @typedef {Part & { title: string, scenes: Part[], foes: Part[] }} Plan
 * @typedef {{ plan: Plan, revision: string | null }} Draft With no revision, it was never saved.
 */

export const ADVENTURES = "/api/documents/adventures";

/** Counts this page's changes to the adventures, so that lists are fetched again. */
export const changes = signal(0);

/** By the adventure's key. */
export const drafts = stored("adventure-drafts", /** @type {Record<string, Draft>} */ ({}));

/** Unsaved uploads by name. They are kept apart, so that text is still kept when they don't fit. */
export const uploads = stored("adventure-uploads", /** @type {Record<string, string>} */ ({}));

/** The key of the adventure whose editor is open in this tab. */
export const editing = stored("adventure-editing", "", "sessionStorage");

export const newId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

/** @param {Plan} plan @returns {string[]} */
const picturesOf = (plan) => [plan, ...plan.scenes].map((part) => part.picture).filter(Boolean);

/** @param {string} key @param {Draft} draft */
export function keep(key, draft) {
  drafts.value = { ...drafts.peek(), [key]: draft };
}

/** @param {string} key */
export function discard(key) {
  const { [key]: _, ...others } = drafts.peek();
  const used = Object.values(others).flatMap((draft) => picturesOf(draft.plan));
  drafts.value = others;
  uploads.value = only(uploads.peek(), used);
}

/** @param {Record<string, string>} pictures @param {string[]} names */
const only = (pictures, names) =>
  Object.fromEntries(Object.entries(pictures).filter(([name]) => names.includes(name)));

/** @param {string} title */
export const blankScene = (title) => ({
  id: newId(),
  title,
  picture: null,
  read_aloud: "",
  notes: "",
  deeds: [],
  areas: [],
  foes: [],
  passages: [],
  feats: [],
  exits: [],
});

/** @returns {Plan} */
export const blankPlan = () => ({
  version: 1,
  title: "A New Adventure",
  blurb: "",
  notes: "",
  picture: null,
  scenes: [blankScene("Scene 1")],
  foes: [],
});

/** @param {Part} adventure @returns {Plan} */
export const toPlan = ({ pictures: _, scenes, ...rest }) =>
  /** @type {Plan} */ ({
    ...rest,
    scenes: scenes.map((/** @type {Part} */ scene) => ({ ...scene, id: scene.title })),
  });

/** @param {Plan} plan @param {Record<string, string>} pictures Those not in use are left out. */
export function toAdventure(plan, pictures) {
  /** @param {Part} exit */
  const titled = (exit) => ({ ...exit, to: plan.scenes.find(({ id }) => id === exit.to)?.title });
  return {
    ...plan,
    scenes: plan.scenes.map(({ id: _, ...scene }) => ({
      ...scene,
      exits: scene.exits.map(titled),
    })),
    pictures: only(pictures, picturesOf(plan)),
  };
}

/** @param {Plan} plan @returns {string[]} */
export const deedsOf = (plan) => [...new Set(plan.scenes.flatMap((scene) => scene.deeds))];

/** @param {string} stem @param {string[]} taken */
export function unusedName(stem, taken) {
  let number = taken.length + 1;
  while (taken.includes(`${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

/** @template T @param {T[]} list @param {number} from @param {number} to */
export function moved(list, from, to) {
  const others = list.filter((_, at) => at !== from);
  return [...others.slice(0, to), list[from], ...others.slice(to)];
}
