for (const text of JSON.parse(document.getElementById("embedded").textContent).records) {
  const checked = new Checked();
  Array.from(checked.read(text));
  document.getElementById("asleep").hidden = true;
  document.getElementById("verdicts").append(checked.flaw ? `Line ${checked.flaw.line}: ${checked.flaw.message}. ` : "The record checks. ");
}
