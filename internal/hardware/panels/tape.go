package panels

import (
	"bytes"
	"fmt"

	"periph.io/x/conn/v3/spi"
	"periph.io/x/conn/v3/spi/spitest"
)

// tape writes down SPI transfers, a line of hex for each, in the order sent.
type tape struct{ text bytes.Buffer }

// Write takes one whole transfer.
func (t *tape) Write(transfer []byte) (int, error) {
	fmt.Fprintf(&t.text, "%x\n", transfer)
	return len(transfer), nil
}

func (t *tape) ports(devices []SPIDevice) []spi.Port {
	ports := make([]spi.Port, len(devices))
	for i := range ports {
		ports[i] = spitest.NewRecordRaw(t)
	}
	return ports
}
