package preview

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestOnlyLocalPagesMayReadThePreview(t *testing.T) {
	for origin, allowed := range map[string]bool{
		"http://localhost:8000": true, "http://127.0.0.1:1313": true, "http://[::1]:3000": true,
		"https://example.org": false, "http://localhost.example.org": false, "null": false,
	} {
		response := httptest.NewRecorder()
		allowLocalOrigin(response, &http.Request{Header: http.Header{"Origin": {origin}}})
		if got := response.Header().Get("Access-Control-Allow-Origin"); (got == origin) != allowed {
			t.Errorf("%s got %q", origin, got)
		}
	}
}
