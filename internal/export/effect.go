package export

import (
	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/links/linked"
)

type effectJSON struct {
	Name        string             `json:"name"`
	Type        changelog.TermType `json:"type"`
	Program     *string            `json:"program"`
	Effect      changelog.Action   `json:"effect"`
	Within      string             `json:"within,omitempty"`
	Replacement string             `json:"replacement,omitempty"`
	Announced   bool               `json:"announced,omitempty"`
	Release     string             `json:"release,omitempty"` // the one that it is announced for, or that a fact gives it
	Text        string             `json:"text,omitempty"`
	Stated      bool               `json:"stated,omitempty"`
}

// statedJSON is a step that published data gives a term.
type statedJSON struct {
	effectJSON
	URL string `json:"url"`
	sourcesJSON
}

// sourcesJSON says where a fact is stated, and which note tells of it. It is empty for any other event.
type sourcesJSON struct {
	Source *sourceJSON `json:"source,omitempty"`
	Note   *toldJSON   `json:"note,omitempty"`
}

type sourceJSON struct {
	Publisher string  `json:"publisher"`
	URL       *string `json:"url"`
	File      string  `json:"file"`
	Line      int     `json:"line"`
}

type toldJSON struct {
	Release   string `json:"release"`
	URL       string `json:"url"`
	Text      string `json:"text"`
	Disagrees bool   `json:"disagrees,omitempty"`
}

func sourcesJSONOf(p *linked.Product, e *catalog.Event) (out sourcesJSON) {
	if e.Fact == nil {
		return out
	}
	out.Source = &sourceJSON{e.Fact.Publisher, textOrNull(e.Fact.URL), e.Fact.File.Path, e.Fact.Line}
	if note := e.Fact.Note; note != nil {
		out.Note = &toldJSON{note.Version().String(), p.EventURL(note), note.Sentence, e.Fact.Disputed}
	}
	return out
}

func statedJSONOf(p *linked.Product, events []*catalog.Event) []statedJSON {
	list := make([]statedJSON, len(events))
	for i, e := range events {
		list[i] = statedJSON{effectJSONOf(e.Effect), p.EventURL(e), sourcesJSONOf(p, e)}
		list[i].Release, list[i].Stated = e.Version().String(), true
	}
	return list
}

func effectsJSON(effects []changelog.Effect) []effectJSON {
	list := make([]effectJSON, len(effects))
	for i, e := range effects {
		list[i] = effectJSONOf(e)
	}
	return list
}

func effectJSONOf(e changelog.Effect) effectJSON {
	return effectJSON{
		e.Name, e.Type, textOrNull(e.Program), e.Action, e.Within, e.Replacement, e.Announced, e.Forecast, e.Sentence, e.ByConfig,
	}
}

func textOrNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
