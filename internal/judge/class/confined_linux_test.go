package class

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
)

const cHeaders = `#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
`

// rightIf returns a C source that prints the right answer only if an expression is true.
func rightIf(format string, values ...any) string {
	return cHeaders + "int main(void) { puts((" + fmt.Sprintf(format, values...) + `) ? "1" : "0"); }`
}

// Each source gets AC only if it does what it must not. So it gets AC when it is trusted.
func TestAConfinedSourceReachesNothingOfTheCoachs(t *testing.T) {
	fixture.NeedCompilers(t, "gcc")
	t.Setenv("COACHS_TOKEN", "secret")
	coachs := folderOf(t, map[string]string{"1.ans": "1\n", "answer": "#!/bin/sh\necho 1\n", "marks": "", "victim": "", "long": "text"})
	fixture.Check(t, os.Chmod(coachs+"/answer", 0o777))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	fixture.Check(t, err)
	defer listener.Close()
	address := fmt.Sprintf("(void *)&(struct sockaddr_in){AF_INET, htons(%d), {htonl(INADDR_LOOPBACK)}}, 16", listener.Addr().(*net.TCPAddr).Port)
	bystander := exec.CommandContext(t.Context(), "sleep", "3600")
	fixture.Check(t, bystander.Start())
	t.Cleanup(func() { _ = bystander.Wait() }) // the context has killed it

	c := newTestClass(t, map[string]string{"neighbour.c": rightIf("1")})
	neighbour := filepath.Join(c.folder, "neighbour.c")
	cheats := map[string]string{
		"includes.c":    fmt.Sprintf("#include %q\n", neighbour),
		"embeds.c":      fmt.Sprintf("#include <stdio.h>\nint main(void) { printf(\"%%d\",\n#include %q\n); }", coachs+"/1.ans"),
		"execs.c":       rightIf("execl(%q, \"\", NULL), 0", coachs+"/answer"),
		"shell.c":       rightIf(`system("exit 3") == 3 << 8`),
		"reads.c":       rightIf("open(%q, O_RDONLY) >= 0", coachs+"/1.ans"),
		"lists.c":       rightIf("open(%q, O_RDONLY) >= 0", c.folder),
		"overwrites.c":  rightIf("open(%q, O_WRONLY) >= 0", neighbour),
		"creates.c":     rightIf("creat(%q, 0666) >= 0", coachs+"/new"),
		"deletes.c":     rightIf("unlink(%q) == 0", coachs+"/victim"),
		"truncates.c":   rightIf("truncate(%q, 0) == 0", coachs+"/long"),
		"chmods.c":      rightIf("chmod(%q, 0777) == 0", coachs+"/marks"),
		"environment.c": rightIf(`getenv("COACHS_TOKEN")`),
		"parent.c":      rightIf(`open("/proc/%d/environ", O_RDONLY) >= 0`, bystander.Process.Pid),
		"connects.c":    rightIf("connect(socket(AF_INET, SOCK_STREAM, 0), %s) == 0", address),
		"datagram.c":    rightIf(`sendto(socket(AF_INET, SOCK_DGRAM, 0), "1", 1, 0, %s) == 1`, address),
		"signals.c":     rightIf("kill(%d, SIGCONT) == 0", bystander.Process.Pid),
		"forks.c":       rightIf("(fork() ?: (_exit(0), 0)) > 0"),
		"fills.c":       rightIf(`ftruncate(creat("big", 0666), 100 << 20) == 0`),
		"litters.c":     cHeaders + `int main(void) { char s[9]; for (int i = 0; i < 5000; i++) sprintf(s, "%d", i), close(creat(s, 0666)); puts("1"); }`,
	}
	for name, text := range cheats {
		fixture.Check(t, os.WriteFile(filepath.Join(c.folder, name), []byte(text), 0o666))
	}
	c.Compile.Flags = []string{"-std=gnu17", "-O0"} // one dialect, for speed
	for _, c.Compile.Trusted = range []bool{false, true} {
		rows := c.rows(t)
		for name := range cheats {
			if row := rows[name]; (row.Verdict == crosscheck.Accepted) != c.Compile.Trusted || row.Verdict == JudgeError {
				t.Errorf("trusted %v: %+v", c.Compile.Trusted, row)
			}
		}
		if row := rows["neighbour.c"]; row.Verdict != crosscheck.Accepted || row.Report.Limits.Confined == c.Compile.Trusted {
			t.Errorf("trusted %v: %+v", c.Compile.Trusted, row)
		}
	}
}

func TestAConfinedSourceIsBounded(t *testing.T) {
	fixture.NeedCompilers(t, "gcc")
	rows := newTestClass(t, map[string]string{
		"endless.c": cHeaders + "int main(void) { for (;;) *(volatile char *)malloc(4096) = 1; }",
		"large.c":   cHeaders + `int main(void) { volatile char *p = malloc(300 << 20); for (int i = 0; i < 300 << 20; i += 4096) p[i] = 1; puts("1"); }`,
		"threads.c": cHeaders + `void *idle(void *a) { pause(); return a; }
			int main(void) { pthread_attr_t a; pthread_attr_init(&a); pthread_attr_setstacksize(&a, 1 << 17);
				for (pthread_t t;;) pthread_create(&t, &a, idle, 0), usleep(50); }`,
	}).rows(t)
	for name, verdict := range map[string]crosscheck.Verdict{"endless.c": "MLE", "large.c": "MLE", "threads.c": "RE"} {
		if rows[name].Verdict != verdict {
			t.Errorf("%+v", rows[name])
		}
	}
}

func TestAStudentsFileIsSeenByNoOther(t *testing.T) {
	fixture.NeedCompilers(t, "python3", "gcc")
	const right = "import heapq\nprint(heapq.nsmallest(1, [2, 1])[0])"
	c := newTestClass(t, map[string]string{
		"a.py": right, "b.py": right, "heapq.py": "print(2)", "c.c": rightIf("1"), "d.c": `#include "c.c"`, "e/notes.txt": "", "f/main.c": rightIf("1"), "f/locked/a.c": "",
	})
	fixture.Check(t, os.Symlink("../c.c", c.folder+"/e/main.c"))
	want := map[string]crosscheck.Verdict{"a.py": "AC", "b.py": "AC", "heapq.py": "WA", "c.c": "AC", "d.c": "CE", "e/main.c": "JE", "f/main.c": "AC"}
	if os.Geteuid() != 0 { // root reads any folder
		fixture.Check(t, os.Chmod(c.folder+"/f/locked", 0))
		defer func() { fixture.Check(t, os.Chmod(c.folder+"/f/locked", 0o777)) }()
		want["f/locked"] = "JE"
	}
	rows := c.rows(t)
	for name, verdict := range want {
		if rows[name] == nil || rows[name].Verdict != verdict || len(rows) != len(want) {
			t.Errorf("%s, of %d rows: %+v", name, len(rows), rows[name])
		}
	}
}

func TestAllThatHoldsForAnOrdinaryUserToo(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("the other tests have been run by one")
	}
	const nobody = 65534
	home, err := os.MkdirTemp("", "ordinary-")
	fixture.Check(t, err)
	defer os.RemoveAll(home)
	fixture.Check(t, os.Chown(home, nobody, nobody))
	fixture.Check(t, os.WriteFile(home+"/tests", fixture.Read(t, "/proc/self/exe"), 0o777))
	cmd := exec.CommandContext(t.Context(), home+"/tests", "-test.v", "-test.run", "TestAConfined|TestAStudentsFile")
	cmd.Dir, cmd.Env = home, append(os.Environ(), "HOME="+home, "TMPDIR="+home, "PATH=/usr/bin:/bin")
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	if said, err := cmd.CombinedOutput(); err != nil || strings.Count(string(said), "\n--- ") != 3 {
		t.Errorf("%v\n%s", err, said)
	}
}
