# The sample site. docs/configuration.md describes every key.
title: Lanternq release notes
description: Lanternq is a made-up job queue. Its notes show what changesite does with a changelog.
banner: This is a **sample**. The project, its dates and its CVE are [made up](about/).
sources:
  - {path: changelog, product: Lanternq}
facts:
  - advisories
support:
  v2.0: 2025-09-30
  v2.1: 2026-03-31
  v2.2: 2027-12-31
pages: pages
nav:
  - title: About
    url: about/
footer: Built with changesite from the sample changelogs in `content/`.
