import { useEffect, useRef } from "../core/preact.js";

/**
 * Buzzes and scrolls to the top when something new waits for this player, who may be far down the
 * page. Each reason is an id, or something false.
 * @param {unknown[]} reasons
 */
export function useAttention(reasons) {
  const known = useRef(/** @type {unknown[]} */ ([]));
  useEffect(() => {
    if (reasons.some((reason) => reason && !known.current.includes(reason))) {
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
      if (!document.activeElement?.matches("input, textarea")) scrollTo({ top: 0 });
    }
    known.current = reasons;
  });
}
