// The RPG's screens. A phone never loads the GM's.
import { byRole, lazy } from "../../../webui/static/core/screens.js";

export const styles = ["creatures.css", "screens.css"];

export default byRole({
  gm: lazy(async () => (await import("./gm.js")).GmScreen),
  player: lazy(async () => (await import("./phone.js")).Phone),
  spectator: lazy(async () => (await import("./spectator.js")).Spectator),
  tv: lazy(async () => (await import("./tv.js")).Tv),
});
