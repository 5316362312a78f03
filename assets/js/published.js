// Links that readers copy should lead to the published site, even from a preview or a mirror.

/** The site's root. This script is in assets/HASH/js/. */
const ROOT = new URL("../../../", import.meta.url);

/**
 * Returns the published address of a URL of this site. Without a host in `base_url`, that is the URL itself.
 * @param {string} reference relative to this page
 */
export function published(reference) {
  const { href } = new URL(reference, location.origin + location.pathname);
  const canonical = document.querySelector("link[rel=canonical]")?.getAttribute("href") ?? "";
  if (!/^https?:/i.test(canonical) || !href.startsWith(ROOT.href)) return href;
  const depth = location.pathname.slice(ROOT.pathname.length).split("/").length - 1;
  return new URL("../".repeat(depth), canonical).href + href.slice(ROOT.href.length);
}
