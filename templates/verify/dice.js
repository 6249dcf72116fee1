// The formulas of docs/dice.md. A function* yields between steps of long work, so that the page can answer.
const CHAIN_LENGTH = 65536;
const sha = (text) => sha256(utf8(text));
const saltText = (anchor, phrases) => `pbem-salt:${anchor}:${phrases.map(sha).sort().join(":")}`;
const dieText = (salt, link, beacon, die) => `pbem-die:${salt}:${link}:${beacon}:${die}`;
const faceOf = (digest, sides) => 1 + Number(BigInt("0x" + digest) % BigInt(sides));
const facesOf = (salt, link, sides, count, beacon) =>
  Array.from({ length: count }, (_, i) => faceOf(sha(dieText(salt, link, beacon, i + 1)), sides));
const sealOf = (nonce, text) => sha(`pbem-seal:${nonce}:${text}`);
const headIsSigned = (key, game, n, prev, signature) =>
  isSigned(key, utf8(`pbem-head:${game}:${n - 1}:${prev}`), signature);

// When drand quicknet gives out a round, in milliseconds.
const timeOfRound = (round) => (1692803367 + (round - 1) * 3) * 1000;

function* hashed(link, times) {
  for (let i = 1; i <= times; i++) {
    link = sha(link);
    if (i % 512 === 0) yield;
  }
  return link;
}
