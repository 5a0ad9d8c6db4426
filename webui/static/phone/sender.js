// Sends the camera's frames to the kit, in order: the part that changed, or word that nothing did.
import { Changes, newPaper } from "./changes.js";
import { ask, isRefusal, randomId, sleep } from "./kit.js";

/** @import { Box } from "./changes.js" */
/** @import { Lens } from "./lens.js" */
/** @typedef {{ at: number, box?: Box, jpeg: Uint8Array<ArrayBuffer> }} Packet */

const LONG_SIDE_PX = 2304;
/** Just under the time between frames at 15 a second. */
const LOOK_MS = 55;
/** A still table, or a link that can't keep up, is sent this often. */
const SLOW_MS = 190;
/** What the network has held up for longer is dropped: the kit has said by then that we are away. */
const STALE_MS = 3000;
/** The whole picture is sent again while nothing moves, at this rate. */
const REFRESH_BYTES_PER_MS = 50;
const LEAST_REFRESH_MS = 2000;
/** Fifteen of these a second are 15 Mbit/s. */
const MOST_BYTES = 125000;
const QUALITY = { least: 0.6, most: 0.85 };

export class Sender {
  /**
   * One session: the phone's clock runs without a pause, and the picture keeps its size.
   * @param {HTMLVideoElement} video
   * @param {Lens} lens
   * @param {(status: number, answer: any, takenAt: number) => void} onAnswer
   */
  constructor(video, lens, onAnswer) {
    this.video = video;
    this.lens = lens;
    this.onAnswer = onAnswer;
    this.source = [video.videoWidth, video.videoHeight];
    const scale = Math.min(1, LONG_SIDE_PX / Math.max(...this.source));
    this.width = Math.round(video.videoWidth * scale);
    this.height = Math.round(video.videoHeight * scale);
    this.changes = new Changes(this.width, this.height);
    this.paper = newPaper(1, 1);
    this.session = randomId();
    /** The first is on its way. @type {Packet[]} */
    this.queue = [];
    this.quality = QUALITY.most;
    this.lookedAt = this.queuedAt = this.refreshAt = -Infinity;
    this.needsWhole = true;
    this.isSending = this.isOver = false;
  }

  get fitsVideo() {
    return this.source[0] === this.video.videoWidth && this.source[1] === this.video.videoHeight;
  }

  /** For each new frame. @param {number} at In milliseconds. */
  look(at) {
    if (at - this.lookedAt < LOOK_MS) return;
    this.lookedAt = at;
    if (this.queue.length && at - this.queue[0].at > STALE_MS) {
      this.queue = [];
      this.needsWhole = true;
    }
    const moving = this.changes.see(this.video, at);
    const isSlowDue = at - this.queuedAt >= SLOW_MS;
    const isWhole = this.needsWhole || (!moving && at >= this.refreshAt);
    const box = isWhole ? this.changes.whole : moving;
    const waiting = this.queue.slice(1);
    if (!isSlowDue && (!box || waiting.some((packet) => packet.box))) return;
    if (box) {
      this.queue.push({ at, box, jpeg: this.encode(box, at, Boolean(moving)) });
    } else {
      if (waiting.length && !waiting[waiting.length - 1].box) this.queue.pop();
      this.queue.push({ at, jpeg: new Uint8Array() });
    }
    this.queuedAt = at;
    this.sendAll();
  }

  /** @param {Box} box @param {number} at @param {boolean} isMoving */
  encode(box, at, isMoving) {
    const [left, top, right, bottom] = box;
    const { canvas } = this.paper;
    Object.assign(canvas, { width: right - left, height: bottom - top });
    this.paper.drawImage(this.video, -left, -top, this.width, this.height);
    // Chrome's toBlob waits for idle time, which may not come while the dice roll.
    const text = atob(canvas.toDataURL("image/jpeg", this.quality).split(",")[1]);
    const jpeg = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) jpeg[index] = text.charCodeAt(index);
    this.changes.markSent(box);
    if (canvas.width === this.width && canvas.height === this.height) {
      this.needsWhole = false;
      this.refreshAt = at + Math.max(LEAST_REFRESH_MS, jpeg.length / REFRESH_BYTES_PER_MS);
    }
    if (isMoving) {
      const step = jpeg.length > MOST_BYTES ? -0.05 : jpeg.length < 0.7 * MOST_BYTES ? 0.01 : 0;
      this.quality = Math.max(QUALITY.least, Math.min(QUALITY.most, this.quality + step));
      this.refreshAt = Math.max(this.refreshAt, at + LEAST_REFRESH_MS);
    }
    return jpeg;
  }

  /** The kit knows a packet by its time, so sending one again does no harm. */
  async sendAll() {
    if (this.isSending) return;
    this.isSending = true;
    while (this.queue.length && !this.isOver) {
      const packet = this.queue[0];
      const { status, answer } = await ask(`/picture?${this.header(packet)}`, packet.jpeg);
      if (this.isOver) break;
      this.onAnswer(status, answer, packet.at);
      if (status === 200) this.lens.follow(answer);
      if (status === 200 || status === 400 || status === 413) {
        if (this.queue[0] === packet) this.queue.shift();
        if (answer.needs_whole || answer.error) this.needsWhole = true;
      } else if (!isRefusal(status)) {
        await sleep(300);
      }
      this.isOver = this.isOver || isRefusal(status);
    }
    this.isSending = false;
  }

  /** @param {Packet} packet */
  header({ at, box = [0, 0, 0, 0] }) {
    const { session, width, height, lens } = this;
    const fields = { session, t: (at / 1000).toFixed(3), width, height, left: box[0], top: box[1] };
    return Object.entries({ ...fields, settled: lens.settled, holds_focus: lens.holdsFocus })
      .map((field) => field.join("="))
      .join("&");
  }
}
