package phases

import (
	"fmt"

	"hotwash/ai/tactics"
	"hotwash/internal/model/event"
)

// sendSitrep tells higher headquarters how the side stands, as far as its commander knows.
func (m *Progress) sendSitrep(cause event.ID) {
	company := m.Roster.Of(m.Known.Side)[0]
	claim := &event.Claim{Sitrep: true, Fit: len(m.Known.Fit(company.People())), Of: len(company.People())}

	phase := "we have not begun"
	if m.phase >= 0 {
		phase = "we are in " + m.Plan.Phases[m.phase].Name
	}
	enemy := tactics.WordEnemy(m.Known.Pools[0], m.Ground, m.World.Now)
	m.World.Log.Add(&event.Radio{
		Side:  m.Known.Side,
		From:  event.Headquarters,
		Unit:  company.ID,
		Kind:  event.RadioStatus,
		Text:  fmt.Sprintf("Sitrep to higher: %s. %s %d of %d fit.", phase, enemy, claim.Fit, claim.Of),
		Claim: claim,
	}, cause)
}
