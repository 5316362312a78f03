package site

import "testing"

func TestRemovalsTellAGateFromItsFeature(t *testing.T) {
	site := build(t, "# 1.1.0\n- Removed the `DarkMode` feature gate, as it is always on. (#2)\n- The `--dark` flag is deprecated. (#3)\n# 1.0.0\n- First (#1)\n")
	want := map[string]string{".retirements .effect": "Removed|Deprecated", ".retirements .effect + span": "DarkMode feature gate|--dark"}
	expectTexts(t, site["removals/index.html"], want)
	expectTexts(t, site["releases/1.1.0/index.html"], want)
}

func TestRemovalsAreSortedAndDoNotRepeatTheirHeading(t *testing.T) {
	site := build(t, "# 1.1.0\n- The `--ash` flag is deprecated.\n"+
		"- Removed the `--zinc` flag.\n- Removed the `--iron` flag.\n# 1.0.0\n- A\n")
	expectTexts(t, site["removals/index.html"], map[string]string{
		".retirements code": "--iron|--zinc|--ash", ".retirements li > a": "note|note|note",
	})
}
