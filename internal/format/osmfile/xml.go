package osmfile

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"

	"hotwash/internal/format/xmlstream"
)

// readXML also takes what editors and Overpass write: deleted elements, and coordinates on a way's own nodes.
func (d *data) readXML(in io.Reader) error {
	stream := xmlstream.New(in, maxDepth)
	root, err := stream.Child()
	if err == nil && root.Name != "osm" {
		err = fmt.Errorf("the root element is <%s>, not <osm>", root.Name)
	}
	if err == nil {
		err = stream.Children(func(e xmlstream.Element) error { return d.readElement(stream, e) })
	}
	return stream.Place(err)
}

func (d *data) readElement(stream *xmlstream.Stream, top xmlstream.Element) error {
	isDeleted := top.Get("action") == "delete" || top.Get("visible") == "false"
	if isDeleted || !slices.Contains([]string{"node", "way", "relation"}, top.Name) {
		return stream.Skip()
	}
	id, err := reference(top, "id")
	if err != nil {
		return err
	}
	if top.Name == "node" { // a mistake in its place is reported at its own line, and not its last tag's
		if err := d.addPlaced(element{id: id}, top); err != nil {
			return err
		}
	}

	e := element{id: id, tags: map[string]string{}}
	var nodes []int64
	err = stream.Children(func(part xmlstream.Element) error {
		return cmp.Or(d.readPart(part, &e, &nodes), stream.Skip())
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

// readPart adds a tag or a member to an element, or a node to a way's.
func (d *data) readPart(part xmlstream.Element, e *element, nodes *[]int64) error {
	switch {
	case part.Name == "tag":
		e.tags[part.Get("k")] = part.Get("v")
	case part.Name == "nd":
		id, err := reference(part, "ref")
		*nodes = append(*nodes, id)
		if err != nil || part.Get("lat") == "" {
			return err
		}
		return d.addPlaced(element{id: id}, part)
	case part.Name == "member" && part.Get("type") == "way":
		id, err := reference(part, "ref")
		e.addMember(id, part.Get("role"))
		return err
	}
	return nil
}

func reference(e xmlstream.Element, name string) (int64, error) {
	id, err := strconv.ParseInt(e.Get(name), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("the %s of <%s> is %.40q, which is not a whole number", name, e.Name, e.Get(name))
	}
	return id, nil
}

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
