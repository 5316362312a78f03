package english

import "strings"

// These lists help to tell whether a note is about a name in it. All are in lower case, and nouns are in the singular.
var (
	// Aspects are what a name has, or what is done with it. Removing "the `x` check" leaves x, while
	// removing "the `x` widget" does not. Nouns of action, such as "validation", are told by their endings.
	Aspects = strings.Fields(`use call caller check guard assert cast lookup import require include export reference mention link
		test spec doc docstring comment note example demo benchmark page section entry badge job step workflow script task
		dependency dependancy dep devdep gem crate pin bound constraint install build image patch fork copy duplicate clone
		warning error failure message notice log output print trace hint prompt text typo bug leak race crash panic issue todo
		default value fallback workaround hack shim polyfill monkeypatch override wrapper stub mock leftover cruft stuff
		code logic behavior behaviour case branch path loop block line part detail data state status cache lock delay timeout retry
		limit cap prefix suffix name format syntax signature overload form style variant mode flavor case body result return
		input access scope impl derive trait-bound lifetime generic overhead need reliance file folder directory
		autocorrect auto-correct offense only too first here there yet anymore etc one more ones usage`)

	// ActionEndings are the endings of nouns of action and of qualities, and of words that are no nouns.
	ActionEndings = strings.Fields("ing tion sion ment ness ity ance ence age ed ly able ible ive ous ful")

	// ThingNouns have one of those endings, but name a thing.
	ThingNouns = strings.Fields("action element environment exception expression instrument operation sequence statement string instance")

	// Members belong to a class or a function, whose name may stand before their own: "the Shade size parameter".
	Members = strings.Fields("field type parameter param argument arg attribute property method option")

	// Settings are what users write in their own files, and no part of a program's insides.
	Settings = strings.Fields(`option setting key config configuration field property label annotation flag gate metric
		command subcommand endpoint directive plugin api environment env environmental`)

	// Needless describes what a cleanup removes.
	Needless = strings.Fields("unused dead unnecessary redundant useless unneeded duplicate duplicated stray leftover")

	// OnPaper describes a declaration that the running program never had, so that its name lives on without it.
	OnPaper = strings.Fields("typing-only type-checking-only annotation-only stub-only doc-only docs-only documentation-only")

	// Branches are the usual names of a repository's branches.
	Branches = strings.Fields("master main trunk develop development dev devel next stable gh-pages")

	// Chores are the labels, and the words of headings, for work that users do not see.
	Chores = strings.Fields(`refactor refactors refactoring refactorings chore chores internal internals src build tools tooling
		perf lint meta contributor-facing trivial/internal maintenance housekeeping`)

	// Brands are spelled like names in code.
	Brands = strings.Fields(`github gitlab bitbucket circleci appveyor travisci codeql javascript typescript coffeescript
		webassembly powershell graphql openapi opentelemetry opentracing opencensus openssl libressl boringssl openssh
		macos ipados watchos tvos freebsd openbsd netbsd dragonflybsd centos coreos opensuse smartos powerpc mingw
		openstack openshift cloudstack digitalocean vsphere vmware virtualbox mysql mariadb postgresql sqlite sqlalchemy mongodb
		dynamodb influxdb rabbitmq cpython pypy ironpython jruby truffleruby graalvm numpy scipy pyqt pyside cmake
		nodejs jquery youtube stackoverflow readthedocs`)

	// FileEndings end the name of a file or of a host. A header's are not here, as users write those.
	FileEndings = strings.Fields(`c cc cpp go rs py rb js mjs cjs ts tsx jsx java sh md rst txt json yml yaml toml cfg ini xml
		html css svg png lock exe com org net io dev`)
)
