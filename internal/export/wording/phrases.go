package wording

// The opening of a diff.
var (
	Title      = define("title", "{product}{from} to {to}")
	Counts     = define("counts", "{new:change} new, {had} already in {from}, {missing} not listed for {to}.")
	SameEnds   = define("sameEnds", "Both versions are {to}, so there is nothing to compare.")
	TakenAs    = define("takenAs", "{typed} is taken as {release}.")
	Archived   = define("archived", "The changelogs start at {release}, so what changed from {typed} up to it is not shown or checked.")
	Draft      = define("draft", "{release} is a draft: it is not released, and its notes may change.")
	NothingNew = define("nothingNew", "No note is new, which is no proof that nothing changed.")
	Caveat     = define("caveat", "The list of required actions is only as complete as the changelog.")
)

// A filter, and what it hides.
var (
	ByKind        = define("byKind", "kind “{name}”")
	BySIG         = define("bySIG", "{label} “{name}”")
	ByText        = define("byText", "text “{text}”")
	ByAction      = define("byAction", "required actions")
	BySecurity    = define("bySecurity", "security fixes")
	LeftOut       = define("leftOut", "That leaves out {n:new change}.")
	LeftOutUrgent = define("leftOutUrgent", "That leaves out {n:new change}, with {urgent}.")
	Actions       = define("actions", "{n:required action}")
	Fixes         = define("fixes", "{n:security fix}")
)

// The lists of changes.
var (
	HadTitle      = define("hadTitle", "Already in {from}")
	HadRemark     = define("hadRemark", "Releases on the way list these, but {from} has them.")
	MissingTitle  = define("missingTitle", "Not listed for {to}")
	MissingRemark = define("missingRemark",
		"{from} has these, and no release in {to} lists them. That is no proof that {to} lacks them.")
	Source         = define("source", "({release})")
	DraftSource    = define("draftSource", "({release}, draft)")
	PrereleaseOnly = define("prereleaseOnly", "(pre-release only)")
	Remark         = define("remark", "{text} {change}, which {release} has.")
)

// The sections of a diff.
var (
	RegressionsTitle  = define("regressionsTitle", "Known regressions in {to}")
	DueTitle          = define("dueTitle", "Deprecations and removals that fall due")
	RevertedTitle     = define("revertedTitle", "Made and reverted on the way")
	ProseTitle        = define("proseTitle", "Releases told in prose")
	ProseRemark       = define("proseRemark", "These have no notes, so the counts leave them out.")
	IssuesTitle       = define("issuesTitle", "Known issues in {release}")
	DependenciesTitle = define("dependenciesTitle", "Dependencies")
	NoList            = define("noList", "{release} has no dependency list, so what changed there is not stated.")
	NoLists           = define("noLists",
		"{release} and {n:other release} have no dependency list, so what changed there is not stated.")
	ModuleAdded   = define("moduleAdded", "added {to}")
	ModuleChanged = define("moduleChanged", "changed {from} → {to}")
	ModuleRemoved = define("moduleRemoved", "removed {from}")
)

// An audit of the user's files.
var (
	FilesTitle   = define("filesTitle", "Your files")
	FilesSummary = define("filesSummary", "{findings:finding} in {files:file}, for the releases up to {to}.")
	FilesCaveat  = define("filesCaveat",
		"This finds only what a note names, and projects remove things without a note. A line that is not listed may still break.")
	PossibleTitle  = define("possibleTitle", "Worth a look")
	PossibleRemark = define("possibleRemark", "Possible matches. Check these by hand: the name may mean something else here.")
	NothingRead    = define("nothingRead", "No file was read, so nothing is checked.")
	NothingSought  = define("nothingSought",
		"No note is read as a removal or a deprecation, so there was nothing to look for. Only notes in English are read.")
	SkippedTitle = define("skippedTitle", "Not read")
	MoreSkipped  = define("moreSkipped", "and {n} more")
)
