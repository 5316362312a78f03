package view

import "html/template"

// CVESummary is an advisory in a list. One without an id is named "Security note".
type CVESummary struct {
	Link
	Product   string // set where advisories of several products stand together
	Rating    string
	Stated    bool         // an OSV record gives it, rather than the notes alone
	Fixed     []Link       // a version that the changelogs lack has no URL
	Reverted  []Link       // the releases that take the fix back for the rest of their series
	Withdrawn *Link        // the release or the record that calls it a mistake
	Others    []CVESummary // the same fix in other products
}

// CVE is what cve.html is given.
type CVE struct {
	CVESummary
	Title      string // the advisory's
	Index      string
	Record     string // where it is published, or ""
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

	Answer, Next  string         // what it means, and what to do
	Chart         *ExposureChart // nil if nothing is known of any release
	ByRecord      bool           // Affected is the records', and not the notes'
	Disagreements []string       // of the notes with the records
	Records       []Link         // Remark is the publisher
	Details       template.HTML  // the main record's
}

// ExposureChart shows which releases of each series an advisory affects.
type ExposureChart struct {
	Cells int // how many releases the longest row has
	Rows  []ExposureRow
	Keys  []ExposureKey // of the marks that it has
}

// ExposureKey says what the marks of a class mean.
type ExposureKey struct{ Class, Words string }

// ExposureRow is a series, or several in a row whose releases all stand alike.
type ExposureRow struct {
	Series    Link
	IsSeveral bool
	Support   *Support  // set if the series has a fix, and its support is stated
	Stretches []Stretch // oldest first
}

// Stretch is some releases in a row that stand alike with an advisory.
type Stretch struct {
	Class         string // "open", "fixed", "outside", "maybe" or "unknown"
	Start, Length int    // in cells
	Words         string // "fixed in", "affected from v1.2.3"
	Fix           Link   // follows Words, if the stretch starts with a fix
	Source        string // where that is stated, if in another release's notes
}

// CVEs is what cves.html is given.
type CVEs struct {
	CVEs  []CVESummary // those that have a fix or affected versions
	Named []CVESummary // the rest
	Feed  string
	JSON  string

	Latest   *Advice // Standing and Recommendation for the latest release, if the list is of one product
	Releases string
}

// Advice is the advisories and regressions that affect a release, for the "advice" fragment.
type Advice struct {
	Standing       string
	Advisories     []Link // the worst few; Remark is the rating
	More           Link   // to the compare page, which lists all of this release's; Count is how many are left out
	Rest           []Link // those that are left out, unless they are too many
	Possible       []Link // the advisories that may apply, likewise
	Unlisted       int    // how many may apply, if they are too many
	Uncertain      string // introduces Possible or Unlisted
	Recommendation string
	Steps          template.HTML // Recommendation, with its versions stressed
	Support        []Support     // of the series that it recommends
	Doubts         string        // the caveats
	Upgrade        Link          // to the compare page, if the site has the recommended release
}
