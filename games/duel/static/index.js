// The duel's screens. Each device loads only its own.
import { html } from "../../../webui/static/core/preact.js";
import { byRole, lazy } from "../../../webui/static/core/screens.js";
import { table } from "../../../webui/static/core/state.js";

export const styles = ["cards.css", "duel.css"];
export const playersMayOverrule = true;

export const offers = [
  {
    title: "Epic Card Game duel",
    blurb: "Two players with real cards. The kit keeps the rules, and works out each battle.",
    art: "sword",
  },
  {
    title: "Duel counter",
    blurb: "Health, gold and whose turn it is, for any cards. There is nothing to set up.",
    art: "heart",
    commands: [{ type: "duel_rules", counter: true }],
  },
];

const Phone = lazy(async () => (await import("./phone.js")).Phone);
const Tablet = lazy(async () => (await import("./tablet.js")).Tablet);
export const Overlay = lazy(async () => (await import("./overlay.js")).Overlay);

export default byRole({
  gm: () => html`<${table().seat ? Phone : Tablet} />`,
  player: Phone,
  spectator: lazy(async () => (await import("./spectator.js")).Spectator),
  tv: lazy(async () => (await import("./tv.js")).Tv),
});
