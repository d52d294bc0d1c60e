// Shows the record that the address names: in a dialog over the report, or as the whole page.
(() => {
  const viewer = document.getElementById("viewer"), isDialog = viewer.localName === "dialog";
  const keyOf = (address) => String(new URLSearchParams(address));
  const grouped = (number) => number.toLocaleString("en");
  let accounts, onKey;

  async function unpackAccounts() {
    const lists = await Promise.all([...document.querySelectorAll("script.accounts")].map((data) => {
      const bytes = Uint8Array.from(atob(data.textContent), (letter) => letter.charCodeAt(0));
      return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
    }));
    return new Map(lists.flat().map((account) => [keyOf(account.address), account]));
  }

  function addTitle(name, detail) {
    const title = make(viewer, "div", { class: "title" });
    const heading = make(title, isDialog ? "h2" : "h1", { id: "viewer-title" });
    make(heading, "bdi", {}, name);
    make(heading, "small", {}, ` ${detail}`);
    if (isDialog) make(title, "button", { type: "button", class: "control" }, "Close").onclick = () => viewer.close();
  }

  function addSummary(account) {
    addTitle(account.name, [account.game, account.level && `level ${account.level}`].filter(Boolean).join(", "));
    for (const fault of account.faults ?? []) make(viewer, "p", { class: "verdict bad" }, `Fails: ${fault}`);
    if (!account.faults?.length) make(viewer, "p", { class: "verdict" }, "It passes.");
    const facts = account.facts?.length ? make(viewer, "dl") : null;
    for (const [name, value] of account.facts ?? []) {
      const fact = make(facts, "div");
      make(fact, "dt", {}, name);
      make(fact, "dd", {}, value);
    }
    if (account.command) {
      const notice = make(viewer, "p", { class: "notice" }, "Its drawings are left out, to keep this page small. To see them, use:");
      make(notice, "code", { class: "command" }, account.command);
    }
  }

  function addRounds(parent, rounds, choose) {
    const table = make(parent, "table", { class: "rounds" }), head = make(make(table, "thead"), "tr");
    const key = "A round costs its empty squares times its weight, and the costs add up to the difficulty. Choose one to see it.";
    table.prepend(make(table, "caption", { class: "key" }, key));
    for (const name of ["round", "needs", "writes", "cost"]) make(head, "th", { scope: "col" }, name);
    const body = make(table, "tbody"), most = Math.max(...rounds.map((round) => round.empty * round.weight));
    return rounds.map((round, index) => {
      const row = make(body, "tr", { class: round.is_dear ? "dear" : "" }), cost = round.empty * round.weight;
      const button = { type: "button", "aria-label": `Round ${round.number}` };
      make(make(row, "td"), "button", button, round.number).onclick = () => choose(index);
      make(row, "td", {}, round.needs);
      make(row, "td", {}, round.writes.length);
      const bar = { class: "cost", style: `--share:${100 * cost / most}%` };
      make(row, "td", bar, `${round.empty} × ${round.weight} = ${grouped(cost)}${round.is_dear ? ", sticking point" : ""}`);
      return row;
    });
  }

  function addTerms(parent, account) {
    const text = [account.faults, account.facts, account.why].flat(2).join(" ").toLowerCase();
    const isUsed = (term) => new RegExp(`(?<![\\w-])${term}s?(?![\\w-])`).test(text);
    for (const term of Object.keys(TERMS).filter((term) => term !== "touch" && isUsed(term))) {
      const line = make(parent, "p", { class: "key" });
      make(line, "dfn", {}, term);
      line.append(`: ${TERMS[term]}`);
    }
  }

  function roundsView(rounds) {
    const frames = rounds.map((round) => ({
      label: `Round ${round.number}, ${round.needs}`,
      text: `With ${round.empty} empty, the shaded ${round.writes.length > 1 ? "squares are" : "square is"} all that this round can write.`
        + (round.example ? ` ${round.example.text}` : ""),
      technique: round.example?.technique, lit: round.example?.lit, place: round.writes,
    }));
    return { name: "Rounds", frames, isRounds: true };
  }

  function addViews(account) {
    const rounds = account.rounds ?? [], views = [...account.views, ...rounds.length ? [roundsView(rounds)] : []];
    const panes = make(viewer, "div", { class: account.columns > 12 ? "panes wide" : "panes" }), stage = make(panes, "div", { class: "stage" });
    const side = make(panes, "div", { class: "why" }), tabs = make(stage, "div", { class: "views" });
    const note = make(stage, "p", { class: "key" }), steps = make(stage, "div", { class: "steps" });
    // The words come before the drawing, whose height changes, so that the buttons stay put.
    const said = make(stage, "div", { class: "said", "aria-live": "polite" });
    const drawing = make(stage, "div", { class: "drawing", tabindex: 0, role: "group", "aria-label": "Drawing" });
    const below = make(stage, "div", { class: "key" });
    const back = make(steps, "button", { type: "button", class: "control" }, "Back");
    const slider = make(steps, "input", { type: "range", min: 0, autocomplete: "off", "aria-label": "Step" });
    const next = make(steps, "button", { type: "button", class: "control" }, "Next");
    const buttons = views.map((one) => make(tabs, "button", { type: "button", class: "control" }, one.name));
    if (account.why?.length) make(side, isDialog ? "h3" : "h2", { style: "margin:6px 0;font-size:1.1rem" }, "How hard it is, and why");
    for (const sentence of account.why ?? []) make(side, "p", {}, sentence);
    const rows = rounds.length ? addRounds(side, rounds, (index) => {
      show(views.at(-1), index + 1);
      stage.scrollIntoView({ block: "nearest" });
    }) : [];
    addTerms(side, account);
    if (account.caveat) make(side, "p", { class: "key" }, account.caveat);
    let view, step;

    // Step 0 of a view with several frames is the puzzle as it is given.
    function show(chosen, wanted) {
      const count = chosen.frames.length, hasSteps = count > 1;
      view = chosen;
      step = hasSteps ? Math.max(0, Math.min(count, wanted)) : 1;
      const frame = view.frames[step - 1] ?? { text: `${count} steps. Use Next, or the arrow keys.` };
      buttons.forEach((button, index) => button.setAttribute("aria-pressed", views[index] === view));
      note.textContent = view.note ?? "";
      steps.hidden = !hasSteps;
      Object.assign(slider, { max: count, value: step });
      back.setAttribute("aria-disabled", step === 0);
      next.setAttribute("aria-disabled", step === count);
      for (const part of [said, drawing, below]) part.replaceChildren();
      const label = hasSteps && step && !view.isRounds ? `Step ${step} of ${count}: ${frame.label}` : frame.label;
      if (label) make(make(said, "p"), "b", {}, label);
      make(said, "p", {}, frame.text);
      drawPuzzle(drawing, account, frame, view.frames.slice(0, step).flatMap((earlier) => earlier.place ?? []));
      for (const line of frame.lines ?? []) make(below, "p", { class: line.startsWith(" ") ? "chain" : "" }, line);
      if (frame.technique) make(below, "p", {}, `${frame.technique}: ${TERMS[frame.technique]}`);
      if (account.mats) make(below, "p", {}, "Givens are bold, and the numbers that follow from them are blue.");
      if (view.moves?.length) make(below, "p", { class: "moves" }, `The moves: ${view.moves.join(", ")}`);
      const isWritten = (round) => round.writes.some((mark) => String(mark) === String(frame.place?.[0]));
      rows.forEach((row, index) => row.setAttribute("aria-current", isWritten(rounds[index])));
    }

    buttons.forEach((button, index) => { button.onclick = () => show(views[index], 0); });
    back.onclick = () => show(view, step - 1);
    next.onclick = () => show(view, step + 1);
    slider.oninput = () => show(view, slider.valueAsNumber);
    onKey = (event) => {
      const wanted = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: Infinity }[event.key];
      if (wanted === undefined || steps.hidden || event.altKey || event.metaKey) return;
      event.preventDefault();
      show(view, wanted);
    };
    show(views[0], 0);
  }

  async function follow() {
    const address = location.hash.slice(1) || viewer.dataset.first || "";
    if (!address.startsWith("record=")) return isDialog && viewer.close();
    const account = (await (accounts ??= unpackAccounts())).get(keyOf(address));
    viewer.replaceChildren();
    onKey = null;
    if (account) {
      addSummary(account);
      if (account.views?.length) addViews(account);
    } else {
      addTitle(new URLSearchParams(address).get("record"), "");
      make(viewer, "p", { class: "notice" }, "This page has no such record. To draw any one, use tatami explain or pairs explain, with --id and --out.");
    }
    if (isDialog && !viewer.open) viewer.showModal();
  }

  viewer.addEventListener("close", () => {
    onKey = null;
    if (location.hash.startsWith("#record=")) history.pushState(null, "", location.href.split("#")[0]);
  });
  addEventListener("keydown", (event) => onKey?.(event));
  addEventListener("hashchange", follow);
  follow();
})();
