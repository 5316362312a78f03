package urls

import (
	"strconv"

	"changesite/internal/catalog"
)

// These belong to the whole site. The folders among them are reserved, so no
// product or extra page can have their names.
const (
	// EmbedScript defines the web components.
	EmbedScript = "embed.js"
	// AllProducts is the page of every product's releases.
	AllProducts = string(Releases) + "/all/"
)

// PreviewImage returns the picture for shared links, whose file has an extension such as ".png".
func PreviewImage(extension string) string { return string(Assets) + "/preview" + extension }

// Latest returns the page that leads to the newest release.
func (p *Product) Latest() string { return p.Folder(Releases) + "latest/" }

// LatestIn returns the page that leads to a series' newest release.
func (p *Product) LatestIn(series *catalog.Series) string { return p.Series(series) + "latest/" }

// Badge returns the picture of the newest version.
func (p *Product) Badge() string { return p.root + "badge/latest.svg" }

// EmbedIndex returns the file that says how many shards the embeds' data has.
func (p *Product) EmbedIndex() string { return p.Folder(API) + "embed/index.json" }

// EmbedShard returns one of those shards.
func (p *Product) EmbedShard(number int) string {
	return p.Folder(API) + "embed/" + strconv.Itoa(number) + ".json"
}
