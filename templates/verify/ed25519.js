// Ed25519 verification (RFC 8032, 5.1.7). Nothing here is secret, so nothing needs to take constant time.
const FIELD = (1n << 255n) - 19n;
const GROUP = (1n << 252n) + 27742317777372353535851937790883648493n;
const reduced = (x) => ((x % FIELD) + FIELD) % FIELD;

function power(base, exponent) {
  let result = 1n;
  for (; exponent; exponent >>= 1n, base = (base * base) % FIELD) if (exponent & 1n) result = (result * base) % FIELD;
  return reduced(result);
}
const CURVE = reduced(-121665n * power(121666n, FIELD - 2n));
const ROOT_OF_MINUS_ONE = power(2n, (FIELD - 1n) / 4n);
const NEUTRAL = [0n, 1n, 1n, 0n];
const littleEndian = (hex) => BigInt("0x" + hex.match(/../g).reverse().join(""));

function addPoints([x1, y1, z1, t1], [x2, y2, z2, t2]) {
  const a = ((y1 - x1) * (y2 - x2)) % FIELD, b = ((y1 + x1) * (y2 + x2)) % FIELD;
  const c = (2n * CURVE * t1 * t2) % FIELD, d = (2n * z1 * z2) % FIELD;
  const e = b - a, f = d - c, g = d + c, h = b + a;
  return [(e * f) % FIELD, (g * h) % FIELD, (f * g) % FIELD, (e * h) % FIELD];
}

function pointOf(hex) {
  const number = littleEndian(hex), y = BigInt.asUintN(255, number) % FIELD;
  const square = reduced((y * y - 1n) * power(CURVE * y * y + 1n, FIELD - 2n));
  let x = power(square, (FIELD + 3n) / 8n);
  if ((x * x) % FIELD !== square) x = (x * ROOT_OF_MINUS_ONE) % FIELD;
  if ((x * x) % FIELD !== square) return null;
  if ((x & 1n) !== number >> 255n) x = reduced(-x);
  return [x, y, 1n, (x * y) % FIELD];
}

function numberOf([x, y, z]) {
  const inverse = power(z, FIELD - 2n);
  return reduced(y * inverse) | ((reduced(x * inverse) & 1n) << 255n);
}

// A record has one key and many signatures, so the point's multiples are kept for each byte of a scalar.
function multiplier(point) {
  const rows = [];
  for (let i = 0; i < 32; i++) {
    const row = [NEUTRAL];
    for (let bit = 0; bit < 8; bit++, point = addPoints(point, point)) row[1 << bit] = point;
    rows.push(row);
  }
  const multiple = (row, byte) =>
    row[byte] || (row[byte] = addPoints(multiple(row, byte & (byte - 1)), row[byte & -byte]));
  return (scalar) =>
    rows.reduce((sum, row, i) => addPoints(sum, multiple(row, Number((scalar >> BigInt(8 * i)) & 255n))), NEUTRAL);
}
const timesBase = multiplier(pointOf("58" + "66".repeat(31)));
let lastKey = { key: "" };

function isSigned(key, message, signature) {
  if (lastKey.key !== key) {
    const point = pointOf(key);
    lastKey = { key, timesNegated: point && multiplier([-point[0], point[1], 1n, -point[3]]) };
  }
  const r = signature.slice(0, 64), s = littleEndian(signature.slice(64));
  if (!lastKey.timesNegated || s >= GROUP) return false;
  const k = littleEndian(sha512(bytesOf(r + key).concat(message))) % GROUP;
  return numberOf(addPoints(timesBase(s), lastKey.timesNegated(k))) === littleEndian(r);
}
