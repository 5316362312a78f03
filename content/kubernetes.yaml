# The full Kubernetes site, from upstream:
#
#   changesite build -c content/kubernetes.yaml
#
# Only CHANGELOG/ and the tags' dates are fetched.
title: Kubernetes release notes
description: Every Kubernetes release note, with each change once. Search them, or see what an upgrade brings.
sources:
  - git: https://github.com/kubernetes/kubernetes
    ref: master
    paths:
      - CHANGELOG/CHANGELOG-*.md
history: branches
accent: "#326ce5"
footer: >-
  The notes are from the [Kubernetes changelogs](https://github.com/kubernetes/kubernetes/tree/master/CHANGELOG),
  © The Kubernetes Authors, under the [Apache License 2.0](https://github.com/kubernetes/kubernetes/blob/master/LICENSE).
  This site is not part of the Kubernetes project.
