package post

import (
	"regexp"
	"strings"
	"sync"

	"changesite/internal/changelog/version"
)

// titlePattern has the shape of an announcement's title: "Announcing Lantern 2.0 RC 1: faster wicks".
var titlePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^[^\pL\d@]*` +
		`(?P<opener>(?:(?:announcing|announcement:?|introducing|releasing|released:?|` +
		`(?:new )?release(?: notes| announcement)?(?::| of| for)?|` +
		`(?:what['’]?s )?new in|meet|welcome(?: to)?|say hello to|the) )*)` +
		`(?P<subject>(?:[\pL@][\pL\d@/._+-]* ){0,3}?)(?:version |release )?v?` +
		`(?P<version>\d+(?:\.\d+)*)(?:[-. ]?(?P<stage>alpha|beta|rc|release candidate)(?:[-. ]?(?P<number>\d+))?)?` +
		`(?P<rest>$|[^\w.-].*|\.(?: .*)?$)`)
})

var (
	// announces matches what may follow the version: punctuation, or words that say that it is out.
	announces = regexp.MustCompile(`(?i)^(?: *$| *[^\pL\d '’&/]| (?:\(?lts\)? |stable |final )?` +
		`(?:(?:is|has|was) )?(?:been |now |finally |officially )*` +
		`(?:out|here|released?|available|arrived|landed|shipped|stable|live|ga|generally available|announcement|highlights|` +
		`brings|adds|introduces|ships|with)\b)`)
	saysReleased = regexp.MustCompile(`(?i)\b(?:announc|releas|new in|introducing|is out|is here|available)`)
	// otherTopic matches what makes a post a guide or a look ahead, though it has a version in its title.
	otherTopic = regexp.MustCompile(`(?i)\b(?:(?:migration|upgrade|upgrading) (?:guide|notes)|road ?map|sneak peek|retrospective|` +
		`post-?mortem|` +
		`end[- ]of[- ](?:life|support)|release (?:plan|schedule|date|process|party|team|interview)|coming soon|part \d|what to expect)\b|` +
		`^\W*(?:preview|migrat|upgrad|deprecat|plans?\b)`)
	leadsToVersion = regexp.MustCompile(`(?i)\b(?:to|from|in|for|of|on|with|and|towards?|migrat\w*|upgrad\w*)\b`)
)

// aboutOf returns the release that a post's title, or else its file's name, clearly announces.
// Outside a blog, a page must say that it tells of a release.
func aboutOf(title, slug string, inBlog bool) (About, bool) {
	title = strings.NewReplacer("`", "", "*", "").Replace(title)
	if title == "" || !strings.ContainsAny(title, "0123456789") {
		about, ok := readTitle(slugAsTitle(slug))
		return about, ok && inBlog && about.Version.Depth() > 1 && !otherTopic.MatchString(title)
	}
	about, ok := readTitle(title)
	if !ok && inBlog {
		return confirmedBySlug(title, slug)
	}
	if !ok || !inBlog && !saysReleased.MatchString(title) {
		return About{}, false
	}
	// "2016 in review" and "10 tips" start with a number too.
	return about, about.Subject != "" || about.Version.Depth() > 1
}

// confirmedBySlug reads a title such as "Lantern 2.1 trims wicks", which counts only if the file is named for that release.
func confirmedBySlug(title, slug string) (About, bool) {
	named, isNamed := readTitle(slugAsTitle(slug))
	about, _, ok := splitTitle(title)
	return about, ok && isNamed && about.Version.Depth() > 1 && about.Version.Key() == named.Version.Key()
}

func readTitle(title string) (About, bool) {
	about, rest, ok := splitTitle(title)
	return about, ok && announces.MatchString(rest)
}

// splitTitle returns the release that a title starts with, and the words after it.
func splitTitle(title string) (about About, rest string, ok bool) {
	pattern := titlePattern()
	parts := pattern.FindStringSubmatch(title)
	if parts == nil {
		return About{}, "", false
	}
	part := func(name string) string { return parts[pattern.SubexpIndex(name)] }
	if otherTopic.MatchString(part("rest")) || leadsToVersion.MatchString(part("subject")) {
		return About{}, "", false
	}
	about, name := About{Subject: strings.TrimSpace(part("subject"))}, part("version")
	stage := strings.Replace(strings.ToLower(part("stage")), "release candidate", "rc", 1)
	if number := part("number"); number != "" {
		name += "-" + stage + "." + number
	} else {
		about.Stage = stage
	}
	about.Version, ok = version.Parse(name)
	return about, part("rest"), ok
}

var (
	dashedVersion = regexp.MustCompile(`(\d)[-_](\d)`)
	gluedVersion  = regexp.MustCompile(`(?i)^(release|version)(\d)`)
	wordBreaks    = strings.NewReplacer("-", " ", "_", " ")
)

// slugAsTitle returns "lantern v2.1 released" for lantern-v2-1-released.
func slugAsTitle(slug string) string {
	for range 2 { // matches overlap in 1-2-3
		slug = dashedVersion.ReplaceAllString(slug, "$1.$2")
	}
	return wordBreaks.Replace(gluedVersion.ReplaceAllString(slug, "$1 $2"))
}
