// Which screen speaks. The kit holds one screen's name, so only one in the room does.
import { post } from "../core/commands.js";
import { effect, signal } from "../core/preact.js";
import { loaded } from "../core/state.js";
import { stored } from "../core/stored.js";

/** @import { Cue } from "../views.js" */

const BUZZ_MS = [120, 60, 120];
const CAPTION_MS = 5000;
const screen = `screen-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;

/** The name that this tab spoke under, and the kit's run then. A reload or a restart resumes it. */
const spokeAs = stored("spoke as", { screen: "", run: "" }, "sessionStorage");

export const volume = stored("volume", 8);
export const chimesOnly = stored("chimes only", false);
export const caption = signal("");
export const player = signal(/** @type {typeof import("./player.js") | null} */ (null));

export const isSpeaker = () => loaded.value?.view.speaker === screen;

/** @param {boolean} on */
export async function setSpeaker(on) {
  spokeAs.value = { screen: on ? screen : "", run: loaded.peek()?.view.run ?? "" };
  if (on) player.value = await import("./player.js");
  else player.value?.hush();
  return post("/api/speaker", { screen, on });
}

let captionTimer = 0;

/** @param {Cue[]} cues */
function perform(cues) {
  caption.value = cues.map((cue) => cue.text).join(" ");
  clearTimeout(captionTimer);
  captionTimer = setTimeout(() => {
    caption.value = "";
  }, CAPTION_MS);
  player.peek()?.play(cues, volume.peek() / 10, chimesOnly.peek());
}

/** @type {{ run: string, id: number } | null} */
let heard = null;

/** What was announced before this page, or while it was out of touch, is not said late. */
export function skipMissed() {
  heard = null;
}

export function followAnnouncements() {
  let spoke = false;
  effect(() => {
    if (!loaded.value) return;
    const { run, announcement, speaker, seat } = loaded.value.view;
    const isNew = heard?.run === run && announcement.id > heard.id;
    heard = { run, id: announcement.id };
    if (isNew && speaker === screen) perform(announcement.cues);
    const isMine = isNew && seat && announcement.cues.some((cue) => cue.seat === seat);
    if (isMine && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);

    if (spoke && speaker && speaker !== screen) {
      spokeAs.value = { screen: "", run };
      player.peek()?.hush();
    }
    spoke = speaker === screen;
    const before = spokeAs.peek();
    const wasReloaded = speaker === before.screen && speaker !== screen;
    if (wasReloaded || (before.screen && !speaker && before.run !== run)) setSpeaker(true);
  });
}
