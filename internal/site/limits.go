package site

import (
	"changesite/internal/catalog"
	"changesite/internal/diag"
)

// maxSIGs bounds the size of a site: each SIG's pages show a change with all of its SIGs.
const maxSIGs = 50

func checkSIGs(c *catalog.Catalog) error {
	for _, change := range c.Changes {
		if n := len(change.SIGs); n > maxSIGs {
			return diag.Errorf(change.Main.Position(), "this change has %d SIGs or components, and the limit is %d", n, maxSIGs).
				WithHint("Name fewer in its notes, or give it others with `sigs` under `notes` in the config.")
		}
	}
	return nil
}
