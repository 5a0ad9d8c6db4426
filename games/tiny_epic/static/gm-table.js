// What the GM does to the whole table: rolls for all, Opposed Feats, Rest and the turn order.
import { send, sendAndClose } from "../../../webui/static/core/commands.js";
import { openDialog } from "../../../webui/static/core/dialogs.js";
import { html, useState } from "../../../webui/static/core/preact.js";
import { Button, Buttons, Toggle } from "../../../webui/static/ui/button.js";
import { withTerms } from "../../../webui/static/ui/glossary.js";
import { Section } from "../../../webui/static/ui/layout.js";
import { KeepToggle } from "./powers.js";
import { gmView, rules, STATS } from "./view.js";

/** @import { Whole } from "./view.js" */
/** @import { RpgTurnView } from "./views.js" */

function EveryoneRolls() {
  const [secret, setSecret] = useState(false);
  /** @param {string} stat @param {string} [specialty] */
  const call = (stat, specialty) => () =>
    sendAndClose("call_everyone", { stat, specialty, secret });
  /** @param {string} stat */
  const row = (stat) => html`
    <${Buttons}>
      <${Button} main onClick=${call(stat)}>${stat}<//>
      ${rules().specialties[stat].map((name) => html`<${Button} onClick=${call(stat, name)}>${name}<//>`)}
    <//>`;
  return html`${STATS.map(row)}<${Toggle} on=${secret} onClick=${() => setSecret(!secret)}>Secret<//>`;
}

function OpposedFeat() {
  const [first, setFirst] = useState(/** @type {{ who: string, stat: string } | null} */ (null));
  const [secret, setSecret] = useState(false);
  /** @param {string} who @param {string} stat */
  const choose = (who, stat) =>
    first && first.who !== who
      ? sendAndClose("call_opposed", { ...first, rival: who, rival_stat: stat, secret })
      : setFirst({ who, stat });
  /** @param {Whole} one */
  const row = ({ id, name, stats }) => html`
    <div class="row" key=${id}>
      <p>${name}</p>
      ${STATS.map(
        (stat) => html`
          <${Toggle} on=${first?.who === id && first.stat === stat} onClick=${() => choose(id, stat)}>
            ${stat} ${stats[stat].value}
          <//>`,
      )}
    </div>`;
  return html`
    <p>${first ? "Now the other side's Stat." : "Tap one side's Stat."}</p>
    ${[...gmView().heroes, ...gmView().foes].filter((one) => one.standing).map(row)}
    <${Toggle} on=${secret} onClick=${() => setSecret(!secret)}>Secret<//>`;
}

function Rest() {
  const lasting = gmView().heroes.flatMap((hero) =>
    hero.powers
      .filter((power) => power.lasting && power.lasts === "recharged")
      .map(
        (power) =>
          html`<${KeepToggle} one=${hero} power=${power} label="${hero.name} keeps ${power.name}" />`,
      ),
  );
  return html`
    <p>${withTerms("DP and WP are refreshed, Heroic Powers recharge, and each hero heals one Wound.")}</p>
    ${lasting.length > 0 && html`<${Section} title="Don't recharge"><${Buttons}>${lasting}<//><//>`}
    <${Button} main onClick=${() => sendAndClose("rest")}>The party Rests<//>`;
}

/** @param {{ turn: RpgTurnView }} props */
function OrderList({ turn }) {
  const ids = turn.order.map((entry) => entry.id);
  /** Swaps a place with the next. @param {number} at */
  const swap = (at) => () =>
    send("reorder", { order: [...ids.slice(0, at), ids[at + 1], ids[at], ...ids.slice(at + 2)] });
  /** @param {object} fields */
  const endTurn = (fields) => () => sendAndClose("end_turn", { turn: turn.id, ...fields });
  return turn.order.map(
    ({ id, name, acted }, at) => html`
      <div class="row" key=${id}>
        <p>${name}${id === turn.who ? " (now)" : acted && " (has acted)"}</p>
        ${
          id === turn.who
            ? html`<${Button} onClick=${endTurn({ delay: true })}>Delay<//>`
            : html`<${Button} onClick=${endTurn({ to: id })}>Go now<//>`
        }
        <${Button} label="${name} earlier" meaning=${at} disabled=${at === 0} onClick=${swap(at - 1)}>↑<//>
        <${Button} label="${name} later" meaning=${at} disabled=${at === ids.length - 1} onClick=${swap(at)}>↓<//>
      </div>`,
  );
}

function TurnOrder() {
  const { turn, fighting } = gmView();
  const free = html`
    <p>Play is free. Anyone may roll at any time.</p>
    <${Button} main onClick=${() => sendAndClose("take_turns", { on: true })}>Take Turns<//>`;
  return html`
    ${turn ? html`<${OrderList} turn=${turn} />` : free}
    <${Button} onClick=${() => sendAndClose("line_up", { what: "start" })}>Press round the table<//>
    ${turn && !fighting && html`<${Button} onClick=${() => sendAndClose("take_turns", { on: false })}>Free play<//>`}`;
}

export const openEveryoneRolls = () => openDialog("Everyone rolls", EveryoneRolls, { wide: true });
export const openOpposedFeat = () => openDialog("Opposed Feat", OpposedFeat, { wide: true });
export const openRest = () => openDialog("Rest", Rest);
export const openTurnOrder = () => openDialog("Turn order", TurnOrder);
