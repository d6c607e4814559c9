package game

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hotwash/explain/findings"
	"hotwash/internal/base/text"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/recording"
	"hotwash/internal/script/sandbox"
	"hotwash/missions"
	"hotwash/tasks"
)

// Verdict is what Check found.
type Verdict struct {
	// Kind is what the file was taken for: mission, map, tasks, findings or recording.
	Kind     string   `json:"kind"`
	Errors   []Remark `json:"errors"`
	Warnings []Remark `json:"warnings"`
}

// Remark is one error or warning. Line is zero if it is about the whole file.
type Remark struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func (r Remark) String() string {
	if r.Line == 0 {
		return r.File + ": " + r.Message
	}
	return fmt.Sprintf("%s:%d: %s", r.File, r.Line, r.Message)
}

var placedFault = regexp.MustCompile(`^(.+?):(\d+): (.*)$`)

// Check finds the mistakes in a mission, a map, a task file or a recording, without running an exercise.
// For a mission it also looks over a plan: the file at planPath, or if that is empty the sample.
func Check(setup Setup, planPath string) Verdict {
	path := setup.Mission
	v := Verdict{Kind: kindOf(path)}
	var warnings []string
	var err error
	switch v.Kind {
	case "recording":
		err = checkRecording(path)
	case "tasks":
		err = checkTasks(path)
	case "findings":
		err = findings.Check(scenario.Source{Name: path, Text: sandbox.ReadText(path)})
	case "map":
		warnings, err = missions.CheckMap(path)
	default:
		_, warnings, err = checkMission(setup, planPath)
	}
	if planPath != "" && v.Kind != "mission" {
		err = errors.Join(err, errors.New("a plan can be checked only against a mission"))
	}
	return v.with(path, warnings, err)
}

// Inspect is Check for a mission. It also returns as much of that as could be loaded, or nil, which is for looking at and not for executing.
func Inspect(setup Setup) (*Briefing, Verdict) {
	b, warnings, err := checkMission(setup, "")
	return b, Verdict{Kind: "mission"}.with(setup.Mission, warnings, err)
}

func (v Verdict) with(path string, warnings []string, err error) Verdict {
	v.Errors, v.Warnings = []Remark{}, remarks(path, warnings)
	if err != nil {
		v.Errors = remarks(path, strings.Split(err.Error(), "\n"))
	}
	return v
}

// IsPart reports whether a Lua file is something that a mission uses, such as a map, tasks or a module, and not a mission itself.
func IsPart(path string) bool { return missions.KindOf(path) != missions.KindMission }

// kindOf goes by what a file holds. Whatever is in doubt is taken for a mission, whose loader will say what is wrong.
func kindOf(path string) string {
	start, _ := sandbox.ReadSource(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if bytes.HasPrefix(start, []byte("\x89MCAP")) || filepath.Ext(path) == recording.Extension {
		return "recording"
	}
	kind := missions.KindOf(path)
	if kind == missions.KindModule {
		kind = missions.KindMission
	}
	return string(kind)
}

func remarks(file string, lines []string) []Remark {
	all := []Remark{}
	for _, text := range lines {
		r := Remark{File: file, Message: strings.TrimPrefix(text, file+": ")}
		if m := placedFault.FindStringSubmatch(text); m != nil {
			r.File, r.Message = m[1], m[3]
			r.Line, _ = strconv.Atoi(m[2])
		}
		all = append(all, r)
	}
	slices.SortStableFunc(all, func(a, b Remark) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return slices.Compact(all)
}

func checkRecording(path string) error {
	r, err := recording.Open(path)
	if err != nil {
		return err
	}
	r.Events()
	if !r.Whole {
		return errors.New(recording.Lacks(r.Missing))
	}
	return nil
}

// checkTasks loads a task file, and tries its tasks in the first shipped mission.
func checkTasks(path string) error {
	err := tasks.Check(path)
	if err != nil {
		return err
	}
	return tryTasks(Setup{Mission: missions.Names()[0], Seed: 1, taskFile: path}, order.Matrix{})
}

func checkMission(setup Setup, planPath string) (*Briefing, []string, error) {
	b, faults := brief(setup)
	if b == nil {
		return nil, nil, faults
	}
	if files, err := taskFiles(setup, b.scenario); err == nil && faults == nil {
		faults = files.Check()
	}
	matrix, err := b.Plan(planPath)
	if err != nil {
		return b, b.scenario.Doubts, errors.Join(faults, err)
	}
	plan, problems := b.Read(matrix)
	warnings := b.unsentCodes(b.redPlan, "no order or trigger sends it")
	if faults == nil { // with parts of the mission left out, the sketch would mislead
		doubts, _ := b.Appraise(plan, b.Sketch(plan))
		warnings = append(warnings, doubts...)
	}
	lines := slices.Concat(b.scenario.Doubts, b.doubts)
	if faults == nil && problems == nil {
		lines = append(lines, b.tryTriggers(plan)...)
		if setup.Tasks != "" || b.scenario.Tasks != nil {
			faults = tryTasks(setup, matrix)
		}
	}
	for _, w := range warnings {
		lines = append(lines, w.Error())
	}
	return b, lines, b.withoutEchoes(errors.Join(faults, problems.Err()))
}

// unsentCodes finds the phases that wait for a go code alone, which neither the plan nor the mission's own text sends.
func (b *Briefing) unsentCodes(plan *order.Plan, remark string) (warnings order.Problems) {
	if len(b.scenario.Sources) == 0 { // a side's papers do not say what the triggers send
		return nil
	}
	said := text.Key(fmt.Sprint(b.scenario.Sources, plan.Matrix.Rows))
	for i, phase := range plan.Phases {
		if len(phase.Starts) > 0 && !slices.ContainsFunc(phase.Starts, func(s order.Start) bool {
			return s.Code == "" || strings.Contains(said, text.Key("go"+s.Code))
		}) {
			warnings = append(warnings, plan.ProblemAt("", i, fmt.Errorf("this phase waits for %s, and %s", phase.Starts[0].Code, remark)))
		}
	}
	return warnings
}
