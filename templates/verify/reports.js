// What saved reports say, and how that compares with a record, as in pbem/proof/histories.py.
const HEAD = new RegExp(
  String.raw`game (\S{1,200}) head (\d{1,9}) prev HASH signed HASH\s*HASH key HASH roll (\d{1,9}) link HASH(?: salt HASH)?(?: dice (chains|beacon))?`
    .replace(/ /g, "\\s+").replace(/HASH/g, "([0-9a-f]{64})"),
  "g",
);
const SEAL = /line\s+(\d{1,9})\s+of\s+the\s+record:\s+seal\s+([0-9a-f]{64})/g;
const ORDER = /^\[(\d{1,9})\] \w[\w -]{0,99}: (.+)$/gm;
// One roll's result, as pbem/render/story.py tells it: dice, or a draw, whose item may be a number too.
const RESULT = String.raw`(?:\d{1,9}(?!\s\(\d+\sof\s)(?:\s\+\s\d{1,9}){0,999}(?:\s=\s\d+)?(?:\son\sd\d{1,9})?|[^:;()]{1,80}\s\(\d{1,9}\sof\s\d{1,9}\))`;
// A purpose in quotes is a player's own words, so no result is read from inside it.
const TOLD = new RegExp(
  String.raw`^Rolls?\s(\d{1,9}(?:-\d{1,9}|(?:,\s\d{1,9}){0,999})),\s((?:"[^"]{0,300}"|(?!^Rolls?\s)[^"]){1,300}?):\s(${RESULT}(?:;\s${RESULT}){0,999})$`,
  "gm",
);
const MOST_LINKS = 8 * CHAIN_LENGTH;
const singleSpaced = (text) => text.trim().split(/\s+/).join(" ");

// One receipt for each set of proof lines, with the seals, orders and rolls that stand before it.
function readReceipts(written) {
  const text = written.split("\n").map((line) => singleSpaced(line.replace(/^[\s>]+/, ""))).filter(Boolean).join("\n");
  let start = 0;
  return Array.from(text.matchAll(HEAD), (found) => {
    const [all, game, n, prev, first, second, key, roll, link, salt, dice] = found;
    const before = text.slice(start, found.index);
    const byLine = (pattern) => new Map(Array.from(before.matchAll(pattern), ([, line, words]) => [Number(line), words]));
    start = found.index + all.length;
    return {
      game, n: Number(n), prev, signature: first + second, key, roll: Number(roll), link, salt, dice,
      seals: byLine(SEAL), orders: byLine(ORDER), told: [...before.matchAll(TOLD)].flatMap(toldRolls),
    };
  });
}

function toldRolls([, named, why, said]) {
  const results = said.split(";").map(singleSpaced), given = named.split(/[-,]/).map(Number);
  const isRange = named.includes("-");
  if ((isRange ? given[1] - given[0] + 1 : given.length) !== results.length) return [];
  return results.map((result, i) => {
    const drawn = /\((\d+) of (\d+)\)$/.exec(result);
    const faces = (drawn ? [drawn[1]] : result.split(/ =| on/)[0].split("+")).map(Number);
    const sides = Number(drawn ? drawn[2] : /on d(\d+)/.exec(result)?.[1] || 6);
    return { chain: "open", roll: isRange ? given[0] + i : given[i], why: singleSpaced(why), faces, sides };
  });
}

// Gives each receipt `genuine`, and `links`: its chain from the anchor on. Each link is hashed once.
function* examine(receipts) {
  const known = new Map();
  for (const [i, receipt] of receipts.entries()) {
    receipt.genuine = headIsSigned(receipt.key, receipt.game, receipt.n, receipt.prev, receipt.signature);
    receipt.links = [];
    yield i / receipts.length;
    if (!receipt.genuine || receipt.roll > CHAIN_LENGTH) continue;
    const walked = [];
    let { roll, link } = receipt;
    for (; roll >= 0 && !known.has(roll + link); roll--, link = sha(link)) {
      walked.push([roll, link]);
      if (roll % 512 === 511) yield;
    }
    receipt.links = known.get(roll + link) || [];
    for (const [number, step] of walked.reverse()) known.set(number + (receipt.links[number] = step), receipt.links);
    if (known.size > MOST_LINKS) throw new Refusal("These reports name too many different chains. Give fewer at a time.");
  }
}

const agrees = (checked, receipt) => receipt.key === checked.offer.key && checked.lines[receipt.n - 1]?.prev === receipt.prev;

// A report may bear the record's head and yet say something else: only the head is signed.
function* differences(checked, { n: head, links, seals, orders }) {
  const report = `The report signed at line ${head}`;
  if (!checked.anchors.has(links[0])) yield `${report} gives a link that is on no chain of this record.`;
  for (const [n, hash] of seals)
    if (n <= head && checked.seals.get(n)?.hash !== hash) yield `${report} gives another seal for line ${n} than the record.`;
  for (const [n, text] of orders) {
    const line = n <= head && (checked.unveiled.get(n) || checked.lines[n - 1]);
    if (isA(line, "order") && !line.text.startsWith(text) && !text.startsWith(`${line.text} `))
      yield `${report} gives line ${n} as '${text}'; the record has '${line.text}'.`;
  }
}

// The line of a restore that explains why the record lacks this head, or 0.
function lostInRestore(checked, receipt) {
  if (receipt.key !== checked.offer.key) return 0;
  const anchor = receipt.links[0];
  let offered = false;
  for (const line of checked.lines) {
    if (line.kind === "offer") offered = line.anchors.open === anchor;
    else if (line.kind === "restore" && ((offered && line.n <= receipt.n) || line.lost.includes(anchor))) return line.n;
  }
  return 0;
}

// The first line at which the record can be shown to differ from a genuine head that it does not hold.
function disagreement(checked, receipt, agreed) {
  const { lines } = checked, { seals, orders, source = "a saved report" } = receipt;
  if (checked.offer.key !== receipt.key) return new Flaw(1, `the record is signed with another key than ${source}`);
  for (const n of [...seals.keys(), ...orders.keys()].sort((a, b) => a - b)) {
    const line = checked.unveiled.get(n) || lines[n - 1];
    if (n <= agreed || !line || line.kind === "withheld") continue;
    if (seals.has(n) && !(line.kind === "seal" && line.hash === seals.get(n)))
      return new Flaw(n, "the seal is not the one that a saved report gives");
    // A long order is wrapped in its report, so only its start is known.
    if (orders.has(n) && !(line.kind === "order" && line.text.startsWith(orders.get(n))))
      return new Flaw(n, `a saved report gives this line as the order '${orders.get(n)}'`);
  }
  if (receipt.n > lines.length)
    return new Flaw(lines.length + 1, `the record stops here, but ${source} is signed at line ${receipt.n}`);
  return new Flaw(
    agreed + 1,
    `${source} holds another signed head for line ${receipt.n}: the record was rewritten somewhere in lines ${agreed + 1} to ${receipt.n}`,
  );
}
