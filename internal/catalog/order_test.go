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
		if got := c.Changes[0].RemovesOrDeprecates; got != want {
			t.Errorf("%q: got %v, want %v", note, got, want)
		}
	}
}

func TestADeprecationNeedsNoTerm(t *testing.T) {
	for text, want := range map[string]bool{
		"Deprecate the oil and gas burners, as the lamp is electric.":      true,
		"The hooks have new names. The old ones are deprecated.":           true,
		"Remove helpers that were marked as deprecated.":                   true,
		"Lighting a lamp twice is now deprecated.":                         true,
		"Fix a crash in the deprecated burner.":                            false,
		"Print a warning when a burner is deprecated.":                     false,
		"The oil burner is no longer deprecated.":                          false,
		"Use the new clock, because the system's old clock is deprecated.": false,
	} {
		if got := catalogOf(fixture.Product(t, "## 2.0.0\n- "+text+"\n")).Changes[0].RemovesOrDeprecates; got != want {
			t.Errorf("%q counts as a removal or deprecation: %t, want %t", text, got, want)
		}
	}
}
