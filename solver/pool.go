package solver

import "fmt"

// All that grows in a search is made of pages, which are used again and again. So a
// search leaves no garbage, and what it counts is what the process holds.
type page [pageWords]uint64

const (
	pageBits  = 11
	pageWords = 1 << pageBits
	// pageBytes includes a page's share of the lists of pages, with their outgrown copies.
	pageBytes = 8*pageWords + 256
)

// A pool hands out pages, up to a limit.
type pool struct {
	all, free []*page
	limit     int64
}

// reset takes back every page.
func (p *pool) reset(limit int64) {
	if p.limit = limit; int64(len(p.all))*pageBytes > limit {
		p.all, p.free = nil, nil
	}
	p.free = append(p.free[:0], p.all...)
}

// take returns a page that may hold anything.
func (p *pool) take() (*page, error) {
	if last := len(p.free) - 1; last >= 0 {
		taken := p.free[last]
		p.free = p.free[:last]
		return taken, nil
	}
	if int64(len(p.all)+1)*pageBytes > p.limit {
		return nil, fmt.Errorf("%w (%d bytes)", ErrMemory, p.limit)
	}
	p.all = append(p.all, new(page))
	return p.all[len(p.all)-1], nil
}

func (p *pool) give(pages ...*page) { p.free = append(p.free, pages...) }

// A stack holds keys.
type stack struct {
	pages []*page
	n     int
}

// forget empties a stack whose pages have been taken back.
func (s *stack) forget() { s.pages, s.n = s.pages[:0], 0 }

// release empties a stack, and gives its pages back.
func (s *stack) release(to *pool) {
	to.give(s.pages...)
	s.forget()
}

func (s *stack) push(from *pool, k key) error {
	if s.n == len(s.pages)*pageWords {
		next, err := from.take()
		if err != nil {
			return err
		}
		s.pages = append(s.pages, next)
	}
	s.pages[s.n>>pageBits][s.n&(pageWords-1)] = uint64(k)
	s.n++
	return nil
}

func (s *stack) at(i int) key { return key(s.pages[i>>pageBits][i&(pageWords-1)]) }

func (s *stack) pop(to *pool) key {
	s.n--
	top := s.at(s.n)
	if last := len(s.pages) - 1; s.n == last*pageWords {
		to.give(s.pages[last])
		s.pages = s.pages[:last]
	}
	return top
}
