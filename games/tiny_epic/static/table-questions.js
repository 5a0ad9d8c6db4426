// What the buttons and the cards on the table have asked for.
import { send, sendMove } from "../../../webui/static/core/commands.js";
import { html, signal } from "../../../webui/static/core/preact.js";
import { isGM } from "../../../webui/static/core/state.js";
import { Objection } from "../../../webui/static/table/objection.js";
import { Button } from "../../../webui/static/ui/button.js";
import { Question, TwoLines } from "../../../webui/static/ui/layout.js";
import { sendPower, startPower, targetsOf } from "./powers.js";
import { creature, gmView, myHero, view } from "./view.js";

/** @import { WholeHero } from "./view.js" */
/** @import { LineUpView } from "./views.js" */

/** @param {{ hero: WholeHero }} props */
function RaisedHand({ hero }) {
  const instants = hero.powers.filter((power) => power.instant && !power.blocked && !power.lasting);
  return html`
    <${Question} text=${isGM() ? `${hero.name} has a hand up` : "Your hand is up. The GM can see it."}>
      ${instants.map(
        (power) => html`
          <${Button} onClick=${() => startPower(hero, power)}><${TwoLines} title=${power.name} note="Instant" /><//>`,
      )}
      <${Button} onClick=${() => send("hand", { who: hero.id, up: false })}>${isGM() ? "Seen" : "Lower it"}<//>
    <//>`;
}

/** @param {{ hero: WholeHero }} props */
function WhichHeroic({ hero }) {
  const offered = hero.powers.filter((power) => hero.offered.includes(power.name));
  const [first] = offered;
  const targets = offered.length === 1 ? targetsOf(hero, first) : null;
  const options =
    targets?.map(
      (one) =>
        html`<${Button} key=${one.id} onClick=${() => sendPower(hero, first, one)}>${one.name}<//>`,
    ) ??
    offered.map(
      (power) =>
        html`<${Button} title=${power.text} onClick=${() => startPower(hero, power)}>${power.name}<//>`,
    );
  return html`
    <${Question} text=${[isGM() && `${hero.name} · `, targets ? `${first.name}: on whom?` : "Which Heroic?"]}>
      ${options}
      <${Button} quiet onClick=${() => send("offer", { who: hero.id, powers: [] })}>Never mind<//>
    <//>`;
}

/** @param {{ lineUp: LineUpView }} props */
function LineUp({ lineUp: { placed, waiting, foes_waiting: foesWait } }) {
  /** @param {string | undefined} label @param {string} [who] With none, the foes. */
  const stepUp = (label, who) =>
    html`<${Button} key=${who ?? "foes"} onClick=${() => send("step_up", { who })}>${label}<//>`;
  const place = placed.length ? "next" : "first";
  const mine = myHero()?.id;
  const forGm = () => html`
    ${waiting.map((id) => stepUp(creature(id)?.name, id))}
    ${foesWait && stepUp("The foes")}
    <${Button} main onClick=${() => send("line_up", { what: "done" })}>Done<//>
    <${Button} onClick=${() => send("line_up", { what: "cancel" })}>Cancel<//>`;
  return html`
    <${Question} text="New turn order: whoever goes ${place}, press your button">
      ${placed.length > 0 && html`<ol>${placed.map((name) => html`<li>${name}</li>`)}</ol>`}
      ${isGM() ? forGm() : mine && waiting.includes(mine) && stepUp(`I go ${place}`, mine)}
    <//>`;
}

export function ButtonQuestions() {
  const { line_up: lineUp, objection, seats, seat } = view();
  const own = gmView().heroes.filter((hero) => isGM() || hero.seat === seat);
  const player = isGM() ? seats.find((one) => one.number === objection?.seat)?.player : undefined;
  return html`
    <${Objection} player=${player} />
    ${lineUp && html`<${LineUp} lineUp=${lineUp} />`}
    ${own.map((hero) => hero.hand_raised && html`<${RaisedHand} key=${hero.id} hero=${hero} />`)}
    ${own.map((hero) => hero.offered.length > 0 && html`<${WhichHeroic} key=${hero.id} hero=${hero} />`)}`;
}

const putAway = signal(/** @type {string[]} */ ([]));

/** A card at no seat may lie there on purpose, so its note can be put away. @param {{ text: string }} props */
function StrayCards({ text }) {
  const dismiss = () => {
    putAway.value = [...putAway.value, text];
  };
  return (
    !putAway.value.includes(text) &&
    html`<div class="row"><p class="hint">${text}</p><${Button} quiet label="Leave them there" onClick=${dismiss}>✕<//></div>`
  );
}

/** Where the cards on the table and the game disagree. */
export const CardNotes = () =>
  view().card_notes.map(({ seat, text, label, move }) =>
    seat
      ? html`
        <${Question} key=${text} class="card-note" text=${text}>
          ${move && html`<${Button} onClick=${() => sendMove(move)}>${label}<//>`}
        <//>`
      : html`<${StrayCards} key=${text} text=${text} />`,
  );
