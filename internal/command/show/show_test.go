package show

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/png"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"lifepanel/internal/command/testcard"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/testenv/ledmodel"
)

func encode(t *testing.T, img image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestEveryKindOfPNGReadsAlike(t *testing.T) {
	want := testcard.Draw(16, 8, true)
	for _, img := range []draw.Image{
		image.NewRGBA(want.Rect), image.NewNRGBA64(want.Rect), image.NewGray(want.Rect), image.NewGray16(want.Rect), image.NewPaletted(want.Rect, palette.WebSafe),
	} {
		draw.Draw(img, want.Rect, want, image.Point{}, draw.Src)
		if transparent, ok := img.(*image.NRGBA64); ok {
			transparent.SetNRGBA64(5, 5, color.NRGBA64{R: 0xFFFF})
		}
		got, notes, err := Read(bytes.NewReader(encode(t, img)), want.Rect.Size())
		if err != nil || notes != nil || !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("%T: wrong picture, notes %q, error %v", img, notes, err)
		}
	}
}

func TestOtherSizes(t *testing.T) {
	for _, test := range []struct {
		size, dot, led image.Point
		note           string
		level          uint8 // the dot's share of its LED
	}{
		{image.Pt(3, 2), image.Pt(0, 0), image.Pt(2, 1), "centred", 255},
		{image.Pt(8, 1), image.Pt(7, 0), image.Pt(7, 1), "centred", 255},
		{image.Pt(40, 20), image.Pt(35, 0), image.Pt(7, 0), "scaled down", 10},
		{image.Pt(16, 4), image.Pt(1, 3), image.Pt(0, 2), "scaled down", 64},
	} {
		img := image.NewGray(image.Rectangle{Max: test.size})
		img.SetGray(test.dot.X, test.dot.Y, color.Gray{255})
		got, notes, err := Read(bytes.NewReader(encode(t, img)), image.Pt(8, 4))
		if err != nil || !strings.Contains(strings.Join(notes, ""), test.note) || got.RGBAAt(test.led.X, test.led.Y).R != test.level || bytes.Count(got.Pix, []byte{0}) != 3*31 {
			t.Errorf("%v: wrong picture, notes %q, error %v", test.size, notes, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	good := encode(t, testcard.Draw(8, 4, false))
	for want, file := range map[string][]byte{
		"is 60000x60000": []byte("GIF89a\x60\xea\x60\xea\x00\x00\x00"),
		"cannot be read": good[:len(good)-20],
		"not a picture":  nil,
	} {
		if _, _, err := Read(bytes.NewReader(file), image.Pt(8, 4)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

type device struct{ panels.Driver }

func (d device) Close() error { return d.Halt() }

func TestHoldHealsAndEndsDark(t *testing.T) {
	for _, fault := range []error{nil, syscall.EIO} {
		synctest.Test(t, func(t *testing.T) {
			model := ledmodel.NewMAX7219(ledmodel.FC16())
			start, litAt := time.Now(), time.Duration(0)
			bus := &ledmodel.Bus{Panel: model, Fault: func(transfer ledmodel.Transfer) error {
				if !ledmodel.Dark(model) && ledmodel.Lit(model)[0] == "###....." {
					litAt = time.Since(start)
				}
				if transfer.Data[0] == 0x0B && time.Since(start) == 2*time.Second {
					return fault
				}
				return nil
			}}
			driver, err := panels.Connect(panels.Config{Type: panels.MAX7219, Width: 8}, 0, bus.Port(0))
			if err != nil {
				t.Fatal(err)
			}
			ctx, cancel := context.WithTimeout(t.Context(), 5500*time.Millisecond)
			defer cancel()
			err = Hold(ctx, device{driver}, testcard.Draw(8, 8, true), 40)
			want := map[bool]time.Duration{true: 5500 * time.Millisecond, false: 2 * time.Second}[fault == nil]
			if !errors.Is(err, fault) || litAt != want || !ledmodel.Dark(model) {
				t.Errorf("error %v, lit until %v, dark %v; want %v, %v, true", err, litAt, ledmodel.Dark(model), fault, want)
			}
		})
	}
}
