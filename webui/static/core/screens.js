// Chooses a game's screen for whoever is looking.
import { Button } from "../ui/button.js";
import { html, useEffect, useState } from "./preact.js";
import { isTV, table } from "./state.js";

/** @typedef {(props: any) => import("./preact.js").Children} Component */

export const Reload = () => html`
  <div class="empty" role="alert">
    <p>This screen could not be drawn. The game is safe.</p>
    <${Button} onClick=${() => location.reload()}>Load it again<//>
  </div>`;

/**
 * A component whose code is fetched when it is first drawn.
 * @param {() => Promise<Component>} load
 * @returns {Component}
 */
export function lazy(load) {
  /** @type {Component | undefined} */
  let known;
  return (props) => {
    const [Loaded, setLoaded] = useState(() => known);
    useEffect(() => {
      load().then(
        (component) => {
          known = component;
          setLoaded(() => component);
        },
        (error) => {
          setLoaded(() => Reload);
          reportError(error);
        },
      );
    }, []);
    return Loaded && html`<${Loaded} ...${props} />`;
  };
}

/**
 * @param {Record<"gm" | "player" | "spectator" | "tv", Component>} screens
 * @returns {() => import("./preact.js").Children}
 */
export const byRole = (screens) => () => html`<${screens[isTV ? "tv" : table().role]} />`;
