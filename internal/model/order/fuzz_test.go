package order

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
)

func FuzzOrdersAndPlans(f *testing.F) {
	f.Add(`support by fire "Mill" from 120.5, 80 then go hammer`)
	f.Add(
		"Unit,Made of,One,Two\nStarts,,12:30:00 PM,when ready or on HAMMER or at H+1:00\n1st Platoon,,hold,clear Mill\nNew,1st Platoon/1st Squad,,move to Süd in line",
	)
	f.Add("Time,Unit,Order\n0.520833,1st Platoon,hold\n90s,Instructor,game:wound('x')")
	v := vocabulary(f)
	f.Fuzz(func(t *testing.T, text string) {
		if o, err := v.Parse(text); err == nil {
			_, err := v.Parse(o.Text)
			require.NoError(t, err, "what it was read as can be read again")
		}
		v.Complete(text)
		if at, err := event.ParseTime(text); err == nil {
			assert.True(t, at >= 0 && at <= event.Latest)
		}
		if rows, err := table.Read("f", []byte(text)); err == nil {
			_, _ = v.ReadOrders(rows, 30*event.Minute)
		}
		rows, _ := table.Read("f", []byte(text))
		if m, err := ReadMatrix(rows); err == nil {
			_, _ = m.RestoreTimes(30 * event.Minute)
			v.Read(m)
		}
	})
}
