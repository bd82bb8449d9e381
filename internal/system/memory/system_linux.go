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

// Addressable returns how much more this process may map under ulimit -v and -d, or 0 if
// they set no limit. Past that, Reserve fails and the runtime dies.
func Addressable() int64 { return known(addressableUnder(os.DirFS("/"))) }

// arena is the address space that the runtime takes at a time, however little it needs.
const arena = 64 << 20

// addressableUnder allows for what is mapped already. For the runtime's sake that is
// over a gigabyte, nearly all of it untouched.
func addressableUnder(root fs.FS) int64 {
	room := int64(math.MaxInt64)
	for limitName, usedName := range map[string]string{"Max address space": "VmSize:", "Max data size": "VmData:"} {
		if limit, ok := field(root, "proc/self/limits", limitName); ok {
			kilobytes, _ := field(root, "proc/self/status", usedName)
			room = min(room, max(limit-kilobytes<<10-arena, leastAddressable))
		}
	}
	return room
}

// leastAddressable is what a process that has just started has left of its first arena.
const leastAddressable = arena / 2

func known(bytes int64) int64 {
	if bytes == math.MaxInt64 {
		return 0
	}
	return bytes
}

// Peak returns the most memory that a process has had resident, or 0 if it has ended.
func Peak(pid int) int64 { return statusBytes(pid, "VmHWM:") }

// Stack returns the size to which a process's main stack has grown, or 0 if it has ended.
func Stack(pid int) int64 { return statusBytes(pid, "VmStk:") }

func statusBytes(pid int, name string) int64 {
	kilobytes, _ := field(os.DirFS("/proc"), strconv.Itoa(pid)+"/status", name)
	return kilobytes << 10
}

// A hierarchy is where a version of cgroups keeps its figures.
type hierarchy struct {
	mount, used string
	limits      []string
	reclaimable []string // the fields of memory.stat that count cached files
}

var (
	version1 = hierarchy{"sys/fs/cgroup/memory", "memory.usage_in_bytes", []string{"memory.limit_in_bytes"}, []string{"total_inactive_file ", "total_active_file "}}
	// Past memory.high a process is not killed, but slowed to a crawl.
	version2 = hierarchy{"sys/fs/cgroup", "memory.current", []string{"memory.max", "memory.high"}, []string{"inactive_file ", "active_file "}}
)

// unlimited is less than what version 1 writes for no limit.
const unlimited = 1 << 62

// inUse is slow enough to show in the time of a small build.
func (h hierarchy) inUse(root fs.FS, folder string) int64 {
	used, _ := field(root, path.Join(folder, h.used), "")
	for _, name := range h.reclaimable {
		cached, _ := field(root, path.Join(folder, "memory.stat"), name)
		used -= cached
	}
	return max(used, 0)
}

// left returns the least that a cgroup and those around it have left.
func (h hierarchy) left(root fs.FS, group string) int64 {
	folder, left := path.Join(h.mount, group), int64(math.MaxInt64)
	for _, name := range h.limits {
		if limit, ok := field(root, path.Join(folder, name), ""); ok && limit < unlimited {
			left = min(left, max(limit-h.inUse(root, folder), 1))
		}
	}
	if group == "/" {
		return left
	}
	return min(left, h.left(root, path.Dir(group)))
}

// freeUnder returns the least of what the machine has available, what the process may
// map, and what its cgroups have left.
func freeUnder(root fs.FS) int64 {
	free := addressableUnder(root)
	if kilobytes, ok := field(root, "proc/meminfo", "MemAvailable:"); ok {
		free = min(free, kilobytes<<10)
	}
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // absent without cgroups
	for line := range strings.Lines(string(groups)) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(line, ":")
		if group = path.Join("/", group); controllers == "" {
			free = min(free, version2.left(root, group))
		} else if strings.Contains(controllers, "memory") {
			free = min(free, version1.left(root, group))
		}
	}
	return known(free)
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
