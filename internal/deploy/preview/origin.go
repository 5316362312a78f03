package preview

import (
	"net/http"
	"net/netip"
	"net/url"
)

// allowLocalOrigin lets docs that are served on this machine show the site's
// embeds. Any other page in the user's browser must not read unpublished notes.
func allowLocalOrigin(w http.ResponseWriter, r *http.Request) {
	origin, err := url.Parse(r.Header.Get("Origin"))
	if err != nil {
		return
	}
	if address, _ := netip.ParseAddr(origin.Hostname()); address.IsLoopback() || origin.Hostname() == "localhost" {
		w.Header().Set("Access-Control-Allow-Origin", origin.String())
	}
}
