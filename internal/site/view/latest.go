package view

// Latest is what latest.html is given: a page that leads to the newest release.
type Latest struct {
	Title   string
	Release *Link  // nil if none is out
	List    string // the page that lists the releases
}
