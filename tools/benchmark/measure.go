package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// launcherVariable makes this program run its arguments and print their cost.
const launcherVariable = "CHANGESITE_BENCHMARK_LAUNCHER"

type cost struct {
	Seconds   float64
	Processor float64 // seconds, on all cores
	PeakBytes int64
	Refused   bool   // the command exited with 1
	Message   string // what it printed then
}

// measure runs command from a fresh copy of this program. Linux starts a
// child's peak memory at its parent's, and this process has held a whole export.
func measure(command []string) (cost, error) {
	self, err := os.Executable()
	if err != nil {
		return cost{}, err
	}
	launcher := exec.Command(self, command...)
	launcher.Env = append(launcher.Environ(), launcherVariable+"=1")
	launcher.Stderr = os.Stderr
	report, err := launcher.Output()
	if err != nil {
		return cost{}, err
	}
	var spent cost
	err = json.Unmarshal(report, &spent)
	return spent, err
}

func launch(command []string) error {
	cmd := exec.Command(command[0], command[1:]...)
	start := time.Now()
	output, err := cmd.CombinedOutput()
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		return fmt.Errorf("%w\n%s", err, output)
	}
	spent := cost{Seconds: time.Since(start).Seconds(), Processor: (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()}
	if err != nil {
		spent.Refused, spent.Message = true, string(output)
	}
	if spent.PeakBytes, err = peakBytes(cmd.ProcessState); err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(spent)
}
