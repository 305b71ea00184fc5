"use strict";
const FRAME_MS = 1000;
const byId = (id) => document.getElementById(id);

async function unpack() {
  const bytes = Uint8Array.from(atob(byId("reel").textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function paragraph(kind, words) {
  return Object.assign(document.createElement("p"), { className: kind, textContent: words });
}

unpack().then(({ layers, frames }) => {
  const last = frames.length - 1;
  const log = byId("log");
  let at = 0;
  let timer = null;

  const items = frames.map((frame, number) => {
    const item = log.appendChild(document.createElement("li"));
    for (const [isHeading, story, details] of frame.log) {
      if (isHeading) item.append(paragraph("heading", story));
      else item.append(paragraph("story", story), paragraph("details", details || story));
    }
    item.onclick = () => seek(number);
    return item;
  });

  function show(number) {
    items[at].removeAttribute("aria-current");
    at = Math.min(Math.max(number, 0), last);
    items[at].setAttribute("aria-current", "step");
    // The renderer has escaped every name in these.
    byId("picture").innerHTML = frames[at].layers.map((layer) => layers[layer]).join("");
    byId("scrubber").value = at;
    byId("place").textContent = `${at + 1} / ${last + 1}`;
    log.scrollTop = items[at].offsetTop - log.clientHeight / 3;
  }

  function setPlaying(playing) {
    clearTimeout(timer);
    timer = playing && at < last ? setTimeout(advance, FRAME_MS / byId("speed").value) : null;
    byId("play").textContent = timer === null ? "Play" : "Pause";
  }

  function advance() {
    show(at + 1);
    setPlaying(true);
  }

  function seek(number) {
    show(number);
    setPlaying(false);
  }

  function toggle() {
    if (timer === null && at === last) show(0);
    setPlaying(timer === null);
  }

  const beginsRound = (frame) => frame.log.some(([isHeading]) => isHeading);
  const keys = {
    " ": toggle,
    ArrowLeft: () => seek(at - 1),
    ArrowRight: () => seek(at + 1),
    ArrowUp: () => seek(frames.findLastIndex((frame, n) => n < at && beginsRound(frame))),
    ArrowDown: () => seek(frames.findIndex((frame, n) => n === last || (n > at && beginsRound(frame)))),
    Home: () => seek(0),
    End: () => seek(last),
  };
  document.onkeydown = (event) => {
    const isTaken = event.target.id === "speed" || (event.target.id === "dice" && event.key === " ");
    if (event.key in keys && !isTaken && !(event.altKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      keys[event.key]();
    }
  };
  byId("play").onclick = toggle;
  byId("back").onclick = keys.ArrowLeft;
  byId("forward").onclick = keys.ArrowRight;
  byId("dice").onchange = () => show(at);
  byId("scrubber").max = last;
  byId("scrubber").oninput = (event) => seek(Number(event.target.value));
  show(0);
});
