package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
)

// EachBlob calls visit with the index and the contents of each of the blobs, in order.
func (r Repository) EachBlob(ctx context.Context, ids []string, visit func(i int, data []byte)) error {
	return r.stream(ctx, ids, func(output *bufio.Reader) error {
		for i, id := range ids {
			header, err := output.ReadString('\n') // "ID blob SIZE", or "ID missing"
			if err != nil {
				return err
			}
			var size int
			if _, err := fmt.Sscanf(header, id+" blob %d", &size); err != nil {
				return fmt.Errorf("the repository lacks the file %s", id)
			}
			data := make([]byte, size+len("\n"))
			if _, err := io.ReadFull(output, data); err != nil {
				return err
			}
			visit(i, data[:size])
		}
		return nil
	}, "cat-file", "--batch")
}

// Records gives git the lines of input, and calls visit with each part of its output that a NUL ends.
func (r Repository) Records(ctx context.Context, input []string, visit func(string), args ...string) error {
	return r.stream(ctx, input, func(output *bufio.Reader) error {
		for {
			record, err := output.ReadString(0)
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			visit(record[:len(record)-1])
		}
	}, args...)
}

// stream gives git the lines of input, and lets read take its output as it comes.
// With no input, git is not run.
func (r Repository) stream(ctx context.Context, input []string, read func(*bufio.Reader) error, args ...string) error {
	if len(input) == 0 {
		return nil
	}
	var complaint strings.Builder
	cmd := r.Command(ctx, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(strings.Join(input, "\n")+"\n"), &complaint
	cmd.Env = append(cmd.Env, "GIT_FLUSH=0") // otherwise git makes a system call for each commit
	pipe, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	err = read(bufio.NewReaderSize(pipe, 1<<16))
	_, _ = io.Copy(io.Discard, pipe) // git cannot end while its output is unread
	if err = errors.Join(err, cmd.Wait()); err != nil && complaint.Len() > 0 {
		return errors.New(r.complaint(complaint.String()))
	}
	return err
}
