package heading

import (
	"regexp"
	"strings"
)

// foreignMonths has the months as a date spells them in German, Dutch, Swedish, Danish, Norwegian, French,
// Spanish, Portuguese, Italian, Polish, Czech, Turkish, Russian and Ukrainian.
var foreignMonths = [...]string{
	"januar jänner januari janvier enero janeiro gennaio stycznia ledna ocak января січня",
	"februar februari février fevrier febrero fevereiro febbraio lutego února şubat февраля лютого",
	"märz maerz mrz maart mrt mars marts marzo março marca března mart марта березня",
	"april avril abril aprile kwietnia dubna nisan апреля квітня",
	"mai mei maj mayo maio maggio maja května mayıs мая травня",
	"juni juin junio junho giugno czerwca června haziran июня червня",
	"juli juillet julio julho luglio lipca července temmuz июля липня",
	"august augustus augusti août aout agosto sierpnia srpna ağustos августа серпня",
	"september septembre septiembre setembro settembre września září eylül сентября вересня",
	"oktober octobre octubre outubro ottobre października října ekim октября жовтня",
	"november novembre noviembre novembro listopada listopadu kasım ноября листопада",
	"dezember december desember décembre decembre diciembre dezembro dicembre grudnia prosince aralık декабря грудня",
}

// foreignMonth returns the month that a word names or abbreviates, or 0 if there is none or several.
func foreignMonth(word string) (month int) {
	for i, names := range foreignMonths {
		if strings.Contains(" "+names, " "+strings.ToLower(word)) {
			if month != 0 {
				return 0
			}
			month = i + 1
		}
	}
	return month
}

var (
	foreignDate = regexp.MustCompile(`\b(\d\d?)(?:\.|er|º)? (?:de )?(\pL{3,12})\.?,? (?:del? )?((?:19|20)\d\d)\b(?: г\.| r\.)?`)
	// beforeDate matches a version and the mark that sets its date apart.
	beforeDate = regexp.MustCompile(`\d\.\d\S* *[-–—(/,] *$`)
)

// findForeignDate reads "3. März 2024". With an unknown word for the month, it is a date only in a date's place.
func findForeignDate(text string) (Date, bool) {
	at := foreignDate.FindStringSubmatchIndex(text)
	if at == nil || continuesVersion(text, at[0]) {
		return Date{}, false
	}
	month := foreignMonth(text[at[4]:at[5]])
	if month == 0 && !beforeDate.MatchString(text[:at[0]]) {
		return Date{}, false
	}
	day := calendarDay(dateNumber(text[at[6]:at[7]]), month, dateNumber(text[at[2]:at[3]]))
	return Date{Text: text[at[0]:at[1]], Day: day, Foreign: month == 0, start: at[0], end: at[1]}, true
}
