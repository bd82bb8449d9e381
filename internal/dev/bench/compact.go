package main

import "os"

// compact measures the compact coding against the default one.
func (b *bench) compact() {
	const flag, six = " --compact", "--size 6 --pieces 6"
	times := b.medians(1, b.building(b.ours, six), b.building(b.ours, six+flag))
	b.compare("build "+six+flag, times[0], times[1])
	b.report("  its file", "%.2f× smaller", b.bytes(b.built(six))/b.bytes(b.built(six+flag)))
	for _, q := range []struct {
		tables, cases string
		rounds        int
	}{{"", "--count 200", 301}, {"", uniform(6, 4, 200), 301}, {six, uniform(6, 6, 1_000_000), 3}} {
		plain, compact := b.built(q.tables), b.built(q.tables+flag)
		cases := b.cases(plain, q.cases)
		times := b.medians(q.rounds, b.ours.on(plain, "query").reading(cases), b.ours.on(compact, "query").reading(cases), b.other.on(compact, "query").reading(cases))
		b.compare("query compact tables: gen "+q.cases, times[0], times[1])
		b.versus(times[2], times[1])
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
