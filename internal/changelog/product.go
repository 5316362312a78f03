package changelog

import (
	"strings"

	"changesite/internal/diag"
)

// UnknownProduct returns the error for a name that none of the products has. at is where the user wrote it.
func UnknownProduct(at diag.Position, name string, products []*Product) diag.Problem {
	names := make([]string, len(products))
	for i, p := range products {
		names[i] = p.Name
	}
	return diag.Errorf(at, "there is no product %q", name).WithHint("The products are %s.", strings.Join(names, ", "))
}
