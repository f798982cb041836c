package panels

import (
	"math"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"
)

// pacedBus takes as long over a transfer as a bus would that runs at a share of the clock asked for.
type pacedBus struct {
	spi.PortCloser
	spi.Conn
	share, hertz float64
	// late is how many more of the long transfers are held up, as by another program.
	late   int
	pulses bool
}

func (b *pacedBus) String() string { return "paced" }
func (b *pacedBus) Close() error   { return nil }

func (b *pacedBus) Connect(clock physic.Frequency, _ spi.Mode, _ int) (spi.Conn, error) {
	b.hertz = b.share * float64(clock/physic.Hertz)
	return b, nil
}

func (b *pacedBus) Tx(w, _ []byte) error {
	time.Sleep(200*time.Microsecond + time.Duration(8e9*float64(len(w))/b.hertz))
	if len(w) == longTransfer && b.late > 0 {
		b.late--
		time.Sleep(20 * time.Millisecond)
	}
	b.pulses = b.pulses || slices.Max(w) != 0
	return nil
}

func TestWS2812ClockIsMeasuredBeforeAnyPulse(t *testing.T) {
	for name, c := range map[string]struct {
		pacedBus
		steady  bool
		want    float64
		refusal string
	}{
		"right":          {pacedBus: pacedBus{share: 0.992}, want: 2.976e6},
		"a busy machine": {pacedBus: pacedBus{share: 1, late: 10}, want: 3e6},
		"an emulator":    {pacedBus: pacedBus{share: 500}},
		"a Pi 5":         {pacedBus: pacedBus{share: 0.6}, steady: true, want: 1.8e6},
		"an idling Pi 3": {pacedBus: pacedBus{share: 0.625}, refusal: "measured at 1.8"},
	} {
		synctest.Test(t, func(t *testing.T) {
			device, err := mustPlan[spiPlan](t, Config{Type: WS2812, Width: 8, Height: 8}).openWith(func(SPIDevice) (spi.PortCloser, error) {
				return &timedPort{PortCloser: &c.pacedBus, buffer: 4096, mayMove: !c.steady}, nil
			})
			switch {
			case c.refusal != "":
				if err == nil || !strings.Contains(err.Error(), c.refusal) || c.pulses {
					t.Errorf("%s: got %v; pulses were sent: %t", name, err, c.pulses)
				}
			case err != nil:
				t.Errorf("%s: %v", name, err)
			default:
				if proof := Keep(device).Proof(); math.Abs(proof.SPIClock-c.want) > 100 || proof.PlannedSPIClock != 3e6 {
					t.Errorf("%s: %+v, want %v Hz", name, proof, c.want)
				}
			}
		})
	}
}
