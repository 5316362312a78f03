package preview

import (
	"bytes"
	_ "embed" // for the script and the style
	"fmt"
	"html"
	"net/http"
	"slices"

	"github.com/coder/websocket"
)

// The script and the style are files of their own, so that they work in pages
// whose security policy forbids inline ones.
const (
	scriptPath = "/.changesite/reload.js"
	stylePath  = "/.changesite/failure.css"
	socketPath = "/.changesite/builds"
)

var (
	//go:embed reload.js
	reloadScript []byte
	//go:embed failure.css
	failureStyle []byte
)

// decorate returns a copy of page with the reload script, and with the error of
// the last build if it failed.
func (s *state) decorate(page []byte) []byte {
	addition := fmt.Appendf(nil, `<script type="module" src="%s?build=%s"></script>`, scriptPath, s.id)
	if s.failure != "" {
		addition = fmt.Appendf(addition, `<link rel="stylesheet" href="%s"><pre id="changesite-failure" role="alert">%s</pre>`,
			stylePath, html.EscapeString(s.failure))
	}
	end := bytes.LastIndex(page, []byte("</body>"))
	if end < 0 { // minified pages leave the tag out
		end = len(page)
	}
	return slices.Concat(page[:end], addition, page[end:])
}

// announceBuilds sends the id of the current build, and of each later one. It
// uses a WebSocket because a browser opens only six plain connections to a host,
// which six tabs of server-sent events would use up.
func (h handler) announceBuilds(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has sent the error
	}
	defer socket.CloseNow() //nolint:errcheck // the tab has closed, or the server is stopping
	ctx := socket.CloseRead(r.Context())
	for {
		now := h.current.Load()
		if socket.Write(ctx, websocket.MessageText, []byte(now.id)) != nil {
			return
		}
		select {
		case <-now.replaced:
		case <-ctx.Done():
			return
		}
	}
}
