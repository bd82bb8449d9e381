package memory

import (
	"testing"
	"testing/fstest"
)

func TestFreeIsTheTightestLimit(t *testing.T) {
	for want, files := range map[int64]map[string]string{
		0:       {},
		1 << 20: {"proc/meminfo": "MemTotal: 9000 kB\nMemAvailable:   1024 kB\n", "proc/self/cgroup": "0::/\n", "sys/fs/cgroup/memory.max": "max\n"},
		700: {
			"proc/meminfo": "MemAvailable: 1024 kB\n", "proc/self/cgroup": "0::/job/step\n", "sys/fs/cgroup/job/step/memory.max": "5000\n",
			"sys/fs/cgroup/job/memory.max": "1000\n", "sys/fs/cgroup/job/memory.current": "400\n", "sys/fs/cgroup/job/memory.stat": "anon 300\ninactive_file 100\n",
		},
		550: {
			"proc/self/cgroup": "0::/job\n", "sys/fs/cgroup/job/memory.max": "max\n", "sys/fs/cgroup/job/memory.high": "800\n",
			"sys/fs/cgroup/job/memory.current": "700\n", "sys/fs/cgroup/job/memory.stat": "inactive_file 50\nactive_file 400\n",
		},
		1<<30 - arena: {
			"proc/meminfo": "MemAvailable: 9999999 kB\n", "proc/self/status": "VmSize:\t 2097152 kB\nVmData:\t 1024 kB\n",
			"proc/self/limits": "Max data size             unlimited            unlimited            bytes\nMax address space         3221225472           unlimited            bytes\n",
		},
		600: {
			"proc/self/cgroup":                           "5:cpu:/\n4:memory:/docker/abc\n",
			"sys/fs/cgroup/memory/memory.limit_in_bytes": "1000\n", "sys/fs/cgroup/memory/memory.usage_in_bytes": "400\n",
		},
	} {
		root := fstest.MapFS{}
		for name, text := range files {
			root[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := freeUnder(root); got != want {
			t.Errorf("%v leaves %d, want %d", files, got, want)
		}
	}
}
