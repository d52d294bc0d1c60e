"use strict";
// Adds stepping, sorting and filtering to a page that reads without them. Text is never markup here.
(() => {
  const TATAMI_UNIT = 40, PAIRS_UNIT = 36;

  function make(parent, name, attributes = {}, text = "") {
    const node = document.createElementNS(parent.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
    node.textContent = text;
    return parent.appendChild(node);
  }

  const box = ([row, column], unit) =>
    ({ x: (column - 1) * unit, y: (row - 1) * unit, width: unit, height: unit });
  const centre = ([row, column], unit, drop) =>
    ({ x: (column - 0.5) * unit, y: (row - 0.5) * unit + drop });

  // By square: the numbers that these steps remove.
  function removals(steps) {
    const struck = new Map();
    for (const [row, column, number] of steps.flatMap((step) => step.remove || [])) {
      struck.set(`${row},${column}`, [...struck.get(`${row},${column}`) || [], number].sort());
    }
    return struck;
  }

  // Each painter draws step `current`, from 1, on a fresh copy of the board's drawing.
  function paintProof(svg, steps, current) {
    const step = steps[current - 1], shade = make(svg, "g"), numbers = svg.querySelector(".shown");
    const write = (kind, square, drop, text) =>
      make(numbers, "text", { class: kind, ...centre(square, TATAMI_UNIT, drop) }, text);
    svg.querySelector(".marked").replaceWith(shade);
    numbers.replaceChildren();
    for (const square of step.focus) make(shade, "rect", { class: "lit", ...box(square, TATAMI_UNIT) });
    for (const mark of step.place || []) make(shade, "rect", { class: "now", ...box(mark, TATAMI_UNIT) });
    const written = steps.slice(0, current).flatMap((step) => step.place || []);
    for (const mark of written) write("written", mark, 8, mark[2]);
    for (const mark of step.stall || []) {
      write("candidates", mark, 5, mark[2]).setAttribute("font-size", Math.min(14, 56 / mark[2].length));
    }
    if (step.stall) return;
    const filled = new Set(written.map(([row, column]) => `${row},${column}`));
    for (const [kind, drop, removing] of [["earlier", -8, steps.slice(0, current - 1)], ["struck", 11, [step]]]) {
      for (const [square, lost] of removals(removing)) {
        if (!filled.has(square)) write(kind, square.split(","), drop, `×${lost.join("")}`);
      }
    }
  }

  function paintLine(svg, steps, current) {
    const { rows, focus } = steps[current - 1], [, , width] = svg.getAttribute("viewBox").split(" ");
    const height = Math.max(rows.length, 1) * PAIRS_UNIT + 2;
    svg.setAttribute("viewBox", `-1 -1 ${width} ${height}`);
    svg.replaceChildren();
    rows.forEach((text, row) => [...text].forEach((mark, column) => {
      const square = [row + 1, column + 1];
      const taken = focus.some((other) => String(other) === String(square));
      const look = taken ? { class: "now" } : { style: "fill:var(--paper)" };
      make(svg, "rect", { ...box(square, PAIRS_UNIT), ...look }).style.stroke = "var(--rule)";
      if (mark !== ".") make(svg, "text", { ...centre(square, PAIRS_UNIT, 7), style: "fill:var(--ink)" }, mark);
    }));
  }

  function addStepper(exhibit, data) {
    const steps = JSON.parse(data.textContent), board = exhibit.querySelector(".board");
    const drawing = board.firstElementChild, isProof = exhibit.dataset.game === "tatami";
    const controls = make(exhibit, "div", { class: "controls" });
    const said = make(exhibit, "div", { class: "said", "aria-live": "polite" });
    const reasons = make(exhibit, "div", { class: "reasons" });
    // Above the board, whose height changes, the buttons stay put and the conclusion stays in sight.
    board.before(controls, said);
    board.after(reasons);
    const back = make(controls, "button", { type: "button" }, "Back");
    const slider = make(controls, "input", { type: "range", min: 0, max: steps.length, value: 0, autocomplete: "off", "aria-label": "Step" });
    const next = make(controls, "button", { type: "button" }, "Next");

    function show(wanted) {
      const current = Math.max(0, Math.min(steps.length, wanted)), svg = drawing.cloneNode(true);
      slider.value = current;
      back.setAttribute("aria-disabled", current === 0);
      next.setAttribute("aria-disabled", current === steps.length);
      said.replaceChildren();
      reasons.replaceChildren();
      exhibit.classList.toggle("at-start", current === 0);
      if (current === 0) {
        make(said, "p", { class: "reason" }, `${steps.length} step${steps.length > 1 ? "s" : ""}. Use Next, or the arrow keys.${isProof ? " ×23 rules out 2 and 3." : ""}`);
      } else {
        const step = steps[current - 1];
        (isProof ? paintProof : paintLine)(svg, steps, current);
        make(make(said, "p"), "b", {}, `Step ${current} of ${steps.length}: ${step.label}`);
        for (const reason of step.reasons || []) make(reasons, "p", { class: "reason" }, reason);
        make(said, "p", {}, step.text);
      }
      board.replaceChildren(svg);
    }

    back.addEventListener("click", () => show(slider.valueAsNumber - 1));
    next.addEventListener("click", () => show(slider.valueAsNumber + 1));
    slider.addEventListener("input", () => show(slider.valueAsNumber));
    exhibit.addEventListener("keydown", (event) => {
      const current = slider.valueAsNumber;
      const wanted = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: steps.length }[event.key];
      if (wanted === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      show(wanted);
    });
    show(0);
  }

  function addSorting(table) {
    const headers = [...table.tHead.rows[0].cells], body = table.tBodies[0];
    const inOrder = new Intl.Collator("en", { numeric: true }).compare;
    headers.forEach((header, column) => {
      const title = header.textContent.trim();
      header.textContent = "";
      make(header, "span", { class: "print-only" }, title); // a button isn't repeated on later pages
      make(header, "button", { type: "button" }, title).addEventListener("click", () => {
        const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
        for (const other of headers) other.removeAttribute("aria-sort");
        header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
        const compare = "numeric" in header.dataset ? (one, other) => one - other : inOrder;
        const keyed = [...body.rows].map((row) => [row.cells[column].textContent.trim(), row]);
        // Empty cells go last either way.
        keyed.sort(([one], [other]) => (one && other ? sign * compare(one, other) : !one - !other));
        body.append(...keyed.map(([, row]) => row));
        table.parentNode.scrollTop = 0;
      });
    });
  }

  function addFilters(table) {
    const FAILING = "failing", rows = [...table.tBodies[0].rows];
    const filters = make(table.closest("section"), "div", { class: "filters" });
    table.parentNode.before(filters);
    const search = make(filters, "input", { type: "search", placeholder: "Filter", autocomplete: "off", "aria-label": "Filter the records" });
    const choice = make(filters, "select", { autocomplete: "off", "aria-label": "Result" });
    const count = make(filters, "span", { class: "key", "aria-live": "polite" });
    make(choice, "option", { value: "" }, "any result");
    for (const result of new Set([FAILING, ...rows.map((row) => row.dataset.result)])) make(choice, "option", {}, result);
    const whole = (cell) => cell.querySelector("[title]")?.title ?? cell.textContent;
    const texts = rows.map((row) => [...row.cells].map(whole).join(" ").toLowerCase());
    const ids = rows.map((row) => whole(row.cells[0]).trim().toLowerCase());

    // A search that is somebody's whole id finds that record alone.
    function filter() {
      const wanted = search.value.trim().toLowerCase(), words = wanted.split(/\s+/);
      const isId = wanted !== "" && ids.includes(wanted);
      rows.forEach((row, index) => {
        const chosen = ["", row.dataset.result, row.querySelector(".fails") && FAILING].includes(choice.value);
        const found = isId ? ids[index] === wanted : words.every((word) => texts[index].includes(word));
        row.hidden = !(chosen && found);
      });
      const shown = rows.filter((row) => !row.hidden).length, notice = document.getElementById("filtered");
      count.textContent = `${shown} of ${rows.length} shown`;
      notice.textContent = `Filtered by “${`${choice.value} ${search.value}`.trim()}”: ${count.textContent}.`;
      notice.hidden = shown === rows.length;
    }

    filters.addEventListener("input", filter);
    // After Back, a browser may put the menu as it was, and sends no input event.
    addEventListener("pageshow", () => setTimeout(filter));
    filter();
  }

  for (const data of document.querySelectorAll(".exhibit > script")) addStepper(data.parentNode, data);
  addSorting(document.getElementById("record-table"));
  addFilters(document.getElementById("record-table"));
})();
