# The full Kubernetes site, from upstream:
#
#   changesite build -c content/kubernetes.yaml
#
# Only the files named here and the tags' dates are fetched.
title: Kubernetes release notes
description: Every Kubernetes release note, with each change once. Search them, or see what an upgrade brings.
sources:
  - git: https://github.com/kubernetes/kubernetes
    ref: master
    paths:
      - CHANGELOG/CHANGELOG-*.md
facts:
  - git: https://github.com/kubernetes-sigs/cve-feed-osv
    paths: [vulns]
    # The feed also covers products with other version numbers, such as k8s.io/ingress-nginx.
    packages:
      - k8s.io/kubernetes
      - k8s.io/apiserver
      - k8s.io/client-go
      - k8s.io/controller-manager
      - k8s.io/kube-proxy
      - k8s.io/kubectl
      - k8s.io/kubelet
  - git: https://github.com/FairwindsOps/pluto
    paths: [versions.yaml]
    packages: [k8s]
  - git: https://github.com/kubernetes/website
    paths: ["content/en/docs/reference/command-line-tools-reference/feature-gates/*.md"]
  - git: https://github.com/endoflife-date/endoflife.date
    paths: [products/kubernetes.md]
history: branches
accent: "#326ce5"
footer: >-
  The notes are from the [Kubernetes changelogs](https://github.com/kubernetes/kubernetes/tree/master/CHANGELOG),
  © The Kubernetes Authors, under the [Apache License 2.0](https://github.com/kubernetes/kubernetes/blob/master/LICENSE).
  Advisories are also from the [Kubernetes CVE feed](https://github.com/kubernetes-sigs/cve-feed-osv), and API removals from
  [Pluto](https://github.com/FairwindsOps/pluto) by Fairwinds, both under that licence too.
  The stages of feature gates are from the [Kubernetes documentation](https://github.com/kubernetes/website),
  © The Kubernetes Authors, under [CC BY 4.0](https://creativecommons.org/licenses/by/4.0/).
  Support dates are from [endoflife.date](https://endoflife.date/kubernetes), © its contributors, under the
  [MIT licence](https://github.com/endoflife-date/endoflife.date/blob/master/LICENSE).
  This site is not part of the Kubernetes project.
