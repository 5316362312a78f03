package export

import "changesite/internal/changelog"

type effectJSON struct {
	Name        string             `json:"name"`
	Type        changelog.TermType `json:"type"`
	Program     *string            `json:"program"`
	Effect      changelog.Action   `json:"effect"`
	Within      string             `json:"within,omitempty"`
	Replacement string             `json:"replacement,omitempty"`
	Announced   bool               `json:"announced,omitempty"`
	Release     string             `json:"release,omitempty"` // the one that it is announced for
	Text        string             `json:"text,omitempty"`
}

func effectsJSON(effects []changelog.Effect) []effectJSON {
	list := make([]effectJSON, len(effects))
	for i, e := range effects {
		list[i] = effectJSONOf(e)
	}
	return list
}

func effectJSONOf(e changelog.Effect) effectJSON {
	return effectJSON{e.Name, e.Type, textOrNull(e.Program), e.Action, e.Within, e.Replacement, e.Announced, e.Forecast, e.Sentence}
}

func textOrNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
