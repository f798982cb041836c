package settings

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"

	"lifepanel/internal/settings/loosetoml"
)

// mostEntries bounds the schedule.
const mostEntries = 64

// ScheduleEntry is one table of [[schedule]].
type ScheduleEntry struct {
	Number int  // its place in the file, from 1
	Days   Days // on which it begins
	Hours
	Playlist   string // "" leaves it as it is
	Brightness *int   // percent; nil leaves it as it is
}

// Covers reports whether the entry is in force.
func (e *ScheduleEntry) Covers(now *Now) bool { return e.covers(e.Days, now) }

// Days has a bit for each [time.Weekday].
type Days uint8

const everyDay Days = 1<<7 - 1

func (d Days) has(weekday time.Weekday) bool { return d>>(weekday%7)&1 != 0 }

func (d Days) String() string {
	var names []string
	for weekday := time.Monday; weekday <= 7; weekday++ {
		if d.has(weekday) {
			names = append(names, strings.ToLower((weekday % 7).String()[:3]))
		}
	}
	return strings.Join(names, ", ")
}

var (
	dayGroups = map[string]string{
		"daily": "mon-sun", "all": "mon-sun", "everyday": "mon-sun", "*": "mon-sun",
		"weekdays": "mon-fri", "weekday": "mon-fri", "weekends": "sat-sun", "weekend": "sat-sun",
	}
	dayRange = regexp.MustCompile(`\s*(-|–|—|\.\.)\s*|\s+to\s+`)
	errDays  = errors.New(`must be days of the week, such as "mon-fri", "sat, sun" or "daily"`)
)

func parseDays(written string) (days Days, err error) {
	written = strings.ReplaceAll(strings.ToLower(width.Fold.String(written)), "every day", "daily")
	items, ok := loosetoml.Items(written)
	for _, item := range items {
		for word := range strings.FieldsFuncSeq(dayRange.ReplaceAllString(item.Text, "-"), func(r rune) bool { return r == ' ' || r == ',' }) {
			if group, ok := dayGroups[word]; ok {
				word = group
			}
			from, until, isRange := strings.Cut(word, "-")
			if !isRange {
				until = from
			}
			first, last := weekdayOf(from), weekdayOf(until)
			if first < 0 || last < 0 {
				return 0, errDays
			}
			for weekday := first; weekday <= first+(last-first+7)%7; weekday++ {
				days |= 1 << (weekday % 7)
			}
		}
	}
	if !ok || days == 0 {
		return 0, errDays
	}
	return days, nil
}

// weekdayOf takes any start of a day's name, from two letters on, and gives -1 for anything else.
func weekdayOf(word string) time.Weekday {
	for weekday := range time.Weekday(7) {
		if len(word) >= 2 && strings.HasPrefix(strings.ToLower(weekday.String())+"s", word) {
			return weekday
		}
	}
	return -1
}

var scheduleFields = []string{"days", "from", "until", "playlist", "brightness"}

func scheduleKey(number int, field string) Key {
	return Key(fmt.Sprintf("%s.%d.%s", scheduleTable, number, field))
}

// InSchedule reports whether the key is one of an entry of the schedule.
func (k Key) InSchedule() bool { return k.table() == scheduleTable }

// scheduleSpec makes the row for "N.FIELD", a key of the Nth [[schedule]].
func scheduleSpec(path string) (spec, error) {
	place, field, _ := strings.Cut(path, ".")
	number, err := strconv.Atoi(place)
	switch {
	case err != nil || number < 1:
		return spec{}, errors.New("each entry of the schedule is headed [[schedule]], and its keys are named like schedule.1.from")
	case number > mostEntries:
		return spec{}, fmt.Errorf("the schedule has more than %d entries; remove some", mostEntries)
	}
	if field, err = choose(field, scheduleFields, strings.Clone); err != nil {
		return spec{}, fmt.Errorf("unknown key; it %w", err)
	}
	return spec{key: scheduleKey(number, field), set: func(s *Settings, text string) (string, error) {
		at, found := slices.BinarySearchFunc(s.Schedule, number, func(e ScheduleEntry, n int) int { return e.Number - n })
		if !found {
			s.Schedule = slices.Insert(s.Schedule, at, ScheduleEntry{Number: number, Days: everyDay, Hours: Hours{Until: Moment{Offset: day}}})
		}
		e := &s.Schedule[at]
		switch field {
		case "days":
			return to(parsed(parseDays), func(_ *Settings, v Days) { e.Days = v })(s, text)
		case "from":
			return to(parsed(parseMoment), func(_ *Settings, v Moment) { e.From = v })(s, text)
		case "until":
			return to(parsed(parseMoment), func(_ *Settings, v Moment) { e.Until = v })(s, text)
		case "playlist":
			return to(parsed(s.ParsePlaylist), func(_ *Settings, v string) { e.Playlist = v })(s, text)
		}
		return to(percent(), func(_ *Settings, v int) { e.Brightness = &v })(s, text)
	}}, nil
}

func (r *resolution) checkSchedule() {
	for _, e := range r.settings.Schedule {
		if e.same() && !r.broken[scheduleTable] {
			r.conflict("the entry begins and ends at the same time; for all day, leave out from and until",
				scheduleKey(e.Number, "until"), scheduleKey(e.Number, "from"))
		}
	}
}

// noteSchedule points out entries that do nothing, and those that choose the same thing at the same time.
func (f *File) noteSchedule() {
	entries := f.settings.Schedule
	firstKey := func(e ScheduleEntry) Key {
		return scheduleKey(e.Number, scheduleFields[slices.IndexFunc(scheduleFields, func(field string) bool { return f.has(scheduleKey(e.Number, field)) })])
	}
	for i, e := range entries {
		if e.Playlist == "" && e.Brightness == nil {
			f.notes = append(f.notes, f.at(firstKey(e), "this entry has no effect; give it a playlist or a brightness"))
		}
		for _, earlier := range entries[:i] {
			if when := overlap(&earlier, &e); when != "" {
				f.notes = append(f.notes, f.at(firstKey(e), fmt.Sprintf(
					"this entry overlaps the one at line %d, as on %s; the later entry wins where both choose the same thing", f.given[firstKey(earlier)].line, when)))
				break
			}
		}
	}
}

// overlap returns a moment that both entries cover, or "". Any overlap starts where one of the two does.
// Entries that follow the sun are passed over, since their overlaps come and go with the seasons.
func overlap(a, b *ScheduleEntry) string {
	if a.FollowsSun() || b.FollowsSun() {
		return ""
	}
	for weekday := time.Monday; weekday <= 7; weekday++ {
		for _, clock := range []time.Duration{a.From.Offset % day, b.From.Offset % day} {
			if now := (Now{Weekday: weekday % 7, Clock: clock}); a.Covers(&now) && b.Covers(&now) {
				return (weekday % 7).String() + " at " + timeOfDay().format(clock)
			}
		}
	}
	return ""
}
