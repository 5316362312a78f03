package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"changesite/internal/upgrade/scan"
)

type scannedFile struct{ Name, Text string }

func drawSettings(t *rapid.T) scannedFile {
	f := scannedFile{Name: oneOf(t, "", "a.yaml", "agent.conf", "agent/a.env", "agent/.env", `server\a`, "agent/a/b", "agent//a")}
	for range rapid.IntRange(1, 8).Draw(t, "lines") {
		f.Text += someOf(t, 0, 3, "  ", "- ", "\t") +
			oneOf(t, "", "", "command: ", "args:", "image: ", "name: ", "kind: ", "apiVersion: ", "featureGates:", "AGENT_ARGS=", `"port": `, "---",
				"description:", "properties:", "/* ", "app:", "home:", "command: >", "group: tides.example", "version: v1", "{% if %}", "{{/* ", "Buoy",
				"{{- if .Capabilities }}", "{{ else }}", "{{ if ", "{{- end }}") +
			someOf(t, 0, 6, " ", " ", " --port", "port", "agent", "/bin/server", "nginx", "Buoy", "buoys", "=true", "=", ": ", "tides.example/v1",
				"app.home", "::", ".", "csv(", " | ", " -- ", "$", " #", " //", `"`, "é", "\u00a0", "--feature-gates=", "--server-args=",
				"'", `\`, `app\Buoy`, "*/", "a_(", ")", ":a_b:", "/", " tide ", "{group: tides.example, ", "version: v1", "kind: Buoy", "}") +
			oneOf(t, "\n", "\n", "\r\n", " \\\n")
	}
	return f
}

func drawCode(t *rapid.T) scannedFile {
	f := scannedFile{Name: oneOf(t, "", "a.py", "a.js", "a.go", "a.rs", "tide.config.ts")}
	for range rapid.IntRange(1, 6).Draw(t, "lines") {
		f.Text += oneOf(t, "", "", "", "import tide", "import tide.chart as c", "from tide.chart import ", "from . import ", "use tide::", "use other::", "use Tide::", "use tide::draw;",
			`import c, {Buoy as b, draw} from "tide/chart"`, `const {draw: b} = require("tide")`, `import (c "example.org/tide/v2"; . "tide")`,
			"package a", "c = tide.Buoy(", "let b: ", "b, e := ", "def ", " def ", " draw = ", "class b(tide.Buoy", "class c extends ", "fn ", "func f(b *", "with ", "#!/bin/sh", "#[tide(", "c.draw(", "c.draw(b, c)", `c.draw("agent"`, "tide.f(draw=") +
			someOf(t, 0, 9, " ", ".", ".", "draw", "draw", "Buoy", "test_buoy", "c", "b", "tide", "self", "(", "(", ")", "{", "}", "[", "]", ", ", "=", ": ",
				"::", ";", "*", " as ", `"`, "'", "`", `"""`, "#", "//", "/*", "*/", "/", `\`, "é", "😀", "=>", ` "agent"`, " --port ", `require("other")`) + "\n"
	}
	return f
}

func TestScannersAgree(t *testing.T) {
	t.Parallel()
	files := slices.Concat(examples(3000, drawSettings), examples(2000, drawCode))
	for _, name := range []string{"uses.txt", "code.txt"} {
		for _, file := range txtar.Parse([]byte(readDoc(t, "internal/upgrade/scan/testdata/"+name))).Files {
			files = append(files, scannedFile{file.Name, string(file.Data)})
		}
	}
	vocabulary := &scan.Vocabulary{
		Keys: map[string]bool{}, Programs: map[string]string{"agent": "agent", "server": "server", "tides": "server"},
		Names: []string{"tide"}, OwnPaths: `^(?:example\.org/)?tide(?:$|/)`,
	}
	for key := range strings.FieldsSeq(`--port --port=true port=true gate:buoy tides.example/v1 app.home key:csv key:port args.port a_b
		code:draw code:Buoy code:chart code:draw/2 code:draw(agent code:draw=c`) {
		vocabulary.Keys[key] = true
	}
	encoded, err := json.Marshal([]any{
		slices.Collect(maps.Keys(vocabulary.Keys)), map[string]any{"vocabulary": vocabulary, "languages": scan.Languages},
	})
	if err != nil {
		t.Fatal(err)
	}
	inJS := fmt.Sprintf(`async ({Name, Text}, use) => {
		const {scan, vocabularyOf} = await use("audit/scan.js");
		return scan(vocabularyOf(...%s), Name, Text).map(({line, key, program, form, origin, near, trail, packages, inDoubt, hasKind, guessed}) => [
			"doubt", !!inDoubt, !!hasKind, line, key, program, near.has("buoy"), "form", form, origin, !!trail?.has("buoy"), !!packages?.includes("example.org/tide"),
		].join(" ") + (guessed ? "\nguessed\n" : "\n")).join("");
	}`, encoded)
	tab := newTab(t, sampleSite(t))
	tab.visit("compare/")
	answers := agree(t, tab, files, inJS, func(f scannedFile) string {
		var uses strings.Builder
		for _, u := range vocabulary.Text(f.Name, strings.ReplaceAll(f.Text, "\r\n", "\n")) {
			fmt.Fprint(&uses, "doubt ", u.InDoubt, u.HasKind, " ")
			fmt.Fprintln(&uses, u.Line, u.Key, u.Program, u.IsWithin("buoy"), "form", u.Form, u.Origin, u.BelongsTo("buoy"), u.MayBeIn("example.org/tide"))
			if u.Guessed {
				uses.WriteString("guessed\n")
			}
		}
		return uses.String()
	})
	requireReached(t, answers, "--port agent true", "--port server", "--port ?", "gate:buoy", "tides.example/v1 server", "app.home", "key:csv",
		"guessed", "doubt true", "doubt false true", "--port=true", "draw/2", "draw(agent", "draw=c", "form 3 1", "form 4 2", "form 4 3", "form 5 2 true", "form 5 1", "form 6 2", "form 6 0", "false true\n")
}
