package engine

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"
)

const (
	digits = "0123456789"
	// maxStates is the most states that a Generations rule can have.
	maxStates = 256
	// maxRuleLength is several times the length of the longest canonical spelling.
	maxRuleLength = 1024
)

// ErrUnknownRule is in the error of [ParseRule] when the text looks like a name
// but no rule has it, so that a caller can suggest one.
var ErrUnknownRule = errors.New(`no rule has this name: use a name such as "life" or a notation such as B3/S23`)

// unsupported describes a valid notation for something that the engine cannot run.
type unsupported string

func (u unsupported) Error() string { return string(u) }
func (unsupported) Unwrap() error   { return errors.ErrUnsupported }

// ParseRule reads the name of a [Preset], or a rule in one of these notations:
//
//	Life-like        B3/S23  b3s23  S23/B3  23/3  B2/S  B2  S23, and with a suffix V, X or H
//	Generations      B2/S/C3  B2/S/G3  B2/S/3  /2/3  g3b2s
//	Non-totalistic   B2-a/S12  MAP..., and both with a number of states
//	One-dimensional  W30  W1771476585R2  rule 30
//	Two-layer        two-layer/B5+8/S4-7, with a second B and S if the layers differ
//	Virus            virus/B3/S23/B36/S23, for two to four colonies
//	Genetic          genetic/AB-C90/xA-A25: parents, child and its chance in percent
//	Larger than Life R5,C0,M1,S34..58,B34..45,NM  5,34,45,34,58  and HROT's R2,C0,S2,5-7,B3,NN
//	Lenia            lenia/R18,T10,m0.24,s0.029,kn1,gn1,b1,1/3  lenia/scutium  lenia
//
// Letter case, full-width letters and spaces do not matter, except for the case
// of a MAP table. For a notation that is known but not supported, the error matches
// [errors.ErrUnsupported].
func ParseRule(text string) (Rule, error) {
	rule, err := parseRule(text)
	if err != nil {
		const shown = 100
		if len(text) > shown {
			text = strings.ToValidUTF8(text[:shown], "") + "..."
		}
		return nil, fmt.Errorf("rule %q: %w", text, err)
	}
	return rule, nil
}

func parseRule(text string) (Rule, error) {
	if len(text) > maxRuleLength {
		return nil, fmt.Errorf("it is %d bytes long, and no rule needs more than %d", len(text), maxRuleLength)
	}
	text = strings.Join(strings.Fields(width.Fold.String(text)), "")
	if !strings.ContainsAny(text, "/:") {
		if p, ok := presetNamed(text); ok {
			return p.Rule, nil
		}
	}
	return parseNotation(text)
}

// parseNotation reads a rule that has no spaces in it.
func parseNotation(text string) (Rule, error) {
	switch {
	case text == "":
		return nil, errors.New(`it is empty: use a name such as "life" or a notation such as B3/S23`)
	case alternating.MatchString(text):
		return nil, unsupported("rules that alternate from one generation to the next are not supported: use one of them")
	case strings.Contains(text, ":"):
		return nil, unsupported("a topology after a colon is not supported in a rule: leave it out, and choose the size and edges (wrap, wall or open) instead")
	}
	for _, family := range slices.Backward(families[:]) {
		if family.parse == nil {
			continue
		}
		if rule, err := family.parse(text); !errors.Is(err, ErrUnknownRule) {
			return rule, err
		}
	}
	return nil, ErrUnknownRule
}

func numberFollows(text, prefix string) bool {
	rest, ok := strings.CutPrefix(text, prefix)
	return ok && rest != "" && strings.Contains(digits, rest[:1])
}

// alternating matches two rules in the B and S notation, with whatever joins them.
var alternating = regexp.MustCompile(`(?i)^(b\d[^bs]*s[^bs]*b[^bs]*s|b/s[^bs]*b[^bs]*s|s[\d/][^bs]*b[^bs]*s[^bs]*b)|/.*[|;].*/`)

func firstRune(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return text[:size]
}

// emptyLists matches the spellings of B/S that have neither a slash nor a digit.
var emptyLists = regexp.MustCompile(`^(b_?s?|s_?b?)[vxh]?$`)

// parseCounts reads the Life-like, Generations and Hensel notations.
func parseCounts(text string) (Rule, error) {
	text = strings.ToLower(text)
	if !strings.Contains(text, "/") && !numberFollows(strings.TrimLeft(text, "bsg_"), "") && !emptyLists.MatchString(text) {
		return nil, ErrUnknownRule
	}
	fields := strings.Split(strings.ReplaceAll(text, "_", "/"), "/")
	hood := moore
	for i := len(fields) - 1; i >= 0 && hood == moore; i-- {
		if strings.HasSuffix(fields[i], "l") && strings.ContainsAny(fields[i], digits) {
			return nil, unsupported("triangular neighbourhoods are not supported: use no suffix, V, X or H")
		}
		for _, h := range []neighbourhood{orthogonal, diagonal, hexagonal} {
			if rest, ok := strings.CutSuffix(fields[i], strings.ToLower(string(h))); ok && hood == moore {
				fields[i], hood = rest, h
			}
		}
	}
	birth, survival, states, err := sortFields(fields)
	if err != nil {
		return nil, err
	}
	if strings.Trim(birth+survival, digits) == "" {
		var c counts
		if c.birth, err = parseDigits(birth, hood); err != nil {
			return nil, err
		}
		if c.survival, err = parseDigits(survival, hood); err != nil {
			return nil, err
		}
		return totalistic{c, hood, states}, nil
	}
	if hood != moore {
		return nil, unsupported("letters after a count are not supported with the suffix " + string(hood) + ": write the rule as a MAP instead")
	}
	var t table
	if err := t.addHensel(birth, 0); err != nil {
		return nil, err
	}
	if err := t.addHensel(survival, centre); err != nil {
		return nil, err
	}
	return fromTable(&t, states), nil
}

// sortFields finds the parts of a rule. A part is known by its letter, and those
// without one fill what is left in the order survival, birth, states.
func sortFields(fields []string) (birth, survival string, states int, err error) {
	const labels = "sbc"
	var parts [len(labels)]string
	var given [len(labels)]bool
	var unlabelled []string
	for _, field := range splitAtLabels(fields) {
		i := strings.Index(labels, strings.Replace(firstRune(field), "g", "c", 1))
		switch {
		case field == "" || i < 0:
			unlabelled = append(unlabelled, field)
		case given[i]:
			return "", "", 0, fmt.Errorf("%s is given twice: write it as in B3/S23", strings.ToUpper(field[:1]))
		default:
			parts[i], given[i] = field[1:], true
		}
	}
	named := given[0] || given[1] // then the other list may be left out
	for i := range parts {
		if !given[i] && len(unlabelled) > 0 {
			parts[i], given[i], unlabelled = unlabelled[0], true, unlabelled[1:]
		}
	}
	states = 2
	switch {
	case len(unlabelled) > 0:
		err = errors.New("it has too many parts: write it as in B3/S23 or B2/S/C3")
	case !named && !given[1]:
		err = errors.New("it needs both a birth and a survival part, as in B3/S23 or B2/S")
	case given[2]:
		states, err = parseStates(parts[2])
	}
	return parts[1], parts[0], states, err
}

// splitAtLabels also separates parts that have no slash between them, as in
// "b3s23". No Hensel letter is a b, an s or a g.
func splitAtLabels(fields []string) []string {
	var parts []string
	for _, field := range fields {
		for len(field) > 1 {
			i := strings.IndexAny(field[1:], "bsg")
			if i < 0 {
				break
			}
			parts, field = append(parts, field[:i+1]), field[i+1:]
		}
		parts = append(parts, field)
	}
	return parts
}

func parseDigits(text string, hood neighbourhood) (countSet, error) {
	var set countSet
	for _, digit := range text {
		if int(digit-'0') > hood.size() {
			return 0, fmt.Errorf("a cell has only %d neighbours here, so %c cannot be: use 0 to %[1]d", hood.size(), digit)
		}
		set |= 1 << (digit - '0')
	}
	return set, nil
}

func parseStates(text string) (int, error) {
	n, err := strconv.ParseUint(strings.TrimLeft(text, "cg"), 10, 16)
	if err != nil || n < 2 || n > maxStates {
		return 0, fmt.Errorf("%q is not a number of states: use 2 to %d, as in B2/S/C3", text, maxStates)
	}
	return int(n), nil
}
