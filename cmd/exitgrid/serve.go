package main

import (
	"fmt"
	"net"
	"strings"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/web"
)

func (a *app) serveCommand() *cobra.Command {
	address, options := "127.0.0.1:3034", web.Options{Log: rawStderr}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the explorer and the HTTP API",
		Long: `Serve a board to explore in the browser, and the HTTP API under /api/v1/. It picks
up a rebuilt database without a restart. A database that you name is only read;
in the default one, it builds the contest's tables if they are missing or damaged.
A board that no table holds is answered by search, with tables in a temporary folder.
It has no passwords or TLS, so it listens on loopback unless --addr says otherwise.`,
		Example: `  exitgrid serve
  curl 'http://127.0.0.1:3034/api/v1/position?p=x2o/ooo/oo1'
  curl --data-binary @cases.in http://127.0.0.1:3034/api/v1/query`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := interruptible(cmd)
			server := web.NewServer(a.tables, options)
			defer server.Close()
			if _, err := a.tables.Open(ctx); err != nil {
				return err
			}
			if !strings.Contains(address, ":") {
				return fmt.Errorf("--addr %q needs a host and a port, as in 127.0.0.1:3034", address)
			}
			listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
			if err != nil {
				return fmt.Errorf("%w; choose another with --addr", err)
			}
			stderr.Note(fmt.Sprintf("serving on http://%v/ until Ctrl-C", listener.Addr()))
			return server.Serve(ctx, listener)
		},
	}
	a.addDB(cmd)
	addValue(cmd, "addr", "the `HOST:PORT` to listen on; port 0 picks a free one", parsed(&address, "string", address, anyText))
	addValue(cmd, "allow-origin", "let the pages of a site, such as https://example.org, use the API; * is any site (may be repeated)",
		&value{kind: "ORIGIN", parse: func(text string) error {
			origin, err := web.ParseOrigin(text)
			options.Origins = append(options.Origins, origin)
			return err
		}})
	addMaxMemory(cmd, &options.MaxMemory, "the most memory to use; less is slower (default a quarter of what is free, and 1 GiB for searches)")
	return cmd
}
