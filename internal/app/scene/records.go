package scene

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"lifepanel/internal/app/play"
	"lifepanel/internal/app/state"
	"lifepanel/internal/autopilot"
)

// recordsKept bounds each of the two lists.
const recordsKept = 8

// Records keeps the longest Life soups and the rarest finds.
type Records struct{ state.Records }

// recallRecords cuts lists that were read from a file down to size.
func recallRecords(rs state.Records) Records {
	rs.Longest, rs.Rarest = rs.Longest[:min(len(rs.Longest), recordsKept)], rs.Rarest[:min(len(rs.Rarest), recordsKept)]
	return Records{Records: rs}
}

// All returns the longest runs and then the rarest finds.
func (rs *Records) All() []state.Record { return slices.Concat(rs.Longest, rs.Rarest) }

// addLongest reports whether r earned a place. Of runs that merge only the longest has one.
// Lives on boards of different
// sizes do not compare, so the size with the most places gives one up.
func (rs *Records) addLongest(r state.Record) bool {
	merges := func(old state.Record) bool {
		return old.Start == r.Start || r.Ending != 0 && old.Ending == r.Ending
	}
	if slices.ContainsFunc(rs.Longest, func(old state.Record) bool { return merges(old) && old.Life >= r.Life }) {
		return false
	}
	list := append(slices.DeleteFunc(slices.Clone(rs.Longest), merges), r)
	slices.SortStableFunc(list, func(a, b state.Record) int { return cmp.Compare(b.Life, a.Life) })
	if len(list) > recordsKept {
		places, worst, most := map[[2]int]int{}, 0, 0
		for i, entry := range list {
			size := [2]int{entry.Width, entry.Height}
			if places[size]++; places[size] >= most {
				worst, most = i, places[size]
			}
		}
		if list[worst].Start == r.Start {
			return false
		}
		list = slices.Delete(list, worst, worst+1)
	}
	rs.Longest = list
	return true
}

// addRarest keeps the first sighting of each object, and reports whether r earned a place.
func (rs *Records) addRarest(r state.Record) bool {
	same := func(other state.Record) bool { return other.Code == r.Code }
	if slices.ContainsFunc(rs.Rarest, same) {
		return false
	}
	list := append(slices.Clone(rs.Rarest), r)
	slices.SortStableFunc(list, func(a, b state.Record) int { return cmp.Compare(b.Rarity, a.Rarity) })
	rs.Rarest = list[:min(len(list), recordsKept)]
	return slices.ContainsFunc(rs.Rarest, same)
}

// enter puts a soup that has just settled in the records if it belongs there, and reports whether it does.
func (rs *Records) enter(r *play.Run, now time.Time) bool {
	if r.Altered || !autopilot.IsLife(r.Start.Config()) {
		return false
	}
	entry := state.Record{
		Start: state.Encode(r.Start), Width: r.Start.Width(), Height: r.Start.Height(),
		Life: r.Outlook.Fate.Since, Date: now.Truncate(time.Second), Ending: uint64(r.Outlook.Signature),
	}
	added := rs.addLongest(entry)
	if rare := r.Outlook.Rarest; rare != nil {
		entry.Object, entry.Code, entry.Rarity = rare.Name, rare.Code, rare.Rarity
		added = rs.addRarest(entry) || added
	}
	return added
}

// RecordTitle says what a record is for.
func RecordTitle(r state.Record) string {
	return cmp.Or(r.Object, strconv.FormatInt(r.Life, 10)+" generations")
}
