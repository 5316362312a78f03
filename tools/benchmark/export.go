package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
)

// export is the part of the output of "changesite export" that Hugo needs.
type export struct {
	Releases []release
	Changes  []change
}

type release struct {
	Version, URL string
}

type change struct {
	Text                 string
	Kinds, SIGs, Authors []string
	Notes                []note
}

type note struct {
	Release, Text, URL string
	PRs                []int
}

func readExport(changesite string, sources []string) (export, error) {
	cmd := exec.Command(changesite, append([]string{"export", "--"}, sources...)...)
	cmd.Stderr = os.Stderr
	data, err := cmd.Output()
	if err != nil {
		return export{}, fmt.Errorf("changesite export: %w", err)
	}
	var exported export
	err = json.Unmarshal(data, &exported)
	return exported, err
}
