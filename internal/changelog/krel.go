package changelog

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/markdown"
	"changesite/internal/version"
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
		err = expectEnd(decoder)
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
	if problem := markdown.CheckLimits(diag.Position{}, entry.Text); problem != nil {
		return errors.New(problem.Message)
	}
	f.krel = append(f.krel, entry)
	return nil
}

// makeKrelReleases builds the releases that the file supplies if no changelog has them.
func (f *fileReader) makeKrelReleases() {
	if len(f.krel) == 0 {
		f.reject("the file has no notes", krelHint)
	}
	slices.SortStableFunc(f.krel, func(a, b krelEntry) int { return cmp.Compare(a.Number, b.Number) })
	named, isNamed := f.namedVersion()
	byKey := map[string]*Release{}
	for _, entry := range f.krel {
		v, ok := version.Parse(strings.TrimSpace(entry.Release))
		if ok && !strings.HasPrefix(v.String(), "v") {
			v, ok = version.Parse("v" + v.String()) // krel leaves it out
		}
		if !ok || f.from.Release != "" {
			v, ok = named, isNamed
		}
		if !ok {
			continue // it can still add to the notes of a changelog
		}
		if byKey[v.Key()] == nil {
			at := Origin{File: f.file, Line: 1}
			byKey[v.Key()] = &Release{Origin: at, Version: v, Body: &Section{Origin: at}}
			f.releases = append(f.releases, byKey[v.Key()])
		}
		if body := byKey[v.Key()].Body; !entry.DoNotPublish && entry.Text != "" {
			body.Blocks = append(body.Blocks, Block{Note: f.krelNote(entry, body)})
		}
	}
}

// krelNote leaves the text unparsed, as most such notes are never shown.
func (f *fileReader) krelNote(entry krelEntry, section *Section) *Note {
	pr := PR{Number: int(entry.Number)}
	if _, ok := parseForgeLink(entry.URL); ok {
		pr.URL = entry.URL
	}
	note := &Note{Origin: Origin{File: f.file, Line: entry.line}, Section: section, Text: entry.Text, PRs: []PR{pr}}
	if author := strings.TrimPrefix(strings.TrimSpace(entry.Author), "@"); isHandle("@" + author) {
		note.Authors = []string{author}
	}
	return note
}

// arrangeKrelRelease parses the notes, and puts each under a heading for its first kind.
func arrangeKrelRelease(release *Release, entries map[int]krelEntry) {
	blocks := release.Body.Blocks
	sections := make([]*Section, len(kindRules))
	for _, block := range blocks {
		block.Note.setText(block.Note.Text, markdown.Parse(block.Note.Text))
		rank := len(kindRules) - 1
		for _, kind := range entries[block.Note.PRs[0].Number].Kinds {
			rank = min(rank, KindRank(kindOf(phrase(kind))))
		}
		if sections[rank] == nil {
			sections[rank] = &Section{Origin: release.Origin, Title: markdown.Parse(kindRules[rank].name), Parent: release.Body}
		}
		// The note stays in the body as far as kinds go: the heading is ours, not a fact.
		sections[rank].Blocks = append(sections[rank].Blocks, block)
	}
	release.Body.Blocks = nil
	for _, section := range sections {
		if section != nil {
			release.Body.Blocks = append(release.Body.Blocks, Block{Section: section})
		}
	}
	release.index()
}

// enrich adds what krel knows of a PR to a note that credits it.
func (e krelEntry) enrich(note *Note) {
	_, spelled := cutSIGTag(e.Markdown)
	note.SIGs = appendNew(appendNew(note.SIGs, spelled...), e.SIGs...)
	note.Kinds = appendNew(note.Kinds, e.Kinds...)
	for _, area := range e.Areas {
		if area = strings.ToLower(strings.TrimSpace(area)); area != "" {
			note.Areas = appendNew(note.Areas, area)
		}
	}
	for _, doc := range e.Documentation {
		if address := strings.TrimSpace(doc.URL); strings.HasPrefix(address, "http") && markdown.IsSafeURL(address) {
			note.Docs = appendNew(note.Docs, Link{Text: cmp.Or(strings.TrimSpace(doc.Type), "external"), URL: address})
		}
	}
	note.ActionRequired = note.ActionRequired || e.ActionRequired
}
