package hub75test

import "syscall"

// machine interprets PIO programs: JMP, OUT, MOV between X and Y, and SET, with
// autopull and one compulsory side-set pin. Anything else is a fault.
type machine struct {
	program            [32]uint32
	enabled            bool
	levels, directions uint32

	cycle              picoseconds
	wrapFrom, wrapTo   uint32
	outBase, outCount  uint32
	setBase, setCount  uint32
	sideBase           uint32
	pc, x, y, osr, has uint32 // has is the number of bits left in osr
}

func (m *machine) configure(pc, clock, exec, shift, pins uint32) error {
	const autopullRightwards = 1<<17 | 1<<19
	if shift&^(1<<30|1<<18) != autopullRightwards || pins>>29 != 1 || exec>>29 != 0 || clock < 1<<16 {
		return syscall.EINVAL
	}
	m.cycle = 5 * nanosecond * picoseconds(clock>>8) / 256
	m.wrapFrom, m.wrapTo = exec>>12&31, exec>>7&31
	m.outBase, m.setBase, m.sideBase = pins&31, pins>>5&31, pins>>10&31
	m.outCount, m.setCount = pins>>20&63, pins>>26&7
	m.pc, m.has = pc, 0
	return nil
}

func (m *machine) put(base, count, value uint32) {
	mask := uint32(1<<count-1) << base
	m.levels = m.levels&^mask | value<<base&mask
}

// step runs one instruction, and is false if that stalls.
func (m *machine) step(p *PIO, until picoseconds) bool {
	b, instruction := p.board, m.program[m.pc]
	operation, first, second := instruction>>13, instruction>>5&7, instruction&31
	side, cycles := instruction>>12&1, picoseconds(1+instruction>>8&15)
	next := m.pc + 1
	if m.pc == m.wrapFrom {
		next = m.wrapTo
	}
	const jmp, out, mov, set = 0, 3, 5, 7
	if operation == out && m.has == 0 {
		// Side-set acts even in a stall.
		m.put(m.sideBase, 1, side)
		b.drive()
		word, ok := p.pull()
		if !ok {
			return false
		}
		m.osr, m.has = word, 32
	}
	registers := [8]*uint32{1: &m.x, 2: &m.y}
	switch count := (second-1)&31 + 1; {
	case operation == jmp && first == 2 && second == m.pc && m.x > 0:
		// A counting loop is run in one go, as far as there is time.
		turns := min(picoseconds(m.x), (until-b.now)/(cycles*m.cycle)+1)
		m.x, cycles, next = m.x-uint32(turns), cycles*turns, m.pc
	case operation == jmp && first <= 4:
		if [...]bool{true, m.x == 0, m.x != 0, m.y == 0, m.y != 0}[first] {
			next = second
		}
		if first == 2 || first == 4 {
			*registers[first/2]--
		}
	case operation == out && first <= 2 && count <= m.has:
		value := m.osr & uint32(1<<count-1)
		if m.osr, m.has = m.osr>>count, m.has-count; first == 0 {
			m.put(m.outBase, m.outCount, value)
		} else {
			*registers[first] = value
		}
	case operation == mov && registers[first] != nil && second < 8 && registers[second] != nil:
		*registers[first] = *registers[second]
	case operation == set && first == 0:
		m.put(m.setBase, m.setCount, second)
	default:
		b.panel.fault("PIO instruction %#04x is not modelled", instruction)
		m.enabled = false
	}
	m.put(m.sideBase, 1, side)
	if m.pc = next; m.levels != b.panel.levels {
		b.drive()
	}
	b.moveTo(b.now + cycles*m.cycle)
	return true
}
