# The sample site. docs/configuration.md describes every key.
title: Lanternq release notes
description: Lanternq is a made-up job queue. Its notes show what changesite does with a changelog.
banner: This is a **sample**. The project, its handles and its CVE are [made up](about/).
sources:
  - changelog
pages: pages
nav:
  - title: About
    url: about/
footer: Built with changesite from the sample changelogs in `content/`.
