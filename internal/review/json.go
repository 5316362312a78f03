package review

import (
	"encoding/json"
	"io"
	"path/filepath"

	"changesite/internal/changelog"
	"changesite/internal/diag"
)

type (
	reviewJSON struct {
		Schema       int               `json:"schema"`
		Added        []noteJSON        `json:"added"`
		Changed      []noteJSON        `json:"changed"`
		Removed      []noteJSON        `json:"removed"`
		EndedLinks   []string          `json:"ended_links"`
		NextVersion  *string           `json:"next_version"`
		NextVersions map[string]string `json:"next_versions,omitempty"` // by product
		Problems     []problemJSON     `json:"problems"`
	}
	noteJSON struct {
		Product        string       `json:"product,omitempty"`
		Release        string       `json:"release"`
		Text           string       `json:"text"`
		File           string       `json:"file"`
		Line           int          `json:"line"`
		URL            string       `json:"url"`
		Kinds          []string     `json:"kinds"`
		ActionRequired bool         `json:"action_required"`
		SecurityFix    bool         `json:"security_fix"`
		Advisories     []string     `json:"advisories"`
		Effects        []effectJSON `json:"effects"`
		Before         *noteJSON    `json:"before,omitempty"`
	}
	effectJSON struct {
		Name        string             `json:"name"`
		Type        changelog.TermType `json:"type"`
		Effect      changelog.Action   `json:"effect"`
		Replacement string             `json:"replacement,omitempty"`
		Announced   bool               `json:"announced,omitempty"`
	}
	problemJSON struct {
		File     string `json:"file"`
		Line     int    `json:"line"`
		Severity string `json:"severity"`
		Message  string `json:"message"`
		Hint     string `json:"hint"`
	}
)

var severityNames = map[diag.Severity]string{diag.Error: "error", diag.Warning: "warning", diag.Notice: "notice"}

// WriteJSON writes the whole review for other programs.
func (r *Review) WriteJSON(w io.Writer) error {
	out := reviewJSON{
		Schema: 1, Added: each(r.Added, r.noteJSON), Removed: each(r.Removed, r.noteJSON),
		EndedLinks: append([]string{}, r.EndedLinks...), NextVersions: map[string]string{},
		Changed: each(r.Changed, func(e Edit) noteJSON {
			after := r.noteJSON(e.After)
			after.Before = new(r.noteJSON(e.Before))
			return after
		}),
		Problems: each(r.sortedProblems(), func(p diag.Problem) problemJSON {
			return problemJSON{filepath.ToSlash(p.File), p.Line, severityNames[p.Severity], p.Message, p.Hint}
		}),
	}
	for _, next := range r.Next {
		if len(r.Next) == 1 {
			out.NextVersion = &next.Version
		}
		if r.severalProducts {
			out.NextVersions[next.Because.Product.Name] = next.Version
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}

func (r *Review) noteJSON(n Note) noteJSON {
	change := n.Product.ChangeOf(n.Note)
	out := noteJSON{
		Release: n.Release.Version.String(), Text: n.Text, File: filepath.ToSlash(n.File.Name), Line: n.Line,
		URL: n.Product.URLs.Note(n.Note), Kinds: append([]string{}, n.Kinds...), ActionRequired: n.ActionRequired,
		SecurityFix: change.IsSecurityFix(), Advisories: []string{},
		Effects: each(effectsOf(n), func(e changelog.Effect) effectJSON {
			return effectJSON{e.Name, e.Type, e.Action, e.Replacement, e.Announced}
		}),
	}
	if r.severalProducts {
		out.Product = n.Product.Name
	}
	for _, advisory := range change.Fixes {
		if advisory.ID != "" {
			out.Advisories = append(out.Advisories, advisory.ID)
		}
	}
	return out
}

// each converts every value. Its result is never nil, which JSON would show as null.
func each[From, To any](values []From, convert func(From) To) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = convert(value)
	}
	return converted
}
