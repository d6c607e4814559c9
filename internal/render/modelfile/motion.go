package modelfile

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/format/x3d"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/skeleton"
)

// motionReader gathers a motion from an HAnimMotion, or else from interpolators.
type motionReader struct {
	fields
	skeleton.Motion
	// perUnit converts the file's lengths to those of the built-in figure. rest is the centre of the file's root joint,
	// after that conversion.
	perUnit float32
	rest    geom3d.Vec
}

func readMotion(data []byte) (*skeleton.Motion, error) {
	doc, err := x3d.Read(data)
	if err != nil {
		return nil, err
	}
	r := &motionReader{perUnit: 1, rest: geom3d.Y.Scale(skeleton.HipM)}
	r.Turns = map[string]skeleton.Track[geom3d.Turn]{}
	for joint := range doc.All("HAnimJoint") {
		centre := r.point(joint, "center", geom3d.Vec{})
		if skeleton.JointName(joint.Text("name")) == "l_hip" && centre.Y > 0 {
			r.perUnit = skeleton.HipM / centre.Y
			r.rest = r.point(doc.First("HAnimJoint"), "center", geom3d.Vec{}).Scale(r.perUnit)
		}
	}
	captured := doc.First("HAnimMotion")
	if captured != nil {
		r.readCapture(captured)
	} else {
		r.readInterpolators(doc)
	}
	if len(r.Turns) == 0 {
		r.fail(errors.New("it has no HAnimMotion, and no OrientationInterpolator that turns a joint"))
	}
	for i := range r.Shifts.Values { // the exercise moves a person over the ground, so the motion must not
		r.Shifts.Values[i] = geom3d.Y.Scale(r.Shifts.Values[i].Y * r.perUnit)
	}
	r.Seconds = max(r.Seconds, 0.05)
	return &r.Motion, r.err
}

// readCapture reads frames of angles, each joint's in the order that its channels give.
func (r *motionReader) readCapture(n *x3d.Node) {
	joints := n.Words("joints")
	perFrame := 0
	var channels [][]string
	for words := n.Words("channels"); len(words) > 0; {
		count, err := strconv.Atoi(words[0])
		if err != nil || count < 1 || count >= len(words) {
			r.fail(n.Errorf("channels must be counts, each with so many names"))
			return
		}
		channels = append(channels, words[1:count+1])
		words = words[count+1:]
		perFrame += count
	}
	if len(channels) != len(joints) || perFrame == 0 {
		r.fail(n.Errorf("it has channels for %d joints, and names %d", len(channels), len(joints)))
		return
	}
	values := r.numbers(n, "values", perFrame)
	frames := len(values) / perFrame
	r.Seconds = float32(frames) * r.number(n, "frameDuration", 0.1)
	for frame := range frames {
		for i, joint := range joints {
			r.addFrame(skeleton.JointName(joint), float32(frame)/float32(max(1, frames-1)), channels[i], values)
			values = values[len(channels[i]):]
		}
	}
}

func (r *motionReader) addFrame(joint string, key float32, channels []string, values []float32) {
	axes := map[string]geom3d.Vec{"Xrotation": geom3d.X, "Yrotation": geom3d.Y, "Zrotation": geom3d.Z}
	turn := geom3d.Still
	for i, channel := range channels {
		turn = turn.Times(geom3d.About(axes[channel], values[i]))
		if channel == "Yposition" && joint == skeleton.Root {
			r.Shifts.Add(key, geom3d.Y.Scale(values[i]-r.rest.Y/r.perUnit))
		}
	}
	if joint != "ignored" {
		r.AddTurn(joint, key, turn)
	}
}

// readInterpolators reads the interpolators that are routed to joints, and those that a prototype outputs under a
// joint's name.
func (r *motionReader) readInterpolators(doc *x3d.Document) {
	r.Seconds = r.number(doc.First("TimeSensor"), "cycleInterval", 1)
	for field := range doc.All("field") {
		if field.Text("name") == "cycleInterval" {
			r.Seconds = r.number(field, "value", r.Seconds)
		}
	}
	read := map[*x3d.Node]bool{}
	for route := range doc.All("ROUTE") {
		from := doc.Named[route.Text("fromNode")]
		to := doc.Named[route.Text("toNode")]
		if from != nil && to != nil && to.Kind == "HAnimJoint" && !read[from] {
			read[from] = r.addTrack(from, to.Text("name"))
		}
	}
	outputs := strings.NewReplacer("_rotation_changed", "", "_translation_changed", "")
	turns := slices.Collect(doc.All("OrientationInterpolator"))
	shifts := slices.Collect(doc.All("PositionInterpolator"))
	for _, n := range slices.Concat(turns, shifts) {
		output := n.First("connect").Text("protoField")
		if output != "" && !read[n] {
			read[n] = r.addTrack(n, outputs.Replace(output))
		}
	}
}

// addTrack reads an interpolator as a joint's track, and reports whether it did. If a joint has several of one kind,
// only the first is used.
func (r *motionReader) addTrack(n *x3d.Node, joint string) bool {
	joint = skeleton.JointName(joint)
	var keys []float32
	var count int
	_, turned := r.Turns[joint]
	switch {
	case n.Kind == "OrientationInterpolator" && !turned:
		track := skeleton.Track[geom3d.Turn]{Keys: r.numbers(n, "key", 1), Values: r.turns(n, "keyValue")}
		r.Turns[joint] = track
		keys = track.Keys
		count = len(track.Values)
	case n.Kind == "PositionInterpolator" && joint == skeleton.Root && r.Shifts.Keys == nil:
		r.Shifts = skeleton.Track[geom3d.Vec]{Keys: r.numbers(n, "key", 1), Values: r.points(n, "keyValue")}
		keys = r.Shifts.Keys
		count = len(r.Shifts.Values)
	default:
		return false
	}
	if len(keys) != count || count == 0 || !slices.IsSorted(keys) {
		r.fail(n.Errorf("it needs rising keys with one value each, and has %d keys and %d values", len(keys), count))
	}
	return true
}
