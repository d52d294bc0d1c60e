// Adds sorting, filtering and unfolding to a page that reads without them.
(() => {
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

  // On a phone a row has no header above it, so its figures carry their titles.
  function addTitles(table) {
    [...table.tHead.rows[0].cells].forEach((header, column) => {
      if (!("numeric" in header.dataset)) return;
      for (const row of table.tBodies[0].rows) row.cells[column].dataset.title = header.textContent.trim();
    });
  }

  function addFilters(table) {
    const rows = [...table.tBodies[0].rows], inOrder = new Intl.Collator("en", { numeric: true }).compare;
    const filters = make(table.closest("details"), "div", { class: "filters" });
    table.parentNode.before(filters);
    const search = make(filters, "input", { type: "search", class: "control", placeholder: "Search", autocomplete: "off", "aria-label": "Search the records" });
    const menus = ["Game", "Level", "Fault"].map((title) => {
      const key = title.toLowerCase(), menu = make(filters, "select", { class: "control", name: key, autocomplete: "off", "aria-label": title });
      const values = [...new Set(rows.flatMap((row) => row.dataset[key].split(" ")))];
      make(menu, "option", { value: "" }, key === "fault" ? "passing or failing" : `any ${key}`);
      for (const value of key === "fault" ? values : values.sort(inOrder)) make(menu, "option", {}, value);
      return menu;
    });
    const count = make(filters, "span", { class: "key", "aria-live": "polite" });
    const whole = (cell) => cell.querySelector("[title]")?.title ?? cell.querySelector("bdi")?.textContent ?? cell.textContent;
    const texts = rows.map((row) => [...row.cells].map(whole).join(" ").toLowerCase());
    const ids = rows.map((row) => whole(row.cells[0]).trim().toLowerCase());

    // A search that is somebody's whole id finds that record alone.
    function filter() {
      const wanted = search.value.trim().toLowerCase(), words = wanted.split(/\s+/);
      const isId = wanted !== "" && ids.includes(wanted), chosen = menus.filter((menu) => menu.value);
      rows.forEach((row, index) => {
        const isChosen = chosen.every((menu) => row.dataset[menu.name].split(" ").includes(menu.value));
        const isFound = isId ? ids[index] === wanted : words.every((word) => texts[index].includes(word));
        row.hidden = !(isChosen && isFound);
      });
      const shown = rows.filter((row) => !row.hidden).length, notice = document.getElementById("filtered");
      const asked = [...chosen.map((menu) => menu.value), search.value].join(" ").trim();
      count.textContent = `${shown} of ${rows.length} shown`;
      notice.textContent = `Filtered by “${asked}”: ${count.textContent}.`;
      notice.hidden = shown === rows.length;
    }

    filters.addEventListener("input", filter);
    // After Back, a browser may put the menus as they were, and sends no input event.
    addEventListener("pageshow", () => setTimeout(filter));
    filter();
  }

  function unfold(hash) {
    const target = document.getElementById(hash.slice(1));
    if (target?.localName === "details") target.open = true;
  }

  // Paper has no folds, so they are all opened for it, and closed again afterwards.
  function unfoldForPrint() {
    const closed = [...document.querySelectorAll(":is(.fold, .advice):not([open])")];
    for (const fold of closed) fold.open = true;
    addEventListener("afterprint", () => closed.forEach((fold) => { fold.open = false; }), { once: true });
  }

  const table = document.getElementById("record-table");
  addTitles(table);
  addSorting(table);
  addFilters(table);
  addEventListener("click", (event) => unfold(event.target.closest("a")?.hash ?? ""));
  addEventListener("hashchange", () => unfold(location.hash));
  addEventListener("beforeprint", unfoldForPrint);
  unfold(location.hash);
})();
