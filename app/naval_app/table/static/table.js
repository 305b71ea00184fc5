// What has to happen in the browser: keys, pointer gestures, sizes, and reading forms.
window.naval = {
  values(event) {
    const form = event.currentTarget;
    const values = Object.fromEntries(new FormData(form, event.submitter));
    for (const box of form.querySelectorAll("[type=checkbox]")) {
      values[box.name] = box.checked ? "on" : "off";
    }
    return values;
  },
  pickFile(event) {
    event.currentTarget.parentElement.querySelector("[type=file]").click();
  },
};

(() => {
  const DRAG_PIXELS = 8;
  const tell = (chart, name, detail) => chart.dispatchEvent(new CustomEvent(name, { detail }));

  // A key presses the button that shows it. An open dialog keeps the keys to itself.
  document.addEventListener("keydown", (event) => {
    const typing = event.target.closest("input, select, textarea");
    if (event.repeat || event.altKey || (typing && event.key !== "Escape")) return;
    let key = { " ": "space", "=": "+", Escape: "esc" }[event.key] ?? event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      if (event.shiftKey) key = "y";
    }
    if (key === "space" && event.target.matches("button:focus-visible, summary:focus-visible")) return;
    const scope = document.querySelector(".sheet") ?? document;
    const pressed = [...scope.querySelectorAll("[data-key]")].find((b) => b.dataset.key === key);
    if (pressed) {
      event.preventDefault();
      pressed.click();
    }
  });
  // In a form of dice, Enter or the space bar moves on: past the damage of a shot that has missed.
  document.addEventListener("keydown", (event) => {
    const boxes = [...document.querySelectorAll(".dice input")];
    if (!boxes.includes(event.target) || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    const isDamage = (box) => box?.closest(".damage");
    const isMiss = (box) => box.value !== "" && Number(box.value) < Number(box.dataset.hitsOn);
    const place = boxes.indexOf(event.target);
    const shot = boxes.slice(boxes.slice(0, place).findLastIndex(isDamage) + 1, place + 1);
    const next = boxes[place + (isDamage(boxes[place + 1]) && shot.every(isMiss) ? 2 : 1)];
    const rollsAll = event.key === " " && boxes.every((box) => box.value === "");
    if (next && !rollsAll) next.focus();
    else if (!event.repeat) event.target.form.requestSubmit();
  });

  let lastClicked = null;
  const guardClick = (event) => {
    const clicked = event.detail && event.target.closest("button, summary");
    if (!clicked) return;
    // The space bar is for the main button again, and not for this one.
    clicked.blur();
    // The second half of a double click must not press whatever has just taken the button's place.
    if (event.detail > 1 && clicked.ariaLabel !== lastClicked) event.stopPropagation();
    else lastClicked = clicked.ariaLabel;
  };
  document.addEventListener("click", guardClick, { capture: true });
  // A captain that searches takes seconds, so a button shows that it is being answered.
  document.addEventListener("click", (event) => event.target.closest(".dock button")?.classList.add("pressed"));

  const pointOn = (svg, event) => {
    const point = new DOMPoint(event.clientX, event.clientY);
    const { x, y } = point.matrixTransform(svg.getScreenCTM().inverse());
    return [x, y];
  };
  const letters = (x) => (x >= 26 ? letters(Math.floor(x / 26) - 1) : "") + String.fromCharCode(65 + (x % 26));
  const squareName = (svg, [x, y]) => {
    const [shape, ...numbers] = (svg.dataset.grid ?? "").split(" ");
    const [left, top, cell, firstColumn, topRow, columns, rows] = numbers.map(Number);
    const [across, down] = [Math.floor((x - left) / cell), Math.floor((y - top) / cell)];
    const isOnMap = shape === "squares" && across >= 0 && across < columns && down >= 0 && down < rows;
    return isOnMap ? letters(firstColumn + across) + (topRow - down + 1) : "";
  };

  let press = null;
  document.addEventListener("pointerdown", (event) => {
    const svg = event.button === 0 && event.target.closest(".picture > svg");
    if (!svg) return;
    const agent = event.target.closest("[data-agent]")?.dataset.agent;
    const start = pointOn(svg, event);
    press = { chart: svg.closest(".chart"), event, start, from: squareName(svg, start), agent };
  });
  document.addEventListener("pointermove", (event) => {
    const svg = event.target.closest?.(".picture > svg");
    const label = document.querySelector(".pointed");
    const here = svg ? squareName(svg, pointOn(svg, event)) : "";
    if (label) label.dataset.square = press?.from && press.from !== here ? `${press.from} \u2192 ${here}` : here;
  });
  document.addEventListener("pointerup", (event) => {
    if (!press) return;
    const { chart, start, agent, event: down } = press;
    press = null;
    tell(chart, "gesture", {
      start,
      end: pointOn(chart.querySelector("svg"), event),
      agent: agent === undefined ? null : Number(agent),
      isDrag: Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRAG_PIXELS,
    });
  });

  const sizes = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) tell(target, "sized", [contentRect.width, contentRect.height]);
  });
  // Each element that asks for something as it appears gets it once.
  const seen = new WeakSet();
  const fresh = (selector) => [...document.querySelectorAll(selector)].filter((e) => !seen.has(e) && seen.add(e));
  new MutationObserver(() => {
    for (const button of document.querySelectorAll(".pressed")) button.classList.remove("pressed");
    for (const chart of fresh(".chart")) sizes.observe(chart);
    for (const field of fresh("[data-focus]")) field.focus();
    for (const item of fresh("[data-reveal]")) item.scrollIntoView({ block: item.dataset.reveal, inline: "nearest" });
  }).observe(document.documentElement, { childList: true, subtree: true });
})();
