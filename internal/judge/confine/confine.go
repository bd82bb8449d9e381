// Package confine starts a program that nobody vouches for, with no root and no set-up.
//
// On Linux, Landlock limits the files that it can open, and a seccomp filter the system calls
// that it can make. Neither can be taken off again, so exitgrid starts a copy of itself, which
// confines itself and then becomes the program. No other system can confine.
package confine

// Rules say what a confined program may touch. It never has a network.
type Rules struct {
	Readable []string // files and folders; those that are missing are passed over
	Writable []string // folders
	FileSize int64    // the most bytes in a file that it writes

	// Compiler lets it start processes, make folders and mark files as executable. That is for
	// tools of the user's own, which read a source but run none of it.
	Compiler bool
}
