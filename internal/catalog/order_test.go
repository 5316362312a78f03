package catalog

import (
	"testing"

	"changesite/internal/testkit/fixture"
)

func TestTheEndOfASupportIsARemovalUnderAnyHeading(t *testing.T) {
	for note, want := range map[string]bool{
		"Dropped support for oil lamps":     true,
		"Oil lamps are no longer supported": true,
		"Added support for oil lamps":       false,
		"Removed unused wick support code":  false,
	} {
		c := catalogOf(fixture.Product(t, "# 2.0.0\n## Changed\n- "+note))
		if got := c.Changes[0].RemovesOrDeprecates(); got != want {
			t.Errorf("%q: got %v, want %v", note, got, want)
		}
	}
}
