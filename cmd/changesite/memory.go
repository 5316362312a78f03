package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// buildAllowance is how far memory may grow between garbage collections. A build
	// keeps most of what it allocates early, so collecting sooner is wasted.
	buildAllowance = 214 << 20
	// serveAllowance has room for the last site too, which is served while the next is made.
	serveAllowance = 2 * buildAllowance
)

// collectSeldom collects garbage only when an allowance is used up. Once the
// program outgrows that, the runtime's own settings are in force again.
func collectSeldom(allowance int64) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetMemoryLimit(allowance)
	if percent := debug.SetGCPercent(-1); percent >= 0 { // else an earlier call is watching
		restoreWhenOutgrown(percent)
	}
}

// restoreWhenOutgrown runs again after each collection, which frees the object that it leaves.
func restoreWhenOutgrown(percent int) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/gomemlimit:bytes"}}
	metrics.Read(samples)
	if live, allowance := samples[0].Value.Uint64(), samples[1].Value.Uint64(); live < allowance/3*2 {
		runtime.AddCleanup(new([64]byte), restoreWhenOutgrown, percent)
		return
	}
	debug.SetGCPercent(percent)
	debug.SetMemoryLimit(math.MaxInt64)
}
