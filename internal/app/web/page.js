"use strict";
const speed = 20;
const colours = { blue: "#5ab4f5", red: "#ff6257", civilian: "#ffffff" };
const [canvas, slider, clock, button] = ["people", "time", "clock", "play"].map((id) => document.getElementById(id));
const pen = canvas.getContext("2d");
let playedAt = null;

canvas.width = (1400 * run.Width) / Math.max(run.Width, run.Height);
canvas.height = (canvas.width * run.Height) / run.Width;
slider.min = run.Start;
slider.max = run.End;

function mark(side, x, y, hurt) {
  const r = 5;
  pen.beginPath();
  if (hurt) {
    pen.moveTo(x - r, y - r), pen.lineTo(x + r, y + r), pen.moveTo(x + r, y - r), pen.lineTo(x - r, y + r);
  } else if (side === "blue") {
    pen.arc(x, y, r, 0, 2 * Math.PI);
  } else if (side === "red") {
    pen.moveTo(x, y - 1.4 * r), pen.lineTo(x + 1.4 * r, y), pen.lineTo(x, y + 1.4 * r), pen.lineTo(x - 1.4 * r, y), pen.closePath();
  } else {
    pen.rect(x - 0.8 * r, y - 0.8 * r, 1.6 * r, 1.6 * r);
  }
  Object.assign(pen, { fillStyle: colours[side], strokeStyle: hurt ? colours[side] : "#0e1217", lineWidth: hurt ? 3 : 1.5 });
  pen.fill();
  pen.stroke();
}

function hull(ship, at) {
  const [from, to] = [Math.floor(at), Math.ceil(at)].map((i) => ship.Track[Math.min(i, ship.Track.length - 1)]);
  const pxPerM = canvas.width / run.Width;
  const px = (i) => ((from[i] + (to[i] - from[i]) * (at % 1)) * pxPerM) / 10;
  pen.save();
  pen.translate(px(0), canvas.height - px(1));
  Object.assign(pen, { font: "16px sans-serif", fillStyle: colours[ship.Side] });
  pen.fillText(ship.Name, 16, -16);
  pen.rotate((to[2] * Math.PI) / 180);
  pen.beginPath();
  ship.Outline.forEach(([starboard, ahead]) => pen.lineTo(starboard * pxPerM, -ahead * pxPerM));
  pen.closePath();
  Object.assign(pen, { fillStyle: "#5b6672", strokeStyle: colours[ship.Side], lineWidth: 2 });
  pen.fill();
  pen.stroke();
  pen.restore();
}

function show(seconds) {
  slider.value = seconds;
  const t = Number(slider.value);
  const at = (t - run.Start) / run.Step;
  const [from, to] = [Math.floor(at), Math.ceil(at)].map((i) => run.Frames[Math.min(i, run.Frames.length - 1)]);
  const px = (i) => ((from[i] + (to[i] - from[i]) * (at % 1)) * canvas.width) / (10 * run.Width);
  pen.clearRect(0, 0, canvas.width, canvas.height);
  (run.Ships || []).forEach((ship) => hull(ship, at));
  (run.Sides || []).forEach((side, i) => mark(side, px(3 * i), canvas.height - px(3 * i + 1), to[3 * i + 2] > 0));
  clock.textContent = "H+" + [t / 60, t % 60].map((n) => String(Math.floor(n)).padStart(2, "0")).join(":");
}

function play(on) {
  playedAt = on ? performance.now() : null;
  button.textContent = on ? "Pause" : "Play";
}

setInterval(() => {
  if (playedAt !== null) {
    show(Number(slider.value) + (speed * (performance.now() - playedAt)) / 1000);
    play(Number(slider.value) < run.End);
  }
}, 40);

const showLink = (link) => show(parseFloat(link.replace("#t=", "")) || run.Start);
button.onclick = () => play(playedAt === null);
slider.oninput = () => show(slider.value);
document.querySelectorAll('a[href^="#t="]').forEach((a) => (a.onclick = () => showLink(a.getAttribute("href"))));
showLink(location.hash);
