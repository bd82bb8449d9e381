package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/table/processor"
	"github.com/exitgrid/exitgrid/store"
)

// version is set by the Makefile. With go install, the module's own stands in.
var version string

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		return cmp.Or(version, info.Main.Version, "devel")
	}
	return cmp.Or(version, "devel")
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the build and the database format's version",
		Example: "  exitgrid version",
		Args:    noArguments,
		RunE: func(*cobra.Command, []string) error {
			return show(fmt.Sprintf("exitgrid %s\nformat %d\n%s %s/%s, kernel %s\ncompact format %d\n",
				buildVersion(), store.FormatVersion, runtime.Version(), runtime.GOOS, runtime.GOARCH, processor.Kernel(), store.CompactFormatVersion))
		},
	}
}
