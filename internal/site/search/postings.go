package search

import "math"

// Numbers are written in base 32, low digit first, as characters that JSON
// need not escape. The last digit of a number has an alphabet of its own.
const (
	numberBase = 32
	lastDigit  = '0' // to 'O'
	otherDigit = '^' // to '}'
)

func appendNumber(b []byte, n int) []byte {
	for ; n >= numberBase; n /= numberBase {
		b = append(b, byte(otherDigit+n%numberBase))
	}
	return append(b, byte(lastDigit+n))
}

// documentList is a rising list of document numbers, written as the count of
// documents skipped before each.
type documentList struct {
	encoded []byte
	next    int
}

// add appends id, unless it is already the last.
func (l *documentList) add(id int) {
	if id >= l.next {
		l.encoded = appendNumber(l.encoded, id-l.next)
		l.next = id + 1
	}
}

// postingList says where a term stands in each document that has it.
type postingList struct{ documentList }

const lengthClasses = 16

// lengthClass rounds a document's length to a power of √2, from 4 words up.
// Each posting repeats it, which costs a query less than a table of all
// lengths would.
func lengthClass(length int) int {
	class := math.Round(2 * math.Log2(float64(max(length, 4))/4))
	return min(int(class), lengthClasses-1)
}

// addPosting appends a document with its length class and the term's rising
// positions in it.
func (l *postingList) addPosting(id, class int, positions []int) {
	l.add(id)
	l.encoded = appendNumber(l.encoded, (len(positions)-1)*lengthClasses+class)
	previous := 0
	for _, position := range positions {
		l.encoded = appendNumber(l.encoded, position-previous)
		previous = position
	}
}
