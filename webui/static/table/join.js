// The way in to any game: the join code, and taking a seat.
import { enter } from "../core/commands.js";
import { openDialog } from "../core/dialogs.js";
import { classes, html } from "../core/preact.js";
import { table } from "../core/state.js";
import { stored } from "../core/stored.js";
import { upTo } from "../core/words.js";
import { Button, Buttons } from "../ui/button.js";
import { LineForm } from "../ui/fields.js";
import { RulesButton } from "../ui/glossary.js";
import { TwoLines } from "../ui/layout.js";

const lastName = stored("name", "");

/** The address is in the picture's URL, so that a new address brings a new picture. */
export function JoinCode() {
  const { address } = table();
  return html`
    <figure class="code">
      <img src="/api/join.svg?for=${encodeURIComponent(address)}" alt="QR code to join" />
      <figcaption>${address}</figcaption>
    </figure>`;
}

export const JoinCodeButton = () =>
  html`<${Button} onClick=${() => openDialog("Scan this to join", () => html`<${JoinCode} />`)}>Join code<//>`;

/** Asks for a name, and seats this device. @param {number} seat */
export function sitDown(seat) {
  openDialog(`Seat ${seat}`, (close) => {
    /** @param {string} player */
    const sit = async (player) => {
      lastName.value = player;
      if (await enter("/api/seat", { seat, player })) close();
    };
    return html`
      <${LineForm} label="Your name" action="Sit down" initial=${lastName.peek()} autofocus onSubmit=${sit} />`;
  });
}

/** @param {{ seat: number, player?: string }} props */
const SeatButton = ({ seat, player }) => html`
  <${Button} class=${classes(!player && "free")}
    onClick=${() => (player ? enter("/api/seat", { seat, player }) : sitDown(seat))}>
    <${TwoLines} title="Seat ${seat}" note=${player ? `I am ${player}` : "free"} />
  <//>`;

/**
 * What somebody with no place at the table is offered.
 * @param {object} props
 * @param {string} [props.host] Who runs the kit in this game.
 * @param {string} [props.hostLabel] The button that makes this device the host's.
 */
export function Join({ host = "the GM", hostLabel = "I am the GM" }) {
  const { paired, asking, players, seat_count: seats } = table();
  const waiting = asking
    ? `That seat is somebody's. Waiting for ${host} to let you in.`
    : `Waiting for ${host} to let this device in. If that tablet is lost, hold the Next button until its LED flickers, and let go.`;
  return html`
    <section class="join panel">
      <h2>Take a seat</h2>
      ${asking != null && html`<p class="ask" role="status">${waiting}</p>`}
      <div class="seats">
        ${upTo(seats).map((seat) => html`<${SeatButton} key=${seat} seat=${seat} player=${players[seat]} />`)}
      </div>
      <${Buttons}>
        <${Button} main=${!paired} onClick=${() => enter("/api/pair")}>${hostLabel}<//>
        <a class="button" href="/tv">Just watch</a>
        <${RulesButton} />
      <//>
    </section>`;
}
