package facts

// Support says until when a series is supported.
type Support struct {
	Fact
}
