package view

import "html/template"

// CVESummary is an advisory in a list. One without an id is named "Security note".
type CVESummary struct {
	Link
	Product   string // set where advisories of several products stand together
	Rating    string
	Fixed     []Link       // a version that the changelogs lack has no URL
	Reverted  []Link       // the releases that take the fix back for the rest of their series
	Withdrawn *Link        // the release that calls it a mistake
	Others    []CVESummary // the same fix in other products
}

// CVE is what cve.html is given.
type CVE struct {
	CVESummary
	Title      string // the advisory's
	Index      string
	Record     string // at cve.org, or at GitHub for a GHSA
	OSV        string
	Aliases    []Link
	Components []string
	Affected   []string
	Series     []Link // for each of Fixed
	Sources    []Link // likewise, where the fix is stated
	Advisory   template.HTML
	Source     Link // the release whose advisory it is
	Changes    template.HTML
	Elsewhere  []Link // statements that Advisory and Changes do not show
}

// CVEs is what cves.html is given.
type CVEs struct {
	CVEs  []CVESummary // those that have a fix or affected versions
	Named []CVESummary // the rest
	Feed  string
	JSON  string
}

// Advice is the advisories and regressions that affect a release, for the "advice" fragment.
type Advice struct {
	Standing       string
	Advisories     []Link // the worst few; Remark is the rating
	More           Link   // to the list of all; Count is how many are left out
	Recommendation string
	Upgrade        Link // to the compare page, if the site has the recommended release
}
