package catalog

import "hotwash/internal/model/event"

// Kit is what someone has to throw or lay, or what a side has to call on.
type Kit struct{ Grenades, Smoke, Charges, Bombs, SmokeBombs int }

// Stock returns the count of a munition.
func (k *Kit) Stock(m event.Munition) *int {
	switch m {
	case event.Grenade:
		return &k.Grenades
	case event.SmokeGrenade:
		return &k.Smoke
	case event.Charge:
		return &k.Charges
	case event.MortarBomb:
		return &k.Bombs
	}
	return &k.SmokeBombs
}
