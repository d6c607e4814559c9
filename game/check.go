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
	// Kind is what the file was taken for: mission, map, tasks, findings, catalog or recording.
	Kind     string   `json:"kind"`
	Errors   []Remark `json:"errors"`
	Warnings []Remark `json:"warnings"`
}

// kindRecording is the one kind of file that Check takes which is not Lua.
const kindRecording missions.Kind = "recording"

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

// Check finds the mistakes in any file that a user writes in Lua, or in a recording, without running an exercise.
// For a mission it also looks over a plan: the file at planPath, or if that is empty the sample.
func Check(setup Setup, planPath string) Verdict {
	path := setup.Mission
	kind := kindOf(path)
	var warnings []string
	var err error
	switch kind {
	case kindRecording:
		err = checkRecording(path)
	case missions.KindTasks:
		err = checkTasks(path)
	case missions.KindFindings:
		err = findings.Check(scenario.Source{Name: path, Text: sandbox.ReadText(path)})
	case missions.KindMap:
		warnings, err = missions.CheckMap(path)
	case missions.KindCatalog:
		_, err = missions.LoadCatalog(path)
	default:
		_, warnings, err = checkMission(setup, planPath)
	}
	if planPath != "" && kind != missions.KindMission {
		err = errors.Join(err, errors.New("a plan can be checked only against a mission"))
	}
	return newVerdict(kind, path, warnings, err)
}

// Inspect is Check for a mission. It also returns as much of the mission as could be loaded, or nil. That briefing may
// be displayed, but must not be executed.
func Inspect(setup Setup) (*Briefing, Verdict) {
	b, warnings, err := checkMission(setup, "")
	return b, newVerdict(missions.KindMission, setup.Mission, warnings, err)
}

func newVerdict(kind missions.Kind, path string, warnings []string, err error) Verdict {
	v := Verdict{Kind: string(kind), Errors: []Remark{}, Warnings: remarks(path, warnings)}
	if err != nil {
		v.Errors = remarks(path, strings.Split(err.Error(), "\n"))
	}
	return v
}

// IsPart reports whether a Lua file is something that a mission uses, such as a map, and not a mission itself.
func IsPart(path string) bool { return missions.KindOf(path) != missions.KindMission }

// kindOf decides what kind a file is from its contents. A doubtful file is taken for a mission, whose loader will say
// what is wrong.
func kindOf(path string) missions.Kind {
	start, _ := sandbox.ReadSource(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if bytes.HasPrefix(start, []byte("\x89MCAP")) || filepath.Ext(path) == recording.Extension {
		return kindRecording
	}
	if kind := missions.KindOf(path); kind != missions.KindModule {
		return kind
	}
	return missions.KindMission
}

// remarks splits the leading "file:line:" off each message that has one, and sorts the results by file and line.
func remarks(file string, messages []string) []Remark {
	all := []Remark{}
	for _, message := range messages {
		r := Remark{File: file, Message: strings.TrimPrefix(message, file+": ")}
		if match := placedFault.FindStringSubmatch(message); match != nil {
			r.File = match[1]
			r.Line, _ = strconv.Atoi(match[2])
			r.Message = match[3]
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

// checkMission returns as much of a mission as loads, its warnings, and its mistakes and those of a plan.
func checkMission(setup Setup, planPath string) (*Briefing, []string, error) {
	b, mistakes := briefWithMistakes(setup)
	if b == nil {
		return nil, nil, mistakes
	}
	if files, err := taskFiles(setup, b.scenario); err == nil && mistakes == nil {
		mistakes = files.Check()
	}
	matrix, err := b.Plan(planPath)
	if err != nil {
		return b, b.scenario.Doubts, errors.Join(mistakes, err)
	}

	plan, problems := b.Read(matrix)
	aboutPlans := b.unsentCodes(b.redPlan, "no order or trigger sends it")
	if mistakes == nil { // with parts of the mission left out, the sketch would mislead
		doubts, _ := b.Appraise(plan, b.Sketch(plan))
		aboutPlans = append(aboutPlans, doubts...)
	}

	warnings := slices.Concat(b.scenario.Doubts, b.doubts)
	if mistakes == nil && problems == nil {
		warnings = append(warnings, b.tryTriggers(plan)...)
		if setup.Tasks != "" || b.scenario.Tasks != nil {
			mistakes = tryTasks(setup, matrix)
		}
	}
	for _, doubt := range aboutPlans {
		warnings = append(warnings, doubt.Error())
	}
	return b, warnings, b.withoutEchoes(errors.Join(mistakes, problems.Err()))
}

// unsentCodes warns of each phase that can start only on a go code that neither the plan nor the mission's source
// sends. remark ends the text of the warning.
func (b *Briefing) unsentCodes(plan *order.Plan, remark string) order.Problems {
	if len(b.scenario.Sources) == 0 { // a side's papers do not say what the triggers send
		return nil
	}
	written := text.Key(fmt.Sprint(b.scenario.Sources, plan.Matrix.Rows))
	canHappen := func(s order.Start) bool { return s.Code == "" || strings.Contains(written, text.Key("go"+s.Code)) }

	var warnings order.Problems
	for i, phase := range plan.Phases {
		if len(phase.Starts) > 0 && !slices.ContainsFunc(phase.Starts, canHappen) {
			doubt := fmt.Errorf("this phase waits for %s, and %s", phase.Starts[0].Code, remark)
			warnings = append(warnings, plan.ProblemAt("", i, doubt))
		}
	}
	return warnings
}
