package prefetch

// Lines fetches a cache line for each bit of a set, counted from an address.
//
//go:noescape
func Lines(from *byte, lines uint64)
