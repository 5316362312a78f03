// Package search turns documents into the static JSON index that the modules in assets/js/search query
// in the browser. The format is private to the two, and [format] changes when it does.
//
// # Files
//
// A site has one index. manifest.json is its only fixed name. Every other file is shards/HASH.json, named
// by five characters of a hash of its content. [manifest] says what each list of shards holds.
//
// # Terms
//
// Text is split into compounds (spec.nodeName), words (nodeName) and parts (node). All three are folded,
// stemmed by Snowball's English rules and indexed. Parts take one position each; a word or compound stands at
// all its parts' positions. A PR is the term "116332#", an author "handle@", a short flag "f-" and a product
// "name/". Go and JavaScript are both tested on testdata/split.json, and against each other on generated
// text and on the words of real changelogs.
//
// # Numbers
//
// Numbers are in base 32, low digit first. A number's last digit is one of 0 to O, and its other digits are
// ^ to }. A list of documents gives the number skipped before each. A posting is that number, then
// 16 × (occurrences − 1) + c for a document of about 4 × √2^c words, then the differences between its positions.
//
// # Stable shards
//
// A term shard is cut where the bound is shortest, so an edit seldom moves a cut. Rewording a note changes the
// manifest, one text shard and the shards of its words. Adding a change renumbers the newer ones, so a patch to
// an old series rewrites much more than a new latest release does.
//
// # Ranking
//
// assets/js/search/rank.js scores by BM25, with extra weight for whole identifiers and for words in the
// query's order. Completions, corrections, the parts of an identifier and prose weigh less, and the owner's
// pages and announcements more. The sum is multiplied by the square root of the number of words found.
package search
