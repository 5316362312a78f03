package upgrade

import (
	"testing"

	"changesite/internal/testkit/fixture"
	"changesite/internal/upgrade/scan"
)

func TestTextWithNoNameFindsWhatItsFileDoes(t *testing.T) {
	product := fixture.Product(t, "# 2.0.0\n- Removed `Tide::Guard::SealedJar`\n- Removed the `--old-port` flag\n"+
		"- Removed the `relays` argument of `tide.Client`\n# 1.0.0\n- Add buoys\n")
	product.Name, product.Title = "tide", ""
	a := newAuditor(product)
	for _, c := range []struct {
		name, text     string
		sure, possible int // with no name
	}{
		{"app.rb", "require 'tide'\nuse Tide::Guard::SealedJar, key: 1\n", 1, 0},
		{"app.pl", "use Tide::Guard::SealedJar;\n", 1, 0},
		{"App.kt", "package app\nimport other.Tide\nval jar = Tide.Guard.SealedJar()\n", 1, 0},
		{"run.sh", "python3 <<END\nimport os\nEND\ntide --old-port 1\n", 0, 1},
		{"part.py", "c = tide.Client(relays=r)\n# tide.Client(relays=r)\n", 0, 1},
		{"whole.py", "import tide\nc = tide.Client(relays=r)\nrelays = load()\n", 1, 0},
		{"own.sh", "python3 <<END\nimport tide\nEND\ntide --old-port 1\n", 0, 1},
	} {
		find := func(name string) *Findings {
			return a.findIn("1.0.0", "2.0.0", scan.File{Uses: a.vocabulary.Text(name, c.text)})
		}
		if named := find(c.name); len(named.Sure) != 1 {
			t.Errorf("%s has %d sure findings, want 1", c.name, len(named.Sure))
		}
		for _, name := range []string{"", scan.StandardInput} {
			if got := find(name); len(got.Sure) != c.sure || len(got.Possible) != c.possible {
				t.Errorf("%s as %q has %d sure and %d possible findings", c.name, name, len(got.Sure), len(got.Possible))
			}
		}
	}
}
