package main

import (
	"strings"
	"testing"

	"changesite/internal/changelog"
)

func TestAFileOfBreakingChangesIsNamedAsRead(t *testing.T) {
	in := func(name string) changelog.Origin { return changelog.Origin{File: &changelog.File{Name: name}} }
	breaks := &changelog.Section{Origin: in("BreakingChanges.md"), Role: changelog.RoleAction}
	release := &changelog.Release{Origin: in("NEWS"), Body: &changelog.Section{Blocks: []changelog.Block{{Section: breaks}}}}
	if got := filesOf([]*changelog.Release{release}); !strings.Contains(got, "NEWS") || !strings.Contains(got, "BreakingChanges.md") {
		t.Errorf("got %q, want both files", got)
	}
}
