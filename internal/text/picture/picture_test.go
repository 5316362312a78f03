package picture

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"testing"

	"golang.org/x/image/bmp"
)

// encoded returns a picture of 30 by 20 pixels.
func encoded(t *testing.T, encode func(io.Writer, image.Image) error) string {
	t.Helper()
	var out bytes.Buffer
	if err := encode(&out, image.NewGray(image.Rect(0, 0, 30, 20))); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func svg(attributes, content string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" ` + attributes + ">" + content + "</svg>"
}

func TestSizes(t *testing.T) {
	photo := encoded(t, func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) })
	const turned = "\xff\xe1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	for _, c := range []struct {
		name, data string
		want       Size
	}{
		{"a.PNG", encoded(t, png.Encode), Size{30, 20}},
		{"a.gif", encoded(t, func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) }), Size{30, 20}},
		{"a.bmp", encoded(t, bmp.Encode), Size{30, 20}},
		{"misnamed.png", photo, Size{30, 20}},
		{"turned.jpg", photo[:2] + turned + photo[2:], Size{20, 30}},
		{"box.svg", svg(`width="100%" viewBox="0 0 30.2 20"`, ""), Size{30, 20}},
		{"width.svg", svg(`width="45pt" viewBox="0,0,30,20"`, ""), Size{60, 40}},
		{"labels.svg", svg("", "<foreignObject><div>javascript: a language</div></foreignObject>"), Size{}},
		{"entity.svg", `<?xml version="1.0" encoding="iso-8859-1"?><!DOCTYPE svg [<!ENTITY w "30">]>` + svg(`width="&w;" height="20"`, "\xe9"), Size{30, 20}},
		{"a.mp4", "\x00\x00\x00\x14ftypisom", Size{}},
	} {
		if file, err := Read(c.name, []byte(c.data)); err != nil || file.Size != c.want {
			t.Errorf("%s gives %v and %v, want %v", c.name, file, err, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		name, data string
		want       error
	}{
		{"a.html", encoded(t, png.Encode), ErrName},
		{"a.png#.html", encoded(t, png.Encode), ErrName},
		{"a.png", "version https://git-lfs.github.com/spec/v1\n", ErrPointer},
		{"a.png", "<html>Not found</html>", errNoPicture},
		{"a.png", "\x89PNG\r\n\x1a\n", errNoPicture},
		{"a.mp4", "password=1", errNoPicture},
		{"a.svg", "<html/>", errNoPicture},
		{"a.svg", "<svg><g></svg>", errNoPicture},
		{"a.svg", svg("", "<x:script xmlns:x='http://www.w3.org/1999/xhtml'/>"), ErrScript},
		{"a.svg", svg(`onload="go()"`, ""), ErrScript},
		{"a.svg", svg("", `<a href=" java&#9;Script:go()"/>`), ErrScript},
		{"a.svg", svg("", `<animate attributeName="href" values="a;javascript:go()"/>`), ErrScript},
		{"a.svg", svg("", `<foreignObject><iframe srcdoc="a"/></foreignObject>`), ErrScript},
		{"a.svg", `<?xml-stylesheet href="#a"?>` + svg("", ""), ErrScript},
		{"a.svg", `<!DOCTYPE svg [<!ENTITY a "&#60;script/>">]>` + svg("", "&a;"), ErrScript},
		{"a.svg", `<!DOCTYPE svg [<!ATTLIST svg onload CDATA "go()">]>` + svg("", ""), ErrScript},
	} {
		if _, err := Read(c.name, []byte(c.data)); !errors.Is(err, c.want) {
			t.Errorf("%s with %q gives %v, want %v", c.name, c.data, err, c.want)
		}
	}
}
