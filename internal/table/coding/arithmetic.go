package coding

// An arithmetic coder writes or reads yes-or-no decisions, each in about as many bits as it
// was unlikely. It keeps an interval of 32-bit numbers. A decision takes its share of the
// interval, and a leading byte that both ends have in common is settled and shifted out.
//
// One method serves both ways, so that a model is written once and cannot disagree with itself.
type arithmetic struct {
	low, high uint32
	reading   bool
	bytes     []byte
	// While reading, value holds the four bytes before at. Past the end they are 0.
	value uint32
	at    int
}

func newWriting() arithmetic { return arithmetic{high: 1<<32 - 1} }

func newReading(coded []byte) arithmetic {
	a := arithmetic{high: 1<<32 - 1, reading: true, bytes: coded}
	for range 4 {
		a.readByte()
	}
	return a
}

// decide writes a decision and returns it, or ignores it and returns the one read. The
// chance of yes is in 65,536ths.
func (a *arithmetic) decide(yes bool, chance uint16) bool {
	middle := a.low + uint32(uint64(a.high-a.low)*uint64(chance)>>16)
	if a.reading {
		yes = a.value <= middle
	}
	if yes {
		a.high = middle
	} else {
		a.low = middle + 1
	}
	if (a.low^a.high)>>24 == 0 {
		a.shift()
	}
	return yes
}

// shift writes or reads the leading bytes that are settled.
func (a *arithmetic) shift() {
	for (a.low^a.high)>>24 == 0 {
		if a.reading {
			a.readByte()
		} else {
			a.bytes = append(a.bytes, byte(a.low>>24))
		}
		a.low, a.high = a.low<<8, a.high<<8|0xff
	}
}

func (a *arithmetic) readByte() {
	a.value <<= 8
	if a.at < len(a.bytes) {
		a.value |= uint32(a.bytes[a.at])
	}
	a.at++
}

// last is the byte that ends the decisions: with zeros after it, it lies in the interval.
func (a *arithmetic) last() byte { return byte(a.low>>24) + 1 }

// finish returns all that was written.
func (a *arithmetic) finish() []byte { return append(a.bytes, a.last()) }

// isOverrun reports whether more has been read than was ever written.
func (a *arithmetic) isOverrun() bool { return a.at > len(a.bytes)+3 }

// isFinished reports whether the bytes being read end just as finish would end them here.
func (a *arithmetic) isFinished() bool {
	return a.at == len(a.bytes)+3 && a.value == uint32(a.last())<<24
}

// mostOdds is the greatest log-odds that is told apart, either way.
const mostOdds = 176

// chances turns log-odds, plus mostOdds, into a chance. A step multiplies the odds by 17/16.
var chances = func() (all [2*mostOdds + 1]uint16) {
	const even = 1 << 16
	for step, odds := 0, uint64(even); step <= mostOdds; step, odds = step+1, odds*17/16 {
		against := uint16(even << 16 / (odds + even))
		all[mostOdds-step], all[mostOdds+step] = against, -against
	}
	return all
}()

func chanceOf(logOdds int) uint16 { return chances[min(max(logOdds, -mostOdds), mostOdds)+mostOdds] }
