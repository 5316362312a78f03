package main

import (
	"context"
	"fmt"
	"net"
	"net/url"
	"os"

	"github.com/spf13/cobra"

	"changesite/internal/build"
	"changesite/internal/deploy/preview"
	"changesite/internal/diag"
)

func serveCommand() *cobra.Command {
	var options build.Options
	var address string
	cmd := &cobra.Command{
		Use:   "serve [SOURCE...]",
		Short: "Preview the site, and reload it on every edit",
		Example: `  changesite serve
  changesite serve CHANGELOG/ --addr 127.0.0.1:3000`,
		RunE: work(func(cmd *cobra.Command, sources []string) error {
			listener, err := net.Listen("tcp", address)
			if err != nil {
				return diag.Errorf(diag.Position{}, "cannot serve: %v", err).
					WithHint("Choose another address with --addr, such as 127.0.0.1:8081.")
			}
			var previews build.Previews
			rebuild := func(ctx context.Context) (preview.Site, error) {
				b, report := startBuild(options, sources)
				site, err := previews.Next(ctx, b)
				if report.problems(b, false); err == nil {
					report.summary(b)
				}
				home := url.URL{Scheme: "http", Host: listener.Addr().String(), Path: site.BasePath}
				fmt.Fprintf(os.Stderr, "Serving %s (Ctrl+C stops)\n", &home)
				return site, err
			}
			return preview.Serve(cmd.Context(), listener, rebuild, func(err error) { fmt.Fprintln(os.Stderr, err) })
		}),
	}
	addSourceFlags(cmd, &options)
	addBaseURLFlag(cmd, &options.BaseURL)
	cmd.Flags().StringVar(&address, "addr", "127.0.0.1:8080", "listen on `HOST:PORT`")
	return cmd
}
