//go:build !unix

package main

import (
	"errors"
	"os"
)

func peakBytes(*os.ProcessState) (int64, error) {
	return 0, errors.New("measuring peak memory takes Linux, macOS or another Unix")
}
