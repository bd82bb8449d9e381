package memory

// Free returns 0: a browser does not say.
func Free() int64 { return 0 }
