package facts

// Term is the stated life of an API or a feature gate.
type Term struct {
	Fact
}
