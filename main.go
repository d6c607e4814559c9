// Hotwash is a command trainer whose AI explains itself.
package main

import (
	"os"

	"hotwash/internal/app/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr)) }
