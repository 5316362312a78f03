package upgrade

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/semver"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/facts"
	"changesite/internal/infer/advisory"
	"changesite/internal/testkit"
	"changesite/internal/testkit/fixture"
	"changesite/internal/testkit/inferred"
)

var kubernetesPackages = []string{
	"k8s.io/kubernetes", "k8s.io/apiserver", "k8s.io/kubelet", "k8s.io/kubectl", "k8s.io/kube-proxy", "k8s.io/client-go",
	"k8s.io/controller-manager",
}

// specRecord is evaluated as the OSV specification says, with none of the product's code.
type specRecord struct {
	ID       string
	Affected []struct {
		Package struct{ Name string }
		Ranges  []struct{ Events []specEvent }
	}
}

type specEvent struct{ Introduced, Fixed string }

func (e specEvent) at() string {
	if e.Introduced == "0" {
		return "v0.0.0-0"
	}
	return "v" + e.Introduced + e.Fixed
}

func (r specRecord) holdsAgainst(version string) bool {
	for _, affected := range r.Affected {
		for _, timeline := range affected.Ranges {
			vulnerable := false
			slices.SortFunc(timeline.Events, func(a, b specEvent) int { return semver.Compare(a.at(), b.at()) })
			for _, event := range timeline.Events {
				if semver.Compare(version, event.at()) >= 0 {
					vulnerable = event.Introduced != ""
				}
			}
			if vulnerable && slices.Contains(kubernetesPackages, affected.Package.Name) {
				return true
			}
		}
	}
	return false
}

func kubernetesRecords(t *testing.T) (records []specRecord, stated facts.Entry) {
	t.Helper()
	for name, text := range testkit.ReadTree(t, testkit.Shared(t, "facts/osv")) {
		var record specRecord
		set, problems := facts.Read([]facts.File{{File: &changelog.File{Name: name, Path: name}, Text: text}})
		if err := json.Unmarshal([]byte(text), &record); err != nil || len(problems) > 0 {
			t.Fatal(name, err, problems)
		}
		records = append(records, record)
		stated.Add(set)
	}
	stated.Packages = kubernetesPackages
	return records, stated
}

func TestEveryKubernetesReleaseHasExactlyTheAdvisoriesOfItsRecords(t *testing.T) {
	records, stated := kubernetesRecords(t)
	product := fixture.Corpus(t)
	c := inferred.WithFacts(product, &config.Config{}, facts.Assign([]facts.Entry{stated}, []*changelog.Product{product}, "").Of[product])
	held := 0
	for _, release := range c.Releases {
		name, target := release.Version.String(), advisory.TargetOf(release)
		if !semver.IsValid(name) {
			t.Fatalf("%s cannot be evaluated", name)
		}
		open := AdvisoriesBetween(c, target, target).Open()
		for _, record := range records {
			want, got := record.holdsAgainst(name), slices.Contains(open, c.Advisory(record.ID))
			if got != want {
				t.Errorf("%s against %s: reported %t, but the record says %t", record.ID, name, got, want)
			}
			if want {
				held++
			}
		}
	}
	if t.Logf("%d records hold %d times against %d releases", len(records), held, len(c.Releases)); held < len(c.Releases) {
		t.Error("the evaluation found next to nothing")
	}
	if doubts := c.Disagreements.Error(); !strings.Contains(doubts, "CVE-2021-25741: The notes say that it affects v1.22.1,") {
		t.Errorf("a known disagreement is missing from:\n%s", doubts)
	}
}

func TestAFixThatTheNotesDisputeIsNotAdvised(t *testing.T) {
	product := fixture.Product(t, "# 1.0.2\n### CVE-2099-0001: Leak\nAffected versions: <= 1.0.1\n# 1.0.1\n- Tilt\n# 1.0.0\n- Spin")
	stated, problems := facts.Read([]facts.File{{
		File: &changelog.File{Name: "a.yaml", Path: "a.yaml"},
		Text: "id: CVE-2099-0001\naffected: [{ranges: [{type: SEMVER, events: [introduced: '0', fixed: 1.0.1]}]}]",
	}})
	audit, err := NewAudit(inferred.WithFacts(product, &config.Config{}, stated), "1.0.0", "")
	if err != nil || len(problems) > 0 {
		t.Fatal(err, problems)
	}
	if got := audit.Recommended.Version.String(); got != "1.0.2" {
		t.Errorf("the advice is %s", got)
	}
}
