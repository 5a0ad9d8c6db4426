// Choosing a foe from the bestiary, or making one.
import { send } from "../../../webui/static/core/commands.js";
import { openDialog } from "../../../webui/static/core/dialogs.js";
import { html, useState } from "../../../webui/static/core/preact.js";
import { count, dice, joined } from "../../../webui/static/core/words.js";
import { PictureChooser } from "../../../webui/static/kit/picture-chooser.js";
import { Art } from "../../../webui/static/ui/art.js";
import { Button, Buttons, Toggle } from "../../../webui/static/ui/button.js";
import { Field, Form, NumberField, Select, Submit } from "../../../webui/static/ui/fields.js";
import { FoePowers } from "./gm-foe-powers.js";
import { rules, STATS, view } from "./view.js";

/** @import { Area, FoeKind } from "./views.js" */

/** @typedef {{ kind: FoeKind, heads: number, hidden: boolean, area: string | null }} Placed */

const NUMBERS = /** @type {const} */ ([
  ["pool", "Dice"],
  ["dp", "DP"],
  ["wp", "WP"],
  ["wounds", "Wounds"],
  ["squad", "Heads"],
]);
const BLANK = {
  name: "",
  size: "Medium",
  attack: "melee",
  pool: 4,
  dp: 3,
  wp: 3,
  wounds: 1,
  squad: 1,
  stats: {},
};

/** @param {{ kind: FoeKind, action: string, onSubmit: (kind: object) => unknown }} props */
export function FoeForm({ kind, action, onSubmit }) {
  const [powers, setPowers] = useState(kind.powers ?? []);
  const [emblem, setEmblem] = useState(kind.emblem ?? "");
  /** @param {import("../../../webui/static/ui/fields.js").Values} values */
  const submit = (values) => {
    /** @param {string[]} names */
    const numbers = (names) =>
      Object.fromEntries(names.map((name) => [name, Number(values[name])]));
    const { name, size, attack } = values;
    const stats = numbers(STATS.filter((stat) => values[stat]));
    onSubmit({
      ...kind,
      name,
      size,
      attack,
      stats,
      powers,
      emblem,
      ...numbers(NUMBERS.map(([field]) => field)),
    });
  };
  return html`
    <${Form} onSubmit=${submit}>
      <div class="row">
        <${Field} label="Name" name="name" initial=${kind.name} required />
        <${Select} label="Size" name="size" options=${rules().sizes} initial=${kind.size} />
        <${Select} label="Attack" name="attack" options=${["melee", "ranged", "magic"]} initial=${kind.attack} />
      </div>
      <div class="row">
        ${NUMBERS.map(
          ([name, label]) =>
            html`<${NumberField} label=${label} name=${name} initial=${kind[name]} max=${name === "squad" ? 999 : 99} />`,
        )}
      </div>
      <div class="row">
        ${STATS.map(
          (stat) =>
            html`<${NumberField} label=${stat} name=${stat} initial=${kind.stats[stat]} required=${false} placeholder="as Dice" />`,
        )}
      </div>
      <${PictureChooser} value=${emblem} onChange=${setEmblem} />
      <${FoePowers} powers=${powers} onChange=${setPowers} />
      <${Submit}>${action}<//>
    <//>`;
}

/** @param {{ areas: Area[], onPick: (foe: Placed) => unknown }} props */
function Bestiary({ areas, onPick }) {
  const [hidden, setHidden] = useState(false);
  const [isSingle, setSingle] = useState(false);
  const [area, setArea] = useState(areas.at(-1)?.name ?? null);
  /** @param {FoeKind} kind */
  const pick = (kind) => onPick({ kind, heads: isSingle ? 1 : kind.squad, hidden, area });
  /** @param {FoeKind} kind */
  const entry = (kind) => html`
    <${Button} title=${kind.text} onClick=${() => pick(kind)}>
      <${Art} name=${rules().foe_pictures[kind.name]} />
      <span class="lines">
        <b>${kind.squad > 1 && !isSingle ? `${kind.name} ×${kind.squad}` : kind.name}</b>${" "}
        <small>${joined([dice(kind.pool), `DP ${kind.dp}`, count(kind.wounds, "Wound"), kind.size])}</small>
        <small class="known-for">${kind.powers.map((power) => power.name).join(", ")}</small>
      </span>
    <//>`;
  return html`
    <${Buttons}>
      <${Toggle} on=${hidden} onClick=${() => setHidden(!hidden)}>Hidden<//>
      <${Toggle} on=${isSingle} onClick=${() => setSingle(!isSingle)}>Just one, not a Squad<//>
      ${areas.map(({ name }) => html`<${Toggle} on=${area === name} onClick=${() => setArea(name)}>${name}<//>`)}
    <//>
    <div class="bestiary">${rules().foes.map(entry)}</div>
    <details>
      <summary>One of your own</summary>
      <${FoeForm} kind=${BLANK} action="Add" onSubmit=${pick} />
    </details>`;
}

/** The dialog closes if `place` succeeds. @param {Area[]} areas @param {(foe: Placed) => unknown} place */
export function chooseFoe(areas, place) {
  /** @param {() => void} close */
  const body = (close) => {
    /** @param {Placed} foe */
    const pick = async (foe) => (await place(foe)) && close();
    return html`<${Bestiary} areas=${areas} onPick=${pick} />`;
  };
  openDialog("Add a foe", body, { wide: true });
}

export const openAddFoe = () => chooseFoe(view().areas, (foe) => send("add_foe", { foe }));
