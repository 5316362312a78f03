package wording

// Whether a series is supported today.
var (
	SupportEnded    = define("supportEnded", "Support for {series} ended on {day}.")
	SupportOver     = define("supportOver", "Support for {series} has ended.")
	SupportEnds     = define("supportEnds", "{series} is supported until {day}.")
	SupportOpen     = define("supportOpen", "No end of support is announced for {series}.")
	SupportUnstated = define("supportUnstated", "The end of support for {release} is not stated.")
	SupportNext     = define("supportNext", "Plan an upgrade to a supported series.")
)
