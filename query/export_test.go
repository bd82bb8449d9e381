package query

func (db *DB) LimitCache(bytes int) { db.cache.limit = bytes }
func (db *DB) Cached() int          { return db.cache.bytes }
