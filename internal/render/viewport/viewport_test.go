package viewport

import (
	"image"
	"testing"
)

func TestCellsAndLEDsAgree(t *testing.T) {
	v := New(image.Pt(17, 7), image.Pt(8, 2), 2)
	if want := image.Rect(0, 1, 16, 5); v.Shown() != want {
		t.Errorf("the board lies at %v, want %v", v.Shown(), want)
	}
	for i := range 17 * 7 {
		led := image.Pt(i%17, i/17)
		cell, ok := v.Cell(led)
		if ok != led.In(v.Shown()) || ok && !led.In(v.LEDs(image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))})) {
			t.Errorf("LED %v shows cell %v (%v)", led, cell, ok)
		}
	}
}
