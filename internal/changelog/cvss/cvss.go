// Package cvss scores the vectors of the Common Vulnerability Scoring System.
package cvss

import (
	"strings"

	cvss20 "github.com/pandatix/go-cvss/20"
	cvss30 "github.com/pandatix/go-cvss/30"
	cvss31 "github.com/pandatix/go-cvss/31"
	cvss40 "github.com/pandatix/go-cvss/40"
)

// Rating is what a vector comes to.
type Rating struct {
	Version int // of CVSS: 2, 3 or 4
	Score   float64
}

// Rate returns the base score of a vector. In version 4 the score takes in all the vector's metrics.
func Rate(vector string) (Rating, error) {
	switch prefix, _, _ := strings.Cut(vector, "/"); prefix {
	case "CVSS:4.0":
		return rate(4, vector, cvss40.ParseVector, (*cvss40.CVSS40).Score)
	case "CVSS:3.1":
		return rate(3, vector, cvss31.ParseVector, (*cvss31.CVSS31).BaseScore)
	case "CVSS:3.0":
		return rate(3, vector, cvss30.ParseVector, (*cvss30.CVSS30).BaseScore)
	}
	return rate(2, vector, cvss20.ParseVector, (*cvss20.CVSS20).BaseScore)
}

func rate[V any](version int, vector string, parse func(string) (V, error), score func(V) float64) (Rating, error) {
	parsed, err := parse(vector)
	if err != nil {
		return Rating{}, err
	}
	return Rating{version, score(parsed)}, nil
}

// Severity returns the word for the score. Version 2 has no "Critical" and no "None".
func (r Rating) Severity() string {
	switch {
	case r.Score >= 9 && r.Version > 2:
		return "Critical"
	case r.Score >= 7:
		return "High"
	case r.Score >= 4:
		return "Medium"
	case r.Score > 0 || r.Version == 2:
		return "Low"
	}
	return "None"
}
