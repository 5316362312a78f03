package changelog

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/markdown"
)

// krelEntry is one note in the JSON that Kubernetes' release tool writes.
type krelEntry struct {
	Text           string   `json:"text"`
	Markdown       string   `json:"markdown"`
	Author         string   `json:"author"`
	URL            string   `json:"pr_url"`
	Number         looseInt `json:"pr_number"`
	Kinds          []string `json:"kinds"`
	SIGs           []string `json:"sigs"`
	Areas          []string `json:"areas"`
	ActionRequired bool     `json:"action_required"`
	DoNotPublish   bool     `json:"do_not_publish"`
	Release        string   `json:"release_version"`
	Documentation  []struct {
		URL  string `json:"url"`
		Type string `json:"type"`
	} `json:"documentation"`

	line int
}

// looseInt is a PR's number, which tools write as 12, "12" or 12.0.
type looseInt int

func (n *looseInt) UnmarshalJSON(data []byte) error {
	*n = looseInt(prNumber(strings.TrimSuffix(strings.Trim(string(data), `"# `), ".0")))
	return nil
}

const krelHint = "It should be an object of notes by PR number, as krel writes it."

// readKrel reads an object of entries by PR number, or a list of entries.
func (f *fileReader) readKrel() {
	decoder := json.NewDecoder(strings.NewReader(f.Text))
	counted, line := 0, 1
	lineAt := func(offset int64) int {
		end := max(counted, min(int(offset), len(f.Text)))
		line, counted = line+strings.Count(f.Text[counted:end], "\n"), end
		return line
	}
	open, err := decoder.Token()
	if err == nil && open != json.Delim('{') && open != json.Delim('[') {
		err = errors.New("it holds no object")
	}
	for err == nil && decoder.More() {
		var key json.Token
		if open == json.Delim('{') {
			key, err = decoder.Token()
		}
		entry := krelEntry{line: lineAt(decoder.InputOffset())}
		if err = cmp.Or(err, decoder.Decode(&entry)); err == nil {
			number, _ := key.(string)
			entry.Number = cmp.Or(entry.Number, looseInt(prNumber(strings.TrimSpace(number))))
			err = f.addKrelEntry(entry)
		}
	}
	if err == nil {
		err = cmp.Or(expectEnd(decoder), checkKrelLimits(f.krel...))
	}
	if err != nil {
		f.krel = nil
		if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(f.Text), new(any))); ok {
			err, line = syntax, 1+strings.Count(f.Text[:syntax.Offset], "\n")
		}
		f.problems = append(f.problems, diag.Errorf(diag.Position{File: f.Name, Line: line}, "not krel JSON: %s", describeJSONError(err)).WithHint(krelHint))
		return
	}
	f.makeKrelReleases()
}

func expectEnd(decoder *json.Decoder) error {
	if _, err := decoder.Token(); err != nil {
		return err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("more text follows the notes")
	}
	return nil
}

func describeJSONError(err error) string {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return "unexpected " + wrong.Value + " for " + cmp.Or(wrong.Field, "a note")
	}
	return err.Error()
}

// tidyJSONText cleans what escapes hid when the file was decoded.
var tidyJSONText = strings.NewReplacer("\r\n", "\n", "\u00a0", " ", "\x00", "")

func (f *fileReader) addKrelEntry(entry krelEntry) error {
	if entry.Number == 0 {
		return errors.New("a note has no pr_number")
	}
	entry.Text, entry.Markdown = strings.TrimSpace(tidyJSONText.Replace(entry.Text)), strings.TrimSpace(tidyJSONText.Replace(entry.Markdown))
	if entry.Text == "" {
		entry.Text, _ = cutCredit(entry.Markdown, f.repository)
	}
	f.krel = append(f.krel, entry)
	return checkKrelLimits(entry)
}

// checkKrelLimits holds notes to the limits of a changelog that has them all.
func checkKrelLimits(entries ...krelEntry) error {
	texts := make([]string, len(entries))
	for i, entry := range entries {
		texts[i] = entry.Text
	}
	if problem := markdown.CheckLimits(diag.Position{}, strings.Join(texts, "\n\n")); problem != nil {
		return errors.New(problem.Message)
	}
	return nil
}
