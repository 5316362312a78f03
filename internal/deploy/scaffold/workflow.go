package scaffold

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// Action is where a workflow gets changesite: "owner/name" on GitHub, with an
// optional "@ref". It is "" if that is not known.
type Action string

var actionSyntax = regexp.MustCompile(`^[\w-]+/[\w.-]+(@[\w./+-]+)?$`)

// CheckAction refuses a text that is no [Action].
func CheckAction(text string) error {
	if !actionSyntax.MatchString(text) {
		return errors.New("write a GitHub repository as owner/name, or as owner/name@ref")
	}
	return nil
}

// blankCheck is what only a workflow with blanks needs.
var blankCheck = regexp.MustCompile(`(?ms)^# Also fill in .*?\n|^ +- name: Check the setting\n.*?\n\n`)

// workflow returns the workflow, filled in as far as the action is known.
func (a Action) workflow() string {
	if a == "" {
		return blankWorkflow
	}
	repository, ref, _ := strings.Cut(string(a), "@")
	return strings.NewReplacer(
		`CHANGESITE_REPOSITORY: ""`, fmt.Sprintf("CHANGESITE_REPOSITORY: %q", repository),
		`CHANGESITE_REF: ""`, fmt.Sprintf("CHANGESITE_REF: %q", ref),
	).Replace(blankCheck.ReplaceAllString(blankWorkflow, ""))
}
