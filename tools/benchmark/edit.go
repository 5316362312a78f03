package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"

	"github.com/coder/websocket"
)

// measureEdit compares a cold build with an edit under serve: from saving the
// largest file until a tab has the new page of the edited note's release.
func (b *benchmark) measureEdit() error {
	project := filepath.Join(b.dir, "project")
	if err := os.CopyFS(project, os.DirFS(b.sources[0])); err != nil {
		return fmt.Errorf("-edit takes one folder of Markdown changelogs: %w", err)
	}
	note, err := noteToEdit(project)
	if err != nil {
		return err
	}
	cold, edits := b.changesiteJob("cold build", []string{project}), &job{}
	if err := runInTurn(1, cold); err != nil {
		return err
	}
	page, err := pageWith(cold.output, note.word())
	if err != nil {
		return err
	}
	cold.costs = nil

	startOnly, err := b.withPreview(project, func(*tab) error { return nil })
	if err != nil {
		return err
	}
	whole, err := b.withPreview(project, func(t *tab) error {
		for range b.rounds {
			start := time.Now()
			if err := errors.Join(note.reword(), t.await(page, note.word())); err != nil {
				return err
			}
			edits.costs = append(edits.costs, cost{Seconds: time.Since(start).Seconds()})
			if err := runInTurn(1, cold); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	processor := (whole - startOnly).Seconds() / float64(b.rounds)
	fmt.Printf("An edit under serve takes %.2f s, and a cold build %.2f s: a ratio of %.2f.\n",
		edits.seconds(), cold.seconds(), edits.seconds()/cold.seconds())
	fmt.Printf("In processor time, the mean edit takes %.2f s, and a cold build %.2f s: a ratio of %.2f.\n",
		processor, cold.processor(), processor/cold.processor())
	return nil
}

// editedNote is a place in a file that gets another word with each edit.
type editedNote struct {
	file          string
	before, after []byte
	edits         int
}

var creditedBullet = regexp.MustCompile(`(?m)^[-*] \w+ .*#\d`)

// noteToEdit chooses the first note with a PR in the largest file, and edits it once.
func noteToEdit(dir string) (*editedNote, error) {
	files, err := filepath.Glob(filepath.Join(dir, "*.md"))
	if err != nil {
		return nil, err
	}
	var note *editedNote
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if at := creditedBullet.FindIndex(text); at != nil && (note == nil || len(text) > len(note.before)+len(note.after)) {
			note = &editedNote{file: file, before: text[:at[0]+len("- ")], after: text[at[0]+len("- "):]}
		}
	}
	if note == nil {
		return nil, errors.New("no Markdown file there has a note with a PR")
	}
	return note, note.reword()
}

func (n *editedNote) word() []byte { return []byte(word(n.edits)) }

func (n *editedNote) reword() error {
	n.edits++
	return writeFile(n.file, fmt.Sprintf("%s%s %s", n.before, n.word(), n.after))
}

// pageWith returns the path of a release page of a built site that has a word.
func pageWith(site string, word []byte) (string, error) {
	releases, err := os.ReadDir(filepath.Join(site, "releases"))
	for _, release := range releases {
		if text, _ := os.ReadFile(filepath.Join(site, "releases", release.Name(), "index.html")); bytes.Contains(text, word) {
			return "/releases/" + release.Name() + "/", nil
		}
	}
	return "", errors.Join(err, errors.New("no release page shows the edited note"))
}

// tab acts as a browser's does: it loads its page after each build that the server announces.
type tab struct {
	address string
	builds  func() error // waits for the next
}

func (t *tab) await(page string, word []byte) error {
	for {
		if err := t.builds(); err != nil {
			return err
		}
		response, err := http.Get(t.address + page)
		if err != nil {
			return err
		}
		text, err := io.ReadAll(response.Body)
		if err := errors.Join(err, response.Body.Close()); err != nil || bytes.Contains(text, word) {
			return err
		}
	}
}

var servedAt = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)

// withPreview runs serve for as long as use does, and returns its processor time.
func (b *benchmark) withPreview(project string, use func(*tab) error) (time.Duration, error) {
	ctx, stop := context.WithTimeout(context.Background(), time.Duration(1+b.rounds)*time.Minute)
	defer stop()
	server := exec.CommandContext(ctx, b.changesite, "serve", "--addr", "127.0.0.1:0", "--base-url", "https://example.com/", project)
	messages, err := server.StderrPipe()
	if err != nil {
		return 0, err
	}
	if err := server.Start(); err != nil {
		return 0, err
	}
	address := ""
	for lines := bufio.NewScanner(messages); address == "" && lines.Scan(); {
		address = servedAt.FindString(lines.Text())
	}
	go func() { _, _ = io.Copy(io.Discard, messages) }()
	err = withTab(ctx, address, use)
	stop()
	_ = server.Wait() // it says only that it was killed
	return server.ProcessState.UserTime() + server.ProcessState.SystemTime(), err
}

func withTab(ctx context.Context, address string, use func(*tab) error) error {
	socket, _, err := websocket.Dial(ctx, address+"/.changesite/builds", nil) //nolint:bodyclose // the socket owns the body
	if err != nil {
		return err
	}
	defer socket.CloseNow() //nolint:errcheck // the server is about to end
	t := &tab{address: address, builds: func() error {
		_, _, err := socket.Read(ctx)
		return err
	}}
	if err := t.builds(); err != nil {
		return err
	}
	return use(t)
}
