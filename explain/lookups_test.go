package explain_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/explain/lookup"
	"hotwash/game"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
)

// conversation puts questions to the company at the end of a run, each after the last.
type conversation struct {
	*testing.T
	review *explain.Review
	last   explain.Answer
}

func (c *conversation) try(typed string) (explain.Answer, error) {
	company, err := c.review.Find("")
	require.NoError(c, err)
	return c.review.AskAfter(c.last, company, c.review.Recording().End(), typed)
}

func (c *conversation) ask(typed string) explain.Answer {
	var err error
	c.last, err = c.try(typed)
	require.NoError(c, err, typed)
	return c.last
}

func TestQuestionsAboutTheFacts(t *testing.T) {
	t.Parallel()
	review := run(t, "schoolhouse", game.Run{})
	with := func(name string, test func(c *conversation)) {
		t.Run(name, func(t *testing.T) { test(&conversation{T: t, review: review}) })
	}

	with("a follow-up changes one part of the last question", func(c *conversation) {
		third := c.ask("How many rounds did 3rd Platoon fire?")
		first := c.ask("How many rounds did 1st fire?")
		assert.NotEqual(c, third.Count, first.Count)
		assert.Equal(c, third.Answer, c.ask("and 3rd?").Answer)
	})
	with("a word that is not used is named", func(c *conversation) {
		a := c.ask("How many tracer rounds did we fire?")
		assert.Equal(c, []string{"tracer"}, a.Unused)
		assert.Contains(c, a.Answer, `I could not use "tracer"`)
	})
	with("an answer begins with a reading that is not plain", func(c *conversation) {
		assert.NotContains(c, c.ask("Who fired first?").Answer, "I read that as")
		assert.Regexp(c, `^I read that as ".*after.*"\. `, c.ask("Who fired first after the assault began?").Answer)
	})
	with("a name that fits several units is asked about", func(c *conversation) {
		_, err := c.try("How many rounds did 2nd squad fire?")
		unclear := new(explain.Unclear)
		require.ErrorAs(c, err, &unclear)
		require.Len(c, unclear.Nearest, 3)
		assert.Contains(c, c.ask(unclear.Nearest[0]).Answer, "1st Platoon/2nd Squad fired")
	})
	with("a false premise is corrected", func(c *conversation) {
		assert.Contains(c, c.ask("Who killed Capt Abara?").Answer, "Capt Abara was not killed or wounded")
		assert.Contains(c, c.ask("When did the enemy counterattack?").Answer, "The enemy did not counter-attack")
	})
	with("an event that a question is timed by is said never to have happened", func(c *conversation) {
		assert.Contains(c, c.ask("Who was hit when the enemy counterattacked?").Answer, "That did not happen")
	})
	with("every sort of message can be quoted", func(c *conversation) {
		a := c.ask("What did the casualty report say?")
		require.NotEmpty(c, a.Rows)
		assert.Equal(c, event.RadioCasualty, a.Rows[0].Event.Body.(*event.Radio).Kind)
	})
	with("an entry names its door", func(c *conversation) {
		assert.Regexp(c, `by its [a-z-]+ door, into room`, c.ask("Where did 2nd Platoon enter the building?").Answer)
	})
	with("losses are grouped by their cause", func(c *conversation) {
		assert.Regexp(c, `^\d+ fell .*, while .*, to `, c.ask("Why did we lose so many?").Answer)
	})
	with("a story is in order of time", func(c *conversation) {
		assert.Regexp(c, `saw.*began clearing the Schoolhouse.*it ended in success`, c.ask("What happened?").Answer)
	})
	with("a what-if becomes orders", func(c *conversation) {
		called := c.ask("What if I had called HAMMER at 7:00?")
		assert.Equal(c, &lookup.Change{Add: []lookup.Order{{T: 420, Text: "go HAMMER"}}}, called.WhatIf)

		change := c.ask("What if 3rd Platoon had attacked the Schoolhouse instead of 2nd?").WhatIf
		require.NotNil(c, change)
		assert.Equal(c, "3rd Platoon", change.Add[0].Unit)
		assert.Equal(c, "clear Schoolhouse", review.Facts().Event(change.Withdraw[0]).Body.(*event.Order).Text)
		assert.Nil(c, c.ask("What if it had rained?").WhatIf)
	})
	with("a unit corrects the premise that it had no support", func(c *conversation) {
		second, err := review.Find("2nd Platoon")
		require.NoError(c, err)
		a, err := review.Ask(second, review.Recording().End()-event.Minute, "Why are you attacking without support?")
		require.NoError(c, err)
		assert.Contains(c, a.Answer, "1st Platoon began giving supporting fire")
	})
	with("nobody who died is said to have survived", func(c *conversation) {
		dead := c.ask("Who was our first KIA?").Rows[0].Event.Body.(*event.Casualty).Entity
		a := c.ask("Did " + review.Facts().Person(dead).Name + " survive?")
		assert.Regexp(c, "killed|died", a.Answer)
		assert.NotContains(c, a.Answer, "Yes")
	})
	with("advice goes to the coach", func(c *conversation) {
		review.SetTutor(explain.Tutor{Advice: func() (explain.Advice, bool) {
			return explain.Advice{Improve: []string{"Go round."}, Luck: "It was not luck."}, true
		}})
		assert.Contains(c, c.ask("What should I have done?").Answer, "To improve: Go round.")
		assert.Regexp(c, "^It was not luck", c.ask("Did we just get lucky?").Answer)
	})
}

func TestAQuestionIsReadAsAnInstructorWouldTakeIt(t *testing.T) {
	t.Parallel()
	c := &conversation{T: t, review: run(t, "schoolhouse", game.Run{})}
	cases := []struct{ typed, about string }{
		{"Which of our men did the enemy shoot at most?", "the fire at our side by the enemy: which most?"},
		{"Who got the enemy kills?", "the deaths of the enemy: who?"},
		{"Which of 2nd Platoon's squads had the most wounded?", "the wounded of 2nd Platoon: which most?"},
		{
			"Did the MG or the riflemen cause our cas?",
			"the casualties of our side with machine guns, beside the rifles: which?",
		},
		{"How long did Doyle lie there before he got first aid?", "the first aid of Sgt Doyle: how long?"},
		{"The order said eight. How many did we really face?", "the strength of the enemy: how many?"},
		{"Was 1st Platoon's fire worth the ammo?", "the effect of the fire by 1st Platoon: was it so?"},
		{"Why did 2nd hang around at CP Birch for so long?", "the waits of 2nd Platoon at CP Birch: why?"},
		{
			"What formation was 2nd in when it got hit?",
			"the formation of 2nd Platoon, at the casualties of 2nd Platoon",
		},
		{"enemy BDA?", "the casualties of the enemy"},
		{"What was the longest stretch we went without firing?", "the longest break in the fire by our side"},
		{"Who was first through the door?", "the first entry: who?"},
		{"Any blue on blue?", "the fratricide: was it so?"},
		{"y did 1st plt stop firing", "the breaks in the fire by 1st Platoon: why?"},
		{
			"What was the gap between the first casualty and the first entry?",
			"the first entry, after the first casualty of our side: how long?",
		},
	}
	for _, each := range cases {
		c.last = explain.Answer{}
		a := c.ask(each.typed)
		assert.Equal(t, "About "+each.about, a.Question, each.typed)
		assert.Empty(t, a.Unused, each.typed)
	}
}

func TestAWhatIfExchangesTwoObjectivesOnlyIfThatChangesTheirOrder(t *testing.T) {
	t.Parallel()
	orders := testkit.File(
		t,
		"orders.csv",
		"time,unit,order\n0:10,1st Platoon,clear Bakery\n0:20,3rd Platoon,clear Mill\n",
	)
	c := &conversation{T: t, review: run(t, "schoolhouse", game.Run{Orders: orders, Until: new(time.Minute)})}

	assert.Nil(t, c.ask("What if we had taken the Bakery before the Mill?").WhatIf)
	assert.Contains(t, c.last.Answer, "That is the order in which it was done")
	assert.Len(t, c.ask("What if we had taken the Mill before the Bakery?").WhatIf.Add, 2)
	assert.Len(t, c.ask("What if we had taken the Bakery after the Mill?").WhatIf.Add, 2)
}
