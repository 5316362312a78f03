// The script of a release page.

import { offerCopying } from "./copy.js";
import { attachFilter } from "./filter.js";

const body = document.querySelector(".release-body");
if (body instanceof HTMLElement) {
  offerCopying(body);
  const form = body.querySelector("form");
  if (form) attachFilter(form, body);
}

// On a wide screen the stylesheet shows the contents, so tell assistive tools that they are open.
const contents = document.querySelector(".contents");
if (contents?.querySelector("summary")?.getClientRects().length === 0) contents.setAttribute("open", "");
