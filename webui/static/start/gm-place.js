// The GM's cookie belongs to one of the kit's addresses. These carry it to the others.
import { enter } from "../core/commands.js";
import { request } from "../core/http.js";
import { stored } from "../core/stored.js";

const PROBE_MS = 2500;
const NOT_GM = "#not-gm";

/** The addresses that a GM's browser has carried its cookie to. */
const carriedTo = stored("gm carried to", /** @type {string[]} */ ([]));
/** Those still to be asked, while this tab looks for the cookie. */
const toAsk = stored("gm sought at", /** @type {string[] | null} */ (null), "sessionStorage");

/** Another origin's answer can't be read, but it shows that the kit is there. @param {string[]} origins */
async function reachable(origins) {
  /** @param {string} origin */
  const probe = (origin) =>
    fetch(`${origin}/healthz`, { mode: "no-cors", signal: AbortSignal.timeout(PROBE_MS) }).then(
      () => [origin],
      () => [],
    );
  return (await Promise.all(origins.map(probe))).flat();
}

/** @param {string} from */
function fetchCookie(from) {
  carriedTo.value = [from];
  location.replace(`${from}/gm/carry?to=${encodeURIComponent(location.origin)}`);
}

/** @param {string[]} origins */
function askInTurn([next, ...rest]) {
  toAsk.value = next ? rest : null;
  return next ? fetchCookie(next) : enter("/api/pair");
}

/** Looks for the cookie at each other address, and only then asks to be let in. */
export async function seekGmPlace() {
  const { others = [] } = await request("/api/addresses");
  return askInTurn(await reachable(others));
}

/** Once for each load of the page. @param {boolean} isGM @param {() => boolean} isIdle */
export async function followGmPlace(isGM, isIdle) {
  const wasRefused = location.hash === NOT_GM;
  if (wasRefused) history.replaceState(null, "", location.pathname);
  if (!isGM) carriedTo.value = [];
  if (wasRefused && !isGM) return toAsk.value && askInTurn(toAsk.value);
  toAsk.value = null;
  /** @type {{ others?: string[], likely?: string }} */
  const { others = [], likely } = await request("/api/addresses");
  if (!isGM) {
    const [from] = await reachable(likely ? [likely] : []);
    return from && isIdle() && fetchCookie(from);
  }
  // A name outlasts the kit's IP address, so the cookie can always be fetched from there.
  const names = others.filter((one) => !/\/\/([\d.]+|localhost)(:|$)/.test(one));
  const [to] = await reachable(names.filter((one) => !carriedTo.value.includes(one)));
  if (!to || !isIdle()) return;
  carriedTo.value = [...carriedTo.value, to];
  location.replace(`/gm/carry?to=${encodeURIComponent(to)}&back=1`);
}
