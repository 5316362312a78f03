package diag

import "testing"

func TestListReportsErrorsInOrder(t *testing.T) {
	problems := List{
		Errorf(Position{"b.md", 2}, "second \x1b[31m"),
		Warningf(Position{"a.md", 1}, "only a warning"),
		Errorf(Position{File: "a.md"}, "first").WithHint("Mend it."),
	}
	if got, want := problems.Err().Error(), "a.md: first\n  Mend it.\nb.md:2: second \ufffd[31m"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if err := problems[1:2].Err(); err != nil {
		t.Errorf("a warning is an error: %v", err)
	}
}

func TestNoInputCommandsTheTerminal(t *testing.T) {
	got := Errorf(Position{File: "a\nforged.md"}, "b\u009b31m\x7f\u202ec\td \u05d0").Error()
	if want := `a\nforged.md: ` + "b\ufffd31m\ufffd\ufffdc\td \u05d0"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNearest(t *testing.T) {
	if got := Nearest("SORCES", []string{"series", "sources", "source_url"}); got != "sources" {
		t.Errorf("got %q", got)
	}
}
