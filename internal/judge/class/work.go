package class

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/internal/system/disk"
)

// These bound what one student hands in, beside source.MostBytes. Nothing else is unpacked.
const (
	mostFiles    = 10_000
	mostSources  = 200
	mostZipBytes = 256 << 20 // of all the zips, packed
	deepestZip   = 3         // one within another
	deepestPath  = 32
)

var errTooManyFiles = fmt.Errorf("it has more than %d files", mostFiles)

// A work is a handIn, unpacked in memory.
type work struct {
	handIn
	sources  source.Work
	others   []string // the names of the files that are neither sources nor ours
	ours     int      // inputs, answers and reports, which an earlier run may have saved
	faults   []Entry  // of the parts that cannot be read
	overflow error    // a limit that it passes

	files, bytes, zipBytes int
}

func (h handIn) unpack() *work {
	w := &work{handIn: h, sources: source.Work{}}
	uploads, err := h.list()
	if w.overflow = err; err == nil {
		w.overflow = w.add(uploads, 0)
	}
	return w
}

// add takes in some files, which lie within so many zips. Its error is a limit that they pass.
func (w *work) add(uploads []upload, zips int) error {
	if w.files += len(uploads); w.files > mostFiles {
		return errTooManyFiles
	}
	for _, u := range withoutToolFolders(uploads) {
		var err error
		switch {
		case u.open == nil:
		case strings.Count(u.path, "/") > deepestPath:
			return fmt.Errorf("it has folders more than %d deep", deepestPath)
		case u.isFolder || source.BelongsInWork(u.path):
			err = w.addSource(u)
		case isZip(u.path):
			err = w.addZip(u, zips+1)
		case crosscheck.IsInputName(u.path) || path.Ext(u.path) == ".ans" || savedReport().MatchString(u.path):
			w.ours++
		default:
			w.others = append(w.others, path.Base(u.path))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *work) addSource(u upload) error {
	text, ok := w.read(u, source.MostBytes-w.bytes)
	if w.bytes += len(text); ok {
		w.sources[u.path] = text
	}
	if w.bytes > source.MostBytes || len(w.sources) > mostSources {
		return fmt.Errorf("it has more than %d sources, or more than %s in them", mostSources, report.Bytes(source.MostBytes))
	}
	return nil
}

func (w *work) addZip(u upload, depth int) error {
	if depth > deepestZip {
		return fmt.Errorf("it has zips more than %d deep", deepestZip)
	}
	packed, ok := w.read(u, mostZipBytes-w.zipBytes)
	if w.zipBytes += len(packed); w.zipBytes > mostZipBytes {
		return fmt.Errorf("it has more than %s in zips", report.Bytes(mostZipBytes))
	}
	if !ok {
		return nil
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if archive == nil {
		w.addFault(u, err)
		return nil
	}
	return w.add(uploadsIn(archive, u.path), depth)
}

// read returns a file, or a byte more of it than there is room for. It notes one that is unreadable.
func (w *work) read(u upload, room int) (contents []byte, ok bool) {
	file, err := u.open()
	if err == nil {
		defer file.Close()
		contents, err = io.ReadAll(io.LimitReader(file, int64(room)+1))
	}
	if err != nil {
		w.addFault(u, err)
	}
	return contents, err == nil
}

func (w *work) addFault(u upload, err error) {
	w.faults = append(w.faults, w.entry(u.path, fmt.Errorf("it cannot be read: %w", disk.WithoutPath(err))))
}

// entries returns the programs and the faults, or else the reason why there are none.
func (w *work) entries() (entries []Entry) {
	top := path.Base(w.name)
	if w.overflow != nil {
		return []Entry{w.entry(top, w.overflow)}
	}
	for _, name := range w.sources.Programs() {
		entries = append(entries, w.entry(name, nil))
	}
	switch entries = append(entries, w.faults...); {
	case entries != nil || w.ours > 0 && len(w.others)+len(w.sources) == 0:
		return entries
	case w.others != nil:
		const mostNamed = 3
		named := strings.Join(w.others[:min(len(w.others), mostNamed)], ", ")
		return []Entry{w.entry(top, fmt.Errorf("nothing is in a known language, of %s: %s", report.Count(len(w.others), "file"), named))}
	}
	return []Entry{w.entry(top, errors.New("there is no source in it"))}
}

// entry is for one of the student's paths.
func (w *work) entry(name string, fault error) Entry {
	place, student := path.Split(w.name)
	if !w.isFolder {
		student = strings.TrimSuffix(student, path.Ext(student))
	}
	return Entry{Student: student, Name: place + name, Program: source.Submission{Work: w.sources, Entry: name}, Fault: fault}
}
