package tag

import (
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for tag, want := range map[string]string{
		"v1.2": " v1.2", "dial-1.8": "dial 1.8", "dial@2.2.4-rc.1": "dial 2.2.4-rc.1", "@acme/s3@1.0.0": "@acme/s3 1.0.0",
		"service/ec2/v1.4.0": "service/ec2 v1.4.0", "base-64-1.2": "base-64 1.2", "dial-8_5_0": "dial 8.5.0",
		"V_9_6_P1": "V 9.6p1", "Dial_1_1_1k": "Dial 1.1.1k", "go1.21rc2": "go 1.21rc2", "r1.9.2-1": "r 1.9.2-1",
		"release/2024-01-05": "release 2024-01-05", "v12": " v12", "v.1.2.0": " v1.2.0", "dial-v.1.2": "dial v1.2",
		"nightly": "", "unreleased": "", "2.0.x": "", "v1.2/fix": "",
	} {
		got := ""
		if name, v, ok := Split(tag); ok {
			got = name + " " + v.String()
		}
		if got != want {
			t.Errorf("%s gives %q, want %q", tag, got, want)
		}
	}
}

func TestGroup(t *testing.T) {
	tags := strings.Fields("cli@0.2.0 dial-parent-1.1 v1.10 web@0.1.0 issue-12 release-1.9 cli@0.1.0 latest")
	families, others := Group(tags, func(tag string) string { return tag }, "dial")
	var got []string
	for _, family := range families {
		got = append(got, "["+family.Package+"]")
		for _, member := range family.Members {
			got = append(got, member.Item)
		}
	}
	const want = "[] dial-parent-1.1 release-1.9 v1.10 [cli] cli@0.1.0 cli@0.2.0 [web] web@0.1.0; latest issue-12"
	if got := strings.Join(got, " ") + "; " + strings.Join(others, " "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
