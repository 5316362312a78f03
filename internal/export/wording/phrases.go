package wording

// The opening of a diff: what the upgrade brings, and what to do next.
var (
	Title        = define("title", "{product}{from} to {to}")
	Brings       = define("brings", "This upgrade brings {n:change}.")
	Actions      = define("actions", "{n:required action}")
	NoneMarked   = define("noneMarked", "0 marked as required actions")
	Mended       = define("mended", "{n:security issue} fixed")
	Removals     = define("removals", "{n:removal or deprecation|removals and deprecations}")
	NoRemovals   = define("noRemovals", "0 marked as removals or deprecations")
	BySource     = define("bySource", "{n} in the notes, {untold} only in published data")
	ByChanges    = define("byChanges", "{n:security fix} in the notes")
	ReadRemovals = define("readRemovals", "Read the removals and deprecations before you upgrade. Other changes may need action too.")
	ReadFirst    = define("readFirst", "Read the required actions before you upgrade.")
	NoActions    = define("noActions", "Read the changes before you upgrade: some may need action, though none is marked so.")
	IntroBreaks  = define("introBreaks", "The introduction to {releases} tells of a breaking change. The counts may leave it out.")
	NoNotes      = define("noNotes", "Git has tags with no release notes on the way: {releases}. The counts may leave out their changes.")
	NothingNew   = define("nothingNew", "The release notes list no new change.")
	StillOpen    = define("stillOpen", "{to} still has {n:known security issue}.")
	Better       = define("better", "Consider upgrading to {release} instead.")
	Caveat       = define("caveat", "Release notes can be incomplete, so test the upgrade too.")
)

// How the two versions were understood.
var (
	SameEnds = define("sameEnds", "Both versions are {to}, so there is nothing to compare.")
	TakenAs  = define("takenAs", "{typed} is taken as {release}.")
	Archived = define("archived", "The release notes start at {release}, so changes between {typed} and {release} are not covered.")
	Draft    = define("draft", "{release} is a draft: it is not released, and its notes may change.")
)

// A filter, and what it hides.
var (
	Filtered      = define("filtered", "Showing {kept} of {n:change}, filtered to {filters}.")
	ByKind        = define("byKind", "kind “{name}”")
	BySIG         = define("bySIG", "{label} “{name}”")
	ByText        = define("byText", "text “{text}”")
	ByAction      = define("byAction", "required actions")
	BySecurity    = define("bySecurity", "security fixes")
	ByRemoval     = define("byRemoval", "removals and deprecations")
	LeftOutUrgent = define("leftOutUrgent", "The filter hides {urgent}.")
	Untold        = define("untold", "Published data adds {n} more.")
	Fixes         = define("fixes", "{n:security fix}")
	WholeTitle    = define("wholeTitle", "The whole upgrade, without the filter")
)

// The lists of changes.
var (
	HadTitle       = define("hadTitle", "Already in {from}")
	HadRemark      = define("hadRemark", "Newer release notes list these too, but you already have them in {from}.")
	MissingTitle   = define("missingTitle", "In {from}, but not listed for {to}")
	MissingRemark  = define("missingRemark", "{to} may have these too, but its release notes don't say so. Check any that you rely on.")
	NoneHad        = define("noneHad", "This list is for changes that newer release notes repeat, and that {from} already has.")
	NoneMissing    = define("noneMissing", "This list is for changes that {from} has, and that the notes of {to} don't list.")
	Source         = define("source", "({release})")
	DraftSource    = define("draftSource", "({release}, draft)")
	PrereleaseOnly = define("prereleaseOnly", "(pre-release only: it may have been dropped)")
	Remark         = define("remark", "{text} {change}, which {release} has.")
)

// The sections of a diff.
var (
	IntrosTitle       = define("introsTitle", "From the release authors")
	RegressionsTitle  = define("regressionsTitle", "Known regressions in {to}")
	StatedTitle       = define("statedTitle", "Removed or deprecated, from published data")
	StatedRemark      = define("statedRemark", "Check your files for these. The release notes may not mention them.")
	DueTitle          = define("dueTitle", "Planned removals and deprecations")
	DueRemark         = define("dueRemark", "Check these: they were planned for a release in this upgrade, but no note confirms them.")
	RevertedTitle     = define("revertedTitle", "Changed, then reverted")
	ProseTitle        = define("proseTitle", "Releases with no list of changes")
	ProseRemark       = define("proseRemark", "Read these yourself: the counts don't include them.")
	IssuesTitle       = define("issuesTitle", "Known issues in {release}")
	DependenciesTitle = define("dependenciesTitle", "Dependencies")
	NoList            = define("noList", "{release} has no dependency list, so some updates may be missing here.")
	NoLists           = define("noLists", "{release} and {n:other release} have no dependency list, so some updates may be missing here.")
	ModuleAdded       = define("moduleAdded", "added {to}")
	ModuleChanged     = define("moduleChanged", "changed {from} → {to}")
	ModuleRemoved     = define("moduleRemoved", "removed {from}")
)

// An audit of the user's files.
var (
	FilesTitle   = define("filesTitle", "Your files")
	FilesSummary = define("filesSummary", "Found {findings:thing} to fix or check before you run {to} ({files:file} read).")
	NoFindings   = define("noFindings", "Found no sure match with a removal or deprecation up to {to} ({files:file} read).")
	FilesCaveat  = define("filesCaveat", "Other lines may break too: the audit can miss a removal in the notes, and some have no note.")

	EarlierTitle   = define("earlierTitle", "In {from} or earlier")
	OverdueTitle   = define("overdueTitle", "Overdue: planned for {from} or earlier")
	PossibleTitle  = define("possibleTitle", "Possible matches")
	PossibleRemark = define("possibleRemark", "Check these by hand: the name may mean something else here.")
	NothingRead    = define("nothingRead", "No file could be read, so nothing was checked.")
	NothingSought  = define("nothingSought",
		"There was nothing to look for: no removal or deprecation was found in the release notes. Only notes in English are understood.")
	SkippedTitle = define("skippedTitle", "Files that were not checked")
	MoreSkipped  = define("moreSkipped", "and {n} more")
)
