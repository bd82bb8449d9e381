package confine

import "golang.org/x/sys/unix"

const architecture = unix.AUDIT_ARCH_AARCH64

// This architecture has none of the old calls.
func oldRules() []rule { return nil }

var oldCompilerCalls []uint32
