package ledmodel

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"periph.io/x/conn/v3"
	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"
)

// Bus is an SPI bus with a model on it. Only one goroutine may use it at a time.
type Bus struct {
	// Panel gets every transfer, and its complaints come back as errors. It may be nil.
	Panel Panel
	// Limit is the longest transfer allowed, in bytes; 0 for any.
	Limit int
	// Fault, if set, is asked about each transfer. One that it returns an error for is lost.
	Fault func(Transfer) error
	// Open counts the ports that have not been closed.
	Open int

	log []Transfer
}

// Port returns a port for one chip select.
func (b *Bus) Port(chipSelect int) spi.PortCloser {
	b.Open++
	return &port{bus: b, chipSelect: chipSelect}
}

// Take returns the transfers that have got through since it was last called.
func (b *Bus) Take() []Transfer {
	log := b.log
	b.log = nil
	return log
}

type port struct {
	bus        *Bus
	chipSelect int
	hz         int
	closed     bool
}

func (p *port) String() string                    { return fmt.Sprint("model SPI, chip select ", p.chipSelect) }
func (p *port) Duplex() conn.Duplex               { return conn.Half }
func (p *port) MaxTxSize() int                    { return p.bus.Limit }
func (p *port) LimitSpeed(physic.Frequency) error { return errors.ErrUnsupported }
func (p *port) TxPackets([]spi.Packet) error      { return errors.ErrUnsupported }

func (p *port) Connect(clock physic.Frequency, mode spi.Mode, bits int) (spi.Conn, error) {
	if p.hz != 0 || clock < physic.Hertz || mode != spi.Mode0 || bits != 8 {
		return nil, fmt.Errorf("%v: asked for %v, %v, %d bits; it connects once, in mode 0 with 8 bits", p, clock, mode, bits)
	}
	p.hz = int(clock / physic.Hertz)
	return p, nil
}

func (p *port) Close() error {
	if p.closed {
		return fs.ErrClosed
	}
	p.closed = true
	p.bus.Open--
	return nil
}

func (p *port) Tx(data, _ []byte) error {
	if p.closed {
		return fs.ErrClosed
	}
	if len(data) == 0 || p.bus.Limit > 0 && len(data) > p.bus.Limit {
		return fmt.Errorf("%v: cannot send %d bytes", p, len(data))
	}
	t := Transfer{ChipSelect: p.chipSelect, Hz: p.hz, Data: slices.Clone(data)}
	if p.bus.Fault != nil {
		if err := p.bus.Fault(t); err != nil {
			return err
		}
	}
	p.bus.log = append(p.bus.log, t)
	if p.bus.Panel == nil {
		return nil
	}
	return p.bus.Panel.Receive(t)
}
