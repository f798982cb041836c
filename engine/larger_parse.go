package engine

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// largerSyntax takes both of Golly's notations. HROT has lists, no M, and need not name a square.
	largerSyntax = regexp.MustCompile(`^R(\d+),C(\d+)(?:,M(\d+))?,S([\d.,-]*),B([\d.,-]*?),?(?:,N(.+))?$`)
	evansSyntax  = regexp.MustCompile(`^(\d+),(\d+),(\d+),(\d+),(\d+)$`)
)

// parseLarger reads "R5,C0,M1,S34..58,B34..45,NM", HROT's "R2,C0,S2,5-7,B3,NN", or Kellie Evans's "5,34,45,34,58".
func parseLarger(text string) (Rule, error) {
	text = evansSyntax.ReplaceAllString(strings.ToUpper(text), "R$1,C0,M1,S$4..$5,B$2..$3,NM")
	if !numberFollows(text, "R") || !strings.Contains(text, ",") {
		return nil, ErrUnknownRule
	}
	parts := largerSyntax.FindStringSubmatch(text)
	if parts == nil {
		return nil, unsupported("this form of Larger than Life is not supported: write it as in R5,C0,M1,S34..58,B34..45,NM or R2,C0,S2,5-7,B3,NN")
	}
	radius, errRadius := parseWithin(parts[1], "a range", 1, maxRadius)
	states, errStates := parseWithin(parts[2], "a number of states", 0, maxStates)
	middle, errMiddle := parseWithin(cmp.Or(parts[3], "0"), "a value for M", 0, 1)
	if err := cmp.Or(errRadius, errStates, errMiddle); err != nil {
		return nil, err
	}
	r := larger{radius: radius, states: max(2, states), middle: middle, shape: shape(cmp.Or(parts[6], "M"))}
	rectangles, err := r.shape.rectangles(radius)
	if err != nil {
		return nil, err
	}
	most := 0
	for _, part := range rectangles {
		most += (part.right - part.left + 1) * (part.bottom - part.top + 1) * max(part.weight, 0)
	}
	survival, errSurvival := parseIntervals(parts[4], most)
	birth, errBirth := parseIntervals(parts[5], most)
	r.survival, r.birth = listOf(survival), listOf(birth)
	switch err := cmp.Or(errSurvival, errBirth); {
	case err != nil:
		return nil, err
	case middle == 1 && (len(survival) != 1 || len(birth) != 1):
		return nil, errors.New("M1 goes with one range for S and one for B: for lists, leave it out and lower each count in S by 1")
	case len(r.String()) > maxRuleLength:
		return nil, fmt.Errorf("it is longer than %d bytes when written out: use a smaller range", maxRuleLength)
	}
	return r, nil
}

// parseIntervals reads counts and ranges, such as "2,5-7" or "5..7". It sorts them, and joins those that touch.
func parseIntervals(text string, most int) (joined []interval, err error) {
	var all []interval
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		from, to, isRange := strings.Cut(strings.Replace(item, "..", "-", 1), "-")
		if !isRange {
			to = from
		}
		const count = "a count in this neighbourhood"
		low, errLow := parseWithin(from, count, 0, most)
		high, errHigh := parseWithin(to, count, 0, most)
		if err := cmp.Or(errLow, errHigh); err != nil {
			return nil, err
		} else if low > high {
			return nil, errors.New("a range of counts runs backwards: put the smaller first, as in S34..58")
		}
		all = append(all, interval{low, high})
	}
	slices.SortFunc(all, func(a, b interval) int { return a.low - b.low })
	for _, i := range all {
		if last := len(joined) - 1; last >= 0 && i.low <= joined[last].high+1 {
			joined[last].high = max(joined[last].high, i.high)
		} else {
			joined = append(joined, i)
		}
	}
	return joined, nil
}

// A countList is some counts as HROT spells them, such as "2,5-7". Being text, it keeps rules comparable.
type countList string

func listOf(intervals []interval) countList {
	items := make([]string, len(intervals))
	for n, i := range intervals {
		if items[n] = strconv.Itoa(i.low); i.high > i.low {
			items[n] += "-" + strconv.Itoa(i.high)
		}
	}
	return countList(strings.Join(items, ","))
}

func (l countList) intervals() []interval {
	intervals, _ := parseIntervals(string(l), never.low) // It was made from them.
	return intervals
}

// String uses HROT only for what Golly 3.3 cannot run, since that knows the other notation alone.
func (r larger) String() string {
	states, survival, birth := r.states, r.survival.intervals(), r.birth.intervals()
	if states == 2 {
		states = 0
	}
	if len(survival) == 1 && len(birth) == 1 && (r.middle == 1 || r.shape == "M" || r.shape == "N" || r.shape == "C") {
		return fmt.Sprintf("R%d,C%d,M%d,S%d..%d,B%d..%d,N%s", r.radius, states, r.middle, survival[0].low, survival[0].high, birth[0].low, birth[0].high, r.shape)
	}
	return strings.TrimSuffix(fmt.Sprintf("R%d,C%d,S%s,B%s,N%s", r.radius, states, r.survival, r.birth, r.shape), ",NM")
}
