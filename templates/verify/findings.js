// What is proved about one game and what is not, in plain words.
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const distinct = (items) => [...new Set(items)].filter(Boolean);
const ONLY_AUDIT =
  "That the rules allow these orders and call for these rolls. Only pbem audit replays the rules and checks the beacon's signature.";
const ONLY_AUDIT_EVENT =
  "That the pairings, sides, scores and places follow from the event's rules, its lots and its games. Only pbem audit works them out again.";
const isEvent = (lines) => lines.some((line) => line.kind === "event");
const ANCHOR = "Open anchor (in your invitation)", KEY = "Judge's key (in every report)";

class Findings {
  constructor(game) {
    Object.assign(this, { game, flaw: null, checked: null, rolls: [] });
    Object.assign(this, { faults: [], doubts: [], proved: [], unproved: [], remarks: [], compare: [] });
  }
}

// Findings for each record, and for each game that has reports alone.
function* findingsOf(texts, given) {
  const receipts = [...given].sort((a, b) => a.n - b.n), records = [], all = [];
  yield* examine(receipts);
  for (const text of distinct(texts)) records.push(yield* new Checked().read(text));
  for (const checked of records) {
    const game = checked.offer?.game;
    const shorter = records.filter((other) => other !== checked && other.lines.length <= checked.lines.length);
    const mine = [...receipts, ...shorter.flatMap(lastHeadOf)].filter((receipt) => receipt.game === game);
    all.push(yield* ofRecord(checked, mine.sort((a, b) => a.n - b.n)));
    if (records.some((other) => other.offer?.game === game && other.lines.length > checked.lines.length))
      all[all.length - 1].remarks.push("Another copy of this game's record goes on further: this one is older, or was cut short.");
  }
  for (const game of distinct(receipts.map((receipt) => receipt.game)))
    if (!records.some((checked) => checked.offer?.game === game))
      all.push(yield* ofReports(game, receipts.filter((receipt) => receipt.game === game)));
  return all;
}

// Another copy of a record is held against it as a report would be.
function lastHeadOf(checked) {
  const { offer, chains } = checked;
  return checked.all("head").slice(-1).map(({ n, prev }) => ({
    source: "another copy of the record", game: offer.game, key: offer.key, n, prev, genuine: true,
    links: [chains.offer.anchors.open], seals: new Map(), orders: new Map(), told: [],
  }));
}

function* ofRecord(checked, receipts) {
  const found = Object.assign(new Findings(checked.offer?.game), { checked, flaw: checked.flaw, rolls: checked.all("roll") });
  if (!checked.offer) return found;
  const open = found.rolls.filter((roll) => roll.chain === "open"), hidden = found.rolls.length - open.length;
  const rounds = checked.all("beacon").length, sealed = checked.seals.size - checked.opened.size;
  const { proved, unproved } = found, { unrevealedRolls } = checked;
  proved.push(`The record's ${counted(checked.lines.length, "line")} form one chain of hashes, under ${counted(checked.all("head").length, "good signature")}.`);
  if (open.length)
    proved.push(`Every open roll (${open.length}) uses the next link of a chain that was fixed before the seats accepted, and shows the faces that its link gives.`);
  if (hidden > unrevealedRolls) proved.push(`The links of ${counted(hidden - unrevealedRolls, "hidden roll")} lead to the hidden chain's anchor.`);
  if (checked.opened.size) proved.push(`Every opened seal (${checked.opened.size}) holds the text that was sealed.`);
  const event = isEvent(checked.lines);
  unproved.push(event ? ONLY_AUDIT_EVENT : ONLY_AUDIT);
  if (unrevealedRolls) unproved.push(`${counted(unrevealedRolls, "hidden roll")}, to be checked when the game ends.`);
  if (sealed) unproved.push(`The text of ${counted(sealed, "seal")}, to be opened when ${event ? "sides are given" : "the game ends"}.`);
  if (rounds) {
    proved.push(`Every beacon round (${rounds}) was named in a signed commitment, at least five minutes ahead by the judge's own clock.`);
    unproved.push("That the beacon's rounds are drand's own, and that each commitment reached you before its round. A host who made up a round could choose the dice, so run pbem audit with your saved mails.");
  }
  if (found.rolls.some((roll) => !roll.beacon)) unproved.push("That the host did not look at dice ahead of time: chains without the beacon cannot prove it.");
  const agreeing = compare(found, receipts);
  yield* checkTold(found, agreeing, new Map(open.map((roll) => [roll.link, roll])));
  found.remarks.push(...remarksOn(checked));
  found.compare = [...checked.all("offer").map((offer) => [`${ANCHOR}, line ${offer.n}`, offer.anchors.open]), [KEY, checked.offer.key]];
  return found;
}

function genuineOf(found, receipts) {
  for (const receipt of receipts.filter((one) => !one.genuine))
    found.doubts.push(`A report's signature for line ${receipt.n} does not check, so it proves nothing. Was it copied whole and unchanged?`);
  return receipts.filter((receipt) => receipt.genuine);
}

// Returns the reports that agree with the record.
function compare(found, receipts) {
  const { checked } = found, agreeing = [];
  let agreed = 0;
  for (const receipt of genuineOf(found, receipts)) {
    const restore = agrees(checked, receipt) ? 0 : lostInRestore(checked, receipt);
    if (restore) found.remarks.push(`The signed head for line ${receipt.n} in ${receipt.source || "a saved report"} was lost in the restore at line ${restore}.`);
    else if (agrees(checked, receipt)) {
      agreed = receipt.n;
      if (!receipt.source) agreeing.push(receipt);
      for (const difference of differences(checked, receipt)) found.doubts.push(difference);
    } else if (!(checked.flaw && receipt.n >= checked.flaw.line)) {
      const flaw = disagreement(checked, receipt, agreed);
      if (!found.flaw || flaw.line < found.flaw.line) found.flaw = flaw;
      break;
    }
  }
  const fixed = agreeing[agreeing.length - 1]?.n || 0;
  if (fixed) found.proved.push(`The record agrees with ${counted(distinct(agreeing.map((one) => one.n)).length, "signed head")} from your reports, which fixes it up to line ${fixed}.`);
  if (fixed < checked.lines.length)
    found.unproved.push(`That this is the history which the players were mailed${fixed ? `, after line ${fixed}` : ""}: the judge holds the signing key. Add your latest report to prove it.`);
  return agreeing;
}

// Holds the faces that reports tell against the record's rolls, or else against their links. Returns the rolls that check.
function* checkTold(found, receipts, recorded = new Map()) {
  const good = new Map(), unchecked = new Set();
  for (const { told, links, salt, dice, roll: last } of receipts) {
    for (const roll of told) {
      const link = roll.roll >= 1 && roll.roll <= last && roll.sides && links[roll.roll], line = recorded.get(link);
      if (!line && !(link && salt && dice === "chains")) {
        unchecked.add(roll.roll);
        continue;
      }
      const honest = line ? line.faces : facesOf(salt, link, roll.sides, roll.faces.length, "");
      if (sameList(roll.faces, honest)) good.set(link, { ...roll, link, salt, beacon: "" });
      else found.faults.push(`A report tells roll ${roll.roll} as ${spaced(roll.faces)}, but ${line ? "the record" : "its link"} gives ${spaced(honest)}.`);
      yield;
    }
  }
  if (good.size) found.proved.push(`The reports tell the right faces for ${counted(good.size, "roll")}.`);
  if (unchecked.size)
    found.unproved.push(`The faces of ${counted(unchecked.size, "roll")} in the reports: their proof lines lack the salt, the link or the beacon's round, which the record holds.`);
  return [...good.values()];
}

function* ofReports(game, given) {
  const found = new Findings(game), receipts = genuineOf(found, given), { faults } = found;
  if (!receipts.length) return found;
  const keys = distinct(receipts.map((one) => one.key)), anchors = distinct(receipts.map((one) => one.links[0]));
  const heads = new Map(), latest = new Map(), salts = new Map();
  if (keys.length > 1) faults.push("The reports are signed with different keys: the judge's key has changed, or one is not from the judge.");
  for (const { n, prev, roll, salt, links: [anchor] } of receipts) {
    if ((heads.get(n) || prev) !== prev)
      faults.push(`Two signed heads differ at line ${n}, so the judge has told two histories. That is a restore if the record says so, and otherwise a cheat.`);
    if (!anchor) faults.push(`The report for line ${n} names roll ${roll}, but no chain is that long.`);
    if (latest.get(anchor) > roll) faults.push(`The report for line ${n} goes back to roll ${roll}, after roll ${latest.get(anchor)} was used.`);
    if (salt && (salts.get(anchor) || salt) !== salt) faults.push(`The report for line ${n} gives another salt for the same chain.`);
    heads.set(n, prev);
    latest.set(anchor, roll);
    if (salt) salts.set(anchor, salt);
  }
  found.proved.push(`The key below signed ${counted(heads.size, "head")}, up to line ${receipts[receipts.length - 1].n} of the record.`);
  if (anchors.length === 1) found.proved.push(`The links, up to roll ${latest.get(anchors[0])}, lie on one chain, which ends in the anchor below.`);
  else found.doubts.push(`The links lie on ${anchors.length} different chains. That is honest only if you were asked to accept each one, as after a restore.`);
  found.rolls = yield* checkTold(found, receipts);
  found.unproved.push(
    "That the key and the anchor are your game's, and the salt the one in your first report: compare them yourself.",
    "That no roll was skipped or given another purpose, and that the heads belong to one history. Add the record, which the order \"record\" mails you.",
    ONLY_AUDIT,
  );
  const named = (name, values) => distinct(values).map((value) => [name, value]);
  found.compare = [...named(ANCHOR, anchors), ...named(KEY, keys), ...named("Salt (in your first report)", salts.values())];
  return found;
}

function stateOfEvent(lines) {
  const last = lines.filter((line) => line.kind === "event").pop().fact.what;
  return `This is an event's record. The event ${last === "finished" ? "is finished" : last === "cancelled" ? "was cancelled" : "has not ended"}.`;
}

// What a director did to an event.
function actIn({ fact }) {
  if (fact.what === "scored" && fact.result?.how === "corrected") return "a director corrects a result";
  if (fact.by !== "director") return undefined;
  return fact.what === "paired" ? "a director changes a pairing" : "a director removes a player";
}

function remarksOn({ lines, result }) {
  const remarks = new Map(Object.entries({
    offer: () => "new chains are offered",
    event: actIn,
    restore: () => "the judge was restored from a backup",
    takeback: (line) => `play is taken back to line ${line.line} (${line.by})`,
    position: () => "a director corrects the position",
    upgrade: (line) => `the game moves to revision ${line.revision}`,
  }));
  const remark = (line) => (KINDS.has(line.kind) ? remarks.get(line.kind)?.(line) : "this page does not know its kind");
  const late = lines.filter((line) => line.by === "deadline");
  return [
    result ? `Result: ${result.winner ? `${result.winner} wins` : "no winner"}; ${result.reason}.` : isEvent(lines) ? stateOfEvent(lines) : "The game has not ended.",
    ...(late.length ? [`Time ran out for ${counted(late.length, "order")}, the first at line ${late[0].n}.`] : []),
    ...lines.slice(1).filter(remark).slice(0, 1000).map((line) => `Line ${line.n}: ${remark(line)}.`),
  ];
}
