package osmfile

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"

	"hotwash/internal/format/xmlstream"
)

// readXML reads OpenStreetMap XML. It also accepts what editors and Overpass add: deleted elements, which it skips, and
// coordinates on a way's own nodes.
func (d *data) readXML(in io.Reader) error {
	stream := xmlstream.New(in, maxDepth)
	root, err := stream.Child()
	if err == nil && root.Name != "osm" {
		err = fmt.Errorf("the root element is <%s>, not <osm>", root.Name)
	}
	if err == nil {
		err = stream.Children(func(e xmlstream.Element) error { return d.readElement(stream, e) })
	}
	if err != nil {
		return positionedError{stream.Place(err)}
	}
	return nil
}

func (d *data) readElement(stream *xmlstream.Stream, top xmlstream.Element) error {
	if top.Name == "remark" {
		remark, err := stream.Text()
		return cmp.Or(err, checkRemark(string(remark)))
	}
	if top.Name == "bounds" {
		degrees := func(name string) float64 {
			n, _ := strconv.ParseFloat(top.Get(name), 64) // a box that makes no sense is passed over
			return n
		}
		d.addBounds(degrees("minlon"), degrees("minlat"), degrees("maxlon"), degrees("maxlat"))
	}
	isDeleted := top.Get("action") == "delete" || top.Get("visible") == "false"
	if isDeleted || !slices.Contains([]string{"node", "way", "relation"}, top.Name) {
		return stream.Skip()
	}
	id, err := reference(top, "id")
	if err != nil {
		return err
	}
	if top.Name == "node" { // check the coordinates now, so that an error names the node's line and not its last tag's
		if err := d.addPlaced(element{id: id}, top); err != nil {
			return err
		}
	}

	e := element{id: id, tags: map[string]string{}}
	var nodes []int64
	err = stream.Children(func(part xmlstream.Element) error {
		switch {
		case part.Name == "tag":
			e.tags[part.Get("k")] = part.Get("v")
		case part.Name == "nd":
			return d.readNode(stream, part, &nodes)
		case part.Name == "member" && part.Get("type") == "way":
			return d.readMember(stream, part, &e)
		}
		return stream.Skip()
	})
	switch {
	case err != nil:
		return err
	case top.Name == "way":
		return d.addWay(e, nodes)
	case top.Name == "relation":
		return d.addRelation(e)
	}
	return d.addPlaced(e, top)
}

// readNode reads an <nd> element, and appends its id to a way's nodes. Overpass may give the node's coordinates, its
// id, both or neither.
func (d *data) readNode(stream *xmlstream.Stream, nd xmlstream.Element, nodes *[]int64) error {
	id := d.newID()
	var err error
	if nd.Get("ref") != "" {
		id, err = reference(nd, "ref")
	}
	if err == nil && nd.Get("lat") != "" {
		err = d.addPlaced(element{id: id}, nd)
	}
	*nodes = append(*nodes, id)
	return cmp.Or(err, stream.Skip())
}

// readMember adds a way to a relation. Overpass may write the way's nodes inside it.
func (d *data) readMember(stream *xmlstream.Stream, member xmlstream.Element, relation *element) error {
	id, err := reference(member, "ref")
	if err != nil {
		return err
	}
	relation.addMember(id, member.Get("role"))
	var nodes []int64
	err = stream.Children(func(nd xmlstream.Element) error { return d.readNode(stream, nd, &nodes) })
	return cmp.Or(err, d.addMemberWay(id, nodes))
}

func reference(e xmlstream.Element, name string) (int64, error) {
	id, err := strconv.ParseInt(e.Get(name), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("the %s of <%s> is %.40q, which is not a whole number", name, e.Name, e.Get(name))
	}
	return id, nil
}

// addPlaced adds a node at the coordinates in an XML element's lat and lon attributes.
func (d *data) addPlaced(node element, e xmlstream.Element) error {
	lat, latErr := strconv.ParseFloat(e.Get("lat"), 64)
	lon, lonErr := strconv.ParseFloat(e.Get("lon"), 64)
	if latErr != nil || lonErr != nil {
		return fmt.Errorf(
			"node %d has lat %.20q and lon %.20q, which must both be numbers",
			node.id,
			e.Get("lat"),
			e.Get("lon"),
		)
	}
	return d.addNode(node, lon, lat)
}
