// Requests to the kit.

export const NO_ANSWER = "The kit did not answer. Check whether that went through.";
const MAX_FILE_BYTES = 25e6;
const SLOW_MS = 90000;

/** @param {number} ms */
export const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

/**
 * Rejects unless the kit answers with JSON.
 * @param {string} path
 * @returns {Promise<any>}
 */
export async function get(path) {
  const response = await fetch(path, { signal: AbortSignal.timeout(8000) });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.json();
}

/**
 * Posts JSON or a file, or with no `body` gets. Never rejects: a failure has an `error`.
 * @param {string} path
 * @param {object} [body]
 * @param {{ tries?: number, slow?: boolean, maxBytes?: number }} [options]
 * @returns {Promise<any>}
 */
export async function request(path, body, { tries = 1, slow, maxBytes = MAX_FILE_BYTES } = {}) {
  const isFile = body instanceof Blob;
  // Far past the limit the kit hangs up, and the browser would never hear why.
  if (isFile && body.size > maxBytes) {
    return { error: `That file is too large: the limit is ${maxBytes / 1e6} MB.` };
  }
  const options = body && { method: "POST", body: isFile ? body : JSON.stringify(body) };
  for (let left = tries; left > 0; left--) {
    try {
      const signal = AbortSignal.timeout(slow || isFile ? SLOW_MS : 6000);
      return await (await fetch(path, { ...options, signal })).json();
    } catch {
      if (left > 1) await sleep(700);
    }
  }
  return { error: NO_ANSWER };
}
