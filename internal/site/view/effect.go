package view

import "html/template"

// Life is a term's timeline, for the "life" fragment.
type Life struct {
	Spellings []string
	Lanes     []LifeLane
}

// LifeLane is the timeline of one of the things that share a name.
type LifeLane struct {
	Title  string   // "of kubelet", or "" if the term has one life
	Status []Phrase // where the term stands now, and what to do
	Steps  []LifeStep
}

// LifeStep is one effect on a term.
type LifeStep struct {
	Class        string // the effect, and "announced" if it is only that
	Effect       string // "removal announced"
	Release      Link   // to the note that describes it; no URL if the changelogs lack the release
	Remark       string
	Replacements []Link   // each replaces the one before
	Stated       *Link    // where published data or the config states it; it may have no URL
	Detail       string   // what else that source says
	Note         *Link    // the note that tells of a stated step; its Remark comes before it
	Sentence     []Phrase // what the note says
}

// Phrase is a piece of a sentence.
type Phrase struct {
	Text string
	Code bool
}

// Retirement is a term's deprecation, renaming or removal, for the "retirement" fragment.
type Retirement struct {
	Class, Effect string
	Term          Link
	Scope         string // "of kubelet"
	Remark        string
	Replacements  []Link
	Source        Link
	Stated        *Link // see LifeStep
}

// Retirements is a table of them, for the "retirements" fragment.
type Retirements struct {
	ID, Title string
	URL       string // where the title leads
	Summary   string
	Folded    bool
	Rows      template.HTML // "retirement" fragments
}

// Removals is what removals.html is given.
type Removals struct {
	HasFacts bool
	Series   template.HTML // "count" fragments
	Sections []Retirements
}
