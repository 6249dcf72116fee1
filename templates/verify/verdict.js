// The verdict on one game.
function headline({ flaw, faults, doubts, checked, proved }) {
  if (flaw) return ["wrong", `The record is wrong at line ${flaw.line}`];
  if (faults.length) return ["wrong", "The reports do not check"];
  if (!proved.length) return ["wrong", "The proof lines do not check"];
  if (doubts.length) return ["unsure", checked ? "The record checks, but a report does not" : "The reports check only in part"];
  if (checked?.all("beacon").length) return ["good", "The record checks, if its beacon rounds are real"];
  return ["good", checked ? "The record checks" : "The proof lines check"];
}

function verdictView(found) {
  const [tone, title] = headline(found), { flaw, checked, game } = found;
  const titled = (heading, texts) => texts.length > 0 && [html("h3", {}, heading), bullets(texts)];
  const about = checked?.offer ? ` (${checked.offer.ruleset}; ${checked.offer.seats.join(", ")})` : "";
  const isWrong = tone === "wrong";
  return html(
    "article", {},
    html(
      "div", { class: `verdict ${tone}` },
      html("h2", {}, title),
      isText(game) && html("p", { class: "faint" }, `Game ${game}${about}`),
      flaw && html("p", { class: "flaw" }, `Line ${flaw.line}: ${flaw.message}.`),
      bullets([...found.faults, ...found.doubts]),
      isWrong
        ? html("p", {}, "A damaged copy fails too. If a fresh one fails in the same way, keep your mails, and show this to your opponent and your director.")
        : titled("Proved", found.proved),
    ),
    !isWrong && [titled("Not proved", found.unproved), titled("Also in the record", found.remarks)].flat(),
    found.compare.length > 0 && [
      html("h3", {}, "Compare with your mails"),
      found.compare.slice(0, LONGEST_LIST).map(([name, value]) => html("div", { class: "faint" }, name, html("pre", {}, value))),
    ],
  );
}
