import { effect, signal } from "./preact.js";

/**
 * A signal that this browser remembers, and its tabs share. With storage blocked or full, it lasts for the page.
 * @template T
 * @param {string} key
 * @param {T} initial
 * @param {"localStorage" | "sessionStorage"} [storage] The second is this tab's alone.
 * @returns {import("./preact.js").Signal<T>}
 */
export function stored(key, initial, storage = "localStorage") {
  const value = signal(initial);
  try {
    value.value = JSON.parse(window[storage].getItem(key) ?? "null") ?? initial;
  } catch {}
  addEventListener("storage", (event) => {
    const isOurs = event.key === key && event.storageArea === window[storage];
    if (isOurs && event.newValue) value.value = JSON.parse(event.newValue);
  });
  let isFirst = true;
  effect(() => {
    const text = JSON.stringify(value.value);
    try {
      if (!isFirst) window[storage].setItem(key, text);
    } catch {}
    isFirst = false;
  });
  return value;
}
