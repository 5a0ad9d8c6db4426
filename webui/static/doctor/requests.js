import { NO_ANSWER } from "../core/http.js";
import { signal } from "../core/preact.js";

const NOT_THE_GM = "This page is for the GM's device. Go to the table, and choose “I am the GM”.";

export const trouble = signal("");

/**
 * Resolves to null once `trouble` says what went wrong.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function askDoctor(path, body) {
  const options = body && { method: "POST", body: JSON.stringify(body), keepalive: true };
  try {
    const response = await fetch(`/api/doctor/${path}`, options);
    const answer = await response.json();
    if (response.ok) return answer;
    trouble.value = [401, 403].includes(response.status) ? NOT_THE_GM : answer.error;
  } catch {
    trouble.value = NO_ANSWER;
  }
  return null;
}
