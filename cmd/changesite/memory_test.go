package main

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

func TestAllowanceEndsWhenOutgrown(t *testing.T) {
	const allowance = buildAllowance
	t.Setenv("GOGC", "")
	t.Setenv("GOMEMLIMIT", "")
	limitAfterCollections := func(rounds int) int64 {
		for i := 0; i < rounds && debug.SetMemoryLimit(-1) == allowance; i++ {
			runtime.GC()
			time.Sleep(10 * time.Millisecond) // cleanups run on a goroutine of their own
		}
		return debug.SetMemoryLimit(-1)
	}
	runtime.GC()
	collectSeldom(allowance / 2)
	collectSeldom(allowance)
	if limit := limitAfterCollections(3); limit != allowance {
		t.Fatalf("a small heap has the limit %d, want %d", limit, allowance)
	}
	kept := make([]byte, allowance*2/3)
	if limit := limitAfterCollections(1000); limit != math.MaxInt64 {
		t.Errorf("a large heap still has the limit %d", limit)
	}
	runtime.KeepAlive(kept)
}
