package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// allowance is how far memory may grow between garbage collections. A build
	// keeps most of what it allocates early, so collecting sooner is wasted.
	allowance = 214 << 20
	// outgrown is the live heap at which the allowance leaves too little room.
	outgrown = allowance * 2 / 3
)

// collectSeldom collects garbage only when the allowance is used up. Once the
// program outgrows that, the runtime's own settings are in force again.
func collectSeldom() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	debug.SetMemoryLimit(allowance)
	restoreWhenOutgrown(percent)
}

// restoreWhenOutgrown runs again after each collection, which frees the object that it leaves.
func restoreWhenOutgrown(percent int) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	if metrics.Read(live); live[0].Value.Uint64() < outgrown {
		runtime.AddCleanup(new([64]byte), restoreWhenOutgrown, percent)
		return
	}
	debug.SetGCPercent(percent)
	debug.SetMemoryLimit(math.MaxInt64)
}
