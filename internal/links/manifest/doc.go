// Package manifest keeps the record of all that a site has ever published, so
// that the next build can keep every link to it working.
//
// # How a note is recognised
//
// Each old note is matched with at most one new note, by the first evidence that applies:
//
//  1. The same text and PR.
//  2. A much alike note of the same PR, if the old text is now another PR's. This is a guess, and is not made in a published release.
//  3. An edited form of a recurring line, in its release. This is a guess.
//  4. The same text: in the new release that its page went into, then on its page, then anywhere on the site. This is a
//     guess only if its page may have been copied instead.
//  5. The same words with other signs or letter case, so "C#" stands for a "C++" whose exact text is gone.
//  6. The same PR, unless another note is a clearly better match. In a published release that still has the PR, this goes
//     before the same text in another release. It is a guess if several notes fit, or if the words are quite different
//     and the note is not in the same published release.
//  7. The same text in a note that was there before, as when a pre-release is removed. This is a guess unless the PR is the same.
//  8. More than half of the words, as a guess. With another PR, or after leaving a published release, a new number
//     makes it another note: "Bump Go to 1.22" is not "Bump Go to 1.21".
//  9. The same place between the same neighbours, as a guess. In an unpublished release, some words must match too.
//  10. It is the only new note of a published release, and the only old note left has no [Sketch]. This is a guess.
//
// A guess is weak if fewer than seven in ten words are the same. It needs nine in ten if the note left a published release,
// or has another PR and did not stay in one. Words are compared by their first five letters, and Chinese, Japanese and
// Thai by character.
//
// # Recurring lines
//
// A line may be both in Unreleased and in a new release. The page's other notes decide which of the two has its link. A
// note that is on both pages counts as neither having left nor stayed.
//
//   - The release, if some notes left and at least as many as stayed, or if the page had at most two and they are on both.
//   - The release by a guess, if fewer left than stayed but some went into the release, or if three or more are all on
//     both and none has a PR.
//   - Unreleased in any other case, as after a backport.
//
// If the line was edited as it was released, only the new line has the old text. The released one still gets the link, by
// a guess, if it has more than half of the words and no new number, and one of these holds:
//
//   - It has the same PR, or only its signs or letter case changed.
//   - Another note has the old text too, so the line is known to recur.
//   - It has seven in ten of the words, and more than one. At least two other notes went with it word for word, and none stayed.
package manifest
