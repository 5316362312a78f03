//go:build unix

package main

import (
	"errors"
	"os"
	"runtime"
	"syscall"
)

// peakBytes returns the largest resident size of an ended process.
func peakBytes(process *os.ProcessState) (int64, error) {
	usage, ok := process.SysUsage().(*syscall.Rusage)
	if !ok {
		return 0, errors.New("the system does not report peak memory")
	}
	unit := int64(1024)
	if runtime.GOOS == "darwin" {
		unit = 1
	}
	return int64(usage.Maxrss) * unit, nil //nolint:unconvert // Maxrss is narrower on 32-bit systems
}
