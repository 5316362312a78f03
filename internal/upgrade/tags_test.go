package upgrade

import (
	"fmt"
	"testing"

	"changesite/internal/config"
	"changesite/internal/testkit/fixture"
	"changesite/internal/testkit/inferred"
)

func TestTagsWithoutNotesAreReadInAnySpelling(t *testing.T) {
	product := fixture.Product(t, "# 2.0.0\n- Hum\n# 1.0.0\n- Glow")
	product.UnlistedTags = []string{"lantern@1.4.0", "lantern-1_3_0", "v.1.2.0", "v1.1.0"}
	const want = "[[1.4.0 1.3.0 v1.2.0 v1.1.0] []]"
	if got := fmt.Sprint(TagsBefore(inferred.Catalog(product, &config.Config{}))); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
