// Keeps links that were made for relnotes.k8s.io working.

import { siteURL } from "./state.js";

const RENAMED = new Map([
  ["markdown", "q"],
  ["releaseVersions", "release"],
  ["sigs", "sig"],
  ["kinds", "kind"],
  ["areas", "area"],
  ["documentation", "documentation"],
]);

/** Kinds that the changelog reader counts as another. */
const MERGED_KINDS = new Map([
  ["regression", "bug"],
  ["flake", "failing-test"],
]);

/** Goes to the matching search if this page's URL has any of the old parameters. */
export function redirect() {
  const target = siteURL("search/");
  for (const [old, value] of new URLSearchParams(location.search)) {
    const key = RENAMED.get(old);
    if (key && value) target.searchParams.append(key, (key === "kind" && MERGED_KINDS.get(value)) || value);
  }
  if (target.search) location.replace(target);
}
