package file

import "context"

// The other tests write their files with package update, and so are outside this package.

const (
	PageSize, Sector, LongestRecord  = pageSize, sector, longestRecord
	BucketName, FormatKey, TablesKey = bucketName, formatKey, tablesKey
)

var Seal, FormatPayload, BlockKey, IsOurKey = seal, formatPayload, blockKey, isOurKey

// Finders returns both ways to read a key's value: through the tree, and by salvage.
func (f *File) Finders(ctx context.Context) (map[string]func([]byte, *[]byte) ([]byte, error), error) {
	s, err := scanPages(ctx, f.input, f.Bytes(), []stretch{{0, f.Bytes()}})
	return map[string]func([]byte, *[]byte) ([]byte, error){"the tree": f.tree.find, "the salvage": s.find}, err
}

// ReadBlock hands a block's checked bytes to use, undecoded.
var ReadBlock = (*File).readBlock
