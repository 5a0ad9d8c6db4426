// One card: its fields beside a picture of it as it will print.
import { post } from "../core/commands.js";
import { openDialog } from "../core/dialogs.js";
import { html, useState } from "../core/preact.js";
import { stored } from "../core/stored.js";
import { ask } from "../ui/ask.js";
import { Button, Buttons } from "../ui/button.js";
import { catalog, loadCatalog, report } from "./catalog.js";
import { Fields, filledIn } from "./form.js";
import { Preview } from "./preview.js";
import { showPrint } from "./print.js";

/** @import { Card, Deck } from "./catalog.js" */

/** @typedef {{ id: string, deck: string, card: Card, isNew: boolean }} CardDraft */

/** Work that has not been saved. It outlasts a closed dialog, another card and a reload. */
export const unsaved = stored("unsaved cards", /** @type {CardDraft[]} */ ([]));

/** @param {string} id */
export function forget(id) {
  unsaved.value = unsaved.value.filter((draft) => draft.id !== id);
}

/** @param {CardDraft} draft */
function keep(draft) {
  unsaved.value = [...unsaved.value.filter((other) => other.id !== draft.id), draft];
}

/** @param {Deck} deck @param {string} kind */
const slotsFor = (deck, kind) =>
  deck.slots.filter((slot) => !slot.kinds.length || slot.kinds.includes(kind));

/** Another kind of card has other usual numbers. @param {Deck} deck @param {Card} card @param {string} was */
function withKind(deck, card, was) {
  const own = Object.entries(card).filter(([name, value]) => deck.usual[was]?.[name] !== value);
  return { ...deck.usual[card.kind], ...Object.fromEntries(own) };
}

/** @param {{ draft: CardDraft, close: () => void }} props */
function Editor({ draft, close }) {
  const { id, isNew } = draft;
  const deck = catalog.value.decks[draft.deck];
  const [card, setCard] = useState(draft.card);
  const saved = isNew ? undefined : deck.cards.find((one) => one.card.marker === card.marker);
  /** @param {Card} next */
  const change = (next) => {
    const changed = next.kind === card.kind ? next : withKind(deck, next, card.kind);
    setCard(changed);
    keep({ ...draft, card: changed });
  };
  /** @param {string} path @param {object} body */
  const finish = async (path, body) => {
    const answer = await post(path, body, { slow: true });
    if (!answer) return false;
    forget(id);
    await loadCatalog();
    close();
    if (answer.kept.length) report("Saved", "The kit's cards have changed.", answer);
    return true;
  };
  const save = () => finish("/api/cards", { deck: draft.deck, card: filledIn(card), new: isNew });
  const saveAndPrint = async () =>
    (await save()) && showPrint({ deck: draft.deck, markers: String(card.marker) });
  const remove = async () => {
    const agreed = saved?.starter
      ? await ask(`Put ${saved.card.name} back as it came?`, "Put back")
      : await ask(`Delete ${saved?.card.name}?`, "Delete");
    return agreed && finish("/api/cards/remove", { marker: card.marker });
  };
  const copy = () => {
    forget(id);
    close();
    const twin = newDraft(draft.deck, { ...card, marker: deck.free ?? "" });
    keep(twin);
    openDraft(twin);
  };
  const discard = async () => {
    if (!(await ask("Throw these changes away?", "Throw away"))) return;
    forget(id);
    close();
  };
  const offered = slotsFor(deck, card.kind);
  const slots = deck.slots
    .filter((slot) => slot.name in card || offered.includes(slot))
    .map((slot) => (slot.name === "marker" ? { ...slot, fixed: !isNew } : slot));
  return html`
    <div class="card-editor">
      <div class="card-side">
        <${Preview} deck=${draft.deck} card=${filledIn(card)} />
        <${Buttons}>
          <${Button} main onClick=${save}>Save<//>
          <${Button} onClick=${saveAndPrint}>Save and print<//>
          ${saved && html`<${Button} onClick=${copy}>Copy<//>`}
          ${saved?.own && html`<${Button} onClick=${remove}>${saved.starter ? "Put back" : "Delete"}<//>`}
          ${unsaved.value.some((one) => one.id === id) && html`<${Button} onClick=${discard}>Discard changes<//>`}
        <//>
      </div>
      <${Fields} slots=${slots} record=${card} newPart=${deck.new_part[card.kind]} onChange=${change} />
    </div>`;
}

/** @param {CardDraft} draft */
export function openDraft(draft) {
  const title = draft.isNew ? "New card" : draft.card.name || "Card";
  openDialog(title, (close) => html`<${Editor} draft=${draft} close=${close} />`, { wide: true });
}

/** @param {string} deck @param {Card} card @returns {CardDraft} */
const newDraft = (deck, card) => ({ id: `new ${Date.now()}`, deck, card, isNew: true });

/** @param {string} deck @param {number | null} marker */
export function openNewCard(deck, marker) {
  const { first, usual } = catalog.value.decks[deck];
  openDraft(newDraft(deck, { marker: marker ?? "", ...first, ...usual[first.kind] }));
}

/** With its unsaved changes, if it has any. @param {string} deck @param {Card} card */
export function openCard(deck, card) {
  const id = `card ${card.marker}`;
  openDraft(unsaved.value.find((draft) => draft.id === id) ?? { id, deck, card, isNew: false });
}
