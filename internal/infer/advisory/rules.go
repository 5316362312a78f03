package advisory

import "changesite/internal/text/english"

// This file has the wordings that decide what a text claims. See [english.Pattern] for the
// notation. A test fails for any pattern that no example in testdata/claims.txt depends on.

var (
	fixVerb = english.AnyWord(english.Fixing | english.Mitigating)
	remedy  = english.AnyWord(english.Remedy)
)

const (
	anyID        = "cve-*|ghsa-*"
	plainFix     = "fix|fixes|fixed|address|addresses|addressed|resolve|resolves|resolved|patch|patches|patched"
	weakness     = "issue*|bug*|flaw*|hole*|advisor*|problem*"
	notEnough    = "incomplete|insufficient"
	updateVerb   = "bump|bumps|bumped|update|updates|updated|upgrade|upgrades|upgraded"
	reason       = "because|as|since"
	wholeProduct = "project|library|package|crate|gem|module|product|application|app|software|tool"
	// partOfProduct is a word that picks out some versions, platforms or users.
	partOfProduct = "#|version*|release*|branch*|series|older|earlier|newer|later|other*|most|some|default*|" +
		"user*|client*|build*|install*|deployment*|config*|mode*|system*|platform*|windows|linux|macos|mac|unix|freebsd|android|ios"
	// unconditionally ends a clause that sets no condition such as "on Windows" or "by this change".
	unconditionally = " by|to? it|them|this|these|the? cve|cves|vulnerabilit*|" + anyID + "|" + weakness +
		"? in? practice? ,? $|;|)|" + reason
)

// What a sentence says of the ids in it.
var (
	// fixing says that the ids are fixed.
	fixing = english.Compile(
		fixVerb+"|mitigation*|remediation*",
		"^ address|patch|patches",
		"to address|patch|avoid",
		"protect|protects against",
		"no longer vulnerable|affected",
	)
	// undoing takes a fix back, in other words than "Revert".
	undoing = english.Compile(
		"^ "+english.AnyWord(english.RollingBack)+" ~3 "+remedy+" for|of",
		"^ roll|rolls|rolled|back|backs|backed back|out ~3 "+remedy,
	)
	// noFixInSentence makes every id of the sentence a mention: "CVE-… isn't fixed yet".
	noFixInSentence = english.Compile(
		"does|do|did not affect|apply|impact",
		"is|are|was|remain|remains not yet? fixed|addressed|resolved|applicable|exploitable",
		"been|was rejected|withdrawn|disputed",
	)
	// noFixYet does the same, and also counts in the text under an id's heading.
	noFixYet = english.Compile(
		"is|are|was|remain|remains unfixed|unpatched",
		"will be fixed|addressed|resolved",
		"no fix|patch is|yet",
	)
	// withdrawing says that the ids in the sentence are no vulnerabilities after all.
	withdrawing = english.Compile(
		anyID+"|cve|cves|advisory ,|)? which? has|have|was|were|is|are since? been? rejected|withdrawn",
		"there is|was no actual|real security? vulnerability",
	)
	// notEverywhere is an exception to noFixInSentence, where the sentence has a fix: "Fix CVE-…, which does not affect Windows".
	notEverywhere = english.Compile("does|do|did not affect|apply|impact ~2 " + partOfProduct)
	// noFixFromHere makes a mention of each id that follows it: "Fix CVE-A, caused by the fix for CVE-B" fixes only A.
	noFixFromHere = english.Compile(
		// The sentence is about an earlier fix.
		notEnough+"|previous|earlier|original ~1 "+remedy,
		"introduced|caused|broken by|in|with|when|while",
		"regression|regressions ~3 "+remedy,
		"with|after|since|by|in|from the "+anyID+" "+remedy,
		"was|were|been previously|formerly|temporarily ~4 due|because",
		// There is no fix, or none is needed.
		"does|do|did|will|can not ~1 fix|address|resolve|mitigate",
		"not|never ~1 vulnerable|affected|impacted",
		"unaffected",
		"is|are|remain|remains still? affected|vulnerable by|to",
		"ignore|ignores|ignored|ignoring|suppress|suppresses|suppressed",
		"false positive|positives",
		// The protection is incomplete.
		"opt in",
		"partial|partially|partly",
		"further mitigat*|harden*",
		"help|helps to? mitigate",
		"workaround|workarounds",
		"work around|arounds",
		// The change is a test.
		"add|adds|added|new ~3 test|tests",
		"test|tests ~1 for|to|that",
		// The id is there for comparison.
		"as in",
		"similar|analogous to",
		"unlike",
	)
	// stillFixing has the exceptions to noFixFromHere.
	stillFixing = english.Compile(
		// It is the fault that is partial, and not the fix.
		"prevent|prevents|prevented partial",
		// This dates the fault, and blames no fix.
		"introduced in # ,|)",
		// The list is the product's own, and the id is not what goes on it.
		"ignore list :|,|;|( see",
		// An id that is only in a link's address is taken to follow these, but came before them.
		"not|never ~1 vulnerable|affected|impacted $",
		"unaffected $",
	)
)

// A denial that comes after the ids; see [reading.applyDenials].
var (
	notAffected = english.Compile(
		"is|are|was|were? not|never ~1 affected|vulnerable|impacted"+unconditionally,
		"is|are|was|were|remain|remains? unaffected"+unconditionally,
		"do|does|did? not|never use|uses|call|calls the? vulnerable|affected",
		"the vulnerable|affected ~2 is|are|was|were not|never used|called|reachable ,? $|;|)|so|"+reason,
	)
	doesNotAffect = english.Compile(
		"^ it|this|they|these|the|"+anyID+" ~1 does|do|did not affect|impact",
		"^ it|this|they|these|the|"+anyID+" ~1 has|have|had no impact|effect on",
	)
	// statesExtent says what is affected, so that a denial beside it is only about the rest.
	statesExtent = english.Compile("only", "affects|affecting")
	givingReason = english.Compile(reason)
	conceding    = english.Compile("though|although|but|however")
	updating     = english.Compile("^ " + updateVerb)
	somePart     = english.Compile(partOfProduct, "performance|behavio*|api|apis|compatibility|functionality|output")
	ourselves    = english.Compile(
		"^ we|us|our $",
		"^ our "+wholeProduct+"|code|codebase|usage|use $",
		"^ this "+wholeProduct+" $",
	)
	// aWhole may be the product, where nothing says that it is fixed.
	aWhole = english.Compile("^ " + wholeProduct + "|server|broker|daemon|service $")
	// aroundName may stand beside the product's name: "note that the broker itself".
	aroundName = []string{"note", "that", "the", "itself", "users", "of"}
)

// What a whole text says.
var (
	// fixOpening starts a note that is about a fix, whichever of its sentences has the id.
	fixOpening = english.Compile("^ security|sec|fix|fixes|fixed|" + updateVerb)
	// compatibility starts a note about versions of other software. The fixes that it lists are that software's.
	compatibility = english.Compile(
		"^ add*|include*|validate*|verif*|confirm*|declare*? support|compatibility for|with ~4 #",
	)
	// ownFix is an exception to compatibility: the change itself is the fix.
	ownFix = english.Compile("^ "+fixVerb, "this|to ~1 "+fixVerb)
	// fixingAgain says that the earlier fixes for the id were not enough.
	fixingAgain = english.Compile(
		notEnough+" ~1 "+remedy,
		remedy+" ~5 was "+notEnough,
		"again ~2 security|"+fixVerb,
		fixVerb+" ~3 again",
		fixVerb+" ~3 more completely|fully",
		"second|another attempt",
	)
)

// Fixes that name a class of vulnerability. See [fixesFlaw].
var (
	// flawName means nothing but a vulnerability. Each pattern here and in looseFlawName needs one of [flawHints].
	flawName = english.Compile(
		"redos|ddos|xss|ssrf|xxe|rce|clickjacking",
		"denial of service",
		"cross site scripting",
		"request forgery|smuggling",
		"response splitting",
		"remote|arbitrary code|command execution",
		"sql|command|shell|crlf|ldap|xpath|formula injection|injections",
		"path|directory traversal|traversals",
		"zip slip",
		"open redirect|redirects",
		"prototype pollution",
		"privilege escalation",
		"auth|authentication|authorization bypass",
		"information disclosure",
		"session fixation",
		"cache poisoning",
		"dns rebinding",
		"sandbox escape",
		"timing attack|attacks",
	)
	// looseFlawName may also be a feature or a system. It counts only if it is prevented, or called an attack.
	looseFlawName = english.Compile(
		"dos|csrf|xsrf",
		"code|html|script|header|log|template|argument|sequence injection",
		"decompression|zip|xml bomb|bombs",
	)
	// preventing and mending end just before the name.
	preventing = english.Compile(
		// After a subject, as in "cookies prevent CSRF", the plain verb only states a fact.
		"^|:|,|;|)|]|to|and|help|helps|also|now|will|better prevent|mitigate ~3 $",
		"prevents|prevented|preventing|mitigates|mitigated|mitigating|mitigation for|against? ~3 $",
		"protect*|guard*|harden*|defend* ~4 against|from ~2 $",
	)
	mending = english.Compile(
		plainFix+"|fixing|avoid|avoids|avoided|avoiding|stop|stops|block|blocks for? ~3 $",
		plainFix+" ~9 lead|leads|leading|led|allow|allows|allowed|allowing to? ~2 $",
	)
	// otherObject, just before the name, shows that the verb is about something else: "Fix a typo in XSS".
	otherObject = english.Compile("in|on|of|with|about|when|under|during|after ~2 $")
	// noFlawFix, anywhere before the name, shows advice, a denial, or a defence that users must turn on.
	noFlawFix = english.Compile(
		"doc|docs|document|documents|documented|documentation|example|examples|how|test|tests",
		"not|never|longer ~1 prevent*|protect*|guard*|mitigate*|stop*|block*|avoid*",
		"option|setting|flag|middleware|rule|helper ~2 to|that|which ~5 $",
	)
	// asAttack and endsName start just after the name. Other words make it part of another: "XSS filter".
	asAttack = english.Compile("^ ~2 attack|attacks|vulnerabilit*|exploit*|flaw|flaws|vector|vectors|bypass")
	endsName = english.Compile(
		"^ issue|issues|bug|bugs|risk|in|on|for|from|via|by|with|when|while|through|using|due|and|or|that|which|if|where|caused|reported",
	)
)

// Security fixes that have no id.
var (
	securityFix = english.Compile(
		"security fix|fixes|patch|patches",
		plainFix+" ~4 vulnerability|vulnerabilities",
		plainFix+" ~4 security issue*|bug*|flaw*|hole*|problem*",
		"^ this is|was a security issue|bug|flaw|hole",
		// In "security advisory blocking", the words name a feature.
		plainFix+" ~4 security advisor* $|(|,|:|;|in|on|of|for|from|with|by|about|against|"+
			"regarding|affecting|related|reported|that|which|and",
	)
	// otherSecurityFix is about future or past fixes, and so overrules securityFix.
	otherSecurityFix = english.Compile(
		"receive|receives|get|gets|provide|provides ~3 security",
		"only|continued|future security",
		"security fixes|patches only",
		"^ the ~4 security fix",
		"after|since|by|from the ~4 security fix",
		"was|were ~5 the ~4 security fix",
	)
	securityRelease = english.Compile("^ this is a|an ~1 security release|update")
	aboutRelease    = english.Compile("^ this ~1 release|version")

	// securityTitle heads a list of security fixes.
	securityTitle = english.Compile(
		"^ security $",
		"^ security ( ~1 change|changes",
		"^ security bug*|hardening",
		"security fix*|advisor*|update*|release*|note|notes|notice*|issue*|patch*|information|content*",
		"vulnerabilit*",
	)
	// nothingToReport is the text of a security section that is only there for form's sake.
	nothingToReport = english.Compile(
		"^ none|nothing",
		"^ n a",
		"^ there? are|were? no ~3 changes|fixes|issues|vulnerabilities|updates",
	)
)
