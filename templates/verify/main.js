// Takes what is dropped, chosen, pasted or inside the page, and shows the findings.
const LARGEST = 50e6, MOST_REPORTS = 20000, MOST_RECORDS = 50;
const TOO_LARGE = `it is too large: this page takes ${LARGEST / 1e6} MB in all. Use pbem audit for more`;
let given = [], turns = 0;
const room = () => LARGEST - given.reduce((sum, one) => sum + one.size, 0);
const allGiven = (what) => given.flatMap((one) => one[what]);

function refuse(reason) {
  byId("refusal").append(html("span", {}, `${reason} `));
  byId("refusal").hidden = false;
}

// Returns whether it was taken.
function take(name, text, read = contentsOf) {
  const refused = (reason) => Boolean(refuse(`Not checked (${name}): ${reason}.`));
  if (text.length > room()) return refused(TOO_LARGE);
  const { records, receipts } = read(text);
  const isEmpty = !records.length && !receipts.length;
  if (isEmpty && /open\s+[0-9a-f]{64}[\s>]+hidden\s/.test(text))
    return refused("it is an invitation, which holds no roll. Compare its open anchor with the one that this page shows");
  if (isEmpty)
    return refused('it holds neither a record nor whole proof lines. A record begins with {"n": 1, and proof lines run from "game" to "link" at the foot of a report');
  if (allGiven("records").length + records.length > MOST_RECORDS || allGiven("receipts").length + receipts.length > MOST_REPORTS)
    return refused(`this page takes ${MOST_RECORDS} records and ${MOST_REPORTS} reports at a time`);
  given.push({ name, size: text.length, records, receipts });
  return true;
}

// Notepad's "Unicode" is UTF-16.
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  return new TextDecoder(encoding).decode(bytes);
}

async function takeFiles(files) {
  for (const file of files) {
    if (file.size > room()) refuse(`Not checked (${file.name}): ${TOO_LARGE}.`);
    else await textOf(file).then((text) => take(file.name, text), () => refuse(`${file.name} could not be read as a file.`));
  }
}

function givenView(name) {
  const [records, receipts] = ["records", "receipts"].map((what) => given.flatMap((one) => (one.name === name ? one[what] : [])));
  const held = [records.length && counted(records.length, "record"), receipts.length && counted(receipts.length, "report")];
  return html("li", {}, `${name}: ${held.filter(Boolean).join(" and ")}`);
}

// Changes what is given, and checks it all again. A later change stops this check.
async function change(how) {
  const turn = ++turns;
  for (const id of ["refusal", "verdicts", "details"]) byId(id).replaceChildren();
  byId("refusal").hidden = true;
  byId("working").hidden = false;
  window.scrollTo(0, 0);
  try {
    await how();
    byId("given").replaceChildren(...distinct(given.map((one) => one.name)).map(givenView));
    const all = await inSlices(findingsOf(allGiven("records"), allGiven("receipts")), (share) => {
      byId("progress").value = share;
      return turn === turns;
    });
    if (turn !== turns) return;
    const worstFirst = ["wrong", "unsure", "good"].flatMap((tone) => all.filter((found) => headline(found)[0] === tone));
    filled(byId("verdicts"), {}, worstFirst.map(verdictView));
    filled(byId("details"), {}, worstFirst.map((found) => [rollsView(found), luckView(found)]));
  } catch (error) {
    refuse(error instanceof Refusal ? error.message : `This page could not finish checking (${error.message}). Use pbem audit.`);
  }
  if (turn === turns) byId("working").hidden = true;
}

function takePasted(text) {
  return change(() => {
    if (take("Pasted text", text)) byId("text").value = "";
  });
}

byId("add").addEventListener("click", () => takePasted(byId("text").value));
byId("clear").addEventListener("click", () => change(() => ([given, byId("text").value] = [[], ""])));
byId("files").addEventListener("change", ({ target }) => {
  const files = [...target.files];
  target.value = "";
  change(() => takeFiles(files));
});
// A text box would take long to lay out a whole record.
byId("text").addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text");
  if (text.length < 100000) return;
  event.preventDefault();
  takePasted(text);
});
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", name === "dragover");
    if (name !== "drop") return;
    const files = [...event.dataTransfer.files];
    if (files.length) change(() => takeFiles(files));
    else takePasted(event.dataTransfer.getData("text"));
  });
}

byId("asleep").hidden = true;
change(() => {
  const { records, proofs } = JSON.parse(byId("embedded").textContent);
  for (const text of records) take("Inside this page", text, () => ({ records: [text || "\n"], receipts: [] }));
  for (const text of proofs) take("Inside this page", text);
});
