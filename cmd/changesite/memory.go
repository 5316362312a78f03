package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

// startingHeap is how far memory may grow before the first garbage collection.
// Most of what a build allocates early it keeps, so collecting then is wasted.
const startingHeap = 150 << 20

// postponeCollection leaves the runtime's own settings in force from the first collection on.
func postponeCollection() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	debug.SetMemoryLimit(startingHeap)
	runtime.AddCleanup(new([64]byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, percent)
}
