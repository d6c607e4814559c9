-- Care for civilians, prisoners and the wounded.

finding "Civilians were endangered" {
  always = true,
  advice = "Keep mortars and grenades away from places where civilians have been reported, and choose lines of fire that miss them.",
  find = function(run)
    local evidence, hurt, exposed = {}, 0, 0
    for _, burst in ipairs(run.bursts) do
      if burst.side == "blue" and burst.civilians > 0 then evidence[#evidence + 1], exposed = burst.event, exposed + 1 end
    end
    for _, c in ipairs(run.casualties) do
      if c.side == "civilian" and c.by == "blue" then evidence[#evidence + 1], hurt = c.event, hurt + 1 end
    end
    if #evidence > 0 then
      run:note { text = ("Our fire hurt %d civilians, and %d of our bursts fell within reach of some."):format(hurt, exposed), cost = 2 * exposed + 20 * hurt, evidence = evidence }
    end
  end,
}

finding "Prisoners were endangered" {
  always = true,
  advice = "A man who has given up is no longer a target. Pass the word, and keep grenades and mortars away from him.",
  find = function(run)
    local evidence, hurt, exposed = {}, 0, 0
    for _, burst in ipairs(run.bursts) do
      if burst.side == "blue" and burst.prisoners > 0 then
        evidence[#evidence + 1] = burst.event
        exposed = exposed + 1
      end
    end
    for _, c in ipairs(run.casualties) do
      if c.prisoner and c.side == "red" and c.by == "blue" then
        evidence[#evidence + 1] = c.event
        hurt = hurt + 1
      end
    end
    if #evidence > 0 then
      local text = ("%d of our bursts fell within reach of a man who had given up, and hurt none."):format(exposed)
      if hurt > 0 then text = ("Our fire hurt %d of those who had given up."):format(hurt) end
      run:note { text = text, cost = 2 * exposed + 20 * hurt, evidence = evidence }
    end
  end,
}

finding "The wounded were dressed in time" {
  good = true,
  advice = "Keep doing this: a wound that nobody dresses can kill.",
  find = function(run)
    local evidence, slowest = {}, 0
    for _, c in ipairs(run.casualties) do
      if c.side == "blue" and (c.dressed or not c.killed) then
        evidence[#evidence + 1], slowest = c.event, math.max(slowest, (c.dressed or math.huge) - c.t)
      end
    end
    if #evidence > 0 and slowest <= 180 then
      run:note { text = ("Every wound was dressed, %d in all, and none waited more than %d s."):format(#evidence, math.ceil(slowest)), evidence = evidence }
    end
  end,
}

finding "The wounded were left" {
  advice = "Order aid as soon as the fire allows, and get urgent cases aboard a vehicle. A dressing only gains them time.",
  find = function(run)
    local TIME_TO_HELP = 180
    local evidence, undressed = {}, 0
    for _, c in ipairs(run.casualties) do
      if c.side == "blue" and c.bled_out and not c.evacuated and c.bled_out - c.t >= TIME_TO_HELP then
        evidence[#evidence + 1] = c.event
        undressed = undressed + (c.dressed and 0 or 1)
      end
    end
    if #evidence > 0 then
      local text = ("%d of the wounded died after lying three minutes or more, with no evacuation."):format(#evidence)
      if undressed > 0 then text = text .. (" %d had no dressing."):format(undressed) end
      run:note { text = text, cost = 3 * #evidence, evidence = evidence }
    end
  end,
}

finding "Our own fire hit our men" {
  advice = "Lift the bombs before the assault comes close to them, and keep units out of each other's fire.",
  find = function(run)
    local evidence, first = {}, nil
    for _, c in ipairs(run.casualties) do
      if c.side == "blue" and c.by == "blue" then
        evidence[#evidence + 1] = c.event
        first = first or c
      end
    end
    if first then
      local text = "%s was hit by a %s of our own at %s. In all, our own fire hit %d."
      run:note {
        text = text:format(first.name, first.means, run:clock(first.t), #evidence),
        unit = first.unit,
        cost = 10 * #evidence,
        evidence = evidence,
      }
    end
  end,
}
