// What the kit itself asks the GM, in any game.
import { post } from "../core/commands.js";
import { html, signal } from "../core/preact.js";
import { gmTable } from "../core/state.js";
import { Button } from "../ui/button.js";
import { Question } from "../ui/layout.js";
import { openGames } from "./games.js";
import { nameMarker, openCamera } from "./pages.js";

const putOff = signal(/** @type {(number | "tray")[]} */ ([]));

/** @param {{ what: number | "tray" }} props */
function NotNow({ what }) {
  const later = () => {
    putOff.value = [...putOff.value, what];
  };
  return html`<${Button} onClick=${later}>Not now<//>`;
}

/** @param {{ ownMarkers: number[] }} props */
function CameraQuestions({ ownMarkers }) {
  const { unknown_markers: unknown, no_tray: noTray } = gmTable();
  const marker = unknown.find((one) => ![...putOff.value, ...ownMarkers].includes(one));
  return html`
    ${
      marker &&
      html`
        <${Question} key=${marker} text="The camera sees marker ${marker}, which is on no card yet.">
          <${Button} main onClick=${() => nameMarker(marker)}>Name it<//>
          <${NotNow} what=${marker} />
        <//>`
    }
    ${
      noTray &&
      !putOff.value.includes("tray") &&
      html`
        <${Question} text="No tray is in view, so no dice are read.">
          <${Button} main onClick=${openCamera}>Set up<//>
          <${NotNow} what="tray" />
        <//>`
    }`;
}

/** @param {{ ownMarkers?: number[] }} props Unknown markers that the game asks about itself. */
export function KitQuestions({ ownMarkers = [] }) {
  const { troubles, recovery } = gmTable();
  return html`
    ${troubles.map((text) => html`<p class="trouble" role="alert">${text}</p>`)}
    ${
      recovery &&
      html`
        <${Question} role="alert" text=${recovery}>
          <${Button} main onClick=${() => post("/api/recovery")}>Carry on with this game<//>
          <${Button} onClick=${openGames}>Choose another game<//>
        <//>`
    }
    <${CameraQuestions} ownMarkers=${ownMarkers} />`;
}
