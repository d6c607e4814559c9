package report

import (
	"fmt"
	"strings"

	"hotwash/ai/commander"
	"hotwash/game/experiment"
	"hotwash/internal/base/text"
)

// Solution is what a search found, as solve prints it.
type Solution struct {
	// Plan is the file that the best course was written to.
	Plan     string   `json:"plan"`
	Best     Course   `json:"best"`
	Rejected []Course `json:"rejected"`
	// Stopped is set if the search was cut short.
	Stopped bool `json:"stopped,omitempty"`
}

// Course is a course of action, with how it did in its war-games.
type Course struct {
	Scheme  string `json:"scheme"`
	Idea    string `json:"idea"`
	Because string `json:"because"`
	Runs    int    `json:"runs"`
	// Wins is a share, and Casualties a mean.
	Wins       float64 `json:"wins"`
	Casualties float64 `json:"casualties"`
}

// SolutionOf describes what a search found, whose best plan has been saved.
func SolutionOf(found experiment.Solution, savedAs string) Solution {
	s := Solution{Plan: savedAs, Best: courseOf(found.Ranking[0]), Rejected: []Course{}, Stopped: found.Stopped}
	for _, t := range found.Ranking[1:] {
		s.Rejected = append(s.Rejected, courseOf(t))
	}
	return s
}

func courseOf(t commander.Tried) Course {
	return Course{
		Scheme:     t.Scheme,
		Idea:       t.Idea,
		Because:    t.Because,
		Runs:       len(t.Outcomes),
		Wins:       t.Wins(),
		Casualties: t.Casualties(),
	}
}

// String gives the best course with its reasons, and then the best of each other scheme.
func (s Solution) String() string {
	var page strings.Builder
	if s.Stopped {
		page.WriteString("The search was stopped, so this is only the best so far.\n")
	}
	if s.Best.Wins == 0 {
		page.WriteString("No plan that was tried wins this mission. This one loses the fewest men.\n")
	}
	fmt.Fprintf(&page, "%s. %s\n%s\n", s.Best.Scheme, s.Best.Idea, s.Best.Because)
	const record = "Against the enemy that the order describes, and a worse one, it won %s of %s and lost %.1f men in each.\n"
	fmt.Fprintf(&page, record, wins.show(s.Best.Wins), text.Count(s.Best.Runs, "war-game"), s.Best.Casualties)
	fmt.Fprintf(&page, "It is saved as %s.\n", s.Plan)

	rows := []string{"scheme\tgames\twon\tlost\tidea"}
	shown := map[string]bool{}
	for _, c := range s.Rejected {
		if !shown[c.Scheme] {
			rows = append(
				rows,
				fmt.Sprintf("%s\t%d\t%s\t%.1f\t%s", c.Scheme, c.Runs, wins.show(c.Wins), c.Casualties, c.Idea),
			)
		}
		shown[c.Scheme] = true
	}
	if len(s.Rejected) > 0 {
		section(&page, fmt.Sprintf("The best of each scheme, among the %d rejected", len(s.Rejected)), rows)
	}
	return page.String()
}
