package memory

import (
	"io/fs"
	"math"
	"os"
	"path"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

func preferHugePages(region []byte) {
	_ = unix.Madvise(region, unix.MADV_HUGEPAGE) // only a hint
}

// Free returns the memory that this process could take, or 0 if that is unknown.
func Free() int64 { return freeUnder(os.DirFS("/")) }

// Peak returns the most memory that a process has had resident, or 0 if it has ended.
func Peak(pid int) int64 {
	kilobytes, _ := field(os.DirFS("/proc"), strconv.Itoa(pid)+"/status", "VmHWM:")
	return kilobytes << 10
}

// freeUnder returns the least of what the machine has available and of what each
// cgroup around the process has left.
func freeUnder(root fs.FS) int64 {
	free := int64(math.MaxInt64)
	if kilobytes, ok := field(root, "proc/meminfo", "MemAvailable:"); ok {
		free = kilobytes << 10
	}
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // absent without cgroups
	for line := range strings.Lines(string(groups)) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(line, ":")
		mount, limitFile, usedFile, cacheField := "sys/fs/cgroup", "memory.max", "memory.current", "inactive_file"
		if strings.Contains(controllers, "memory") {
			mount, limitFile, usedFile, cacheField = "sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"
		} else if controllers != "" {
			continue
		}
		for group = path.Join("/", group); ; group = path.Dir(group) {
			if limit, ok := field(root, path.Join(mount, group, limitFile), ""); ok {
				used, _ := field(root, path.Join(mount, group, usedFile), "")
				cache, _ := field(root, path.Join(mount, group, "memory.stat"), cacheField)
				free = min(free, max(limit-max(used-cache, 0), 1))
			}
			if group == "/" {
				break
			}
		}
	}
	if free == math.MaxInt64 {
		return 0
	}
	return free
}

// field returns the number after a name at the start of one of a file's lines.
func field(root fs.FS, file, name string) (int64, bool) {
	text, _ := fs.ReadFile(root, file) // an absent file has no such field
	for line := range strings.Lines(string(text)) {
		if rest, ok := strings.CutPrefix(line, name); ok {
			number, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
			n, err := strconv.ParseInt(number, 10, 64)
			return n, err == nil
		}
	}
	return 0, false
}
