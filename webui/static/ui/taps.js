// One tap is one move. A control that has just appeared or changed ignores taps for a moment,
// since they were meant for what was there before. It is `aria-disabled` meanwhile.

const SAME_SPOT_PX = 30;

/** @type {number | undefined} */
let settleMs;
/** @type {WeakMap<Element, number>} */
const holds = new WeakMap();

function settleTime() {
  settleMs ??= Number(getComputedStyle(document.documentElement).getPropertyValue("--settle-ms"));
  return settleMs;
}

/** `element` and all in it ignore taps until `done` settles. @param {Element} element @param {Promise<unknown>} done */
export async function ignoreTapsUntil(element, done) {
  holds.set(element, (holds.get(element) ?? 0) + 1);
  element.setAttribute("aria-disabled", "true");
  try {
    await done;
  } finally {
    const left = (holds.get(element) ?? 1) - 1;
    holds.set(element, left);
    if (!left) element.removeAttribute("aria-disabled");
  }
}

/** @param {Element | null | undefined} element */
export function settle(element) {
  if (element && settleTime() > 0) {
    ignoreTapsUntil(element, new Promise((done) => setTimeout(done, settleTime())));
  }
}

/** @type {{ control: Element | null, x: number, y: number, time: number } | null} */
let lastTap = null;
let isTouch = false;

/** The second half of a double tap, on another control that has slid under the finger.
 * @param {MouseEvent} event @param {Element | null} control */
function slidUnder(event, control) {
  if (!lastTap || lastTap.control === control || !(isTouch || event.detail > 1)) return false;
  const distance = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y);
  return event.timeStamp - lastTap.time < settleTime() && distance < SAME_SPOT_PX;
}

/** @param {MouseEvent} event */
function filterTap(event) {
  // A keyboard or a screen reader aims by focus, not by place.
  if (!event.detail || !(event.target instanceof Element)) return;
  const control = event.target.closest("button, a, summary, label");
  if (event.target.closest("[aria-disabled=true]") || slidUnder(event, control)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = { control, x: event.clientX, y: event.clientY, time: event.timeStamp };
  }
}

addEventListener("click", filterTap, true);
addEventListener(
  "pointerdown",
  (event) => {
    isTouch = event.pointerType === "touch";
  },
  true,
);
