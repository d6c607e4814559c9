package osmfile

import (
	"errors"
	"fmt"
	"strings"
)

// overpassElement is a node, a way or a relation, in the JSON of the Overpass API and of OpenStreetMap's own API.
type overpassElement struct {
	Type string
	ID   int64
	overpassPoint
	Tags  map[string]string
	Nodes []int64
	// Geometry has a way's points, with null for any that is outside the area that was asked for.
	Geometry []overpassPoint
	Members  []struct {
		Type, Role string
		Ref        int64
		Geometry   []overpassPoint
	}
}

type overpassPoint struct{ Lat, Lon *float64 }

func (d *data) addOverpass(o overpassElement) error {
	e := element{id: o.ID, tags: o.Tags}
	switch o.Type {
	case "node":
		if o.Lat == nil || o.Lon == nil {
			return errors.New("a node has no lat and lon; end the query with out geom")
		}
		return d.addNode(e, *o.Lon, *o.Lat)
	case "way":
		nodes, err := d.addGeometry(o.Geometry)
		if nodes == nil {
			nodes = o.Nodes
		}
		return errors.Join(err, d.addWay(e, nodes))
	case "relation":
		for _, member := range o.Members {
			if member.Type != "way" {
				continue
			}
			e.addMember(member.Ref, member.Role)
			nodes, err := d.addGeometry(member.Geometry)
			if err := errors.Join(err, d.addMemberWay(member.Ref, nodes)); err != nil {
				return err
			}
		}
		return d.addRelation(e)
	default:
		return nil
	}
}

// addGeometry makes nodes of a way's points, and returns their ids.
func (d *data) addGeometry(points []overpassPoint) (nodes []int64, err error) {
	for _, p := range points {
		id := d.newID()
		nodes = append(nodes, id)
		if p.Lat == nil || p.Lon == nil {
			continue
		}
		if err := d.addNode(element{id: id}, *p.Lon, *p.Lat); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

// checkRemark refuses a download that Overpass gave up on, which it says only in a remark at the end.
func checkRemark(remark string) error {
	if strings.Contains(remark, "runtime error") {
		return fmt.Errorf("the download is incomplete, for Overpass says %.200q", strings.TrimSpace(remark))
	}
	return nil
}
