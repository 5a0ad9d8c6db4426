// The duel's screens. A phone never loads the shared tablet's.
import { byRole, lazy } from "../../../webui/static/core/screens.js";

export const styles = ["duel.css"];
export const playersMayOverrule = true;

export default byRole({
  gm: lazy(async () => (await import("./tablet.js")).Tablet),
  player: lazy(async () => (await import("./phone.js")).Phone),
  spectator: lazy(async () => (await import("./spectator.js")).Spectator),
  tv: lazy(async () => (await import("./spectator.js")).Tv),
});
