// Package webdriver drives Firefox and WebKit for tests, through the few commands of W3C WebDriver that they need.
package webdriver

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"time"
)

// Keys that have no character.
const (
	Enter     = "\ue007"
	ArrowDown = "\ue015"
	Paste     = "\ue009v\ue000" // Control and V
)

// patience is long, as only a failing test waits for all of it.
const patience = time.Minute

var client = &http.Client{Timeout: 2 * patience, Transport: &http.Transport{}} // with no proxy from the environment

type object = map[string]any

// Session is a browser's window. Its methods fail the test on an error.
type Session struct {
	tb  testing.TB
	url string
}

// In lends the window to a subtest.
func (s Session) In(tb testing.TB) Session {
	tb.Helper()
	s.tb = tb
	return s
}

// Visit loads a page.
func (s Session) Visit(url string) {
	s.tb.Helper()
	s.must(s.send(http.MethodPost, "/url", object{"url": url}, nil))
}

// Evaluate returns the value of a JavaScript expression, as a string.
func (s Session) Evaluate(expression string) string {
	s.tb.Helper()
	var value string
	s.must(s.evaluate("String("+expression+")", &value))
	return value
}

// Await waits for a JavaScript condition, even across a navigation.
func (s Session) Await(format string, args ...any) {
	s.tb.Helper()
	condition := fmt.Sprintf(format, args...)
	s.must(retry(func() error {
		var met bool
		if err := s.evaluate("Boolean("+condition+")", &met); err != nil || met {
			return err
		}
		return fmt.Errorf("never true: %s", condition)
	}))
}

// Click presses an element with the mouse, once it is there and nothing covers it.
func (s Session) Click(selector string) {
	s.tb.Helper()
	s.must(retry(func() error { return s.act(selector, "/click", object{}) }))
}

// Type sends keys to an element, once it is there.
func (s Session) Type(selector, keys string) {
	s.tb.Helper()
	s.Await("document.querySelector(%q)?.getClientRects().length", selector)
	s.must(s.act(selector, "/value", object{"text": keys}))
}

// Screenshot returns a PNG of what the window shows.
func (s Session) Screenshot() []byte {
	s.tb.Helper()
	var png []byte
	s.must(s.send(http.MethodGet, "/screenshot", nil, &png))
	return png
}

func (s Session) evaluate(expression string, result any) error {
	return s.send(http.MethodPost, "/execute/sync", object{"script": "return " + expression, "args": []any{}}, result)
}

func (s Session) act(selector, command string, body object) error {
	var found struct {
		ID string `json:"element-6066-11e4-a52e-4f735466cecf"` // the standard's key
	}
	if err := s.send(http.MethodPost, "/element", object{"using": "css selector", "value": selector}, &found); err != nil {
		return fmt.Errorf("%s: %w", selector, err)
	}
	return s.send(http.MethodPost, "/element/"+found.ID+command, body, nil)
}

// send runs a command, and decodes its value into result unless that is nil.
func (s Session) send(method, command string, body object, result any) error {
	var encoded bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&encoded).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequest(method, s.url+command, &encoded)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	switch err := json.NewDecoder(response.Body).Decode(&answer); {
	case err != nil:
		return fmt.Errorf("%s: %w", command, err)
	case response.StatusCode != http.StatusOK:
		return fmt.Errorf("%s %s: %.400s", command, body, answer.Value)
	case result == nil:
		return nil
	}
	return json.Unmarshal(answer.Value, result)
}

func (s Session) must(err error) {
	s.tb.Helper()
	if err != nil {
		s.tb.Fatal(err)
	}
}

// retry returns the last error if attempt never succeeds.
func retry(attempt func() error) error {
	deadline := time.Now().Add(patience)
	for {
		if err := attempt(); err == nil || time.Now().After(deadline) {
			return err
		}
		time.Sleep(25 * time.Millisecond)
	}
}
