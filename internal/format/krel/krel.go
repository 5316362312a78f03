// Package krel reads the JSON of Kubernetes' release tool, which knows more of
// each PR than the changelog that is made from it.
package krel

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/format/credit"
	"changesite/internal/text/markdown"
)

// Format claims every JSON file. Its notes count only where no changelog has their release.
var Format = format.Format{
	Claims:   format.HasExtension(".json"),
	Read:     read,
	Standing: format.Standing{Authority: format.Generated, FillsGaps: true},
}

// record is what krel writes of one PR.
type record struct {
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
	Mapped         bool     `json:"is_mapped"`
	Release        string   `json:"release_version"`
	Documentation  []struct {
		URL  string `json:"url"`
		Type string `json:"type"`
	} `json:"documentation"`

	line int
}

// isWithheld reports whether krel leaves the note out. It publishes one that the
// release team has edited, whatever the PR's labels say.
func (r *record) isWithheld() bool { return r.DoNotPublish && !r.Mapped }

// looseInt is a PR's number, which tools write as 12, "12" or 12.0.
type looseInt int

func (n *looseInt) UnmarshalJSON(data []byte) error {
	*n = looseInt(changelog.ParseNumber(strings.TrimSuffix(strings.Trim(string(data), `"# `), ".0")))
	return nil
}

const hint = "It should be an object of notes by PR number, as krel writes it."

func read(doc format.Document, context *format.Context) format.Contents {
	var contents format.Contents
	records, line, err := decode(doc.Text, context.Repository)
	switch {
	case err != nil:
		at := diag.Position{File: doc.File.Name, Line: line}
		contents.Problems = diag.List{diag.Errorf(at, "not krel JSON: %s", describeJSONError(err)).WithHint(hint)}
	case len(records) == 0:
		contents.Reject("the file has no notes", hint)
	}
	slices.SortStableFunc(records, func(a, b record) int { return cmp.Compare(a.Number, b.Number) })
	for _, r := range records {
		contents.Facts = append(contents.Facts, r.facts())
	}
	contents.Listings = listReleases(records, doc, context)
	return contents
}

// decode reads an object of records by PR number, or a list of records. With an
// error, it returns the line of the fault.
func decode(text string, repository changelog.Repository) (records []record, line int, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	counted, line := 0, 1
	open, err := decoder.Token()
	if err == nil && open != json.Delim('{') && open != json.Delim('[') {
		err = errors.New("it holds no object")
	}
	for err == nil && decoder.More() {
		var key json.Token
		if open == json.Delim('{') {
			key, err = decoder.Token()
		}
		end := max(counted, min(int(decoder.InputOffset()), len(text)))
		line, counted = line+strings.Count(text[counted:end], "\n"), end
		r := record{line: line}
		if err = cmp.Or(err, decoder.Decode(&r)); err == nil {
			number, _ := key.(string)
			err = r.tidy(number, repository)
			records = append(records, r)
		}
	}
	if err == nil {
		err = cmp.Or(expectEnd(decoder), checkLimits(records...))
	}
	if err == nil {
		return records, 0, nil
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(any))); ok {
		return nil, 1 + strings.Count(text[:syntax.Offset], "\n"), syntax
	}
	return nil, line, err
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

var escapedClutter = strings.NewReplacer("\r\n", "\n", "\u00a0", " ", "\x00", "")

// tidyText removes comments, and the stray characters that JSON's escapes let through.
func tidyText(text string) string {
	return strings.TrimSpace(markdown.StripComments(markdown.DropColorCodes(escapedClutter.Replace(text))))
}

// tidy fills in what a record leaves out, from its key and its other fields.
func (r *record) tidy(key string, repository changelog.Repository) error {
	if r.Number = cmp.Or(r.Number, looseInt(changelog.ParseNumber(strings.TrimSpace(key)))); r.Number == 0 {
		return errors.New("a note has no pr_number")
	}
	r.Text, r.Markdown = tidyText(r.Text), tidyText(r.Markdown)
	if r.Text == "" {
		r.Text, _ = credit.Cut(r.Markdown, repository)
	}
	return checkLimits(*r)
}

// checkLimits holds notes to the limits of a changelog that has them all.
func checkLimits(records ...record) error {
	texts := make([]string, len(records))
	for i, r := range records {
		texts[i] = r.Text
	}
	if problem := markdown.CheckLimits(diag.Position{}, strings.Join(texts, "\n\n")); problem != nil {
		return errors.New(problem.Message)
	}
	return nil
}
