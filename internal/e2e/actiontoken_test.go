package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"changesite/internal/testkit"
)

func TestActionReadsAPrivateRepository(t *testing.T) {
	t.Parallel()
	for want, c := range map[string]struct{ input, variable string }{
		"of-job":      {},
		"of-variable": {variable: "of-variable"},
		"of-input":    {input: "of-input", variable: "of-variable"},
	} {
		forge := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") != "Bearer "+want {
				http.NotFound(w, r)
				return
			}
			fmt.Fprint(w, `[{"tag_name": "v1.0.0", "body": "- Turn left."}]`)
		}))
		t.Cleanup(forge.Close)

		// The step that compiles the program is left out, for speed.
		runner := newActionRunner(t)
		if err := os.Mkdir(filepath.Join(runner.temp, "changesite-bin"), 0o777); err != nil {
			t.Fatal(err)
		}
		testkit.Symlink(t, binary(t), filepath.Join(runner.temp, "changesite-bin", "changesite"))
		for i, step := range runner.Runs.Steps {
			if step.Name != "Build the site" {
				runner.Runs.Steps[i].Run = ""
				continue
			}
			maps.Copy(step.Env, map[string]string{
				"GITHUB_SERVER_URL": forge.URL, "GITHUB_API_URL": forge.URL, "GITHUB_TOKEN": c.variable, "CHANGESITE_CACHE": t.TempDir(),
				"GH_HOST": "", "GH_ENTERPRISE_TOKEN": "", "GITHUB_ENTERPRISE_TOKEN": "",
			})
		}
		site := runner.run(t, t.TempDir(), map[string]string{"inputs.sources": "github:a/b", "inputs.token": c.input, "github.token": "of-job"})
		mustHold(t, filepath.Join(site, "releases", "v1.0.0", "index.html"), "Turn left.")
	}
}
