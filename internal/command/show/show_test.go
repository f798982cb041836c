package show

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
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
		got, note, err := Read(bytes.NewReader(encode(t, img)), want.Rect.Size())
		if err != nil || note != "" || !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("%T: wrong picture, note %q, error %v", img, note, err)
		}
	}
}

func TestOtherSizes(t *testing.T) {
	for _, test := range []struct {
		size, dot, led image.Point
		note           string
	}{
		{image.Pt(3, 2), image.Pt(0, 0), image.Pt(2, 1), "centred"},
		{image.Pt(8, 1), image.Pt(7, 0), image.Pt(7, 1), "centred"},
		{image.Pt(40, 20), image.Pt(37, 2), image.Pt(7, 0), "middle of 5x5"},
	} {
		img := image.NewGray(image.Rectangle{Max: test.size})
		img.SetGray(test.dot.X, test.dot.Y, color.Gray{255})
		got, note, err := Read(bytes.NewReader(encode(t, img)), image.Pt(8, 4))
		if err != nil || !strings.Contains(note, test.note) || got.RGBAAt(test.led.X, test.led.Y).R != 255 || bytes.Count(got.Pix, []byte{0}) != 3*31 {
			t.Errorf("%v: wrong picture, note %q, error %v", test.size, note, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	good := encode(t, testcard.Draw(8, 4, false))
	// claiming returns a file that has only a header, so decoding it would give another error.
	claiming := func(width, height uint32) []byte {
		file := bytes.Clone(good[:33])
		binary.BigEndian.PutUint32(file[16:], width)
		binary.BigEndian.PutUint32(file[20:], height)
		binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
		return file
	}
	for want, file := range map[string][]byte{
		"is 9x4 and the panel 8x4; resize": claiming(9, 4),
		"is 16x4 and":                      claiming(16, 4),
		"is 16000x8000 and":                claiming(16000, 8000),
		"cannot be read":                   good[:len(good)-20],
		"not a PNG":                        []byte("\xFF\xD8\xFF\xE0 a JPEG file"),
		"not a PNG file":                   nil,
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
