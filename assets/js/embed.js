// Web components for other sites' pages. Each wraps a link to this site, which
// stays as it is until there is something better to show. internal/site/embed.go
// writes the data. The file imports nothing, so it runs as a script or as a module.

/**
 * @typedef {object} Entry What a link leads to. Its URLs start from its shard.
 * @property {string} [text] A change's HTML.
 * @property {string[]} [labels]
 * @property {Record<string, Entry>} [notes] By release. An empty one reads as this entry does.
 * @property {string} [moved] Where a note or a page is now.
 * @property {string} [since] Such as "since v1.27.0".
 * @property {{title: string, url: string, date?: string, items?: string[], more?: number}} [release]
 */

{
  const STYLE = `
    :host { --line: #8886 }
    :host(:not(changesite-since, [hidden])) { display: block; margin-block: 1em }
    a { color: inherit }
    code, pre { font: 0.9em ui-monospace, Menlo, Consolas, monospace }
    pre { overflow-x: auto }
    pre code { font-size: 1em }
    p, ul, ol, pre { margin-block: 0.4em }
    ul, ol { padding-inline-start: 1.3em }
    img, video { max-width: 100%; object-fit: contain; vertical-align: text-bottom }
    .figure[width] { height: auto }
    .unmeasured { contain: size; object-fit: scale-down; object-position: left }
    .figure.unmeasured:not([width][height]) { aspect-ratio: 16 / 9 }
    .figure.unmeasured:not([width]) { width: 30em }
    .badge.unmeasured:not([width][height]) { width: 6em; height: 20px }
    .dark .only-light, [part=card]:not(.dark) .only-dark { display: none }
    [part=card] { transition: color 1ms; padding: 0.6em 1em; border: 1px solid var(--line); border-radius: 0.5em; overflow-wrap: anywhere }
    [part=facts] { display: flex; flex-wrap: wrap; gap: 0 1em; font-size: 0.875em }
    [part=since] { padding: 0.1em 0.6em; border: 1px solid var(--line); border-radius: 1em; font-size: 0.875em; text-decoration: none }
    [part=since]:hover { border-color: currentColor }`;

  /**
   * Styles a component, if possible in the way that a content security policy allows.
   * @param {ShadowRoot} root
   */
  const addStyle = (root) => {
    /* eslint-disable baseline/use-baseline -- Safari before 16.4 gets the element */
    if (!root.adoptedStyleSheets) return root.append(element("style", {}, STYLE));
    root.adoptedStyleSheets = [new CSSStyleSheet()];
    root.adoptedStyleSheets[0].replaceSync(STYLE);
    /* eslint-enable baseline/use-baseline */
  };

  const PAGE = /^(.*\/)(releases|series|pr|term)\/([^/]+)\/(?:latest\/)?$/;
  const TAGS =
    `a blockquote br code del details div em img input kbd li ol p picture pre source span strong sub
    summary sup table tbody td th thead tr ul video`.split(/\s+/);
  const ATTRIBUTES = "alt aria-label checked class colspan height media rowspan type width".split(" ");
  /** @type {Record<string, Record<string, string>>} What these elements have, whatever the data says. */
  const FORCED = {
    img: { loading: "lazy", referrerpolicy: "no-referrer" },
    video: { controls: "", preload: "none" },
    input: { type: "checkbox", disabled: "" },
  };

  /** @type {Map<string, Promise<any>>} */
  const downloads = new Map();

  /** @param {URL} url */
  const download = ({ href }) => {
    if (!downloads.has(href)) {
      downloads.set(
        href,
        // GitHub Pages lets a browser keep a file for ten minutes, which would hide a new release.
        fetch(href, { cache: "no-cache" }).then((response) => response.json()),
      );
    }
    return downloads.get(href);
  };

  /**
   * Returns the 32-bit FNV-1a hash of a key.
   * @param {string} key
   */
  const hash = (key) =>
    new TextEncoder().encode(key).reduce((sum, byte) => Math.imul(sum ^ byte, 16777619), 2166136261) >>> 0;

  /**
   * Returns a link's product, the key of its entry, and for a note its release.
   * @param {URL} link
   */
  const placeOf = (link) => {
    const path = link.pathname.replace(/\/?(index\.html)?$/, "/");
    const [, home = path, folder = "releases", escaped = "latest"] = PAGE.exec(path) ?? [];
    const name = decodeURIComponent(escaped);
    const anchor = /^#((pr|note)-.*)/.exec(link.hash)?.[1];
    const data = new URL(`${link.origin}${home}api/embed/`);
    return anchor ? { data, key: anchor, release: name } : { data, key: `${folder}-${name}`, release: "" };
  };

  /** @typedef {{entry: Entry, release: string, link: URL, data: URL}} Found */

  /**
   * @param {URL} link
   * @returns {Promise<Found | undefined>}
   */
  const lookUp = async (link, hasMoved = false) => {
    const { data, key, release } = placeOf(link);
    const { shards } = await download(new URL("index.json", data));
    /** @type {Entry | undefined} */
    const entry = (await download(new URL(`${hash(key) % shards}.json`, data)))[key];
    const own = release ? entry?.notes?.[release] : entry;
    if (own?.moved) return hasMoved ? undefined : lookUp(new URL(own.moved, data), true);
    return entry && own && { entry: own.text ? own : entry, release, link, data };
  };

  /**
   * @param {string} tag
   * @param {Record<string, string>} attributes
   * @param {...(Node | string)} children
   */
  const element = (tag, attributes, ...children) => {
    const node = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children);
    return node;
  };

  /**
   * Returns the attributes of a link, which has none unless it leads to the web.
   * @param {string | null} address
   * @param {URL} base
   * @returns {Record<string, string>}
   */
  const linkTo = (address, base) => {
    try {
      const { href } = new URL(address ?? "", base);
      return address && /^https?:/.test(href) ? { href } : {};
    } catch {
      return {};
    }
  };

  /**
   * @param {Element} node
   * @param {URL} base
   */
  const harmlessAttributes = (node, base) => {
    /** @type {Record<string, string>} */
    const kept = {};
    for (const { name, value } of node.attributes) {
      const isAddress = /^(href|src|srcset|poster)$/.test(name);
      const safe = isAddress ? linkTo(value, base).href : ATTRIBUTES.includes(name) ? value : undefined;
      if (safe !== undefined) kept[name] = safe;
    }
    return { ...kept, ...FORCED[node.localName] };
  };

  /**
   * Copies only text and plain markup, as a link may name any site's data.
   * @param {Node} parent
   * @param {URL} base
   * @returns {(Node | string)[]}
   */
  const harmless = (parent, base) =>
    [...parent.childNodes].flatMap((node) => {
      if (!(node instanceof Element)) return node instanceof Text ? [node.data] : [];
      const children = harmless(node, base);
      if (!TAGS.includes(node.localName)) return children;
      return [element(node.localName, harmlessAttributes(node, base), ...children)];
    });

  /**
   * @param {string} html
   * @param {URL} base
   */
  const markup = (html, base) => harmless(new DOMParser().parseFromString(html, "text/html").body, base);

  /**
   * Shows the pictures that suit the page, which may have a dark switch of its own. Light text means a dark page.
   * @param {Element} shown
   */
  const followScheme = (shown) => {
    const { color, colorScheme } = getComputedStyle(shown);
    const green = /^rgba?\(\d+, (\d+)/.exec(color)?.[1];
    const dark = shown.classList.toggle("dark", green ? Number(green) > 127 : colorScheme === "dark");
    for (const source of shown.querySelectorAll("source")) {
      source.dataset.media ??= source.media;
      source.media = source.dataset.media.replace(/prefers-color-scheme:\s*(\w+)/, (_, scheme) =>
        (scheme === "dark") === dark ? "min-width: 0" : "max-width: 0",
      );
    }
  };

  /**
   * @param {Node[]} content
   * @param {(string | undefined)[]} facts These follow the link.
   * @param {Element} link By default the page's own.
   */
  const card = (content, facts, link = element("slot", {})) => {
    const spans = facts.flatMap((fact) => (fact ? [element("span", {}, fact)] : []));
    const shown = element(
      "div",
      { part: "card" },
      ...content,
      element("p", { part: "facts" }, link, ...spans),
    );
    shown.addEventListener("transitionend", () => followScheme(shown)); // the page's colour has changed
    return shown;
  };

  /** @param {Node} node */
  const lettersOf = (node) => (node.textContent ?? "").replace(/[\s…]/g, "");

  /** @type {Record<string, (found: Found, host: Element) => Element | undefined>} */
  const components = {
    "changesite-entry": ({ entry, release, link, data }, host) => {
      if (!entry.text) return undefined;
      const text = element("div", { part: "text" }, ...markup(entry.text, data));
      const facts = [release || entry.since, ...(entry.labels ?? [])];
      // A copied embed's link has the note's first words, which need not stand twice.
      if (!lettersOf(text).startsWith(lettersOf(host))) return card([text], facts);
      return card([text], facts, element("a", { href: link.href }, "Open in the release notes"));
    },
    "changesite-since": ({ entry, link }) =>
      entry.since ? element("a", { part: "since", href: link.href }, entry.since) : undefined,
    "changesite-new": ({ entry: { release, labels = [] }, data }) => {
      if (!release) return undefined;
      const title = element("a", linkTo(release.url, data), element("strong", {}, release.title));
      const more = release.more
        ? `${release.more} more ${release.more === 1 ? "change" : "changes"} not shown`
        : "";
      const items = (release.items ?? []).map((html) => element("li", {}, ...markup(html, data)));
      return card(
        [element("p", { part: "title" }, title), element("ul", { part: "text" }, ...items)],
        [release.date, ...labels, more],
      );
    },
  };

  for (const [name, render] of Object.entries(components)) {
    class Embed extends HTMLElement {
      // A shadow root leaves the children as they are, which frameworks such as React expect.
      #root = this.attachShadow({ mode: "open" });
      /** @type {Element} */
      #shown = element("slot", {});
      #address = "";

      constructor() {
        super();
        addStyle(this.#root);
        this.#root.append(this.#shown);
        // The parser adds the link after the element, and a framework may change it.
        const changes = { childList: true, subtree: true, attributeFilter: ["href"] };
        new MutationObserver(() => this.#show()).observe(this, changes);
      }

      connectedCallback() {
        this.#show();
      }

      async #show() {
        const address = this.querySelector("a")?.href ?? "";
        if (address === this.#address) return;
        this.#address = address;
        const found = address ? await lookUp(new URL(address)).catch(() => undefined) : undefined;
        if (address !== this.#address) return;
        const shown = found && render(found, this);
        if (!shown)
          console.warn(`<${name}> stays a plain link: ${address} leads to nothing that it can show.`);
        this.#shown.remove();
        this.#shown = this.#root.appendChild(shown ?? element("slot", {}));
        followScheme(this.#shown);
      }
    }
    if (!customElements.get(name)) customElements.define(name, Embed);
  }
}
