package export

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Card is the picture that chats and social sites show for a shared link.
type Card struct {
	Title, Address string
	Colour         color.RGBA // behind the text, which is white
}

// The card's measures, in pixels.
const (
	cardWidth, cardHeight = 1200, 630
	cardMargin            = 96
	titleSize, titleLines = 84, 3
	addressSize           = 34
)

// WritePNG appends the picture to out.
func (c Card) WritePNG(out *bytes.Buffer) error {
	typeface, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		return err
	}
	ink := image.NewAlpha(image.Rect(0, 0, cardWidth, cardHeight))
	drawEmblem(ink)
	title := c.Title
	if !canWrite(typeface, title) {
		title = "Release notes"
	}
	for _, text := range []struct {
		words             string
		size, last, lines int // last is the baseline of the last line
	}{{title, titleSize, 450, titleLines}, {c.Address, addressSize, 534, 1}} {
		face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(text.size), DPI: 72})
		if err != nil {
			return err
		}
		lines := wrap(face, text.words, text.lines)
		for i, line := range lines {
			baseline := text.last - (len(lines)-1-i)*text.size*8/7
			(&font.Drawer{Dst: ink, Src: image.Opaque, Face: face, Dot: fixed.P(cardMargin, baseline)}).DrawString(line)
		}
	}
	// The amount of ink picks a shade, which gives a small file that is quick to pack.
	return png.Encode(out, &image.Paletted{Pix: ink.Pix, Stride: ink.Stride, Rect: ink.Rect, Palette: shadesToWhite(c.Colour)})
}

// drawEmblem draws a short list of notes.
func drawEmblem(ink *image.Alpha) {
	const top, pitch, thickness = 84, 26, 12
	faint := image.NewUniform(color.Alpha{A: 120})
	for i, length := range []int{132, 84, 108} {
		y := top + i*pitch
		draw.Draw(ink, image.Rect(cardMargin, y, cardMargin+thickness, y+thickness), image.Opaque, image.Point{}, draw.Src)
		draw.Draw(ink, image.Rect(cardMargin+pitch, y, cardMargin+pitch+length, y+thickness), faint, image.Point{}, draw.Src)
	}
}

func canWrite(typeface *opentype.Font, text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		glyph, err := typeface.GlyphIndex(nil, r)
		return err != nil || glyph == 0
	})
}

// wrap breaks a text between its words, and cuts off what does not fit.
func wrap(face font.Face, text string, most int) []string {
	fits := func(line string) bool { return font.MeasureString(face, line).Ceil() <= cardWidth-2*cardMargin }
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if n := len(lines); n == most || n > 0 && fits(lines[n-1]+" "+word) {
			lines[n-1] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	for i, line := range lines {
		if fits(line) {
			continue
		}
		for end := range line {
			if !fits(line[:end] + "…") {
				break
			}
			lines[i] = line[:end] + "…"
		}
	}
	return lines
}

func shadesToWhite(from color.RGBA) color.Palette {
	shades := make(color.Palette, 256)
	for i := range shades {
		mix := func(channel uint8) uint8 { return channel + uint8((255-int(channel))*i/255) }
		shades[i] = color.RGBA{mix(from.R), mix(from.G), mix(from.B), 255}
	}
	return shades
}
