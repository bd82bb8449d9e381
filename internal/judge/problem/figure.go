package problem

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/cmplx"

	"github.com/exitgrid/exitgrid/game"
)

// The figure is a PNG, which both the PDF and the web page of a statement can show.
const (
	framesInRow = 4   // or more, if the figure would be taller than wide
	framePixels = 480 // a board with its margin
	margin      = 24
)

const ink, exitShade, paper = 0, 200, 255

// A step is a move, with the board before it.
type step struct {
	game.Step
	before game.Position
}

// drawFigure draws the board before each step, with an arrow for the step.
func drawFigure(steps []step) ([]byte, error) {
	columns := max(framesInRow, int(math.Ceil(math.Sqrt(float64(len(steps))))))
	rows := (len(steps) + columns - 1) / columns
	page := image.NewGray(image.Rect(0, 0, min(len(steps), columns)*framePixels, rows*framePixels))
	for i := range page.Pix {
		page.Pix[i] = paper
	}
	for i, s := range steps {
		corner := complex(float64(i%columns*framePixels+margin), float64(i/columns*framePixels+margin))
		frame{page, corner, (framePixels - 2*margin) / float64(s.before.Size())}.draw(s)
	}
	var file bytes.Buffer
	err := png.Encode(&file, page)
	return file.Bytes(), err
}

// A frame is one board on the page. Its points are complex numbers, in cells from
// its top left corner: the real part to the right, and the imaginary part down.
type frame struct {
	page   *image.Gray
	corner complex128 // in pixels
	cell   float64    // likewise
}

func centre(c game.Cell) complex128 { return complex(float64(c.Column())-0.5, float64(c.Row())-0.5) }

func (f frame) draw(s step) {
	p := s.before
	exit := centre(p.Exit())
	f.paint(exit, exit, 0.5, exitShade, func(at complex128) float64 {
		return max(math.Abs(real(at-exit)), math.Abs(imag(at-exit)))
	})
	for i := range p.Size() + 1 {
		along, end := float64(i), float64(p.Size())
		f.stroke(0.012, ink, complex(along, 0), complex(along, end))
		f.stroke(0.012, ink, complex(0, along), complex(end, along))
	}
	from, to := centre(s.From), centre(s.To)
	f.stroke(0.03, ink, from, to)
	f.stroke(0.03, ink, to+(from-to)*(0.2+0.15i), to, to+(from-to)*(0.2-0.15i))
	for i := range p.Pieces() {
		at := centre(p.Cell(i))
		f.stroke(0.36, ink, at, at)
		var digit []complex128
		for _, point := range numeral(p.Label(i)) {
			digit = append(digit, at+point*0.19)
		}
		f.stroke(0.032, paper, digit...)
	}
}

// numeral returns one pen stroke that writes a digit from 1 to 8, between -1 and 1
// in height. No table has more pieces.
func numeral(digit int) []complex128 {
	switch digit {
	case 1:
		return []complex128{-0.4 - 0.6i, 0.1 - 1i, 0.1 + 1i}
	case 2:
		return append(arc(-0.45i, 0.55, -165, 35), -0.55+1i, 0.6+1i)
	case 3:
		return append(arc(-0.53i, 0.47, -160, 90), arc(0.47i, 0.53, -90, 160)...)
	case 4:
		return []complex128{0.3 + 1i, 0.3 - 1i, -0.7 + 0.45i, 0.65 + 0.45i}
	case 5:
		return append([]complex128{0.5 - 1i, -0.4 - 1i}, arc(0.38i, 0.62, -140, 145)...)
	case 6:
		return append(arc(0.42i, 0.58, -150, 210), 0.2-1i)
	case 7:
		return []complex128{-0.6 - 1i, 0.6 - 1i, -0.2 + 1i}
	}
	return append(arc(-0.54i, 0.46, 90, 450), arc(0.46i, 0.54, -90, 270)...)
}

// arc returns points on a circle, clockwise between two angles in degrees.
func arc(around complex128, radius, from, to float64) (points []complex128) {
	for angle := from; angle <= to; angle += 5 {
		points = append(points, around+cmplx.Rect(radius, angle*math.Pi/180))
	}
	return points
}

// stroke joins some points with a round pen of the given radius.
func (f frame) stroke(radius float64, shade uint8, points ...complex128) {
	for i, b := range points[1:] {
		a := points[i]
		f.paint(a, b, radius, shade, func(at complex128) float64 {
			if a == b {
				return cmplx.Abs(at - a)
			}
			along := min(max(real((at-a)/(b-a)), 0), 1)
			return cmplx.Abs(at - a - (b-a)*complex(along, 0))
		})
	}
}

// paint shades what is within a radius of a shape that lies between two corners.
// A pixel on the edge gets a part of the shade.
func (f frame) paint(a, b complex128, radius float64, shade uint8, distance func(complex128) float64) {
	scale := complex(f.cell, 0)
	a, b = f.corner+a*scale, f.corner+b*scale
	box := image.Rect(int(real(a)), int(imag(a)), int(real(b)), int(imag(b))).Inset(-int(radius*f.cell) - 2).Intersect(f.page.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			at := (complex(float64(x), float64(y)) - f.corner) / scale
			part := min(max((radius-distance(at))*f.cell+0.5, 0), 1)
			under := float64(f.page.GrayAt(x, y).Y)
			f.page.SetGray(x, y, color.Gray{Y: uint8(math.Round(under + part*(float64(shade)-under)))})
		}
	}
}
