package e2e

import (
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// crawled is what can be reached from a site's home page.
type crawled struct {
	ids   map[string]map[string]bool // by the path of a page
	links int
}

// crawl follows every link within a site, as its server answers them. It fails
// the test on a broken link, a missing anchor, a repeated id or a repeated title.
func crawl(t *testing.T, site servedSite) crawled {
	t.Helper()
	home, _ := url.Parse(site.URL)
	found := crawled{ids: map[string]map[string]bool{}}
	linkedFrom := map[string]string{home.Path: ""}
	anchors := map[[2]string]string{}
	titles := map[string]string{}
	scripted := map[string]string{} // for each anchor that a script makes from the query, one address that has it
	for queue := []string{home.Path}; len(queue) > 0; queue = queue[1:] {
		address := home.ResolveReference(&url.URL{Path: queue[0]})
		body, isPage := fetch(t, address, linkedFrom[address.Path])
		if !isPage {
			continue
		}
		page := scanPage(t, address.Path, body)
		found.ids[address.Path] = page.ids
		if other := titles[page.title]; other != "" {
			t.Errorf("%s and %s are both titled %q", other, address.Path, page.title)
		}
		titles[page.title] = address.Path
		for _, link := range page.links {
			target, err := address.Parse(link)
			if err != nil || target.Host != home.Host {
				continue
			}
			found.links++
			if _, seen := linkedFrom[target.Path]; !seen {
				linkedFrom[target.Path], queue = address.Path, append(queue, target.Path)
			}
			if target.Fragment != "" && target.RawQuery != "" && strings.HasSuffix(target.Path, "/compare/") {
				scripted[target.Fragment] = strings.TrimPrefix(target.String(), site.URL)
			} else if target.Fragment != "" {
				anchors[[2]string{target.Path, target.Fragment}] = address.Path
			}
		}
	}
	for anchor, from := range anchors {
		if !found.ids[anchor[0]][anchor[1]] {
			t.Errorf("%s links to %s#%s, which is not there", from, anchor[0], anchor[1])
		}
	}
	for id, path := range scripted {
		t.Run(path, func(t *testing.T) {
			tab := newTab(t, site)
			tab.visit(path)
			tab.await(`document.getElementById(%q)?.open`, id)
		})
	}
	return found
}

// noRedirects makes a link without its final slash count as broken.
var noRedirects = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

func fetch(t *testing.T, address *url.URL, from string) (body string, isPage bool) {
	t.Helper()
	request, _ := http.NewRequest(http.MethodGet, address.String(), nil)
	request.Header.Set("Accept-Encoding", "identity")
	response, err := noRedirects.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Errorf("%s links to %s: %s, %v", from, address.Path, response.Status, err)
		return "", false
	}
	return string(data), strings.HasPrefix(response.Header.Get("Content-Type"), "text/html")
}

type scannedPage struct {
	title string
	ids   map[string]bool
	links []string
}

func scanPage(t *testing.T, name, body string) scannedPage {
	t.Helper()
	page := scannedPage{ids: map[string]bool{}}
	for tokens := html.NewTokenizer(strings.NewReader(body)); tokens.Next() != html.ErrorToken; {
		tag, more := tokens.TagName()
		if string(tag) == "title" && page.title == "" {
			tokens.Next()
			page.title = string(tokens.Text())
		}
		for more {
			var key, value []byte
			switch key, value, more = tokens.TagAttr(); string(key) {
			case "href", "src", "action":
				page.links = append(page.links, string(value))
			case "id":
				if page.ids[string(value)] {
					t.Errorf("%s repeats the id %q", name, value)
				}
				page.ids[string(value)] = true
			}
		}
	}
	return page
}

func TestSampleHasNoBrokenLink(t *testing.T) {
	t.Parallel()
	if found := crawl(t, sampleSite(t)); found.ids[basePath+"about/"] == nil || found.ids[basePath+"pr/431/"] == nil {
		t.Errorf("reached only %d pages", len(found.ids))
	}
}
