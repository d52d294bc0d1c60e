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

  // Each painter draws step `at`, from 1, on a fresh copy of the board's drawing.
  function paintProof(svg, steps, at) {
    const step = steps[at - 1], shade = make(svg, "g"), numbers = svg.querySelector(".shown");
    svg.querySelector(".marked").replaceWith(shade);
    numbers.replaceChildren();
    for (const square of step.focus) make(shade, "rect", { class: "lit", ...box(square, TATAMI_UNIT) });
    for (const mark of step.place) make(shade, "rect", { class: "now", ...box(mark, TATAMI_UNIT) });
    const written = steps.slice(0, at).flatMap((each) => each.place);
    for (const mark of written) {
      make(numbers, "text", { class: "written", ...centre(mark, TATAMI_UNIT, 8) }, mark[2]);
    }
    const struck = new Map();
    for (const [row, column, number] of step.remove) {
      struck.set(`${row},${column}`, (struck.get(`${row},${column}`) || "") + number);
    }
    for (const [square, text] of struck) {
      if (written.some((mark) => `${mark[0]},${mark[1]}` === square)) continue;
      make(numbers, "text", { class: "struck", ...centre(square.split(","), TATAMI_UNIT, 5) }, `×${text}`);
    }
  }

  function paintLine(svg, steps, at) {
    const { rows, focus } = steps[at - 1], [, , width] = svg.getAttribute("viewBox").split(" ");
    // The tallest board of the line sets the height, so that the buttons stay where they are.
    const height = Math.max(...steps.map((each) => each.rows.length)) * PAIRS_UNIT + 2;
    svg.setAttribute("viewBox", `-1 -1 ${width} ${height}`);
    svg.replaceChildren();
    rows.forEach((text, row) => [...text].forEach((mark, column) => {
      const square = [row + 1, column + 1];
      const taken = focus.some((each) => String(each) === String(square));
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
    board.after(controls, said);
    const back = make(controls, "button", { type: "button" }, "Back");
    const slider = make(controls, "input", { type: "range", min: 0, max: steps.length, value: 0, "aria-label": "Step" });
    const next = make(controls, "button", { type: "button" }, "Next");

    function show(wanted) {
      const at = Math.max(0, Math.min(steps.length, wanted)), svg = drawing.cloneNode(true);
      slider.value = at;
      back.setAttribute("aria-disabled", at === 0);
      next.setAttribute("aria-disabled", at === steps.length);
      said.replaceChildren();
      if (at === 0) {
        make(said, "p", { class: "reason" }, `${steps.length} step${steps.length > 1 ? "s" : ""}. Use Next, or the arrow keys.`);
      } else {
        const step = steps[at - 1];
        (isProof ? paintProof : paintLine)(svg, steps, at);
        make(make(said, "p"), "b", {}, `Step ${at} of ${steps.length}: ${step.label}`);
        for (const reason of step.reasons || []) make(said, "p", { class: "reason" }, reason);
        make(said, "p", {}, step.text);
      }
      board.replaceChildren(svg);
    }

    back.addEventListener("click", () => show(slider.valueAsNumber - 1));
    next.addEventListener("click", () => show(slider.valueAsNumber + 1));
    slider.addEventListener("input", () => show(slider.valueAsNumber));
    exhibit.addEventListener("keydown", (event) => {
      const at = slider.valueAsNumber;
      const wanted = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: steps.length }[event.key];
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
      make(header, "button", { type: "button" }, title).addEventListener("click", () => {
        const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
        for (const each of headers) each.removeAttribute("aria-sort");
        header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
        const compare = "numeric" in header.dataset ? (one, other) => one - other : inOrder;
        const keyed = [...body.rows].map((row) => [row.cells[column].textContent.trim(), row]);
        // Empty cells go last either way.
        keyed.sort(([one], [other]) => (one && other ? sign * compare(one, other) : !one - !other));
        body.append(...keyed.map(([, row]) => row));
      });
    });
  }

  function addFilters(table) {
    const RESULT = 3, rows = [...table.tBodies[0].rows];
    const filters = make(table.closest("section"), "div", { class: "filters" });
    table.parentNode.before(filters);
    const search = make(filters, "input", { type: "search", placeholder: "Filter", "aria-label": "Filter the records" });
    const choice = make(filters, "select", { "aria-label": "Result" });
    const count = make(filters, "span", { class: "key", "aria-live": "polite" });
    make(choice, "option", { value: "" }, "any result");
    for (const result of new Set(rows.map((row) => row.cells[RESULT].textContent))) make(choice, "option", {}, result);
    const texts = rows.map((row) => [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase());

    function filter() {
      const words = search.value.toLowerCase().split(/\s+/);
      rows.forEach((row, at) => {
        const chosen = !choice.value || row.cells[RESULT].textContent === choice.value;
        row.hidden = !(chosen && words.every((word) => texts[at].includes(word)));
      });
      count.textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
    }

    filters.addEventListener("input", filter);
    filter();
  }

  for (const data of document.querySelectorAll(".exhibit > script")) addStepper(data.parentNode, data);
  addSorting(document.getElementById("record-table"));
  addFilters(document.getElementById("record-table"));
})();
