// Adding foes, laying out Areas, and preparing encounters.
import { act } from "./actions.js";
import { ask, open } from "./dialogs.js";
import { h } from "./dom.js";
import { send } from "./link.js";
import { STATS, button, buttons, choice, field, form, mainButton, numberField, section, stepper, submit, toggle, twoLines } from "./parts.js";
import { redraw, store } from "./store.js";

export function foeForm(kind, label, done) {
  const read = (values) => done({
    ...kind,
    name: values.name,
    size: values.size,
    attack: values.attack,
    stats: Object.fromEntries(STATS.filter((stat) => values[stat]).map((stat) => [stat, Number(values[stat])])),
    ...Object.fromEntries(["pool", "dp", "wp", "wounds", "squad"].map((name) => [name, Number(values[name])])),
  });
  return form(read,
    h(".row", field("Name", "name", kind.name, { required: true }), choice("Size", "size", store.reference.sizes, kind.size), choice("Attack", "attack", ["melee", "ranged", "magic"], kind.attack)),
    h(".row", numberField("Dice", "pool", kind.pool), numberField("DP", "dp", kind.dp), numberField("WP", "wp", kind.wp), numberField("Wounds", "wounds", kind.wounds), numberField("Heads", "squad", kind.squad, { max: 999 })),
    h(".row", STATS.map((stat) => numberField(stat, stat, kind.stats[stat], { required: false, placeholder: "as Dice" }))),
    submit(label));
}

const BLANK = { name: "", size: "Medium", attack: "melee", pool: 4, dp: 3, wp: 3, wounds: 1, squad: 1, stats: {} };

// Calls `place` with a foe from the bestiary, or one of the GM's own.
function chooseFoe(areas, place) {
  const how = { hidden: false, single: false, area: areas.at(-1)?.name };
  const flip = (name) => () => ((how[name] = !how[name]), redraw());
  open("Add a foe", (close) => {
    const pick = async (kind) => (await place({ kind, heads: how.single ? 1 : kind.squad, hidden: how.hidden, area: how.area })) && close();
    return [
      buttons(toggle("Hidden", how.hidden, flip("hidden")), toggle("Just one, not a Squad", how.single, flip("single")),
        areas.map((area) => toggle(area.name, how.area === area.name, () => ((how.area = area.name), redraw())))),
      h(".bestiary", store.reference.foes.map((kind) =>
        button(twoLines(`${kind.name}${kind.squad > 1 && !how.single ? ` ×${kind.squad}` : ""}`, `${kind.pool} dice · DP ${kind.dp} · ${kind.size}`), () => pick(kind)))),
      h("details", h("summary", "One of your own"), foeForm(BLANK, "Add", pick)),
    ];
  }, { wide: true });
}

export const addFoe = () => chooseFoe(store.view.areas, (foe) => send("add_foe", { foe }));

function areaEditor(areas, change) {
  const replace = (area, fields) => change(areas.map((other) => (other === area ? { ...area, ...fields } : other)));
  const unlinked = (area, name) => ({ ...area, links: area.links.filter((link) => link !== name) });
  const linked = (one, other) => one.links.includes(other.name) || other.links.includes(one.name);
  const link = (one, other) => (linked(one, other)
    ? change(areas.map((area) => (area === one ? unlinked(one, other.name) : area === other ? unlinked(other, one.name) : area)))
    : replace(one, { links: [...one.links, other.name] }));
  return [
    areas.map((area) => h(".buttons.area", { key: area.name },
      h("b.label", area.name),
      toggle("Hazardous", area.hazardous, () => replace(area, { hazardous: !area.hazardous })),
      areas.filter((other) => other !== area).map((other) => toggle(`↔\ufe0e ${other.name}`, linked(area, other), () => link(area, other))),
      button("✕", () => change(areas.filter((other) => other !== area).map((other) => unlinked(other, area.name))), { "aria-label": `Remove ${area.name}` }))),
    form(({ area }, node) => (change([...areas, { name: area.trim(), hazardous: false, links: [] }]), node.reset()),
      h(".row", field("New Area", "area", "", { required: true }), submit("Add Area"))),
    h("p.hint", "With no Areas, a fight is all in one. With no links, every Area touches every other. Heroes start in the first."),
  ];
}

export const editAreas = () => open("Areas", () => areaEditor(store.view.areas, (areas) => send("set_areas", { areas })), { wide: true });

function prepare(original) {
  const plan = structuredClone(original);
  const change = (fields, target = plan) => (Object.assign(target, fields), redraw(), true);
  open("Prepare an encounter", (close) => [
    section("Areas", areaEditor(plan.areas, (areas) => change({ areas }))),
    section("Foes",
      plan.foes.map((foe, at) => h(".row", { key: at },
        h("p", foe.kind.name, foe.area && ` in ${foe.area}`),
        stepper("Heads", foe.heads, (heads) => change({ heads }, foe), { min: 1, max: 999 }),
        toggle("Hidden", foe.hidden, () => change({ hidden: !foe.hidden }, foe)),
        button("✕", () => change({ foes: plan.foes.filter((other) => other !== foe) }), { "aria-label": `Remove ${foe.kind.name}` }))),
      button("Add foe", () => chooseFoe(plan.areas, (foe) => change({ foes: [...plan.foes, foe] })))),
    h(".naming", form(async (names) => (await send("save_encounter", { encounter: { ...plan, ...names } })) && close(),
      h(".row", field("Name", "name", plan.name, { required: true }), field("Notes", "notes", plan.notes, { maxlength: 300 }), submit("Save")))),
  ], { wide: true });
}

export function encounters() {
  const remove = async (name) => (await ask(`Delete “${name}”?`, "Delete")) && send("delete_encounter", { name });
  open("Encounters", () => [
    h(".list", store.view.encounters.map((saved) => h(".row", { key: saved.name },
      h("p", twoLines(saved.name, [saved.foes.map((foe) => `${foe.heads > 1 ? `${foe.heads}× ` : ""}${foe.kind.name}`).join(", "), saved.notes].filter(Boolean).join(". "))),
      mainButton("Start", () => act("start_fight", { encounter: saved.name })),
      button("Edit", () => prepare(saved)),
      button("✕", () => remove(saved.name), { "aria-label": `Delete ${saved.name}` })))),
    button("Prepare a new one", () => prepare({ name: "", notes: "", foes: [], areas: [] })),
  ], { wide: true });
}
