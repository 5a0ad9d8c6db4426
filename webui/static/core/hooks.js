// Hooks that fetch or watch something after a render, and stop when the component goes.
import { get, sleep } from "./http.js";
import { useEffect, useState } from "./preact.js";

/**
 * The JSON at `path`, or undefined until it has come. It is fetched again when `version` changes.
 * @param {string} path
 * @param {unknown} [version]
 * @returns {any}
 */
export function useFetched(path, version) {
  const [answer, setAnswer] = useState();
  useLoop(
    async (isActive) => {
      const fetched = await get(path);
      if (isActive()) setAnswer(fetched);
      return "done";
    },
    [path, version],
  );
  return answer;
}

/**
 * Runs `step` over and over while the page is in sight, until it returns "done". After a failure
 * it waits a second.
 * @param {(isActive: () => boolean) => Promise<unknown>} step
 * @param {unknown[]} [inputs] The loop starts afresh when one of these changes.
 */
export function useLoop(step, inputs = []) {
  useEffect(() => {
    let isActive = true;
    (async () => {
      while (isActive) {
        const result = document.hidden ? "wait" : await step(() => isActive).catch(() => "wait");
        if (result === "done") return;
        if (result === "wait") await sleep(1000);
      }
    })();
    return () => {
      isActive = false;
    };
  }, inputs);
}

/** @param {string} query */
export function useMedia(query) {
  const [matches, setMatches] = useState(() => matchMedia(query).matches);
  useEffect(() => {
    const list = matchMedia(query);
    list.onchange = () => setMatches(list.matches);
    return () => {
      list.onchange = null;
    };
  }, [query]);
  return matches;
}
