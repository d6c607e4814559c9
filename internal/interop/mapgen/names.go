package mapgen

import "strings"

// nameForm is a recipe for names. Each field is a comma-separated list, and a name joins one item from each.
type nameForm struct{ first, last string }

const (
	trees = "Alder,Ash,Beech,Birch,Elm,Hazel,Holly,Larch,Maple,Oak,Rowan,Thorn,Willow,Yew"
	birds = "Crow,Finch,Hawk,Heron,Lark,Owl,Raven,Rook,Swan,Wren"
	sites = "Abbey,Barrow,Castle,Chalk,Forge,Glebe,Grange,Kiln,Manor,Mill,Moor,Quarry,Spring,Well"
	homes = "Ash,Brad,Cold,Dun,Elm,Fern,Hart,Kirk,Lang,Mar,Nor,Oak,Red,Stan,Thorn,Wick"
)

var (
	villageName = nameForm{homes, "bury,by,combe,den,field,ford,ham,ley,stead,ton,well,worth"}
	roadName    = nameForm{homes, "bury Road,ford Road,ham Road,ton Road"}
	laneName    = nameForm{sites + "," + trees, " Lane, Drove"}
	streetName  = nameForm{sites + "," + trees + "," + birds, " Street, Row, Way"}
	streamName  = nameForm{trees + "," + birds, " Brook, Beck"}
	woodName    = nameForm{birds + "," + sites, " Wood, Copse, Covert, Hanger"}
	farmName    = nameForm{sites + "," + trees + "," + birds, " Farm"}
)

// newName returns a name that nothing on the map has yet, or "" if it finds none in a few tries.
func (g *generator) newName(form nameForm) string {
	const tries = 20
	for range tries {
		name := pick(g, strings.Split(form.first, ",")...) + pick(g, strings.Split(form.last, ",")...)
		if !g.names[name] {
			g.names[name] = true
			return name
		}
	}
	return ""
}
