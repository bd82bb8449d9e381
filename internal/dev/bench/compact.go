package main

import "os"

// compact measures the compact coding against the default one.
func (b *bench) compact() {
	const flag, six = " --compact", "--size 6 --pieces 6"
	for _, flags := range []string{"--size 2-8 --pieces 5", six} {
		times := b.medians(3, b.building(b.ours, flags), b.building(b.ours, flags+flag))
		b.compare("build "+flags+flag, times[0], times[1])
		plain, compact := b.built(flags), b.built(flags+flag)
		b.report("  its file", "%.2f× smaller, %.0f bytes against %.0f", b.bytes(plain)/b.bytes(compact), b.bytes(compact), b.bytes(plain))
		times = b.medians(1, b.ours.on(plain, "verify"), b.ours.on(compact, "verify"))
		b.compare("  verify", times[0], times[1])
	}
	for _, q := range []struct {
		tables, cases string
		rounds        int
	}{{"", "--count 200", 301}, {"", uniform(6, 4, 200), 301}, {six, uniform(6, 6, 1_000_000), 3}} {
		plain, compact := b.built(q.tables), b.built(q.tables+flag)
		cases := b.cases(plain, q.cases)
		times := b.medians(q.rounds, b.ours.on(plain, "query").reading(cases), b.ours.on(compact, "query").reading(cases))
		b.compare("query compact tables: gen "+q.cases, times[0], times[1])
	}
}

func (b *bench) bytes(path string) float64 {
	var info os.FileInfo
	if b.err == nil {
		info, b.err = os.Stat(path)
	}
	if b.err != nil {
		return 0
	}
	return float64(info.Size())
}
