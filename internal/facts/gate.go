package facts

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
)

// gateFormat is the front matter of a feature gate's page in github.com/kubernetes/website.
var gateFormat = format{
	recognises: func(has func(string) bool) bool {
		return has("stages") && has("title") || has("content_type") && (has("stages") || has("removed"))
	},
	read: readGatePage,
}

// gateStage is a run of releases in which a gate stays the same. Both ends belong to it.
type gateStage struct {
	line     int
	action   changelog.Action
	from, to version.Version // to is zero if the stage goes on
	isOn     *bool           // by default; nil if the page does not say
	isLocked bool
}

// gateStages are in the order that a gate goes through them.
var gateStages = []changelog.Action{changelog.Alpha, changelog.Beta, changelog.Stable, changelog.Deprecated}

const stageHint = "Give each stage a `stage` (alpha, beta, stable or deprecated) and a `fromVersion`."

func readGatePage(file File) (Set, diag.List) {
	var page struct {
		Title        yaml.Node   `yaml:"title"`
		FormerTitles []string    `yaml:"former_titles"`
		Stages       []yaml.Node `yaml:"stages"`
		Removed      yaml.Node   `yaml:"removed"`
	}
	if err := file.decodeYAML(&page); err != nil {
		return Set{}, diag.ListOf(err)
	}
	f := termFields{File: file}
	name := f.name(&page.Title, "title")
	if name == "" && f.problems == nil {
		f.fail(1, "Add the gate's name, as in `title: "+strings.TrimSuffix(path.Base(f.Path), ".md")+"`.", "this page has no `title`")
	}
	var stages []gateStage
	for _, node := range page.Stages {
		stages = append(stages, f.stage(&node))
	}
	switch {
	case f.problems != nil:
		return Set{}, f.problems
	case len(page.Stages) == 0 && !page.Removed.IsZero():
		return Set{}, diag.List{diag.Warningf(f.at(page.Removed.Line), "skipped, as no `stages` tell when %s was there", name).
			WithHint(stageHint)}
	case stages == nil:
		return Set{}, nil
	}
	term := Term{Fact: Fact{Origin: f.origin(page.Title.Line)}, Term: changelog.Term{Name: name, Type: changelog.Gate}}
	term.FormerNames = page.FormerTitles
	f.addLife(&term, stages, &page.Removed)
	if term.Steps == nil {
		return Set{}, slices.Concat(f.problems, f.warnings)
	}
	return Set{Terms: []Term{term}}, slices.Concat(f.problems, f.warnings)
}

// addLife gives a gate its steps and gaps. removed is the page's value for that key.
func (f *termFields) addLife(term *Term, stages []gateStage, removed *yaml.Node) {
	slices.SortStableFunc(stages, func(a, b gateStage) int { return version.Compare(a.from, b.from) })
	term.Steps, term.Gaps = f.stepsThrough(stages), gapsBetween(stages)
	last, isRemoved := stages[len(stages)-1], f.flag(removed, "removed")
	if isRemoved != nil && *isRemoved {
		term.Steps = append(term.Steps, last.removal(f.origin(removed.Line)))
	}
	if isRemoved == nil || !*isRemoved || last.to.IsZero() {
		term.Gaps = append(term.Gaps, Gap{After: last.end()})
	}
}

func (f *termFields) stage(node *yaml.Node) gateStage {
	var fields struct {
		Stage   yaml.Node `yaml:"stage"`
		Default yaml.Node `yaml:"defaultValue"`
		Locked  yaml.Node `yaml:"locked"`
		From    yaml.Node `yaml:"fromVersion"`
		To      yaml.Node `yaml:"toVersion"`

		Unknown map[string]yaml.Node `yaml:",inline"`
	}
	before := len(f.problems)
	if !f.decode(node, &fields, "this stage", stageHint) {
		return gateStage{}
	}
	f.skip(fields.Unknown, "stage, defaultValue, locked, fromVersion and toVersion")
	isLocked := f.flag(&fields.Locked, "locked")
	s := gateStage{
		line: node.Line, action: changelog.Action(strings.ToLower(f.text(&fields.Stage, "stage"))),
		from: f.version(&fields.From, "fromVersion"), to: f.version(&fields.To, "toVersion"),
		isOn: f.flag(&fields.Default, "defaultValue"), isLocked: isLocked != nil && *isLocked,
	}
	if s.action == "ga" {
		s.action = changelog.Stable
	}
	switch {
	case len(f.problems) > before:
	case !slices.Contains(gateStages, s.action):
		f.fail(cmp.Or(fields.Stage.Line, node.Line), stageHint, "there is no stage %q", s.action)
	case s.from.IsZero():
		f.fail(node.Line, stageHint, "this stage has no `fromVersion`")
	case !s.to.IsZero() && InLaterSeries(s.from, s.to):
		f.fail(fields.To.Line, "Correct one of the two.", "this stage ends in %s, before it starts in %s", s.to, s.from)
	}
	return s
}

// stepsThrough returns what changes from each stage to the next. A gate starts out off.
func (f *termFields) stepsThrough(stages []gateStage) []Step {
	var steps []Step
	var last gateStage
	wasOn := false
	for i, s := range stages {
		if i == 0 && s.isPlaceholder() {
			last, wasOn = s, s.isOn != nil && *s.isOn
			continue
		}
		add := func(action changelog.Action, undoes bool) {
			steps = append(steps, Step{Origin: f.origin(s.line), Action: action, Version: s.from, Undoes: undoes})
		}
		if s.action != last.action {
			add(s.action, slices.Index(gateStages, s.action) < slices.Index(gateStages, last.action))
			if s.isOn != nil && !*s.isOn && !wasOn && s.action != changelog.Alpha {
				steps[len(steps)-1].Detail = "It is off by default."
			}
		}
		switch {
		case s.isOn == nil || *s.isOn == wasOn:
		case wasOn:
			add(changelog.Disabled, true)
			wasOn = false
		default:
			add(changelog.Enabled, false)
			wasOn = true
		}
		if s.isLocked && !last.isLocked {
			add(changelog.Locked, false)
		}
		last = s
	}
	return steps
}

// gapsBetween returns the series that stages leave out. A gap is more often a slip than a removal, so it is no step.
func gapsBetween(stages []gateStage) []Gap {
	var gaps []Gap
	for i, next := range stages[1:] {
		if to := stages[i].to; !to.IsZero() && InLaterSeries(next.from, to.NextSeries()) {
			gaps = append(gaps, Gap{to, next.from})
		}
	}
	return gaps
}

// isPlaceholder reports whether a gate's first stage only says how things always were. Pages
// write "stable from 1.0" for old behaviour that gets a gate so that it can be retired, and 0.0 for a switch such as AllAlpha.
func (s gateStage) isPlaceholder() bool {
	return s.from.Series() == "0.0" || s.action == changelog.Stable && s.from.Series() == "1.0" && !s.from.IsPatch()
}

// end returns the last version that the page names for the stage.
func (s gateStage) end() version.Version {
	if s.to.IsZero() {
		return s.from
	}
	return s.to
}

// removal returns the step after a removed gate's last stage, whose end is the last release that accepts the gate.
func (s gateStage) removal(origin Origin) Step {
	step := Step{Origin: origin, Action: changelog.Removed, Version: s.end().NextSeries(), Counted: true, Undated: s.to.IsZero()}
	if s.to.IsPatch() {
		step.Version = s.to.NextPatch()
	}
	return step
}
