package site

import (
	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/export"
	"changesite/internal/upgrade"
	"changesite/internal/upgrade/scan"
)

// The data of the audit on the compare page. assets/js/audit/data.js describes it from the other side.
type (
	auditData struct {
		export.FindingWords
		MaxFileSize int               `json:"maxFileSize"`
		Ignored     []string          `json:"ignored"`
		Programs    map[string]string `json:"programs"`
		Checks      []auditCheck      `json:"checks"`
	}
	auditCheck struct {
		Name        string           `json:"name"`
		Scope       string           `json:"scope,omitempty"`
		Predicate   string           `json:"predicate"`
		Sentence    string           `json:"sentence"`
		URL         string           `json:"url"`
		Markdown    [3]string        `json:"markdown"`
		Outlook     string           `json:"outlook,omitempty"`
		Replacement string           `json:"replacement,omitempty"`
		Successors  []auditSuccessor `json:"successors,omitempty"`

		Concern upgrade.Concern `json:"concern"`
		Lasts   bool            `json:"lasts"`
		Since   []string        `json:"since"`
		Unless  []string        `json:"unless,omitempty"`

		Keys      []string      `json:"keys"`
		Stem      string        `json:"stem,omitempty"`
		Alibi     string        `json:"alibi,omitempty"`
		Programs  []string      `json:"programs,omitempty"`
		InOwn     upgrade.Match `json:"inOwn"`
		InOther   upgrade.Match `json:"inOther"`
		InForeign upgrade.Match `json:"inForeign"`
	}
	auditSuccessor struct {
		Name  string   `json:"name"`
		Since []string `json:"since"`
	}
)

func (p comparePages) audit() *auditData {
	list := upgrade.ChecklistOf(p.Catalog)
	data := &auditData{export.Words, scan.MaxFileSize, scan.IgnoredFolders, list.Programs, make([]auditCheck, len(list.Checks))}
	for i, c := range list.Checks {
		e := c.Event
		check := auditCheck{
			Name: e.Name, Scope: export.ScopeWords(e), Predicate: export.Predicate(c), Sentence: e.Sentence, URL: href(p.EventURL(e)),
			Markdown:    [3]string{diag.Printable(export.TermMarkdown(e)), diag.Printable(export.EventCredit(p.Product, e)), diag.Printable(export.SentenceMarkdown(e))},
			Replacement: e.Replacement, Concern: c.Concern, Lasts: c.Lasts(), Since: versionsOf(c.Since), Unless: versionsOf(c.Unless),
			Keys: c.Keys, Stem: c.Stem, Alibi: c.Alibi, Programs: c.Programs, InOwn: c.InOwn, InOther: c.InOther, InForeign: c.InForeign,
		}
		if c.Concern == upgrade.Removal {
			check.Outlook = export.Outlook(c)
		}
		for _, next := range c.Successors {
			check.Successors = append(check.Successors, auditSuccessor{next.Name, versionsOf(next.Since)})
		}
		data.Checks[i] = check
	}
	return data
}

func versionsOf(releases []*changelog.Release) []string {
	names := make([]string, len(releases))
	for i, release := range releases {
		names[i] = release.Version.String()
	}
	return names
}
