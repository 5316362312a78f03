package english

// Role is what a word can do in a release note. Roles are bits, as a word may have several.
type Role uint64

// The roles in a sentence, each with an example.
const (
	Article     Role = 1 << iota // the
	Adjective                    // unused: describes a term without changing which one is meant
	Noun                         // flag: says what sort of thing a term is
	KindNoun                     // resources: may follow an API's kind
	Collective                   // code: a noun only before a list, as in "obsolete code: a, b"
	Pronoun                      // it
	Adverb                       // now
	Auxiliary                    // has been
	Past                         // was
	Future                       // will
	Doubt                        // may, not
	NoLonger                     // no longer
	Working                      // served: after NoLonger, it means a removal
	Verb                         // remove: its object comes after it
	Participle                   // removed: its subject comes before it
	Everyday                     // deleted: also said of data at run time
	Moving                       // promoted: a stage follows
	Stage                        // beta
	Switching                    // enabled: an effect only with ByDefault
	ByDefault                    // by default
	Undoing                      // back
	Offering                     // in favor of
	Succeeding                   // replaces: the new name comes before it, and the old one after
	Using                        // use: offers a replacement only if what follows fits
	Instead                      // instead
	Preposition                  // from
	Joining                      // and
	Relative                     // which
	Condition                    // if: what follows is not stated as a fact
	Reason                       // because
	Speaker                      // we
	Place                        // command line: a term that is removed from it is gone
	Someday                      // future
	Aside                        // docs: labels a note that changes nothing for users
	Pause                        // a dash
	Arrow                        // ->

	Fixing       // fixes
	FixingIfVerb // address: also a noun or an adjective
	Mitigating   // closes: means Fixing if its object is a vulnerability
	Remedy       // patch, as a noun
	Regression   // regression
	Reverting    // revert
	Relanding    // reapply: takes a revert back
	RollingBack  // undo: like Reverting, but also said of what a program does
	Negation     // not
	Direction    // to: swapping the words around it reverses the meaning
	Filler       // the, fix: does not help to tell two notes apart

	// FirstFreeRole and the bits above it are for a caller's own roles.
	FirstFreeRole
)
