package query

func (db *DB) Cached() int64 { return db.cache.bytes }
