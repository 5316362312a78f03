package heading

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"changesite/internal/format/phrase"
)

// Date is something in a text that is written like a date.
type Date struct {
	Text      string    // as written
	Day       time.Time // zero if it could not be read
	Ambiguous bool      // day and month cannot be told apart, or the century is missing
	Foreign   bool      // its month has a name that is not known
	Order     Order     // the order of day and month, if this date shows it

	dayFirst, monthFirst time.Time // the readings of an ambiguous date
	start, end           int
}

// Order is a set of the ways to write day and month before a year.
type Order uint8

// The members of an Order.
const (
	DayFirst Order = 1 << iota
	MonthFirst
)

// In returns the day, for a writer whose dates show the given order, or zero.
func (d Date) In(order Order) time.Time {
	switch {
	case d.Ambiguous && order == DayFirst:
		return d.dayFirst
	case d.Ambiguous && order == MonthFirst:
		return d.monthFirst
	}
	return d.Day
}

const (
	monthName = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?`
	weekday   = `(?:\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?`
	dayNumber = `(\d{1,2})(?:st|nd|rd|th)?`
	timeOfDay = `[T ]\d\d:\d\d[\d:.]*(?: ?[AaPp]\.?[Mm]\b\.?)?(?:Z| ?[-+][\d:]+| UTC)?`
)

// dateRules gives, for each spelling, which submatches hold year, month and day.
var dateRules = []struct {
	pattern          *regexp.Regexp
	year, month, day int
	eitherOrder      bool
}{
	{regexp.MustCompile(`\b(\d{4})[-/–‑](\d\d?)[-/–‑](\d\d?)(?:` + timeOfDay + `|\b)`), 1, 2, 3, false},
	{regexp.MustCompile(`(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]`), 1, 2, 3, false},
	{regexp.MustCompile(`(?i)` + weekday + `\b` + monthName + `,?[ -]*` + dayNumber + `(?:, *|[ -]+)(\d{4})\b`), 3, 1, 2, false},
	{regexp.MustCompile(`(?i)` + weekday + `\b` + dayNumber + `\.?[ /-]+(?:of )?` + monthName + `,?[ /-]+(\d{4})\b`), 3, 2, 1, false},
	{regexp.MustCompile(`(?i)\b(\d{4})[ /-]` + monthName + `[ /-]` + dayNumber + `\b`), 1, 2, 3, false},
	{regexp.MustCompile(`\b(\d\d?)[-/](\d\d?)[-/](\d{4})\b`), 3, 2, 1, true},
	{regexp.MustCompile(`\b(\d\d?)/(\d\d?)/(\d\d)\b`), 3, 2, 1, true},
	// With dots a date looks like a version, so findDate is told when to try these.
	{regexp.MustCompile(`\b((?:19|20)\d\d)\.(\d\d?)\.(\d\d?)\b`), 1, 2, 3, false},
	{regexp.MustCompile(`\b(\d\d?)\.(\d\d?)\.((?:19|20)\d\d)\b`), 3, 2, 1, true},
}

const dottedDateRules = 2

// findDate returns a date in text. It never guesses: 03/04/2024 is ambiguous.
func findDate(text string, dotted bool) (Date, bool) {
	rules := dateRules
	if !dotted {
		rules = rules[:len(rules)-dottedDateRules]
	}
	if !hasYear(text) && !strings.Contains(text, "/") {
		return Date{}, false // saves 70 ms on the Kubernetes changelogs
	}
	for _, rule := range rules {
		at := rule.pattern.FindStringSubmatchIndex(text)
		if at == nil || continuesVersion(text, at[0]) {
			continue
		}
		number := func(i int) int { return dateNumber(text[at[2*i]:at[2*i+1]]) }
		year, month, day := number(rule.year), number(rule.month), number(rule.day)
		match := Date{Text: text[at[0]:at[1]], start: at[0], end: at[1]}
		if rule.eitherOrder {
			match.readEitherOrder(year, day, month)
		} else {
			match.Day = calendarDay(year, month, day)
		}
		return match, true
	}
	return findForeignDate(text)
}

func (d *Date) readEitherOrder(year, first, second int) {
	d.dayFirst, d.monthFirst = calendarDay(year, second, first), calendarDay(year, first, second)
	switch {
	case year < 100 || first <= 12 && second <= 12 && first != second:
		d.Ambiguous = true
	case first == second:
		d.Day = d.dayFirst
	case !d.dayFirst.IsZero():
		d.Day, d.Order = d.dayFirst, DayFirst
	case !d.monthFirst.IsZero():
		d.Day, d.Order = d.monthFirst, MonthFirst
	}
}

// calendarDay returns midnight UTC of a day, or zero if there is no such day.
func calendarDay(year, month, day int) time.Time {
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if year < 1970 || int(date.Month()) != month || date.Day() != day {
		return time.Time{}
	}
	return date
}

// hasYear reports whether text has four digits in a row.
func hasYear(text string) bool {
	run := 0
	for i := 0; i < len(text) && run < len("2006"); i++ {
		if run++; !isDigit(text[i]) {
			run = 0
		}
	}
	return run == len("2006")
}

// continuesVersion reports whether the digits at offset belong to a version,
// as the 3 does in "1.3 May 2024".
func continuesVersion(text string, offset int) bool {
	return offset >= 2 && text[offset-1] == '.' && isDigit(text[offset-2])
}

func dateNumber(text string) int {
	if n, err := strconv.Atoi(text); err == nil {
		return n
	}
	return strings.Index("jan feb mar apr may jun jul aug sep oct nov dec", strings.ToLower(text))/4 + 1
}

var dateLead = regexp.MustCompile(`^(|date|release|(release|publication|published) date|` +
	`(this (version|release) was )?(released|published)( on| at| in)?)$`)

// dateTrail matches the time of day, and the name of the release or of who made it.
var dateTrail = phrase.Whole(`((at )?\d\d? \d\d( \d\d)?( ?[ap] ?m)?( [a-z]{1,5})?( \d+){0,2})?` +
	`( ?(by|codename)( \S+){1,4})?`)

const maxDateLine = 80

// ReadDateLine reads a line that says only when a release came out.
func ReadDateLine(line string) (Date, bool) {
	if len(line) > maxDateLine {
		return Date{}, false
	}
	line = stripTags(line)
	match, ok := findDate(strings.ReplaceAll(line, "_", " "), true)
	return match, ok && !match.Foreign &&
		dateLead.MatchString(phrase.Of(line[:match.start])) && dateTrail.MatchString(phrase.Of(line[match.end:]))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
