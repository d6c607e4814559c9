package nav

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

func TestAThreadedRoutePassesBehindAHouseAndNotInFrontOfIt(t *testing.T) {
	house := terrain.NewBuilding("", geom.V(100, 106), geom.V(40, 7), 0, 1)
	m := prepared(t, &terrain.Map{Size: geom.V(200, 300), Buildings: []*terrain.Building{house}})
	finder := Build(m).NewFinder()
	threats := []terrain.Threat{{At: geom.V(100, 20), RangeM: 500}}
	inFront := Route{{Pos: ground(50, 100)}, {Pos: ground(150, 100)}}

	threaded := finder.Thread(inFront, threats)
	assert.Equal(t, inFront[0], threaded[0])
	assert.Equal(t, inFront[1], threaded[len(threaded)-1])
	assert.Less(t, finder.Exposed(threaded, threats), finder.Exposed(inFront, threats)-20)
	assert.Equal(t, inFront, finder.Thread(inFront, nil))
}
