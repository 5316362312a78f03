package e2e

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"changesite/internal/testkit"
)

// actionRunner runs the shell steps of action.yml as a GitHub runner would.
type actionRunner struct {
	Inputs map[string]struct{ Default string }
	Runs   struct {
		Steps []struct {
			Name, If, Run string
			Env           map[string]string
		}
	}
	temp string
}

func newActionRunner(t *testing.T) *actionRunner {
	t.Helper()
	if _, err := exec.LookPath("bash"); err != nil {
		testkit.Missing(t, "bash is not installed")
	}
	runner := &actionRunner{temp: t.TempDir()}
	text, err := os.ReadFile(filepath.Join(testkit.Root(t), "action.yml"))
	if err == nil {
		err = yaml.Unmarshal(text, runner)
	}
	if err != nil {
		t.Fatal(err)
	}
	return runner
}

var workflowExpression = regexp.MustCompile(`\$\{\{\s*(.*?)\s*\}\}`)

// run gives expressions their values from context, and returns the built folder.
// It leaves out the steps that only a deployment has.
func (r *actionRunner) run(t *testing.T, workspace string, context map[string]string) (site string) {
	t.Helper()
	outputs := filepath.Join(t.TempDir(), "outputs")
	for _, step := range r.Runs.Steps {
		if step.Run != "" && step.If == "" {
			cmd := r.step(t, step.Name, workspace, context)
			cmd.Env = append(cmd.Env, "GITHUB_OUTPUT="+outputs)
			mustSucceed(t, cmd)
		}
	}
	written, err := os.ReadFile(outputs)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimPrefix(strings.TrimSpace(string(written)), "path=")
}

func (r *actionRunner) step(t *testing.T, name, workspace string, context map[string]string) *exec.Cmd {
	t.Helper()
	values := map[string]string{"steps.pages.outputs.base_url": "", "github.token": ""}
	for name, input := range r.Inputs {
		values["inputs."+name] = input.Default
	}
	maps.Copy(values, context)
	evaluate := func(expression string) string {
		value, ok := values[workflowExpression.FindStringSubmatch(expression)[1]]
		if !ok {
			t.Fatalf("%s has no value", expression)
		}
		return value
	}

	for _, step := range r.Runs.Steps {
		if step.Name != name {
			continue
		}
		if workflowExpression.MatchString(step.Run) {
			t.Fatalf("the step %q puts an expression into its script", step.Name)
		}
		cmd := commandIn(t, workspace, "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
		cmd.Env = append(cmd.Environ(), "GITHUB_ACTION_PATH="+testkit.Root(t), "RUNNER_TEMP="+r.temp, "CHANGESITE_WAIT=0")
		for name, value := range step.Env {
			cmd.Env = append(cmd.Env, name+"="+workflowExpression.ReplaceAllStringFunc(value, evaluate))
		}
		return cmd
	}
	t.Fatalf("action.yml has no step %q", name)
	return nil
}

func TestPublishWithTheAction(t *testing.T) {
	t.Parallel()
	runner := newActionRunner(t)
	live := filepath.Join(t.TempDir(), "live")
	address := testkit.Pages(t, live, "/widget/")
	pages := map[string]string{"steps.pages.outputs.base_url": strings.TrimSuffix(address, "/")}

	workspace := testkit.WriteTree(t, t.TempDir(), testkit.Tree{"CHANGELOG.md": edition(2, 2, 1)})
	mustSucceed(t, commandIn(t, workspace, binary(t), "init"))
	if err := os.Rename(runner.run(t, workspace, pages), live); err != nil {
		t.Fatal(err)
	}
	mustHold(t, filepath.Join(live, "sitemap.xml"), address+"releases/v1.1.0/")

	// The second run has only the live site to learn of v1.1.0 from.
	testkit.WriteTree(t, workspace, testkit.Tree{
		"CHANGELOG.md": edition(2, 3, 2),
		"docs/good.md": address + "releases/v1.2.0/#pr-2001 and " + address + "pr/3000/",
		"docs/old.md":  address + "releases/v1.1.0/#pr-1001",
		"docs/bad.md":  "Text.\n\n" + address + "releases/v1.3.0/#pr-3002",
	})
	site := runner.run(t, workspace, pages)
	served := map[string]string{"steps.build.outputs.path": site, "steps.deploy.outputs.page_url": address}
	mustFail(t, runner.step(t, "Check that the new site is served", workspace, served), "Pages still serves an earlier site")
	served["steps.build.outputs.path"] = live
	mustSucceed(t, runner.step(t, "Check that the new site is served", workspace, served))
	mustSucceed(t, commandIn(t, workspace, binary(t), "check-links", "docs/good.md", "--site", site))
	mustFail(t, commandIn(t, workspace, binary(t), "check-links", "docs", "--site", site), "bad.md:3: dead link")
	mustFail(t, commandIn(t, workspace, binary(t), "check-links", "docs/old.md", "--site", site), "this note is no longer in the release")

	const odd = `-a "b" $HOME *`
	testkit.WriteTree(t, workspace, testkit.Tree{odd + ".md": edition(1, 7), odd + ".yaml": "title: Odd names"})
	site = runner.run(t, workspace, map[string]string{
		"inputs.sources": "CHANGELOG.md\n\n  " + odd + ".md\n", "inputs.config": odd + ".yaml",
		"inputs.output": odd, "inputs.strict": "true", "inputs.base-url": "/only/a/path/",
	})
	mustHold(t, filepath.Join(workspace, site, "releases", "v1.7.0", "index.html"), "Odd names")

	// In a pull request, an old warning passes and a missing note does not.
	const old = "## 1.0.0\n- Start\n## 1.0.0\n- Listed twice\n"
	repo := testkit.NewRepo(t, "widget", testkit.Tree{"CHANGELOG.md": old})
	request := map[string]string{"inputs.base": "main", "inputs.require-note": "true", "inputs.strict": "true"}
	mustFail(t, runner.step(t, "Build the site", repo.Dir, request), "::error file=CHANGELOG.md,line=1,")
	testkit.WriteTree(t, repo.Dir, testkit.Tree{"CHANGELOG.md": "## Unreleased\n- Spin faster\n" + old})
	mustHold(t, filepath.Join(runner.run(t, repo.Dir, request), "releases", "Unreleased", "index.html"), "Spin faster")
}
