// The page that makes a phone the kit's camera, and brings it back after whatever stops it.
import { ask, isRefusal, sleep } from "./kit.js";
import { Lens, measure } from "./lens.js";
import { isDimmed, show, showAim, startScreen, video } from "./screen.js";
import { Sender } from "./sender.js";

/** @import { State } from "./screen.js" */
/** @typedef {{ status: number, answer: any }} Reply */

const CAMERA = {
  facingMode: "environment",
  width: { ideal: 1920 },
  height: { ideal: 1080 },
  frameRate: { ideal: 30 },
  resizeMode: "none",
};
/** A camera that sends nothing is opened again. One that a call has muted mostly comes back by
 * itself, and iOS may ask for leave again if it is opened anew. */
const STUCK_MS = 4000;
const MUTED_MS = 30000;
const STEADY_MS = 1500;
const CONTROL_DELAY_MS = 400;
const AIM_MS = 1000;
const LATE_MS = 1500;
const SLOW_SHOWN_MS = 5000;

/** @type {Record<string, State>} */
const STATES = {
  asking: {
    title: "Allow the camera.",
    advice: "Its pictures go to the kit alone.",
    needsHelp: true,
  },
  live: {
    title: "This phone is the camera.",
    advice: "Prop it up over the tray, plug it in, and leave this page open. It dims by itself.",
    isLive: true,
  },
  slow: {
    title: "The pictures are late.",
    advice: "If that lasts, the Wi-Fi is too weak here: bring the router nearer.",
    isLive: true,
  },
  starting: { title: "The kit is starting its camera…" },
  paused: {
    title: "The camera is paused.",
    advice: "It comes back when the call or the other app ends.",
  },
  unreachable: {
    title: "The kit does not answer.",
    advice:
      "This phone keeps trying. Check that it is on the kit's Wi-Fi. If it is, load this page again.",
    offersReload: true,
  },
  NotAllowedError: {
    title: "The camera is not allowed.",
    advice: "Allow it in the browser's settings for this site, and load this page again.",
    needsHelp: true,
    offersReload: true,
  },
  NotFoundError: { title: "This device has no camera.", needsHelp: true, offersReload: true },
  busy: {
    title: "The camera can't be opened.",
    advice: "Close any app that uses it. This phone keeps trying.",
  },
  unable: {
    title: "This browser can't be the camera.",
    advice:
      "Open the link in Safari (iOS 15.4 or later), Chrome or Firefox, and not inside another app.",
    needsHelp: true,
  },
};

/** @param {Reply} reply */
function showReply({ status, answer }) {
  if (status === 200) show(STATES.live);
  else if (status === 0) show(STATES.unreachable);
  else if (status === 503) show(STATES.starting);
  else if (status === 409) show({ title: "Waiting.", advice: answer.error });
  else show({ title: "Not connected.", advice: answer.error, needsHelp: true });
}

/**
 * Sends what the camera sees. Resolves to the kit's refusal, or to null if the camera stops.
 * @param {MediaStreamTrack} track
 */
async function film(track) {
  /** @type {{ sender: Sender | null, refusal: Reply | null, frameAt: number, isOver: boolean }} */
  const run = { sender: null, refusal: null, frameAt: performance.now(), isOver: false };
  const isSteady = () => run.sender && run.frameAt - run.sender.changes.unsteadyAt > STEADY_MS;
  const lens = new Lens(track, {
    async steady() {
      do await sleep(STEADY_MS);
      while (!run.isOver && !isSteady());
    },
    measure: () => sleep(CONTROL_DELAY_MS).then(() => measure(video)),
  });
  let slowUntil = 0;
  /** @param {number} status @param {any} answer @param {number} takenAt */
  const onAnswer = (status, answer, takenAt) => {
    const now = performance.now();
    if (status === 200 && now - takenAt > LATE_MS) slowUntil = now + SLOW_SHOWN_MS;
    if (isRefusal(status)) run.refusal = { status, answer };
    else if (status === 200 && now < slowUntil) show(STATES.slow);
    else showReply({ status, answer });
  };
  // The phone's clock may stop while it is locked, so what follows is a new session.
  const endSession = () => {
    if (run.sender) run.sender.isOver = true;
    run.sender = null;
    run.frameAt = performance.now();
  };
  /** @param {number} at */
  const onFrame = (at) => {
    if (run.isOver) return;
    video.requestVideoFrameCallback(onFrame);
    if (track.muted || document.hidden || !video.videoWidth) return;
    if (!run.sender?.fitsVideo) endSession();
    run.sender ??= new Sender(video, lens, onAnswer);
    run.frameAt = at;
    run.sender.look(at);
  };
  document.addEventListener("visibilitychange", endSession);
  video.requestVideoFrameCallback(onFrame);
  const isStuck = () =>
    !document.hidden && performance.now() - run.frameAt > (track.muted ? MUTED_MS : STUCK_MS);
  while (!run.refusal && track.readyState === "live" && !isStuck()) {
    if (video.paused && !document.hidden) video.play().catch(() => {}); // tried again next time
    if (track.muted) show(STATES.paused);
    await sleep(250);
  }
  run.isOver = true;
  endSession();
  document.removeEventListener("visibilitychange", endSession);
  return run.refusal;
}

/** The code is used only once the camera works, so a scanner's own browser does not use it up. */
async function claim() {
  const code = new URLSearchParams(location.search).get("code");
  if (!code) return null;
  const reply = await ask("/claim", JSON.stringify({ code }));
  if (reply.status !== 200) return reply;
  history.replaceState(null, "", "/");
  return null;
}

/** Resolves to whatever stopped it, if that was the kit. @returns {Promise<Reply | null>} */
async function useCamera() {
  show(STATES.asking);
  const stream = await navigator.mediaDevices.getUserMedia({ video: CAMERA });
  const [track] = stream.getVideoTracks();
  try {
    video.srcObject = stream;
    show(STATES.starting);
    return (await claim()) ?? (await film(track));
  } finally {
    track.stop();
    video.srcObject = null;
  }
}

async function run() {
  for (; ; await sleep(1000)) {
    if (document.hidden) continue;
    const known = location.search ? null : await ask("/aim");
    try {
      const reply = known && known.status !== 200 ? known : await useCamera();
      if (reply) showReply(reply);
      if (reply?.status === 403) return;
    } catch (error) {
      const state = STATES[/** @type {Error} */ (error).name];
      show(state ?? STATES.busy);
      if (state && !document.hidden) return;
    }
  }
}

async function helpToAim() {
  for (; ; await sleep(AIM_MS)) {
    if (document.hidden || isDimmed() || !video.srcObject) continue;
    const { status, answer } = await ask("/aim");
    if (status === 200 && video.srcObject) showAim(answer);
  }
}

startScreen();
if (navigator.mediaDevices && "requestVideoFrameCallback" in video) {
  run();
  helpToAim();
} else {
  show(STATES.unable);
}
