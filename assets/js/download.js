// Fetches the site's data.

const TIMEOUT_MS = 20_000;

/** A failure that trying again may cure, unlike a fault in a script. */
export class DownloadError extends Error {}

/**
 * Returns the JSON at url. The time limit covers the body too.
 *
 * By default the browser asks the server whether its copy is current. GitHub Pages lets it keep
 * a file for ten minutes, and Reload does not renew what a script fetches. Pass "default" only
 * for a file whose name holds a hash of its contents.
 * @param {URL | string} url
 * @param {RequestCache} cache
 */
export async function download(url, cache = "no-cache") {
  try {
    const response = await fetch(url, { cache, signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return await response.json();
  } catch (cause) {
    const { name, message } = /** @type {Error} */ (cause);
    throw new DownloadError(name === "TimeoutError" ? "it took too long" : message, { cause });
  }
}
