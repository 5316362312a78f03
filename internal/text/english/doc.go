// Package english is the one place that knows how English is spelled and what its words mean.
//
// For reading notes, it has a [Scanner] for sentences and tokens, the [Vocabulary],
// and [Pattern] to find a phrase in a sentence. The packages under infer build their
// rules on these. For writing pages and reports, it has plurals, counts and excerpts.
package english
