package control

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestARefreshThatIsNotMeasuredIsNull(t *testing.T) {
	for rate, want := range map[Rate]string{0: `"refresh_hz":null,`, 239.5: `"refresh_hz":239.5,`} {
		var read Status
		data, err := json.Marshal(Status{Hardware: Hardware{RefreshHz: rate}})
		if err != nil || !strings.Contains(string(data), want) || json.Unmarshal(data, &read) != nil || read.RefreshHz != rate {
			t.Errorf("%v Hz gives %s, %v, and is read as %v", rate, data, err, read.RefreshHz)
		}
	}
}
