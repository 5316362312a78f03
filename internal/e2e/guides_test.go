package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"changesite/internal/testkit"
)

// TestGuidesShowRealOutput follows each guide as its reader would. It runs the
// console blocks, and makes the edits of the diff blocks in CHANGELOG.md.
func TestGuidesShowRealOutput(t *testing.T) {
	t.Parallel()
	for _, tool := range []string{"sh", "git"} {
		if _, err := exec.LookPath(tool); err != nil {
			testkit.Missing(t, "%s is not installed", tool)
		}
	}
	blocks := regexp.MustCompile("(?ms)^```(console|diff)\n(.*?)^```")
	for _, guides := range [][]string{{"publish", "cite"}, {"upgrade"}} {
		t.Run(guides[0], func(t *testing.T) {
			t.Parallel()
			reader := guideReader{dir: filepath.Join(t.TempDir(), "changesite")}
			testkit.WriteTree(t, filepath.Join(reader.dir, "content"), testkit.ReadTree(t, filepath.Join(testkit.Root(t), "content")))
			for _, guide := range guides {
				found := blocks.FindAllStringSubmatch(readDoc(t, "docs/guides/"+guide+".md"), -1)
				if len(found) == 0 {
					t.Fatalf("%s has no commands", guide)
				}
				for _, block := range found {
					if block[1] == "diff" {
						reader.edit(t, block[2])
					} else {
						reader.follow(t, block[2])
					}
				}
			}
		})
	}
}

// guideReader is what a shell remembers between commands.
type guideReader struct {
	dir      string
	exitCode int
}

func (r *guideReader) follow(t *testing.T, session string) {
	t.Helper()
	for _, step := range regexp.MustCompile(`(?m)^\$ `).Split(session, -1)[1:] {
		command, shown, _ := strings.Cut(step, "\n")
		if strings.HasSuffix(command, "<<'EOF'") {
			command, shown = step, ""
		}
		if r.exitCode != 0 && command != "echo $?" {
			t.Fatalf("the command before %q exits with %d, and the guide doesn't say so", command, r.exitCode)
		}
		if got := r.run(t, command); !showsOutput(shown, got) {
			t.Fatalf("%s\nprints:\n%s\nbut the guide shows:\n%s", command, got, shown)
		}
	}
}

func (r *guideReader) run(t *testing.T, command string) string {
	t.Helper()
	if folder, ok := strings.CutPrefix(command, "cd "); ok {
		r.dir = filepath.Join(r.dir, folder)
		return ""
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-c", strings.ReplaceAll(command, "$?", strconv.Itoa(r.exitCode)))
	cmd.Dir = r.dir
	cmd.Env = append(cmd.Environ(), "PATH="+filepath.Dir(binary(t))+string(os.PathListSeparator)+os.Getenv("PATH"),
		"GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com")
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	r.exitCode = cmd.ProcessState.ExitCode()
	return string(out)
}

func (r *guideReader) edit(t *testing.T, diff string) {
	t.Helper()
	var before, after strings.Builder
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before.WriteString(line[1:])
		}
		if line[0] != '-' {
			after.WriteString(line[1:])
		}
	}
	text, err := os.ReadFile(filepath.Join(r.dir, "CHANGELOG.md"))
	if err != nil || !strings.Contains(string(text), before.String()) {
		t.Fatalf("the changelog lacks the lines of this edit (%v):\n%s", err, diff)
	}
	testkit.WriteTree(t, r.dir, testkit.Tree{"CHANGELOG.md": strings.Replace(string(text), before.String(), after.String(), 1)})
}

// showsOutput reports whether shown is got, where a line "…" stands for any
// lines. Times, commit hashes and the sizes of a site may differ.
func showsOutput(shown, got string) bool {
	varying := regexp.MustCompile(`\d+ pages in [\d.]+s|Pushed \w+|\d+ files written, \d+ removed`)
	pattern := strings.ReplaceAll(regexp.QuoteMeta(varying.ReplaceAllString(shown, "*")), "…\n", `(?:.*\n)*`)
	return regexp.MustCompile(`\A` + pattern + `\z`).MatchString(varying.ReplaceAllString(got, "*"))
}
