package theme

import (
	"cmp"
	"fmt"
	"image/color"
	"strings"
)

// defaultAccent is --brand in assets/css/tokens.css.
const defaultAccent = "#4f55d8"

// The brightness, as a grey, that leaves a contrast of 4.5.
const (
	brightestBehindWhite = 115
	brightestOnLight     = 96 // for a link, which may stand on a tint
	darkestOnDark        = 170
)

// BrandColour returns the config's accent, dark enough to stand behind white text.
func BrandColour(accent string) color.RGBA {
	return parseAccent(accent).darkened(brightestBehindWhite).rgba()
}

// accentRule returns the CSS for the config's accent. Browsers that cannot derive a colour from --brand use --link.
func accentRule(accent string) string {
	c := parseAccent(accent)
	link := fmt.Sprintf("--link:var(--light,%s) var(--dark,%s)", c.darkened(brightestOnLight), c.lightened(darkestOnDark))
	if accent == "" {
		return ":root{" + link + "}"
	}
	return ":root{--brand:" + accent + ";" + link + "}"
}

type rgb struct{ r, g, b int }

func parseAccent(accent string) rgb {
	digits := strings.TrimPrefix(cmp.Or(accent, defaultAccent), "#")
	if len(digits) < len("rrggbb") {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	var c rgb
	_, _ = fmt.Sscanf(digits, "%02x%02x%02x", &c.r, &c.g, &c.b) // the config has checked it
	return c
}

// brighterThan compares c with a grey. Squares are near enough to sRGB's curve.
func (c rgb) brighterThan(grey int) bool { return 21*c.r*c.r+72*c.g*c.g+7*c.b*c.b > 100*grey*grey }

func (c rgb) darkened(grey int) rgb {
	for c.brighterThan(grey) {
		c = rgb{c.r * 19 / 20, c.g * 19 / 20, c.b * 19 / 20}
	}
	return c
}

func (c rgb) lightened(grey int) rgb {
	lighter := func(channel int) int { return 255 - (255-channel)*19/20 }
	for !c.brighterThan(grey) {
		c = rgb{lighter(c.r), lighter(c.g), lighter(c.b)}
	}
	return c
}

func (c rgb) rgba() color.RGBA { return color.RGBA{uint8(c.r), uint8(c.g), uint8(c.b), 255} }

func (c rgb) String() string { return fmt.Sprintf("#%02x%02x%02x", c.r, c.g, c.b) }
