package app

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/render/screen"
)

// recordsKept bounds each of the two lists.
const recordsKept = 8

// record is a Life soup worth seeing again. It holds the cells and not a seed,
// so that it outlasts any change to the random generator.
type record struct {
	Start  []byte    `json:"start"` // engine.Board.MarshalBinary
	Width  int       `json:"width"`
	Height int       `json:"height"`
	Life   int64     `json:"life"`
	Date   time.Time `json:"date"`
	// Of a rare find only.
	Object string `json:"object,omitempty"`
	Code   string `json:"code,omitempty"`
	Rarity int    `json:"rarity,omitempty"`
}

// records are the two lists, each best first. A list is replaced and never
// changed in place, because the state file's writer may still hold it.
type records struct {
	Longest []record `json:"longest,omitempty"`
	Rarest  []record `json:"rarest,omitempty"`
}

func (rs records) all() []record { return slices.Concat(rs.Longest, rs.Rarest) }

// bounded cuts lists that were read from a file down to size.
func (rs records) bounded() records {
	return records{rs.Longest[:min(len(rs.Longest), recordsKept)], rs.Rarest[:min(len(rs.Rarest), recordsKept)]}
}

// addLongest reports whether r earned a place. Lives on boards of different
// sizes do not compare, so the size with the most places gives one up.
func (rs *records) addLongest(r record) bool {
	if slices.ContainsFunc(rs.Longest, func(old record) bool { return slices.Equal(old.Start, r.Start) }) {
		return false
	}
	list := append(slices.Clone(rs.Longest), r)
	slices.SortStableFunc(list, func(a, b record) int { return cmp.Compare(b.Life, a.Life) })
	if len(list) > recordsKept {
		places, worst, most := map[[2]int]int{}, 0, 0
		for i, entry := range list {
			size := [2]int{entry.Width, entry.Height}
			if places[size]++; places[size] >= most {
				worst, most = i, places[size]
			}
		}
		if slices.Equal(list[worst].Start, r.Start) {
			return false
		}
		list = slices.Delete(list, worst, worst+1)
	}
	rs.Longest = list
	return true
}

// addRarest keeps the first sighting of each object, and reports whether r earned a place.
func (rs *records) addRarest(r record) bool {
	same := func(other record) bool { return other.Code == r.Code }
	if slices.ContainsFunc(rs.Rarest, same) {
		return false
	}
	list := append(slices.Clone(rs.Rarest), r)
	slices.SortStableFunc(list, func(a, b record) int { return cmp.Compare(b.Rarity, a.Rarity) })
	rs.Rarest = list[:min(len(list), recordsKept)]
	return slices.ContainsFunc(rs.Rarest, same)
}

// enter puts a run that has just settled in the records, if it belongs there.
func (a *App) enter(r *run) {
	if r.origin != fromSoup || r.altered || a.parked != nil || !autopilot.IsLife(r.start.Config()) {
		return
	}
	entry := record{
		Start: encodeBoard(r.start), Width: r.start.Width(), Height: r.start.Height(),
		Life: r.outlook.Fate.Since, Date: a.now.Truncate(time.Second),
	}
	added := a.records.addLongest(entry)
	if rare := r.outlook.Rarest; rare != nil {
		entry.Object, entry.Code, entry.Rarity = rare.Name, rare.Code, rare.Rarity
		added = a.records.addRarest(entry) || added
	}
	if added && a.unsent.recordsSince.IsZero() {
		a.unsent.recordsSince = a.now
	}
}

func (r record) title() string {
	if r.Object != "" {
		return r.Object
	}
	return strconv.FormatInt(r.Life, 10) + " generations"
}

// Records lists the longest runs and then the rarest finds, in the order that Replay counts them.
func (a *App) Records() []control.Record {
	var list []control.Record
	for _, r := range a.records.all() {
		kind := "longest"
		if r.Object != "" {
			kind = "rarest"
		}
		list = append(list, control.Record{Kind: kind, Title: r.title(), Life: r.Life, Width: r.Width, Height: r.Height, Date: r.Date})
	}
	return list
}

// Replay plays a record once, counting from 1.
func (a *App) Replay(number int) error {
	all := a.records.all()
	if number < 1 || number > len(all) {
		return fmt.Errorf("there is no record %d among the %d that 'lifepanel ctl records' lists", number, len(all))
	}
	return a.replay(all[number-1])
}

func (a *App) replay(r record) error {
	start := new(engine.Board)
	if err := start.UnmarshalBinary(r.Start); err != nil {
		return fmt.Errorf("the record is damaged: %w", err)
	}
	if !a.fitsPanel(start.Width(), start.Height()) {
		return fmt.Errorf("the record needs a %dx%d panel, and this one is %dx%d",
			start.Width(), start.Height(), a.set.Panel.Width, a.set.Panel.Height)
	}
	a.endPreview()
	a.begin(newRun(fromRecords, "record", start))
	a.remember()
	a.tell(screen.Toast{Text: screen.Text{Label: "Replay", Value: r.title()}})
	return nil
}
