// SHA-256 and SHA-512 (FIPS 180-4). Their constants are worked out from the primes, as the standard defines them.
const PRIMES = [];
for (let n = 2; PRIMES.length < 80; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

// The first 64 bits after the point of a prime's root, as two words.
function rootWords(prime, degree) {
  const target = BigInt(prime) << (64n * degree);
  let root = 0n;
  for (let bit = 1n << 68n; bit; bit >>= 1n) if ((root | bit) ** degree <= target) root |= bit;
  return [root >> 32n, root].map((word) => Number(BigInt.asIntN(32, word)));
}
const START = Int32Array.from(PRIMES.slice(0, 8).flatMap((prime) => rootWords(prime, 2n)));
const ROUNDS = Int32Array.from(PRIMES.flatMap((prime) => rootWords(prime, 3n)));
const START_256 = START.filter((_, i) => i % 2 === 0);
const WORDS = new Int32Array(160);
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

const bytesOf = (hex) => (hex.match(/../g) || []).map((pair) => parseInt(pair, 16));

// Unlike TextEncoder, this keeps a lone surrogate, as the judge does.
function utf8(text) {
  const bytes = [];
  for (let i = 0; i < text.length; i++) {
    const code = text.codePointAt(i);
    if (code < 0x80) {
      bytes.push(code);
      continue;
    }
    const more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    bytes.push([0, 0xc0, 0xe0, 0xf0][more] | (code >> (6 * more)));
    for (let k = more - 1; k >= 0; k--) bytes.push(0x80 | ((code >> (6 * k)) & 63));
    if (more === 3) i++;
  }
  return bytes;
}

function paddedWords(bytes, block) {
  const size = bytes.length;
  const words = new Array((Math.ceil((size + 1 + block / 8) / block) * block) / 4).fill(0);
  for (let i = 0; i <= size; i++) words[i >> 2] |= (i < size ? bytes[i] : 0x80) << (24 - 8 * (i & 3));
  words[words.length - 2] = size >>> 29;
  words[words.length - 1] = size << 3;
  return words;
}

function hexOf(words) {
  let hex = "";
  for (const word of words) hex += HEX[word >>> 24] + HEX[(word >> 16) & 255] + HEX[(word >> 8) & 255] + HEX[word & 255];
  return hex;
}

const turn = (word, by) => (word >>> by) | (word << (32 - by));

function sha256(bytes) {
  const words = paddedWords(bytes, 64), state = START_256.slice(), w = WORDS;
  for (let at = 0; at < words.length; at += 16) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 64; i++) {
      if (i < 16) w[i] = words[at + i];
      else {
        const x = w[i - 15], y = w[i - 2];
        w[i] = w[i - 16] + (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + w[i - 7] + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
      }
      const first = (h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[2 * i] + w[i]) | 0;
      const second = ((turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c))) | 0;
      h = g; g = f; f = e; e = (d + first) | 0; d = c; c = b; b = a; a = (first + second) | 0;
    }
    [a, b, c, d, e, f, g, h].forEach((word, i) => (state[i] += word));
  }
  return hexOf(state);
}

const joined = (words, i) => (BigInt(words[i] >>> 0) << 32n) | BigInt(words[i + 1] >>> 0);
const longWords = (words) => Array.from({ length: words.length / 2 }, (_, i) => joined(words, 2 * i));
const START_512 = longWords(START), ROUNDS_512 = longWords(ROUNDS), LONG = (1n << 64n) - 1n;

function sha512(bytes) {
  // A word beside itself turns when it is shifted. What stays above 64 bits is cut from each sum.
  const mixed = (word, p, q, r, shifts) => {
    const twice = word | (word << 64n);
    return (twice >> p) ^ (twice >> q) ^ ((shifts ? word : twice) >> r);
  };
  const words = longWords(paddedWords(bytes, 128));
  let state = START_512;
  for (let at = 0; at < words.length; at += 16) {
    const w = words.slice(at, at + 16);
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 80; i++) {
      if (i >= 16) w[i] = (w[i - 16] + mixed(w[i - 15], 1n, 8n, 7n, true) + w[i - 7] + mixed(w[i - 2], 19n, 61n, 6n, true)) & LONG;
      const first = h + mixed(e, 14n, 18n, 41n) + ((e & f) ^ (~e & g)) + ROUNDS_512[i] + w[i];
      const second = mixed(a, 28n, 34n, 39n) + ((a & b) ^ (a & c) ^ (b & c));
      h = g; g = f; f = e; e = (d + first) & LONG; d = c; c = b; b = a; a = (first + second) & LONG;
    }
    state = [a, b, c, d, e, f, g, h].map((word, i) => (word + state[i]) & LONG);
  }
  return state.map((word) => word.toString(16).padStart(16, "0")).join("");
}
