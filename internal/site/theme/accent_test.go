package theme

import (
	"fmt"
	"math"
	"testing"
)

// contrast is the ratio that WCAG defines.
func contrast(a, b rgb) float64 {
	linear := func(channel int) float64 {
		if channel <= 10 {
			return float64(channel) / 255 / 12.92
		}
		return math.Pow((float64(channel)/255+0.055)/1.055, 2.4)
	}
	luminance := func(c rgb) float64 { return 0.2126*linear(c.r) + 0.7152*linear(c.g) + 0.0722*linear(c.b) + 0.05 }
	return max(luminance(a), luminance(b)) / min(luminance(a), luminance(b))
}

func TestEveryAccentReadsAsALink(t *testing.T) {
	// Darker and lighter than any tint of the light and the dark page.
	onLight, onDark := parseAccent("#ececec"), parseAccent("#2b2b2b")
	for digits := range 0x1000 {
		accent := fmt.Sprintf("#%03x", digits)
		c := parseAccent(accent)
		light, dark := contrast(c.darkened(brightestOnLight), onLight), contrast(c.lightened(darkestOnDark), onDark)
		if light < 4.5 || dark < 4.5 {
			t.Fatalf("%s has a contrast of %.2f in light and %.2f in dark", accent, light, dark)
		}
	}
}
