// The latest view from the kit, what only this screen knows, and the redrawing of both.

export const store = { view: null, reference: null, inTouch: true, dialogs: [], notice: null };

let draw = () => {};
export const drawWith = (drawer) => (draw = drawer);
export const redraw = () => store.view && store.reference && draw();

export const isGM = () => store.view.role === "gm";
export const everyone = () => [...store.view.heroes, ...store.view.foes];
export const creature = (id) => everyone().find((one) => one.id === id);
export const myHero = () => store.view.heroes.find((hero) => hero.seat === store.view.seat);
export const isHero = (one) => "seat" in one;
export const enemiesOf = (one) => (isHero(one) ? store.view.foes : store.view.heroes).filter((other) => other.standing);
export const sideOf = (one) => (isHero(one) ? store.view.heroes : store.view.foes);

let noticeTimer;
export function notify(text) {
  store.notice = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notify(null), 6000);
  if (!text) clearTimeout(noticeTimer);
  redraw();
}
