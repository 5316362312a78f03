package evidence

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/format/heading"
	"changesite/internal/source"
)

// Codes that are common words in file names, such as "it", "no" and "id", count only with a region.
const languageCode = `(?:en|zh|cn|tw|ja|jp|ko|kr|de|fr|es|pt|ru|tr|vi|pl|nl|uk|ar|fa|he|hi|th)(?:[-_](?:[a-z]{2}|han[st]))?|` +
	`(?:it|id|no|cs|sv|da|fi|el|hu|ro)[-_][a-z]{2}`

var (
	languageInName   = regexp.MustCompile(`(?i)[-_.](` + languageCode + `)$`)
	languageAsFolder = regexp.MustCompile(`(?i)^(?:` + languageCode + `)$`)
)

// cutLanguage returns a path without its extension and its language, which may be "": for
// CHANGELOG.zh-CN.md and docs/zh/changelog.md, that is "CHANGELOG" and "docs/changelog".
func cutLanguage(file string) (rest, language string) {
	rest = strings.TrimSuffix(file, path.Ext(file))
	if at := languageInName.FindStringSubmatchIndex(rest); at != nil {
		return rest[:at[0]], strings.ToLower(rest[at[2]:])
	}
	folders := strings.Split(rest, "/")
	if docs := slices.IndexFunc(folders, docsFolder.MatchString); docs >= 0 {
		if i := docs + slices.IndexFunc(folders[docs:len(folders)-1], languageAsFolder.MatchString); i > docs {
			language = strings.ToLower(folders[i])
			return path.Join(slices.Delete(folders, i, i+1)...), language
		}
	}
	return rest, ""
}

// Translations returns, by path, the files that are another file in another language, each with
// that file. The main language is that of the file that names none, or else English, or else that of the longest.
// A file without a version or a date only points to the notes, so it is neither an original nor a translation.
func Translations(files []source.File) map[string]source.File {
	type variant struct {
		source.File
		language string
	}
	rank := func(v variant) int {
		return slices.Index([]bool{v.language == "", strings.HasPrefix(v.language, "en"), true}, true)
	}
	hasRelease := func(v variant) bool { return heading.HasVersionOrYear(v.Text) }
	variants := map[string][]variant{}
	for _, file := range files {
		rest, language := cutLanguage(file.Path)
		variants[rest] = append(variants[rest], variant{file, language})
	}
	originals := map[string]source.File{}
	for _, all := range variants {
		if len(all) > 1 && slices.ContainsFunc(all, hasRelease) {
			all = slices.DeleteFunc(all, func(v variant) bool { return !hasRelease(v) })
		}
		original := slices.MinFunc(all, func(a, b variant) int { return cmp.Or(rank(a)-rank(b), len(b.Text)-len(a.Text)) })
		for _, v := range all {
			if v.language != original.language && !v.Named {
				originals[v.Path] = original.File
			}
		}
	}
	return originals
}
