package asciidoc

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"changesite/internal/format/translate"
)

var (
	pictureMacro   = regexp.MustCompile(`\b(image::?|video::)([^\s\[\]:][^\[\]]*)\[`)
	macroAttribute = regexp.MustCompile(`\s*(?:([\w-]+)\s*=\s*)?(?:"([^"]*)"|([^,]*))\s*(?:,|$)`)
)

// placePictures puts the attribute imagesdir before the relative paths of a line's pictures. A
// path may have spaces, which no other macro's target has.
func (t translator) placePictures(text string) string {
	if !strings.Contains(text, "image:") && !strings.Contains(text, "video::") {
		return text
	}
	return pictureMacro.ReplaceAllStringFunc(text, func(macro string) string {
		parts := pictureMacro.FindStringSubmatch(macro)
		target, folder := parts[2], t.attributes["imagesdir"]
		if folder != "" && path.Ext(target) != "" && !strings.Contains(target, "://") && !strings.HasPrefix(target, "/") {
			target = strings.TrimSuffix(folder, "/") + "/" + target
		}
		return parts[1] + strings.ReplaceAll(target, " ", "%20") + "["
	})
}

// attributesOf reads a macro's attributes. Those without a name get the given names, in order.
func attributesOf(text string, names ...string) map[string]string {
	attributes := map[string]string{}
	for i, parts := range macroAttribute.FindAllStringSubmatch(text, -1) {
		if name := parts[1]; name != "" {
			attributes[name] = strings.TrimSpace(parts[2] + parts[3])
		} else if i < len(names) {
			attributes[names[i]] = strings.TrimSpace(parts[2] + parts[3])
		}
	}
	return attributes
}

func image(target, text string) string {
	a := attributesOf(text, "alt", "width", "height")
	p := translate.Picture{Address: target, Alt: cmp.Or(a["alt"], a["title"]), Width: a["width"], Height: a["height"]}
	if a["link"] != "self" {
		p.Link = a["link"]
	}
	return p.Markdown()
}

// video links to a video on YouTube or Vimeo, as their players are pages that run scripts.
func video(target, text string) string {
	a := attributesOf(text, "poster", "width", "height")
	switch a["poster"] {
	case "youtube":
		return translate.Link(translate.Escape(cmp.Or(a["title"], "Video on YouTube")), "https://www.youtube.com/watch?v="+target)
	case "vimeo":
		return translate.Link(translate.Escape(cmp.Or(a["title"], "Video on Vimeo")), "https://vimeo.com/"+target)
	}
	return translate.Picture{Address: target, Alt: a["title"], Width: a["width"], Height: a["height"]}.Markdown()
}
