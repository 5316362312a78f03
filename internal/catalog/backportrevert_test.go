package catalog

import (
	"testing"

	"changesite/internal/testkit/fixture"
)

func TestARevertByTitleFindsABackport(t *testing.T) {
	c := catalogOf(fixture.Product(t, `# 1.3.0 - 2024-03-01
- Add a pager (#10)
# 1.2.2 - 2024-04-01
- Revert "Add a pager" (#30)
# 1.2.1 - 2024-03-02
- Add a pager (#10)
# 1.2.0 - 2024-01-01
- First (#1)
`))
	if by := c.PR(10).Changes[0].UndoneBy; len(by) != 1 || by[0].PR != 30 {
		t.Errorf("it is undone by %v", by)
	}
}
