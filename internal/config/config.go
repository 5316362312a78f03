// Package config reads changesite.yaml.
package config

import (
	"path/filepath"
	"time"

	"changesite/internal/diag"
)

// Config is a site's settings. Every key is optional, so the zero Config is valid.
type Config struct {
	// File is where the config was read from, or "" if there is none.
	File string `yaml:"-"`

	Title       string `yaml:"title"`
	Description string `yaml:"description"`
	BaseURL     string `yaml:"base_url"`
	Repository  string `yaml:"repository"`
	Forge       string `yaml:"forge"`

	Sources        []Source             `yaml:"sources"`
	DefaultProduct string               `yaml:"default_product"`
	History        string               `yaml:"history"`
	Dates          map[string]time.Time `yaml:"dates"`

	Facts   []Facts        `yaml:"facts"`
	Support map[string]Day `yaml:"support"`
	Package []Package      `yaml:"package"`

	Kinds      map[string]string `yaml:"kinds"`
	SIGLabel   string            `yaml:"sig_label"`
	SIGAliases map[string]string `yaml:"sig_aliases"`
	Merge      []PRSet           `yaml:"merge"`
	Separate   []PRSet           `yaml:"separate"`
	Notes      []Correction      `yaml:"notes"`

	Logo   string   `yaml:"logo"`
	Accent string   `yaml:"accent"`
	Banner string   `yaml:"banner"`
	Nav    []Link   `yaml:"nav"`
	Footer string   `yaml:"footer"`
	Pages  string   `yaml:"pages"`
	Theme  string   `yaml:"theme"`
	Forget []string `yaml:"forget"`

	lines    map[string]int // of the top-level keys
	warnings diag.List
}

// Warnings returns the problems of the file that did not keep it from loading.
func (c *Config) Warnings() diag.List { return c.warnings }

// At returns where a top-level key stands.
func (c *Config) At(key string) diag.Position {
	return diag.Position{File: c.File, Line: c.lines[key]}
}

// The values of Config.History. The empty value means "detect".
const (
	HistoryLinear   = "linear"
	HistoryBranches = "branches"
)

// Source names changelogs to read. A plain string stands for Path.
type Source struct {
	Path    string   `yaml:"path"`
	Git     string   `yaml:"git"`
	Ref     string   `yaml:"ref"`
	Paths   []string `yaml:"paths"`
	Product string   `yaml:"product"`
	Release string   `yaml:"release"`
}

// Facts names published data to read. A plain string stands for Path.
type Facts struct {
	At diag.Position `yaml:"-"`

	Path     string   `yaml:"path"`
	Git      string   `yaml:"git"`
	Ref      string   `yaml:"ref"`
	Paths    []string `yaml:"paths"`
	Packages []string `yaml:"packages"`
	Product  string   `yaml:"product"`
}

// Day is a date, with where it stands.
type Day struct {
	time.Time
	At diag.Position
}

// PRSet is a list of PRs that are, or are not, one change: in Product, or in every product.
type PRSet struct {
	At      diag.Position `yaml:"-"`
	PRs     []int         `yaml:"prs"`
	Product string        `yaml:"product"`
}

// Correction changes or hides the notes that PR or Match selects, in Release
// or in all releases.
type Correction struct {
	At diag.Position `yaml:"-"`

	PR      int    `yaml:"pr"`
	Match   string `yaml:"match"`
	Release string `yaml:"release"`

	Hide           bool     `yaml:"hide"`
	Text           string   `yaml:"text"`
	Kinds          []string `yaml:"kinds"`
	SIGs           []string `yaml:"sigs"`
	ActionRequired *bool    `yaml:"action_required"`
	Effects        []Effect `yaml:"effects"`
	Reverts        []int    `yaml:"reverts"`
}

// Effect says what a note does to a term, in place of what is read from its text.
type Effect struct {
	At diag.Position `yaml:"-"`

	Name        string `yaml:"name"`
	Effect      string `yaml:"effect"`
	Type        string `yaml:"type"`
	Program     string `yaml:"program"`
	Within      string `yaml:"within"`
	Replacement string `yaml:"replacement"`
	Announced   string `yaml:"announced"` // the version that it is announced for
}

// Link is an entry of the site's navigation.
type Link struct {
	Title string `yaml:"title"`
	URL   string `yaml:"url"`
}

// Resolve returns a path from the config, which is relative to the config's
// folder, as a path from the working folder.
func (c *Config) Resolve(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(c.File), filepath.FromSlash(path))
}
