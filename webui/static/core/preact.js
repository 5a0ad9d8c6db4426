// The one import for templates, hooks and signals.
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export { useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
export { Fragment, render } from "../vendor/preact.js";
export { batch, effect, signal, useSignal, useSignalEffect } from "../vendor/signals.js";

/** @typedef {import("../vendor/preact.js").ComponentChildren} Children */
/** @template T @typedef {import("../vendor/signals.js").Signal<T>} Signal */

const LETTERS = "\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc";
const RIGHT_TO_LEFT = new RegExp(`[${LETTERS}]+(?:[ '\\u200c-]+[${LETTERS}]+)*`, "g");
const OVERRIDES = /[\u202a-\u202e]/g;

/**
 * Isolates each right-to-left name, which would otherwise reverse the sentence around it.
 * @param {any} child
 * @returns {any}
 */
function isolate(child) {
  if (Array.isArray(child)) return child.map(isolate);
  if (typeof child !== "string") return child;
  return child.replace(OVERRIDES, "").replace(RIGHT_TO_LEFT, "\u2068$&\u2069");
}

export const html = htm.bind((type, props, ...children) =>
  h(type, props, ...(typeof type === "string" ? children.map(isolate) : children)),
);

/** Joins the class names that apply. @param {unknown[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ") || undefined;
