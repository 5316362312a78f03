// The script of a release page.

import { offerCopying } from "./copy.js";
import { attachFilter } from "./filter.js";

const body = document.querySelector(".release-body");
if (body instanceof HTMLElement) {
  offerCopying(body);
  const form = body.querySelector("form");
  if (form) attachFilter(form, body);
}
