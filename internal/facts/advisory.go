package facts

// Advisory is what one record says of one package.
type Advisory struct {
	Fact
	ID string // the record's, which its other packages share
}
