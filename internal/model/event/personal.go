package event

// Personal is an event about one entity, which its own side knows of.
type Personal interface{ Who() EntityID }

// Who implements Personal.
func (e *Fire) Who() EntityID { return e.Shooter }

// Who implements Personal.
func (e *Casualty) Who() EntityID { return e.Entity }

// Who implements Personal.
func (e *Damage) Who() EntityID { return e.Entity }

// Who implements Personal.
func (e *Mount) Who() EntityID { return e.Entity }

// Who implements Personal.
func (e *Dismount) Who() EntityID { return e.Entity }

// Who implements Personal.
func (e *Launch) Who() EntityID { return e.Entity }

// Who implements Personal.
func (e *Ammunition) Who() EntityID { return e.Entity }

// Who implements Personal.
func (e *Aid) Who() EntityID { return e.Entity }

// Who implements Personal.
func (e *Surrender) Who() EntityID { return e.Entity }
